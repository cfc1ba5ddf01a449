//! A board being read: its packed cells, and the checks that its rows agree.

use super::alphabet::{Alphabet, Cell};
use super::segment::Rows;
use crate::puzzle::{Board, Digits, Size};
use crate::support::gf2::Bits;
use crate::support::text::counted;

/// A problem and its cure, which the caller gives a place.
pub(super) type Complaint = (String, String);

pub(super) struct Draft<'a> {
    pub alphabet: Alphabet<'a>,
    pub cells: Digits,
    /// As long as the last hole.
    holes: Bits,
    /// From `--size`.
    pub size: Option<Size>,
    pub rows: usize,
    pub width: usize,
    indent: usize,
    /// Whether a single row might be a whole board that has lost its line breaks.
    may_be_flat: bool,
    is_grouped: bool,
    /// Whether the syntax says that no row follows.
    pub is_closed: bool,
}

impl<'a> Draft<'a> {
    #[inline]
    pub fn new(alphabet: Alphabet<'a>, states: u8, size: Option<Size>) -> Self {
        let (cells, holes) = (Digits::filled(states, 0, 0), Bits::default());
        Self {
            alphabet,
            cells,
            holes,
            size,
            rows: 0,
            width: 0,
            indent: 0,
            may_be_flat: true,
            is_grouped: false,
            is_closed: false,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells.len() == 0
    }

    #[inline]
    pub fn push(&mut self, cell: Cell) {
        match cell {
            Cell::State(state) => self.cells.push(state),
            Cell::Hole => {
                self.pad_holes();
                self.holes.push_word(1, 1);
                self.cells.push(0);
            }
        }
    }

    fn pad_holes(&mut self) {
        self.holes.extend_from(&Bits::default(), 0, self.cells.len() - self.holes.len());
    }

    /// Takes back a line that turned out to be no row.
    pub fn rewind(&mut self, cells: usize, alphabet: Alphabet<'a>) {
        self.cells.truncate(cells);
        self.holes.truncate(cells);
        self.alphabet = alphabet;
        self.rows = cells.checked_div(self.width).unwrap_or(0);
    }

    /// Accounts for the cells pushed since the last call. `is_inner` says that they filled an
    /// inner list, which leaves no doubt that they are a row.
    #[inline]
    pub fn add_rows(&mut self, rows: Rows, indent: usize, is_inner: bool) -> Result<(), Complaint> {
        if self.rows == 0 {
            (self.width, self.indent) = (self.size.map_or(rows.width, |size| size.cols), indent);
        }
        if let Some(size) = self.size {
            return self.add_run(rows, size);
        }
        if let Some((number, width)) =
            Some((1, rows.width)).filter(|_| rows.width != self.width).or(rows.irregular)
        {
            let (found, above) = (counted(width, "cell"), self.width);
            return Err((
                format!("row {} has {found}, but row 1 has {above}", self.rows + number),
                "give every row the same number of cells; write `_` for a hole".into(),
            ));
        }
        if indent != self.indent {
            return Err(empty_field());
        }
        self.rows += rows.count;
        (self.may_be_flat, self.is_grouped) = (!is_inner, rows.is_grouped);
        Ok(())
    }

    /// With `--size`, a line holds any number of whole rows, or a single cell.
    fn add_run(&mut self, rows: Rows, size: Size) -> Result<(), Complaint> {
        let mut widths = [rows.width].into_iter().chain(rows.irregular.map(|(_, width)| width));
        if let Some(width) = widths.find(|&width| width > 1 && !width.is_multiple_of(size.cols)) {
            let problem = format!(
                "--size {size} needs rows of {}, but here are {width}",
                counted(size.cols, "cell")
            );
            return Err((problem, "correct the line, or the size".into()));
        }
        self.rows = self.cells.len().div_ceil(size.cols);
        self.is_closed |= self.cells.len() >= size.cells();
        Ok(())
    }

    /// Reads a single row as `shape`, if it has just enough cells.
    pub fn fold(&mut self, size: Size) {
        if self.rows == 1
            && self.size.is_none()
            && size.rows.checked_mul(size.cols) == Some(self.width)
        {
            (self.rows, self.width, self.may_be_flat) = (size.rows, size.cols, false);
        }
    }

    /// Reads a column as a row: a flat list may be printed with an item on each line.
    pub fn flatten_column(&mut self) {
        if self.width == 1 && self.size.is_none() {
            (self.rows, self.width) = (1, self.rows);
        }
    }

    /// All the cells as one board, which with `--size` may be several stacked.
    #[inline]
    pub fn finish(mut self) -> Result<Board, Complaint> {
        let cells = self.cells.len();
        match self.size {
            Some(size) if !cells.is_multiple_of(size.cells()) => {
                let problem = format!(
                    "--size {size} needs {}, but this board has {cells}",
                    counted(size.cells(), "cell")
                );
                return Err((problem, "correct the board, or the size".into()));
            }
            None if self.rows == 1
                && self.may_be_flat
                && cells >= 9
                && cells.isqrt().pow(2) == cells =>
            {
                let side = cells.isqrt();
                let cure = format!(
                    "add --size {side}x{side} to cut it into rows, or --size 1x{cells} to keep it"
                );
                return Err((
                    format!("a single line of {cells} cells may be a square board"),
                    cure,
                ));
            }
            None if self.rows == 1 && self.may_be_flat && self.is_grouped => {
                let cure =
                    format!("put `/` between rows, or add --size 1x{cells} for a single row");
                return Err(("these groups of cells may be rows, or one row".into(), cure));
            }
            _ => {}
        }
        let holes = (self.holes.len() > 0).then(|| {
            self.pad_holes();
            std::mem::take(&mut self.holes)
        });
        Ok(Board { size: Size { rows: self.rows, cols: self.width }, cells: self.cells, holes })
    }
}

pub(super) fn empty_field() -> Complaint {
    ("a cell is empty".into(), "fill in every cell; write `_` for a hole".into())
}
