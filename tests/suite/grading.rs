//! `check` on moves as people and planners write them.

use crate::run::{Scratch, run};

const CORNERS: &str = "WBW\nBBB\nWBW\n";

#[test]
fn moves_are_read_by_one_grammar() {
    let scratch = Scratch::new();
    let check = format!("check --minimal --format json {} -", scratch.write("board", CORNERS));
    for moves in [
        "## Answer: (1,1), (1,3), (3,1), (3,3).",
        "I press (1,1). Final answer: 1,1 1,3 3,1 3,3",
        "These win.\n1. (1, 1)\n2) 1,3\n3. Press 3 1\nStep 4: [3,3]",
        "1) (1,1) 2) (1,3) 3) R3C1 4) Row 3, column 3",
        "```text\n1,1\n1,3\n3,1\n3,3\n```",
        r"\boxed{(1,1), (1,3), (3,1), (3,\,3)}",
        "- **1,1** -> **1,3** -> {3,1} -> <3,3>",
        "[\n [\n  1,\n  1\n ],\n [1.0, 3.0], [3, 1], {\"col\": 3, \"row\": 3}]",
        "[[1,0,1],[0,0,0],[1,0,1]]",
        "[[1. 0. 1.]\n [0. 0. 0.]\n [1. 0. 1.]]",
        "101/000/101",
        "Press these:\n\n| 1 | 0 | 1 |\n|---|---|---|\n| 0 | 0 | 0 |\n| 1 | 0 | 1 |",
        r#"{"moves": [[1,0,1],[0,0,0],[1,0,1]]}"#,
        r#"{"moves": "Press (0,0) (0,2) (2,0) (2,2)", "base": 0}"#,
    ] {
        let outcome = run(&check, moves);
        assert_eq!(outcome.json()["moves"].to_string(), "[[1,1],[1,3],[3,1],[3,3]]", "{moves}");
        assert_eq!((outcome.code, outcome.stderr.is_empty()), (0, !moves.starts_with("I press")));
    }
    for moves in ["", "[]", "Answer: []", "<answer></answer>", "```\n```"] {
        assert_eq!(run(&check, moves).json()["moves"].to_string(), "[]", "{moves}");
    }
    for (moves, words) in [
        ("I give up", "`I give up` has no move"),
        ("Answer:", "has no move"),
        ("Do not press (2,2); it is unsolvable.", "column 1: `Do` stands beside a move"),
        ("2-2, 3-1", "`2` is part of no move"),
        ("1,1 1.2 3,3", "column 5: `1.2`"),
        ("Answer: (1,1,3)", "column 14: `3` is part of no move"),
        ("Answer: [[1,1],\n[1,3]]", "`[` is not closed"),
        ("1,1\n\n101\n000\n101", "line 3, column 1: `101` starts a row of press counts"),
        ("Answer:\n(0,0)", "line 2"),
    ] {
        run(&check, moves).refused(&[words]);
    }
}

#[test]
fn our_own_output_reads_back_for_any_name() {
    let scratch = Scratch::new();
    for name in [
        "a ",
        " a",
        r#"{"a": 1}"#,
        "Start:",
        "SAT",
        "# a",
        "00",
        "1 more after that",
        "a\nb",
        "Answer: 1",
    ] {
        let name = serde_json::to_string(name).unwrap();
        let toml = format!("lights = [1, 1]\n[buttons]\n{name} = [1]\nother = [1, 2]\na = []");
        for goal in ["goal = [0, 1]\n", "goal = [1, 0]\n"] {
            let file = scratch.write("names.toml", goal.to_owned() + &toml);
            for format in ["text", "json", "steps", "grid"] {
                let moves = run(&format!("{file} --format {format}"), "").expect(0);
                let outcome = run(&format!("check --minimal {file} -"), &moves);
                assert_eq!(outcome.code, 0, "{moves:?}: {}{}", outcome.stdout, outcome.stderr);
            }
        }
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
            "note: of 4 attempts in the field \"moves\", 4 won, 4 minimal, 0 lost, 0 unreadable, and a win wasted 0.00 presses on average\n"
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
        r#"{"id": "b-2", "board": "WW/WB", "answer": "Press (0,0), then (1,1) and (1,1)"}"#,
        r#"{"board": "WW/WB", "answer": [[1,1]]}"#,
        r#"{"board": "BB/BB", "answer": "no idea"}"#,
        r#"{"id": 123456789012345678901234567890, "board": "WW/W", "answer": []}"#,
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
    let score = "field \"answer\", 2 won, 1 minimal, 1 lost, 1 unreadable, 1 not graded, and a win wasted 1.00";
    assert!(outcome.stderr.contains(score), "{}", outcome.stderr);
    assert_eq!(outcome.json_lines()[1]["id"], "b-2");
    assert!(outcome.stdout.contains(r#""id":123456789012345678901234567890}"#));
    assert_eq!(run("check --batch -", CORNERS).code, 2);
}
