//! Depth-first branch and bound over the multiples of each generator.
//!
//! A button is settled once the last generator that touches it is chosen, and the price of the
//! settled buttons is the bound. Invariant: solutions are met in rising order of their press
//! counts, so of equally cheap ones the last is the answer.

use std::ops::Range;

use itertools::Itertools;

use super::{Coset, Price, cost_in, price_of};
use crate::algebra::Bound;
use crate::support::deadline::Deadline;
use crate::support::simd::sum_residues;

/// One generator's place in the search.
struct Level {
    /// The buttons that it settles, in the order of `arrange`. The first is its pivot.
    settles: Range<usize>,
    order: u8,
    /// Its values from `settles.start` on; it is zero before that.
    values: Vec<u8>,
}

/// Improves `best` to the answer, unless time runs out.
pub(super) fn search(coset: &Coset, best: &mut [u8], deadline: Deadline) -> Bound {
    let (buttons, levels) = arrange(coset);
    let prices = buttons.iter().map(|&button| coset.prices[button]).collect_vec();
    let mut counts = buttons.iter().map(|&button| best[button]).collect_vec();
    let Some(first) = levels.first() else { return Bound::Proven };
    // Without costs a price is a sum of bytes, which vectorises.
    let flat_price = prices.first().copied().filter(|_| prices.iter().all_equal());
    let settled_price = |counts: &[u8], range: Range<usize>| match flat_price {
        Some(price) => price * Price::from(sum_residues(&counts[range])),
        None => price_of(&counts[range.clone()], &prices[range]),
    };
    let floor = settled_price(&counts, 0..first.settles.start);
    let (mut best_price, mut work) = (coset.price(best), 0);
    // Per open level: the price settled above it, and how many of its multiples have been tried.
    let mut path = vec![(floor, 0)];
    while let Some(&(above, tried)) = path.last() {
        let depth = path.len() - 1;
        let Level { settles, order, values } = &levels[depth];
        if tried == *order {
            path.pop();
            continue;
        }
        path[depth].1 += 1;
        let steps =
            if tried == 0 { coset.steps_to_least(counts[settles.start], *order) } else { 1 };
        coset.add(&mut counts[settles.start..], values, steps);
        let price = above + settled_price(&counts, settles.clone());
        if price <= best_price && depth + 1 < levels.len() {
            path.push((price, 0));
        } else if price <= best_price {
            best_price = price;
            buttons.iter().zip(&counts).for_each(|(&button, &count)| best[button] = count);
        }
        work += values.len() + 16;
        if work > 1 << 18 {
            work = 0;
            deadline.report(cost_in(floor), cost_in(best_price));
            if deadline.expired() {
                return Bound::AtLeast(cost_in(floor));
            }
        }
    }
    Bound::Proven
}

/// The buttons in the order that they are settled, and the generators laid out in that order.
fn arrange(coset: &Coset) -> (Vec<usize>, Vec<Level>) {
    let mut settled_by = vec![None; coset.prices.len()];
    for (depth, generator) in coset.generators.iter().enumerate() {
        generator
            .values
            .iter()
            .positions(|&value| value != 0)
            .for_each(|button| settled_by[button] = Some(depth));
    }
    let buttons = (0..settled_by.len()).sorted_by_key(|&button| settled_by[button]).collect_vec();
    let start = |depth| buttons.partition_point(|&button| settled_by[button] < Some(depth));
    let level = |(depth, generator): (usize, &super::Generator)| Level {
        settles: start(depth)..start(depth + 1),
        order: generator.order,
        values: buttons[start(depth)..].iter().map(|&button| generator.values[button]).collect(),
    };
    let levels = coset.generators.iter().enumerate().map(level).collect();
    (buttons, levels)
}
