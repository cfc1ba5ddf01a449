//! Which class a cell is in: the parities of its row and its column.

pub(super) const CLASSES: usize = 4;

pub(super) fn class_at([row, col]: [usize; 2]) -> usize {
    row % 2 * 2 + col % 2
}
