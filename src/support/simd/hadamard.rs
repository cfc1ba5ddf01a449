//! The Walsh–Hadamard transform of a sparse table, one cache-sized chunk at a time.
//!
//! The score of a choice `a` is Σ weight · (−1)^⟨mask, a⟩ over the terms. From the lowest up, the
//! bits of `a` are:
//!
//! - five that pick a lane. They are done as the terms are scattered, by adding whole rows of signs,
//!   so every butterfly that remains works between vectors;
//! - four that pick a block. They are done last, and only the highest of the 16 scores is stored;
//! - up to eight that pick a row of the block, which is transformed within the first-level cache;
//! - the rest, which pick the chunk and only flip signs.
//!
//! Invariant: no lane overflows. Every value is a signed sum of weights, and lanes are 16 bits
//! wide only if the magnitudes of all weights sum to less than 2¹⁵.

use std::array;

use num_traits::{PrimInt, WrappingAdd, WrappingMul, WrappingNeg, WrappingSub};

use super::dispatch::{Isa, at_least};
use crate::support::gf2::{low_mask, parity, set_bits};

const LANE_BITS: usize = 5;
const LANES: usize = 1 << LANE_BITS;
/// One pass does this many levels of butterflies, which fills half of AVX-512's registers.
const PASS_BITS: usize = 4;
const RADIX: usize = 1 << PASS_BITS;

/// Invariant: the magnitudes of the weights in one sum total less than 2³¹.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeightedMask {
    pub mask: u64,
    pub weight: i32,
}

/// A score in a vector. Its operations wrap, which keeps the loops vectorised when overflow checks are
/// on.
trait Lane:
    PrimInt + WrappingAdd + WrappingSub + WrappingMul + WrappingNeg + Default + Into<i32>
{
    fn at_least(isa: Isa, row: &[Self; LANES], threshold: Self) -> u32;

    #[inline(always)]
    fn saturate(value: i32) -> Self {
        num_traits::cast(value.clamp(Self::min_value().into(), Self::max_value().into()))
            .unwrap_or_default()
    }
}

impl Lane for i16 {
    #[inline(always)]
    fn at_least(isa: Isa, row: &[Self; LANES], threshold: Self) -> u32 {
        isa.at_least_i16(row, threshold)
    }
}

impl Lane for i32 {
    #[inline(always)]
    fn at_least(_: Isa, row: &[Self; LANES], threshold: Self) -> u32 {
        at_least(row, threshold)
    }
}

/// How the choices are cut into chunks. It is the same on every processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chunks {
    /// The low bits of a choice, which vary within a chunk.
    pub bits: usize,
    pub count: u64,
    /// About how long each chunk takes.
    pub nanos: f64,
}

impl Chunks {
    /// The sizes that a chunk can have, in bits: with one, two or three passes.
    pub const SIZES: [usize; 3] = [9, 13, 17];

    pub fn total_nanos(self) -> f64 {
        self.nanos * self.count as f64
    }
}

/// One thread's workspace for scoring every choice.
pub(crate) struct Spectrum {
    isa: Isa,
    table: Width,
}

enum Width {
    Narrow(Transform<i16>),
    Wide(Transform<i32>),
}

impl Spectrum {
    pub fn new(isa: Isa, terms: &[WeightedMask], chunks: Chunks) -> Self {
        let magnitude: i64 = terms.iter().map(|term| i64::from(term.weight).abs()).sum();
        let table = if magnitude <= i16::MAX.into() {
            Width::Narrow(Transform::new(terms, chunks.bits))
        } else {
            Width::Wide(Transform::new(terms, chunks.bits))
        };
        Self { isa, table }
    }

    /// Calls `visit(choice, score)`, in order, for the choices in one chunk that score at least
    /// `threshold`. It returns the threshold for the rest, which must be no lower.
    pub fn scan(&mut self, chunk: u64, threshold: i32, visit: &mut dyn FnMut(u64, i32) -> i32) {
        match &mut self.table {
            Width::Narrow(table) => table.scan(self.isa, chunk, threshold, visit),
            Width::Wide(table) => table.scan(self.isa, chunk, threshold, visit),
        }
    }
}

/// A term, with its row and its lane within a block worked out in advance.
#[derive(Clone, Copy)]
struct Placed<T> {
    /// The part of the mask that meets the number of the chunk.
    high: u64,
    row: u8,
    lane: u8,
    /// The weight, and minus the weight.
    weights: [T; 2],
}

/// A vector, on a cache line of its own.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<T>([T; LANES]);

struct Transform<T> {
    bits: usize,
    terms: [Vec<Placed<T>>; RADIX],
    /// The 32 × 32 Hadamard matrix.
    signs: Box<[Row<T>; LANES]>,
    /// The blocks, then their highest scores, and room to start on a cache line.
    storage: Vec<T>,
}

impl<T: Lane> Transform<T> {
    fn new(terms: &[WeightedMask], bits: usize) -> Self {
        let sign =
            |row: usize, lane: usize| T::saturate(if parity((row & lane) as u64) { -1 } else { 1 });
        let signs = Box::new(array::from_fn(|row| Row(array::from_fn(|lane| sign(row, lane)))));
        let mut blocks: [Vec<_>; RADIX] = Default::default();
        for &WeightedMask { mask, weight } in terms {
            let low = (mask & low_mask(bits)) as usize;
            blocks[low / LANES % RADIX].push(Placed {
                high: mask >> bits,
                row: (low / LANES / RADIX) as u8,
                lane: (low % LANES) as u8,
                weights: [weight, -weight].map(T::saturate),
            });
        }
        Self { bits, terms: blocks, signs, storage: Vec::new() }
    }

    fn scan(
        &mut self,
        isa: Isa,
        chunk: u64,
        threshold: i32,
        visit: &mut dyn FnMut(u64, i32) -> i32,
    ) {
        // A block has a spare row, so that the same row of each falls in a different set of the
        // cache.
        match Chunks::SIZES.partition_point(|&size| size < self.bits) {
            0 => self.scan_blocks::<1, LANES>(isa, chunk, threshold, visit),
            1 => self.scan_blocks::<16, { 17 * LANES }>(isa, chunk, threshold, visit),
            _ => self.scan_blocks::<256, { 257 * LANES }>(isa, chunk, threshold, visit),
        }
    }

    /// As `scan`, for blocks of `ROWS` rows that start `PITCH` entries apart.
    fn scan_blocks<const ROWS: usize, const PITCH: usize>(
        &mut self,
        isa: Isa,
        chunk: u64,
        threshold: i32,
        visit: &mut dyn FnMut(u64, i32) -> i32,
    ) {
        self.storage.resize((RADIX + 1) * PITCH + LANES, T::default());
        let start = self.storage.as_ptr().align_offset(64).min(LANES);
        let (blocks, rest) = self.storage[start..].as_chunks_mut::<PITCH>().0.split_at_mut(RADIX);
        let (blocks, highest) = (&mut blocks.as_chunks_mut::<RADIX>().0[0], &mut rest[0]);
        let (terms, signs, bits) = (&self.terms, &*self.signs, self.bits);
        isa.run(
            #[inline(always)]
            |isa| {
                for (block, terms) in blocks.iter_mut().zip(terms) {
                    let block = &mut block[..ROWS * LANES];
                    scatter::<T, ROWS>(block, terms, chunk, signs);
                    pass::<T, LANES>(block);
                    pass::<T, { LANES * RADIX }>(block);
                }
                keep_highest(blocks, &mut highest[..ROWS * LANES]);
                select(isa, blocks, &highest[..ROWS * LANES], bits, chunk, threshold, visit);
            },
        )
    }
}

#[inline(always)]
fn scatter<T: Lane, const ROWS: usize>(
    block: &mut [T],
    terms: &[Placed<T>],
    chunk: u64,
    signs: &[Row<T>; LANES],
) {
    block.fill(T::default());
    let rows = block.as_chunks_mut::<LANES>().0;
    for term in terms {
        let weight = term.weights[usize::from(parity(term.high & chunk))];
        let row = &mut rows[usize::from(term.row) % ROWS];
        let (mut sum, Row(signs)) = (*row, signs[usize::from(term.lane) % LANES]);
        for lane in 0..LANES {
            sum[lane] = sum[lane].wrapping_add(&signs[lane].wrapping_mul(&weight));
        }
        *row = sum;
    }
}

/// Runs `$body` for each number below 16, unrolled, so that a loop around it can be vectorised.
macro_rules! sixteen {
    (|$index:ident| $body:expr) => {
        sixteen!($index, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($index:ident, $body:expr, $($value:literal)*) => {
        [$({ let $index: usize = $value; $body }),*]
    };
}

/// One level of the transform, between the entries that differ in `bit`.
#[inline(always)]
fn level<T: Lane>(values: [T; RADIX], bit: usize) -> [T; RADIX] {
    sixteen!(|at| {
        let (low, high) = (values[at & !bit], values[at | bit]);
        if at & bit == 0 { low.wrapping_add(&high) } else { low.wrapping_sub(&high) }
    })
}

#[inline(always)]
fn three_levels<T: Lane>(values: [T; RADIX]) -> [T; RADIX] {
    level(level(level(values, 1), 2), 4)
}

/// Four levels at once, on entries `STRIDE` apart. A shorter block is left alone.
#[inline(always)]
fn pass<T: Lane, const STRIDE: usize>(block: &mut [T]) {
    for group in block.as_chunks_mut::<STRIDE>().0.as_chunks_mut::<RADIX>().0 {
        #[allow(clippy::needless_range_loop, reason = "it indexes the inner array")]
        for at in 0..STRIDE {
            let values = level(three_levels(sixteen!(|row| group[row][at])), 8);
            sixteen!(|row| group[row][at] = values[row]);
        }
    }
}

/// The last pass. The higher of a + b and a − b is a + |b|, which saves a level.
#[inline(always)]
fn keep_highest<T: Lane, const PITCH: usize>(blocks: &[[T; PITCH]; RADIX], highest: &mut [T]) {
    for (at, highest) in highest.iter_mut().enumerate() {
        let values = three_levels(sixteen!(|block| blocks[block][at]));
        let of_two =
            |at: usize| values[at].wrapping_add(&values[at + 8].max(values[at + 8].wrapping_neg()));
        let of_four = |at: usize| of_two(at).max(of_two(at + 1));
        *highest = of_four(0).max(of_four(2)).max(of_four(4).max(of_four(6)));
    }
}

/// Repeats the last pass in full, for the few rows whose highest score reaches the threshold.
#[inline(always)]
fn select<T: Lane, const PITCH: usize>(
    isa: Isa,
    blocks: &[[T; PITCH]; RADIX],
    highest: &[T],
    bits: usize,
    chunk: u64,
    mut threshold: i32,
    visit: &mut dyn FnMut(u64, i32) -> i32,
) {
    for (row, highest) in highest.as_chunks::<LANES>().0.iter().enumerate() {
        if T::at_least(isa, highest, T::saturate(threshold)) == 0 {
            continue;
        }
        let mut scores = sixteen!(|block| blocks[block].as_chunks::<LANES>().0[row]);
        pass::<T, LANES>(scores.as_flattened_mut());
        // Which blocks have a hit is gathered without a branch, as it cannot be predicted.
        let (mut lanes, mut hit_blocks) = ([0; RADIX], 0);
        for block in 0..RADIX {
            lanes[block] = T::at_least(isa, &scores[block], T::saturate(threshold));
            hit_blocks |= u64::from(lanes[block] != 0) << block;
        }
        for block in set_bits(hit_blocks) {
            for lane in set_bits(lanes[block].into()) {
                let low = ((row * RADIX + block) * LANES + lane) as u64;
                let score = scores[block][lane].into();
                if score >= threshold && low >> bits == 0 {
                    threshold = visit(chunk << bits | low, score);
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
            for (isa, bits) in itertools::iproduct!(Isa::available(), [7, 9, 13, 15, 17]) {
                let bits = dimension.min(bits);
                let chunks = Chunks { bits, count: 1 << (dimension - bits), nanos: 0.0 };
                let (mut spectrum, mut seen) = (Spectrum::new(isa, &terms, chunks), Vec::new());
                for chunk in 0..chunks.count {
                    spectrum.scan(chunk, 1, &mut |choice, score| {
                        seen.push((choice, score));
                        1
                    });
                }
                assert!(
                    seen == expected,
                    "{isa:?}, {bits} bits, dimension {dimension}, weights to {largest}"
                );
            }
        }
    }
}
