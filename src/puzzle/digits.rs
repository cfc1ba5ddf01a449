//! One small number per light or button: states, press counts and witness weights.
//!
//! Invariant: values modulo 2 are `Packed`, and values modulo anything larger are `Wide`.

use itertools::Either;

use crate::support::gf2::{Bits, lowest_bits};
use crate::support::simd::{Isa, add_multiple, sum_residues};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Digits {
    Packed(Bits),
    Wide(Vec<u8>),
}

impl Digits {
    #[inline]
    pub fn filled(states: u8, len: usize, value: u8) -> Self {
        match (states, value) {
            (2, 0) => Self::Packed(Bits::zeros(len)),
            (2, _) => Self::Packed(Bits::ones(len)),
            _ => Self::Wide(vec![value; len]),
        }
    }

    pub fn collect(states: u8, values: impl IntoIterator<Item = u8>) -> Self {
        match states {
            2 => Self::Packed(values.into_iter().map(|value| value != 0).collect()),
            _ => Self::Wide(values.into_iter().collect()),
        }
    }

    #[inline]
    pub fn empty(states: u8) -> Self {
        if states == 2 { Self::Packed(Bits::default()) } else { Self::Wide(Vec::new()) }
    }

    /// Appends values. It is many times faster than `push`.
    #[inline]
    pub fn extend(&mut self, values: &[u8]) {
        let gather = |eight: &[u8; 8]| lowest_bits(u64::from_le_bytes(*eight));
        match self {
            Self::Wide(own) => own.extend_from_slice(values),
            Self::Packed(bits) => {
                for part in values.chunks(64) {
                    let (eights, rest) = part.as_chunks();
                    let rest = rest.iter().rfold(0, |word, &bit| 2 * word + u64::from(bit));
                    let word = eights.iter().rfold(rest, |word, eight| word << 8 | gather(eight));
                    bits.push_word(word, part.len());
                }
            }
        }
    }

    pub fn truncate(&mut self, len: usize) {
        match self {
            Self::Packed(bits) => bits.truncate(len),
            Self::Wide(values) => values.truncate(len),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match self {
            Self::Packed(bits) => bits.len(),
            Self::Wide(values) => values.len(),
        }
    }

    /// The bits, if these are values modulo 2.
    #[inline]
    pub fn bits(&self) -> Option<&Bits> {
        match self {
            Self::Packed(bits) => Some(bits),
            Self::Wide(_) => None,
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> u8 {
        match self {
            Self::Packed(bits) => bits.get(index).into(),
            Self::Wide(values) => values[index],
        }
    }

    /// Adds `amount`, which is less than `states`, to one value.
    #[inline]
    pub fn advance(&mut self, index: usize, amount: u8, states: u8) {
        match self {
            Self::Packed(bits) => bits.xor_word_at(index, amount.into()),
            Self::Wide(values) => values[index] = (values[index] + amount) % states,
        }
    }

    /// Adds `other`, fewer `times` than there are `states`.
    pub fn add_multiple(&mut self, other: &Self, times: u8, states: u8) {
        match (self, other) {
            (Self::Packed(values), Self::Packed(other)) if times == 1 => *values ^= other,
            (Self::Wide(values), Self::Wide(other)) => {
                add_multiple(Isa::best(), values, other, times, states)
            }
            _ => {}
        }
    }

    #[inline]
    pub fn push(&mut self, value: u8) {
        match self {
            Self::Packed(bits) => bits.push_word(value.into(), 1),
            Self::Wide(values) => values.push(value),
        }
    }

    pub fn slice(&self, start: usize, count: usize) -> Self {
        match self {
            Self::Packed(bits) => Self::Packed(bits.slice(start, count)),
            Self::Wide(values) => Self::Wide(values[start..][..count].to_vec()),
        }
    }

    #[inline]
    pub fn sum(&self) -> u64 {
        match self {
            Self::Packed(bits) => bits.count_ones(),
            Self::Wide(values) => sum_residues(values),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        match self {
            Self::Packed(bits) => bits.is_zero(),
            Self::Wide(values) => values.iter().all(|&value| value == 0),
        }
    }

    /// Of two equally good lists of press counts, the lesser is the one whose moves come first.
    pub fn cmp_moves(&self, other: &Self) -> std::cmp::Ordering {
        match (self, other) {
            (Self::Packed(values), Self::Packed(other)) => values.cmp_earliest_one(other),
            _ => other.iter().cmp(self.iter()),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u8> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Each index whose value is not zero, with that value, in order.
    pub fn nonzero(&self) -> impl Iterator<Item = (usize, u8)> {
        match self {
            Self::Packed(bits) => Either::Left(bits.iter_ones().map(|index| (index, 1))),
            Self::Wide(values) => {
                Either::Right(values.iter().copied().enumerate().filter(|&(_, value)| value != 0))
            }
        }
    }

    /// Each index as many times as its value: press counts as a move list.
    pub fn repeated(&self) -> impl Iterator<Item = usize> {
        self.nonzero().flat_map(|(index, count)| std::iter::repeat_n(index, count.into()))
    }
}
