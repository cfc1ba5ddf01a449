//! Many boards in one run.

use std::io::{BufRead, BufReader, Write};

use itertools::Itertools;

use crate::model::scrambled;
use crate::run::{Outcome, command, run};

#[test]
fn order_and_bytes_do_not_depend_on_threads_or_engine() {
    let shapes = [(5, 5), (4, 4), (3, 7), (9, 9), (1, 2)].into_iter().cycle();
    let boards = shapes
        .zip(0..)
        .map(|((rows, cols), seed)| scrambled(rows, cols, seed))
        .take(6000)
        .collect_vec();
    let all = run("--batch --format json --threads 1", boards.join("\n")).expect(0);
    assert!(run("--batch --format json --threads 7", boards.join("\n")).expect(0) == all);
    assert!(all.starts_with(
        &run("--batch --format json --engine sat", boards[..50].join("\n")).expect(0)
    ));
    for (number, (board, line)) in (1..).zip(boards.iter().zip_eq(all.lines())).step_by(397) {
        let alone = run("--format json", board).expect(0);
        assert_eq!(line, alone.replace("}\n", &format!(",\"board\":{number}}}")));
    }
}

#[test]
fn boards_are_told_apart_and_a_bad_one_spoils_no_other() {
    let cases = [
        ("", "WW\n\nWB\n\nBB", "1 unsolvable 0", 1),
        ("", "2\nWW\nWB\nBB\n\nBW\nWW", "1 1", 0),
        ("", "2\nWW\nWW", "4", 0),
        ("", "10\n\n111\n\n110\n", "1 1 error", 2),
        ("", "3\nWW\n\nBB", "1 0 error", 2),
        ("", "WW/WW\nWV/WW\nBW/WW", "4 error 1", 2),
        ("", "WW\nWW\n\nWV\nWW\n\nBW\nWW", "4 error 1", 2),
        ("", "WW\nWW\n\nWW\nW\nWW\n\nBW\nWW", "4 error 1", 2),
        ("", "WW\nWW\n\nQQ\nQQ\n\nBW\nWW", "4 error 1", 2),
        ("", "WW\nWW\n\nW\0\nWW\n\nBW\nWW", "4 error 1", 2),
        ("", "WW\nWW\n\ngarbage\n\nBW\nWW", "4 error 1", 2),
        ("", "WW\nWW\n\n??\n?\n\nBW\nWW", "4 error 1", 2),
        ("", "Easy\n\nWW\nWW\n\nPart two\n\nHard\nBW\nWW", "4 1", 0),
        ("", "11\n11\n\n##\n##\n\n.#\n##", "4 4 1", 0),
        ("", "[[1,1],[1,1]]\n[[1,1],[1]]\n[[0,1],[1,1]]", "4 error 1", 2),
        ("", "[[[1,1],[1,1]], [[1,7],[1,1]],\n [[0,1],[1,1]]]", "4 error 1", 2),
        (
            "",
            "3x3:d074191345d1644c17058,798\n3x3:d07,798\n3x3:d074191345d1644c17058,798",
            "3 error 3",
            2,
        ),
        ("--size 2", "111101110000", "4 1 0", 0),
        ("--size 2", "1111\n111\n0111", "4 error 1", 2),
        ("--size 2", "3\n11\n11\n1?\n11\n01\n11", "4 error 1", 2),
        ("--forbid 3,3", "WW\nWW\n\nBBB\nBBB\nBBB", "error 0", 2),
        ("", "", "error", 2),
        ("", "2\nWW\nWW\nBW\nWW\n", "error", 2),
        ("", "3\nWW\nWW\n\nWW\nWW\nBW\nWW\n", "4 error", 2),
        ("", "2\nWW\nWW\n1\nW\n2 2\nBW\nWW\nend\n", "4 1 1", 0),
        ("", "2\n2 2\n1 1\n1 1\n1 2\n1 1\n", "4 1", 0),
        ("", "1,1\n1,1\n,\n0,1\n1,1\n,\n1,1\n1,1", "4 1 4", 0),
        ("", "{\"rows\": [\"WW\", \"WW\"]}\n{\"par\": 1}\n{\"b\": \"BW/WW\"}", "4 error 1", 2),
    ];
    let wrong = cases.into_iter().filter_map(|(options, text, expected, code)| {
        let outcome = run(&format!("--batch --format count {options}"), text);
        let found = outcome.stdout.lines().join(" ");
        ((found.as_str(), outcome.code) != (expected, code))
            .then(|| format!("{text:?}: {found}\n{}", outcome.stderr))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn the_exit_status_is_the_worst_seen() {
    let hard = scrambled(159, 159, 1);
    assert_eq!(run("--batch --format count --time-limit 0.1", format!("WB\n\n{hard}\nWW")).code, 3);
    assert_eq!(run("--batch --format count --time-limit 0.1", format!("{hard}\nW?W")).code, 2);
    let outcome = run("--format json boards/example.txt nowhere.txt boards/levers.toml", "");
    assert_eq!(
        outcome.json_lines().iter().map(|answer| answer["status"].as_str().unwrap()).collect_vec(),
        ["optimal", "error", "optimal"]
    );
    assert_eq!(outcome.code, 2);
}

#[test]
fn endless_nonsense_is_given_up_on() {
    let mut child = command("--batch --format count").spawn().unwrap();
    let (mut stdin, nonsense) = (child.stdin.take().unwrap(), "y\n".repeat(1 << 16));
    while stdin.write_all(nonsense.as_bytes()).is_ok() {}
    assert_eq!(Outcome::from(child.wait_with_output().unwrap()).expect(2), "error\n");
}

#[test]
fn an_answer_comes_before_the_input_ends() {
    let mut child = command("--batch --format count").spawn().unwrap();
    let (mut stdin, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (board, presses) in [("WW\nWW\n\n", "4"), ("11\n10\n\n", "1")] {
        stdin.write_all(board.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), presses);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn titles_stay_text() {
    let (title, board) = ("a \"b\" \\ <c> & \u{1b}[2J\u{9b}\u{202e}", "\nWW\n");
    for format in ["--batch --format text", "--batch --format json", "--format svg"] {
        let output = run(format, format!("# {title}{board}")).expect(0);
        assert!(!output.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{output}");
        assert!(format != "--format svg" || roxmltree::Document::parse(&output).is_ok());
    }
    assert_eq!(run("--batch --format json", format!("# {title}{board}")).json()["title"], title);
}
