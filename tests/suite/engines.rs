//! The library's two engines, against brute force and against each other.

use std::collections::HashMap;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use lightsout::{Engine, Options, Puzzle, Solver, Status, solve};
use rand::RngExt;

use crate::model::{STRIDE, plain_board, random, scrambled, spell};
use crate::run::given_enough_time;

fn using(engine: Engine) -> Options {
    let mut options = Options::default();
    options.engine = engine;
    options
}

fn moves(board: &str, options: &Options) -> Option<Vec<(usize, usize)>> {
    let answer = solve(&board.parse().unwrap(), options).unwrap();
    assert!(matches!(answer.status(), Status::Optimal | Status::Unsolvable));
    answer.presses().map(|_| answer.moves().collect())
}

#[test]
fn every_board_up_to_4x4_matches_brute_force_and_a_sample_does_on_sat() {
    let mut random = random(1);
    for (rows, cols) in iproduct!(1..=4, 1..=4) {
        // Subsets come shortest first, and then in the order of the tie rule.
        let mut best = HashMap::new();
        for moves in iproduct!(1..=rows, 1..=cols).powerset() {
            best.entry(plain_board(rows, cols, moves.clone())).or_insert(moves);
        }
        for number in (0..1u32 << (rows * cols)).step_by(STRIDE) {
            let cells = (0..rows * cols).map(|cell| Some((number >> cell & 1) as u8)).collect_vec();
            let board = format!("{rows}x{cols}\n{}", spell(&cells, cols));
            let expected = best.get(&board).cloned();
            assert_eq!(moves(&board, &using(Engine::Algebra)), expected, "{board}");
            if random.random_ratio(1, if expected.is_some() { 8 } else { 200 }) {
                assert_eq!(moves(&board, &using(Engine::Sat)), expected, "{board}");
            }
        }
    }
}

/// Random rows and columns up to `most`, and a seed for the board.
fn random_sizes(most: usize) -> impl Iterator<Item = (usize, usize, u64)> {
    let mut random = random(2);
    (0..150).map(move |seed| (random.random_range(1..=most), random.random_range(1..=most), seed))
}

#[test]
fn the_engines_agree_on_rectangles() {
    for (rows, cols, seed) in random_sizes(17) {
        let board = scrambled(rows, cols, seed);
        let found = moves(&board, &using(Engine::Algebra));
        assert_eq!(plain_board(rows, cols, found.clone().unwrap()), board.clone());
        assert_eq!(moves(&board, &using(Engine::Sat)), found, "{board}");
    }
}

#[test]
fn a_changed_cell_leaves_a_solution_or_a_witness() {
    for (rows, cols, seed) in random_sizes(140) {
        let mut board = scrambled(rows, cols, seed);
        let corner = board.find('\n').unwrap() + 1;
        let flipped = if board[corner..].starts_with('0') { "1" } else { "0" };
        board.replace_range(corner..=corner, flipped);
        let mut options = using(Engine::Algebra);
        options.any = true;
        let answer = solve(&board.parse().unwrap(), &options).unwrap();
        if answer.status() == Status::Solved {
            assert_eq!(plain_board(rows, cols, answer.moves()), board);
        } else {
            assert_eq!(plain_board(rows, cols, answer.witness()), plain_board(rows, cols, []));
            let lit = answer.witness().filter(|(row, col)| {
                board.as_bytes()[corner + (row - 1) * (cols + 1) + col - 1] == b'1'
            });
            assert_eq!(lit.count() % 2, 1);
        }
    }
}

#[test]
fn long_thin_boards_are_solved_either_way_up() {
    for (rows, cols) in [(1, 300_002), (300_002, 1), (5, 60_005), (60_005, 5), (70, 3000)] {
        let board = scrambled(rows, cols, 3);
        assert!(
            plain_board(rows, cols, moves(&board, &Options::default()).unwrap()) == board,
            "{rows}x{cols}"
        );
    }
}

#[test]
fn a_light_scramble_is_proven_at_nullity_128() {
    let planted = (1..=60).map(|step| (2 * step, step * step % 159 + 1)).collect_vec();
    assert_eq!(moves(&plain_board(159, 159, planted.clone()), &Options::default()), Some(planted));
    assert_eq!(moves(&plain_board(159, 159, []), &Options::default()), Some(vec![]));
}

#[test]
fn a_stopped_search_leaves_a_winning_answer_and_honest_bounds() {
    // The minima are from OEIS A075464 and docs/all-lit.md.
    // SAT knows from the start that the four groups of its counter need 521 presses.
    for (engine, side, least, minimum) in
        [(Engine::Sat, 39, 521, 561), (Engine::Algebra, 79, 79 * 79 / 5, 2629)]
    {
        let mut solver = Solver::new(using(engine));
        let (cancel, lit) = (solver.options.cancel.clone(), Puzzle::all_lit(side, side).unwrap());
        let answer = solver.solve_with_progress(&lit, |_| cancel.cancel()).unwrap();
        assert_eq!(answer.status(), Status::Stopped);
        assert!(answer.lower_bound() >= least);
        assert!((answer.lower_bound()..=answer.presses().unwrap()).contains(&minimum));
        assert!(!plain_board(side, side, answer.moves()).contains('0'));
    }
}

#[test]
fn a_time_limit_stops_a_search_that_would_take_centuries() {
    for (engine, side) in [(Engine::Sat, 65), (Engine::Algebra, 159)] {
        let answer = given_enough_time(|seconds| {
            let mut options = using(engine);
            options.time_limit = Some(Duration::from_secs_f64(seconds));
            let answer = solve(&Puzzle::all_lit(side, side).unwrap(), &options).unwrap();
            assert_eq!(answer.status(), Status::Stopped);
            assert!(answer.lower_bound() >= (side * side / 5) as u64);
            answer.presses().map(|_| answer)
        });
        assert!(!plain_board(side, side, answer.moves()).contains('0'));
    }
}

#[test]
fn another_thread_can_cancel_a_search_without_a_limit() {
    for engine in [Engine::Sat, Engine::Algebra] {
        let mut options = using(engine);
        options.time_limit = None;
        let cancel = options.cancel.clone();
        std::thread::spawn(move || {
            (std::thread::sleep(Duration::from_millis(100)), cancel.cancel())
        });
        let side = if engine == Engine::Sat { 79 } else { 159 };
        assert_eq!(
            solve(&Puzzle::all_lit(side, side).unwrap(), &options).unwrap().status(),
            Status::Stopped
        );
    }
}
