//! Every spelling of a board, and every way to get one wrong.

use std::io::Read;

use itertools::Itertools;
use lightsout::{Options, Puzzle, solve};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::model::{cases, random};
use crate::run::{Scratch, names_in, run};

#[test]
fn every_file_in_same_gives_the_same_bytes() {
    let expected = std::fs::read_to_string("tests/inputs/same.expected").unwrap();
    let files = names_in("tests/inputs/same")
        .iter()
        .map(|name| format!("tests/inputs/same/{name}"))
        .collect_vec();
    for file in &files {
        assert_eq!(run(file, "").expect(0), expected, "{file}");
    }
    assert_eq!(
        run(&format!("--format count {}", files.join(" ")), "").expect(0),
        "12\n".repeat(23)
    );
}

#[test]
fn every_file_in_refused_is_refused_with_its_cause() {
    let causes: [(&str, &[&str]); 10] = [
        ("empty.txt", &["no board"]),
        ("flat.txt", &["--size"]),
        ("mixed-alphabets.txt", &["line 3"]),
        ("ragged.txt", &["line 3", "4 cells", "has 5"]),
        ("third-state.txt", &["--states"]),
        ("two-boards.txt", &["--batch"]),
        ("typo-first-row.txt", &["line 1, column 3"]),
        ("typo-last-row.txt", &["line 5, column 5"]),
        ("wrong-size-line.txt", &["promises 5 rows", "4 found"]),
        ("x-and-o.txt", &["--on"]),
    ];
    assert_eq!(names_in("tests/inputs/refused"), causes.map(|(name, _)| name));
    for (name, words) in causes {
        run(&format!("tests/inputs/refused/{name}"), "").refused(&[&[name], words].concat());
    }
}

/// Each is the board WBW / WWB / BBB / WWW, after its options and a colon.
const SPELLINGS: &[&str] = &[
    ":WBW\rWWB\rBBB\rWWW\r",
    ":wBw\nWwb\nbbb\nWWW\u{1a}",
    ":X-X\nxx-\n---\nXXX",
    ":O·O\nOO·\n···\nOOO",
    ":on off on\nON ON OFF\noff off off\non on on",
    ":⚪⚫⚪\n⚪⚪⚫\n⚫⚫⚫\n⚪⚪⚪",
    ":⬜\u{fe0f}⬛\u{fe0f}⬜\u{fe0f}\n⬜⬜⬛\n⬛⬛⬛\n⬜⬜⬜",
    ":W\tB\tW\nW\u{a0}W\u{a0}B\nB B B\nW W W",
    ":[1 0 1; 1 1 0; 0 0 0; 1 1 1]",
    ":[1 0 1;\n 1 1 0;\n 0 0 0;\n 1 1 1];",
    ":WBW|WWB|BBB|WWW",
    ":1;0;1/1;1;0/0;0;0/1;1;1",
    ":1|0|1; 1|1|0; 0|0|0; 1|1|1",
    ":{{1,0,1},{1,1,0},{0,0,0},{1,1,1}};",
    ":((1,0,1),(1,1,0),(0,0,0),(1,1,1))",
    ":[\"WBW\", \"WWB\", \"BBB\", \"WWW\"]",
    ":[\n  \"#.#\",\n  \"##.\",\n  \"...\",\n  \"###\"\n]",
    ":[[\n1,\n0,\n1\n],\n\n[1,1,0], # two\n[0,0,0], % three\n[1,1,1],\n]",
    ":[['W','B','W'],['W','W','B'],['B','B','B'],['W','W','W']]",
    ":[[1. 0. 1.]\n [1. 1. 0.]\n [0. 0. 0.]\n [1. 1. 1.]]",
    ":1.0,0.0,1.000e+00\n#0,0,0\n1.0,1.0,0.0\n0.0,0.0,0.0\n1.0,1.0,1.0",
    ":[[1 0 1]\n [1 1 0]\n [0 0 0]\n [1 1 1]]",
    ":[1, 0, 1]\n[1, 1, 0]\n[0, 0, 0]\n[1, 1, 1]",
    ":board = np.array([[1,0,1],[1,1,0],[0,0,0],[1,1,1]])",
    ":board([[w,b,w],[w,w,b],[b,b,b],[w,w,w]]).",
    ":| W | B | W |\n|---|---|---|\n| W | W | B |\n| B | B | B |\n| W | W | W |",
    ":+-+-+-+\n|W|B|W|\n+-+-+-+\n|W|W|B|\n|B|B|B|\n|W|W|W|\n+-+-+-+",
    ":\"My pack\";;\n;;\n1;0;1\n1;1;0\n0;0;0\n1;1;1\n;;\n;;",
    ":Window 10\n=========\n\n```text\n4x3\nWBW\nWWB\nBBB\nWWW\n```\n",
    ":Level 100\n101\n110\n000\n111",
    ":| | | |\n|-|-|-|\n|1|0|1|\n|1|1|0|\n|0|0|0|\n|1|1|1|",
    ":|#|-|#|\n|#|#|-|\n|-|-|-|\n|#|#|#|",
    ":|**X**|-|**X**|\n| --- | --- | --- |\n|**X**|**X**|-|\n|-|-|-|\n|**X**|**X**|**X**|",
    ":Below\n101\n110\n000\n111",
    ":[draft] 12: Corners\nWBW\nWWB\nBBB\nWWW",
    ":12: Corners\n4 3 # rows, columns\n101\n110\n000\n111",
    ":4 3\nWBWWWBBBBWWW",
    ":##########\n# Level 1\n##########\n\nWBW\nWWB\nBBB\nWWW",
    ":#\n# notes\n#\n#.#\n##.\n...\n###",
    ":# Level 1\n# . #\n# # . # two\n# a note\n. . .\n# # #\n# the end",
    ":#.# # top row\n##. // two\n... % three\n###",
    ":WBW#top\n# WWW\nWWB # 2\n//BBB\nBBB\nWWW",
    ":\r\n\r\n#.#\r\n\r\n##.\r\n\r\n...\r\n\r\n###\r\n\r\n",
    "--size 4x3:WBWWWBBBBWWW",
    "--size 4x3:101110\n000111",
    "--size 4x3:[1,0,1,1,1,0,0,0,0,1,1,1]",
    "--size 4x3:[\n1,\n0,\n1,\n1,\n1,\n0,\n0,\n0,\n0,\n1,\n1,\n1\n]",
    "--on X:Level 3\nXOX\nXXO\nOOO\nXXX",
    "--off X:OXO\nOOX\nXXX\nOOO",
    "--on B:BWB\nBBW\nWWW\nBBB",
    "--on 0:010\n001\n111\n000",
    "--on yes --off no:yes,no,yes\nyes,yes,no\nno,no,no\nyes,yes,yes",
    "--on lit:lit dark lit\nlit lit dark\ndark dark dark\nlit lit lit",
    "--off _:# note\n#_#\n##_\n___\n###",
    "--on / --off %:/%/\n//%\n%%%\n///",
    "--on 🟩:🟩⬜🟩\n🟩🟩⬜\n⬜⬜⬜\n🟩🟩🟩",
];

#[test]
fn every_spelling_is_the_same_board() {
    let expected = run("--format json", "WBW\nWWB\nBBB\nWWW\n").expect(0);
    let misread = SPELLINGS.iter().filter_map(|spelling| {
        let (options, text) = spelling.split_once(':').unwrap();
        let outcome = run(&format!("--format json {options}"), text);
        (outcome.stdout != expected)
            .then(|| format!("{spelling:?}: {}{}", outcome.stdout, outcome.stderr))
    });
    assert_eq!(misread.collect::<String>(), "");
    let big_endian =
        "\u{feff}WBW\nWWB\nBBB\nWWW".encode_utf16().flat_map(u16::to_be_bytes).collect_vec();
    assert_eq!(run("--format json", big_endian).expect(0), expected);
    assert_eq!(run("--format json", b"# caf\xe9\nWBW\nWWB\nBBB\nWWW").expect(0), expected);
}

#[test]
fn lines_that_could_be_read_two_ways_are_settled_by_what_follows() {
    let ten = format!("10\n{}", "1010101010\n".repeat(10));
    let cases = [
        ("10\n01", 2, 2),
        ("1\n1", 2, 1),
        ("1 1\n1", 1, 1),
        (&ten, 10, 10),
        ("1\nW", 1, 1),
        ("###\n###", 2, 3),
        ("#", 1, 1),
        ("#\n.\n#", 3, 1),
    ];
    let lists = [
        ("1;0;1", 1, 3),
        ("W/B/W", 3, 1),
        ("[[1,0,1,0,1,0,1,0,1]]", 1, 9),
        ("[[1],[0]]", 2, 1),
        ("[\n1,\n0\n]", 1, 2),
        ("1x9\nWBWBWBWBW", 1, 9),
    ];
    for (text, rows, cols) in cases.into_iter().chain(lists) {
        let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!((puzzle.rows(), puzzle.cols()), (rows, cols), "{text:?}");
    }
}

#[test]
fn a_title_is_measured_against_a_sheets_empty_cells_too() {
    let puzzle: Puzzle = "Level 12\nTrue,,True\nTrue,True,".parse().unwrap();
    assert_eq!(puzzle.to_string(), "WBW\nWWB\n");
}

#[test]
fn a_header_is_not_one_of_the_rows_that_a_size_line_promises() {
    for text in ["2x2\nA,B\n0,1\n1,1", "2x2\n,1,2\n1,0,1\n2,1,1"] {
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), "BW\nWW\n", "{text:?}");
    }
}

#[test]
fn a_single_slip_anywhere_is_an_error_and_never_a_smaller_board() {
    let boards = [
        "WBWB\nBBWW\nWWBB\nBWBW",
        "1010\n0011\n1100\n0101",
        "#.#.\n..##\n##..\n.#.#",
        "1 0 1\n0 0 1\n1 1 0",
        "# . #\n. . #\n# # .",
        "WBW\n\nBBW\n\nWWB",
    ];
    let mut misread = Vec::new();
    for board in boards {
        for (at, cell) in board.char_indices().filter(|(_, cell)| !cell.is_whitespace()) {
            let strangers = ["V", "?", "2", "#", "%", "é", "", "W", "0", "."]
                .into_iter()
                .filter(|slip| slip.is_empty() || !board.contains(slip));
            for slip in strangers.map(String::from).chain([format!("{cell}{cell}")]) {
                let text = format!("{}{slip}{}", &board[..at], &board[at + 1..]);
                misread.extend(text.parse::<Puzzle>().is_ok().then_some(text));
            }
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[test]
fn mistakes_name_their_place_and_cure() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("", "QRQ\nRQR\nQQQ", &["line 1, column 1", "--on"]),
        ("", "QQQ\nBWB\nBBB", &["line 1, column 1"]),
        ("", "#####\nBWBWB\nBBBBB", &["line 1"]),
        ("", "BWB\nBBB\nBye", &["line 3"]),
        ("", "⬜🟨\n⬛⬛", &["line 1, column 2", "--on"]),
        ("", "#_#\n...", &["line 1"]),
        ("", "1,,1\n0,,1", &["line 1, column 4", "empty"]),
        ("", "1,,\n,1,\n,0,1", &["line 2", "empty"]),
        ("", "1\n\t1\n\t\t1", &["uneven"]),
        ("", ",#REF!,\n1,,1", &["line 1, column 2"]),
        ("", ",1,,\n#DIV/0!,1,,1\n1,,,1", &["line 2, column 1"]),
        ("--on x", ",x,,\n#REF!,x,,x\nx,,,x", &["line 2"]),
        ("", ",A,B\n1,NaN,0\n2,0,1", &["line 2, column 3"]),
        ("", "#REF!,0,1\n0,1,1", &["line 1, column 1"]),
        ("", "0,1,1\n#N/A,0,1\n0,1,1", &["line 2, column 1"]),
        ("", "about 1,0,1\n0,1,1", &["line 1, column 1"]),
        ("", "first row: WBWB\nBBWW", &["line 1, column 1"]),
        ("", "1,0.5\n0,1", &["line 1"]),
        ("", "WBW BWB", &["--size 1x6"]),
        ("", "WB/WBW", &["row 2 has 3 cells"]),
        ("", "WB/BW\nWB/BW", &["line 2", "--batch"]),
        ("", "WB\n\nBW\nWW", &["line 4", "--batch"]),
        ("", "[[1,0],[0,1]", &["ends inside a list"]),
        ("", "[[1,0],[0,1}]", &["column 12"]),
        ("", "[[1,0],[],[0,1]]", &["empty"]),
        ("", "[[1,0],1,0]", &["column 8"]),
        ("", "[[1,0],[0,1]] 1", &["column 15"]),
        ("", "[[True, Flase],\n[True, True]]", &["line 1, column 9", "Flase"]),
        ("", "99999999999999999999 3\nWBW", &["size line"]),
        ("", "3 2\nWBW\nWBW", &["3 rows", "rows first"]),
        ("", "5x5", &["no board follows"]),
        ("", "210\n000\n010", &["--states"]),
        ("", "BB\nB\u{1b}[31m", &["not text", "\\u{1b}"]),
        ("--states 3", "012\n030", &["line 2, column 2", "count from"]),
        ("--size 2x3", "WB\nBW\nWW", &["rows of 3"]),
        ("--size 3", "WBWBWB", &["needs 9 cells"]),
        ("--size 2", "WBWBWBWB", &["--batch"]),
        ("--on X", "XOX\nXQX", &["line 2, column 2"]),
        ("--on X --off X", "X", &["same symbol"]),
    ];
    for (options, text, words) in cases {
        run(options, text).refused(words);
    }
}

#[test]
fn hostile_input_is_refused_briefly() {
    let scratch = Scratch::new();
    let binary =
        (0..100_000u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect_vec();
    for content in [binary, vec![b'['; 1_000_000], vec![b'a'; 1_000_000], b"y\n".repeat(100_000)] {
        let outcome = run(&scratch.write("bad.txt", content), "");
        outcome.refused(&["bad.txt: line"]);
        assert!(outcome.stderr.len() < 900, "{}", outcome.stderr);
    }
}

#[test]
#[cfg_attr(not(feature = "peer-tests"), ignore = "it reads up to the limit, so only CI runs it")]
fn endless_input_is_refused() {
    assert!(Puzzle::read(std::io::repeat(0)).is_err());
    assert!(Puzzle::read(b"% ".chain(std::io::repeat(b'a'))).is_err());
    assert!(Puzzle::read(std::io::repeat(b'W')).unwrap_err().to_string().contains("too large"));
}

#[test]
fn a_line_longer_than_the_buffer_is_read_whole_and_its_errors_are_placed() {
    for (pair, width) in [("true, false, ", 13), ("🟨⬛", 2), ("WB", 2)] {
        let row = pair.repeat(150_000);
        assert_eq!(format!("{row}\r\n{row} // end").parse::<Puzzle>().unwrap().cols(), 300_000);
        run("", format!("{row}\n{row}?"))
            .refused(&[&format!("line 2, column {}", 150_000 * width + 1)]);
    }
}

/// Hands out one byte at a time, as a slow pipe might.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn jumble(random: &mut ChaCha8Rng) -> String {
    let pieces = "B W 0 1 2 _ # . - X o on true ⬛ 🟨 \n \n \n \r \r\n \t , ; | / // % [ ] { } ( ) \" 3 3x3 : ``` é \0 WBW\n 101\n #.#\n [[1,0],[0,1]] [[[ ]]] [x] +-+ |-| ─ │ A V1 [,1] ** {\"a\": \\n end ０ \u{feff} 1. 1: #rules:";
    let pieces = pieces.split(' ').chain([" "]).collect_vec();
    (0..random.random_range(0..24)).map(|_| *pieces.choose(random).unwrap()).collect()
}

#[test]
fn the_reader_never_panics_and_does_not_care_how_bytes_arrive() {
    let mut random = random(3);
    for _ in 0..cases(20_000) {
        let text = jumble(&mut random);
        let noise: Vec<u8> =
            (0..random.random_range(0..100)).map(|_| random.random::<u8>()).collect();
        let mut options = Options::default();
        options.engine = lightsout::Engine::Algebra;
        let outcome = |puzzle: Result<Puzzle, _>| {
            format!("{:?}", puzzle.and_then(|puzzle| solve(&puzzle, &options)))
        };
        assert_eq!(outcome(text.parse()), outcome(Puzzle::read(Drip(text.as_bytes()))), "{text:?}");
        assert_eq!(outcome(Puzzle::read(&noise[..])), outcome(Puzzle::read(Drip(&noise))));
    }
}

#[test]
fn a_batch_of_nonsense_ends_with_a_line_for_each_error() {
    let mut random = random(4);
    for options in ["", "--size 2x3", "--states 3", "--on X"].repeat(cases(76)) {
        let parts = (0..random.random_range(1..30)).map(|_| jumble(&mut random)).collect_vec();
        let outcome =
            run(&format!("--batch --format count {options}"), parts.join("\n\n").replace('\0', ""));
        assert!(
            outcome.code <= 2
                && !outcome.stderr.contains("panicked")
                && !outcome.stderr.contains("internal fault"),
            "{}",
            outcome.stderr
        );
        assert_eq!(
            outcome.stdout.matches("error").count(),
            outcome.stderr.lines().filter(|line| line.starts_with("error:")).count()
        );
    }
}

#[test]
fn every_file_in_sheets_is_one_board_or_names_its_ambiguity() {
    let expected = run("tests/inputs/sheets/clean.txt --format json", "").expect(0);
    for name in names_in("tests/inputs/sheets") {
        let solve =
            |options| run(&format!("tests/inputs/sheets/{name} --format json {options}"), "");
        match name.as_str() {
            "decimal-commas.csv" => solve("").refused(&["decimal commas"]),
            "space-is-dark.txt" => solve("").refused(&["spaces may be the dark cells"]),
            "labels-states-6.csv" => assert_eq!(
                solve("--states 6").stdout,
                run("tests/inputs/sheets/clean.txt --format json --states 6", "").stdout
            ),
            _ => assert_eq!(solve("").expect(0), expected, "{name}"),
        }
    }
}

#[test]
fn a_note_says_what_size_was_read_where_that_may_surprise() {
    let cases = [
        ("", "1\t\t\n\t1\t\n\t\t1\n", "read a 3x3 board, with its empty cells dark"),
        ("--states 4", ",1,2,3\n1,0,1,0\n2,3,0,0\n3,0,0,1", "read a 3x3 board, without its labels"),
        ("--states 4", "1|2|3\n-|-|-\n0|1|0\n3|0|0\n0|0|1", "read a 3x3 board, without its labels"),
        ("", "     1\t#.#\n     2\t...\n     3\t#.#", "read a 3x3 board, without its labels"),
        ("", "1:#.#\n2:...", "read a 2x3 board, without its labels"),
        (
            "",
            "+----+\n|----|\n|-X--|\n|----|\n|----|\n+----+",
            "read a 4x4 board, without the lines",
        ),
        ("--size 3", ",,\n,1,1\n,1,1", "read a 3x3 board, with its empty cells dark"),
        (
            "",
            "Step 1 of 2: press 1,1\n    1  2  3\n 1 [B] B  B\n 2  B  B  W\n 3  B  W  W",
            "read a 3x3 board",
        ),
    ];
    for (options, text, note) in cases {
        let stderr = run(&format!("--format count {options}"), text).stderr;
        assert!(stderr.starts_with("note: ") && stderr.contains(note), "{text:?}: {stderr}");
        assert_eq!(stderr.lines().count(), 1);
    }
    assert_eq!(run("", ",,\n,1,0\n,0,1\n,,").stderr, "");
}

#[test]
fn a_file_sets_its_own_rules_and_the_command_line_wins() {
    let count = |options: &str, text| run(&format!("--format count {options}"), text);
    assert_eq!(count("", "# rules: --states 3\n1").expect(0), "2\n");
    assert_eq!(count("--states 5", "# rules: --states=3 --goal on\n1").expect(0), "3\n");
    assert_eq!(count("", "# rules: press to toggle\n1").expect(0), "1\n");
    let pack = "1\n\n# rules: --states 3\n1\n\n1\n# rules: --states 1\n1\n\n1\n\n# rules:\n1";
    assert_eq!(count("--batch", pack).expect(2), "1\n2\n2\nerror\nerror\n1\n");
    count("", "# rules: --warp\n1").refused(&["line 1, column 10", "--wrap"]);
    count("", "# rules: --goal nowhere\n1").refused(&["the goal must be", "a board file"]);
    count("", "1\n# rules: --wrap").refused(&["line 2", "above the board"]);
}

#[test]
fn advice_names_only_what_would_work() {
    let toml = "\"lights\" = [1,1,0]\n[buttons]\na = [1]\nb = [2]";
    assert_eq!(run("", toml).expect(0), "a\nb\n\n000\n");
    run("", format!("state = 3\n{toml}")).refused(&["unknown key `state`"]);
    let cases: &[(&str, &[u8], &str, &str)] = &[
        ("--states 3", b"1 2 3 2 1", "count from", "--states"),
        ("", b"1 2\n2 3\n3 4\n4 1", "edges", "--states"),
        ("analyze --like -", b"WB\nBW\n\nWW\nWW", "keep one board", "--batch"),
        ("analyze --like -", b"XOX\nOXO", "keep to one", "--on"),
        ("analyze --like -", b"WBWBWBWBW", "on a line above", "--size"),
        ("--states 3 analyze", b"", "must come first", "no such file"),
        (
            "",
            b"SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\n",
            "starting position",
            "--on",
        ),
        ("https://example.org/flip.html#5x5:c4", b"", "follows the `#`", "no such file"),
        ("", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture", "UTF-8"),
        ("", br#"{"board": [[1,0],[0,1]], "goal": [[1,1],[1,1]]}"#, "--field", "--on"),
    ];
    for (args, text, wanted, unwanted) in cases {
        let outcome = run(args, text);
        outcome.refused(&[wanted]);
        assert!(!outcome.stderr.contains(unwanted), "{}", outcome.stderr);
    }
    for text in ["XO\nOX", "WBWBWBWBW", "012", "WB\nBW\n\nWW\nWW"] {
        assert!(!text.parse::<Puzzle>().unwrap_err().to_string().contains("--"));
    }
}

#[test]
fn bars_at_both_ends_of_one_row_are_empty_fields() {
    assert_eq!(run("show", "1||1|\n||1|\n1|1||1").expect(0), "WBWB\nBBWB\nWWBW\n");
}
