//! What to type next: the cure for a library error, in terms of this command's options.
//!
//! Invariant: advice names only options that the failing command has.

use crate::support::error::{Error, Limit, Refusal};

/// The error's message, with its cure.
pub(super) fn explain(error: &Error) -> String {
    let cure = match error {
        Error::Refused(refusal) => cure_refusal(*refusal),
        Error::PastLimit(limit) => cure_limit(*limit).map(String::from),
        _ => None,
    };
    cure.map_or_else(|| error.to_string(), |cure| format!("{error}; {cure}"))
}

fn cure_refusal(refusal: Refusal) -> Option<String> {
    let cure = match refusal {
        Refusal::BrokenOffBoard { rows, cols, .. } => {
            return Some(format!(
                "give --forbid a row from 1 to {rows} and a column from 1 to {cols}"
            ));
        }
        Refusal::NamedButtons => "leave out --forbid, and remove the button from the file",
        Refusal::OwnWiring => "leave out --wrap and --pattern",
        Refusal::OwnStates { .. } => "leave out --states",
        Refusal::GoalSize { .. } => "give --goal a board of the same size",
        Refusal::GoalHole { .. } => "write `_` at the same cells in both",
        Refusal::Costs => "remove the costs",
        Refusal::ParTooHigh { .. } => "ask for fewer",
        Refusal::TooFewBoards { most: 0, .. } => "ask for fewer presses, or other rules",
        Refusal::TooFewBoards { .. } => "lower --count",
        _ => return None,
    };
    Some(cure.into())
}

fn cure_limit(limit: Limit) -> Option<&'static str> {
    Some(match limit {
        Limit::SatCells { .. } | Limit::SatCoefficients { .. } => {
            "use a smaller board, or `lightsout solve --engine algebra`"
        }
        Limit::SatClauses { .. } => {
            "try --card adder or a smaller board, or `lightsout solve --engine algebra`"
        }
        Limit::SatUnaryCost { .. } => "use --card adder",
        Limit::HistogramBoards { .. } => "use a smaller size, or leave out --histogram",
        Limit::Levels { .. } => "lower --count",
        _ => return None,
    })
}
