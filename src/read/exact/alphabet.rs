//! The symbols that cells are written in.
//!
//! One board keeps to one family, and within it to one dark and one lit symbol, give
//! or take case. Anything else could be read two ways.

use itertools::Itertools;

use crate::puzzle::symbols::bare;
use crate::puzzle::{Puzzle, Rules, Shape, Symbols};
use crate::read::options::ReadOptions;
use crate::support::error::{Mistake, Place, ReadError};
use crate::support::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::read) enum Family {
    Letters,
    Digits,
    Marks,
    Booleans,
    Switches,
    Emoji,
    /// Symbols that the user named.
    Named,
}

/// Each family's dark symbols and lit symbols. Words come first, as `on` starts with the mark `o`.
const BUILT_IN: [(Family, [&[&str]; 2]); 6] = [
    (Family::Booleans, [&["false"], &["true"]]),
    (Family::Switches, [&["off"], &["on"]]),
    (Family::Letters, [&["B"], &["W"]]),
    (Family::Digits, [&["0"], &["1"]]),
    (Family::Marks, [&[".", "-", "·"], &["#", "*", "X", "O"]]),
    (Family::Emoji, [&["⬛", "⚫"], &["⬜", "⚪", "🟨"]]),
];

/// The family of symbols that some cells are written in, and which of its symbols they use.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Alphabet {
    pub family: Option<Family>,
    /// The bytes of the dark and the lit symbol, where the family has a choice; 0 until one is seen.
    seen: [u128; 2],
    has_holes: bool,
}

/// What the rules and the options say of a file's symbols.
#[derive(Clone, Debug)]
pub(in crate::read) struct Notation {
    pub states: u8,
    /// Whether the user gave the number of states.
    pub is_stated: bool,
    pub shape: Shape,
    /// The symbols that the user named, by state. One that is left open is the first other symbol to
    /// turn up.
    named: Vec<Option<String>>,
    /// Whether the named symbols are a list of all the states, beside which `_` is still a hole.
    is_listed: bool,
    /// Whether each word is one cell.
    pub is_spaced: bool,
}

/// The built-in symbol that `text` starts with: its family, state and length.
#[inline]
fn built_in(text: &str) -> Option<(Family, u8, usize)> {
    match text.chars().next()? {
        'B' | 'b' => Some((Family::Letters, 0, 1)),
        'W' | 'w' => Some((Family::Letters, 1, 1)),
        digit @ '0'..='9' => Some((Family::Digits, digit as u8 - b'0', 1)),
        digit @ '０'..='９' => Some((Family::Digits, (digit as u32 - '０' as u32) as u8, 3)),
        // Punctuation and most letters start no symbol, and need no search.
        other
            if other.is_ascii()
                && !matches!(
                    other.to_ascii_lowercase(),
                    'f' | 't' | 'o' | 'x' | '.' | '-' | '#' | '*'
                ) =>
        {
            None
        }
        _ => BUILT_IN.iter().cartesian_product(0..2).find_map(|(&(family, symbols), state)| {
            let begins = |symbol: &&&str| {
                text.get(..symbol.len()).is_some_and(|start| start.eq_ignore_ascii_case(symbol))
            };
            Some((family, state, symbols[usize::from(state)].iter().find(begins)?.len()))
        }),
    }
}

impl Alphabet {
    /// Records the symbol for a state. False if there is another already.
    fn settle(&mut self, state: u8, symbol: impl DoubleEndedIterator<Item = u8>) -> bool {
        let bytes = symbol.rev().fold(0, |bytes, byte| bytes << 8 | u128::from(byte));
        let seen = &mut self.seen[usize::from(state)];
        *seen = if *seen == 0 { bytes } else { *seen };
        *seen == bytes
    }
}

impl Notation {
    pub fn new(rules: &Rules, options: &ReadOptions) -> Self {
        let given = [&options.off, &options.on]
            .map(|symbol| symbol.as_deref().map(bare).filter(|symbol| !symbol.is_empty()));
        let listed = rules.symbols.as_ref().filter(|_| given == [None, None]);
        let named = match listed {
            Some(symbols) => symbols.all().iter().map(|symbol| Some(bare(symbol).into())).collect(),
            None if given == [None, None] => Vec::new(),
            None => given.map(|symbol| symbol.map(String::from)).into(),
        };
        Self {
            states: rules.states(),
            is_stated: rules.states.is_some(),
            shape: rules.shape.unwrap_or_default(),
            is_spaced: listed.map_or(named.is_empty() && rules.states() > 10, Symbols::are_long),
            is_listed: listed.is_some(),
            named,
        }
    }

    #[inline]
    pub fn has_named_symbols(&self) -> bool {
        !self.named.is_empty()
    }

    /// An alphabet for each family in which `text` has a cell.
    pub fn families_in(&self, text: &str) -> impl Iterator<Item = Alphabet> {
        let mut is_present = [false; BUILT_IN.len()];
        for (at, _) in text.char_indices().filter(|_| self.named.is_empty()) {
            built_in(&text[at..]).inspect(|&(family, ..)| is_present[family as usize] = true);
        }
        let built_in = BUILT_IN.iter().map(|&(family, _)| family);
        let built_in = built_in.filter(move |&family| is_present[family as usize]);
        let named = self.has_named_symbols().then_some(Family::Named);
        built_in.chain(named).map(|family| Alphabet { family: Some(family), ..Alphabet::default() })
    }

    /// Whether `text` starts with a symbol that the user named, which is then never punctuation.
    #[inline]
    pub fn claims(&self, text: &str) -> bool {
        self.has_named_symbols() && self.claimed_length(text.as_bytes()) > 0
    }

    /// The length of the longest named symbol that `text` starts with, or 0.
    #[inline]
    pub fn claimed_length(&self, text: &[u8]) -> usize {
        let starts =
            self.named.iter().flatten().filter(|symbol| text.starts_with(symbol.as_bytes()));
        starts.map(String::len).max().unwrap_or(0)
    }

    /// Whether `symbol` could be one more cell in `alphabet`.
    pub fn accepts(&self, mut alphabet: Alphabet, symbol: &str) -> bool {
        self.read_cell(&mut alphabet, symbol).is_some_and(|(_, length)| length == symbol.len())
    }

    /// Whether symbols are words, so that a wrong one is a whole word too.
    pub fn has_words(&self, alphabet: Alphabet) -> bool {
        self.is_spaced
            || matches!(alphabet.family, Some(Family::Booleans | Family::Switches))
            || self.named.iter().flatten().any(|symbol| symbol.len() > 1 && symbol.is_ascii())
    }

    /// The symbol that `text` starts with, whether or not it is in `alphabet`.
    pub fn first_symbol<'t>(&self, alphabet: Alphabet, text: &'t str) -> &'t str {
        let word = text.bytes().take(32).take_while(u8::is_ascii_alphanumeric);
        let length = if self.has_words(alphabet) { word.count() } else { 0 };
        &text[..length.max(text.chars().next().map_or(0, char::len_utf8))]
    }

    /// The alphabet of a board that has the cells of both, if they go together.
    pub fn merge(&self, a: Alphabet, b: Alphabet) -> Option<Alphabet> {
        let agree =
            |state: usize| a.seen[state] == b.seen[state] || a.seen[state].min(b.seen[state]) == 0;
        let merged = Alphabet {
            family: a.family.or(b.family),
            seen: [0, 1].map(|state| a.seen[state].max(b.seen[state])),
            has_holes: a.has_holes || b.has_holes,
        };
        let is_one_family = b.family.is_none() || b.family == merged.family;
        (is_one_family
            && agree(0)
            && agree(1)
            && (!merged.has_holes || self.allows_holes(merged.family)))
        .then_some(merged)
    }

    /// Among marks, `_` may well be meant as a dark cell. But a cube's net always has holes.
    fn allows_holes(&self, family: Option<Family>) -> bool {
        self.is_listed
            || self.shape == Shape::Cube
            || (self.named.is_empty()
                && matches!(family, None | Some(Family::Letters | Family::Digits)))
    }

    /// The state, or `Puzzle::HOLE`, that `word` starts with, and the length of its symbol.
    #[inline]
    pub fn read_cell(&self, alphabet: &mut Alphabet, word: &str) -> Option<(u8, usize)> {
        if word.starts_with('_') && self.allows_holes(alphabet.family) && !self.claims(word) {
            alphabet.has_holes = true;
            return Some((Puzzle::HOLE, 1));
        }
        let (family, state, length) = if self.named.is_empty() {
            self.read_built_in(word)?
        } else {
            self.read_named(alphabet, word)?
        };
        let has_choice = matches!(family, Family::Marks | Family::Emoji);
        let fits = alphabet.family.is_none_or(|known| known == family)
            && state < self.states
            && (!alphabet.has_holes || self.allows_holes(Some(family)))
            && (!has_choice
                || alphabet
                    .settle(state, word[..length].bytes().map(|byte| byte.to_ascii_uppercase())));
        alphabet.family = Some(fits.then_some(family)?);
        Some((state, length))
    }

    #[inline]
    fn read_built_in(&self, word: &str) -> Option<(Family, u8, usize)> {
        if !self.is_spaced || !word.as_bytes().first()?.is_ascii_digit() {
            return built_in(word);
        }
        // Past ten states, a cell is a whole number. `011` is refused, as it may be three cells.
        let number = self.first_symbol(Alphabet::default(), word);
        let state =
            number.parse().ok().filter(|_| number.len() == 1 || !number.starts_with('0'))?;
        Some((Family::Digits, state, number.len()))
    }

    fn read_named(&self, alphabet: &mut Alphabet, word: &str) -> Option<(Family, u8, usize)> {
        let begins = |symbol: &&String| {
            if self.is_spaced { word == *symbol } else { word.starts_with(symbol.as_str()) }
        };
        let named = (0..)
            .zip(&self.named)
            .filter_map(|(state, symbol)| Some((state, symbol.as_ref().filter(begins)?.len())));
        let (state, length) = named.max_by_key(|&(_, length)| length).or_else(|| {
            let state = self.named.iter().position(Option::is_none)? as u8;
            let symbol = self.first_symbol(*alphabet, word);
            // The named symbol in the wrong case is a slip, not the other state.
            let is_slip = self
                .named
                .iter()
                .flatten()
                .any(|named| named.len() > 1 && named.eq_ignore_ascii_case(symbol));
            let is_text =
                !symbol.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER);
            (is_text && !is_slip && alphabet.settle(state, symbol.bytes()))
                .then_some((state, symbol.len()))
        })?;
        Some((Family::Named, state, length))
    }

    /// The number in `word`, if it is a whole one written as a float: `1.`, `1.0` or `1.000e+00`.
    #[inline]
    pub fn without_fraction<'w>(&self, word: &'w str) -> &'w str {
        let digits = word
            .bytes()
            .take(1 + usize::from(self.is_spaced))
            .take_while(u8::is_ascii_digit)
            .count();
        let fraction =
            word[digits..].strip_prefix('.').filter(|_| digits > 0 && self.named.is_empty());
        let is_zero = |rest: &str| {
            rest.is_empty()
                || rest.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("e+0"))
                    && rest[3..].bytes().all(|byte| byte == b'0')
        };
        if fraction.is_some_and(|fraction| is_zero(fraction.trim_start_matches('0'))) {
            &word[..digits]
        } else {
            word
        }
    }

    /// The error for the symbol at byte `at` of `text`, which is at `place` and not in `alphabet`.
    #[cold]
    pub fn reject(&self, alphabet: Alphabet, text: &str, at: usize, place: Place) -> ReadError {
        let (rest, states) = (&text[at..], self.states);
        let known = built_in(rest).filter(|_| self.named.is_empty() && !self.is_spaced);
        let symbol =
            known.map_or(self.first_symbol(alphabet, rest), |(.., length)| &rest[..length]);
        if symbol.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
            return place.error("this is not text", "give a text file, saved as UTF-8");
        }
        let symbol = quoted(symbol);
        let spell = |state| {
            self.symbol(alphabet, state).map_or("one other symbol".into(), |it| quoted(&it))
        };
        let (problem, help) = match (known, alphabet.family) {
            _ if self.is_listed => {
                let help = format!("use one of these: {}", self.named.iter().flatten().join(" "));
                return place.error(format!("unknown symbol {symbol}"), help);
            }
            _ if self.is_spaced => {
                let help =
                    format!("write numbers from 0 to {}, with spaces between them", states - 1);
                return place.error(format!("{symbol} is not one of the {states} states"), help);
            }
            (Some((Family::Digits, state, _)), None | Some(Family::Digits)) if state >= states => {
                let (kind, help) = match self.is_stated {
                    false => (Mistake::StateTooHigh(state), "correct it"),
                    true if state > states => (Mistake::Other, "correct it"),
                    true if text.contains('0') => {
                        (Mistake::Other, "correct it; states count from 0")
                    }
                    true => (Mistake::CountsFromOne(states), "correct it; states count from 0"),
                };
                let problem =
                    format!("{symbol} is not one of the {states} states, 0 to {}", states - 1);
                return place.error(problem, help).of_kind(kind);
            }
            (Some(_), None) if alphabet.has_holes => {
                (format!("{symbol} does not go with holes (`_`)"), "write the board in B and W")
            }
            (_, None) => {
                (format!("unknown symbol {symbol}"), "write dark and lit cells as B and W")
            }
            (Some((family, state, _)), Some(used)) if family == used => {
                let name = ["dark", "lit"][usize::from(state)];
                (
                    format!("{} and {symbol} could both mean {name}", spell(state)),
                    "keep to one of them",
                )
            }
            _ => {
                let problem = if known.is_some() { "mixed alphabets:" } else { "unknown symbol" };
                (
                    format!("{problem} {symbol} in a board of {} and {}", spell(0), spell(1)),
                    "correct it",
                )
            }
        };
        let may_be_named = states == 2 && self.named.is_empty();
        let kind = if may_be_named { Mistake::UnknownSymbol } else { Mistake::Other };
        place.error(problem, help).of_kind(kind)
    }

    /// How a state or a hole is written, unless that is not known yet.
    pub fn symbol(&self, alphabet: Alphabet, state: u8) -> Option<String> {
        let index = usize::from(state);
        let seen = alphabet.seen.get(index).filter(|&&seen| seen != 0);
        let usual = BUILT_IN.iter().find(|(family, _)| Some(*family) == alphabet.family);
        match (self.named.get(index).cloned().flatten(), seen, usual) {
            (Some(named), ..) => Some(named),
            (_, Some(seen), _) => {
                Some(String::from_utf8_lossy(&seen.to_le_bytes()).replace('\0', ""))
            }
            _ if state == Puzzle::HOLE => Some("_".into()),
            (.., Some((_, symbols))) => {
                Some(symbols.get(index).map_or(state.to_string(), |it| it[0].into()))
            }
            _ => None,
        }
    }
}
