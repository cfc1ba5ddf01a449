//! The planner, which shares the time for one coset between the methods of search.
//!
//! The search goes in rounds, each with a larger budget. The method with the lowest estimate is
//! chosen once the budget covers that estimate. Until then, small shares of the budget go to
//! setting methods up, and to those that make progress bit by bit. So a light board is solved at
//! once, and a hard one loses only a few percent to the attempt.
//!
//! Estimates decide only how soon the answer comes, never what it is.

use super::method::{Coset, Method, MethodKind};
use super::tuning::planner as tuning;
use super::{Nanos, binary, information, local, transform, trellis, walk};
use crate::algebra::Context;
use crate::support::checkpoint::Ending;
use crate::support::forecast::Prediction;

/// The methods, in the order that they are set up. A good estimate spares the set-up of those after it.
pub(super) static METHODS: [&MethodKind; 7] = [
    &walk::METHOD,
    &binary::hadamard::METHOD,
    &binary::split::METHOD,
    &transform::METHOD,
    &trellis::METHOD,
    &information::METHOD,
    &local::METHOD,
];

/// The search of one coset.
pub(super) struct Plan<'a> {
    pub coset: Coset<'a>,
    /// The methods that apply but are not yet set up, each with the time that that would take.
    waiting: Vec<(&'static MethodKind, Nanos)>,
    ready: Vec<Ready>,
    /// The name of the method that ran last.
    pub last_method: Option<&'static str>,
}

/// A method that has been set up.
struct Ready {
    kind: &'static MethodKind,
    method: Box<dyn Method>,
    estimate: Nanos,
    /// A lower bound on the method's time, from a run that did not finish.
    least_estimate: Nanos,
    /// The time that the method has used while it was not the chosen one.
    spent: Nanos,
}

impl Ready {
    fn update_estimate(&mut self, coset: &Coset) {
        self.estimate = self.method.estimate(coset).max(self.least_estimate);
    }
}

impl<'a> Plan<'a> {
    pub fn new(coset: Coset<'a>) -> Self {
        let usable = METHODS.iter().filter(|kind| coset.code.is_complete || !kind.is_exact);
        let waiting = usable.filter_map(|&kind| Some((kind, (kind.setup_time)(coset.code)?)));
        Self { waiting: waiting.collect(), ready: Vec::new(), last_method: None, coset }
    }

    /// Runs one round, or as much of it as comes before the search is finished or must stop.
    pub fn run_round(&mut self, budget: Nanos, context: &Context) {
        self.set_up_methods(budget, context);
        self.predict(false, context);
        self.run_on_the_side(budget, context);
        let Some(chosen) = self.fastest().filter(|_| !self.is_over(context)) else { return };
        let Ready { kind, estimate, .. } = self.ready[chosen];
        // Every shard repeats the work before the first saved stage, so that is kept short.
        let is_saved = kind.can_be_saved && context.hooks.checkpoint.is_some();
        if estimate <= budget || (is_saved && budget >= tuning::MAX_UNSAVED_BUDGET) {
            self.run_chosen(chosen, budget, context);
        }
    }

    fn is_over(&self, context: &Context) -> bool {
        self.coset.best.lock().is_finished() || context.must_stop()
    }

    /// The method with the lowest estimate, if any could finish.
    fn fastest(&self) -> Option<usize> {
        let estimate = |&index: &usize| self.ready[index].estimate;
        let finite = (0..self.ready.len()).filter(|index| estimate(index).is_finite());
        finite.min_by(|a, b| estimate(a).total_cmp(&estimate(b)))
    }

    fn lowest_estimate(&self) -> Nanos {
        self.fastest().map_or(Nanos::INFINITY, |index| self.ready[index].estimate)
    }

    fn set_up_methods(&mut self, budget: Nanos, context: &Context) {
        for (kind, time) in std::mem::take(&mut self.waiting) {
            if time > kind.setup_share * budget.min(self.lowest_estimate()) || self.is_over(context)
            {
                self.waiting.push((kind, time));
            } else if let Some(method) = (kind.set_up)(&self.coset, context) {
                let estimate = method.estimate(&self.coset);
                self.ready.push(Ready { kind, method, estimate, least_estimate: 0.0, spent: 0.0 });
            }
        }
    }

    fn run_on_the_side(&mut self, budget: Nanos, context: &Context) {
        for index in 0..self.ready.len() {
            let Ready { kind, spent, .. } = self.ready[index];
            let allowed = kind.side_share * budget.min(self.lowest_estimate()) - spent;
            if allowed > 0.0 && !self.is_over(context) {
                let used = self.ready[index].method.run(allowed, &self.coset, context);
                self.ready[index].spent += used;
                self.last_method = if used > 0.0 { Some(kind.name) } else { self.last_method };
                // A better solution makes some methods quicker.
                self.ready.iter_mut().for_each(|ready| ready.update_estimate(&self.coset));
            }
        }
    }

    /// Lets the chosen method run until it finishes, or another would have been quicker.
    fn run_chosen(&mut self, index: usize, budget: Nanos, context: &Context) {
        self.predict(true, context);
        let mut chosen = self.ready.remove(index);
        let limit = self.lowest_estimate().min(tuning::MAX_OVERRUN * chosen.estimate.max(budget));
        self.last_method = Some(chosen.kind.name);
        chosen.method.run(limit, &self.coset, context);
        chosen.least_estimate = tuning::ESTIMATE_AFTER_OVERRUN * limit.max(1.0);
        chosen.update_estimate(&self.coset);
        let checkpoint = context.hooks.checkpoint.filter(|_| chosen.kind.can_be_saved);
        self.ready.insert(index, chosen);
        // With no method left that could finish, shards would run for ever and save nothing.
        if let Some(checkpoint) = checkpoint
            && self.lowest_estimate() > tuning::HOPELESS
            && self.ready[index].estimate.is_infinite()
            && !self.is_over(context)
        {
            checkpoint.end(Ending::OutOfMemory);
        }
    }

    /// Says how long the fastest method would take, and whether it `is_running` yet.
    fn predict(&self, is_running: bool, context: &Context) {
        let Some((forecast, fastest)) = context.hooks.forecast.zip(self.fastest()) else { return };
        let Ready { kind, estimate, ref method, .. } = self.ready[fastest];
        if method.is_short_of_memory() {
            forecast.withdraw();
        }
        forecast.set(Prediction {
            stage: if is_running { kind.name } else { "searching" },
            seconds_left: estimate / 1e9 / context.threads.count() as f64,
            can_be_saved: kind.can_be_saved,
        });
    }
}
