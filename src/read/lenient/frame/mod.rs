//! Finds where one board's lines end and the next board's begin.
//!
//! No line beyond a board's end is waited for, so a board in a pipe is answered at once.

mod block;
mod body;
mod size_line;
mod source;

use std::collections::VecDeque;

pub(in crate::read) use self::block::Block;
use self::body::Body;
use super::classify::{Classified, Kind, classify};
use super::labels::Label;
use crate::puzzle::Size;
use crate::read::exact::Document;
use crate::read::exact::alphabet::Notation;
use crate::read::exact::clean::Settings;
use crate::read::exact::size::SizeLine;
use crate::read::lines::{Line, Lines};
use crate::read::options::Mode;
use crate::support::error::{Mistake, ReadError};

/// Why `gather` returned.
pub(in crate::read) enum Stop {
    /// The block is complete, though it may be a bad board.
    Board,
    /// A line of rules, with where its options start. The block goes on after it.
    Rules(Line, usize),
    /// The line that counts the boards. The block goes on after it.
    Count,
    Document(Document),
    End,
}

/// What the boards so far say about the next.
#[derive(Default)]
pub(in crate::read) struct Framer {
    /// How many boards have been read, including those with errors.
    pub boards: usize,
    /// A first line that may count the boards.
    pub count: Option<SizeLine>,
    /// Whether the last board was in marks, so that `###` is likely to be a row.
    pub follows_marks: bool,
    pub has_size_lines: bool,
    /// Whether only a blank line ended the last board, so that it may be two run together.
    pub is_open_ended: bool,
    /// Whether rows of empty fields stand between this file's boards, and so are not dark rows.
    pads_with_empty_rows: bool,
    /// Lines that are classified and belong to later boards.
    pub pending: VecDeque<Classified>,
}

/// The state of `gather` while it collects the lines of one block.
struct Gathering<'a> {
    framer: &'a mut Framer,
    block: &'a mut Block,
    body: Body,
    settings: Settings<'a>,
}

impl Framer {
    #[inline]
    pub fn is_between_boards(&self) -> bool {
        self.pending.is_empty()
    }

    /// A first board of just that size makes the line that may count the boards a size line after all.
    #[inline]
    pub fn count_as_size(&mut self, board: Size) -> Option<SizeLine> {
        self.count.take_if(|count| self.boards == 0 && count.size == board)
    }

    pub fn gather(&mut self, block: &mut Block, lines: &mut Lines, settings: Settings) -> Stop {
        Gathering { framer: self, block, body: Body::default(), settings }.run(lines)
    }
}

impl Gathering<'_> {
    fn run(mut self, lines: &mut Lines) -> Stop {
        let is_alone = self.settings.mode == Mode::Single && self.settings.size.is_none();
        loop {
            let known = self.framer.pending.pop_front().or_else(|| self.clean_rows(lines));
            if known.is_none()
                && (!self.body.has_sure_row || self.doubtful_size().is_some())
                && let Some(document) = Document::sniff(lines, is_alone)
            {
                return Stop::Document(document);
            }
            let Some(line) = known.or_else(|| self.next_line(lines)) else {
                return if self.block.body.is_some() { Stop::Board } else { Stop::End };
            };
            if self.starts_with_size_line(&line) {
                (self.body, self.block.body) = (Body::default(), None);
            }
            let is_complete = match (&line.kind, self.block.body) {
                (&Kind::Rules(start), _) if !self.body.has_sure_row && self.body.rows < 2 => {
                    return Stop::Rules(line.line, start);
                }
                (_, None) if !self.starts_body(&line) => {
                    let had_count = self.framer.count.is_some();
                    match self.add_above_board(line) {
                        Ok(false) if !had_count && self.framer.count.is_some() => {
                            return Stop::Count;
                        }
                        outcome => outcome,
                    }
                }
                _ if self.is_gap(&line) => self.add_gap(line),
                _ if self.is_beyond_board(&line) => {
                    // These may read otherwise under the next board's rules, or start a document.
                    match (&line.kind, self.framer.pending.is_empty()) {
                        (Kind::Text | Kind::Rules(_), true) => lines.put_back(line.as_written()),
                        _ => self.framer.pending.push_front(line),
                    }
                    return Stop::Board;
                }
                (Kind::Comment | Kind::Border, _) => self.block.push(line).map(|()| false),
                _ => self.add_row(line),
            };
            if is_complete.map_err(|error| lines.abandon(error)) != Ok(false) {
                return Stop::Board;
            }
        }
    }

    fn starts_body(&self, line: &Classified) -> bool {
        let Settings { notation, size, .. } = self.settings;
        let is_size =
            line.rows().is_none() && self.block.size_line.is_none() && line.as_size().is_some();
        // One slip in a narrow row leaves too few cells to tell.
        let is_narrow_row = |size: Size| size.cols <= 2 && line.text().len() == size.cols;
        let is_row = line.is_meant_as_cells(notation) || Label::starts_rows(line, notation);
        !is_size && (is_row || (line.is_text() && size.is_some_and(is_narrow_row)))
    }

    /// This and the other `add` methods return whether the block is complete.
    fn add_above_board(&mut self, line: Classified) -> Result<bool, ReadError> {
        let is_between_boards = self.framer.boards > 0 && self.settings.mode != Mode::Single;
        match line.as_size().filter(|_| self.block.size_line.is_none()) {
            Some(size_line) => self.keep_size_line(size_line),
            None if line.is_blank() && self.block.is_bad_board(is_between_boards) => {
                return Ok(true);
            }
            None => self.block.push(line)?,
        }
        Ok(false)
    }

    /// Whether `line` is blank, or is empty fields that are no row of dark cells.
    fn is_gap(&mut self, line: &Classified) -> bool {
        let Some(empty) = line.rows().filter(|rows| rows.is_empty()) else {
            return line.is_blank();
        };
        self.framer.pads_with_empty_rows |= self.body.writes_dark;
        let body = &self.block.lines[self.block.body.unwrap_or(0)..];
        let last =
            body.iter().rev().find_map(Classified::rows).filter(|row| row.words >= row.width());
        let is_under_header = self.body.has_header && self.body.rows == 1 + self.body.rules;
        self.framer.pads_with_empty_rows
            || !(is_under_header || last.is_some_and(|row| row.fields() == empty.fields()))
    }

    fn add_gap(&mut self, mut line: Classified) -> Result<bool, ReadError> {
        let may_count = self.doubtful_size().is_some_and(|line| self.may_count_boards(&line));
        let is_double_spaced = self.body.rows == self.body.spaced_rows + 1;
        let may_go_on = is_double_spaced && (self.may_span_gaps() || may_count);
        self.body.is_after_blank = true;
        if line.text().is_empty() {
            line.kind = Kind::Blank;
        }
        self.block.push(line).map(|()| !may_go_on)
    }

    /// Whether a board may go on after a blank line: always outside a batch, and there if a size says so.
    fn may_span_gaps(&self) -> bool {
        let Size { rows, cols } = self.body.size();
        let is_short = |line: &SizeLine| {
            line.size.rows > rows && line.size.rows.checked_mul(line.size.cols) != Some(rows * cols)
        };
        self.settings.mode != Mode::Batch
            || self.settings.size.is_some()
            || self.block.size_line.as_ref().is_some_and(is_short)
    }

    /// Whether a board whose rows all stand between blank lines goes on with `line`.
    fn goes_on_with(&self, line: &Classified) -> bool {
        let notation = self.settings.notation;
        self.may_span_gaps()
            && match line.kind {
                Kind::Border => true,
                // A row whose first cell is mistyped may look like a comment.
                Kind::Comment => self.body.spaced_rows > 0 && line.text().len() == self.body.width,
                _ => {
                    line.is_meant_as_cells(notation) || Label::cells_after(line, notation).is_some()
                }
            }
    }

    fn is_beyond_board(&self, line: &Classified) -> bool {
        let (body, size) = (&self.body, self.settings.size);
        let has_all_rows = body.is_uncountable && size.is_some_and(|size| body.has_rows(size.rows));
        match line.kind {
            Kind::Rules(_) => true,
            _ if body.is_after_blank && !self.goes_on_with(line) => true,
            // One frame has closed, and another opens.
            Kind::Border => {
                let is_frame = |last: &Classified| last.text() == line.text();
                body.has_sure_row && size.is_some() && self.block.lines.last().is_some_and(is_frame)
            }
            _ if has_all_rows && !line.may_be_drawn() && !line.is_empty_row() => true,
            Kind::Comment => false,
            _ if self.is_next_size_line(line) => true,
            Kind::Text => !body.has_sure_row && size.is_some_and(|size| body.fills(size)),
            _ => {
                body.has_sure_row
                    && line.is_whole_board
                    && !line.text().contains('/')
                    && !line.has_decimal_commas()
            }
        }
    }

    fn add_row(&mut self, line: Classified) -> Result<bool, ReadError> {
        let (Settings { notation, size, .. }, body) = (self.settings, &mut self.body);
        self.block.body.get_or_insert(self.block.lines.len());
        if let Some(gap) = body.gap.filter(|_| line.has(0)) {
            self.framer.pads_with_empty_rows = true;
            for later in self.block.lines.drain(gap..).chain([line]).rev() {
                self.framer.pending.push_front(later);
            }
            return Ok(true);
        }
        body.gap = body.gap.or(line.is_empty_row().then_some(self.block.lines.len()));
        let has_slashes = line.text().contains('/') && !notation.claims("/");
        let is_whole = line.is_whole_board || (line.is_text() && has_slashes);
        let is_complete = is_whole && !body.has_sure_row && !line.has_decimal_commas();
        body.count(&line, self.settings);
        body.is_uncountable |= body.rows == 1 && size.is_some() && self.block.has_header(notation);
        let is_uneven = body.spaced_rows > 0 && body.spaced_rows + 1 != body.rows;
        let is_drawn = body.has_other_than_marks && line.may_be_drawn();
        if is_uneven && !is_drawn && line.is_meant_as_cells(notation) {
            let problem = "there is a blank line between some rows, but not before this one";
            let error = || line.line.error(problem, "put blank lines between all rows or none");
            self.block.spacing_error.get_or_insert_with(|| error().of_kind(Mistake::SecondBoard));
        }
        self.block.push(line)?;
        Ok(is_complete || size.is_some_and(|size| self.fills(size)))
    }

    /// Whether the rows so far are surely all of a board of this size.
    fn fills(&self, size: Size) -> bool {
        let are_rows =
            self.body.has_sure_row || (self.framer.follows_marks && self.body.width == size.cols);
        let may_be_size = |line: SizeLine| line.size.cells() == 1 || line.size == size;
        self.body.fills(size) && are_rows && !self.doubtful_size().is_some_and(may_be_size)
    }
}

/// Passes the blank lines and the comments above a document whose format is known.
pub(in crate::read) fn above_document(
    document: Document,
    block: &mut Block,
    lines: &mut Lines,
    notation: &Notation,
) -> Stop {
    while let Some(text) = lines.cursor().line().map(str::trim) {
        let is_fence = text.starts_with("```");
        if !(text.is_empty() || is_fence || text.starts_with(['#', '%']) || text.starts_with("\"#"))
        {
            return Stop::Document(document);
        }
        let mut line = classify(lines.next().unwrap_or_default(), notation);
        match line.kind {
            Kind::Rules(start) => return Stop::Rules(line.line, start),
            Kind::Blank => {}
            _ => line.kind = Kind::Comment,
        }
        if let Err(error) = block.push(line) {
            lines.abandon(error);
        }
    }
    Stop::End
}
