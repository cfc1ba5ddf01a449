//! Every method against the plain Gray-code walk, on boards rich in ties, rare paths included.

use itertools::iproduct;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::sweep::Sweep;
use super::*;
use crate::algebra::eliminate::general::General;
use crate::algebra::eliminate::plain::Plain;
use crate::puzzle::Rules;
use crate::support::deadline::Deadline;
use crate::support::stats::Stats;
use crate::support::threads::Threads;

struct Case {
    size: Size,
    kernel: Kernel,
    origin: Bits,
    /// What the walk finds.
    expected: Bits,
}

impl Case {
    fn new(size: Size, kernel: Kernel, solution: Bits) -> Self {
        let origin = kernel.first_member(solution);
        let (_, choice) = lightest_by_gray_code(Isa::best(), &origin, kernel.basis());
        Self { size, expected: kernel.member(&origin, choice), kernel, origin }
    }

    fn split(&self, limits: Limits, threads: usize) -> Option<Result<Bits, u64>> {
        let split = Split::new(&self.origin, self.kernel.basis(), self.size, Deadline::default())?;
        let best = Incumbent::new(self.origin.count_ones(), 0);
        let finished = in_context(threads, |context| split.search(&best, limits, context));
        Some(match finished {
            Bound::Proven => Ok(self.kernel.member(&self.origin, best.choice())),
            Bound::AtLeast(floor) => Err(floor),
        })
    }
}

fn in_context<R>(threads: usize, search: impl FnOnce(&mut Context) -> R) -> R {
    let threads = Threads::new(threads.try_into().ok());
    search(&mut Context {
        deadline: Deadline::default(),
        threads: &threads,
        stats: &mut Stats::default(),
    })
}

/// For each rectangle with a small kernel: the lit board, whose symmetry makes ties, a sparse
/// solution, a dense one, and two whose left half is pressed, so that many terms cancel.
fn cases() -> Vec<Case> {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let mut cases = Vec::new();
    for size in iproduct!(1..=35, 1..=35).map(|(rows, cols)| Size { rows, cols }) {
        let plain = Plain::new(size);
        if (1..=20).contains(&plain.nullity()) {
            let mut sprinkle =
                |percent| (0..size.cells()).map(|_| random.random_ratio(percent, 100)).collect();
            let half: Bits =
                (0..size.cells()).map(|cell| cell % size.cols < size.cols / 2).collect();
            let nearly_half = half.zip_with(&sprinkle(1), |a, b| a ^ b);
            for solution in [
                plain.solve(&Bits::ones(size.cells())).unwrap(),
                sprinkle(3),
                sprinkle(50),
                half,
                nearly_half,
            ] {
                cases.push(Case::new(size, plain.kernel(Deadline::default()), solution));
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
            local::lightest_in(case.origin.clone(), case.kernel.basis(), context)
        });
        assert_eq!(found, case.expected, "{}", case.size);
        let floor =
            Objective::new(&case.origin, case.kernel.basis(), Deadline::default()).unwrap().floor();
        assert!(floor <= found.count_ones());
    }
}

#[test]
fn the_split_agrees_with_the_walk_even_when_its_lists_start_too_short() {
    let too_short = Limits { first_exponent: 0.0, ..Limits::default() };
    for (case, limits) in iproduct!(&cases(), [Limits::default(), too_short]) {
        assert_eq!(case.split(limits, 2), Some(Ok(case.expected.clone())), "{}", case.size);
    }
}

#[test]
fn a_split_out_of_memory_or_work_gives_a_true_bound_or_the_true_answer() {
    let mut bounds = 0;
    let no_room = Limits { first_exponent: 0.0, max_entries: 3, ..Limits::default() };
    for (case, limits) in
        iproduct!(&cases(), [no_room, Limits { max_work: 50, ..Limits::default() }])
    {
        match case.split(limits, 1) {
            Some(Ok(found)) => assert_eq!(found, case.expected, "{}", case.size),
            Some(Err(floor)) => {
                assert!(floor <= case.expected.count_ones(), "{}", case.size);
                bounds += 1;
            }
            None => {}
        }
    }
    assert!(bounds > 20);
}

#[test]
fn the_split_agrees_with_the_transform_at_nullity_32_on_any_thread_count() {
    let (size, mut random) = (Size { rows: 39, cols: 39 }, ChaCha8Rng::seed_from_u64(3));
    let kernel = Plain::new(size).kernel(Deadline::default());
    let origin = kernel.first_member((0..size.cells()).map(|_| random.random()).collect());
    let expected =
        in_context(2, |context| local::lightest_in(origin.clone(), kernel.basis(), context));
    let case = Case { size, kernel, origin, expected };
    for threads in [1, 2, 5] {
        assert_eq!(case.split(Limits::default(), threads), Some(Ok(case.expected.clone())));
    }
}

#[test]
fn a_failed_rank_condition_falls_back_to_the_transform() {
    let (size, mut random) = (Size { rows: 17, cols: 51 }, ChaCha8Rng::seed_from_u64(5));
    let torus = Rules::default().with_shape(crate::puzzle::Shape::Torus).uniform(size, 0).unwrap();
    let general = General::new(torus.system(), false, Deadline::default()).unwrap();
    let patterns = general
        .quiet_patterns()
        .take(MIN_SPLIT)
        .map(|row| row.into_iter().map(|bit| bit == 1).collect());
    // Unrelated vectors bring the dimension up to where the split is tried.
    let mut noise = || (0..size.cells()).map(|_| random.random()).collect::<Bits>();
    let vectors = patterns.chain(std::iter::repeat_with(&mut noise)).take(MIN_SPLIT);
    let case = Case::new(size, Kernel::reduce(vectors, MIN_SPLIT, Deadline::default()), noise());
    assert_eq!(case.split(Limits::default(), 1), None);
    in_context(2, |context| {
        let found = search(case.origin.clone(), &case.kernel, Some(size), context);
        assert_eq!((found.presses.bits(), found.bound), (Some(&case.expected), Bound::Proven));
        assert_eq!(context.stats.method, Some("transform"));
    });
}

#[test]
fn dropping_idle_bits_keeps_the_tie_rule() {
    for case in cases() {
        let found = in_context(2, |context| {
            search_by_choice(&case.origin, &case.kernel, Some(case.size), context)
        });
        assert_eq!(found, (case.expected, Bound::Proven), "{}", case.size);
    }
}

#[test]
fn a_board_on_which_every_solution_ties_is_settled_at_once() {
    let size = Size { rows: 119, cols: 159 };
    let kernel = Plain::new(size).kernel(Deadline::default());
    let half: Bits = (0..size.cells()).map(|cell| cell % size.cols < size.cols / 2).collect();
    let found = in_context(1, |context| search(half.clone(), &kernel, Some(size), context));
    assert_eq!(
        (kernel.nullity(), found.presses.sum(), found.bound),
        (48, half.count_ones(), Bound::Proven)
    );
}

#[test]
fn the_sweep_agrees_with_the_walk() {
    for case in cases().iter().filter(|case| case.kernel.nullity() <= 10) {
        let (mut best, mut basis) = (case.origin.clone(), case.kernel.basis().to_vec());
        let mut sweep = Sweep::new(&best, &basis);
        loop {
            let unseen = sweep.run(&mut best, &mut basis, Deadline::default());
            if unseen > best.count_ones() {
                break;
            }
            assert!(unseen <= case.expected.count_ones() || best == case.expected, "{}", case.size);
        }
        assert_eq!(best, case.expected, "{}", case.size);
    }
}

#[test]
fn the_open_search_ends_with_the_same_answer_when_it_can_end() {
    for case in cases().iter().filter(|case| case.kernel.nullity() <= 8).step_by(7) {
        let found = in_context(1, |context| {
            open::search(case.origin.clone(), &case.kernel, Some(case.size), 0, context)
        });
        assert_eq!(found, (case.expected.clone(), Bound::Proven), "{}", case.size);
    }
}
