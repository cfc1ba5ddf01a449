//! A level as JSON: a board, with its rules and any wiring of its own.
//!
//! The command and Python write rows of text as `board`, and options as `rules`. JavaScript has
//! rows of states as `cells`, and an object as `rules`.
//!
//! Invariant: both forms of one level give the same puzzle.

use itertools::Itertools;

use super::json::Object;
use crate::puzzle::drawing::Spelling;
use crate::puzzle::fields::{ButtonFields, Cells, states_of};
use crate::puzzle::{Puzzle, RuleFields, Rules};
use crate::read::note::{Note, NoteKind, quote};
use crate::support::error::Error;
use crate::support::text::quoted;

/// Every field of a level, in either form.
pub(in crate::read) const FIELDS: [&str; 15] = [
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
    "light_names",
    "lightNames",
];

/// What both forms come to.
struct Parts {
    rows: Vec<Vec<u8>>,
    rules: Rules,
    fields: RuleFields,
}

/// The puzzle, if `object` is a level. The `given` rules win over its own.
pub(in crate::read) fn read(
    object: &Object,
    given: &Rules,
    notes: &mut Vec<Note>,
) -> Option<Result<Puzzle, Error>> {
    let rules = object.get("rules")?;
    let parts = if rules.starts_with('{') {
        let cells: Cells = serde_json::from_str(object.get("cells")?).ok()?;
        let fields = RuleFields::parse(rules).ok()?;
        states_of(&cells)
            .and_then(|rows| Ok(Parts { rows, rules: fields.all_but_buttons()?, fields }))
    } else {
        let has_options = rules == r#""""# || rules.starts_with("\"--");
        object.get("board").filter(|_| has_options).map(|_| printed(object))?
    };
    let at_its_start = |problem: Error| {
        object
            .text
            .place(0)
            .error(problem.to_string(), "give the level as `generate` made it")
            .into()
    };
    Some(parts.map_err(at_its_start).and_then(|Parts { rows, rules, fields }| {
        notes.extend(fields.unknown().map(|name| {
            let text =
                format!("left out {}, which is no field of its rules or buttons", quote(name));
            Note::new(NoteKind::LeftOut, Some(object.text.number), text)
        }));
        fields.wire(&given.or(rules), &rows)
    }))
}

fn printed(object: &Object) -> Result<Parts, Error> {
    let wrong = |field, kind| Error::Invalid(format!("this is no level: {field} must be {kind}"));
    let field = |name| object.get(name).unwrap_or("null");
    let options: String =
        serde_json::from_str(field("rules")).map_err(|_| wrong("rules", "a string"))?;
    let rules = Rules::parse_line(&options, &|_, _| None)
        .map_err(|bad| Error::Invalid(format!("in the field \"rules\": {}", bad.error)))?;
    let board: Vec<String> =
        serde_json::from_str(field("board")).map_err(|_| wrong("board", "a list of strings"))?;
    let mut fields = RuleFields::default();
    fields.buttons = serde_json::from_str(field("buttons"))
        .map_err(|_| wrong("buttons", "a list of { name, lights, steps, cost }"))?;
    fields.light_names = serde_json::from_str(field("light_names"))
        .map_err(|_| wrong("light_names", "a list of strings"))?;

    let is_named = !fields.buttons.iter().flatten().all(ButtonFields::is_of_cell);
    let spelling = Spelling::of_lights(rules.states(), rules.symbols.as_ref(), is_named);
    let state = |cell: &str| {
        let state = spelling.value_of(cell).or((cell == "_").then_some(Puzzle::HOLE));
        state.ok_or_else(|| Error::Invalid(format!("unknown symbol {}", quoted(cell))))
    };
    let rows =
        board.iter().map(|row| spelling.split(row).map(state).try_collect()).try_collect()?;
    Ok(Parts { rows, rules: rules.clone(), fields })
}
