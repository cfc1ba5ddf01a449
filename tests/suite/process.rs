//! The program as a process: pipes, signals and children. Other solvers are played by scripts.

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::process::Child;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::model::scrambled;
use crate::run::{Outcome, Scratch, command, feed, names_in, run};

/// Returns once the program has read from its input, by which time it handles signals: the
/// padding is more than a pipe holds.
fn start_and_send(args: &str, board: &str) -> Child {
    let mut child = command(args).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(("\n".repeat(1 << 21) + board).as_bytes()).unwrap();
    child
}

fn interrupt(child: &Child) {
    std::thread::sleep(Duration::from_millis(700));
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    for (options, side) in [("--engine sat", 39), ("--engine algebra", 159), ("--batch", 159)] {
        let mut child = start_and_send(
            &format!("--time-limit 0 --format count {options}"),
            &scrambled(side, side, 1),
        );
        drop(child.stdin.take());
        interrupt(&child);
        let outcome = Outcome::from(child.wait_with_output().unwrap());
        assert!(
            outcome.code == 3
                && outcome.stdout.contains("..")
                && outcome.stderr.starts_with("stopped:"),
            "{options}: {}",
            outcome.stderr
        );
    }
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
fn an_endless_stream_of_nuls_ends_even_a_batch() {
    run("/dev/zero", "").refused(&["not text"]);
    run("check boards/example.txt /dev/zero", "").refused(&["line 1"]);
    assert_eq!(run("--batch /dev/zero", "").code, 2);
    assert_eq!(run("--batch /dev/urandom", "").code, 2);
}

/// Compares varisat with a `cadical` that is this shell script, or that is missing.
fn compare_with(script: Option<&str>, scratch: &Scratch) -> Outcome {
    if let Some(script) = script {
        let path = scratch.write("cadical", format!("#!/bin/sh\nPATH=/bin:/usr/bin\n{script}\n"));
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command =
        command("compare boards/example.txt --solver cadical,varisat --time-limit 2 --format json");
    feed(command.env("PATH", scratch.path("")).env("TMPDIR", scratch.path("")), "")
}

#[test]
fn a_faulty_solver_gets_a_message_and_the_other_rows_still_run() {
    let faults = [
        (None, "not on PATH"),
        (Some("kill -SEGV $$"), "failed"),
        (Some("echo out of luck >&2; exit 1"), "| out of luck"),
        (Some("echo hello"), "no verdict"),
        (Some("exec yes"), "cadical"),
        (Some("echo 's SATISFIABLE'; echo 'v 1 0'; exit 10"), "does not satisfy"),
        (Some("echo 's UNSATISFIABLE'; exit 20"), "disagree"),
    ];
    for (script, message) in faults {
        let outcome = compare_with(script, &Scratch::new());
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
    let mut compare = command("compare boards/example.txt --solver");
    let table =
        feed(compare.arg(format!("{liar},varisat")).env("TMPDIR", scratch.path("")), "").expect(2);
    let rows: Vec<_> = table.lines().collect();
    assert!(
        rows[1].contains("liar") && rows[1].ends_with("wrong") && rows[2].ends_with("* best"),
        "{table}"
    );
    assert_eq!(names_in(&scratch.path("")), [""; 0]);
}

#[test]
fn a_search_under_nohup_outlives_a_hang_up() {
    let script = "trap '' HUP; \"$0\" --all-lit 159 --time-limit 1 --format count & sleep 0.3; kill -HUP $!; sleep 0.1; kill -HUP $!; wait $!";
    let outcome = feed(
        std::process::Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_lightsout")]),
        "",
    );
    assert!(outcome.code == 3 && outcome.stderr.contains("help:"), "{}", outcome.stderr);
}

#[test]
fn a_proof_past_the_limit_on_file_size_leaves_nothing() {
    let scratch = Scratch::new();
    let script =
        format!("ulimit -f 4; exec \"$0\" boards/example.txt --proof {}", scratch.path(""));
    let outcome = feed(
        std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_lightsout")]),
        "",
    );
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
    let pulse = scratch.path("pulse");
    let outcome = compare_with(
        Some(&format!("(while sleep 0.05; do echo >> {pulse}; done) & wait")),
        &scratch,
    );
    assert_eq!((outcome.code, outcome.json_lines()[0]["status"].as_str()), (3, Some("stopped")));
    assert_eq!(names_in(&scratch.path("")), ["cadical", "pulse"]);
    let beats = std::fs::read(&pulse).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(std::fs::read(&pulse).unwrap(), beats);
}

#[cfg(target_os = "linux")]
#[test]
fn a_refused_allocation_ends_in_an_answer_or_a_message() {
    for (args, codes) in
        [("--all-lit 79 --time-limit 3 --threads 2", [0, 3]), ("--all-lit 2000 --wrap", [2, 2])]
    {
        let script = format!("ulimit -v 150000; exec \"$0\" {args} --format count");
        let outcome = feed(
            std::process::Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_lightsout")]),
            "",
        );
        assert!(codes.contains(&outcome.code), "{args}: {}", outcome.stderr);
    }
}
