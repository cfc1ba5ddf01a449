//! The reader's fast path: a run of one-byte cells, straight to bits.

use super::alphabet::NO_BYTE;
use crate::support::gf2::Bits;

/// The lowest bit of each of eight bytes.
pub(in crate::read) const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Eight bytes that are each 0 or 1, as the bits of one byte.
#[inline]
pub(in crate::read) fn gather(flags: u64) -> u8 {
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Appends the cells that `text` starts with, and returns how many there were.
#[inline]
pub(super) fn pack_run(text: &[u8], [dark, lit]: [u8; 2], bits: &mut Bits) -> usize {
    let is_cell = |byte: u8| ((byte == dark) | (byte == lit)) & (byte != NO_BYTE);
    // One bit that tells the two symbols apart is enough, once the block is known to be clean.
    let (telltale, all_dark) = ((dark ^ lit).trailing_zeros(), u64::from_le_bytes([dark; 8]));
    let gather =
        |eight: &[u8; 8]| gather((u64::from_le_bytes(*eight) ^ all_dark) >> telltale & LOW_BITS);
    let mut done = 0;
    for block in text.as_chunks::<64>().0 {
        if !is_cell(block[0]) || !block.iter().fold(true, |all, &byte| all & is_cell(byte)) {
            break;
        }
        let eights = block.as_chunks::<8>().0;
        bits.push_word(u64::from_le_bytes(std::array::from_fn(|at| gather(&eights[at]))), 64);
        done += 64;
    }
    let tail = text[done..].iter().take_while(|&&byte| is_cell(byte));
    let (word, count) = tail
        .fold((0, 0), |(word, count), &byte| (word | u64::from(byte == lit) << count, count + 1));
    if count > 0 {
        bits.push_word(word, count);
    }
    done + count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_stops_at_the_first_other_byte_wherever_it_is() {
        for (pair, stop) in itertools::iproduct!([*b"BW", *b".#", *b"10"], 0..200) {
            let is_lit = |at: usize| at * at % 7 < 3;
            let text: Vec<u8> = (0..260)
                .map(|at| if at == stop { b'?' } else { pair[usize::from(is_lit(at))] })
                .collect();
            let mut bits = Bits::default();
            assert_eq!(pack_run(&text, pair, &mut bits), stop);
            assert_eq!(bits, (0..stop).map(is_lit).collect());
        }
    }
}
