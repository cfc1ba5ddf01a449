//! The algebra engine. Gaussian elimination gives one solution and the kernel: the press patterns
//! that change nothing, also called quiet patterns. A search then finds the best solution among
//! that one plus any quiet pattern. Where the kernel is large and the wiring sparse, dynamic
//! programming takes over. Where the order of presses matters, those solutions guide a search for one.
//!
//! Invariant: it shares no solving code with the SAT engine, so each checks the other.

mod eliminate;
mod histogram;
mod howell;
mod kernel;
mod ordered;
mod search;
mod sparse;

pub(crate) use histogram::{Histogram, Structure};

use std::time::Duration;

use itertools::Itertools;

use self::eliminate::Elimination;
use self::search::{Bound, Found};
use self::sparse::Sparse;
use crate::puzzle::answer::{Listing, Obstruction, Verdict, Wanted};
use crate::puzzle::{Digits, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError, Stopped};
use crate::support::forecast::Prediction;
use crate::support::gf2::Bits;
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
    /// For a search within a search, whose bounds are not the puzzle's.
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
    /// The most recently used is first.
    eliminations: Vec<Elimination>,
}

impl Algebra {
    const KEPT_ELIMINATIONS: usize = 64;
    /// Eliminations of boards up to this size are cached. A larger one takes much memory, and
    /// making it again costs little beside the search.
    const KEPT_CELLS: usize = 1 << 14;

    #[inline]
    fn elimination(
        &mut self,
        system: System,
        deadline: Deadline,
    ) -> Result<&mut Elimination, StopOrError> {
        match self.eliminations.iter().position(|elimination| elimination.fits(system)) {
            Some(0) => {}
            Some(index) => self.eliminations[..=index].rotate_right(1),
            None => {
                self.eliminations.retain(|elimination| elimination.weight() <= Self::KEPT_CELLS);
                self.eliminations.truncate(Self::KEPT_ELIMINATIONS);
                self.eliminations.insert(0, Elimination::new(system, Unknowns::Buttons, deadline)?);
            }
        }
        Ok(&mut self.eliminations[0])
    }

    /// The best solution, if the puzzle is solvable and small enough to look up. This needs no
    /// clock.
    #[inline]
    pub fn look_up(&mut self, system: System, stats: &mut Stats) -> Option<Digits> {
        let demand = system.plain().and_then(|_| system.demand_as_word())?;
        let lookup_table = self.elimination(system, Deadline::default()).ok()?.lookup_table()?;
        let presses = lookup_table.solve(demand)?;
        (stats.nullity, stats.method) = (Some(lookup_table.nullity()), Some("table"));
        Some(Digits::Packed(Bits::from_word(system.lights(), presses)))
    }

    /// Whether solving it may take hundreds of megabytes, or every core for long.
    pub fn is_heavy(&mut self, system: System, deadline: Deadline) -> bool {
        let (most_cells, most_nullity) =
            if system.plain().is_some() { (1 << 24, 48) } else { (1 << 12, 28) };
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

    /// The kernel's search gets brief turns, each about as long as the next step of the dynamic
    /// programming would take. So neither loses much where the other is the better.
    pub fn solve(
        &mut self,
        system: System,
        wanted: Wanted,
        context: &Context,
        stats: &mut Stats,
    ) -> Result<Verdict, StopOrError> {
        if let Some(only) = system.only() {
            return self.solve_in_order(system, only, wanted, context, stats);
        }
        if !self.may_be_sparse(system, wanted, context) {
            return self.search_kernel(system, wanted, context, stats);
        }
        let mut try_kernel = |time: Duration| {
            let context = Context { deadline: context.deadline.at_most(time), ..*context };
            self.search_kernel(system, wanted, &context, stats).ok()
        };
        let is_settled = |verdict: &Verdict| match verdict {
            Verdict::Minima(_, ties) => ties.listing != Listing::Unsettled,
            other => !matches!(other, Verdict::Stopped { .. }),
        };
        let mut so_far = try_kernel(Sparse::planning_time(system));
        let sparse = so_far
            .as_ref()
            .is_none_or(|verdict| !is_settled(verdict))
            .then(|| Sparse::plan(system, context.deadline))
            .flatten();
        if let Some(sparse) = sparse {
            let estimate = sparse.estimate(system);
            if estimate / 8 > Sparse::planning_time(system) {
                so_far = try_kernel(estimate / 8).or(so_far);
            }
            if !so_far.as_ref().is_some_and(is_settled) {
                let prediction = Prediction {
                    stage: "sparse",
                    seconds_left: estimate.as_secs_f64(),
                    can_be_saved: false,
                };
                context.hooks.forecast.inspect(|forecast| forecast.set(prediction));
                if let Ok(Some(verdict)) = sparse.solve(system, wanted, context.deadline) {
                    (stats.method, stats.parts) = (Some("sparse"), None);
                    return Ok(verdict);
                }
            }
        }
        match so_far.filter(|verdict| is_settled(verdict) || context.deadline.expired()) {
            Some(verdict) => Ok(verdict),
            None => self.search_kernel(system, wanted, context, stats),
        }
    }

    /// Whether dynamic programming is worth a thought. Grids and small wirings are quick to
    /// eliminate, so that is done first, and settles it if there are few solutions.
    fn may_be_sparse(&mut self, system: System, wanted: Wanted, context: &Context) -> bool {
        const FEW_SOLUTIONS: f64 = 1e8;
        const SMALL_WIRING: usize = 512;
        let most_buttons = if system.grid().is_some() { 1 << 16 } else { 1 << 20 };
        if system.plain().is_some()
            || system.buttons() > most_buttons
            || context.hooks.checkpoint.is_some()
        {
            return false;
        }
        let is_any = wanted == Wanted::AnySolution;
        let has_many = |elimination: &mut Elimination| {
            !is_any && f64::from(system.states()).powf(elimination.nullity() as f64) > FEW_SOLUTIONS
        };
        (system.grid().is_none() && system.buttons() > SMALL_WIRING && !is_any)
            || self.elimination(system, context.deadline).map_or(true, has_many)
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
        let floor = if system.has_costs() || system.plain().is_some() {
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
