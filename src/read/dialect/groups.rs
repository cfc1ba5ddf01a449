//! Several rows on one line: `WB/BW`, `WB|BW` or `1 0; 0 1`.
//!
//! `/` always ends a row. `|` and `;` do so only between groups of cells, as `W;B;W` is one row.

use crate::read::decode::Alphabet;
use crate::read::tokens::{Kind, Token};

#[inline]
pub(super) fn has_several_cells(tokens: &[Token], text: &[u8], alphabet: Alphabet) -> bool {
    let mut words = tokens.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::EmptyBox));
    words.next().is_some_and(|first| {
        words.next().is_some() || alphabet.is_run(alphabet.without_fraction(first.of(text)))
    })
}

/// The separator other than `/` that ends rows here, if any: of two, the one with the wider groups.
#[inline]
pub(super) fn row_break(tokens: &[Token], text: &[u8], alphabet: Alphabet) -> Option<u8> {
    let has = |separator| tokens.iter().any(|token| token.kind == Kind::Separator(separator));
    let groups = |separator: u8| {
        let groups = tokens.split(move |token| token.kind == Kind::Separator(separator));
        groups.filter(|group| group.iter().any(|token| token.kind == Kind::Word))
    };
    let makes_rows = |&separator: &u8| {
        has(separator)
            && !has(b'/')
            && groups(separator).nth(1).is_some()
            && groups(separator).any(|group| has_several_cells(group, text, alphabet))
    };
    [b'|', b';'].into_iter().filter(makes_rows).min_by_key(|&separator| groups(separator).count())
}
