//! Files that are easily taken for another puzzle than the one that they are.

use itertools::Itertools;

use crate::run::{Scratch, command, feed, names_in, run};

#[test]
fn every_file_in_misread_is_read_rightly_or_names_its_cause() {
    // The options, the minima, and a part of what standard error says.
    let cases = [
        ("chat.txt", "", "4", "[10:32, 12/03/2024] Sam:"),
        ("dials-from-one.toml", "--symbols 1,2,3", "6", "states from 0, and not as the symbols"),
        ("game-in-rules.json", "", "4", ""),
        ("hash-corners.txt", "", "8", "line 1"),
        ("numbered-header.edges", "--from edges", "2", "line 1, \"0,1\", may be a header"),
        ("one-cell-levels.txt", "--batch", "2 1", ""),
        ("plus-minus-line.txt", "--on +", "3", ""),
        ("plus-minus.txt", "--on +", "9", ""),
        ("two-graphs.edges", "--from edges --batch", "1 1", "the file is 2 graphs"),
        ("two-numbers.txt", "--batch", "error 1 error error", "the size line promises"),
        ("typed-list.txt", "", "4", "left out \"Bool\""),
        ("weighted.edges", "--from edges", "1", "left out the weights"),
        ("wide.txt", "", "64", ""),
    ];
    assert_eq!(names_in("tests/inputs/misread"), cases.map(|case| case.0));
    let wrong = cases.into_iter().filter_map(|(name, options, minima, cause)| {
        let outcome = run(&format!("tests/inputs/misread/{name} --format count {options}"), "");
        let is_right = outcome.stdout.lines().join(" ") == minima;
        let is_explained =
            outcome.stderr.contains(cause) && outcome.stderr.is_empty() == cause.is_empty();
        (!is_right || !is_explained)
            .then(|| format!("{name}: {}{}", outcome.stdout, outcome.stderr))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn each_kind_of_misreading_gives_the_right_board() {
    let cases = [
        ("--on +", "Level 1\n+-+\n---\n-++", "WBW BBB BWW"),
        ("--on +", "3 3\n+-+\n-+-\n+--", "WBW BWB WBB"),
        ("--on + --off -", "+-+-+\n|+|-|\n+-+-+\n|-|+|\n+-+-+", "WB BW"),
        ("--on | --off =", "Level 1\n|==\n=|=\n|=|", "WBB BWB WBW"),
        ("--on | --off =", ",A,B\n1,|,=\n2,=,|", "WB BW"),
        ("--on / --off %", ",A,B\n1,/,%\n2,%,/", "WB BW"),
        ("", ",A\n1,1\n2,0", "W B"),
        ("--batch", "1\n% a board\n#, #, #\n#, #, #", "WWW WWW"),
        ("--batch", "```\n#\n#\n```\n\n```\n#\n.\n```", "W W  W B"),
        ("--shape hex --size 2", "WBBWBBW", "# rules: --shape hex  W B B W B  B W"),
        ("--on = --off :", "My board\n==:\n:==", "WWB BWW"),
        ("", "* *..*\n* .**.", "WBBW BWWB"),
        ("", "- 101\n- 010", "WBW BWB"),
        ("", "A list\n- `1 0 1`\n- `0 1 0`", "WBW BWB"),
        ("", "* * . .\n* . * .", "WWBB WBWB"),
        ("", "Int8[1 0; 0 1]", "WB BW"),
        ("", "Level[10]\n101\n010", "WBW BWB"),
        ("", "12/03/2024, 9:05 - Ann Lee: WBW\nBWB", "WBW BWB"),
        ("", "[10:32] Sam: 101\n[10:32] Sam: 010", "WBW BWB"),
    ];
    for (options, text, rows) in cases {
        let outcome = run(&format!("show {options}"), text);
        assert_eq!(outcome.stdout.lines().join(" "), rows, "{text:?}: {}", outcome.stderr);
    }
}

#[test]
fn a_line_as_wide_as_a_row_never_vanishes_from_beside_the_board() {
    let cases = ["#11#", "%01%", "//11", "#ab#", "# 1 1 #", "#,1,1,#", "####"];
    for (line, gap) in itertools::iproduct!(cases, ["", " ", ","]) {
        let rows = ["1001", "0110"].map(|row| row.chars().join(gap)).join("\n");
        for text in [format!("{line}\n{rows}"), format!("{rows}\n{line}")] {
            assert!(run("show", &text).stderr.contains("line"), "{text:?}");
        }
    }
}

#[test]
fn a_goal_is_a_word_then_a_file_then_a_state_then_cells() {
    let goal = |options: &str, board: &str| {
        let shown = run(&format!("show {options}"), board).expect(0);
        shown.lines().next().unwrap().rsplit("--goal ").next().unwrap().to_owned()
    };
    for typed in ["000001", "000/001", "BBB/BBW", ".../..#", "0,0,0/0,0,1"] {
        assert_eq!(goal(&format!("--goal {typed}"), "WBW/BBB"), "[[0,0,0],[0,0,1]]", "{typed}");
    }
    assert_eq!(goal("--goal 01", "WB"), "[[0,1]]");
    run("--goal 01", "WBW").refused(&["cells such as 101/000"]);
    for file in [
        r#"{"board": ["WW", "WW"], "rules": "--goal 10/01"}"#,
        r#"{"board": ["WW", "WW"], "rules": {"goal": "10/01"}}"#,
        r#"{"cells": [[1, 1], [1, 1]], "rules": "--goal 10/01"}"#,
        r#"{"cells": [[1, 1], [1, 1]], "rules": {"goal": "10/01"}}"#,
        r#"{"start": "XX/XX", "rules": {"goal": "10/01"}}"#,
    ] {
        assert_eq!(goal("", file), "[[1,0],[0,1]]", "{file}");
    }
    let toml = "lights = [[1, 1], [1, 1]]\ngoal = \"10/01\"\n[buttons]";
    assert!(run("show", toml).expect(0).contains("[[1, 0], [0, 1]]"));
    assert_eq!(goal("--goal 10 --states 12", "3 4"), "10");
    assert_eq!(goal("--goal 1_/01", "W_/BB"), "[[1,null],[0,1]]");
    assert_eq!(goal("--goal ba --symbols a,b", "aa"), "[[1,0]]");
    assert_eq!(goal("", "# rules: --goal 10/01\nWW\nWW"), "[[1,0],[0,1]]");
    for wrong in ["00/0001", "1000", "000/002"] {
        run(&format!("--goal {wrong}"), "WBW/BBB").refused(&["cells such as 101/000"]);
    }

    let scratch = Scratch::new();
    scratch.write("1", "WB");
    let outcome = feed(command("show --goal 1").current_dir(scratch.path("")), "BB");
    assert!(outcome.stdout.contains("[[1,0]]") && outcome.stderr.contains("not the state"));
}

#[test]
fn a_level_notes_the_fields_that_it_does_not_know() {
    let button = r#"[{"name": "a", "lights": [1], "costs": 2}]"#;
    for (level, field) in [
        (format!(r#"{{"cells": [[1]], "rules": {{"buttons": {button}}}}}"#), "\"costs\""),
        (format!(r#"{{"board": ["1"], "rules": "", "buttons": {button}}}"#), "\"costs\""),
        (r#"{"cells": [[1]], "rules": {"states": 3, "shap": "hex"}}"#.into(), "\"shap\""),
    ] {
        let outcome = run("", level);
        assert!(outcome.code == 0 && outcome.stderr.contains(field), "{}", outcome.stderr);
    }
}
