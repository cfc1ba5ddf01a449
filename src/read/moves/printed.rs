//! This program's own `json` and `steps` output, as the list of moves that it holds.
//!
//! Invariant: in `steps` a move stays on its line, so an error about it has the right place.

use itertools::Itertools;
use serde_json::Value;

use crate::support::error::{Place, ReadError};
use crate::support::text::{printable, quoted};

/// The moves as text, and the number that they count from, if `text` is in either format.
pub(super) fn as_list(text: &str, base: usize) -> Result<Option<(String, usize)>, ReadError> {
    let start = text.trim_start();
    if start.starts_with('{') && start[1..].trim_start().starts_with('"') {
        return in_object(text, "moves", base).map(Some);
    }
    let is_steps = text.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'))
        == Some("Start:");
    Ok(is_steps
        .then(|| (text.lines().map(|line| pressed_in(line).unwrap_or_default()).join("\n"), base)))
}

/// The button in a line such as `Step 1 of 2: press 3,3`.
fn pressed_in(line: &str) -> Option<&str> {
    Some(line.strip_prefix("Step ")?.split_once(": press ")?.1)
}

/// The same for one `field` of an object. Ours count from 1 unless they say otherwise.
pub(super) fn in_object(
    text: &str,
    field: &str,
    base: usize,
) -> Result<(String, usize), ReadError> {
    let help = "give one answer, as `--format json` prints it";
    let object: Value = serde_json::from_str(text)
        .map_err(|error| Place::line(error.line()).error("this is not one JSON object", help))?;
    let base = match (&object["base"], object.get("schema")) {
        (own, _) if *own == 0 => 0,
        (Value::Null, None) => base,
        (own, _) if *own == 1 || own.is_null() => 1,
        _ => {
            return Err(ReadError::unplaced(
                "this object's `base` is not 0 or 1",
                "give the number of the first row",
            ));
        }
    };
    let spell = |step: &Value| {
        step.as_str().map_or_else(|| step.to_string(), |name| printable(name).into_owned())
    };
    match &object[field] {
        Value::Array(moves) => Ok((moves.iter().map(spell).join("\n"), base)),
        Value::String(moves) => Ok((moves.clone(), base)),
        _ => {
            Err(ReadError::unplaced(format!("this object has no list of {}", quoted(field)), help))
        }
    }
}
