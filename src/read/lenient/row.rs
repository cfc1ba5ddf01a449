//! The cells of one line: a plain row, a sheet's or a table's, boxes, or several rows such as `WB/BW`.
//!
//! Invariant: nothing is dropped but spaces and punctuation. An empty field is kept as `EMPTY`, and
//! what it means is left to the whole board.

use std::cell::RefCell;

use csv_core::ReadFieldResult;
use smallvec::SmallVec;

use super::likeness::symbols;
use crate::read::exact::alphabet::{Alphabet, Notation};
use crate::read::lines::Line;
use crate::support::error::ReadError;
use crate::support::text::prefix;

/// An empty field, among the states and `Puzzle::HOLE`.
pub(in crate::read) const EMPTY: u8 = 254;
/// What may stand between fields, most likely first.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];

/// One row or several.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Rows {
    pub cells: Vec<u8>,
    /// Where each row ends, among the cells and in the text.
    pub ends: SmallVec<[(usize, usize); 1]>,
    pub alphabet: Alphabet,
    /// How many words the cells are written in.
    pub words: usize,
}

/// Where a symbol does not fit, and the alphabet that it does not fit.
pub(in crate::read) struct Misfit(pub usize, pub Alphabet);

impl Misfit {
    pub fn error(self, line: &Line, notation: &Notation) -> ReadError {
        let at = prefix(&line.text, self.0).len();
        notation.reject(self.1, &line.text, at, line.place(at))
    }
}

/// Calls `visit(offset, field)` for each field of a line of CSV.
pub(in crate::read) fn each_field<E>(
    text: &str,
    delimiter: char,
    mut visit: impl FnMut(usize, &str) -> Result<(), E>,
) -> Result<(), E> {
    thread_local! {
        // Making a parser takes far longer than parsing a short line.
        static PARSERS: RefCell<[csv_core::Reader; 4]> = RefCell::new(DELIMITERS.map(|delimiter| {
            let terminator = csv_core::Terminator::Any(0xff);
            csv_core::ReaderBuilder::new().delimiter(delimiter as u8).terminator(terminator).build()
        }));
    }
    PARSERS.with_borrow_mut(|parsers| {
        let parser =
            &mut parsers[DELIMITERS.iter().position(|&known| known == delimiter).unwrap_or(0)];
        parser.reset();
        let (mut field, mut start, mut read, mut written) = (vec![0; text.len() + 1], 0, 0, 0);
        loop {
            let (result, more_read, more_written) =
                parser.read_field(&text.as_bytes()[read..], &mut field[written..]);
            (read, written) = (read + more_read, written + more_written);
            match result {
                ReadFieldResult::End => return Ok(()),
                ReadFieldResult::Field { .. } => {
                    let quote = usize::from(text.as_bytes().get(start) == Some(&b'"'));
                    visit(start + quote, str::from_utf8(&field[..written]).unwrap_or_default())?;
                    (start, written) = (read, 0);
                }
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
            }
        }
    })
}

pub(in crate::read) fn has_several_cells(text: &str, notation: &Notation) -> bool {
    symbols(text, Alphabet::default(), notation).nth(1).is_some()
}

/// The first of `separators` that is in `text`, unless the user has named it as a symbol.
pub(in crate::read) fn first_present(
    text: &str,
    separators: &[char],
    notation: &Notation,
) -> Option<char> {
    let is_present =
        |&separator: &char| text.find(separator).is_some_and(|at| !notation.claims(&text[at..]));
    separators.iter().copied().find(is_present)
}

/// What separates rows in `text`: `/`, or else `|` or `;` between groups of cells, as `W;B;W` is
/// one row. Of those two, it is the one with the wider groups.
pub(in crate::read) fn row_break(text: &str, is_table: bool, notation: &Notation) -> Option<char> {
    const GROUPS_SAMPLED: usize = 64;
    let groups = |separator| text.split(separator).filter(|group| !group.trim().is_empty());
    let has_several = |group: &str| {
        has_several_cells(
            if is_table { without_emphasis(group.trim(), text.contains('|')) } else { group },
            notation,
        )
    };
    let makes_rows = |&separator: &char| {
        first_present(text, &[separator], notation).is_some()
            && groups(separator).skip(1).take(GROUPS_SAMPLED).any(has_several)
    };
    let widest = || {
        ['|', ';'].into_iter().filter(makes_rows).min_by_key(|&separator| groups(separator).count())
    };
    first_present(text, &['/'], notation).or_else(widest)
}

/// A table's cell without Markdown's emphasis and escapes. Alone between bars, `*-*` and `_1_` are
/// rows of three cells.
fn without_emphasis(mut word: &str, has_columns: bool) -> &str {
    while let Some(mark) = word.chars().next().filter(|mark| "`*_".contains(*mark))
        && let Some(inner) = word[1..].strip_suffix(mark).filter(|inner| !inner.is_empty())
        && (has_columns
            || mark == '`'
            || (mark == '*' && inner.contains(|c: char| c.is_ascii_alphanumeric())))
    {
        word = inner;
    }
    word.strip_prefix('\\').filter(|rest| rest.starts_with(['*', '#', '-', '_'])).unwrap_or(word)
}

impl Rows {
    pub fn parse(text: &str, alphabet: Alphabet, notation: &Notation) -> Result<Self, Misfit> {
        let mut rows = Self { alphabet, ..Self::default() };
        rows.add(text, 0, notation).map(|()| rows)
    }

    /// Adds the rows in `text`, which starts at `offset` in its line.
    pub fn add(&mut self, text: &str, offset: usize, notation: &Notation) -> Result<(), Misfit> {
        let trimmed = text.trim_matches([' ', '\t']);
        let table = trimmed
            .strip_prefix('|')
            .and_then(|rest| rest.strip_suffix('|'))
            .filter(|_| !notation.claims("|"));
        let (inner, has_columns) = (table.unwrap_or(text), table.map(|inner| inner.contains('|')));
        let row_break = row_break(inner, table.is_some(), notation);
        for row in inner.split(|c| Some(c) == row_break) {
            let (start, offset) =
                (self.cells.len(), offset + row.as_ptr().addr() - text.as_ptr().addr());
            let delimiter =
                first_present(row, &DELIMITERS[..4 - usize::from(table.is_some())], notation);
            let mut has_runs = false;
            let mut add_field = |at: usize, field: &str| {
                let before = self.cells.len();
                self.add_words(field, offset + at, has_columns, notation)?;
                has_runs |= self.cells.len() > before + 1;
                self.cells.extend(
                    (self.cells.len() == before && (delimiter.is_some() || row_break.is_none()))
                        .then_some(EMPTY),
                );
                Ok(())
            };
            match delimiter.filter(|_| !notation.claims("\"")) {
                Some(delimiter) => each_field(row, delimiter, add_field)?,
                None => add_field(0, row)?,
            }
            // Tabs around runs of cells are only indentation.
            if has_runs && delimiter == Some('\t') {
                self.cells.extract_if(start.., |cell| *cell == EMPTY).for_each(drop);
            }
            if self.cells.len() > start {
                self.ends.push((self.cells.len(), offset + row.len()));
            }
        }
        Ok(())
    }

    /// `has_columns` is given if the text is in a table.
    #[inline]
    fn add_words(
        &mut self,
        text: &str,
        offset: usize,
        has_columns: Option<bool>,
        notation: &Notation,
    ) -> Result<(), Misfit> {
        let is_punctuation = |at: usize, marks: &[u8]| {
            marks.contains(&text.as_bytes()[at]) && !notation.claims(&text[at..])
        };
        let mut at = 0;
        while at < text.len() {
            if is_punctuation(at, b" \t\n,;|\"'") {
                at += 1;
                continue;
            }
            let mut end = (at + 1..text.len())
                .find(|&end| is_punctuation(end, b" \t\n,;|\"'["))
                .unwrap_or(text.len());
            let mut word = &text[at..end];
            // A box holds one cell, and an empty one is dark.
            if is_punctuation(at, b"[") {
                let inside = text[at + 1..].split_once(']').map(|(inside, _)| inside);
                let inside = inside.filter(|inside| {
                    !inside.contains([',', '[']) && !has_several_cells(inside, notation)
                });
                let inside = inside.ok_or(Misfit(offset + at, self.alphabet))?;
                (word, end) = (inside.trim().trim_matches(['"', '\'']), at + inside.len() + 2);
                self.cells.extend(word.is_empty().then_some(0));
            }
            word = notation.without_fraction(
                has_columns.map_or(word, |has_columns| without_emphasis(word, has_columns)),
            );
            while !word.is_empty() {
                let cell = notation.read_cell(&mut self.alphabet, word).filter(|_| {
                    !word.starts_with([']', '(', ')', '{', '}']) || notation.claims(word)
                });
                let (state, length) = cell.ok_or_else(|| {
                    Misfit(offset + word.as_ptr().addr() - text.as_ptr().addr(), self.alphabet)
                })?;
                self.cells.push(state);
                word = &word[length..];
            }
            (at, self.words) = (end, self.words + 1);
        }
        Ok(())
    }

    /// Each row, and where it ends in the text.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], usize)> {
        let starts = std::iter::once(0).chain(self.ends.iter().map(|&(end, _)| end));
        starts.zip(&self.ends).map(|(start, &(end, offset))| (&self.cells[start..end], offset))
    }

    /// How many fields the first row has, empty ones too.
    pub fn fields(&self) -> usize {
        self.ends.first().map_or(0, |&(end, _)| end)
    }

    /// How many cells the first row has that are not empty.
    pub fn width(&self) -> usize {
        self.cells[..self.fields()].iter().filter(|&&cell| cell != EMPTY).count()
    }

    pub fn is_even(&self) -> bool {
        self.iter().all(|(row, _)| row.len() == self.fields())
    }

    pub fn is_empty(&self) -> bool {
        self.words == 0
    }
}
