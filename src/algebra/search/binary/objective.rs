//! The weight of a solution, as a function of its choice of basis vectors.
//!
//! Each press is a constant plus the parity of some choice bits, its mask. Count a cell as +1 if
//! it is not pressed and −1 if it is. Cells with one mask then merge into one signed term, and
//! the size of the board no longer matters.
//!
//! Invariant: weight = (`offset` − score) / 2, with the score as `Spectrum` defines it.

use rustc_hash::FxHashMap;

use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::{Bits, LinearMap, Span, parity, set_bits, transpose_block};
use crate::support::simd::{Chunks, WeightedMask};

pub(super) struct Objective {
    pub dimension: usize,
    /// No mask is zero, and none repeats.
    pub terms: Vec<WeightedMask>,
    offset: i64,
}

impl Objective {
    /// The weight of `origin` plus any choice among up to 64 vectors.
    pub fn new(origin: &Bits, basis: &[Bits], deadline: Deadline) -> Result<Self, Stopped> {
        Self::by_class(origin, basis, |_| 0, deadline).map(|[whole]| whole)
    }

    /// The weight on each class of cells apart.
    pub fn by_class<const N: usize>(
        origin: &Bits,
        basis: &[Bits],
        class_of: impl Fn(usize) -> usize,
        deadline: Deadline,
    ) -> Result<[Self; N], Stopped> {
        let mut tallies: [(i64, FxHashMap<u64, i32>); N] =
            std::array::from_fn(|_| Default::default());
        for (index, pressed) in origin.words().iter().enumerate() {
            if index % 4096 == 4095 {
                deadline.check()?;
            }
            let mut masks = [0; 64];
            masks.iter_mut().zip(basis).for_each(|(word, vector)| *word = vector.words()[index]);
            transpose_block(&mut masks);
            for (bit, &mask) in masks.iter().enumerate().take(origin.len() - index * 64) {
                let (cells, weights) = &mut tallies[class_of(index * 64 + bit)];
                *cells += 1;
                *weights.entry(mask).or_default() += 1 - 2 * (pressed >> bit & 1) as i32;
            }
        }
        Ok(tallies.map(|(cells, mut weights)| {
            let offset = cells - i64::from(weights.remove(&0).unwrap_or(0));
            let terms =
                weights.into_iter().map(|(mask, weight)| WeightedMask { mask, weight }).collect();
            Self { dimension: basis.len(), terms, offset }
        }))
    }

    /// The same function of as few bits as it depends on, and the mask that gives each new bit.
    pub fn in_own_coordinates(mut self) -> (Self, Vec<u64>) {
        let mut span = Span::default();
        self.terms.iter_mut().for_each(|term| term.mask = span.insert(term.mask));
        self.terms.retain(|term| term.weight != 0);
        (Self { dimension: span.rank(), ..self }, span.basis().to_vec())
    }

    /// Drops the bits that no minimum needs, and gives the map back to full choices.
    ///
    /// When terms cancel, as on a symmetric board, whole cosets of choices tie. The least member
    /// of each uses only the pivots of the remaining masks, so the order of choices is kept.
    pub fn without_idle_bits(mut self) -> (Self, LinearMap) {
        self.terms.retain(|term| term.weight != 0);
        let mut span = Span::default();
        self.terms.iter().for_each(|term| _ = span.insert(term.mask));
        let kept: Vec<usize> = set_bits(span.pivots()).collect();
        let place = |bit| kept.binary_search(&bit).map_or(0, |place| 1 << place);
        let squeeze = LinearMap::new(&(0..self.dimension).map(place).collect::<Vec<_>>());
        self.terms.iter_mut().for_each(|term| term.mask = squeeze.apply(term.mask));
        let spread = LinearMap::new(&kept.iter().map(|bit| 1 << bit).collect::<Vec<_>>());
        (Self { dimension: kept.len(), ..self }, spread)
    }

    pub fn chunks(&self) -> Chunks {
        Chunks::new(self.terms.len(), self.dimension, usize::MAX)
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

    #[inline(always)]
    pub fn weight(&self, choice: u64) -> u64 {
        let mut score = 0;
        for term in &self.terms {
            score += if parity(term.mask & choice) { -term.weight } else { term.weight };
        }
        self.weight_of_score(score)
    }

    /// A lower bound: the weight if every term could have its better sign at once.
    pub fn floor(&self) -> u64 {
        self.weight_of_score(self.terms.iter().map(|term| term.weight.abs()).sum())
    }
}
