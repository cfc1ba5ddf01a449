//! Tseitin's chain: a new variable for each running sum, so depth and size are both linear.

use crate::sat::cnf::Cnf;
use crate::sat::encode::digit::{Term, enumerate, fold};
use crate::support::deadline::StopOrError;

pub(super) fn encode(cnf: &mut Cnf, terms: Vec<Term>, total: u8) -> Result<(), StopOrError> {
    let [first, middle @ .., last] = &terms[..] else { return enumerate(cnf, &terms, total) };
    let sum = middle.iter().try_fold(first.clone(), |sum, term| fold(cnf, &[sum, term.clone()]))?;
    enumerate(cnf, &[sum, last.clone()], total)
}
