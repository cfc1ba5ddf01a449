//! The lightest of the 2ᵈ solutions, with two states and no costs. This file picks the method.
//!
//! Invariant: every method that finishes gives the same solution, the one that the tie rule picks.

mod local;
mod mirror;
mod objective;
mod open;
mod split;
mod sweep;
#[cfg(test)]
mod tests;
mod transform;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::objective::Objective;
use self::split::{Limits, Split};
use crate::algebra::kernel::{Kernel, combine};
use crate::algebra::{Bound, Context, Found};
use crate::puzzle::{Digits, Size};
use crate::support::gf2::Bits;
use crate::support::simd::{Isa, lightest_by_gray_code};

/// From here up, the half split beats one whole transform.
const MIN_SPLIT: usize = 22;
/// From here up the split's first stage takes a while, so a quick guess comes before it.
const MIN_SLOW_SPLIT: usize = 52;
/// A transform of this dimension takes a few core-minutes.
const MAX_TRANSFORM: usize = 40;

/// The least (weight, choice) that any thread has offered. See `Kernel` for why that is the tie rule.
struct Incumbent {
    /// A copy of the weight, to read without the lock.
    weight: AtomicU64,
    best: Mutex<(u64, u64)>,
}

impl Incumbent {
    fn new(weight: u64, choice: u64) -> Self {
        Self { weight: weight.into(), best: Mutex::new((weight, choice)) }
    }

    #[inline]
    fn weight(&self) -> u64 {
        self.weight.load(Relaxed)
    }

    fn choice(&self) -> u64 {
        self.best.lock().expect("no search panics").1
    }

    fn offer(&self, weight: u64, choice: u64) {
        if weight <= self.weight() {
            let mut best = self.best.lock().expect("no search panics");
            *best = (weight, choice).min(*best);
            self.weight.store(best.0, Relaxed);
        }
    }
}

/// `grid` is the shape that the buttons are laid out in, if any.
pub(in crate::algebra) fn search(
    solution: Bits,
    kernel: &Kernel,
    grid: Option<Size>,
    context: &mut Context,
) -> Found {
    let (origin, basis) = (kernel.first_member(solution), kernel.basis());
    let (presses, bound) = if !kernel.is_complete() || basis.len() > 64 {
        open::search(origin, kernel, grid, 0, context)
    } else if is_walk_fastest(origin.len(), basis.len()) {
        context.stats.method = Some("walk");
        let (_, choice) = lightest_by_gray_code(Isa::best(), &origin, basis);
        (combine(origin, basis, choice), Bound::Proven)
    } else {
        search_by_choice(&origin, kernel, grid, context)
    };
    Found { presses: Digits::Packed(presses), bound }
}

/// Compares rough costs in cycles: a popcount of the board per step, or one tally of its cells.
fn is_walk_fastest(cells: usize, dimension: usize) -> bool {
    dimension < 20 && (cells as u64 / 64 + 4) << dimension <= cells as u64 * 24 + 20_000
}

/// The methods that name a solution by one word of choices.
fn search_by_choice(
    origin: &Bits,
    kernel: &Kernel,
    grid: Option<Size>,
    context: &mut Context,
) -> (Bits, Bound) {
    let best = Incumbent::new(origin.count_ones(), 0);
    let so_far = || kernel.member(origin, best.choice());
    let Ok(whole) = Objective::new(origin, kernel.basis(), context.deadline) else {
        return (so_far(), Bound::AtLeast(0));
    };
    let (whole, to_choice) = whole.without_idle_bits();
    let mut floor = whole.floor();
    if whole.dimension >= MIN_SLOW_SPLIT {
        let guess = open::guess(origin.clone(), kernel, grid, context);
        best.offer(guess.count_ones(), kernel.choice_of(&guess));
    }
    let grid_to_split = grid.filter(|_| whole.dimension >= MIN_SPLIT);
    if let Some(split) =
        grid_to_split.and_then(|size| Split::new(origin, kernel.basis(), size, context.deadline))
    {
        context.stats.method = Some("half split");
        // Ties can make it slower than the transform, at which point that takes over.
        let max_work = if whole.dimension <= MAX_TRANSFORM {
            (1 << whole.dimension) / 4 + (1 << 22)
        } else {
            u64::MAX
        };
        match split.search(&best, Limits { max_work, ..Limits::default() }, context) {
            Bound::Proven => return (so_far(), Bound::Proven),
            Bound::AtLeast(raised) => floor = floor.max(raised),
        }
    }
    if context.deadline.expired() {
        return (so_far(), Bound::AtLeast(floor));
    }
    if whole.dimension > MAX_TRANSFORM {
        return open::search(so_far(), kernel, grid, floor, context);
    }
    context.stats.method = Some("transform");
    let reduced = Incumbent::new(origin.count_ones(), 0);
    let finished = transform::search(&whole, &reduced, floor, context.deadline, context.threads);
    best.offer(reduced.weight(), to_choice.apply(reduced.choice()));
    (so_far(), if finished.is_ok() { Bound::Proven } else { Bound::AtLeast(floor) })
}
