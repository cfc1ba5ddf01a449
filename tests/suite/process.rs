//! The program as a process: pipes, signals and children. Other solvers are played by scripts.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::model::scrambled;
use crate::run::{Outcome, Scratch, command, feed, given_enough_time, names_in, run, shell};
use crate::search::twins;

/// Returns once the program has read from its input, by which time it handles signals: the
/// padding is more than a pipe holds.
fn send(child: &mut Child, board: &str) {
    let padding = format!("{:1023}\n", "").repeat(1 << 11);
    child.stdin.as_mut().unwrap().write_all((padding + board).as_bytes()).unwrap();
}

fn start_and_send(args: &str, board: &str) -> Child {
    let mut child = command(args).spawn().unwrap();
    send(&mut child, board);
    child
}

fn interrupt(child: &Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    for (options, side) in [("--engine sat", 61), ("--engine algebra", 159), ("--batch", 159)] {
        let outcome = given_enough_time(|seconds| {
            let args = format!("--time-limit 0 --format count {options}");
            let mut child = start_and_send(&args, &scrambled(side, side, 1));
            drop(child.stdin.take());
            // If that was too soon, the next try waits longer.
            std::thread::sleep(Duration::from_secs_f64(seconds));
            interrupt(&child);
            let outcome = Outcome::from(child.wait_with_output().unwrap());
            assert_eq!(outcome.code, 3, "{options}: {}", outcome.stderr);
            // Until the board has been read, there is nothing to print.
            Some(outcome).filter(|outcome| !outcome.stdout.is_empty())
        });
        assert!(
            outcome.stdout.contains("..") && outcome.stderr.starts_with("stopped:"),
            "{options}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn a_minimum_that_is_proven_before_its_tie_is_optimal_with_a_note() {
    // Presolve shows the count to be constant, and listing 2⁴⁰ ties takes a call for each. The
    // trace of those calls fills the pipe, so the list cannot end while nothing is read.
    let mut child = start_and_send("--all --presolve on --trace --format json", &twins(40));
    drop(child.stdin.take());
    let mut trace = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(trace.any(|line| line.contains("purpose=tie")));
    interrupt(&child);
    let rest = std::thread::spawn(|| trace.last());
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    let answer = outcome.json();
    assert_eq!((&answer["status"], &answer["presses"]), (&json!("optimal"), &json!(40)));
    assert_eq!((outcome.code, &answer["first_of_ties"]), (3, &json!(false)));
    assert!(rest.join().unwrap().unwrap().starts_with("note: the minimum is proven"));
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    for options in ["-", "--batch"] {
        let mut child = start_and_send(options, "");
        let _still_open = child.stdin.take();
        interrupt(&child);
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let scratch = Scratch::new();
    let batch = format!("--batch {}", scratch.write("many.txt", "WW\nWW\n\n".repeat(100_000)));
    for args in [
        "--all-lit 500",
        &batch,
        "encode boards/large.txt --to cnf --at-most 600",
        "generate --size 30 --count 900",
    ] {
        let mut child = command(args).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let outcome = Outcome::from(child.wait_with_output().unwrap());
        assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""), "{args}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    let commands = [
        "boards/example.txt",
        "--batch boards/example.txt",
        "encode boards/large.txt --to cnf",
        "analyze --size 5",
        "man",
        "completions bash",
        "--help",
    ];
    for args in commands {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        Outcome::from(command(args).stdout(full).output().unwrap()).refused(&["cannot write"]);
    }
}

#[test]
#[cfg_attr(not(feature = "peer-tests"), ignore = "it reads up to the limit, so only CI runs it")]
fn an_endless_stream_of_nuls_ends_even_a_batch() {
    run("/dev/zero", "").refused(&["line 1", "the limit"]);
    run("check boards/example.txt /dev/zero", "").refused(&["line 1"]);
    assert_eq!(run("--batch /dev/zero", "").code, 2);
    let noise = run("--batch", b"\x01\xfe\n\n".repeat(1000));
    assert_eq!((noise.code, noise.stderr.matches("not text").count()), (2, 1));
}

/// Compares varisat with a `cadical` that is this shell script, or that is missing.
fn compare_with(script: Option<&str>, scratch: &Scratch) -> Command {
    if let Some(script) = script {
        let path = scratch.write("cadical", format!("#!/bin/sh\nPATH=/bin:/usr/bin\n{script}\n"));
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command =
        command("compare boards/example.txt --solver cadical,varisat --time-limit 0 --format json");
    command.env("PATH", scratch.path("")).env("TMPDIR", scratch.path(""));
    command
}

#[test]
fn a_faulty_solver_gets_a_message_and_the_other_rows_still_run() {
    let faults = [
        (None, "not on PATH"),
        (Some("kill -SEGV $$"), "failed"),
        (Some("echo out of luck >&2; exit 1"), "| out of luck"),
        (Some("echo hello"), "no verdict"),
        (Some("echo 's SATISFIABLE'; exit 10"), "no model"),
        (Some("exec yes"), "cadical"),
        (Some("echo 's SATISFIABLE'; echo 'v 1 0'; exit 10"), "does not satisfy"),
        (Some("echo 's UNSATISFIABLE'; exit 20"), "disagree"),
    ];
    for (script, message) in faults {
        let outcome = feed(&mut compare_with(script, &Scratch::new()), "");
        assert!(
            outcome.code == 2 && outcome.stderr.contains(message),
            "{script:?}: {}",
            outcome.stderr
        );
        assert_eq!(outcome.json_lines()[1]["presses"], 11);
    }
}

#[test]
fn a_named_command_gets_a_file_and_a_wrong_verdict_is_never_best() {
    let scratch = Scratch::new();
    let liar = "liar=f() { grep -q 'p cnf' \"$2\" && echo s UNSATISFIABLE; }; f a,b";
    let mut compare = command("compare boards/example.txt --summary --solver");
    let table =
        feed(compare.arg(format!("{liar},varisat")).env("TMPDIR", scratch.path("")), "").expect(2);
    let rows: Vec<_> = table.lines().collect();
    assert!(
        rows[1].starts_with("varisat") && rows[2].starts_with("liar") && !rows[2].contains("best"),
        "{table}"
    );
    assert_eq!(names_in(&scratch.path("")), [""; 0]);
}

#[test]
fn a_search_under_nohup_outlives_a_hang_up() {
    let mut nohup = shell("trap '' HUP; exec lightsout --time-limit 1 --format count");
    let mut child =
        nohup.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    send(&mut child, &scrambled(159, 159, 1));
    // It handles signals by now, and cannot end before its input does.
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    assert!(outcome.code == 3 && outcome.stderr.contains("help:"), "{}", outcome.stderr);
}

#[test]
fn a_proof_past_the_limit_on_file_size_leaves_nothing() {
    let scratch = Scratch::new();
    let script =
        format!("ulimit -f 4; exec lightsout boards/example.txt --proof {}", scratch.path(""));
    let outcome = feed(&mut shell(&script), "");
    assert!(
        outcome.code == 2 && outcome.stderr.contains("cannot write the proof"),
        "{}",
        outcome.stderr
    );
    assert_eq!(names_in(&scratch.path("")), [""; 0]);
}

#[test]
fn a_solver_that_hangs_is_killed_with_its_children_and_leaves_no_file() {
    let scratch = Scratch::new();
    let fifo = scratch.path("fifo");
    feed(&mut shell(&format!("mkfifo {fifo}")), "").expect(0);
    let script = format!("(sleep 100; echo outlived) > {fifo} & wait");
    let compare = compare_with(Some(&script), &scratch).spawn().unwrap();
    // This waits until the solver's child has started, and reading it waits until that has ended.
    let fifo = std::fs::File::open(fifo).unwrap();
    interrupt(&compare);
    let outcome = Outcome::from(compare.wait_with_output().unwrap());
    assert_eq!((outcome.code, outcome.json_lines()[0]["status"].as_str()), (3, Some("stopped")));
    assert_eq!(names_in(&scratch.path("")), ["cadical", "fifo"]);
    assert_eq!(std::io::read_to_string(fifo).unwrap(), "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_refused_allocation_ends_in_an_answer_or_a_message() {
    for (args, codes) in
        [("--all-lit 79 --time-limit 1 --threads 2", [0, 3]), ("--all-lit 2000 --wrap", [2, 2])]
    {
        let script = format!("ulimit -v 150000; exec lightsout {args} --format count");
        let outcome = feed(&mut shell(&script), "");
        assert!(codes.contains(&outcome.code), "{args}: {}", outcome.stderr);
    }
}
