//! The algebra engine. Gaussian elimination gives one solution and the kernel: the press patterns
//! that change nothing, also called quiet patterns. A search then finds the best solution among
//! that one plus any quiet pattern. Where the kernel is large and the wiring sparse, dynamic
//! programming takes over. Where the order of presses matters, those solutions guide a search for one.
//!
//! It shares no solving code with the SAT engine, so each checks the other.

mod eliminate;
mod histogram;
mod howell;
mod kernel;
mod ordered;
mod route;
mod search;
mod sparse;
mod table;

pub(crate) use histogram::{Histogram, Structure};
pub use table::Labels;
pub(crate) use table::Table;

use itertools::Itertools;

use self::eliminate::Elimination;
use self::search::{Bound, Found};
use crate::puzzle::answer::{Obstruction, Verdict, Wanted};
use crate::puzzle::{Digits, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError, Stopped};
use crate::support::hooks::Hooks;
use crate::support::stats::Stats;
use crate::support::threads::Threads;

/// What a search needs besides its problem.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub deadline: Deadline<'a>,
    pub threads: &'a Threads,
    pub hooks: Hooks<'a>,
}

impl Context<'_> {
    /// The context for a search within a search, whose bounds are not the puzzle's.
    fn without_hooks(&self) -> Self {
        Self { hooks: Hooks::default(), ..*self }
    }

    /// Whether time is up, or a shard has done its share.
    fn must_stop(&self) -> bool {
        self.deadline.expired() || self.hooks.checkpoint.is_some_and(|it| it.ending().is_some())
    }
}

/// The engine, with the wirings that it has eliminated lately.
#[derive(Default)]
pub(crate) struct Algebra {
    /// The eliminations that are kept, with the most recently used first.
    eliminations: Vec<Elimination>,
}

impl Algebra {
    const KEPT_ELIMINATIONS: usize = 64;
    /// Eliminations of boards up to this size are cached. A larger one takes much memory, and
    /// making it again costs little beside the search.
    const KEPT_CELLS: usize = 1 << 14;

    #[inline(always)]
    fn elimination(
        &mut self,
        system: System,
        deadline: Deadline,
    ) -> Result<&mut Elimination, StopOrError> {
        if !self.eliminations.first().is_some_and(|latest| latest.fits(system)) {
            self.bring_to_front(system, deadline)?;
        }
        Ok(&mut self.eliminations[0])
    }

    fn bring_to_front(&mut self, system: System, deadline: Deadline) -> Result<(), StopOrError> {
        match self.eliminations.iter().position(|elimination| elimination.fits(system)) {
            Some(index) => self.eliminations[..=index].rotate_right(1),
            None => {
                // In a batch of graphs each is new, and comparing it with many would cost more than
                // eliminating it. So of the wirings that are no grid, only the last is kept.
                let is_kept = |kept: &Elimination| {
                    kept.weight() <= Self::KEPT_CELLS && (kept.is_grid || system.grid().is_some())
                };
                self.eliminations.retain(is_kept);
                self.eliminations.truncate(Self::KEPT_ELIMINATIONS);
                self.eliminations.insert(0, Elimination::new(system, Unknowns::Buttons, deadline)?);
            }
        }
        Ok(())
    }

    /// The table for these rules, if they are fit for one and have been met before.
    pub fn table(
        &mut self,
        system: System,
        deadline: Deadline,
    ) -> Result<Option<&Table>, StopOrError> {
        if !Table::is_small_enough(system) || system.only().is_some() {
            return Ok(None);
        }
        let elimination = self.elimination(system, deadline)?;
        elimination.make_table(system, deadline)?;
        Ok(elimination.table())
    }

    /// Whether solving it may take hundreds of megabytes, or every core for long.
    pub fn is_heavy(&mut self, system: System, deadline: Deadline) -> bool {
        let (most_cells, most_nullity) =
            if system.classic_size().is_some() { (1 << 24, 48) } else { (1 << 12, 28) };
        let is_slow = |elimination: &mut Elimination| elimination.nullity() > most_nullity;
        system.lights().max(system.buttons()) > most_cells
            || self.elimination(system, deadline).is_ok_and(is_slow)
    }

    /// Why the puzzle has no solution, if it has none.
    pub fn obstruction(
        &mut self,
        system: System,
        deadline: Deadline,
    ) -> Result<Option<Obstruction>, StopOrError> {
        let elimination = self.elimination(system, deadline)?;
        for demand in system.demands() {
            if elimination.solve(&demand, deadline)?.is_some() {
                return Ok(None);
            }
        }
        elimination.obstruction(system, deadline).map(Some)
    }

    fn search_kernel(
        &mut self,
        system: System,
        wanted: Wanted,
        context: &Context,
        stats: &mut Stats,
    ) -> Result<Verdict, StopOrError> {
        let deadline = context.deadline;
        let elimination = self.elimination(system, deadline)?;
        let (mut origins, mut is_cut_short) = (Vec::new(), false);
        for demand in system.demands() {
            match elimination.solve(&demand, deadline) {
                Ok(Some(solution)) if wanted == Wanted::AnySolution => {
                    return Ok(Verdict::Solved(solution));
                }
                Ok(solution) => origins.extend(solution),
                Err(Stopped) => {
                    is_cut_short = true;
                    break;
                }
            }
        }
        // `min_by_key` keeps the first of equals, which is the target with the lowest state.
        let price = |presses: &Digits| (system.cost_of(presses), presses.sum());
        let stopped = |origins: Vec<Digits>| Verdict::Stopped {
            best: origins.into_iter().min_by_key(price),
            lower_bound: 0,
        };
        if is_cut_short {
            return Ok(stopped(origins));
        }
        if origins.is_empty() {
            return Ok(Verdict::Unsolvable(Box::new(elimination.obstruction(system, deadline)?)));
        }
        stats.nullity = Some(elimination.nullity());
        // No search is needed if each target has one solution, or if the board is won already.
        if elimination.nullity() == 0 || origins.iter().any(Digits::is_zero) {
            stats.method = Some("unique");
            let minima =
                if origins.len() > 1 { origins.into_iter().min_set_by_key(price) } else { origins };
            return Ok(Verdict::of_minima(minima, wanted, true));
        }
        let Ok(space) = elimination.space(system, matches!(wanted, Wanted::All(_)), deadline)
        else {
            return Ok(stopped(origins));
        };
        let floor = if system.has_costs() || system.classic_size().is_some() {
            0
        } else {
            system.fewest_presses()
        };
        let Found { mut solutions, bound } =
            space.search(origins, wanted.ties(), floor, context, stats)?;
        Ok(match bound {
            Bound::AtLeast(lower_bound) => Verdict::Stopped { best: solutions.pop(), lower_bound },
            Bound::First | Bound::Minimal => {
                Verdict::of_minima(solutions, wanted, bound == Bound::First)
            }
        })
    }
}
