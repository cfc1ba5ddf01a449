//! `analyze --hardest`, against the histogram and published figures.

use crate::run::{given_enough_time, run};

/// The most presses, after checking that they are proven and that the board needs them.
fn most_presses(size: &str, rules: &str) -> u64 {
    let facts = run(&format!("analyze --size {size} {rules} --hardest --format json"), "").json();
    assert_eq!(facts["most_presses"], facts["most_presses_bound"], "{size} {rules}");
    let count =
        run(&format!("{rules} --engine algebra --format count"), facts["hardest"].to_string());
    assert_eq!(count.expect(0).trim(), facts["most_presses"].to_string(), "{size} {rules}");
    facts["most_presses"].as_u64().unwrap()
}

#[test]
fn squares_need_the_known_numbers() {
    for (side, most) in [(4, 7), (5, 15), (8, 64), (11, 65), (14, 123), (17, 199), (35, 721)] {
        assert_eq!(most_presses(&side.to_string(), ""), most);
    }
}

/// The last is problem 27 of CSPLib, and CP-SAT confirms the first.
#[test]
fn more_states_need_the_known_numbers() {
    assert_eq!(most_presses("5", "--states 3"), 24);
    assert_eq!(most_presses("4", "--states 3 --pattern row-col"), 10);
}

#[test]
fn it_agrees_with_the_histogram() {
    let two_states = [
        "",
        "--wrap",
        "--pattern x",
        "--pattern square",
        "--pattern row-col",
        "--forbid 1,2",
        "--goal on",
        "--goal same",
    ];
    let cases = itertools::iproduct!(["2x3", "3", "3x4", "2x7", "4", "3x5"], two_states);
    for (size, rules) in cases.chain([
        ("2", "--states 3"),
        ("2x3", "--states 3 --goal same"),
        ("3", "--states 4 --wrap"),
        ("2x4", "--states 5"),
        ("2x3", "--states 6 --pattern row-col"),
        ("1x5", "--states 8 --forbid 1,1"),
        ("3", "--states 3 --pattern row-col --goal same"),
        ("2x3", "--states 4"),
        ("2", "--states 6 --goal same"),
    ]) {
        let facts =
            run(&format!("analyze --size {size} {rules} --histogram --format json"), "").json();
        let counted = facts["histogram"].as_array().unwrap().len() as u64 - 1;
        assert_eq!(most_presses(size, rules), counted, "{size} {rules}");
    }
}

#[test]
fn a_stopped_search_gives_a_board_and_a_bound() {
    given_enough_time(|seconds| {
        let outcome =
            run(&format!("analyze --size 9 --hardest --format json --time-limit {seconds}"), "");
        let facts: serde_json::Value = serde_json::from_str(&outcome.stdout).ok()?;
        let (most, bound) =
            (facts["most_presses"].as_u64()?, facts["most_presses_bound"].as_u64()?);
        let count = run("--format count", facts["hardest"].to_string()).expect(0);
        // A board of 37 presses is known, and no board's solutions average more than 40.
        assert!(count.trim() == most.to_string() && most <= bound && bound >= 37, "{facts}");
        assert_eq!(outcome.code, if most < bound { 3 } else { 0 });
        (most >= 37 && bound <= 40).then_some(())
    });
}
