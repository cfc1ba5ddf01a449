//! A totalizer that knows which sums its nodes can reach, and which assignments reach the lowest.
//!
//! After presolve, each input is the parity of some free variables. A group of inputs that depends
//! on only r independent parities has 2ʳ assignments, so it reaches few sums, and its least sum is
//! often far above 0. Such a node lists its sums, and has a literal only for those.
//! The largest groups also list their lightest assignments, since a short solution needs some of them.
//!
//! Invariant: every clause holds in every solution when each literal is given its true value.

mod listing;
mod relations;
mod tree;

use itertools::{Itertools, iproduct};

use self::listing::Listing;
use self::tree::Node;
use super::{Built, Counter, Parity, Weighted, totalizer};
use crate::sat::cnf::{Cnf, Lit, MAX_CLAUSES};
use crate::support::deadline::StopOrError;
use crate::support::error::Limit;
use crate::support::gf2::Echelon;

/// Past this many inputs, planning the tree would take longer than finding that it is too large.
const MOST_INPUTS: usize = 1 << 13;

#[derive(Clone, Copy)]
struct Input {
    lit: Lit,
    weight: u64,
    parity: Parity,
}

impl Input {
    /// The literal for the XOR of this input's free variables: its own, or the negation of that.
    fn xor_lit(self) -> Lit {
        self.lit.negated_if(self.parity.is_negated)
    }
}

struct Ranked {
    count: Count,
    light_start: Vec<Lit>,
}

pub(super) fn build(cnf: &mut Cnf, inputs: &[Weighted], parities: &[Parity], cap: u64) -> Built {
    if parities.is_empty() || inputs.len() > MOST_INPUTS {
        return totalizer::build(cnf, inputs, cap);
    }
    let input = |(&(lit, weight), &parity)| Input { lit, weight, parity };
    let root = Node::plan(inputs.iter().zip(parities).map(input).collect(), cnf.deadline)?;
    let mut groups = root.groups();
    groups.sort_by_cached_key(|(group, _)| std::cmp::Reverse(group.inputs().len()));
    relations::relate(cnf, &root, &groups)?;
    let count = count(cnf, &root, cap.max(root.least))?;
    Ok(Box::new(Ranked { count, light_start: lightest_together(&groups) }))
}

/// A lightest assignment of each group, as far as the groups before it leave its inputs free.
fn lightest_together(groups: &[(&Node, &Listing)]) -> Vec<Lit> {
    let mut span = Echelon::<u128>::default();
    let values = groups.iter().flat_map(|(_, it)| it.basis.iter().zip(it.lits(it.lightest[0][0])));
    values
        .filter(|(input, _)| span.insert(input.parity.mask, ()).is_none())
        .map(|(_, lit)| lit)
        .collect()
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
    let mut sums = match &node.listing {
        Some(listing) => listing.sums.clone(),
        None => iproduct!(left, right).map(|(a, b)| a.0 + b.0).sorted_unstable().dedup().collect(),
    };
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
    if let Some(listing) = &node.listing {
        for (place, assignments) in listing.lightest.iter().enumerate().take(within) {
            let (this_sum, next_sum) = (lits[place], lits.get(place + 1).copied().flatten());
            list_assignments(cnf, listing, assignments, this_sum, next_sum)?;
        }
    }
    Ok(Count(sums.into_iter().zip(lits).collect()))
}

/// Says that a group has exactly one sum only under these `assignments`. Its literals for at least this
/// sum and at least the next are absent where they would be constant.
fn list_assignments(
    cnf: &mut Cnf,
    listing: &Listing,
    assignments: &[usize],
    this_sum: Option<Lit>,
    next_sum: Option<Lit>,
) -> Result<(), StopOrError> {
    let choices = cnf.fresh_many(assignments.len());
    for (&assignment, &chosen) in assignments.iter().zip(&choices) {
        let mut implied = listing.lits(assignment).chain(this_sum).chain(next_sum.map(|lit| !lit));
        implied.try_for_each(|lit| cnf.clause(&[!chosen, lit]))?;
    }
    cnf.clause_of(choices.into_iter().map(Some).chain([this_sum.map(|lit| !lit), next_sum]))
}

impl Counter for Ranked {
    fn least(&self) -> u64 {
        self.count.0[0].0
    }

    fn light_start(&self) -> &[Lit] {
        &self.light_start
    }

    fn at_most(&self, cnf: &mut Cnf, bound: u64) -> Result<Lit, StopOrError> {
        let above = self.count.0.iter().find(|(sum, _)| *sum > bound);
        if let Some((_, Some(lit))) = above {
            return Ok(!*lit);
        }
        // Every sum is above the bound, or none is.
        let constant = cnf.fresh();
        cnf.clause(&[constant.negated_if(above.is_some())]).map(|()| constant)
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::sat::Oracle;
    use crate::sat::cnf::FormulaSize;
    use crate::sat::varisat::Varisat;
    use crate::support::deadline::Deadline;

    /// Inputs on `rank` free variables, in three groups of half that rank, and a few in none.
    fn random_parities(random: &mut ChaCha8Rng, rank: usize) -> Vec<Parity> {
        let half = rank / 2;
        let mut masks = (0..3).map(|_| random.random_range(1..1 << rank)).collect_vec();
        for (spread, low) in iproduct!([1, 1 << half, 1 + (1 << half)], 1..1 << half) {
            masks.extend(random.random_ratio(4, 5).then_some(spread * low));
        }
        masks
            .into_iter()
            .unique()
            .map(|mask| Parity { mask, is_negated: random.random() })
            .collect()
    }

    #[test]
    fn it_allows_exactly_the_assignments_within_each_bound() {
        let (mut random, mut with_lists) = (ChaCha8Rng::seed_from_u64(1), 0);
        for (rank, most_weight, cap_share) in iproduct!([6, 6, 8], [1, 4], [3, 4, 5, 9]) {
            let parities = random_parities(&mut random, rank);
            let (mut solver, mut size) = (Varisat::new(None), FormulaSize::default());
            let cnf =
                &mut Cnf { sink: &mut solver, size: &mut size, deadline: Deadline::default() };
            let inputs = parities
                .iter()
                .map(|_| (cnf.fresh(), random.random_range(1..=most_weight)))
                .collect_vec();
            let cap = inputs.iter().map(|(_, weight)| weight).sum::<u64>() * cap_share / 10;
            let counter = build(cnf, &inputs, &parities, cap).ok().unwrap();
            let bounds =
                (0..=cap).map(|bound| counter.at_most(cnf, bound).ok().unwrap()).collect_vec();
            with_lists += usize::from(!counter.light_start().is_empty());
            for free in 0..1 << rank {
                let holds = |it: &Parity| ((it.mask & free).count_ones() % 2 == 1) != it.is_negated;
                let values = inputs.iter().zip(parities.iter().map(holds));
                let count: u64 =
                    values.clone().map(|((_, weight), holds)| weight * u64::from(holds)).sum();
                let lits = values.map(|((lit, _), holds)| lit.negated_if(!holds)).collect_vec();
                assert!(counter.least() <= count);
                for (bound, &within) in (0..).zip(&bounds) {
                    let model = solver.solve(&[&[within], &lits[..]].concat()).ok().unwrap();
                    assert_eq!(model.is_some(), count <= bound, "{rank} {free} {bound}");
                }
            }
        }
        assert!(with_lists >= 20, "{with_lists}");
    }
}
