//! Puzzles with their own wiring, in TOML.

mod words;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue, ValueDeserializer};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use self::words::{Vocabulary, Word};
use crate::puzzle::{
    Button, Digits, MAX_STATES, Position, Puzzle, Reach, Rules, Size, Symbols, Target,
};
use crate::read::lines::{Line, Lines};
use crate::read::note::{Note, NoteKind};
use crate::support::error::{Error, ReadError};
use crate::support::text::{counted, offset_in, printable, quoted};

const BUTTON_FORM: &str = "write a button as `name = [1, 2]`, or as `name = { lights = [1, 2], cost = 3 }` with a cost from 0 to 4294967295";
const GRID_BUTTON_FORM: &str =
    r#"on a grid, write a button as `"1,1" = [[1, 1], [1, 2]]`, with rows first and from 1"#;

const MAX_BYTES: usize = 1 << 24;
const KEYS: [&str; 5] = ["states", "symbols", "lights", "goal", "buttons"];

type Value<'a> = Spanned<DeValue<'a>>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct ButtonTable {
    lights: Vec<Spanned<Word>>,
    steps: Option<Spanned<Vec<i64>>>,
    cost: Option<u32>,
    #[serde(default)]
    both_ways: bool,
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
    let mut text = lines.take_rest(MAX_BYTES)?;
    end_at_fence(&mut text, notes);
    let document = Document(&text);
    let mut root =
        DeTable::parse(&text.text).map_err(|error| document.syntax_error(&error))?.into_inner();
    let [states, symbols, lights, goal, buttons] = KEYS.map(|key| root.remove(key));
    if let Some(key) = root.keys().next() {
        let (problem, keys) = (format!("unknown key {}", quoted(key.get_ref())), KEYS.join(", "));
        return Err(document.error(key.span(), problem, format!("use one of: {keys}")).into());
    }
    let missing = |key: &str, example: &str| {
        ReadError::unplaced(format!("the puzzle has no `{key}`"), format!("add {example}"))
    };
    document.check_keys("lights", lights.as_ref())?;
    document.check_keys("buttons", buttons.as_ref())?;
    let own_symbols = symbols.map(|symbols| document.symbols(symbols)).transpose()?;
    let states = document.states(states, own_symbols.as_ref())?;
    let mut words = Vocabulary::new(states, own_symbols.clone(), rules.symbols.clone());
    let lights =
        lights.ok_or_else(|| missing("lights", "their states, such as `lights = [1, 0, 1]`"))?;
    let is_grid = has_rows(&lights);
    if let Some(table) = lights.get_ref().as_table() {
        words.name_lights(table.keys().map(|name| name.get_ref().to_string()).collect());
    }
    let (size, lights) = document.board(lights, &words)?;
    words.light_count = lights.len();
    let goal = goal.map_or(Ok(Target::All(0)), |goal| document.goal(goal, &words, size))?;
    let rules = &Rules { symbols: rules.symbols.clone().or(own_symbols), ..rules.clone() };
    let doubt = "its numbers were read as states from 0, and not as the symbols";
    notes.extend(words.has_passed_a_symbol.get().then(|| Note::new(NoteKind::Doubt, None, doubt)));

    let buttons = buttons.ok_or_else(|| {
        missing("buttons", "a `[buttons]` table, with lines such as `left = [1, 2]`")
    })?;
    let problem = "`buttons` must be a table of at least one button";
    let table = match (buttons.span(), buttons.into_inner()) {
        (_, DeValue::Table(table)) if is_grid || !table.is_empty() => table,
        (span, _) => return Err(document.error(span, problem, BUTTON_FORM).into()),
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
    let names: FxHashSet<_> = table.keys().map(|name| name.get_ref().to_string()).collect();
    let mut buttons = Vec::new();
    for (name, value) in table {
        let (button, back) = document.button(name.get_ref(), value, &words)?;
        if let Some(back) = back.as_ref().filter(|back| names.contains(&back.name)) {
            let problem =
                format!("`both_ways` would make a second button called {}", quoted(&back.name));
            return Err(document.error(name.span(), problem, "keep one of the two").into());
        }
        buttons.extend([button].into_iter().chain(back));
    }
    rules
        .apply_wired(Reach::Named(buttons), size, states, lights, goal)?
        .with_light_names(&words.light_names)
}

/// Leaves out the fence that closes a block of code, and all that follows it.
fn end_at_fence(text: &mut Line, notes: &mut Vec<Note>) {
    let Some(fence) = text.text.lines().find(|line| line.trim_start().starts_with("```")) else {
        return;
    };
    let start = offset_in(&text.text, fence);
    let after = (text.place(start).line..).zip(text.text[start..].lines()).skip(1);
    let written = after.filter(|(_, line)| !line.trim().is_empty());
    notes.extend(written.map(|(number, line)| Note::left_out(&Line { number, text: line.into() })));
    text.text.truncate(start);
}

fn has_rows(value: &Value) -> bool {
    value.get_ref().get(0).is_some_and(|row| row.get_ref().is_array())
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

    /// Refuses a key of the puzzle that stands without quotes in the table of this `name`.
    fn check_keys(&self, name: &str, table: Option<&Value>) -> Result<(), ReadError> {
        let mut keys =
            table.and_then(|it| it.get_ref().as_table()).into_iter().flat_map(DeTable::keys);
        let is_ours = |span| ["goal", "states", "symbols"].contains(&&self.0.text[span]);
        keys.find(|key| is_ours(key.span())).map_or(Ok(()), |key| {
            let problem = format!("`{}` is inside the table of {name}", key.get_ref());
            let help = "move it above every table, or quote it if it is a name";
            Err(self.error(key.span(), problem, help))
        })
    }

    fn symbols(&self, value: Value) -> Result<Symbols, ReadError> {
        let help = r#"list the states as a press takes them, as in `symbols = ["down", "up"]`"#;
        let span = value.span();
        let spell = |word| match word {
            Word::Number(number) => number.to_string(),
            Word::Flag(flag) => flag.to_string(),
            Word::Text(text) => text,
        };
        let words: Vec<Word> = self.parse(value, "a symbol", help)?;
        Symbols::new(words.into_iter().map(spell).collect())
            .map_err(|error| self.error(span, error.to_string(), help))
    }

    fn states(&self, value: Option<Value>, symbols: Option<&Symbols>) -> Result<u8, ReadError> {
        let Some(value) = value else { return Ok(symbols.map_or(2, Symbols::states)) };
        let (span, what, help) =
            (value.span(), "the number of states", "use a whole number from 2 to 64");
        match (self.parse(value, what, help)?, symbols.map(Symbols::states)) {
            (states, Some(count)) if states != count => Err(self.unfit(
                span,
                &format!("with {count} symbols, {what}"),
                "leave out `states`",
            )),
            (states @ 2..=MAX_STATES, _) => Ok(states),
            _ => Err(self.unfit(span, what, help)),
        }
    }

    /// A list of states, a grid of them, or a table with one for each name.
    fn board(&self, value: Value, words: &Vocabulary) -> Result<(Size, Digits), ReadError> {
        let help = "list one state per light, such as [1, 0, 1], and as many in every row";
        let what = format!("with `states = {}`, a state", words.states);
        let rows: Vec<Spanned<Vec<Spanned<Word>>>> = match value.get_ref().as_table() {
            Some(table) => vec![Spanned::new(value.span(), self.in_order_of_lights(table, words)?)],
            None if has_rows(&value) => self.parse(value, &what, help)?,
            None => vec![self.parse(value, &what, help)?],
        };
        let size = Size { rows: rows.len(), cols: rows[0].get_ref().len() };
        if let Some(row) = rows.iter().find(|row| row.get_ref().len() != size.cols.max(1)) {
            return Err(self.error(row.span(), "this is not a list of states", help));
        }
        let state = |word: &Spanned<Word>| {
            words.state(word.get_ref()).map_err(|help| self.unfit(word.span(), &what, help))
        };
        let cells: Vec<_> = rows.iter().flat_map(Spanned::get_ref).map(state).try_collect()?;
        Ok((size, Digits::collect(words.states, cells)))
    }

    fn in_order_of_lights(
        &self,
        table: &DeTable,
        words: &Vocabulary,
    ) -> Result<Vec<Spanned<Word>>, ReadError> {
        let help = "give a symbol or a number; a key of the puzzle goes above every table";
        let mut states = BTreeMap::new();
        for (name, value) in table {
            let light = self.light(name.span(), &Word::Text(name.get_ref().to_string()), words)?;
            states.insert(light, self.parse(value.clone(), "a state", help)?);
            if name.get_ref().trim().is_empty() {
                return Err(self.error(name.span(), "this light has no name", "give it one"));
            }
        }
        Ok(states.into_values().collect())
    }

    fn light(
        &self,
        span: Range<usize>,
        word: &Word,
        words: &Vocabulary,
    ) -> Result<usize, ReadError> {
        words.light(word).map_err(|help| self.unfit(span, "a light", help))
    }

    fn goal(&self, value: Value, words: &Vocabulary, size: Size) -> Result<Target, ReadError> {
        let (span, help) =
            (value.span(), r#"use "off", "on", "same", a state or a list of states"#);
        if value.get_ref().is_array() || value.get_ref().is_table() {
            let (found, goal) = self.board(value, words)?;
            let problem =
                format!("the goal lists {} states for {} lights", found.cells(), size.cells());
            let misfit =
                || self.error(span, problem, "give one state per light, laid out as `lights` is");
            return (found == size).then(|| Target::Exactly(Arc::new(goal))).ok_or_else(misfit);
        }
        let word: Word = self.parse(value, "the goal", help)?;
        let state = words.state(&word).map(Target::All);
        let Word::Text(text) = &word else {
            return state.map_err(|help| self.unfit(span, "the goal", help));
        };
        let notation = Rules {
            states: Some(words.states),
            symbols: words.symbols.clone(),
            ..Rules::default()
        };
        let target = notation.uniform(size, 0).and_then(|board| notation.target_of(text, &board));
        // Where there are symbols, the word is most likely a misspelt one.
        let help = state.err().filter(|_| words.symbols.is_some()).unwrap_or(help.into());
        target.map_err(|_| self.unfit(span, "the goal", help))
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
        Ok(self.distinct(places.iter().map(cell))?.into_iter().sorted_unstable().collect())
    }

    /// The lights of a button, of which none may be there twice.
    fn distinct(
        &self,
        lights: impl Iterator<Item = Result<(usize, Range<usize>), ReadError>>,
    ) -> Result<Vec<usize>, ReadError> {
        let lights: Vec<_> = lights.try_collect()?;
        if let Some((_, span)) = lights.iter().duplicates_by(|(light, _)| light).next() {
            let problem = "this button names a light twice";
            return Err(self.error(span.clone(), problem, "name each light once"));
        }
        Ok(lights.into_iter().map(|(light, _)| light).collect())
    }

    /// Reads one button, and also the button that undoes it if it works both ways.
    fn button(
        &self,
        name: &str,
        value: Value,
        words: &Vocabulary,
    ) -> Result<(Button, Option<Button>), ReadError> {
        if name.trim().is_empty() {
            return Err(self.error(value.span(), "this button has no name", BUTTON_FORM));
        }
        let what = "a part of this button";
        let ButtonTable { lights, steps, cost, both_ways } = match value.get_ref().is_table() {
            true => self.parse(value, what, BUTTON_FORM)?,
            false => ButtonTable {
                lights: self.parse(value, what, BUTTON_FORM)?,
                ..ButtonTable::default()
            },
        };
        if let Some(steps) = steps.as_ref().filter(|steps| steps.get_ref().len() != lights.len()) {
            let help = "give one whole number for each of its lights, such as `steps = [-1, 2]`";
            let problem = format!("this is not a list of {}", counted(lights.len(), "step"));
            return Err(self.error(steps.span(), problem, help));
        }
        let light =
            |it: &Spanned<Word>| Ok((self.light(it.span(), it.get_ref(), words)?, it.span()));
        let button = Button {
            name: name.into(),
            lights: self.distinct(lights.iter().map(light))?,
            steps: steps.map_or(Vec::new(), Spanned::into_inner),
            cost: cost.unwrap_or(1),
        };
        let back = both_ways.then(|| button.back());
        Ok((button, back))
    }
}
