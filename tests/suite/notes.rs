//! Nothing is left out in silence: the notes, and the options that say what a file is.

use itertools::Itertools;

use crate::run::{Scratch, names_in, run};

const BOARD: &str = "WBBWB\nBBBBW\nBWBBB\nWBWWB\n";

/// The files that are `BOARD`, with their options and a part of their note.
const SAME_BOARD: [(&str, &str, &str); 10] = [
    ("box-blank-dark.txt", "", "with its empty cells dark"),
    ("c-array.txt", "", "int board[4][5] ="),
    ("closing-remark.txt", "", "line 6, \"Can anyone solve this?\""),
    ("list-of-levels.json", "--batch", "from the field \"grid\"; left out \"name\""),
    ("lit-cells.txt", "--from cells --base 0 --size 4x5", ""),
    ("named-field.json", "--field start --size 4x5", "left out \"solution\""),
    ("numpy-scalars.txt", "", "np.int64("),
    ("pandas-footer.txt", "", "[4 rows x 5 columns]\"; with --base 0"),
    ("quoted-reply.txt", "", "\">\""),
    ("row-names.txt", "", "\"Row 1:\""),
];

const WITH_A_CAUSE: [(&str, &str, &str); 10] = [
    ("comment-between-boards.txt", "--batch", "line 6, \"# Level 2\", is a comment between rows"),
    ("counting-header.csv", "--states 3", "counts like a header"),
    ("dashes.edges", "--from edges", "no edge"),
    ("decoy-field.json", "", "`start` and `solution` could each be the board"),
    ("goal-among-buttons.toml", "", "`goal` is inside the table of buttons"),
    ("places-as-rows.json", "", "but the board that was read is"),
    ("rules-with-long-dash.txt", "", "`—goal` is no rule"),
    ("speaker.txt", "", "left out line 1, \"Sam: 100\""),
    ("typo-as-title.txt", "", "read a 4x5 board; left out line 1, \"WNVN\""),
    ("counted-from-zero.edges", "--from edges", "counts of vertices and edges"),
];

const GRAPHS: [&str; 4] =
    ["counted-from-zero.edges", "networkx.edges", "pandas.csv", "tuples.edges"];

#[test]
fn every_file_in_doors_is_read_rightly_or_names_its_cause() {
    let with = |command: &str, name: &str, options: &str| {
        run(&format!("{command} tests/inputs/doors/{name} {options}"), "")
    };
    for (name, options, note) in SAME_BOARD {
        let shown = with("show", name, options);
        assert!(
            shown.stderr.contains(note) && shown.stderr.is_empty() == note.is_empty(),
            "{name}: {}",
            shown.stderr
        );
        assert!(shown.stdout.starts_with(BOARD), "{name}");
        assert!(with("--format count", name, options).expect(0).starts_with("10\n"), "{name}");
    }
    assert_eq!(with("--format count", "rules-in-quotes.csv", "").expect(0), "10\n");
    for (name, options, cause) in WITH_A_CAUSE {
        let stderr = with("--format count", name, options).stderr;
        assert!(stderr.contains(cause), "{name}: {stderr}");
    }
    for name in GRAPHS {
        assert_eq!(with("--format count", name, "--from edges").expect(0), "5\n", "{name}");
        with("", name, "").refused(&["--from edges"]);
    }
    let named = SAME_BOARD
        .iter()
        .chain(&WITH_A_CAUSE)
        .map(|case| case.0)
        .chain(GRAPHS)
        .chain(["rules-in-quotes.csv"]);
    assert_eq!(names_in("tests/inputs/doors"), named.sorted().dedup().collect_vec());
}

#[test]
fn space_fences_comments_and_size_lines_need_no_note() {
    let outcome = run("show", format!("# Level 1\n\n```\n4 5\n{BOARD}```\n// par 10\n"));
    assert_eq!((&*outcome.stdout, &*outcome.stderr), (BOARD, ""));
}

#[test]
fn a_batch_sums_up_its_notes() {
    let batch = (1..=50).map(|level| format!("Level {level}\nWB\nBW\n\n")).join("")
        + "WB\n# why\nBW\n\nThat is all\n";
    let outcome = run("--batch --format count", batch);
    assert_eq!(outcome.stdout, "2\n".repeat(51));
    let parts = ["line 1, \"Level 1\"", "comment between rows", "That is all", "49 more boards"];
    assert!(
        outcome.stderr.lines().zip_eq(parts).all(|(line, part)| line.contains(part)),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_note_shows_a_title_as_text() {
    let stderr = run("", format!("Red \u{1b}[31m alert\n{BOARD}")).stderr;
    assert!(stderr.contains("Red \\u{1b}[31m alert"), "{stderr}");
}

#[test]
fn an_option_that_cannot_apply_is_noted_or_refused() {
    let toml = "lights = [1, 1]\n[buttons]\na = [1, 2]\n";
    let noted = [
        ("--size 1x2", toml, "size"),
        ("--on X", toml, "symbols"),
        ("--field grid", BOARD, "field"),
        ("--size 3", "[##] (0,1)", "size"),
    ];
    for (options, text, word) in noted {
        let outcome = run(options, text);
        assert!(
            outcome.code == 0 && outcome.stderr.contains(&format!("the {word} that")),
            "{options}: {}",
            outcome.stderr
        );
    }
    run("--from edges --size 2", "a b").refused(&["--size"]);
    run("--from cells", "1,1").refused(&["--size"]);
    run("", "# rules: --wrap --shape hex\nW").refused(&["line 1", "disagree"]);
}

#[test]
fn json_objects_are_read_by_their_fields() {
    let show = |options: &str, text: &str| run(&format!("show {options}"), text);
    assert_eq!(show("", r#"{"say \"hi\"": 1, "grid": ["WB", "BW"]}"#).expect(0), "WB\nBW\n");
    assert_eq!(show("--field b", r#"{"a": [[1,1]], "b": "W/B"}"#).expect(0), "W\nB\n");
    let list = r#"[{"start": "1000"}, {"start": [0, 0, 0, 1]}]"#;
    assert_eq!(show("--batch --field start --size 2", list).expect(0), "WB\nBB\n\nBB\nBW\n");
    show("--field start --size 2", list).refused(&["second board", "--batch"]);
    show("--field grid", r#"{"a": 1, "b": 2}"#).refused(&["no field \"grid\"", "\"a\", \"b\""]);
    show("", r#"{"grid": [[1,0]], "grid": [[0,1]]}"#).refused(&["could each be"]);
    for size in
        [r#""size": 4"#, r#""size": [1, 4]"#, r#""size": "5x5""#, r#""width": 2"#, r#""size": 3"#]
    {
        show("", &format!(r#"{{{size}, "grid": [[1,0,0],[0,0,1]]}}"#))
            .refused(&["board that was read is 2x3"]);
    }
    let agreeing = show("", r#"{"rows": 1, "cols": 2, "grid": [[1,0]]}"#);
    assert_eq!(agreeing.stderr, "note: stdin: read a 1x2 board from the field \"grid\"\n");
    assert_eq!(show("--batch", "{\"grid\": [[1,0]\n{\"grid\": [[0,1]]}\n").expect(2), "BW\n");
}

#[test]
fn a_sheet_with_a_board_in_each_row_is_a_batch() {
    let sheet = ",board\n0,WBW/BBB/WBW\n1,WW/WW\n2,WB/BW\n3,BB/BB\n";
    assert_eq!(run("--batch --format count", sheet).expect(0), "4\n4\n2\n0\n");
}

#[test]
fn files_are_the_same_as_windows_saves_them() {
    let files = [
        ("", "\"A\";\"B\"\n1;0\n0;1\n"),
        ("", "{\n  \"grid\": [\n    [1, 0],\n    [0, 1]\n  ]\n}\n"),
        ("", "lights = [1, 1]\n[buttons]\n\"é\" = [1, 2]\n"),
        ("--from edges", "source,target\n\"New York\",Zoë\nZoë,Rome\n"),
        ("--from cells --size 2", "row,col\n1,1\n2,2\n"),
    ];
    for (options, text) in files {
        let (expected, saved) =
            (run(options, text).expect(0), format!("\u{feff}{}", text.replace('\n', "\r\n")));
        assert_eq!(run(options, &saved).expect(0), expected);
        assert_eq!(
            run(options, saved.encode_utf16().flat_map(u16::to_le_bytes).collect_vec()).expect(0),
            expected
        );
    }
}

#[test]
fn lit_cells_may_be_listed_in_any_brackets() {
    for text in [
        "1,1\n2,3",
        "1 1\n2 3",
        "1,1 2,3",
        "[[1, 1], [2, 3]]",
        "lit = {(1, 1),\n (2, 3)}",
        "{1,1} {2,3}",
    ] {
        assert_eq!(run("show --from cells --size 2x3", text).expect(0), "WBB\nBBW\n", "{text}");
    }
    assert_eq!(run("show --from cells --size 2", "[]").expect(0), "BB\nBB\n");
    let mistakes = [
        ("0,1", "--base 0"),
        ("3,1", "off the 2x3 board"),
        ("1,1 1,1", "twice"),
        ("(1, 2, 1)", "not a place"),
        ("[(1, 1), 2]", "pair"),
    ];
    for (text, word) in mistakes {
        run("--from cells --size 2x3", text).refused(&[word]);
    }
}

#[test]
fn base_0_shifts_every_place_that_is_read_or_printed() {
    let scratch = Scratch::new();
    let board = scratch.write("board.txt", "WWB\nWBB\nBBB\n");
    let solve = |options: &str| run(&format!("{board} --base 0 {options}"), "");
    assert_eq!(solve("").expect(0), "0,0\n\nBBB\nBBB\nBBB\n");
    assert_eq!(solve("--format json").json()["moves"], serde_json::json!([[0, 0]]));
    assert!(solve("--format steps").expect(0).contains("press 0,0\n    0  1  2\n 0 "));
    assert!(solve("--format hint").expect(0).starts_with("0,0\n"));
    solve("--forbid 0,0").expect(1);
    solve("--forbid 3,0").refused(&["3,0 is off"]);
    for format in ["text", "json", "steps"] {
        run(&format!("check {board} - --base 0"), solve(&format!("--format {format}")).stdout)
            .expect(0);
    }
    run(&format!("check {board} -"), solve("--format text").stdout).refused(&["--base 0"]);
    assert_eq!(
        run("--base 0 --format json", "WB").json()["witness"],
        serde_json::json!([[0, 0], [0, 1]])
    );
    assert_eq!(run("show --base 0 --forbid 0,1", "WB").expect(0), "# rules: --forbid 1,2\nWB\n");
}

#[test]
fn check_takes_all_that_minisat_prints() {
    let scratch = Scratch::new();
    let check = format!("check {} -", scratch.write("board.txt", "WW\nWB\n"));
    let chatter = "WARNING: for repeatability, setting FPU to use double precision\nrestarts : 1\n";
    run(&check, format!("SAT\n1 -2 -3 -4 0\n{chatter}\nSATISFIABLE\n")).expect(0);
    run(&check, format!("{chatter}SAT\n1 -2 -3 -4 0\n")).expect(0);
    run(&check, format!("{chatter}SATISFIABLE\n")).refused(&["no model"]);
}
