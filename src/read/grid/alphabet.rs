//! The symbols that cells are written in.
//!
//! Invariant: one board keeps to one family, and within it to one dark and one lit symbol, give
//! or take case. Anything else could be read two ways.

use crate::support::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Letters,
    Digits,
    Marks,
    Booleans,
    Switches,
    Emoji,
    /// Named by `--on` or `--off`.
    Custom,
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

/// What `--off` and `--on` name, in that order.
pub(crate) type CustomSymbols = [Option<String>; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    State(u8),
    Hole,
}

/// The text of a symbol, held inline so that an alphabet is cheap to copy.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Glyph {
    bytes: [u8; 15],
    len: u8,
}

impl Glyph {
    #[inline]
    fn new(text: &[u8]) -> Self {
        let mut glyph = Self { len: text.len().min(15) as u8, ..Self::default() };
        glyph.bytes.iter_mut().zip(text).for_each(|(byte, text)| *byte = *text);
        glyph
    }

    fn text(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

/// What a board has shown of its symbols so far.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a> {
    states: u8,
    custom: &'a CustomSymbols,
    family: Option<Family>,
    /// The dark and the lit symbol as first written, in the families that have a choice.
    seen: [Option<Glyph>; 2],
    has_holes: bool,
}

/// The length of the first character of `text`; a stray byte counts as one.
pub(super) fn char_len(text: &[u8]) -> usize {
    let first = text[..text.len().min(4)]
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next());
    first.map_or(1, char::len_utf8)
}

fn word_len(text: &[u8]) -> usize {
    text.iter().take(32).take_while(|byte| byte.is_ascii_alphanumeric()).count().max(char_len(text))
}

/// The built-in symbol that `text` starts with: its family, state and length.
#[inline]
fn built_in(text: &[u8]) -> Option<(Family, u8, usize)> {
    match text[0] {
        b'B' | b'b' => return Some((Family::Letters, 0, 1)),
        b'W' | b'w' => return Some((Family::Letters, 1, 1)),
        digit @ b'0'..=b'9' => return Some((Family::Digits, digit - b'0', 1)),
        _ => {}
    }
    let begins = |symbol: &&&str| {
        text.get(..symbol.len()).is_some_and(|start| start.eq_ignore_ascii_case(symbol.as_bytes()))
    };
    BUILT_IN.iter().find_map(|&(family, symbols)| {
        (0..2).find_map(|state| {
            Some((family, state, symbols[usize::from(state)].iter().find(begins)?.len()))
        })
    })
}

impl<'a> Alphabet<'a> {
    #[inline]
    pub fn new(states: u8, custom: &'a CustomSymbols) -> Self {
        let family = custom.iter().any(Option::is_some).then_some(Family::Custom);
        Self { states, custom, family, seen: [None; 2], has_holes: false }
    }

    /// This alphabet if it is settled, and otherwise each that it might become.
    pub fn candidates(self) -> impl Iterator<Item = Self> {
        let families = BUILT_IN
            .iter()
            .map(|(family, _)| *family)
            .filter(move |_| self.family.is_none())
            .chain(self.family);
        families.map(move |family| Self { family: Some(family), ..self })
    }

    pub fn family(&self) -> Option<Family> {
        self.family
    }

    /// Whether a symbol is a word, so that separators tell where it ends.
    pub fn is_wordy(&self) -> bool {
        let is_word = |symbol: &String| symbol.len() > 1 && symbol.is_ascii();
        matches!(self.family, Some(Family::Booleans | Family::Switches))
            || self.custom.iter().flatten().any(is_word)
    }

    /// Whether the user named a symbol that `text` starts with, so that it is no punctuation.
    #[inline]
    pub fn claims(&self, text: &[u8]) -> bool {
        self.custom.iter().flatten().any(|symbol| text.starts_with(symbol.as_bytes()))
    }

    /// Whether `#` could be a cell here.
    pub fn takes_hash(&self) -> bool {
        match self.family {
            Some(Family::Custom) => {
                self.claims(b"#")
                    || self.seen.contains(&Some(Glyph::new(b"#")))
                    || (self.custom.contains(&None) && self.seen == [None; 2])
            }
            _ => self.knows(b"#"),
        }
    }

    /// Whether `symbol` would be accepted next.
    pub fn knows(&self, symbol: &[u8]) -> bool {
        self.clone().accept(symbol).is_some_and(|(_, length)| length == symbol.len())
    }

    /// Reads the cell that `text` starts with, and gives its length.
    #[inline]
    pub fn accept(&mut self, text: &[u8]) -> Option<(Cell, usize)> {
        let takes_holes = |family| matches!(family, Family::Letters | Family::Digits);
        if self.family == Some(Family::Custom) {
            return self.accept_custom(text);
        }
        if text[0] == b'_' && self.family.is_none_or(takes_holes) {
            self.has_holes = true;
            return Some((Cell::Hole, 1));
        }
        let (family, state, length) = built_in(text)?;
        let fits = self.family.is_none_or(|own| own == family)
            && state < self.states
            && (takes_holes(family) || !self.has_holes);
        if !fits || (!takes_holes(family) && !self.settle(state, &text[..length])) {
            return None;
        }
        self.family = Some(family);
        Some((Cell::State(state), length))
    }

    fn accept_custom(&mut self, text: &[u8]) -> Option<(Cell, usize)> {
        let named = |state: u8| {
            Some((
                state,
                self.custom[usize::from(state)]
                    .as_ref()
                    .filter(|own| text.starts_with(own.as_bytes()))?
                    .len(),
            ))
        };
        if let Some((state, length)) = (0..2).filter_map(named).max_by_key(|&(_, length)| length) {
            return Some((Cell::State(state), length));
        }
        // Whichever was not named is the first other symbol to turn up.
        let state = self.custom.iter().position(Option::is_none)? as u8;
        let symbol = &text[..if self.is_wordy() { word_len(text) } else { char_len(text) }];
        let is_text = str::from_utf8(symbol).is_ok_and(|symbol| !symbol.contains(char::is_control));
        // The named symbol in the wrong case is a slip, not the other state.
        let is_slip = self
            .custom
            .iter()
            .flatten()
            .any(|own| own.len() > 1 && own.as_bytes().eq_ignore_ascii_case(symbol));
        (is_text && !is_slip && self.settle(state, symbol))
            .then_some((Cell::State(state), symbol.len()))
    }

    /// Records the symbol for a state, unless the board already has another.
    fn settle(&mut self, state: u8, symbol: &[u8]) -> bool {
        let glyph = Glyph::new(symbol);
        let seen = self.seen[usize::from(state)].get_or_insert(glyph);
        *seen == glyph
            || (self.family != Some(Family::Custom)
                && seen.text().eq_ignore_ascii_case(glyph.text()))
    }

    /// After the one-byte cell `last`, the bytes that are surely a dark and a lit cell.
    #[inline]
    pub fn byte_pair(&self, last: u8) -> Option<[u8; 2]> {
        let byte = |state: usize| match self.custom[state]
            .as_ref()
            .map(String::as_bytes)
            .or(self.seen[state].as_ref().map(Glyph::text))
        {
            Some(&[byte]) => Some(byte),
            Some(_) => None,
            // Never part of UTF-8 text, so a run stops at the first real symbol of this state.
            None => Some(NO_BYTE),
        };
        match self.family? {
            Family::Letters => Some(if last.is_ascii_lowercase() { *b"bw" } else { *b"BW" }),
            Family::Digits => Some(*b"01"),
            _ => Some([byte(0)?, byte(1)?]),
        }
    }

    /// Why the symbol that `text` starts with was not accepted, and the cure.
    pub fn reject(&self, text: &[u8]) -> (String, String) {
        const NAME_THEM: &str = "name the lit symbol with --on, or the dark one with --off";
        let known = built_in(text).filter(|_| self.family != Some(Family::Custom));
        let length = known.map_or(
            if self.is_wordy() { word_len(text) } else { char_len(text) },
            |(.., length)| length,
        );
        let symbol = match str::from_utf8(&text[..length]) {
            Ok(symbol) if !symbol.contains(char::is_control) => quoted(symbol),
            _ => return ("this is not text".into(), "give a text file, saved as UTF-8".into()),
        };
        match (known, self.family) {
            (Some((Family::Digits, state, _)), None | Some(Family::Digits))
                if state >= self.states =>
            {
                (
                    format!(
                        "{symbol} is not one of the {} states, 0 to {}",
                        self.states,
                        self.states - 1
                    ),
                    format!(
                        "correct it, or give the number of states with --states (at least {})",
                        state + 1
                    ),
                )
            }
            (Some((family, state, _)), Some(own)) if family == own => {
                let (other, name) =
                    (self.spelling(state.into()), ["dark", "lit"][usize::from(state)]);
                (format!("{other} and {symbol} could both mean {name}"), NAME_THEM.into())
            }
            (_, None) if self.has_holes => (
                format!("{symbol} does not go with holes (`_`)"),
                format!("write the board in B and W, or {NAME_THEM}"),
            ),
            (_, None) => (
                format!("unknown symbol {symbol}"),
                format!("write dark and lit cells as B and W, or {NAME_THEM}"),
            ),
            (known, Some(_)) => {
                let problem = if known.is_some() { "mixed alphabets:" } else { "unknown symbol" };
                let (dark, lit) = (self.spelling(0), self.spelling(1));
                (
                    format!("{problem} {symbol} in a board of {dark} and {lit}"),
                    format!("correct it; for other symbols, {NAME_THEM}"),
                )
            }
        }
    }

    fn spelling(&self, state: usize) -> String {
        let seen = self.seen[state]
            .as_ref()
            .map(|glyph| String::from_utf8_lossy(glyph.text()).into_owned());
        let usual = BUILT_IN
            .iter()
            .find(|(family, _)| Some(*family) == self.family)
            .map(|(_, symbols)| symbols[state][0].to_owned());
        self.custom[state]
            .clone()
            .or(seen)
            .or(usual)
            .map_or("one other symbol".into(), |symbol| quoted(&symbol))
    }
}

/// Stands in `byte_pair` for a symbol not yet seen.
pub(super) const NO_BYTE: u8 = 0xff;
