//! A level as `generate --format json` prints it: a board, with its rules and any wiring of its own.

use itertools::Itertools;
use serde::Deserialize;

use super::json::Object;
use crate::puzzle::drawing::Spelling;
use crate::puzzle::{Button, Puzzle, Reach, Rules, Target};
use crate::support::error::Error;
use crate::support::text::quoted;

#[derive(Deserialize)]
struct Level {
    board: Vec<String>,
    /// As on the command line.
    rules: String,
    buttons: Option<Vec<OwnButton>>,
}

/// Without a name, it is the button of a cell.
#[derive(Deserialize)]
struct OwnButton {
    name: Option<String>,
    lights: Vec<usize>,
    #[serde(default)]
    steps: Vec<i64>,
    cost: Option<u32>,
}

/// All that `generate` prints of a level.
pub(in crate::read) const FIELDS: [&str; 9] =
    ["schema", "level", "par", "seed", "board", "moves", "base", "rules", "buttons"];

pub(in crate::read) fn is_level(object: &Object) -> bool {
    object.get("board").is_some()
        && object.get("rules").is_some_and(|rules| rules == r#""""# || rules.starts_with("\"--"))
}

/// The `given` rules win over the level's own.
pub(in crate::read) fn read(object: &Object, given: &Rules) -> Result<Puzzle, Error> {
    let refuse = |problem: String| {
        Error::from(object.text.place(0).error(problem, "give the level as `generate` printed it"))
    };
    let Level { board, rules, buttons } =
        serde_json::from_str(&object.text.text).map_err(|error| {
            refuse(format!(
                "this is no level: {}",
                error.to_string().split(" at line").next().unwrap_or_default()
            ))
        })?;
    let own = Rules::parse_line(&rules, &|_, _| None)
        .map_err(|bad| refuse(format!("in the field \"rules\": {}", bad.error)))?;
    let is_named = buttons.iter().flatten().any(|button| button.name.is_some());
    let spelling = Spelling::of_lights(own.states(), own.symbols.as_ref(), is_named);
    let state = |cell: &str| {
        spelling
            .value_of(cell)
            .or((cell == "_").then_some(Puzzle::HOLE))
            .ok_or_else(|| refuse(format!("unknown symbol {}", quoted(cell))))
    };
    let rows: Vec<Vec<u8>> =
        board.iter().map(|row| spelling.split(row).map(state).try_collect()).try_collect()?;
    let rules = given.or(own.clone());
    let Some(buttons) = buttons else { return Puzzle::from_cells(&rules, &rows) };
    let buttons = buttons.into_iter().map(|own| {
        Button::new(own.name.unwrap_or_default(), own.lights)
            .with_steps(own.steps)
            .with_cost(own.cost.unwrap_or(1))
    });
    if is_named {
        return Puzzle::from_wiring(&rules, &rows.concat(), buttons);
    }
    // As a wiring of one row it gets the same checks, and then it is laid on the grid.
    let (cells, checked) = (
        Puzzle::from_cells(&own.notation(), &rows)?,
        Puzzle::from_wiring(&own.notation(), &rows.concat(), buttons)?,
    );
    let lists = checked
        .wiring
        .named_buttons()
        .unwrap_or_default()
        .iter()
        .map(|button| button.lights.clone())
        .collect_vec();
    if lists.len() != cells.size.cells() {
        return Err(refuse("buttons without names must be one for each cell".into()));
    }
    rules.apply_wired(Reach::PerCell(lists), cells.size, cells.states, cells.lights, Target::All(0))
}
