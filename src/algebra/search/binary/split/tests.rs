//! The class split against the walk and the whole transform, with every rare path forced.

use itertools::iproduct;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::algebra::eliminate::classic::Classic;
use crate::algebra::kernel::Kernel;
use crate::algebra::search::binary::hadamard;
use crate::algebra::search::binary::symmetry::Symmetry;
use crate::algebra::search::binary::tests::{Case, cases, in_context};
use crate::support::gf2::LinearMap;

/// Changes the limits that a real search would have.
type Squeeze = fn(Limits) -> Limits;

const AS_GRANTED: Squeeze = |limits| limits;
/// Lists that must grow, and as many chunks, buckets, work units and rounds as can be.
const CUT_FINE: Squeeze = |limits| Limits {
    first_entries: 2,
    max_chunk_bits: 4,
    fewest_buckets: 2,
    shortest_unit: 0.0,
    first_round: 0.0,
    ..limits
};

impl Case {
    fn split(&self) -> Option<Split> {
        Split::new(&self.origin, self.kernel.basis(), self.size, Deadline::default())
    }

    fn incumbent(&self) -> Incumbent {
        Incumbent::new(self.origin.count_ones(), self.origin.count_ones(), 1)
    }

    fn search(&self, squeeze: Squeeze, threads: usize) -> Result<Bits, u64> {
        self.search_within(Nanos::INFINITY, squeeze, threads)
    }

    /// The answer, or else the lower bound.
    fn search_within(&self, budget: Nanos, squeeze: Squeeze, threads: usize) -> Result<Bits, u64> {
        let (split, best) = (self.split().expect("the rank conditions hold"), self.incumbent());
        let limits = squeeze(Limits::granted(&split, false));
        match in_context(threads, |context| {
            split.search(&best, limits, &Budget::new(budget), context)
        }) {
            Bound::AtLeast(lower_bound) => Err(lower_bound),
            _ => Ok(self.kernel.member(&self.origin, best.first().unwrap())),
        }
    }
}

/// A random pattern that `generators` leave as it is, with about `percent` of its cells set.
fn symmetric(size: Size, generators: &[Symmetry], percent: u32, random: &mut ChaCha8Rng) -> Bits {
    let noise: Bits = (0..size.cells()).map(|_| random.random_ratio(percent, 100)).collect();
    let least_of_orbit = |cell| {
        let mut orbit = vec![cell];
        for (at, symmetry) in iproduct!(0..8, generators) {
            let image = orbit.get(at).map(|&cell| symmetry.cell(size, cell));
            orbit.extend(image.filter(|image| !orbit.contains(image)));
        }
        orbit.into_iter().min().unwrap()
    };
    (0..size.cells()).map(|cell| noise.get(least_of_orbit(cell))).collect()
}

/// Every subgroup of the square's symmetries: its order, and its generators.
fn subgroups() -> Vec<(usize, Vec<Symmetry>)> {
    let all = Symmetry::all(Size { rows: 2, cols: 2 }).collect_vec();
    let numbers: [(usize, &[usize]); 10] = [
        (1, &[]),
        (2, &[1]),
        (2, &[2]),
        (2, &[3]),
        (4, &[1, 2]),
        (2, &[4]),
        (2, &[7]),
        (4, &[5]),
        (4, &[4, 7]),
        (8, &[1, 4]),
    ];
    numbers.map(|(order, numbers)| (order, numbers.iter().map(|&at| all[at]).collect())).into()
}

#[test]
#[cfg_attr(not(feature = "peer-tests"), ignore = "it takes seconds, so only CI runs it")]
fn it_agrees_with_the_walk_however_finely_the_work_is_cut() {
    let cases = cases();
    let runs =
        iproduct!(&cases, [AS_GRANTED]).chain(iproduct!(cases.iter().step_by(3), [CUT_FINE]));
    for (case, squeeze) in runs {
        assert_eq!(case.search(squeeze, 1), Ok(case.expected.clone()), "{}", case.size);
    }
}

#[test]
fn it_finds_and_uses_each_subgroup_of_symmetries() {
    let mut random = ChaCha8Rng::seed_from_u64(11);
    // An even side swaps classes, and an odd one keeps them. Only the first five subgroups fit a
    // rectangle.
    for [rows, cols] in [[19, 19], [23, 23], [30, 30], [32, 32], [19, 29], [23, 31], [14, 29]] {
        let (size, fitting) = (Size { rows, cols }, if rows == cols { 10 } else { 5 });
        for ((order, generators), _) in iproduct!(&subgroups()[..fitting], 0..2) {
            let solution = symmetric(size, generators, 50, &mut random);
            let case = Case::new(size, Classic::new(size).kernel(Deadline::default()), solution);
            assert_eq!(case.split().unwrap().automorphisms.len(), *order, "{size}");
            for squeeze in [AS_GRANTED, CUT_FINE] {
                assert_eq!(case.search(squeeze, 2), Ok(case.expected.clone()), "{size}, {order}");
            }
        }
    }
}

#[test]
fn a_symmetric_board_need_not_have_a_symmetric_solution() {
    let (mut random, mut seen) = (ChaCha8Rng::seed_from_u64(13), 0);
    for (side, (_, generators), _) in iproduct!([4, 5, 9, 11], subgroups(), 0..40) {
        let size = Size { rows: side, cols: side };
        let (classic, board) = (Classic::new(size), symmetric(size, &generators, 50, &mut random));
        let Some(solution) = classic.solve(&board, Deadline::default()).unwrap() else { continue };
        let case = Case::new(size, classic.kernel(Deadline::default()), solution);
        assert_eq!(case.search(CUT_FINE, 1), Ok(case.expected.clone()), "{size}");
        let automorphisms = case.split().unwrap().automorphisms;
        let is_kept = |choice| automorphisms.iter().all(|each| each.of_choice(choice) == choice);
        seen += usize::from(!(0..1 << classic.nullity()).any(is_kept));
    }
    assert!(seen > 10, "{seen}");
}

#[test]
fn out_of_memory_or_budget_it_gives_a_true_bound_or_the_true_answer() {
    let no_room: Squeeze = |limits| Limits { max_entries: 8, ..CUT_FINE(limits) };
    for (budget, squeeze) in [(Nanos::INFINITY, no_room), (1e5, CUT_FINE)] {
        let mut bounds = 0;
        for case in cases().iter().step_by(2) {
            match case.search_within(budget, squeeze, 1) {
                Ok(found) => assert_eq!(found, case.expected, "{}", case.size),
                Err(lower_bound) => {
                    assert!(lower_bound <= case.expected.count_ones(), "{}", case.size);
                    bounds += 1;
                }
            }
        }
        assert!(bounds > 20, "{bounds}");
    }
}

/// A case whose answer comes from the whole transform.
fn by_transform(size: Size, solution: Bits) -> Case {
    let kernel = Classic::new(size).kernel(Deadline::default());
    let origin = kernel.first_member(solution);
    let expected =
        in_context(2, |context| hadamard::lightest_in(origin.clone(), kernel.basis(), context));
    Case { size, kernel, origin, expected }
}

#[test]
#[cfg_attr(not(feature = "peer-tests"), ignore = "it takes seconds, so only CI runs it")]
fn it_agrees_with_the_whole_transform_at_nullity_32_on_any_thread_count() {
    let (size, mut random) = (Size { rows: 39, cols: 39 }, ChaCha8Rng::seed_from_u64(3));
    for generators in [&[][..], &[Symmetry::QUARTER_TURN]] {
        let case = by_transform(size, symmetric(size, generators, 50, &mut random));
        for (threads, squeeze) in [(1, AS_GRANTED), (5, AS_GRANTED), (2, CUT_FINE)] {
            assert_eq!(case.search(squeeze, threads), Ok(case.expected.clone()));
        }
    }
}

#[test]
fn it_numbers_solutions_past_64_bits() {
    // No board has such a kernel and a quick search. Here each class sees 30 random forms of 67
    // bits.
    let (size, mut random) = (Size { rows: 40, cols: 41 }, ChaCha8Rng::seed_from_u64(17));
    let forms = [(); CLASSES].map(|()| LinearMap::new(&[(); 30].map(|()| random.random::<u128>())));
    let mask = |cell| {
        forms[class_at([cell / size.cols, cell % size.cols])].apply(random.random::<u32>() >> 2)
    };
    let masks = (0..size.cells()).map(mask).collect_vec();
    let vectors = (0..67).map(|bit| masks.iter().map(|mask| mask >> bit & 1 == 1).collect());
    let kernel = Kernel::reduce(vectors, 67, Deadline::default());
    // At a density this far below a half, no other solution comes near.
    let expected = symmetric(size, &[], 30, &mut random);
    let origin = kernel.first_member(expected.clone());
    assert!(kernel.basis()[64..].iter().any(|row| !expected.get(row.first_one().unwrap())));
    let case = Case { size, kernel, origin, expected };
    assert_eq!(case.search(AS_GRANTED, 2), Ok(case.expected.clone()));
}

#[test]
fn it_refuses_a_kernel_that_two_classes_do_not_fix() {
    let (size, mut random) = (Size { rows: 17, cols: 51 }, ChaCha8Rng::seed_from_u64(5));
    let mut on_even_rows = || {
        (0..size.cells()).map(|cell| cell / size.cols % 2 == 0 && random.random()).collect::<Bits>()
    };
    let vectors = std::iter::repeat_with(&mut on_even_rows).take(12);
    let kernel = Kernel::reduce(vectors, 12, Deadline::default());
    assert!(Case::new(size, kernel, on_even_rows()).split().is_none());
}
