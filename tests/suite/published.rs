//! Figures that other people have published, each for n = 1, 2, 3 …

use itertools::Itertools;
use rand::seq::SliceRandom;

use crate::model::{plain_board, random};
use crate::run::run;

/// The fewest presses on the fully lit n × n board: OEIS A075464 (CC BY-SA 4.0).
const ALL_LIT: [u64; 78] = [
    1, 4, 5, 4, 15, 28, 33, 40, 25, 44, 55, 72, 105, 56, 117, 104, 147, 188, 141, 224, 245, 276,
    231, 270, 353, 356, 405, 416, 345, 376, 553, 428, 469, 520, 563, 600, 761, 772, 561, 696, 891,
    940, 953, 772, 1069, 1188, 971, 1096, 1165, 1220, 1317, 1256, 1487, 1400, 1697, 1616, 1709,
    1852, 1485, 1832, 1629, 1742, 2061, 1838, 1867, 2244, 2015, 2448, 2233, 2484, 2311, 2592, 2705,
    2758, 2965, 2992, 3055, 2980,
];

/// The nullity of the n × n board: OEIS A159257 (CC BY-SA 4.0).
const NULLITY: [u64; 130] = [
    0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6, 0, 0, 4, 0, 8, 2, 0, 16, 0, 0, 0, 14, 4, 0, 0, 0, 0, 10, 20,
    0, 20, 16, 4, 6, 0, 0, 0, 32, 0, 2, 0, 0, 4, 0, 0, 30, 0, 8, 8, 0, 0, 2, 4, 0, 0, 0, 0, 22, 0,
    40, 24, 0, 28, 42, 0, 32, 0, 8, 0, 14, 0, 0, 4, 0, 0, 2, 0, 64, 0, 0, 0, 6, 12, 0, 0, 0, 0, 10,
    0, 0, 20, 0, 4, 62, 0, 0, 20, 16, 0, 18, 0, 0, 4, 0, 0, 6, 0, 8, 0, 0, 0, 2, 4, 0, 0, 0, 8, 46,
    0, 0, 0, 80, 4, 50, 56, 0, 56, 56, 0,
];

/// The same with joined edges: OEIS A165738 (CC BY-SA 4.0).
const WRAPPED_NULLITY: [u64; 90] = [
    0, 0, 4, 0, 8, 8, 0, 0, 4, 16, 0, 16, 0, 0, 12, 0, 16, 8, 0, 32, 4, 0, 0, 32, 8, 0, 4, 0, 0,
    24, 40, 0, 44, 32, 8, 16, 0, 0, 4, 64, 0, 8, 0, 0, 12, 0, 0, 64, 0, 16, 20, 0, 0, 8, 8, 0, 4,
    0, 0, 48, 0, 80, 52, 0, 56, 88, 0, 64, 4, 16, 0, 32, 0, 0, 12, 0, 0, 8, 0, 128, 4, 0, 0, 16,
    24, 0, 4, 0, 0, 24,
];

#[test]
fn fully_lit_minima() {
    for (side, fewest) in (1..).zip(ALL_LIT) {
        assert_eq!(
            run(&format!("--all-lit {side} --format count"), "").expect(0),
            format!("{fewest}\n")
        );
    }
}

/// Any part of a shortest solution is a shortest solution, so a published minimum also gives that
/// of boards without symmetry. These two have nullities 40 and 42, too large to search whole.
#[test]
fn parts_of_a_published_minimum_are_minima() {
    let mut random = random(1);
    for side in [61, 65] {
        let answer = run(&format!("--all-lit {side} --format json"), "").json();
        let mut moves: Vec<(usize, usize)> =
            serde_json::from_value(answer["moves"].clone()).unwrap();
        assert!(!plain_board(side, side, moves.clone()).contains('0'));
        assert_eq!(moves.len() as u64, ALL_LIT[side - 1]);
        for dropped in [1, 2, 7, 30, 100, 400] {
            moves.shuffle(&mut random);
            let part = moves.iter().copied().dropping(dropped);
            let count = run("--format count", plain_board(side, side, part)).expect(0);
            assert_eq!(count, format!("{}\n", moves.len() - dropped));
        }
    }
}

#[test]
fn fully_lit_minima_by_sat() {
    // These two take seconds each; the benchmark covers them.
    for (side, fewest) in (1..=29).zip(ALL_LIT).filter(|(side, _)| ![19, 23].contains(side)) {
        assert_eq!(
            run(&format!("--all-lit {side} --presolve on --format count"), "").expect(0),
            format!("{fewest}\n")
        );
    }
}

#[test]
fn nullities() {
    for (rules, table) in [("", &NULLITY[..]), ("--wrap", &WRAPPED_NULLITY)] {
        for (side, &nullity) in (1..).zip(table) {
            assert_eq!(
                run(&format!("analyze --size {side} {rules} --format json"), "").json()["nullity"],
                nullity,
                "{side} {rules}"
            );
        }
    }
}

/// Project Euler's problem 707.
#[test]
fn numbers_of_solvable_boards() {
    for (size, boards) in [("1x2", 2), ("3x3", 512), ("4x4", 4096), ("7x11", 270_016_253)] {
        let facts = run(&format!("analyze --size {size} --format json"), "").json();
        assert_eq!(
            facts["solvable_boards"].as_str().unwrap().parse::<u128>().unwrap() % 1_000_000_007,
            boards
        );
    }
}

/// Our own table, which is printed twice.
#[test]
fn the_b_file_extends_the_published_terms_and_is_what_the_program_finds() {
    let file = std::fs::read_to_string("docs/b075464.txt").unwrap();
    let terms = file.lines().map(|line| line.split_once(' ').unwrap()).collect_vec();
    assert!(terms.iter().map(|(side, _)| side.parse::<usize>().unwrap()).eq(1..=158));
    assert!(
        terms.iter().zip(ALL_LIT).all(|((_, fewest), published)| *fewest == published.to_string())
    );
    let page = std::fs::read_to_string("docs/all-lit.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| 0 |")).take(16);
    let cells =
        rows.flat_map(|row| row.split('|').skip(2)).map(|cell| cell.trim_matches([' ', '*']));
    assert!(cells.filter(|cell| !cell.is_empty()).eq(terms.iter().map(|(_, fewest)| *fewest)));
    // These take from a second to an hour.
    for (side, fewest) in
        terms[78..].iter().filter(|(side, _)| !["95", "123", "131"].contains(side))
    {
        assert_eq!(
            run(&format!("--all-lit {side} --format count"), "").expect(0).trim_end(),
            *fewest
        );
    }
}
