//! Linear algebra on vectors that fit in one word.

use super::{Echelon, set_bits};

#[inline(always)]
pub(crate) fn parity(word: u64) -> bool {
    word.count_ones() % 2 == 1
}

/// A subspace, grown one vector at a time.
#[derive(Clone, Default)]
pub(crate) struct Span {
    basis: Vec<u64>,
    /// Each row is tagged with the members of `basis` that sum to it.
    reduced: Echelon<u64, u64>,
}

impl Span {
    pub fn rank(&self) -> usize {
        self.basis.len()
    }

    /// The independent vectors, as and in the order that they were inserted.
    pub fn basis(&self) -> &[u64] {
        &self.basis
    }

    /// The bits that are lowest in some member of the span.
    pub fn pivots(&self) -> u64 {
        self.reduced.rows().iter().fold(0, |pivots, row| pivots | 1 << row.pivot)
    }

    /// The members of the basis that sum to `vector`, if it lies in the span.
    pub fn coordinates(&self, mut vector: u64) -> Option<u64> {
        let mut members = 0;
        self.reduced.reduce(&mut vector, &mut members);
        (vector == 0).then_some(members)
    }

    /// Grows the span to hold `vector`, and returns its coordinates.
    pub fn insert(&mut self, vector: u64) -> u64 {
        self.coordinates(vector).unwrap_or_else(|| {
            let member = 1 << self.rank();
            self.basis.push(vector);
            self.reduced.insert(vector, member);
            member
        })
    }
}

/// Given as many linear forms as there are unknowns, the vectors on which just one of them is 1.
/// `None` if the forms are dependent.
pub(crate) fn invert(forms: &[u64]) -> Option<Vec<u64>> {
    let mut span = Span::default();
    for &form in forms {
        span.insert(form);
    }
    let mut duals = vec![0; forms.len()];
    for unknown in 0..forms.len() {
        for form in set_bits(span.coordinates(1 << unknown)?) {
            duals[form] |= 1 << unknown;
        }
    }
    Some(duals)
}

/// A linear map on words, applied by one table look-up per input byte.
pub(crate) struct LinearMap {
    tables: Vec<[u64; 256]>,
}

impl LinearMap {
    /// The map that sends bit `i` to `images[i]`.
    pub fn new(images: &[u64]) -> Self {
        let table = |images: &[u64]| {
            let mut table = [0; 256];
            for byte in 1..1usize << images.len() {
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
            table
        };
        Self { tables: images.chunks(8).map(table).collect() }
    }

    #[inline]
    pub fn apply(&self, word: u64) -> u64 {
        let bytes = self.tables.iter().zip(word.to_le_bytes());
        bytes.fold(0, |image, (table, byte)| image ^ table[usize::from(byte)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inversion_gives_a_dual_basis_or_nothing() {
        let forms = [0b011, 0b110, 0b111];
        let duals = invert(&forms).unwrap();
        for (i, j) in itertools::iproduct!(0..3, 0..3) {
            assert_eq!(parity(forms[i] & duals[j]), i == j);
        }
        assert_eq!(invert(&[0b011, 0b110, 0b101]), None);
    }
}
