//! How reports name cells and mark them.

use std::io::{self, Write};

use crate::puzzle::drawing::{BLOCK, Symbols};
use crate::puzzle::{Puzzle, Size};

/// How the cells of a witness or a quiet pattern are drawn.
pub(super) fn mark_symbols(puzzle: &Puzzle) -> Symbols {
    if puzzle.states == 2 { b".#" } else { b".123456789" }
}

/// A light as users name it: its position, or its number if the puzzle is no grid.
pub(super) fn light_name(puzzle: &Puzzle, light: usize) -> String {
    match puzzle.wiring.named_buttons() {
        Some(_) => (light + 1).to_string(),
        None => puzzle.size.position(light).to_string(),
    }
}

/// Writes each cell as `row,column` between `before` and `after`, with `between` between them.
pub(super) fn write_positions(
    size: Size,
    cells: impl Iterator<Item = usize>,
    [before, after, between]: [&[u8]; 3],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut block, mut number) = (Vec::with_capacity(256), itoa::Buffer::new());
    for (index, cell) in cells.enumerate() {
        let position = size.position(cell);
        let row = number.format(position.row).as_bytes();
        block.extend(
            if index > 0 { between } else { b"" }.iter().chain(before).chain(row).chain(b","),
        );
        block.extend(number.format(position.col).as_bytes().iter().chain(after));
        if block.len() >= BLOCK {
            out.write_all(&block)?;
            block.clear();
        }
    }
    out.write_all(&block)
}
