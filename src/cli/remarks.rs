//! What `solve` says on standard error beside an answer.

use std::time::Duration;

use super::exit::stopped_line;
use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Answer, Status};
use crate::report::describe_bounds;
use crate::solve::Options;
use crate::support::simd::Isa;
use crate::support::stats::{SatStats, Stats};

/// The lines of `--stats`.
pub(super) fn stats_lines(
    puzzle: &Puzzle,
    answer: &Answer,
    stats: &Stats,
    elapsed: Duration,
) -> String {
    let mut lines = String::new();
    let mut add = |key: &str, value: &dyn std::fmt::Display| lines += &format!("{key}: {value}\n");
    add("engine", if stats.sat.is_some() { &"sat" } else { &"algebra" });
    add("rows", &puzzle.size.rows);
    add("cols", &puzzle.size.cols);
    if let Some(SatStats { xor, card, search, presolve, vars, clauses, calls }) =
        stats.sat.as_deref()
    {
        [("xor", xor), ("card", card), ("search", search), ("presolve", presolve)]
            .iter()
            .for_each(|(key, name)| add(key, name));
        [("vars", vars), ("clauses", clauses), ("calls", calls)]
            .iter()
            .for_each(|(key, count)| add(key, count));
    } else {
        stats.nullity.inspect(|nullity| add("nullity", nullity));
        stats.method.inspect(|method| add("method", method));
        add("simd", &Isa::best().name());
    }
    add("status", &answer.status().name());
    add("lower_bound", &answer.lower_bound());
    answer.presses().inspect(|presses| add("presses", presses));
    add("seconds", &format_args!("{:.6}", elapsed.as_secs_f64()));
    lines
}

/// The bounds of a search that stopped early, and what might finish it. `board` introduces them.
#[inline]
pub(super) fn stop_line(
    puzzle: &Puzzle,
    answer: &Answer,
    options: &Options,
    board: &str,
) -> Option<String> {
    let advice = || match () {
        _ if options.cancel.is_cancelled() => "",
        _ if options.uses_sat(puzzle) => "\nhelp: try --engine algebra, or a longer --time-limit",
        _ => {
            "\nhelp: a longer --time-limit may narrow that; --any gives a solution without a search"
        }
    };
    (answer.status() == Status::Stopped).then(|| {
        stopped_line(format_args!("{board}{}{}", describe_bounds(puzzle, answer), advice()))
    })
}
