//! JSON objects with a board in one of their fields, alone or in a list.
//!
//! A mistake is reported at its place, and an object that is cut short spoils no other.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};

use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::puzzle::{Puzzle, Shape, Size};
use crate::read::lines::{Line, Lines};
use crate::read::note::{Note, NoteKind, quote};
use crate::support::error::{Mistake, ReadError};
use crate::support::text::{offset_in, prefix, printable};

/// Whether an object or a list of them comes next. Braces may also be a list in C.
pub(super) fn is_next(lines: &mut Lines) -> bool {
    let mut start = String::new();
    for line in lines.cursor().take(6) {
        start += prefix(line.text.trim(), 1024);
        let object = start.strip_prefix('[').map_or(&*start, str::trim_start);
        match object.strip_prefix('{').map(str::trim_start) {
            _ if start.is_empty() => return false,
            None if !object.is_empty() => return false,
            None | Some("") => {}
            Some(fields) => {
                let mut key = serde_json::Deserializer::from_str(fields).into_iter::<String>();
                return matches!(key.next(), Some(Ok(_)))
                    && fields[key.byte_offset()..].trim_start().starts_with(':');
            }
        }
    }
    false
}

/// A source for the JSON parser, which takes one more line whenever that has used up the text so far.
struct Feed<'l, 'a> {
    lines: &'l mut Lines<'a>,
    taken: Line,
    used: usize,
}

impl Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // With an object on each line, one that is cut short must not swallow the next.
        let is_whole = |line: &str| line.starts_with("{\"");
        if self.used == self.taken.text.len()
            && !(is_whole(&self.taken.text)
                && is_whole(self.lines.cursor().text(2))
                && !self.taken.text.ends_with(['[', ',']))
        {
            self.lines.extend(&mut self.taken);
        }
        let count = (&self.taken.text.as_bytes()[self.used..]).read(buffer)?;
        self.used += count;
        Ok(count)
    }
}

fn syntax_error(text: &Line, error: &serde_json::Error) -> ReadError {
    let line = text.text.split('\n').take(error.line()).last().unwrap_or(&text.text);
    let place = text.place(offset_in(&text.text, line) + error.column().saturating_sub(1));
    place.error(error.to_string().split(" at line").next().unwrap_or_default(), "correct the JSON")
}

/// The text of the object that comes next, or of each object in the list that does.
pub(in crate::read) fn take_objects(lines: &mut Lines) -> Result<VecDeque<Line>, ReadError> {
    let mut feed = Feed { taken: lines.next().unwrap_or_default(), lines, used: 0 };
    if serde_json::from_str::<IgnoredAny>(&feed.taken.text).is_err() {
        // Any mistake is met again below, where the text is at hand.
        let _ = IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(&mut feed));
    }
    let text = feed.lines.failure.take().map_or(Ok(feed.taken), Err)?;
    if !text.text.trim_start().starts_with('[') {
        return Ok([text].into());
    }
    let objects: Vec<&RawValue> =
        serde_json::from_str(&text.text).map_err(|error| syntax_error(&text, &error))?;
    let (mut number, mut counted) = (text.number, 0);
    let own_text = |object: &RawValue| {
        let start = offset_in(&text.text, object.get());
        number += text.text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        Line { number, text: object.get().into() }
    };
    Ok(objects.into_iter().map(own_text).collect())
}

/// The name and the JSON of a field.
pub(in crate::read) type Field<'t> = (String, &'t str);

pub(in crate::read) struct Object<'t> {
    pub text: &'t Line,
    /// The fields in order, including any name that is repeated.
    pub fields: Vec<Field<'t>>,
}

impl<'t> Visitor<'t> for Object<'t> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'t>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            self.fields.push((name, value.get()));
        }
        Ok(self)
    }
}

/// A field's value as the text of a board: a string as it is, and a list on one line.
pub(in crate::read) fn as_text(value: &str) -> String {
    let unescaped = || serde_json::to_string(&serde_json::from_str::<Vec<Value>>(value).ok()?).ok();
    let text = serde_json::from_str(value).ok().or_else(|| value.contains('\\').then(unescaped)?);
    text.unwrap_or_else(|| value.split('\n').map(str::trim).collect()).replace('\u{fe0f}', "")
}

pub(in crate::read) fn names<'f, 't: 'f>(fields: impl Iterator<Item = &'f Field<'t>>) -> String {
    let mut names = fields.map(|(name, _)| quote(name));
    let shown = names.by_ref().take(5).join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

impl<'t> Object<'t> {
    pub fn parse(text: &'t Line) -> Result<Self, ReadError> {
        let mut parser = serde_json::Deserializer::from_str(&text.text);
        let object = parser.deserialize_map(Self { text, fields: Vec::new() });
        object
            .and_then(|object| parser.end().map(|()| object))
            .map_err(|error| syntax_error(text, &error))
    }

    pub fn get(&self, name: &str) -> Option<&'t str> {
        self.fields.iter().find(|field| field.0 == name).map(|field| field.1)
    }

    /// The note on the fields that were not `used`, if there are any.
    pub fn note_on_others(&self, is_used: impl Fn(&str) -> bool) -> Option<Note> {
        let others = names(self.fields.iter().filter(|(name, _)| !is_used(name)));
        (!others.is_empty()).then(|| {
            Note::new(NoteKind::OtherFields, Some(self.text.number), format!("left out {others}"))
        })
    }

    /// Checks each field that gives a size against `puzzle`, and returns the names of those.
    pub fn check_sizes(&self, puzzle: &Puzzle) -> Result<Vec<&str>, ReadError> {
        let fits = |(name, value): &Field| size_fits(&name.to_lowercase(), value, puzzle);
        if let Some((name, value)) = self.fields.iter().find(|field| fits(field) == Some(false)) {
            let (name, claim, size) = (quote(name), as_text(value), puzzle.size);
            let problem = format!(
                "the field {name} says {}, but the board that was read is {size}",
                printable(&claim)
            );
            let error = self.text.place_of(value).error(problem, "correct one of them");
            return Err(error.of_kind(Mistake::NeedsField));
        }
        Ok(self.fields.iter().filter_map(|field| fits(field).map(|_| &*field.0)).collect())
    }
}

/// Whether the size that a field states is the board's. `None` if it states no size.
fn size_fits(name: &str, value: &str, puzzle: &Puzzle) -> Option<bool> {
    let Size { rows, cols } = puzzle.size;
    let side = |side| value.parse().ok().filter(|&count: &usize| count > 0).map(|it| it == side);
    let [a, b] = match name {
        "rows" | "height" => return side(rows),
        "cols" | "columns" | "width" => return side(cols),
        "size" | "shape" => serde_json::from_str(value)
            .ok()
            .or_else(|| as_text(value).parse().ok().map(|size: Size| [size.rows, size.cols]))?,
        _ => return None,
    };
    // A width may come first, and one number may count the cells or give a solid's side.
    let is_side = puzzle.wiring.hex().map(|hex| hex.lengths[0]) == Some(a)
        || (puzzle.shape() == Some(Shape::Cube) && rows == 3 * a);
    Some(
        [a, b] == [rows, cols]
            || [b, a] == [rows, cols]
            || (a == b && (a == rows * cols || is_side)),
    )
}
