//! The direct encoding: no new variables, and a clause against each wrong assignment.
//!
//! That is exponential in the terms, so a long sum is cut into the longest affordable pieces.

use crate::sat::cnf::Cnf;
use crate::sat::encode::digit::{Term, enumerate, fold};
use crate::support::deadline::StopOrError;

/// The most assignments to all but the last term of a piece: six terms with two states.
const MAX_ASSIGNMENTS: u32 = 32;

pub(super) fn encode(cnf: &mut Cnf, mut terms: Vec<Term>, total: u8) -> Result<(), StopOrError> {
    let states = terms.first().map_or(2, |term| term.digit.states());
    let piece = MAX_ASSIGNMENTS.ilog(states.into()).max(2) as usize + 1;
    let mut start = 0;
    while terms.len() - start > piece {
        let sum = fold(cnf, &terms[start..start + piece - 1])?;
        start += piece - 1;
        terms.push(sum);
    }
    enumerate(cnf, &terms[start..], total)
}
