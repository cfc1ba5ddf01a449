//! Two ways to grow a narrow tree: least degree first suits trees, and a sweep suits strips and tilings.
//!
//! Each takes time linear in the wiring, and gives up as soon as a table is too large.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::network::{Axis, Network};
use super::tree::{Operand, Tree};
use crate::algebra::search::tuning::sparse::LOOKS_PER_LEAF;
use crate::support::deadline::Deadline;

/// For each axis, its place in the order that always takes the one with the fewest neighbours.
fn least_degree_ranks(
    network: &Network,
    max_width: usize,
    deadline: Deadline,
) -> Option<Vec<usize>> {
    let around = |axis: usize| {
        network.leaves_of[axis]
            .iter()
            .flat_map(|&leaf| network.axes_of(leaf))
            .filter(|&other| other as usize != axis)
            .collect()
    };
    let mut neighbours: Vec<FxHashSet<Axis>> = (0..network.leaves_of.len()).map(around).collect();
    let mut queue: BinaryHeap<_> = (0..)
        .zip(&neighbours)
        .map(|(axis, around): (Axis, _)| Reverse((around.len() as u32, axis)))
        .collect();
    let (mut ranks, mut rank) = (vec![usize::MAX; neighbours.len()], 0);
    while let Some(Reverse((degree, axis))) = queue.pop() {
        if ranks[axis as usize] != usize::MAX || degree as usize != neighbours[axis as usize].len()
        {
            continue;
        }
        deadline.check_at(rank).ok().filter(|()| degree as usize <= max_width)?;
        (ranks[axis as usize], rank) = (rank, rank + 1);
        let around: SmallVec<[Axis; 8]> =
            std::mem::take(&mut neighbours[axis as usize]).into_iter().collect();
        for &other in &around {
            let theirs = &mut neighbours[other as usize];
            theirs.remove(&axis);
            theirs.extend(around.iter().filter(|&&third| third != other));
            queue.push(Reverse((theirs.len() as u32, other)));
        }
    }
    Some(ranks)
}

/// Bucket elimination: each leaf and table waits at the first of its axes, where all are joined.
pub(super) fn by_least_degree(
    mut tree: Tree,
    network: &Network,
    deadline: Deadline,
) -> Option<Tree> {
    let ranks = least_degree_ranks(network, tree.max_width(network), deadline)?;
    let mut buckets = vec![SmallVec::<[Operand; 3]>::new(); ranks.len()];
    for leaf in 0..network.leaves.len() as u32 {
        buckets[network.axes_of(leaf).map(|axis| ranks[axis as usize]).min()?]
            .push(Operand::Leaf(leaf));
    }
    for rank in 0..buckets.len() {
        deadline.check_at(rank).ok()?;
        let mut bucket = std::mem::take(&mut buckets[rank]);
        // The entries on the right are taken one by one, so the largest table goes on the left.
        bucket.sort_by_key(|&operand| {
            if let Operand::Table(table) = operand {
                Reverse(tree.axes_of(Some(table)).len())
            } else {
                Reverse(0)
            }
        });
        let mut table = None;
        for operand in bucket {
            table = Some(match (table, operand) {
                (None, Operand::Table(first)) => first,
                _ => {
                    tree.join(network, table.filter(|_| !tree.axes_of(table).is_empty()), operand)?
                }
            });
        }
        if let Some((table, next)) =
            table.zip(tree.axes_of(table).iter().map(|&(axis, _)| ranks[axis as usize]).min())
        {
            buckets[next].push(Operand::Table(table));
        }
    }
    Some(tree)
}

/// One table for each connected part, which always closes the light that opens the fewest others.
/// Of two such, it takes the older.
pub(super) fn by_sweep(mut tree: Tree, network: &Network, deadline: Deadline) -> Option<Tree> {
    let max_width = tree.max_width(network);
    network.leaves.iter().all(|leaf| leaf.steps.len() <= 2 * max_width).then_some(())?;
    let (mut is_joined, mut looks) =
        (vec![false; network.leaves.len()], LOOKS_PER_LEAF * (network.leaves.len() + 64));
    // When each light came into play, from 1.
    let mut opened_at = vec![0; network.lights];
    for first in 0..network.lights {
        if opened_at[first] > 0 {
            continue;
        }
        let mut next = Some(first as Axis);
        let mut table = None;
        while let Some(light) = next {
            deadline.check().ok()?;
            let unopened = |leaf: u32| {
                network.axes_of(leaf).filter(|&light| opened_at[light as usize] == 0).count()
            };
            let waiting = network.leaves_of[light as usize]
                .iter()
                .copied()
                .filter(|&leaf| !is_joined[leaf as usize]);
            for leaf in waiting.sorted_by_cached_key(|&leaf| unopened(leaf)) {
                table = Some(tree.join(network, table, Operand::Leaf(leaf))?);
                is_joined[leaf as usize] = true;
                for light in network.axes_of(leaf) {
                    let at = &mut opened_at[light as usize];
                    *at = if *at == 0 { tree.joins.len() } else { *at };
                }
            }
            let in_play = tree.axes_of(table).iter().map(|&(light, _)| light);
            looks = looks.checked_sub(
                in_play.clone().map(|light| network.leaves_of[light as usize].len()).sum(),
            )?;
            next = in_play.min_by_key(|&light| {
                let waiting = network.leaves_of[light as usize]
                    .iter()
                    .filter(|&&leaf| !is_joined[leaf as usize]);
                let mut opens: SmallVec<[Axis; 32]> = waiting
                    .flat_map(|&leaf| network.axes_of(leaf))
                    .filter(|&other| opened_at[other as usize] == 0)
                    .collect();
                opens.sort_unstable();
                (opens.iter().dedup().count(), opened_at[light as usize])
            });
        }
    }
    Some(tree)
}
