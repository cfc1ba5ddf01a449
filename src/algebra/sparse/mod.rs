//! Dynamic programming over a sparse wiring, such as a tree, a lock or a tiling. It needs no
//! elimination, so the size of the kernel does not matter.
//!
//! A table holds the least price of some buttons for each sum that they can leave on the lights
//! that are still in play. `network` lists the buttons as leaves, `order` joins those into a tree of
//! small tables, `tables` fills them, and `ties` reads the best solutions back.
//!
//! The tree decides only the time and the memory, never the answer.

mod network;
mod order;
mod tables;
#[cfg(test)]
mod tests;
mod ties;
mod tree;

use std::time::Duration;

use self::network::Network;
use self::tables::{Price, Tables};
use self::ties::Paths;
use self::tree::Tree;
use super::search::tuning::sparse::*;
use crate::puzzle::answer::{Verdict, Wanted};
use crate::puzzle::{Digits, Equations, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError, Stopped};
use crate::support::error::Error;
use crate::support::memory;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    LeastDegree,
    Sweep,
}

/// A wiring with a tree whose tables fit in memory.
pub(super) struct Sparse {
    network: Network,
    tree: Tree,
}

impl Sparse {
    /// About how long `new` takes.
    pub fn planning_time(system: System) -> Duration {
        Duration::from_nanos((TREE_START + TREE_PER_BUTTON * system.buttons() as f64) as u64)
    }

    /// Plans the tables, or gives `None` if no narrow tree is found.
    pub fn new(system: System, deadline: Deadline) -> Result<Option<Self>, Error> {
        let equations = StopOrError::unless_stopped(system.equations(Unknowns::Buttons, deadline))?;
        let Some(equations) = equations else { return Ok(None) };
        let by_degree = Self::grow(system, &equations, Order::LeastDegree, f64::INFINITY, deadline);
        let work = by_degree.as_ref().map_or(f64::INFINITY, |sparse| sparse.tree.work);
        let is_little =
            |sparse: &Self| work < LITTLE_WORK_PER_LEAF * sparse.network.leaves.len() as f64;
        if by_degree.as_ref().is_some_and(is_little) {
            return Ok(by_degree);
        }
        Ok(Self::grow(system, &equations, Order::Sweep, work, deadline).or(by_degree))
    }

    fn grow(
        system: System,
        equations: &Equations,
        order: Order,
        most_work: f64,
        deadline: Deadline,
    ) -> Option<Self> {
        let network = Network::new(system, equations, order == Order::LeastDegree)?;
        let tree = Tree::new(&network, memory::grant(MAX_BYTES) / network.price_bytes(), most_work);
        let tree = match order {
            Order::LeastDegree => order::by_least_degree(tree, &network, deadline),
            Order::Sweep => order::by_sweep(tree, &network, deadline),
        };
        Some(Self { tree: tree?, network })
    }

    fn bytes(&self) -> usize {
        self.tree.entries * self.network.price_bytes()
    }

    pub fn estimate(&self, system: System) -> Duration {
        let targets = if system.allows_any_state() { system.states() } else { 1 };
        let nanos = PER_TRANSITION * self.tree.work
            + PER_BYTE * self.bytes() as f64
            + PER_JOIN * self.tree.joins.len() as f64;
        Duration::from_nanos((nanos * f64::from(targets)) as u64)
    }

    /// The verdict, or `None` if there is no solution.
    pub fn solve(
        &self,
        system: System,
        wanted: Wanted,
        deadline: Deadline,
    ) -> Result<Option<Verdict>, Stopped> {
        match self.network.price_bytes() {
            2 => self.solve_in::<i16>(system, wanted, deadline),
            _ => self.solve_in::<i64>(system, wanted, deadline),
        }
    }

    fn solve_in<P: Price>(
        &self,
        system: System,
        wanted: Wanted,
        deadline: Deadline,
    ) -> Result<Option<Verdict>, Stopped> {
        let (mut least, mut minima, mut are_first) = (i64::MAX, Vec::<Digits>::new(), true);
        let mut tables = Tables::<P>::new(&self.network, &self.tree);
        for demand in system.demands() {
            let Some(price) = tables.fill(&demand, deadline)? else { continue };
            if price < least {
                (least, minima, are_first) = (price, Vec::new(), true);
            }
            let missing = wanted.ties().max(1) - minima.len();
            if price > least || missing == 0 || !are_first {
                continue;
            }
            let all = (wanted.ties() > 0).then(|| Paths::all(&tables, &demand, deadline)).flatten();
            let (found, is_complete) = match all {
                Some(paths) => paths.first_solutions(missing, deadline),
                None => (vec![Paths::any_solution(&tables, &demand)], wanted.ties() == 0),
            };
            minima.extend(found);
            are_first = is_complete;
        }
        Ok((!minima.is_empty()).then(|| match wanted {
            Wanted::AnySolution => Verdict::Solved(minima.remove(0)),
            _ => Verdict::of_minima(minima, wanted, are_first),
        }))
    }
}
