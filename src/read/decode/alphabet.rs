//! The symbols that cells are written in.
//!
//! Invariant: one board keeps to one family, and within it to one dark and one lit symbol, give
//! or take case. Anything else could be read two ways.

use crate::puzzle::symbols::bare;
use crate::puzzle::{Rules, Shape, Symbols};
use crate::read::tokens::{first_char, invisible_len};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Family {
    Letters,
    Digits,
    Marks,
    Booleans,
    Switches,
    Emoji,
    /// Named by the user.
    Named,
}

/// Each family's dark symbols and lit symbols. Words come first, as `on` starts with the mark `o`.
pub(super) const BUILT_IN: [(Family, [&[&str]; 2]); 6] = [
    (Family::Booleans, [&["false"], &["true"]]),
    (Family::Switches, [&["off"], &["on"]]),
    (Family::Letters, [&["B"], &["W"]]),
    (Family::Digits, [&["0"], &["1"]]),
    (Family::Marks, [&[".", "-", "·"], &["#", "*", "X", "O"]]),
    (Family::Emoji, [&["⬛", "⚫"], &["⬜", "⚪", "🟨"]]),
];

/// Never part of UTF-8 text, so in `byte_pair` it can stand for a symbol not yet seen.
pub(super) const NO_BYTE: u8 = 0xff;

/// What is known of a file's symbols before any is read.
#[derive(Clone, Debug)]
pub(in crate::read) struct Notation {
    pub states: u8,
    /// Whether the user gave that number.
    pub is_stated: bool,
    /// By state, or empty. One left open is the first other symbol to turn up.
    pub named: Vec<Option<String>>,
    /// Whether those are a list of all the states, beside which `_` is still a hole.
    pub is_listed: bool,
    /// Whether each word is one cell.
    pub is_spaced: bool,
    pub shape: Shape,
}

impl Notation {
    pub fn new(rules: &Rules, dark_and_lit: &[Option<String>; 2]) -> Self {
        let listed = rules.symbols.as_ref().filter(|_| *dark_and_lit == [None, None]);
        let named = match listed {
            Some(symbols) => symbols.all().iter().map(|own| Some(bare(own).into())).collect(),
            None if *dark_and_lit == [None, None] => Vec::new(),
            None => dark_and_lit.to_vec(),
        };
        Self {
            states: rules.states(),
            is_stated: rules.states.is_some(),
            is_spaced: listed.map_or(named.is_empty() && rules.states() > 10, Symbols::are_long),
            is_listed: listed.is_some(),
            named,
            shape: rules.shape.unwrap_or_default(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Cell {
    State(u8),
    Hole,
}

/// The text of a symbol, held inline so that an alphabet is cheap to copy. Empty until it is seen.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Glyph {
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

    #[inline]
    pub fn text(&self) -> Option<&[u8]> {
        (self.len > 0).then(|| &self.bytes[..self.len.into()])
    }
}

/// What a board has shown of its symbols so far.
#[derive(Clone, Copy)]
pub(in crate::read) struct Alphabet<'a> {
    pub notation: &'a Notation,
    pub family: Option<Family>,
    /// The dark and the lit symbol as first written, in the families that have a choice.
    pub(super) seen: [Glyph; 2],
    pub(super) has_holes: bool,
}

/// The built-in symbol that `text` starts with: its family, state and length.
#[inline]
pub(super) fn built_in(text: &[u8]) -> Option<(Family, u8, usize)> {
    match *text {
        [b'B' | b'b', ..] => return Some((Family::Letters, 0, 1)),
        [b'W' | b'w', ..] => return Some((Family::Letters, 1, 1)),
        [digit @ b'0'..=b'9', ..] => return Some((Family::Digits, digit - b'0', 1)),
        // The full-width digits.
        [0xef, 0xbc, digit @ 0x90..=0x99, ..] => return Some((Family::Digits, digit - 0x90, 3)),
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

/// Whether this makes a number a float without changing it: `.`, `.0` or `.000e+00`.
fn is_zero_fraction(text: &[u8]) -> bool {
    let zeros = |text: &[u8]| text.iter().take_while(|&&byte| byte == b'0').count();
    text.strip_prefix(b".").is_some_and(|fraction| match &fraction[zeros(fraction)..] {
        [b'e' | b'E', b'+', b'0', exponent @ ..] => zeros(exponent) == exponent.len(),
        rest => rest.is_empty(),
    })
}

impl<'a> Alphabet<'a> {
    #[inline]
    pub fn new(notation: &'a Notation) -> Self {
        let family = (!notation.named.is_empty()).then_some(Family::Named);
        Self { notation, family, seen: Default::default(), has_holes: false }
    }

    /// This alphabet if it is settled, and otherwise each that it might become.
    pub fn candidates(self) -> impl Iterator<Item = Self> {
        let open =
            BUILT_IN.iter().map(|(family, _)| *family).filter(move |_| self.family.is_none());
        open.chain(self.family).map(move |family| Self { family: Some(family), ..self })
    }

    fn named(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.notation.named.iter().flatten().map(String::as_bytes)
    }

    /// Whether a symbol is a word, so that separators tell where it ends.
    pub fn is_wordy(&self) -> bool {
        self.notation.is_spaced
            || matches!(self.family, Some(Family::Booleans | Family::Switches))
            || self.named().any(|symbol| symbol.len() > 1 && symbol.is_ascii())
    }

    /// The length of the symbol that `text` starts with, whether or not it is one of these.
    pub fn symbol_len(&self, text: &[u8]) -> usize {
        let word = text.iter().take(32).take_while(|byte| byte.is_ascii_alphanumeric());
        first_char(text).1.max(if self.is_wordy() { word.count() } else { 0 })
    }

    /// Whether the user named a symbol that `text` starts with.
    #[inline]
    pub fn claims(&self, text: &[u8]) -> bool {
        self.named().any(|symbol| text.starts_with(symbol))
    }

    /// Whether `#` could be a cell here.
    pub fn takes_hash(&self) -> bool {
        self.knows(b"#")
    }

    /// Whether `symbol` would be accepted next, as one cell.
    pub fn knows(&self, symbol: &[u8]) -> bool {
        self.clone().accept(symbol).is_some_and(|(_, length)| length == symbol.len())
    }

    /// Whether `word` is more than one cell.
    pub fn is_run(&self, word: &[u8]) -> bool {
        word.len() > 1 && self.clone().accept(word).is_some_and(|(_, length)| length < word.len())
    }

    /// Reads the cell that `word` starts with, and gives its length.
    #[inline]
    pub fn accept(&mut self, word: &[u8]) -> Option<(Cell, usize)> {
        let (cell, length) = match self.family {
            Some(Family::Named) => self.accept_named(word)?,
            None | Some(Family::Digits)
                if self.notation.is_spaced && word.first()?.is_ascii_digit() =>
            {
                self.accept_number(word)?
            }
            _ => self.accept_built_in(word)?,
        };
        Some((cell, length + invisible_len(&word[length..])))
    }

    #[inline]
    fn accept_built_in(&mut self, word: &[u8]) -> Option<(Cell, usize)> {
        let is_fixed = |family| matches!(family, Family::Letters | Family::Digits);
        // A net is mostly holes, whatever its cells are.
        let is_net = self.notation.shape == Shape::Cube;
        if *word.first()? == b'_' && (is_net || self.family.is_none_or(is_fixed)) {
            self.has_holes = true;
            return Some((Cell::Hole, 1));
        }
        if self.family == Some(Family::Marks)
            && let Some(state) = self.seen.iter().position(|seen| seen.text() == Some(&word[..1]))
        {
            return Some((Cell::State(state as u8), 1));
        }
        let (family, state, length) = built_in(word)?;
        let fits = self.family.is_none_or(|own| own == family)
            && state < self.notation.states
            && (is_fixed(family)
                || ((is_net || !self.has_holes) && self.settle(state, &word[..length])));
        self.family = fits.then_some(family).map(Some)?;
        Some((Cell::State(state), length))
    }

    /// Past ten states. `011` is refused, as it may be three cells.
    fn accept_number(&mut self, word: &[u8]) -> Option<(Cell, usize)> {
        let length = self.symbol_len(word);
        let state =
            str::from_utf8(&word[..length]).ok()?.parse().ok().filter(|&state| {
                state < self.notation.states && (length == 1 || word[0] != b'0')
            })?;
        self.family = Some(Family::Digits);
        Some((Cell::State(state), length))
    }

    /// The number in `word`, if it is a float such as `1.0`.
    #[inline]
    pub fn without_fraction<'w>(&self, word: &'w [u8]) -> &'w [u8] {
        match word {
            [b'0'..=b'9', fraction @ ..]
                if self.family != Some(Family::Named) && is_zero_fraction(fraction) =>
            {
                &word[..1]
            }
            [b'1'..=b'9', b'0'..=b'9', fraction @ ..]
                if self.notation.is_spaced
                    && !self.notation.is_listed
                    && is_zero_fraction(fraction) =>
            {
                &word[..2]
            }
            _ => word,
        }
    }

    fn accept_named(&mut self, word: &[u8]) -> Option<(Cell, usize)> {
        let named = (0..).zip(&self.notation.named).filter_map(|(state, symbol)| {
            Some((
                Cell::State(state),
                symbol.as_ref().filter(|own| word.starts_with(own.as_bytes()))?.len(),
            ))
        });
        let is_whole = |&(_, length): &(Cell, usize)| {
            !self.notation.is_spaced || length + invisible_len(&word[length..]) == word.len()
        };
        if let Some(longest) = named.filter(is_whole).max_by_key(|&(_, length)| length) {
            return Some(longest);
        }
        if *word.first()? == b'_' && (self.notation.is_listed || self.notation.shape == Shape::Cube)
        {
            return Some((Cell::Hole, 1));
        }
        let state = self.notation.named.iter().position(Option::is_none)? as u8;
        let symbol = &word[..self.symbol_len(word)];
        let is_text = str::from_utf8(symbol).is_ok_and(|symbol| !symbol.contains(char::is_control));
        // The named symbol in the wrong case is a slip, not the other state.
        let is_slip = self.named().any(|own| own.len() > 1 && own.eq_ignore_ascii_case(symbol));
        (is_text && !is_slip && self.settle(state, symbol))
            .then_some((Cell::State(state), symbol.len()))
    }

    /// Records the symbol for a state, unless the board already has another.
    fn settle(&mut self, state: u8, symbol: &[u8]) -> bool {
        let (glyph, seen) = (Glyph::new(symbol), &mut self.seen[usize::from(state)]);
        if seen.len == 0 {
            *seen = glyph;
        }
        *seen == glyph
            || (self.family != Some(Family::Named) && seen.bytes.eq_ignore_ascii_case(&glyph.bytes))
    }

    /// After the one-byte cell `last`, the bytes that are surely a dark and a lit cell.
    #[inline]
    pub(super) fn byte_pair(&self, last: u8) -> Option<[u8; 2]> {
        let byte = |state: usize| {
            let named = self.notation.named.get(state).and_then(Option::as_ref);
            match named.map(String::as_bytes).or(self.seen[state].text()) {
                Some(&[byte]) => Some(byte),
                Some(_) => None,
                None => Some(NO_BYTE),
            }
        };
        match self.family.filter(|_| !self.notation.is_spaced)? {
            Family::Letters => Some(if last.is_ascii_lowercase() { *b"bw" } else { *b"BW" }),
            Family::Digits => Some(*b"01"),
            _ => Some([byte(0)?, byte(1)?]),
        }
    }
}
