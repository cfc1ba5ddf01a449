//! Rows of cells as characters, fast enough for a billion of them.

use std::borrow::Cow;
use std::io::{self, Write};

use itertools::{Either, Itertools};

use super::{Digits, Hex, Puzzle, Size, Symbols};
use crate::support::gf2::Bits;

/// How many bytes are gathered before each write.
pub(crate) const BLOCK: usize = 1 << 16;

/// How the values from 0 up are written.
#[derive(Clone, Copy)]
pub(crate) enum Spelling<'a> {
    /// One character for each value.
    Bytes(&'static [u8]),
    /// Each value as a number, but with this text for zero.
    Numbers(&'static str),
    Named(&'a Symbols),
}

impl<'a> Spelling<'a> {
    /// The spelling of a puzzle's lights. `is_named` says that the puzzle is no grid.
    pub fn of_lights(states: u8, symbols: Option<&'a Symbols>, is_named: bool) -> Self {
        match symbols {
            Some(symbols) => Self::Named(symbols),
            None if states == 2 && !is_named => Self::Bytes(b"BW"),
            None => Self::of_counts(states),
        }
    }

    pub fn of_counts(states: u8) -> Self {
        if states <= 10 { Self::Bytes(b"0123456789") } else { Self::Numbers("0") }
    }

    /// The spelling of a witness or a quiet pattern, in which only some cells matter.
    pub fn of_marks(states: u8) -> Self {
        match states {
            2 => Self::Bytes(b".#"),
            3..=10 => Self::Bytes(b".123456789"),
            _ => Self::Numbers("."),
        }
    }

    pub fn symbol(self, value: u8) -> Cow<'a, str> {
        match self {
            Self::Bytes(bytes) => String::from_utf8_lossy(&bytes[value.into()..=value.into()]),
            Self::Numbers(zero) if value == 0 => zero.into(),
            Self::Numbers(_) => value.to_string().into(),
            Self::Named(symbols) => symbols.all()[usize::from(value)].as_str().into(),
        }
    }

    pub fn value_of(self, symbol: &str) -> Option<u8> {
        match self {
            Self::Bytes(bytes) => {
                bytes.iter().position(|&byte| [byte] == symbol.as_bytes()).map(|at| at as u8)
            }
            Self::Numbers(_) => symbol.parse().ok().filter(|&value| value != Puzzle::HOLE),
            Self::Named(symbols) => symbols.state_of(symbol),
        }
    }

    /// Whether cells need spaces between them.
    pub fn is_spaced(self) -> bool {
        match self {
            Self::Bytes(_) => false,
            Self::Numbers(_) => true,
            Self::Named(symbols) => symbols.are_long(),
        }
    }

    /// Splits a row in this spelling into its cells.
    pub fn split(self, row: &str) -> impl Iterator<Item = &str> {
        match self.is_spaced() {
            true => Either::Left(row.split_whitespace()),
            false => Either::Right(
                row.matches(|c: char| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}')),
            ),
        }
    }
}

pub(crate) struct Drawing<'a> {
    values: &'a Digits,
    pub size: Size,
    pub spelling: Spelling<'a>,
    holes: Option<&'a Bits>,
    hex: Option<&'a Hex>,
}

impl<'a> Drawing<'a> {
    /// The drawing of a state for each light.
    pub fn lights(puzzle: &'a Puzzle, values: &'a Digits) -> Self {
        let spelling = Spelling::of_lights(
            puzzle.states,
            puzzle.symbols.as_ref(),
            puzzle.wiring.named_buttons().is_some(),
        );
        Self {
            values,
            size: puzzle.size,
            spelling,
            holes: puzzle.wiring.holes(),
            hex: puzzle.wiring.hex(),
        }
    }

    /// The drawing of a count for each button.
    pub fn presses(puzzle: &'a Puzzle, values: &'a Digits) -> Self {
        Self {
            size: puzzle.button_size(),
            spelling: Spelling::of_counts(puzzle.states),
            ..Self::lights(puzzle, values)
        }
    }

    pub fn in_marks(self, states: u8) -> Self {
        Self { spelling: Spelling::of_marks(states), ..self }
    }

    pub fn symbol(&self, cell: usize) -> Cow<'a, str> {
        let is_hole = self.holes.is_some_and(|holes| holes.get(cell));
        if is_hole { "_".into() } else { self.spelling.symbol(self.values.get(cell)) }
    }

    pub fn symbols_in(&self, row: usize) -> impl Iterator<Item = Cow<'a, str>> {
        let places = self.hex.map_or(self.size.cols, |hex| hex.lengths[row]);
        (0..places).map(move |col| self.symbol(row * self.size.cols + col))
    }

    /// A row without any indentation.
    fn bare_row(&self, row: usize) -> String {
        self.symbols_in(row).join(if self.spelling.is_spaced() { " " } else { "" })
    }

    /// A row as text shows it: in a hexagon, centred.
    pub fn row(&self, row: usize) -> String {
        self.hex.map_or_else(
            || self.bare_row(row),
            |hex| " ".repeat(hex.indent(row)) + &self.symbols_in(row).join(" "),
        )
    }

    /// Writes a line for each row.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match (self.spelling, self.hex) {
            (Spelling::Bytes(symbols), None) => self.write_framed(symbols, b"\n", b"\n", out),
            _ => (0..self.size.rows).try_for_each(|row| writeln!(out, "{}", self.row(row))),
        }
    }

    /// Writes a JSON list with a string for each row.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        match (self.spelling, self.hex) {
            (Spelling::Bytes(symbols), None) => out
                .write_all(b"[\"")
                .and_then(|()| self.write_framed(symbols, b"\",\"", b"\"]", out)),
            _ => Ok(serde_json::to_writer(
                out,
                &(0..self.size.rows).map(|row| self.bare_row(row)).collect_vec(),
            )?),
        }
    }

    /// Writes the top left corner for people, with spaces between the cells.
    pub fn write_spaced(&self, limit: Size, out: &mut dyn Write) -> io::Result<()> {
        let Size { rows, cols } = self.size;
        let width = if matches!(self.spelling, Spelling::Numbers(_)) { 2 } else { 1 };
        for row in 0..rows.min(limit.rows) {
            let indent = self
                .hex
                .filter(|_| cols <= limit.cols)
                .map_or(0, |hex| hex.indent(row) * (width + 1) / 2);
            let line = self
                .symbols_in(row)
                .take(limit.cols)
                .map(|symbol| format!(" {symbol:>width$}"))
                .join("");
            writeln!(out, " {:indent$}{line}{}", "", if cols > limit.cols { " …" } else { "" })?;
        }
        if rows > limit.rows || cols > limit.cols {
            writeln!(out, "  (the top left corner of {rows} rows and {cols} columns)")?;
        }
        Ok(())
    }

    fn write_framed(
        &self,
        symbols: &[u8],
        between: &[u8],
        end: &[u8],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Size { rows, cols } = self.size;
        let packed = self.values.bits().filter(|_| self.holes.is_none());
        let mut block = Vec::with_capacity((rows * (cols + 3)).min(BLOCK) + 128);
        for row in 0..rows {
            for start in (row * cols..(row + 1) * cols).step_by(64) {
                let count = ((row + 1) * cols - start).min(64);
                match packed {
                    Some(bits) => spell(bits.word_at(start), count, symbols, &mut block),
                    None => block.extend((start..start + count).map(|cell| {
                        if self.holes.is_some_and(|holes| holes.get(cell)) {
                            b'_'
                        } else {
                            symbols[usize::from(self.values.get(cell))]
                        }
                    })),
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
fn spell(word: u64, count: usize, symbols: &[u8], text: &mut Vec<u8>) {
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
