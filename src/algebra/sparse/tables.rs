//! Fills the tables of a tree, and says how each entry can be reached.
//!
//! A join takes the entries on its right one by one. Each shifts the table on the left along the axes
//! that they share, and adds its price; the result is the least of those copies.
//!
//! Invariant: the highest price stands for no solution, and stays so under addition.

use num_traits::PrimInt;
use smallvec::SmallVec;

use super::network::{Axis, Network};
use super::tree::{Join, Operand, Tree};
use crate::puzzle::Digits;
use crate::support::deadline::{Deadline, Stopped};

/// The most runs that are listed for the inner axes. The outer ones are left to recursion.
const MAX_RUNS: usize = 512;

/// An entry of a table. It is signed, as every x86 processor has vector minima of signed 16-bit
/// numbers.
pub(super) trait Price: PrimInt + Default + Into<i64> + TryFrom<i64> {}

impl<P: PrimInt + Default + Into<i64> + TryFrom<i64>> Price for P {}

/// An axis that is copied whole: its strides on the left and in the result, and how far it turns.
#[derive(Clone, Copy)]
struct FreeAxis {
    from: usize,
    to: usize,
    turn: usize,
}

/// What one entry on the right does to the table on the left.
struct Shift<P> {
    /// The entry, or the leaf's choice.
    choice: usize,
    price: P,
    /// The offsets that the other axes give, on the left and in the result.
    from: usize,
    to: usize,
    /// The axes that are copied whole, from the innermost.
    free: SmallVec<[FreeAxis; 4]>,
}

/// Entries that follow each other in both tables.
#[derive(Clone, Copy)]
struct EntryRun {
    from: usize,
    to: usize,
    length: usize,
}

pub(super) struct Tables<'a, P> {
    pub network: &'a Network,
    pub tree: &'a Tree,
    prices: Vec<P>,
}

impl<'a, P: Price> Tables<'a, P> {
    pub fn new(network: &'a Network, tree: &'a Tree) -> Self {
        Self { network, tree, prices: Vec::with_capacity(tree.entries) }
    }

    /// The least price of meeting `demand`, if it can be met.
    pub fn fill(&mut self, demand: &Digits, deadline: Deadline) -> Result<Option<i64>, Stopped> {
        if demand.nonzero().any(|(light, _)| self.network.leaves_of[light].is_empty()) {
            return Ok(None);
        }
        let (states, mut total) = (usize::from(self.network.states), 0);
        let (mut runs, mut table, mut work) = (Vec::new(), Vec::new(), 0);
        self.prices.splice(.., [P::default()]);
        for join in &self.tree.joins {
            table.clear();
            table.resize(states.pow(join.axes.len() as u32), P::max_value());
            let left = &self.prices[self.start_of(join.left)..];
            for shift in self.shifts(join, demand) {
                let outer = list_runs(&shift.free, states, &mut runs);
                lower(
                    &mut table[shift.to..],
                    &left[shift.from..],
                    shift.price,
                    outer,
                    states,
                    &runs,
                );
                work += table.len() + 64;
                if work > 1 << 20 {
                    work = deadline.check().map(|()| 0)?;
                }
            }
            self.prices.extend_from_slice(&table);
            match table[..] {
                [price] if price == P::max_value() => return Ok(None),
                [price] => total += price.into(),
                _ => {}
            }
        }
        Ok(Some(total))
    }

    fn start_of(&self, table: Option<u32>) -> usize {
        table.map_or(0, |table| self.tree.joins[table as usize].start)
    }

    /// The entries on the left and on the right that give `entry` its price.
    pub fn sources(
        &self,
        join: &Join,
        entries: &[usize],
        demand: &Digits,
        mut visit: impl FnMut(usize, usize, usize),
    ) {
        let (states, left) = (usize::from(self.network.states), self.start_of(join.left));
        for Shift { choice, price, from, to, free } in self.shifts(join, demand) {
            for (index, &entry) in entries.iter().enumerate() {
                let (from, to) = free.iter().fold((from, to), |(from, to), axis| {
                    let value = (entry as u32 / axis.to as u32 % states as u32) as usize;
                    let before = if value < axis.turn { value + states } else { value } - axis.turn;
                    (from + before * axis.from, to + value * axis.to)
                });
                if to == entry
                    && self.prices[left + from].saturating_add(price)
                        == self.prices[join.start + entry]
                {
                    visit(index, from, choice);
                }
            }
        }
    }

    fn shifts(&self, join: &Join, demand: &Digits) -> impl Iterator<Item = Shift<P>> {
        let (states, left) = (usize::from(self.network.states), self.tree.axes_of(join.left));
        let place =
            |axes: &[(Axis, u32)], axis: Axis| axes.iter().position(|known| known.0 == axis);
        let stride = move |place: usize| states.pow(place as u32);
        // Each axis on the right, with its step in a leaf or its stride in a table.
        let (choices, right): (usize, SmallVec<[(Axis, usize); 4]>) = match join.right {
            Operand::Leaf(leaf) => {
                let leaf = &self.network.leaves[leaf as usize];
                (
                    leaf.choices.into(),
                    leaf.steps.iter().map(|&(axis, step)| (axis, step.into())).collect(),
                )
            }
            Operand::Table(table) => {
                let axes = self.tree.axes_of(Some(table));
                (
                    stride(axes.len()),
                    axes.iter()
                        .enumerate()
                        .map(|(place, &(axis, _))| (axis, stride(place)))
                        .collect(),
                )
            }
        };
        let is_light = |axis: Axis| (axis as usize) < self.network.lights;
        let is_free = |axis: Axis| is_light(axis) || right.iter().all(|known| known.0 != axis);
        let kept = join.axes.iter().enumerate().filter(|(_, known)| is_free(known.0));
        let free: SmallVec<[FreeAxis; 4]> = kept
            .filter_map(|(to, &(axis, _))| {
                Some(FreeAxis { from: stride(place(left, axis)?), to: stride(to), turn: 0 })
            })
            .collect();
        let strides = |&(axis, scale): &(Axis, usize)| {
            (axis, scale, place(left, axis).map(stride), place(&join.axes, axis).map(stride))
        };
        let right: SmallVec<[_; 4]> = right.iter().map(strides).collect();
        (0..choices).filter_map(move |choice| {
            let (price, multiple) = match join.right {
                Operand::Leaf(leaf) => {
                    let leaf = &self.network.leaves[leaf as usize];
                    let multiple = leaf.multiple(choice);
                    (
                        P::try_from(leaf.price * multiple.abs()).ok()?,
                        Some((multiple + states as i64) as usize),
                    )
                }
                Operand::Table(table) => (self.prices[self.start_of(Some(table)) + choice], None),
            };
            let mut shift = (price != P::max_value()).then(|| Shift {
                choice,
                price,
                from: 0,
                to: 0,
                free: free.clone(),
            })?;
            for &(axis, scale, from, to) in &right {
                let value =
                    multiple.map_or_else(|| choice / scale, |multiple| multiple * scale) % states;
                match (is_light(axis), from, to) {
                    (true, Some(_), Some(to)) => {
                        shift.free.iter_mut().find(|free| free.to == to)?.turn = value
                    }
                    // A light that leaves play must have met its demand.
                    (true, _, None) => {
                        let missing =
                            (usize::from(demand.get(axis as usize)) + states - value) % states;
                        shift.from += missing * from.or((missing == 0).then_some(0))?;
                    }
                    _ => {
                        shift.from += value * from.unwrap_or(0);
                        shift.to += value * to.unwrap_or(0);
                    }
                }
            }
            Some(shift)
        })
    }
}

/// Lists the runs that cover the inner axes, and returns the outer ones.
fn list_runs<'a>(
    mut axes: &'a [FreeAxis],
    states: usize,
    runs: &mut Vec<EntryRun>,
) -> &'a [FreeAxis] {
    runs.clear();
    runs.push(EntryRun { from: 0, to: 0, length: 1 });
    while let [axis, outer @ ..] = axes
        && runs.len() * states <= MAX_RUNS
    {
        let inner = runs.len();
        for value in 0..states {
            let turned = if value + axis.turn < states {
                value + axis.turn
            } else {
                value + axis.turn - states
            };
            for index in 0..inner {
                let EntryRun { from, to, length } = runs[index];
                let (from, to) = (from + value * axis.from, to + turned * axis.to);
                match &mut runs[inner..] {
                    [.., last]
                        if (last.from + last.length, last.to + last.length) == (from, to) =>
                    {
                        last.length += length
                    }
                    _ => runs.push(EntryRun { from, to, length }),
                }
            }
        }
        runs.drain(..inner);
        axes = outer;
    }
    axes
}

/// Lowers each entry of `table` to its entry of `left` plus `price`.
fn lower<P: Price>(
    table: &mut [P],
    left: &[P],
    price: P,
    outer: &[FreeAxis],
    states: usize,
    runs: &[EntryRun],
) {
    if let [inner @ .., axis] = outer {
        for value in 0..states {
            let to = (value + axis.turn) % states * axis.to;
            lower(&mut table[to..], &left[value * axis.from..], price, inner, states, runs);
        }
        return;
    }
    for &EntryRun { from, to, length } in runs {
        if length == 1 {
            table[to] = table[to].min(left[from].saturating_add(price));
            continue;
        }
        for (entry, &source) in table[to..to + length].iter_mut().zip(&left[from..from + length]) {
            *entry = (*entry).min(source.saturating_add(price));
        }
    }
}
