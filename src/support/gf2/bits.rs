//! A vector of bits, 64 to a word, lowest bit first.
//!
//! Invariant: there are exactly `len.div_ceil(64)` words, and the bits past `len` are zero.

use std::cmp::Ordering;
use std::ops::BitXorAssign;

use smallvec::{SmallVec, smallvec};

/// A vector of bits. Up to 128 live inline, so a batch of small boards never allocates.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    words: SmallVec<[u64; 2]>,
    len: usize,
}

/// The lowest bit of each of eight bytes. Multiplying gathers them in the top byte.
#[inline(always)]
pub(crate) fn lowest_bits(bytes: u64) -> u64 {
    (bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// A word with its lowest `count` bits set; all of them from 64 up.
#[inline]
pub(crate) fn low_mask(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

impl Bits {
    pub fn zeros(len: usize) -> Self {
        Self { words: smallvec![0; len.div_ceil(64)], len }
    }

    pub fn ones(len: usize) -> Self {
        Self::from_words(len, std::iter::repeat_n(u64::MAX, len.div_ceil(64)))
    }

    /// The lowest `len` bits of one word, for `len` from 1 to 64.
    #[inline]
    pub fn from_word(len: usize, word: u64) -> Self {
        assert!((1..=64).contains(&len));
        Self { words: SmallVec::from_buf_and_len([word & low_mask(len), 0], 1), len }
    }

    /// The first `len` bits of `words`, which must be just enough words.
    #[inline]
    pub fn from_words(len: usize, words: impl Iterator<Item = u64>) -> Self {
        let mut words: SmallVec<_> = words.collect();
        assert_eq!(words.len(), len.div_ceil(64));
        if let Some(last) = words.last_mut() {
            *last &= low_mask((len - 1) % 64 + 1);
        }
        Self { words, len }
    }

    pub fn with_capacity(bits: usize) -> Self {
        Self { words: SmallVec::with_capacity(bits.div_ceil(64)), len: 0 }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn flip(&mut self, index: usize) {
        assert!(index < self.len);
        self.words[index / 64] ^= 1 << (index % 64);
    }

    /// The 64 bits from `start` on, reading zeros past the end.
    #[inline]
    pub fn word_at(&self, start: usize) -> u64 {
        match self.words.get(start / 64..) {
            Some(&[low, high, ..]) => {
                ((u128::from(high) << 64 | u128::from(low)) >> (start % 64)) as u64
            }
            Some(&[low]) => low >> (start % 64),
            _ => 0,
        }
    }

    /// Adds `word` to the bits from `start` on. No set bit of it may land past the end.
    #[inline]
    pub fn xor_word_at(&mut self, start: usize, word: u64) {
        let spread = u128::from(word) << (start % 64);
        self.words[start / 64] ^= spread as u64;
        if spread >> 64 != 0 {
            self.words[start / 64 + 1] ^= (spread >> 64) as u64;
        }
    }

    /// Appends the lowest `count` bits of `word`, for `count` from 1 to 64.
    #[inline]
    pub fn push_word(&mut self, word: u64, count: usize) {
        let word = word & low_mask(count);
        let used = self.len % 64;
        self.len += count;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= word << used;
                if used + count > 64 {
                    self.words.push(word >> (64 - used));
                }
            }
            _ => self.words.push(word),
        }
    }

    /// Appends `count` bits of `other`, from `start` on.
    #[inline]
    pub fn extend_from(&mut self, other: &Bits, start: usize, count: usize) {
        for done in (0..count).step_by(64) {
            self.push_word(other.word_at(start + done), (count - done).min(64));
        }
    }

    /// Appends zeros until there are at least `len` bits.
    pub fn extend_with_zeros(&mut self, len: usize) {
        self.len = self.len.max(len);
        self.words.resize(self.len.div_ceil(64), 0);
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len;
        self.words.truncate(len.div_ceil(64));
        if let Some(last) = self.words.last_mut() {
            *last &= low_mask((len - 1) % 64 + 1);
        }
    }

    pub fn slice(&self, start: usize, count: usize) -> Bits {
        let mut slice = Bits::with_capacity(count);
        slice.extend_from(self, start, count);
        slice
    }

    #[inline]
    pub fn count_ones(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The positions of the set bits, in order.
    pub fn iter_ones(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| index * 64 + bit))
    }

    pub fn first_one(&self) -> Option<usize> {
        let index = self.words.iter().position(|&word| word != 0)?;
        Some(index * 64 + self.words[index].trailing_zeros() as usize)
    }

    /// The inner product over GF(2).
    pub fn dot(&self, other: &Bits) -> bool {
        let pairs = self.words.iter().zip(&other.words);
        pairs.fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() % 2 == 1
    }

    /// Replaces each word by `update(index, word)`.
    #[inline]
    pub fn update_words(&mut self, mut update: impl FnMut(usize, u64) -> u64) {
        self.words.iter_mut().enumerate().for_each(|(index, word)| *word = update(index, *word));
        if let Some(last) = self.words.last_mut() {
            *last &= low_mask((self.len - 1) % 64 + 1);
        }
    }

    /// Combines two vectors of one length, word by word.
    pub fn zip_with(&self, other: &Bits, combine: impl Fn(u64, u64) -> u64) -> Bits {
        let pairs = self.words.iter().zip(&other.words);
        Bits::from_words(self.len, pairs.map(|(&a, &b)| combine(a, b)))
    }

    /// Orders by the first bit that differs: the vector in which it is set is the lesser.
    pub fn cmp_earliest_one(&self, other: &Bits) -> Ordering {
        let key = |word: &u64| !word.reverse_bits();
        self.words.iter().map(key).cmp(other.words.iter().map(key))
    }
}

impl Clone for Bits {
    // The derived clone would copy word by word.
    #[inline]
    fn clone(&self) -> Self {
        Self { words: SmallVec::from_slice(&self.words), len: self.len }
    }
}

impl BitXorAssign<&Bits> for Bits {
    #[inline]
    fn bitxor_assign(&mut self, other: &Bits) {
        assert_eq!(self.len, other.len);
        for (word, other) in self.words.iter_mut().zip(&other.words) {
            *word ^= other;
        }
    }
}

impl FromIterator<bool> for Bits {
    fn from_iter<I: IntoIterator<Item = bool>>(values: I) -> Self {
        let mut bits = Bits::default();
        values.into_iter().for_each(|value| bits.push_word(value.into(), 1));
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_agree_with_single_bits_at_every_alignment() {
        let bits: Bits = (0..300u32).map(|i| (i * i / 7).count_ones() % 2 == 1).collect();
        for (start, count) in itertools::iproduct!(0..130, [1, 63, 64, 65, 170]) {
            let mut copy = Bits::ones(start % 70);
            copy.extend_from(&bits, start, count);
            let expected =
                (0..start % 70).map(|_| true).chain((0..count).map(|i| bits.get(start + i)));
            assert_eq!(copy, expected.collect());
        }
    }
}
