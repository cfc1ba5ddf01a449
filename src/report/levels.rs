//! What `generate` prints.
//!
//! `solve` reads each format back as the same puzzles.

use std::io::{self, Write};

use super::json::{encode, write_moves};
use super::to_text;
use crate::puzzle::Puzzle;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::fields::ButtonFields;
use crate::tools::generate::Level;

impl Level {
    /// One line, as `lightsout generate --format json` prints it. Every reader of puzzles takes it
    /// back. [`levels`](crate::levels) has an example.
    pub fn to_json(&self) -> String {
        to_text(|out| write_json(self, 1, out)).trim_end().into()
    }
}

impl Puzzle {
    /// The board, the rules and any wiring of its own, as one line in the form of a level.
    ///
    /// ```
    /// let puzzle: lightsout::Puzzle = "# rules: --wrap\nWB\nBB".parse()?;
    /// assert_eq!(puzzle.to_json(), r#"{"schema":1,"board":["WB","BB"],"rules":"--shape torus"}"#);
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    pub fn to_json(&self) -> String {
        to_text(|out| write_puzzle(self, out)).trim_end().into()
    }
}

/// Whether a board file, under a line of rules, is all of this puzzle.
pub(crate) fn fits_board_file(puzzle: &Puzzle) -> bool {
    puzzle.shape().is_some()
}

pub(crate) fn write_text(
    Level { number, puzzle, par, seed, .. }: &Level,
    out: &mut dyn Write,
) -> io::Result<()> {
    let par = par.map_or(String::new(), |par| format!(", par {par}"));
    writeln!(out, "{}# level {number}{par}, seed {seed}", if *number > 1 { "\n" } else { "" })?;
    // Without its size, a single row of 9, 16, 25 ... cells would be refused as ambiguous.
    let size = puzzle.size;
    if size.rows == 1 && size.cols >= 9 && size.cols.isqrt().pow(2) == size.cols {
        writeln!(out, "{size}")?;
    }
    Drawing::lights(puzzle, &puzzle.lights).write(out)
}

pub(crate) fn write_json(
    level @ Level { puzzle, solution, .. }: &Level,
    base: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let par = encode(&level.par)?;
    write!(
        out,
        r#"{{"schema":1,"level":{},"par":{par},"seed":{},"board":"#,
        level.number, level.seed
    )?;
    Drawing::lights(puzzle, &puzzle.lights).write_json(out)?;
    write!(out, r#","moves":"#)?;
    match solution {
        Some(solution) => write_moves(&puzzle.numbered_from(base), solution.buttons(), out)?,
        None => write!(out, "null")?,
    }
    if base == 0 {
        write!(out, r#","base":0"#)?;
    }
    write_rules_and_end(puzzle, out)
}

/// Writes a level's object, with only the puzzle in it.
pub(super) fn write_puzzle(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"schema":1,"board":"#)?;
    Drawing::lights(puzzle, &puzzle.lights).write_json(out)?;
    write_rules_and_end(puzzle, out)
}

fn write_rules_and_end(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#","rules":{}"#, encode(&puzzle.options())?)?;
    ButtonFields::of(puzzle)
        .map_or(Ok(()), |buttons| write!(out, r#","buttons":{}"#, encode(&buttons)?))?;
    if let names @ [_, ..] = puzzle.wiring.light_names() {
        write!(out, r#","light_names":{}"#, encode(names)?)?;
    }
    writeln!(out, "}}")
}
