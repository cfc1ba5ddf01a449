//! Row operations modulo K, one residue a byte.
//!
//! Invariant: K is at most 10, and every byte is less than K, before and after.

use super::Isa;

/// `row += other`.
#[inline(always)]
pub(crate) fn add_residues(row: &mut [u8], other: &[u8], modulus: u8) {
    for (value, other) in row.iter_mut().zip(other) {
        let sum = value.wrapping_add(*other);
        *value = sum.min(sum.wrapping_sub(modulus));
    }
}

/// The sum of the residues as integers.
#[inline]
pub(crate) fn sum_residues(row: &[u8]) -> u64 {
    // Sixteen residues cannot overflow a byte.
    let (blocks, rest) = row.as_chunks::<16>();
    let sum =
        |block: &[u8]| u64::from(block.iter().fold(0u8, |sum, &value| sum.wrapping_add(value)));
    blocks.iter().map(|block| sum(block)).sum::<u64>() + sum(rest)
}

/// `row += factor · other`.
pub(crate) fn add_multiple(isa: Isa, row: &mut [u8], other: &[u8], factor: u8, modulus: u8) {
    // Exact division by multiplication, for every sum below K².
    let reciprocal = 1024u16.div_ceil(modulus.into());
    isa.run(
        #[inline(always)]
        |_| match factor {
            0 => {}
            1 => add_residues(row, other, modulus),
            _ => {
                for (value, &other) in row.iter_mut().zip(other) {
                    let sum =
                        u16::from(other).wrapping_mul(factor.into()).wrapping_add((*value).into());
                    let quotient = sum.wrapping_mul(reciprocal) >> 10;
                    *value = sum.wrapping_sub(quotient.wrapping_mul(modulus.into())) as u8;
                }
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn every_instruction_set_agrees_with_the_remainder_operator() {
        for (isa, modulus) in iproduct!(Isa::available(), 2..=10u8) {
            let (row, other): (Vec<u8>, Vec<u8>) =
                iproduct!(0..modulus, 0..modulus).cycle().take(333).unzip();
            for factor in 0..modulus {
                let mut sum = row.clone();
                add_multiple(isa, &mut sum, &other, factor, modulus);
                let expected: Vec<u8> =
                    row.iter().zip(&other).map(|(a, b)| (a + factor * b) % modulus).collect();
                assert_eq!(sum, expected, "{isa:?}");
                assert_eq!(
                    sum_residues(&sum),
                    sum.iter().map(|&value| u64::from(value)).sum::<u64>()
                );
            }
        }
    }
}
