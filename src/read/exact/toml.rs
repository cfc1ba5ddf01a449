//! Puzzles with their own wiring, in TOML.
//!
//! Invariant: every value is checked, and a mistake is reported at that value's own place.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue, ValueDeserializer};
use itertools::Itertools;
use serde::Deserialize;

use crate::puzzle::{
    Button, Digits, MAX_STATES, Position, Puzzle, Reach, Rules, Size, Symbols, Target,
};
use crate::read::lines::{Line, Lines};
use crate::read::note::{Note, NoteKind};
use crate::support::error::{Error, ReadError};
use crate::support::text::{counted, printable, quoted};

const BUTTON_FORM: &str = "write a button as `name = [1, 2]`, or as `name = { lights = [1, 2], cost = 3 }` with a cost from 0 to 4294967295";
const GRID_BUTTON_FORM: &str =
    r#"on a grid, write a button as `"1,1" = [[1, 1], [1, 2]]`, with rows first and from 1"#;

const MAX_BYTES: usize = 1 << 24;
const KEYS: [&str; 4] = ["states", "lights", "goal", "buttons"];

type Value<'a> = Spanned<DeValue<'a>>;

/// A whole number, which is checked where its range is known.
type Number = Spanned<i64>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ButtonTable {
    lights: Vec<Number>,
    steps: Option<Spanned<Vec<i64>>>,
    cost: Option<u32>,
}

struct Document<'a>(&'a Line);

/// The first part of the key that a line sets or opens, without its quotes, and what follows.
fn key(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let line = line.trim_ascii_start();
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let start = line.iter().take(4).position(|byte| !b"[\"' ".contains(byte))?;
    let end = start + line[start..].iter().take(32).position(|byte| !is_name(byte))?;
    let rest = line[end..]
        .strip_prefix(b"\"")
        .or(line[end..].strip_prefix(b"'"))
        .unwrap_or(&line[end..])
        .trim_ascii_start();
    let ends = if line[0] == b'[' { b"]." } else { b"=." };
    rest.first().is_some_and(|next| ends.contains(next)).then(|| (&line[start..end], &rest[1..]))
}

/// Whether the lines set keys, and go on to name buttons. `lights = [[1, 0]]` alone is a board.
pub(super) fn is_next(lines: &mut Lines, is_alone: bool) -> bool {
    let mut cursor = lines.cursor();
    let Some((name, value)) = cursor.line().and_then(|line| key(line.as_bytes())) else {
        return false;
    };
    let is_ours = KEYS.iter().any(|key| key.as_bytes() == name)
        && !value.trim_ascii_start().starts_with(b"[[");
    while (is_ours || is_alone)
        && let Some(line) = cursor.next()
    {
        if cursor.at.bytes > MAX_BYTES {
            return is_ours;
        } else if key(line.text.as_bytes()).is_some_and(|(name, _)| name == b"buttons") {
            return true;
        }
    }
    false
}

pub(super) fn read(
    lines: &mut Lines,
    rules: &Rules,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, Error> {
    let text = lines.take_rest(MAX_BYTES)?;
    let document = Document(&text);
    let mut root =
        DeTable::parse(&text.text).map_err(|error| document.syntax_error(&error))?.into_inner();
    let [states, lights, goal, buttons] = KEYS.map(|key| root.remove(key));
    if let Some(key) = root.keys().next() {
        let (problem, keys) = (format!("unknown key {}", quoted(key.get_ref())), KEYS.join(", "));
        return Err(document.error(key.span(), problem, format!("use one of: {keys}")).into());
    }
    let missing = |key: &str, example: &str| {
        ReadError::unplaced(format!("the puzzle has no `{key}`"), format!("add {example}"))
    };
    let states = states
        .map_or(Ok(2), |states| document.state(states, 2..=MAX_STATES, "the number of states"))?;
    let lights =
        lights.ok_or_else(|| missing("lights", "their states, such as `lights = [1, 0, 1]`"))?;
    let is_grid = has_rows(&lights);
    let (size, lights) = document.board(lights, states)?;
    let goal = goal.map_or(Ok(Target::All(0)), |goal| document.goal(goal, states, size))?;
    if rules.symbols.as_ref().is_some_and(Symbols::has_numbers) {
        notes.push(Note::new(
            NoteKind::Doubt,
            None,
            "its numbers were read as states from 0, and not as the symbols",
        ));
    }

    let buttons = buttons.ok_or_else(|| {
        missing("buttons", "a `[buttons]` table, with lines such as `left = [1, 2]`")
    })?;
    let table = match (buttons.span(), buttons.into_inner()) {
        (_, DeValue::Table(table)) if is_grid || !table.is_empty() => table,
        (span, _) => {
            return Err(document
                .error(span, "`buttons` must be a table of at least one button", BUTTON_FORM)
                .into());
        }
    };
    if is_grid {
        let mut lists = rules.reach_of_each(size)?;
        for (place, value) in table {
            let button = document.cell(place.span(), place.get_ref().parse().ok(), size)?;
            lists[button] = document.cells(value, size)?;
        }
        let rules = Rules { shape: None, pattern: None, ..rules.clone() };
        return rules.apply_wired(Reach::PerCell(lists), size, states, lights, goal);
    }
    for name in table.keys().filter(|name| KEYS.contains(&&**name.get_ref())) {
        let doubt = "is a button here; a key of the puzzle goes above `[buttons]`";
        notes.push(Note::doubt(text.place(name.span().start).line, name.get_ref(), doubt));
    }
    let buttons =
        table.into_iter().map(|(name, value)| document.button(name.get_ref(), value, lights.len()));
    rules.apply_wired(Reach::Named(buttons.try_collect()?), size, states, lights, goal)
}

fn has_rows(value: &Value) -> bool {
    value
        .get_ref()
        .as_array()
        .and_then(|rows| rows.first())
        .is_some_and(|row| row.get_ref().is_array())
}

impl Document<'_> {
    fn error(
        &self,
        span: Range<usize>,
        problem: impl Into<String>,
        help: impl Into<String>,
    ) -> ReadError {
        self.0.place(span.start).error(problem, help)
    }

    fn syntax_error(&self, error: &::toml::de::Error) -> ReadError {
        let help = match error.message().contains("duplicate") {
            true => "give each key and each button a name of its own",
            false => "correct the TOML; a name with spaces or punctuation needs quotes",
        };
        self.error(error.span().unwrap_or(0..0), printable(error.message()), help)
    }

    /// The error for the value at `span`, which is not fit to be `what`.
    fn unfit(&self, span: Range<usize>, what: &str, help: impl Into<String>) -> ReadError {
        let value = quoted(self.0.text.get(span.clone()).unwrap_or("this"));
        self.error(span, format!("{what} cannot be {value}"), help)
    }

    /// serde's own messages name Rust's types, so only their place is kept, unless they name a key.
    fn parse<'i, T: Deserialize<'i>>(
        &self,
        value: Value<'i>,
        what: &str,
        help: &str,
    ) -> Result<T, ReadError> {
        let whole = value.span();
        T::deserialize(ValueDeserializer::from(value)).map_err(|error| {
            let span = error.span().unwrap_or(whole);
            match error.message().split_once(" field ") {
                Some((fault, key)) => {
                    self.error(span, printable(&format!("{fault} key {key}")), help)
                }
                None => self.unfit(span, what, help),
            }
        })
    }

    fn within<T>(
        &self,
        number: &Number,
        range: RangeInclusive<T>,
        what: &str,
    ) -> Result<T, ReadError>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        T::try_from(*number.get_ref()).ok().filter(|it| range.contains(it)).ok_or_else(|| {
            let help = format!("use a whole number from {} to {}", range.start(), range.end());
            self.unfit(number.span(), what, help)
        })
    }

    fn state(&self, value: Value, range: RangeInclusive<u8>, what: &str) -> Result<u8, ReadError> {
        self.within(&self.parse(value, what, "use a whole number")?, range, what)
    }

    /// A list of states, or a grid of them.
    fn board(&self, value: Value, states: u8) -> Result<(Size, Digits), ReadError> {
        let help = "list one state per light, such as [1, 0, 1], and as many in every row";
        let what = format!("with `states = {states}`, a state");
        let rows: Vec<Spanned<Vec<Number>>> = match has_rows(&value) {
            true => self.parse(value, &what, help)?,
            false => vec![self.parse(value, &what, help)?],
        };
        let size = Size { rows: rows.len(), cols: rows[0].get_ref().len() };
        if let Some(row) = rows.iter().find(|row| row.get_ref().len() != size.cols.max(1)) {
            return Err(self.error(row.span(), "this is not a list of states", help));
        }
        let cells =
            rows.iter().flat_map(Spanned::get_ref).map(|it| self.within(it, 0..=states - 1, &what));
        Ok((size, Digits::collect(states, cells.collect::<Result<Vec<_>, _>>()?)))
    }

    fn goal(&self, value: Value, states: u8, size: Size) -> Result<Target, ReadError> {
        let span = value.span();
        match value.get_ref().as_str() {
            Some("off") => Ok(Target::All(0)),
            Some("on") => Ok(Target::All(states - 1)),
            Some("same") => Ok(Target::Same),
            Some(_) => {
                Err(self.unfit(span, "the goal", r#"use "off", "on", "same" or a list of states"#))
            }
            None if value.get_ref().is_integer() => {
                self.state(value, 0..=states - 1, "the goal").map(Target::All)
            }
            None => match self.board(value, states)? {
                (own, goal) if own == size => Ok(Target::Exactly(Arc::new(goal))),
                (own, _) => {
                    let problem = format!(
                        "the goal lists {} states for {} lights",
                        own.cells(),
                        size.cells()
                    );
                    Err(self.error(
                        span,
                        problem,
                        "give one state per light, laid out as `lights` is",
                    ))
                }
            },
        }
    }

    fn cell(
        &self,
        span: Range<usize>,
        place: Option<Position>,
        size: Size,
    ) -> Result<usize, ReadError> {
        let cell = place.and_then(|place| size.index(place));
        cell.ok_or_else(|| {
            self.error(span, format!("this is no place on the {size} grid"), GRID_BUTTON_FORM)
        })
    }

    /// The cells that a button of a grid changes, in order.
    fn cells(&self, value: Value, size: Size) -> Result<Vec<usize>, ReadError> {
        let places: Vec<Spanned<Vec<usize>>> = self.parse(value, "a place", GRID_BUTTON_FORM)?;
        let cell = |place: &Spanned<Vec<usize>>| {
            let position =
                place.get_ref().iter().collect_tuple().map(|(&row, &col)| Position { row, col });
            Ok((self.cell(place.span(), position, size)?, place.span()))
        };
        Ok(self.distinct(places.iter().map(cell))?.into_iter().sorted().collect())
    }

    /// The lights of a button, of which none may be there twice.
    fn distinct(
        &self,
        lights: impl Iterator<Item = Result<(usize, Range<usize>), ReadError>>,
    ) -> Result<Vec<usize>, ReadError> {
        let lights: Vec<_> = lights.try_collect()?;
        match lights.iter().duplicates_by(|(light, _)| light).next() {
            Some((_, span)) => Err(self.error(
                span.clone(),
                "this button names a light twice",
                "name each light once",
            )),
            None => Ok(lights.into_iter().map(|(light, _)| light).collect()),
        }
    }

    fn button(&self, name: &str, value: Value, light_count: usize) -> Result<Button, ReadError> {
        if name.trim().is_empty() {
            return Err(self.error(value.span(), "this button has no name", BUTTON_FORM));
        }
        let what = "a part of this button";
        let ButtonTable { lights, steps, cost } = match value.get_ref().is_table() {
            true => self.parse(value, what, BUTTON_FORM)?,
            false => ButtonTable {
                lights: self.parse(value, what, BUTTON_FORM)?,
                steps: None,
                cost: None,
            },
        };
        if let Some(steps) = steps.as_ref().filter(|steps| steps.get_ref().len() != lights.len()) {
            let help = "give one whole number for each of its lights, such as `steps = [-1, 2]`";
            return Err(self.error(
                steps.span(),
                format!("this is not a list of {}", counted(lights.len(), "step")),
                help,
            ));
        }
        let light = |it: &Number| {
            Ok((self.within(it, 1..=light_count, "a light's number")? - 1, it.span()))
        };
        Ok(Button {
            name: name.into(),
            lights: self.distinct(lights.iter().map(light))?,
            steps: steps.map_or(Vec::new(), Spanned::into_inner),
            cost: cost.unwrap_or(1),
        })
    }
}
