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
}

#[test]
fn our_own_json_keeps_its_base() {
    for (written, read) in itertools::iproduct!([0, 1], [0, 1]) {
        let answer =
            run(&format!("boards/example.txt --format json --base {written}"), "").expect(0);
        run(&format!("check --minimal boards/example.txt - --base {read}"), answer).expect(0);
    }
}
