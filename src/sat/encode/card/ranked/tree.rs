//! The shape of the ranked counter: which inputs are added first, and the sums that they reach.
//!
//! Invariant: no node lists its sums if it has more than half of the whole rank, so the search is
//! still the solver's.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::sat::cnf::Lit;
use crate::sat::encode::card::Parity;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::gf2::Echelon;

/// The highest rank whose sums are listed.
const MOST_LISTED: usize = 10;
/// How many orders are tried at a node, at most.
const STARTS: usize = 32;
/// Neither child of a node has less than one part in this many of its inputs.
const BALANCE: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Input {
    pub lit: Lit,
    pub weight: u64,
    pub parity: Parity,
}

pub(super) struct Node {
    /// A lower bound on its sum.
    pub least: u64,
    /// Every sum that it reaches, in rising order, if its rank is low enough to list them.
    pub sums: Option<Vec<u64>>,
    pub children: Children,
}

pub(super) enum Children {
    Input(Input),
    Pair(Box<[Node; 2]>),
}

impl Node {
    /// Leaves `inputs` in the order of the leaves.
    pub fn plan(inputs: &mut [Input], deadline: Deadline) -> Result<Self, StopOrError> {
        let rank = *ranks(inputs.iter()).last().unwrap_or(&0);
        Self::over(inputs, (rank / 2).min(MOST_LISTED), deadline)
    }

    fn over(
        inputs: &mut [Input],
        most_listed: usize,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        deadline.check()?;
        if let [input] = inputs {
            return Ok(Self { least: 0, sums: None, children: Children::Input(*input) });
        }
        let starts = inputs.len().div_ceil(4).min(STARTS);
        let orders =
            (0..starts).map(|start| by_slowest_span(inputs, start * inputs.len() / starts));
        let splits = orders.map(|order| (best_cut(&order), order));
        let (cut, order) = splits.min_by_key(|(cut, _)| cut.score).expect("there is a start");
        inputs.copy_from_slice(&order);
        let sums = reachable_sums(inputs, most_listed);
        let (left, right) = inputs.split_at_mut(cut.at);
        let pair =
            [Self::over(left, most_listed, deadline)?, Self::over(right, most_listed, deadline)?];
        let least = sums.as_ref().map_or(pair[0].least + pair[1].least, |sums| sums[0]);
        Ok(Self { least, sums, children: Children::Pair(Box::new(pair)) })
    }
}

/// The rank of the first input, of the first two, and so on.
fn ranks<'a>(inputs: impl Iterator<Item = &'a Input>) -> Vec<usize> {
    let mut span = Echelon::<u128>::default();
    let add = |input: &Input| {
        span.insert(input.parity.mask, ());
        span.rows().len()
    };
    inputs.map(add).collect()
}

/// From `first` on, always takes next the input that brings the most others into the span.
fn by_slowest_span(inputs: &[Input], first: usize) -> Vec<Input> {
    // Each with its mask reduced by the span so far.
    let mut rest = inputs.iter().map(|&input| (input.parity.mask, input)).collect_vec();
    let (mut order, mut next) = (Vec::new(), Some(inputs[first].parity.mask));
    while let Some(added) = next {
        let pivot = added & added.wrapping_neg();
        rest.iter_mut().filter(|(mask, _)| mask & pivot != 0).for_each(|(mask, _)| *mask ^= added);
        order.extend(rest.extract_if(.., |(mask, _)| *mask == 0).map(|(_, input)| input));
        let mut copies = FxHashMap::<u128, usize>::default();
        rest.iter().for_each(|(mask, _)| *copies.entry(*mask).or_default() += 1);
        next = rest.iter().map(|(mask, _)| *mask).rev().max_by_key(|mask| copies[mask]);
    }
    order
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    /// The rank of each input's part, summed; and then how far the parts differ in length.
    score: (usize, usize),
    at: usize,
}

/// Where to cut `order` so that the two parts have low ranks, and neither is small.
fn best_cut(order: &[Input]) -> Cut {
    let (before, after) = (ranks(order.iter()), ranks(order.iter().rev()));
    let cut = |at: usize| {
        let rest = order.len() - at;
        Cut { score: (before[at - 1] * at + after[rest - 1] * rest, at.abs_diff(rest)), at }
    };
    let margin = (order.len() / BALANCE).max(1);
    (margin..=order.len() - margin).map(cut).min().expect("there are two inputs")
}

/// The sum under every assignment, unless the rank is above `most`.
fn reachable_sums(inputs: &[Input], most: usize) -> Option<Vec<u64>> {
    // Each mask in coordinates: the independent inputs that add up to it.
    let mut span = Echelon::<u128, u128>::default();
    let mut coordinates = Vec::new();
    for input in inputs {
        let own = 1 << span.rows().len();
        coordinates.push(span.insert(input.parity.mask, own).map_or(own, |parts| parts ^ own));
        if span.rows().len() > most {
            return None;
        }
    }
    let sum = |assignment: u128| {
        let holds = |(input, mask): &(&Input, &u128)| {
            ((*mask & assignment).count_ones() % 2 == 1) != input.parity.is_negated
        };
        inputs.iter().zip(&coordinates).filter(holds).map(|(input, _)| input.weight).sum()
    };
    Some((0..1 << span.rows().len()).map(sum).sorted_unstable().dedup().collect())
}
