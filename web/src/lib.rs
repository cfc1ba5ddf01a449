//! The library's public interface, as functions from JSON to JSON. `module/` gives them their types.
//!
//! Nothing here solves, or knows what a press does.

mod errors;
mod fields;
mod input;
mod output;

use lightsout::{Error, Game, Puzzle, Solver};
use serde::Serialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use self::input::Call;
use self::output::Notes;

type Reply = Result<String, JsError>;

fn reply(value: impl Serialize) -> Reply {
    Ok(serde_json::to_string(&value)?)
}

/// A reply, with what was left out of the text that it answers.
#[derive(Serialize)]
struct Noted<T> {
    #[serde(flatten)]
    value: T,
    #[serde(flatten)]
    notes: Notes,
}

fn answer<T: Serialize>(
    json: &str,
    work: impl Fn(Call, Puzzle, Notes) -> Result<T, Error>,
) -> Reply {
    let outcome = Call::parse(json).and_then(|call| {
        let (puzzle, notes) = call.puzzle()?;
        work(call, puzzle, notes)
    });
    reply(outcome.map_err(errors::thrown)?)
}

/// The puzzle after any `moves`.
#[wasm_bindgen]
pub fn read(json: &str) -> Reply {
    answer(json, |call, mut puzzle, notes| {
        call.moves.iter().try_for_each(|&(row, col)| puzzle.press(row, col))?;
        Ok(Noted { value: output::Puzzle::of(&puzzle), notes })
    })
}

#[wasm_bindgen]
pub fn solve(json: &str) -> Reply {
    answer(json, |call, puzzle, notes| {
        let answer = Solver::new(call.options).solve(&puzzle)?;
        Ok(Noted { value: output::Answer::of(&answer, &puzzle), notes })
    })
}

#[wasm_bindgen]
pub fn hint(json: &str) -> Reply {
    answer(json, |call, puzzle, notes| {
        Ok(Noted { value: output::Hint::from(Solver::new(call.options).hint(&puzzle)?), notes })
    })
}

#[wasm_bindgen]
pub fn generate(json: &str) -> Reply {
    answer(json, |call, like, notes| {
        let levels = lightsout::levels(&like, &call.request, &call.options)?;
        let noted = |level| Noted { value: output::Level::of(level), notes: notes.clone() };
        Ok(levels.iter().map(noted).collect::<Vec<_>>())
    })
}

#[wasm_bindgen]
pub fn games() -> Reply {
    reply(Game::ALL.iter().map(output::Game::of).collect::<Vec<_>>())
}
