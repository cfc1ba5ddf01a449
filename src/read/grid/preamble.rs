//! The lines before a board's first row: titles, comments and a size line.
//!
//! Invariant: a row with a typo never passes as one of them. Each is checked against the board
//! that follows, and is an error if it resembles that board's rows.

use itertools::Itertools;

use super::alphabet::{Alphabet, Family};
use super::draft::Draft;
use super::syntax::symbols;
use crate::puzzle::{Size, parse_count};
use crate::read::lines::Lines;
use crate::support::error::{Place, ReadError};
use crate::support::text::counted;

/// More lines of prose than this are not a board's title.
const MAX_TITLES: usize = 4;
/// Only the comments nearest the board could be rows of it.
const KEPT_COMMENTS: usize = 4;

/// A line that was passed over.
pub(super) struct Note {
    line: usize,
    text: Vec<u8>,
    /// For a title, why it is not a row. A comment has none.
    failure: Option<ReadError>,
}

/// What a size line says.
pub(super) struct SizeLine {
    /// Not checked against the size limit.
    pub size: Size,
    /// Whether it is a single number, which in a batch may count the boards.
    pub is_lone: bool,
    pub place: Place,
}

#[derive(Default)]
pub(super) struct Preamble {
    notes: Vec<Note>,
    /// The first note of the latest paragraph, or its title line.
    pub title: Option<String>,
    is_new_paragraph: bool,
    pub size_line: Option<SizeLine>,
}

/// `5 5`, `5x5` or `5` as a size, and whether it was one number.
pub(super) fn parse_size(text: &[u8]) -> Option<(Size, bool)> {
    let end = text.iter().position(|byte| b"#%/".contains(byte)).unwrap_or(text.len());
    let has_comment =
        text[end..].starts_with(b"//") || text[..end].last().is_some_and(u8::is_ascii_whitespace);
    let text = str::from_utf8(&text[..end]).ok().filter(|_| end == text.len() || has_comment)?;
    let number = |field: &str| parse_count(field).filter(|_| !field.starts_with('0'));
    let mut fields =
        text.split([' ', '\t', ',', ';', '"', 'x', 'X', '×']).filter(|field| !field.is_empty());
    match (number(fields.next()?)?, fields.next(), fields.next()) {
        (side, None, _) if !text.contains(['x', 'X', '×']) => {
            Some((Size { rows: side, cols: side }, true))
        }
        (rows, Some(cols), None) => Some((Size { rows, cols: number(cols)? }, false)),
        _ => None,
    }
}

impl Note {
    pub fn comment(lines: &Lines) -> Self {
        Self { line: lines.number(), text: lines.text().to_vec(), failure: None }
    }

    /// The offsets of the symbols that do not fit `alphabet`, and the number of all symbols.
    fn misfits(&self, alphabet: &Alphabet) -> (Vec<usize>, usize) {
        let (symbols, mut trial) = (symbols(&self.text, alphabet), *alphabet);
        let mut fits =
            |symbol: &[u8]| trial.accept(symbol).is_some_and(|(_, length)| length == symbol.len());
        (
            symbols.iter().filter(|(_, symbol)| !fits(symbol)).map(|&(at, _)| at).collect(),
            symbols.len(),
        )
    }

    fn typo_at(&self, offset: usize, alphabet: &Alphabet) -> ReadError {
        let (problem, cure) = alphabet.reject(&self.text[offset..]);
        Place::new(self.line, 0, &self.text, offset)
            .error(problem, cure + "; start a title with `# `")
    }

    /// Fails if the line is better explained as a row of `draft` with a typo in it.
    pub fn check(&self, draft: &Draft) -> Result<(), ReadError> {
        let (alphabet, text) = (&draft.alphabet, self.text.trim_ascii());
        // The commonest comment is a marker, a space and a word, and no row is spelt so.
        let is_heading = matches!(text, [_, b' ', a, b, ..] if a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
        if self.failure.is_none() && is_heading && !alphabet.is_wordy() {
            return Ok(());
        }
        let symbols = symbols(&self.text, alphabet);
        let (misfits, count) = self.misfits(alphabet);
        let Some(&first) = misfits.first() else {
            return self.failure.clone().filter(|_| count > 0).map_or(Ok(()), Err);
        };
        let is_as_wide = count == draft.width;
        let is_mostly_cells = 2 * misfits.len() < count;
        let is_other_alphabet = symbols.iter().map(|(_, symbol)| symbol).unique().count() <= 2
            || (alphabet.family() == Some(Family::Digits)
                && symbols.iter().all(|(_, symbol)| symbol[0].is_ascii_digit()));
        let longest_run = symbols
            .split(|(at, _)| misfits.binary_search(at).is_ok())
            .map(<[_]>::len)
            .max()
            .unwrap_or(0);
        let is_row = self.has_one_bad_field(draft)
            || match self.failure {
                Some(_) => {
                    is_mostly_cells
                        || longest_run >= draft.width.max(4)
                        || (is_as_wide
                            && (is_other_alphabet
                                || (misfits.len() <= 2 && 2 * misfits.len() <= count + 1)))
                }
                None if alphabet.takes_hash() && text.starts_with(b"#") => {
                    (is_mostly_cells && misfits.len() <= 2) || (is_as_wide && misfits.len() == 1)
                }
                None => {
                    is_as_wide
                        && count > 2
                        && (misfits.len() == 1
                            || symbols.iter().all(|(_, symbol)| b"#.".contains(&symbol[0])))
                }
            };
        if is_row { Err(self.typo_at(first, alphabet)) } else { Ok(()) }
    }

    /// Whether it is a spreadsheet's row with one cell gone wrong, such as `#REF!,0,1`, or with
    /// numbers that are no states.
    fn has_one_bad_field(&self, draft: &Draft) -> bool {
        let fields = self
            .text
            .split(|byte| b",;|\t".contains(byte))
            .map(<[u8]>::trim_ascii)
            .filter(|field| !field.is_empty())
            .collect_vec();
        let is_cell = |field: &[u8]| matches!(symbols(field, &draft.alphabet)[..], [(_, symbol)] if draft.alphabet.knows(symbol));
        let is_commented_out =
            self.failure.is_none() && fields.first().is_some_and(|field| is_cell(&field[1..]));
        let is_numeric = draft.alphabet.family() == Some(Family::Digits)
            && fields.iter().all(|field| field[0].is_ascii_digit());
        let is_nearly_row = is_numeric
            || (draft.width > 2 && fields.iter().filter(|field| !is_cell(field)).count() == 1);
        fields.len() == draft.width && draft.width > 1 && is_nearly_row && !is_commented_out
    }

    fn label(&self) -> Option<String> {
        let text = String::from_utf8_lossy(&self.text);
        let is_padding = |c: char| c.is_whitespace() || ",;".contains(c);
        let text = match self.failure {
            Some(_) => text.trim_matches(is_padding),
            None => text.trim_start().trim_start_matches(['#', '%', '/']).trim(),
        };
        let unquoted = text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'))
            .filter(|inner| !inner.contains('"'));
        Some(unquoted.unwrap_or(text).to_owned()).filter(|label| !label.is_empty())
    }
}

impl Preamble {
    #[inline]
    pub fn add_blank(&mut self) {
        self.is_new_paragraph = true;
    }

    pub fn add_comment(&mut self, note: Note) {
        if std::mem::take(&mut self.is_new_paragraph) || self.title.is_none() {
            self.title = note.label().or(self.title.take());
        }
        let mut comments = self.notes.iter().positions(|note| note.failure.is_none());
        if let Some(oldest) = comments.next().filter(|_| comments.count() + 1 == KEPT_COMMENTS) {
            self.notes.remove(oldest);
        }
        self.notes.push(note);
    }

    /// Takes a line that `failure` says is no row, unless it is plainly meant as one.
    pub fn add_title(
        &mut self,
        lines: &Lines,
        failure: ReadError,
        draft: &Draft,
    ) -> Result<(), ReadError> {
        let alphabet = draft.alphabet;
        let note = Note { failure: Some(failure.clone()), ..Note::comment(lines) };
        let has_words = String::from_utf8_lossy(&note.text).contains(char::is_alphanumeric);
        if !lines.is_whole() || note.text.contains(&0) || !has_words {
            return Err(failure);
        }
        for alphabet in alphabet.candidates() {
            let (misfits, count) = note.misfits(&alphabet);
            let fills_row =
                draft.size.is_some_and(|size| size.cols == count) && 2 * misfits.len() <= count;
            if fills_row || (count >= 3 && 3 * misfits.len() <= count) {
                // A slip in the first cell sends the scan after the wrong alphabet.
                let first = symbols(&note.text, &alphabet).first().map(|&(at, _)| at);
                let slip = first.filter(|first| misfits.first() == Some(first));
                return Err(slip.map_or(failure, |first| note.typo_at(first, &alphabet)));
            }
        }
        // Prose comes in few lines, of uneven length. Anything else is a board in unknown symbols.
        let titles = self.notes.iter().filter(|note| note.failure.is_some()).collect_vec();
        let is_twin = |last: &&Note| {
            last.line + 1 == note.line && last.misfits(&alphabet).1 == note.misfits(&alphabet).1
        };
        if titles.len() == MAX_TITLES || titles.last().is_some_and(is_twin) {
            return Err(titles.last().and_then(|last| last.failure.clone()).unwrap_or(failure));
        }
        (self.title, self.is_new_paragraph) = (note.label(), false);
        self.notes.push(note);
        Ok(())
    }

    /// Between the boards of a batch, single words that stand apart are likelier a bad board than
    /// a title.
    pub fn is_stray(&self) -> bool {
        let titles = || self.notes.iter().filter(|note| note.failure.is_some());
        titles().next().is_some() && titles().all(|note| !note.text.trim_ascii().contains(&b' '))
    }

    /// With no board after it, a title was a bad board, and a size line a false one.
    pub fn check_alone(self) -> Result<(), ReadError> {
        let unkept = |size_line: SizeLine| {
            size_line.place.error("no board follows this size line", "add the rows below it")
        };
        self.notes
            .into_iter()
            .find_map(|note| note.failure)
            .or(self.size_line.map(unkept))
            .map_or(Ok(()), Err)
    }

    #[inline]
    pub fn check(&self, draft: &mut Draft) -> Result<(), ReadError> {
        self.notes.iter().try_for_each(|note| note.check(draft))?;
        let Some(SizeLine { size, is_lone, place }) = &self.size_line else { return Ok(()) };
        draft.fold(*size);
        let (noun, promised, found) = match draft.rows == size.rows {
            true if draft.width == size.cols => return Ok(()),
            true => ("column", size.cols, draft.width),
            false => ("row", size.rows, draft.rows),
        };
        let digits = |number: usize| number.to_string().len();
        let may_be_row =
            draft.width == digits(size.rows) + if *is_lone { 0 } else { digits(size.cols) };
        let hint = if may_be_row && draft.alphabet.family() == Some(Family::Digits) {
            "; if it is a row, add --states"
        } else {
            ""
        };
        let problem =
            format!("the size line promises {}, but {found} found", counted(promised, noun));
        Err(place
            .clone()
            .error(problem, format!("correct the board, or the size line (rows first){hint}")))
    }
}
