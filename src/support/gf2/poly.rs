//! Polynomials over GF(2): bit `i` is the coefficient of yⁱ.
//!
//! Invariant: the last word is not zero, so the zero polynomial has no words.

use std::mem;

use smallvec::SmallVec;

use super::set_bits;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Poly {
    words: SmallVec<[u64; 2]>,
}

impl Poly {
    /// The polynomial whose coefficients are the bits of `word`.
    pub fn from_word(word: u64) -> Self {
        Self { words: (word != 0).then_some(word).into_iter().collect() }
    }

    pub fn is_zero(&self) -> bool {
        self.words.is_empty()
    }

    /// The degree, or `None` for the zero polynomial.
    pub fn degree(&self) -> Option<usize> {
        self.words.last().map(|last| (self.words.len() - 1) * 64 + last.ilog2() as usize)
    }

    pub fn coefficient(&self, power: usize) -> bool {
        self.words.get(power / 64).is_some_and(|word| word >> (power % 64) & 1 == 1)
    }

    fn powers(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| index * 64 + bit))
    }

    /// Adds `other` · y^`shift`.
    pub fn add_shifted(&mut self, other: &Poly, shift: usize) {
        let (Some(degree), source) = (other.degree(), &other.words[..]) else { return };
        let needed = (degree + shift) / 64 + 1;
        if self.words.len() < needed {
            self.words.resize(needed, 0);
        }
        let (target, bits) = (&mut self.words[shift / 64..], shift % 64);
        for (word, source) in target.iter_mut().zip(source) {
            *word ^= source << bits;
        }
        if bits > 0 {
            for (word, source) in target[1..].iter_mut().zip(source) {
                *word ^= source >> (64 - bits);
            }
        }
        while self.words.last() == Some(&0) {
            self.words.pop();
        }
    }

    pub fn times(&self, other: &Poly) -> Poly {
        let mut product = Poly::default();
        other.powers().for_each(|power| product.add_shifted(self, power));
        product
    }

    /// Squaring only spreads the coefficients out, as the cross terms cancel.
    pub fn squared(&self) -> Poly {
        let (mut square, one) = (Poly::default(), Poly::from_word(1));
        self.powers().for_each(|power| square.add_shifted(&one, 2 * power));
        square
    }

    /// Quotient and remainder. The divisor is not zero.
    pub fn divide(mut self, divisor: &Poly) -> (Poly, Poly) {
        let degree = divisor.degree().expect("a divisor is not zero");
        let (mut quotient, one) = (Poly::default(), Poly::from_word(1));
        while let Some(shift) = self.degree().and_then(|top| top.checked_sub(degree)) {
            self.add_shifted(divisor, shift);
            quotient.add_shifted(&one, shift);
        }
        (quotient, self)
    }

    /// The gcd `g` with `modulus`, and a `u` such that `u · self ≡ g` modulo it.
    pub fn gcd_and_cofactor(&self, modulus: &Poly) -> (Poly, Poly) {
        let mut larger = (modulus.clone(), Poly::default());
        let mut smaller = (self.clone(), Poly::from_word(1));
        while let Some(degree) = smaller.0.degree() {
            while let Some(shift) = larger.0.degree().and_then(|top| top.checked_sub(degree)) {
                larger.0.add_shifted(&smaller.0, shift);
                larger.1.add_shifted(&smaller.1, shift);
            }
            mem::swap(&mut larger, &mut smaller);
        }
        larger
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gcd_is_the_planted_factor_and_the_cofactor_reaches_it() {
        let common = Poly::from_word(0xdead_beef_0123_4567).squared();
        let a = common.times(&Poly::from_word(0b1011));
        let modulus = common.times(&Poly::from_word(0b10011));
        let (gcd, cofactor) = a.gcd_and_cofactor(&modulus);
        assert_eq!(gcd, common);
        assert_eq!(cofactor.times(&a).divide(&modulus).1, common);
        assert_eq!(a.divide(&common), (Poly::from_word(0b1011), Poly::default()));
    }
}
