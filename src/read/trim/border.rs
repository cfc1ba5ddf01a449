//! Borders: the lines of a frame, the rule under a table's heading, and a title's underline.
//!
//! Invariant: where `-` may be the dark cell, a line of dashes as wide as the board is a row.

use super::sample::{self, Sample};
use crate::read::decode::{Alphabet, Family};
use crate::read::lines::{Line, Lines};

/// What the line before was.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::read) enum Above {
    #[default]
    Nothing,
    /// With its length.
    Title(usize),
    /// The heading of a table.
    Heading,
    Row,
}

impl Above {
    pub fn title(line: Line) -> Self {
        if line.trimmed().starts_with(b"|") {
            Self::Heading
        } else {
            Self::Title(sample::length(line.text))
        }
    }
}

fn is_dashed(text: &[u8]) -> bool {
    text.contains(&b'-') && text.iter().all(|byte| b"-|+: ".contains(byte))
}

pub(super) fn is_markdown(text: &[u8]) -> bool {
    is_dashed(text) && text.contains(&b'|') && !text.contains(&b'+')
}

/// Whether it is a border in any board.
#[inline]
pub(in crate::read) fn is_sure(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let has = |pairs: &[&[u8]]| text.windows(2).any(|pair| pairs.contains(&pair));
    let has_columns = || text.len() > 2 && text[1..text.len() - 1].contains(&b'|');
    match text {
        [b'+', b'-' | b'=' | b':', ..] | [b'=', b'=', ..] | [b'|', b'=', ..] => {
            text.iter().all(|byte| b"-|+:= ".contains(byte))
        }
        [b'|' | b'-' | b':', ..] => {
            is_dashed(text)
                && (has(&[b":-", b"-:", b"+-"])
                    || (text[0] == b'|' && has(&[b"--"]) && has_columns()))
        }
        // Box drawing, with more than upright bars in it.
        [0xe2, 0x94 | 0x95, ..] => str::from_utf8(text).is_ok_and(|text| {
            text.chars().all(|c| matches!(c, '\u{2500}'..='\u{257f}' | ' '))
                && text.contains(|c| !"│┃║ ".contains(c))
        }),
        _ => false,
    }
}

/// Whether a line that is not `is_sure` is a border of the board that has this `row`.
/// `has_border` says that one has been seen, so that a bare line of dashes comes as no surprise.
#[inline]
pub(in crate::read) fn is_dashed_border(
    text: &[u8],
    row: &Sample,
    above: Above,
    has_border: bool,
) -> bool {
    let text = text.trim_ascii();
    if !matches!(text, [b'|' | b'-', ..]) || !is_dashed(text) {
        return false;
    }
    let (dashes, has_bars) =
        (text.iter().filter(|&&byte| byte == b'-').count(), text.contains(&b'|'));
    let is_underline = above == Above::Title(text.len()) && dashes == text.len();
    let is_as_wide = dashes == row.cells.max(row.fields);
    if has_bars && above == Above::Heading {
        true
    } else if row.alphabet.knows(b"-") {
        let is_rule_in_padded_table = has_bars && row.is_padded && !sample::is_padded(text);
        let is_solid = text.windows(2).any(|pair| pair == b"--");
        is_rule_in_padded_table
            || (!is_as_wide
                && (is_underline
                    || (is_solid
                        && (text.len() == row.length
                            || text.contains(&b' ')
                            || (has_bars && text[0] == b'-')))))
    } else {
        let may_be_slip =
            row.alphabet.family == Some(Family::Marks) && is_as_wide && dashes == text.len();
        has_bars || is_underline || (!may_be_slip && (has_border || above != Above::Row))
    }
}

/// Whether the current line is a border above the board.
#[inline]
pub(super) fn is_above_board(lines: &mut Lines, alphabet: Alphabet, above: Above) -> bool {
    let text = lines.current().trimmed();
    if !matches!(text, [b'|' | b'-' | b'+' | b'=' | b':' | 0xe2, ..])
        || (alphabet.claims(text) && text[0] != b'-')
    {
        return false;
    }
    if is_sure(text) || !is_dashed(text) {
        return is_sure(text);
    }
    let is_underline = above == Above::Title(text.len());
    let is_under_text =
        above == Above::Heading || matches!(above, Above::Title(length) if length <= text.len());
    match Sample::below(lines, alphabet, is_under_text) {
        Some(row) => is_dashed_border(lines.current().text, &row, above, false),
        None => is_underline || (above == Above::Heading && lines.current().text.contains(&b'|')),
    }
}
