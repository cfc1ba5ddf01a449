//! One search for the minimum by SAT, as a comparison of encodings or solvers wants it: ties are not
//! settled, and an unsolvable board is left to SAT.

use std::time::Duration;

use web_time::Instant;

use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Answer, Status, Wanted};
use crate::sat::{Oracle, Setup, Shuffle, Task};
use crate::solve::{Engine, Options, Solver};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::stats::SatStats;

/// What a search found, and what that took.
#[derive(Clone)]
pub(crate) struct Finding {
    pub status: Status,
    /// The cost and the presses of the best solution found.
    pub best: Option<(u64, u64)>,
    /// No solution has fewer presses.
    pub lower_bound: u64,
    pub stats: SatStats,
    /// The time for presolve, encoding and search, without the pauses of the deadline.
    pub time: Duration,
}

/// Searches on `oracle`, or else on varisat. After an error, the finding is that of a stopped search.
pub(super) fn find_minimum(
    puzzle: &Puzzle,
    setup: Setup,
    oracle: Option<&mut dyn Oracle>,
    shuffle: Option<Shuffle>,
    deadline: Deadline,
) -> (Finding, Option<Error>) {
    let (start, mut stats) = (Instant::now(), setup.stats());
    let verdict = Task::new(puzzle.system(), setup, Wanted::Minimum, deadline).and_then(|task| {
        let task = task.shuffled_by(shuffle);
        Ok(match oracle {
            Some(oracle) => task.run_on(oracle, deadline, &mut stats),
            None => task.run(deadline, &mut stats),
        }?)
    });
    let time = start.elapsed().saturating_sub(deadline.paused());
    let stopped = Finding { status: Status::Stopped, best: None, lower_bound: 0, stats, time };
    let answer = match verdict {
        Ok(Some(verdict)) => Answer::check(puzzle, verdict),
        Ok(None) => return (Finding { status: Status::Unsolvable, ..stopped }, None),
        Err(end) => return (stopped, StopOrError::unless_stopped::<()>(Err(end)).err()),
    };
    match answer {
        Ok(answer) => {
            let (best, lower_bound) = (answer.cost().zip(answer.presses()), answer.lower_bound());
            (Finding { status: answer.status(), best, lower_bound, ..stopped }, None)
        }
        Err(error) => (stopped, Some(error)),
    }
}

/// What the algebra engine finds, to hold a search to.
pub(crate) fn reference(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    let options =
        Options { engine: Engine::Algebra, any: false, wanted: Wanted::Minimum, ..options.clone() };
    Solver::new(options).solve(puzzle)
}
