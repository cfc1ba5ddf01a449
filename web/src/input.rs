//! What JavaScript passes in. `module/api.ts` describes each field.

use std::time::Duration;

use lightsout::{Engine, Error, Options, Puzzle, ReadOptions, Reader, Request, RuleFields};
use serde::Deserialize;
use serde_json::Value;

use crate::fields::Fields;
use crate::output::{Notes, Place};

const BOARD: &str = "text, { text }, rows of whole numbers and nulls, { rows, cols }, or a level";
const WHOLE_NUMBER: &str = "a whole number, 0 or more";

pub struct Call {
    board: Value,
    rules: RuleFields,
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
    Cells(Vec<Vec<Option<u8>>>),
    Dark { rows: usize, cols: usize },
}

impl Call {
    pub fn parse(json: &str) -> Result<Self, Error> {
        let call =
            serde_json::from_str(json).map_err(|_| invalid("the text must be well-formed"))?;
        let mut fields = Fields::of(call, "the options")?;
        let (board, rules) = (
            fields.take_value("board"),
            RuleFields::parse(&fields.take_value("rules").to_string())?,
        );
        if let Some(field) = rules.unknown().next() {
            return Err(invalid(&format!(
                "there is no field {field:?} in the rules or their buttons"
            )));
        }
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
        request.one_solution = fields.take("oneSolution", "true or false")?.unwrap_or_default();
        request.pars = match fields.take::<Vec<u64>>("pars", "a list of whole numbers")? {
            Some(pars) if pars.is_empty() => {
                return Err(invalid("pars must have at least one par"));
            }
            pars => pars.unwrap_or_default(),
        };
        fields.finish()?;
        Ok(Self { board, rules, moves, options, request })
    }

    /// The puzzle, with the reader's notes if it was text and has any.
    pub fn puzzle(&self) -> Result<(Puzzle, Notes), Error> {
        let rules = self.rules.to_rules()?;
        let read = |text: &str, options: &ReadOptions| {
            let entry = Reader::from_text(text, &rules, options).only();
            let notes = Notes::of(&entry);
            entry.puzzle.map(|puzzle| (puzzle, notes))
        };
        let (puzzle, notes) = match &self.board {
            Value::String(text) => read(text, &ReadOptions::default())?,
            level if level.get("rules").is_some() => {
                read(&level.to_string(), &ReadOptions::default())?
            }
            board if board.get("text").is_some() => text_with_options(board.clone())
                .and_then(|(text, options)| read(&text, &options))?,
            grid => match Grid::deserialize(grid) {
                Ok(Grid::Cells(cells)) => return Ok((self.rules.apply(&cells)?, Notes::default())),
                Ok(Grid::Dark { rows, cols }) => {
                    (Puzzle::dark(&rules, rows, cols)?, Notes::default())
                }
                Err(_) => return Err(invalid(&format!("a board must be {BOARD}"))),
            },
        };
        Ok((
            if self.rules.has_buttons() { self.rules.apply(&puzzle.cells())? } else { puzzle },
            notes,
        ))
    }
}

fn invalid(message: &str) -> Error {
    Error::Invalid(message.into())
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
