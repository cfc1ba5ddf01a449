//! The Gray-code walk: each of the 2ᵈ sums of d vectors is one XOR away from the one before.

use super::Isa;
use crate::support::gf2::Bits;

/// The least (weight, choice) over `origin` plus each subset of `basis`, where bit `i` of the
/// choice takes `basis[i]`.
pub(crate) fn lightest_by_gray_code(isa: Isa, origin: &Bits, basis: &[Bits]) -> (u64, u64) {
    let mut sum = smallvec::SmallVec::<[u64; 8]>::from_slice(origin.words());
    let sum = &mut sum[..];
    isa.run(
        #[inline(always)]
        |_| {
            let mut best = (origin.count_ones(), 0);
            for step in 1..1u64 << basis.len() {
                let mut weight = 0;
                for (word, change) in
                    sum.iter_mut().zip(basis[step.trailing_zeros() as usize].words())
                {
                    *word ^= change;
                    weight += u64::from(word.count_ones());
                }
                if weight <= best.0 {
                    best = best.min((weight, step ^ step >> 1));
                }
            }
            best
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_finds_the_lightest_sum() {
        let vector =
            |seed: usize| (0..1500).map(|i| (i * i + seed * i + seed) % 11 < 5).collect::<Bits>();
        let basis: Vec<Bits> = (1..7).map(vector).collect();
        let sums = (0..64).map(|choice| {
            let mut sum = vector(0);
            crate::support::gf2::set_bits(choice).for_each(|index| sum ^= &basis[index]);
            (sum.count_ones(), choice)
        });
        let expected = sums.min().unwrap();
        for isa in Isa::available() {
            assert_eq!(lightest_by_gray_code(isa, &vector(0), &basis), expected, "{isa:?}");
        }
    }
}
