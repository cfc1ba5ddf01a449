//! The SAT engine: encode the puzzle, tighten a bound until UNSAT, then settle the tie rule.
//!
//! Invariant: every setup and every solver gives the same answer.

pub(crate) mod cnf;
pub(crate) mod encode;
pub(crate) mod export;
#[cfg(feature = "cli")]
mod external;
mod oracle;
mod proof;
mod search;
mod setup;
mod varisat;

#[cfg(feature = "cli")]
pub(crate) use external::{External, Input, Program};
pub(crate) use oracle::Oracle;
pub(crate) use proof::Claim;
pub(crate) use search::{Call, STRATEGIES, Strategy};
pub(crate) use setup::{Choices, Setup, is_small_for_sat};

use self::search::Search;
use crate::puzzle::System;
use crate::puzzle::answer::{Verdict, Wanted};
use crate::sat::cnf::{Cnf, Discard, FormulaSize};
use crate::sat::encode::Problem;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::{Error, Limit};
use crate::support::hooks::Hooks;
use crate::support::memory;
use crate::support::stats::SatStats;

/// Searches for the minimum alone, on `oracle` or else on varisat, as a comparison of setups wants:
/// ties are not settled, and an unsolvable board is left to SAT. `None` means that there is no
/// solution.
pub(crate) fn find_minimum(
    system: System,
    choices: Choices,
    oracle: Option<&mut dyn Oracle>,
    deadline: Deadline,
    stats: &mut SatStats,
) -> Result<Option<Verdict>, StopOrError> {
    let setup = choices.resolve(system);
    *stats = setup.stats();
    let task = Task::new(system, setup, Wanted::Minimum, deadline)?;
    Ok(match oracle {
        Some(oracle) => task.run_on(oracle, deadline, stats)?,
        None => task.run(deadline, stats)?,
    })
}

/// A puzzle whose formula is known to fit in memory.
pub(crate) struct Task<'a> {
    problem: Problem<'a>,
    setup: Setup,
    wanted: Wanted,
    hooks: Hooks<'a>,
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
        // A dry run with the largest counters refuses a huge formula before any is stored.
        let cnf = &mut Cnf {
            sink: &mut Discard { takes_xor: false },
            size: &mut FormulaSize::default(),
            deadline,
        };
        let objectives = problem.encode(cnf, &setup.xor)?.objectives(system);
        for objective in objectives.iter().filter(|_| wanted != Wanted::AnySolution) {
            objective.bounded(cnf, &setup.card, u64::MAX)?;
        }
        // The solver takes about 100 bytes a clause, and `grant` reserves twice what is asked for.
        let bytes = 50 * cnf.size.clauses as usize;
        if memory::grant(bytes) < bytes {
            return Err(Limit::SatClauses { most: memory::grant(bytes) as u64 / 50 }.into());
        }
        Ok(Self { problem, setup, wanted, hooks: Hooks::default() })
    }

    pub fn reporting_to(self, hooks: Hooks<'a>) -> Self {
        Self { hooks, ..self }
    }

    /// Runs on varisat. `None` means that there is no solution.
    pub fn run(&self, deadline: Deadline, stats: &mut SatStats) -> Result<Option<Verdict>, Error> {
        // Making varisat interruptible slows it down, and a call on a classic board ends at once
        // anyway.
        let system = self.problem.system;
        let may_be_long = !(system.plain().is_some() && is_small_for_sat(system))
            || matches!(self.wanted, Wanted::All(_));
        if may_be_long && usize::BITS < 64 {
            return self.run_on(&mut varisat::Restarting::new(deadline), deadline, stats);
        }
        if self.setup.trace.is_some() && usize::BITS >= 64 {
            return self.run_on(&mut varisat::Varisat::counting(deadline), deadline, stats);
        }
        self.run_on(&mut varisat::Varisat::new(may_be_long.then_some(deadline)), deadline, stats)
    }

    fn run_on(
        &self,
        oracle: &mut dyn Oracle,
        deadline: Deadline,
        stats: &mut SatStats,
    ) -> Result<Option<Verdict>, Error> {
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
