//! What the reader left out, or read one way when it may have been meant another.
//!
//! A note's text is safe to print, and names no option of the command.

use std::fmt;

use itertools::Itertools;

use super::lines::Line;
use crate::puzzle::Puzzle;
use crate::support::text::{counted, printable};

/// What a [`Note`] is about. [`Reader`](crate::Reader) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// Text that is no part of the board was left out, such as a title.
    LeftOut,
    /// The lines of a frame or a table were left out.
    Borders,
    /// A header or a first column that counts was left out.
    Labels,
    /// Those labels count from 0, but moves count from 1.
    LabelsFromZero,
    /// The board is one field of a JSON object.
    Field,
    /// The other fields of that object were left out.
    OtherFields,
    /// Empty cells were read as dark.
    EmptyCellsDark,
    /// Something was read one way, and may have been meant another.
    Doubt,
    /// One of the [`ReadOptions`](crate::ReadOptions) does not apply to this puzzle.
    UnusedOption,
}

/// One thing that a person should know about how a puzzle was read. It displays as a phrase, such
/// as `left out line 1, "NOTE"`. [`Reader`](crate::Reader) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What the note is about.
    pub kind: NoteKind,
    /// The line that the note is about, from 1, unless it is about the whole puzzle.
    pub line: Option<usize>,
    text: String,
}

/// `text` in double quotes, printable and cut short if it is long.
pub(super) fn quote(text: &str) -> String {
    let text = text.trim();
    let start = &text[..text.char_indices().nth(40).map_or(text.len(), |(end, _)| end)];
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    ["\"", &printable(&start.replace('\t', " ")), ellipsis, "\""].concat()
}

impl Note {
    pub(super) fn new(kind: NoteKind, line: Option<usize>, text: impl Into<String>) -> Self {
        Self { kind, line, text: text.into() }
    }

    pub(super) fn left_out(Line { number, text }: &Line) -> Self {
        Self::new(
            NoteKind::LeftOut,
            Some(*number),
            format!("left out line {number}, {}", quote(text)),
        )
    }

    pub(super) fn left_out_of(line: usize, part: &str) -> Self {
        Self::new(NoteKind::LeftOut, Some(line), format!("left out {} in line {line}", quote(part)))
    }

    pub(super) fn doubt(Line { number, text }: &Line, doubt: &str) -> Self {
        Self::new(
            NoteKind::Doubt,
            Some(*number),
            format!("line {number}, {}, {doubt}", quote(text)),
        )
    }

    pub(super) fn labels(line: usize, first: &str) -> Self {
        let text = format!("without its labels, such as {}", quote(first));
        Self::new(NoteKind::Labels, Some(line), text)
    }

    pub(super) fn counts_like_header(row: &Line) -> Self {
        Self::doubt(row, "counts like a header, but was read as a row")
    }

    /// The words that join this note to the sentence so far.
    fn joint(&self) -> &'static str {
        match self.kind {
            NoteKind::Field => " ",
            NoteKind::Borders | NoteKind::Labels | NoteKind::EmptyCellsDark => ", ",
            _ => "; ",
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// One sentence that says what was read, if anything was, and gives the first few notes of each kind.
pub(crate) fn summary(puzzle: Option<&Puzzle>, notes: &[Note]) -> String {
    const SHOWN_OF_A_KIND: usize = 3;
    let mut sentence = puzzle.map_or(String::new(), |puzzle| {
        match (puzzle.wiring.vertices(), puzzle.wiring.named_buttons()) {
            (Some([_]), _) => "read a graph of 1 vertex".into(),
            (Some(vertices), _) => format!("read a graph of {} vertices", vertices.len()),
            (_, Some(buttons)) => format!(
                "read {} and {}",
                counted(puzzle.cols(), "light"),
                counted(buttons.len(), "button")
            ),
            _ => format!("read a {} board", puzzle.size),
        }
    });
    let of_kind = |kind| notes.iter().filter(move |note| note.kind == kind);
    for joint in [" ", ", ", "; "] {
        for kind in notes.iter().filter(|note| note.joint() == joint).map(|note| note.kind).unique()
        {
            for note in of_kind(kind).take(SHOWN_OF_A_KIND) {
                sentence.extend([if sentence.is_empty() { "" } else { joint }, &note.text]);
            }
            if let more @ 1.. = of_kind(kind).count().saturating_sub(SHOWN_OF_A_KIND) {
                sentence += &format!("; and {more} more like that");
            }
        }
    }
    sentence
}
