//! Tables, in Markdown or drawn: a bar at each end of a row, and emphasis around a cell.

use crate::read::lines::Line;
use crate::read::tokens::{Kind, Token};

const BAR: Kind = Kind::Separator(b'|');

/// Whether a first row has a bar at each end.
pub(super) fn is_table(tokens: &[Token]) -> bool {
    let mut kinds =
        tokens.iter().map(|token| token.kind).filter(|&kind| kind != Kind::Separator(b'\t'));
    kinds.next() == Some(BAR) && kinds.next_back() == Some(BAR)
}

/// Removes the outer bars, and the emphasis.
pub(super) fn unwrap(tokens: &mut Vec<Token>, line: Line, ends_line: bool) {
    tokens.retain(|token| token.kind != Kind::Separator(b'\t'));
    tokens.pop_if(|last| ends_line && last.kind == BAR);
    if line.skipped == 0 && tokens.first().is_some_and(|first| first.kind == BAR) {
        tokens.remove(0);
    }
    let has_columns = tokens.iter().any(|token| token.kind == BAR);
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Word) {
        // Alone between bars, `*-*` and `_1_` are rows of three cells.
        while let [first, inner @ .., last] = token.of(line.text)
            && first == last
            && !inner.is_empty()
            && match first {
                b'`' => true,
                b'*' => has_columns || inner.iter().any(u8::is_ascii_alphanumeric),
                b'_' => has_columns,
                _ => false,
            }
        {
            (token.start, token.end) = (token.start + 1, token.end - 1);
        }
        token.start +=
            usize::from(matches!(token.of(line.text), [b'\\', b'*' | b'#' | b'-' | b'_']));
    }
}
