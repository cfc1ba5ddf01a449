//! Transposition of packed bit matrices, in time linear in the bits whatever the shape.

use super::{Bits, low_mask};

/// Transposes a 64 × 64 block in place, by swapping ever smaller off-diagonal quarters.
pub(crate) fn transpose_block(block: &mut [u64; 64]) {
    let mut keep = u64::from(u32::MAX);
    for half in [32, 16, 8, 4, 2, 1] {
        for pair in block.chunks_exact_mut(2 * half) {
            let (top, bottom) = pair.split_at_mut(half);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let swap = (*top >> half ^ *bottom) & keep;
                *top ^= swap << half;
                *bottom ^= swap;
            }
        }
        keep ^= keep << (half / 2);
    }
}

/// The transpose of a `rows` × `cols` matrix stored in reading order.
pub(crate) fn transpose(bits: &Bits, rows: usize, cols: usize) -> Bits {
    if rows == 1 || cols == 1 {
        return bits.clone();
    }
    let mut result = Bits::zeros(bits.len());
    for top in (0..rows).step_by(64) {
        for left in (0..cols).step_by(64) {
            let (height, width) = ((rows - top).min(64), (cols - left).min(64));
            let mut block = [0; 64];
            for (row, word) in block[..height].iter_mut().enumerate() {
                *word = bits.word_at((top + row) * cols + left) & low_mask(width);
            }
            transpose_block(&mut block);
            for (col, &word) in block[..width].iter().enumerate() {
                result.xor_word_at((left + col) * rows + top, word);
            }
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_moves_to_its_mirror_position() {
        for (rows, cols) in [(1, 9), (2, 200), (64, 64), (65, 130), (131, 3)] {
            let bits: Bits = (0..rows * cols).map(|i: usize| (i * i / 3) % 5 < 2).collect();
            let mirrored = (0..rows * cols).map(|i| bits.get(i % rows * cols + i / rows));
            assert_eq!(transpose(&bits, rows, cols), mirrored.collect());
        }
    }
}
