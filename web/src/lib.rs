//! The library's public interface, as functions from JSON to JSON. `module/` gives them their types.
//!
//! Invariant: nothing here solves, or knows what a press does.

mod input;
mod output;

use lightsout::{Puzzle, Request, Solver};
use serde::Serialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use self::input::{Call, Place};

type Reply = Result<String, JsError>;

fn reply(value: impl Serialize) -> Reply {
    Ok(serde_json::to_string(&value)?)
}

/// A reply, with what was left out of the text that it answers.
#[derive(Serialize)]
struct Noted<T> {
    #[serde(flatten)]
    value: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// The puzzle after any `moves`.
#[wasm_bindgen]
pub fn read(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let (mut puzzle, note) = call.puzzle()?;
    call.moves.iter().try_for_each(|&(row, col): &Place| puzzle.press(row, col))?;
    reply(Noted { value: output::Puzzle::of(&puzzle), note })
}

#[wasm_bindgen]
pub fn solve(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let (puzzle, note) = call.puzzle()?;
    let answer = Solver::new(call.options()?).solve(&puzzle)?;
    reply(Noted { value: output::Answer::of(&answer, &puzzle), note })
}

#[wasm_bindgen]
pub fn hint(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let (puzzle, note) = call.puzzle()?;
    reply(Noted { value: output::Hint::from(Solver::new(call.options()?).hint(&puzzle)?), note })
}

#[wasm_bindgen]
pub fn generate(call: &str) -> Reply {
    let (call, mut request) = (Call::parse(call)?, Request::default());
    (request.par, request.seed) = (call.par, call.seed);
    (request.count, request.unique) = (call.count.unwrap_or(1), call.unique);
    let (like, note) = call.puzzle()?;
    let levels: Vec<Puzzle> = lightsout::generate(&like, &request, &call.options()?)?;
    let noted = |level| Noted { value: output::Puzzle::of(level), note: note.clone() };
    reply(levels.iter().map(noted).collect::<Vec<_>>())
}
