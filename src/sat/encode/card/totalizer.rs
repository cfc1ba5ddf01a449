//! The totalizer (Bailleux and Boufkhad, 2003): each node of a tree counts its leaves in unary.
//!
//! Each count is cut off past the cap (Büttner and Rintanen, 2005). Only the upward half of the
//! clauses is written, as only upper bounds are ever asked.

use super::{Counter, Weighted, at_least, unary_tree};
use crate::sat::cnf::{Cnf, Lit};
use crate::support::deadline::StopOrError;

pub(super) fn build(
    cnf: &mut Cnf,
    inputs: &[Weighted],
    cap: u64,
) -> Result<Box<dyn Counter>, StopOrError> {
    unary_tree(cnf, inputs, cap, add)
}

/// At least i on the left and j on the right make at least i + j.
fn add(cnf: &mut Cnf, left: &[Lit], right: &[Lit], limit: usize) -> Result<Vec<Lit>, StopOrError> {
    let sum = cnf.fresh_many((left.len() + right.len()).min(limit));
    for i in 0..=left.len() {
        for j in usize::from(i == 0)..=right.len().min(sum.len() - i) {
            cnf.clause_of([
                at_least(left, i).map(|lit| !lit),
                at_least(right, j).map(|lit| !lit),
                at_least(&sum, i + j),
            ])?;
        }
    }
    Ok(sum)
}
