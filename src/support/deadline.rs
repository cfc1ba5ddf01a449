//! When a search must stop, and how it tells others where it has got to.
//!
//! Invariant: once a deadline has expired it stays expired.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

// The standard clock, except on WebAssembly, where that panics.
use web_time::Instant;

use crate::support::checkpoint::Checkpoint;
use crate::support::error::{Error, Limit, Refusal};
use crate::support::forecast::{Forecast, Prediction};

/// A handle that stops searches from another thread. Its clones share one flag.
///
/// ```
/// use lightsout::{Options, Puzzle, Status, solve};
///
/// let options = Options::default();
/// let cancel = options.cancel.clone();
/// std::thread::spawn(move || cancel.cancel());
/// assert_eq!(solve(&Puzzle::all_lit(159, 159)?, &options)?.status(), Status::Stopped);
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes every search that holds this handle, now or later, return its best answer so far.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Where a search has got to, in presses, or in cost if buttons have costs.
/// [`Solver::solve_with_progress`](crate::Solver::solve_with_progress) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// No solution does better.
    pub lower_bound: u64,
    /// The best solution so far.
    pub best: u64,
}

impl Progress {
    /// The better of each bound. Threads report out of order, so a later report may be looser.
    pub(crate) fn tightest(self, other: Self) -> Self {
        Self {
            lower_bound: self.lower_bound.max(other.lower_bound),
            best: self.best.min(other.best),
        }
    }
}

/// Called from any thread of a search.
pub(crate) type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// The deadline expired before the work was done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// Why work that can also fail ended early.
#[derive(Debug)]
pub(crate) enum StopOrError {
    Stopped,
    Failed(Error),
}

impl From<Stopped> for StopOrError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Error> for StopOrError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Limit> for StopOrError {
    fn from(limit: Limit) -> Self {
        Self::Failed(limit.into())
    }
}

impl From<Refusal> for StopOrError {
    fn from(refusal: Refusal) -> Self {
        Self::Failed(refusal.into())
    }
}

impl StopOrError {
    /// For work that has no partial result: `None` if it was stopped.
    pub fn unless_stopped<T>(outcome: Result<T, Self>) -> Result<Option<T>, Error> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Self::Stopped) => Ok(None),
            Err(Self::Failed(error)) => Err(error),
        }
    }
}

/// The default deadline never expires.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline<'a> {
    end: Option<Instant>,
    cancel: Option<&'a Cancel>,
    listener: Option<Listener<'a>>,
    forecast: Option<&'a Forecast>,
    /// A long search saves its work here, and stops if this has ended.
    pub checkpoint: Option<&'a Checkpoint<'a>>,
}

impl<'a> Deadline<'a> {
    /// Starts the clock.
    pub fn start(limit: Option<Duration>, cancel: &'a Cancel) -> Self {
        let end = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { end, cancel: Some(cancel), ..Self::default() }
    }

    pub fn reporting_to(self, listener: Listener<'a>) -> Self {
        Self { listener: Some(listener), ..self }
    }

    pub fn forecasting_to(self, forecast: &'a Forecast) -> Self {
        Self { forecast: Some(forecast), ..self }
    }

    pub fn saving_to(self, checkpoint: Option<&'a Checkpoint<'a>>) -> Self {
        Self { checkpoint, ..self }
    }

    /// Gives back time that was spent waiting.
    pub fn later_by(self, waited: Duration) -> Self {
        Self { end: self.end.and_then(|end| end.checked_add(waited)), ..self }
    }

    /// For a loop of short steps: looks at the clock only on every 4,096th.
    #[inline]
    pub fn check_at(&self, step: usize) -> Result<(), Stopped> {
        if step % 4096 == 4095 { self.check() } else { Ok(()) }
    }

    /// The same deadline for a side search, whose bounds are not the puzzle's.
    pub fn silent(self) -> Self {
        Self { listener: None, forecast: None, ..self }
    }

    pub fn expired(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
            || self.checkpoint.is_some_and(|checkpoint| checkpoint.ending().is_some())
            || self.end.is_some_and(|end| Instant::now() >= end)
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.expired() { Err(Stopped) } else { Ok(()) }
    }

    /// `prediction` is called only if anybody wants to know.
    pub fn foresee(&self, prediction: impl FnOnce() -> Prediction) {
        self.forecast.inspect(|forecast| forecast.set(prediction()));
    }

    pub fn report(&self, lower_bound: u64, best: u64) {
        if let Some(listener) = self.listener {
            listener(Progress { lower_bound, best });
        }
    }
}
