//! Every method against the plain Gray-code walk, on boards rich in ties, rare paths included.

use itertools::iproduct;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::objective::Objective;
use super::split::{Budget, Limits, Split};
use super::*;
use crate::algebra::Context;
use crate::algebra::eliminate::classic::Classic;
use crate::algebra::search::best::Best;
use crate::algebra::search::{Basis, Bound, Code, Nanos, Prices, Space};
use crate::puzzle::{Digits, Size};
use crate::support::deadline::Deadline;
use crate::support::hooks::Hooks;
use crate::support::simd::{Isa, lightest_by_gray_code};
use crate::support::stats::Stats;
use crate::support::threads::Threads;

pub(super) struct Case {
    pub size: Size,
    pub kernel: Kernel,
    pub origin: Bits,
    /// The answer that the walk finds.
    pub expected: Bits,
}

impl Case {
    pub fn new(size: Size, kernel: Kernel, solution: Bits) -> Self {
        let origin = kernel.first_member(solution);
        let (_, choice) = lightest_by_gray_code(Isa::best(), &origin, kernel.basis());
        Self { size, expected: kernel.member(&origin, choice.into()), kernel, origin }
    }
}

pub(super) fn in_context<R>(threads: usize, search: impl FnOnce(&Context) -> R) -> R {
    let threads = Threads::new(threads.try_into().ok());
    search(&Context { deadline: Deadline::default(), threads: &threads, hooks: Hooks::default() })
}

/// For each rectangle with a small kernel: the lit board, whose symmetry makes ties, a sparse
/// solution, a dense one, and two whose left half is pressed, so that many terms cancel.
pub(super) fn cases() -> Vec<Case> {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut cases = Vec::new();
    for size in iproduct!(1..=35, 1..=35).map(|(rows, cols)| Size { rows, cols }) {
        let classic = Classic::new(size);
        if (1..=20).contains(&classic.nullity()) {
            let mut sprinkle =
                |percent| (0..size.cells()).map(|_| random.random_ratio(percent, 100)).collect();
            let half: Bits =
                (0..size.cells()).map(|cell| cell % size.cols < size.cols / 2).collect();
            let nearly_half = half.zip_with(&sprinkle(1), |a, b| a ^ b);
            for solution in [
                classic.solve(&Bits::ones(size.cells()), Deadline::default()).unwrap().unwrap(),
                sprinkle(3),
                sprinkle(50),
                half,
                nearly_half,
            ] {
                cases.push(Case::new(size, classic.kernel(Deadline::default()), solution));
            }
        }
    }
    assert!(cases.len() > 1000);
    cases
}

#[test]
fn the_transform_agrees_with_the_walk() {
    for case in cases() {
        let found = in_context(2, |context| {
            hadamard::lightest_in(case.origin.clone(), case.kernel.basis(), context)
        });
        assert_eq!(found, case.expected, "{}", case.size);
        let lower_bound = Objective::new(&case.origin, case.kernel.basis(), Deadline::default())
            .unwrap()
            .lower_bound();
        assert!(lower_bound <= found.count_ones());
    }
}

#[test]
fn the_planner_agrees_with_the_walk_and_lists_the_same_ties_as_the_split() {
    for case in cases().into_iter().step_by(3) {
        let all = Incumbent::new(case.origin.count_ones(), case.origin.count_ones(), 200);
        let split =
            Split::new(&case.origin, case.kernel.basis(), case.size, Deadline::default()).unwrap();
        in_context(1, |context| {
            split.search(
                &all,
                Limits::granted(&split, false),
                &Budget::new(Nanos::INFINITY),
                context,
            )
        });
        let by_split = Best::new(u64::MAX.into(), Digits::Packed(case.origin.clone()), 200);
        all.offer_to(&by_split, |choice| case.kernel.member(&case.origin, choice));
        let space = classic_space(case.size);
        let search = |ties_wanted| {
            in_context(2, |context| {
                space.search(
                    vec![Digits::Packed(case.origin.clone())],
                    ties_wanted,
                    0,
                    context,
                    &mut Stats::default(),
                )
            })
            .unwrap()
        };
        assert_eq!(search(1).solutions, [Digits::Packed(case.expected.clone())], "{}", case.size);
        assert!(search(200).solutions.iter().eq(by_split.lock().ties()), "{}", case.size);
    }
}

fn classic_space(size: Size) -> Space {
    let basis = Basis::Packed(Classic::new(size).kernel(Deadline::default()));
    let prices = Prices { each: None, scale: 1 };
    let code = Code {
        states: 2,
        len: size.cells(),
        basis,
        is_complete: true,
        prices,
        grid: Some(size),
        cells: None,
    };
    Space::new(code, &[], Deadline::default()).unwrap()
}

#[test]
fn a_board_on_which_every_solution_ties_is_settled_at_once() {
    let size = Size { rows: 119, cols: 159 };
    let half: Bits = (0..size.cells()).map(|cell| cell % size.cols < size.cols / 2).collect();
    let space = classic_space(size);
    let found = in_context(1, |context| {
        space.search(vec![Digits::Packed(half.clone())], 1, 0, context, &mut Stats::default())
    })
    .unwrap();
    assert_eq!(
        (space.whole.rows(), found.solutions[0].sum(), found.bound),
        (48, half.count_ones(), Bound::First)
    );
}
