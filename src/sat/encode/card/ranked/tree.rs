//! The shape of the ranked counter: which inputs form groups, and in what order they are added.
//!
//! Invariant: no node has a listing if its rank is more than half of the whole rank, so the search is
//! still the solver's.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Input;
use super::listing::Listing;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::gf2::Echelon;
use crate::support::memory;

const MAX_GROUPS: usize = 8;
/// Weighing a group of this rank takes 16 MB.
const MAX_GROUP_RANK: usize = 21;
/// The highest rank whose sums are listed at a node that is not a whole group.
const MAX_INNER_RANK: usize = 12;
/// How many orders of the inputs are tried, at most, to find a group or to split a node.
const STARTS: usize = 32;
/// Neither child of a node has less than one part in this many of its inputs.
const BALANCE: usize = 5;

pub(super) struct Node {
    /// A lower bound on this node's sum.
    pub least: u64,
    /// What this node can weigh, if its rank is low enough to try every assignment.
    pub listing: Option<Listing>,
    pub children: Children,
}

pub(super) enum Children {
    Input(Input),
    Pair(Box<[Node; 2]>),
}

impl Node {
    /// Takes out the heaviest groups of low rank, and joins them and the other inputs in a balanced tree.
    pub fn plan(mut inputs: Vec<Input>, deadline: Deadline) -> Result<Self, StopOrError> {
        let wanted_rank = (rank(&inputs) / 2).min(MAX_GROUP_RANK);
        let group_rank = (memory::grant(8 << wanted_rank) / 8).max(1).ilog2() as usize;
        let (inner_rank, mut parts) = (group_rank.min(MAX_INNER_RANK), Vec::new());
        while parts.len() < MAX_GROUPS
            && let Some(mut group) = take_group(&mut inputs, group_rank, deadline)?
        {
            let (rank, pair) = (rank(&group), Self::halves(&mut group, inner_rank, deadline)?);
            // Shorter lists leave the solver much to discover, and longer ones slow each of its steps.
            let most_lightest = (8 << (rank / 2)).min((1 << rank) / 4);
            parts.push(Self::join(pair, Some(Listing::new(&group, most_lightest, deadline)?)));
        }
        if !inputs.is_empty() {
            parts.push(Self::over(&mut inputs, inner_rank, deadline)?);
        }
        Ok(Self::balanced(parts))
    }

    /// A tree that lists the sums of each node whose rank is at most `listed_rank`.
    fn over(
        inputs: &mut [Input],
        listed_rank: usize,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        if let [input] = inputs {
            return Ok(Self { least: 0, listing: None, children: Children::Input(*input) });
        }
        let pair = Self::halves(inputs, listed_rank, deadline)?;
        let listing = (rank(inputs) <= listed_rank).then(|| Listing::new(inputs, 0, deadline));
        Ok(Self::join(pair, listing.transpose()?))
    }

    /// Trees over two parts of low rank. It leaves `inputs` in the order of the leaves.
    fn halves(
        inputs: &mut [Input],
        listed_rank: usize,
        deadline: Deadline,
    ) -> Result<[Self; 2], StopOrError> {
        deadline.check()?;
        let splits = orders(inputs, usize::MAX).map(|order| (best_cut(&order), order));
        let (cut, order) = splits.min_by_key(|(cut, _)| cut.score).expect("there is a start");
        inputs.copy_from_slice(&order);
        let (left, right) = inputs.split_at_mut(cut.at);
        Ok([Self::over(left, listed_rank, deadline)?, Self::over(right, listed_rank, deadline)?])
    }

    /// Joins the two parts that have the least rank together, or else the fewest inputs, until one is left.
    fn balanced(mut parts: Vec<Self>) -> Self {
        let size = |pair: &[usize; 2], parts: &[Self]| {
            let inputs = pair.map(|part| parts[part].inputs()).concat();
            (rank(&inputs), inputs.len())
        };
        while let Some([first, second]) =
            (0..parts.len()).array_combinations().min_by_key(|pair| size(pair, &parts))
        {
            let (second, first) = (parts.remove(second), parts.remove(first));
            parts.push(Self::join([first, second], None));
        }
        parts.remove(0)
    }

    fn join(pair: [Self; 2], listing: Option<Listing>) -> Self {
        let least = listing.as_ref().map_or(pair[0].least + pair[1].least, |it| it.sums[0]);
        Self { least, listing, children: Children::Pair(Box::new(pair)) }
    }

    /// The inputs, in the order of the leaves.
    pub fn inputs(&self) -> Vec<Input> {
        match &self.children {
            Children::Input(input) => vec![*input],
            Children::Pair(pair) => pair.iter().flat_map(Self::inputs).collect(),
        }
    }

    /// The nodes that list their lightest assignments.
    pub fn groups(&self) -> Vec<(&Self, &Listing)> {
        match (&self.listing, &self.children) {
            (Some(listing), _) if !listing.lightest.is_empty() => vec![(self, listing)],
            (None, Children::Pair(pair)) => pair.iter().flat_map(Self::groups).collect(),
            _ => Vec::new(),
        }
    }
}

/// Removes the heaviest set of inputs found whose rank is at most `most_rank`, if it has at least twice
/// as many inputs as its rank. In a thinner set, nearly every sum is reached in many ways.
fn take_group(
    inputs: &mut Vec<Input>,
    most_rank: usize,
    deadline: Deadline,
) -> Result<Option<Vec<Input>>, StopOrError> {
    deadline.check()?;
    let groups = orders(inputs, most_rank).filter_map(|mut group| {
        // An input that nothing depends on would double the assignments, and tell nothing.
        let ranks = ranks(group.iter());
        let last = ranks.windows(2).rposition(|pair| pair[0] == pair[1])? + 1;
        group.truncate(last + 1);
        (group.len() >= 2 * ranks[last]).then_some(group)
    });
    let heaviest = groups.max_by_key(|group| group.iter().map(|input| input.weight).sum::<u64>());
    Ok(heaviest.inspect(|group| {
        let taken: FxHashSet<_> = group.iter().map(|input| input.lit).collect();
        inputs.retain(|input| !taken.contains(&input.lit));
    }))
}

fn rank(inputs: &[Input]) -> usize {
    ranks(inputs.iter()).pop().unwrap_or(0)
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

/// Orders of the inputs in which the rank grows slowly, each from another first input.
fn orders(inputs: &[Input], most_rank: usize) -> impl Iterator<Item = Vec<Input>> {
    let starts = inputs.len().div_ceil(4).min(STARTS);
    (0..starts).map(move |start| by_slowest_span(inputs, start * inputs.len() / starts, most_rank))
}

/// From `first` on, always takes next the input that brings the most others into the span, up to a
/// span of `most_rank`.
fn by_slowest_span(inputs: &[Input], first: usize, most_rank: usize) -> Vec<Input> {
    // Each input is kept with its mask reduced by the span so far.
    let mut rest = inputs.iter().map(|&input| (input.parity.mask, input)).collect_vec();
    let (mut order, mut next) = (Vec::new(), Some(inputs[first].parity.mask));
    let mut copies = FxHashMap::<u128, usize>::default();
    for _ in 0..most_rank {
        let Some(added) = next else { break };
        let pivot = added & added.wrapping_neg();
        rest.iter_mut().filter(|(mask, _)| mask & pivot != 0).for_each(|(mask, _)| *mask ^= added);
        order.extend(rest.extract_if(.., |(mask, _)| *mask == 0).map(|(_, input)| input));
        copies.clear();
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
