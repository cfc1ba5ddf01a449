//! Maximises a weighted sum of whole numbers, some plain sums of which are limited, by branch and bound.
//!
//! The search is depth first, on one tableau, so its memory does not grow with the open branches.
//!
//! Floating point only guides the search. A solution is checked in integers, and a bound
//! is computed afresh from the simplex method's multipliers, any of which give a valid one.

use itertools::Itertools;

use super::simplex::Tableau;
use crate::support::deadline::Deadline;

/// Far more than the rounding error in a bound, and far less than 1.
const TOLERANCE: f64 = 1e-4;

/// Rounding errors add up, so the tableau is built afresh after this many branches.
const BRANCHES_PER_TABLEAU: usize = 1000;

/// The branches near the root wait longest, and so decide the bound of a search that is stopped. Up
/// to this depth, each gets its own bound before it waits.
const BOUNDED_DEPTH: usize = 8;

/// A part of the search that is still open.
struct Branch {
    /// How many ranges were narrowed on the way to this branch.
    depth: usize,
    /// The unknown that this branch narrows next, and its new range. The whole search narrows none.
    narrowed: Option<(usize, (u64, u64))>,
    /// An upper bound on the sums in this branch.
    bound: u64,
}

pub(super) struct Program {
    /// The most that each unknown can be. The least is 0.
    pub most: Vec<u64>,
    /// What one unit of each unknown adds to the sum.
    pub worth: Vec<u64>,
    /// Some unknowns, and the most that their sum can be.
    pub limits: Vec<(Vec<usize>, u64)>,
}

impl Program {
    /// The best values found, and a bound on their sum. Only a sum above `known` is looked for.
    pub fn maximise(&self, known: u64, deadline: Deadline) -> (Vec<u64>, u64) {
        let mut best = vec![0; self.most.len()];
        let record = |best: &[u64]| known.max(self.sum(best));
        let mut tableau = Tableau::new(&self.most, &self.worth, &self.limits);
        let mut open = vec![Branch { depth: 0, narrowed: None, bound: self.sum(&self.most) }];
        // Each unknown that is narrowed at present, with the range that it had before.
        let (mut trail, mut branches) = (Vec::new(), 0usize);
        let limits_of = self.limits_of_each();
        while !deadline.expired()
            && let Some(branch) = open.pop()
        {
            if branch.bound <= record(&best) {
                continue;
            }
            for (unknown, range) in trail.drain(branch.depth..).rev() {
                tableau.set_range(unknown, range);
            }
            if let Some((unknown, range)) = branch.narrowed {
                trail.push((unknown, tableau.range(unknown)));
                tableau.set_range(unknown, range);
            }
            let ranges = (0..best.len()).map(|unknown| tableau.range(unknown)).collect_vec();
            if self.room(&ranges.iter().map(|range| range.0).collect_vec()).is_none() {
                continue;
            }
            branches += 1;
            if branches.is_multiple_of(BRANCHES_PER_TABLEAU) {
                drop(tableau);
                tableau = Tableau::new(&self.most, &self.worth, &self.limits);
                trail.iter().for_each(|&(unknown, _)| tableau.set_range(unknown, ranges[unknown]));
            }
            tableau.optimise(deadline);
            let (bound, values) = (self.bound(&tableau).min(branch.bound), tableau.values());
            let rounded = values
                .iter()
                .zip(&self.most)
                .map(|(value, &most)| most.min((value + TOLERANCE) as u64));
            let found = self.fill_up(rounded.collect(), &limits_of);
            best = found.filter(|found| self.sum(found) > record(&best)).unwrap_or(best);
            let from_half = |&unknown: &usize| (values[unknown].fract() - 0.5).abs();
            let free = ranges.iter().positions(|(low, high)| low < high);
            let unknown = free.min_by(|a, b| from_half(a).total_cmp(&from_half(b)));
            if let Some(unknown) = unknown.filter(|_| bound > record(&best)) {
                let (low, high) = ranges[unknown];
                let cut = (values[unknown] as u64).clamp(low, high - 1);
                let mut lower_half = bound;
                if trail.len() < BOUNDED_DEPTH {
                    tableau.set_range(unknown, (low, cut));
                    tableau.optimise(deadline);
                    lower_half = self.bound(&tableau).min(bound);
                    tableau.set_range(unknown, (low, high));
                }
                for (range, bound) in [((low, cut), lower_half), ((cut + 1, high), bound)] {
                    open.push(Branch {
                        depth: trail.len(),
                        narrowed: Some((unknown, range)),
                        bound,
                    });
                }
            }
        }
        let bound = open.iter().map(|branch| branch.bound).fold(record(&best), u64::max);
        (best, bound)
    }

    /// For each unknown, the limits that it is in.
    fn limits_of_each(&self) -> Vec<Vec<usize>> {
        let mut limits_of = vec![Vec::new(); self.most.len()];
        for (row, (unknowns, _)) in self.limits.iter().enumerate() {
            unknowns.iter().for_each(|&unknown| limits_of[unknown].push(row));
        }
        limits_of
    }

    fn sum(&self, values: &[u64]) -> u64 {
        values.iter().zip(&self.worth).map(|(value, worth)| value * worth).sum()
    }

    /// What `values` leave of each limit, if they are within all.
    fn room(&self, values: &[u64]) -> Option<Vec<u64>> {
        let left = |(unknowns, limit): &(Vec<usize>, u64)| {
            limit.checked_sub(unknowns.iter().map(|&at| values[at]).sum())
        };
        self.limits.iter().map(left).collect()
    }

    /// Raises each value in turn as far as it goes. `None` if they are past a limit already.
    fn fill_up(&self, mut values: Vec<u64>, limits_of: &[Vec<usize>]) -> Option<Vec<u64>> {
        let mut room = self.room(&values)?;
        for ((value, rows), most) in values.iter_mut().zip(limits_of).zip(&self.most) {
            if rows.iter().all(|&row| room[row] > 0) {
                let rise = rows.iter().map(|&row| room[row]).fold(most - *value, u64::min);
                rows.iter().for_each(|&row| room[row] -= rise);
                *value += rise;
            }
        }
        Some(values)
    }

    /// Lagrange's bound: the limits times their multipliers, and the most that is left of the sum.
    fn bound(&self, tableau: &Tableau) -> u64 {
        let (mut gains, mut bound) =
            (self.worth.iter().map(|&worth| worth as f64).collect_vec(), TOLERANCE);
        for (row, multiplier) in tableau.multipliers() {
            let (unknowns, limit) = &self.limits[row];
            unknowns.iter().for_each(|&unknown| gains[unknown] -= multiplier);
            bound += multiplier * *limit as f64;
        }
        let most = |(unknown, gain): (usize, &f64)| {
            let (low, high) = tableau.range(unknown);
            gain * if *gain > 0.0 { high } else { low } as f64
        };
        (bound + gains.iter().enumerate().map(most).sum::<f64>()) as u64
    }
}
