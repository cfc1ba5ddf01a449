//! Proves a light solution minimal at any nullity, by the Brouwer–Zimmermann argument.
//!
//! An information set is d cells whose presses fix the whole solution. Take m disjoint ones, and
//! weigh every solution with at most w presses in any one of them. Any other solution has more
//! than w presses in each, so it weighs at least m · (w + 1).

use super::local::pivot;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::Bits;

pub(super) struct Sweep {
    dimension: usize,
    /// The presses that every solution has.
    forced: u64,
    /// How many disjoint information sets there are: an upper estimate until a run finds out.
    sets: u64,
}

impl Sweep {
    pub fn new(solution: &Bits, basis: &[Bits]) -> Self {
        let movable = basis
            .iter()
            .fold(Bits::zeros(solution.len()), |all, row| all.zip_with(row, |a, b| a | b));
        let forced =
            solution.zip_with(&movable, |pressed, movable| pressed & !movable).count_ones();
        Self {
            dimension: basis.len(),
            forced,
            sets: movable.count_ones() / basis.len().max(1) as u64,
        }
    }

    /// The w that would prove `best`.
    fn depth(&self, best: &Bits) -> u64 {
        (best.count_ones() - self.forced) / self.sets.max(1)
    }

    /// About how many word operations a run takes.
    pub fn cost(&self, best: &Bits) -> f64 {
        let (dimension, depth) = (self.dimension as f64, self.depth(best));
        let binomials = (1..=depth.min(self.dimension as u64)).scan(1.0, |binomial, k| {
            *binomial *= (dimension + 1.0 - k as f64) / k as f64;
            Some(*binomial)
        });
        let sets = (best.count_ones() - self.forced) / (depth + 1) + 1;
        sets as f64
            * (dimension * dimension / 2.0 + 2.0 * binomials.sum::<f64>())
            * (best.words().len() + 4) as f64
    }

    /// Improves `best`, and returns a lower bound on every solution that it did not weigh.
    pub fn run(&mut self, best: &mut Bits, basis: &mut [Bits], deadline: Deadline) -> u64 {
        let depth = self.depth(best);
        let mut used = Bits::zeros(best.len());
        let (mut sets, mut unseen) = (0, self.forced);
        while unseen <= best.count_ones() {
            let Some(mut origin) = next_set(best.clone(), basis, &mut used, deadline) else {
                self.sets = sets;
                break;
            };
            if visit(&mut origin, basis, depth, best, &mut 0, deadline).is_err() {
                break;
            }
            sets += 1;
            unseen += depth + 1;
        }
        unseen
    }
}

/// Pivots `basis` on cells not yet `used`, and returns the solution that presses none of them.
fn next_set(
    mut solution: Bits,
    basis: &mut [Bits],
    used: &mut Bits,
    deadline: Deadline,
) -> Option<Bits> {
    for index in 0..basis.len() {
        deadline.check().ok()?;
        let cell = basis[index].zip_with(used, |row, used| row & !used).first_one()?;
        used.flip(cell);
        pivot(basis, index, cell);
        if solution.get(cell) {
            solution ^= &basis[index];
        }
    }
    Some(solution)
}

/// Weighs `sum` plus every subset of at most `depth` vectors.
fn visit(
    sum: &mut Bits,
    basis: &[Bits],
    depth: u64,
    best: &mut Bits,
    work: &mut usize,
    deadline: Deadline,
) -> Result<(), Stopped> {
    *work += sum.words().len();
    if *work > 1 << 18 {
        *work = 0;
        deadline.check()?;
    }
    if sum.count_ones().cmp(&best.count_ones()).then_with(|| sum.cmp_earliest_one(best)).is_lt() {
        *best = sum.clone();
    }
    if depth == 0 {
        return Ok(());
    }
    for (index, row) in basis.iter().enumerate() {
        *sum ^= row;
        visit(sum, &basis[index + 1..], depth - 1, best, work, deadline)?;
        *sum ^= row;
    }
    Ok(())
}
