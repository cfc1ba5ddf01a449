//! The `text` and `grid` formats.

use std::io::{self, Write};

use super::board::write_positions;
use super::{Report, explain};
use crate::puzzle::drawing::Drawing;
use crate::support::text::printable;

pub(super) fn moves(
    report @ Report { puzzle, answer, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(solution) = &answer.solution else { return explain::write(report, out) };
    let mut pressed = solution.presses.repeated();
    match puzzle.wiring.named_buttons() {
        Some(buttons) => {
            pressed.try_for_each(|button| writeln!(out, "{}", printable(&buttons[button].name)))?
        }
        None => write_positions(puzzle.size, pressed, [b"", b"\n", b""], out)?,
    }
    writeln!(out)?;
    Drawing::lights(puzzle, &solution.end).write(out)
}

pub(super) fn grid(
    report @ Report { puzzle, answer, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(solution) = &answer.solution else { return explain::write(report, out) };
    Drawing::presses(puzzle, &solution.presses).write(out)
}
