//! A plain line of prose right above a clean board, as each board of a batch may have.

use super::likeness::Likeness;
use crate::read::exact::alphabet::{Alphabet, Notation};
use crate::read::exact::comment::speaks_of_rules;
use crate::read::exact::rows::CleanRows;
use crate::read::lines::{Cursor, Line};

/// Passes the next line if it is a word that is no cells, and then some words and numbers.
pub(in crate::read) fn pass(cursor: &mut Cursor, notation: &Notation) -> Option<Line> {
    const MAX_BYTES: usize = 80;
    let text = cursor.text(2 * MAX_BYTES);
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b' ';
    (text.len() <= MAX_BYTES && text.trim_end_matches([':', '.', '!', '?']).bytes().all(is_plain))
        .then_some(())?;
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_no_cell =
        |at: &usize| notation.read_cell(&mut Alphabet::default(), &text[*at..]).is_none();
    let is_word = (0..letters.min(5)).filter(is_no_cell).count() >= 3
        && !notation.accepts(Alphabet::default(), &text[..letters]);
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    (is_word && digits < 2 * letters && !speaks_of_rules(text)).then(|| cursor.next())?
}

/// Whether `title` is no header of these rows, nor one of them with a slip in it.
pub(in crate::read) fn fits(title: &Line, run: &CleanRows, notation: &Notation) -> bool {
    let may_be_header =
        run.size.cols <= 2 || title.text.split_whitespace().count() == run.size.cols;
    run.size.rows > 1
        && !may_be_header
        && !Likeness::new(&title.text, run.alphabet, run.size.cols, notation).is_mistyped_row()
}
