//! A totalizer that knows which sums each of its nodes can reach.
//!
//! After presolve, each input is the parity of some free variables. A group of inputs that depends
//! on only r independent parities has 2ʳ assignments, so it reaches few sums, and its least sum is
//! often far above 0. Such a node lists its sums, and has a literal only for those.
//!
//! Invariant: every clause holds in every solution when each literal is given its true value.

mod tree;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use self::tree::{Input, Node};
use super::{Built, Counter, Parity, Weighted, totalizer};
use crate::sat::cnf::{Cnf, Lit, MAX_CLAUSES};
use crate::support::deadline::StopOrError;
use crate::support::error::Limit;

/// Past this many inputs, planning the tree would take longer than finding that it is too large.
const MOST_INPUTS: usize = 1 << 13;
/// How far back `relate` looks for the nearer of two inputs.
const NEARBY: usize = 256;

pub(super) fn build(cnf: &mut Cnf, inputs: &[Weighted], parities: &[Parity], cap: u64) -> Built {
    if parities.is_empty() || inputs.len() > MOST_INPUTS {
        return totalizer::build(cnf, inputs, cap);
    }
    let input = |(&(lit, weight), &parity)| Input { lit, weight, parity };
    let mut inputs = inputs.iter().zip(parities).map(input).collect_vec();
    let root = Node::plan(&mut inputs, cnf.deadline)?;
    relate(cnf, &inputs)?;
    Ok(Box::new(count(cnf, &root, cap.max(root.least))?))
}

/// Ties each input to two shortly before it whose parity it is, if there are such. The formula
/// implies this already, but in this form a few inputs of a group settle the rest by propagation.
fn relate(cnf: &mut Cnf, inputs: &[Input]) -> Result<(), StopOrError> {
    let mut places = FxHashMap::default();
    for (place, input) in inputs.iter().enumerate() {
        let pairs = (place.saturating_sub(NEARBY)..place).rev().filter_map(|near| {
            let far: usize = *places.get(&(input.parity.mask ^ inputs[near].parity.mask))?;
            (far < near).then_some((far, near))
        });
        if let Some((far, near)) = pairs.max() {
            let three = [input, &inputs[near], &inputs[far]];
            let [a, b, c] = three.map(|input| input.lit.negated_if(input.parity.is_negated));
            for clause in [[!a, !b, !c], [!a, b, c], [a, !b, c], [a, b, !c]] {
                cnf.clause(&clause)?;
            }
        }
        places.insert(input.parity.mask, place);
    }
    Ok(())
}

/// The sums that a node can reach, in rising order, each with the literal that a sum of at least
/// that much forces. The least needs none. The last may stand for everything above a cap.
struct Count(Vec<(u64, Option<Lit>)>);

fn count(cnf: &mut Cnf, node: &Node, cap: u64) -> Result<Count, StopOrError> {
    let [left, right] = match &node.children {
        tree::Children::Input(input) => {
            return Ok(Count(vec![(0, None), (input.weight, Some(input.lit))]));
        }
        tree::Children::Pair(pair) => &**pair,
    };
    let (left, right) =
        (count(cnf, left, cap - right.least)?, count(cnf, right, cap - left.least)?);
    let (left, right) = (&left.0, &right.0);
    if (left.len() * right.len()) as u64 > MAX_CLAUSES {
        return Err(Limit::SatClauses { most: MAX_CLAUSES }.into());
    }
    let mut sums = node.sums.clone().unwrap_or_else(|| {
        iproduct!(left, right).map(|(a, b)| a.0 + b.0).sorted_unstable().dedup().collect()
    });
    let within = sums.partition_point(|&sum| sum <= cap);
    if within < sums.len() {
        sums.splice(within.., [cap + 1]);
    }
    let lits = [None].into_iter().chain(cnf.fresh_many(sums.len() - 1).into_iter().map(Some));
    let lits = lits.collect_vec();
    for (&lower, &higher) in lits.iter().flatten().tuple_windows() {
        cnf.clause(&[!higher, lower])?;
    }
    // The place of the least sum that is left. Past the end, the two cannot hold together.
    let implied = |i: usize, j: usize| {
        sums.partition_point(|&sum| sum < (left[i].0 + right[j].0).min(cap + 1))
    };
    for (i, j) in iproduct!(0..left.len(), 0..right.len()) {
        let place = implied(i, j);
        let follows_from_less =
            (i > 0 && implied(i - 1, j) == place) || (j > 0 && implied(i, j - 1) == place);
        if place > 0 && !follows_from_less {
            let [a, b] = [left[i].1, right[j].1].map(|lit| lit.map(|lit| !lit));
            cnf.clause_of([a, b, lits.get(place).copied().flatten()])?;
        }
    }
    Ok(Count(sums.into_iter().zip(lits).collect()))
}

impl Counter for Count {
    fn at_most(&self, cnf: &mut Cnf, bound: u64) -> Result<Lit, StopOrError> {
        let above = self.0.iter().find(|(sum, _)| *sum > bound);
        if let Some((_, Some(lit))) = above {
            return Ok(!*lit);
        }
        // Every sum is above the bound, or none is.
        let constant = cnf.fresh();
        cnf.clause(&[constant.negated_if(above.is_some())]).map(|()| constant)
    }
}
