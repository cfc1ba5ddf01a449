//! Texts that could be two different puzzles: each is read rightly, or refused with its cause.

use itertools::Itertools;

use crate::run::{Scratch, names_in, run};

/// The output on one line, or the words that the refusal must have.
type Expected = Result<&'static str, &'static [&'static str]>;

fn failure(args: &str, input: &[u8], expected: Expected) -> Option<String> {
    let outcome = run(args, input);
    let is_right = match expected {
        Ok(output) => outcome.code < 2 && outcome.stdout.lines().join(" ") == output,
        Err(words) => outcome.code == 2 && words.iter().all(|word| outcome.stderr.contains(word)),
    };
    let input = String::from_utf8_lossy(input);
    (!is_right).then(|| format!("{args} {input:?}: {}{}\n", outcome.stdout, outcome.stderr))
}

#[test]
fn every_file_in_wrong_is_read_rightly_or_refused() {
    const COUNT: &str = "--format count";
    const EDGES: &str = "--from edges --format hint";
    let wins = "1: wins in 1 press, minimal 2: wins in 1 press, minimal";
    let cases: [(&str, &str, Expected); 17] = [
        ("answers-from-zero.jsonl", "check --batch --moves-field answer --base 0", Ok(wins)),
        ("flat-and-solution.json", "", Err(&["`start` and `solution`", "--field"])),
        ("goal-below.toml", "", Err(&["line 6", "move it above", "quote"])),
        ("indented-hash.txt", "--batch --format count", Ok("1 unsolvable")),
        ("latin-names.csv", EDGES, Err(&["line 1", "save the file as UTF-8"])),
        ("margins.csv", "", Err(&["lit 1x1 board", "--size 3x3"])),
        ("numbered-rows.txt", "show --states 3", Ok("# rules: --states 3 101 010")),
        ("numbers-below.txt", "", Err(&["line 7", "numbers below the board"])),
        ("numeric-names.toml", "", Err(&["line 6", "quote it"])),
        ("numeric-symbols.toml", "", Err(&["line 2", "quote it"])),
        ("on-off.toml", "--goal off", Ok("a  off off")),
        ("one-column.jsonl", "check --batch", Ok("1: wins in 11 presses, minimal")),
        ("rooms.csv", EDGES, Ok("Room #2 0 more after that")),
        ("rules-object.json", COUNT, Ok("unsolvable")),
        ("side-by-side.txt", "", Err(&["side by side", "--size 3x6"])),
        ("towns.csv", EDGES, Ok("Old Town 0 more after that")),
        ("wrap-field.json", "", Err(&["\"wrap\"", "\"rules\"", "--field"])),
    ];
    assert_eq!(names_in("tests/inputs/wrong"), cases.map(|case| case.0));
    let check = |(name, args, expected)| {
        failure(&format!("{args} tests/inputs/wrong/{name}"), b"", expected)
    };
    assert_eq!(cases.into_iter().filter_map(check).join(""), "");
}

#[test]
fn each_kind_is_mended_as_a_whole() {
    let cases: &[(&str, &str, Expected)] = &[
        ("", "1,1,\n1,1,", Err(&["--size 2x3"])),
        ("--size 3", ",,\n,1,\n,,", Ok("BBB BWB BBB")),
        ("--size 1", ",,\n,1,\n,,", Ok("W")),
        ("", "A,B,C\n,1,", Ok("BWB")),
        ("", "1 0   0 1\n0 0   1 1", Err(&["side by side"])),
        ("", "WB\tBW\nBB\tWW", Err(&["side by side"])),
        ("--size 2x4", "WB BW\nBB WW", Ok("WBBW BBWW")),
        ("--states 12", "1. 11 0\n2. 3 4", Ok("# rules: --states 12 11 0 3 4")),
        ("", "1. 101\n2. 010", Ok("WBW BWB")),
        ("", "1. 1 0 1", Ok("WBW")),
        ("--states 3", "1. 0. 1.\n2. 1. 0.", Ok("# rules: --states 3 101 210")),
        ("", r#"{"a": [1, 0, 0, 1], "b": "WB/BB"}"#, Err(&["`a` and `b`"])),
        ("", r#"{"id": "10", "b": "WB/BB"}"#, Ok("WB BB")),
        ("", r#"{"board": "WB/BB", "solution": [[1, 1], [1, 0]]}"#, Ok("WB BB")),
        ("", r#"{"grid": "12/00", "rules": {"states": 3}}"#, Ok("# rules: --states 3 12 00")),
        (
            "",
            r#"{"cells": [[1.0, 0.0]], "rules": {"wrap": true}}"#,
            Ok("# rules: --shape torus WB"),
        ),
        ("", r#"{"grid": "WB/BB", "rules": "wrap"}"#, Err(&["`wrap` is no rule"])),
        ("", r#"{"grid": "WB/BB", "rules": ["--wrap"]}"#, Err(&["rules"])),
        ("", r#"{"grid": "WB/BB", "rules": "Turn them all off."}"#, Ok("WB BB")),
        ("", r#"{"grid": [[2, 0]], "states": 3}"#, Err(&["\"states\" would change"])),
        ("", r#"{"grid": [[1, 0]], "Goal": "on"}"#, Err(&["\"Goal\" would change"])),
        ("", r#"{"board": [[1, 0]], "pattern": [[1, 0, 1]]}"#, Err(&["\"pattern\" would change"])),
        ("", r#"{"lights": [[1, 0]], "wrap": false, "states": 2, "game": "mine"}"#, Ok("WB")),
        ("--field grid", r#"{"grid": [[1, 0]], "wrap": true}"#, Ok("WB")),
        ("", "# rules: wrap\nWB", Err(&["line 1", "--wrap"])),
        ("", "# Rules: states=3\n10", Err(&["line 1", "--states"])),
        ("", "lights = [1]\n[buttons]\na = [1]\nstates = 3", Err(&["line 4", "move it above"])),
        (
            "--batch",
            "WB\n\n\u{feff}{\"board\": \"W/B\"}\n\u{feff}{\"board\": \"B/W\"}",
            Ok("WB  W B  B W"),
        ),
        ("--batch", "Level 1\n#\n#\n\nLevel 2\n###\n\nLevel 3\n.#", Ok("W W  WWW  BW")),
    ];
    let check = |&(args, text, expected): &(_, &str, _)| {
        failure(&format!("show {args}"), text.as_bytes(), expected)
    };
    assert_eq!(cases.iter().filter_map(check).join(""), "");
}

#[test]
fn a_name_or_a_symbol_in_toml_may_be_anything_in_quotes() {
    let toml =
        "symbols = [1, 2]\n[lights]\n1 = \"2\"\n0 = \"1\"\n[buttons]\n\"goal\" = [1]\nb = [\"0\"]";
    assert_eq!(run("", toml).expect(0), "goal\n\n11\n");
    let repeated = Scratch::new();
    let file = repeated.write("small.toml", "lights = [1]\n[buttons]\na = [1]\na = [1]\n");
    run(&file, "").refused(&["line 4", "duplicate key"]);
}

#[test]
fn an_edge_list_with_a_separator_is_csv() {
    let names =
        |text: &str| run("--from edges --format json", text).json()["light_names"].to_string();
    for (text, expected) in [
        ("50% off,No. #1\n# a comment\nNo. #1,c", r#"["50% off","No. #1","c"]"#),
        ("\"two\nlines\",\"a, b\"\n\"a, b\",c", r#"["two\nlines","a, b","c"]"#),
        ("New York\tRome\t2.5", r#"["New York","Rome"]"#),
        ("source;target;colour\n#1;#2;dark red\nOn its own", r##"["#1","#2","On its own"]"##),
        ("a b # from a, to b\n\"c, d\" a", r#"["a","b","c, d"]"#),
        ("a,b\n\u{feff}a,c", r#"["a","b","c"]"#),
    ] {
        assert_eq!(names(text), expected, "{text}");
    }
    run("--from edges", "a,b\nb c").refused(&["line 2", "separator"]);
    run("--from edges", "a,b\n\"b,c").refused(&["line 2", "not closed"]);
    run("--from edges", b"# caf\xe9\na,b").expect(0);
}
