//! What a caller can attach to a search, to follow it or to save its work.
//!
//! Invariant: no hook changes the answer of a search that finishes.

use super::checkpoint::Checkpoint;
use super::forecast::Forecast;
use super::progress::Listener;

/// The default has nothing attached.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hooks<'a> {
    pub listener: Listener<'a>,
    pub forecast: Option<&'a Forecast>,
    pub checkpoint: Option<&'a Checkpoint<'a>>,
}
