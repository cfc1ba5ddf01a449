//! A level as JSON: a board, with its rules and any wiring of its own.
//!
//! The command and Python write rows of text as `board`, and options as `rules`. JavaScript has
//! rows of states as `cells`, and an object as `rules`.
//!
//! Invariant: both forms of one level give the same puzzle.

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::json::Object;
use crate::puzzle::drawing::Spelling;
use crate::puzzle::{Button, Goal, Puzzle, Rules};
use crate::support::error::Error;
use crate::support::text::{printable, quoted};

#[derive(Deserialize)]
struct Printed {
    board: Vec<String>,
    rules: String,
    buttons: Option<Vec<OwnButton>>,
}

#[derive(Deserialize)]
struct FromJavaScript {
    cells: Vec<Vec<Option<u8>>>,
    rules: RuleFields,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleFields {
    shape: Option<String>,
    pattern: Option<String>,
    only: Option<String>,
    states: Option<u8>,
    symbols: Option<Vec<String>>,
    goal: Option<serde_json::Value>,
    #[serde(default)]
    broken: Vec<(usize, usize)>,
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

/// What both forms come to.
struct Parts {
    rows: Vec<Vec<u8>>,
    rules: Rules,
    buttons: Option<Vec<OwnButton>>,
}

/// Every field of a level, in either form.
pub(in crate::read) const FIELDS: [&str; 13] = [
    "schema",
    "level",
    "par",
    "seed",
    "board",
    "moves",
    "base",
    "rules",
    "buttons",
    "cells",
    "text",
    "hasOwnWiring",
    "isWon",
];

pub(in crate::read) fn is_level(object: &Object) -> bool {
    let has_options = |rules: &str| rules == r#""""# || rules.starts_with("\"--");
    is_from_javascript(object)
        || object.get("board").is_some() && object.get("rules").is_some_and(has_options)
}

fn is_from_javascript(object: &Object) -> bool {
    object.get("rules").is_some_and(|rules| rules.starts_with('{'))
        && parse::<FromJavaScript>(object).is_ok()
}

/// The `given` rules win over the level's own.
pub(in crate::read) fn read(object: &Object, given: &Rules) -> Result<Puzzle, Error> {
    let parts = match is_from_javascript(object) {
        true => parse(object).and_then(FromJavaScript::parts),
        false => parse(object).and_then(Printed::parts),
    };
    let Parts { rows, rules, buttons } = parts.map_err(|problem| {
        object.text.place(0).error(problem.to_string(), "give the level as `generate` made it")
    })?;
    let rules = given.or(rules);
    let Some(buttons) = buttons else { return Puzzle::from_cells(&rules, &rows) };
    if !are_named(&buttons) {
        return Puzzle::from_wired_cells(&rules, &rows, buttons.into_iter().map(|own| own.lights));
    }
    let buttons = buttons.into_iter().map(|own| {
        Button::new(own.name.unwrap_or_default(), own.lights)
            .with_steps(own.steps)
            .with_cost(own.cost.unwrap_or(1))
    });
    Puzzle::from_wiring(&rules, &rows.concat(), buttons)
}

fn are_named(buttons: &[OwnButton]) -> bool {
    buttons.iter().any(|button| button.name.is_some())
}

fn parse<Form: DeserializeOwned>(object: &Object) -> Result<Form, Error> {
    serde_json::from_str(&object.text.text).map_err(|error| {
        let problem = error.to_string();
        let problem = printable(problem.split(" at line").next().unwrap_or_default());
        Error::Invalid(format!("this is no level: {problem}"))
    })
}

impl Printed {
    fn parts(self) -> Result<Parts, Error> {
        let rules = Rules::parse_line(&self.rules, &|_, _| None)
            .map_err(|bad| Error::Invalid(format!("in the field \"rules\": {}", bad.error)))?;
        let is_named = self.buttons.as_deref().is_some_and(are_named);
        let spelling = Spelling::of_lights(rules.states(), rules.symbols.as_ref(), is_named);
        let state = |cell: &str| {
            let state = spelling.value_of(cell).or((cell == "_").then_some(Puzzle::HOLE));
            state.ok_or_else(|| Error::Invalid(format!("unknown symbol {}", quoted(cell))))
        };
        let rows = self.board.iter().map(|row| spelling.split(row).map(state).try_collect());
        Ok(Parts { rows: rows.try_collect()?, rules: rules.clone(), buttons: self.buttons })
    }
}

impl FromJavaScript {
    fn parts(self) -> Result<Parts, Error> {
        let RuleFields { shape, pattern, only, states, symbols, goal, broken, buttons } =
            self.rules;
        let goal = goal.map(|goal| goal.as_str().map_or(goal.to_string(), String::from));
        // A number is a state's index here, even where the symbols are numbers.
        let goal_state = goal.as_ref().and_then(|goal| goal.parse().ok()).map(Goal::State);
        let options = [
            ("shape", shape),
            ("pattern", pattern),
            ("only", only),
            ("states", states.map(|states| states.to_string())),
            ("symbols", symbols.map(|symbols| symbols.join(","))),
            ("goal", goal),
        ];
        let given = options.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
        let rules = goal_state.into_iter().fold(Rules::from_options(given)?, Rules::with_goal);
        let rules =
            broken.iter().fold(rules, |rules, &(row, col)| rules.with_broken_button(row, col));
        let states =
            |row: &Vec<Option<u8>>| row.iter().map(|cell| cell.unwrap_or(Puzzle::HOLE)).collect();
        Ok(Parts { rows: self.cells.iter().map(states).collect(), rules, buttons })
    }
}
