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
fn a_pack_as_text_keeps_its_rules() {
    for rules in
        ["--size 4 --wrap", "--size 3 --states 4 --goal same", "--game deluxe-lit", "--size 5"]
    {
        let pack = run(&format!("generate {rules} --presses 3 --count 2 --seed 1"), "").expect(0);
        assert_eq!(pack.starts_with("# rules: --"), rules != "--size 5");
        assert_eq!(run("--batch --format count", pack).expect(0), "3\n3\n", "{rules}");
    }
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

#[test]
fn a_list_of_pars_keeps_its_order_and_repeats_no_level() {
    let pack = |pars: &str| {
        run(&format!("generate --size 5 --count 2 --seed 3 --format json --presses {pars}"), "")
            .json_lines()
    };
    let levels = pack("8,3,8,12");
    assert!(
        levels.iter().map(|level| level["par"].as_u64().unwrap()).eq([8, 8, 3, 3, 8, 8, 12, 12])
    );
    assert!(levels.iter().map(|level| level["board"].to_string()).all_unique());
    assert_eq!(pack("3,4..5"), pack("3..5"));
    run("generate --size 5 --presses 3,16", "").refused(&["impossible"]);
}

#[test]
fn one_solution_gives_exactly_the_boards_that_have_one() {
    for rules in
        ["--size 2x3", "--size 4", "--size 2 --states 3", "--size 1x3 --states 4 --goal same"]
    {
        let facts = run(&format!("analyze {rules} --histogram --format json"), "").json();
        let histogram = facts["histogram"].as_array().unwrap();
        for (par, count) in histogram.iter().enumerate().skip(1) {
            let generate = |more: String| {
                run(&format!("generate {rules} --presses {par} --seed 1 --format json {more}"), "")
            };
            let ties = |pack: String| {
                let answers =
                    run("--batch --all --engine algebra --format json", pack).json_lines();
                answers
                    .iter()
                    .map(|answer| answer["solutions"].as_array().unwrap().len())
                    .collect_vec()
            };
            let single = ties(generate(format!("--count {count}")).expect(0))
                .into_iter()
                .filter(|&ties| ties == 1)
                .count();
            generate(format!("--one-solution --count {}", single + 1)).refused(&["impossible"]);
            if single > 0 {
                assert_eq!(
                    ties(generate(format!("--one-solution --count {single}")).expect(0)),
                    vec![1; single]
                );
            }
        }
    }
    run("generate --size 5 --presses 15 --one-solution", "").refused(&["just one shortest"]);
    run("generate --size 1x2 --one-solution", "").refused(&["impossible"]);
}
