//! The library's errors, in JavaScript's terms.
//!
//! Advice that only a programmer can follow is on a last line of its own, which the page
//! leaves out.

use lightsout::{Error, Mistake};
use wasm_bindgen::JsError;

pub fn thrown(error: Error) -> JsError {
    let cure = match &error {
        Error::Read(error) => cure(error.mistake()),
        _ => None,
    };
    JsError::new(&cure.map_or(error.to_string(), |cure| format!("{error}\nin JavaScript: {cure}")))
}

fn cure(mistake: Mistake) -> Option<&'static str> {
    match mistake {
        Mistake::UnknownSymbol => Some("for other symbols, name the lit one, as in { text, on }"),
        Mistake::StateTooHigh(_) => Some("set rules.states"),
        Mistake::CountsFromOne(_) => Some("if the states count from 1, list them in rules.symbols"),
        Mistake::NeedsSize(_) | Mistake::UnclearSize(..) => {
            Some("pass { text, size: [rows, cols] }")
        }
        Mistake::EdgeList => Some("for a graph, pass { text, from: \"edges\" }"),
        Mistake::NeedsField => Some("name the board's field, as in { text, field }"),
        _ => None,
    }
}
