//! Shares the time and the bounds between the targets of a puzzle (several with `--goal same`), and
//! between the independent parts of each.
//!
//! Invariant: a part's outside cutoff is the price that it must beat for its target to beat, or tie
//! with, every other target. So a target that cannot win is dropped without a search.

use itertools::Itertools;

use super::method::Coset;
use super::plan::Plan;
use super::tuning::planner::{BUDGET_GROWTH, FIRST_BUDGET};
use super::{Bound, Found, Nanos, Price, Space, ties, walk};
use crate::algebra::Context;
use crate::puzzle::Digits;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::hooks::Hooks;
use crate::support::progress::Progress;
use crate::support::stats::Stats;

/// The search among the solutions that reach one target.
struct TargetSearch<'a> {
    /// If the code has several parts: one solution, which has the presses of the buttons in no
    /// part.
    origin: Option<Digits>,
    parts: Vec<Plan<'a>>,
    /// The price of this target's best solution so far.
    price: Price,
    lower_bound: Price,
}

impl<'a> TargetSearch<'a> {
    fn new(space: &'a Space, origin: Digits, ties_wanted: usize) -> Self {
        let (origin, states) = (space.without_duplicates(origin), space.whole.states);
        let price = space.whole.prices.of(&origin);
        if space.parts.is_empty() {
            return Self {
                origin: None,
                parts: vec![Plan::new(Coset::new(&space.whole, origin, ties_wanted))],
                price,
                lower_bound: 0,
            };
        }
        let restricted = |buttons: &[usize]| {
            Digits::collect(states, buttons.iter().map(|&button| origin.get(button)))
        };
        let parts = space
            .parts
            .iter()
            .map(|(buttons, code)| Plan::new(Coset::new(code, restricted(buttons), ties_wanted)))
            .collect_vec();
        let lower_bound =
            price - parts.iter().map(|part| part.coset.best.lock().price).sum::<Price>();
        Self { origin: Some(origin), parts, price, lower_bound }
    }

    /// Gives each unfinished part a round, and returns whether any needs another. `others` are the
    /// bounds of the other targets, for reports of progress.
    fn run_round(
        &mut self,
        budget: Nanos,
        outside_cutoff: Price,
        others: Progress,
        context: &Context,
        stats: &mut Stats,
    ) -> bool {
        let mut is_open = false;
        for part in &mut self.parts {
            let (price_elsewhere, lower_bound_elsewhere) = {
                let mut state = part.coset.best.lock();
                let elsewhere = (self.price - state.price, self.lower_bound - state.lower_bound());
                state.outside_cutoff =
                    state.outside_cutoff.min(outside_cutoff.saturating_sub(elsewhere.1));
                if state.is_finished() {
                    continue;
                }
                elsewhere
            };
            let prices = &part.coset.code.prices;
            let report = |of_part: Progress| {
                context.hooks.report(
                    others
                        .lower_bound
                        .min(prices.cost_in(lower_bound_elsewhere) + of_part.lower_bound),
                    others.best.min(prices.cost_in(price_elsewhere) + of_part.best),
                );
            };
            let hooks = Hooks { listener: Some(&report), ..context.hooks };
            let context = Context { hooks, ..*context };
            part.run_round(budget, &context);
            part.coset.report_bounds(&context);
            stats.method = part.last_method.or(stats.method);
            let state = part.coset.best.lock();
            (self.price, self.lower_bound) =
                (price_elsewhere + state.price, lower_bound_elsewhere + state.lower_bound());
            is_open |= !state.is_finished();
        }
        is_open && self.lower_bound < outside_cutoff
    }

    /// Whole solutions in tie order, from those of each part, and whether none is missing.
    fn assemble(
        &self,
        space: &Space,
        mut lists: Vec<Vec<Digits>>,
        most: usize,
        deadline: Deadline,
    ) -> (Vec<Digits>, bool) {
        match &self.origin {
            None => (lists.swap_remove(0), true),
            Some(origin) => ties::product(space, origin, &lists, most, deadline),
        }
    }

    fn best_so_far(&self, space: &Space) -> Vec<Digits> {
        let firsts = self.parts.iter().map(|part| vec![part.coset.best.lock().first().clone()]);
        self.assemble(space, firsts.collect(), 1, Deadline::default()).0
    }
}

impl Space {
    /// The first `ties_wanted` of the best solutions, given one solution for each target that has any.
    /// If none is wanted, any one of the best will do. No solution is priced below `floor`.
    #[inline]
    pub fn search(
        &self,
        origins: Vec<Digits>,
        ties_wanted: usize,
        floor: u64,
        context: &Context,
        stats: &mut Stats,
    ) -> Result<Found, StopOrError> {
        let walk = |origin: &Digits| {
            walk::lightest_if_trivial(&self.whole, &self.without_duplicates(origin.clone()))
        };
        // A trivial kernel needs no plan. Of equally light solutions, the earliest target's is
        // kept.
        if ties_wanted <= 1
            && let Some(lightest) = origins.iter().map_while(walk).min_by_key(Digits::sum)
        {
            stats.method = Some(walk::METHOD.name);
            let bound = if ties_wanted == 0 { Bound::Minimal } else { Bound::First };
            return Ok(Found { solutions: vec![lightest], bound });
        }
        stats.parts = Some(self.parts.len()).filter(|&parts| parts > 1);
        let found = self.search_at(origins, ties_wanted, None, floor.into(), context, stats)?;
        Ok(found.expect("without a price to meet, there is a best solution"))
    }

    /// If the minimum price is `known` already, looks only for solutions of that price, and returns
    /// `None` if there are none.
    pub(super) fn search_at(
        &self,
        origins: Vec<Digits>,
        ties_wanted: usize,
        known: Option<Price>,
        floor: Price,
        context: &Context,
        stats: &mut Stats,
    ) -> Result<Option<Found>, StopOrError> {
        let mut targets = origins
            .into_iter()
            .map(|origin| TargetSearch::new(self, origin, ties_wanted))
            .collect_vec();
        for target in targets.iter_mut().filter(|target| target.origin.is_none()) {
            target.lower_bound = known.unwrap_or(floor);
            target.parts[0].coset.best.lock().raise(target.lower_bound);
            target.lower_bound = target.lower_bound.min(target.price);
        }
        let is_finished = self.take_turns(&mut targets, ties_wanted, known, floor, context, stats);
        if targets
            .iter()
            .flat_map(|target| &target.parts)
            .any(|part| part.coset.best.lock().is_contradicted)
        {
            return Err(Error::bug("a solution beats the lower bound").into());
        }
        let lower_bound =
            targets.iter().map(|target| target.lower_bound).min().unwrap_or(0).max(floor);
        let winners = targets.iter().min_set_by_key(|target| target.price);
        let price = winners[0].price;
        if known.is_some_and(|known| price > known) {
            return if is_finished { Ok(None) } else { Err(StopOrError::Stopped) };
        }
        let unsettled = |bound| Found { solutions: winners[0].best_so_far(self), bound };
        if !is_finished || ties_wanted == 0 {
            return Ok(Some(unsettled(if lower_bound < price {
                Bound::AtLeast(self.whole.prices.cost_in(lower_bound))
            } else {
                Bound::Minimal
            })));
        }
        let mut solutions = Vec::new();
        for target in &winners {
            let wanted = ties_wanted - solutions.len();
            if wanted == 0 {
                break;
            }
            match target
                .parts
                .iter()
                .map(|part| ties::first(&part.coset, wanted, context))
                .try_collect()
            {
                Ok(lists) => {
                    let (found, is_whole) = target.assemble(self, lists, wanted, context.deadline);
                    solutions.extend(found);
                    if !is_whole {
                        return Ok(Some(Found { solutions, bound: Bound::Minimal }));
                    }
                }
                Err(StopOrError::Stopped) => return Ok(Some(unsettled(Bound::Minimal))),
                Err(failure) => return Err(failure),
            }
        }
        Ok(Some(Found { solutions, bound: Bound::First }))
    }

    /// Runs rounds of rising budget until every target is finished. Returns false if it had to stop
    /// first.
    fn take_turns(
        &self,
        targets: &mut [TargetSearch],
        ties_wanted: usize,
        known: Option<Price>,
        floor: Price,
        context: &Context,
        stats: &mut Stats,
    ) -> bool {
        let mut budget = FIRST_BUDGET;
        loop {
            let mut is_open = false;
            for index in 0..targets.len() {
                let others = || targets.iter().enumerate().filter(|&(other, _)| other != index);
                let is_tie_wanted =
                    |other: usize| ties_wanted > 1 || (ties_wanted == 1 && index < other);
                let to_beat = others()
                    .map(|(other, target)| target.price + Price::from(is_tie_wanted(other)));
                let outside_cutoff =
                    to_beat.chain(known.map(|known| known + 1)).min().unwrap_or(Price::MAX);
                let cost = |price: Option<Price>| {
                    price.map_or(u64::MAX, |price| self.whole.prices.cost_in(price))
                };
                let bounds = Progress {
                    lower_bound: cost(others().map(|(_, target)| target.lower_bound).min()),
                    best: cost(others().map(|(_, target)| target.price).min()),
                };
                is_open |= targets[index].run_round(budget, outside_cutoff, bounds, context, stats);
            }
            // The floor is a bound on the whole, which no part knows of.
            is_open &= ties_wanted > 0 || targets.iter().all(|target| target.price > floor);
            if !is_open || context.must_stop() {
                return !is_open;
            }
            budget *= BUDGET_GROWTH;
        }
    }
}
