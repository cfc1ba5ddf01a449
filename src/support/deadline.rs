//! When a search must stop, and how it tells others where it has got to.
//!
//! Invariant: once a deadline has expired it stays expired.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::support::error::Error;

/// A handle that stops searches from another thread. Its clones share one flag.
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

/// The bounds of the search that reported last, for display only.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    lower: AtomicU64,
    /// Zero until there is a solution.
    best: AtomicU64,
}

impl Progress {
    pub fn bounds(&self) -> Option<(u64, u64)> {
        Some((self.lower.load(Relaxed), self.best.load(Relaxed))).filter(|&(_, best)| best > 0)
    }
}

/// The deadline expired before the work was done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// Why work that can also fail ended early.
#[derive(Debug)]
pub(crate) enum Halt {
    Stopped,
    Failed(Error),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The default deadline never expires.
#[derive(Clone, Copy, Default)]
pub(crate) struct Deadline<'a> {
    end: Option<Instant>,
    cancel: Option<&'a Cancel>,
    progress: Option<&'a Progress>,
}

impl<'a> Deadline<'a> {
    /// Starts the clock.
    pub fn start(
        limit: Option<Duration>,
        cancel: &'a Cancel,
        progress: Option<&'a Progress>,
    ) -> Self {
        let end = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { end, cancel: Some(cancel), progress }
    }

    /// The same deadline for a side search, whose bounds are not the puzzle's.
    pub fn silent(self) -> Self {
        Self { progress: None, ..self }
    }

    pub fn expired(&self) -> bool {
        self.cancel.is_some_and(Cancel::is_cancelled)
            || self.end.is_some_and(|end| Instant::now() >= end)
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.expired() { Err(Stopped) } else { Ok(()) }
    }

    pub fn report(&self, lower: u64, best: u64) {
        if let Some(progress) = self.progress {
            progress.lower.store(lower, Relaxed);
            progress.best.store(best, Relaxed);
        }
    }
}
