//! The ways to an answer. `choose` says which route to take next, and `search` is the one loop that
//! runs them.
//!
//! The route decides only how soon the answer comes. The time limit, the checkpoint and
//! the forecast are applied here, so that no method can miss one, and a fault stays a fault.

use std::time::Duration;

use super::search::tuning::route::*;
use super::sparse::Sparse;
use super::{Algebra, Context};
use crate::puzzle::answer::{Completeness, Verdict, Wanted};
use crate::puzzle::{Only, System};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::forecast::Prediction;
use crate::support::hooks::Hooks;
use crate::support::stats::Stats;

enum Route {
    /// The order of presses matters.
    Ordered(Only),
    /// The board is small, and its rules have a table to look it up in.
    Table,
    /// The solutions are few enough to search, or nothing else has served.
    Kernel,
    /// The wiring may be sparse. First the kernel gets as long as it would take to find out.
    KernelBeforeTree,
    /// The wiring is sparse, but its tables are large. First the kernel gets a share of their time.
    KernelBeforeTables(Sparse),
    /// The wiring is sparse, and the kernel was no quicker.
    Sparse(Sparse),
}

impl Route {
    /// How long this route may take, if it is only being tried.
    fn turn(&self, system: System) -> Option<Duration> {
        match self {
            Self::KernelBeforeTree => Some(Sparse::planning_time(system)),
            Self::KernelBeforeTables(sparse) => Some(sparse.estimate(system) / TABLES_OVER_TURN),
            _ => None,
        }
    }

    /// This route's forecast. A search of the kernel has none here, as it makes its own.
    fn prediction(&self, system: System) -> Option<Prediction> {
        let Self::Sparse(sparse) = self else { return None };
        let seconds_left = sparse.estimate(system).as_secs_f64();
        Some(Prediction { stage: "sparse", seconds_left, can_be_saved: false })
    }
}

#[inline(always)]
fn may_look_up(system: System, wanted: Wanted) -> bool {
    match wanted {
        Wanted::All(_) => false,
        // Other rules get a table only for their second board, which must not change an answer.
        Wanted::AnySolution => system.classic_size().is_some() && system.only().is_none(),
        Wanted::Minimum | Wanted::First => system.only().is_none(),
    }
}

fn is_settled(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Minima(_, ties) => ties.completeness != Completeness::Unsettled,
        other => !matches!(other, Verdict::Stopped { .. }),
    }
}

impl Algebra {
    /// `start` starts the clock. A batch of small boards does without it: the table of the last
    /// board answers the next at once.
    #[inline(always)]
    pub fn solve<'a>(
        &mut self,
        system: System,
        wanted: Wanted,
        start: impl FnOnce() -> Context<'a>,
        stats: &mut Stats,
    ) -> Result<Verdict, StopOrError> {
        match self.look_up(system, wanted, stats) {
            Some(verdict) => Ok(verdict),
            None => self.search(system, wanted, &start(), stats),
        }
    }

    /// The answer of the latest wiring's table, if that is this one's and the board has a solution.
    #[inline(always)]
    fn look_up(&self, system: System, wanted: Wanted, stats: &mut Stats) -> Option<Verdict> {
        let latest = self.eliminations.first().filter(|_| may_look_up(system, wanted))?;
        let presses = latest.table().filter(|_| latest.fits(system))?.solve(system)?;
        (stats.nullity, stats.method) = (Some(latest.nullity()), Some("table"));
        Some(match wanted {
            Wanted::AnySolution => Verdict::Solved(presses),
            _ => Verdict::Optimal(presses),
        })
    }

    fn search(
        &mut self,
        system: System,
        wanted: Wanted,
        context: &Context,
        stats: &mut Stats,
    ) -> Result<Verdict, StopOrError> {
        let (mut last, mut so_far) = (None, None);
        loop {
            let route = self.choose(system, wanted, last.take(), context.deadline)?;
            let turn = route.turn(system);
            // A turn saves nothing, or a shard would take it for its share of the work.
            let limited = match turn {
                None => *context,
                Some(time) => Context {
                    deadline: context.deadline.at_most(time),
                    hooks: Hooks { checkpoint: None, ..context.hooks },
                    ..*context
                },
            };
            if let Some(prediction) = route.prediction(system) {
                context.hooks.forecast.inspect(|forecast| forecast.set(prediction));
            }
            match self.follow(&route, system, wanted, &limited, stats) {
                Ok(Some(verdict)) if turn.is_none() || is_settled(&verdict) => return Ok(verdict),
                Ok(verdict) => so_far = verdict.or(so_far),
                // The sparse method needs no elimination, so it may do what is past that one's limits.
                Err(StopOrError::Stopped | StopOrError::Failed(Error::PastLimit(_)))
                    if turn.is_some() => {}
                Err(StopOrError::Stopped) => return so_far.ok_or(StopOrError::Stopped),
                Err(fault) => return Err(fault),
            }
            if context.deadline.expired()
                && let Some(verdict) = so_far
            {
                return Ok(verdict);
            }
            last = Some(route);
        }
    }

    /// The route to take first, or after the `last` has given no answer.
    fn choose(
        &mut self,
        system: System,
        wanted: Wanted,
        last: Option<Route>,
        deadline: Deadline,
    ) -> Result<Route, StopOrError> {
        Ok(match (last, system.only()) {
            (_, Some(only)) => Route::Ordered(only),
            (None, _) if may_look_up(system, wanted) && self.table(system, deadline)?.is_some() => {
                Route::Table
            }
            (None, _) if self.may_be_sparse(system, wanted, deadline)? => Route::KernelBeforeTree,
            (Some(Route::KernelBeforeTree), _) => match Sparse::new(system, deadline)? {
                Some(sparse)
                    if sparse.estimate(system) / TABLES_OVER_TURN
                        > Sparse::planning_time(system) =>
                {
                    Route::KernelBeforeTables(sparse)
                }
                sparse => sparse.map_or(Route::Kernel, Route::Sparse),
            },
            (Some(Route::KernelBeforeTables(sparse)), _) => Route::Sparse(sparse),
            _ => Route::Kernel,
        })
    }

    /// Grids and small wirings are quick to eliminate, so that is done first, and settles it if
    /// there are few solutions.
    fn may_be_sparse(
        &mut self,
        system: System,
        wanted: Wanted,
        deadline: Deadline,
    ) -> Result<bool, StopOrError> {
        let (is_grid, is_any) = (system.grid().is_some(), wanted == Wanted::AnySolution);
        let most_buttons = if is_grid { MAX_SPARSE_GRID } else { MAX_SPARSE_WIRING };
        if system.classic_size().is_some() || system.buttons() > most_buttons {
            return Ok(false);
        } else if !is_grid && system.buttons() > SMALL_WIRING && !is_any {
            return Ok(true);
        }
        match self.elimination(system, deadline) {
            Ok(done) => {
                Ok(!is_any
                    && f64::from(system.states()).powf(done.nullity() as f64) > FEW_SOLUTIONS)
            }
            Err(StopOrError::Failed(Error::PastLimit(_))) => Ok(true),
            Err(other) => Err(other),
        }
    }

    /// Follows a route to its verdict, or to `None` if it finds that there is no solution but cannot
    /// say why.
    fn follow(
        &mut self,
        route: &Route,
        system: System,
        wanted: Wanted,
        context: &Context,
        stats: &mut Stats,
    ) -> Result<Option<Verdict>, StopOrError> {
        match route {
            Route::Ordered(only) => {
                self.solve_in_order(system, *only, wanted, context, stats).map(Some)
            }
            Route::Table => Ok(self.look_up(system, wanted, stats)),
            Route::Sparse(sparse) => {
                let verdict = sparse.solve(system, wanted, context.deadline)?;
                (stats.method, stats.parts) = (verdict.as_ref().and(Some("sparse")), None);
                Ok(verdict)
            }
            Route::Kernel | Route::KernelBeforeTree | Route::KernelBeforeTables(_) => {
                self.search_kernel(system, wanted, context, stats).map(Some)
            }
        }
    }
}
