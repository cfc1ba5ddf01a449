//! Chooses an engine, runs it, and has the result checked.
//!
//! An answer does not depend on what the solver has solved before.

mod hint;
mod labels;
mod options;

use std::cell::LazyCell;
use std::sync::Mutex;

pub use hint::Hint;
pub use options::{Engine, Options};

use crate::algebra::{Algebra, Context};
use crate::puzzle::answer::{Answer, Verdict, Wanted};
use crate::puzzle::{Puzzle, System};
use crate::sat::{Task, is_small_for_sat};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::hooks::Hooks;
use crate::support::progress::Progress;
use crate::support::stats::{SatStats, Stats};
use crate::support::threads::Threads;

/// Finds the fewest presses that win `puzzle`. No work continues after it returns. For more than
/// one puzzle, a [`Solver`] is faster. The [crate](crate) has an example.
///
/// # Errors
/// If the puzzle is too large for the chosen engine. Having no solution, and running out of time,
/// are not errors: see [`Answer::status`].
pub fn solve(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    Solver::new(options.clone()).solve(puzzle)
}

/// Solves one puzzle after another, and eliminates each size and set of rules only once.
///
/// ```
/// use lightsout::{Engine, Options, Solver};
///
/// let mut solver = Solver::new(Options::default());
/// solver.options.engine = Engine::Algebra;
/// for (board, presses) in [("WW\nWB", 1), ("WW\nWW", 4)] {
///     assert_eq!(solver.solve(&board.parse()?)?.presses(), Some(presses));
/// }
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Default)]
pub struct Solver {
    /// The options, which may be changed between puzzles. The time limit is for each puzzle.
    pub options: Options,
    engines: Engines,
}

/// What is kept from one puzzle to the next.
#[derive(Default)]
struct Engines {
    threads: Threads,
    algebra: Algebra,
    /// The figures of the last puzzle's search.
    stats: Stats,
}

impl Solver {
    /// A solver that knows no rules yet.
    pub fn new(options: Options) -> Self {
        Self::on(Threads::default(), options)
    }

    /// A solver that shares a pool with others.
    pub(crate) fn on(threads: Threads, options: Options) -> Self {
        Self { options, engines: Engines { threads, ..Engines::default() } }
    }

    /// Finds the fewest presses that win `puzzle`. No work continues after it returns.
    ///
    /// # Errors
    /// If the puzzle is past a [`Limit`](crate::Limit) of the chosen engine. Having no solution,
    /// and running out of time, are not errors: see [`Answer::status`].
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Answer, Error> {
        self.engines.solve(puzzle, &self.options, None, &Hooks::default())
    }

    /// As [`solve`](Self::solve), but calls `on_progress` whenever a bound improves. The calls come
    /// one at a time from the search's threads, so they should be short. A quick search makes none.
    ///
    /// ```
    /// use lightsout::{Progress, Puzzle, Solver};
    ///
    /// let mut seen: Vec<Progress> = Vec::new();
    /// Solver::default().solve_with_progress(&Puzzle::all_lit(5, 5)?, |now| seen.push(now))?;
    /// assert!(seen.iter().all(|now| now.lower_bound <= 15 && now.best >= 15));
    /// # assert!(!seen.is_empty());
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_with_progress(
        &mut self,
        puzzle: &Puzzle,
        on_progress: impl FnMut(Progress) + Send,
    ) -> Result<Answer, Error> {
        let state = Mutex::new((Progress { lower_bound: 0, best: u64::MAX }, on_progress));
        let listener = |heard: Progress| {
            let Ok(mut state) = state.lock() else { return };
            let (told, on_progress) = &mut *state;
            let now = heard.tightest(*told);
            if std::mem::replace(told, now) != now {
                on_progress(now);
            }
        };
        self.solve_with_hooks(puzzle, &Hooks { listener: Some(&listener), ..Hooks::default() })
    }

    /// As [`solve`](Self::solve), but lists every minimal solution, or the first `most` of them.
    /// The list is also cut where it would pass 512 MB.
    ///
    /// ```
    /// let answer = lightsout::Solver::default().solve_all(&"WW".parse()?, 100)?;
    /// assert!(answer.solutions().eq([[(1, 1)], [(1, 2)]]) && answer.has_all_solutions());
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), or if the order of presses matters.
    pub fn solve_all(&mut self, puzzle: &Puzzle, most: usize) -> Result<Answer, Error> {
        let options = Options { any: false, wanted: Wanted::All(most), ..self.options.clone() };
        self.engines.solve(puzzle, &options, None, &Hooks::default())
    }

    /// What varisat did for the last puzzle, if it was used. [`Options::choose_sat`] has an example.
    pub fn sat_stats(&self) -> Option<&SatStats> {
        self.engines.stats.sat.as_deref()
    }

    pub(crate) fn solve_with_hooks(
        &mut self,
        puzzle: &Puzzle,
        hooks: &Hooks,
    ) -> Result<Answer, Error> {
        self.engines.solve(puzzle, &self.options, None, hooks)
    }

    /// Solves one step of a larger task, under that task's `deadline`.
    pub(crate) fn solve_by(
        &mut self,
        puzzle: &Puzzle,
        deadline: Deadline,
    ) -> Result<Answer, Error> {
        self.engines.solve(puzzle, &self.options, Some(deadline), &Hooks::default())
    }

    /// The figures of the last puzzle's search.
    pub(crate) fn stats(&self) -> &Stats {
        &self.engines.stats
    }

    /// Holds `alone` while it solves a puzzle that needs much memory, or every core. Waiting for it
    /// does not count against the time limit.
    #[cfg(feature = "cli")]
    pub(crate) fn solve_among_others(
        &mut self,
        puzzle: &Puzzle,
        alone: &Mutex<()>,
    ) -> Result<Answer, Error> {
        let mut deadline = self.options.deadline();
        let is_heavy = match self.options.uses_sat(puzzle) {
            true => puzzle.buttons() > 1000,
            false => self.engines.algebra.is_heavy(puzzle.system(), deadline),
        };
        let _turn = is_heavy.then(|| {
            let (asked, turn) = (std::time::Instant::now(), alone.lock());
            deadline = deadline.later_by(asked.elapsed());
            turn
        });
        self.engines.solve(puzzle, &self.options, Some(deadline), &Hooks::default())
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Engines {
    /// Without a `deadline`, the time limit starts when a search does: a look-up needs no clock.
    #[inline]
    fn solve(
        &mut self,
        puzzle: &Puzzle,
        options: &Options,
        deadline: Option<Deadline>,
        hooks: &Hooks,
    ) -> Result<Answer, Error> {
        self.stats = Stats::default();
        let deadline = LazyCell::new(|| deadline.unwrap_or_else(|| options.deadline()));
        let (system, wanted) = (puzzle.system(), options.wanted(puzzle));
        let outcome = if options.uses_sat(puzzle) {
            self.by_sat(system, wanted, options, *deadline, hooks)
        } else {
            self.threads.request(options.threads);
            let context = || Context { deadline: *deadline, threads: &self.threads, hooks: *hooks };
            self.algebra.solve(system, wanted, context, &mut self.stats)
        };
        let stopped = Verdict::Stopped { best: None, lower_bound: 0 };
        let mut verdict = StopOrError::unless_stopped(outcome)?.unwrap_or(stopped);
        if let Verdict::Minima(first, ties) = &mut verdict {
            ties.cut_to_fit(first, deadline.time_left());
        }
        Answer::check(puzzle, verdict)
    }

    fn by_sat(
        &mut self,
        system: System,
        wanted: Wanted,
        options: &Options,
        deadline: Deadline,
        hooks: &Hooks,
    ) -> Result<Verdict, StopOrError> {
        let setup = options.sat.resolve(system);
        let stats = self.stats.sat.insert(Box::new(setup.stats()));
        let task = Task::new(system, setup, wanted, deadline)?.reporting_to(*hooks);
        task.check_size(deadline)?;
        // Clause learning takes exponential time to refute parity, so only a small board is left to
        // it.
        let is_left_to_sat =
            is_small_for_sat(system) || self.algebra.obstruction(system, deadline)?.is_none();
        if is_left_to_sat && let Some(verdict) = task.run(deadline, stats)? {
            return Ok(verdict);
        }
        let why = self.algebra.obstruction(system, deadline)?;
        Ok(Verdict::Unsolvable(Box::new(
            why.ok_or_else(|| Error::bug("SAT found no solution, but elimination did"))?,
        )))
    }
}
