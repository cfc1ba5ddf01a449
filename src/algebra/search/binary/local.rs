//! Local search with large neighbourhoods.
//!
//! Each round pivots the basis on random cells that the best solution leaves alone. It then
//! frees a few pivots, holds the others, and finds the best of that neighbourhood exactly.
//!
//! Invariant: `best` stays a solution and never gets heavier, and `basis` keeps its span.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::hadamard::lightest_in;
use super::{merged_bound, symmetric};
use crate::algebra::Context;
use crate::algebra::kernel::{Kernel, part_capacity};
use crate::algebra::search::method::Coset;
use crate::algebra::search::tuning::code::MAX_ANALYSED_BITS;
use crate::algebra::search::tuning::local::FREED_ROWS;
use crate::support::gf2::Bits;

pub(in crate::algebra::search) struct LocalSearch {
    best: Bits,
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

impl LocalSearch {
    /// Starts from the best symmetric solution if that is better than the best so far, and raises
    /// the lower bound on the way. Of a giant basis it keeps only a part.
    pub fn new(Coset { code, best, .. }: &Coset, kernel: &Kernel, context: &Context) -> Self {
        let (basis, deadline) = (kernel.basis(), context.deadline);
        let start = best.lock().first().bits().expect("two states are packed").clone();
        let is_small = basis.len().saturating_mul(code.len) <= MAX_ANALYSED_BITS;
        if is_small && code.is_complete {
            let lower_bound = merged_bound::lower_bound(&start, basis, deadline).unwrap_or(0);
            best.lock().raise(lower_bound.into());
        }
        let grid = code.grid.filter(|_| is_small && code.cells.is_none());
        let symmetric = grid.and_then(|size| symmetric::lightest(&start, basis, size, context));
        let kept = basis.iter().take(part_capacity(code.len)).take_while(|_| !deadline.expired());
        Self {
            best: symmetric
                .filter(|other| other.count_ones() < start.count_ones())
                .unwrap_or(start),
            basis: kept.cloned().collect(),
            random: ChaCha8Rng::seed_from_u64(0),
        }
    }

    /// Goes on from `known` if that is lighter than its own best, and returns the best after the
    /// round.
    pub fn round(&mut self, known: &Bits, context: &Context) -> Bits {
        if known.count_ones() < self.best.count_ones() {
            self.best = known.clone();
        }
        self.basis.shuffle(&mut self.random);
        for index in 0..self.basis.len() {
            if context.deadline.expired() {
                return self.best.clone();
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
        let freed = &self.basis[..FREED_ROWS.min(self.basis.len())];
        self.best = lightest_in(std::mem::take(&mut self.best), freed, context);
        self.best.clone()
    }
}
