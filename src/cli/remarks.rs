//! What `solve` says on standard error beside an answer.

use std::time::Duration;

use super::exit::{note_line, print_to_stderr, stopped_line};
use super::rerun::Unfinished;
use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Answer, Completeness, Status, Wanted};
use crate::report::describe_bounds;
use crate::sat::Call;
use crate::solve::Options;
use crate::support::checkpoint::{Checkpoint, Ending};
use crate::support::simd::Isa;
use crate::support::stats::{SatStats, Stats};
use crate::support::text::counted;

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
    if let Some(SatStats {
        xor,
        card,
        search,
        presolve,
        vars,
        clauses,
        calls,
        tie_calls,
        conflicts,
        ..
    }) = stats.sat.as_deref()
    {
        [("xor", xor), ("card", card), ("search", search), ("presolve", presolve)]
            .iter()
            .for_each(|(key, name)| add(key, name));
        [("vars", vars), ("clauses", clauses), ("calls", calls), ("tie_calls", tie_calls)]
            .iter()
            .for_each(|(key, count)| add(key, count));
        conflicts.inspect(|conflicts| add("conflicts", conflicts));
    } else {
        stats.nullity.inspect(|nullity| add("nullity", nullity));
        stats.method.inspect(|method| add("method", method));
        stats.parts.inspect(|parts| add("parts", parts));
        add("simd", &Isa::best().name());
    }
    add("status", &answer.status().name());
    add("lower_bound", &answer.lower_bound());
    answer.presses().inspect(|presses| add("presses", presses));
    add("seconds", &format_args!("{:.6}", elapsed.as_secs_f64()));
    lines
}

/// What a search that stopped early knows, and what might finish it. `board` introduces them.
#[inline]
pub(super) fn stop_line(
    puzzle: &Puzzle,
    answer: &Answer,
    options: &Options,
    board: &str,
    unfinished: Option<Unfinished>,
) -> Option<String> {
    if let Some(ties) = answer.ties() {
        let note = match (ties.completeness, options.wanted) {
            (Completeness::Complete, _) | (_, Wanted::Minimum) => return None,
            (Completeness::Cut, _) => format!("there are more minimal solutions than the first {} listed", ties.others.len() + 1),
            (_, Wanted::All(_)) => "the minimum is proven, but the search stopped before it had listed every solution".into(),
            _ => "the minimum is proven, but the search stopped before it knew which of the shortest solutions comes first".into(),
        };
        return Some(note_line(format_args!("{board}{note}")));
    }
    let advice = || match unfinished {
        Some(unfinished) if unfinished.has_checkpoint || !options.cancel.is_cancelled() => {
            format!("\nhelp: {}", unfinished.advice())
        }
        _ if options.cancel.is_cancelled() => String::new(),
        _ if options.uses_sat(puzzle) => {
            "\nhelp: try --engine algebra, or a longer --time-limit".into()
        }
        _ => {
            "\nhelp: a longer --time-limit may narrow that; --any gives a solution without a search"
                .into()
        }
    };
    (answer.status() == Status::Stopped).then(|| {
        stopped_line(format_args!("{board}{}{}", describe_bounds(puzzle, answer), advice()))
    })
}

/// Why a search with a checkpoint stopped, where it was not just for lack of time.
pub(super) fn checkpoint_line(
    checkpoint: &Checkpoint,
    puzzle: &Puzzle,
    answer: &Answer,
) -> Option<String> {
    Some(match checkpoint.ending() {
        Some(Ending::Share { stage, left, units }) => stopped_line(format_args!(
            "this shard is done, and {stage} has {left} of {} left; {}\nhelp: run the shards again, or leave out --shard to do the rest",
            counted(units, "work unit"),
            describe_bounds(puzzle, answer)
        )),
        Some(Ending::OutOfMemory) => {
            note_line("the search needs longer lists than it has memory for")
        }
        None if answer.status() == Status::Stopped && !checkpoint.was_used() => note_line(
            "nothing was saved: only the class split keeps a checkpoint, and this search did not reach it",
        ),
        _ => return None,
    })
}

/// A line of `--trace`.
pub(super) fn trace(call: &Call) {
    print_to_stderr(&format!("{call}\n"));
}
