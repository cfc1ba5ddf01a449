//! Cells in brackets: checkboxes such as `[x][ ]`, and the press that `steps` marks as `[W]`.

use crate::read::decode::Alphabet;
use crate::read::tokens::{Kind, Token, Tokens};

const OPEN: Kind = Kind::Open(b']');
const CLOSE: Kind = Kind::Close(b']');

/// Makes each box one token.
#[inline]
pub(super) fn unwrap(tokens: &mut Vec<Token>) {
    let Some(mut from) = tokens.iter().position(|token| token.kind == OPEN) else { return };
    let mut to = from;
    while from < tokens.len() {
        let (token, used) = match tokens[from..] {
            [open, close, ..] if [open.kind, close.kind] == [OPEN, CLOSE] => {
                (Token { kind: Kind::EmptyBox, end: close.end, ..open }, 2)
            }
            [open, word, close, ..]
                if [open.kind, word.kind, close.kind] == [OPEN, Kind::Word, CLOSE] =>
            {
                (word, 3)
            }
            _ => (tokens[from], 1),
        };
        tokens[to] = token;
        (from, to) = (from + used, to + 1);
    }
    tokens.truncate(to);
}

/// Whether a line that starts with a bracket is a row of boxes. `[1],[0]` is a list of two rows.
pub(super) fn is_row(text: &[u8], alphabet: Alphabet) -> bool {
    if text.trim_ascii_start().starts_with(b"[[") {
        return false;
    }
    let mut tokens: Vec<Token> = Tokens::new(text, 0, alphabet).take(64).collect();
    let words = tokens.iter().filter(|token| token.kind == Kind::Word);
    let has_runs =
        words.clone().any(|word| alphabet.is_run(alphabet.without_fraction(word.of(text))));
    let is_ticked = words.clone().any(|word| word.of(text).eq_ignore_ascii_case(b"x"));
    unwrap(&mut tokens);
    // The last box may have been cut short.
    let kinds = || tokens.iter().take(16).map(|token| token.kind);
    !has_runs
        && !kinds().any(|kind| matches!(kind, Kind::Open(_) | Kind::Close(_)))
        && (is_ticked
            || kinds().any(|kind| kind == Kind::EmptyBox)
            || !kinds().any(|kind| kind == Kind::Separator(b',')))
}
