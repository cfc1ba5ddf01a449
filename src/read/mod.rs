//! Bytes to puzzles, or to an error with its place. `reader.rs` runs the stages:
//!
//! | stage | its job |
//! | --- | --- |
//! | `trim` | passes what surrounds a board: titles, comments, borders, labels |
//! | `dialect` | sniffs how the board is written, and splits its lines into fields |
//! | `decode` | turns fields into states, with one alphabet |
//! | `frame` | finds where the board ends, and checks it against what was trimmed |
//!
//! Invariant: text is read the one way that it can be meant, or refused. No input causes a panic,
//! and memory is bounded by the packed size of one board.

mod decode;
mod dialect;
mod frame;
mod lines;
mod moves;
mod reader;
mod tokens;
mod trim;

use std::io::Read;
use std::str::FromStr;

pub(crate) use self::dialect::flip::is_game_id;
pub(crate) use self::dialect::foreign::recognise;
pub(crate) use self::dialect::graph::{GRAPH_FORMATS, GraphFormat};
use self::lines::Lines;
pub(crate) use self::moves::Moves;
pub(crate) use self::reader::Reader;
use crate::puzzle::{Goal, Puzzle, Rules, Size};
use crate::support::error::Error;

/// How many boards a file may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Single,
    /// Any number, but rows that all stand between blank lines are one board, as in `Single`.
    Several,
    /// Any number, and every blank line ends one.
    Batch,
}

/// Reads the goal that a line of rules names, under that line's other rules, if there is such a file.
pub(crate) type GoalFiles = dyn Fn(&str, &Rules) -> Option<Result<Goal, Error>> + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct ReadOptions {
    pub mode: Mode,
    pub size: Option<Size>,
    /// The dark and the lit symbol, if the user named them.
    pub named: [Option<String>; 2],
    /// Whether the file is known to be TOML, whatever it holds.
    pub is_toml: bool,
    /// The format of the file, if it holds graphs.
    pub graph: Option<GraphFormat>,
    pub goal_files: Option<std::sync::Arc<GoalFiles>>,
}

/// One puzzle of a file, or what went wrong in its place.
#[derive(Debug)]
pub(crate) struct Entry {
    pub puzzle: Result<Puzzle, Error>,
    pub title: Option<String>,
    /// The line on which it starts; 0 if there is none.
    pub line: usize,
    pub note: Option<Box<Note>>,
}

/// Says what was read, where a user might have expected another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub size: Size,
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    pub without_labels: bool,
    pub without_frame: bool,
    pub with_blanks_dark: bool,
    /// Whether the first line of a list of edges was taken to count them.
    pub with_counts: bool,
    /// The size that a solid block would have, if the empty fields around it were dark cells.
    pub with_margins: Option<Size>,
}

/// Moves to replay on `puzzle`.
pub(crate) fn read_moves(source: impl Read + Send, puzzle: &Puzzle) -> Result<Moves, Error> {
    // Room to list every press that a solution can have, and then some.
    let limit =
        (puzzle.buttons().saturating_mul(16 * usize::from(puzzle.states))).clamp(1 << 24, 1 << 30);
    Ok(moves::parse(&Lines::new(source).take_document(limit)?, puzzle)?)
}

impl Puzzle {
    /// Reads one board under `rules`, in any spelling that the command line takes.
    ///
    /// ```
    /// use lightsout::{Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::from_text(&Rules::default().with_states(3)?, "[[1, 0], [0, 1]]")?;
    /// assert_eq!((puzzle.states(), puzzle.to_string().as_str()), (3, "10\n01\n"));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not exactly one board, or the rules do not fit it.
    pub fn from_text(rules: &Rules, text: &str) -> Result<Self, Error> {
        Reader::new(text.as_bytes(), ReadOptions::default(), rules).only().puzzle
    }

    /// Reads one board, in any spelling that the command line takes, or a game ID of Flip.
    ///
    /// # Errors
    /// If reading fails, or the text is not exactly one board.
    pub fn read(source: impl Read + Send) -> Result<Self, Error> {
        Reader::new(source, ReadOptions::default(), &Rules::default())
            .only()
            .puzzle
            .map_err(Error::with_limit_as_text)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
