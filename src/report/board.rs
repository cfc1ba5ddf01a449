//! How reports name cells and mark them.

use std::io::{self, Write};

use crate::puzzle::drawing::BLOCK;
use crate::puzzle::{Puzzle, Size};
use crate::support::text::printable;

/// A light as users name it: its position, its vertex, or its number if the puzzle is neither.
pub(super) fn light_name(puzzle: &Puzzle, light: usize) -> String {
    match (puzzle.wiring.vertices(), puzzle.wiring.named_buttons()) {
        (Some(vertices), _) => printable(&vertices[light].name).into_owned(),
        (None, Some(_)) => (light + 1).to_string(),
        (None, None) => puzzle.size.position(light).to_string(),
    }
}

/// A button as a move names it.
pub(super) fn button_name(puzzle: &Puzzle, button: usize) -> String {
    match puzzle.wiring.named_buttons() {
        Some(buttons) => printable(&buttons[button].name).into_owned(),
        None => puzzle.size.position(button).to_string(),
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
