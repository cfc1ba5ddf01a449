//! The dual simplex method with bounded variables, on a dense tableau.
//!
//! The variables are the unknowns, whose weighted sum is maximised, and then the slack of each limit.
//!
//! Invariant: each variable outside the basis sits at the end of its range that favours the sum.
//! So once those in the basis are within their ranges too, the sum is the largest possible.

use crate::support::deadline::Deadline;

const EPSILON: f64 = 1e-7;
/// Degenerate pivots can cycle. Giving up only weakens a bound.
const MAX_PIVOTS: usize = 1000;

pub(super) struct Tableau {
    ranges: Vec<(f64, f64)>,
    values: Vec<f64>,
    /// The variable of each row, and of each column.
    basic: Vec<usize>,
    others: Vec<usize>,
    /// How each row's variable, and in a last row the sum, moves with each column's.
    slopes: Vec<f64>,
}

impl Tableau {
    pub fn new(most: &[u64], worth: &[u64], limits: &[(Vec<usize>, u64)]) -> Self {
        let mut ranges: Vec<_> = most.iter().map(|&most| (0.0, most as f64)).collect();
        let (mut values, mut slopes): (Vec<_>, _) = (
            most.iter().map(|&most| most as f64).collect(),
            Vec::with_capacity((limits.len() + 1) * most.len()),
        );
        for (unknowns, limit) in limits {
            ranges.push((0.0, f64::INFINITY));
            values
                .push(*limit as f64 - unknowns.iter().map(|&unknown| values[unknown]).sum::<f64>());
            let start = slopes.len();
            slopes.resize(start + most.len(), 0.0);
            unknowns.iter().for_each(|&unknown| slopes[start + unknown] = -1.0);
        }
        slopes.extend(worth.iter().map(|&worth| worth as f64));
        let (basic, others) = ((most.len()..values.len()).collect(), (0..most.len()).collect());
        Self { ranges, values, basic, others, slopes }
    }

    pub fn values(&self) -> &[f64] {
        &self.values[..self.others.len()]
    }

    pub fn range(&self, unknown: usize) -> (u64, u64) {
        (self.ranges[unknown].0 as u64, self.ranges[unknown].1 as u64)
    }

    /// Narrows or widens the range of an unknown.
    pub fn set_range(&mut self, unknown: usize, (low, high): (u64, u64)) {
        let (low, high) = (low as f64, high as f64);
        self.ranges[unknown] = (low, high);
        if let Some(col) = self.others.iter().position(|&other| other == unknown) {
            let end = if self.row(self.basic.len())[col] > 0.0 { high } else { low };
            self.shift(col, end - self.values[unknown]);
        }
    }

    /// The limits that hold the sum back, each with what one more of it would add.
    pub fn multipliers(&self) -> impl Iterator<Item = (usize, f64)> {
        let gains = self.others.iter().zip(self.row(self.basic.len()));
        gains.filter_map(|(variable, gain)| {
            Some((variable.checked_sub(self.others.len())?, (-gain).max(0.0)))
        })
    }

    /// Pivots until the sum is largest. Stopping early only weakens a bound.
    pub fn optimise(&mut self, deadline: Deadline) {
        for _ in (0..MAX_PIVOTS).take_while(|_| !deadline.expired()) {
            let shortfall = |&variable: &usize| {
                let ((low, high), value) = (self.ranges[variable], self.values[variable]);
                value.clamp(low, high) - value
            };
            let worst = self
                .basic
                .iter()
                .map(shortfall)
                .enumerate()
                .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
            let Some((row, needed)) = worst.filter(|(_, needed)| needed.abs() > EPSILON) else {
                return;
            };
            let Some(col) = self.entering(row, needed) else { return };
            self.shift(col, needed / self.row(row)[col]);
            self.pivot(row, col);
        }
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.slopes[row * self.others.len()..][..self.others.len()]
    }

    /// The column that moves a row's variable as `needed`, at the least loss to the sum.
    fn entering(&self, row: usize, needed: f64) -> Option<usize> {
        let (slopes, gains) = (self.row(row), self.row(self.basic.len()));
        let helps = |&col: &usize| {
            let ((low, high), value) =
                (self.ranges[self.others[col]], self.values[self.others[col]]);
            let room = if slopes[col] * needed > 0.0 { high - value } else { value - low };
            slopes[col].abs() > EPSILON && room > EPSILON
        };
        // Of equal losses, the steepest slope is the most stable.
        let loss = |&col: &usize| (gains[col].abs() + EPSILON) / slopes[col].abs();
        (0..slopes.len()).filter(helps).min_by(|a, b| loss(a).total_cmp(&loss(b)))
    }

    fn shift(&mut self, col: usize, by: f64) {
        self.values[self.others[col]] += by;
        for (&variable, slopes) in self.basic.iter().zip(self.slopes.chunks(self.others.len())) {
            self.values[variable] += by * slopes[col];
        }
    }

    fn pivot(&mut self, row: usize, col: usize) {
        let pivot = self.row(row)[col];
        let mut solved: Vec<f64> = self.row(row).iter().map(|slope| -slope / pivot).collect();
        solved[col] = 1.0 / pivot;
        for (at, slopes) in self.slopes.chunks_mut(solved.len()).enumerate() {
            let factor = std::mem::take(&mut slopes[col]);
            match at == row {
                true => slopes.copy_from_slice(&solved),
                false => {
                    slopes.iter_mut().zip(&solved).for_each(|(slope, part)| *slope += factor * part)
                }
            }
        }
        std::mem::swap(&mut self.basic[row], &mut self.others[col]);
    }
}
