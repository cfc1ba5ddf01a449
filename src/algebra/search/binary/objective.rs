//! The weight of a solution, as a function of its choice of basis vectors.
//!
//! Each press is a constant plus the parity of some choice bits, its mask. Count a cell as +1 if
//! it is not pressed and −1 if it is. Cells with one mask then merge into one signed term, and
//! the size of the board no longer matters.
//!
//! Invariant: weight = (`offset` − score) / 2, with the score as `Spectrum` defines it.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::algebra::kernel::BasisChoice;
use crate::algebra::search::tuning::hadamard::{CHUNK_START, PER_BUTTERFLY, PER_TERM};
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::{Bits, LinearMap, Span, transpose_block, wide_set_bits};
use crate::support::simd::{Chunks, WeightedMask};

/// Calls `visit(cell, mask, is_pressed)` in reading order, for a basis of up to 128 vectors.
#[inline]
pub(super) fn each_cell(
    origin: &Bits,
    basis: &[Bits],
    deadline: Deadline,
    mut visit: impl FnMut(usize, BasisChoice, bool),
) -> Result<(), Stopped> {
    let mut halves = [[0; 64]; 2];
    for (index, pressed) in origin.words().iter().enumerate() {
        deadline.check_at(index)?;
        for (half, vectors) in halves.iter_mut().zip(basis.chunks(64)) {
            half.fill(0);
            half.iter_mut().zip(vectors).for_each(|(word, vector)| *word = vector.words()[index]);
            transpose_block(half);
        }
        let masks = halves[0].iter().zip(&halves[1]).take(origin.len() - index * 64);
        for (bit, (&low, &high)) in masks.enumerate() {
            let mask = BasisChoice::from(high) << 64 | BasisChoice::from(low);
            visit(index * 64 + bit, mask, pressed >> bit & 1 == 1);
        }
    }
    Ok(())
}

/// Cells, merged by their masks.
#[derive(Default)]
pub(super) struct Merged<M> {
    cells: i64,
    weights: FxHashMap<M, i32>,
}

impl<M: Copy + Default + Eq + Hash> Merged<M> {
    #[inline]
    pub fn add(&mut self, mask: M, is_pressed: bool) {
        self.cells += 1;
        *self.weights.entry(mask).or_default() += 1 - 2 * i32::from(is_pressed);
    }

    /// The distinct masks, in no fixed order.
    pub fn masks(&self) -> impl Iterator<Item = M> {
        self.weights.keys().copied()
    }

    /// `rewrite` gives each mask in the objective's own coordinates.
    pub fn into_objective(mut self, dimension: usize, rewrite: impl Fn(M) -> u64) -> Objective {
        let offset = self.cells - i64::from(self.weights.remove(&M::default()).unwrap_or(0));
        let live = self.weights.into_iter().filter(|&(_, weight)| weight != 0);
        let terms = live.map(|(mask, weight)| WeightedMask { mask: rewrite(mask), weight });
        Objective { dimension, terms: terms.collect(), offset }
    }
}

pub(super) struct Objective {
    pub dimension: usize,
    /// The terms of the sum. No mask or weight is zero, and no mask repeats.
    pub terms: Vec<WeightedMask>,
    offset: i64,
}

impl Objective {
    /// The weight of `origin` plus any choice among up to 64 vectors.
    pub fn new(origin: &Bits, basis: &[Bits], deadline: Deadline) -> Result<Self, Stopped> {
        let mut merged = Merged::default();
        each_cell(origin, basis, deadline, |_, mask, pressed| merged.add(mask as u64, pressed))?;
        Ok(merged.into_objective(basis.len(), |mask| mask))
    }

    /// Drops the bits of the choice that the first minimum does not need, and returns the map back
    /// to full choices.
    ///
    /// When terms cancel, as on a symmetric board, whole cosets of choices tie. The least member
    /// of each uses only the pivots of the remaining masks, so the order of choices is kept.
    pub fn without_idle_bits(mut self) -> (Self, LinearMap<BasisChoice>) {
        let mut span = Span::default();
        self.terms.iter().for_each(|term| _ = span.insert(term.mask.into()));
        let kept: Vec<usize> = wide_set_bits(span.pivots()).collect();
        let place = |bit| kept.binary_search(&bit).map_or(0, |place| 1 << place);
        let squeeze = LinearMap::new(&(0..self.dimension).map(place).collect::<Vec<_>>());
        self.terms.iter_mut().for_each(|term| term.mask = squeeze.apply(term.mask));
        let spread = LinearMap::new(&kept.iter().map(|bit| 1 << bit).collect::<Vec<_>>());
        (Self { dimension: kept.len(), ..self }, spread)
    }

    /// The function as words, for a checkpoint's digest. They depend on the order of the terms.
    pub fn fingerprint(&self) -> impl Iterator<Item = u64> {
        let terms = self.terms.iter().flat_map(|term| [term.mask, term.weight as u64]);
        [self.dimension as u64, self.terms.len() as u64, self.offset as u64]
            .into_iter()
            .chain(terms)
    }

    /// The quickest cut of its transform into chunks of at most `most_bits`. Every chunk scatters
    /// every term, so many terms call for large chunks.
    pub fn chunks(&self, most_bits: usize) -> Chunks {
        let cut = |size: usize| {
            let bits = size.min(self.dimension).min(most_bits);
            let nanos = CHUNK_START
                + PER_TERM * self.terms.len() as f64
                + PER_BUTTERFLY * (size << size) as f64;
            Chunks { bits, count: 1 << (self.dimension - bits), nanos }
        };
        let cuts = Chunks::SIZES.map(cut).into_iter();
        cuts.min_by(|a, b| a.total_nanos().total_cmp(&b.total_nanos())).expect("there are three")
    }

    #[inline]
    pub fn weight_of_score(&self, score: i32) -> u64 {
        (self.offset - i64::from(score)) as u64 / 2
    }

    /// The least score of a choice that weighs at most `weight`.
    #[inline]
    pub fn score_of_weight(&self, weight: u64) -> i32 {
        let weight = weight.min(u32::MAX.into()) as i64;
        (self.offset - 2 * weight).max(i32::MIN.into()) as i32
    }

    /// A lower bound: the weight if every term could have its better sign at once.
    pub fn lower_bound(&self) -> u64 {
        self.weight_of_score(self.terms.iter().map(|term| term.weight.abs()).sum())
    }
}
