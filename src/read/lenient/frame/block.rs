//! The lines that have been gathered for one board, and what they show of it as a whole.
//!
//! A block stays within the limit on text, and within the memory that is granted.

use itertools::Itertools;

use crate::read::exact::alphabet::Notation;
use crate::read::exact::size::SizeLine;
use crate::read::lenient::classify::{Classified, Kind};
use crate::read::lenient::labels::{Header, Label};
use crate::read::lines::{check_growth, check_memory};
use crate::support::error::{Place, ReadError};

/// More lines than this without a cell are no board, and may never end.
const MAX_LINES_WITHOUT_CELLS: usize = 1 << 18;

/// The lines of one board, with what stands above it.
#[derive(Default)]
pub(in crate::read) struct Block {
    pub lines: Vec<Classified>,
    /// The index of the first line that is meant as cells.
    pub body: Option<usize>,
    /// The size line above the board, which is not among the `lines`.
    pub size_line: Option<SizeLine>,
    /// The error to give if blank lines stand between only some of the rows.
    pub spacing_error: Option<ReadError>,
    held_bytes: usize,
    lines_without_cells: usize,
}

impl Block {
    /// Whether the text above any board is more likely a board in unknown symbols: single words
    /// between the boards of a batch, or two equally long lines of the same few symbols.
    pub fn is_bad_board(&self, is_between_boards: bool) -> bool {
        let texts = || self.lines.iter().filter(|line| line.is_text());
        let is_word = |line: &Classified| {
            !line.text().contains(' ') && !line.text().eq_ignore_ascii_case("end")
        };
        let are_alike = |(below, above): (&Classified, &Classified)| {
            let (a, b) = (&above.line, &below.line);
            let symbols = a.text.chars().chain(b.text.chars()).filter(|c| c.is_alphanumeric());
            let are_rows = symbols.unique().count() <= 3 || (is_word(above) && is_word(below));
            a.number + 1 == b.number && a.text.len() == b.text.len() && are_rows
        };
        (is_between_boards && texts().next().is_some() && texts().all(is_word))
            || texts().rev().next_tuple().is_some_and(are_alike)
    }

    pub fn has_only_comments(&self) -> bool {
        let is_comment = |line: &Classified| matches!(line.kind, Kind::Blank | Kind::Comment);
        self.size_line.is_none() && self.lines.iter().all(is_comment)
    }

    pub fn has_text(&self) -> bool {
        self.lines.iter().any(|line| line.is_text())
    }

    pub(super) fn has_header(&self, notation: &Notation) -> bool {
        let texts = self.lines.iter().filter(|line| line.is_text());
        let mut headers = texts.filter_map(|line| Header::of(line, notation));
        headers.any(|header| header.columns > 1 || header.has_named_corner)
    }

    pub(super) fn push(&mut self, line: Classified) -> Result<(), ReadError> {
        // Of several blank lines, the first says all.
        if line.is_blank() && self.lines.last().is_some_and(Classified::is_blank) {
            return Ok(());
        }
        let (before, number) = (self.held_bytes, line.line.number);
        self.held_bytes += line.line.text.len() + size_of::<Classified>() / 4;
        let is_words = matches!(line.kind, Kind::Text | Kind::Comment);
        self.lines_without_cells += usize::from(is_words && Label::of_row(&line).is_none());
        if self.lines.len() == self.lines.capacity() {
            check_memory(2 * self.lines.len() * size_of::<Classified>(), number)?;
        }
        self.lines.push(line);
        if self.lines_without_cells > MAX_LINES_WITHOUT_CELLS {
            let place = Place::line(self.lines[0].line.number);
            return Err(place.error("this is no board", "check that it is the right file"));
        }
        check_growth(before, self.held_bytes, number)
    }
}
