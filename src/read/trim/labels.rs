//! Labels: a header row or a first column that counts, as `A B C`, `0 1 2`, `V1 V2` or `[,1] [,2]`.
//!
//! Invariant: what counts is dropped only if something else shows it to be labels too: a table's
//! rule, an empty corner, or a value that is no state.

use std::ops::Range;

use itertools::Itertools;

use super::sample::{REACH, Sample};
use super::{border, size_line};
use crate::read::decode::Alphabet;
use crate::read::lines::{Line, Lines};
use crate::read::tokens::{Kind, Token, Tokens};

#[derive(Default)]
pub(in crate::read) struct Labels {
    /// How many columns the header names.
    pub header: Option<usize>,
    /// The number that the next row's label must have, if rows have labels.
    next_row: Option<usize>,
}

pub(super) struct Label {
    /// Its letters and digits.
    word: Range<usize>,
    /// Where it ends, with its punctuation.
    pub end: usize,
    /// The separators before it.
    field: usize,
    /// What it counts, `A` being 1. `None` for a mere name.
    number: Option<usize>,
    /// What comes before its digits, as the `V` of `V1`. `None` if it has no digits.
    prefix: Option<usize>,
}

/// The next label from byte `from` on, if a word that could be one comes next.
#[inline]
pub(super) fn first(text: &[u8], from: usize) -> Option<Label> {
    let run = |at: usize, is_part: &dyn Fn(&u8) -> bool| {
        at + text[at..].iter().take(256).take_while(|byte| is_part(byte)).count()
    };
    let is_wide_bar = |byte: &u8| [0xe2, 0x94, 0x95, 0x82, 0x83, 0x91].contains(byte);
    let gap = run(from, &|byte| b" \t,;|\"'".contains(byte) || is_wide_bar(byte));
    let start = match text[gap..] {
        [b'[', b',', ..] => gap + 2,
        [b'[', ..] => gap + 1,
        _ => run(gap, &|byte| b"*`".contains(byte)),
    };
    let word = start..run(start, &u8::is_ascii_alphanumeric);
    let end = match (&text[gap..start], &text[word.end..]) {
        _ if word.is_empty() || word.len() > 12 => return None,
        (b"[,", [b']', ..]) => word.end + 1,
        (b"[", [b',', b']', ..]) => word.end + 2,
        ([b'[', ..], _) => return None,
        (_, [b':' | b')', ..]) => word.end + 1,
        ([], [b'.', b' ', b'#' | b'.' | b'B' | b'W', ..]) => word.end + 1,
        (emphasis, rest) => {
            let rest = rest.strip_prefix(emphasis)?;
            rest.first()
                .is_none_or(|next| b" \t,;|\"'\xe2".contains(next))
                .then_some(word.end + emphasis.len())?
        }
    };
    let letters = text[word.clone()].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let value = |radix: usize, digit: fn(u8) -> Option<u8>, from: usize| {
        text[from..word.end]
            .iter()
            .try_fold(0usize, |sum, &byte| sum.checked_mul(radix)?.checked_add(digit(byte)?.into()))
    };
    let (number, prefix) = match word.len() - letters {
        0 => (value(26, |byte| Some(byte & 31), start).filter(|_| letters <= 3), None),
        // `01` is a run of cells.
        2.. if text[start + letters] == b'0' => (None, None),
        _ => (
            value(10, |byte| byte.checked_sub(b'0').filter(|&digit| digit < 10), start + letters),
            Some(letters),
        ),
    };
    let field = text[from..gap].iter().filter(|byte| b"\t,;|\xe2".contains(byte)).count();
    Some(Label { word, end, field, number, prefix })
}

impl Label {
    fn starts_count(&self) -> bool {
        self.number.is_some_and(|number| number <= 1)
    }

    fn follows(&self, previous: &Self) -> bool {
        self.prefix == previous.prefix
            && self.number.is_some()
            && self.number == previous.number.map(|number| number + 1)
    }

    fn is_state(&self, text: &[u8], alphabet: Alphabet) -> bool {
        let is_dressed = text[self.word.end..self.end].iter().any(|byte| b":)].".contains(byte));
        let word = Line { text: &text[self.word.clone()], ..Line::default() };
        !is_dressed
            && (alphabet.knows(word.text)
                || Sample::of(word, 0, alphabet).is_some_and(|sample| sample.cells == 1))
    }
}

/// A line that is nothing but labels that count, perhaps after a name for the corner.
struct Header {
    columns: usize,
    start: usize,
    /// The separators before the first.
    field: usize,
    has_named_corner: bool,
    is_all_states: bool,
}

impl Header {
    #[inline]
    fn of(text: &[u8], alphabet: Alphabet) -> Option<Self> {
        let corner = first(text, 0)?;
        let has_named_corner = !corner.starts_count();
        let mut last = if has_named_corner {
            first(text, corner.end).filter(Label::starts_count)?
        } else {
            corner
        };
        let mut header = Self {
            columns: 1,
            start: last.word.start,
            field: last.field,
            has_named_corner,
            is_all_states: true,
        };
        let opener = last.word.clone();
        while let Some(next) = first(text, last.end) {
            (last, header.columns) =
                (Some(next).filter(|next| next.follows(&last))?, header.columns + 1);
        }
        let is_filler = |token: Token| matches!(token.kind, Kind::Separator(_) | Kind::Quote);
        header.is_all_states = alphabet.knows(&text[opener]) && last.is_state(text, alphabet);
        Tokens::new(text, last.end, alphabet).all(is_filler).then_some(header)
    }
}

impl Header {
    /// Whether it names the cells of `row`, after the label in `column`. Unless it `is_shown` to be
    /// labels already, that takes an empty corner.
    fn heads(&self, column: &Column, row: Line, is_shown: bool, alphabet: Alphabet) -> bool {
        let label = &column.first;
        // A bad cell is reported later, at its own place.
        let Some(rest) = Sample::of(row, label.end, alphabet) else {
            return is_shown && self.field > label.field;
        };
        let is_short = rest.fields < self.columns && self.field > label.field;
        let is_leftmost = label.field == usize::from(matches!(row.trimmed(), [b'|' | 0xe2, ..]));
        let has_corner = !self.has_named_corner
            && is_leftmost
            && (self.field > label.field || self.start > label.end);
        // `,1` over `1,1` is a sheet with one dark cell: nothing in it counts.
        let counts =
            self.columns > 1 || column.rows > 1 || rest.writes_dark || label.number == Some(0);
        ([rest.cells, rest.fields].contains(&self.columns) || is_short)
            && ((is_shown && self.columns > 1)
                || (has_corner && counts)
                || (is_shown && self.field > label.field))
    }
}

/// What the first column shows, from line `from` on, if it counts.
struct Column {
    first: Label,
    has_no_state: bool,
    rows: usize,
}

impl Column {
    /// Looks down until a label is no state, or the rows end. `None` if the count breaks before that.
    #[inline]
    fn of(lines: &mut Lines, from: usize, alphabet: Alphabet, most_rows: usize) -> Option<Self> {
        let label_of = |line: Line| {
            first(line.text, 0)
                .filter(|label| line.text[label.end..].iter().any(|&byte| byte != b' '))
        };
        let line = lines.peek(from)?;
        let top = label_of(line).filter(Label::starts_count)?;
        let mut column = Self {
            has_no_state: !top.is_state(line.text, alphabet),
            first: label_of(line)?,
            rows: 1,
        };
        let mut last = top;
        for index in from + 1..from + 2 * REACH {
            let is_settled = column.rows >= most_rows || (column.has_no_state && column.rows > 1);
            let Some(line) = (!is_settled)
                .then(|| lines.peek(index))
                .flatten()
                .filter(|line| !line.trimmed().is_empty())
            else {
                break;
            };
            match label_of(line) {
                Some(label) if label.follows(&last) && label.field == last.field => {
                    column.has_no_state |= !label.is_state(line.text, alphabet);
                    (last, column.rows) = (label, column.rows + 1);
                }
                None if is_rule(line) => {}
                None if super::is_blank(line.text)
                    || super::empty_fields(line.text, alphabet).is_some() =>
                {
                    break;
                }
                _ => return None,
            }
        }
        // One label is no count, unless a header vouches for it.
        column.has_no_state &= column.rows > 1;
        Some(column)
    }
}

fn is_rule(line: Line) -> bool {
    border::is_sure(line.text)
        || border::is_markdown(line.text)
        || line.trimmed().starts_with(b"--")
}

/// Whether line `index` is a rule that sets the line above it apart from the rows below.
fn is_heading_rule(lines: &mut Lines, index: usize) -> bool {
    let Some(rule) = lines.peek(index).filter(|&line| is_rule(line)) else { return false };
    let is_double = rule.text.contains(&b'=') || String::from_utf8_lossy(rule.text).contains('═');
    let is_markdown = border::is_markdown(rule.text);
    // A grid has a rule under every row.
    let is_grid = lines
        .peek(index + 2)
        .is_some_and(|line| border::is_sure(line.text) || line.trimmed().starts_with(b"|--"));
    is_double
        || !is_grid
        || (is_markdown
            && lines.peek(index + 2).is_some_and(|line| !border::is_markdown(line.text)))
}

/// Whether the current line is a lone `0` or `1` over a table's rule: a heading, or the first row.
#[inline]
pub(super) fn is_doubtful_heading(lines: &mut Lines) -> bool {
    let text = lines.current().trimmed();
    let is_lone = text.starts_with(b"|")
        && matches!(
            text.iter().filter(|byte| !b"| *".contains(byte)).exactly_one().ok(),
            Some(b'0' | b'1')
        );
    is_lone && is_heading_rule(lines, 1)
}

impl Labels {
    /// Takes the current line for a header, if it is one.
    #[inline]
    pub fn take_header(
        &mut self,
        lines: &mut Lines,
        alphabet: Alphabet,
        has_size_lines: bool,
    ) -> bool {
        let Some(header) = Header::of(lines.current().text, alphabet) else { return false };
        // `1 2` is a size if it has just one row.
        if size_line::parse(lines.current().text).is_some_and(|(size, _)| size.cols == 2)
            && (has_size_lines
                || lines.peek(2).is_none_or(|line| {
                    size_line::parse(line.text).is_some()
                        && Sample::of_any(line, alphabet).is_none()
                }))
            && lines
                .peek(1)
                .and_then(|line| Sample::of(line, 0, alphabet))
                .is_some_and(|row| row.fields == 2)
        {
            return false;
        }
        let has_rule = is_heading_rule(lines, 1);
        let below = 1 + usize::from(lines.peek(1).is_some_and(is_rule));
        let column = Column::of(lines, below, alphabet, 3);
        let Some(row) = lines.peek(below) else { return false };
        let is_shown = !header.is_all_states || (has_rule && header.columns > 1);
        let stands_alone = !header.has_named_corner
            && Sample::of(row, 0, alphabet).is_some_and(|row| {
                row.fields == header.columns || (row.cells == header.columns && row.cells > 1)
            });
        self.next_row = match column {
            _ if is_shown && stands_alone => None,
            Some(column) if header.heads(&column, row, is_shown, alphabet) => column.first.number,
            // The rows of a sheet may stop short.
            _ if is_shown
                && !header.has_named_corner
                && Sample::of(row, 0, alphabet)
                    .is_some_and(|row| (row.cells + 1..header.columns).contains(&row.fields)) =>
            {
                None
            }
            _ => return false,
        };
        self.header = Some(header.columns);
        true
    }

    /// Takes the first column for labels, if it shows itself to be so without a header.
    #[inline]
    pub fn take_column(&mut self, lines: &mut Lines, alphabet: Alphabet, most_rows: usize) -> bool {
        let column = Column::of(lines, 0, alphabet, most_rows).filter(|column| column.has_no_state);
        let column = column
            .filter(|column| Sample::of(lines.current(), column.first.end, alphabet).is_some());
        self.next_row = column.and_then(|column| column.first.number);
        self.next_row.is_some()
    }

    pub fn are_present(&self) -> bool {
        self.header.is_some() || self.next_row.is_some()
    }

    /// Where the cells of the next row start. `None` if its label is not the next in the count.
    #[inline]
    pub fn pass(&mut self, text: &[u8]) -> Option<usize> {
        let Some(expected) = &mut self.next_row else { return Some(0) };
        let label = first(text, 0).filter(|label| label.number == Some(*expected));
        *expected += 1;
        label.map(|label| label.end)
    }
}
