//! Rows of cells as characters, fast enough for a billion of them.

use std::io::{self, Write};

use super::{Digits, Puzzle, Size};
use crate::support::gf2::Bits;

/// The characters for the values from 0 up.
pub(crate) type Symbols = &'static [u8];
pub(crate) const DIGITS: Symbols = b"0123456789";

/// Bytes gathered before each write.
pub(crate) const BLOCK: usize = 1 << 16;

pub(crate) struct Drawing<'a> {
    values: &'a Digits,
    pub size: Size,
    symbols: Symbols,
    holes: Option<&'a Bits>,
}

/// How a puzzle's lights are spelt.
pub(crate) fn light_symbols(puzzle: &Puzzle) -> Symbols {
    if puzzle.states == 2 && puzzle.wiring.named_buttons().is_none() { b"BW" } else { DIGITS }
}

impl<'a> Drawing<'a> {
    /// A state for each light.
    pub fn lights(puzzle: &'a Puzzle, values: &'a Digits) -> Self {
        Self {
            values,
            size: puzzle.size,
            symbols: light_symbols(puzzle),
            holes: puzzle.wiring.holes(),
        }
    }

    /// A count for each button.
    pub fn presses(puzzle: &'a Puzzle, values: &'a Digits) -> Self {
        Self { values, size: puzzle.button_size(), symbols: DIGITS, holes: puzzle.wiring.holes() }
    }

    pub fn in_symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    pub fn symbol(&self, cell: usize) -> char {
        let is_hole = self.holes.is_some_and(|holes| holes.get(cell));
        if is_hole { '_' } else { self.symbols[usize::from(self.values.get(cell))].into() }
    }

    /// A line for each row.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_framed(b"\n", b"\n", out)
    }

    /// A JSON list with a string for each row.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[\"")?;
        self.write_framed(b"\",\"", b"\"]", out)
    }

    /// The top left corner, with spaces between the cells, for people.
    pub fn write_spaced(&self, limit: Size, out: &mut dyn Write) -> io::Result<()> {
        let Size { rows, cols } = self.size;
        for row in 0..rows.min(limit.rows) {
            let line: String = (0..cols.min(limit.cols))
                .flat_map(|col| [' ', self.symbol(row * cols + col)])
                .collect();
            writeln!(out, " {line}{}", if cols > limit.cols { " …" } else { "" })?;
        }
        if rows > limit.rows || cols > limit.cols {
            writeln!(out, "  (the top left corner of {rows} rows and {cols} columns)")?;
        }
        Ok(())
    }

    fn write_framed(&self, between: &[u8], end: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let Size { rows, cols } = self.size;
        let packed = self.values.bits().filter(|_| self.holes.is_none());
        let mut block = Vec::with_capacity((rows * (cols + 3)).min(BLOCK) + 128);
        for row in 0..rows {
            for start in (row * cols..(row + 1) * cols).step_by(64) {
                let count = ((row + 1) * cols - start).min(64);
                match packed {
                    Some(bits) => spell(bits.word_at(start), count, self.symbols, &mut block),
                    None => {
                        block.extend((start..start + count).map(|cell| self.symbol(cell) as u8))
                    }
                }
                if block.len() >= BLOCK {
                    out.write_all(&block)?;
                    block.clear();
                }
            }
            block.extend(if row + 1 < rows { between } else { end });
        }
        out.write_all(&block)
    }
}

/// Appends a character for each of the lowest `count` bits, eight at a time.
#[inline]
fn spell(word: u64, count: usize, symbols: Symbols, text: &mut Vec<u8>) {
    /// For each byte, its bits as the low bits of eight bytes.
    static SPREAD: [u64; 256] = {
        let (mut table, mut byte) = ([0; 256], 1);
        while byte < 256 {
            table[byte] = table[byte / 2] << 8 | (byte & 1) as u64;
            byte += 1;
        }
        table
    };
    let (all_dark, change) =
        (u64::from_le_bytes([symbols[0]; 8]), u64::from(symbols[0] ^ symbols[1]));
    let eights = word
        .to_le_bytes()
        .map(|byte| (all_dark ^ (SPREAD[usize::from(byte)] * change)).to_le_bytes());
    text.extend_from_slice(eights.as_flattened());
    text.truncate(text.len() - (64 - count));
}
