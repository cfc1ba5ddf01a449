//! Weighs every solution at one level of one colour.
//!
//! A pair of assignments fixes the other colour's two assignments, by one XOR. Two table
//! look-ups then bound its weight there from below, which rules out nearly every pair without
//! touching a cell. Invariant: a pair is skipped only if it is strictly heavier than the best.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Colour;
use crate::algebra::Context;
use crate::algebra::search::binary::Incumbent;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::low_mask;
use crate::support::simd::Isa;

/// Entries of each bucket that one task pairs up.
const BLOCK: usize = 1024;
/// Terms weighed between two looks at the allowance.
const TERMS_PER_CHECK: usize = 1 << 18;
/// Fewer pairs than this are not worth waking another thread for.
const MIN_PARALLEL: u64 = 1 << 16;

/// The work that the search may still do, in pairs sieved and terms weighed.
pub(super) struct Allowance<'a> {
    limit: u64,
    spent: AtomicU64,
    deadline: Deadline<'a>,
}

impl<'a> Allowance<'a> {
    pub fn new(limit: u64, deadline: Deadline<'a>) -> Self {
        Self { limit, spent: AtomicU64::new(0), deadline }
    }

    /// Once this has failed, it always does.
    fn spend(&self, work: u64) -> Result<(), Stopped> {
        if self.spent.fetch_add(work, Relaxed) + work > self.limit {
            Err(Stopped)
        } else {
            self.deadline.check()
        }
    }
}

pub(super) fn weigh_level(
    own: &Colour,
    other: &Colour,
    best: &Incumbent,
    allowance: &Allowance,
    context: &Context,
) -> Result<(), Stopped> {
    let pairs = own.pairs();
    allowance.spend(pairs)?;
    let blocks: Vec<[&[u64]; 2]> = own
        .bucket_pairs()
        .flat_map(|[first, second]| itertools::iproduct!(first.chunks(BLOCK), second.chunks(BLOCK)))
        .map(<[_; 2]>::from)
        .collect();
    let per_task = if pairs < MIN_PARALLEL { blocks.len().max(1) } else { 1 };
    let tasks = blocks.len().div_ceil(per_task) as u64;
    context.threads.each(tasks, context.deadline, <[Vec<u64>; 2]>::default, |images, task| {
        for block in &blocks[task as usize * per_task..][..per_task] {
            for ((images, assignments), class) in images.iter_mut().zip(block).zip(own.classes) {
                images.clear();
                images.extend(
                    assignments.iter().map(|&assignment| class.to_other_colour.apply(assignment)),
                );
            }
            let [first, second] = &*images;
            let (few, many) =
                if first.len() < second.len() { (first, second) } else { (second, first) };
            Isa::best().run(
                #[inline(always)]
                |_| weigh_block(few, many, own.level, other, best, allowance),
            );
        }
    })?;
    // A block that ran out of allowance was left unfinished.
    allowance.spend(0)
}

#[inline(always)]
fn weigh_block(
    few: &[u64],
    many: &[u64],
    level: u64,
    other: &Colour,
    best: &Incumbent,
    allowance: &Allowance,
) {
    let [first, second] = other.classes;
    let rank = first.objective.dimension;
    let lightest = other.lists.each_ref().map(|list| list.lightest());
    let (mut passed, mut passed_twice) = ([0; BLOCK], [0; BLOCK]);
    let mut terms = 0;
    for &image in few {
        let Some(slack) = best.limit().checked_sub(level + lightest[0] + lightest[1]) else {
            return;
        };
        let passed = sieve(many, image, other, 0, slack, &mut passed);
        for &both in sieve(passed, 0, other, 1, slack, &mut passed_twice) {
            terms += first.objective.terms.len() + second.objective.terms.len() + 16;
            if terms > TERMS_PER_CHECK
                && allowance.spend(std::mem::take(&mut terms) as u64).is_err()
            {
                return;
            }
            let (low, high) = (both & low_mask(rank), both >> rank);
            let so_far = level + first.objective.weight(low);
            if so_far + lightest[1] <= best.limit() {
                let choice = first.to_choice.apply(low) ^ second.to_choice.apply(high);
                best.offer(so_far + second.objective.weight(high), choice);
            }
        }
    }
}

/// Each `candidate ^ image` whose bound by the floors at `depth` is within `slack`.
#[inline(always)]
fn sieve<'a>(
    candidates: &[u64],
    image: u64,
    other: &Colour,
    depth: usize,
    slack: u64,
    kept: &'a mut [u64; BLOCK],
) -> &'a [u64] {
    let rank = other.classes[0].objective.dimension;
    let (first, second) =
        (other.lists[0].floors[depth].excess(), other.lists[1].floors[depth].excess());
    let mut count = 0;
    // Without a branch, the processor overlaps the cache misses of many look-ups.
    for candidate in candidates {
        let both = candidate ^ image;
        kept[count % BLOCK] = both;
        count += usize::from(first(both) + second(both >> rank) <= slack);
    }
    &kept[..count]
}
