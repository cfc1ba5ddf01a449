//! Lines such as `5 7`, `5x7` or `5`, which give a board's size or, at the top, count the boards.
//!
//! One that is a valid row as well is a size unless the line below it is just such a row.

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
        let is_bare = !self.block.lines.iter().any(|line| matches!(line.kind, Kind::Border));
        line.is_lone && is_top && is_bare && self.settings.mode != Mode::Single
    }

    pub(super) fn keep_size_line(&mut self, line: SizeLine) {
        // Empty rows above it are not the board's.
        self.block.lines.retain(|line| !line.is_empty_row());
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
        let (row, may_count) = (&self.block.lines[index], self.may_count_boards(&line));
        let is_size = match &next.kind {
            _ if is_indented_header(row, next, notation) => false,
            Kind::Rows(rows) if rows.is_empty() && rows.fields() != line.size.cols => false,
            Kind::Rows(_) | Kind::CleanRows(_) => !are_rows_alike(row, next, notation),
            // A row may stand above a mistyped one, or above one whose label is no state.
            Kind::Text if Label::cells_after(next, notation).is_some() => {
                Label::of_first_row(next).is_some()
            }
            Kind::Text => {
                (!next.is_meant_as_cells(notation) && self.body.width <= 2)
                    || Header::of(next, notation).is_some()
                    || (may_count && next.as_size().is_some())
            }
            Kind::Border | Kind::Bad(_) => true,
            // A count stands apart from the title of the first board, but just above its rules.
            Kind::Comment => may_count && self.body.is_after_blank && self.body.width <= 2,
            Kind::Rules(_) => may_count && !self.body.is_after_blank,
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

/// pandas indents the header `1  2`, to leave room for the labels of the rows.
fn is_indented_header(row: &Classified, next: &Classified, notation: &Notation) -> bool {
    let indent = |line: &Classified| line.line.text.len() - line.line.text.trim_start().len();
    indent(row) > indent(next) + 1 && Label::starts_rows(next, notation)
}

/// Whether two lines could be rows of one board: they are as wide, and are written in the same way.
/// Otherwise the first is taken for a size, which the board must then have.
fn are_rows_alike(row: &Classified, next: &Classified, notation: &Notation) -> bool {
    let fields = |line: &Classified| line.rows().filter(|_| !next.has(0)).map(Rows::fields);
    let is_as_wide = next.extent(notation).cols == row.extent(notation).cols
        || (row.line.text.contains([',', ';', '\t'])
            && fields(next).is_some()
            && fields(next) == fields(row));
    let alphabets = row.alphabet().zip(next.alphabet());
    is_as_wide
        && alphabets.is_some_and(|(own, other)| notation.merge(own, other).is_some())
        && !next.is_whole_board
        && !next.text().starts_with(['|', '['])
}
