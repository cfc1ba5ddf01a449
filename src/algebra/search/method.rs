//! What the planner asks of every method of search: how long would you take, and run for this long.
//!
//! Invariant: a method changes the search only by offering solutions to `Best` and by raising its
//! lower bound. So methods can take turns in any order, and be stopped at any time.

use super::best::Best;
use super::{Code, Nanos};
use crate::algebra::Context;
use crate::puzzle::Digits;
use crate::support::deadline::Stopped;

/// What a method searches: one solution, plus any word of the code.
pub(super) struct Coset<'a> {
    pub code: &'a Code,
    pub origin: Digits,
    pub best: Best,
}

pub(super) trait Method {
    /// How long this method would take to finish the search from here; infinite if it cannot.
    fn estimate(&self, coset: &Coset) -> Nanos;

    /// Whether this method may well run out of memory before it finishes.
    fn is_short_of_memory(&self) -> bool {
        false
    }

    /// Works for about `budget` at most, and returns the time that it used. Whether the search is
    /// over shows in `coset.best`. A method whose `side_share` is 0 is given at least its estimate.
    fn run(&mut self, budget: Nanos, coset: &Coset, context: &Context) -> Nanos;
}

/// A row of the planner's table.
pub(super) struct MethodKind {
    /// The name that `--stats` prints.
    pub name: &'static str,
    /// How long `set_up` takes, or `None` if the method does not apply to this code.
    pub setup_time: fn(&Code) -> Option<Nanos>,
    /// Gives `None` if the method turns out not to apply, or time runs out.
    pub set_up: fn(&Coset, &Context) -> Option<Box<dyn Method>>,
    /// The method is set up once that costs no more than this share of the round's budget.
    pub setup_share: f64,
    /// The share of the budget that the method may use while it is not the chosen one. It is 0 if an
    /// unfinished run is of no use.
    pub side_share: f64,
    /// Whether the method proves bounds, and so needs the whole kernel.
    pub is_exact: bool,
    /// Whether a checkpoint keeps the method's work.
    pub can_be_saved: bool,
}

impl<'a> Coset<'a> {
    /// `ties_wanted` is how many of the first ties are wanted; with 0, any one will do.
    pub fn new(code: &'a Code, origin: Digits, ties_wanted: usize) -> Self {
        Self { code, best: Best::new(code.prices.of(&origin), origin.clone(), ties_wanted), origin }
    }

    /// Ends the search if a pass over every solution ran to its end.
    pub fn finish_unless_stopped(&self, pass: Result<(), Stopped>) {
        if pass.is_ok() {
            self.best.lock().raise(super::Price::MAX);
        }
    }

    pub fn report_bounds(&self, context: &Context) {
        let (state, prices) = (self.best.lock(), &self.code.prices);
        context.hooks.report(prices.cost_in(state.lower_bound()), prices.cost_in(state.price));
    }
}
