//! What a newcomer meets first: the short help, and the example that does the whole job.

use itertools::iproduct;

use crate::model::scrambled;
use crate::run::{command, feed, run};

#[path = "../../examples/sat.rs"]
#[expect(dead_code, reason = "its `main` is for `cargo run --example`")]
mod example;

#[test]
fn each_short_help_fits_a_screen_and_the_long_one_has_everything() {
    for name in ["", "solve", "check", "show", "generate", "analyze", "compare", "encode"] {
        let short = feed(command(&format!("{name} -h")).env("COLUMNS", "80"), "").expect(0);
        assert!(short.lines().count() <= 40, "{short}");
        assert!(
            short.lines().take(5).any(|line| line.starts_with("  ") && line.contains("lightsout"))
        );
        let long = run(&format!("{name} --help"), "").expect(0);
        assert!(long.contains("--pattern <PATTERN>") && long.contains("Examples:"), "{long}");
    }
    assert!(run("man", "").expect(0).contains("A broken button"));
}

#[test]
fn the_example_prints_what_the_command_does() {
    for (rows, cols, seed) in iproduct!(1..=5, 2..=5, 0..2) {
        let digits = scrambled(rows, cols, seed);
        let (size, board) = digits.split_once('\n').unwrap();
        let board = board.replace('0', "B").replace('1', "W");
        assert_eq!(
            example::answer(&board).unwrap(),
            run(&format!("--size {size}"), &board).expect(0)
        );
    }
    assert_eq!((example::answer("WB"), run("", "WB").code), (Err("there is no solution"), 1));
    assert!(["", "WB\nW", "WX"].map(example::answer).iter().all(Result::is_err));
}
