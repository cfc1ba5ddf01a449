//! A running count of a board's rows and cells, which tells when it has reached its size.
//!
//! A line that may be drawn, such as `###`, counts only while the board may be in marks.

use crate::puzzle::Size;
use crate::read::exact::alphabet::Family;
use crate::read::exact::clean::Settings;
use crate::read::lenient::classify::Classified;
use crate::read::lenient::labels::{Header, Label};
use crate::read::lenient::row::EMPTY;

/// How much of a board has been seen.
#[derive(Default)]
pub(super) struct Body {
    pub rows: usize,
    /// How many of the rows may be a table's rule, or padding.
    pub rules: usize,
    /// The width of the first row.
    pub width: usize,
    /// How many rows came right after a blank line.
    pub spaced_rows: usize,
    pub is_after_blank: bool,
    /// The cells that count towards the size that the user gave: in sure rows, and in those that may be
    /// drawn lines.
    pub cells: usize,
    pub drawn_cells: usize,
    /// Whether labels or empty fields make the count of cells unreliable.
    pub is_uncountable: bool,
    /// Whether the first row counts as a header does.
    pub has_header: bool,
    pub has_sure_row: bool,
    pub has_other_than_marks: bool,
    pub writes_dark: bool,
    /// The first row of empty fields, which ends the board if dark cells turn out to be written.
    pub gap: Option<usize>,
}

impl Body {
    pub fn size(&self) -> Size {
        Size { rows: self.rows, cols: self.width }
    }

    /// Whether the board so far is one line with all the cells of this size.
    pub fn is_flat_run(&self, size: Size) -> bool {
        self.rows == 1 && Some(self.width) == size.rows.checked_mul(size.cols)
    }

    /// Whether there are rows already, of which a drawn line may well be the next.
    pub fn may_be_marks(&self) -> bool {
        self.rows > 0 && !self.has_other_than_marks && !self.is_after_blank
    }

    pub fn counted(&self) -> usize {
        self.cells + if self.has_other_than_marks { 0 } else { self.drawn_cells }
    }

    pub fn has_rows(&self, rows: usize) -> bool {
        self.rows - self.rules - usize::from(self.has_header) >= rows
    }

    /// Whether the rows fill a board of this size. Drawn lines may or may not be rows, so with them
    /// only an exact count will do.
    pub fn fills(&self, size: Size) -> bool {
        let counted = self.counted();
        !self.is_uncountable
            && counted >= size.cells()
            && (counted == self.cells || counted.is_multiple_of(size.cells()))
    }

    pub fn count(&mut self, line: &Classified, Settings { notation, size, .. }: Settings) {
        let (is_first, family, is_drawn) = (!self.has_sure_row, line.family(), line.may_be_drawn());
        // The width of a line of text is slow to find, and only a first row or a size needs it.
        let is_measured = is_first || size.is_some() || !line.is_text();
        let extent = if is_measured { line.extent(notation) } else { Size { rows: 1, cols: 0 } };
        // Drawn lines above the first sure row are a banner, unless they are as wide as it is.
        if is_first && !is_drawn && (extent.cols != self.width || family != Some(Family::Marks)) {
            *self = Self::default();
        }
        self.width = if self.rows == 0 { extent.cols } else { self.width };
        self.rows += extent.rows;
        self.rules += usize::from(line.is_empty_row() || (is_drawn && !line.text().contains('#')));
        self.spaced_rows += usize::from(std::mem::take(&mut self.is_after_blank));
        self.has_sure_row |= !is_drawn;
        self.has_other_than_marks |= !matches!(family, None | Some(Family::Marks | Family::Named));
        self.has_header |= is_first && Header::of(line, notation).is_some();
        self.writes_dark |= !is_drawn && line.has(0) && Label::of_first_row(line).is_none();
        // A bad row counts as the whole rows that it was meant to be.
        let cols = size.filter(|_| extent.cols > 1).map_or(1, |size| size.cols);
        let cells = extent.rows * extent.cols.next_multiple_of(cols);
        *(if is_drawn { &mut self.drawn_cells } else { &mut self.cells }) += cells;
        if size.is_some() {
            let has_fields = line.text().contains([' ', '\t', ',', ';', '|', ':']);
            self.is_uncountable |= line.text().starts_with('|')
                || (has_fields && extent.cells() != cells)
                || match line.rows() {
                    Some(rows) => line.has(EMPTY) || !rows.is_even(),
                    None => self.has_header || Label::starts_rows(line, notation),
                };
        }
    }
}
