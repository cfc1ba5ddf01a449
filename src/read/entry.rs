//! What the reader gives for each puzzle of a file.

use super::note::Note;
use crate::puzzle::Puzzle;
use crate::support::error::Error;

/// One puzzle of a file, or what went wrong in its place. [`Reader`](crate::Reader) has an example.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle. A mistake in it spoils no other.
    pub puzzle: Result<Puzzle, Error>,
    /// The title or the comment above it.
    pub title: Option<String>,
    /// The line on which it starts, from 1; 0 if the mistake is in no line.
    pub line: usize,
    /// All that was left out of it, or may have been meant another way.
    pub notes: Vec<Note>,
    /// The text of its JSON object, whose other fields may hold someone's moves.
    pub(crate) object: Option<Box<str>>,
}

impl Entry {
    pub(crate) fn failed(error: impl Into<Error>, line: usize) -> Self {
        Self { puzzle: Err(error.into()), title: None, line, notes: Vec::new(), object: None }
    }

    /// One sentence that says what was read and gives the notes, if there are any.
    pub fn summary(&self) -> Option<String> {
        (!self.notes.is_empty())
            .then(|| super::note::summary(self.puzzle.as_ref().ok(), &self.notes))
    }
}
