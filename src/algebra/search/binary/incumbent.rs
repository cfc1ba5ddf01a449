//! The incumbent: the lightest choices that any thread has offered. Unlike `Best`, it can be read
//! in a hot loop without a lock.
//!
//! Invariant: `limit` only ever falls, so a thread that reads a stale value merely does more work.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use crate::algebra::kernel::BasisChoice;
use crate::algebra::search::best::Best;
use crate::puzzle::Digits;
use crate::support::gf2::Bits;

pub(super) struct Incumbent {
    /// The most that a wanted solution weighs, to read without the lock.
    limit: AtomicU64,
    /// How many ties to keep, as in `Best`.
    pub ties_wanted: usize,
    /// The least weight known, and the smallest choices offered at that weight.
    lightest: Mutex<(u64, BTreeSet<BasisChoice>)>,
}

impl Incumbent {
    /// An incumbent for solutions that weigh at most `limit`, where one is known to weigh `known`.
    pub fn new(limit: u64, known: u64, ties_wanted: usize) -> Self {
        Self { limit: limit.into(), ties_wanted, lightest: Mutex::new((known, BTreeSet::new())) }
    }

    /// Starts from `best`, and keeps as many ties as that does, but at least `fewest_ties`.
    pub fn after(best: &Best, fewest_ties: usize) -> Self {
        let state = best.lock();
        let ties_wanted = state.ties_wanted.max(fewest_ties);
        let cutoff = state.outside_cutoff.min(state.price + u128::from(ties_wanted > 0));
        Self::new(cutoff.saturating_sub(1) as u64, state.price as u64, ties_wanted)
    }

    fn lock(&self) -> MutexGuard<'_, (u64, BTreeSet<BasisChoice>)> {
        self.lightest.lock().expect("no search panics")
    }

    #[inline]
    pub fn limit(&self) -> u64 {
        self.limit.load(Relaxed)
    }

    pub fn lightest(&self) -> u64 {
        self.lock().0
    }

    pub fn first(&self) -> Option<BasisChoice> {
        self.lock().1.first().copied()
    }

    /// The smallest choices offered at the least weight.
    pub fn choices(&self) -> Vec<BasisChoice> {
        self.lock().1.iter().copied().collect()
    }

    /// Returns whether a larger choice of the same weight could still be among the ties that are
    /// kept.
    pub fn offer(&self, weight: u64, choice: BasisChoice) -> bool {
        if weight > self.limit() {
            return false;
        }
        let (lightest, choices) = &mut *self.lock();
        if weight < *lightest {
            *lightest = weight;
            choices.clear();
            self.limit.store(weight.saturating_sub((self.ties_wanted == 0).into()), Relaxed);
        }
        if weight == *lightest && choices.insert(choice) && choices.len() > self.ties_wanted.max(1)
        {
            choices.pop_last();
        }
        choices.len() < self.ties_wanted || choices.last() > Some(&choice)
    }

    pub fn offer_to(self, best: &Best, solution_of: impl Fn(BasisChoice) -> Bits) {
        let (weight, choices) = &*self.lock();
        let mut state = best.lock();
        choices
            .iter()
            .for_each(|&choice| state.offer((*weight).into(), Digits::Packed(solution_of(choice))));
    }
}
