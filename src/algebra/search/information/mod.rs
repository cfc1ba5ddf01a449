//! Information sets, after Brouwer and Zimmermann: for light boards, and for many buttons.
//!
//! An information set is a set of buttons whose press counts fix the whole solution. Each button is
//! assigned to at most one set, and a solution's level on a set is what that set's assigned buttons
//! cost. Once every solution up to some level has been enumerated for each set, any other solution
//! is above that level on all of them. So it costs at least the sum of those levels.
//!
//! Invariant: every solution whose assigned buttons in a set cost less than that set's `reached`
//! has been offered.

mod enumerate;
mod set;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;
use web_time::Instant;

use self::set::Set;
use super::method::{Coset, Method, MethodKind};
use super::tuning::information::*;
use super::{Code, Nanos, Price};
use crate::algebra::Context;
use crate::support::deadline::Stopped;
use crate::support::gf2::Bits;

pub(super) static METHOD: MethodKind = MethodKind {
    name: "information sets",
    setup_time: |code| {
        let finding_pool = code.rows() as f64 * code.bytes() * SETUP_PER_BYTE
            + code.len.min(MAX_POOL) as f64 * SETUP_PER_BUTTON;
        Some(finding_pool + time_to_find_set(code))
    },
    set_up: |coset, context| Some(Box::new(InformationSets::new(coset, context).ok()?)),
    setup_share: SHARE,
    side_share: SHARE,
    is_exact: true,
    can_be_saved: false,
};

struct InformationSets {
    /// What the buttons that no quiet pattern presses cost.
    forced: Price,
    /// The buttons that some quiet pattern presses, in random order, and those assigned so far.
    pool: Vec<usize>,
    assigned: FxHashSet<usize>,
    /// The price of one level.
    unit: Price,
    sets: Vec<Set>,
    can_add: bool,
    is_partitioned: bool,
    random: ChaCha8Rng,
}

/// How many buttons a set is chosen from: enough for its pivots and its sample.
fn window(code: &Code) -> usize {
    (CANDIDATES_PER_ROW * code.rows() + 2 * set::SAMPLE).min(code.len)
}

fn time_to_find_set(code: &Code) -> Nanos {
    let (rows, columns) = (code.rows() as f64, (window(code) + 2 * code.rows()) as f64);
    let per_row = columns * (SET_PER_ENTRY + rows * SET_PER_ENTRY_AND_ROW)
        + rows * SET_PER_PAIR_OF_ROWS
        + code.bytes() * SET_PER_BYTE;
    SET_START + rows * per_row
}

impl InformationSets {
    fn new(Coset { code, origin, .. }: &Coset, context: &Context) -> Result<Self, Stopped> {
        let mut movable = Bits::zeros(code.len);
        for row in 0..code.rows() {
            context.deadline.check()?;
            movable = movable.zip_with(&code.support(row), |all, row| all | row);
        }
        let forced = match (code.binary(), origin.bits()) {
            (Some(_), Some(pressed)) => pressed
                .zip_with(&movable, |pressed, movable| pressed & !movable)
                .count_ones()
                .into(),
            _ => origin
                .nonzero()
                .filter(|&(button, _)| !movable.get(button))
                .map(|(button, count)| code.prices.of_press(button) * Price::from(count))
                .sum(),
        };
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut pool = match code.len {
            0..=MAX_POOL => movable.iter_ones().collect_vec(),
            _ => (0..MAX_POOL)
                .map(|_| random.random_range(0..code.len))
                .filter(|&button| movable.get(button))
                .unique()
                .collect(),
        };
        pool.shuffle(&mut random);
        let prices = pool
            .iter()
            .take(PRICES_SAMPLED)
            .map(|&button| code.prices.of_press(button))
            .sorted_unstable()
            .collect_vec();
        let unit = prices
            .get(prices.len() / 2)
            .map_or(1, |median| (median / LEVELS_PER_MEDIAN_PRICE).max(prices[0]));
        Ok(Self {
            is_partitioned: pool.len() >= SCARCE_BUTTONS_PER_ROW * code.rows(),
            forced,
            pool,
            assigned: FxHashSet::default(),
            unit,
            sets: Vec::new(),
            can_add: true,
            random,
        })
    }

    fn searched_below(&self) -> Price {
        self.forced + self.sets.iter().map(|set| set.reached).sum::<Price>()
    }
}

impl Method for InformationSets {
    /// The time that this method would take to reach the cutoff, with the best number of sets.
    fn estimate(&self, Coset { code, best, .. }: &Coset) -> Nanos {
        let cutoff = best.lock().cutoff();
        let Some(first) = self.sets.first() else { return Nanos::INFINITY };
        let spare = if self.can_add {
            self.pool.len().saturating_sub(self.assigned.len()) / code.rows().max(1)
        } else {
            0
        };
        let needed = cutoff.saturating_sub(self.forced).div_ceil(self.unit);
        let with_sets = |count: usize| {
            let levels = |index: usize| {
                ((needed + (count - 1 - index) as Price) / count as Price).min(usize::MAX as Price)
                    as usize
            };
            let known: Nanos = self
                .sets
                .iter()
                .take(count)
                .enumerate()
                .map(|(index, set)| set.time_to(levels(index), self.unit, code, cutoff))
                .sum();
            let new = count.saturating_sub(self.sets.len());
            known
                + if new == 0 {
                    0.0
                } else {
                    new as f64
                        * (time_to_find_set(code) + first.time_of(levels(count - 1), code, cutoff))
                }
        };
        let most = self.sets.len() + spare;
        let counts = (1..=LEVELS as Price)
            .map(|levels| needed.div_ceil(levels).clamp(1, most as Price) as usize);
        counts
            .chain([most.saturating_sub(1).max(1)])
            .dedup()
            .map(with_sets)
            .fold(Nanos::INFINITY, Nanos::min)
    }

    /// Takes the cheapest step again and again: one more level of a set, or one more set.
    fn run(&mut self, budget: Nanos, coset: &Coset, context: &Context) -> Nanos {
        let mut used = 0.0;
        loop {
            coset.best.lock().raise(self.searched_below());
            let Ok(cutoff) = coset.best.cutoff() else { return used };
            let (step, time) = self.cheapest_step(coset.code, cutoff);
            if used + time > budget {
                return used;
            }
            let start = Instant::now();
            let is_whole = match step {
                Step::AddSet => self.add_set(coset, context).is_ok(),
                Step::Repartition => self.repartition(coset, context).is_ok(),
                Step::Deepen(set) => self.deepen(set, cutoff, coset, context).is_ok(),
            };
            // A step that was underestimated is assigned what it really took.
            used += time.max(start.elapsed().as_nanos() as Nanos);
            if !is_whole {
                return used;
            }
        }
    }
}

enum Step {
    AddSet,
    Repartition,
    /// Enumerate the next level of this set.
    Deepen(usize),
}

impl InformationSets {
    /// How many levels of `set` will have been enumerated after its next.
    fn levels_after_next(&self, set: &Set) -> usize {
        (set.reached / self.unit) as usize + 1
    }

    fn cheapest_step(&mut self, code: &Code, cutoff: Price) -> (Step, Nanos) {
        // If some buttons cost nothing, the gap that is left may be smaller than one level.
        if cutoff.saturating_sub(self.forced) < self.unit {
            self.unit = 1;
            self.sets.iter_mut().for_each(|set| set.weigh(1));
        }
        let times =
            self.sets.iter().map(|set| set.time_of(self.levels_after_next(set), code, cutoff));
        let adding = time_to_find_set(code);
        match times.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((_, time)) if self.can_add && time > adding => (Step::AddSet, adding),
            Some((_, time)) if !self.is_partitioned && time > PARTITION_TRIES as f64 * adding => {
                (Step::Repartition, time)
            }
            Some((set, time)) => (Step::Deepen(set), time),
            None => (Step::AddSet, adding),
        }
    }

    fn deepen(
        &mut self,
        index: usize,
        cutoff: Price,
        coset: &Coset,
        context: &Context,
    ) -> Result<(), Stopped> {
        let (levels, set) = (self.levels_after_next(&self.sets[index]), &mut self.sets[index]);
        let is_exhausted = enumerate::run(set, levels - 1, coset, context)?;
        set.reached = if is_exhausted { cutoff } else { levels as Price * self.unit };
        Ok(())
    }

    /// If the buttons suffice for only two or three sets, each defect in them multiplies the work.
    /// So once the work is long, this starts again with the best of several random partitions.
    fn repartition(&mut self, coset: &Coset, context: &Context) -> Result<(), Stopped> {
        let whole_sets = self.pool.len() / coset.code.rows();
        let defects = |sets: &[Set]| sets.iter().take(whole_sets).map(Set::defects).sum::<usize>();
        let mut kept = std::mem::take(&mut self.sets);
        for _ in 0..PARTITION_TRIES {
            if defects(&kept) == 0 {
                break;
            }
            self.pool.shuffle(&mut self.random);
            self.assigned.clear();
            self.can_add = true;
            while self.can_add {
                self.add_set(coset, context)?;
            }
            let tried = std::mem::take(&mut self.sets);
            kept = std::cmp::min_by_key(kept, tried, |sets| defects(sets));
        }
        (self.sets, self.is_partitioned, self.can_add) = (kept, true, false);
        Ok(())
    }

    fn add_set(
        &mut self,
        Coset { code, origin, .. }: &Coset,
        context: &Context,
    ) -> Result<(), Stopped> {
        let free = self
            .pool
            .iter()
            .copied()
            .filter(|button| !self.assigned.contains(button))
            .take(window(code))
            .collect_vec();
        let others = self
            .pool
            .iter()
            .copied()
            .filter(|button| self.assigned.contains(button))
            .take(set::SAMPLE)
            .collect_vec();
        let mut set = Set::new(code, origin, free, &others, &mut self.assigned, context.deadline)?;
        set.weigh(self.unit);
        self.can_add = set.is_mostly_its_own() && self.assigned.len() < self.pool.len();
        self.sets.push(set);
        Ok(())
    }
}
