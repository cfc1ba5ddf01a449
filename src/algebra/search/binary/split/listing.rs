//! The lightest assignments of a class: a sample to choose the cut, then one transform to list
//! them.
//!
//! Invariant: a finished list holds the least member of each orbit that weighs at most the cut.

use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Mutex;

use super::class::{Assignment, Class};
use crate::algebra::search::Nanos;
use crate::algebra::search::stage::{Job, WorkUnit};
use crate::algebra::search::tuning::split::{SAMPLE_CHUNKS, SAMPLE_RATIO};
use crate::support::deadline::{Deadline, Stopped};
use crate::support::simd::{Chunks, Isa, Spectrum};

/// Multiplying by this permutes the numbers below any power of two, and scatters neighbours.
const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// An estimate of what a list would hold. It is the same on every run, so that shards agree on the cut.
pub(super) struct Sample {
    pub cut: u64,
    /// Whether no assignment weighs more than the cut.
    pub is_whole: bool,
    /// About how many assignments have each weight up to the cut.
    pub counts: BTreeMap<u64, f64>,
}

impl Sample {
    /// Samples a class, for a list of up to about `wanted` assignments.
    pub fn new(
        class: &Class,
        chunks: Chunks,
        wanted: f64,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let objective = &class.objective;
        let is_whole = wanted >= (1u64 << class.rank()) as f64;
        let [fewest, most] = if is_whole { [chunks.count; 2] } else { SAMPLE_CHUNKS };
        let taken = (chunks.count / SAMPLE_RATIO).clamp(fewest, most).min(chunks.count);
        let scale = (chunks.count / taken) as f64;
        let kept = (wanted / scale) as usize + 1;
        let mut spectrum = Spectrum::new(Isa::best(), &objective.terms, chunks);
        let (mut lightest, mut threshold) = (BinaryHeap::new(), i32::MIN);
        for turn in 1..=taken {
            deadline.check()?;
            let chunk = turn.wrapping_mul(SCRAMBLER) % chunks.count;
            spectrum.scan(chunk, threshold, &mut |_, score| {
                lightest.push(-score);
                if lightest.len() > kept {
                    threshold = 1 - lightest.pop().expect("it is not empty");
                }
                threshold
            });
        }
        let mut counts = BTreeMap::<u64, f64>::new();
        for negated in lightest {
            *counts.entry(objective.weight_of_score(-negated)).or_default() += scale;
        }
        // The heaviest weight was counted only in part.
        if !is_whole && counts.len() > 1 {
            counts.pop_last();
        }
        let cut = counts.last_key_value().map_or(0, |(&weight, _)| weight);
        Ok(Self { cut, is_whole, counts })
    }
}

/// The job of listing one class.
pub(super) struct ListingJob<'a> {
    pub class: &'a Class,
    pub chunks: Chunks,
    pub cut: u64,
    /// Ties can make a list far longer than its sample says. Past this, the job gives up.
    pub most_entries: usize,
    pub by_weight: Mutex<BTreeMap<u64, Vec<Assignment>>>,
}

impl Job for ListingJob<'_> {
    type Prepared = ();
    const STAGE: &'static str = "listing";

    fn fingerprint(&self) -> Vec<u64> {
        vec![self.class.representative as u64, self.chunks.bits as u64, self.cut]
    }

    fn nanos(&self) -> Nanos {
        self.class.listing_nanos(self.chunks)
    }

    fn most_units(&self) -> u64 {
        self.chunks.count
    }

    fn prepare(&self, _: Deadline) -> Result<(), Stopped> {
        Ok(())
    }

    /// Gives a weight and an assignment for each entry.
    fn work(&self, (): &(), unit: WorkUnit, deadline: Deadline) -> Result<Vec<u64>, Stopped> {
        let Self { class, chunks, .. } = *self;
        let mut spectrum = Spectrum::new(Isa::best(), &class.objective.terms, chunks);
        let (mut found, threshold) = (Vec::new(), class.objective.score_of_weight(self.cut));
        // Only the least chunk of each orbit is transformed, and those lie close together.
        // Scrambling gives each work unit its share of them.
        let scrambled =
            unit.of(chunks.count).map(|turn| turn.wrapping_mul(SCRAMBLER) % chunks.count);
        for chunk in scrambled {
            if !class.is_least_of_its_orbit(chunk << chunks.bits, chunks.bits) {
                continue;
            }
            deadline.check()?;
            spectrum.scan(chunk, threshold, &mut |assignment, score| {
                if class.is_least_of_its_orbit(assignment, 0) {
                    found.extend([class.objective.weight_of_score(score), assignment]);
                }
                threshold
            });
            self.has_room_for(found.len() / 2)?;
        }
        Ok(found)
    }

    fn absorb(&self, found: &[u64]) -> Result<(), Stopped> {
        let mut by_weight = self.by_weight.lock().expect("no search panics");
        for &[weight, assignment] in found.as_chunks().0 {
            by_weight.entry(weight).or_default().push(assignment);
        }
        self.has_room_for(by_weight.values().map(Vec::len).sum())
    }
}

impl ListingJob<'_> {
    fn has_room_for(&self, orbits: usize) -> Result<(), Stopped> {
        if orbits > self.most_entries / self.class.from_representative.len() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}
