//! Solving for any wiring, modulo any number of states.
//!
//! Chasing the lights expresses every button's presses in terms of a few buttons, the seeds, and
//! leaves some lights unsolved. Those give a small dense system in the seeds, which is solved in
//! Howell form.
//!
//! Invariant: a choice of the seeds solves the puzzle exactly when it solves the dense system.

mod schedule;

use self::schedule::Schedule;
use crate::algebra::howell::Howell;
use crate::puzzle::{Digits, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError, Stopped};
use crate::support::error::Limit;
use crate::support::memory;

/// The most bytes in the dense system, with the identity matrix that tracks its row operations.
const MAX_DENSE_BYTES: usize = 400 << 20;
/// Seeds chased at once, one to a byte.
const LANES: usize = 32;

/// All that depends on the wiring alone.
pub(in crate::algebra) struct General {
    schedule: Schedule,
    states: u8,
    /// For each seed, what pressing it and chasing does to the lights left over.
    effects: Vec<Vec<u8>>,
    /// The span of the rows [effect of a seed | that seed].
    system: Howell,
}

impl General {
    /// See `System::equations` for `shift`.
    pub fn new(
        system: System,
        unknowns: Unknowns,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        let schedule = Schedule::new(system, system.equations(unknowns, deadline)?, deadline)?;
        let (seeds, leftovers) = (schedule.seeds(), schedule.leftovers());
        let bytes = seeds.max(leftovers).saturating_mul(seeds + leftovers);
        let granted = memory::grant(bytes.min(MAX_DENSE_BYTES));
        if bytes > granted {
            return Err(Limit::DenseUnknowns { most: (granted / 2).isqrt() }.into());
        }
        Ok(Self::from_schedule(schedule, system.states(), deadline)?)
    }

    fn from_schedule(schedule: Schedule, states: u8, deadline: Deadline) -> Result<Self, Stopped> {
        let mut effects = Vec::with_capacity(schedule.seeds());
        for first in (0..schedule.seeds()).step_by(LANES) {
            deadline.check()?;
            let unit = |seed| std::array::from_fn(|lane| u8::from(seed == first + lane));
            let (_, left) = schedule.chase::<LANES>(unit, |_| [0; LANES], deadline)?;
            let lanes = 0..LANES.min(schedule.seeds() - first);
            effects.extend(
                lanes.map(|lane| left.iter().map(|light| light[lane]).collect::<Vec<u8>>()),
            );
        }
        let system = Howell::tracking(states, effects.iter().cloned(), deadline)?;
        Ok(Self { schedule, states, effects, system })
    }

    pub fn solve(&self, demand: &Digits, deadline: Deadline) -> Result<Option<Digits>, Stopped> {
        let shortfall = |light| [(self.states - demand.get(light)) % self.states];
        let (_, left) = self.schedule.chase(|_| [0], shortfall, deadline)?;
        let mut row = left.into_flattened();
        row.resize(self.schedule.leftovers() + self.schedule.seeds(), 0);
        self.system.reduce(&mut row);
        let (left, seeds) = row.split_at(self.schedule.leftovers());
        if left.iter().any(|&value| value != 0) {
            return Ok(None);
        }
        let (presses, _) = self.schedule.chase(|seed| [seeds[seed]], shortfall, deadline)?;
        Ok(Some(Digits::collect(self.states, presses.into_flattened())))
    }

    /// The sets of working buttons that do the same, each in order.
    pub fn identical_buttons(&self) -> Vec<Vec<usize>> {
        self.schedule.equations.identical_buttons()
    }

    /// Generators of the kernel, in echelon form over the seeds.
    fn quiet_seeds(&self) -> impl Iterator<Item = &[u8]> {
        self.system.relations(self.schedule.leftovers())
    }

    /// For each generator of the kernel, how many cosets of the later ones it gives.
    /// Their product is the size of the kernel.
    pub fn quiet_orders(&self) -> impl Iterator<Item = u8> {
        self.quiet_seeds()
            .filter_map(|seeds| seeds.iter().find(|&&value| value != 0))
            .map(|lead| self.states / lead)
    }

    /// Press patterns that change nothing, and together generate all such.
    pub fn quiet_patterns(
        &self,
        deadline: Deadline,
    ) -> impl Iterator<Item = Result<Vec<u8>, Stopped>> {
        self.quiet_seeds().map(move |seeds| {
            deadline.check()?;
            Ok(self.schedule.chase(|seed| [seeds[seed]], |_| [0], deadline)?.0.into_flattened())
        })
    }

    /// Weightings of the lights whose sum no press changes, and which generate all such.
    pub fn invariants(&self, deadline: Deadline) -> Result<impl Iterator<Item = Digits>, Stopped> {
        let by_light = (0..self.schedule.leftovers())
            .map(|light| self.effects.iter().map(|row| row[light]).collect());
        let system = Howell::tracking(self.states, by_light, deadline)?;
        let weights: Vec<Vec<u8>> =
            system.relations(self.schedule.seeds()).map(<[u8]>::to_vec).collect();
        Ok(weights
            .into_iter()
            .map(|weights| Digits::collect(self.states, self.schedule.chase_back(&weights))))
    }
}
