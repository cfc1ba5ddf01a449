//! A tree of joins, each of which makes one table from a table and another, or a leaf.
//!
//! Invariant: a table has just the axes that have leaves both under it and elsewhere. So each
//! connected part of the wiring ends in a table of one entry.

use smallvec::SmallVec;

use super::network::{Axis, Network};
use crate::algebra::search::tuning::sparse::MAX_WORK;

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Leaf(u32),
    Table(u32),
}

/// A step that makes a table from two operands. It has the same number as that table.
pub(super) struct Join {
    /// The table on the left, or `None` for the table of no buttons.
    pub left: Option<u32>,
    pub right: Operand,
    /// The table's axes from the innermost, each with how many of its leaves are under this table.
    pub axes: SmallVec<[(Axis, u32); 4]>,
    /// Where this table's entries start, among those of all tables. Entry 0 is the table of no buttons.
    pub start: usize,
}

pub(super) struct Tree {
    /// The joins, each after its operands.
    pub joins: Vec<Join>,
    pub entries: usize,
    /// How many steps from an entry to another fill the tables.
    pub work: f64,
    most_entries: usize,
    most_work: f64,
}

impl Tree {
    pub fn new(network: &Network, most_entries: usize, most_work: f64) -> Self {
        Self {
            joins: Vec::with_capacity(network.leaves.len()),
            entries: 1,
            work: 0.0,
            most_entries,
            most_work,
        }
    }

    /// The most axes that a table can have.
    pub fn max_width(&self, network: &Network) -> usize {
        self.most_entries.ilog(network.states.into()) as usize
    }

    pub fn axes_of(&self, table: Option<u32>) -> &[(Axis, u32)] {
        table.map_or(&[], |table| &self.joins[table as usize].axes)
    }

    /// Adds a join, and gives its table; `None` if that is past the limits.
    pub fn join(&mut self, network: &Network, left: Option<u32>, right: Operand) -> Option<u32> {
        let states = f64::from(network.states);
        let (others, choices): (SmallVec<[(Axis, u32); 4]>, f64) = match right {
            Operand::Leaf(leaf) => (
                network.axes_of(leaf).map(|axis| (axis, 1)).collect(),
                network.leaves[leaf as usize].choices.into(),
            ),
            Operand::Table(table) => (
                self.axes_of(Some(table)).into(),
                states.powi(self.axes_of(Some(table)).len() as i32),
            ),
        };
        let is_open = |&(axis, under): &(Axis, u32)| {
            (under as usize) < network.leaves_of[axis as usize].len()
        };
        let mut axes = SmallVec::<[(Axis, u32); 4]>::from(self.axes_of(left));
        let (mut opened, mut free) = (SmallVec::<[(Axis, u32); 4]>::new(), axes.len());
        for (axis, under) in others {
            match axes.iter_mut().find(|known| known.0 == axis) {
                Some(known) => {
                    known.1 += under;
                    free -= usize::from(!is_open(known) || axis as usize >= network.lights);
                }
                None => opened.extend(Some((axis, under)).filter(is_open)),
            }
        }
        // A new axis takes a closed one's place, so that the others keep their strides.
        for closed in axes.iter_mut().rev().filter(|axis| !is_open(axis)) {
            *closed = opened.pop().unwrap_or(*closed);
        }
        axes.retain(|axis| is_open(axis));
        axes.extend(opened);
        let size = usize::from(network.states).checked_pow(axes.len() as u32)?;
        let start = self.entries;
        self.entries = start.checked_add(size).filter(|&entries| entries <= self.most_entries)?;
        // Each entry of a table on the right also takes some setting up.
        self.work += choices * (states.powi(free as i32) + 64.0);
        self.joins.push(Join { left, right, axes, start });
        (self.work < self.most_work.min(MAX_WORK)).then_some(self.joins.len() as u32 - 1)
    }
}
