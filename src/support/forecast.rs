//! What a long search is doing, and when it expects to end.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use web_time::Instant;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Prediction {
    pub stage: &'static str,
    /// The time until the whole search ends. It is not a `Duration`, which could overflow.
    pub seconds_left: f64,
    /// Whether a checkpoint would keep the work.
    pub can_be_saved: bool,
}

/// The latest prediction, and when it was made.
#[derive(Default)]
pub(crate) struct Forecast {
    latest: Mutex<Option<(Prediction, Instant)>>,
    is_short_of_memory: AtomicBool,
}

impl Forecast {
    pub fn set(&self, prediction: Prediction) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) =
            Some((prediction, Instant::now()));
    }

    /// Says that the quickest method has less memory than it would take, so that no end is in sight.
    pub fn withdraw(&self) {
        self.is_short_of_memory.store(true, Relaxed);
    }

    pub fn is_withdrawn(&self) -> bool {
        self.is_short_of_memory.load(Relaxed)
    }

    /// The latest prediction, less the time that has passed since. `None` if there is none, or that
    /// time has run out.
    pub fn now(&self) -> Option<Prediction> {
        let (prediction, given) = (*self.latest.lock().unwrap_or_else(PoisonError::into_inner))?;
        let seconds_left = prediction.seconds_left - given.elapsed().as_secs_f64();
        (seconds_left > 0.0 && seconds_left.is_finite() && !self.is_withdrawn())
            .then_some(Prediction { seconds_left, ..prediction })
    }
}
