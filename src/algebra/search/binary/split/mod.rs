//! The class split: the exact minimum in about 2^(d/2) steps. `docs/how-it-works.md` has the proof.
//!
//! Cells fall into four classes by the parities of their row and column. A solution's presses on
//! any two classes fix it, but for a few bits. In a light solution the two lightest classes are
//! very light, so it is found by pairing two short lists. Its third lightest class is nearly always
//! in a list too, which lets a hash table reject most pairs.
//!
//! Invariant: a solution is skipped only if it is heavier than the best or than the round's weight,
//! or if a symmetric image of it is not skipped.

mod automorphism;
mod buckets;
mod cells;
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
use self::cells::{CLASSES, class_at};
use self::class::Class;
use self::order::{Completion, Order};
use super::objective::{Merged, each_cell};
use super::{Incumbent, unpack};
use crate::algebra::Context;
use crate::algebra::kernel::BasisChoice;
use crate::algebra::search::method::{Coset, Method, MethodKind};
use crate::algebra::search::tuning::planner::USUAL_SETUP_SHARE;
use crate::algebra::search::tuning::split::*;
use crate::algebra::search::{Bound, Nanos};
use crate::puzzle::Size;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::Bits;
use crate::support::memory;

pub(in crate::algebra::search) static METHOD: MethodKind = MethodKind {
    name: "class split",
    setup_time: |code| {
        let is_whole_grid = code.grid.is_some() && code.cells.is_none();
        let fits = (MIN_NULLITY..=MAX_NULLITY).contains(&code.rows());
        (code.binary().is_some() && is_whole_grid && fits)
            .then_some(SETUP_START + SETUP_PER_CELL * code.len as f64)
    },
    set_up,
    setup_share: USUAL_SETUP_SHARE,
    side_share: 0.0,
    is_exact: true,
    can_be_saved: true,
};

/// Past this nullity, some class has too high a rank.
const MAX_NULLITY: usize = 90;
/// The most bits that two classes may leave open. Each doubles the weighing.
const MAX_FREE_BITS: usize = 8;
/// On a larger board, symmetry is not looked for, as that takes 16 bytes a cell.
const MAX_SYMMETRIC_CELLS: usize = 1 << 21;

/// The sizes that the search may use. Tests shrink these to reach the rare paths.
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
}

impl Limits {
    /// The usual limits, with no longer lists than the system has memory for.
    pub fn granted(split: &Split, has_checkpoint: bool) -> Self {
        let nullity = split.nullity;
        // Two lists are sorted for each of two orders at once, beside the orbits of all four.
        let bytes_per_entry = 24 + 40 / split.automorphisms.len();
        let first_entries = (LIST_BITS_SLOPE * nullity as f64 + LIST_BITS_OFFSET).exp2() as usize;
        // A class has about 2^(nullity / 2) assignments, so a list of eight times that holds them
        // all.
        let for_ties = 1 << (nullity / 2 + 3).min(LIST_BITS_FOR_TIES);
        let wanted = first_entries.saturating_mul(LIST_GROWTH).max(for_ties);
        let max_entries = memory::grant(wanted.saturating_mul(bytes_per_entry)) / bytes_per_entry;
        Self {
            first_entries,
            max_entries,
            max_chunk_bits: usize::MAX,
            fewest_buckets: 1,
            shortest_unit: if has_checkpoint { SHORTEST_SAVED_UNIT } else { SHORTEST_UNIT },
            first_round: (split.total_nanos() * FIRST_ROUND_SHARE).max(SHORTEST_UNIT),
        }
    }
}

/// A choice as its low word and its high word.
fn to_words(choice: BasisChoice) -> [u64; 2] {
    [choice as u64, (choice >> 64) as u64]
}

/// The time that the search may take, by its own estimates. Ties can make it far slower than
/// foreseen.
pub(super) struct Budget {
    limit: Nanos,
    spent: AtomicU64,
}

impl Budget {
    pub fn new(limit: Nanos) -> Self {
        Self { limit, spent: 0.into() }
    }

    fn spent(&self) -> Nanos {
        self.spent.load(Relaxed) as Nanos
    }

    fn spend(&self, nanos: Nanos) -> Result<(), Stopped> {
        self.spent.fetch_add(nanos as u64, Relaxed);
        if self.spent() > self.limit { Err(Stopped) } else { Ok(()) }
    }
}

pub(super) struct Split {
    nullity: usize,
    classes: [Class; CLASSES],
    automorphisms: Vec<Automorphism>,
    /// Whether a run has shown that its lists do not fit.
    is_out_of_memory: bool,
}

fn set_up(coset: &Coset, context: &Context) -> Option<Box<dyn Method>> {
    let (kernel, origin) = unpack(coset);
    let split = Split::new(&origin, kernel.basis(), coset.code.grid?, context.deadline)?;
    coset.best.lock().raise(split.lower_bound().into());
    Some(Box::new(split))
}

impl Method for Split {
    fn estimate(&self, _: &Coset) -> Nanos {
        if self.is_out_of_memory { Nanos::INFINITY } else { self.total_nanos() }
    }

    fn is_short_of_memory(&self) -> bool {
        let limits = Limits::granted(self, false);
        limits.max_entries < limits.first_entries
    }

    fn run(&mut self, budget: Nanos, coset: &Coset, context: &Context) -> Nanos {
        let ((kernel, origin), best) = (unpack(coset), &coset.best);
        let (has_checkpoint, budget) = (context.hooks.checkpoint.is_some(), Budget::new(budget));
        // A saved unit has the first of its ties, so that it serves every output format.
        let incumbent = Incumbent::after(best, has_checkpoint.into());
        let bound =
            self.search(&incumbent, Limits::granted(self, has_checkpoint), &budget, context);
        incumbent.offer_to(best, |choice| kernel.member(&origin, choice));
        if let Bound::AtLeast(lower_bound) = bound {
            best.lock().raise(lower_bound.into());
            self.is_out_of_memory = budget.spent() <= budget.limit && !context.must_stop();
        } else {
            best.lock().finish_in_order();
        }
        budget.spent()
    }
}

impl Split {
    /// The split for a reduced `basis`, or `None` if a rank condition fails or time runs out.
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
        applies.then_some(Self { nullity, classes, automorphisms, is_out_of_memory: false })
    }

    fn total_nanos(&self) -> Nanos {
        let listing = |representative: usize| {
            let class = &self.classes[representative];
            class.listing_nanos(class.objective.chunks(usize::MAX))
        };
        START + TOTAL_OVER_LISTING * self.representatives().map(listing).sum::<Nanos>()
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

    /// The ways to rank three classes. Every solution has a symmetric image whose lightest three
    /// classes are in one of these orders.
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
