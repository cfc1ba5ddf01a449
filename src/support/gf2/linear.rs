//! Linear algebra on vectors of up to 128 bits.

use std::ops::BitXor;

use super::{Echelon, set_bits};

#[inline(always)]
pub(crate) fn parity(word: impl Into<u128>) -> bool {
    word.into().count_ones() % 2 == 1
}

/// As `set_bits`, for 128 of them.
pub(crate) fn wide_set_bits(word: u128) -> impl Iterator<Item = usize> {
    set_bits(word as u64).chain(set_bits((word >> 64) as u64).map(|bit| bit + 64))
}

/// The value of each linear form on `vector`, the first in the lowest bit.
pub(crate) fn evaluate(forms: &[u128], vector: u128) -> u128 {
    forms.iter().rev().fold(0, |values, form| values << 1 | u128::from(parity(form & vector)))
}

/// A subspace, grown one vector at a time.
#[derive(Clone, Default)]
pub(crate) struct Span {
    basis: Vec<u128>,
    /// Each row is tagged with the members of `basis` that sum to it.
    reduced: Echelon<u128, u128>,
}

impl Span {
    pub fn rank(&self) -> usize {
        self.basis.len()
    }

    /// The independent vectors, as and in the order that they were inserted.
    pub fn basis(&self) -> &[u128] {
        &self.basis
    }

    /// The bits that are lowest in some member of the span.
    pub fn pivots(&self) -> u128 {
        self.reduced.rows().iter().fold(0, |pivots, row| pivots | 1 << row.pivot)
    }

    /// The members of the basis that sum to `vector`, if it lies in the span.
    pub fn coordinates(&self, mut vector: u128) -> Option<u128> {
        let mut members = 0;
        self.reduced.reduce(&mut vector, &mut members);
        (vector == 0).then_some(members)
    }

    /// Grows the span to hold `vector`, and says whether it had to.
    pub fn insert(&mut self, vector: u128) -> bool {
        let is_new = self.coordinates(vector).is_none();
        if is_new {
            self.reduced.insert(vector, 1 << self.rank());
            self.basis.push(vector);
        }
        is_new
    }
}

/// How to find every vector on which some linear forms take given values, if any does.
pub(crate) struct Inverse {
    /// For each form, the vector to add if that form is to be 1. It is zero if the form is a sum of
    /// earlier ones.
    pub duals: Vec<u128>,
    /// A basis of the vectors on which every form is 0.
    pub free: Vec<u128>,
}

impl Inverse {
    pub fn new(forms: &[u128], unknowns: usize) -> Self {
        let (mut span, units) = (Span::default(), (0..unknowns).map(|unknown| 1 << unknown));
        let is_new: Vec<bool> = forms.iter().map(|&form| span.insert(form)).collect();
        units.clone().for_each(|unit| _ = span.insert(unit));
        let mut all = vec![0; unknowns];
        for unit in units {
            let members = span.coordinates(unit).expect("it was inserted");
            wide_set_bits(members).for_each(|member| all[member] |= unit);
        }
        let mut all = all.into_iter();
        let dual = |is_new: bool| is_new.then(|| all.next()).flatten().unwrap_or(0);
        Self { duals: is_new.into_iter().map(dual).collect(), free: all.collect() }
    }
}

/// A linear map on words, applied by one table look-up per input byte.
pub(crate) struct LinearMap<T = u64> {
    /// A table for each input byte, taken two to a step, as the loop would otherwise cost more than the
    /// look-ups.
    tables: Vec<[[T; 256]; 2]>,
}

impl<T: Copy + Default + BitXor<Output = T>> LinearMap<T> {
    /// The map that sends bit `i` to `images[i]`.
    pub fn new(images: &[T]) -> Self {
        let table = |images: &[T]| {
            let mut table = [T::default(); 256];
            for byte in 1..1usize << images.len() {
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
            table
        };
        let pair = |images: &[T]| <[_; 2]>::from(images.split_at(images.len().min(8))).map(table);
        Self { tables: images.chunks(16).map(pair).collect() }
    }

    #[inline(always)]
    pub fn apply(&self, word: impl Into<u128>) -> T {
        let (mut rest, mut image) = (word.into(), T::default());
        for [low, high] in &self.tables {
            image = image ^ low[usize::from(rest as u8)] ^ high[usize::from((rest >> 8) as u8)];
            rest >>= 16;
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inverse_reaches_every_vector_from_the_values_of_dependent_forms() {
        let forms = [0b0011, 0b0110, 0b0101, 0b1000].map(|form| form << 62);
        let Inverse { duals, free } = Inverse::new(&forms, 66);
        assert_eq!((duals[2], free.len()), (0, 63));
        let mut kernel = Span::default();
        assert!(free.iter().all(|&vector| evaluate(&forms, vector) == 0 && kernel.insert(vector)));
        for vector in (0..16).map(|high| high << 62 | 12_345) {
            let found = LinearMap::new(&duals).apply(evaluate(&forms, vector));
            assert!(kernel.coordinates(found ^ vector).is_some());
        }
    }
}
