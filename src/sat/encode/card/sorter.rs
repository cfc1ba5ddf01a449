//! Batcher's odd-even merge sort from half comparators (Asín and others, 2009). Sorted inputs are a
//! unary count. Outputs past the cap are dropped after each merge.

use itertools::Itertools;

use super::{Counter, Weighted, unary_tree};
use crate::sat::cnf::{Cnf, Lit};
use crate::support::deadline::StopOrError;

pub(super) fn build(
    cnf: &mut Cnf,
    inputs: &[Weighted],
    cap: u64,
) -> Result<Box<dyn Counter>, StopOrError> {
    unary_tree(cnf, inputs, cap, |cnf, left, right, limit| {
        Ok(merge(cnf, left, right)?.into_iter().take(limit).collect())
    })
}

/// Merges two sorted lists of any lengths, true literals first.
fn merge(cnf: &mut Cnf, left: &[Lit], right: &[Lit]) -> Result<Vec<Lit>, StopOrError> {
    match (left, right) {
        ([], sorted) | (sorted, []) => return Ok(sorted.to_vec()),
        (&[a], &[b]) => return compare(cnf, a, b).map(Vec::from),
        _ => {}
    }
    let alternate = |list: &[Lit], from| list.iter().copied().skip(from).step_by(2).collect_vec();
    let evens = merge(cnf, &alternate(left, 0), &alternate(right, 0))?;
    let odds = merge(cnf, &alternate(left, 1), &alternate(right, 1))?;
    let mut merged = evens.into_iter().interleave(odds).collect_vec();
    for pair in merged[1..].as_chunks_mut::<2>().0 {
        *pair = compare(cnf, pair[0], pair[1])?;
    }
    Ok(merged)
}

/// Half a comparator: true inputs force the outputs, and nothing forces the inputs.
fn compare(cnf: &mut Cnf, a: Lit, b: Lit) -> Result<[Lit; 2], StopOrError> {
    let (either, both) = (cnf.fresh(), cnf.fresh());
    cnf.clause(&[!a, either])?;
    cnf.clause(&[!b, either])?;
    cnf.clause(&[!a, !b, both])?;
    Ok([either, both])
}
