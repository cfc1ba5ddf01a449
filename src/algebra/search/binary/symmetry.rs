//! The eight ways to turn or reflect a square, of which four fit any rectangle.

use crate::puzzle::Size;

#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    /// Whether rows and columns are swapped, which is done before the flips.
    transposes: bool,
    flips_rows: bool,
    flips_cols: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::numbered(0b000);
    pub const SIDEWAYS: Self = Self::numbered(0b001);
    pub const UPSIDE_DOWN: Self = Self::numbered(0b010);
    pub const HALF_TURN: Self = Self::numbered(0b011);
    pub const DIAGONAL: Self = Self::numbered(0b100);
    pub const QUARTER_TURN: Self = Self::numbered(0b101);

    const fn numbered(bits: u8) -> Self {
        Self { transposes: bits & 4 != 0, flips_rows: bits & 2 != 0, flips_cols: bits & 1 != 0 }
    }

    /// The symmetries that fit a board of this size, with the identity first.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        (0..if size.rows == size.cols { 8 } else { 4 }).map(Self::numbered)
    }

    /// Where a row and a column go. Even off the board, their parities come out right.
    pub fn place(self, size: Size, [row, col]: [usize; 2]) -> [usize; 2] {
        let [row, col] = if self.transposes { [col, row] } else { [row, col] };
        let flip =
            |flips, at: usize, len: usize| if flips { (len - 1).wrapping_sub(at) } else { at };
        [flip(self.flips_rows, row, size.rows), flip(self.flips_cols, col, size.cols)]
    }

    pub fn cell(self, size: Size, cell: usize) -> usize {
        let [row, col] = self.place(size, [cell / size.cols, cell % size.cols]);
        row * size.cols + col
    }
}
