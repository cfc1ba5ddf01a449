//! Lines such as `5 7`, `5x7` or `5`, which give a board's size or, at the top, count the boards.
//!
//! Invariant: one that is a valid row as well is a size only if the line below it says so.

use super::Gathering;
use crate::puzzle::{Shape, Size};
use crate::read::exact::size::SizeLine;
use crate::read::lenient::classify::{Classified, Kind};
use crate::read::lenient::labels::{Header, Label};
use crate::read::lenient::row::EMPTY;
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
        let (block, width, notation) = (&self.block, self.body.width, self.settings.notation);
        let first = block.body.filter(|_| self.body.rows == 1 && block.size_line.is_none())?;
        let is_whole_rows = |size: Size| width > 2 && width.is_multiple_of(size.cols);
        let is_run = width > 10 || self.settings.size.is_some_and(is_whole_rows);
        let may_be_size =
            block.lines[first].rows().is_some() && !is_run && notation.shape != Shape::Hex;
        block.lines[first].as_size().filter(|_| may_be_size && !block.has_header(notation))
    }

    /// Takes such a row for a size line after all, if `next` differs from it and agrees with that size.
    pub(super) fn starts_with_size_line(&mut self, next: &Classified) -> bool {
        let Some((index, line)) = self.block.body.zip(self.doubtful_size()) else { return false };
        let (notation, size, first) = (self.settings.notation, line.size, &self.block.lines[index]);
        let (extent, may_count) = (next.extent(notation), self.may_count_boards(&line));
        let fits = may_count
            || extent.cols == size.cols
            || (extent.cols - extent.cols.min(1) == size.cols
                && Label::of_first_row(next).is_some())
            || Some(extent.cols) == size.rows.checked_mul(size.cols);
        let is_as_wide = extent.cols == self.body.width;
        let indent = |line: &Classified| line.line.text.len() - line.line.text.trim_start().len();
        let is_size = match (first.rows(), &next.kind) {
            // A header leaves room for the labels of the rows.
            _ if indent(first) > indent(next) + 1 && Label::starts_rows(next, notation) => false,
            (Some(above), Kind::Rows(rows)) if !rows.is_empty() || rows.fields() == size.cols => {
                // In a sheet, `1,1` over `1,` is two rows.
                let has_fields = first.line.text.contains([',', ';', '\t']);
                let is_sheet = has_fields && !next.has(0) && rows.fields() == above.fields();
                let is_spelt_otherwise = notation.merge(above.alphabet, rows.alphabet).is_none()
                    || next.text().starts_with('|')
                    || next.text().contains('[');
                is_spelt_otherwise
                    || (next.is_whole_board && (extent == size || may_count))
                    || (!is_as_wide && !is_sheet && (fits || rows.fields() == size.cols))
            }
            (_, Kind::Run(_)) => fits,
            (_, Kind::Border | Kind::Bad(_)) => true,
            (_, Kind::Comment) => may_count && self.body.is_after_blank && self.body.width <= 2,
            (_, Kind::Text) => {
                let label = Label::of_row(next).filter(|label| !label.starts_count());
                let is_later_row = label.is_some_and(|label| label.rest(next, notation).is_some());
                let is_prose = !is_later_row && !is_as_wide && !next.is_meant_as_cells(notation);
                is_prose
                    || Header::of(next, notation).is_some()
                    || (may_count && next.as_size().is_some())
            }
            _ => false,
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
        // A header that could be no row does not count towards the size.
        let first = self.block.body.map(|index| &self.block.lines[index]);
        let is_under_header =
            body.has_header && first.is_some_and(|line| line.is_text() || line.has(EMPTY));
        let is_met = (body.size() == size && !is_under_header)
            || (own.is_some() && body.has_rows(size.rows) && line.rows().is_none())
            || (body.rows == 1 && Some(body.width) == size.rows.checked_mul(size.cols));
        // A line that may count the boards, or may be a header, is too weak to overrule a valid row.
        let may_be_header =
            (size.rows, size.cols) == (1, 2) && !framer.has_size_lines && framer.count.is_none();
        let is_row = || line.rows().is_some_and(|rows| rows.width() == body.width);
        // Under a header, `3,,` is a label and its empty cells.
        let is_label = body.has_header
            && !body.has_rows(size.rows)
            && Label::of_row(line)
                .is_some_and(|label| label.rest(line, self.settings.notation).is_some())
            && line.rows().is_none();
        is_met
            && !is_label
            && line.as_size().is_some()
            && !((own.is_none() || may_be_header) && is_row())
    }
}
