//! What to type next: help for a library error, in terms of this command's options.
//!
//! Advice names only options that the failing command has.

use itertools::Itertools;

use crate::support::error::{Error, Limit, Mistake, ReadError, Refusal};

/// The options for reading that a command has, which its advice may name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum InputOptions {
    RulesOnly,
    /// The rule options, and `--size`, `--field`, `--on` and `--off`.
    Reading,
    /// All of those, and `--batch`.
    Batches,
}

/// The mistake, with a help that uses an option where there is one.
pub(super) fn with_option_help(error: ReadError, input_options: InputOptions) -> ReadError {
    let can_read = input_options >= InputOptions::Reading;
    match error.mistake() {
        Mistake::UnknownSymbol if can_read => error.with_hint(
            "for other symbols, name the lit symbol with --on, or the dark one with --off",
        ),
        Mistake::StateTooHigh(state) => error.with_hint(&format!("or give the number of states with --states (at least {}), or with --symbols if they do not count from 0", state + 1)),
        Mistake::CountsFromOne(states) => error.with_hint(&format!("if yours count from 1, add --symbols {}", (1..=states).join(","))),
        Mistake::EdgeList => error.with_help("add --from edges, --from dimacs or --from graph6; for a list of lit cells, --from cells".into()),
        Mistake::CountsFromZero => error.with_hint("if yours count from 0, add --base 0"),
        Mistake::NeedsField if can_read => error.with_hint("or name the board's field with --field, which leaves out the others; --size cuts a flat run"),
        Mistake::NeedsSize(cells) if can_read => {
            let side = cells.isqrt();
            let square = format!("add --size {side}x{side} to cut it into rows");
            let rows =
                if cells >= 9 && side * side == cells { &square } else { "put `/` between rows" };
            error.with_help(format!("{rows}, or --size 1x{cells} to keep it"))
        }
        Mistake::UnclearSize(rows, cols) if can_read => {
            error.with_hint(&format!("or give it with --size, as in --size {rows}x{cols}"))
        }
        Mistake::SecondBoard if input_options == InputOptions::Batches => {
            error.with_hint("to solve several boards, add --batch")
        }
        _ => error,
    }
}

/// The error's message, with its help.
pub(super) fn explain(error: &Error) -> String {
    let help = match error {
        Error::Refused(refusal) => help_for_refusal(*refusal),
        Error::PastLimit(limit) => help_for_limit(*limit).map(String::from),
        _ => None,
    };
    help.map_or_else(|| error.to_string(), |help| format!("{error}; {help}"))
}

fn help_for_refusal(refusal: Refusal) -> Option<String> {
    let help = match refusal {
        Refusal::BrokenOffBoard { rows, cols, .. } => {
            return Some(format!(
                "give --forbid a row from 1 to {rows} and a column from 1 to {cols}, or one less with --base 0"
            ));
        }
        Refusal::SymbolCount { .. } => "leave out --states",
        Refusal::NoSuchGoal => {
            "give --goal off, on, same, a state, cells such as 101/000 that fill the board, or a board file that exists"
        }
        Refusal::NetSize { .. } | Refusal::OutsideNet { .. } => {
            "put the top face above the second of four, the bottom face below it, and `_` elsewhere"
        }
        Refusal::PatternOnShape => "leave out --pattern",
        Refusal::NamedButtons => "leave out --forbid, and remove the button from the file",
        Refusal::OwnWiring => "leave out --wrap, --shape and --pattern",
        Refusal::OwnStates { .. } => "leave out --states, and give --symbols one for each",
        Refusal::GoalSize { .. } => "give --goal a board of the same size",
        Refusal::GoalHole { .. } => "write `_` at the same cells in both",
        Refusal::OnlyDoesNotFit => "leave out --only",
        Refusal::OrderMatters => {
            "leave out --only, which solve, check and generate take, though not with SAT, --all, --one-solution, --proof or --checkpoint"
        }
        Refusal::NotAGraph => {
            "leave out --open and --lights, or name the graph's format with --from"
        }
        Refusal::LightCount { .. } => "correct --lights",
        Refusal::Costs => "remove the costs",
        Refusal::AlwaysTies { .. } => "ask for fewer presses, or leave out --one-solution",
        Refusal::ParTooHigh { .. } => "ask for fewer",
        Refusal::TooFewBoards { most: 0, .. } => "ask for fewer presses, or other rules",
        Refusal::TooFewBoards { .. } => "lower --count",
        _ => return None,
    };
    Some(help.into())
}

fn help_for_limit(limit: Limit) -> Option<&'static str> {
    Some(match limit {
        Limit::SatCells { .. } | Limit::SatCoefficients { .. } => {
            "use a smaller board, or `lightsout solve --engine algebra`"
        }
        Limit::SatClauses { .. } => {
            "try --card adder or a smaller board, or `lightsout solve --engine algebra`"
        }
        Limit::SatUnaryCost { .. } => "use --card adder",
        Limit::HistogramBoards { .. } => "use a smaller size, or leave out --histogram",
        Limit::OrderedLights { .. } => "use a smaller board, or leave out --only",
        Limit::DrawnCells { .. } => "use --format grid",
        Limit::Levels { .. } => "lower --count",
        _ => return None,
    })
}
