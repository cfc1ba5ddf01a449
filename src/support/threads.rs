//! The pool that parallel searches run on, started only when one needs it.
//!
//! Without the `threads` feature, or if the system refuses a thread, the same work is
//! done on the caller's.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::deadline::{Deadline, Stopped};

/// The threads of a search. Clones share one pool.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    requested: Option<NonZeroUsize>,
    /// The pool, or `None` if one thread is all that was asked for or all that the system grants.
    #[cfg(feature = "threads")]
    pool: std::sync::Arc<OnceLock<Option<rayon_core::ThreadPool>>>,
}

impl Threads {
    /// The most threads. More would only exhaust the system.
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

    /// Runs `task` for each number below `count`, in no fixed order, until one stops or the
    /// deadline expires. Tasks on one thread share a workspace made by `init`.
    pub fn each<W>(
        &self,
        count: u64,
        deadline: Deadline,
        init: impl Fn() -> W + Sync,
        task: impl Fn(&mut W, u64) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        // Tasks differ widely in length, so each thread takes one at a time.
        let (next, is_stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        self.on_up_to(count, &|| {
            let mut workspace = None;
            while let number = next.fetch_add(1, Relaxed)
                && number < count
                && !is_stopped.load(Relaxed)
            {
                if deadline.expired() || task(workspace.get_or_insert_with(&init), number).is_err()
                {
                    is_stopped.store(true, Relaxed);
                }
            }
        });
        if is_stopped.into_inner() { Err(Stopped) } else { Ok(()) }
    }

    /// Runs `work` on each of up to `most` threads at once, and waits for them all.
    fn on_up_to(&self, most: u64, work: &(dyn Fn() + Sync)) {
        #[cfg(feature = "threads")]
        if let Some(pool) = (most > 1).then(|| self.pool()).flatten() {
            let threads = most.min(pool.current_num_threads() as u64);
            return pool.scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| work())));
        }
        if most > 0 {
            work();
        }
    }

    #[cfg(feature = "threads")]
    fn pool(&self) -> Option<&rayon_core::ThreadPool> {
        const ROOM_FOR_THREADS: usize = 1 << 26;
        let start = || {
            let count = Some(self.count()).filter(|&count| count > 1)?;
            // Under a tight limit on address space, the threads' own heaps would leave none for the
            // work.
            (super::memory::grant(ROOM_FOR_THREADS) == ROOM_FOR_THREADS).then_some(())?;
            rayon_core::ThreadPoolBuilder::new().num_threads(count).build().ok()
        };
        self.pool.get_or_init(start).as_ref()
    }
}
