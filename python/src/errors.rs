//! The library's errors, as exceptions in Python's terms.
//!
//! Places count from 0, and a cure names a keyword argument.

use lightsout::{Error, Mistake, Refusal};
use pyo3::PyErr;
use pyo3::exceptions::{PyRuntimeError, PyValueError};

pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Fault(message) => PyRuntimeError::new_err(message),
        Error::Refused(refusal @ Refusal::NoSuchState { .. }) => {
            PyValueError::new_err(format!("{refusal}; for a game with more, pass states="))
        }
        Error::Refused(refusal @ Refusal::OrderMatters) => {
            PyValueError::new_err(format!("{refusal}; with only=, use solve, check or minima"))
        }
        Error::Refused(refusal) => PyValueError::new_err(refusal.counted_from_zero().to_string()),
        Error::Read(error) => PyValueError::new_err(format!("{error}{}", cure(error.mistake()))),
        other => PyValueError::new_err(other.to_string()),
    }
}

fn cure(mistake: Mistake) -> String {
    match mistake {
        Mistake::UnknownSymbol => "; for other symbols, name the lit one with on=".into(),
        Mistake::StateTooHigh(state) => format!("; pass states={} or more", u32::from(state) + 1),
        Mistake::CountsFromOne(_) => "; if the states count from 1, list them in symbols=".into(),
        Mistake::NeedsSize(_) => "; pass size=(rows, cols) to cut it into rows".into(),
        Mistake::UnclearSize(rows, cols) => format!("; or pass it, as in size=({rows}, {cols})"),
        Mistake::EdgeList => "; for a graph, pass from_=\"edges\"".into(),
        Mistake::NeedsField => "; name the board's field with field=".into(),
        _ => String::new(),
    }
}
