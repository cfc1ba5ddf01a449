//! How to solve: the engine, and the limits of a search.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::puzzle::Puzzle;
use crate::puzzle::answer::Wanted;
use crate::sat::{self, Choices};
use crate::support::deadline::{Cancel, Deadline};
use crate::support::error::Error;
use crate::support::memory;

/// Which engine finds the answer. All give the same one. [`Options`] has an example.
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
///
/// ```
/// use std::time::Duration;
///
/// use lightsout::{Engine, Options, Puzzle, Status, solve};
///
/// let mut options = Options::default();
/// options.engine = Engine::Algebra;
/// options.any = true;
/// options.time_limit = Some(Duration::from_millis(500));
/// options.threads = 1.try_into().ok();
/// assert_eq!(solve(&Puzzle::all_lit(5, 5)?, &options)?.status(), Status::Solved);
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which engine to use.
    pub engine: Engine,
    /// Accept any solution, without looking for the shortest.
    pub any: bool,
    /// How long the search may take; 60 seconds by default.
    pub time_limit: Option<Duration>,
    /// How many threads the search may use; by default, one for each core. Without the `threads`
    /// feature, it uses the caller's alone.
    pub threads: Option<NonZeroUsize>,
    /// Keep a clone of this to stop the search from another thread.
    pub cancel: Cancel,
    pub(crate) sat: Choices,
    /// Which solutions to find, unless `any` is set.
    pub(crate) wanted: Wanted,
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
            wanted: Wanted::default(),
        }
    }
}

/// The most memory that a list of solutions may take.
const MAX_LISTED_BYTES: usize = 1 << 29;

/// What one solution takes beside its presses.
const BYTES_PER_LIST: usize = 64;

impl Options {
    /// Selects the SAT engine, and sets one of `xor`, `card`, `search` and `presolve` as the
    /// command's option of that name does. Conflicts are then counted too, which takes some time.
    ///
    /// ```
    /// use lightsout::{Puzzle, SatStats, Solver};
    ///
    /// let mut solver = Solver::default();
    /// solver.options.choose_sat("card", "adder")?;
    /// assert_eq!(solver.solve(&Puzzle::all_lit(5, 5)?)?.presses(), Some(15));
    ///
    /// let stats: &SatStats = solver.sat_stats().expect("SAT was chosen");
    /// assert!(stats.card == "adder" && stats.clauses > 0 && stats.conflicts > Some(0));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option or value. The message lists those that there are.
    pub fn choose_sat(&mut self, option: &str, value: &str) -> Result<(), Error> {
        (self.sat, self.engine) = (self.sat.with(option, value)?.counting_conflicts(), Engine::Sat);
        Ok(())
    }

    #[inline]
    pub(crate) fn wanted(&self, puzzle: &Puzzle) -> Wanted {
        match self.wanted {
            _ if self.any => Wanted::AnySolution,
            Wanted::All(most) => {
                let each =
                    puzzle.buttons() / if puzzle.states == 2 { 8 } else { 1 } + BYTES_PER_LIST;
                Wanted::All(
                    most.min(memory::grant(most.saturating_mul(each).min(MAX_LISTED_BYTES)) / each)
                        .max(1),
                )
            }
            wanted => wanted,
        }
    }

    /// Starts the clock for one search.
    pub(crate) fn deadline(&self) -> Deadline<'_> {
        Deadline::start(self.time_limit, &self.cancel)
    }

    pub(crate) fn uses_sat(&self, puzzle: &Puzzle) -> bool {
        match self.engine {
            Engine::Auto => sat::is_small_for_sat(puzzle.system()),
            engine => engine == Engine::Sat,
        }
    }
}
