//! Maximises a weighted sum of whole numbers, some plain sums of which are limited, by branch and bound.
//!
//! Invariant: floating point only guides the search. A solution is checked in integers, and a bound
//! is computed afresh from the simplex method's multipliers, any of which give a valid one.

use itertools::Itertools;

use super::simplex::Tableau;
use crate::support::deadline::Deadline;

/// Far more than the rounding error in a bound, and far less than 1.
const TOLERANCE: f64 = 1e-4;

pub(super) struct Program {
    /// The most that each unknown can be. The least is 0.
    pub most: Vec<u64>,
    /// What each adds to the sum.
    pub worth: Vec<u64>,
    /// Some unknowns, and the most that their sum can be.
    pub limits: Vec<(Vec<usize>, u64)>,
}

impl Program {
    /// The best values found, and a bound on their sum. Only a sum above `known` is looked for.
    pub fn maximise(&self, known: u64, deadline: Deadline) -> (Vec<u64>, u64) {
        let mut best = vec![0; self.most.len()];
        let mut open =
            vec![(Tableau::new(&self.most, &self.worth, &self.limits), self.sum(&self.most))];
        let record = |best: &[u64]| known.max(self.sum(best));
        while let Some((mut tableau, inherited)) = open.pop() {
            if inherited <= record(&best) {
                continue;
            }
            tableau.optimise();
            let (bound, values) = (self.bound(&tableau).min(inherited), tableau.values());
            let rounded = values
                .iter()
                .zip(&self.most)
                .map(|(value, &most)| most.min((value + TOLERANCE) as u64));
            if let Some(found) =
                self.fill_up(rounded.collect()).filter(|found| self.sum(found) > record(&best))
            {
                best = found;
            }
            let is_free = |&unknown: &usize| tableau.range(unknown).0 < tableau.range(unknown).1;
            let from_half = |&unknown: &usize| (values[unknown].fract() - 0.5).abs();
            let unknown = (0..values.len())
                .filter(is_free)
                .min_by(|a, b| from_half(a).total_cmp(&from_half(b)));
            if let Some(unknown) = unknown.filter(|_| bound > record(&best)) {
                let (low, high) = tableau.range(unknown);
                let cut = (values[unknown] as u64).clamp(low, high - 1);
                for range in [(low, cut), (cut + 1, high)] {
                    let mut branch = tableau.clone();
                    branch.restrict(unknown, range);
                    let least =
                        (0..values.len()).map(|unknown| branch.range(unknown).0).collect_vec();
                    open.extend(self.room(&least).map(|_| (branch, bound)));
                }
            }
            if deadline.expired() {
                break;
            }
        }
        let own_bound = |(mut tableau, inherited): (Tableau, u64)| {
            tableau.optimise();
            self.bound(&tableau).min(inherited)
        };
        let bound = open.into_iter().map(own_bound).fold(record(&best), u64::max);
        (best, bound)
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
    fn fill_up(&self, mut values: Vec<u64>) -> Option<Vec<u64>> {
        let mut room = self.room(&values)?;
        for (unknown, value) in values.iter_mut().enumerate() {
            let rows = || {
                self.limits
                    .iter()
                    .positions(|(unknowns, _)| unknowns.binary_search(&unknown).is_ok())
            };
            if rows().all(|row| room[row] > 0) {
                let rise = rows().map(|row| room[row]).fold(self.most[unknown] - *value, u64::min);
                rows().for_each(|row| room[row] -= rise);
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
