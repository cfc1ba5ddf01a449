//! Someone's moves: this program's output or a solver's, the names of buttons, or moves on a grid.

mod answer;
mod grammar;
mod model;
mod names;
mod printed;
mod scan;

use std::borrow::Cow;
use std::iter::repeat_n;

use itertools::Itertools;
use serde_json::Value;

use self::names::Names;
use super::note::Note;
use crate::puzzle::{Digits, Numbered, Puzzle};
use crate::support::error::{Place, ReadError};
use crate::support::text::{offset_in, quoted};

#[derive(Clone, Debug)]
pub(crate) struct Moves {
    /// How often each button is pressed, modulo the number of states.
    pub presses: Digits,
    /// The buttons in the order that they were given, each with how often it is pressed there.
    given: Vec<(u32, u8)>,
    /// The number of presses, counting those that cancel.
    pub count: u64,
    pub cost: u64,
    /// A note, if numbers outside the final answer were left out.
    pub notes: Vec<Note>,
}

impl Moves {
    pub fn none(puzzle: &Puzzle) -> Self {
        let presses = Digits::filled(puzzle.states, puzzle.buttons(), 0);
        Self { presses, given: Vec::new(), count: 0, cost: 0, notes: Vec::new() }
    }

    pub fn press(&mut self, puzzle: &Puzzle, button: usize, times: u8) {
        self.presses.advance(button, times % puzzle.states, puzzle.states);
        self.given.extend((times > 0).then_some((button as u32, times)));
        self.count += u64::from(times);
        self.cost += u64::from(times) * u64::from(puzzle.wiring.cost(button));
    }

    /// The button of each press, in order.
    pub fn buttons(&self) -> impl Iterator<Item = usize> {
        self.given.iter().flat_map(|&(button, times)| repeat_n(button as usize, times.into()))
    }

    pub fn from_text(text: &str, puzzle: &Numbered) -> Result<Self, ReadError> {
        let names = Names::of(puzzle);
        let is_name = |line: &str| names.as_ref().is_some_and(|names| names.find(line).is_some());
        let part = printed::without_ending(text, puzzle, is_name);
        // A name may look like the start of any other format.
        if let Some(Ok(moves)) = names.as_ref().map(|names| names.press_all(part.lines())) {
            return Ok(moves);
        }
        let object =
            text.trim_start().starts_with('{').then(|| serde_json::from_str::<Value>(text));
        if let Some(Ok(object)) = object
            && ["moves", "schema"].iter().any(|field| object.get(field).is_some())
        {
            return Self::from_field(&object, "moves", puzzle);
        }
        let steps = printed::in_steps(text);
        let (text, part) = steps.as_deref().map_or((text, part), |steps| (steps, steps));
        match (steps.is_none().then(|| model::presses(text, puzzle)).transpose()?.flatten(), names)
        {
            (Some(counts), _) => Self::of_counts(puzzle, counts, || place_of(text, text)),
            (None, Some(names)) => names.read(text, part),
            (None, None) => grammar::read(text, part, puzzle),
        }
    }

    /// The moves in one `field` of a JSON `object`: a list, or a text.
    pub fn from_field(object: &Value, field: &str, puzzle: &Numbered) -> Result<Self, ReadError> {
        let puzzle = &puzzle.numbered_from(printed::base_of(object, field, puzzle.base)?);
        let list = match &object[field] {
            Value::String(text) => return Self::from_text(text, puzzle),
            Value::Array(list) => list,
            _ => {
                let problem = format!("this object has no list of {}", quoted(field));
                return Err(ReadError::unplaced(problem, "give the moves as a list, or as text"));
            }
        };
        let items =
            || list.iter().map(|it| it.as_str().map_or_else(|| it.to_string().into(), Cow::from));
        match Names::of(puzzle) {
            Some(names) => {
                names.press_all(items().collect_vec().iter().map(|it| &**it)).or_else(|_| {
                    let text = items().join("\n");
                    names.read(&text, &text)
                })
            }
            None => {
                let is_lines = list.iter().all(Value::is_string);
                let text = if is_lines { items().join("\n") } else { object[field].to_string() };
                grammar::read(&text, &text, puzzle)
            }
        }
    }

    /// The moves that press each button as often as its count says. An error is put at `place`.
    fn of_counts(
        puzzle: &Puzzle,
        counts: Vec<u8>,
        place: impl Fn() -> Place,
    ) -> Result<Self, ReadError> {
        check_any_order(puzzle, &place)?;
        let (mut moves, puzzle) = (Self::none(puzzle), &puzzle.numbered_from(1));
        let mut presses = counts.into_iter().enumerate();
        presses.try_for_each(|(button, times)| moves.try_press(puzzle, button, times, &place))?;
        Ok(moves)
    }

    fn try_press(
        &mut self,
        puzzle: &Numbered,
        button: usize,
        times: u8,
        place: impl FnOnce() -> Place,
    ) -> Result<(), ReadError> {
        if times > 0 && !puzzle.wiring.can_press(button) {
            let what = if puzzle.wiring.is_hole(button) { "a hole" } else { "a broken button" };
            let problem = format!("{} is {what}", puzzle.position(button));
            return Err(place().error(problem, "press another cell"));
        }
        self.press(puzzle, button, times);
        Ok(())
    }
}

/// The place of `part`, which is a slice of `text`.
fn place_of(text: &str, part: &str) -> Place {
    Place::new(1, text, offset_in(text, part))
}

/// Refuses counts of presses for a puzzle in which their order matters.
fn check_any_order(puzzle: &Puzzle, place: impl FnOnce() -> Place) -> Result<(), ReadError> {
    let problem = "this does not give the order of the presses";
    puzzle.only.map_or(Ok(()), |_| Err(place().error(problem, "list the moves as they are played")))
}
