//! The reader's notes as the command prints them, with the options that would settle them.
//!
//! A batch prints the first note of each kind, and counts the boards with any other.

use itertools::Itertools;

use super::advice::InputOptions;
use super::exit::note_line;
use crate::puzzle::Puzzle;
use crate::read::{Note, NoteKind, ReadOptions, summary};
use crate::support::text::counted;

/// One line on how `puzzle` was read from `file`. It is empty if there is nothing to say.
pub(super) fn reading_note(
    file: &str,
    puzzle: Option<&Puzzle>,
    notes: &[Note],
    reading: &ReadOptions,
    input_options: InputOptions,
) -> String {
    let can_read = input_options >= InputOptions::Reading;
    let advice = |note: &Note| match note.kind {
        NoteKind::OtherFields if can_read => Some("; --field chooses another"),
        NoteKind::LabelsFromZero if !reading.counts_from_zero => {
            Some("; with --base 0, moves count from 0 too")
        }
        _ => None,
    };
    if notes.is_empty() {
        return String::new();
    }
    note_line(format_args!(
        "{file}: {}{}",
        summary(puzzle, notes),
        notes.iter().filter_map(advice).join("")
    ))
}

/// The notes of a batch so far.
#[derive(Default)]
pub(super) struct Tally {
    seen: Vec<std::mem::Discriminant<NoteKind>>,
    /// How many boards had only notes of kinds that were seen, and where the first few are.
    others: usize,
    places: Vec<String>,
}

impl Tally {
    /// Counts the notes of one board, and takes them away unless one is of a new kind.
    #[cold]
    pub fn count(&mut self, file: impl FnOnce() -> String, line: usize, notes: &mut Vec<Note>) {
        let known = self.seen.len();
        for kind in notes.iter().map(|note| std::mem::discriminant(&note.kind)) {
            self.seen.extend((!self.seen.contains(&kind)).then_some(kind));
        }
        if self.seen.len() == known {
            self.others += 1;
            self.places.extend((self.others <= 3).then(|| format!("{} line {line}", file())));
            notes.clear();
        }
    }

    pub fn closing_line(&self) -> String {
        let ellipsis = if self.others > self.places.len() { ", …" } else { "" };
        match self.others {
            0 => String::new(),
            others => note_line(format_args!(
                "{} had such notes: {}{ellipsis}; `lightsout show` prints what was read",
                counted(others, "more board"),
                self.places.join(", ")
            )),
        }
    }
}
