//! Finds where one board's lines end and the next board's begin.
//!
//! Invariant: no line beyond a board's end is waited for, so a board in a pipe is answered at once.

use std::collections::VecDeque;

use itertools::Itertools;

use super::alphabet::{Alphabet, Family, Notation};
use super::classify::{Classified, Kind, SizeLine, classify, within_list};
use super::formats::Document;
use super::labels::{Header, Label};
use super::lines::{Line, Lines, check_growth, check_memory};
use super::options::Mode;
use super::row::EMPTY;
use super::{list, plain};
use crate::puzzle::{Shape, Size};
use crate::support::error::{Mistake, Place, ReadError};

/// After this many rows, a narrow board is packed as it comes, as a wide one is from the start.
const TALL: usize = 128;
/// More lines than this without a cell are no board, and may never end.
const MAX_LINES_WITHOUT_CELLS: usize = 1 << 18;

/// The lines of one board, with what stands above it.
#[derive(Default)]
pub(super) struct Block {
    pub lines: Vec<Classified>,
    /// The first of them that is meant as cells.
    pub body: Option<usize>,
    /// It is not among the lines.
    pub size_line: Option<SizeLine>,
    /// Set if blank lines stand between only some of the rows.
    pub spacing_error: Option<ReadError>,
    /// In a batch, a drawn line that stands alone. Before other marks it is a board, and else a banner.
    lone_row: Option<usize>,
    held_bytes: usize,
    lines_without_cells: usize,
}

/// Why `gather` returned.
pub(super) enum Stop {
    /// The block is complete, though it may be a bad board.
    Board,
    /// A line of rules, with where its options start. The block goes on after it.
    Rules(Line, usize),
    Document(Document),
    End,
}

/// What a file's settings say about framing.
#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub notation: &'a Notation,
    pub mode: Mode,
    /// The size that the user gave, in cells.
    pub size: Option<Size>,
}

/// What the boards so far say about the next.
#[derive(Default)]
pub(super) struct Framer {
    /// Good or bad.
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
    pending: VecDeque<Classified>,
}

/// How much of a board has been seen.
#[derive(Default)]
struct Body {
    rows: usize,
    /// How many of those may be a table's rule, or padding.
    rules: usize,
    /// Of the first row.
    width: usize,
    /// How many rows came right after a blank line.
    spaced_rows: usize,
    is_after_blank: bool,
    /// Towards the size that the user gave: in sure rows, and in those that may be drawn lines.
    cells: usize,
    drawn_cells: usize,
    /// Whether labels or empty fields make that count unreliable.
    is_uncountable: bool,
    /// Whether the first row counts as a header does.
    has_header: bool,
    has_sure_row: bool,
    has_other_than_marks: bool,
    writes_dark: bool,
    /// The first row of empty fields, which ends the board if dark cells turn out to be written.
    gap: Option<usize>,
}

enum Next {
    More,
    /// The block is complete with this line.
    End,
    /// The block is complete, and this line is the next one's.
    Beyond(Box<Classified>),
}

impl Block {
    /// The paragraph of text above any board, if it is more likely a board in unknown symbols:
    /// single words between the boards of a batch, or two equally long lines of the same few symbols.
    pub fn is_bad_board(&self, is_between_boards: bool) -> bool {
        let texts = || {
            self.lines.iter().filter(|line| matches!(line.kind, Kind::Text)).map(|text| &text.line)
        };
        let is_word = |line: &Line| {
            !line.text.trim().contains(' ') && !line.text.trim().eq_ignore_ascii_case("end")
        };
        let are_alike = |(a, b): (&Line, &Line)| {
            let few = a
                .text
                .chars()
                .chain(b.text.chars())
                .filter(|c| c.is_alphanumeric())
                .unique()
                .count()
                <= 3;
            a.number + 1 == b.number
                && a.text.len() == b.text.len()
                && (few || (is_word(a) && is_word(b)))
        };
        (is_between_boards && texts().next().is_some() && texts().all(is_word))
            || texts().rev().take(2).collect_tuple().is_some_and(|(b, a)| are_alike((a, b)))
    }

    fn has_header(&self, notation: &Notation) -> bool {
        let is_header = |header: Header| header.columns > 1 || header.has_named_corner;
        self.lines.iter().any(|line| {
            matches!(line.kind, Kind::Text) && Header::of(line, notation).is_some_and(is_header)
        })
    }

    pub fn has_text(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.kind, Kind::Text) || line.may_be_drawn())
    }

    fn push(&mut self, line: Classified) -> Result<(), ReadError> {
        let (before, number) = (self.held_bytes, line.line.number);
        self.held_bytes += line.line.text.len() + size_of::<Classified>() / 4;
        self.lines_without_cells += usize::from(
            matches!(line.kind, Kind::Text | Kind::Comment) && Label::of_row(&line).is_none(),
        );
        // Of several blank lines, the first says all.
        let is_blank = |line: &Classified| matches!(line.kind, Kind::Blank);
        if is_blank(&line) && self.lines.last().is_some_and(is_blank) {
            self.held_bytes = before;
            return Ok(());
        }
        if self.lines.len() == self.lines.capacity() {
            check_memory(2 * self.lines.len() * size_of::<Classified>(), number)?;
        }
        self.lines.push(line);
        if self.lines_without_cells > MAX_LINES_WITHOUT_CELLS {
            return Err(Place::line(self.lines[0].line.number)
                .error("this is no board", "check that it is the right file"));
        }
        check_growth(before, self.held_bytes, number)
    }
}

impl Framer {
    #[inline]
    pub fn is_between_boards(&self) -> bool {
        self.boards > 0 && self.pending.is_empty()
    }

    pub fn gather(&mut self, block: &mut Block, lines: &mut Lines, settings: Settings) -> Stop {
        let mut body = Body::default();
        loop {
            let line = match self
                .pending
                .pop_front()
                .or_else(|| plain_rows(block, &body, lines, settings))
            {
                Some(line) => line,
                None => {
                    let is_alone = settings.mode == Mode::Single && settings.size.is_none();
                    if (!body.has_sure_row || Self::doubtful_size(block, &body, settings).is_some())
                        && let Some(document) = Document::sniff(lines, is_alone)
                    {
                        return Stop::Document(document);
                    }
                    let Some(line) = lines.next() else {
                        return if self.ends_at_lone_row(block) || block.body.is_some() {
                            Stop::Board
                        } else {
                            Stop::End
                        };
                    };
                    self.with_whole_list(classify(line, settings.notation), lines, settings)
                }
            };
            if self.ends_decoration(block, &body, &line, settings.size)
                || self.starts_with_size_line(block, &body, &line, settings)
            {
                let is_lone = settings.mode == Mode::Batch
                    && matches!(line.kind, Kind::Blank)
                    && body.rows == 1
                    && body.width > 1
                    && !is_underlined(&block.lines);
                block.lone_row = block.lone_row.or(block.body.filter(|_| is_lone));
                (body, block.body) = (Body::default(), None);
            }
            if block.lone_row.is_some()
                && block.body.is_none()
                && line.rows().is_some_and(|rows| {
                    matches!(rows.alphabet.family, Some(Family::Marks | Family::Named))
                })
            {
                self.pending.push_front(line);
                self.ends_at_lone_row(block);
                return Stop::Board;
            }
            let next = match (&line.kind, block.body) {
                (&Kind::Rules(start), _) if !body.has_sure_row && body.rows < 2 => {
                    return Stop::Rules(line.line, start);
                }
                (_, None) if !starts_body(&line, block, settings) => {
                    self.above_board(block, line, settings)
                }
                _ => self.in_board(block, &mut body, line, settings),
            };
            match next {
                Ok(Next::More) => continue,
                Ok(Next::End) => {}
                Ok(Next::Beyond(line))
                    if matches!(line.kind, Kind::Text | Kind::Rules(_))
                        && self.pending.is_empty() =>
                {
                    lines.put_back(line.into_line())
                }
                Ok(Next::Beyond(line)) => self.pending.push_front(*line),
                Err(error) => lines.abandon(error),
            }
            return Stop::Board;
        }
    }

    /// If `first` starts a list, reads to its end, and gives its first board. The others will follow.
    fn with_whole_list(
        &mut self,
        first: Classified,
        lines: &mut Lines,
        settings: Settings,
    ) -> Classified {
        let Kind::ListStart(start) = first.kind else { return first };
        let (mut list, mut notes, notation) = (first.line, first.notes, settings.notation);
        let mut depth = list::depth_change(&list.text);
        // In a batch with a list on each line, one that is not closed must not swallow the rest.
        let is_one_of_many = settings.mode != Mode::Single
            && list.text.starts_with("[[")
            && !list.text.starts_with("[[[");
        while depth > 0
            && let Some(next) = lines.next()
        {
            if is_one_of_many
                && (next.text.starts_with("[[")
                    || (next.text.is_empty() && !list.text.ends_with(',')))
            {
                lines.put_back(next);
                break;
            }
            let next = within_list(next, notation, &mut notes);
            depth += list::depth_change(&next.text);
            lines.put_back(next);
            lines.extend(&mut list);
        }
        list.text.truncate(if lines.failure.is_some() { start + 1 } else { usize::MAX });
        let boards = list::parse(&list, start, notation, &mut notes);
        let (count, mut number, mut counted) = (boards.len(), list.number, 0);
        for board in boards {
            number += list.text[std::mem::replace(&mut counted, board.offset)..board.offset]
                .matches('\n')
                .count();
            let is_whole =
                board.is_nested || board.rows.as_ref().is_ok_and(|rows| rows.ends.len() > 1);
            // In a list of boards, each is checked against its own first line only.
            let line = if count == 1 {
                std::mem::take(&mut list)
            } else {
                Line { number, text: String::new(), is_text: true }
            };
            let mut board =
                Classified::new(line, board.rows.map_or_else(Kind::Bad, Kind::Rows), is_whole);
            board.notes = std::mem::take(&mut notes);
            self.pending.push_back(board);
        }
        self.pending.pop_front().expect("a list has a board or a mistake")
    }

    /// Makes the lone row the board, if there is one and no other. What follows it is left for the next.
    fn ends_at_lone_row(&mut self, block: &mut Block) -> bool {
        let Some(row) = block.lone_row.filter(|_| block.body.is_none()) else { return false };
        let end = row
            + block.lines[row..]
                .iter()
                .take_while(|line| !matches!(line.kind, Kind::Blank))
                .count();
        block.lines.drain(end..).rev().for_each(|line| self.pending.push_front(line));
        block.body = Some(row);
        true
    }

    /// Whether the only rows so far are a banner or an underline, as the `next` line shows.
    fn ends_decoration(
        &self,
        block: &Block,
        body: &Body,
        next: &Classified,
        size: Option<Size>,
    ) -> bool {
        let paragraph = || {
            block.lines.rsplit(|line| matches!(line.kind, Kind::Blank)).next().unwrap_or_default()
        };
        let is_other = || match &next.kind {
            Kind::Blank => {
                block.size_line.is_none()
                    && !(self.follows_marks
                        && paragraph()
                            .iter()
                            .skip_while(|line| !line.may_be_drawn())
                            .all(Classified::may_be_drawn)
                        && !is_underlined(paragraph()))
            }
            Kind::Rows(rows) => rows.alphabet.family != Some(Family::Marks) && !next.may_be_drawn(),
            Kind::Text | Kind::Border => true,
            _ => false,
        };
        let is_board = || {
            block.size_line.as_ref().map(|line| line.size).or(size)
                == Some(Size { rows: body.rows, cols: body.width })
        };
        block.body.is_some()
            && !body.has_sure_row
            && is_other()
            && !is_board()
            && is_decoration(paragraph())
    }

    fn may_count_boards(&self, size_line: &SizeLine, settings: Settings) -> bool {
        size_line.is_lone
            && self.boards == 0
            && self.count.is_none()
            && settings.mode != Mode::Single
    }

    fn keep_size_line(&mut self, block: &mut Block, size_line: SizeLine, settings: Settings) {
        // Empty rows above it are not the board's.
        block.lines.retain(|line| !line.is_empty_row());
        block.lone_row = None;
        let slot = if self.may_count_boards(&size_line, settings) {
            &mut self.count
        } else {
            &mut block.size_line
        };
        *slot = Some(size_line);
    }

    /// The board's only row so far, if it could be a size line as well, such as `10`.
    fn doubtful_size(block: &Block, body: &Body, settings: Settings) -> Option<SizeLine> {
        let first =
            &block.lines[block.body.filter(|_| body.rows == 1 && block.size_line.is_none())?];
        let is_run = body.width > 10
            || settings
                .size
                .is_some_and(|size| body.width > 2 && body.width.is_multiple_of(size.cols));
        first.as_size().filter(|_| {
            first.rows().is_some()
                && !block.has_header(settings.notation)
                && !is_run
                && settings.notation.shape != Shape::Hex
        })
    }

    /// Takes such a row for a size line after all, if `next` differs from it and agrees with that size.
    fn starts_with_size_line(
        &mut self,
        block: &mut Block,
        body: &Body,
        next: &Classified,
        settings: Settings,
    ) -> bool {
        let Some((index, size_line)) = block.body.zip(Self::doubtful_size(block, body, settings))
        else {
            return false;
        };
        let (notation, size, extent) =
            (settings.notation, size_line.size, next.extent(settings.notation));
        let may_count = self.may_count_boards(&size_line, settings);
        let fits = extent.cols == size.cols
            || (extent.cols == size.cols + 1
                && Label::of_row(next).is_some_and(|label| label.starts_count()))
            || Some(extent.cols) == size.rows.checked_mul(size.cols)
            || may_count;
        let is_size = match (block.lines[index].rows(), &next.kind) {
            (Some(first), Kind::Rows(rows)) if !rows.is_empty() || rows.fields() == size.cols => {
                // In a sheet, `1,1` over `1,` is two rows.
                let is_sheet = size_line.line.text.contains([',', ';', '\t'])
                    && !rows.cells.contains(&0)
                    && rows.fields() == first.fields();
                notation.merge(first.alphabet, rows.alphabet).is_none()
                    || (next.is_whole_board && (extent == size || may_count))
                    || next.line.text.trim_start().starts_with(['[', '|'])
                        != size_line.line.text.trim_start().starts_with('|')
                    || next.line.text.contains('[')
                    || (extent.cols != body.width
                        && !is_sheet
                        && (fits || rows.fields() == size.cols))
            }
            (_, Kind::Plain(_)) => fits,
            (_, Kind::Border | Kind::Bad(_)) => !size_line.line.text.contains('|'),
            (_, Kind::Comment) => may_count && body.is_after_blank && body.width <= 2,
            (_, Kind::Text) => {
                let is_later_row = Label::of_row(next).is_some_and(|label| {
                    !label.starts_count() && label.rest(next, notation).is_some()
                });
                let is_prose =
                    !is_later_row && extent.cols != body.width && !next.is_meant_as_cells(notation);
                is_prose
                    || Header::of(next, notation).is_some()
                    || (may_count && next.as_size().is_some())
            }
            _ => false,
        };
        if is_size {
            block.lines.remove(index);
            self.keep_size_line(block, size_line, settings);
        }
        is_size
    }

    fn above_board(
        &mut self,
        block: &mut Block,
        line: Classified,
        settings: Settings,
    ) -> Result<Next, ReadError> {
        let is_between_boards = self.boards > 0 && settings.mode != Mode::Single;
        match line.as_size().filter(|_| block.size_line.is_none()) {
            Some(size_line) => self.keep_size_line(block, size_line, settings),
            None if matches!(line.kind, Kind::Blank) && block.is_bad_board(is_between_boards) => {
                return Ok(Next::End);
            }
            None => block.push(line)?,
        }
        Ok(Next::More)
    }

    fn in_board(
        &mut self,
        block: &mut Block,
        body: &mut Body,
        line: Classified,
        settings: Settings,
    ) -> Result<Next, ReadError> {
        let (notation, start) = (settings.notation, *block.body.get_or_insert(block.lines.len()));
        let is_like_first_row = |fields: usize| {
            block.lines[start..]
                .iter()
                .filter_map(Classified::rows)
                .next_back()
                .is_some_and(|row| row.fields() == fields && row.words >= row.width())
        };
        self.pads_with_empty_rows |= line.is_empty_row() && body.writes_dark;
        let is_dark_row = line.rows().is_some_and(|rows| {
            rows.is_empty()
                && !self.pads_with_empty_rows
                && (is_like_first_row(rows.fields())
                    || (body.has_header && body.rows == 1 && line.line.text.contains('|')))
        });
        match &line.kind {
            Kind::Rules(_) => return Ok(Next::Beyond(line.into())),
            Kind::Blank => return self.at_blank(block, body, line, settings),
            Kind::Rows(rows) if rows.is_empty() && !is_dark_row => {
                return self.at_blank(block, body, line, settings);
            }
            _ if body.is_after_blank && !self.may_go_on(block, body, &line, settings) => {
                return Ok(Next::Beyond(line.into()));
            }
            _ if body.is_uncountable
                && !line.may_be_drawn()
                && !matches!(line.kind, Kind::Border)
                && settings.size.is_some_and(|size| body.has_rows(size.rows))
                && !line.is_empty_row() =>
            {
                return Ok(Next::Beyond(line.into()));
            }
            Kind::Comment | Kind::Border => return block.push(line).map(|()| Next::More),
            _ if self.is_next_size_line(block, body, &line, notation) => {
                return Ok(Next::Beyond(line.into()));
            }
            Kind::Text
                if !body.has_sure_row && settings.size.is_some_and(|size| body.fills(size)) =>
            {
                return Ok(Next::Beyond(line.into()));
            }
            _ if body.has_sure_row
                && line.is_whole_board
                && !line.line.text.contains('/')
                && !line.has_decimal_commas() =>
            {
                return Ok(Next::Beyond(line.into()));
            }
            _ => {}
        }
        if let Some(gap) =
            body.gap.filter(|_| line.rows().is_some_and(|rows| rows.cells.contains(&0)))
        {
            self.pads_with_empty_rows = true;
            self.pending.push_front(line);
            block.lines.drain(gap..).rev().for_each(|line| self.pending.push_front(line));
            return Ok(Next::End);
        }
        body.gap = body.gap.or(is_dark_row.then_some(block.lines.len()));
        let is_bad_whole = matches!(line.kind, Kind::Text) && line.line.text.contains('/');
        let is_complete = (line.is_whole_board || is_bad_whole)
            && !body.has_sure_row
            && !line.has_decimal_commas();
        body.count(&line, settings);
        body.is_uncountable |=
            body.rows == 1 && settings.size.is_some() && block.has_header(notation);
        if body.spaced_rows > 0
            && body.spaced_rows + 1 != body.rows
            && line.is_meant_as_cells(notation)
            && !(body.has_other_than_marks && line.may_be_drawn())
        {
            let problem = "there is a blank line between some rows, but not before this one";
            let error =
                || line.line.place(0).error(problem, "put blank lines between all rows or none");
            block.spacing_error.get_or_insert_with(|| error().of_kind(Mistake::SecondBoard));
        }
        block.push(line)?;
        let is_full = settings.size.is_some_and(|size| {
            body.fills(size)
                && (body.has_sure_row || (self.follows_marks && body.width == size.cols))
        }) && Self::doubtful_size(block, body, settings)
            .is_none_or(|line| line.size.cells() != 1 && Some(line.size) != settings.size);
        Ok(if is_complete || is_full { Next::End } else { Next::More })
    }

    fn at_blank(
        &self,
        block: &mut Block,
        body: &mut Body,
        line: Classified,
        settings: Settings,
    ) -> Result<Next, ReadError> {
        let may_count = Self::doubtful_size(block, body, settings)
            .is_some_and(|line| self.may_count_boards(&line, settings));
        let is_double_spaced =
            body.rows == body.spaced_rows + 1 && (is_short(block, body, settings) || may_count);
        body.is_after_blank = true;
        let line = if line.line.text.trim().is_empty() {
            Classified::new(line.line, Kind::Blank, false)
        } else {
            line
        };
        block.push(line).map(|()| if is_double_spaced { Next::More } else { Next::End })
    }

    /// Whether a board whose rows all stand between blank lines goes on with `line`.
    fn may_go_on(&self, block: &Block, body: &Body, line: &Classified, settings: Settings) -> bool {
        let is_row = line.is_meant_as_cells(settings.notation)
            || Label::of_row(line)
                .is_some_and(|label| label.rest(line, settings.notation).is_some());
        // A row whose first cell is mistyped may look like a comment.
        let is_slip = matches!(line.kind, Kind::Comment)
            && body.spaced_rows > 0
            && line.line.text.trim().len() == body.width;
        is_short(block, body, settings) && (is_row || is_slip || matches!(line.kind, Kind::Border))
    }

    /// Whether the board has met its size line, and `line` is the next board's.
    fn is_next_size_line(
        &self,
        block: &Block,
        body: &Body,
        line: &Classified,
        notation: &Notation,
    ) -> bool {
        let Some(size_line) =
            block.size_line.as_ref().or(self.count.as_ref().filter(|_| self.boards == 0))
        else {
            return false;
        };
        let Size { rows, cols } = size_line.size;
        let is_met = (body.rows, body.width) == (rows, cols)
            || (block.size_line.is_some() && body.has_rows(rows) && line.rows().is_none())
            || (body.rows == 1 && Some(body.width) == rows.checked_mul(cols));
        // A line that may count the boards, or may be a header, is too weak to overrule a valid row.
        let is_weak = block.size_line.is_none()
            || ((rows, cols) == (1, 2) && !self.has_size_lines && self.count.is_none());
        is_met
            && line.as_size().is_some()
            && !(is_weak && line.rows().is_some() && line.extent(notation).cols == body.width)
    }
}

/// Passes the blank lines and the comments above a document whose format is known.
pub(super) fn above_document(
    document: Document,
    block: &mut Block,
    lines: &mut Lines,
    notation: &Notation,
) -> Stop {
    while let Some(line) = lines.peek(0) {
        if !(line.text.trim().is_empty()
            || line.text.trim_start().starts_with(['#', '%'])
            || line.text.starts_with("\"#")
            || (line.text.starts_with("```") && document != Document::Toml))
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

/// Whether a board may go on after a blank line: always outside a batch, and there if a size says so.
fn is_short(block: &Block, body: &Body, settings: Settings) -> bool {
    settings.mode != Mode::Batch
        || settings.size.is_some()
        || block.size_line.as_ref().is_some_and(|line| line.size.rows > body.rows)
}

fn starts_body(line: &Classified, block: &Block, settings: Settings) -> bool {
    let notation = settings.notation;
    let is_labelled = || {
        Label::of_row(line)
            .is_some_and(|label| label.starts_count() && label.rest(line, notation).is_some())
    };
    let is_size = line.rows().is_none() && block.size_line.is_none() && line.as_size().is_some();
    let is_as_wide = |size: Size| {
        matches!(line.kind, Kind::Text)
            && line.line.text.trim().len() == size.cols
            && size.cols <= 2
    };
    !is_size
        && (line.is_meant_as_cells(notation)
            || is_labelled()
            || settings.size.is_some_and(is_as_wide))
}

/// Whether the drawn lines of a paragraph are a banner, or a title's underline, and not a board.
fn is_decoration(paragraph: &[Classified]) -> bool {
    let is_stacked = paragraph
        .iter()
        .tuple_windows()
        .any(|(a, b)| a.may_be_drawn() && b.may_be_drawn() && a.line.text.trim() != "#");
    let is_banner = paragraph.iter().any(|line| {
        line.may_be_drawn()
            && line.line.text.trim().starts_with('#')
            && line.line.text.trim().chars().dedup().count() <= 3
    });
    paragraph.iter().all(|line| line.may_be_drawn() || line.rows().is_none())
        && !is_stacked
        && (is_banner || is_underlined(paragraph))
}

fn is_underlined(paragraph: &[Classified]) -> bool {
    let length = |line: &Classified| line.line.text.trim().chars().count();
    let is_dashes = |line: &Classified| line.line.text.trim().bytes().all(|byte| byte == b'-');
    paragraph.iter().tuple_windows().any(|(title, dashes)| {
        matches!(title.kind, Kind::Text) && is_dashes(dashes) && length(title) <= length(dashes)
    })
}

/// The next rows, packed, if they are plain and the board is large enough for that to matter.
fn plain_rows(
    block: &Block,
    body: &Body,
    lines: &mut Lines,
    settings: Settings,
) -> Option<Classified> {
    let least_width = if body.rows >= TALL { 1 } else { plain::SURE_WIDTH };
    let size = settings.size.or(block.size_line.as_ref().map(|line| line.size));
    let wanted = size.map_or(usize::MAX, |size| {
        size.rows.saturating_mul(size.cols).saturating_sub(body.counted())
    });
    let wanted = if body.is_after_blank { 1 } else { wanted };
    let (number, rows) =
        settings.notation.is_plain().then(|| plain::read(lines, least_width, wanted))??;
    // Its first cells stand for it in messages.
    let text = (0..rows.size.cols.min(80))
        .map(|cell| char::from(rows.pair[usize::from(rows.cells.get(cell))]));
    Some(Classified::new(
        Line { number, text: text.collect(), is_text: true },
        Kind::Plain(rows),
        false,
    ))
}

impl Body {
    fn counted(&self) -> usize {
        self.cells + if self.has_other_than_marks { 0 } else { self.drawn_cells }
    }

    fn has_rows(&self, rows: usize) -> bool {
        self.rows - self.rules - usize::from(self.has_header) >= rows
    }

    /// Drawn lines may or may not be rows, so with them only an exact count will do.
    fn fills(&self, size: Size) -> bool {
        let counted = self.counted();
        !self.is_uncountable
            && counted >= size.cells()
            && (counted == self.cells || counted.is_multiple_of(size.cells()))
    }

    fn count(&mut self, line: &Classified, settings: Settings) {
        let (extent, is_drawn) = (line.extent(settings.notation), line.may_be_drawn());
        let is_first = !self.has_sure_row;
        let alphabet = line.rows().map_or(Alphabet::default(), |rows| rows.alphabet);
        // Drawn lines above the first sure row are a banner, unless they are as wide as it is.
        if is_first
            && !is_drawn
            && (extent.cols != self.width || alphabet.family != Some(Family::Marks))
        {
            *self = Self::default();
        }
        self.width = if self.rows == 0 { extent.cols } else { self.width };
        self.rows += extent.rows;
        self.rules +=
            usize::from(line.is_empty_row() || (is_drawn && !line.line.text.contains('#')));
        self.spaced_rows += usize::from(std::mem::take(&mut self.is_after_blank));
        self.has_sure_row |= !is_drawn;
        self.has_other_than_marks |=
            alphabet.family.is_some_and(|family| !matches!(family, Family::Marks | Family::Named));
        self.writes_dark |= !is_drawn
            && line.rows().is_some_and(|rows| rows.cells.contains(&0))
            && Label::of_row(line).is_none_or(|label| !label.starts_count());
        // A bad row counts as the whole rows that it was meant to be.
        let cols = settings.size.map_or(1, |size| size.cols);
        let cells = extent.rows
            * if extent.cols > 1 { extent.cols.next_multiple_of(cols) } else { extent.cols };
        *(if is_drawn { &mut self.drawn_cells } else { &mut self.cells }) += cells;
        let is_one_word = !line.line.text.trim().contains([' ', '\t', ',', ';', '|', ':']);
        self.has_header |= is_first && Header::of(line, settings.notation).is_some();
        self.is_uncountable |= settings.size.is_some()
            && (line.rows().is_some_and(|rows| rows.cells.contains(&EMPTY) || !rows.is_even())
                || line.line.text.trim_start().starts_with('|')
                || (!is_one_word && extent.cells() != cells)
                || (line.rows().is_none()
                    && Label::of_row(line).is_some_and(|label| {
                        label.starts_count() && label.rest(line, settings.notation).is_some()
                    }))
                || (self.has_header && line.rows().is_none()));
    }
}
