//! Shares the time and the bounds between the targets of a puzzle, and the pieces of each.
//!
//! Invariant: a piece's ceiling is what it must beat for its target to beat, or tie with, every
//! other. So no target can starve another, and a hopeless one is dropped unsearched.

use itertools::Itertools;

use super::plan::{self, Plan};
use super::{Bound, Found, Price, Space, binary, ties};
use crate::algebra::Context;
use crate::puzzle::Digits;
use crate::support::deadline::{Progress, StopOrError, Stopped};
use crate::support::error::Error;

/// The solutions that reach one target.
struct Coset<'a> {
    /// One of them, if the pieces do not cover it all.
    origin: Option<Digits>,
    parts: Vec<Plan<'a>>,
    /// Its best solution so far, and its lower bound.
    price: Price,
    least: Price,
}

impl<'a> Coset<'a> {
    fn new(space: &'a Space, origin: Digits, keep: usize) -> Self {
        let (origin, states) = (space.without_duplicates(origin), space.whole.states);
        let price = space.whole.prices.of(&origin);
        if space.parts.is_empty() {
            return Self {
                origin: None,
                parts: vec![Plan::new(&space.whole, origin, keep)],
                price,
                least: 0,
            };
        }
        let restricted = |buttons: &[usize]| {
            Digits::collect(states, buttons.iter().map(|&button| origin.get(button)))
        };
        let parts = space
            .parts
            .iter()
            .map(|(buttons, code)| Plan::new(code, restricted(buttons), keep))
            .collect_vec();
        let least = price - parts.iter().map(|part| part.best.lock().price).sum::<Price>();
        Self { origin: Some(origin), parts, price, least }
    }

    /// Gives each unfinished piece a round. `others` are the bounds of the other targets, in cost.
    fn advance(
        &mut self,
        effort: f64,
        outside_cutoff: Price,
        others: Progress,
        context: &mut Context,
    ) -> bool {
        let mut is_open = false;
        for part in &mut self.parts {
            let (price_elsewhere, least_elsewhere) = {
                let mut state = part.best.lock();
                let elsewhere = (self.price - state.price, self.least - state.least());
                state.outside_cutoff =
                    state.outside_cutoff.min(outside_cutoff.saturating_sub(elsewhere.1));
                if state.is_finished() {
                    continue;
                }
                elsewhere
            };
            let (outer, prices) = (context.deadline, &part.code.prices);
            let report = |own: Progress| {
                let lower_bound =
                    others.lower_bound.min(prices.cost_in(least_elsewhere) + own.lower_bound);
                outer.report(
                    lower_bound,
                    others.best.min(prices.cost_in(price_elsewhere) + own.best),
                );
            };
            let mut inner = Context {
                deadline: outer.reporting_to(&report),
                threads: context.threads,
                stats: context.stats,
            };
            // Whether it was stopped shows in the bounds, and on the clock.
            let (Ok(()) | Err(Stopped)) = part.advance(effort, &mut inner);
            let state = part.best.lock();
            report(Progress {
                lower_bound: prices.cost_in(state.least()),
                best: prices.cost_in(state.price),
            });
            (self.price, self.least) =
                (price_elsewhere + state.price, least_elsewhere + state.least());
            is_open |= !state.is_finished();
        }
        is_open && self.least < outside_cutoff
    }

    /// Whole solutions in tie order, from those of each piece.
    fn assemble(&self, space: &Space, mut lists: Vec<Vec<Digits>>, keep: usize) -> Vec<Digits> {
        match &self.origin {
            None => lists.swap_remove(0),
            Some(origin) => ties::product(space, origin, &lists, keep.max(1)),
        }
    }

    fn best_so_far(&self, space: &Space) -> Vec<Digits> {
        let firsts = self.parts.iter().map(|part| vec![part.best.lock().first().clone()]);
        self.assemble(space, firsts.collect(), 1)
    }
}

impl Space {
    /// The first `keep` of the best solutions, given one solution for each target that has any.
    /// With 0 to keep, any one of the best will do.
    #[inline]
    pub fn search(
        &self,
        origins: Vec<Digits>,
        keep: usize,
        context: &mut Context,
    ) -> Result<Found, StopOrError> {
        // This is the inner loop of a batch.
        if let [origin] = &origins[..]
            && keep <= 1
            && self.whole.binary().is_some()
            && self.whole.is_complete
            && self.parts.is_empty()
            && self.whole.len < 1 << 20
            && plan::is_trivial(&self.whole)
        {
            context.stats.method = Some("walk");
            let lightest =
                binary::lightest_by_walk(&self.whole, &self.without_duplicates(origin.clone()));
            return Ok(Found { solutions: vec![lightest], bound: Bound::Proven });
        }
        context.stats.parts = Some(self.parts.len()).filter(|&parts| parts > 1);
        let found = self.search_at(origins, keep, None, context)?;
        Ok(found.expect("without a price to meet, there is a best solution"))
    }

    /// With a `known` price that nothing beats, there is an answer only if some solution meets it.
    pub(super) fn search_at(
        &self,
        origins: Vec<Digits>,
        keep: usize,
        known: Option<Price>,
        context: &mut Context,
    ) -> Result<Option<Found>, StopOrError> {
        let mut targets =
            origins.into_iter().map(|origin| Coset::new(self, origin, keep)).collect_vec();
        if let (Some(known), [Coset { origin: None, parts, least, .. }]) = (known, &mut targets[..])
        {
            parts[0].best.lock().raise(known);
            *least = known;
        }
        let is_finished = self.take_turns(&mut targets, keep, known, context);
        if targets
            .iter()
            .flat_map(|target| &target.parts)
            .any(|part| part.best.lock().is_contradicted)
        {
            return Err(Error::bug("a solution beats the lower bound").into());
        }
        let least = targets.iter().map(|target| target.least).min().unwrap_or(0);
        let winners = targets.iter().min_set_by_key(|target| target.price);
        let price = winners[0].price;
        if known.is_some_and(|known| price > known) {
            return if is_finished { Ok(None) } else { Err(StopOrError::Stopped) };
        }
        let unsettled = |bound| Found { solutions: winners[0].best_so_far(self), bound };
        if !is_finished || keep == 0 {
            return Ok(Some(unsettled(if least < price {
                Bound::AtLeast(self.whole.prices.cost_in(least))
            } else {
                Bound::Tied
            })));
        }
        let mut solutions = Vec::new();
        for target in &winners {
            let wanted = keep - solutions.len();
            if wanted == 0 {
                break;
            }
            match target.parts.iter().map(|part| ties::first(part, wanted, context)).try_collect() {
                Ok(lists) => solutions.extend(target.assemble(self, lists, wanted)),
                Err(StopOrError::Stopped) => return Ok(Some(unsettled(Bound::Tied))),
                Err(failure) => return Err(failure),
            }
        }
        Ok(Some(Found { solutions, bound: Bound::Proven }))
    }

    /// Gives rounds of doubling effort until no target is open. False if time ran out first.
    fn take_turns(
        &self,
        targets: &mut [Coset],
        keep: usize,
        known: Option<Price>,
        context: &mut Context,
    ) -> bool {
        let mut effort = plan::FIRST_EFFORT;
        loop {
            let mut is_open = false;
            for own in 0..targets.len() {
                let others = || targets.iter().enumerate().filter(|&(other, _)| other != own);
                let is_tie_wanted = |other: usize| keep > 1 || (keep == 1 && own < other);
                let to_beat = others()
                    .map(|(other, target)| target.price + Price::from(is_tie_wanted(other)));
                let outside_cutoff =
                    to_beat.chain(known.map(|known| known + 1)).min().unwrap_or(Price::MAX);
                let cost = |price: Option<Price>| {
                    price.map_or(u64::MAX, |price| self.whole.prices.cost_in(price))
                };
                let bounds = Progress {
                    lower_bound: cost(others().map(|(_, target)| target.least).min()),
                    best: cost(others().map(|(_, target)| target.price).min()),
                };
                is_open |= targets[own].advance(effort, outside_cutoff, bounds, context);
            }
            if !is_open || context.deadline.expired() {
                return !is_open;
            }
            effort *= 2.0;
        }
    }
}
