//! The part of the Python package that is compiled. `package/lightsout` gives it its types and help.
//!
//! It uses the library's public interface alone, and every place that crosses into
//! Python, in a value or in a message, counts from 0.

mod answer;
mod errors;
mod labels;
mod puzzle;
mod search;

/// A row and a column, from 0.
type Place = (usize, usize);

fn from_zero((row, col): (usize, usize)) -> Place {
    (row - 1, col - 1)
}

fn from_one((row, col): Place) -> (usize, usize) {
    (row.saturating_add(1), col.saturating_add(1))
}

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::answer::Answer;
    #[pymodule_export]
    use crate::labels::{labels, labels_of_puzzles};
    #[pymodule_export]
    use crate::puzzle::{Puzzle, Rules, games};
    #[pymodule_export]
    use crate::search::{analyze, check, hardest, histogram, kernel, levels, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
