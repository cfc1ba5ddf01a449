//! Up to 64 residues modulo K in a register or two: a bit each with two states, and else a byte.
//!
//! Invariant: every place past the last light or button holds 0.

use crate::support::gf2::{LinearMap, low_mask, lowest_bits};
use crate::support::simd::{Isa, add_residues};

pub(crate) trait Vector: Copy + Eq {
    /// A linear map, as tables.
    type Map;
    const ZERO: Self;

    /// The first `len` of `values`. Reading is quickest if more follow.
    fn pack(values: &[u8], len: usize) -> Self;
    fn get(&self, index: usize) -> u8;
    fn plus(self, other: Self, states: u8) -> Self;
    fn minus(self, other: Self, states: u8) -> Self;
    /// A vector that is not zero wherever either of these is not.
    fn union(self, other: Self) -> Self;
    fn sum(&self, isa: Isa) -> u32;
    /// Whether these presses win the tie with `other`.
    fn precedes(&self, other: &Self) -> bool;
    /// The map that sends a 1 in place `i` to `images[i]`.
    fn map(images: &[Self], states: u8) -> Self::Map;
    fn apply(self, map: &Self::Map, states: u8) -> Self;
}

/// The first `N` of `values`, or all with zeros after them.
#[inline(always)]
fn load<const N: usize>(values: &[u8]) -> [u8; N] {
    match values.first_chunk() {
        Some(chunk) => *chunk,
        None => std::array::from_fn(|at| values.get(at).copied().unwrap_or(0)),
    }
}

impl Vector for u64 {
    type Map = LinearMap;
    const ZERO: Self = 0;

    #[inline(always)]
    fn pack(values: &[u8], len: usize) -> Self {
        let mut word = 0;
        for quarter in 0..len.div_ceil(16) {
            let sixteen = u128::from_le_bytes(load(&values[16 * quarter..]));
            word |= (lowest_bits(sixteen as u64) | lowest_bits((sixteen >> 64) as u64) << 8)
                << (16 * quarter);
        }
        word & low_mask(len)
    }

    #[inline(always)]
    fn get(&self, index: usize) -> u8 {
        (self >> index & 1) as u8
    }

    #[inline(always)]
    fn plus(self, other: Self, _: u8) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn minus(self, other: Self, _: u8) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn sum(&self, _: Isa) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        let differences = self ^ other;
        self & differences & differences.wrapping_neg() != 0
    }

    fn map(images: &[Self], _: u8) -> LinearMap {
        LinearMap::new(images)
    }

    #[inline(always)]
    fn apply(self, map: &LinearMap, _: u8) -> Self {
        map.apply(self)
    }
}

impl<const N: usize> Vector for [u8; N] {
    /// For each place, the image of each state.
    type Map = Vec<Vec<Self>>;
    const ZERO: Self = [0; N];

    #[inline(always)]
    fn pack(values: &[u8], len: usize) -> Self {
        let mut packed: Self = load(values);
        for (at, value) in packed.iter_mut().enumerate() {
            *value = if (at as u8) < len as u8 { *value } else { 0 };
        }
        packed
    }

    #[inline(always)]
    fn get(&self, index: usize) -> u8 {
        self[index]
    }

    #[inline(always)]
    fn plus(mut self, other: Self, states: u8) -> Self {
        add_residues(&mut self, &other, states);
        self
    }

    #[inline(always)]
    fn minus(self, mut other: Self, states: u8) -> Self {
        other.iter_mut().for_each(|value| *value = states.wrapping_sub(*value));
        self.plus(other, states)
    }

    #[inline(always)]
    fn union(mut self, other: Self) -> Self {
        self.iter_mut().zip(other).for_each(|(value, other)| *value |= other);
        self
    }

    #[inline(always)]
    fn sum(&self, isa: Isa) -> u32 {
        let mut sum = 0;
        for half in self.as_chunks().0 {
            sum += isa.sum_bytes(half);
        }
        sum
    }

    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        self > other
    }

    fn map(images: &[Self], states: u8) -> Self::Map {
        let multiples = |&image: &Self| {
            let next = |sum: &Self| Some(sum.plus(image, states));
            std::iter::successors(Some(Self::ZERO), next).take(states.into()).collect()
        };
        images.iter().map(multiples).collect()
    }

    #[inline(always)]
    fn apply(self, map: &Self::Map, states: u8) -> Self {
        let mut image = Self::ZERO;
        for (multiples, &state) in map.iter().zip(&self) {
            image = image.plus(multiples[usize::from(state)], states);
        }
        image
    }
}
