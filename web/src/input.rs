//! What JavaScript passes in. `module/api.ts` describes each field.
//!
//! Invariant: a field that is misspelt or out of range is an error in JavaScript's terms, never
//! ignored.

use std::time::Duration;

use lightsout::{Engine, Entry, Error, Options, Puzzle, ReadOptions, Reader, Request};
use serde::Deserialize;
use serde_json::Value;

use crate::fields::Fields;
use crate::output::{self, Notes};
use crate::rules::{Cells, Place, Rules};

const BOARD: &str = "text, { text }, rows of whole numbers and nulls, { rows, cols }, or a level";
const WHOLE_NUMBER: &str = "a whole number, 0 or more";

pub struct Call {
    board: Value,
    rules: Rules,
    pub moves: Vec<Place>,
    pub options: Options,
    pub request: Request,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Par {
    One(u64),
    Range(u64, u64),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Grid {
    Cells(Cells),
    Dark { rows: usize, cols: usize },
}

impl Call {
    pub fn parse(json: &str) -> Result<Self, Error> {
        let call =
            serde_json::from_str(json).map_err(|_| invalid("the text must be well-formed"))?;
        let mut fields = Fields::of(call, "the options")?;
        let (board, rules) =
            (fields.take_value("board"), Rules::parse(fields.take_value("rules"))?);
        let moves = fields.take("moves", "a list of [row, col]")?.unwrap_or_default();

        let mut options = Options::default();
        options.engine = Engine::Algebra;
        if let Some(seconds) = fields.take::<f64>("timeLimit", "a number of seconds")? {
            let limit = Duration::try_from_secs_f64(seconds)
                .map_err(|_| invalid("timeLimit must be a number of seconds, or 0 for none"))?;
            options.time_limit = (seconds > 0.0).then_some(limit);
        }

        let mut request = Request::default();
        (request.par, request.highest_par) =
            match fields.take("par", "a whole number, or [lowest, highest]")? {
                None => (None, None),
                Some(Par::One(par)) => (Some(par), None),
                Some(Par::Range(lowest, highest)) => (Some(lowest), Some(highest)),
            };
        request.count = fields.take("count", WHOLE_NUMBER)?.unwrap_or(1);
        request.seed = fields.take("seed", WHOLE_NUMBER)?.unwrap_or_default();
        request.unique = fields.take("unique", "true or false")?.unwrap_or_default();
        fields.finish()?;
        Ok(Self { board, rules, moves, options, request })
    }

    /// With the reader's notes, if it is text and has any.
    pub fn puzzle(&self) -> Result<(Puzzle, Notes), Error> {
        if self.rules.buttons.is_none() {
            return self.read(&self.rules.build()?);
        }
        let (lights, notes) = self.read(&self.rules.notation()?)?;
        Ok((self.rules.wire(&output::cells(&lights))?, notes))
    }

    fn read(&self, rules: &lightsout::Rules) -> Result<(Puzzle, Notes), Error> {
        let (text, options) = match &self.board {
            Value::String(text) => (text.clone(), ReadOptions::default()),
            level if level.get("rules").is_some() => (level.to_string(), ReadOptions::default()),
            board if board.get("text").is_some() => text_with_options(board.clone())?,
            grid => return Ok((from_grid(rules, grid)?, Notes::default())),
        };
        let entry: Entry = Reader::new(text.as_bytes(), rules, &options).only();
        let notes = Notes::of(&entry);
        Ok((entry.puzzle?, notes))
    }
}

fn invalid(message: &str) -> Error {
    Error::Invalid(message.into())
}

fn from_grid(rules: &lightsout::Rules, grid: &Value) -> Result<Puzzle, Error> {
    match Grid::deserialize(grid).map_err(|_| invalid(&format!("a board must be {BOARD}")))? {
        Grid::Cells(cells) => Puzzle::from_cells(rules, &crate::rules::states_of(&cells)?),
        Grid::Dark { rows, cols } => Puzzle::dark(rules, rows, cols),
    }
}

fn text_with_options(board: Value) -> Result<(String, ReadOptions), Error> {
    let (mut fields, mut options) = (Fields::of(board, "a board")?, ReadOptions::default());
    let text = fields.take("text", "a string")?.unwrap_or_default();
    options.size = fields.take("size", "[rows, cols]")?;
    options.on = fields.take("on", "a string")?;
    options.off = fields.take("off", "a string")?;
    options.field = fields.take("field", "a string")?;
    let format: Option<String> = fields.take("from", "a string")?;
    options.format = format.map(|name| name.parse()).transpose()?;
    fields.finish()?;
    Ok((text, options))
}
