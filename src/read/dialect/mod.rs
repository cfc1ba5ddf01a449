//! Sniff and split: which dialect a puzzle is in, and that dialect's rules for its fields.
//!
//! Invariant: the dialect is settled by a puzzle's first line, and then holds for all of it.

mod boxes;
mod delimited;
pub(super) mod flip;
pub(super) mod foreign;
pub(super) mod graph;
mod groups;
pub(super) mod json;
pub(super) mod level;
mod list;
pub(super) mod machine;
pub(super) mod quick;
mod table;
pub(super) mod toml;

pub(super) use self::delimited::Delimited;
pub(super) use self::list::List;
use super::decode::{Alphabet, Draft};
use super::lines::{Line, Lines};

/// The dialects that have a parser of their own, and need no trimming or decoding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Document {
    GameId,
    Graph(graph::GraphFormat),
    JsonObject,
    Machine,
    Toml,
}

impl Document {
    /// `is_alone` says that the file holds one puzzle, so that looking far ahead stalls no pipe.
    #[inline]
    pub fn sniff(lines: &mut Lines, is_alone: bool) -> Option<Self> {
        match lines.current().trimmed() {
            text if flip::is_game_id(text) => Some(Self::GameId),
            text if machine::is_machine(text) => Some(Self::Machine),
            [b'{', ..] => json::is_object(lines).then_some(Self::JsonObject),
            _ => toml::is_toml(lines, is_alone).then_some(Self::Toml),
        }
    }
}

/// The dialects of rows of cells.
pub(super) enum Splitter {
    /// Plain rows, sheets and tables: a row a line.
    Delimited(Delimited),
    List(List),
}

/// What splitting a line, or a piece of one, has shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    MoreMayFollow,
    /// The rest of the line is a comment.
    Comment,
    /// The board is complete after so many bytes, and the line holds more boards.
    EndsAt(usize),
}

impl Splitter {
    #[inline]
    pub fn split(&mut self, line: Line, draft: &mut Draft) -> Split {
        match self {
            Self::Delimited(rows) => rows.split(line, 0, draft),
            Self::List(list) => list.split(line, draft),
        }
    }

    /// Whether the syntax says that no row follows.
    pub fn is_complete(&self) -> bool {
        match self {
            Self::Delimited(rows) => rows.is_complete,
            Self::List(list) => list.is_complete,
        }
    }

    /// Whether a bracket is open, so that blank lines mean nothing.
    pub fn is_open(&self) -> bool {
        matches!(self, Self::List(list) if list.is_open())
    }

    /// The dialect of the board that starts with `line`.
    #[inline]
    pub fn sniff(line: Line, alphabet: Alphabet) -> Self {
        match list::start(line.text, alphabet) {
            Some(_) => Self::List(List::default()),
            None => Self::Delimited(Delimited::default()),
        }
    }
}

/// Where a list's first bracket is, if the line starts one.
pub(super) use self::list::start as list_start;
