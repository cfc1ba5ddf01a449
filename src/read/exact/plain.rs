//! The fast path of a giant board: rows of one-byte cells, packed into bits as they arrive.
//!
//! Invariant: it guesses nothing. A line that is not exactly like the first is given back whole.

use crate::puzzle::{MAX_CELLS, Size};
use crate::read::lines::{Lines, check_growth};
use crate::support::error::{Limit, Place};
use crate::support::gf2::Bits;

/// The dark and the lit symbol of each plain alphabet.
const PAIRS: [[u8; 2]; 4] = [*b"BW", *b"01", *b".#", *b"bw"];
/// A plain line of this many cells can be nothing but a row.
pub(in crate::read) const SURE_WIDTH: usize = 64;
/// The lowest bit of each of eight bytes.
pub(in crate::read) const LOW_BITS: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Debug)]
pub(in crate::read) struct PlainRows {
    pub cells: Bits,
    pub size: Size,
    pub pair: [u8; 2],
}

/// Eight bytes that are each 0 or 1, as the bits of one byte.
#[inline]
pub(in crate::read) fn gather(flags: u64) -> u8 {
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Appends the cells that `text` starts with, and returns how many there were.
#[inline]
fn pack(text: &[u8], [dark, lit]: [u8; 2], bits: &mut Bits) -> usize {
    let is_cell = |byte: u8| (byte == dark) | (byte == lit);
    // The two symbols differ in their lowest bit, which is enough once the block is known to be clean.
    let gather = |eight: &[u8; 8]| {
        gather((u64::from_le_bytes(*eight) ^ u64::from_le_bytes([dark; 8])) & LOW_BITS)
    };
    let mut done = 0;
    for block in text.as_chunks::<64>().0 {
        if !block.iter().fold(true, |all, &byte| all & is_cell(byte)) {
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

/// The rows that come next, if they are plain and at least `least_width` wide, with the number of
/// the first. It stops once it has `wanted` cells.
pub(in crate::read) fn read(
    lines: &mut Lines,
    least_width: usize,
    wanted: usize,
) -> Option<(usize, PlainRows)> {
    let (number, bytes) = (lines.unread_line()?, lines.bytes());
    let start = &bytes[..bytes.len().min(least_width)];
    let pair = PAIRS
        .into_iter()
        .find(|pair| !start.is_empty() && start.iter().all(|byte| pair.contains(byte)))?;
    let (mut cells, mut size) = (Bits::default(), Size { rows: 0, cols: 0 });
    while size.cells() < wanted {
        let next = loop {
            let bytes = lines.bytes();
            let count = pack(bytes, pair, &mut cells);
            let next = bytes.get(count).copied();
            lines.consume(count, 0);
            if cells.len() > MAX_CELLS {
                let problem = Limit::Cells { most: MAX_CELLS }.to_string();
                lines.abandon(Place::line(number).error(problem, "use a smaller board"));
                return None;
            }
            if next.is_some() || count == 0 {
                break next;
            }
        };
        let width = cells.len() - size.cells();
        // A first line of nothing but `#` may be a banner.
        let is_sure =
            || width >= least_width && (pair[0] != b'.' || cells.count_ones() < width as u64);
        if !matches!(next, None | Some(b'\n' | b'\r'))
            || !if size.rows == 0 { is_sure() } else { width == size.cols }
        {
            let text = (size.cells()..cells.len()).map(|cell| pair[usize::from(cells.get(cell))]);
            match check_growth(0, width, number + size.rows) {
                Ok(()) => lines.unconsume(text.collect()),
                Err(error) => lines.abandon(error),
            }
            cells.truncate(size.cells());
            break;
        }
        lines.consume(usize::from(next.is_some()), 1);
        size = Size { rows: size.rows + 1, cols: width };
    }
    (size.rows > 0).then_some((number, PlainRows { cells, size, pair }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_stops_at_the_first_other_byte_wherever_it_is() {
        for (pair, stop) in itertools::iproduct!(PAIRS, 0..200) {
            let is_lit = |at: usize| at * at % 7 < 3;
            let text: Vec<u8> = (0..260)
                .map(|at| if at == stop { b'?' } else { pair[usize::from(is_lit(at))] })
                .collect();
            let mut bits = Bits::default();
            assert_eq!(pack(&text, pair, &mut bits), stop);
            assert_eq!(bits, (0..stop).map(is_lit).collect());
        }
    }
}
