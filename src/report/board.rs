//! How reports name cells and mark them.

use std::io::{self, Write};

use smallvec::SmallVec;

use crate::puzzle::Numbered;
use crate::puzzle::drawing::BLOCK;
use crate::support::text::printable;

/// A light as users name it: by its name, its position, or else its number.
pub(super) fn light_name(puzzle: &Numbered, light: usize) -> String {
    match (puzzle.light_name(light + 1), puzzle.wiring.named_buttons()) {
        (Some(name), _) => printable(name).into_owned(),
        (None, Some(_)) => (light + 1).to_string(),
        (None, None) => puzzle.position(light).to_string(),
    }
}

/// A button as a move names it.
pub(super) fn button_name(puzzle: &Numbered, button: usize) -> String {
    match puzzle.wiring.named_buttons() {
        Some(buttons) => printable(&buttons[button].name).into_owned(),
        None => puzzle.position(button).to_string(),
    }
}

/// Writes each cell as `row,column` between `before` and `after`, with `between` between them.
pub(super) fn write_positions(
    puzzle: &Numbered,
    cells: impl Iterator<Item = usize>,
    [before, after, between]: [&[u8]; 3],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut block, mut number) = (Vec::with_capacity(256), itoa::Buffer::new());
    // What comes before the column is the same for a whole row.
    let (mut row, mut prefix) = (usize::MAX, SmallVec::<[u8; 16]>::new());
    for (index, cell) in cells.enumerate() {
        let position = puzzle.position(cell);
        if std::mem::replace(&mut row, position.row) != position.row {
            prefix.clear();
            [before, number.format(row).as_bytes(), b","]
                .iter()
                .for_each(|text| prefix.extend_from_slice(text));
        }
        let col = number.format(position.col).as_bytes();
        for text in [if index > 0 { between } else { b"" }, &prefix, col, after] {
            // The pieces are too short to be worth a call to copy them.
            text.iter().for_each(|&byte| block.push(byte));
        }
        if block.len() >= BLOCK {
            out.write_all(&block)?;
            block.clear();
        }
    }
    out.write_all(&block)
}
