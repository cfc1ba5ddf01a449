//! The `json` format, streamed because a move list can outgrow memory.

use std::io::{self, Write};

use super::board::write_positions;
use super::{Label, Report};
use crate::puzzle::answer::{Completeness, NoOrder, Obstruction, Outcome, Solution};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Numbered, Size};
use crate::support::text::is_unprintable;

/// `value` as JSON that is safe on a terminal too, where JSON allows some control characters raw.
pub(crate) fn encode(value: &(impl serde::Serialize + ?Sized)) -> io::Result<String> {
    let escape = |c: char| {
        if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    let text = serde_json::to_string(value)?;
    Ok(if text.contains(is_unprintable) { text.chars().map(escape).collect() } else { text })
}

pub(super) fn write(
    report @ Report { puzzle, answer, label, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Size { rows, cols } = puzzle.size;
    write!(
        out,
        r#"{{"schema":1,"status":"{}","rows":{rows},"cols":{cols}"#,
        answer.status().name()
    )?;
    if puzzle.base == 0 {
        write!(out, r#","base":0"#)?;
    }
    write_light_names(puzzle, out)?;
    if let Some(why) = answer.obstruction() {
        write_obstruction(puzzle, why, out)?;
        puzzle.only.map_or(Ok(()), |_| write!(out, r#","free_game_solvable":false"#))?;
    } else if let Outcome::NoOrder(NoOrder { opposite_wins }) = answer.outcome {
        write!(out, r#","witness":[],"one_cell_fixes":[],"free_game_solvable":true"#)?;
        write!(out, r#","other_start_solvable":{}"#, encode(&opposite_wins)?)?;
    } else {
        write!(
            out,
            r#","presses":{},"lower_bound":{}"#,
            encode(&answer.presses())?,
            answer.lower_bound()
        )?;
        match answer.solution() {
            Some(solution) => write_solution(puzzle, solution, out)?,
            None => write!(out, r#","moves":null,"final":null"#)?,
        }
        if puzzle.wiring.named_buttons().is_some() {
            let cost = answer.cost();
            write!(
                out,
                r#","cost":{},"cost_lower_bound":{}"#,
                encode(&cost)?,
                answer.cost_lower_bound()
            )?;
        }
        write_ties(report, out)?;
    }
    finish(*label, out)
}

pub(super) fn write_light_names(puzzle: &Numbered, out: &mut dyn Write) -> io::Result<()> {
    puzzle
        .light_name(1)
        .map_or(Ok(()), |_| write!(out, r#","light_names":{}"#, encode(&puzzle.light_names())?))
}

pub(super) fn write_error(
    label: Label,
    message: &str,
    line: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(
        out,
        r#"{{"schema":1,"status":"error","error":{},"line":{}"#,
        encode(message)?,
        encode(&line)?
    )?;
    finish(label, out)
}

pub(super) fn write_cells(
    puzzle: &Numbered,
    cells: impl Iterator<Item = usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(b"[")?;
    write_positions(puzzle, cells, [b"[", b"]", b","], out)?;
    out.write_all(b"]")
}

pub(super) fn write_moves(
    puzzle: &Numbered,
    pressed: impl Iterator<Item = usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    match puzzle.wiring.named_buttons() {
        Some(buttons) => {
            let names: Vec<_> = pressed.map(|button| &buttons[button].name).collect();
            write!(out, "{}", encode(&names)?)
        }
        None => write_cells(puzzle, pressed, out),
    }
}

fn write_solution(puzzle: &Numbered, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#","moves":"#)?;
    write_moves(puzzle, solution.buttons(), out)?;
    write!(out, r#","final":"#)?;
    Drawing::lights(puzzle, &solution.end).write_json(out)
}

fn write_ties(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    if report.answer.is_unsettled() {
        write!(out, r#","first_of_ties":false"#)?;
    }
    if let Some(ties) = report.answer.ties().filter(|_| report.lists_all) {
        for (index, presses) in report.solutions().enumerate() {
            write!(out, "{}", if index == 0 { r#","solutions":["# } else { "," })?;
            write_moves(report.puzzle, presses.repeated(), out)?;
        }
        write!(out, r#"],"all_listed":{}"#, ties.completeness == Completeness::Complete)?;
    }
    Ok(())
}

fn write_obstruction(
    puzzle: &Numbered,
    Obstruction { witness, fixes }: &Obstruction,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, r#","witness":"#)?;
    if puzzle.states == 2 {
        write_cells(puzzle, witness.repeated(), out)?;
    } else {
        let entry = |(cell, weight)| (puzzle.position(cell).row, puzzle.position(cell).col, weight);
        write!(out, "{}", encode(&witness.nonzero().map(entry).collect::<Vec<(_, _, u8)>>())?)?;
    }
    write!(out, r#","one_cell_fixes":"#)?;
    write_cells(puzzle, fixes.nonzero().map(|(cell, _)| cell), out)?;
    if puzzle.states > 2 {
        let state =
            |(cell, amount): (usize, u8)| (puzzle.lights.get(cell) + amount) % puzzle.states;
        write!(
            out,
            r#","one_cell_fix_states":{}"#,
            encode(&fixes.nonzero().map(state).collect::<Vec<_>>())?
        )?;
    }
    Ok(())
}

/// Only a batch names its boards, so one board gives the same bytes however it is spelt.
pub(super) fn finish(
    Label { number, title, file, id }: Label,
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Some(number) = number {
        write!(out, r#","board":{number}"#)?;
        id.map_or(Ok(()), |id| write!(out, r#","id":{id}"#))?;
        title.map_or(Ok(()), |title| write!(out, r#","title":{}"#, encode(title)?))?;
        file.map_or(Ok(()), |file| write!(out, r#","file":{}"#, encode(&file.to_string_lossy())?))?;
    }
    writeln!(out, "}}")
}
