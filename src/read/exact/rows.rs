//! Reads rows that are all written alike, straight from the bytes and at any size.
//!
//! Invariant: it guesses nothing. It stops before the first row that is not exactly like the
//! others, and leaves that row whole.

use super::alphabet::{Alphabet, Notation};
use super::cells::Cells;
use super::words::{Word, words};
use crate::puzzle::{MAX_CELLS, Size};
use crate::read::lines::{Cursor, check_growth};
use crate::support::error::{Limit, Place};

/// What may stand between the cells of a clean row.
const GAPS: [&str; 9] = ["", " ", ",", ", ", ";", "; ", "\t", "|", " | "];
/// Room for any one gap and symbol.
const WINDOW_BYTES: usize = 48;
/// Past this much text, rows are taken for good as they come, so that a giant board is never held.
const HELD_BYTES: usize = 1 << 20;
/// In the table of states, a byte that has not been met as a cell.
const UNKNOWN: u8 = 254;

/// What stands between rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Breaks {
    Lines,
    /// `WB/BW`
    Slashes,
    /// `[[1,0],[0,1]]`
    Brackets,
}

/// Rows that are all written alike.
#[derive(Debug)]
pub(in crate::read) struct Run {
    pub cells: Cells,
    pub size: Size,
    pub alphabet: Alphabet,
    pub has_gaps: bool,
    /// Its first line's number.
    pub line: usize,
    /// Whether its text was too long to hold, so that it cannot be read again.
    pub is_taken: bool,
}

/// Keeps the symbols of one board, to try them first for the next.
pub(in crate::read) struct RowReader {
    alphabet: Alphabet,
    /// `None` until two cells have stood side by side.
    gap: Option<&'static str>,
    /// The state that each byte is by itself.
    states: [u8; 256],
    /// A byte that is dark, and one that is lit.
    pair: [u8; 2],
    /// Cells that are yet to be packed.
    pending: Vec<u8>,
}

impl Default for RowReader {
    fn default() -> Self {
        // No text has the byte 255.
        let (states, pair) = ([UNKNOWN; 256], [255; 2]);
        Self { alphabet: Alphabet::default(), gap: None, states, pair, pending: Vec::new() }
    }
}

impl RowReader {
    /// The rows that come next, or the first `most` of them if each is a line. The cursor ends
    /// after their last line, or stays where it is.
    #[inline]
    pub fn read(
        &mut self,
        cursor: &mut Cursor,
        notation: &Notation,
        most: usize,
    ) -> Option<(Run, Breaks)> {
        let (start, is_inherited) = (cursor.at, self.alphabet.family.is_some());
        let (run, breaks, is_whole) = self.read_alike(cursor, notation, most);
        if is_inherited && !is_whole && !run.is_taken {
            (*self, cursor.at) = (Self::default(), start);
            return self.read(cursor, notation, most);
        }
        if run.size.rows == 0 || (breaks != Breaks::Lines && !is_whole) {
            // A long line that is given back has a new start.
            cursor.at = if run.is_taken { cursor.at } else { start };
            *self = Self::default();
            return None;
        }
        Some((run, breaks))
    }

    /// Also gives whether other symbols could make no more rows of what follows.
    #[inline]
    fn read_alike(
        &mut self,
        cursor: &mut Cursor,
        notation: &Notation,
        most: usize,
    ) -> (Run, Breaks, bool) {
        let mut run = Run {
            cells: Cells::new(notation.states),
            size: Size { rows: 0, cols: 0 },
            alphabet: self.alphabet,
            has_gaps: false,
            line: cursor.number(),
            is_taken: false,
        };
        let is_list = !notation.claims("[") && cursor.eat("[[");
        let mut breaks = if is_list { Breaks::Brackets } else { Breaks::Lines };
        let is_whole = loop {
            let (mut start, mut taken) = (cursor.at, 0);
            let width = self.read_row(
                cursor,
                notation,
                &mut run,
                (breaks == Breaks::Lines).then_some(&mut taken),
            );
            let fits = width > 0 && (run.size.rows == 0 || width == run.size.cols);
            let may_be_slashes = breaks == Breaks::Slashes || (run.size.rows == 0 && taken == 0);
            let is_last = match breaks {
                _ if !fits => None,
                Breaks::Brackets if cursor.eat("], [") || cursor.eat("],[") => Some(false),
                Breaks::Brackets => (cursor.eat("]]") && cursor.end_line()).then_some(true),
                _ if cursor.end_line() => Some(breaks == Breaks::Slashes),
                _ if may_be_slashes && cursor.eat("/") => {
                    breaks = Breaks::Slashes;
                    Some(false)
                }
                _ => None,
            };
            let Some(is_last) = is_last else {
                if taken > 0 {
                    self.give_back(cursor, &mut run, taken);
                    start = Default::default();
                }
                cursor.at = start;
                break false;
            };
            run.size = Size { rows: run.size.rows + 1, cols: width };
            run.has_gaps = width > 1 && self.gap != Some("");
            // Labels in a first column are states for only so many rows.
            let is_past_labels = !run.has_gaps || run.size.rows > notation.states.into();
            if breaks == Breaks::Lines && cursor.at.bytes > HELD_BYTES && is_past_labels {
                self.take(cursor, &mut run);
            }
            let is_at_end =
                |cursor: &mut Cursor| matches!(cursor.bytes(), [] | [b'\n' | b'\r', ..]);
            if is_last || (breaks == Breaks::Lines && (run.size.rows == most || is_at_end(cursor)))
            {
                break true;
            }
        };
        self.pack(&mut run);
        run.cells.truncate(run.size.cells());
        run.alphabet = self.alphabet;
        (run, breaks, is_whole)
    }

    /// Reads cells for as long as they come, and returns how many did. Of a very long line, the
    /// first so many are `taken` for good.
    #[inline]
    fn read_row(
        &mut self,
        cursor: &mut Cursor,
        notation: &Notation,
        run: &mut Run,
        mut taken: Option<&mut usize>,
    ) -> usize {
        let (mut start, mut width) = (cursor.at.bytes, 0);
        loop {
            let (bytes, cells) = self.read_known(cursor.bytes(), width > 0);
            (cursor.at.bytes, width) = (cursor.at.bytes + bytes, width + cells);
            if self.pending.len() >= 1 << 12 {
                self.pack(run);
                // Cells of one byte each can be written again, if the line turns out to be no row.
                let held = cursor.at.bytes - start;
                if let Some(taken) = &mut taken
                    && held > HELD_BYTES
                    && held == width - **taken
                {
                    self.take(cursor, run);
                    (start, **taken) = (0, width);
                }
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
    #[inline]
    fn read_known(&mut self, text: &[u8], is_inside: bool) -> (usize, usize) {
        let (gap, before) = (self.gap.unwrap_or("").as_bytes(), self.pending.len());
        let state = |byte: &u8| Some(self.states[usize::from(*byte)]).filter(|&it| it != UNKNOWN);
        if self.gap == Some("") {
            let [dark, lit] = self.pair;
            let is_cell = |byte: u8| (byte == dark) | (byte == lit);
            let is_long = text.get(8).is_some_and(|&byte| is_cell(byte));
            for block in text.as_chunks::<64>().0.iter().take_while(|_| is_long) {
                if !block.iter().fold(true, |all, &byte| all & is_cell(byte)) {
                    break;
                }
                self.pending.extend(block.iter().map(|&byte| u8::from(byte == lit)));
            }
            self.pending.extend(text[self.pending.len() - before..].iter().map_while(state));
            return (self.pending.len() - before, self.pending.len() - before);
        }
        let first = text.first().filter(|_| !is_inside).and_then(state);
        self.pending.extend(first);
        let start = usize::from(first.is_some());
        if self.gap.is_some() && (is_inside || first.is_some()) {
            let has_gap = |step: &[u8]| step.iter().zip(gap).all(|(byte, wanted)| byte == wanted);
            let steps = text[start..].chunks_exact(gap.len() + 1);
            self.pending
                .extend(steps.map_while(|step| state(&step[gap.len()]).filter(|_| has_gap(step))));
        }
        let cells = self.pending.len() - before;
        (start + (cells - start) * (gap.len() + 1), cells)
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
        let is_fence = !is_inside && text.starts_with("```") && !notation.claims("`");
        (is_expected && !is_fence && !word.is_empty()).then_some(())?;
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
    fn pack(&mut self, run: &mut Run) {
        run.cells.extend(&self.pending);
        self.pending.clear();
    }

    /// Lets go of the text so far.
    fn take(&mut self, cursor: &mut Cursor, run: &mut Run) {
        cursor.commit();
        run.is_taken = true;
        if run.cells.len() > run.cells.most() {
            let problem = Limit::Cells { most: MAX_CELLS }.to_string();
            cursor.lines.abandon(Place::line(run.line).error(problem, "use a smaller board"));
        }
    }

    /// Writes again the first cells of the last line, which were `taken` before it proved no row.
    #[cold]
    fn give_back(&mut self, cursor: &mut Cursor, run: &mut Run, taken: usize) {
        let mut bytes = [0; 256];
        (0..=255).zip(self.states).for_each(|(byte, state)| bytes[usize::from(state)] = byte);
        let cells = run.size.cells()..run.size.cells() + taken;
        match check_growth(0, taken, cursor.number()) {
            _ if cursor.lines.failure.is_some() => {}
            Ok(()) => cursor
                .lines
                .prepend(cells.map(|cell| bytes[usize::from(run.cells.get(cell))]).collect()),
            Err(error) => cursor.lines.abandon(error),
        }
    }
}
