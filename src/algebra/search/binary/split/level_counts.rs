//! How many assignments each level holds, and so what a round of the sieve would cost.
//!
//! Invariant: what is proven depends only on which levels are empty. The counts only affect speed.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Split;
use super::cells::CLASSES;
use super::class::Class;
use super::levels::{Scale, ScaledWeight};
use super::order::Order;
use super::ranking::Ranking;
use crate::algebra::search::Nanos;
use crate::algebra::search::tuning::split::{PER_ENTRY, PER_ORDER, PER_PAIR};

pub(super) struct LevelCounts<'a> {
    split: &'a Split,
    scale: Scale,
    /// For each class, how many assignments lie below each level.
    below: [Vec<f64>; CLASSES],
    /// A ranking for each order of the classes.
    pub rankings: Vec<Ranking>,
}

/// The work of one order in one round.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    pub pairs: f64,
    /// How many listed assignments of the third class are light enough for an average pair.
    pub thirds: f64,
    pub sorting: Nanos,
    pub sifting: Nanos,
}

impl<'a> LevelCounts<'a> {
    /// Counts the levels. `counts` gives how many assignments of a representative have each weight.
    pub fn new(
        split: &'a Split,
        scale: Scale,
        counts: impl Fn(usize) -> BTreeMap<u64, f64>,
    ) -> Self {
        let below = split.classes.each_ref().map(|class| {
            let mut below = vec![0.0; scale.top as usize + 2];
            for (weight, count) in counts(class.representative) {
                below[scale.level(class.representative, weight) as usize + 1] += count;
            }
            (1..below.len()).for_each(|level| below[level] += below[level - 1]);
            below
        });
        let mut level_counts = Self { split, scale, below, rankings: Vec::new() };
        let rank = |order| {
            Ranking::new(order, &split.classes, scale.top, |class, from| {
                level_counts.occupied(class, from)
            })
        };
        level_counts.rankings = split.orders().map(rank).collect();
        level_counts
    }

    pub fn up_to(&self, class: usize, level: ScaledWeight) -> f64 {
        self.below[class][(level.clamp(-1, self.scale.top) + 1) as usize]
    }

    fn between(&self, class: usize, first: ScaledWeight, last: ScaledWeight) -> f64 {
        (self.up_to(class, last) - self.up_to(class, first - 1)).max(0.0)
    }

    /// The first level, from `from` up, that is not known to be empty.
    pub fn occupied(&self, class: usize, from: ScaledWeight) -> ScaledWeight {
        let is_empty = |&level: &ScaledWeight| {
            level <= self.scale.top && self.between(class, level, level) == 0.0
        };
        from + (from..).take_while(is_empty).count() as ScaledWeight
    }

    /// The highest total at which a solution's two lightest classes are sure to be listed.
    pub fn reach(&self) -> ScaledWeight {
        let unlisted = |ranking: &Ranking| {
            self.occupied(ranking.order.first, 0) - ranking.last_first(self.scale.top + 1, 0)
        };
        self.rankings.iter().map(unlisted).fold(ScaledWeight::MAX, ScaledWeight::min) - 1
    }

    /// The highest second level and the highest third that an order needs.
    pub fn last_levels(&self, ranking: &Ranking, total: ScaledWeight) -> [ScaledWeight; 2] {
        let first = self.occupied(ranking.order.first, 0);
        let second = self.occupied(ranking.order.second, first + ranking.gap);
        [ranking.last_second(first, total), ranking.last_third(total - first - second)]
    }

    pub fn load(&self, ranking: &Ranking, total: ScaledWeight) -> Load {
        let (classes, Order { first, second, third }) = (&self.split.classes, ranking.order);
        let (mut pairs, mut unsieved, mut thirds) = (0.0, 0.0, 0.0);
        for level in self.occupied(first, 0)..=(total / 4).min(self.scale.top) {
            let orbits =
                self.between(first, level, level) / classes[first].from_representative.len() as f64;
            let (room, least, last) =
                (total - level, level + ranking.gap, ranking.last_second(level, total));
            let partners = orbits * self.between(second, least, last);
            pairs += partners;
            // The counts grow steeply with the level, so most seconds are just below the last
            // level.
            thirds +=
                partners * self.up_to(third, ranking.last_third(room - (level + 3 * last) / 4));
            unsieved +=
                orbits * self.between(second, least, last.min(room - ranking.unlisted_room()));
        }
        if pairs == 0.0 {
            return Load::default();
        }
        let [last_second, last_third] = self.last_levels(ranking, total);
        let entries = self.up_to(second, last_second) + self.up_to(third, last_third);
        Load {
            pairs,
            thirds: thirds / pairs,
            sorting: PER_ORDER + entries * PER_ENTRY,
            sifting: pairs * PER_PAIR + unsieved * classes[third].weighing_nanos(),
        }
    }

    /// The time of a round.
    pub fn nanos(&self, total: ScaledWeight) -> Nanos {
        let loads = self.rankings.iter().map(|ranking| self.load(ranking, total));
        loads.map(|load| load.sorting + load.sifting).sum()
    }

    /// The total level at which the search will probably end: that of `best`, or if it is less, the
    /// least total that some solution would have if the classes were independent but for their
    /// parity checks.
    pub fn likely_end(&self, best: u64) -> ScaledWeight {
        let mut by_total = vec![1.0];
        for below in &self.below {
            let mut sums = vec![0.0; by_total.len() + below.len()];
            for (level, (before, after)) in below.iter().tuple_windows().enumerate() {
                let shifted = sums[level..].iter_mut().zip(&by_total);
                shifted.for_each(|(sum, count)| *sum += count * (after - before));
            }
            by_total = sums;
        }
        let Split { classes, nullity, automorphisms, .. } = self.split;
        let checks = classes.iter().map(Class::rank).sum::<usize>() - nullity;
        let (needed, mut so_far) = ((checks as f64).exp2() * automorphisms.len() as f64, 0.0);
        let by_chance = by_total.into_iter().take_while(|count| {
            so_far += count;
            so_far < needed
        });
        self.scale.total(best).min(by_chance.count() as ScaledWeight)
    }

    /// The highest total from `first` to `last` whose round is within `budget`, or else `first`.
    pub fn furthest(&self, first: ScaledWeight, last: ScaledWeight, budget: Nanos) -> ScaledWeight {
        let totals = (first + 1..=last).collect_vec();
        first + totals.partition_point(|&total| self.nanos(total) <= budget) as ScaledWeight
    }
}
