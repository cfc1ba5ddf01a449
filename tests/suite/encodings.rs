//! The SAT options, `compare` and `--proof`, as far as they can be tested without other solvers.

use itertools::{Itertools, iproduct};

use crate::run::{Scratch, given_enough_time, names_in, run};

/// The values that `option` takes, as the program itself lists them.
pub fn choices(option: &str) -> Vec<String> {
    let refusal = run(&format!("{option} ?"), "").stderr;
    let list = refusal.split_once("[possible values: ").unwrap().1.split_once(']').unwrap().0;
    list.split(", ").map(String::from).collect()
}

/// The options for each setup. A new encoding is in here as soon as it is in its table.
pub fn every_setup() -> Vec<String> {
    iproduct!(choices("--xor"), choices("--card"), choices("--search"), choices("--presolve"))
        .map(|(xor, card, search, presolve)| {
            format!("--xor {xor} --card {card} --search {search} --presolve {presolve}")
        })
        .collect()
}

#[test]
fn all_setups_print_the_same_bytes() {
    let names = [
        "example.txt",
        "hardest.txt",
        "ties.txt",
        "dark.txt",
        "unsolvable.txt",
        "rectangle.txt",
        "ring.txt",
        "levers.toml",
        "statues.toml",
    ];
    let files = names.map(|name| format!("boards/{name}")).join(" ");
    let expected = run(&format!("{files} --engine algebra"), "").expect(1);
    for setup in every_setup() {
        assert_eq!(run(&format!("{files} {setup}"), "").expect(1), expected, "{setup}");
    }
}

#[test]
fn the_engine_follows_the_board_and_the_options() {
    for (args, engine) in [
        ("boards/example.txt", "sat"),
        ("boards/nine.txt", "algebra"),
        ("boards/nine.txt --card adder", "sat"),
        ("--batch boards/example.txt", "algebra"),
    ] {
        assert!(
            run(&format!("{args} --stats"), "").stderr.starts_with(&format!("engine: {engine}\n")),
            "{args}"
        );
    }
    run("boards/example.txt --engine algebra --xor tree", "").refused(&["--engine sat"]);
    run("boards/example.txt --card unary", "")
        .refused(&["totalizer, sequential, sorter, adder, modulo, ranked"]);
    run("--all-lit 200 --presolve off", "").refused(&["too large", "--card adder"]);
    run("encode - --to cnf --at-most 9000", crate::model::scrambled(200, 200, 1))
        .refused(&["too large"]);
}

#[test]
fn compare_gives_a_row_for_each_board_and_setup() {
    let outcome = run(
        "compare boards/example.txt boards/unsolvable.txt --xor all --card all --search all --presolve all --runs 1 --format json",
        "",
    );
    let (rows, setups) = (outcome.json_lines(), every_setup().len());
    assert!(setups >= 90);
    assert_eq!((outcome.code, rows.len()), (1, 2 * setups));
    assert!(rows[..setups].iter().all(|row| row["presses"] == 11 && row["status"] == "optimal"));
    assert!(
        rows[setups..].iter().all(|row| row["presses"].is_null() && row["status"] == "unsolvable")
    );
    assert!(
        rows[..setups]
            .iter()
            .map(|row| ["xor", "card", "search", "presolve"].map(|key| row[key].to_string()))
            .all_unique()
    );
    assert!(!run("compare boards/example.txt --runs 1", "").expect(0).contains("* best"));
    roxmltree::Document::parse(
        &run("compare boards/example.txt boards/ties.txt --format svg", "").expect(0),
    )
    .unwrap();
}

#[test]
fn a_summary_has_a_row_for_each_setup_with_the_best_first() {
    let compare =
        "compare boards/example.txt boards/nine.txt boards/ties.txt --card all --presolve on";
    let rows = run(&format!("{compare} --summary --format json"), "").json_lines();
    assert_eq!(rows.iter().map(|row| row["card"].to_string()).unique().count(), 6);
    assert!(rows.iter().all(|row| row["boards"] == 3 && row["proven"] == 3));
    assert!(rows.iter().map(|row| row["par2"].as_f64().unwrap()).is_sorted());
    run(&format!("{compare} --summary --format svg"), "").refused(&["leave out --summary"]);
}

#[test]
fn the_ranked_counter_is_the_default_with_presolve_and_saves_conflicts() {
    let rows =
        run("compare --sizes 23 --presolve on --runs 1 --time-limit 0 --format json", "").json();
    assert_eq!((&rows["card"], &rows["presses"]), (&"ranked".into(), &231.into()));
    // An ordinary totalizer takes about one for each of the 2¹⁴ solutions.
    assert!(rows["conflicts"].as_u64().unwrap() < 4000, "{rows}");
    let encode = |card: &str| {
        run(&format!("encode --all-lit 9 --presolve on --to cnf --at-most 25 {card}"), "").expect(0)
    };
    assert_eq!(encode(""), encode("--card totalizer"));
    assert_ne!(encode(""), encode("--card ranked"));
}

#[test]
fn compare_stops_a_run_at_its_limit_and_goes_on() {
    let compare =
        "compare boards/large.txt boards/single.txt --card totalizer --runs 1 --format json";
    let outcome = given_enough_time(|seconds| {
        Some(run(&format!("{compare} --time-limit {seconds}"), ""))
            .filter(|outcome| outcome.stdout.contains("optimal"))
    });
    assert_eq!(
        outcome.json_lines().iter().map(|row| row["status"].as_str().unwrap()).collect_vec(),
        ["stopped", "optimal"]
    );
    assert_eq!(outcome.code, 3);
}

#[test]
fn a_proof_is_written_whole_or_not_at_all() {
    let scratch = Scratch::new();
    let prove =
        |args: &str, folder: &str| run(&format!("{args} --proof {}", scratch.path(folder)), "");
    prove("boards/example.txt", "whole").expect(0);
    assert_eq!(names_in(&scratch.path("whole")), ["formula.cnf", "proof.drat"]);
    let formula = std::fs::read_to_string(scratch.path("whole/formula.cnf")).unwrap();
    assert_eq!(formula, run("encode boards/example.txt --to cnf --at-most 10", "").expect(0));
    let stopped = given_enough_time(|seconds| {
        let outcome = prove(&format!("--all-lit 25 --time-limit {seconds}"), "stopped");
        Some(outcome).filter(|outcome| outcome.stderr.contains("the proof was not finished"))
    });
    stopped.expect(3);
    assert_eq!(names_in(&scratch.path("stopped")), [""; 0]);
    assert!(prove("boards/dark.txt", "dark").stderr.contains("nothing to prove"));
    assert_eq!(names_in(&scratch.path("")), ["stopped", "whole"]);
    assert_eq!(prove("boards/example.txt", "whole/formula.cnf").code, 2);
}
