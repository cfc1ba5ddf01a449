//! The size of a board, and positions on it.
//!
//! Invariant: a `Size` has at least one cell and at most `MAX_CELLS`.

use std::fmt;
use std::str::FromStr;

use crate::support::error::{Error, Limit};

/// The most cells in any board: 32,768 × 32,768.
pub(crate) const MAX_CELLS: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub rows: usize,
    pub cols: usize,
}

/// A cell as users name it: row and column, from 1 unless it is said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub row: usize,
    pub col: usize,
}

impl Position {
    /// The same cell, if these numbers count from `first`.
    pub fn counted_from_one(self, first: usize) -> Self {
        Self { row: self.row.saturating_add(1 - first), col: self.col.saturating_add(1 - first) }
    }

    /// The same cell, in numbers that count from `first`.
    #[inline]
    pub fn counted_from(self, first: usize) -> Self {
        Self { row: self.row + first - 1, col: self.col + first - 1 }
    }
}

impl Size {
    /// The row and the column of each of `cells`, from 1.
    pub fn places(
        self,
        cells: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = (usize, usize)> {
        cells.map(move |cell| self.position(cell)).map(|at| (at.row, at.col))
    }

    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        match rows.checked_mul(cols) {
            Some(0) => Err(Error::Invalid("a board needs at least one row and one column".into())),
            Some(1..=MAX_CELLS) => Ok(Self { rows, cols }),
            _ => Err(Limit::Cells { most: MAX_CELLS }.into()),
        }
    }

    pub fn square(side: u64) -> Result<Self, Error> {
        let side = side.try_into().unwrap_or(usize::MAX);
        Self::new(side, side)
    }

    #[inline]
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Where the cell numbered `index` in reading order is.
    #[inline]
    pub fn position(self, index: usize) -> Position {
        // Every index fits in 32 bits, where division is faster.
        let (index, cols) = (index as u32, self.cols as u32);
        Position { row: (index / cols) as usize + 1, col: (index % cols) as usize + 1 }
    }

    /// The number in reading order of `position`, if it is on the board.
    pub fn index(self, Position { row, col }: Position) -> Option<usize> {
        let inside = (1..=self.rows).contains(&row) && (1..=self.cols).contains(&col);
        inside.then(|| (row - 1) * self.cols + col - 1)
    }
}

/// A run of digits as a number; one too large for a `usize` saturates, to be refused by range.
pub(crate) fn parse_count(text: &str) -> Option<usize> {
    let text = text.trim();
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (parse_count(rows), parse_count(cols)) {
            (Some(rows), Some(cols)) => Size::new(rows, cols),
            _ => Err(Error::Invalid(
                "write a size as ROWSxCOLUMNS, such as 5x7, or as 5 for 5x5".into(),
            )),
        }
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.split_once(',');
        parts
            .and_then(|(row, col)| {
                Some(Position { row: parse_count(row)?, col: parse_count(col)? })
            })
            .ok_or_else(|| Error::Invalid("write a cell as ROW,COLUMN, such as 2,3".into()))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}
