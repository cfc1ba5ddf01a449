//! The press patterns that change nothing, with two states.
//!
//! Invariant: the basis is in reduced echelon form, with the latest pivot (first set bit) first.
//! Two solutions first differ at a pivot. So from the solution that presses every pivot, the
//! tie rule prefers the one whose choice of basis vectors is the smaller binary number.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::support::deadline::Deadline;
use crate::support::gf2::{Bits, Echelon, set_bits};

/// The most bits that a whole basis may take: 512 MiB.
const MAX_BITS: u64 = 1 << 32;
/// The most that a part of one may take, or a working copy. A part proves nothing, so it is kept
/// small enough to search quickly.
const MAX_PART_BITS: u64 = 1 << 30;

/// How many of `count` basis vectors, of `len` bits each, are held.
pub(super) fn capacity(len: usize, count: usize) -> usize {
    if len as u64 * count as u64 <= MAX_BITS { count } else { part_capacity(len) }
}

pub(super) fn part_capacity(len: usize) -> usize {
    (MAX_PART_BITS / len as u64).max(1) as usize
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
            let is_costly = form.rows().len() * vector.len() > 1 << 16;
            assert!(form.insert(vector, ()).is_none(), "the vectors are independent");
            form.back_substitute();
            if is_costly && deadline.expired() {
                break;
            }
        }
        let rows = form.into_rows().into_iter().sorted_by_key(|row| Reverse(row.pivot));
        Self { basis: rows.map(|row| row.vector).collect(), nullity }
    }

    pub fn basis(&self) -> &[Bits] {
        &self.basis
    }

    pub fn nullity(&self) -> usize {
        self.nullity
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

    /// The choice that leads from the first member to `solution`.
    pub fn choice_of(&self, solution: &Bits) -> u64 {
        let is_taken = |row: &Bits| row.first_one().is_some_and(|pivot| !solution.get(pivot));
        self.basis.iter().rev().fold(0, |choice, row| choice << 1 | u64::from(is_taken(row)))
    }

    pub fn member(&self, origin: &Bits, choice: u64) -> Bits {
        combine(origin.clone(), &self.basis, choice)
    }
}

/// `sum` plus `basis[i]` for each set bit `i` of `choice`.
pub(super) fn combine(mut sum: Bits, basis: &[Bits], choice: u64) -> Bits {
    set_bits(choice).for_each(|index| sum ^= &basis[index]);
    sum
}
