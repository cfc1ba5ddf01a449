//! Puzzles with their own wiring, in TOML.
//!
//! Invariant: every value is checked, and a mistake is reported at that value's own place.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};
use rustc_hash::FxHashSet;

use crate::puzzle::{Button, Digits, MAX_STATES, Target};
use crate::read::lines::Lines;
use crate::support::error::{Place, ReadError};
use crate::support::text::{counted, printable, quoted};

const BUTTON_FORM: &str =
    "write a button as `name = [1, 2]`, or as `name = { lights = [1, 2], cost = 3 }`";

pub(in crate::read) struct Wired {
    pub states: u8,
    pub lights: Digits,
    pub goal: Target,
    pub buttons: Vec<Button>,
}

type Value<'a> = Spanned<DeValue<'a>>;

struct Document<'a>(&'a str);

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
#[inline]
pub(super) fn is_toml(lines: &mut Lines, is_alone: bool) -> bool {
    let first = lines.current();
    if !matches!(first.trimmed(), [b'a'..=b'z' | b'"' | b'\'', ..] | [b'[', b'b' | b'"' | b' ', ..])
    {
        return false;
    }
    let Some((name, value)) = key(first.text) else { return false };
    let is_ours = [&b"states"[..], b"lights", b"goal", b"buttons"].contains(&name);
    if value.trim_ascii_start().starts_with(b"[[") || !(is_ours || is_alone) {
        return false;
    }
    for index in 0.. {
        match lines.peek(index) {
            Some(line) if key(line.text).is_some_and(|(name, _)| name == b"buttons") => break,
            // Nothing can be seen beyond a very long line.
            Some(line) if line.continues => return is_ours,
            Some(_) => {}
            None => return false,
        }
    }
    true
}

pub(in crate::read) fn parse(text: &str) -> Result<Wired, ReadError> {
    let document = Document(text);
    let root = DeTable::parse(text).map_err(|error| {
        let cure = match error.message() {
            message if message.contains("duplicate") => {
                "give each key and each button a name of its own"
            }
            _ => "correct the TOML; a name with spaces or punctuation needs quotes",
        };
        document.error(error.span().unwrap_or(0..0), printable(error.message()), cure)
    })?;
    let [states, lights, goal, buttons] =
        document.fields(root.get_ref(), ["states", "lights", "goal", "buttons"])?;
    let missing = |key: &str, example: &str| {
        ReadError::unplaced(format!("the puzzle has no `{key}`"), format!("add {example}"))
    };
    let states = states.map_or(Ok(2), |states| {
        document.integer(states, 2..=MAX_STATES.into(), "the number of states")
    })? as u8;
    let lights = document.states(
        lights.ok_or_else(|| missing("lights", "their states, such as `lights = [1, 0, 1]`"))?,
        states,
    )?;
    let goal = goal.map_or(Ok(Target::All(0)), |goal| document.goal(goal, states, lights.len()))?;
    let buttons = buttons.ok_or_else(|| {
        missing("buttons", "a `[buttons]` table, with lines such as `left = [1, 2]`")
    })?;
    let table = buttons.get_ref().as_table().filter(|table| !table.is_empty());
    let table = table.ok_or_else(|| {
        document.error(
            buttons.span(),
            "`buttons` must be a table of at least one button",
            BUTTON_FORM,
        )
    })?;
    let buttons = table
        .iter()
        .map(|(name, value)| document.button(name.get_ref(), name.span(), value, lights.len()));
    Ok(Wired { states, buttons: buttons.collect::<Result<_, _>>()?, lights, goal })
}

impl Document<'_> {
    fn error(
        &self,
        span: Range<usize>,
        problem: impl Into<String>,
        cure: impl Into<String>,
    ) -> ReadError {
        Place::in_document(self.0, span.start).error(problem, cure)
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
            let problem =
                format!("{what} cannot be {}", quoted(self.0.get(value.span()).unwrap_or("this")));
            self.error(
                value.span(),
                problem,
                format!("use a whole number from {} to {}", range.start(), range.end()),
            )
        })
    }

    fn states(&self, value: &Value, states: u8) -> Result<Digits, ReadError> {
        let list = value.get_ref().as_array().filter(|list| !list.is_empty());
        let list = list.ok_or_else(|| {
            self.error(
                value.span(),
                "this is not a list of states",
                "list one state per light, such as [1, 0, 1]",
            )
        })?;
        let what = format!("with `states = {states}`, a state");
        let values = list.iter().map(|state| {
            self.integer(state, 0..=u64::from(states) - 1, &what).map(|state| state as u8)
        });
        Ok(Digits::collect(states, values.collect::<Result<Vec<_>, _>>()?))
    }

    fn goal(&self, value: &Value, states: u8, lights: usize) -> Result<Target, ReadError> {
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
                goal if goal.len() == lights => Ok(Target::Exactly(Arc::new(goal))),
                goal => Err(self.error(
                    value.span(),
                    format!("the goal lists {} states for {lights} lights", goal.len()),
                    "give one state per light",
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
        let cure = "give one whole number for each of its lights, such as `steps = [-1, 2]`";
        let list = value.get_ref().as_array().filter(|list| list.len() == lights);
        let list = list.ok_or_else(|| {
            self.error(
                value.span(),
                format!("this is not a list of {}", counted(lights, "step")),
                cure,
            )
        })?;
        let step = |step: &Value| {
            let number = step
                .get_ref()
                .as_integer()
                .and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok());
            number.ok_or_else(|| self.error(step.span(), "this is not a whole number", cure))
        };
        list.iter().map(step).collect()
    }
}
