//! The SAT engine with its ranked counter, against the algebra engine on boards with many solutions.

use crate::model::IS_THOROUGH;
use crate::run::run;

/// Options for `generate`, each with a nullity from 4 to 16.
const SINGULAR: [&str; 20] = [
    "--size 4",
    "--size 9",
    "--size 11",
    "--size 16",
    "--size 5x23",
    "--size 9x19",
    "--size 11x23",
    "--size 5 --wrap",
    "--size 6 --wrap",
    "--size 9 --wrap",
    "--size 6x12 --wrap",
    "--size 5 --pattern square",
    "--size 8x5 --pattern square",
    "--size 7 --pattern x",
    "--size 9 --pattern x",
    "--size 5 --pattern row-col",
    "--size 3x7 --pattern row-col",
    "--size 9 --goal same",
    "--size 6 --wrap --goal same",
    "--size 11 --goal on",
];

#[test]
fn the_minimum_the_tie_rule_and_all_minima_agree_with_algebra() {
    let count = if IS_THOROUGH { 100 } else { 3 };
    for options in SINGULAR {
        let boards = run(&format!("generate {options} --count {count} --seed 1"), "").expect(0);
        for wanted in ["", "--all"] {
            let solve = |engine: &str| {
                run(&format!("--batch --format json {wanted} {engine}"), &boards).expect(0)
            };
            assert_eq!(solve("--presolve on"), solve("--engine algebra"), "{options} {wanted}");
        }
    }
}

#[test]
fn the_lit_39x39_is_proven_with_the_same_moves_as_by_algebra() {
    let solve =
        |engine: &str| run(&format!("--all-lit 39 --time-limit 0 --engine {engine}"), "").expect(0);
    assert_eq!(solve("sat"), solve("algebra"));
}
