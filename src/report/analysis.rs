//! What `analyze` prints, as text or JSON.

use std::io::{self, Write};

use itertools::Itertools;

use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Digits, Puzzle, Size};
use crate::support::choice::Choice;
use crate::tools::analyze::Analysis;
use crate::tools::hardest::Hardest;

pub(crate) type Format = Choice<Writers>;
type Writer = fn(&Puzzle, &Analysis, &mut dyn Write) -> io::Result<()>;

pub(crate) struct Writers {
    pub whole: Writer,
    /// The first line of the table for a range of sizes or a batch.
    pub heading: &'static str,
    pub row: Writer,
    /// Writes what stands in a batch for a puzzle that was not analysed, given the reason.
    pub missing: fn(&str, &mut dyn Write) -> io::Result<()>,
}

pub(crate) static FORMATS: [Format; 2] = [
    Choice {
        name: "text",
        summary: "for people",
        value: Writers {
            whole: text,
            heading: HEADING,
            row: text_row,
            missing: |status, out| writeln!(out, "{status:>11}"),
        },
    },
    Choice {
        name: "json",
        summary: "one object on one line",
        value: Writers {
            whole: json,
            heading: "",
            row: json,
            missing: |status, out| writeln!(out, r#"{{"schema":1,"status":"{status}"}}"#),
        },
    },
];

const HEADING: &str = "       size     lights       rank  nullity  solvable share\n";
const LINE_WIDTH: usize = 80;
const BAR_WIDTH: u128 = 48;
/// More lines of quiet patterns than this would bury the figures.
const MAX_PATTERN_LINES: usize = 400;

fn text(puzzle: &Puzzle, analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "size: {}\nstates: {}", puzzle.size, puzzle.states)?;
    writeln!(out, "lights: {}\nbuttons: {}", analysis.lights, analysis.buttons)?;
    writeln!(out, "rank: {}\nnullity: {}", analysis.rank(), analysis.nullity)?;
    writeln!(out, "solvable share: 1/{}\nsolvable boards: {}", analysis.one_in, analysis.solvable)?;
    writeln!(out, "solutions per board: {}", analysis.solutions)?;
    match &analysis.quiet_patterns {
        Some(patterns) if patterns.is_empty() => {}
        Some(patterns) => draw_patterns(puzzle, patterns, out)?,
        None => writeln!(out, "\nThe quiet patterns are too large to list.")?,
    }
    if let Some((boards, _)) = &analysis.histogram {
        draw_histogram(boards, out)?;
    }
    match &analysis.hardest {
        Some(Hardest { presses, bound, .. }) if presses < bound => {
            writeln!(out, "\nmost presses: {presses}..{bound}\n\nThe hardest board found:")?
        }
        Some(Hardest { presses, .. }) => {
            writeln!(out, "\nmost presses: {presses}\n\nOne of the hardest boards:")?
        }
        None if analysis.histogram.is_some() => writeln!(out, "\nOne of the hardest boards:")?,
        None => {}
    }
    hardest_board(analysis).map_or(Ok(()), |board| Drawing::lights(puzzle, board).write(out))
}

fn hardest_board(analysis: &Analysis) -> Option<&Digits> {
    let counted = analysis.histogram.as_ref().map(|(_, board)| board);
    counted.or(analysis.hardest.as_ref().map(|hardest| &hardest.board.lights))
}

fn draw_histogram(boards: &[u64], out: &mut dyn Write) -> io::Result<()> {
    let most = boards.iter().copied().max().unwrap_or(1);
    let width = most.to_string().len().max("boards".len());
    writeln!(out, "\npresses  {:>width$}", "boards")?;
    for (presses, &count) in boards.iter().enumerate() {
        let bar = "#".repeat((u128::from(count) * BAR_WIDTH).div_ceil(most.into()) as usize);
        writeln!(out, "{presses:>7}  {count:>width$}  {bar}")?;
    }
    Ok(())
}

fn text_row(puzzle: &Puzzle, analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    let (Analysis { lights, nullity, one_in, .. }, size) = (analysis, puzzle.size.to_string());
    write!(out, "{size:>11} {lights:>10} {:>10} {nullity:>8}  1/{one_in}", analysis.rank())?;
    if let Some(Hardest { presses, bound, .. }) = &analysis.hardest {
        write!(out, "  (most presses: {})", [presses, bound].iter().dedup().join(".."))?;
    }
    match &analysis.histogram {
        Some((boards, _)) => writeln!(out, "  (boards by presses: {})", boards.iter().join(" ")),
        None => writeln!(out),
    }
}

/// Draws the patterns side by side, as many as fit on a line.
fn draw_patterns(puzzle: &Puzzle, patterns: &[Digits], out: &mut dyn Write) -> io::Result<()> {
    let drawings: Vec<Drawing> = patterns
        .iter()
        .map(|pattern| Drawing::presses(puzzle, pattern).in_marks(puzzle.states))
        .collect();
    let rows = drawings[0].size.rows;
    let is_spaced = drawings[0].spelling.is_spaced();
    let cols = drawings[0].size.cols
        * if is_spaced { 3 } else { 1 + usize::from(puzzle.wiring.hex().is_some()) };
    let per_line = ((LINE_WIDTH + 3) / (cols + 3)).max(1);
    if cols > 2 * LINE_WIDTH || patterns.len().div_ceil(per_line) * (rows + 1) > MAX_PATTERN_LINES {
        return writeln!(
            out,
            "\nThe quiet patterns are too large to draw; --format json lists them."
        );
    }
    writeln!(out, "\nQuiet patterns. These presses, and any sum of them, change nothing:")?;
    for group in drawings.chunks(per_line) {
        writeln!(out)?;
        for row in 0..rows {
            let spell = |drawing: &Drawing| format!("{:cols$}", drawing.row(row));
            writeln!(
                out,
                "{}",
                group.iter().map(spell).collect::<Vec<_>>().join("   ").trim_end()
            )?;
        }
    }
    Ok(())
}

impl Analysis {
    /// One line, as `lightsout analyze --format json` prints it for `like`. It has counts of any
    /// size, but no quiet patterns. [`analyze`](crate::analyze) has an example.
    pub fn to_json(&self, like: &Puzzle) -> String {
        super::to_text(|out| json(like, self, out)).trim_end().into()
    }
}

fn json(puzzle: &Puzzle, analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    let Analysis { lights, buttons, nullity, solvable, one_in, solutions, .. } = analysis;
    let (Size { rows, cols }, states, rank) = (puzzle.size, puzzle.states, analysis.rank());
    write!(
        out,
        r#"{{"schema":1,"rows":{rows},"cols":{cols},"states":{states},"lights":{lights},"buttons":{buttons}"#
    )?;
    write!(
        out,
        r#","rank":{rank},"nullity":{nullity},"solvable_share":"1/{one_in}","solvable_boards":"{solvable}""#
    )?;
    write!(out, r#","solutions_per_board":"{solutions}","quiet_patterns":"#)?;
    if let Some(patterns) = &analysis.quiet_patterns {
        write!(out, "[")?;
        for (index, pattern) in patterns.iter().enumerate() {
            write!(out, "{}", if index > 0 { "," } else { "" })?;
            Drawing::presses(puzzle, pattern).write_json(out)?;
        }
        write!(out, "]")?;
    } else {
        write!(out, "null")?;
    }
    if let Some((boards, _)) = &analysis.histogram {
        write!(out, r#","histogram":{}"#, super::json::encode(boards)?)?;
    }
    if let Some(Hardest { presses, bound, .. }) = &analysis.hardest {
        write!(out, r#","most_presses":{presses},"most_presses_bound":{bound}"#)?;
    }
    if let Some(board) = hardest_board(analysis) {
        write!(out, r#","hardest":"#)?;
        Drawing::lights(puzzle, board).write_json(out)?;
    }
    writeln!(out, "}}")
}
