//! Whether a line that is no row was meant as one. This is all the guessing that the reader does,
//! and it only ever chooses between passing over a line and refusing the board.

use itertools::Itertools;

use crate::read::decode::{Alphabet, Family};
use crate::read::lines::Line;
use crate::read::tokens::{Kind, Tokens};
use crate::support::error::{Mistake, ReadError};

/// The symbols of a line, whatever they are.
pub(super) struct Symbols<'a> {
    all: Vec<Symbol<'a>>,
    misfits: usize,
    /// Empty ones too.
    fields: usize,
}

struct Symbol<'a> {
    at: usize,
    text: &'a [u8],
    fits: bool,
    /// How many separators come before it.
    field: usize,
}

impl<'a> Symbols<'a> {
    pub fn of(text: &'a [u8], mut alphabet: Alphabet<'a>) -> Self {
        let (mut all, mut field) = (Vec::new(), 0);
        for token in Tokens::new(text, 0, alphabet).take(4096) {
            field += usize::from(matches!(token.kind, Kind::Separator(own) if own != b'/'));
            let (word, mut at) = (alphabet.without_fraction(token.of(text)), 0);
            while token.kind == Kind::Word && at < word.len().min(4096) {
                let known = alphabet.accept(&word[at..]).map(|(_, length)| length);
                let length = known.unwrap_or_else(|| alphabet.symbol_len(&word[at..]));
                all.push(Symbol {
                    at: token.start + at,
                    text: &word[at..at + length],
                    fits: known.is_some(),
                    field,
                });
                at += length;
            }
        }
        Self { misfits: all.iter().filter(|symbol| !symbol.fits).count(), all, fields: field + 1 }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    fn is_mostly_cells(&self) -> bool {
        2 * self.misfits < self.len()
    }

    /// Such as `first row: WBWB`.
    fn holds_a_row(&self, width: usize) -> bool {
        self.all.split(|symbol| !symbol.fits).any(|run| run.len() >= width.max(4))
    }

    /// Such as `QRQ` above `BWB`, or `345` above `010`.
    fn is_another_alphabet(&self, alphabet: Alphabet) -> bool {
        self.all.iter().map(|symbol| symbol.text).unique().count() <= 2
            || (alphabet.family == Some(Family::Digits)
                && self.all.iter().all(|symbol| symbol.text[0].is_ascii_digit()))
    }

    /// A sheet's row with one cell gone wrong, such as `#REF!,0,1`, or with numbers that are no states.
    fn has_one_bad_field(&self, alphabet: Alphabet, width: usize) -> bool {
        let fields = || self.all.chunk_by(|a, b| a.field == b.field);
        let is_numeric = alphabet.family == Some(Family::Digits)
            && fields().all(|field| field[0].text[0].is_ascii_digit());
        let bad_fields = fields().filter(|field| !matches!(field, [cell] if cell.fits)).count();
        // Alone among empty fields, a word is a title, unless it is a spreadsheet's error.
        let is_error = matches!(
            self.all[..],
            [Symbol { text: b"#", .. }, Symbol { text: [b'A'..=b'Z'], .. }, ..]
        );
        let is_sparse_row = self.fields == width
            && bad_fields == 1
            && (is_error || (width > 2 && fields().count() > 1));
        width > 1
            && (is_sparse_row
                || (fields().count() == width && (is_numeric || (width > 2 && bad_fields == 1))))
    }
}

/// Where the first symbol is that does not fit.
pub(in crate::read) fn first_misfit(text: &[u8], alphabet: Alphabet) -> usize {
    let indent = text.len() - text.trim_ascii_start().len();
    Symbols::of(text, alphabet)
        .all
        .iter()
        .find(|symbol| !symbol.fits)
        .map_or(indent, |symbol| symbol.at)
}

/// The alphabet in which a line is plainly meant as cells, before any row has been seen: two in three
/// of its symbols fit, or half of them if there are as many as a row of `cols` has.
pub(in crate::read) fn meant_alphabet<'a>(
    text: &[u8],
    alphabet: Alphabet<'a>,
    cols: Option<usize>,
) -> Option<Alphabet<'a>> {
    let misfits = |candidate: Alphabet<'a>| {
        let symbols = Symbols::of(text, candidate);
        let allowed =
            if cols == Some(symbols.len()) { symbols.len() / 2 } else { symbols.len() / 3 };
        (symbols.len() > 0 && symbols.misfits <= allowed).then_some((symbols.misfits, candidate))
    };
    alphabet
        .candidates()
        .filter_map(misfits)
        .min_by_key(|&(misfits, _)| misfits)
        .map(|(_, alphabet)| alphabet)
}

/// Whether a line is better explained as a row, of this `width`, with a slip in it than as a title.
pub(in crate::read) fn is_slip(text: &[u8], alphabet: Alphabet, width: usize) -> bool {
    let symbols = Symbols::of(text, alphabet);
    let has_few_slips = symbols.misfits <= 2 && 2 * symbols.misfits <= symbols.len() + 1;
    symbols.is_mostly_cells()
        || symbols.holds_a_row(width)
        || symbols.has_one_bad_field(alphabet, width)
        || (symbols.len() == width && (has_few_slips || symbols.is_another_alphabet(alphabet)))
}

/// The same for a line that starts as a comment does, which takes more to doubt.
pub(in crate::read) fn is_commented_slip(text: &[u8], alphabet: Alphabet, width: usize) -> bool {
    // The commonest comment is a marker, a space and a word, and no row is spelt so.
    if matches!(text.trim_ascii(), [_, b' ', a, b, ..] if a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric())
        && !alphabet.is_wordy()
    {
        return false;
    }
    let symbols = Symbols::of(text, alphabet);
    let (is_as_wide, misfits) = (symbols.len() == width, symbols.misfits);
    let is_commented_out =
        symbols.all.iter().skip(1).all(|symbol| symbol.fits) && symbols.len() == width + 1;
    let is_like_row = if alphabet.takes_hash() && text.trim_ascii().starts_with(b"#") {
        (symbols.is_mostly_cells() && misfits <= 2) || (is_as_wide && misfits == 1)
    } else {
        is_as_wide
            && width > 2
            && (misfits == 1 || symbols.all.iter().all(|symbol| b"#.".contains(&symbol.text[0])))
    };
    misfits > 0
        && (is_like_row || (!is_commented_out && symbols.has_one_bad_field(alphabet, width)))
}

/// A slip in a board's first cell sends decoding after the wrong alphabet, so that it trips over the
/// second. Gives the error for the slip itself.
#[cold]
pub(in crate::read) fn blame_first_cell(
    error: ReadError,
    first: Line,
    alphabet: Alphabet,
) -> ReadError {
    let is_candidate =
        error.mistake() == Mistake::UnknownSymbol && error.line() == Some(first.number);
    let slip = |meant: Alphabet| {
        Symbols::of(first.text, meant)
            .all
            .first()
            .filter(|symbol| !symbol.fits)
            .map(|symbol| meant.reject(first, symbol.at))
    };
    is_candidate
        .then(|| meant_alphabet(first.text, alphabet, None).and_then(slip))
        .flatten()
        .unwrap_or(error)
}
