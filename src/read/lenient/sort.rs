//! Sorts the lines of a block into the board's rows and all the rest, by the board's own alphabet.
//!
//! Each line that is no row gets a note or an error, unless it is blank, a size line, or
//! a comment around the board that could be nothing else.

use itertools::Itertools;

use super::classify::{Classified, Kind};
use super::labels::is_rule;
use super::likeness::{Likeness, meant_alphabet};
use super::row::Rows;
use crate::puzzle::Shape;
use crate::read::exact::alphabet::{Alphabet, Family, Notation};
use crate::read::exact::comment::{is_drawn_comment, speaks_of_rules};
use crate::read::note::{Note, NoteKind, quote};
use crate::support::error::ReadError;

/// What the surest rows of a block have in common.
pub(in crate::read) struct Pattern<'a> {
    pub alphabet: Alphabet,
    /// The first sure row, unless there is no row at all.
    row: Option<&'a Classified>,
    notation: &'a Notation,
}

impl<'a> Pattern<'a> {
    /// What the rows among `lines` have in common. The symbols are those of the first. A line that may
    /// be drawn counts only if all may be.
    pub fn of(lines: &'a [Classified], notation: &'a Notation) -> Self {
        let rows = || lines.iter().filter(|line| !line.is_empty_row() && line.alphabet().is_some());
        let has_sure_row = rows().any(|line| !line.may_be_drawn());
        let sure_rows = || rows().filter(|line| !has_sure_row || !line.may_be_drawn());
        let alphabets = sure_rows().filter_map(Classified::alphabet);
        let alphabet = alphabets.reduce(|all, more| notation.merge(all, more).unwrap_or(all));
        Self { alphabet: alphabet.unwrap_or_default(), row: sure_rows().next(), notation }
    }

    /// The number of cells in a row. Empty fields are cells only in a row that writes no dark ones.
    fn width(&self) -> usize {
        self.row.map_or(0, |row| match row.rows() {
            Some(rows) if !row.has(0) => rows.fields(),
            _ => row.extent(self.notation).cols,
        })
    }

    /// Whether a line that may be drawn, such as `###` or `---`, is a row: it is in the board's
    /// symbols and has its width. Under a header it is the table's rule.
    fn is_row(&self, line: &Classified, is_under_heading: bool) -> bool {
        let (Some(rows), Some(model)) = (line.rows(), self.row) else { return false };
        let is_as_wide = rows.cells.len() == self.width().max(model.rows().map_or(0, Rows::fields))
            || self.notation.shape == Shape::Hex
            || model.may_be_drawn();
        let is_rule = line.text().contains('|')
            && (is_under_heading
                || (model.written().contains("| ") && !line.text().contains("| ")));
        let is_cells = self.notation.merge(self.alphabet, rows.alphabet).is_some();
        // Banners are settled already, so `###` of another width is a mistyped row.
        let is_slip = line.text().starts_with('#') && line.text() != "#";
        is_cells && !is_rule && (is_as_wide || is_slip) && !model.text().starts_with('[')
    }

    /// The error for `line`, taken as a bad row.
    pub fn reject(&self, line: &Classified) -> ReadError {
        let meant = || meant_alphabet(&line.line.text, self.notation).unwrap_or_default();
        let alphabet = if self.alphabet.family.is_some() { self.alphabet } else { meant() };
        // Two marks for one state in the same line are a mistake by themselves.
        let is_at_odds = line.is_text() && line.line.text.chars().all(|c| "#*XO".contains(c));
        let is_in_marks = alphabet.family == Some(Family::Marks);
        let alphabet = if is_at_odds && is_in_marks { Alphabet::default() } else { alphabet };
        match (&line.kind, Rows::parse(&line.line.text, alphabet, self.notation)) {
            (Kind::Bad(error), _) => error.clone(),
            (_, Err(misfit)) => misfit.error(&line.line, self.notation),
            (_, Ok(_)) => {
                line.line.error("this line is not like the other rows", "correct it, or remove it")
            }
        }
    }

    /// For each line, whether it is a row of the board.
    pub fn find_rows(&self, lines: &[Classified], header: Option<usize>) -> Vec<bool> {
        let is_row = |(index, line): (usize, &Classified)| match line.kind {
            _ if Some(index) == header => false,
            Kind::Rows(_) if line.may_be_drawn() => {
                let is_heading =
                    |above: usize| Some(above) == header || lines[above].is_empty_row();
                self.is_row(line, index.checked_sub(1).is_some_and(is_heading))
            }
            Kind::Rows(_) | Kind::CleanRows(_) | Kind::Bad(_) => true,
            _ => false,
        };
        let mut rows = lines.iter().enumerate().map(is_row).collect_vec();
        // Rows of empty fields are the board's only if nothing but borders stands between.
        let first = (0..lines.len())
            .find(|&index| rows[index] && !lines[index].is_empty_row())
            .unwrap_or(0);
        let is_part = |&index: &usize| {
            Some(index) != header && (is_rule(&lines[index]) || lines[index].is_empty_row())
        };
        let start = (0..first).rev().take_while(is_part).last().unwrap_or(first);
        rows[..start].fill(false);
        rows
    }

    /// Notes each line that is left out, or refuses the first that is a bad row.
    pub fn check(
        &self,
        lines: &[Classified],
        rows: &[bool],
        header: Option<usize>,
        notes: &mut Vec<Note>,
    ) -> Result<(), ReadError> {
        let written =
            || (0..lines.len()).filter(|&index| rows[index] && !lines[index].is_empty_row());
        let inside = written().next().unwrap_or(0)..written().next_back().unwrap_or(0);
        let (notation, mut has_border) = (self.notation, false);
        for (index, line) in lines.iter().enumerate().filter(|&(index, _)| Some(index) != header) {
            let (number, text, is_inside) =
                (line.line.number, line.text(), inside.contains(&index));
            let likeness = || Likeness::new(text, self.alphabet, self.width(), notation);
            let as_bad_row = || Err(self.reject(line));
            match &line.kind {
                _ if rows[index] => {
                    line.alphabet()
                        .and_then(|alphabet| notation.merge(self.alphabet, alphabet))
                        .ok_or_else(|| self.reject(line))?;
                    notes.extend_from_slice(&line.notes);
                }
                Kind::Blank => {}
                _ if line.is_empty_row() => {}
                Kind::Text if is_inside || line.is_meant_as_cells(notation) => return as_bad_row(),
                Kind::Text if index == inside.end + 1 && likeness().starts_like_row() => {
                    return as_bad_row();
                }
                Kind::Text if likeness().is_mistyped_row() => {
                    return Err(self.reject(line).with_hint("start a title with `# `"));
                }
                Kind::Text => {
                    notes.push(note_on(line).unwrap_or_else(|| Note::left_out(&line.as_written())))
                }
                _ if text.starts_with(['#', '%', '/']) => {
                    // The commonest comment is a marker, a space and a word, and no row is spelt so.
                    let letters = text.get(1..).and_then(|rest| rest.strip_prefix(' ')?.get(..2));
                    let is_word =
                        letters.is_some_and(|two| two.chars().all(|c| c.is_ascii_alphanumeric()));
                    let has_word =
                        (is_word && !notation.has_words(self.alphabet)) || is_drawn_comment(text);
                    let is_hash_a_cell =
                        text.starts_with('#') && notation.accepts(self.alphabet, "#");
                    if !has_word
                        && !matches!(line.kind, Kind::Border)
                        && line.rows().is_none_or(|_| !is_hash_a_cell)
                        && likeness().is_row_like_a_comment(is_hash_a_cell)
                    {
                        return as_bad_row();
                    }
                    let doubt = if is_inside {
                        "is a comment between rows"
                    } else {
                        "was read as a comment"
                    };
                    let touches = index + 1 == inside.start || index == inside.end + 1;
                    let is_doubtful = is_inside
                        || (touches && likeness().is_as_wide(letters.is_some()))
                        || (!has_word && likeness().may_be_row());
                    notes.extend(
                        note_on(line).or_else(|| {
                            is_doubtful.then(|| Note::doubt(&line.as_written(), doubt))
                        }),
                    );
                }
                // Bare dashes between rows may as well stand between two boards.
                Kind::Rows(_) if is_inside && !has_border && !text.contains('|') => {
                    return as_bad_row();
                }
                _ if std::mem::replace(&mut has_border, true) => {}
                _ => notes.push(Note::new(
                    NoteKind::Borders,
                    Some(number),
                    format!("without the lines drawn on it, such as {}", quote(line.written())),
                )),
            }
        }
        Ok(())
    }
}

/// The note on a title or a comment that nearly sets rules.
pub(in crate::read) fn note_on(line: &Classified) -> Option<Note> {
    let doubt = "sets no rules; those start with `# rules: --`";
    speaks_of_rules(line.written()).then(|| Note::doubt(&line.as_written(), doubt))
}
