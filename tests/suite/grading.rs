//! `check` on moves as people and planners write them.

use crate::run::{Scratch, run};

const CORNERS: &str = "WBW\nBBB\nWBW\n";

#[test]
fn moves_are_read_among_words() {
    let scratch = Scratch::new();
    let check = format!("check --minimal {} -", scratch.write("board", CORNERS));
    for (moves, has_note) in [
        ("Answer: (1,1), (1,3), (3,1), (3,3).", true),
        ("It takes 4 presses.\n1. (1, 1)\n2) 1,3\n3. Press 3 1\nStep 4: [3,3]", true),
        ("```text\n1,1\n1,3\n3,1\n3,3\n```", true),
        (r"\boxed{(1,1), (1,3), (3,1), (3,\,3)}", true),
        ("- **1,1** -> **1,3** -> {3,1} -> <3,3>", false),
        ("[\n [\n  1,\n  1\n ],\n [1, 3], [3, 1], [3, 3]]", false),
        ("[[1,0,1],[0,0,0],[1,0,1]]", false),
        ("101/000/101", false),
        ("The 3x3 grid is 1 0 1 / 0 0 0 / 1 0 1", true),
        (r#"{"moves": [[1,0,1],[0,0,0],[1,0,1]]}"#, false),
        (r#"{"moves": "I press (0,0) (0,2) (2,0) (2,2)", "base": 0}"#, true),
    ] {
        let outcome = run(&check, moves);
        assert_eq!(
            (outcome.code, outcome.stderr.contains("left out")),
            (0, has_note),
            "{moves}: {}",
            outcome.stderr
        );
    }
    for (moves, words) in [
        ("I give up after 3 tries", "is not a move"),
        ("Answer: (1,1,3)", "is not a move"),
        ("Answer: (-1,1)", "is not a move"),
        ("Answer: (1.5, 1)", "is not a move"),
        ("Answer:\n(0,0)", "line 2"),
    ] {
        run(&check, moves).refused(&[words]);
    }
}

#[test]
fn rows_of_two_numbers_are_moves_and_rows_of_four_are_counts() {
    let scratch = Scratch::new();
    let presses = |board: &str, moves: &str| {
        let args = format!("check --base 0 --format json {} -", scratch.write("board", board));
        run(&args, moves).json()["presses"].clone()
    };
    assert_eq!(presses("WW\nWW", "[[1,0],[0,0]]"), 2);
    assert_eq!(presses("WW\nWW", "10/00"), 1);
    assert_eq!(presses("WWWW\nWWWW", "[[1,0,0,0],[0,0,0,0]]"), 1);
    for moves in ["[0,1,0,3]", r#"["0,1","0,3"]"#, "Press 0,1, 0,3"] {
        assert_eq!(presses("WWWW", moves), 2, "{moves}");
    }
}

#[test]
fn our_own_json_keeps_its_base() {
    for (written, read) in itertools::iproduct!([0, 1], [0, 1]) {
        let answer =
            run(&format!("boards/example.txt --format json --base {written}"), "").expect(0);
        run(&format!("check --minimal boards/example.txt - --base {read}"), answer).expect(0);
    }
}

#[test]
fn a_pack_checks_itself() {
    for rules in [
        "--size 5",
        "--size 3 --states 4 --base 0",
        "--game deluxe-lit",
        "--like boards/statues.toml",
    ] {
        let pack =
            run(&format!("generate {rules} --presses 3 --count 4 --seed 1 --format json"), "")
                .expect(0);
        let outcome = run("check --batch --minimal -", pack);
        assert_eq!(
            outcome.stderr,
            "note: of 4 attempts, 4 won, 4 minimal, and a win wasted 0.00 presses on average\n"
        );
        assert!(
            outcome
                .expect(0)
                .lines()
                .eq((1..=4).map(|at| format!("{at}: wins in 3 presses, minimal")))
        );
    }
}

#[test]
fn each_attempt_gets_its_line_and_the_worst_sets_the_status() {
    let attempts = [
        r#"{"board": [[1,1],[1,0]], "answer": [[0,0]], "moves": [[1,1],[1,0]]}"#,
        r#"{"board": "WW/WB", "answer": "Press (0,0), then (1,1) and (1,1)"}"#,
        r#"{"board": "WW/WB", "answer": [[1,1]]}"#,
        r#"{"board": "BB/BB", "answer": "no idea"}"#,
        r#"{"board": "WW/W", "answer": []}"#,
    ];
    let args = "check --batch - --moves-field answer --base 0 --format json";
    for (count, code) in [(2, 0), (3, 1), (4, 1), (5, 2)] {
        assert_eq!(run(args, attempts[..count].join("\n")).code, code);
    }
    let outcome = run(args, format!("[{}]", attempts.join(",\n")));
    let fields = |line: &serde_json::Value| {
        (line["wins"].as_bool(), line["minimal"].as_bool(), line["error"].is_string())
    };
    let (yes, no) = (Some(true), Some(false));
    let expected =
        [(yes, yes, false), (yes, no, false), (no, no, false), (no, no, true), (None, None, true)];
    assert!(outcome.json_lines().iter().map(fields).eq(expected), "{}", outcome.stdout);
    assert!(
        outcome.stderr.ends_with("2 won, 1 minimal, and a win wasted 1.00 presses on average\n")
    );
    assert_eq!(run("check --batch -", CORNERS).code, 2);
}
