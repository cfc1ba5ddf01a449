//! One search for the minimum by SAT, as a comparison of encodings or solvers wants it.
//!
//! Invariant: whatever is found has been replayed.

use crate::puzzle::Puzzle;
use crate::puzzle::answer::Wanted;
use crate::puzzle::answer::{Answer, Status};
use crate::sat::{Choices, Oracle, find_minimum};
use crate::solve::{Engine, Options, Solver};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::stats::SatStats;

pub(super) struct Run {
    pub stats: SatStats,
    pub status: Status,
    /// The cost and the presses of the best solution found.
    pub best: Option<(u64, u64)>,
    pub error: Option<Error>,
}

impl Run {
    /// On `oracle`, or else on varisat.
    pub fn new(
        puzzle: &Puzzle,
        choices: Choices,
        oracle: Option<&mut dyn Oracle>,
        deadline: Deadline,
    ) -> Self {
        let mut stats = SatStats::default();
        let outcome = find_minimum(puzzle.system(), choices, oracle, deadline, &mut stats)
            .and_then(|found| {
                Ok(found.map(|verdict| Answer::check(puzzle, verdict)).transpose()?)
            });
        let (status, best, error) = match StopOrError::unless_stopped(outcome) {
            Ok(Some(Some(answer))) => (answer.status(), answer.cost().zip(answer.presses()), None),
            Ok(Some(None)) => (Status::Unsolvable, None, None),
            other => (Status::Stopped, None, other.err()),
        };
        Self { stats, status, best, error }
    }

    pub fn is_proven(&self) -> bool {
        self.status != Status::Stopped
    }

    /// Counting conflicts takes time, so they come from a run of their own.
    pub fn conflicts(&self) -> Option<u64> {
        self.stats.conflicts.filter(|_| self.is_proven())
    }
}

/// What the algebra engine finds, to hold a run to.
pub(super) fn reference(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    let options =
        Options { engine: Engine::Algebra, any: false, wanted: Wanted::Minimum, ..options.clone() };
    Solver::new(options).solve(puzzle)
}
