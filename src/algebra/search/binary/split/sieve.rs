//! The job of one order in one round: pair its first two classes, sift by the third, weigh the
//! rest.
//!
//! Invariant: a work unit reports the first of the lightest solutions in its share, unless another
//! unit has found a lighter one. What it reports is weighed again, so a bad checkpoint cannot make
//! a solution seem lighter than it is.

use itertools::Itertools;

use super::buckets::{First, Key, SLOTS, Seconds, Tables, Third};
use super::cells::CLASSES;
use super::level_counts::{LevelCounts, Load};
use super::levels::{Lists, ScaledWeight};
use super::order::{Completion, Order};
use super::ranking::Ranking;
use super::{Budget, Split, to_words};
use crate::algebra::kernel::BasisChoice;
use crate::algebra::search::Nanos;
use crate::algebra::search::binary::Incumbent;
use crate::algebra::search::stage::{Job, WorkUnit};
use crate::algebra::search::tuning::split::*;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::simd::Isa;

/// What the jobs of a round share.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub split: &'a Split,
    pub lists: &'a Lists<'a>,
    pub level_counts: &'a LevelCounts<'a>,
    /// The round finds every solution that weighs this or less.
    pub weight: u64,
    pub best: &'a Incumbent,
    pub budget: &'a Budget,
}

pub(super) struct Sieve<'a> {
    round: Round<'a>,
    ranking: &'a Ranking,
    load: Load,
    buckets: usize,
    most_units: u64,
    /// The time to weigh one class.
    weighing: Nanos,
}

pub(super) struct Sorted {
    /// The buckets of the first class that are not empty, with their numbers.
    firsts: Vec<(usize, Vec<First>)>,
    seconds: Vec<Seconds>,
    thirds: Vec<Vec<Third>>,
    completion: Completion,
}

impl<'a> Sieve<'a> {
    /// The job of sifting one order, or `None` if there is no pair to sift.
    pub fn new(round: Round<'a>, ranking: &'a Ranking, fewest_buckets: usize) -> Option<Self> {
        let load = round.level_counts.load(ranking, round.lists.scale.total(round.weight));
        let sparse = load.thirds * SLOTS_PER_ENTRY / SLOTS as f64;
        let buckets = sparse
            .min((load.pairs / MIN_PAIRS_PER_TILE).sqrt())
            .max(load.pairs / MAX_PAIRS_PER_BUCKET) as usize;
        let buckets = buckets.max(fewest_buckets).next_power_of_two();
        let worthwhile = (load.sifting / (MIN_SIFTING_OVER_SORTING * load.sorting)) as usize;
        let most_units = worthwhile.clamp(fewest_buckets, buckets) as u64;
        let weighing = round.split.classes[ranking.order.third].weighing_nanos();
        (load.pairs > 0.0).then_some(Self { round, ranking, load, buckets, most_units, weighing })
    }

    /// The most that a wanted solution weighs.
    fn limit(&self) -> u64 {
        self.round.weight.min(self.round.best.limit())
    }

    /// Weighs a solution, unless its third class is above `cutoff`, and offers it both to this
    /// unit's `found` and to the shared incumbent. Returns the time taken.
    fn weigh(&self, choice: BasisChoice, cutoff: ScaledWeight, found: &Incumbent) -> Nanos {
        let (Round { split, lists, best, .. }, third) = (self.round, self.ranking.order.third);
        let class = &split.classes[third];
        if lists.scale.level(third, class.weight(choice)) > cutoff {
            return self.weighing;
        }
        // A solution heavier than the round's weight is offered too: if it is the best so far, it
        // tells the later rounds where to stop.
        let weight = split.weight(choice);
        if weight <= best.limit() {
            for image in split.automorphisms.iter().map(|each| each.of_choice(choice)) {
                found.offer(weight, image);
                best.offer(weight, image);
            }
        }
        (1 + CLASSES) as f64 * self.weighing
    }
}

impl Job for Sieve<'_> {
    type Prepared = Sorted;
    const STAGE: &'static str = "sieving";

    fn fingerprint(&self) -> Vec<u64> {
        let (Round { lists, weight, best, .. }, Order { first, second, third }) =
            (self.round, self.ranking.order);
        let order =
            [first, second, third, self.buckets, best.ties_wanted].map(|number| number as u64);
        lists.scale.fingerprint().chain(order).chain([weight]).collect()
    }

    fn nanos(&self) -> Nanos {
        self.load.sorting + self.load.sifting
    }

    fn most_units(&self) -> u64 {
        self.most_units
    }

    fn prepare(&self, deadline: Deadline) -> Result<Sorted, Stopped> {
        let (Round { split, lists, level_counts, .. }, order, buckets) =
            (self.round, self.ranking.order, self.buckets);
        let total = lists.scale.total(self.limit());
        let [last_second, last_third] = level_counts.last_levels(self.ranking, total);
        let room = |class, last| {
            let mean = level_counts.up_to(class, last) / buckets as f64;
            (mean + 3.0 * mean.sqrt()) as usize
        };
        let [first_key, second_key, third_key] = order.keys(&split.classes);

        let mut firsts = (0..buckets).map(|bucket| (bucket, Vec::new())).collect_vec();
        lists.each_orbit(order.first, total / 4, deadline, |level, assignment| {
            let (bucket, key) = Key::new(first_key.apply(assignment), buckets);
            firsts[bucket].1.push(First { key, level, assignment });
        })?;
        firsts.retain(|(_, bucket)| !bucket.is_empty());

        let each = room(order.second, last_second);
        let mut seconds = (0..buckets).map(|_| Seconds::with_capacity(each)).collect_vec();
        lists.each(order.second, last_second, deadline, |level, assignment| {
            let (bucket, key) = Key::new(second_key.apply(assignment), buckets);
            seconds[bucket].push(key, level, assignment);
        })?;

        let each = room(order.third, last_third);
        let mut thirds = (0..buckets).map(|_| Vec::with_capacity(each)).collect_vec();
        lists.each(order.third, last_third, deadline, |level, assignment| {
            let (bucket, key) = Key::new(third_key.apply(assignment), buckets);
            thirds[bucket].push(Third { key, level });
        })?;

        let pair = [order.first, order.second].map(|class| &split.classes[class]);
        Ok(Sorted { firsts, seconds, thirds, completion: Completion::new(pair, split.nullity) })
    }

    /// Gives two words for each choice.
    fn work(
        &self,
        sorted: &Sorted,
        unit: WorkUnit,
        deadline: Deadline,
    ) -> Result<Vec<u64>, Stopped> {
        let Round { lists, best, budget, .. } = self.round;
        let (found, mut unchecked) =
            (Incumbent::new(best.limit(), u64::MAX, best.ties_wanted), 0.0);
        let mut weigh = |first, second, cutoff| {
            for choice in sorted.completion.choices(first, second) {
                unchecked += self.weigh(choice, cutoff, &found);
            }
            if unchecked > WEIGHING_PER_CHECK {
                budget.spend(std::mem::take(&mut unchecked))?;
                deadline.check()?;
            }
            Ok(())
        };
        let mut tables = Tables::new(self.ranking, lists.scale.top);
        for bucket in unit.of(self.buckets as u64).map(|bucket| bucket as usize) {
            deadline.check()?;
            let total = lists.scale.total(self.limit());
            tables.fill(&sorted.thirds[bucket]);
            Isa::best().run(
                #[inline(always)]
                |isa| {
                    for (number, firsts) in &sorted.firsts {
                        let seconds = &sorted.seconds[number ^ bucket];
                        tables.sift(isa, firsts, seconds, total, &mut weigh)?;
                    }
                    Ok(())
                },
            )?;
            tables.clear(&sorted.thirds[bucket]);
        }
        Ok(found.choices().into_iter().flat_map(to_words).collect())
    }

    fn absorb(&self, found: &[u64]) -> Result<(), Stopped> {
        for &[low, high] in found.as_chunks().0 {
            let choice = BasisChoice::from(high) << 64 | BasisChoice::from(low);
            self.round.best.offer(self.round.split.weight(choice), choice);
        }
        Ok(())
    }
}
