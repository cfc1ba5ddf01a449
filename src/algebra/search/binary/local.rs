//! Local search with large neighbourhoods.
//!
//! Each round pivots the basis on random cells that the best solution leaves alone. It then
//! frees a few pivots, holds the others, and finds the best of that neighbourhood exactly.
//!
//! Invariant: `best` stays a solution and never gets heavier, and `basis` keeps its span.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::objective::Objective;
use super::{Incumbent, hadamard};
use crate::algebra::Context;
use crate::algebra::kernel::{combine, part_capacity};
use crate::support::deadline::Deadline;
use crate::support::gf2::Bits;

/// The dimension of a neighbourhood: a few milliseconds of transform.
const FREED: usize = 24;

pub(in crate::algebra::search) struct LocalSearch {
    pub best: Bits,
    basis: Vec<Bits>,
    random: ChaCha8Rng,
}

/// Clears `cell` from every vector but `basis[index]`, which has it.
fn pivot(basis: &mut [Bits], index: usize, cell: usize) {
    let row = std::mem::take(&mut basis[index]);
    basis
        .iter_mut()
        .filter(|other| other.len() > 0 && other.get(cell))
        .for_each(|other| *other ^= &row);
    basis[index] = row;
}

/// The lightest of `origin` plus any sum of `basis`, or the lightest seen before time ran out.
pub(super) fn lightest_in(origin: Bits, basis: &[Bits], context: &Context) -> Bits {
    let best = Incumbent::new(origin.count_ones(), origin.count_ones(), 1);
    let deadline = context.deadline.silent();
    // Being stopped only leaves `best` less good.
    let _ = Objective::new(&origin, basis, deadline)
        .and_then(|objective| hadamard::search(&objective, &best, 0, deadline, context.threads));
    combine(origin, basis, best.first().unwrap_or(0))
}

impl LocalSearch {
    /// Of a giant basis it keeps only a part.
    pub fn new(start: Bits, basis: &[Bits], deadline: Deadline) -> Self {
        let basis = basis
            .iter()
            .take(part_capacity(start.len()))
            .take_while(|_| !deadline.expired())
            .cloned()
            .collect();
        Self { best: start, basis, random: ChaCha8Rng::seed_from_u64(0) }
    }

    /// Goes on from `solution` if that is lighter.
    pub fn adopt(&mut self, solution: &Bits) {
        if solution.count_ones() < self.best.count_ones() {
            self.best = solution.clone();
        }
    }

    pub fn round(&mut self, context: &Context) {
        self.basis.shuffle(&mut self.random);
        for index in 0..self.basis.len() {
            if context.deadline.expired() {
                return;
            }
            let stepped = self.best.zip_with(&self.basis[index], |a, b| a ^ b);
            if stepped.count_ones() <= self.best.count_ones() {
                self.best = stepped;
            }
            let idle = self.basis[index].zip_with(&self.best, |row, pressed| row & !pressed);
            let from = self.random.random_range(0..idle.words().len());
            let mut words =
                idle.words().iter().enumerate().cycle().skip(from).take(idle.words().len());
            if let Some((at, word)) = words.find(|(_, word)| **word != 0) {
                let turn = self.random.random_range(0..64);
                let bit = (word.rotate_right(turn).trailing_zeros() + turn) % 64;
                pivot(&mut self.basis, index, at * 64 + bit as usize);
            }
        }
        let freed = &self.basis[..FREED.min(self.basis.len())];
        self.best = lightest_in(std::mem::take(&mut self.best), freed, context);
    }
}
