//! A puzzle whose rows and columns are numbered as its user reads and types them.
//!
//! Only reading moves and printing use this. Everywhere else, places count from 1.

use std::ops::Deref;

use super::{Position, Puzzle};

pub(crate) struct Numbered<'a> {
    pub puzzle: &'a Puzzle,
    /// The number of the first row and column: 0 or 1.
    pub base: usize,
}

impl Deref for Numbered<'_> {
    type Target = Puzzle;

    fn deref(&self) -> &Puzzle {
        self.puzzle
    }
}

impl Numbered<'_> {
    #[inline]
    pub fn position(&self, cell: usize) -> Position {
        self.size.position(cell).counted_from(self.base)
    }
}

impl Puzzle {
    #[inline]
    pub(crate) fn numbered_from(&self, base: usize) -> Numbered<'_> {
        Numbered { puzzle: self, base }
    }
}
