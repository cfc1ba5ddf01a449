//! The search where no exhaustive method is in reach.
//!
//! Local search runs until the deadline expires. In between, a sweep is tried whenever it would
//! cost no more than the time spent so far; that proves the minimum if it is unusually light.

use rustc_hash::FxHashMap;

use super::local::LocalSearch;
use super::mirror;
use super::sweep::Sweep;
use crate::algebra::kernel::Kernel;
use crate::algebra::{Bound, Context};
use crate::puzzle::Size;
use crate::support::gf2::{Bits, transpose};

/// A basis of more bits than this is too large to copy for the sake of a bound or a first guess.
const MAX_ANALYSED_BITS: usize = 1 << 28;
/// Word operations that take about as long as a round of local search.
const WORK_PER_ROUND: f64 = 4e6;

fn is_small(kernel: &Kernel, cells: usize) -> bool {
    kernel.basis().len().saturating_mul(cells) <= MAX_ANALYSED_BITS
}

/// A good solution, quickly.
pub(super) fn guess(start: Bits, kernel: &Kernel, grid: Option<Size>, context: &Context) -> Bits {
    let mut search = start_search(start, kernel, grid, context);
    search.round(context);
    search.best
}

fn start_search(
    start: Bits,
    kernel: &Kernel,
    grid: Option<Size>,
    context: &Context,
) -> LocalSearch {
    let grid = grid.filter(|_| is_small(kernel, start.len()));
    let symmetric = grid.and_then(|size| mirror::lightest(&start, kernel.basis(), size, context));
    let start =
        symmetric.into_iter().fold(start, |a, b| std::cmp::min_by_key(a, b, Bits::count_ones));
    LocalSearch::new(start, kernel.basis())
}

/// The best solution found, and a lower bound unless it is proven. `floor` is a bound already known.
pub(super) fn search(
    start: Bits,
    kernel: &Kernel,
    grid: Option<Size>,
    mut floor: u64,
    context: &mut Context,
) -> (Bits, Bound) {
    context.stats.method = Some("local search");
    if context.deadline.expired() {
        return (start, Bound::AtLeast(floor));
    }
    let is_analysed = kernel.is_complete() && is_small(kernel, start.len());
    if is_analysed {
        floor = floor.max(merged_floor(&start, kernel.basis()));
    }
    let mut local = start_search(start, kernel, grid, context);
    let mut sweep =
        (local.basis.len() == kernel.nullity()).then(|| Sweep::new(&local.best, &local.basis));
    let mut budget = 50.0 * WORK_PER_ROUND;
    while !context.deadline.expired() {
        local.round(context);
        context.deadline.report(floor, local.best.count_ones());
        budget += WORK_PER_ROUND;
        if let Some(sweep) = sweep.as_mut().filter(|sweep| sweep.cost(&local.best) <= budget) {
            budget -= sweep.cost(&local.best);
            let unseen = sweep.run(&mut local.best, &mut local.basis, context.deadline);
            if unseen > local.best.count_ones() {
                context.stats.method = Some("sweep");
                return (local.best, Bound::Proven);
            }
            floor = floor.max(unseen);
        }
    }
    (local.best, Bound::AtLeast(floor))
}

/// Cells that every quiet pattern treats alike change together, so each such group costs at
/// least the lesser of its pressed and its unpressed cells.
fn merged_floor(solution: &Bits, basis: &[Bits]) -> u64 {
    let (dimension, cells) = (basis.len(), solution.len());
    let mut by_vector = Bits::with_capacity(dimension * cells);
    basis.iter().for_each(|vector| by_vector.extend_from(vector, 0, cells));
    let by_cell = transpose(&by_vector, dimension, cells);
    let mut groups: FxHashMap<Bits, [u64; 2]> = FxHashMap::default();
    for cell in 0..cells {
        let mask = by_cell.slice(cell * dimension, dimension);
        groups.entry(mask).or_default()[usize::from(solution.get(cell))] += 1;
    }
    let least = |(mask, &[idle, pressed]): (&Bits, &[u64; 2])| {
        if mask.is_zero() { pressed } else { pressed.min(idle) }
    };
    groups.iter().map(least).sum()
}
