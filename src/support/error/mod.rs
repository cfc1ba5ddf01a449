//! Why a request failed. "No solution" and "stopped" are answers, not errors.
//!
//! No message names an option of the command, which adds that advice itself.

mod limit;
mod read;
mod refusal;

use std::fmt;

pub use limit::Limit;
pub(crate) use read::Place;
pub use read::{Mistake, ReadError};
pub use refusal::Refusal;

/// Why a puzzle could not be made, read or solved.
///
/// ```
/// use lightsout::{Error, Limit, Puzzle, Refusal, Rules};
///
/// let too_high = Puzzle::from_cells(&Rules::default(), &[[0, 2]]);
/// assert!(matches!(too_high, Err(Error::Refused(Refusal::NoSuchState { state: 2, .. }))));
///
/// let too_large = Puzzle::dark(&Rules::default(), 40_000, 40_000);
/// assert!(matches!(too_large, Err(Error::PastLimit(Limit::Cells { .. }))));
///
/// assert!(matches!(Puzzle::all_lit(0, 5), Err(Error::Invalid(_))));
/// assert!(matches!("W?".parse::<Puzzle>(), Err(Error::Read(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a puzzle.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// A value makes no sense in itself, such as a board without rows.
    #[error("{0}")]
    Invalid(String),
    /// An answer failed its check, or the system denied a resource.
    #[error("{0}")]
    Fault(String),
    /// The parts of a request do not fit together.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The request is past a documented limit.
    #[error(transparent)]
    PastLimit(#[from] Limit),
}

impl Error {
    pub(crate) fn bug(what: impl fmt::Display) -> Self {
        Self::Fault(format!("internal fault: {what}; please report this board as a bug"))
    }
}
