//! Puzzles with their own wiring, in TOML.
//!
//! Invariant: every value is checked, and a mistake is reported at that value's own place.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::puzzle::{Button, Digits, MAX_STATES, Position, Puzzle, Reach, Rules, Size, Target};
use crate::read::lines::{Line, Lines};
use crate::read::note::Note;
use crate::support::error::{Error, ReadError};
use crate::support::text::{counted, printable, quoted};

const BUTTON_FORM: &str =
    "write a button as `name = [1, 2]`, or as `name = { lights = [1, 2], cost = 3 }`";

const MAX_BYTES: usize = 1 << 24;
const KEYS: [&str; 4] = ["states", "lights", "goal", "buttons"];

type Value<'a> = Spanned<DeValue<'a>>;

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
    let root = DeTable::parse(&text.text).map_err(|error| {
        let help = match error.message() {
            message if message.contains("duplicate") => {
                "give each key and each button a name of its own"
            }
            _ => "correct the TOML; a name with spaces or punctuation needs quotes",
        };
        document.error(error.span().unwrap_or(0..0), printable(error.message()), help)
    })?;
    let [states, lights, goal, buttons] = document.fields(root.get_ref(), KEYS)?;
    let missing = |key: &str, example: &str| {
        ReadError::unplaced(format!("the puzzle has no `{key}`"), format!("add {example}"))
    };
    let states = states.map_or(Ok(2), |states| {
        document.integer(states, 2..=MAX_STATES.into(), "the number of states")
    })? as u8;
    let (size, is_grid, lights) = document.states(
        lights.ok_or_else(|| missing("lights", "their states, such as `lights = [1, 0, 1]`"))?,
        states,
    )?;
    let goal = goal.map_or(Ok(Target::All(0)), |goal| document.goal(goal, states, size))?;
    let buttons = buttons.ok_or_else(|| {
        missing("buttons", "a `[buttons]` table, with lines such as `left = [1, 2]`")
    })?;
    let table = buttons.get_ref().as_table().filter(|table| is_grid || !table.is_empty());
    let table = table.ok_or_else(|| {
        document.error(
            buttons.span(),
            "`buttons` must be a table of at least one button",
            BUTTON_FORM,
        )
    })?;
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
        let line = text.place(name.span().start).line;
        notes.push(Note::doubt(
            line,
            name.get_ref(),
            "is a button here; a key of the puzzle goes above `[buttons]`",
        ));
    }
    let buttons = table
        .iter()
        .map(|(name, value)| document.button(name.get_ref(), name.span(), value, lights.len()));
    rules.apply_wired(Reach::Named(buttons.collect::<Result<_, _>>()?), size, states, lights, goal)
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

    /// The value of each of `keys`, in a table that has no others.
    fn fields<'t, 'i, const N: usize>(
        &self,
        table: &'t DeTable<'i>,
        keys: [&str; N],
    ) -> Result<[Option<&'t Value<'i>>; N], ReadError> {
        let mut values = [None; N];
        for (key, value) in table {
            let unknown = || {
                self.error(
                    key.span(),
                    format!("unknown key {}", quoted(key.get_ref())),
                    format!("use one of: {}", keys.join(", ")),
                )
            };
            values[keys.iter().position(|known| known == key.get_ref()).ok_or_else(unknown)?] =
                Some(value);
        }
        Ok(values)
    }

    fn integer(
        &self,
        value: &Value,
        range: RangeInclusive<u64>,
        what: &str,
    ) -> Result<u64, ReadError> {
        let number = value
            .get_ref()
            .as_integer()
            .and_then(|number| u64::from_str_radix(number.as_str(), number.radix()).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let problem = format!(
                "{what} cannot be {}",
                quoted(self.0.text.get(value.span()).unwrap_or("this"))
            );
            self.error(
                value.span(),
                problem,
                format!("use a whole number from {} to {}", range.start(), range.end()),
            )
        })
    }

    /// A list of states, or a grid of them: its size, whether it is a grid, and the states.
    fn states(&self, value: &Value, states: u8) -> Result<(Size, bool, Digits), ReadError> {
        let rows = value
            .get_ref()
            .as_array()
            .filter(|rows| rows.first().is_some_and(|row| row.get_ref().is_array()));
        let (what, mut values) = (format!("with `states = {states}`, a state"), Vec::new());
        let mut size = Size { rows: 0, cols: 0 };
        for row in rows.map_or(std::slice::from_ref(value), |rows| rows) {
            let list = row
                .get_ref()
                .as_array()
                .filter(|list| !list.is_empty() && (size.rows == 0 || list.len() == size.cols));
            let help = "list one state per light, such as [1, 0, 1], and as many in every row";
            let list =
                list.ok_or_else(|| self.error(row.span(), "this is not a list of states", help))?;
            for state in list {
                values.push(self.integer(state, 0..=u64::from(states) - 1, &what)? as u8);
            }
            size = Size { rows: size.rows + 1, cols: list.len() };
        }
        Ok((size, rows.is_some(), Digits::collect(states, values)))
    }

    fn cell(
        &self,
        span: Range<usize>,
        place: Option<Position>,
        size: Size,
    ) -> Result<usize, ReadError> {
        let help = r#"on a grid, write a button as `"1,1" = [[1, 1], [1, 2]]`, with rows first and from 1"#;
        place
            .and_then(|place| size.index(place))
            .ok_or_else(|| self.error(span, format!("this is no place on the {size} grid"), help))
    }

    /// The cells that a button of a grid changes, in order.
    fn cells(&self, value: &Value, size: Size) -> Result<Vec<usize>, ReadError> {
        let number = |number: &Value| {
            self.integer(number, 0..=u32::MAX.into(), "").ok().map(|number| number as usize)
        };
        let place = |pair: &Value| match pair.get_ref().as_array()?[..] {
            [ref row, ref col] => Some(Position { row: number(row)?, col: number(col)? }),
            _ => None,
        };
        let pairs = value.get_ref().as_array().map_or(std::slice::from_ref(value), |pairs| pairs);
        let cells: Vec<usize> =
            pairs.iter().map(|pair| self.cell(pair.span(), place(pair), size)).try_collect()?;
        if !cells.iter().all_unique() {
            return Err(self.error(
                value.span(),
                "this button names a light twice",
                "name each light once",
            ));
        }
        Ok(cells.into_iter().sorted().collect())
    }

    fn goal(&self, value: &Value, states: u8, size: Size) -> Result<Target, ReadError> {
        match value.get_ref().as_str() {
            Some("off") => Ok(Target::All(0)),
            Some("on") => Ok(Target::All(states - 1)),
            Some("same") => Ok(Target::Same),
            Some(other) => Err(self.error(
                value.span(),
                format!("unknown goal {}", quoted(other)),
                r#"use "off", "on", "same" or a list of states"#,
            )),
            None if value.get_ref().is_integer() => {
                Ok(Target::All(self.integer(value, 0..=u64::from(states) - 1, "the goal")? as u8))
            }
            None => match self.states(value, states)? {
                (own, _, goal) if own == size => Ok(Target::Exactly(Arc::new(goal))),
                (own, ..) => Err(self.error(
                    value.span(),
                    format!("the goal lists {} states for {} lights", own.cells(), size.cells()),
                    "give one state per light, laid out as `lights` is",
                )),
            },
        }
    }

    fn button(
        &self,
        name: &str,
        name_span: Range<usize>,
        value: &Value,
        light_count: usize,
    ) -> Result<Button, ReadError> {
        if name.trim().is_empty() {
            return Err(self.error(name_span, "this button has no name", BUTTON_FORM));
        }
        let [list, cost, steps] = match value.get_ref().as_table() {
            Some(table) => self.fields(table, ["lights", "cost", "steps"])?,
            None => [Some(value), None, None],
        };
        let list = list.and_then(|list| list.get_ref().as_array());
        let list = list.ok_or_else(|| {
            self.error(
                value.span(),
                format!("button {} has no list of lights", quoted(name)),
                BUTTON_FORM,
            )
        })?;
        let mut seen = FxHashSet::default();
        let lights = list.iter().map(|item| {
            match self.integer(item, 1..=light_count as u64, "a light's number")? {
                light if seen.insert(light) => Ok(light as usize - 1),
                light => Err(self.error(
                    item.span(),
                    format!("button {} names light {light} twice", quoted(name)),
                    "name each light once",
                )),
            }
        });
        let cost =
            cost.map_or(Ok(1), |cost| self.integer(cost, 0..=u32::MAX.into(), "a cost"))? as u32;
        let steps = steps.map_or(Ok(Vec::new()), |steps| self.steps(steps, list.len()))?;
        Ok(Button { name: name.to_owned(), lights: lights.collect::<Result<_, _>>()?, steps, cost })
    }

    fn steps(&self, value: &Value, lights: usize) -> Result<Vec<i64>, ReadError> {
        let help = "give one whole number for each of its lights, such as `steps = [-1, 2]`";
        let list = value.get_ref().as_array().filter(|list| list.len() == lights);
        let list = list.ok_or_else(|| {
            self.error(
                value.span(),
                format!("this is not a list of {}", counted(lights, "step")),
                help,
            )
        })?;
        let step = |step: &Value| {
            let number = step
                .get_ref()
                .as_integer()
                .and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok());
            number.ok_or_else(|| self.error(step.span(), "this is not a whole number", help))
        };
        list.iter().map(step).collect()
    }
}
