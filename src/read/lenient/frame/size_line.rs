//! Lines such as `5 7`, `5x7` or `5`, which give a board's size or, at the top, count the boards.
//!
//! Invariant: one that is a valid row as well is a size only if the line below it says so.

use super::Gathering;
use crate::puzzle::{Shape, Size};
use crate::read::exact::alphabet::Notation;
use crate::read::exact::size::SizeLine;
use crate::read::lenient::classify::{Classified, Kind};
use crate::read::lenient::labels::{Header, Label};
use crate::read::lenient::row::{EMPTY, Rows};
use crate::read::options::Mode;

impl Gathering<'_> {
    pub(super) fn may_count_boards(&self, line: &SizeLine) -> bool {
        let is_top = self.framer.boards == 0 && self.framer.count.is_none();
        line.is_lone && is_top && self.settings.mode != Mode::Single
    }

    pub(super) fn keep_size_line(&mut self, line: SizeLine) {
        // Empty rows above it are not the board's.
        self.block.lines.retain(|line| !line.is_empty_row());
        self.block.lone_row = None;
        match self.may_count_boards(&line) {
            true => self.framer.count = Some(line),
            false => self.block.size_line = Some(line),
        }
    }

    /// The board's only row so far, if it could be a size line as well, such as `10`.
    pub(super) fn doubtful_size(&self) -> Option<SizeLine> {
        const MOST_DIGITS: usize = 10;
        let (block, width, notation) = (&self.block, self.body.width, self.settings.notation);
        let is_only_row = self.body.rows == 1 && block.size_line.is_none();
        let row = &block.lines[block.body.filter(|_| is_only_row)?];
        let fits_given_size =
            self.settings.size.is_some_and(|size| width > 2 && width.is_multiple_of(size.cols));
        let is_surely_cells =
            width > MOST_DIGITS || fits_given_size || notation.shape == Shape::Hex;
        row.rows().filter(|_| !is_surely_cells)?;
        row.as_size().filter(|_| !block.has_header(notation))
    }

    /// Takes such a row for a size line after all, if the `next` line shows that it is no row.
    pub(super) fn starts_with_size_line(&mut self, next: &Classified) -> bool {
        let Some((index, line)) = self.block.body.zip(self.doubtful_size()) else { return false };
        let notation = self.settings.notation;
        let doubt = Doubt {
            row: &self.block.lines[index],
            size: line.size,
            may_count: self.may_count_boards(&line),
            next,
            notation,
        };
        let is_size = match &next.kind {
            _ if doubt.is_indented_header() => false,
            Kind::Rows(rows) => doubt.is_size_above_rows(rows),
            Kind::Run(_) => doubt.next_fits_size(),
            Kind::Text => doubt.is_size_above_text(),
            Kind::Border | Kind::Bad(_) => true,
            // A count stands apart from the title of the first board, but just above its rules.
            Kind::Comment => doubt.may_count && self.body.is_after_blank && self.body.width <= 2,
            Kind::Rules(_) => doubt.may_count && !self.body.is_after_blank,
            Kind::Blank | Kind::ListStart(_) => false,
        };
        if is_size {
            self.block.lines.remove(index);
            self.keep_size_line(line);
        }
        is_size
    }

    /// Whether the board has met its size line, and `line` is the next board's.
    pub(super) fn is_next_size_line(&self, line: &Classified) -> bool {
        let (framer, body, own) = (&self.framer, &self.body, self.block.size_line.as_ref());
        let count = framer.count.as_ref().filter(|_| framer.boards == 0);
        let Some(size) = own.or(count).map(|line| line.size) else { return false };
        if line.as_size().is_none() {
            return false;
        }
        let Some(rows) = line.rows() else {
            // Under a header, `3,,` is a label and its empty cells.
            let is_label = body.has_header
                && !body.has_rows(size.rows)
                && Label::cells_after(line, self.settings.notation).is_some();
            let has_all_rows = own.is_some() && body.has_rows(size.rows);
            return !is_label && (has_all_rows || self.is_exactly(size) || body.is_flat_run(size));
        };
        // It is a valid row as well. If it is as wide as the others, only a sure size overrules that.
        let may_be_header =
            (size.rows, size.cols) == (1, 2) && !framer.has_size_lines && framer.count.is_none();
        match rows.width() == body.width {
            true => self.is_exactly(size) && own.is_some() && !may_be_header,
            false => self.is_exactly(size) || body.is_flat_run(size),
        }
    }

    /// Whether the lines so far have this size, with no header among them that could be no row.
    fn is_exactly(&self, size: Size) -> bool {
        let first = self.block.body.map(|index| &self.block.lines[index]);
        let is_no_row = |line: &Classified| line.is_text() || line.has(EMPTY);
        self.body.size() == size && !(self.body.has_header && first.is_some_and(is_no_row))
    }
}

/// A first row that may be a size line, and the line after it.
struct Doubt<'a> {
    row: &'a Classified,
    size: Size,
    /// Whether it may count the boards instead.
    may_count: bool,
    next: &'a Classified,
    notation: &'a Notation,
}

impl Doubt<'_> {
    fn next_width(&self) -> usize {
        self.next.extent(self.notation).cols
    }

    fn is_next_as_wide(&self) -> bool {
        self.next_width() == self.row.extent(self.notation).cols
    }

    /// pandas indents the header `1  2`, to leave room for the labels of the rows.
    fn is_indented_header(&self) -> bool {
        let indent = |line: &Classified| line.line.text.len() - line.line.text.trim_start().len();
        indent(self.row) > indent(self.next) + 1 && Label::starts_rows(self.next, self.notation)
    }

    /// Whether the next line is one row of that size, with or without a label, or all its cells.
    fn next_fits_size(&self) -> bool {
        let (width, Size { rows, cols }) = (self.next_width(), self.size);
        self.may_count
            || width == cols
            || (width.checked_sub(1) == Some(cols) && Label::of_first_row(self.next).is_some())
            || Some(width) == rows.checked_mul(cols)
    }

    fn is_size_above_rows(&self, rows: &Rows) -> bool {
        let (Some(own), next) = (self.row.rows(), self.next) else { return false };
        let has_its_fields = rows.fields() == self.size.cols;
        if rows.is_empty() && !has_its_fields {
            return false;
        }
        let is_spelt_otherwise = self.notation.merge(own.alphabet, rows.alphabet).is_none()
            || next.text().starts_with('|')
            || next.text().contains('[');
        let is_its_board =
            next.is_whole_board && (self.may_count || next.extent(self.notation) == self.size);
        // In a sheet, `1,1` over `1,` is two rows.
        let is_sheet = self.row.line.text.contains([',', ';', '\t'])
            && !next.has(0)
            && rows.fields() == own.fields();
        let is_other_width = !self.is_next_as_wide() && !is_sheet;
        is_spelt_otherwise
            || is_its_board
            || (is_other_width && (has_its_fields || self.next_fits_size()))
    }

    /// A size line may stand above a title or a header, and a count above a size line. A row may
    /// stand above a mistyped one, or above one whose label is no state, as `1 0` above `2 0`.
    fn is_size_above_text(&self) -> bool {
        let (next, notation) = (self.next, self.notation);
        let is_later_row =
            Label::of_first_row(next).is_none() && Label::cells_after(next, notation).is_some();
        let is_title =
            !is_later_row && !self.is_next_as_wide() && !next.is_meant_as_cells(notation);
        // `2,1` may be read as a corner and the name of one column, but is far more likely a row.
        let is_numbered_row = is_later_row && next.text().starts_with('2');
        let is_header = !is_numbered_row && Header::of(next, notation).is_some();
        is_title || is_header || (self.may_count && next.as_size().is_some())
    }
}
