//! The press patterns that change nothing, with two states.
//!
//! Invariant: the basis is in reduced echelon form, with the latest pivot (first set bit) first.
//! Two solutions first differ at a pivot. So from the solution that presses every pivot, the
//! tie rule prefers the one whose choice of basis vectors is the smaller binary number.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::support::deadline::Deadline;
use crate::support::gf2::{Bits, Echelon, wide_set_bits};
use crate::support::memory;

/// The number of a solution: a bit for each basis vector that it adds to the first.
pub(super) type BasisChoice = u128;

/// The most bits that a whole basis may take: 512 MiB.
const MAX_BITS: u64 = 1 << 32;
/// The most bytes for a working copy of the basis, or for the part that is kept when the whole is
/// too large. Such a part can improve a solution but proves nothing, so it is kept small.
const MAX_PART_BYTES: usize = 1 << 27;

/// How many of `count` basis vectors, of `len` bits each, are held.
pub(super) fn capacity(len: usize, count: usize) -> usize {
    let bytes = (len as u64 * count as u64).div_ceil(8);
    let fits = bytes <= MAX_BITS / 8 && memory::grant(bytes as usize) == bytes as usize;
    if fits { count } else { part_capacity(len).min(count.saturating_sub(1)) }
}

pub(super) fn part_capacity(len: usize) -> usize {
    (memory::grant(MAX_PART_BYTES) / len.div_ceil(8)).max(1)
}

#[derive(Debug)]
pub(super) struct Kernel {
    basis: Vec<Bits>,
    /// The true dimension, which the basis falls short of if memory or time ran out.
    nullity: usize,
}

impl Kernel {
    /// Reduces independent `vectors`, for as long as the deadline allows.
    pub fn reduce(vectors: impl Iterator<Item = Bits>, nullity: usize, deadline: Deadline) -> Self {
        let mut form = Echelon::default();
        for vector in vectors {
            let is_costly = (form.rows().len() + 1).saturating_mul(vector.len()) > 1 << 16;
            assert!(form.insert(vector, ()).is_none(), "the vectors are independent");
            form.back_substitute();
            if is_costly && deadline.expired() {
                break;
            }
        }
        let rows = form.into_rows().into_iter().sorted_by_cached_key(|row| Reverse(row.pivot));
        Self { basis: rows.map(|row| row.vector).collect(), nullity }
    }

    /// The kernel of a whole basis that is reduced already, in the order of rising pivots.
    pub fn of_reduced(mut basis: Vec<Bits>) -> Self {
        basis.reverse();
        Self { nullity: basis.len(), basis }
    }

    /// The basis vector with the `index`-th earliest pivot.
    #[inline]
    pub fn by_pivot(&self, index: usize) -> &Bits {
        &self.basis[self.basis.len() - 1 - index]
    }

    pub fn basis(&self) -> &[Bits] {
        &self.basis
    }

    pub fn is_complete(&self) -> bool {
        self.basis.len() == self.nullity
    }

    /// Among the solutions equivalent to this one, the one that presses every pivot.
    pub fn first_member(&self, mut solution: Bits) -> Bits {
        for row in &self.basis {
            if row.first_one().is_some_and(|pivot| !solution.get(pivot)) {
                solution ^= row;
            }
        }
        solution
    }

    pub fn member(&self, origin: &Bits, choice: BasisChoice) -> Bits {
        combine(origin.clone(), &self.basis, choice)
    }
}

/// `sum` plus `basis[i]` for each set bit `i` of `choice`.
pub(super) fn combine(mut sum: Bits, basis: &[Bits], choice: BasisChoice) -> Bits {
    wide_set_bits(choice).for_each(|index| sum ^= &basis[index]);
    sum
}
