//! Weighs every assignment of a group of inputs, to list the sums that it reaches and its lightest
//! assignments.
//!
//! The algebra engine has a faster transform. This one is kept apart, so that each engine checks the other.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Input;
use crate::sat::cnf::Lit;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::gf2::Echelon;

pub(super) struct Listing {
    /// Independent inputs that settle all the others. Bit i of an assignment is the XOR of the free
    /// variables in the i-th.
    pub basis: Vec<Input>,
    /// Every sum that the group reaches, in rising order.
    pub sums: Vec<u64>,
    /// For each of the first few sums, all the assignments that have it.
    pub lightest: Vec<Vec<usize>>,
}

impl Listing {
    /// Lists at most `most_lightest` assignments. It takes 8 bytes for each assignment of the group.
    pub fn new(
        inputs: &[Input],
        most_lightest: usize,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        let (basis, weights) = weigh(inputs, deadline)?;
        let mut counts = FxHashMap::<i64, usize>::default();
        weights.iter().for_each(|&weight| *counts.entry(weight).or_default() += 1);
        let sums = counts.keys().copied().sorted_unstable().collect_vec();
        let totals = sums.iter().scan(0, |total, sum| {
            *total += counts[sum];
            Some(*total)
        });
        let light = &sums[..totals.take_while(|&total| total <= most_lightest).count()];
        let mut lightest = vec![Vec::new(); light.len()];
        for (assignment, weight) in
            weights.iter().enumerate().filter(|(_, it)| Some(*it) <= light.last())
        {
            lightest[light.partition_point(|sum| sum < weight)].push(assignment);
        }
        Ok(Self { basis, sums: sums.into_iter().map(i64::unsigned_abs).collect(), lightest })
    }

    /// The literals of the basis that hold under `assignment`.
    pub fn lits(&self, assignment: usize) -> impl Iterator<Item = Lit> {
        let bits = self.basis.iter().enumerate();
        bits.map(move |(bit, input)| input.xor_lit().negated_if(assignment >> bit & 1 == 0))
    }
}

/// A basis of the inputs, and the weight of the true inputs under each assignment of it.
fn weigh(inputs: &[Input], deadline: Deadline) -> Result<(Vec<Input>, Vec<i64>), StopOrError> {
    let (mut span, mut basis) = (Echelon::<u128, u128>::default(), Vec::new());
    // An input of weight w adds (w − w·s)/2, where its sign s is −1 if it is true. Twice the sum is thus
    // the Walsh–Hadamard transform of these coefficients.
    let mut table = vec![0];
    for &input @ Input { weight, parity, .. } in inputs {
        let own = table.len() as u128;
        let coordinates = span.insert(parity.mask, own).map_or(own, |parts| parts ^ own);
        if coordinates == own {
            basis.push(input);
            table.resize(2 * table.len(), 0);
        }
        let weight = weight.cast_signed();
        table[0] += weight;
        table[coordinates as usize] += if parity.is_negated { weight } else { -weight };
    }
    for half in (0..basis.len()).map(|bit| 1 << bit) {
        deadline.check()?;
        for (low, high) in table.chunks_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
    table.iter_mut().for_each(|twice| *twice /= 2);
    Ok((basis, table))
}
