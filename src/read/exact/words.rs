//! The tokeniser. It cuts a line into words at spaces and punctuation, and words into symbols.
//!
//! Nothing is dropped, and a symbol that the user named is never punctuation.

use super::alphabet::{Alphabet, Notation};
use crate::support::text::prefix;

/// This many symbols of a line are enough to judge it by.
const MAX_SYMBOLS: usize = 4096;

#[derive(Clone, Copy)]
pub(in crate::read) struct Word<'t> {
    /// The spaces and punctuation before the symbol.
    pub gap: &'t str,
    /// The symbol's text, which is empty only after the last gap of the line.
    pub text: &'t str,
}

#[inline]
fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b',' | b';' | b'|' | b'/' | b'"' | b'\'')
        || matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')')
}

#[inline]
pub(in crate::read) fn words<'t>(
    mut rest: &'t str,
    notation: &Notation,
) -> impl Iterator<Item = Word<'t>> {
    let has_names = notation.has_named_symbols();
    std::iter::from_fn(move || {
        let claimed =
            |at: usize| if has_names { notation.claimed_length(&rest.as_bytes()[at..]) } else { 0 };
        let is_gap = |at: usize| is_punctuation(rest.as_bytes()[at]) && claimed(at) == 0;
        let start = (0..rest.len()).find(|&at| !is_gap(at)).unwrap_or(rest.len());
        let mut end = start;
        while end < rest.len() && !is_gap(end) {
            end += claimed(end).max(1);
        }
        let word = Word { gap: &rest[..start], text: &rest[start..end] };
        rest = &rest[end..];
        (end > 0).then_some(word)
    })
}

pub(in crate::read) struct Symbol<'t> {
    pub text: &'t str,
    /// Whether the symbol is a cell of the alphabet.
    pub fits: bool,
    /// How many separators come before the symbol.
    pub field: usize,
}

/// The first few thousand symbols of any line, whether or not it is a row in `alphabet`.
pub(in crate::read) fn symbols<'t>(
    text: &'t str,
    mut alphabet: Alphabet,
    notation: &Notation,
) -> impl Iterator<Item = Symbol<'t>> {
    let (mut words, mut word, mut field) = (words(prefix(text, 32 * MAX_SYMBOLS), notation), "", 0);
    std::iter::from_fn(move || {
        while word.is_empty() {
            let Word { gap, text } = words.next()?;
            field += gap.bytes().filter(|byte| matches!(byte, b',' | b';' | b'|' | b'\t')).count();
            // Markdown writes code between backticks.
            let bare = if notation.claims("`") { text } else { text.trim_matches('`') };
            word = notation.without_fraction(bare);
        }
        let known = notation.read_cell(&mut alphabet, word).map(|(_, length)| length);
        let text;
        (text, word) =
            word.split_at(known.unwrap_or_else(|| notation.first_symbol(alphabet, word).len()));
        Some(Symbol { text, fits: known.is_some(), field })
    })
    .take(MAX_SYMBOLS)
}
