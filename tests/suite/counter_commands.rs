//! Counters that are commands, which `--card NAME=COMMAND` brings in.

use itertools::Itertools;
use serde_json::Value;

use crate::run::{Outcome, Scratch, command, feed, given_enough_time, shell};

/// Compares the totalizer with a counter that is this shell function of N and K, on the lit 3×3.
fn with_counter(body: &str, time_limit: &str) -> Outcome {
    let mut compare = command("compare --sizes 3 --runs 2 --format json --time-limit");
    feed(compare.args([time_limit, "--card", &format!("mine=f() {{ {body}; }}; f,totalizer")]), "")
}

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

#[test]
fn a_counter_that_hangs_is_an_error_and_leaves_no_process() {
    let scratch = Scratch::new();
    let fifo = scratch.path("fifo");
    feed(&mut shell(&format!("mkfifo {fifo}")), "").expect(0);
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
