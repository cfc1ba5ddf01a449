//! A level as JSON: a board, with its rules and any wiring of its own.
//!
//! The command and Python write rows of text as `board`, and options as `rules`. JavaScript has
//! rows of states as `cells`, and an object as `rules`. Either board goes with either rules.

use super::comment::{names_a_rule, speaks_of_rules};
use super::json::{Field, Object, as_text};
use crate::puzzle::drawing::Spelling;
use crate::puzzle::fields::{ButtonFields, Cells, states_of};
use crate::puzzle::options::RULE_OPTIONS;
use crate::puzzle::{Puzzle, RuleFields, Rules};
use crate::read::note::{Note, NoteKind, quote};
use crate::support::error::{Error, ReadError};

/// The fields in which our own formats write the board.
pub(in crate::read) const BOARD_FIELDS: [&str; 2] = ["board", "cells"];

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

/// The rules that an object gives for its board.
pub(in crate::read) struct LevelRules {
    pub rules: Rules,
    /// The rules as JSON, which hold any wiring of the level's own.
    pub fields: RuleFields,
}

impl LevelRules {
    /// The object's rules, or `None` if it has no `rules` or they are prose about the game.
    pub fn of(object: &Object, notes: &mut Vec<Note>) -> Result<Option<Self>, ReadError> {
        let Some(value) = object.get("rules").filter(|&it| it != "null") else { return Ok(None) };
        let options = serde_json::from_str::<String>(value);
        let is_prose =
            |text: &str| !text.is_empty() && !names_a_rule(text) && !speaks_of_rules(text);
        if options.as_ref().is_ok_and(|text| is_prose(text.trim()) && !text.starts_with("--")) {
            return Ok(None);
        }
        let own = Self::parse(object, value, options.ok()).map_err(|error| {
            let help =
                r#"write the rules as "--wrap --states 3", or as {"wrap": true, "states": 3}"#;
            object.text.place_of(value).error(format!("in the rules of this level: {error}"), help)
        })?;
        notes.extend(own.fields.unknown().map(|name| {
            let text =
                format!("left out {}, which is no field of its rules or buttons", quote(name));
            Note::new(NoteKind::LeftOut, Some(object.text.number), text)
        }));
        Ok(Some(own))
    }

    fn parse(object: &Object, value: &str, options: Option<String>) -> Result<Self, Error> {
        let (rules, mut fields) = match options {
            Some(options) => {
                let rules = Rules::parse_line(&options, &|_, _| None).map_err(|bad| bad.error)?;
                (rules, RuleFields::default())
            }
            None => RuleFields::parse(value).and_then(|it| Ok((it.all_but_buttons()?, it)))?,
        };
        let wrong = |field, kind| Error::Invalid(format!("{field} must be {kind}"));
        if let Some(buttons) = object.get("buttons") {
            fields.buttons = serde_json::from_str(buttons)
                .map_err(|_| wrong("buttons", "a list of { name, lights, steps, cost }"))?;
        }
        if let Some(names) = object.get("light_names") {
            fields.light_names = serde_json::from_str(names)
                .map_err(|_| wrong("light_names", "a list of strings"))?;
        }
        Ok(Self { rules, fields })
    }

    /// The states in `board`, if it is written as our own formats write it.
    pub fn rows_in(&self, board: &str) -> Option<Vec<Vec<u8>>> {
        let Ok(rows) = serde_json::from_str::<Vec<String>>(board) else {
            return states_of(&serde_json::from_str::<Cells>(board).ok()?).ok();
        };
        let is_named = !self.fields.buttons.iter().flatten().all(ButtonFields::is_of_cell);
        let spelling =
            Spelling::of_lights(self.rules.states(), self.rules.symbols.as_ref(), is_named);
        let state = |cell: &str| spelling.value_of(cell).or((cell == "_").then_some(Puzzle::HOLE));
        rows.iter().map(|row| spelling.split(row).map(state).collect()).collect()
    }
}

/// The rule that a field outside `rules` would set, if it is named like one and its value is fit.
pub(in crate::read) fn rule_in((name, value): &Field) -> Option<Rules> {
    let option = RULE_OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name))?;
    let fields = RuleFields::parse(&format!(r#"{{"{}": {value}}}"#, option.name));
    let text = as_text(value);
    let text = match (option.name, option.value_name) {
        ("pattern", _) => text.replace("],", "/").replace(['[', ']', ',', ' ', '"'], ""),
        (_, None) => ["1", "true", "yes"].contains(&&*text.to_lowercase()).then(String::new)?,
        _ => text,
    };
    fields
        .and_then(|it| it.all_but_buttons())
        .or_else(|_| Rules::from_options([(option.name, &*text)]))
        .ok()
}
