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

/// The puzzle after any `moves`.
#[wasm_bindgen]
pub fn read(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let mut puzzle = call.puzzle()?;
    call.moves.iter().try_for_each(|&(row, col): &Place| puzzle.press(row, col))?;
    reply(output::Puzzle::of(&puzzle))
}

#[wasm_bindgen]
pub fn solve(call: &str) -> Reply {
    let call = Call::parse(call)?;
    let puzzle = call.puzzle()?;
    reply(output::Answer::of(&Solver::new(call.options()?).solve(&puzzle)?, &puzzle))
}

#[wasm_bindgen]
pub fn hint(call: &str) -> Reply {
    let call = Call::parse(call)?;
    reply(output::Hint::from(Solver::new(call.options()?).hint(&call.puzzle()?)?))
}

#[wasm_bindgen]
pub fn generate(call: &str) -> Reply {
    let (call, mut request) = (Call::parse(call)?, Request::default());
    (request.par, request.seed) = (call.par, call.seed);
    (request.count, request.unique) = (call.count.unwrap_or(1), call.unique);
    let levels: Vec<Puzzle> = lightsout::generate(&call.puzzle()?, &request, &call.options()?)?;
    reply(levels.iter().map(output::Puzzle::of).collect::<Vec<_>>())
}
