//! Prices for 32 solutions at once, one in each SIMD lane. The lanes are the points of a few axes,
//! so a method's index arithmetic is done once for a whole vector.
//!
//! Invariant: sums saturate, and the lane's type can hold the cutoff. So a saturated price is never
//! below the cutoff.

use std::array;

use num_traits::PrimInt;

use super::axes::{self, Axis};
use super::{Price, Prices};
use crate::support::simd::add_residues;

pub(super) const LANES: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row<T>(pub [T; LANES]);

pub(super) trait Lane: PrimInt + Default + Send + Sync + From<u8> + Into<Price> {
    #[inline(always)]
    fn saturate(price: Price) -> Self {
        num_traits::cast(price).unwrap_or(Self::max_value())
    }
}

impl<T: PrimInt + Default + Send + Sync + From<u8> + Into<Price>> Lane for T {}

/// Runs a method that is generic over its lanes, with the narrowest that hold `$cutoff`.
macro_rules! with_lanes {
    ($cutoff:expr, $self:ident.$method:ident $arguments:tt) => {
        match $crate::algebra::search::lanes::bytes($cutoff) {
            2 => $self.$method::<u16> $arguments,
            4 => $self.$method::<u32> $arguments,
            _ => $self.$method::<u128> $arguments,
        }
    };
}
pub(super) use with_lanes;

/// The size of the narrowest lane that holds `cutoff`.
pub(super) fn bytes(cutoff: Price) -> usize {
    match cutoff {
        0..=0xffff => 2,
        0x1_0000..=0xffff_ffff => 4,
        _ => 16,
    }
}

impl<T: Lane> Row<T> {
    #[inline(always)]
    pub fn zero() -> Self {
        Self([T::default(); LANES])
    }

    #[inline(always)]
    pub fn plus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].saturating_add(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn min(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].min(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn has_any_below(&self, cutoff: T) -> bool {
        self.0.iter().fold(false, |any, &price| any | (price < cutoff))
    }
}

pub(super) struct Lanes<'a> {
    pub axes: &'a [Axis],
    /// How many lanes are in use. The others repeat them.
    pub count: usize,
    /// For each button, what each lane adds to its count.
    offsets: Vec<[u8; LANES]>,
    states: u8,
    prices: &'a Prices,
}

impl<'a> Lanes<'a> {
    /// A lane for each point of `axes`, which have at most 32 points.
    pub fn new(axes: &'a [Axis], buttons: usize, states: u8, prices: &'a Prices) -> Self {
        let mut offsets = vec![[0; LANES]; buttons];
        for lane in 0..LANES {
            let mut counts = vec![0; buttons];
            axes::add_point(&mut counts, axes, lane as u64, states);
            offsets.iter_mut().zip(counts).for_each(|(offsets, count)| offsets[lane] = count);
        }
        Self { axes, count: axes::volume(axes) as usize, offsets, states, prices }
    }

    /// What a button costs in each lane, if it is pressed `count` times in the first.
    #[inline(always)]
    pub fn price<T: Lane>(&self, button: usize, count: u8) -> Row<T> {
        let mut counts = self.offsets[button];
        add_residues(&mut counts, &[count; LANES], self.states);
        Row(match &self.prices.each {
            None => array::from_fn(|lane| counts[lane].into()),
            Some(each) => {
                array::from_fn(|lane| T::saturate(each[button] * Price::from(counts[lane])))
            }
        })
    }
}
