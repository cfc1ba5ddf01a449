//! How much a line that is no row looks like one. It protects a mistyped row from being left out.
//!
//! It only ever chooses between leaving a line out, with a note, and refusing the board.

use itertools::Itertools;

use crate::read::exact::alphabet::{Alphabet, Family, Notation};
use crate::read::exact::words::{Symbol, symbols};
use crate::support::text::prefix;

/// This many bytes of a line are enough to tell its alphabet.
const SAMPLED_BYTES: usize = 512;

/// The alphabet in which at least two thirds of a line's symbols are cells, if there is one.
pub(in crate::read) fn meant_alphabet(text: &str, notation: &Notation) -> Option<Alphabet> {
    let misfits = |alphabet| {
        let (all, misfits) = symbols(prefix(text, SAMPLED_BYTES), alphabet, notation)
            .fold((0, 0), |(all, misfits), symbol| (all + 1, misfits + usize::from(!symbol.fits)));
        (all > 0 && misfits <= all / 3).then_some((misfits, alphabet))
    };
    notation
        .families_in(prefix(text, SAMPLED_BYTES))
        .filter_map(misfits)
        .min_by_key(|&(misfits, _)| misfits)
        .map(|(_, alphabet)| alphabet)
}

/// A line beside a board, measured against that board's rows.
pub(in crate::read) struct Likeness<'t> {
    symbols: Vec<Symbol<'t>>,
    misfits: usize,
    alphabet: Alphabet,
    width: usize,
}

impl<'t> Likeness<'t> {
    pub fn new(text: &'t str, alphabet: Alphabet, width: usize, notation: &Notation) -> Self {
        let symbols = symbols(text, alphabet, notation).collect_vec();
        Self {
            misfits: symbols.iter().filter(|symbol| !symbol.fits).count(),
            symbols,
            alphabet,
            width,
        }
    }

    /// Whether prose is better explained as a row with a slip in it.
    pub fn is_mistyped_row(&self) -> bool {
        let Self { ref symbols, misfits, width, .. } = *self;
        let holds_a_row = symbols.split(|symbol| !symbol.fits).any(|run| run.len() >= width.max(4));
        let has_few_slips = misfits <= 2
            && 2 * misfits
                <= symbols.len() + usize::from(symbols.iter().all(|symbol| symbol.text.len() < 5));
        let is_in_other_symbols = || symbols.iter().map(|symbol| symbol.text).unique().count() <= 2;
        2 * misfits < symbols.len()
            || holds_a_row
            || self.has_one_bad_field()
            || (symbols.len() == width && (has_few_slips || is_in_other_symbols()))
    }

    /// Whether the line starts with a cell that begins no word.
    pub fn starts_like_row(&self) -> bool {
        let is_word = |next: &Symbol| next.text.starts_with(char::is_alphabetic);
        matches!(&self.symbols[..], [first, next, ..] if first.fits && !is_word(next))
    }

    /// As `is_mistyped_row`, for a comment, which takes more to doubt. `is_hash_a_cell` if it starts with one.
    pub fn is_row_like_a_comment(&self, is_hash_a_cell: bool) -> bool {
        let Self { ref symbols, misfits, width, .. } = *self;
        let is_commented_out =
            symbols.len() == width + 1 && symbols[1..].iter().all(|symbol| symbol.fits);
        let is_in_marks = symbols.iter().all(|symbol| ["#", "."].contains(&symbol.text));
        (is_hash_a_cell && misfits <= 2 && 2 * misfits < symbols.len())
            || (symbols.len() == width
                && (width > 2 || is_hash_a_cell)
                && (misfits == 1 || is_in_marks))
            || (!is_commented_out && self.has_one_bad_field())
    }

    /// Whether the line has as many symbols as a row. If it `is_set_apart` as prose is, none may be a
    /// letter.
    pub fn is_as_wide(&self, is_set_apart: bool) -> bool {
        let is_letter = |it: &Symbol| !it.fits && it.text.starts_with(char::is_alphabetic);
        self.symbols.len() == self.width && !(is_set_apart && self.symbols.iter().any(is_letter))
    }

    /// Whether the line has about as many symbols as a row, or nothing but cells after its first.
    pub fn may_be_row(&self) -> bool {
        let is_cells = self.symbols.len() > 1 && self.symbols[1..].iter().all(|symbol| symbol.fits);
        is_cells || (self.symbols.len() <= self.width + 1 && self.misfits <= 1)
    }

    /// Whether the line is a sheet's row with one cell gone wrong, such as `#REF!,0,1`, or in other
    /// numbers.
    fn has_one_bad_field(&self) -> bool {
        let fields = || self.symbols.chunk_by(|a, b| a.field == b.field);
        let bad_fields = fields().filter(|field| !matches!(field, [cell] if cell.fits)).count();
        let is_number = |field: &[Symbol]| field[0].text.starts_with(|c: char| c.is_ascii_digit());
        let is_numeric = self.alphabet.family == Some(Family::Digits) && fields().all(is_number);
        let is_prose = |it: &Symbol| !it.fits && it.text.contains(char::is_lowercase);
        // A spreadsheet's error is in capitals. Alone in the first field, it may be a title.
        let is_error = self.symbols.iter().next_tuple().is_some_and(|(hash, word)| {
            let is_in_row =
                hash.field > 0 || (fields().count() > 1 && !self.symbols.iter().any(is_prose));
            hash.text == "#" && is_in_row && word.text.starts_with(char::is_uppercase)
        });
        self.width > 1
            && ((is_error && bad_fields == 1)
                || (fields().count() == self.width
                    && (is_numeric || (self.width > 2 && bad_fields == 1))))
    }
}
