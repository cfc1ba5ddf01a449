//! Where a long search keeps its finished work units, and which of the others this run should do.
//!
//! Invariant: a work unit is named by a digest of everything that its result depends on. So work
//! units of different searches can never be taken for each other, whoever wrote them.

use std::io;
use std::num::NonZeroU64;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::deadline::Stopped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UnitName {
    pub stage: &'static str,
    /// The digest of how the stage was planned.
    pub plan: u128,
    pub number: usize,
}

pub(crate) trait Store: Sync {
    fn digest(&self, words: &[u64]) -> u128;

    /// What was saved under this name, or `None` if it is missing or not exactly as it was saved.
    fn load(&self, name: UnitName) -> Option<Vec<u64>>;

    fn save(&self, name: UnitName, words: &[u64]) -> io::Result<()>;
}

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    pub index: NonZeroU64,
    pub count: NonZeroU64,
}

/// Why a run ended before its search did.
#[derive(Debug)]
pub(crate) enum Ending {
    /// The shard has done its share, and `left` of the `units` of this stage are not its to do.
    Share {
        stage: &'static str,
        left: usize,
        units: usize,
    },
    Unsaved(io::Error),
    /// The search needs more memory than it can have, and no other could finish.
    OutOfMemory,
}

pub(crate) struct Checkpoint<'a> {
    pub store: &'a dyn Store,
    shard: Option<Shard>,
    has_started_a_stage: AtomicBool,
    ending: OnceLock<Ending>,
}

impl<'a> Checkpoint<'a> {
    pub fn new(store: &'a dyn Store, shard: Option<Shard>) -> Self {
        Self { store, shard, has_started_a_stage: false.into(), ending: OnceLock::new() }
    }

    /// Starts on an unfinished stage. Returns a test of whether a work unit is this run's to do:
    /// all are, except that a shard does only its share of the first such stage.
    pub fn claim(&self) -> impl Fn(usize) -> bool {
        let is_first = !self.has_started_a_stage.swap(true, Relaxed);
        move |number| {
            let is_assigned = |Shard { index, count }| number as u64 % count + 1 == index.get();
            self.shard.is_none_or(|shard| is_first && is_assigned(shard))
        }
    }

    pub fn was_used(&self) -> bool {
        self.has_started_a_stage.load(Relaxed)
    }

    /// Ends this run's part in the search.
    pub fn end(&self, ending: Ending) -> Stopped {
        self.ending.get_or_init(|| ending);
        Stopped
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.get()
    }
}
