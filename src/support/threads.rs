//! The pool that parallel searches run on, started only when one needs it.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::support::deadline::{Deadline, Stopped};

/// Clones share one pool.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    requested: Option<NonZeroUsize>,
    /// `None` if one thread is all that was asked for, or all that the system grants.
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Threads {
    /// More would only exhaust the system.
    const MAX: usize = 256;

    pub fn new(requested: Option<NonZeroUsize>) -> Self {
        Self { requested, pool: Arc::default() }
    }

    pub fn count(&self) -> usize {
        let count = self.requested.or_else(|| std::thread::available_parallelism().ok());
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
        // Tasks differ widely in length, so each thread takes one at a time. Rayon's own
        // splitting hands out long runs, which leaves cores idle.
        let next = AtomicU64::new(0);
        let work = |_| {
            let mut workspace = None;
            let mut numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&number| number < count);
            numbers.try_for_each(|number| {
                deadline.check().map(|()| task(workspace.get_or_insert_with(&init), number))
            })
        };
        let start = || {
            (self.count() > 1)
                .then(|| ThreadPoolBuilder::new().num_threads(self.count()).build().ok())?
        };
        match (count > 1).then(|| self.pool.get_or_init(start).as_ref()).flatten() {
            Some(pool) => {
                pool.install(|| (0..pool.current_num_threads()).into_par_iter().try_for_each(work))
            }
            None => work(0),
        }
    }
}
