//! The cells of one line: a clean row, a sheet's or a table's, boxes, or several rows such as `WB/BW`.
//!
//! Nothing is dropped but spaces and punctuation. An empty field is kept as `EMPTY`, and
//! what it means is left to the whole board.

use smallvec::SmallVec;

use crate::read::exact::alphabet::{Alphabet, Notation};
use crate::read::exact::words::{Word, symbols, words};
use crate::read::lines::Line;
use crate::support::error::ReadError;
use crate::support::text::{offset_in, prefix};

/// The value for an empty field, beside the states and `Puzzle::HOLE`.
pub(in crate::read) const EMPTY: u8 = 254;
pub(super) const FILL_IT: &str = "fill in every cell; write `_` for a hole";
/// What may stand between fields, most likely first.
const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];

/// The cells of one line, which are one row or several.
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
            let start = self.cells.len();
            let offset = offset + offset_in(text, row);
            let delimiter =
                first_present(row, &DELIMITERS[..4 - usize::from(table.is_some())], notation);
            let widest = self
                .add_fields(row, delimiter, has_columns, notation)
                .map_err(|part| Misfit(offset + offset_in(row, part), self.alphabet))?;
            // Nothing between two breaks is no row.
            if widest == 0 && delimiter.is_none() && row_break.is_some() {
                self.cells.truncate(start);
            }
            // Tabs around runs of cells are only indentation.
            if widest > 1 && delimiter == Some('\t') {
                self.cells.extract_if(start.., |cell| *cell == EMPTY).for_each(drop);
            }
            if self.cells.len() > start {
                self.ends.push((self.cells.len(), offset + row.len()));
            }
        }
        Ok(())
    }

    /// Adds the cells of one row, with `EMPTY` for a field that has none. Gives the most cells in any
    /// field, or else the part of `row` that is no cell. `has_columns` is given if it is in a table.
    fn add_fields<'t>(
        &mut self,
        row: &'t str,
        delimiter: Option<char>,
        has_columns: Option<bool>,
        notation: &Notation,
    ) -> Result<usize, &'t str> {
        let (mut field_start, mut widest, mut is_quoted) = (self.cells.len(), 0, false);
        let mut end_field = |cells: &mut Vec<u8>| {
            widest = widest.max(cells.len() - field_start);
            cells.extend((cells.len() == field_start).then_some(EMPTY));
            field_start = cells.len();
        };
        // A box such as `[x]` holds one cell, and an empty one is dark.
        let mut open_box: Option<(&str, usize)> = None;
        for Word { gap, text } in words(row, notation) {
            for (at, mark) in gap.char_indices() {
                match (mark, open_box) {
                    ('[', None) => open_box = Some((&gap[at..], self.cells.len())),
                    (']', Some((_, start))) if self.cells.len() <= start + 1 => {
                        self.words += usize::from(self.cells.len() == start);
                        self.cells.resize(start + 1, 0);
                        open_box = None;
                    }
                    (' ' | '\t' | '"' | '\'', Some(_)) => {}
                    (_, Some((bracket, _))) => return Err(bracket),
                    (']' | '(' | ')' | '{' | '}' | '/', None) => return Err(&gap[at..]),
                    ('"', None) => is_quoted = !is_quoted,
                    _ if Some(mark) == delimiter && !is_quoted => end_field(&mut self.cells),
                    _ => {}
                }
            }
            let bare = has_columns.map_or(text, |has_columns| without_emphasis(text, has_columns));
            let mut word = notation.without_fraction(bare);
            self.words += usize::from(!word.is_empty());
            while !word.is_empty() {
                let (state, length) = notation.read_cell(&mut self.alphabet, word).ok_or(word)?;
                self.cells.push(state);
                word = &word[length..];
            }
        }
        end_field(&mut self.cells);
        open_box.map_or(Ok(widest), |(bracket, _)| Err(bracket))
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
