//! What makes the figures of `compare` fit for a paper, and counters that are commands.

use itertools::Itertools;
use serde_json::Value;

use crate::run::{Outcome, Scratch, command, feed, given_enough_time, names_in, run};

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

/// Compares the totalizer with a counter that is this shell function of N and K, on the lit 3×3.
#[cfg(unix)]
fn with_counter(body: &str, time_limit: &str) -> Outcome {
    let mut compare = command("compare --sizes 3 --runs 2 --format json --time-limit");
    feed(compare.args([time_limit, "--card", &format!("mine=f() {{ {body}; }}; f,totalizer")]), "")
}

#[cfg(unix)]
#[test]
fn a_command_is_a_counter() {
    // Every set of K + 1 variables has a false one.
    let pairwise = "awk -v n=$1 -v k=$2 'function all(from, left, clause) { \
        if (!left) print clause 0; else if (from <= n) { all(from + 1, left - 1, clause (-from) \" \"); \
        all(from + 1, left, clause) } } BEGIN { all(1, k + 1, \"\") }'";
    let scratch = Scratch::new();
    let counter = format!("mine=sh {}", scratch.write("counter.sh", pairwise));
    let rows =
        feed(command("compare --sizes 3 --search all --format json --card").arg(&counter), "");
    assert_eq!(
        rows.json_lines().iter().map(|row| &row["presses"]).join(" "),
        "5 5 5 5",
        "{}",
        rows.stderr
    );
    let formula = feed(command("encode --all-lit 3 --to cnf --at-most 7 --card").arg(&counter), "");
    assert_eq!(formula.expect(0).lines().filter(|line| line.matches('-').count() == 8).count(), 9);
}

#[cfg(unix)]
#[test]
fn a_faulty_counter_gets_a_row_and_a_message() {
    for (body, status, message) in [
        ("echo no such thing >&2; exit 3", "error", "no such thing"),
        ("echo hello", "error", "no literal"),
        ("true", "error", "no clause"),
        ("echo 1 2", "error", "last clause"),
        ("echo 1 -1 0", "error", "let a count above"),
    ] {
        let outcome = with_counter(body, "0");
        let statuses = outcome.json_lines().iter().map(|row| row["status"].clone()).collect_vec();
        assert_eq!(
            (outcome.code, statuses),
            (2, vec![status.into(), Value::from("optimal")]),
            "{body}"
        );
        assert!(outcome.stderr.contains(message), "{body}: {}", outcome.stderr);
    }
    // This one refutes every bound, so the first model passes for the best.
    let mut compare = command("compare boards/nine.txt --format json --runs 1 --card");
    let outcome = feed(compare.arg("strict=f() { echo 1 0 -1 0; }; f"), "");
    assert_eq!((outcome.code, &outcome.json()["status"]), (2, &"wrong".into()));
}

#[cfg(unix)]
#[test]
fn a_counter_that_hangs_is_an_error_and_leaves_no_process() {
    let scratch = Scratch::new();
    let fifo = scratch.path("fifo");
    feed(&mut crate::run::shell(&format!("mkfifo {fifo}")), "").expect(0);
    let reader = std::thread::spawn({
        let fifo = fifo.clone();
        // The pipe ends only when the counter's child has.
        move || std::fs::read_to_string(fifo).unwrap()
    });
    let outcome = given_enough_time(|seconds| {
        let body = format!("(touch {fifo}.started; sleep 100; echo outlived) 1<> {fifo} & wait");
        let outcome = with_counter(&body, &seconds.to_string());
        std::fs::exists(format!("{fifo}.started")).unwrap().then_some(outcome)
    });
    assert_eq!(outcome.json_lines()[0]["status"], "error");
    assert!(outcome.stderr.contains("within the time limit"), "{}", outcome.stderr);
    assert_eq!(reader.join().unwrap(), "");
}
