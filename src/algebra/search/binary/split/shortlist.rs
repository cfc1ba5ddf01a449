//! The lightest assignments of one class, bucketed by weight.
//!
//! Invariant: the list holds every assignment that weighs at most `cut`, and no other.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use crate::algebra::Context;
use crate::algebra::search::binary::objective::Objective;
use crate::algebra::search::binary::transform::CHUNKS_PER_TASK;
use crate::support::gf2::low_mask;
use crate::support::simd::{Isa, Spectrum};

/// Time ran out, or too many assignments tie for lightest to hold them all.
pub(super) struct Unbuilt;

pub(super) struct Shortlist {
    /// None is empty, and there is at least one.
    buckets: BTreeMap<u64, Vec<u64>>,
    cut: u64,
    can_grow: bool,
    /// A table that stays in the cache, and a sharper one for what passes it.
    pub floors: [Floors; 2],
}

/// A list being filled by several threads. Its cut only ever falls.
struct PartialList {
    buckets: BTreeMap<u64, Vec<u64>>,
    len: usize,
    chunks_done: u64,
    hit_limit: bool,
}

impl Shortlist {
    /// Keeps about `wanted` entries, but all that weigh at most `needed` if `limit` allows.
    pub fn build(
        objective: &Objective,
        wanted: usize,
        needed: u64,
        limit: usize,
        context: &Context,
    ) -> Result<Self, Unbuilt> {
        let Objective { terms, dimension, .. } = objective;
        let chunks = objective.chunks().count;
        let per_task = chunks.min(CHUNKS_PER_TASK);
        let cut = AtomicU64::new(u64::MAX);
        let partial = Mutex::new(PartialList {
            buckets: BTreeMap::new(),
            len: 0,
            chunks_done: 0,
            hit_limit: false,
        });
        let workspace = || {
            (
                Spectrum::new(Isa::best(), terms, objective.chunks()),
                FxHashMap::<u64, Vec<u64>>::default(),
            )
        };
        let scanned = context.threads.each(
            chunks / per_task,
            context.deadline,
            workspace,
            |(spectrum, found), task| {
                let mut pending = 0;
                for turn in task * per_task..(task + 1) * per_task {
                    // Scrambling the order makes the chunks done so far a fair sample of all.
                    let chunk = turn.wrapping_mul(0x9e37_79b9_7f4a_7c15) % chunks;
                    let threshold = objective.score_of_weight(cut.load(Relaxed));
                    let is_first = cut.load(Relaxed) == u64::MAX;
                    spectrum.scan(chunk, threshold, &mut |assignment, score| {
                        found.entry(objective.weight_of_score(score)).or_default().push(assignment);
                        threshold
                    });
                    pending += 1;
                    if is_first || (turn + 1) % per_task == 0 {
                        let mut partial = partial.lock().expect("no search panics");
                        partial.absorb(found, std::mem::take(&mut pending), cut.load(Relaxed));
                        let share = wanted as f64 * partial.chunks_done as f64 / chunks as f64;
                        cut.fetch_min(
                            partial.trim((share + 8.0 * share.sqrt()) as usize, needed, limit),
                            Relaxed,
                        );
                    }
                }
            },
        );
        let PartialList { buckets, hit_limit, .. } =
            partial.into_inner().expect("no search panics");
        if scanned.is_err() || buckets.is_empty() {
            return Err(Unbuilt);
        }
        let cut = cut.into_inner();
        let coarse_bits = if *dimension > 26 { 17 } else { 15 };
        // Where memory is short, the tables shrink with the lists.
        let most_bits = (*dimension).min(limit.max(1).ilog2() as usize + 2);
        let floors = [coarse_bits, coarse_bits + 5]
            .map(|bits| Floors::new(&buckets, cut, bits.min(most_bits)));
        Ok(Self { buckets, cut, can_grow: !hit_limit, floors })
    }

    /// Builds the list again, four times as long and complete up to `needed` if `limit` allows.
    pub fn grow(
        &mut self,
        objective: &Objective,
        needed: u64,
        limit: usize,
        context: &Context,
    ) -> Result<(), Unbuilt> {
        // Freed first, so that two copies are never held.
        let len: usize = std::mem::take(&mut self.buckets).values().map(Vec::len).sum();
        *self = Self::build(objective, (4 * len).min(limit / 10 * 9), needed, limit, context)?;
        Ok(())
    }

    pub fn cut(&self) -> u64 {
        self.cut
    }

    pub fn can_grow(&self) -> bool {
        self.can_grow
    }

    #[inline]
    pub fn lightest(&self) -> u64 {
        self.floors[0].base
    }

    pub fn bucket(&self, weight: u64) -> Option<&[u64]> {
        self.buckets.get(&weight).map(Vec::as_slice)
    }

    pub fn buckets_to(&self, weight: u64) -> impl Iterator<Item = (u64, &[u64])> {
        self.buckets.range(..=weight).map(|(&weight, bucket)| (weight, &bucket[..]))
    }
}

impl PartialList {
    fn absorb(&mut self, found: &mut FxHashMap<u64, Vec<u64>>, chunks: u64, cut: u64) {
        self.chunks_done += chunks;
        found.retain(|&weight, _| weight <= cut);
        for (&weight, assignments) in
            found.iter_mut().filter(|(_, assignments)| !assignments.is_empty())
        {
            self.len += assignments.len();
            self.buckets.entry(weight).or_default().append(assignments);
        }
    }

    /// Drops the heaviest buckets while the rest still reach `allowance`. Returns the new cut.
    fn trim(&mut self, allowance: usize, needed: u64, limit: usize) -> u64 {
        let mut cut = u64::MAX;
        while let Some(heaviest) = self.buckets.last_entry() {
            let is_spare = *heaviest.key() > needed && self.len - heaviest.get().len() > allowance;
            if !is_spare && self.len <= limit {
                break;
            }
            self.hit_limit |= !is_spare;
            cut = heaviest.key().saturating_sub(1);
            self.len -= heaviest.remove().len();
        }
        cut
    }
}

/// For each value of an assignment's low bits, a lower bound on its weight.
pub(super) struct Floors {
    /// A bound is `base + (step << shift)`.
    pub base: u64,
    shift: u32,
    steps: Vec<u8>,
}

impl Floors {
    fn new(buckets: &BTreeMap<u64, Vec<u64>>, cut: u64, bits: usize) -> Self {
        let (base, heaviest) = buckets
            .keys()
            .fold((u64::MAX, 0), |(low, high), &weight| (low.min(weight), high.max(weight)));
        // What is not listed weighs more than the cut.
        let beyond = cut.min(heaviest) + 1 - base;
        let shift = beyond.ilog2().saturating_sub(7);
        let mut steps = vec![(beyond >> shift) as u8; 1 << bits];
        for (weight, bucket) in buckets.iter().rev() {
            let step = ((weight - base) >> shift) as u8;
            bucket
                .iter()
                .for_each(|assignment| steps[(assignment & low_mask(bits)) as usize] = step);
        }
        Self { base, shift, steps }
    }

    /// The bound above `base`, as a function to call in a hot loop.
    #[inline(always)]
    pub fn excess(&self) -> impl Fn(u64) -> u64 + Copy {
        let (steps, shift) = (&self.steps[..], self.shift);
        let last = steps.len().checked_sub(1).expect("a table has entries");
        #[inline(always)]
        move |assignment| u64::from(steps[assignment as usize & last]) << shift
    }
}
