//! Row operations modulo K, one residue a byte.
//!
//! Invariant: K is at most 64, and every byte is less than K, before and after.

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
    let sum = |block: &[u8]| block.iter().fold(0u32, |sum, &value| sum.wrapping_add(value.into()));
    row.chunks(1 << 16).map(|block| u64::from(sum(block))).sum()
}

/// `row += factor · other`.
pub(crate) fn add_multiple(isa: Isa, row: &mut [u8], other: &[u8], factor: u8, modulus: u8) {
    if factor == 0 {
        return;
    }
    // Division by multiplication, which falls short by at most one.
    let reciprocal = u16::MAX / u16::from(modulus);
    isa.run(
        #[inline(always)]
        |_| match factor {
            1 => add_residues(row, other, modulus),
            _ => {
                for (value, &other) in row.iter_mut().zip(other) {
                    let sum =
                        u16::from(other).wrapping_mul(factor.into()).wrapping_add((*value).into());
                    let quotient = (u32::from(sum).wrapping_mul(reciprocal.into()) >> 16) as u16;
                    let rest = sum.wrapping_sub(quotient.wrapping_mul(modulus.into())) as u8;
                    *value = rest.min(rest.wrapping_sub(modulus));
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
        for (isa, modulus) in iproduct!(Isa::available(), 2..=64u8) {
            let (row, other): (Vec<u8>, Vec<u8>) =
                iproduct!(0..modulus, 0..modulus).cycle().take(4133).unzip();
            for factor in 0..modulus {
                let mut sum = row.clone();
                add_multiple(isa, &mut sum, &other, factor, modulus);
                let expected: Vec<u8> = row
                    .iter()
                    .zip(&other)
                    .map(|(a, b)| {
                        ((u16::from(*a) + u16::from(factor) * u16::from(*b)) % u16::from(modulus))
                            as u8
                    })
                    .collect();
                assert_eq!(sum, expected, "{isa:?}");
                let last: &[u8; 32] = sum.last_chunk().unwrap();
                assert_eq!(
                    isa.sum_bytes(last),
                    last.iter().map(|&value| u32::from(value)).sum::<u32>()
                );
                assert_eq!(
                    sum_residues(&sum),
                    sum.iter().map(|&value| u64::from(value)).sum::<u64>()
                );
            }
        }
    }
}
