//! The `steps` format: the board after each press, to follow along with in the game.

use std::io::{self, Write};

use super::{Report, explain};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Digits, Puzzle, Size};
use crate::support::text::{counted, printable};

pub(super) fn write(
    report @ Report { puzzle, answer, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(solution) = &answer.solution else { return explain::write(report, out) };
    let mut board = puzzle.lights.clone();
    writeln!(out, "Start:")?;
    draw(puzzle, &board, &[], out)?;
    for (step, button) in (1..).zip(solution.presses.repeated()) {
        let mut press = Digits::filled(puzzle.states, puzzle.buttons(), 0);
        press.advance(button, 1, puzzle.states);
        board = puzzle.press_on(&board, &press);
        write!(out, "\nStep {step} of {}: press ", solution.count)?;
        // A named button has no cell, so the lights that it advanced are marked.
        let marked = match puzzle.wiring.named_buttons() {
            Some(buttons) => writeln!(out, "{}", printable(&buttons[button].name))
                .map(|()| &buttons[button].lights[..])?,
            None => writeln!(out, "{}", puzzle.size.position(button))
                .map(|()| std::slice::from_ref(&button))?,
        };
        draw(puzzle, &board, marked, out)?;
    }
    writeln!(out, "\nSolved in {}.", counted(solution.count, "press"))
}

/// The board with its row and column numbers, and the `marked` cells in brackets.
fn draw(puzzle: &Puzzle, board: &Digits, marked: &[usize], out: &mut dyn Write) -> io::Result<()> {
    let (Size { rows, cols }, drawing) = (puzzle.size, Drawing::lights(puzzle, board));
    let margin = rows.to_string().len().max(2);
    let width = cols.to_string().len().max(2);
    let numbers: String = (1..=cols).map(|col| format!("{col:>width$} ")).collect();
    writeln!(out, "{:margin$} {}", "", numbers.trim_end())?;
    for row in 0..rows {
        let cell = |cell: usize| {
            let (open, close) = if marked.contains(&cell) { ('[', ']') } else { (' ', ' ') };
            format!("{open:>pad$}{}{close}", drawing.symbol(cell), pad = width - 1)
        };
        let cells: String = (row * cols..(row + 1) * cols).map(cell).collect();
        writeln!(out, "{:>margin$} {}", row + 1, cells.trim_end())?;
    }
    Ok(())
}
