//! The score of a single choice, as `Spectrum` defines it, at 64 terms a word.
//!
//! Invariant: the terms in one word have one weight, and the bits that pad a word are always zero.

use super::{Isa, WeightedMask};
use crate::support::gf2::transpose_block;

/// How many words are handled at once.
const WIDTH: usize = 8;
/// How many bits of a choice are looked up at once.
const DIGIT_BITS: usize = 4;
const DIGITS: usize = 1 << DIGIT_BITS;

pub(crate) struct Scorer {
    /// The score of choice zero.
    total: i64,
    groups: Vec<Group>,
}

struct Group {
    weights: [i32; WIDTH],
    /// For each digit of a choice and each of its values, the terms whose sign it flips.
    flips: Vec<[[u64; WIDTH]; DIGITS]>,
}

impl Scorer {
    /// Makes a scorer, which is smallest if the terms are sorted by weight.
    pub fn new(terms: &[WeightedMask], dimension: usize) -> Self {
        let words: Vec<&[WeightedMask]> =
            terms.chunk_by(|a, b| a.weight == b.weight).flat_map(|run| run.chunks(64)).collect();
        Self {
            total: terms.iter().map(|term| i64::from(term.weight)).sum(),
            groups: words.chunks(WIDTH).map(|words| Group::new(words, dimension)).collect(),
        }
    }

    /// For each group of terms, the table look-ups that a score takes.
    pub fn lookups(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().map(|group| group.flips.len())
    }

    pub fn score(&self, choice: u64) -> i32 {
        Isa::best().run(
            #[inline(always)]
            |_| {
                let mut flipped = [0i32; WIDTH];
                for Group { weights, flips } in &self.groups {
                    let (mut words, mut rest) = ([0u64; WIDTH], choice);
                    for values in flips {
                        let flips = &values[rest as usize % DIGITS];
                        words = std::array::from_fn(|at| words[at] ^ flips[at]);
                        rest >>= DIGIT_BITS;
                    }
                    // No sum of weights overflows, and wrapping keeps the loop vectorised.
                    for at in 0..WIDTH {
                        let weight = weights[at].wrapping_mul(words[at].count_ones() as i32);
                        flipped[at] = flipped[at].wrapping_add(weight);
                    }
                }
                (self.total - 2 * flipped.into_iter().map(i64::from).sum::<i64>()) as i32
            },
        )
    }
}

impl Group {
    fn new(words: &[&[WeightedMask]], dimension: usize) -> Self {
        let mut weights = [0; WIDTH];
        let mut flips = vec![[[0; WIDTH]; DIGITS]; dimension.div_ceil(DIGIT_BITS)];
        for (at, terms) in words.iter().enumerate() {
            weights[at] = terms[0].weight;
            let mut by_bit = [0; 64];
            by_bit.iter_mut().zip(*terms).for_each(|(word, term)| *word = term.mask);
            transpose_block(&mut by_bit);
            for (values, by_bit) in flips.iter_mut().zip(by_bit.chunks(DIGIT_BITS)) {
                for value in 1..DIGITS {
                    let lowest = by_bit[value.trailing_zeros() as usize];
                    values[value][at] = values[value & (value - 1)][at] ^ lowest;
                }
            }
        }
        Self { weights, flips }
    }
}
