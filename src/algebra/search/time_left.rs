//! Turns estimates of work into time left, by how fast the work has really gone.
//!
//! Invariant: only the forecast depends on it.

use std::sync::Mutex;

use web_time::Instant;

use super::Nanos;
use super::tuning::split::PRIOR_SECONDS;
use crate::support::forecast::Prediction;
use crate::support::threads::Threads;

pub(super) struct TimeLeft<'a> {
    start: Instant,
    threads: &'a Threads,
    /// The estimates of the work done here, and of all that is left.
    done_and_left: Mutex<(Nanos, Nanos)>,
}

impl<'a> TimeLeft<'a> {
    pub fn new(work: Nanos, threads: &'a Threads) -> Self {
        Self { start: Instant::now(), threads, done_and_left: Mutex::new((0.0, work)) }
    }

    /// Counts work that was `done` here, and work that was `skipped` as another run had done it.
    pub fn advance(&self, done: Nanos, skipped: Nanos, stage: &'static str) -> Prediction {
        let mut work = self.done_and_left.lock().expect("no search panics");
        *work = (work.0 + done, work.1 - done - skipped);
        let trusted = PRIOR_SECONDS * 1e9 * self.threads.count() as f64;
        let seconds_per_nano =
            (self.start.elapsed().as_secs_f64() + PRIOR_SECONDS) / (work.0 + trusted);
        Prediction { stage, seconds_left: work.1 * seconds_per_nano, can_be_saved: true }
    }
}
