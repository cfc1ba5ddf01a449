//! Reads the best solutions back from filled tables, in the order of the tie rule.
//!
//! Few entries lie on a cheapest path. Those are nodes, and each way to reach one is a link between it
//! and its two sources. Ruling a choice out removes what then has no link above or below it.
//!
//! Invariant: as the joins make a tree, every node that is left is part of some best solution.

use std::ops::Range;

use itertools::Itertools;

use super::network::{Network, Share};
use super::tables::{Price, Tables};
use super::tree::Operand;
use crate::puzzle::Digits;
use crate::support::deadline::Deadline;

/// With more links than this, the first of the ties is left unsettled.
const MAX_LINKS: usize = 1 << 23;
/// The mark that stands in place of a node for the table of no buttons.
const NONE: u32 = u32::MAX;

/// A node, and its sources on the left and on the right.
type Link = [u32; 3];

pub(super) struct Paths<'a> {
    network: &'a Network,
    /// Each node's entry in its table, or its choice in its leaf.
    entries: Vec<usize>,
    /// The nodes of each leaf, from the lowest choice.
    leaf_nodes: Vec<Range<usize>>,
    links: Vec<Link>,
}

/// The links that are not ruled out.
struct Remaining<'a> {
    links: &'a [Link],
    /// The links of node n are `by_node[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    by_node: Vec<u32>,
    /// For each node, how many links make it, and how many use it.
    counts: Vec<[u32; 2]>,
    is_removed: Vec<bool>,
    removed: Vec<u32>,
}

impl<'a> Paths<'a> {
    /// All links of the best solutions, or `None` if there are too many or time runs out.
    pub fn all<P: Price>(
        tables: &Tables<'a, P>,
        demand: &Digits,
        deadline: Deadline,
    ) -> Option<Self> {
        Self::trace(tables, demand, usize::MAX, deadline)
    }

    pub fn any_solution<P: Price>(tables: &Tables<'a, P>, demand: &Digits) -> Digits {
        let paths = Self::trace(tables, demand, 1, Deadline::default())
            .expect("one path is within the limits");
        paths.solution(|_| true)
    }

    /// Follows up to `links_per_join` links down from each root.
    fn trace<P: Price>(
        tables: &Tables<'a, P>,
        demand: &Digits,
        links_per_join: usize,
        deadline: Deadline,
    ) -> Option<Self> {
        let (network, joins) = (tables.network, &tables.tree.joins);
        let mut paths = Self {
            network,
            entries: vec![0],
            leaf_nodes: vec![0..0; network.leaves.len()],
            links: Vec::new(),
        };
        // All roots share node 0, which is never ruled out.
        let (mut table_nodes, mut found) = (vec![0..1; joins.len()], Vec::new());
        for (table, join) in joins.iter().enumerate().rev() {
            let nodes = table_nodes[table].clone();
            found.clear();
            tables.sources(join, &paths.entries[nodes.clone()], demand, |index, left, right| {
                found.push((nodes.start + index, left, right))
            });
            found.truncate(links_per_join);
            if links_per_join > 1
                && (paths.links.len() + found.len() > MAX_LINKS
                    || ((nodes.len() > 64 || table % 256 == 0) && deadline.expired()))
            {
                return None;
            }
            let lefts = paths
                .add_nodes(found.iter().map(|&(_, left, _)| left).filter(|_| join.left.is_some()));
            let rights = paths.add_nodes(found.iter().map(|&(.., right)| right));
            let node = |nodes: &Range<usize>, entry| {
                paths.entries[nodes.clone()]
                    .binary_search(&entry)
                    .map_or(NONE, |at| (nodes.start + at) as u32)
            };
            paths.links.extend(found.iter().map(|&(made, left, right)| {
                [made as u32, node(&lefts, left), node(&rights, right)]
            }));
            join.left.inspect(|&left| table_nodes[left as usize] = lefts);
            match join.right {
                Operand::Leaf(leaf) => paths.leaf_nodes[leaf as usize] = rights,
                Operand::Table(right) => table_nodes[right as usize] = rights,
            }
        }
        Some(paths)
    }

    fn add_nodes(&mut self, entries: impl Iterator<Item = usize>) -> Range<usize> {
        let start = self.entries.len();
        self.entries.extend(entries.sorted_unstable().dedup());
        start..self.entries.len()
    }

    /// Each node of a share's leaf, with the presses that it means.
    fn options(&self, share: &Share) -> impl Iterator<Item = (usize, u8)> {
        let leaf = &self.network.leaves[share.leaf];
        let presses = |node: usize| {
            (leaf.multiple(self.entries[node]) * i64::from(share.presses)).max(0) as u8
        };
        self.leaf_nodes[share.leaf].clone().map(move |node| (node, presses(node)))
    }

    fn most_presses(&self, share: &Share, is_left: impl Fn(usize) -> bool) -> u8 {
        self.options(share)
            .filter(|&(node, _)| is_left(node))
            .map(|(_, presses)| presses)
            .max()
            .unwrap_or(0)
    }

    fn solution(&self, is_left: impl Fn(usize) -> bool) -> Digits {
        let Network { states, buttons, shares, .. } = self.network;
        let mut presses = Digits::filled(*states, *buttons, 0);
        shares.iter().for_each(|share| {
            presses.advance(share.button, self.most_presses(share, &is_left), *states)
        });
        presses
    }

    /// The first `count` solutions, and whether there was time to find as many as there are.
    pub fn first_solutions(&self, count: usize, deadline: Deadline) -> (Vec<Digits>, bool) {
        let mut remaining = Remaining::new(&self.links, self.entries.len());
        // Each share that had other options, with the presses that it took and what was removed before.
        let (mut solutions, mut branches, mut next) = (Vec::new(), Vec::new(), 0);
        loop {
            for (index, share) in self.network.shares.iter().enumerate().skip(next) {
                let (most, removed) =
                    (self.most_presses(share, |node| remaining.has(node)), remaining.removed.len());
                self.options(share)
                    .filter(|&(_, presses)| presses < most)
                    .for_each(|(node, _)| remaining.remove(node));
                branches
                    .extend((remaining.removed.len() > removed).then_some((index, most, removed)));
            }
            solutions.push(self.solution(|node| remaining.has(node)));
            let Some((index, most, removed)) = branches.pop().filter(|_| solutions.len() < count)
            else {
                return (solutions, true);
            };
            if deadline.expired() {
                return (solutions, false);
            }
            remaining.restore(removed);
            let taken =
                self.options(&self.network.shares[index]).filter(|&(_, presses)| presses == most);
            taken.for_each(|(node, _)| remaining.remove(node));
            next = index;
        }
    }
}

/// The nodes of a link, each with 0 if the link makes it and 1 if it uses it.
fn ends(link: Link) -> impl Iterator<Item = (usize, usize)> {
    link.into_iter()
        .zip([0, 1, 1])
        .filter(|&(node, _)| node != NONE)
        .map(|(node, role)| (node as usize, role))
}

impl<'a> Remaining<'a> {
    fn new(links: &'a [Link], nodes: usize) -> Self {
        let mut counts = vec![[0; 2]; nodes];
        links.iter().flat_map(|&link| ends(link)).for_each(|(node, role)| counts[node][role] += 1);
        let mut total = 0;
        let mut starts = counts
            .iter()
            .chain(&[[0; 2]])
            .map(|[made, used]| {
                total += made + used;
                total
            })
            .collect_vec();
        let mut by_node = vec![0; total as usize];
        for (index, &link) in (0..).zip(links) {
            for (node, _) in ends(link) {
                starts[node] -= 1;
                by_node[starts[node] as usize] = index;
            }
        }
        Self {
            links,
            starts,
            by_node,
            counts,
            is_removed: vec![false; links.len()],
            removed: Vec::new(),
        }
    }

    fn has(&self, leaf_node: usize) -> bool {
        self.counts[leaf_node][1] > 0
    }

    fn remove(&mut self, node: usize) {
        let mut doomed = vec![node];
        while let Some(node) = doomed.pop() {
            for &link in &self.by_node[self.starts[node] as usize..self.starts[node + 1] as usize] {
                if !std::mem::replace(&mut self.is_removed[link as usize], true) {
                    self.removed.push(link);
                    for (end, role) in ends(self.links[link as usize]) {
                        self.counts[end][role] -= 1;
                        doomed.extend((self.counts[end][role] == 0 && end != node).then_some(end));
                    }
                }
            }
        }
    }

    /// Puts back all but the first `kept` of the removed links.
    fn restore(&mut self, kept: usize) {
        for link in self.removed.drain(kept..) {
            self.is_removed[link as usize] = false;
            ends(self.links[link as usize]).for_each(|(node, role)| self.counts[node][role] += 1);
        }
    }
}
