//! The best member of a solution space.
//!
//! Invariant: every method that finishes gives the solution that the tie rule picks.

pub(super) mod binary;
pub(super) mod modular;
