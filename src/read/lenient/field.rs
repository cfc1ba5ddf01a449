//! Which field of a JSON object is the board.
//!
//! A field is read only if it was named, is where we write a board, or no other could be.

use itertools::Itertools;

use super::likeness::meant_alphabet;
use super::row::Rows;
use crate::read::exact::alphabet::{Alphabet, Notation};
use crate::read::exact::json::{Field, Object, as_text, names};
use crate::read::exact::level::BOARD_FIELDS;
use crate::read::exact::words::symbols;
use crate::read::note::quote;
use crate::read::options::ReadOptions;
use crate::support::error::{Mistake, ReadError};
use crate::support::text::quoted;

/// The field that is the board, and its text: the one that is named, the one that our own formats
/// write, or the only one that could be. A flat run of cells may as well be a number, so it is read
/// only with a size, but a long one keeps another field from being taken for the board.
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
    let is_cells = |(name, value): &&Field| {
        let is_data = value.starts_with(['[', '"']) && !options.is_moves(name) && name != "rules";
        is_data && meant_alphabet(&as_text(value), notation).is_some()
    };
    let mut fields = match &options.field {
        Some(field) => object.fields.iter().filter(|(name, _)| name == field).collect_vec(),
        None => object.fields.iter().filter(is_cells).collect(),
    };
    let is_ours = |field: &&Field| BOARD_FIELDS.contains(&&*field.0);
    if fields.iter().any(is_ours) {
        fields.retain(is_ours);
    } else if options.field.is_none() && options.size.is_none() {
        let cells = |value| symbols(&as_text(value), Alphabet::default(), notation).count();
        let least = fields.iter().filter(|it| has_rows(it.1)).map(|it| cells(it.1).min(9)).min();
        fields.retain(|field| {
            least.is_some_and(|least| has_rows(field.1) || cells(field.1) >= least)
        });
    }
    let (problem, help) = match (&fields[..], &options.field) {
        (&[field], _) => return Ok((field, as_text(field.1))),
        ([], Some(field)) => (
            format!("this object has no field {}", quote(field)),
            format!("it has {}", names(object.fields.iter())),
        ),
        ([], None) => (
            "no field of this object is a board".into(),
            "write the board as a list of rows".into(),
        ),
        (several, _) => {
            let names = several.iter().take(3).map(|(name, _)| quoted(name)).join(" and ");
            (format!("the fields {names} could each be the board"), "keep just one of them".into())
        }
    };
    let kind = if options.field.is_none() { Mistake::NeedsField } else { Mistake::Other };
    Err(object.text.error(problem, help).of_kind(kind))
}
