//! Arithmetic over GF(2) on packed bits. Nothing here knows about puzzles.

mod bits;
mod echelon;
mod linear;
mod poly;
mod transpose;

pub(crate) use bits::{Bits, low_mask, lowest_bits, set_bits};
pub(crate) use echelon::Echelon;
pub(crate) use linear::{Inverse, LinearMap, Span, evaluate, parity, wide_set_bits};
pub(crate) use poly::Poly;
pub(crate) use transpose::{transpose, transpose_block};
