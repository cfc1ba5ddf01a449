//! Empty fields: dark cells in a sheet that writes none, and padding in any other.
//!
//! Invariant: they are recorded only until a dark cell is written, so most boards pay nothing.

use super::Draft;
use crate::puzzle::{Board, Digits, Shape, Size};
use crate::read::lines::Line;
use crate::support::error::ReadError;
use crate::support::gf2::Bits;

#[derive(Default)]
pub(in crate::read) struct Empties {
    /// A bit for each field up to the last empty one, set if it is empty.
    mask: Bits,
    pub count: usize,
    /// How many fields the rows have, as (fields, rows) for each run of equal ones.
    widths: smallvec::SmallVec<[(usize, usize); 1]>,
    /// How many written rows came before the first empty row that followed any.
    rows_above_gap: Option<usize>,
}

impl Empties {
    /// Adds an empty field after `written` cells.
    pub fn add(&mut self, written: usize) {
        self.mask.extend_with_zeros(written + self.count);
        self.mask.push_word(1, 1);
        self.count += 1;
    }

    #[inline]
    pub fn end_row(&mut self, cells: usize, empties: usize, rows_above: usize) {
        match self.widths.last_mut() {
            _ if cells + empties == 0 => return,
            Some((fields, rows)) if *fields == cells + empties => *rows += 1,
            _ => self.widths.push((cells + empties, 1)),
        }
        if cells == 0 && rows_above > 0 {
            self.rows_above_gap.get_or_insert(rows_above);
        }
    }

    pub fn has_row_after_gap(&self, written_rows: usize) -> bool {
        self.rows_above_gap.is_some_and(|above| above < written_rows)
    }

    /// The fields of the first row.
    pub fn width(&self) -> Option<usize> {
        self.widths.first().map(|&(fields, _)| fields)
    }

    /// The size with every empty field a cell, if the rows agree on one, or fit in `known_cols`.
    pub fn size(&self, known_cols: Option<usize>) -> Option<Size> {
        let cols = known_cols.or(self.width())?;
        let fits = |&(fields, _): &(usize, usize)| {
            fields == cols || (known_cols.is_some() && fields < cols)
        };
        self.widths
            .iter()
            .all(fits)
            .then(|| Size { rows: self.widths.iter().map(|(_, rows)| rows).sum(), cols })
    }
}

impl Draft<'_> {
    /// Whether there are empty fields, and they may be dark cells.
    #[inline]
    pub fn may_have_blank_cells(&self) -> bool {
        self.empties.count > 0
            && self.alphabet.notation.shape != Shape::Hex
            && !self.writes_dark
            && self.mistake.is_none()
    }

    /// Whether the written cells make a rectangle, so that the empty fields may be just margins.
    pub fn is_solid(&self) -> bool {
        self.misfit.is_none() && !self.empties.has_row_after_gap(self.rows)
    }

    /// The board in which every empty field is dark. Rows may stop short of `known_cols`.
    pub fn into_sheet(self, known_cols: Option<usize>, start: Line) -> Result<Board, ReadError> {
        let uneven = || {
            let cure = "give every row all its separators, or write the dark cells";
            start.place(0).error(
                "the rows of this sheet are uneven, so its empty cells cannot be counted",
                cure,
            )
        };
        let size = self
            .empties
            .size(known_cols)
            .filter(|size| Size::new(size.rows, size.cols).is_ok())
            .ok_or_else(uneven)?;
        let is_set = |bits: &Bits, at: usize| at < bits.len() && bits.get(at);
        let (mut cells, mut holes) =
            (Digits::filled(self.alphabet.notation.states, 0, 0), Bits::default());
        let (mut field, mut written) = (0, 0);
        for fields in
            self.empties.widths.iter().flat_map(|&(fields, rows)| std::iter::repeat_n(fields, rows))
        {
            for col in 0..size.cols {
                let is_written = col < fields && !is_set(&self.empties.mask, field + col);
                cells.push(if is_written { self.cells.get(written) } else { 0 });
                holes.push_word((is_written && is_set(&self.holes, written)).into(), 1);
                written += usize::from(is_written);
            }
            field += fields;
        }
        Ok(Board::new(size, cells, Some(holes)))
    }
}
