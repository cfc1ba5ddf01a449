//! The `hint` format: one move, for a player who wants to find the rest.

use std::io::{self, Write};

use super::board::button_name;
use super::{Report, explain};

pub(super) fn write(
    report @ Report { puzzle, answer, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(solution) = answer.solution() else { return explain::write(report, out) };
    match solution.buttons().next() {
        Some(first) => {
            writeln!(out, "{}\n{} more after that", button_name(puzzle, first), solution.count - 1)
        }
        None => writeln!(out, "already solved"),
    }
}
