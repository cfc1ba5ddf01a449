//! The modulo totalizer (Ogawa and others, 2013): each node counts in two unary digits, the
//! quotient and remainder by about √n, which takes O(n^1.5) clauses in place of O(n²).
//!
//! Invariant: the highest true literals of a node's two digits spell at least its true count.

use itertools::iproduct;

use super::{Counter, Weighted, at_least, check_unary, merge_tree};
use crate::sat::cnf::{Cnf, Lit};
use crate::support::deadline::StopOrError;

struct Node {
    base: usize,
    /// The weight of all the inputs below.
    total: usize,
    quotient: Vec<Lit>,
    remainder: Vec<Lit>,
}

pub(super) fn build(
    cnf: &mut Cnf,
    inputs: &[Weighted],
    _cap: u64,
) -> Result<Box<dyn Counter>, StopOrError> {
    let base = check_unary(inputs.iter().map(|(_, weight)| weight).sum())?.isqrt().max(2);
    let leaf = |(lit, weight): Weighted| {
        let total = weight as usize;
        Node { base, total, quotient: vec![lit; total / base], remainder: vec![lit; total % base] }
    };
    Ok(Box::new(merge_tree(cnf, inputs, &leaf, &add)?))
}

fn add(cnf: &mut Cnf, left: Node, right: Node) -> Result<Node, StopOrError> {
    let (base, total) = (left.base, left.total + right.total);
    let most_left_over = left.remainder.len() + right.remainder.len();
    let (quotient, remainder) =
        (cnf.fresh_many(total / base), cnf.fresh_many(most_left_over.min(base - 1)));
    let carry = (most_left_over >= base).then(|| cnf.fresh());
    let below = |unary: &[Lit], count| at_least(unary, count).map(|lit| !lit);
    for (i, j) in iproduct!(0..=left.remainder.len(), 0..=right.remainder.len()).skip(1) {
        let (a, b) = (below(&left.remainder, i), below(&right.remainder, j));
        if i + j < base {
            cnf.clause_of([a, b, carry, at_least(&remainder, i + j)])?;
        } else {
            cnf.clause_of([a, b, carry])?;
        }
        if i + j > base {
            cnf.clause_of([a, b, at_least(&remainder, i + j - base)])?;
        }
    }
    for (i, j) in iproduct!(0..=left.quotient.len(), 0..=right.quotient.len()) {
        let (a, b) = (below(&left.quotient, i), below(&right.quotient, j));
        if i + j > 0 {
            cnf.clause_of([a, b, at_least(&quotient, i + j)])?;
        }
        if let Some(carry) = carry {
            // No true count carries past the top, so there the clause simply forbids it.
            cnf.clause_of([a, b, Some(!carry), quotient.get(i + j).copied()])?;
        }
    }
    Ok(Node { base, total, quotient, remainder })
}

impl Counter for Node {
    fn at_most(&self, cnf: &mut Cnf, bound: u64) -> Result<Lit, StopOrError> {
        let (quotient, remainder) = (bound as usize / self.base, bound as usize % self.base);
        let guard = cnf.fresh();
        for &higher in &self.quotient[quotient..] {
            cnf.clause(&[!guard, !higher])?;
        }
        for &higher in self.remainder.iter().skip(remainder) {
            cnf.clause_of([
                Some(!guard),
                at_least(&self.quotient, quotient).map(|lit| !lit),
                Some(!higher),
            ])?;
        }
        Ok(guard)
    }
}
