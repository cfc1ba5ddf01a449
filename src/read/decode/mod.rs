//! Decode: fields to states, with one alphabet, straight into packed cells.
//!
//! Invariant: a mistake is recorded and decoding goes on without keeping cells, so a bad board ends
//! where a good one would have, and spoils no other.

mod alphabet;
mod empties;
pub(super) mod pack;
mod reject;

pub(super) use self::alphabet::{Alphabet, Cell, Family, Notation};
use self::empties::Empties;
use super::lines::Line;
use super::tokens::{Token, invisible_len};
use crate::puzzle::{Board, Digits, Hex, Shape, Size};
use crate::support::error::{Error, ReadError, Refusal};
use crate::support::gf2::Bits;
use crate::support::text::counted;

/// A board being read.
pub(super) struct Draft<'a> {
    pub alphabet: Alphabet<'a>,
    /// Those that are written, without the empty fields.
    pub cells: Digits,
    /// As long as the last hole.
    holes: Bits,
    pub empties: Empties,
    /// Whether some cell is written as dark, which makes an empty field no cell.
    pub writes_dark: bool,
    /// The size that the user gave, which cuts runs of cells into rows.
    pub size: Option<Size>,
    /// The rows with a written cell, and how many the first has.
    pub rows: usize,
    pub width: usize,
    /// The empty fields before the first row's first cell.
    indent: usize,
    /// The cells in all finished rows, with a bad row counted as what it was meant to be.
    pub counted: usize,
    /// The words of the first row, and its cells and empty fields together.
    pub words: usize,
    pub fields: usize,
    /// Of every row, in a hexagon.
    lengths: Vec<usize>,
    row: Row,
    /// A symbol or a bracket that is wrong.
    pub mistake: Option<ReadError>,
    /// Rows that do not line up, which is a mistake unless empty fields turn out to be dark cells.
    misfit: Option<ReadError>,
}

/// The row being read.
#[derive(Clone, Copy, Default)]
struct Row {
    cells: usize,
    words: usize,
    empties: usize,
    /// The empty fields before its first cell.
    indent: usize,
}

pub(super) fn empty_cell(line: Line, at: usize) -> ReadError {
    line.place(at).error("a cell is empty", "fill in every cell; write `_` for a hole")
}

impl<'a> Draft<'a> {
    #[inline]
    pub fn new(alphabet: Alphabet<'a>, size: Option<Size>) -> Self {
        Self {
            alphabet,
            cells: Digits::filled(alphabet.notation.states, 0, 0),
            holes: Bits::default(),
            empties: Empties::default(),
            writes_dark: false,
            size,
            rows: 0,
            width: 0,
            indent: 0,
            counted: 0,
            words: 0,
            fields: 0,
            lengths: Vec::new(),
            row: Row::default(),
            mistake: None,
            misfit: None,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.seen() == 0 && self.mistake.is_none()
    }

    /// How many cells have gone by, kept or not.
    #[inline]
    pub fn seen(&self) -> usize {
        self.counted + self.row.cells
    }

    /// Whether the row being read has a cell yet.
    pub fn is_mid_row(&self) -> bool {
        self.row.cells > 0
    }

    /// Only the first mistake is worded.
    pub fn fail(&mut self, mistake: impl FnOnce() -> ReadError) {
        self.mistake.get_or_insert_with(mistake);
    }

    /// Adds the cell, or the run of cells, that `token` spells.
    #[inline(always)]
    pub fn word(&mut self, line: Line, token: Token) {
        self.start_word(line, token);
        match (token.of(line.text), self.alphabet.family) {
            (&[digit @ (b'0' | b'1')], Some(Family::Digits)) => {
                self.push(Cell::State(digit - b'0'))
            }
            _ => self.any_word(line, token),
        }
    }

    fn any_word(&mut self, line: Line, token: Token) {
        let (word, mut at) = (self.alphabet.without_fraction(token.of(line.text)), 0);
        while at < word.len() {
            let (cell, length) = self.alphabet.accept(&word[at..]).unwrap_or_else(|| {
                let alphabet = self.alphabet;
                self.fail(|| alphabet.reject(line, token.start + at));
                (Cell::State(1), alphabet.symbol_len(&word[at..]))
            });
            self.push(cell);
            at += length;
            if at < word.len() {
                at += self.push_run(&word[at..], word[at - 1]);
                at += invisible_len(&word[at..]);
            }
        }
    }

    /// Adds a dark cell that has no symbol.
    pub fn empty_box(&mut self, line: Line, token: Token) {
        self.start_word(line, token);
        self.push(Cell::State(0));
    }

    #[inline]
    pub fn empty_field(&mut self) {
        self.row.empties += 1;
        if !self.writes_dark {
            self.empties.add(self.cells.len());
        }
    }

    #[inline]
    fn start_word(&mut self, line: Line, token: Token) {
        if self.row.words == 0 {
            self.row.indent = self.row.empties;
        } else if self.row.empties > self.row.indent {
            self.misfit.get_or_insert_with(|| empty_cell(line, token.start));
        }
        self.row.words += 1;
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell) {
        self.row.cells += 1;
        self.writes_dark |= cell == Cell::State(0);
        match cell {
            _ if self.mistake.is_some() => {}
            Cell::State(state) => self.cells.push(state),
            Cell::Hole => {
                self.holes.extend_with_zeros(self.cells.len());
                self.holes.push_word(1, 1);
                self.cells.push(0);
            }
        }
    }

    /// The fast path: packs as much of `text` as is one-byte cells like `last`, and gives its length.
    #[inline]
    fn push_run(&mut self, text: &[u8], last: u8) -> usize {
        let (Digits::Packed(bits), Some(pair), None) =
            (&mut self.cells, self.alphabet.byte_pair(last), &self.mistake)
        else {
            return 0;
        };
        let length = pack::pack_run(text, pair, bits);
        self.row.cells += length;
        self.writes_dark = self.writes_dark || text[..length].contains(&pair[0]);
        length
    }

    /// Ends the row `at` bytes into `line`.
    #[inline]
    pub fn end_row(&mut self, line: Line, at: usize) {
        let Row { cells, words, empties, indent } = std::mem::take(&mut self.row);
        if !self.writes_dark {
            self.empties.end_row(cells, empties, self.rows);
        }
        if self.rows == 0 {
            self.fields = cells + empties;
        }
        if cells == 0 {
            return;
        }
        if self.rows == 0 {
            (self.width, self.indent, self.words) = (cells, indent, words);
        }
        self.rows += 1;
        self.counted +=
            self.size.filter(|_| cells > 1).map_or(cells, |size| cells.next_multiple_of(size.cols));
        if self.alphabet.notation.shape == Shape::Hex {
            return self.end_hex_row(cells, line, at);
        }
        let fits = self
            .size
            .map_or(cells == self.width, |size| cells == 1 || cells.is_multiple_of(size.cols));
        if (!fits || indent != self.indent) && self.misfit.is_none() {
            self.misfit = Some(self.uneven_row(cells, fits, line, at));
        }
    }

    fn end_hex_row(&mut self, cells: usize, line: Line, at: usize) {
        if let Some(&above) = self.lengths.last().filter(|above| above.abs_diff(cells) != 1) {
            let problem = Refusal::HexRow { row: self.rows, found: cells, above }.to_string();
            self.misfit.get_or_insert_with(|| {
                line.place(at).error(
                    problem,
                    "write the rows as they are on the screen, such as 3, 4, 5, 4, 3 cells",
                )
            });
        }
        self.lengths.push(cells);
    }

    #[cold]
    fn uneven_row(&self, cells: usize, fits: bool, line: Line, at: usize) -> ReadError {
        match self.size {
            _ if fits => empty_cell(line, at),
            Some(size) => line.place(at).error(
                format!(
                    "the size {size} needs rows of {}, but here are {cells}",
                    counted(size.cols, "cell")
                ),
                "correct the line, or the size",
            ),
            None => line.place(at).error(
                format!(
                    "row {} has {}, but row 1 has {}",
                    self.rows,
                    counted(cells, "cell"),
                    self.width
                ),
                "give every row the same number of cells; write `_` for a hole",
            ),
        }
    }

    /// The cells as they were written, without the empty fields around them.
    #[inline]
    pub fn into_block(mut self, start: Line) -> Result<Board, ReadError> {
        if let Some(mistake) = self.mistake.or(self.misfit) {
            return Err(mistake);
        }
        if self.empties.has_row_after_gap(self.rows) {
            let cure = "fill in every row, or put a blank line between boards";
            return Err(start.place(0).error("this board has an empty row", cure));
        }
        let cols = self.size.map_or(self.width, |size| size.cols);
        let size = Size { rows: self.cells.len().div_ceil(cols), cols };
        let holes = (self.holes.len() > 0).then(|| {
            self.holes.extend_with_zeros(self.cells.len());
            self.holes
        });
        let board = Board::new(size, self.cells, holes);
        if self.alphabet.notation.shape != Shape::Hex {
            return Ok(board);
        }
        let hex = Hex::new(self.lengths).map_err(Error::from);
        let board =
            hex.and_then(|hex| Board::of_hex(hex, self.alphabet.notation.states, board.values()));
        board.map_err(|error| start.place(0).error(error.to_string(), "use a smaller board"))
    }
}
