//! The cells of a board, as its rows are read.

use crate::puzzle::{Board, Digits, Equations, MAX_CELLS, Puzzle, Size};
use crate::support::error::Error;
use crate::support::gf2::Bits;

#[derive(Debug)]
pub(in crate::read) struct Cells {
    state_count: u8,
    states: Digits,
    /// A bit for each cell up to the last hole, which is set for a hole.
    holes: Bits,
}

impl Cells {
    #[inline]
    pub fn new(states: u8) -> Self {
        Self { state_count: states, states: Digits::empty(states), holes: Bits::default() }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// The most cells that are worth reading: those of the largest board, or as many bytes as those
    /// take.
    pub fn most(&self) -> usize {
        if self.states.bits().is_some() { MAX_CELLS } else { MAX_CELLS / 8 }
    }

    /// The state of a cell, or `Puzzle::HOLE`.
    pub fn get(&self, cell: usize) -> u8 {
        let is_hole = cell < self.holes.len() && self.holes.get(cell);
        if is_hole { Puzzle::HOLE } else { self.states.get(cell) }
    }

    /// Adds states and holes.
    #[inline]
    pub fn extend(&mut self, cells: &[u8]) {
        if cells.iter().fold(0, |any, cell| any | cell) != Puzzle::HOLE {
            return self.states.extend(cells);
        }
        for &cell in cells {
            if cell == Puzzle::HOLE {
                self.holes.extend_with_zeros(self.states.len());
                self.holes.push_word(1, 1);
            }
            self.states.push(if cell == Puzzle::HOLE { 0 } else { cell });
        }
    }

    /// Adds states.
    #[inline]
    pub fn push_block(&mut self, states: &[u8; 64]) {
        self.states.extend(states);
    }

    /// Moves all of `other` to the end.
    pub fn append(&mut self, other: &mut Self) {
        if self.len() == 0 {
            return std::mem::swap(self, other);
        }
        for start in (0..other.len()).step_by(1 << 12) {
            let part = (start..other.len()).take(1 << 12).map(|cell| other.get(cell));
            self.extend(&part.collect::<Vec<_>>());
        }
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            self.states.truncate(len);
            self.holes.truncate(len.min(self.holes.len()));
        }
    }

    /// Takes all the cells out, as a board of this size.
    #[inline(always)]
    pub fn take_board(&mut self, size: Size) -> Result<Board, Error> {
        let (size, is_packed) = (Size::new(size.rows, size.cols)?, self.states.bits().is_some());
        let states = std::mem::replace(&mut self.states, Digits::empty(self.state_count));
        let holes = (self.holes.len() > 0).then(|| {
            self.holes.extend_with_zeros(states.len());
            std::mem::take(&mut self.holes)
        });
        if !is_packed {
            Equations::check_cells(size.cells())?;
        }
        Ok(Board::new(size, states, holes))
    }
}
