//! JSON objects with a board in one of their fields, and escapes in JSON strings.
//!
//! Invariant: a field is read only if no other could be the board.

use itertools::Itertools;
use serde_json::{Map, Value};

use crate::read::decode::Alphabet;
use crate::read::lines::Lines;
use crate::read::trim::likeness;
use crate::support::error::{Place, ReadError};
use crate::support::text::quoted;

const MAX_BYTES: usize = 1 << 28;

pub(in crate::read) struct Object {
    pub fields: Map<String, Value>,
    pub place: Place,
}

/// Whether a brace opens an object, as braces may also be a list in C.
pub(super) fn is_object(lines: &mut Lines) -> bool {
    let starts_with_key = |text: &[u8]| {
        let key = text.trim_ascii_start().strip_prefix(b"\"");
        key.and_then(|key| key.split(|&byte| byte == b'"').nth(1))
            .is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
    };
    match &lines.current().trimmed()[1..] {
        [] => {
            let next = (1..4)
                .find(|&index| lines.peek(index).is_some_and(|line| !line.trimmed().is_empty()));
            next.and_then(|index| lines.peek(index)).is_some_and(|line| starts_with_key(line.text))
        }
        rest => starts_with_key(rest),
    }
}

/// Reads lines until they make an object.
pub(in crate::read) fn read(lines: &mut Lines) -> Result<Object, ReadError> {
    let (place, mut text) = (lines.current().place(0), String::new());
    loop {
        let line = lines.take_text()?;
        text += &line;
        text.push('\n');
        let is_last = text.len() > MAX_BYTES || (!line.contains('}') && lines.peek(0).is_none());
        if !line.contains('}') && !is_last {
            continue;
        }
        match serde_json::from_str(&text) {
            Ok(fields) => return Ok(Object { fields, place }),
            Err(error) if error.is_eof() && !is_last && lines.peek(0).is_some() => {}
            Err(error) => {
                let (index, line) =
                    text.lines().enumerate().take(error.line()).last().unwrap_or_default();
                let place = Place::new(
                    place.line + index,
                    0,
                    line.as_bytes(),
                    error.column().saturating_sub(1),
                );
                let problem = error.to_string();
                return Err(place.error(
                    problem.split(" at line").next().unwrap_or_default(),
                    "correct the JSON",
                ));
            }
        }
    }
}

/// A string as it is, and a list as JSON.
pub(in crate::read) fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

impl Object {
    /// The name of the field that is a board, and its text. A flat run of cells counts only if
    /// `is_sized`, as another field may hold its size.
    pub fn board(&self, alphabet: Alphabet, is_sized: bool) -> Result<(&str, String), ReadError> {
        let has_rows = |value: &Value| match value {
            Value::String(text) => is_sized || text.contains(['/', '\n']),
            Value::Array(items) => {
                is_sized
                    || items.iter().any(|item| {
                        item.is_array()
                            || item.as_str().is_some_and(|row| {
                                alphabet.is_run(row.as_bytes()) || row.contains(' ')
                            })
                    })
            }
            _ => false,
        };
        let fields = self.fields.iter().filter(|(_, value)| has_rows(value));
        let boards = fields.map(|(name, value)| (name.as_str(), as_text(value)));
        let like_cells = |(_, text): &(&str, String)| {
            likeness::meant_alphabet(text.replace('\n', "/").as_bytes(), alphabet, None).is_some()
        };
        let (problem, cure) = match boards.filter(like_cells).at_most_one() {
            Ok(Some(board)) => return Ok(board),
            Ok(None) => {
                ("no field of this object is a board".into(), "write the board as a list of rows")
            }
            Err(several) => {
                let names = several.map(|(name, _)| quoted(name)).take(3).join(" and ");
                (format!("the fields {names} could each be the board"), "keep just one of them")
            }
        };
        Err(self.place.clone().error(problem, cure))
    }
}

/// Undoes the escapes in the current line's strings, if it is a string or a list of them. A line
/// break inside a string becomes `/`, so the line stays one line.
#[inline]
pub(in crate::read) fn unescape(lines: &mut Lines) {
    let line = lines.current();
    if !matches!(line.trimmed(), [b'"' | b'[', ..]) || memchr::memchr(b'\\', line.text).is_none() {
        return;
    }
    let part = |(index, part): (usize, &[u8])| {
        let string = serde_json::from_slice::<String>(&[b"\"", part, b"\""].concat())
            .ok()
            .filter(|_| index % 2 == 1);
        string.map_or(part.to_vec(), |string| {
            string.replace('\r', "").replace('\n', "/").into_bytes()
        })
    };
    let parts = line.text.split(|&byte| byte == b'"').enumerate().map(part).collect_vec();
    lines.rewrite(&parts.join(&b'"'));
}
