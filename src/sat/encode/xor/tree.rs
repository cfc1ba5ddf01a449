//! A balanced tree of pairwise sums: as many clauses as the chain, at logarithmic depth.

use crate::sat::cnf::Cnf;
use crate::sat::encode::digit::{Term, enumerate, fold};
use crate::support::deadline::StopOrError;

pub(super) fn encode(cnf: &mut Cnf, terms: Vec<Term>, total: u8) -> Result<(), StopOrError> {
    let halves = halves(cnf, &terms)?;
    enumerate(cnf, &halves, total)
}

/// At most two terms with the same sum as `terms`.
fn halves(cnf: &mut Cnf, terms: &[Term]) -> Result<Vec<Term>, StopOrError> {
    let half = |half: &[Term]| match half {
        [single] => Ok(single.clone()),
        _ => halves(cnf, half).and_then(|quarters| fold(cnf, &quarters)),
    };
    terms.chunks(terms.len().div_ceil(2).max(1)).map(half).collect()
}
