//! Chasing the lights: each row of presses is forced, as it alone can still fix the row above.
//!
//! Invariant: after a chase, only the last row can be lit.

use crate::puzzle::Size;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::{Bits, low_mask};

/// The sum of each cell's left and right neighbours, for word `index` of a row.
#[inline(always)]
fn beside(row: &[u64], index: usize) -> u64 {
    let word = |index: usize| row.get(index).copied().unwrap_or(0);
    (word(index) << 1 | word(index.wrapping_sub(1)) >> 63)
        ^ (word(index) >> 1 | word(index + 1) << 63)
}

/// The sum of each cell's left and right neighbours.
pub(super) fn neighbours(row: &Bits) -> Bits {
    let words = row.words();
    Bits::from_words(row.len(), (0..words.len()).map(|index| beside(words, index)))
}

/// Chases `demand` (or a dark board) from `first_row`, appending every row to `presses`.
/// Returns what stays lit in the last row.
pub(super) fn run(
    size: Size,
    first_row: &Bits,
    demand: Option<&Bits>,
    mut presses: Option<&mut Bits>,
    deadline: Deadline,
) -> Result<Bits, Stopped> {
    let Size { rows, cols } = size;
    let lit = |at: usize| demand.map_or(0, |demand| demand.word_at(at));
    if let [first_row] = *first_row.words() {
        let (mut above, mut current, inside) = (0, first_row, low_mask(cols));
        for row in 0..rows {
            deadline.check_at(row)?;
            if let Some(presses) = &mut presses {
                presses.push_word(current, cols);
            }
            (above, current) = (
                current,
                (lit(row * cols) ^ above ^ current ^ current << 1 ^ current >> 1) & inside,
            );
        }
        return Ok(Bits::from_word(cols, current));
    }
    let (mut above, mut current) = (Bits::zeros(cols), first_row.clone());
    for row in 0..rows {
        deadline.check_at(row * 64 + 63)?;
        if let Some(presses) = &mut presses {
            presses.extend_from(&current, 0, cols);
        }
        // The row below takes the place of the row above.
        let middle = current.words();
        above.update_words(|at, top| {
            lit(row * cols + at * 64) ^ top ^ middle[at] ^ beside(middle, at)
        });
        std::mem::swap(&mut above, &mut current);
    }
    Ok(current)
}
