//! The exact side: clean rows, and the formats that have a grammar. A file for each format.
//!
//! It imports nothing from the lenient side. `Document::sniff` takes no line, and looks
//! ahead only where no board could be complete.

pub(super) mod alphabet;
pub(super) mod cells;
pub(super) mod clean;
pub(super) mod comment;
pub(super) mod flip;
mod graph;
pub(super) mod json;
pub(super) mod level;
mod lit_cells;
mod machine;
pub(super) mod pairs;
pub(super) mod rows;
pub(super) mod sheet;
pub(super) mod size;
mod toml;
pub(super) mod words;

pub(super) use self::graph::GraphCount;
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
        match lines.cursor().line()?.trim() {
            text if flip::is_game_id(text.as_bytes()) => Some(Self::GameId),
            text if machine::is_machine(text) => Some(Self::Machine),
            text if !text.starts_with(['[', '{']) && !text.contains('=') => None,
            _ => json::is_next(lines)
                .then_some(Self::Json)
                .or_else(|| toml::is_next(lines, is_alone).then_some(Self::Toml)),
        }
    }

    /// Reads any format but JSON, whose fields need a reader of their own.
    pub fn read(
        self,
        lines: &mut Lines,
        rules: &Rules,
        options: &ReadOptions,
        graph_count: &mut GraphCount,
        notes: &mut Vec<Note>,
    ) -> Result<Puzzle, Error> {
        let mut line = || lines.next().unwrap_or_default();
        match self {
            Self::GameId => {
                let line = line();
                let game = flip::read(&line)?;
                if options.size.is_some_and(|size| size != (game.size.rows, game.size.cols)) {
                    let problem = format!("this game ID has the size {}", game.size);
                    return Err(line.error(problem, "give no other size").into());
                }
                rules.apply_wired(game.reach, game.size, 2, game.lights, Target::All(0))
            }
            Self::Machine => {
                let line = line();
                let (lights, buttons) = machine::parse(&line)?;
                notes.extend(
                    line.text.find('{').map(|at| Note::left_out_of(line.number, &line.text[at..])),
                );
                Puzzle::from_wiring(rules, &lights, buttons)
            }
            Self::Toml | Self::Json => toml::read(lines, rules, notes),
            Self::Named(InputFormat::Cells) => lit_cells::read(lines, rules, options, notes),
            Self::Named(format) => graph::read(format, lines, rules, options, graph_count, notes),
        }
    }
}
