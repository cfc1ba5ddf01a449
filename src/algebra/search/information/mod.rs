//! Information sets, after Brouwer and Zimmermann: for light boards, and for many buttons.
//!
//! An information set is some buttons whose counts fix the whole solution. Each button is charged
//! to at most one set. If every solution that is cheap on some set has been offered, any other is
//! dear on all of them at once, and so costs at least the sum of their levels.
//!
//! Invariant: every solution whose charged buttons in a set cost less than its `reached` has been offered.

mod enumerate;
mod set;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;
use web_time::Instant;

use self::set::Set;
use super::best::Best;
use super::{Code, Nanos, Price};
use crate::algebra::Context;
use crate::puzzle::Digits;
use crate::support::deadline::Stopped;
use crate::support::gf2::Bits;

/// On a larger board, sets are drawn from a sample of this many buttons.
const MAX_POOL: usize = 1 << 17;
/// How many ways to share out the buttons are tried, when there are few to spare.
const TRIES: usize = 48;

pub(super) struct InformationSets {
    /// What the buttons that no quiet pattern presses cost.
    forced: Price,
    /// The buttons that some quiet pattern presses, in random order, and those charged so far.
    pool: Vec<usize>,
    assigned: FxHashSet<usize>,
    /// The step in which levels rise.
    unit: Price,
    sets: Vec<Set>,
    can_add: bool,
    is_partitioned: bool,
    random: ChaCha8Rng,
}

/// How many buttons a set is chosen from.
fn window(code: &Code) -> usize {
    (8 * code.rows() + 2 * set::SAMPLE).min(code.len)
}

/// The time that it takes to find one set.
fn setup(code: &Code) -> Nanos {
    let (rows, columns) = (code.rows() as f64, (window(code) + 2 * code.rows()) as f64);
    5000.0 + rows * (columns * (2.0 + rows / 24.0) + 20.0 * rows + code.bytes() / 32.0)
}

impl InformationSets {
    /// The time that it takes to start.
    pub fn entry_cost(code: &Code) -> Nanos {
        setup(code) + code.rows() as f64 * code.bytes() / 4.0 + 8.0 * code.len.min(MAX_POOL) as f64
    }

    pub fn new(code: &Code, origin: &Digits, context: &Context) -> Result<Self, Stopped> {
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
        // A quarter of a typical price tells the buttons apart well enough.
        let prices = pool
            .iter()
            .take(1024)
            .map(|&button| code.prices.of_press(button))
            .sorted()
            .collect_vec();
        let unit = prices.get(prices.len() / 2).map_or(1, |median| (median / 4).max(prices[0]));
        Ok(Self {
            is_partitioned: pool.len() >= 4 * code.rows(),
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

    /// The time that it would take to reach `cutoff`, with the best number of sets.
    pub fn estimate(&self, code: &Code, cutoff: Price) -> Nanos {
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
                    new as f64 * (setup(code) + first.time_of(levels(count - 1), code, cutoff))
                }
        };
        let most = self.sets.len() + spare;
        let counts = (1..=set::LEVELS as Price)
            .map(|levels| needed.div_ceil(levels).clamp(1, most as Price) as usize);
        counts
            .chain([most.saturating_sub(1).max(1)])
            .dedup()
            .map(with_sets)
            .fold(Nanos::INFINITY, Nanos::min)
    }

    /// Takes the cheapest steps that `credit` pays for.
    pub fn advance(
        &mut self,
        credit: &mut Nanos,
        code: &Code,
        origin: &Digits,
        best: &Best,
        context: &Context,
    ) -> Result<(), Stopped> {
        loop {
            best.lock().raise(self.searched_below());
            let cutoff = best.cutoff()?;
            // With free buttons, what is left to settle may be far finer than a typical price.
            if cutoff.saturating_sub(self.forced) < self.unit {
                self.unit = 1;
                self.sets.iter_mut().for_each(|set| set.weigh(1));
            }
            let next_level = |set: &Set| (set.reached / self.unit) as usize + 1;
            let steps =
                self.sets.iter().map(|set| set.time_of(next_level(set), code, cutoff)).enumerate();
            let deepen = steps
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|&(_, time)| !self.can_add || time <= setup(code));
            let time = deepen.map_or(setup(code), |(_, time)| time);
            if time > *credit {
                return Ok(());
            }
            let start = Instant::now();
            match deepen {
                Some(_) if !self.is_partitioned && time > TRIES as f64 * setup(code) => {
                    self.repartition(code, origin, context)?
                }
                Some((index, _)) => {
                    let (levels, set) = (next_level(&self.sets[index]), &mut self.sets[index]);
                    let is_exhausted =
                        enumerate::run(set, levels - 1, code, origin, best, context)?;
                    set.reached = if is_exhausted { cutoff } else { levels as Price * self.unit };
                }
                None => self.add_set(code, origin, context)?,
            }
            // A bad estimate is paid for afterwards.
            *credit -= time.max(start.elapsed().as_nanos() as Nanos);
        }
    }

    /// With room for just two or three sets, one shared button or one pivot that is no unit multiplies
    /// the work. So once that work is serious, this starts again with the best of several tries.
    fn repartition(
        &mut self,
        code: &Code,
        origin: &Digits,
        context: &Context,
    ) -> Result<(), Stopped> {
        let whole_sets = self.pool.len() / code.rows();
        let defects = |sets: &[Set]| sets.iter().take(whole_sets).map(Set::defects).sum::<usize>();
        let mut kept = std::mem::take(&mut self.sets);
        for _ in 0..TRIES {
            if defects(&kept) == 0 {
                break;
            }
            self.pool.shuffle(&mut self.random);
            self.assigned.clear();
            self.can_add = true;
            while self.can_add {
                self.add_set(code, origin, context)?;
            }
            let tried = std::mem::take(&mut self.sets);
            kept = std::cmp::min_by_key(kept, tried, |sets| defects(sets));
        }
        (self.sets, self.is_partitioned, self.can_add) = (kept, true, false);
        Ok(())
    }

    fn add_set(&mut self, code: &Code, origin: &Digits, context: &Context) -> Result<(), Stopped> {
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
