//! Snapshots of every file in `boards/`, every format, the errors and the help.
//!
//! The files in `snapshots/` are exactly those named here, plus the one for `compare`.

use itertools::Itertools;

use crate::run::{names_in, run};

fn transcript(args: &str) -> String {
    let outcome = run(args, "");
    format!("$ lightsout {args}\n{}{}[exit {}]\n", outcome.stdout, outcome.stderr, outcome.code)
}

fn snapshot(name: &str, commands: impl IntoIterator<Item = impl AsRef<str>>) {
    let text = commands.into_iter().map(|args| transcript(args.as_ref())).join("\n");
    insta::with_settings!({snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, text);
    });
}

pub fn board_args(name: &str) -> String {
    // A graph's files have no line for rules.
    let from = [("edges", ".edges"), ("dimacs", ".col"), ("graph6", ".g6")]
        .into_iter()
        .find(|(_, end)| name.ends_with(end));
    format!("boards/{name}")
        + &from.map_or(String::new(), |(format, _)| format!(" --from {format}"))
}

#[test]
fn the_example_prints_exactly_these_bytes() {
    let expected = "1,1\n1,2\n2,3\n3,1\n3,3\n3,4\n4,1\n4,3\n4,5\n5,4\n5,5\n\nBBBBB\nBBBBB\nBBBBB\nBBBBB\nBBBBB\n";
    for args in ["boards/example.txt", "solve boards/example.txt --engine algebra"] {
        let outcome = run(args, "");
        assert_eq!(
            (outcome.code, outcome.stdout.as_str(), outcome.stderr.as_str()),
            (0, expected, "")
        );
    }
    assert_eq!(run("-", "BB\nBB").expect(0), "\nBB\nBB\n");
}

#[test]
fn every_board() {
    for name in names_in("boards") {
        let formats: &[&str] = if name == "large.txt" {
            &["grid", "count"]
        } else {
            &["text", "grid", "count", "json"]
        };
        snapshot(
            &format!("board-{name}"),
            formats.iter().map(|format| format!("{} --format {format}", board_args(&name))),
        );
    }
}

#[test]
fn a_pack() {
    let formats = ["text", "grid", "count", "json"];
    snapshot("pack", formats.map(|format| format!("examples/pack.txt --batch --format {format}")));
}

#[test]
fn formats_for_people() {
    let steps = ["ring.txt", "dials.txt", "levers.toml", "hexagon.txt", "cube.txt", "clocks.txt"]
        .map(|name| board_args(name) + " --format steps");
    let pictures = ["ring.txt", "stuck-dials.txt", "levers.toml", "hexagon.txt"]
        .map(|name| board_args(name) + " --format svg");
    snapshot("pictures", steps.into_iter().chain(pictures));
}

#[test]
fn tools() {
    let encode = [
        "cnf --at-most 1",
        "xcnf",
        "wcnf",
        "wcnf-old",
        "opb --at-most 4",
        "opb24",
        "cnf --presolve on",
    ]
    .map(|to| format!("encode boards/levers.toml --to {to}"));
    let others = [
        "generate --size 5 --presses 15 --count 2 --seed 1",
        "generate --size 3 --states 3 --seed 1",
        "analyze --size 5 --histogram",
        "analyze --size 2 --states 6 --histogram --format json",
        "check boards/ring.txt -",
        "boards/example.txt --any --format json",
    ];
    snapshot("tools", encode.iter().map(String::as_str).chain(others));
}

#[test]
fn errors() {
    let files = names_in("tests/inputs/refused")
        .into_iter()
        .map(|name| format!("tests/inputs/refused/{name}"));
    let usage = [
        "nowhere.txt",
        "boards",
        "WBW/BBB",
        "--all-lit 0",
        "--all-lit 99999999999x9",
        "--all-lit 5 --time-limit NaN",
        "--all-lit 5 --time-limit -1",
        "--all-lit 5 --threads 0",
        "--all-lit 5 --xor fast",
        "--batch --format svg",
    ];
    snapshot("errors", files.chain(usage.map(String::from)));
}

#[test]
fn help() {
    let commands = ["", "check ", "generate ", "analyze ", "compare ", "encode "];
    snapshot(
        "help",
        commands.map(|command| format!("{command}-h")).into_iter().chain(["solve --help".into()]),
    );
}

#[test]
fn every_board_has_a_snapshot_and_no_snapshot_is_left_over() {
    let boards = names_in("boards").into_iter().map(|name| format!("board-{name}"));
    let expected = boards
        .chain(["compare", "errors", "help", "pack", "pictures", "tools"].map(String::from))
        .map(|name| name + ".snap");
    assert_eq!(names_in("snapshots"), expected.sorted().collect_vec());
}
