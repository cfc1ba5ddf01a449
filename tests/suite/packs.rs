//! Level packs, and ranges of sizes.

use itertools::Itertools;
use serde_json::Value;

use crate::run::run;

fn rows(level: &Value) -> Vec<Vec<char>> {
    level["board"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row.as_str().unwrap().chars().collect())
        .collect()
}

#[test]
fn a_pack_rises_in_par_with_no_level_an_image_or_a_part_of_another() {
    let pack =
        run("generate --size 5 --presses 1..12 --count 5 --unique --format json --seed 4", "")
            .json_lines();
    assert!(
        pack.iter().map(|level| level["par"].as_u64().unwrap()).eq((0..60).map(|at| 1 + at / 5))
    );
    let images = |level| {
        let mut board = rows(level);
        let next = |turn| {
            board = (0..5)
                .map(|row| {
                    (0..5)
                        .map(
                            |col| if turn % 2 == 0 { board[col][row] } else { board[4 - row][col] },
                        )
                        .collect()
                })
                .collect();
            board.clone()
        };
        (0..8).map(next).min()
    };
    assert!(pack.iter().map(images).all_unique());
    let moves = |level: &Value| level["moves"].as_array().unwrap().clone();
    for (easier, harder) in pack[20..].iter().zip(&pack[25..]) {
        assert!(!moves(easier).iter().all(|step| moves(harder).contains(step)));
    }
}

#[test]
fn unique_uses_just_the_symmetries_that_the_rules_have() {
    // The kinds of cell, counted on paper.
    let kinds = [
        ("3", 3),
        ("3x4", 4),
        ("3 --pattern 000/011/000", 6),
        ("3 --forbid 1,1", 5),
        ("3 --shape hex", 4),
        ("3 --shape cube", 3),
    ];
    for (rules, kinds) in kinds {
        let ask = |count| {
            run(&format!("generate --presses 1 --unique --count {count} --size {rules}"), "")
        };
        ask(kinds).expect(0);
        ask(kinds + 1).refused(&[&format!("only {kinds} ")]);
    }
    run("generate --size 2 --unique --count 6", "").refused(&["only 5 "]);
}

#[test]
fn a_pack_in_json_is_solved_with_its_own_rules() {
    let templates = [
        "--size 4 --shape mobius --pattern 110/010/001 --forbid 2,2 --goal same",
        "--size 2 --shape hex --symbols 12,3,6,9 --goal 6",
        "--size 2 --shape cube",
        "--size 3 --states 20 --goal on",
        "--like boards/picture.txt",
        "--like boards/ring.txt",
        "--like boards/flip.txt",
        "--like boards/levers.toml",
        "--like boards/compass.toml",
        "--like tests/inputs/notations/petersen.txt --from edges",
    ];
    for template in templates {
        let pack = run(&format!("generate {template} --presses 1..2 --format json --seed 1"), "");
        let answers = run("--batch --format json", &pack.stdout).json_lines();
        assert_eq!(answers.len(), 2, "{template}: {}", pack.stderr);
        for (level, answer) in pack.json_lines().iter().zip(answers) {
            assert_eq!(
                (&level["level"], &level["moves"]),
                (&answer["presses"], &answer["moves"]),
                "{level} {answer}"
            );
        }
    }
}

#[test]
fn a_range_of_sizes_has_a_row_for_each() {
    let rows = run("analyze --size 4..19 --format json", "").json_lines();
    let singular = rows
        .iter()
        .filter(|row| row["nullity"] != 0)
        .map(|row| format!("{}:{}", row["cols"], row["nullity"]));
    assert_eq!(singular.collect_vec().join(" "), "4:4 5:2 9:8 11:6 14:4 16:8 17:2 19:16");
    run("analyze --size 9..3", "").refused(&["smaller first"]);
    run("generate --size 3..9", "").refused(&["analyze"]);
}
