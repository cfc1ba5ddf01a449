//! The fast path of a large batch: a small, cleanly written board, taken in one step.
//!
//! Invariant: whatever this accepts, the stages would read the same way. It takes an optional
//! `# heading`, and then two or more evenly spaced rows: a line each with a blank line after them,
//! or a list of lists on one line.

use super::plain::{LOW_BITS, gather};
use crate::puzzle::{Board, Digits, Size};
use crate::support::gf2::{Bits, low_mask};

const MAX_COLS: usize = 64;

pub(in crate::read) struct SmallBoard<'a> {
    pub board: Board,
    pub heading: Option<&'a str>,
    pub is_in_marks: bool,
    /// The bytes and the lines that it takes up.
    pub length: usize,
    pub lines: usize,
}

/// How every row is written, as the first shows.
struct Layout<'a> {
    /// The dark and the lit symbol. They differ in their lowest bit.
    pair: [u8; 2],
    gap: &'a [u8],
    cols: usize,
    /// The bytes of a row.
    length: usize,
}

impl<'a> Layout<'a> {
    #[inline]
    fn of(text: &'a [u8]) -> Option<Self> {
        let pair = [*b"BW", *b"01", *b".#"]
            .into_iter()
            .find(|pair| text.first().is_some_and(|first| pair.contains(first)))?;
        let length = text
            .iter()
            .take(3 * MAX_COLS)
            .position(|&byte| matches!(byte, b'\n' | b'\r' | b']'))?;
        let gap = match &text[1..length] {
            [b',', b' ', ..] => &text[1..3],
            [b',' | b' ', ..] => &text[1..2],
            _ => &[],
        };
        let cols = (length + gap.len()) / (1 + gap.len());
        // A lone `#` may be a comment.
        let fits = cols * (1 + gap.len()) == length + gap.len()
            && cols <= MAX_COLS
            && (cols > 1 || pair[0] != b'.');
        fits.then_some(Self { pair, gap, cols, length })
    }

    /// The row that `text` starts with.
    #[inline]
    fn row(&self, text: &[u8]) -> Option<u64> {
        let ([dark, lit], mut word) = (self.pair, 0);
        if self.gap.is_empty() {
            for col in (0..self.cols).step_by(8) {
                word |= eight_cells(text.get(col..)?.first_chunk()?, self.cols - col, dark, lit)?
                    << col;
            }
            return Some(word);
        }
        let mut is_clean = true;
        for (col, cell) in text.get(..self.length)?.chunks(1 + self.gap.len()).enumerate() {
            is_clean &= ((cell[0] == dark) | (cell[0] == lit))
                & cell[1..].iter().zip(self.gap).all(|(a, b)| a == b);
            word |= u64::from(cell[0] == lit) << col;
        }
        is_clean.then_some(word)
    }
}

/// As `starts_with`, without a call for a byte or two.
#[inline]
fn begins(text: &[u8], at: usize, start: &[u8]) -> bool {
    start.iter().enumerate().all(|(index, byte)| text.get(at + index) == Some(byte))
}

#[inline]
pub(in crate::read) fn read(text: &[u8]) -> Option<SmallBoard<'_>> {
    let (heading, mut at) = match text {
        [b'#', b' ', a, b, ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
            let end = memchr::memchr(b'\n', &text[..text.len().min(256)])?;
            let heading = str::from_utf8(&text[2..end]).ok()?.trim_end();
            let may_be_rules = heading.contains(['\r', '-', '\0'])
                || heading.as_bytes()[..2].eq_ignore_ascii_case(b"ru");
            (Some((!may_be_rules).then_some(heading)?), end + 1)
        }
        _ => (None, 0),
    };
    let is_list = begins(text, at, b"[[");
    at += 2 * usize::from(is_list);
    let layout = Layout::of(&text[at..])?;
    let (between, end): (&[u8], &[u8]) = match (is_list, &text[at + layout.length..]) {
        (true, [b']', b',', b' ', ..]) => (b"], [", b"]]\n"),
        (true, _) => (b"],[", b"]]\n"),
        (false, [b'\r', ..]) => (b"\r\n", b"\r\n\r\n"),
        (false, _) => (b"\n", b"\n\n"),
    };
    let (mut cells, mut rows) = (Bits::default(), 0);
    // Rows are gathered in a word, which for most boards is all that they need.
    let (mut word, mut used) = (0, 0);
    loop {
        if used + layout.cols > 64 {
            cells.push_word(std::mem::take(&mut word), std::mem::take(&mut used));
        }
        word |= layout.row(text.get(at..)?)? << used;
        (at, rows, used) = (at + layout.length, rows + 1, used + layout.cols);
        if begins(text, at, end) {
            break;
        }
        at += begins(text, at, between).then_some(between.len())?;
    }
    if cells.len() == 0 {
        cells = Bits::from_word(used, word)
    } else {
        cells.push_word(word, used)
    }
    let board = Board::new(Size { rows, cols: layout.cols }, Digits::Packed(cells), None);
    let lines = usize::from(heading.is_some()) + if is_list { 1 } else { rows + 1 };
    (rows > 1).then_some(SmallBoard {
        board,
        heading,
        is_in_marks: layout.pair[0] == b'.',
        length: at + end.len(),
        lines,
    })
}

/// The first `count` of these bytes as bits, if each is `dark` or `lit`.
#[inline]
fn eight_cells(bytes: &[u8; 8], count: usize, dark: u8, lit: u8) -> Option<u64> {
    let changes =
        (u64::from_le_bytes(*bytes) ^ u64::from_le_bytes([dark; 8])) & low_mask(8 * count);
    let flags = changes & LOW_BITS;
    (flags * u64::from(dark ^ lit) == changes).then_some(gather(flags).into())
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use crate::puzzle::Rules;
    use crate::read::{Mode, ReadOptions, Reader};

    /// All that a batch gives. Bytes that arrive one at a time never take the fast path.
    fn transcript(text: &str, mode: Mode, chunk: usize) -> Vec<String> {
        let empty: Box<dyn std::io::Read + Send> = Box::new(std::io::empty());
        let source = text
            .as_bytes()
            .chunks(chunk)
            .fold(empty, |all, next| Box::new(std::io::Read::chain(all, next)));
        let mut entries = Reader::new(source, &Rules::default(), &ReadOptions::default());
        entries.mode = mode;
        entries.map(|entry| format!("{entry:?}")).collect()
    }

    /// A heading, rows and a gap, each nearly or quite as the fast path wants it.
    fn board(random: &mut ChaCha8Rng) -> String {
        let headings = ["ab", "ab c ", "a\rb", "1", "rules: --wrap", "rules:"];
        let heading = format!("# {}\n", headings.choose(random).unwrap());
        // In a row, each `?` stands for one of the cells.
        let (row, cells, most_rows) = *[
            ("???\n", "BW", 4),
            ("??\r\n??\r\n\r", "01", 1),
            ("?????????\n", "01", 8),
            ("??\n?\n", "BW0C#", 1),
            ("??\n??\n", "BW0C#", 1),
            ("?\n", "#", 1),
            ("??\n", ".#", 3),
            ("? ?\n", "01", 3),
            ("?,?,?\n", "01", 2),
            ("?, ?\n", "#.", 2),
            ("[[?, ?], [?, ?]]\n", "01", 1),
            ("[[??],[?]]\n", "BW", 1),
            ("[[?],[?]]\n", "BW", 1),
        ]
        .choose(random)
        .unwrap();
        let rows = row.repeat(random.random_range(1..=most_rows));
        let cell =
            |c| if c == '?' { char::from(*cells.as_bytes().choose(random).unwrap()) } else { c };
        let rows: String = rows.chars().map(cell).collect();
        heading.repeat(random.random_range(0..=1))
            + &rows
            + &"\n".repeat(random.random_range(0..=2))
    }

    #[test]
    fn the_fast_path_changes_nothing() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for mode in [Mode::Batch, Mode::Several].repeat(750) {
            let text: String = (0..6).map(|_| board(&mut random)).collect();
            assert_eq!(transcript(&text, mode, 1 << 20), transcript(&text, mode, 1), "{text:?}");
        }
    }
}
