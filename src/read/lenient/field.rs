//! Which field of a JSON object is the board.
//!
//! Invariant: a field is read only if it was named, or no other could be the board.

use itertools::Itertools;

use super::likeness::meant_alphabet;
use super::row::Rows;
use crate::read::exact::alphabet::{Alphabet, Notation};
use crate::read::exact::json::{Field, Object, as_text, names};
use crate::read::note::quote;
use crate::read::options::ReadOptions;
use crate::support::error::{Mistake, ReadError};
use crate::support::text::quoted;

/// The field that is the board, and its text. Unless it is named, a flat run of cells counts
/// only if a size is given, as it may as well be a number.
pub(in crate::read) fn board_in<'o, 't>(
    object: &'o Object<'t>,
    options: &ReadOptions,
    notation: &Notation,
) -> Result<(&'o Field<'t>, String), ReadError> {
    let is_row = |row: &String| {
        row.contains(' ')
            || Rows::parse(row, Alphabet::default(), notation).is_ok_and(|row| row.cells.len() > 1)
    };
    let has_rows = |value: &str| match serde_json::from_str::<Vec<String>>(&as_text(value)) {
        Ok(rows) => rows.iter().any(is_row),
        _ if value.starts_with('[') => value[1..].trim_start().starts_with('['),
        _ => as_text(value).contains(['/', '\n']),
    };
    let is_board = |(name, value): &&Field| match &options.field {
        Some(field) => name == field,
        None => {
            value.starts_with(['[', '"'])
                && !options.is_moves(name)
                && (options.size.is_some() || has_rows(value))
                && meant_alphabet(&as_text(value), notation).is_some()
        }
    };
    let (problem, help) =
        match (object.fields.iter().filter(is_board).at_most_one(), &options.field) {
            (Ok(Some(field)), _) => return Ok((field, as_text(field.1))),
            (Ok(None), Some(field)) => (
                format!("this object has no field {}", quote(field)),
                format!("it has {}", names(object.fields.iter())),
            ),
            (Ok(None), None) => (
                "no field of this object is a board".into(),
                "write the board as a list of rows".into(),
            ),
            (Err(several), _) => (
                format!(
                    "the fields {} could each be the board",
                    several.take(3).map(|(name, _)| quoted(name)).join(" and ")
                ),
                "keep just one of them".into(),
            ),
        };
    let kind = if options.field.is_none() { Mistake::NeedsField } else { Mistake::Other };
    Err(object.text.place(0).error(problem, help).of_kind(kind))
}
