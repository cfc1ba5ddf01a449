//! Frame: where one board's lines end and the next board's begin.
//!
//! Invariant: no line beyond a board's end is waited for, so a board in a pipe is answered at once.

pub(super) mod count;
mod finish;

pub(super) use self::finish::Framed;
use super::decode::{Draft, Family};
use super::dialect::{Split, Splitter, json};
use super::lines::{Line, Lines};
use super::trim::border::{self, Above};
use super::trim::sample::{self, Sample};
use super::trim::size_line::{self, SizeLine};
use super::trim::spaces::Spaces;
use super::trim::{self, Preamble, comment, likeness, rules_line};
use super::{Mode, ReadOptions};
use crate::puzzle::{Equations, MAX_CELLS, Shape, Size};
use crate::support::error::{Mistake, ReadError};

/// A bad board that goes on for longer than this may never end.
const MAX_BAD_LINES: usize = 1 << 24;
/// Past this many lines with NUL bytes, the input is binary and not a batch with a blemish.
const MAX_BINARY_LINES: usize = 3;

/// What the boards so far say about the next.
#[derive(Default)]
pub(super) struct History {
    /// Good or bad.
    pub boards: usize,
    /// A first line that may count the boards, until they bear it out.
    pub count: Option<SizeLine>,
    /// Whether the latest was written in marks, such as `.` and `#`.
    pub follows_marks: bool,
    pub has_size_lines: bool,
    /// Whether a row of empty fields has ended a board that wrote its dark cells.
    pads_with_empty_rows: bool,
    binary_lines: usize,
}

/// One board while its lines are read.
pub(super) struct Frame<'a> {
    pub options: &'a ReadOptions,
    pub history: &'a mut History,
    pub preamble: Preamble,
    pub splitter: Splitter,
    pub draft: Draft<'a>,
    /// The start of its first line.
    pub start: Line<'a>,
    pub spacing: Spacing,
}

/// How the lines of a board have been spaced so far.
#[derive(Default)]
pub(super) struct Spacing {
    lines: usize,
    /// How many of them came right after a blank line.
    after_blank: usize,
    is_after_blank: bool,
    spaces: Spaces,
}

impl Spacing {
    /// Whether a blank line has come before every line but the first.
    fn is_double(&self) -> bool {
        self.lines == self.after_blank + 1
    }
}

/// What a line is to the board that is being read.
enum Role {
    Row,
    Blank,
    Decoration,
    /// The start of something else, which is left for the next board.
    Beyond,
}

impl Frame<'_> {
    /// Passes the board's lines, and hands its rows to the draft.
    #[inline]
    pub fn gather(&mut self, lines: &mut Lines) {
        while lines.peek(0).is_some() {
            let is_line_start = lines.current().skipped == 0;
            match if is_line_start { self.role(lines) } else { Role::Row } {
                Role::Row => self.take_row(lines),
                Role::Decoration => lines.skip_line(),
                Role::Beyond => return,
                Role::Blank => {
                    if !self.draft.writes_dark && lines.current().trimmed().is_empty() {
                        self.spacing.spaces.see(lines.current());
                    }
                    lines.skip_line();
                    if self.ends_at_blank() {
                        return;
                    }
                }
            }
            if self.is_over(lines) {
                return;
            }
        }
        if let Splitter::List(list) = &self.splitter
            && let Some(bracket) = list.missing_bracket()
        {
            let cure = format!("close it with `{bracket}`");
            self.draft.fail(|| lines.current().place(0).error("the file ends inside a list", cure));
            self.splitter = Splitter::List(Default::default());
        }
    }

    #[inline]
    fn role(&mut self, lines: &mut Lines) -> Role {
        let (line, alphabet) = (lines.current(), self.draft.alphabet);
        if self.draft.is_empty() && !self.splitter.is_open() && self.spacing.lines == 0 {
            return Role::Row;
        }
        if trim::is_blank(line.text) {
            return Role::Blank;
        }
        if let Some(fields) = trim::empty_fields(line.text, alphabet) {
            return if self.is_dark_row(fields, lines) { Role::Row } else { Role::Blank };
        }
        let first = line.trimmed()[0];
        if matches!(first, b'0'..=b'9' | b'e' | b'E') {
            return if !self.splitter.is_open() && self.starts_next(lines) {
                Role::Beyond
            } else {
                Role::Row
            };
        }
        match first {
            b'#' | b'%' | b'/' if self.is_comment(line) => self.comment(line),
            b'|' | b'-' | b'+' | b'=' | b':' | 0xe2 if self.is_border(line) => {
                self.preamble.has_border = true;
                Role::Decoration
            }
            _ => Role::Row,
        }
    }

    fn is_comment(&self, line: Line) -> bool {
        let is_lone_mark = line.trimmed() == b"#"
            && self.draft.width > 1
            && self.draft.alphabet.notation.shape != Shape::Hex
            && !line.text.contains(&b'\t');
        // A row of marks is the usual case, and is worth knowing without decoding it twice.
        let is_marks = || {
            self.draft.alphabet.takes_hash()
                && line.trimmed().iter().all(|byte| b"#. ".contains(byte))
                && self.draft.alphabet.knows(b".")
        };
        is_lone_mark || (!is_marks() && comment::is_sure(line, self.draft.alphabet))
    }

    fn comment(&mut self, line: Line) -> Role {
        let (alphabet, is_rules) =
            (self.draft.alphabet, rules_line::options_in(line.text).is_some());
        if self.draft.is_empty() {
            self.preamble.titles.add_comment(line);
        } else if likeness::is_commented_slip(line.text, alphabet, self.draft.width) {
            let at = likeness::first_misfit(line.text, alphabet);
            self.draft.fail(|| alphabet.reject(line, at));
        } else if !self.splitter.is_open() && (self.spacing.is_after_blank || is_rules) {
            return Role::Beyond;
        }
        Role::Decoration
    }

    fn is_border(&self, line: Line) -> bool {
        let Draft { alphabet, width, fields, writes_dark, .. } = self.draft;
        let (length, is_padded) =
            (sample::length(self.start.text), sample::is_padded(self.start.text));
        let row =
            Sample { alphabet, rows: 1, cells: width, fields, writes_dark, length, is_padded };
        (border::is_sure(line.text)
            && (!alphabet.claims(line.trimmed()) || line.trimmed()[0] == b'-'))
            || border::is_dashed_border(line.text, &row, Above::Row, self.preamble.has_border)
    }

    /// Whether a line of empty fields is a row of a sheet that writes no dark cells.
    fn is_dark_row(&mut self, fields: usize, lines: &mut Lines) -> bool {
        let draft = &self.draft;
        if !matches!(self.splitter, Splitter::Delimited(_))
            || fields != draft.fields
            || draft.words < draft.width
        {
            return false;
        }
        let mut below = (1..sample::REACH).map_while(|index| {
            let line = lines.peek(index).filter(|line| !trim::is_blank(line.text))?;
            Sample::of(line, 0, draft.alphabet).map(|row| row.writes_dark)
        });
        self.history.pads_with_empty_rows |= draft.writes_dark
            || (!self.history.pads_with_empty_rows && below.any(|writes_dark| writes_dark));
        !self.history.pads_with_empty_rows
    }

    /// Whether the current line is the size of the next board, or the end of the batch.
    #[inline]
    fn starts_next(&self, lines: &mut Lines) -> bool {
        let Draft { rows, width, counted, alphabet, .. } = self.draft;
        let is_met = |line: &SizeLine| {
            (rows, width) == (line.size.rows, line.size.cols)
                || (rows == 1 && Some(counted) == line.size.rows.checked_mul(line.size.cols))
        };
        let is_sized = self.preamble.size_line.as_ref().is_some_and(is_met);
        let is_size = |line: Line| {
            // A first line that may count the boards is too weak to overrule a valid row.
            let may_be_sized = || {
                self.history.boards == 0
                    && self.history.count.as_ref().is_some_and(is_met)
                    && Sample::of(line, 0, alphabet).is_none_or(|row| row.cells != width)
            };
            (is_sized || may_be_sized()) && size_line::parse(line.text).is_some()
        };
        is_size(lines.current()) || size_line::is_end_mark(lines)
    }

    fn ends_at_blank(&mut self) -> bool {
        if self.splitter.is_open() {
            return self.draft.mistake.is_some();
        }
        let is_short = |line: &SizeLine| line.size.rows > self.draft.rows;
        let is_sized =
            self.options.size.is_some() || self.preamble.size_line.as_ref().is_some_and(is_short);
        self.spacing.is_after_blank = true;
        let may_be_double = self.spacing.is_double() && self.draft.mistake.is_none();
        !may_be_double || (self.options.mode == Mode::Batch && !is_sized)
    }

    #[inline]
    fn take_row(&mut self, lines: &mut Lines) {
        json::unescape(lines);
        let (line, counted) = (lines.current(), self.draft.counted);
        let split = match &mut self.splitter {
            Splitter::Delimited(rows) if line.skipped == 0 => {
                let from = self.preamble.labels.pass(line.text).unwrap_or_else(|| {
                    self.draft.fail(|| {
                        line.place(0).error(
                            "this row's label is not the next in the count",
                            "label every row, in order",
                        )
                    });
                    0
                });
                let split = rows.split(line, from, &mut self.draft);
                if !self.draft.writes_dark && from == 0 {
                    self.spacing.spaces.see(line);
                }
                split
            }
            splitter => splitter.split(line, &mut self.draft),
        };
        if self.draft.counted > counted || !self.splitter.is_open() {
            self.count_line(line);
        }
        self.history.binary_lines +=
            usize::from(self.draft.mistake.is_some() && line.text.contains(&0));
        match split {
            Split::MoreMayFollow => lines.advance(),
            Split::Comment => lines.skip_line(),
            Split::EndsAt(length) => lines.advance_within(length),
        }
    }

    #[inline]
    fn count_line(&mut self, line: Line) {
        let spacing = &mut self.spacing;
        spacing.lines += usize::from(!line.continues);
        spacing.after_blank +=
            usize::from(!line.continues && std::mem::take(&mut spacing.is_after_blank));
        if spacing.after_blank > 0 && !spacing.is_double() {
            let error = || {
                line.place(0).error(
                    "there is a blank line between some rows, but not before this one",
                    "put blank lines between all rows or none",
                )
            };
            self.draft.fail(|| error().of_kind(Mistake::SecondBoard));
        }
    }

    /// Whether the board is complete, or reading must stop.
    #[inline]
    fn is_over(&mut self, lines: &mut Lines) -> bool {
        if let Err(hopeless) = self.check_limits() {
            lines.abandon(self.draft.mistake.get_or_insert(hopeless).clone());
            return true;
        }
        let draft = &self.draft;
        if draft.mistake.is_some() && self.options.mode == Mode::Single {
            return true;
        }
        let is_full = |size: Size| {
            let may_be_sheet = draft.may_have_blank_cells() || self.preamble.has_doubtful_heading;
            draft.counted >= size.cells()
                && !may_be_sheet
                && (draft.empties.count == 0 || draft.counted.is_multiple_of(size.cells()))
        };
        let is_in_list_of_boards = self.splitter.is_complete() && self.splitter.is_open();
        is_in_list_of_boards
            || (!lines.is_mid_line()
                && !self.splitter.is_open()
                && (self.splitter.is_complete() || self.options.size.is_some_and(is_full)))
    }

    /// Ends input that may never end by itself.
    #[inline]
    fn check_limits(&self) -> Result<(), ReadError> {
        let cells = self.draft.cells.len() + self.draft.empties.count;
        let too_large = match self.draft.cells.bits() {
            Some(_) if cells <= MAX_CELLS => None,
            Some(_) => Size::new(cells, 1).err(),
            None => Equations::check_cells(cells).err(),
        };
        let is_endless = self.draft.mistake.is_some()
            && (self.spacing.lines > MAX_BAD_LINES
                || self.draft.seen() > MAX_CELLS / 16
                || self.history.binary_lines > MAX_BINARY_LINES);
        match too_large {
            Some(error) => Err(self.start.place(0).error(error.to_string(), "use a smaller board")),
            None if is_endless => Err(self
                .start
                .place(0)
                .error("this is no board", "check that it is the right file")),
            None => Ok(()),
        }
    }

    fn is_in_marks(&self) -> bool {
        self.draft.alphabet.family == Some(Family::Marks)
    }
}
