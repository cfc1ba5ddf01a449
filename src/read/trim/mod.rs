//! Trim: what surrounds a board. Each kind of decoration is one rule, in a file of its own.
//!
//! Invariant: a row with a typo never passes for decoration. What is passed over is checked against
//! the board that follows, and is an error if it resembles that board's rows.

pub(super) mod border;
pub(super) mod comment;
pub(super) mod labels;
pub(super) mod likeness;
pub(super) mod rules_line;
pub(super) mod sample;
pub(super) mod size_line;
pub(super) mod spaces;
pub(super) mod title;

use self::border::Above;
use self::labels::Labels;
use self::sample::Sample;
use self::size_line::SizeLine;
use self::title::Titles;
use super::decode::Alphabet;
use super::dialect::{Document, json};
use super::frame::History;
use super::lines::Lines;
use super::tokens::{Kind, Tokens};
use super::{Mode, ReadOptions};
use crate::puzzle::Shape;
use crate::support::error::ReadError;

/// What stood above a board.
#[derive(Default)]
pub(super) struct Preamble {
    pub titles: Titles,
    pub size_line: Option<SizeLine>,
    pub labels: Labels,
    pub has_border: bool,
    /// The rows of empty fields just above the first written one, as (fields, rows).
    pub empty_rows: (usize, usize),
    /// Whether a table's first row may be only its heading, so that a size must say.
    pub has_doubtful_heading: bool,
    above: Above,
}

/// What trimming stopped at.
pub(super) enum Start {
    Rows,
    Document(Document),
    /// A line of rules, after which trimming can go on.
    Rules,
    /// Text that can be no decoration, and is no good board. It has been passed.
    Stray(ReadError),
    End,
}

/// A line with nothing on it, or only the markup around a listing.
#[inline]
pub(super) fn is_blank(text: &[u8]) -> bool {
    let trimmed = text.trim_ascii();
    (trimmed.is_empty() && !text.contains(&b'\t'))
        || [&b"```"[..], b"~~~", b"dtype="].iter().any(|start| trimmed.starts_with(start))
}

/// How many fields a line has, if they are all empty. None at all is as good as blank.
#[inline]
pub(super) fn empty_fields(text: &[u8], alphabet: Alphabet) -> Option<usize> {
    if text.first().is_some_and(u8::is_ascii_alphanumeric) {
        return None;
    }
    let (mut separators, mut tabs, mut bars, mut quotes) = (0, 0, 0, 0);
    for token in Tokens::new(text, 0, alphabet) {
        match token.kind {
            Kind::Separator(b'\t') => tabs += 1,
            Kind::Separator(b'|') => bars += 1,
            Kind::Separator(b',' | b';') => separators += 1,
            Kind::Quote => quotes += 1,
            _ => return None,
        }
    }
    Some(match (bars, separators) {
        (2.., _) => bars - 1,
        (0, 0) if tabs + quotes == 0 => 0,
        (0, 0) => tabs + 1,
        _ => bars + separators + 1,
    })
}

impl Preamble {
    /// Passes everything above the next board.
    #[inline]
    pub fn trim(
        &mut self,
        lines: &mut Lines,
        alphabet: Alphabet,
        options: &ReadOptions,
        history: &mut History,
    ) -> Start {
        while let Some(line) = lines.peek(0) {
            let empty =
                if is_blank(line.text) { Some(0) } else { empty_fields(line.text, alphabet) };
            let above = match empty {
                Some(0) if history.boards > 0 && self.titles.is_stray() => break,
                Some(0) => {
                    self.titles.end_paragraph();
                    (self.empty_rows, self.has_doubtful_heading) = ((0, 0), false);
                    Above::Nothing
                }
                Some(fields) => {
                    self.empty_rows = (
                        fields,
                        if fields == self.empty_rows.0 { self.empty_rows.1 + 1 } else { 1 },
                    );
                    if line.text.contains(&b'|') && self.above == Above::Nothing {
                        Above::Heading
                    } else {
                        Above::Row
                    }
                }
                None => match self.pass(lines, alphabet, options, history) {
                    Ok(above) => above,
                    Err(start) => return start,
                },
            };
            self.above = above;
            lines.skip_line();
        }
        let unkept = self.size_line.as_ref().map(SizeLine::without_board);
        self.titles.without_board(alphabet).or(unkept).map_or(Start::End, Start::Stray)
    }

    /// Tries each rule on a line that has something on it. `Ok` says what it was, if decoration.
    #[inline]
    fn pass(
        &mut self,
        lines: &mut Lines,
        alphabet: Alphabet,
        options: &ReadOptions,
        history: &mut History,
    ) -> Result<Above, Start> {
        if rules_line::options_in(lines.current().text).is_some() {
            return Err(Start::Rules);
        }
        if comment::is_above_board(lines, alphabet, &self.titles, history.follows_marks) {
            self.titles.add_comment(lines.current());
            return Ok(Above::Nothing);
        }
        if let Some(document) =
            Document::sniff(lines, options.mode == Mode::Single && options.size.is_none())
        {
            return Err(Start::Document(document));
        }
        if history.boards > 0 && size_line::is_end_mark(lines) {
            return Ok(Above::Nothing);
        }
        json::unescape(lines);
        if border::is_above_board(lines, alphabet, self.above) {
            self.has_border = true;
            self.has_doubtful_heading = self.empty_rows.1 == 1
                && self.above == Above::Heading
                && border::is_markdown(lines.current().text);
            return Ok(Above::Nothing);
        }
        // A hexagon's rows differ in length, so none of them is known by that for anything else.
        if alphabet.notation.shape == Shape::Hex
            && Sample::of(lines.current(), 0, alphabet).is_some()
        {
            return Err(Start::Rows);
        }
        if self.labels.header.is_none()
            && self.labels.take_header(lines, alphabet, history.has_size_lines)
        {
            self.empty_rows = (0, 0);
            return Ok(Above::Heading);
        }
        if self.labels.header.is_some()
            || self.labels.take_column(
                lines,
                alphabet,
                options.size.map_or(usize::MAX, |size| size.rows),
            )
        {
            return Err(Start::Rows);
        }
        if self.size_line.is_none() {
            let may_count =
                history.boards == 0 && history.count.is_none() && options.mode != Mode::Single;
            if let Some(size_line) = SizeLine::find(lines, alphabet, options, may_count) {
                let slot = if may_count && size_line.is_lone {
                    &mut history.count
                } else {
                    &mut self.size_line
                };
                (*slot, self.empty_rows) = (Some(size_line), (0, 0));
                return Ok(Above::Nothing);
            }
        }
        let line = lines.current();
        if !title::is_prose(line, alphabet, options.size) || !self.titles.add_title(line, alphabet)
        {
            self.has_doubtful_heading |= labels::is_doubtful_heading(lines);
            return Err(Start::Rows);
        }
        self.empty_rows = (0, 0);
        Ok(Above::title(lines.current()))
    }
}
