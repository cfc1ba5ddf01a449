//! Arithmetic on single numbers, modulo the number of states.

/// `a · b` modulo K.
#[inline]
pub(crate) fn times(a: u8, b: u8, modulus: u8) -> u8 {
    (u16::from(a) * u16::from(b) % u16::from(modulus)) as u8
}

pub(crate) fn gcd<T: num_traits::PrimInt>(a: T, b: T) -> T {
    if b.is_zero() { a } else { gcd(b, a % b) }
}
