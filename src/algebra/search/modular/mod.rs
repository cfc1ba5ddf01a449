//! The best solution where bit tricks do not apply: more than two states, or buttons with costs.
//!
//! The kernel is in Howell form, so choosing a multiple of each generator in turn settles the
//! buttons from first to last. Invariant: the answer has the least cost, then the fewest presses,
//! then the greatest list of press counts, which is the earliest list of moves.

mod branch;
mod trellis;

use crate::algebra::eliminate::general::Generator;
use crate::algebra::{Bound, Context, Found};
use crate::puzzle::{Digits, System};
use crate::support::deadline::Deadline;
use crate::support::simd::{Isa, add_multiple};

/// The kernel over the buttons.
pub(in crate::algebra) struct Generators {
    pub states: u8,
    pub rows: Vec<Generator>,
    /// False if memory held only a part of it.
    pub is_complete: bool,
}

/// Cost in the high half and presses in the low, so that one comparison orders by both.
type Price = u128;

struct Coset<'a> {
    states: u8,
    generators: &'a [Generator],
    /// The price of one press of each button.
    prices: Vec<Price>,
}

fn cost_in(price: Price) -> u64 {
    (price >> 64) as u64
}

fn price_of(counts: &[u8], prices: &[Price]) -> Price {
    counts.iter().zip(prices).map(|(&count, price)| Price::from(count) * price).sum()
}

/// Whether the boards that presses can make are few enough to list, and fewer than the solutions.
/// `orders` multiply to the size of the kernel.
pub(in crate::algebra) fn suits_trellis(system: System, orders: &[u8]) -> bool {
    let kernel_bits: f64 = orders.iter().map(|&order| f64::from(order).log2()).sum();
    if kernel_bits <= 24.0 {
        return false;
    }
    let image_bits =
        system.working_buttons().count() as f64 * f64::from(system.states()).log2() - kernel_bits;
    image_bits.exp2() * (system.buttons() + 64) as f64 <= trellis::MAX_BYTES
}

pub(in crate::algebra) fn search(
    system: System,
    solution: &Digits,
    kernel: &Generators,
    by_trellis: bool,
    context: &mut Context,
) -> Found {
    let prices =
        (0..system.buttons()).map(|button| Price::from(system.cost(button)) << 64 | 1).collect();
    let coset = Coset { states: kernel.states, generators: &kernel.rows, prices };
    let mut best = coset.descend(solution.iter().collect(), context.deadline);
    context.stats.method = Some(if by_trellis { "trellis" } else { "branch and bound" });
    let search = if by_trellis { trellis::search } else { branch::search };
    let bound = search(&coset, &mut best, context.deadline);
    Found {
        presses: Digits::collect(system.states(), best),
        bound: if kernel.is_complete { bound } else { Bound::AtLeast(0) },
    }
}

impl Coset<'_> {
    fn price(&self, counts: &[u8]) -> Price {
        price_of(counts, &self.prices)
    }

    /// `times` is less than the number of states.
    #[inline]
    fn add(&self, counts: &mut [u8], values: &[u8], times: u8) {
        add_multiple(Isa::best(), counts, values, times, self.states);
    }

    /// How many more times to add a generator of this `order` so that its pivot, now pressed
    /// `count` times, is pressed least.
    fn steps_to_least(&self, count: u8, order: u8) -> u8 {
        (order - count / (self.states / order)) % order
    }

    /// A first bound: the least count at every pivot, then single generators while they help.
    fn descend(&self, mut best: Vec<u8>, deadline: Deadline) -> Vec<u8> {
        for generator in self.generators {
            let steps = self.steps_to_least(best[generator.pivot], generator.order);
            self.add(&mut best, &generator.values, steps);
        }
        let (mut price, mut unhelpful) = (self.price(&best), 0);
        for generator in self.generators.iter().cycle() {
            if unhelpful == self.generators.len() || deadline.expired() {
                break;
            }
            unhelpful += 1;
            let mut trial = best.clone();
            for _ in 1..self.states {
                self.add(&mut trial, &generator.values, 1);
                if self.price(&trial) < price {
                    (price, unhelpful) = (self.price(&trial), 0);
                    best.copy_from_slice(&trial);
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::algebra::eliminate::general::Howell;

    #[test]
    fn both_searches_agree_with_trying_every_combination() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(2);
        for states in (2..=10u8).cycle().take(450) {
            let mut vector = || {
                (0..7)
                    .map(|_| random.random_range(0..2 * states).saturating_sub(states))
                    .collect_vec()
            };
            let (origin, rows) = (vector(), [vector(), vector(), vector()]);
            let prices = (0..7).map(|_| random.random_range(0..3u128) << 64 | 1).collect_vec();
            let members = [0..states, 0..states, 0..states]
                .into_iter()
                .multi_cartesian_product()
                .map(|times| {
                    let sum = |at: usize| {
                        (0..3).fold(origin[at], |sum, row| {
                            (sum + times[row] * rows[row][at]) % states
                        })
                    };
                    (0..7).map(sum).collect_vec()
                });
            let expected = members.min_by_key(|counts| {
                (price_of(counts, &prices), std::cmp::Reverse(counts.clone()))
            });
            let form = Howell::new(states, rows.iter().cloned(), Deadline::default()).unwrap();
            let coset = Coset {
                states,
                generators: &form.into_generators(Deadline::default()).unwrap(),
                prices,
            };
            for search in [branch::search, trellis::search] {
                let mut best = coset.descend(origin.clone(), Deadline::default());
                assert_eq!(search(&coset, &mut best, Deadline::default()), Bound::Proven);
                assert_eq!(Some(best), expected, "{origin:?} + {rows:?} modulo {states}");
            }
        }
    }
}
