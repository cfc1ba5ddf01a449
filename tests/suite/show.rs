//! What `show` and `generate --with-rules` print needs no option to be read.

use crate::run::{names_in, run};

#[test]
fn what_is_shown_has_the_same_answer_and_shows_as_itself() {
    let ids = std::fs::read_to_string("tests/inputs/flip-ids.txt").unwrap();
    let ids = ids
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_whitespace().find(|word| word.contains(':')));
    let notations = [
        "arrows.txt --symbols ↑,→,↓,← --pattern square",
        "clocks.txt --symbols 12,3,6,9 --goal 6",
        "from-one.txt --symbols 1,2,3 --goal same",
        "hex.txt --shape hex",
        "cube.txt --shape cube --forbid 1,5",
        "rings.toml",
        "twins.toml",
        "petersen.txt --from edges",
    ];
    let boards = names_in("boards")
        .into_iter()
        .filter(|name| name.ends_with(".toml"))
        .map(|name| format!("boards/{name}"));
    for puzzle in notations
        .iter()
        .map(|file| format!("tests/inputs/notations/{file}"))
        .chain(boards)
        .chain(ids.step_by(5).map(String::from))
    {
        let (shown, answer) = (
            run(&format!("show {puzzle}"), "").expect(0),
            run(&format!("{puzzle} --engine algebra"), "").expect(0),
        );
        let again = run("show", &shown);
        assert_eq!((&again.stdout, &*again.stderr), (&shown, ""), "{puzzle}");
        assert_eq!(run("--engine algebra", &shown).stdout, answer, "{puzzle}");
        assert_eq!(
            run("show", run(&format!("show --batch {puzzle}"), "").expect(0)).expect(0),
            shown,
            "{puzzle}"
        );
    }
}

#[test]
fn rows_that_could_be_misread_get_a_size_line_or_become_json() {
    assert_eq!(run("show --size 1x9", "100000001").expect(0), "1x9\nWBBBBBBBW\n");
    assert_eq!(
        run("show --states 3", "[[2,2],[0,1],[1,0]]").expect(0),
        "# rules: --states 3\n22\n01\n10\n"
    );
    let shown =
        run("show --symbols %,/", r#"{"board": ["%/", "//"], "rules": "--symbols %,/"}"#).expect(0);
    assert_eq!(run("show", &shown).expect(0), shown);
}

#[test]
fn words_of_uneven_length_are_no_picture() {
    let board = "# rules: --symbols dark,lit\nlit lit _\n_ lit lit\n";
    assert_eq!(run("show", board).expect(0), board);
    for picture in ["lit     lit\n    lit lit\n", "lit     lit\nlit lit\n"] {
        run("show --symbols dark,lit", picture).refused(&["spaces may be the dark cells"]);
    }
}

#[test]
fn a_grid_in_toml_rewires_only_the_buttons_that_it_lists() {
    let toml = "lights = [[1, 1], [1, 1]]\n[buttons]\n\"2,2\" = [[1, 1], [1, 2], [2, 1], [2, 2]]\n";
    assert_eq!(run("", toml).expect(0), "2,2\n\nBB\nBB\n");
    assert!(run("show", toml).expect(0).contains("\"1,1\" = [[1,1], [1,2], [2,1]]"));
    run("", toml.replace("\"2,2\"", "\"3,2\"")).refused(&["line 3", "no place on the 2x2 grid"]);
}
