//! What makes the figures of `compare` fit for a paper.

use itertools::Itertools;
use serde_json::Value;

use crate::run::{Scratch, given_enough_time, names_in, run};

/// The lines of a CSV file without quotes, each as the values under `headings`.
pub fn columns<const N: usize>(path: &str, headings: [&str; N]) -> Vec<[String; N]> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split(',').collect_vec());
    let header = lines.next().unwrap();
    let places = headings.map(|heading| header.iter().position(|it| *it == heading).unwrap());
    lines.map(|line| places.map(|place| line[place].to_owned())).collect()
}

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap_or_else(|| panic!("no {field} in {row}"))
}

#[test]
fn presolve_is_off_unless_it_is_asked_for_or_the_counter_needs_it() {
    let setups = |lists: &str| {
        let rows =
            run(&format!("compare --sizes 7 --runs 1 --format json {lists}"), "").json_lines();
        let name = |row: &Value| format!("{} {}", row["card"], row["presolve"]).replace('"', "");
        rows.iter().map(name).dedup().join(", ")
    };
    assert_eq!(
        setups(""),
        "totalizer off, sequential off, sorter off, adder off, modulo off, ranked on"
    );
    assert_eq!(setups("--xor all"), "totalizer off");
    assert_eq!(setups("--card adder,ranked --presolve on"), "adder on, ranked on");
}

#[test]
fn later_runs_shuffle_the_formula_as_the_seed_decides_and_setups_take_turns() {
    let scratch = Scratch::new();
    let runs = |seed: u64| {
        let lists = "--sizes 6 --xor direct,chain --runs 4";
        run(&format!("compare {lists} --seed {seed} --out {}", scratch.path("")), "").expect(0);
        columns(&scratch.path("runs.csv"), ["run", "xor", "conflicts"])
    };
    let (first, other) = (runs(1), runs(2));
    assert_eq!(first, runs(1));
    assert_eq!(first[..2], other[..2]);
    assert_ne!(first[2..], other[2..]);
    assert_eq!(first.iter().map(|[run, ..]| run).join(""), "11223344");
    assert_ne!(first[0][1], first[2][1]);
    let direct = first.iter().filter(|[_, xor, _]| xor == "direct");
    assert!(!direct.map(|[.., conflicts]| conflicts).all_equal());
}

#[test]
fn one_measurement_gives_the_table_the_runs_the_boards_and_the_plots() {
    let scratch = Scratch::new();
    let lists = "--card totalizer,adder --format json";
    let arguments =
        format!("compare --sizes 3,5..6 --boards 2 --wrap {lists} --out {}", scratch.path("out"));
    let rows = run(&arguments, "").json_lines();
    let path = |name: &str| scratch.path(&format!("out/{name}"));
    assert_eq!(
        names_in(&path("")),
        ["boards.txt", "conflicts.svg", "runs.csv", "seconds.svg", "summary.md"]
    );
    assert_eq!(rows.iter().map(|row| &row["size"]).dedup().join(" "), "3 5 6");
    let runs = columns(&path("runs.csv"), ["board", "card", "conflicts"]);
    for row in &rows {
        let own =
            runs.iter().filter(|[board, card, _]| row["board"] == **board && row["card"] == **card);
        let conflicts =
            own.map(|[.., conflicts]| conflicts.parse::<u32>().unwrap()).sorted().map(f64::from);
        assert_eq!(
            conflicts.collect_vec(),
            ["conflicts_low", "conflicts", "conflicts_high"].map(|field| number(row, field))
        );
        assert!(
            ["seconds_low", "seconds", "seconds_high"].map(|field| number(row, field)).is_sorted()
        );
        assert!(number(row, "encode_seconds") <= number(row, "seconds"));
        assert_eq!(
            number(row, "parity_clauses") + number(row, "counter_clauses"),
            number(row, "clauses")
        );
        assert_eq!(row["lower_bound"], row["presses"]);
    }
    let again = run(&format!("compare {} {lists}", path("boards.txt")), "").json_lines();
    let figures = |rows: &[Value]| {
        rows.iter()
            .map(|row| ["presses", "conflicts"].map(|field| number(row, field)))
            .collect_vec()
    };
    assert_eq!(figures(&again), figures(&rows));
    let read = |name: &str| std::fs::read_to_string(path(name)).unwrap();
    assert!(
        read("summary.md").contains("lightsout compare --sizes")
            && read("summary.md").contains(env!("CARGO_PKG_VERSION"))
    );
    for plot in ["seconds.svg", "conflicts.svg"] {
        roxmltree::Document::parse(&read(plot)).unwrap();
    }
}

#[test]
fn a_stopped_row_has_its_figures() {
    let row = given_enough_time(|seconds| {
        let lists = format!("--search ascend --runs 1 --time-limit {seconds} --format json");
        let row = run(&format!("compare --sizes 25 --xor direct {lists}"), "").json();
        (row["conflicts"].as_u64() > Some(0)).then_some(row)
    });
    assert_eq!(row["status"], "stopped");
    assert!(
        row["lower_bound"].as_u64() < Some(353) && row["parity_clauses"].as_u64() > Some(0),
        "{row}"
    );
}

#[test]
fn a_core_search_is_not_refused_for_a_counter_that_it_never_builds() {
    let board = run("generate --size 80 --presses 4 --seed 1", "").expect(0);
    let options = "--search core --card totalizer --presolve off --time-limit 0";
    assert_eq!(
        run(&format!("compare - {options} --runs 1 --format json"), &board).json()["presses"],
        4
    );
    assert_eq!(run(&format!("{options} --format count"), &board).expect(0), "4\n");
}
