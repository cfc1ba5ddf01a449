//! What a long search is doing, and when it expects to end.
//!
//! Invariant: nothing but messages depends on it.

use std::sync::{Mutex, PoisonError};

use web_time::Instant;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    pub stage: &'static str,
    /// Until the whole search ends. It is not a `Duration`, which could overflow.
    pub seconds_left: f64,
    /// Whether a checkpoint would keep the work.
    pub can_be_saved: bool,
}

/// The latest outlook, and when it was given.
#[derive(Default)]
pub(crate) struct Forecast(Mutex<Option<(Outlook, Instant)>>);

impl Forecast {
    pub fn set(&self, outlook: Outlook) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((outlook, Instant::now()));
    }

    /// Less the time that has passed since. `None` if there is none, or it has proved too hopeful.
    pub fn now(&self) -> Option<Outlook> {
        let (outlook, given) = (*self.0.lock().unwrap_or_else(PoisonError::into_inner))?;
        let seconds_left = outlook.seconds_left - given.elapsed().as_secs_f64();
        (seconds_left > 0.0 && seconds_left.is_finite())
            .then_some(Outlook { seconds_left, ..outlook })
    }
}
