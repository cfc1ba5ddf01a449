//! One information set: the code in Howell form on some chosen buttons.
//!
//! Invariant: the unit pivots, whose press count can be anything, come first, and no other row
//! presses them. With a composite number of states there may be later pivots, whose count the
//! earlier rows fix modulo the pivot's `lead`.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::algebra::howell::{Generator, Howell};
use crate::algebra::search::tuning::information::*;
use crate::algebra::search::{Code, Nanos, Price};
use crate::puzzle::Digits;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::simd::{Isa, add_multiple};

/// How many buttons outside the set make up its sample. Their press counts rule most solutions out
/// without building them.
pub(super) const SAMPLE: usize = 32;

pub(super) struct Set {
    pub states: u8,
    pub pivots: Vec<Pivot>,
    /// How many of the pivots have a `lead` of 1.
    pub units: usize,
    /// The solution that presses each pivot least.
    pub origin: Vector,
    /// The least price of a press among the buttons of the sample, and how many buttons that has.
    pub sample_price: Price,
    sample_len: usize,
    /// The price of one level.
    pub unit: Price,
    /// How many solutions weigh at most 0, 1, 2 … on the set.
    counts: Vec<f64>,
    pub reached: Price,
}

pub(super) struct Pivot {
    pub row: Vector,
    /// What the row adds at its pivot.
    pub lead: u8,
    /// The price of a press of this pivot, or 0 if the button is assigned to another set.
    price: Price,
    /// The price in units, rounded down.
    pub weight: usize,
}

/// The part of a solution or a row that the enumeration needs, and how to build the rest.
pub(super) struct Vector {
    pub sample: [u8; SAMPLE],
    /// The vector's press counts at the pivots that are not units.
    pub later: Vec<u8>,
    /// How often each of the code's rows is added to make this vector.
    pub coefficients: Vec<u8>,
}

fn eliminate(
    code: &Code,
    buttons: &[usize],
    deadline: Deadline,
) -> Result<Vec<Generator>, Stopped> {
    let rows = (0..code.rows()).map(|row| code.values(row, buttons.iter().copied()));
    let mut rows = Howell::tracking(code.states, rows, deadline)?.into_generators(deadline)?;
    rows.retain(|row| row.pivot < buttons.len());
    Ok(rows)
}

impl Set {
    /// Picks pivots among `buttons` as far as it can, and assigns to this set those that are not
    /// `assigned` yet. `others` may serve in the sample.
    pub fn new(
        code: &Code,
        origin: &Digits,
        mut buttons: Vec<usize>,
        others: &[usize],
        assigned: &mut FxHashSet<usize>,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        // The code's own pivots always complete a set.
        buttons.extend(others.iter().copied().chain((0..code.rows()).map(|row| code.pivot(row))));
        let (mut buttons, states) = (buttons.into_iter().unique().collect_vec(), code.states);
        let mut retries = UNIT_RETRIES;
        let rows = loop {
            let rows = eliminate(code, &buttons, deadline)?;
            let has_all_units = rows.iter().all(|row| row.order == states);
            if has_all_units || (retries == 0 && rows.is_sorted_by_key(|row| row.order < states)) {
                break rows;
            }
            // Reorder the buttons with the unit pivots first. They stay units there, so each round
            // gains a unit or is the last. While retries remain, the other pivots are also moved to
            // the back, in the hope that units take their place.
            let rank = |&(column, button): &(usize, usize)| match rows
                .binary_search_by_key(&column, |row| row.pivot)
            {
                Ok(row) if rows[row].order == states => (0, false),
                pivot => {
                    (1 + usize::from(assigned.contains(&button)), pivot.is_ok() && retries > 0)
                }
            };
            buttons = buttons
                .into_iter()
                .enumerate()
                .sorted_by_key(rank)
                .map(|(_, button)| button)
                .collect();
            retries -= usize::from(retries > 0);
        };
        let units = rows.partition_point(|row| row.order == states);
        let is_pivot = |column: &usize| rows.binary_search_by_key(column, |row| row.pivot).is_ok();
        let sample =
            (0..buttons.len()).filter(|column| !is_pivot(column)).take(SAMPLE).collect_vec();
        let vector = |values: &[u8]| Vector {
            sample: std::array::from_fn(|at| sample.get(at).map_or(0, |&column| values[column])),
            later: rows[units..].iter().map(|row| values[row.pivot]).collect(),
            coefficients: values[buttons.len()..].to_vec(),
        };
        let mut start = buttons
            .iter()
            .map(|&button| origin.get(button))
            .pad_using(buttons.len() + code.rows(), |_| 0)
            .collect_vec();
        for row in &rows[..units] {
            let times = (states - start[row.pivot]) % states;
            add_multiple(Isa::best(), &mut start, &row.values, times, states);
        }
        let pivot = |row: &Generator| {
            let button = buttons[row.pivot];
            let price = if assigned.insert(button) { code.prices.of_press(button) } else { 0 };
            Pivot { row: vector(&row.values), lead: states / row.order, price, weight: 0 }
        };
        Ok(Self {
            states,
            pivots: rows.iter().map(pivot).collect(),
            units,
            origin: vector(&start),
            sample_price: sample
                .iter()
                .map(|&column| code.prices.of_press(buttons[column]))
                .min()
                .unwrap_or(1),
            sample_len: sample.len(),
            unit: 1,
            counts: Vec::new(),
            reached: 0,
        })
    }

    /// How many pivots slow the search down: those that are not units, or are assigned to another
    /// set.
    pub fn defects(&self) -> usize {
        self.pivots.len() - self.units + self.pivots.iter().filter(|pivot| pivot.price == 0).count()
    }

    pub fn is_mostly_its_own(&self) -> bool {
        2 * self.pivots.iter().filter(|pivot| pivot.price > 0).count() > self.pivots.len()
    }

    /// Measures the pivots in this `unit`.
    pub fn weigh(&mut self, unit: Price) {
        let mut counts = vec![0.0; LEVELS];
        counts[0] = 1.0;
        for pivot in &mut self.pivots {
            pivot.weight = (pivot.price / unit).min(LEVELS as Price) as usize;
            let steps = (1..self.states / pivot.lead)
                .map(|times| usize::from(times * pivot.lead) * pivot.weight);
            for level in (0..LEVELS).rev() {
                counts[level] += steps
                    .clone()
                    .map_while(|step| level.checked_sub(step))
                    .map(|lower| counts[lower])
                    .sum::<f64>();
            }
        }
        (1..LEVELS).for_each(|level| counts[level] += counts[level - 1]);
        (self.counts, self.unit) = (counts, unit);
    }

    /// The most that any solution weighs on this set.
    pub fn heaviest(&self) -> usize {
        self.pivots.iter().map(|pivot| pivot.weight * usize::from(self.states - 1)).sum()
    }

    /// The time that it takes to offer every solution that weighs less than `levels` on the set.
    pub fn time_of(&self, levels: usize, code: &Code, cutoff: Price) -> Nanos {
        let Some(level) = levels.checked_sub(1) else { return 0.0 };
        let count = self.counts.get(level).copied().unwrap_or(Nanos::INFINITY);
        let mean_sample =
            self.sample_price * self.sample_len as Price * Price::from(self.states - 1) / 2;
        let left = cutoff.saturating_sub(level.min(self.heaviest() / 2) as Price * self.unit);
        let is_sample_decisive =
            (left as f64) < (mean_sample as f64 * DECISIVE_SAMPLE_SHARE).floor();
        let rows_added = (level + self.pivots.len() - self.units + 1) as f64;
        let building = BUILD_START + (BUILD_PER_ROW + code.bytes() * BUILD_PER_BYTE) * rows_added;
        let visiting =
            if self.units < self.pivots.len() { PER_SOLUTION_WITHOUT_UNITS } else { PER_SOLUTION };
        let (each, full_rows) = match is_sample_decisive {
            true => (visiting, level as f64 + 1.0),
            false => (visiting + building, count.min(self.pivots.len() as f64)),
        };
        LEVEL_START
            + count * each
            + full_rows * code.rows() as f64 * code.bytes() * FULL_ROW_PER_BYTE
    }

    /// As `time_of`, but zero if those levels have been enumerated already.
    pub fn time_to(&self, levels: usize, unit: Price, code: &Code, cutoff: Price) -> Nanos {
        if self.reached >= levels as Price * unit {
            0.0
        } else {
            self.time_of(levels, code, cutoff)
        }
    }
}
