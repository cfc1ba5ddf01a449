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

// Imports point one way: each module uses only those in the groups below its own.
#[doc(hidden)]
pub mod cli;

mod report;

mod check;
mod compare;
mod generate;

mod analyze;

mod read;
mod solve;

mod algebra;
mod sat;

mod export;

mod encode;

mod answer;
mod cnf;

mod puzzle;

mod simd;
mod threads;

mod watch;

mod error;

mod choice;
mod gf2;
mod stats;
mod text;

pub use answer::{Answer, Status};
pub use error::{Error, ReadError};
pub use puzzle::Puzzle;
pub use solve::{Engine, Options, solve};
pub use watch::Cancel;
