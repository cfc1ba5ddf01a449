//! Goes through the solutions that are light on one information set.
//!
//! Only the 32 press counts of the set's sample are kept up to date, and the last few presses come
//! from a table of suffixes. So ruling a solution out takes a handful of vector instructions.
//!
//! Invariant: a solution is skipped only if its presses on the set and on the sample alone reach
//! the cutoff.

use std::sync::OnceLock;

use itertools::Itertools;

use super::set::{SAMPLE, Set};
use crate::algebra::Context;
use crate::algebra::search::best::Best;
use crate::algebra::search::method::Coset;
use crate::algebra::search::tuning::STEPS_PER_CLOCK_CHECK;
use crate::algebra::search::tuning::information::{MAX_SUFFIXES, MIN_PARALLEL_LEVEL};
use crate::algebra::search::{Code, Price};
use crate::puzzle::Digits;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::simd::{Isa, add_multiple, add_residues};

type Sample = [u8; SAMPLE];

/// Every way to press the unit pivots up to some weight. The ways that use only late pivots come
/// first, so those from any pivot on are a prefix of the table.
#[derive(Default)]
struct Suffixes {
    samples: Vec<Sample>,
    weights: Vec<u8>,
    /// For each entry: its first pivot, how often that is pressed, and the rest as an entry of the
    /// table for the remaining weight. Entry 0 presses nothing.
    links: Vec<(usize, u8, usize)>,
    /// For each pivot, how many entries press no earlier one.
    counts: Vec<usize>,
}

/// The state of an enumeration that all threads share.
struct Enumeration<'a> {
    set: &'a Set,
    level: usize,
    code: &'a Code,
    origin: &'a Digits,
    best: &'a Best,
    deadline: Deadline<'a>,
    /// A table of suffixes for each weight.
    suffixes: Vec<Suffixes>,
    /// Each pivot's whole row, and last the set's origin, once needed.
    full_rows: Vec<OnceLock<Digits>>,
}

/// Where one thread has got to in the enumeration.
struct Path {
    /// Each pivot whose row is in, and how often.
    taken: Vec<(usize, u8)>,
    cutoff: Price,
    work: usize,
}

#[inline(always)]
fn plus(mut sample: Sample, other: &Sample, states: u8) -> Sample {
    add_residues(&mut sample, other, states);
    sample
}

#[inline(always)]
fn presses(sample: &Sample) -> u32 {
    Isa::best().sum_bytes(sample)
}

/// The table for the next weight, if it is small enough.
fn next_suffixes(set: &Set, lighter: &[Suffixes]) -> Option<Suffixes> {
    let mut table = Suffixes {
        samples: vec![[0; SAMPLE]],
        weights: vec![0],
        links: vec![(0, 0, 0)],
        counts: vec![1; set.units + 1],
    };
    for (index, pivot) in set.pivots.iter().enumerate().rev() {
        let mut sample = [0; SAMPLE];
        for times in 1..set.states {
            let weight = usize::from(times) * pivot.weight;
            let Some(left) = lighter.len().checked_sub(weight) else { break };
            sample = plus(sample, &pivot.row.sample, set.states);
            for entry in 0..lighter.get(left).unwrap_or(&table).counts[index + 1] {
                let rest = lighter.get(left).unwrap_or(&table);
                let (sum, weight) = (
                    plus(sample, &rest.samples[entry], set.states),
                    rest.weights[entry] + weight as u8,
                );
                table.samples.push(sum);
                table.weights.push(weight);
                table.links.push((index, times, entry));
            }
        }
        table.counts[index] = Some(table.samples.len()).filter(|&count| count <= MAX_SUFFIXES)?;
    }
    Some(table)
}

/// Offers every wanted solution that weighs at most `level` on the set. Returns whether no solution
/// weighs more.
pub(super) fn run(
    set: &Set,
    level: usize,
    Coset { code, origin, best }: &Coset,
    context: &Context,
) -> Result<bool, Stopped> {
    let mut suffixes = Vec::new();
    while set.units == set.pivots.len()
        && 2 * suffixes.len() <= level
        && let Some(table) = next_suffixes(set, &suffixes)
    {
        suffixes.push(table);
    }
    let full_rows = (0..=set.pivots.len()).map(|_| OnceLock::new()).collect();
    let all = Enumeration {
        set,
        level,
        code,
        origin,
        best,
        deadline: context.deadline,
        suffixes,
        full_rows,
    };
    let path = || best.cutoff().map(|cutoff| Path { taken: Vec::new(), cutoff, work: 0 });
    if level < MIN_PARALLEL_LEVEL {
        all.walk(0, level, set.origin.sample, &mut path()?)?;
    } else {
        all.stop_pressing(level, set.origin.sample, &mut path()?)?;
        context.threads.each(
            set.units as u64,
            context.deadline,
            || (),
            |(), first| all.press(first as usize, level, set.origin.sample, &mut path()?),
        )?;
    }
    Ok(set.heaviest() <= level)
}

impl Enumeration<'_> {
    /// Presses the unit pivots from `from` on in every way, with `left` weight to spend.
    fn walk(
        &self,
        from: usize,
        left: usize,
        sample: Sample,
        path: &mut Path,
    ) -> Result<(), Stopped> {
        if left < self.suffixes.len() {
            return self.scan(from, left, sample, path);
        }
        self.stop_pressing(left, sample, path)?;
        (from..self.set.units).try_for_each(|first| self.press(first, left, sample, path))
    }

    /// As `walk`, for the ways that start with the pivot `first`.
    #[inline]
    fn press(
        &self,
        first: usize,
        left: usize,
        mut sample: Sample,
        path: &mut Path,
    ) -> Result<(), Stopped> {
        let pivot = &self.set.pivots[first];
        for times in 1..self.set.states {
            let Some(left) = left.checked_sub(usize::from(times) * pivot.weight) else { break };
            sample = plus(sample, &pivot.row.sample, self.set.states);
            path.taken.push((first, times));
            self.walk(first + 1, left, sample, path)?;
            path.taken.pop();
        }
        Ok(())
    }

    #[inline]
    fn spend(&self, work: usize, path: &mut Path) -> Result<(), Stopped> {
        path.work += work;
        if path.work > STEPS_PER_CLOCK_CHECK {
            (path.work, path.cutoff) = (0, self.best.cutoff()?);
            self.deadline.check()?;
        }
        Ok(())
    }

    /// With `spent` weight on the set, a wanted solution has fewer presses than this in the sample.
    #[inline]
    fn allowed(&self, spent: usize, cutoff: Price) -> u32 {
        let rest = cutoff.saturating_sub(spent as Price * self.set.unit);
        if self.set.sample_price == 1 { rest } else { rest.div_ceil(self.set.sample_price) }
            .min(u32::MAX.into()) as u32
    }

    fn scan(
        &self,
        from: usize,
        left: usize,
        sample: Sample,
        path: &mut Path,
    ) -> Result<(), Stopped> {
        let (table, states, spent) = (&self.suffixes[left], self.set.states, self.level - left);
        let (allowed, count) = (self.allowed(spent, path.cutoff), table.counts[from]);
        let mut next = 0;
        while let Some(skipped) = Isa::best().run(
            #[inline(always)]
            |isa| {
                for (skipped, suffix) in table.samples[next..count].iter().enumerate() {
                    if isa.sum_bytes(&plus(sample, suffix, states)) < allowed {
                        return Some(skipped);
                    }
                }
                None
            },
        ) {
            let (mut entry, depth) = (next + skipped, path.taken.len());
            next = entry + 1;
            if presses(&plus(sample, &table.samples[entry], states))
                < self.allowed(spent + usize::from(table.weights[entry]), path.cutoff)
            {
                let mut left = left;
                while entry > 0 {
                    let (pivot, times, rest) = self.suffixes[left].links[entry];
                    path.taken.push((pivot, times));
                    (left, entry) =
                        (left - usize::from(times) * self.set.pivots[pivot].weight, rest);
                }
                self.offer(path)?;
                path.taken.truncate(depth);
            }
        }
        self.spend(count + 8, path)
    }

    /// Leaves the remaining unit pivots alone, and goes on to the others.
    fn stop_pressing(&self, left: usize, sample: Sample, path: &mut Path) -> Result<(), Stopped> {
        let mut later = self.set.origin.later.clone();
        for &(pivot, times) in path.taken.iter().filter(|_| self.set.units < self.set.pivots.len())
        {
            add_multiple(
                Isa::best(),
                &mut later,
                &self.set.pivots[pivot].row.later,
                times,
                self.set.states,
            );
        }
        self.settle(self.set.units, left, sample, later, path)
    }

    /// Gives each pivot from `index` on every count that the earlier ones allow it.
    fn settle(
        &self,
        index: usize,
        left: usize,
        mut sample: Sample,
        mut later: Vec<u8>,
        path: &mut Path,
    ) -> Result<(), Stopped> {
        self.spend(16, path)?;
        let Some(pivot) = self.set.pivots.get(index) else {
            let is_wanted = presses(&sample) < self.allowed(self.level - left, path.cutoff);
            return if is_wanted { self.offer(path) } else { Ok(()) };
        };
        for times in 0..self.set.states / pivot.lead {
            let count = later[index - self.set.units];
            if let Some(left) = left.checked_sub(usize::from(count) * pivot.weight) {
                path.taken.push((index, times));
                self.settle(index + 1, left, sample, later.clone(), path)?;
                path.taken.pop();
            }
            sample = plus(sample, &pivot.row.sample, self.set.states);
            add_residues(&mut later, &pivot.row.later, self.set.states);
        }
        Ok(())
    }

    /// Builds the whole solution that the path stands at.
    #[cold]
    fn offer(&self, path: &mut Path) -> Result<(), Stopped> {
        let Set { pivots, origin, states, .. } = self.set;
        let whole = |index: usize| {
            if let Some(whole) = self.full_rows[index].get() {
                return Ok(whole);
            }
            let (coefficients, mut sum) = match pivots.get(index) {
                Some(pivot) => (&pivot.row.coefficients, Digits::filled(*states, self.code.len, 0)),
                None => (&origin.coefficients, self.origin.clone()),
            };
            for row in coefficients.iter().positions(|&times| times > 0) {
                self.code.add(&mut sum, row, coefficients[row]);
                if self.code.len > STEPS_PER_CLOCK_CHECK {
                    self.deadline.check()?;
                }
            }
            Ok(self.full_rows[index].get_or_init(|| sum))
        };
        let mut solution = whole(pivots.len())?.clone();
        for &(pivot, times) in path.taken.iter().filter(|(_, times)| *times > 0) {
            solution.add_multiple(whole(pivot)?, times, *states);
        }
        let price = self.code.prices.of(&solution);
        if price < path.cutoff {
            path.cutoff = self.best.offer(price, solution)?;
        }
        self.spend(32 + self.code.len / 64, path)
    }
}
