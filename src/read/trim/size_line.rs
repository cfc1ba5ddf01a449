//! Size lines: `5 7`, `5x7` or `5` above a board. The first line of a batch may count its boards
//! instead, and the last may be `end`.
//!
//! Invariant: a line that is a valid row too, such as `10`, stays one unless the next row differs.

use super::sample::{REACH, Sample};
use super::{comment, is_blank, likeness};
use crate::puzzle::{Size, parse_count};
use crate::read::decode::Alphabet;
use crate::read::dialect::list_start;
use crate::read::lines::Lines;
use crate::read::{Mode, ReadOptions};
use crate::support::error::{Mistake, Place, ReadError};
use crate::support::text::counted;

pub(in crate::read) struct SizeLine {
    /// Not checked against the size limit.
    pub size: Size,
    /// Whether it is a single number.
    pub is_lone: bool,
    pub place: Place,
}

/// The size that `text` gives, and whether as one number.
#[inline]
pub(in crate::read) fn parse(text: &[u8]) -> Option<(Size, bool)> {
    let text = Some(text.trim_ascii()).filter(|text| matches!(text, [b'1'..=b'9' | b'"', ..]))?;
    let end = text.iter().take(128).position(|byte| b"#%/".contains(byte)).unwrap_or(text.len());
    let has_comment = text[end..].starts_with(b"//") || text[end - 1].is_ascii_whitespace();
    let text = str::from_utf8(&text[..end])
        .ok()
        .filter(|_| end <= 128 && (end == text.len() || has_comment))?;
    let number = |field: &str| parse_count(field).filter(|_| !field.starts_with('0'));
    let mut fields =
        text.split([' ', '\t', ',', ';', '"', 'x', 'X', '×']).filter(|field| !field.is_empty());
    match (number(fields.next()?)?, fields.next(), fields.next()) {
        (side, None, _) if !text.contains(['x', 'X', '×']) => {
            Some((Size { rows: side, cols: side }, true))
        }
        (rows, Some(cols), None) => Some((Size { rows, cols: number(cols)? }, false)),
        _ => None,
    }
}

/// Whether the current line is the last, and says only that: `end`.
#[inline]
pub(in crate::read) fn is_end_mark(lines: &mut Lines) -> bool {
    lines.current().trimmed().eq_ignore_ascii_case(b"end")
        && (1..REACH)
            .map_while(|index| lines.peek(index).map(|line| is_blank(line.text)))
            .all(|is_blank| is_blank)
}

impl SizeLine {
    /// The current line, if it is one. `may_count` says that it could be the number of boards.
    #[inline]
    pub fn find(
        lines: &mut Lines,
        alphabet: Alphabet,
        options: &ReadOptions,
        may_count: bool,
    ) -> Option<Self> {
        let line = lines.current();
        let (size, is_lone) = parse(line.text)?;
        let is_digits = line
            .trimmed()
            .iter()
            .all(|byte| byte.wrapping_sub(b'0') < alphabet.notation.states.min(10));
        let length = line.text.len();
        let is_twin = |lines: &mut Lines| {
            lines
                .peek(1)
                .is_some_and(|next| next.text.len() == length && next.text[0].is_ascii_digit())
        };
        if is_digits
            && alphabet.family.is_none()
            && !alphabet.notation.is_spaced
            && (length > 10 || (options.size.is_none() && is_twin(lines)))
        {
            return None;
        }
        let may_count = may_count && is_lone;
        if let Some(own) = Sample::of(lines.current(), 0, alphabet) {
            let is_run = options
                .size
                .is_some_and(|size| own.cells > 2 && own.cells.is_multiple_of(size.cols));
            let ends_at_blank = options.mode == Mode::Batch && !may_count;
            if is_run || !next_row_differs(lines, own, size, ends_at_blank, may_count) {
                return None;
            }
        }
        Some(Self { size, is_lone, place: lines.current().place(0) })
    }

    pub fn without_board(&self) -> ReadError {
        self.place.clone().error("no board follows this size line", "add the rows below it")
    }

    /// Fails unless the board is of this size. `in_digits` says that the line may be a row of it.
    pub fn check(&self, found: Size, in_digits: Option<Alphabet>) -> Result<(), ReadError> {
        let (noun, promised, count) = match found.rows == self.size.rows {
            true if found.cols == self.size.cols => return Ok(()),
            true => ("column", self.size.cols, found.cols),
            false => ("row", self.size.rows, found.rows),
        };
        let problem =
            format!("the size line promises {}, but {count} found", counted(promised, noun));
        let error =
            self.place.clone().error(problem, "correct the board, or the size line (rows first)");
        let digits = if self.is_lone {
            self.size.rows.to_string()
        } else {
            format!("{}{}", self.size.rows, self.size.cols)
        };
        let highest = digits.bytes().max().unwrap_or(b'0') - b'0';
        let may_be_row = digits.len() == found.cols
            && in_digits.is_some_and(|alphabet| !alphabet.notation.is_stated && highest > 1);
        Err(if may_be_row { error.of_kind(Mistake::StateTooHigh(highest)) } else { error })
    }
}

/// Whether the row below a line that reads as the row `own`, and as `size`, shows it to be a size.
fn next_row_differs(
    lines: &mut Lines,
    own: Sample,
    size: Size,
    ends_at_blank: bool,
    may_count: bool,
) -> bool {
    let is_sheet = lines.current().text.iter().any(|byte| b",;\t".contains(byte));
    for index in 1..REACH {
        let Some(line) = lines.peek(index) else { break };
        if is_blank(line.text) && ends_at_blank {
            break;
        }
        let is_marks = line.text.contains(&b'.') && line.trimmed().starts_with(b"#");
        if is_blank(line.text) || (comment::is_sure(line, own.alphabet) && !is_marks) {
            continue;
        }
        let Some(next) = Sample::of(line, 0, own.alphabet) else {
            let is_other_alphabet =
                Sample::of(line, 0, Alphabet::new(own.alphabet.notation)).is_some();
            return is_other_alphabet
                || list_start(line.text, own.alphabet).is_some()
                || !likeness::is_slip(line.text, own.alphabet, own.cells);
        };
        let fits = [next.cells, next.fields].contains(&size.cols)
            || Some(next.cells) == size.rows.checked_mul(size.cols);
        // In a sheet, `1,1` over `1,` is two rows.
        let is_whole_board = next.rows > 1 && (next.rows, next.cells) == (size.rows, size.cols);
        let is_as_wide =
            next.cells == own.cells || (is_sheet && !next.writes_dark && next.fields == own.fields);
        return is_whole_board || (!is_as_wide && (fits || may_count));
    }
    false
}
