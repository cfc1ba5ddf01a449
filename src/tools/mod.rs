//! What is built on solving: judging moves, making levels, counting boards, comparing setups.
//!
//! Invariant: each returns data, and `report` prints it.

pub(crate) mod analyze;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod generate;
