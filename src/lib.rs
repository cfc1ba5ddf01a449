//! Solves Lights Out in the proven fewest presses.
//!
//! Pressing a cell toggles it and its four neighbours, and the aim is a dark board. Read a
//! [`Puzzle`], [`solve`] it with some [`Options`], and look at the [`Answer`]. The library never
//! prints and never exits.
//!
//! ```
//! use lightsout::{Options, Puzzle, Status, solve};
//!
//! let puzzle: Puzzle = "WBW\nBBB\nWBW".parse()?;
//! let answer = solve(&puzzle, &Options::default())?;
//!
//! assert_eq!(answer.status(), Status::Optimal);
//! assert_eq!(answer.moves().collect::<Vec<_>>(), [(1, 1), (1, 3), (3, 1), (3, 3)]);
//! # Ok::<(), lightsout::Error>(())
//! ```

// Each module imports only from those below it.
#[doc(hidden)]
pub mod cli;

mod report;

mod tools;

mod read;

mod solve;

mod sat;

mod algebra;

mod puzzle;

mod support;

pub use puzzle::Puzzle;
pub use puzzle::answer::{Answer, Status};
pub use solve::{Engine, Options, solve};
pub use support::deadline::Cancel;
pub use support::error::{Error, ReadError};
