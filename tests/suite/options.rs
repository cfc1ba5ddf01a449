//! An option holds whichever way a puzzle is solved.

use itertools::Itertools;

use crate::run::{Scratch, given_enough_time, run};
use crate::search::twins;

#[test]
fn a_checkpoint_leaves_the_sparse_method_on() {
    let tree = (1..9841).map(|vertex| format!("{} {vertex}\n", (vertex - 1) / 3)).join("");
    let scratch = Scratch::new();
    for checkpoint in [String::new(), format!("--checkpoint {}", scratch.path("tree"))] {
        let args = format!("--from edges --format count --time-limit 0 {checkpoint}");
        assert_eq!(run(&args, &tree).expect(0), "2271\n");
    }
}

/// The batch waits for more on its standard input, so the process is still there to be measured.
#[cfg(target_os = "linux")]
#[test]
fn the_trellis_keeps_to_the_memory_given() {
    use std::io::{BufRead, BufReader};
    let args =
        "--batch --format count --memory 64M --time-limit 2 tests/inputs/costs-200-buttons.toml -";
    let mut child = crate::run::command(args).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.wait().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    assert!(peak.trim_end_matches("kB").trim().parse::<u32>().unwrap() < 64 << 10, "{peak}");
}

#[test]
fn a_forecast_allows_for_too_little_memory() {
    given_enough_time(|seconds| {
        let outcome = run(&format!("--all-lit 95 --memory 10M --time-limit {seconds}"), "");
        assert_eq!(outcome.code, 3);
        outcome.stderr.contains("needs more memory").then_some(())
    });
}

#[test]
#[cfg_attr(not(feature = "peer-tests"), ignore = "it searches for seconds, so only CI runs it")]
fn the_hardest_board_is_the_same_with_any_memory() {
    for memory in ["10M", "64G"] {
        let args = format!(
            "analyze --size 6 --wrap --hardest --format json --time-limit 0 --memory {memory}"
        );
        let facts = run(&args, "").json();
        assert!(facts["most_presses"] == 14 && facts["most_presses_bound"] == 14, "{facts}");
    }
}

#[test]
fn a_list_that_runs_out_of_time_is_cut_and_says_so() {
    given_enough_time(|seconds| {
        let outcome = run(&format!("--all --time-limit {seconds}"), twins(1000));
        assert_eq!(outcome.code, 3);
        let lines = outcome.stdout.lines().collect_vec();
        // It is cut by an estimate of the time to write it, so a fast machine cuts it too.
        assert!(lines.len() as f64 <= (seconds + 0.2) * 1e4, "{}", lines.len());
        assert!(lines.iter().all_unique() && outcome.stderr.contains("stopped before"));
        (lines.len() > 1).then_some(())
    });
}

#[test]
fn compare_refuses_an_order_of_presses_before_it_makes_boards() {
    run("compare --sizes 8 --only lit", "").refused(&["order"]);
}

#[test]
fn encode_reads_a_pipe_without_a_dash() {
    assert_eq!(
        run("encode --to cnf", "WB\nBW\n").expect(0),
        run("encode --to cnf -", "WB\nBW\n").expect(0)
    );
}
