//! Solving for any wiring, modulo any number of states.
//!
//! Chasing the lights expresses every button's presses in terms of a few buttons, the seeds, and
//! leaves some lights unsolved. Those give a small dense system in the seeds, which is solved in
//! Howell form.
//!
//! Invariant: a choice of the seeds solves the puzzle exactly when it solves the dense system.

mod schedule;
mod span;

use self::schedule::Schedule;
use self::span::Span;
use crate::puzzle::{Digits, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError, Stopped};
use crate::support::error::Limit;
use crate::support::memory;

/// The most bytes in the dense system, with the identity matrix that tracks its row operations.
const MAX_DENSE_BYTES: usize = 400 << 20;
/// How many seeds are chased at once, one to a byte.
const LANES: usize = 32;

/// The elimination of any wiring, which serves all of its boards.
pub(in crate::algebra) struct General {
    schedule: Schedule,
    states: u8,
    /// For each seed, what pressing it and chasing does to the lights left over.
    effects: Vec<Vec<u8>>,
    /// The span of those effects.
    span: Span,
}

impl General {
    /// Eliminates a wiring. `shift` is as in `System::equations`.
    pub fn new(
        system: System,
        unknowns: Unknowns,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        let schedule = Schedule::new(system, system.equations(unknowns, deadline)?, deadline)?;
        let (seeds, leftovers) = (schedule.seeds(), schedule.leftovers());
        let bytes = seeds.saturating_mul(2 * leftovers);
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
        let size = (schedule.seeds(), schedule.leftovers());
        let span = Span::new(states, size, |seed| effects[seed].clone(), deadline)?;
        Ok(Self { schedule, states, effects, span })
    }

    pub fn solve(&self, demand: &Digits, deadline: Deadline) -> Result<Option<Digits>, Stopped> {
        let shortfall = |light| [(self.states - demand.get(light)) % self.states];
        let (_, left) = self.schedule.chase(|_| [0], shortfall, deadline)?;
        let Some(seeds) = self.span.cancel(left.into_flattened()) else { return Ok(None) };
        let (presses, _) = self.schedule.chase(|seed| [seeds[seed]], shortfall, deadline)?;
        Ok(Some(Digits::collect(self.states, presses.into_flattened())))
    }

    /// The sets of working buttons that do the same, each in order.
    pub fn identical_buttons(&self) -> Vec<Vec<usize>> {
        self.schedule.equations.identical_buttons()
    }

    /// For each generator of the kernel, how many cosets of the later ones it gives.
    /// Their product is the size of the kernel.
    pub fn quiet_orders(&self) -> impl Iterator<Item = u8> {
        self.span.orders()
    }

    /// Press patterns that change nothing, and together generate all such.
    pub fn quiet_patterns(
        &self,
        deadline: Deadline,
    ) -> impl Iterator<Item = Result<Vec<u8>, Stopped>> {
        self.span.relations(|seed| self.effects[seed].clone()).map(move |seeds| {
            deadline.check()?;
            Ok(self.schedule.chase(|seed| [seeds[seed]], |_| [0], deadline)?.0.into_flattened())
        })
    }

    /// Gives `take` the weightings of the lights whose sum no press changes, which generate all such.
    pub fn with_invariants<T>(
        &self,
        deadline: Deadline,
        take: impl FnOnce(&mut dyn Iterator<Item = Digits>) -> T,
    ) -> Result<T, Stopped> {
        let of_light = |light: usize| self.effects.iter().map(|row| row[light]).collect();
        let size = (self.schedule.leftovers(), self.schedule.seeds());
        let span = Span::new(self.states, size, of_light, deadline)?;
        let weights = span.relations(of_light).map(|weights| self.schedule.chase_back(&weights));
        Ok(take(&mut weights.map(|weights| Digits::collect(self.states, weights))))
    }
}
