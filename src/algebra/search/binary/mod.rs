//! The methods for two states and no costs, where a solution is numbered by its choice of basis
//! vectors.
//!
//! Invariant: of two solutions that tie, the one with the smaller choice comes first (see
//! `Kernel`), so these methods settle ties as they go.

pub(super) mod hadamard;
mod incumbent;
mod local;
mod merged_bound;
mod objective;
pub(super) mod split;
mod symmetric;
mod symmetry;
#[cfg(test)]
mod tests;

use self::incumbent::Incumbent;
pub(super) use self::local::LocalSearch;
use super::method::Coset;
use crate::algebra::kernel::Kernel;
use crate::support::gf2::Bits;

/// The kernel, and the solution whose choice is 0.
fn unpack<'a>(Coset { code, origin, .. }: &'a Coset) -> (&'a Kernel, Bits) {
    let (kernel, bits) = code.binary().zip(origin.bits()).expect("the method applies");
    (kernel, kernel.first_member(bits.clone()))
}
