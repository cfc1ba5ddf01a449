//! This program's own `json` and `steps` output, as the list of moves that it holds.
//!
//! Invariant: in `steps` a move stays on its line, so an error about it has the right place.

use itertools::Itertools;
use serde_json::Value;

use crate::puzzle::Numbered;
use crate::support::error::{Mistake, Place, ReadError};
use crate::support::text::printable;

/// The moves one to a line, if `text` is in either format.
pub(super) fn as_list(text: &str, puzzle: &Numbered) -> Result<Option<String>, ReadError> {
    let start = text.trim_start();
    if start.starts_with('{') && start[1..].trim_start().starts_with('"') {
        return from_json(text, puzzle).map(Some);
    }
    let is_steps = text.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'))
        == Some("Start:");
    Ok(is_steps.then(|| text.lines().map(|line| pressed_in(line).unwrap_or_default()).join("\n")))
}

/// The button in a line such as `Step 1 of 2: press 3,3`.
fn pressed_in(line: &str) -> Option<&str> {
    Some(line.strip_prefix("Step ")?.split_once(": press ")?.1)
}

fn from_json(text: &str, puzzle: &Numbered) -> Result<String, ReadError> {
    let help = "give one answer, as `--format json` prints it";
    let answer: Value = serde_json::from_str(text)
        .map_err(|error| Place::line(error.line()).error("this is not one JSON object", help))?;
    let moves = answer["moves"]
        .as_array()
        .ok_or_else(|| ReadError::unplaced("this object has no list of `moves`", help))?;
    if answer["base"] == 0 && puzzle.base != 0 {
        let error = ReadError::unplaced("these moves count from 0", "count them from 1");
        return Err(error.of_kind(Mistake::CountsFromZero));
    }
    let spell = |step: &Value| {
        step.as_str().map_or_else(|| step.to_string(), |name| printable(name).into_owned())
    };
    Ok(moves.iter().map(spell).join("\n"))
}
