//! The formats that have a parser of their own, and are not rows of cells. A file for each.
//!
//! Invariant: `Document::sniff` takes no line, and looks ahead only where no board could be complete.

pub(super) mod alphabet;
pub(super) mod flip;
mod graph;
pub(super) mod json;
pub(super) mod level;
mod lit_cells;
mod machine;
mod pairs;
pub(super) mod plain;
pub(super) mod small_board;
mod toml;

use crate::puzzle::{Puzzle, Rules, Target};
use crate::read::lines::Lines;
use crate::read::note::Note;
use crate::read::options::{InputFormat, ReadOptions};
use crate::support::error::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Document {
    GameId,
    Machine,
    Toml,
    /// An object, or a list of them.
    Json,
    Named(InputFormat),
}

impl Document {
    /// The format that starts on the next line. `is_alone` says that the file holds one puzzle, so
    /// that looking far ahead stalls no pipe.
    pub fn sniff(lines: &mut Lines, is_alone: bool) -> Option<Self> {
        match lines.peek(0)?.text.trim() {
            text if flip::is_game_id(text.as_bytes()) => Some(Self::GameId),
            text if machine::is_machine(text) => Some(Self::Machine),
            _ => json::is_next(lines)
                .then_some(Self::Json)
                .or_else(|| toml::is_next(lines, is_alone).then_some(Self::Toml)),
        }
    }

    /// Reads any but JSON, whose fields need a reader of their own.
    pub fn read(
        self,
        lines: &mut Lines,
        rules: &Rules,
        options: &ReadOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, Error> {
        let mut line = || lines.next().unwrap_or_default().checked();
        match self {
            Self::GameId => {
                let line = line()?;
                let game = flip::read(&line)?;
                if options.size.is_some_and(|size| size != (game.size.rows, game.size.cols)) {
                    let problem = format!("this game ID has the size {}", game.size);
                    return Err(line.place(0).error(problem, "give no other size").into());
                }
                rules.apply_wired(game.reach, game.size, 2, game.lights, Target::All(0))
            }
            Self::Machine => {
                let line = line()?;
                let (lights, buttons) = machine::parse(&line)?;
                notes.extend(
                    line.text.find('{').map(|at| Note::left_out_of(line.number, &line.text[at..])),
                );
                Puzzle::from_wiring(rules, &lights, buttons)
            }
            Self::Toml | Self::Json => toml::read(lines, rules, notes),
            Self::Named(InputFormat::Cells) => lit_cells::read(lines, rules, options, notes),
            Self::Named(format) => graph::read(format, lines, rules, notes),
        }
    }
}
