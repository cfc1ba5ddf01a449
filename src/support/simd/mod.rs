//! The hot loops, each written once and compiled for every instruction set.
//!
//! The loops are shaped for the auto-vectoriser, so the portable build uses SSE2 or NEON.
//! All instruction sets give the same results.

mod dispatch;
mod gray;
mod hadamard;
mod residues;
mod scorer;

pub(crate) use dispatch::Isa;
pub(crate) use gray::lightest_by_gray_code;
pub(crate) use hadamard::{Chunks, Spectrum, WeightedMask};
pub(crate) use residues::{add_multiple, add_residues, sum_residues};
pub(crate) use scorer::Scorer;
