//! The pool that parallel searches run on, started only when one needs it.
//!
//! Invariant: without the `threads` feature, or if the system refuses a thread, the same work is
//! done on the caller's.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::deadline::{Deadline, Stopped};

/// Clones share one pool.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    requested: Option<NonZeroUsize>,
    /// `None` if one thread is all that was asked for, or all that the system grants.
    #[cfg(feature = "threads")]
    pool: std::sync::Arc<OnceLock<Option<rayon::ThreadPool>>>,
}

impl Threads {
    /// More would only exhaust the system.
    const MAX: usize = if cfg!(feature = "threads") { 256 } else { 1 };

    pub fn new(requested: Option<NonZeroUsize>) -> Self {
        Self {
            requested,
            #[cfg(feature = "threads")]
            pool: Default::default(),
        }
    }

    /// Keeps the pool if it is the one `requested`.
    pub fn request(&mut self, requested: Option<NonZeroUsize>) {
        if self.requested != requested {
            *self = Self::new(requested);
        }
    }

    pub fn count(&self) -> usize {
        // Asking the system takes longer than a short search.
        static CORES: OnceLock<Option<NonZeroUsize>> = OnceLock::new();
        let count = self
            .requested
            .or_else(|| *CORES.get_or_init(|| std::thread::available_parallelism().ok()));
        count.map_or(1, NonZeroUsize::get).min(Self::MAX)
    }

    /// Runs `task` for each number below `count` in no fixed order, until the deadline expires.
    /// Tasks on one thread share a workspace made by `init`.
    pub fn each<W>(
        &self,
        count: u64,
        deadline: Deadline,
        init: impl Fn() -> W + Sync + Send,
        task: impl Fn(&mut W, u64) + Sync + Send,
    ) -> Result<(), Stopped> {
        self.try_each(count, deadline, init, |workspace, number| {
            task(workspace, number);
            Ok(())
        })
    }

    /// As `each`, but a task can stop them all.
    pub fn try_each<W>(
        &self,
        count: u64,
        deadline: Deadline,
        init: impl Fn() -> W + Sync + Send,
        task: impl Fn(&mut W, u64) -> Result<(), Stopped> + Sync + Send,
    ) -> Result<(), Stopped> {
        // Tasks differ widely in length, so each thread takes one at a time. Rayon's own
        // splitting hands out long runs, which leaves cores idle.
        let next = AtomicU64::new(0);
        let work = || {
            let mut workspace = None;
            let mut numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&number| number < count);
            let run = |number| {
                deadline.check().and_then(|()| task(workspace.get_or_insert_with(&init), number))
            };
            numbers.try_for_each(run).inspect_err(|_| next.store(count, Relaxed))
        };
        #[cfg(feature = "threads")]
        if let Some(pool) = (count > 1).then(|| self.pool()).flatten() {
            use rayon::prelude::*;
            let threads = 0..pool.current_num_threads();
            return pool.install(|| threads.into_par_iter().try_for_each(|_| work()));
        }
        work()
    }

    #[cfg(feature = "threads")]
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        const ROOM_FOR_THREADS: usize = 1 << 26;
        let start = || {
            let count = Some(self.count()).filter(|&count| count > 1)?;
            // Under a tight limit on address space, the threads' own heaps would leave none for the work.
            (super::memory::grant(ROOM_FOR_THREADS) == ROOM_FOR_THREADS).then_some(())?;
            rayon::ThreadPoolBuilder::new().num_threads(count).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}
