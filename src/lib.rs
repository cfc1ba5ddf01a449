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
//!
//! A game builds its [`Rules`], has levels made by [`generate`], plays them with
//! [`Puzzle::press`], and keeps a [`Solver`] for hints. Rows and columns count from 1.
//!
//! | feature | adds | default |
//! | --- | --- | --- |
//! | `threads` | searches on every core | on |
//! | `cli` | the `lightsout` command, and `threads` | on |
//!
//! Without them it builds for `wasm32-unknown-unknown`.

// Parts of the lower layers serve only the command. The default build still finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module imports only from those below it.
#[cfg(feature = "cli")]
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

pub use algebra::Labels;
pub use puzzle::answer::{Answer, Status};
pub use puzzle::{Button, Game, Goal, Only, Puzzle, RuleFields, Rules, Shape};
pub use read::{Entry, InputFormat, Note, NoteKind, ReadOptions, Reader};
pub use sat::encode::custom::Formula;
pub use solve::{Engine, Hint, Options, Solver, solve};
pub use support::deadline::Cancel;
pub use support::error::{Error, Limit, Mistake, ReadError, Refusal};
pub use support::progress::Progress;
pub use support::stats::SatStats;
pub use tools::analyze::{Analysis, analyze, histogram, kernel};
pub use tools::check::{Attempt, Check, check};
pub use tools::encoding::{Encoding, Trial};
pub use tools::generate::{Level, Request, generate, levels};
pub use tools::hardest::{Hardest, hardest};

/// Runs the Rust in the manual as documentation tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
