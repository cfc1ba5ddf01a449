//! The wiring as a dense matrix, for those who bring their own linear algebra.
//!
//! Holes and broken buttons keep their rows and columns, which are zero.

use super::Puzzle;
use crate::support::error::{Error, Limit};

const MAX_ENTRIES: usize = 1 << 27;

impl Puzzle {
    /// A row for each light and a column for each button, both in reading order. An entry says how
    /// far that button advances that light.
    ///
    /// ```
    /// use lightsout::{Options, Puzzle, kernel, solve};
    ///
    /// let (puzzle, options) = (Puzzle::all_lit(1, 2)?, Options::default());
    /// assert_eq!(puzzle.matrix()?, [[1, 1], [1, 1]]);
    /// assert_eq!(kernel(&puzzle, &options)?, Some(vec![vec![1, 1]]));
    /// assert_eq!(solve(&puzzle, &options)?.counts(), Some(vec![1, 0]));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it would have more than 2²⁷ entries.
    pub fn matrix(&self) -> Result<Vec<Vec<u8>>, Error> {
        self.check_matrix_rows(self.size.cells())?;
        let (mut matrix, mut lights) =
            (vec![vec![0; self.buttons()]; self.size.cells()], Vec::new());
        for button in self.working_buttons() {
            self.wiring.reach(self.size, button, &mut lights);
            for (&light, step) in lights.iter().zip(self.wiring.steps(button)) {
                matrix[light][button] = step;
            }
        }
        Ok(matrix)
    }

    /// Refuses a matrix with this many rows, and a column for each button, if it is too large.
    pub(crate) fn check_matrix_rows(&self, rows: usize) -> Result<(), Limit> {
        match rows.saturating_mul(self.buttons()) > MAX_ENTRIES {
            true => Err(Limit::MatrixEntries { most: MAX_ENTRIES }),
            false => Ok(()),
        }
    }
}
