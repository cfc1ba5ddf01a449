//! Chooses an engine, runs it, and has the result checked.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use crate::algebra::{Algebra, Context};
use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Answer, Verdict};
use crate::sat::{self, Aim, Choices, Task};
use crate::support::deadline::{Cancel, Deadline, Halt, Progress};
use crate::support::error::Error;
use crate::support::stats::Stats;
use crate::support::threads::Threads;

/// Which engine finds the answer. All give the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// SAT for a board of up to 36 cells, and otherwise algebra.
    #[default]
    Auto,
    /// XOR clauses and a tightening at-most-k bound, on varisat.
    Sat,
    /// Elimination, and a search of the solution space.
    Algebra,
}

/// How to solve. Start from the default, and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which engine to use.
    pub engine: Engine,
    /// Accept any solution, without looking for the shortest.
    pub any: bool,
    /// How long the search may take; 60 seconds by default.
    pub time_limit: Option<Duration>,
    /// How many threads the search may use; by default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Keep a clone of this to stop the search from another thread.
    pub cancel: Cancel,
    pub(crate) sat: Choices,
    pub(crate) progress: Option<Arc<Progress>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            any: false,
            time_limit: Some(Duration::from_secs(60)),
            threads: None,
            cancel: Cancel::default(),
            sat: Choices::default(),
            progress: None,
        }
    }
}

impl Options {
    /// Starts the clock for one search.
    pub(crate) fn deadline(&self) -> Deadline<'_> {
        Deadline::start(self.time_limit, &self.cancel, self.progress.as_deref())
    }

    pub(crate) fn uses_sat(&self, puzzle: &Puzzle) -> bool {
        match self.engine {
            Engine::Auto => sat::is_classic(puzzle.system()),
            engine => engine == Engine::Sat,
        }
    }
}

/// Finds the fewest presses that win `puzzle`. No work continues after it returns.
///
/// # Errors
/// If the puzzle is too large for the chosen engine. Having no solution, and running out of time,
/// are not errors: see [`Answer::status`].
pub fn solve(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    Solver::new(options, Threads::new(options.threads)).solve(puzzle)
}

/// Solves one puzzle after another, and eliminates each wiring only once.
pub(crate) struct Solver<'a> {
    pub options: &'a Options,
    threads: Threads,
    algebra: Algebra,
    /// About the last puzzle.
    pub stats: Stats,
}

impl<'a> Solver<'a> {
    pub fn new(options: &'a Options, threads: Threads) -> Self {
        Self { options, threads, algebra: Algebra::default(), stats: Stats::default() }
    }

    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer, Error> {
        let options = self.options;
        self.solve_within(puzzle, || options.deadline())
    }

    /// Whether a batch should solve it alone, for the sake of memory and of each board's time limit.
    pub fn is_heavy(&mut self, puzzle: &Puzzle) -> bool {
        if self.options.uses_sat(puzzle) {
            puzzle.buttons() > 1000
        } else {
            self.algebra.is_heavy(puzzle.system())
        }
    }

    /// The deadline is asked for only if there is a search to time.
    #[inline]
    pub fn solve_within<'w>(
        &mut self,
        puzzle: &Puzzle,
        deadline: impl FnOnce() -> Deadline<'w>,
    ) -> Result<Answer, Error> {
        self.stats = Stats::default();
        let any = self.options.any;
        let outcome = if self.options.uses_sat(puzzle) {
            self.by_sat(puzzle, deadline())
        } else if let Some(presses) = self.algebra.look_up(puzzle.system(), &mut self.stats) {
            Ok(if any { Verdict::Any(presses) } else { Verdict::Optimal(presses) })
        } else {
            self.algebra.solve(
                puzzle.system(),
                any,
                &mut Context {
                    deadline: deadline(),
                    threads: &self.threads,
                    stats: &mut self.stats,
                },
            )
        };
        match outcome {
            Ok(verdict) => Answer::check(puzzle, verdict),
            Err(Halt::Stopped) => Answer::check(puzzle, Verdict::Stopped { best: None, floor: 0 }),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    fn by_sat(&mut self, puzzle: &Puzzle, deadline: Deadline) -> Result<Verdict, Halt> {
        let setup = self.options.sat.resolve(puzzle.system());
        let stats = self.stats.sat.insert(Box::new(setup.stats()));
        let task = Task::new(
            puzzle.system(),
            setup,
            if self.options.any { Aim::AnySolution } else { Aim::Answer },
            deadline,
        )?;
        // Clause learning takes exponential time to refute parity, and yields no witness.
        if let Some(why) = self.algebra.obstruction(puzzle.system(), deadline)? {
            return Ok(Verdict::Unsolvable(Box::new(why)));
        }
        Ok(task
            .run(deadline, stats)?
            .ok_or_else(|| Error::bug("SAT found no solution, but elimination did"))?)
    }
}
