//! Reads rows that are all written alike, straight from the bytes and at any size.
//!
//! It guesses nothing. It stops before the first row that is not exactly like the
//! others, and leaves that row whole.

use super::alphabet::{Alphabet, Notation};
use super::cells::Cells;
use super::comment::is_fence;
use super::words::{Word, words};
use crate::puzzle::{MAX_CELLS, Size};
use crate::read::lines::{Cursor, Mark, check_growth};
use crate::support::error::{Limit, Place};

/// What may stand between the cells of a clean row.
const GAPS: [&str; 9] = ["", " ", ",", ", ", ";", "; ", "\t", "|", " | "];
/// Room for any one gap and symbol.
const WINDOW_BYTES: usize = 48;
/// Past this much text, rows are taken for good as they come, so that a giant board is never held.
const HELD_BYTES: usize = 1 << 20;
/// How many cells of a wide row of two states are packed at once.
const BLOCK: usize = 64;
/// How many cells are gathered before they are packed, in rows of any other kind.
const PACKED_CELLS: usize = 1 << 12;
/// In the table of states, a byte that has not been met as a cell.
const UNKNOWN: u8 = 254;

/// What stands between rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Breaks {
    Lines,
    /// Slashes, as in `WB/BW`.
    Slashes,
    /// Brackets, as in `[[1,0],[0,1]]`.
    Brackets,
}

/// The rows that were read last, all written alike. Their symbols are tried first for the next.
#[derive(Debug)]
pub(in crate::read) struct CleanRows {
    pub cells: Cells,
    pub size: Size,
    pub alphabet: Alphabet,
    pub breaks: Breaks,
    /// The number of the first row's line.
    pub line: usize,
    /// Whether the rows' text was too long to hold, so that it cannot be read again.
    pub is_taken: bool,
    /// What stands between cells, once two have stood side by side.
    gap: Option<&'static str>,
    /// The state that each byte is by itself.
    states: [u8; 256],
    /// A byte that is dark, and one that is lit.
    pair: [u8; 2],
    /// The width of the last row that had another after it, and what stood between them.
    repeated: Option<(usize, &'static str)>,
    /// Cells that are yet to be packed.
    pending: Vec<u8>,
}

impl CleanRows {
    pub fn new(notation: &Notation) -> Self {
        Self {
            cells: Cells::new(notation.states),
            size: Size { rows: 0, cols: 0 },
            alphabet: Alphabet::default(),
            breaks: Breaks::Lines,
            line: 0,
            is_taken: false,
            gap: None,
            states: [UNKNOWN; 256],
            // No text has this byte.
            pair: [255; 2],
            repeated: None,
            pending: Vec::new(),
        }
    }

    /// Whether `byte` was a cell of the last board.
    #[inline]
    pub fn is_cell(&self, byte: u8) -> bool {
        self.states[usize::from(byte)] != UNKNOWN
    }

    pub fn has_gaps(&self) -> bool {
        self.size.cols > 1 && self.gap != Some("")
    }

    /// Reads the rows that come next, or the first `most` of them if each is a line, and returns
    /// whether there are any. The cursor ends after their last line, or stays where it is.
    #[inline]
    pub fn read(&mut self, cursor: &mut Cursor, notation: &Notation, most: usize) -> bool {
        let (start, is_inherited) = (cursor.at, self.alphabet.family.is_some());
        let mut is_whole = self.read_alike(cursor, notation, most);
        if is_inherited && !is_whole && !self.is_taken {
            (*self, cursor.at) = (Self::new(notation), start);
            is_whole = self.read_alike(cursor, notation, most);
        }
        self.pack();
        self.cells.truncate(self.size.cells());
        let is_found = self.size.rows > 0 && (is_whole || self.breaks == Breaks::Lines);
        if !is_found {
            // A long line that is given back has a new start.
            cursor.at = if self.is_taken { cursor.at } else { start };
            *self = Self::new(notation);
        }
        is_found
    }

    /// Returns whether the rows end as a board does, so that other symbols would make no more.
    #[inline]
    fn read_alike(&mut self, cursor: &mut Cursor, notation: &Notation, most: usize) -> bool {
        self.cells.truncate(0);
        (self.size.rows, self.line, self.is_taken) = (0, cursor.number(), false);
        let is_list = cursor.bytes().starts_with(b"[") && !notation.claims("[") && cursor.eat("[[");
        self.breaks = if is_list { Breaks::Brackets } else { Breaks::Lines };
        loop {
            if !self.read_repeats(cursor, most) {
                let Some(is_last) = self.read_row(cursor, notation) else { return false };
                if is_last {
                    return true;
                }
            }
            if self.breaks == Breaks::Lines {
                // Labels in a first column are states for only so many rows.
                let is_past_labels = || !self.has_gaps() || self.size.rows > notation.states.into();
                if cursor.at.bytes > HELD_BYTES && is_past_labels() {
                    self.take(cursor);
                }
                if self.size.rows == most || matches!(cursor.bytes(), [] | [b'\n' | b'\r', ..]) {
                    return true;
                }
            }
        }
    }

    /// Reads the rows that have arrived, while they are in known bytes and as long as the last.
    /// Returns whether there were any.
    #[inline]
    fn read_repeats(&mut self, cursor: &mut Cursor, most: usize) -> bool {
        let Some((cols, end)) = self.repeated.filter(|&(cols, _)| cols < BLOCK) else {
            return false;
        };
        let (breaks, gap) = (Breaks::of(end), self.gap.unwrap_or_default().as_bytes());
        let may_start = breaks != Breaks::Brackets && self.breaks == Breaks::Lines;
        if !(self.breaks == breaks || may_start && self.size.rows == 0)
            || (self.size.rows > 0 && cols != self.size.cols)
        {
            return false;
        }
        let length = cols * (gap.len() + 1) - gap.len();
        let (mut text, mut rows) = (cursor.arrived(), self.size.rows);
        while (rows < most || breaks != Breaks::Lines)
            && text.len() >= length + end.len()
            && starts_with(&text[length..], end.as_bytes())
        {
            let (before, row) = (self.pending.len(), &text[..length]);
            let mut is_known = true;
            let mut state = |byte: u8| {
                is_known &= self.states[usize::from(byte)] != UNKNOWN;
                self.states[usize::from(byte)]
            };
            if gap.is_empty() {
                self.pending.extend(row.iter().map(|&byte| state(byte)));
            } else {
                self.pending.extend((0..cols).map(|col| state(row[col * (gap.len() + 1)])));
                is_known &= (1..cols)
                    .all(|col| starts_with(&row[col * (gap.len() + 1) - gap.len()..], gap));
            }
            if !is_known {
                self.pending.truncate(before);
                break;
            }
            (text, rows) = (&text[length + end.len()..], rows + 1);
        }
        let count = rows - self.size.rows;
        if count > 0 {
            cursor.pass(
                count * (length + end.len()),
                if breaks == Breaks::Lines { count } else { 0 },
            );
            (self.size, self.breaks) = (Size { rows, cols }, breaks);
            if self.pending.len() >= PACKED_CELLS {
                self.pack();
            }
        }
        count > 0
    }

    /// Reads one row and what ends it, and gives whether that ends the board too. If it is no such
    /// row, the cursor stays where it is.
    fn read_row(&mut self, cursor: &mut Cursor, notation: &Notation) -> Option<bool> {
        let (start, mut taken) = (cursor.at, 0);
        let cols = self.read_cells(cursor, notation, &mut taken);
        let ends: &[&str] = match self.breaks {
            Breaks::Brackets => &["], [", "],["],
            Breaks::Lines if self.size.rows > 0 || taken > 0 => &[],
            _ => &["/"],
        };
        if cols > 0 && (self.size.rows == 0 || cols == self.size.cols) {
            let line_end = if cursor.arrived().starts_with(b"\r") { "\r\n" } else { "\n" };
            let end = ends.iter().copied().find(|end| cursor.eat(end));
            if end.is_some()
                || ((self.breaks != Breaks::Brackets || cursor.eat("]]")) && cursor.end_line())
            {
                let end = end.or((self.breaks == Breaks::Lines).then_some(line_end));
                self.breaks = end.map_or(self.breaks, Breaks::of);
                self.repeated = end.map(|end| (cols, end)).or(self.repeated);
                self.size = Size { rows: self.size.rows + 1, cols };
                return Some(end.is_none());
            }
        }
        cursor.at = start;
        if taken > 0 {
            self.give_back(cursor, taken);
        }
        None
    }

    /// Reads cells for as long as they come, and returns how many did. `taken` counts those of a very
    /// long line whose text is no longer held.
    fn read_cells(&mut self, cursor: &mut Cursor, notation: &Notation, taken: &mut usize) -> usize {
        let (mut start, mut width) = (cursor.at.bytes, 0);
        loop {
            let (bytes, cells) = self.read_known(cursor.bytes(), width > 0);
            (cursor.at.bytes, width) = (cursor.at.bytes + bytes, width + cells);
            if self.pending.len() >= PACKED_CELLS {
                self.pack();
            }
            // Cells of one byte each can be written again, if the line turns out to be no row.
            let held = cursor.at.bytes - start;
            if self.breaks == Breaks::Lines && held > HELD_BYTES && held == width - *taken {
                self.take(cursor);
                (start, *taken) = (0, width);
            }
            match cursor.arrived().first().copied() {
                Some(b'\n' | b'\r') => return width,
                Some(b']' | b'/') if !notation.has_named_symbols() => return width,
                None if bytes > 0 => {}
                _ if self.read_new(cursor, notation, width > 0).is_some() => width += 1,
                _ => return width,
            }
        }
    }

    /// Reads the cells that `text` starts with, while their bytes are known. Returns how many bytes
    /// and cells that was. `is_inside` says that a gap comes first.
    fn read_known(&mut self, text: &[u8], is_inside: bool) -> (usize, usize) {
        let gap = self.gap.unwrap_or_default().as_bytes();
        let packed = if self.gap == Some("") { self.pack_blocks(text) } else { 0 };
        let (before, mut at) = (self.pending.len(), packed);
        loop {
            let is_first = at == 0 && !is_inside;
            let cell = at + if is_first { 0 } else { gap.len() };
            let is_in_step = is_first || (self.gap.is_some() && starts_with(&text[at..], gap));
            match text.get(cell).filter(|_| is_in_step).map(|&byte| self.states[usize::from(byte)])
            {
                None | Some(UNKNOWN) => return (at, packed + self.pending.len() - before),
                Some(state) => self.pending.push(state),
            }
            at = cell + 1;
        }
    }

    /// Packs the whole blocks of two states that `text` starts with, and returns their length.
    fn pack_blocks(&mut self, text: &[u8]) -> usize {
        let [dark, lit] = self.pair;
        let is_clean = |block: &&[u8; BLOCK]| {
            block.iter().fold(true, |all, &byte| all & ((byte == dark) | (byte == lit)))
        };
        let mut length = 0;
        for block in text.as_chunks().0.iter().take_while(is_clean) {
            if length == 0 {
                self.pack();
            }
            self.cells.push_block(&block.map(|byte| u8::from(byte == lit)));
            length += BLOCK;
        }
        length
    }

    /// Reads one cell with the tokeniser, and remembers it if it is one byte.
    fn read_new(
        &mut self,
        cursor: &mut Cursor,
        notation: &Notation,
        is_inside: bool,
    ) -> Option<()> {
        let Word { gap, text } = words(cursor.text(WINDOW_BYTES), notation).next()?;
        let gap = GAPS.into_iter().find(|&known| known == gap)?;
        let is_expected =
            if is_inside { self.gap.is_none_or(|own| own == gap) } else { gap.is_empty() };
        let is_word_start = !is_inside || !gap.is_empty();
        let word = if is_word_start { notation.without_fraction(text) } else { text };
        // `1.` may number the row.
        let may_be_label = !is_inside && word.len() + 1 == text.len();
        (is_expected
            && !may_be_label
            && (is_inside || !is_fence(text, notation))
            && !word.is_empty())
        .then_some(())?;
        let (state, length) = notation.read_cell(&mut self.alphabet, word)?;
        // After a cell may come its fraction, or the selector that says how an emoji is drawn.
        let rest = if length == word.len() { "" } else { &text[length..] };
        let length = text.len() - rest.trim_start_matches(['\u{fe0e}', '\u{fe0f}']).len();
        if length == 1 && !notation.has_words(self.alphabet) {
            self.states[usize::from(text.as_bytes()[0])] = state;
            self.pair.iter_mut().skip(state.into()).take(1).for_each(|it| *it = text.as_bytes()[0]);
        }
        self.gap = if is_inside { Some(gap) } else { self.gap };
        self.pending.push(state);
        cursor.at.bytes += gap.len() + length;
        Some(())
    }

    #[inline]
    fn pack(&mut self) {
        self.cells.extend(&self.pending);
        self.pending.clear();
    }

    /// Lets go of the text so far, which then cannot be read again.
    fn take(&mut self, cursor: &mut Cursor) {
        cursor.commit();
        self.is_taken = true;
        if self.cells.len() > self.cells.most() {
            let problem = Limit::Cells { most: MAX_CELLS }.to_string();
            cursor.lines.abandon(Place::line(self.line).error(problem, "use a smaller board"));
        }
    }

    /// Writes again the first cells of the last line, which were `taken` before it proved no row.
    #[cold]
    fn give_back(&mut self, cursor: &mut Cursor, taken: usize) {
        self.pack();
        cursor.at = Mark::default();
        let mut bytes = [0; 256];
        (0..=255).zip(self.states).for_each(|(byte, state)| bytes[usize::from(state)] = byte);
        let text =
            (self.size.cells()..).take(taken).map(|cell| bytes[usize::from(self.cells.get(cell))]);
        match check_growth(0, taken, cursor.number()) {
            _ if cursor.lines.failure.is_some() => {}
            Ok(()) => cursor.lines.prepend(text.collect()),
            Err(error) => cursor.lines.abandon(error),
        }
    }
}

impl Breaks {
    #[inline]
    fn of(end: &str) -> Self {
        match end.as_bytes() {
            [b'/'] => Self::Slashes,
            [b']', ..] => Self::Brackets,
            _ => Self::Lines,
        }
    }
}

/// As `starts_with` of a slice, without a call for a byte or two.
#[inline]
fn starts_with(text: &[u8], start: &[u8]) -> bool {
    text.len() >= start.len() && start.iter().zip(text).all(|(wanted, byte)| wanted == byte)
}
