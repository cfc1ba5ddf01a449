//! The next press towards a win.

use super::Solver;
use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Answer, Status};
use crate::support::error::Error;

/// What a player should do next. [`Solver::hint`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Nothing: the puzzle is won.
    Won,
    /// The first move of the best solution found.
    Press {
        /// The button's row, from 1.
        row: usize,
        /// The button's column, from 1.
        col: usize,
        /// How many presses follow this one.
        remaining: u64,
        /// Whether that is proven to be the fewest, which it is unless time ran out or any
        /// solution was asked for.
        is_proven: bool,
    },
    /// No presses win.
    Unsolvable,
    /// Time ran out before any solution was found.
    Unknown,
}

impl Hint {
    pub(crate) fn of(answer: &Answer) -> Self {
        match (answer.presses(), answer.moves().next(), answer.status()) {
            (Some(presses), Some((row, col)), status) => Self::Press {
                row,
                col,
                remaining: presses - 1,
                is_proven: status == Status::Optimal,
            },
            (Some(_), None, _) => Self::Won,
            (None, _, Status::Unsolvable) => Self::Unsolvable,
            (None, ..) => Self::Unknown,
        }
    }
}

impl Solver {
    /// The next press. Following proven hints wins in the fewest presses.
    ///
    /// ```
    /// use lightsout::{Hint, Puzzle, Solver};
    ///
    /// let (mut solver, mut puzzle) = (Solver::default(), Puzzle::all_lit(3, 3)?);
    /// while let Hint::Press { row, col, remaining, is_proven } = solver.hint(&puzzle)? {
    ///     assert!(is_proven && remaining < 5);
    ///     puzzle.press(row, col)?;
    /// }
    /// assert_eq!(solver.hint(&puzzle)?, Hint::Won);
    /// assert_eq!(solver.hint(&"WB".parse()?)?, Hint::Unsolvable);
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn hint(&mut self, puzzle: &Puzzle) -> Result<Hint, Error> {
        // With `any`, a search might propose presses that change nothing.
        if puzzle.is_won() {
            return Ok(Hint::Won);
        }
        self.solve(puzzle).map(|answer| Hint::of(&answer))
    }
}
