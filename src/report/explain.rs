//! Why a puzzle has no solution, in words that a player can check.

use std::io::{self, Write};

use itertools::Itertools;

use super::Report;
use super::board::light_name;
use crate::puzzle::answer::{NoOrder, Obstruction, Outcome};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Numbered, Only, Size, Target};
use crate::support::text::counted;

/// The most of a board that is drawn, and the most lights that are listed.
pub(super) const CORNER: Size = Size { rows: 24, cols: 36 };
const MAX_LISTED: usize = 40;

/// Explains why there is no solution. It writes nothing for a search that merely stopped.
pub(super) fn write(Report { puzzle, answer, .. }: &Report, out: &mut dyn Write) -> io::Result<()> {
    if let (&Outcome::NoOrder(why), Some(only)) = (&answer.outcome, puzzle.only) {
        return write_no_order(why, only, out);
    }
    let Some(why) = answer.obstruction() else { return Ok(()) };
    let noun = if puzzle.wiring.named_buttons().is_some() { "light" } else { "cell" };
    writeln!(out, "No solution: no sequence of presses can reach the goal.\n")?;
    if puzzle.only.is_some() {
        writeln!(out, "That holds even in the free game, where every button always works.")?;
    }
    write_argument(puzzle, why, noun, out)?;
    if let Some(symbols) = &puzzle.symbols {
        writeln!(out, "In order from 0, the states are: {}", symbols.all().join(" "))?;
    }
    writeln!(out)?;
    match puzzle.light_name(1) {
        Some(_) => {
            let weighted = |(light, weight)| match puzzle.states {
                2 => light_name(puzzle, light),
                _ => format!("{} × {weight}", light_name(puzzle, light)),
            };
            write_list(why.witness.nonzero().map(weighted), why.witness.nonzero().count(), 5, out)?
        }
        None => Drawing::lights(puzzle, &why.witness)
            .in_marks(puzzle.states)
            .write_spaced(CORNER, out)?,
    }
    writeln!(out)?;
    write_fixes(puzzle, why, noun, out)
}

fn write_no_order(
    NoOrder { opposite_wins }: NoOrder,
    only: Only,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (name, opposite) = (only.name(), only.opposite().name());
    writeln!(
        out,
        "No solution: no order of presses that --only {name} allows can reach the goal.\n"
    )?;
    writeln!(out, "The free game, where every button always works, has a solution.")?;
    match opposite_wins {
        Some(true) => {
            writeln!(out, "Starting with the other state would do: --only {opposite} has one.")
        }
        Some(false) => writeln!(
            out,
            "Starting with the other state would not help: --only {opposite} has none."
        ),
        None => {
            writeln!(out, "The search stopped before it knew whether --only {opposite} has one.")
        }
    }
}

fn write_argument(
    puzzle: &Numbered,
    Obstruction { witness, .. }: &Obstruction,
    noun: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let states = puzzle.states;
    if let (Some(marked), Some(demand)) = (witness.bits(), puzzle.demand().bits()) {
        let wrong = marked.zip_with(demand, |a, b| a & b).count_ones();
        let state = match puzzle.target {
            Target::All(0) | Target::Same => "lit",
            Target::All(_) => "dark",
            Target::Exactly(_) => "wrong",
        };
        let all = if matches!(puzzle.target, Target::Same) {
            format!(" or {}", marked.count_ones())
        } else {
            String::new()
        };
        writeln!(
            out,
            "Every press changes an even number of the {} {} below.",
            counted(marked.count_ones(), noun),
            if puzzle.light_name(1).is_some() { "named" } else { "marked #" }
        )?;
        return writeln!(
            out,
            "The number of them that is {state} is {wrong}, so it stays odd and never becomes 0{all}."
        );
    }
    let goal = puzzle.targets().next().map_or(0, |target| puzzle.weigh(witness, &target));
    writeln!(
        out,
        "Multiply each {noun}'s state by its weight below, and add them up modulo {states}."
    )?;
    writeln!(
        out,
        "No press changes that sum. It is {} now, but the goal needs {goal}.",
        puzzle.weigh(witness, &puzzle.lights)
    )
}

fn write_fixes(
    puzzle: &Numbered,
    Obstruction { fixes, .. }: &Obstruction,
    noun: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let count =
        fixes.bits().map_or_else(|| fixes.nonzero().count(), |bits| bits.count_ones() as usize);
    if count == 0 {
        return writeln!(
            out,
            "No change to a single {noun} makes it solvable. Check the board, and the rules."
        );
    }
    let which = if count == 1 {
        format!("this {noun}")
    } else {
        format!("any one of these {count} {noun}s")
    };
    let what = if puzzle.only.is_some() { "the free game" } else { "it" };
    writeln!(out, "A slip in copying? Changing {which} makes {what} solvable:")?;
    let describe = |(cell, amount): (usize, u8)| {
        let name = light_name(puzzle, cell);
        let state = Drawing::lights(puzzle, &puzzle.lights)
            .spelling
            .symbol((puzzle.lights.get(cell) + amount) % puzzle.states);
        if puzzle.states == 2 { name } else { format!("{name} to {state}") }
    };
    let per_line = if puzzle.states == 2 { 8 } else { 5 };
    write_list(fixes.nonzero().map(describe), count, per_line, out)
}

/// Writes the first few of `count` items.
fn write_list(
    items: impl Iterator<Item = String>,
    count: usize,
    per_line: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    for mut line in &items.take(MAX_LISTED).chunks(per_line) {
        writeln!(out, "  {}", line.join("   "))?;
    }
    if count > MAX_LISTED {
        writeln!(out, "  and {} more, which --format json lists", count - MAX_LISTED)?;
    }
    Ok(())
}
