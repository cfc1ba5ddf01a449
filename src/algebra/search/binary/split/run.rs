//! The stages of the class split: list the light assignments, then sieve in rounds of rising
//! weight.
//!
//! Invariant: every solution that weighs less than `lower_bound` has been offered.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use itertools::Itertools;

use super::cells::CLASSES;
use super::level_counts::LevelCounts;
use super::levels::{Lists, Scale, ScaledWeight};
use super::listing::{ListingJob, Sample};
use super::sieve::{Round, Sieve};
use super::{Budget, Limits, Split};
use crate::algebra::Context;
use crate::algebra::search::binary::Incumbent;
use crate::algebra::search::stage::{Job, Stage};
use crate::algebra::search::tuning::split::{LIST_GROWTH, ROUND_GROWTH};
use crate::algebra::search::{Bound, Nanos};
use crate::support::deadline::Stopped;
use crate::support::simd::Chunks;

/// The cost of all the rounds together, over that of the last.
const REPEATS: f64 = ROUND_GROWTH / (ROUND_GROWTH - 1.0);

struct SplitSearch<'a> {
    split: &'a Split,
    best: &'a Incumbent,
    limits: Limits,
    budget: &'a Budget,
    context: &'a Context<'a>,
    lower_bound: u64,
    /// What the next round may cost.
    round_budget: Nanos,
}

impl Split {
    /// Leaves the answer in `best`, unless time, the budget or memory runs out.
    pub(in crate::algebra::search::binary) fn search(
        &self,
        best: &Incumbent,
        limits: Limits,
        budget: &Budget,
        context: &Context,
    ) -> Bound {
        let mut run = SplitSearch {
            split: self,
            best,
            limits,
            budget,
            context,
            lower_bound: self.lower_bound(),
            round_budget: limits.first_round,
        };
        run.finish().map_or(Bound::AtLeast(run.lower_bound), |()| Bound::First)
    }
}

impl<'a> SplitSearch<'a> {
    /// Whether the bound is strictly past the best weight, so that every tie has been seen.
    fn is_finished(&self) -> bool {
        self.lower_bound > self.best.limit()
    }

    fn finish(&mut self) -> Result<(), Stopped> {
        let longest = self.limits.max_entries;
        let longer = |&len: &usize| (len < longest).then(|| (len * LIST_GROWTH).min(longest));
        for entries in
            std::iter::successors(Some(self.limits.first_entries.min(longest).max(1)), longer)
        {
            let samples = self.sample(entries)?;
            let lists = self.list(&samples)?;
            self.sieve(&lists, samples.values().all(|sample| sample.is_whole))?;
            if self.is_finished() {
                return Ok(());
            }
        }
        Err(Stopped)
    }

    fn chunks(&self, class: usize) -> Chunks {
        self.split.classes[class].objective.chunks(self.limits.max_chunk_bits)
    }

    /// A sample of each representative class.
    fn sample(&self, entries: usize) -> Result<BTreeMap<usize, Sample>, Stopped> {
        let representatives = self
            .split
            .representatives()
            .map(|representative| (representative, OnceLock::new()))
            .collect_vec();
        let Context { threads, deadline, .. } = *self.context;
        threads.each(
            representatives.len() as u64,
            deadline,
            || (),
            |(), index| {
                let (representative, slot) = &representatives[index as usize];
                let sample = Sample::new(
                    &self.split.classes[*representative],
                    self.chunks(*representative),
                    entries as f64,
                    deadline,
                )?;
                slot.get_or_init(|| sample);
                Ok(())
            },
        )?;
        Ok(representatives
            .into_iter()
            .filter_map(|(representative, slot)| Some((representative, slot.into_inner()?)))
            .collect())
    }

    fn list(&mut self, samples: &BTreeMap<usize, Sample>) -> Result<Lists<'a>, Stopped> {
        let classes = &self.split.classes;
        let job = |(&representative, sample): (&usize, &Sample)| ListingJob {
            class: &classes[representative],
            chunks: self.chunks(representative),
            cut: sample.cut,
            most_entries: 2 * self.limits.max_entries,
            by_weight: Default::default(),
        };
        let jobs = samples.iter().map(job).collect_vec();
        self.run_stage(&jobs, &|| self.likely_sieving(samples))?;
        let (mut cuts, mut orbits) = ([0; CLASSES], <[BTreeMap<_, _>; CLASSES]>::default());
        for (&representative, job) in samples.keys().zip(jobs) {
            (cuts[representative], orbits[representative]) =
                (job.cut, job.by_weight.into_inner().expect("no search panics"));
        }
        let lists = Lists::new(classes, cuts, orbits);
        self.lower_bound = self.lower_bound.max(lists.lower_bound);
        Ok(lists)
    }

    fn likely_sieving(&self, samples: &BTreeMap<usize, Sample>) -> Nanos {
        let scale = Scale::new(self.split.classes.each_ref().map(|class| {
            let Sample { counts, cut, .. } = &samples[&class.representative];
            [*counts.keys().next().unwrap_or(cut), *cut]
        }));
        let level_counts = LevelCounts::new(self.split, scale, |representative| {
            samples[&representative].counts.clone()
        });
        REPEATS * level_counts.nanos(level_counts.likely_end(self.best.limit()))
    }

    /// Runs rounds of the sieve until the search is finished, or needs longer lists than these.
    fn sieve(&mut self, lists: &Lists, are_whole: bool) -> Result<(), Stopped> {
        let (split, scale) = (self.split, lists.scale);
        let level_counts =
            LevelCounts::new(split, scale, |representative| lists.counts(representative));
        let reach = if are_whole { ScaledWeight::MAX } else { level_counts.reach() };
        while !self.is_finished() && scale.total(self.lower_bound) <= reach {
            let last = scale.total(self.best.limit());
            let total = match last <= reach
                && level_counts.nanos(last) <= ROUND_GROWTH * self.round_budget
            {
                true => last,
                false => level_counts.furthest(
                    scale.total(self.lower_bound),
                    last.min(reach),
                    self.round_budget,
                ),
            };
            let weight = scale.weight(total).min(self.best.limit());
            let round = Round {
                split,
                lists,
                level_counts: &level_counts,
                weight,
                best: self.best,
                budget: self.budget,
            };
            let jobs = level_counts
                .rankings
                .iter()
                .filter_map(|ranking| Sieve::new(round, ranking, self.limits.fewest_buckets));
            let later = || match level_counts.likely_end(self.best.limit()).max(total + 1).min(last)
            {
                end if end == total => 0.0,
                end if end <= reach => REPEATS * level_counts.nanos(end),
                _ => split.total_nanos(),
            };
            self.run_stage(&jobs.collect_vec(), &later)?;
            self.lower_bound = weight + 1;
            self.round_budget = ROUND_GROWTH * self.round_budget.max(level_counts.nanos(total));
        }
        Ok(())
    }

    /// Runs the jobs of one stage. `later` estimates the work that will follow it, for a forecast.
    fn run_stage(&self, jobs: &[impl Job], later: &dyn Fn() -> Nanos) -> Result<(), Stopped> {
        self.budget.spend(jobs.iter().map(Job::nanos).sum())?;
        let later = self.context.hooks.forecast.map_or(0.0, |_| later());
        let report = || {
            self.context
                .hooks
                .report(self.lower_bound.min(self.best.lightest()), self.best.lightest())
        };
        let (subject, shortest_unit) = (&|| self.split.fingerprint(), self.limits.shortest_unit);
        Stage { jobs, subject, shortest_unit, later, on_unit: &report }.run(self.context)
    }
}
