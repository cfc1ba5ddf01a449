//! When a search must stop: at its time limit, or when it is cancelled.
//!
//! Invariant: once a deadline has expired it stays expired.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

// The standard clock, except on WebAssembly, where that panics.
use web_time::Instant;

use crate::support::error::{Error, Limit, Refusal};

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

/// Work ended early: its deadline expired, or another thread left it nothing to find.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// Why work ended early: its deadline expired, or it failed.
#[derive(Debug)]
pub(crate) enum StopOrError {
    Stopped,
    Failed(Error),
    /// The output of the work could not be written.
    Unwritten(io::Error),
}

impl From<io::Error> for StopOrError {
    fn from(error: io::Error) -> Self {
        Self::Unwritten(error)
    }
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
    #[inline]
    pub fn unless_stopped<T>(outcome: Result<T, Self>) -> Result<Option<T>, Error> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Self::Stopped) => Ok(None),
            Err(Self::Failed(error)) => Err(error),
            Err(Self::Unwritten(error)) => Err(Error::Fault(error.to_string())),
        }
    }
}

/// The time that has gone into watching a search, or into another program's part of it.
#[derive(Default)]
pub(crate) struct Pauses {
    nanoseconds: AtomicU64,
}

impl Pauses {
    pub fn total(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Relaxed))
    }
}

/// The default deadline never expires.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline<'a> {
    end: Option<Instant>,
    cancel: Option<&'a Cancel>,
    /// The pauses so far, which put off the end.
    pauses: Option<&'a Pauses>,
}

impl<'a> Deadline<'a> {
    /// Starts the clock.
    pub fn start(limit: Option<Duration>, cancel: &'a Cancel) -> Self {
        let end = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { end, cancel: Some(cancel), pauses: None }
    }

    /// This deadline, with a clock that `pause` can stop.
    pub fn with_pauses(self, pauses: &'a Pauses) -> Self {
        Self { pauses: Some(pauses), ..self }
    }

    /// Does `work` that is no part of the search. If there are pauses, its time does not count.
    pub fn pause<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(pauses) = self.pauses else { return work() };
        let (start, result) = (Instant::now(), work());
        pauses.nanoseconds.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    /// How long all its pauses have taken.
    pub fn paused(&self) -> Duration {
        self.pauses.map_or(Duration::ZERO, Pauses::total)
    }

    /// A new clock with this `limit`, which is cancelled with this one.
    pub fn restarted(self, limit: Option<Duration>) -> Self {
        Self {
            end: limit.and_then(|limit| Instant::now().checked_add(limit)),
            pauses: None,
            ..self
        }
    }

    /// This deadline, but no later than `time` from now.
    pub fn at_most(self, time: Duration) -> Self {
        Self { end: self.end.into_iter().chain(Instant::now().checked_add(time)).min(), ..self }
    }

    /// Gives back time that was spent waiting.
    pub fn later_by(self, waited: Duration) -> Self {
        Self { end: self.end.and_then(|end| end.checked_add(waited)), ..self }
    }

    /// The time until the deadline, or `None` if it never expires.
    pub fn time_left(&self) -> Option<Duration> {
        let is_cancelled = self.cancel.is_some_and(Cancel::is_cancelled);
        is_cancelled
            .then_some(Duration::ZERO)
            .or(self.end.map(|end| end.saturating_duration_since(Instant::now() - self.paused())))
    }

    /// For a loop of short steps: looks at the clock only on every 4,096th.
    #[inline]
    pub fn check_at(&self, step: usize) -> Result<(), Stopped> {
        if step % 4096 == 4095 { self.check() } else { Ok(()) }
    }

    pub fn expired(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
            || self.end.is_some_and(|end| Instant::now() - self.paused() >= end)
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.expired() { Err(Stopped) } else { Ok(()) }
    }
}
