//! The SAT engine: encode the puzzle, tighten a bound until UNSAT, then settle the tie rule.
//!
//! Every setup and every solver gives the same answer.

pub(crate) mod cnf;
pub(crate) mod encode;
pub(crate) mod export;
#[cfg(feature = "cli")]
mod external;
mod oracle;
#[cfg(feature = "cli")]
mod program;
mod proof;
mod search;
mod setup;
mod shuffle;
mod varisat;

#[cfg(feature = "cli")]
pub(crate) use external::{External, Input, Program};
pub(crate) use oracle::Oracle;
#[cfg(feature = "cli")]
pub(crate) use program::through_shell;
pub(crate) use proof::Claim;
pub(crate) use search::{Call, STRATEGIES, Strategy};
pub(crate) use setup::{Choices, Setup, is_small_for_sat};
pub(crate) use shuffle::Shuffle;

use self::search::Search;
use self::shuffle::Shuffled;
use crate::puzzle::System;
use crate::puzzle::answer::{Verdict, Wanted};
use crate::sat::cnf::{Cnf, Discard, FormulaSize};
use crate::sat::encode::Problem;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::hooks::Hooks;
use crate::support::stats::SatStats;

/// A puzzle that is ready to be encoded, with how to search it.
pub(crate) struct Task<'a> {
    problem: Problem<'a>,
    setup: Setup,
    wanted: Wanted,
    hooks: Hooks<'a>,
    /// Without a shuffle, the solver gets the formula as it is written.
    shuffle: Option<Shuffle>,
}

impl<'a> Task<'a> {
    pub fn new(
        system: System<'a>,
        setup: Setup,
        wanted: Wanted,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        let mut problem = Problem::new(system)?;
        if setup.presolve.value {
            problem = problem.presolve(deadline)?;
        }
        Ok(Self { problem, setup, wanted, hooks: Hooks::default(), shuffle: None })
    }

    /// Refuses a large board whose counter could not fit, even for the fewest presses that its lights
    /// allow. Without this, that would show only after the first call, which may never end.
    pub fn check_size(&self, deadline: Deadline) -> Result<(), StopOrError> {
        const MANY_BUTTONS: usize = 1 << 12;
        let (system, Setup { xor, card, search, .. }) = (self.problem.system, self.setup);
        let has_counter = search.name != "core" && self.wanted != Wanted::AnySolution;
        if !has_counter || system.buttons() < MANY_BUTTONS || self.problem.is_presolved() {
            return Ok(());
        }
        let (sink, size) = (&mut Discard { takes_xor: false }, &mut FormulaSize::default());
        let cnf = &mut Cnf { sink, size, deadline };
        let presses = self.problem.encode(cnf, &xor)?.objectives(system).pop();
        presses.map_or(Ok(()), |sum| sum.require_at_most(cnf, &card, system.fewest_presses()))
    }

    pub fn shuffled_by(self, shuffle: Option<Shuffle>) -> Self {
        Self { shuffle, ..self }
    }

    pub fn reporting_to(self, hooks: Hooks<'a>) -> Self {
        Self { hooks, ..self }
    }

    /// Runs on varisat. `None` means that there is no solution.
    pub fn run(&self, deadline: Deadline, stats: &mut SatStats) -> Result<Option<Verdict>, Error> {
        // Making varisat interruptible slows it down, and a call on a classic board ends at once
        // anyway.
        let system = self.problem.system;
        let may_be_long = !(system.classic_size().is_some() && is_small_for_sat(system))
            || matches!(self.wanted, Wanted::All(_));
        if may_be_long && usize::BITS < 64 {
            return self.run_on(&mut varisat::Restarting::new(deadline), deadline, stats);
        }
        if self.setup.trace.is_some() && usize::BITS >= 64 {
            return self.run_on(&mut varisat::Varisat::counting(deadline), deadline, stats);
        }
        self.run_on(&mut varisat::Varisat::new(may_be_long.then_some(deadline)), deadline, stats)
    }

    /// Runs on another solver.
    pub fn run_on(
        &self,
        oracle: &mut dyn Oracle,
        deadline: Deadline,
        stats: &mut SatStats,
    ) -> Result<Option<Verdict>, Error> {
        let mut shuffled;
        let oracle: &mut dyn Oracle = match self.shuffle {
            Some(shuffle) => {
                shuffled = Shuffled::new(oracle, shuffle, deadline);
                &mut shuffled
            }
            None => oracle,
        };
        let mut search = Search::new(oracle, self.setup, deadline, self.hooks);
        let outcome = StopOrError::unless_stopped(search.run(&self.problem, self.wanted));
        *stats = search.stats();
        let Search { mut solutions, lower_bound, is_minimal, .. } = search;
        Ok(Some(match outcome? {
            Some(()) if solutions.is_empty() => return Ok(None),
            Some(()) if self.wanted == Wanted::AnySolution => Verdict::Solved(solutions.remove(0)),
            ended if is_minimal => Verdict::of_minima(solutions, self.wanted, ended.is_some()),
            _ => Verdict::Stopped { best: solutions.pop(), lower_bound },
        }))
    }
}
