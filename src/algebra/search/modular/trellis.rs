//! Dynamic programming for puzzles with many buttons and few reachable boards.
//!
//! Two partial solutions that agree on every unsettled button have the same futures, so only
//! the better is kept. Invariant: the unsettled pivots are pressed as little as they can be, so
//! partial solutions with the same futures do agree, and there is at most one per reachable board.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Coset, Price, cost_in, price_of};
use crate::algebra::Bound;
use crate::support::deadline::Deadline;

/// The most that one layer of partial solutions may take.
pub(super) const MAX_BYTES: f64 = 256e6;

/// Improves `best` to the answer, unless time runs out.
pub(super) fn search(coset: &Coset, best: &mut [u8], deadline: Deadline) -> Bound {
    let Coset { generators, prices, .. } = coset;
    let bound = coset.price(best);
    let mut layer = vec![(0, best.to_vec())];
    minimise_pivots(coset, 0, &mut layer[0].1);
    for (depth, generator) in generators.iter().enumerate() {
        let start = if depth == 0 { 0 } else { generator.pivot };
        let end = generators.get(depth + 1).map_or(best.len(), |next| next.pivot);
        let floor = layer.iter().map(|(price, _)| *price).min().unwrap_or(0);
        deadline.report(cost_in(floor), cost_in(bound));
        // From the unsettled counts to the best price and counts of the settled buttons.
        let mut next: FxHashMap<Vec<u8>, (Price, Reverse<Vec<u8>>)> = FxHashMap::default();
        for (index, (above, mut counts)) in layer.into_iter().enumerate() {
            if index % 256 == 0 && deadline.expired() {
                return Bound::AtLeast(cost_in(floor));
            }
            for _ in 0..generator.order {
                let price = above + price_of(&counts[start..end], &prices[start..end]);
                if price <= bound {
                    let settled = (price, Reverse(counts[..end].to_vec()));
                    match next.get_mut(&counts[end..]) {
                        Some(held) if *held <= settled => {}
                        Some(held) => *held = settled,
                        None => drop(next.insert(counts[end..].to_vec(), settled)),
                    }
                }
                coset.add(&mut counts, &generator.values, 1);
                minimise_pivots(coset, depth + 1, &mut counts);
            }
        }
        layer = next
            .into_iter()
            .map(|(rest, (price, Reverse(settled)))| (price, [settled, rest].concat()))
            .collect();
    }
    best.copy_from_slice(&layer[0].1);
    Bound::Proven
}

fn minimise_pivots(coset: &Coset, from: usize, counts: &mut [u8]) {
    for generator in &coset.generators[from..] {
        let count = counts[generator.pivot];
        if count >= generator.values[generator.pivot] {
            coset.add(counts, &generator.values, coset.steps_to_least(count, generator.order));
        }
    }
}
