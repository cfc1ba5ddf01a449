//! How much memory a search may plan on.
//!
//! What is about to be large is asked for here first, so that a refusal makes the search
//! go on with less. A failed allocation anywhere else would abort the process.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The bytes that the process may use. A container or a batch job is killed past its limit, with no
/// refusal first.
static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);

pub(crate) fn set_limit(bytes: usize) {
    LIMIT.store(bytes, Relaxed);
}

/// A request up to this many bytes is granted without asking the system.
pub(crate) const ALWAYS_GRANTED: usize = 1 << 22;

/// The address space that the C library may take at any moment, for a thread's own heap.
const THREAD_HEAP: usize = 1 << 26;

/// How many of `wanted` bytes may be used: the most, by halving, that the system grants twice over,
/// so that as much again is left for everything else.
pub(crate) fn grant(wanted: usize) -> usize {
    // The pages are never touched, so this costs a system call or two.
    let is_granted = |bytes: usize| {
        if bytes > LIMIT.load(Relaxed) / 2 {
            return false;
        }
        let mut probe = Vec::<u8>::new();
        let is_reserved =
            probe.try_reserve_exact(bytes.saturating_mul(2).saturating_add(THREAD_HEAP)).is_ok();
        std::hint::black_box(&probe);
        is_reserved
    };
    let mut halves = std::iter::successors(Some(wanted), |bytes| Some(bytes / 2));
    halves.find(|&bytes| bytes <= ALWAYS_GRANTED || is_granted(bytes)).unwrap_or(0)
}
