//! The `text` and `grid` formats.

use std::io::{self, Write};

use super::board::{button_name, write_positions};
use super::{Report, explain};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Digits, Numbered};
use crate::support::text::printable;

pub(super) fn moves(
    report @ Report { puzzle, answer, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(solution) = answer.solution() else { return explain::write(report, out) };
    if report.lists_all {
        return report.solutions().try_for_each(|presses| write_line(puzzle, presses, out));
    }
    let mut pressed = solution.buttons();
    match puzzle.wiring.named_buttons() {
        Some(_) => {
            pressed.try_for_each(|button| writeln!(out, "{}", button_name(puzzle, button)))?
        }
        None => write_positions(puzzle, pressed, [b"", b"\n", b""], out)?,
    }
    writeln!(out)?;
    Drawing::lights(puzzle, &solution.end).write(out)
}

/// The moves on one line, with spaces between them. A name that has one itself is quoted.
fn write_line(puzzle: &Numbered, presses: &Digits, out: &mut dyn Write) -> io::Result<()> {
    match puzzle.wiring.named_buttons() {
        Some(buttons) => {
            let spell = |name: &String| match name.contains(|c: char| c.is_whitespace() || c == '"')
            {
                true => super::json::encode(name),
                false => Ok(printable(name).into_owned()),
            };
            let names = presses.repeated().map(|button| spell(&buttons[button].name));
            write!(out, "{}", names.collect::<io::Result<Vec<_>>>()?.join(" "))?;
        }
        None => write_positions(puzzle, presses.repeated(), [b"", b"", b" "], out)?,
    }
    writeln!(out)
}

pub(super) fn grid(
    report @ Report { puzzle, answer, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(solution) = answer.solution() else { return explain::write(report, out) };
    Drawing::presses(puzzle, &solution.presses).write(out)
}
