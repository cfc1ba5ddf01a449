//! Bytes to puzzles with notes, or to an error with its place.
//!
//! `reader` takes the `lines` of each puzzle to the `exact` side first, which reads clean boards and
//! the formats that have a grammar. Only what that leaves goes to the `lenient` side.
//!
//! Whatever is left out gets a note, and what is ambiguous an error. No input causes a
//! panic, and memory is bounded by a multiple of one puzzle's text.

mod entry;
mod exact;
mod lenient;
mod lines;
mod moves;
mod note;
mod options;
mod reader;

use std::io::Read;
use std::str::FromStr;

pub use self::entry::Entry;
pub(crate) use self::exact::flip::is_game_id;
pub(crate) use self::lenient::foreign::recognise;
use self::lines::Lines;
pub(crate) use self::moves::Moves;
pub(crate) use self::note::summary;
pub use self::note::{Note, NoteKind};
pub(crate) use self::options::{INPUT_FORMATS, Mode, graph_formats};
pub use self::options::{InputFormat, ReadOptions};
pub use self::reader::Reader;
use crate::puzzle::{Numbered, Puzzle, Rules};
use crate::support::error::Error;

/// Reads moves to replay on `puzzle`.
pub(crate) fn read_moves(source: impl Read + Send, puzzle: &Numbered) -> Result<Moves, Error> {
    // Room to list every press that a solution can have, and then some.
    let limit =
        (puzzle.buttons().saturating_mul(16 * usize::from(puzzle.states))).clamp(1 << 24, 1 << 30);
    Ok(Moves::from_text(&Lines::decode(source).take_rest(limit)?.text, puzzle)?)
}

impl Puzzle {
    /// Reads one board under `rules`, in any spelling that the command line takes. A [`Reader`] also
    /// says what was left out.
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
        Reader::from_text(text, rules, &ReadOptions::default()).only().puzzle
    }

    /// Reads one board, in any spelling that the command line takes, or a game ID of Flip.
    ///
    /// # Errors
    /// If reading fails, or the text is not exactly one board.
    pub fn read(source: impl Read + Send) -> Result<Self, Error> {
        Reader::new(source, &Rules::default(), &ReadOptions::default()).only().puzzle
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(&Rules::default(), text)
    }
}
