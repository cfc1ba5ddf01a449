//! Bytes to lines, in bounded memory. Takes LF, CRLF and CR, and UTF-16 with a byte-order mark.
//!
//! A very long line comes in pieces. Invariant: the current piece stays in the buffer until the
//! next `advance` or `slide`, so it can be read again and shown in an error.

use std::io::{ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr2;

use crate::support::error::{Place, ReadError};

const PIECE: usize = 1 << 17;
/// The longest line that is skipped, or gathered whole.
const MAX_LINE: usize = 1 << 26;

pub(super) struct Lines<'a> {
    source: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    filled: usize,
    at_end: bool,
    /// The current piece is `buffer[start..end]`.
    start: usize,
    end: usize,
    continues: bool,
    number: usize,
    /// The characters of this line before the current piece.
    skipped: usize,
    is_held: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
        );
        let buffer = vec![0; 4 * PIECE];
        Self {
            source,
            buffer,
            filled: 0,
            at_end: false,
            start: 0,
            end: 0,
            continues: false,
            number: 0,
            skipped: 0,
            is_held: false,
        }
    }

    /// The current line, or the current piece of it.
    #[inline]
    pub fn text(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether the line goes on after `text`.
    #[inline]
    pub fn continues(&self) -> bool {
        self.continues
    }

    /// Whether `text` is the whole line.
    #[inline]
    pub fn is_whole(&self) -> bool {
        !self.continues && self.skipped == 0
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether reading on would have to wait for the source, if it is a pipe.
    #[inline]
    pub fn is_drained(&self) -> bool {
        !self.is_held && self.filled <= self.end + 2
    }

    pub fn place(&self, offset: usize) -> Place {
        Place::new(self.number, self.skipped, self.text(), offset)
    }

    /// Makes the next `advance` stay on this line.
    pub fn hold(&mut self) {
        self.is_held = true;
    }

    /// Moves to the next line. Returns false at the end of the input.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        if std::mem::take(&mut self.is_held) {
            return Ok(true);
        }
        if self.continues {
            self.consume_line(|_| {})?;
        }
        let offset = if self.number == 0 { 0 } else { self.after_break(self.end - self.start)? };
        self.start += offset;
        (self.end, self.skipped) = (self.start, 0);
        self.find_end()?;
        self.number += 1;
        Ok(self.start < self.filled)
    }

    /// If the current line is empty, the bytes after it that have been read already.
    #[inline]
    pub fn after_blank(&self) -> Option<&[u8]> {
        let ahead = (self.start == self.end && !self.is_held && self.number > 0)
            .then(|| &self.buffer[self.end..self.filled])?;
        ahead.strip_prefix(b"\n").or_else(|| ahead.strip_prefix(b"\r\n"))
    }

    /// Passes over `length` of those bytes, which make `lines` whole lines, to another empty line.
    #[inline]
    pub fn jump_to_blank(&mut self, length: usize, lines: usize) {
        self.start += 1 + usize::from(self.buffer[self.start] == b'\r') + length;
        (self.end, self.number) = (self.start, self.number + lines + 1);
    }

    /// Drops the first `count` bytes of the piece, and reads more of the line.
    pub fn slide(&mut self, count: usize) -> Result<(), ReadError> {
        let is_char_start = |byte: &&u8| **byte & 0xc0 != 0x80;
        self.skipped += self.text()[..count].iter().filter(is_char_start).count();
        self.start += count;
        self.find_end()
    }

    /// Hands over the rest of the line, piece by piece.
    pub fn consume_line(&mut self, mut take: impl FnMut(&[u8])) -> Result<(), ReadError> {
        let mut length = 0;
        loop {
            take(self.text());
            length += self.text().len();
            if !self.continues {
                return Ok(());
            }
            if length > MAX_LINE || self.text().contains(&0) {
                return Err(self.abandon(self.place(0).error(
                    "this line is far too long",
                    "give a text file with one row of cells on each line",
                )));
            }
            self.slide(self.text().len())?;
        }
    }

    /// Ends the input here, because of `error`.
    pub fn abandon(&mut self, error: ReadError) -> ReadError {
        (self.at_end, self.continues, self.is_held, self.filled) = (true, false, false, self.end);
        error
    }

    /// The first of the lines ahead, within one piece, for which `judge` has an answer.
    #[inline]
    pub fn peek<T>(
        &mut self,
        mut judge: impl FnMut(&[u8]) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        let mut offset = self.end - self.start;
        while offset < PIECE && !self.continues {
            let from = self.after_break(offset)?;
            offset = from + self.length_from(from)?.0;
            if self.start + from == self.filled {
                break;
            }
            if let Some(verdict) = judge(&self.buffer[self.start + from..self.start + offset]) {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    #[inline]
    fn find_end(&mut self) -> Result<(), ReadError> {
        let length;
        (length, self.continues) = self.length_from(0)?;
        self.end = self.start + length;
        Ok(())
    }

    /// The length of the piece that begins `offset` bytes after `start`, and whether its line goes on.
    #[inline]
    fn length_from(&mut self, offset: usize) -> Result<(usize, bool), ReadError> {
        let mut searched = 0;
        loop {
            let ahead = &self.buffer[self.start + offset..self.filled];
            let ahead = &ahead[..ahead.len().min(PIECE)];
            if let Some(found) = memchr2(b'\n', b'\r', &ahead[searched..]) {
                return Ok((searched + found, false));
            }
            searched = ahead.len();
            if searched == PIECE || !self.refill()? {
                return Ok((searched, searched == PIECE));
            }
        }
    }

    /// The offset past the line break at `offset`.
    #[inline]
    fn after_break(&mut self, offset: usize) -> Result<usize, ReadError> {
        if self.buffer[self.start + offset..self.filled] == *b"\r" {
            self.refill()?;
        }
        Ok(match self.buffer[self.start + offset..self.filled] {
            [] => offset,
            [b'\r', b'\n', ..] => offset + 2,
            _ => offset + 1,
        })
    }

    /// Reads more, moving the current piece to the front if room is short. False at the end.
    #[cold]
    fn refill(&mut self) -> Result<bool, ReadError> {
        if self.buffer.len() - self.filled < PIECE {
            self.buffer.copy_within(self.start..self.filled, 0);
            (self.filled, self.end, self.start) =
                (self.filled - self.start, self.end.saturating_sub(self.start), 0);
        }
        while !self.at_end {
            match self.source.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.at_end = true,
                Ok(count) => {
                    self.filled += count;
                    return Ok(true);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.end = self.end.max(self.start);
                    return Err(self.abandon(ReadError::unplaced(
                        format!("cannot read it: {error}"),
                        "give a readable text file",
                    )));
                }
            }
        }
        Ok(false)
    }
}
