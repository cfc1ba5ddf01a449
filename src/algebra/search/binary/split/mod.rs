//! The class split: the exact minimum in about 2^(d/2) steps. `docs/how-it-works.md` has the proof.
//!
//! Cells fall into four classes by the parities of their row and column, and any two classes all but
//! fix a solution. In a light solution the two lightest classes are very light indeed, so it comes
//! from pairing two short lists, and its third lightest class is nearly always in a list too.
//!
//! Invariant: a solution is skipped only if it is strictly heavier than the best, or than the round's
//! weight, or if one of its reflections is not skipped.

mod automorphism;
mod buckets;
mod class;
mod level_counts;
mod levels;
mod listing;
mod order;
mod ranking;
mod run;
mod sieve;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;

use self::automorphism::Automorphism;
use self::class::{CLASSES, Class, class_at};
use self::order::{Completion, Order};
use super::objective::{Merged, each_cell};
use crate::algebra::kernel::BasisChoice;
use crate::algebra::search::Nanos;
use crate::puzzle::Size;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::Bits;
use crate::support::memory;

/// The most bits that two classes may leave open. Each doubles the weighing.
const MAX_FREE_BITS: usize = 8;
/// Lists that prove too short are made again, this many times as long.
const LIST_GROWTH: usize = 8;
/// On a larger board, symmetry is not looked for, as that takes 16 bytes a cell.
const MAX_SYMMETRIC_CELLS: usize = 1 << 21;

/// What the search may use. Tests shrink these to reach the rare paths.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// How long a list is at first, and at most.
    pub first_entries: usize,
    pub max_entries: usize,
    pub max_chunk_bits: usize,
    pub fewest_buckets: usize,
    pub shortest_unit: Nanos,
    /// What the first round of the sieve may cost.
    pub first_round: Nanos,
    /// Ties can make the search far slower than its estimate. After this long, it gives up.
    pub allowance: Nanos,
}

impl Limits {
    /// With no longer lists than the system has memory for.
    pub fn granted(split: &Split, allowance: Nanos, deadline: Deadline) -> Self {
        let nullity = split.nullity;
        // Two lists are sorted for each of two orders at once, beside the orbits of all four.
        let bytes_per_entry = 24 + 40 / split.automorphisms.len();
        // Random boards seldom outrun this.
        let first_entries = (0.27 * nullity as f64 + 2.0).exp2() as usize;
        let wanted = first_entries.saturating_mul(LIST_GROWTH).max(1 << (nullity / 2 + 3).min(24));
        let max_entries = memory::grant(wanted.saturating_mul(bytes_per_entry)) / bytes_per_entry;
        Self {
            first_entries,
            max_entries,
            max_chunk_bits: usize::MAX,
            fewest_buckets: 1,
            // A saved piece is a file.
            shortest_unit: if deadline.checkpoint.is_some() { 2e7 } else { 1e6 },
            first_round: (split.estimate() / 16.0).max(1e6),
            allowance,
        }
    }
}

/// The low word, and the high.
fn to_words(choice: BasisChoice) -> [u64; 2] {
    [choice as u64, (choice >> 64) as u64]
}

/// The time that the search may still take, by its own estimates.
struct Budget {
    limit: Nanos,
    spent: AtomicU64,
}

impl Budget {
    fn spend(&self, nanos: Nanos) -> Result<(), Stopped> {
        let spent = self.spent.fetch_add(nanos as u64, Relaxed) as f64 + nanos;
        if spent > self.limit { Err(Stopped) } else { Ok(()) }
    }
}

pub(in crate::algebra::search) struct Split {
    nullity: usize,
    classes: [Class; CLASSES],
    automorphisms: Vec<Automorphism>,
}

impl Split {
    /// Past this, some class has too high a rank.
    pub const MAX_NULLITY: usize = 90;

    /// For a reduced `basis`. `None` if a rank condition fails, or time runs out.
    pub(super) fn new(
        origin: &Bits,
        basis: &[Bits],
        size: Size,
        deadline: Deadline,
    ) -> Option<Self> {
        let (mut cells, mut masks) = (<[Merged<BasisChoice>; CLASSES]>::default(), Vec::new());
        let add = |cell, mask, is_pressed| {
            cells[class_at([cell / size.cols, cell % size.cols])].add(mask, is_pressed);
            if size.cells() <= MAX_SYMMETRIC_CELLS {
                masks.push(mask);
            }
        };
        each_cell(origin, basis, deadline, add).ok()?;
        let (nullity, automorphisms) =
            (basis.len(), Automorphism::all(origin, basis, &masks, size));
        let classes = Class::all(cells, &automorphisms, nullity)?;
        let is_tight = |pair| Completion::free_bits(pair, nullity) <= MAX_FREE_BITS;
        let applies = classes.iter().array_combinations().all(is_tight);
        applies.then_some(Self { nullity, classes, automorphisms })
    }

    /// The transforms, and as much again for the sieve.
    pub fn estimate(&self) -> Nanos {
        let listing = |representative: usize| {
            let class = &self.classes[representative];
            class.listing_nanos(class.objective.chunks())
        };
        1e6 + 2.0 * self.representatives().map(listing).sum::<Nanos>()
    }

    /// A lower bound that takes no search.
    pub(super) fn lower_bound(&self) -> u64 {
        self.classes.iter().map(|class| class.objective.lower_bound()).sum()
    }

    /// The whole problem as words, for a checkpoint to know it by.
    fn fingerprint(&self) -> Vec<u64> {
        let counts = [self.nullity, self.automorphisms.len()].map(|count| count as u64);
        let automorphisms =
            self.automorphisms.iter().flat_map(Automorphism::fingerprint).flat_map(to_words);
        let classes = self.classes.iter().flat_map(|class| {
            class.objective.fingerprint().chain(class.forms.iter().copied().flat_map(to_words))
        });
        counts.into_iter().chain(automorphisms).chain(classes).collect()
    }

    fn representatives(&self) -> impl Iterator<Item = usize> {
        (0..CLASSES).filter(|&class| self.classes[class].representative == class)
    }

    /// Some reflection of any solution has its classes in one of these.
    fn orders(&self) -> impl Iterator<Item = Order> {
        let all = itertools::iproduct!(self.representatives(), 0..CLASSES, 0..CLASSES);
        all.filter(|(a, b, c)| a != b && b != c && a != c).map(|(first, second, third)| Order {
            first,
            second,
            third,
        })
    }

    fn weight(&self, choice: BasisChoice) -> u64 {
        self.classes.iter().map(|class| class.weight(choice)).sum()
    }
}
