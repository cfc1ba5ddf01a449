//! What a caller can attach to a search, to follow it or to save its work.
//!
//! No hook changes the answer of a search that finishes.

use super::checkpoint::Checkpoint;
use super::forecast::Forecast;
use super::progress::Progress;

/// What is attached to a search. The default is nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hooks<'a> {
    /// Receives the bounds, from any thread of the search.
    pub listener: Option<&'a (dyn Fn(Progress) + Sync)>,
    pub forecast: Option<&'a Forecast>,
    pub checkpoint: Option<&'a Checkpoint<'a>>,
}

impl Hooks<'_> {
    pub fn report(&self, lower_bound: u64, best: u64) {
        self.listener.inspect(|listener| listener(Progress { lower_bound, best }));
    }
}
