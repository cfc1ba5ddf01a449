//! Results as text, one file a format. Everything is written as a stream.
//!
//! Users' text is escaped for the format that it appears in.

pub(crate) mod analysis;
mod board;
#[cfg(feature = "cli")]
pub(crate) mod check;
#[cfg(feature = "cli")]
pub(crate) mod comparison;
mod count;
mod explain;
mod hint;
pub(crate) mod json;
pub(crate) mod levels;
mod picture;
pub(crate) mod puzzle_file;
mod steps;
mod svg;
mod text;

use std::io::{self, Write};
use std::path::Path;

use crate::puzzle::Numbered;
use crate::puzzle::answer::Answer;
use crate::puzzle::{Digits, MAX_CELLS, Puzzle};
use crate::support::choice::Choice;
use crate::support::error::{Error, Limit};
use crate::support::text::printable;

pub(crate) type Format = Choice<Writer>;

#[derive(Debug)]
pub(crate) struct Writer {
    write: fn(&Report, &mut dyn Write) -> io::Result<()>,
    pub framing: Framing,
    max_cells: usize,
}

/// How the answers of a batch are kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Framing {
    Heading,
    Line,
    JsonLine,
    /// The format holds only one answer.
    Alone,
}

const fn format(
    name: &'static str,
    summary: &'static str,
    write: fn(&Report, &mut dyn Write) -> io::Result<()>,
    framing: Framing,
    max_cells: usize,
) -> Format {
    Choice { name, summary, value: Writer { write, framing, max_cells } }
}

pub(crate) static FORMATS: [Format; 7] = [
    format(
        "text",
        "the moves as ROW,COLUMN, then the final board",
        text::moves,
        Framing::Heading,
        MAX_CELLS,
    ),
    format("grid", "how often to press each cell", text::grid, Framing::Heading, MAX_CELLS),
    format("count", "the number of presses", count::write, Framing::Line, MAX_CELLS),
    format("hint", "the first move, and how many follow", hint::write, Framing::Heading, MAX_CELLS),
    format("json", "one object on one line", json::write, Framing::JsonLine, MAX_CELLS),
    format("steps", "the board after each press", steps::write, Framing::Heading, 50 * 50),
    format(
        "svg",
        "a picture with the presses marked",
        picture::write,
        Framing::Alone,
        picture::MAX_CELLS,
    ),
];

/// Which board an answer is for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Label<'a> {
    /// The board's place in a batch, from 1.
    pub number: Option<u64>,
    pub title: Option<&'a str>,
    /// The board's file, in a batch of several files.
    pub file: Option<&'a Path>,
    /// The `id` of an attempt, as its JSON.
    pub id: Option<&'a str>,
}

/// What the output can show. The default is a file or a pipe.
#[derive(Clone, Copy, Default)]
pub(crate) struct Screen {
    pub has_colour: bool,
    /// The terminal's width in characters.
    pub width: Option<usize>,
}

pub(crate) struct Report<'a> {
    pub puzzle: &'a Numbered<'a>,
    pub answer: &'a Answer,
    pub label: Label<'a>,
    /// Whether every minimal solution was asked for.
    pub lists_all: bool,
    /// Asks what the output can show. Only a format that fits itself to the terminal calls it.
    pub screen: fn() -> Screen,
}

impl Report<'_> {
    /// Each solution found, in order.
    fn solutions(&self) -> impl Iterator<Item = &Digits> {
        self.answer.all_presses()
    }
}

impl Format {
    /// Refuses a puzzle whose answer would be of no use in this format.
    #[inline]
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if puzzle.only.is_some() && self.name == "grid" {
            let message =
                "a grid cannot show the order of presses; use --format text, steps or svg";
            return Err(Error::Invalid(message.into()));
        }
        let limit = self.value.max_cells;
        if puzzle.size.cells().max(puzzle.buttons()) > limit {
            return Err(Limit::DrawnCells { most: limit }.into());
        }
        Ok(())
    }

    #[inline]
    pub fn write(&self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        self.write_heading(report.label, out)?;
        (self.value.write)(report, out)
    }

    /// Writes what stands in a batch for a board that could not be solved.
    pub fn write_error(
        &self,
        label: Label,
        message: &str,
        line: Option<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.write_heading(label, out)?;
        match self.value.framing {
            Framing::JsonLine => json::write_error(label, message, line, out),
            _ => writeln!(out, "error"),
        }
    }

    #[inline]
    fn write_heading(&self, label: Label, out: &mut dyn Write) -> io::Result<()> {
        let Some(number) = label.number.filter(|_| self.value.framing == Framing::Heading) else {
            return Ok(());
        };
        let gap = if number > 1 { "\n" } else { "" };
        match label.title {
            Some(title) => writeln!(out, "{gap}# board {number}: {}", printable(title)),
            None => writeln!(out, "{gap}# board {number}"),
        }
    }
}

/// What a search that stopped early does know, as a sentence without its full stop.
pub(crate) fn describe_bounds(puzzle: &Puzzle, answer: &Answer) -> String {
    let (what, lower, best) = match puzzle.wiring.has_costs() {
        true => ("the least cost", answer.cost_lower_bound(), answer.cost()),
        false => ("the fewest presses", answer.lower_bound(), answer.presses()),
    };
    match best {
        Some(best) => format!("{what} is in {lower}..{best} (proven lower bound, best found)"),
        None => format!("no solution was found yet, and {what} is at least {lower}"),
    }
}

/// The text that `write` writes.
fn to_text(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("every format is UTF-8")
}
