//! `check`, `generate`, `analyze`, and the formats for people.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::json;

use crate::model::{Model, cases, random};
use crate::run::{Scratch, run};

#[test]
fn check_accepts_what_solve_prints_under_any_rules() {
    let (mut random, scratch) = (random(4), Scratch::new());
    for round in 0..cases(120) {
        let model = if round % 4 == 0 {
            Model::random_wired(&mut random, &scratch)
        } else {
            Model::random_grid(&mut random, &scratch)
        };
        for format in ["text", "grid", "json", "steps"] {
            let solved = run(&format!("{} --format {format}", model.args), "");
            let moves = if solved.code == 0 { solved.stdout.as_str() } else { "" };
            let checked = run(&format!("check --minimal {} -", model.args), moves);
            assert_eq!(
                checked.code, solved.code,
                "{model:?}\n{moves}\n{}{}",
                checked.stdout, checked.stderr
            );
        }
    }
}

#[test]
fn check_ranks_moves_and_refuses_impossible_ones() {
    let best = run("boards/example.txt", "").expect(0);
    let longer = format!("(2, 2) 2,2\n# a slip, undone\n{best}");
    assert!(
        run("check boards/example.txt -", &longer).expect(0).contains("takes 11 presses: 2 fewer")
    );
    run("check boards/example.txt - --minimal", &longer).expect(1);
    assert!(
        run("check boards/example.txt -", "5 1\n")
            .expect(1)
            .contains("3 cells stay lit:\n  4,1  5,2  5,5")
    );
    run("check boards/example.txt -", "1 1 0 0 0\n0 0 1 0 0\n1 0 1 1 0\n1 0 1 0 1\n0 0 0 1 1")
        .expect(0);
    run("check boards/example.txt -", "1,1\n6,1").refused(&["line 2", "off the 5x5 board"]);
    run("check boards/example.txt -", "1,1\n0,1").refused(&["line 2", "off the 5x5 board"]);
    run("check boards/example.txt -", "\nup").refused(&["line 2", "ROW,COLUMN"]);
    run("check boards/example.txt -", "11000\n00100").refused(&["not one 5x5 grid"]);
    run("check boards/ring.txt -", "1,1\n\n2,2").refused(&["line 3", "hole"]);
    run("check boards/broken.txt - --forbid 2,2", "0000\n0100\n0000\n0000")
        .refused(&["line 2, column 2", "broken"]);
    run("check boards/levers.toml -", "left\nlift").refused(&["line 2", "`lift`"]);
}

#[test]
fn generated_boards_are_distinct_and_of_the_par_asked_for() {
    let cases = [
        ("--size 5", 15, 1000),
        ("--size 5", 1, 25),
        ("--size 4", 7, 32),
        ("--size 1x9", 3, 5),
        ("--size 3", 0, 1),
        ("--size 19", 130, 3),
        ("--size 3 --states 4 --wrap --goal same", 5, 40),
    ];
    for (rules, par, count) in cases {
        let boards = run(&format!("generate {rules} --presses {par} --count {count} --seed 9"), "")
            .expect(0);
        assert!(
            boards.split("\n\n").map(|board| board.trim().split_once('\n').unwrap().1).all_unique()
        );
        let rules = rules.split(' ').skip(2).join(" ");
        assert_eq!(
            run(&format!("--batch --format count {rules}"), boards).expect(0),
            format!("{par}\n").repeat(count)
        );
    }
    let holed = run("generate --like boards/ring.txt --count 20 --seed 1", "").expect(0);
    assert_eq!((holed.matches('_').count(), run("--batch", holed).code), (20, 0));
}

#[test]
fn generate_tells_impossible_from_not_found() {
    run("generate --size 5 --presses 16", "").refused(&["impossible", "15 presses"]);
    run("generate --size 5 --presses 15 --count 7351", "").refused(&["impossible", "7350"]);
    run("generate --size 4 --presses 8", "").refused(&["impossible"]);
    run("generate --size 20 --presses 2 --count 79801", "").refused(&["impossible", "79800"]);
    run("generate --size 2 --count 16", "").refused(&["impossible", "15"]);
    run("generate --size 5 --presses 18446744073709551615", "").refused(&["impossible"]);
    let outcome = run("generate --size 19 --presses 180 --time-limit 0.2", "");
    assert!(
        outcome.code == 3 && outcome.stderr.contains("0 of 1 boards were found in time"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn histograms_match_brute_force_under_any_rules() {
    let (mut random, scratch) = (random(5), Scratch::new());
    for _ in 0..150 {
        let model = Model::random_grid(&mut random, &scratch);
        let mut fewest = HashMap::new();
        for (presses, target) in itertools::iproduct!(model.every_way_to_press(), &model.targets) {
            let undone =
                presses.iter().map(|count| (model.states - count) % model.states).collect_vec();
            let count: usize = presses.into_iter().map(usize::from).sum();
            fewest
                .entry(model.press(target, &undone))
                .and_modify(|held: &mut usize| *held = count.min(*held))
                .or_insert(count);
        }
        let expected =
            fewest.values().sorted().dedup_with_count().map(|(boards, _)| boards).collect_vec();
        let (rules, board) = model.args.rsplit_once(' ').unwrap();
        let facts =
            run(&format!("analyze --histogram --format json {rules} --like {board}"), "").json();
        assert_eq!(
            (&facts["histogram"], &facts["solvable_boards"]),
            (&json!(expected), &json!(fewest.len().to_string())),
            "{model:?}"
        );
        let hardest =
            facts["hardest"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).join("\n");
        assert_eq!(
            run(&format!("--format count {rules}"), hardest).expect(0),
            format!("{}\n", expected.len() - 1)
        );
    }
}

#[test]
fn the_5x5_histogram_ends_with_7350_boards_and_a_huge_one_is_refused() {
    let histogram =
        run("analyze --size 5 --histogram --format json", "").json()["histogram"].clone();
    assert_eq!((&histogram[15], histogram.get(16)), (&json!(7350), None));
    for size in [9, 30, 20_000] {
        run(&format!("analyze --size {size} --histogram"), "").refused(&["too many boards"]);
    }
}

#[test]
fn a_picture_marks_each_press_and_a_large_one_is_compact_or_refused() {
    let picture = run("boards/example.txt --format svg", "").expect(0);
    assert_eq!(
        roxmltree::Document::parse(&picture)
            .unwrap()
            .descendants()
            .filter(|node| node.has_tag_name("circle"))
            .count(),
        11
    );
    let compact = run("--all-lit 300 --format svg", "").expect(0);
    assert!(compact.len() < 400_000 && roxmltree::Document::parse(&compact).is_ok());
    run("--all-lit 2000 --format svg", "").refused(&["--format grid"]);
    run("--all-lit 100 --format steps", "").refused(&["--format grid"]);
}

#[test]
fn completions_and_the_manual_cover_every_command() {
    for args in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = run(args, "").expect(0);
        assert!(
            ["presolve", "histogram", "minimal", "seed", "runs", "wcnf"]
                .iter()
                .all(|word| text.contains(word)),
            "{args}"
        );
    }
}
