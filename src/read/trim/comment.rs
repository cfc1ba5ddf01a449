//! Comments: lines that start with `#`, `%` or `//`. In a board of marks, `#` may start a row too.

use super::is_blank;
use super::sample::{REACH, Sample};
use super::title::Titles;
use crate::puzzle::Shape;
use crate::read::decode::Alphabet;
use crate::read::lines::{Line, Lines};

/// Whether `line` is a comment, given the symbols that the board may be in.
#[inline]
pub(in crate::read) fn is_sure(line: Line, alphabet: Alphabet) -> bool {
    match line.trimmed() {
        // The heading of every board in a batch, so worth knowing without decoding it.
        [b'#', b' ', a, b, ..]
            if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && alphabet.family.is_none() =>
        {
            true
        }
        [b'#', ..] if alphabet.takes_hash() => {
            !line.continues && Sample::of(line, 0, alphabet).is_none()
        }
        text @ ([b'#' | b'%', ..] | [b'/', b'/', ..]) => !alphabet.claims(text),
        _ => false,
    }
}

/// The same for a line above the board, which may also be a banner such as `#####` or `# ---`.
#[inline]
pub(super) fn is_above_board(
    lines: &mut Lines,
    alphabet: Alphabet,
    titles: &Titles,
    follows_marks: bool,
) -> bool {
    let line = lines.current();
    if is_sure(line, alphabet) {
        return true;
    }
    let text = line.trimmed();
    if !text.starts_with(b"#")
        || alphabet.family.is_some()
        || (alphabet.notation.shape == Shape::Hex && !titles.has_comment(text) && text.len() < 8)
        || !line.text.iter().all(|byte| b"#-* ".contains(byte))
    {
        return false;
    }
    let (text, closes_banner) = (text.to_vec(), titles.has_comment(text));
    let is_stacked = text != b"#"
        && lines.peek(1).is_some_and(|next| {
            Sample::of(next, 0, alphabet)
                .is_some_and(|row| row.cells > 0 && row.alphabet.takes_hash())
        });
    // Whatever follows a row of marks starts as one does.
    let next = (1..REACH).map_while(|index| {
        lines.peek(index).map(|line| (is_blank(line.text), line.trimmed().first().copied()))
    });
    let mut next = next
        .take_while(|&(_, first)| first.is_some() || !follows_marks)
        .filter(|&(is_blank, _)| !is_blank);
    if next
        .find_map(|(_, first)| first.filter(|&first| first != b'#'))
        .is_some_and(|first| first.is_ascii_alphanumeric() || b"[{(".contains(&first))
        && !is_stacked
    {
        return true;
    }
    let Some(row) = Sample::below(lines, alphabet, !follows_marks) else { return false };
    if !row.alphabet.takes_hash() {
        return true;
    }
    let heads_comment = lines.peek(1).is_some_and(|next| is_sure(next, alphabet));
    let opens_banner = heads_comment && lines.peek(2).is_some_and(|third| third.trimmed() == text);
    let cells = text.iter().filter(|byte| byte.is_ascii_graphic()).count();
    cells != row.cells
        && (opens_banner || closes_banner || (cells == 1 && (heads_comment || row.cells > 2)))
}
