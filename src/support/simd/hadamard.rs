//! The Walsh–Hadamard transform of a sparse table, one cache-sized chunk at a time.
//!
//! The score of a choice `a` is Σ weight · (−1)^⟨mask, a⟩ over the terms. The high bits of `a`
//! pick the chunk and only flip signs. The lowest five are done while the terms are scattered,
//! by adding whole rows of signs, so every butterfly that remains works between vectors.
//!
//! Invariant: no lane overflows. Every value is a signed sum of weights, and lanes are 16 bits
//! wide only if the magnitudes of all weights sum to less than 2¹⁵.

use std::array;

use super::dispatch::{Isa, at_least};
use crate::support::gf2::{low_mask, parity, set_bits};

const LANE_BITS: usize = 5;
const LANES: usize = 1 << LANE_BITS;
/// With 16-bit lanes, these chunks fit the first-level and the second-level cache.
const SMALL_CHUNK_BITS: usize = 14;
const LARGE_CHUNK_BITS: usize = 17;
/// Every chunk scatters every term, so past this many the large chunk is faster.
const MANY_TERMS: usize = 1024;

/// Invariant: the magnitudes of the weights in one sum total less than 2³¹.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeightedMask {
    pub mask: u64,
    pub weight: i32,
}

trait Lane: Copy + Default + Ord + Into<i32> {
    fn saturate(value: i32) -> Self;
    fn truncate(value: i32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn at_least(isa: Isa, row: &[Self; LANES], threshold: Self) -> u32;
}

// Wrapping operations keep the loops vectorised when overflow checks are on.
macro_rules! lane {
    ($($type:ty: $at_least:expr),*) => {$(
        impl Lane for $type {
            #[inline(always)]
            fn saturate(value: i32) -> Self {
                value.clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
            #[inline(always)]
            fn truncate(value: i32) -> Self {
                value as Self
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
            #[inline(always)]
            fn at_least(isa: Isa, row: &[Self; LANES], threshold: Self) -> u32 {
                $at_least(isa, row, threshold)
            }
        }
    )*};
}
lane!(i16: Isa::at_least_i16, i32: |_, row, threshold| at_least(row, threshold));

/// One thread's workspace for scoring every choice of `dimension` bits.
pub(crate) struct Spectrum<'a> {
    isa: Isa,
    terms: &'a [WeightedMask],
    dimension: usize,
    table: Table,
}

enum Table {
    Narrow(Chunk<i16>),
    Wide(Chunk<i32>),
}

impl<'a> Spectrum<'a> {
    pub fn new(isa: Isa, terms: &'a [WeightedMask], dimension: usize) -> Self {
        let bits = chunk_bits(terms, dimension);
        let magnitude: i64 = terms.iter().map(|term| i64::from(term.weight).abs()).sum();
        let table = if magnitude <= i16::MAX.into() {
            Table::Narrow(Chunk::new(bits))
        } else {
            Table::Wide(Chunk::new(bits))
        };
        Self { isa, terms, dimension, table }
    }

    /// How many chunks the choices fall into: a power of two.
    pub fn chunks(terms: &[WeightedMask], dimension: usize) -> u64 {
        1 << dimension.saturating_sub(chunk_bits(terms, dimension))
    }

    /// Calls `visit(choice, score)`, in order, for the choices in one chunk that score at least
    /// `threshold`. It returns the threshold for the rest, which must be no lower.
    #[inline]
    pub fn scan(&mut self, chunk: u64, threshold: i32, visit: impl FnMut(u64, i32) -> i32) {
        let (terms, dimension) = (self.terms, self.dimension);
        match &mut self.table {
            Table::Narrow(table) => self.isa.run(
                #[inline(always)]
                |isa| table.scan(isa, terms, dimension, chunk, threshold, visit),
            ),
            Table::Wide(table) => self.isa.run(
                #[inline(always)]
                |isa| table.scan(isa, terms, dimension, chunk, threshold, visit),
            ),
        }
    }
}

fn chunk_bits(terms: &[WeightedMask], dimension: usize) -> usize {
    if terms.len() > MANY_TERMS && dimension >= LARGE_CHUNK_BITS {
        LARGE_CHUNK_BITS
    } else {
        SMALL_CHUNK_BITS
    }
}

struct Chunk<T> {
    bits: usize,
    /// One row longer than needed, so that the part in use can start on a cache line.
    storage: Vec<T>,
    /// The 32 × 32 Hadamard matrix.
    signs: Box<[[T; LANES]; LANES]>,
}

impl<T: Lane> Chunk<T> {
    fn new(bits: usize) -> Self {
        let sign =
            |row: usize, lane: usize| T::truncate(if parity((row & lane) as u64) { -1 } else { 1 });
        let signs = Box::new(array::from_fn(|row| array::from_fn(|lane| sign(row, lane))));
        Self { bits, storage: vec![T::default(); (1 << bits) + LANES], signs }
    }

    #[inline(always)]
    fn scan(
        &mut self,
        isa: Isa,
        terms: &[WeightedMask],
        dimension: usize,
        chunk: u64,
        threshold: i32,
        visit: impl FnMut(u64, i32) -> i32,
    ) {
        let start = self.storage.as_ptr().align_offset(64).min(LANES);
        let table = &mut self.storage[start..][..1 << self.bits];
        let first = chunk << self.bits;
        scatter(table, terms, first, &self.signs);
        for block in table.chunks_exact_mut(1 << SMALL_CHUNK_BITS) {
            butterflies::<T, LANES>(block);
            butterflies::<T, { LANES * 8 }>(block);
            butterflies::<T, { LANES * 64 }>(block);
        }
        butterflies::<T, { LANES * 512 }>(table);
        let used = &table[..1 << dimension.clamp(LANE_BITS, self.bits)];
        select(isa, used, low_mask(1 << dimension.min(LANE_BITS)), first, threshold, visit);
    }
}

#[inline(always)]
fn scatter<T: Lane>(
    table: &mut [T],
    terms: &[WeightedMask],
    first: u64,
    signs: &[[T; LANES]; LANES],
) {
    table.fill(T::default());
    let rows = table.as_chunks_mut::<LANES>().0;
    let last_row = rows.len() - 1;
    for &WeightedMask { mask, weight } in terms {
        let weight = T::truncate(if parity(mask & first) { weight.wrapping_neg() } else { weight });
        let (row, signs) =
            (&mut rows[(mask >> LANE_BITS) as usize & last_row], signs[mask as usize % LANES]);
        let mut sum = *row;
        for lane in 0..LANES {
            sum[lane] = sum[lane].plus(signs[lane].times(weight));
        }
        *row = sum;
    }
}

/// Three levels of the transform at once, on entries `STRIDE` apart. A shorter table is left alone.
#[inline(always)]
fn butterflies<T: Lane, const STRIDE: usize>(table: &mut [T]) {
    #[inline(always)]
    fn fly<T: Lane>(a: T, b: T) -> (T, T) {
        (a.plus(b), a.minus(b))
    }
    for group in table.as_chunks_mut::<STRIDE>().0.as_chunks_mut::<8>().0 {
        let [r0, r1, r2, r3, r4, r5, r6, r7] = group;
        for at in 0..STRIDE {
            let ((a, b), (c, d)) = (fly(r0[at], r1[at]), fly(r2[at], r3[at]));
            let ((e, f), (g, h)) = (fly(r4[at], r5[at]), fly(r6[at], r7[at]));
            let ((a, c), (b, d), (e, g), (f, h)) = (fly(a, c), fly(b, d), fly(e, g), fly(f, h));
            (r0[at], r4[at]) = fly(a, e);
            (r1[at], r5[at]) = fly(b, f);
            (r2[at], r6[at]) = fly(c, g);
            (r3[at], r7[at]) = fly(d, h);
        }
    }
}

#[inline(always)]
fn select<T: Lane>(
    isa: Isa,
    table: &[T],
    live_lanes: u64,
    first: u64,
    mut threshold: i32,
    mut visit: impl FnMut(u64, i32) -> i32,
) {
    const ROWS: usize = 128;
    let mut hits = [(0, 0); ROWS];
    for (block, rows) in table.as_chunks::<LANES>().0.chunks(ROWS).enumerate() {
        // The rows with a hit are gathered without a branch, as they are too many to predict.
        let (mut count, bar) = (0, T::saturate(threshold));
        for (index, row) in rows.iter().enumerate() {
            let lanes = T::at_least(isa, row, bar);
            hits[count % ROWS] = (index as u32, lanes);
            count += usize::from(lanes != 0);
        }
        for &(index, lanes) in &hits[..count] {
            for lane in set_bits(u64::from(lanes) & live_lanes) {
                let (index, score) = (index as usize, rows[index as usize][lane].into());
                if score >= threshold {
                    threshold =
                        visit(first | ((block * ROWS + index) * LANES + lane) as u64, score);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_lane_width_and_chunk_size_matches_the_definition() {
        // (dimension, terms, largest weight). The last two sit either side of the 16-bit limit.
        let cases = [
            (0, 1, 3),
            (3, 9, 3),
            (15, 40, 5),
            (15, 40, 90_000),
            (18, 1100, 4),
            (18, 1100, 900),
            (6, 1, 32_767),
            (6, 1, 32_768),
        ];
        for (dimension, count, largest) in cases {
            let term = |i: u64| WeightedMask {
                mask: (i + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 30 & low_mask(dimension),
                weight: largest - (i * 7919 % (2 * largest as u64)) as i32,
            };
            let terms: Vec<WeightedMask> = (0..count).map(term).collect();
            let score = |choice| {
                terms
                    .iter()
                    .map(|t| if parity(t.mask & choice) { -t.weight } else { t.weight })
                    .sum()
            };
            let expected: Vec<(u64, i32)> = (0..1 << dimension)
                .map(|choice| (choice, score(choice)))
                .filter(|&(_, score)| score >= 1)
                .collect();
            assert!(!expected.is_empty());
            for isa in Isa::available() {
                let (mut spectrum, mut seen) = (Spectrum::new(isa, &terms, dimension), Vec::new());
                for chunk in 0..Spectrum::chunks(&terms, dimension) {
                    spectrum.scan(chunk, 1, |choice, score| {
                        seen.push((choice, score));
                        1
                    });
                }
                assert!(seen == expected, "{isa:?}, dimension {dimension}, weights to {largest}");
            }
        }
    }
}
