//! A lower bound that takes no search, at any nullity.
//!
//! It holds only if `basis` spans the whole kernel.

use rustc_hash::FxHashMap;

use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::{Bits, transpose};

/// Cells that every quiet pattern treats alike change together, so each such group costs at
/// least the lesser of its pressed and its unpressed cells.
pub(super) fn lower_bound(
    solution: &Bits,
    basis: &[Bits],
    deadline: Deadline,
) -> Result<u64, Stopped> {
    let (dimension, cells) = (basis.len(), solution.len());
    let mut by_vector = Bits::with_capacity(dimension * cells);
    basis.iter().for_each(|vector| by_vector.extend_from(vector, 0, cells));
    let by_cell = transpose(&by_vector, dimension, cells);
    let mut groups: FxHashMap<Bits, [u64; 2]> = FxHashMap::default();
    for cell in 0..cells {
        deadline.check_at(cell)?;
        let mask = by_cell.slice(cell * dimension, dimension);
        groups.entry(mask).or_default()[usize::from(solution.get(cell))] += 1;
    }
    let least = |(mask, &[idle, pressed]): (&Bits, &[u64; 2])| {
        if mask.is_zero() { pressed } else { pressed.min(idle) }
    };
    Ok(groups.iter().map(least).sum())
}
