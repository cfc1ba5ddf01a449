//! The methods for two states and no costs, where a solution is a word of choices.
//!
//! Invariant: of two solutions that tie, the one with the smaller choice comes first (see `Kernel`),
//! so these methods settle ties as they go.

mod hadamard;
mod incumbent;
mod local;
mod merged_bound;
mod objective;
mod split;
mod symmetric;
mod symmetry;
#[cfg(test)]
mod tests;

use self::incumbent::Incumbent;
pub(super) use self::local::LocalSearch;
use self::objective::Objective;
use self::split::Limits;
pub(super) use self::split::Split;
use super::best::Best;
use super::{Bound, Code, Nanos};
use crate::algebra::Context;
use crate::algebra::kernel::{BasisChoice, Kernel, combine};
use crate::puzzle::Digits;
use crate::support::checkpoint::Ending;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::{Bits, LinearMap};
use crate::support::simd::{Isa, lightest_by_gray_code};

/// From here up, the class split may beat one whole transform.
pub(super) const MIN_SPLIT: usize = 22;
/// From here up the split's first stage takes a while, so a quick guess comes before it.
pub(super) const MIN_SLOW_SPLIT: usize = 52;
/// A core-year.
const HOPELESS: Nanos = 3e16;
/// A basis of more bits than this is too large to copy for the sake of a bound or a first guess.
const MAX_ANALYSED_BITS: usize = 1 << 27;

/// The kernel, and the solution from which choices count.
fn unpack<'a>(code: &'a Code, origin: &Digits) -> (&'a Kernel, Bits) {
    let (kernel, bits) = code.binary().zip(origin.bits()).expect("the planner has checked");
    (kernel, kernel.first_member(bits.clone()))
}

/// The first of the lightest solutions, by the Gray-code walk.
#[inline]
pub(super) fn lightest_by_walk(code: &Code, origin: &Digits) -> Digits {
    let (kernel, origin) = unpack(code, origin);
    let (_, choice) = lightest_by_gray_code(Isa::best(), &origin, kernel.basis());
    Digits::Packed(combine(origin, kernel.basis(), choice.into()))
}

/// The weight of every solution, with the cells merged that change together.
pub(super) struct Hadamard {
    objective: Objective,
    to_choice: Option<LinearMap<BasisChoice>>,
}

impl Hadamard {
    pub fn new(
        code: &Code,
        origin: &Digits,
        best: &Best,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let (kernel, origin) = unpack(code, origin);
        let objective = Objective::new(&origin, kernel.basis(), deadline)?;
        best.lock().raise(objective.lower_bound().into());
        // Dropping idle bits keeps the first of the ties, but not the others.
        if best.lock().keep > 1 {
            return Ok(Self { objective, to_choice: None });
        }
        let (objective, to_choice) = objective.without_idle_bits();
        Ok(Self { objective, to_choice: Some(to_choice) })
    }

    /// The time of the Walsh–Hadamard transform.
    pub fn estimate(&self) -> Nanos {
        2e4 + self.objective.chunks().total_nanos()
    }

    pub fn search(
        &self,
        code: &Code,
        origin: &Digits,
        best: &Best,
        context: &Context,
    ) -> Result<(), Stopped> {
        let ((kernel, origin), incumbent) = (unpack(code, origin), Incumbent::after(best, 0));
        let lower_bound = best.lock().least() as u64;
        let finished = hadamard::search(
            &self.objective,
            &incumbent,
            lower_bound,
            context.deadline,
            context.threads,
        );
        let to_choice = |choice| self.to_choice.as_ref().map_or(choice, |map| map.apply(choice));
        incumbent.offer_to(best, |choice| kernel.member(&origin, to_choice(choice)));
        finished.map(|()| best.lock().finish_in_order())
    }
}

/// `None` if the class split does not apply.
pub(super) fn class_split(
    code: &Code,
    origin: &Digits,
    best: &Best,
    deadline: Deadline,
) -> Option<Split> {
    let (kernel, origin) = unpack(code, origin);
    let split = Split::new(&origin, kernel.basis(), code.grid?, deadline)?;
    best.lock().raise(split.lower_bound().into());
    Some(split)
}

/// Only raises the bound if memory runs out, or it has taken longer than `allowance`.
pub(super) fn search_by_classes(
    split: &Split,
    code: &Code,
    origin: &Digits,
    allowance: Nanos,
    best: &Best,
    context: &Context,
) -> Result<(), Stopped> {
    // A saved piece has the first of its ties, so that it serves every format.
    let fewest_ties = context.deadline.checkpoint.is_some().into();
    let ((kernel, origin), incumbent) = (unpack(code, origin), Incumbent::after(best, fewest_ties));
    let bound =
        split.search(&incumbent, Limits::granted(split, allowance, context.deadline), context);
    incumbent.offer_to(best, |choice| kernel.member(&origin, choice));
    match bound {
        Bound::AtLeast(searched_below) => best.lock().raise(searched_below.into()),
        _ => best.lock().finish_in_order(),
    }
    context.deadline.check()?;
    // Shards that went on to local search would run for ever, and save nothing.
    if let (Bound::AtLeast(_), Some(checkpoint)) = (bound, context.deadline.checkpoint)
        && allowance > HOPELESS
    {
        return Err(checkpoint.end(Ending::OutOfMemory));
    }
    Ok(())
}

/// Starts from the best symmetric solution if that is better, and raises the bound on the way.
pub(super) fn start_local_search(
    code: &Code,
    kernel: &Kernel,
    best: &Best,
    context: &Context,
) -> LocalSearch {
    let start = best.lock().first().bits().expect("values modulo 2 are packed").clone();
    let is_small = kernel.basis().len().saturating_mul(code.len) <= MAX_ANALYSED_BITS;
    if is_small && code.is_complete {
        best.lock().raise(
            merged_bound::lower_bound(&start, kernel.basis(), context.deadline).unwrap_or(0).into(),
        );
    }
    let grid = code.grid.filter(|_| is_small && code.cells.is_none());
    let symmetric =
        grid.and_then(|size| symmetric::lightest(&start, kernel.basis(), size, context));
    let start =
        symmetric.into_iter().fold(start, |a, b| std::cmp::min_by_key(a, b, Bits::count_ones));
    LocalSearch::new(start, kernel.basis(), context.deadline)
}
