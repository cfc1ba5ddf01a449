//! Bytes to lines, with a look ahead. Takes LF, CRLF and CR, and UTF-16 with a byte-order mark.
//!
//! A very long line comes in pieces, so memory stays bounded. Invariant: the source is read only
//! when a line that has not arrived is asked for, so a pipe is never waited on early.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr2;

use crate::support::error::{Place, ReadError};

const PIECE: usize = 1 << 17;
/// The most that is held to look ahead.
const MAX_AHEAD: usize = 1 << 22;
/// The longest line that is skipped, or gathered whole.
const MAX_LINE: usize = 1 << 26;
/// How much of the start is kept, to tell afterwards what kind of file it was.
const OPENING: usize = 1 << 10;

/// A line, or a piece of one.
#[derive(Clone, Copy, Default)]
pub(super) struct Line<'a> {
    pub text: &'a [u8],
    pub number: usize,
    /// The characters of this line before the piece.
    pub skipped: usize,
    /// Whether the line goes on after the piece.
    pub continues: bool,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn trimmed(self) -> &'a [u8] {
        self.text.trim_ascii()
    }

    pub fn place(self, offset: usize) -> Place {
        Place::new(self.number, self.skipped, self.text, offset)
    }
}

#[derive(Clone)]
struct Piece {
    bytes: Range<usize>,
    number: usize,
    skipped: usize,
    continues: bool,
}

pub(super) struct Lines<'a> {
    /// `None` once it has ended.
    source: Option<Box<dyn Read + Send + 'a>>,
    buffer: Vec<u8>,
    filled: usize,
    /// The pieces that have been found and not yet passed.
    ahead: VecDeque<Piece>,
    /// Where the next one starts.
    next: Piece,
    follows_return: bool,
    pub opening: Vec<u8>,
    /// Why the input ended early. To the stages it merely ends, and the reader reports this.
    pub failure: Option<ReadError>,
}

fn count_chars(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// Where to cut a long line: before a late separator if there is one, so that no word is split.
fn cut(text: &[u8]) -> usize {
    let late = |is_start: fn(u8) -> bool| (PIECE - 128..PIECE).rfind(|&at| is_start(text[at]));
    late(|byte| b" \t,".contains(&byte))
        .or_else(|| late(|byte| byte & 0xc0 != 0x80))
        .unwrap_or(PIECE)
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            source: Some(Box::new(decoded)),
            buffer: vec![0; 1 << 12],
            filled: 0,
            ahead: VecDeque::new(),
            next: Piece { bytes: 0..0, number: 1, skipped: 0, continues: false },
            follows_return: false,
            opening: Vec::new(),
            failure: None,
        }
    }

    /// The line `index` lines ahead. `None` at the end, or beyond a very long line.
    #[inline(always)]
    pub fn peek(&mut self, index: usize) -> Option<Line<'_>> {
        if self.ahead.len() <= index {
            self.look_ahead(index)?;
        }
        let Piece { bytes, number, skipped, continues } = self.ahead[index].clone();
        Some(Line { text: &self.buffer[bytes], number, skipped, continues })
    }

    fn look_ahead(&mut self, index: usize) -> Option<()> {
        while self.ahead.len() <= index {
            let held =
                self.ahead.front().map_or(0, |first| self.next.bytes.start - first.bytes.start);
            if held > MAX_AHEAD || self.ahead.back().is_some_and(|last| last.continues) {
                return None;
            }
            self.find_piece()?;
        }
        Some(())
    }

    /// The piece that `peek(0)` gives, or an empty one at the end.
    #[inline]
    pub fn current(&mut self) -> Line<'_> {
        let number = self.next.number.saturating_sub(1).max(1);
        self.peek(0).unwrap_or(Line { number, ..Line::default() })
    }

    /// Passes the current piece.
    #[inline]
    pub fn advance(&mut self) {
        self.ahead.pop_front();
    }

    /// Whether the last piece passed left its line unfinished.
    #[inline]
    pub fn is_mid_line(&self) -> bool {
        self.ahead.front().unwrap_or(&self.next).skipped > 0
    }

    /// Passes the first `count` bytes of the current piece.
    pub fn advance_within(&mut self, count: usize) {
        let piece = &mut self.ahead[0];
        piece.skipped += count_chars(&self.buffer[piece.bytes.start..][..count]);
        piece.bytes.start += count;
    }

    /// Puts `text`, which is no longer, in place of the current piece.
    pub fn rewrite(&mut self, text: &[u8]) {
        let bytes = &mut self.ahead[0].bytes;
        bytes.end = bytes.start + text.len();
        self.buffer[bytes.clone()].copy_from_slice(text);
    }

    /// Passes what is left of the current line, and hands it over piece by piece.
    #[inline]
    pub fn take_line(&mut self, mut take: impl FnMut(&[u8])) {
        let mut length = 0;
        while let Some(line) = self.peek(0) {
            take(line.text);
            length += line.text.len();
            if !line.continues {
                return self.advance();
            }
            if length > MAX_LINE || line.text.contains(&0) {
                let cure = "give a text file with one row of cells on each line";
                let error = line.place(0).error("this line is far too long", cure);
                return self.abandon(error);
            }
            self.advance();
        }
    }

    #[inline]
    pub fn skip_line(&mut self) {
        self.take_line(|_| ());
    }

    /// Ends the input here, because of `error`.
    pub fn abandon(&mut self, error: ReadError) {
        self.ahead.clear();
        (self.source, self.filled, self.failure) = (None, self.next.bytes.start, Some(error));
    }

    /// Whether reading on would have to wait for the source, if it is a pipe.
    #[inline]
    pub fn is_drained(&self) -> bool {
        let unread =
            &self.buffer[self.ahead.front().unwrap_or(&self.next).bytes.start..self.filled];
        unread.iter().all(u8::is_ascii_whitespace)
    }

    /// For the fast path: the bytes that have arrived and are not yet lines, and their first's number.
    #[inline]
    pub fn unsplit(&mut self) -> Option<(&[u8], usize)> {
        self.pass_line_feed();
        let is_line_start = self.ahead.is_empty() && self.next.skipped == 0;
        is_line_start.then(|| (&self.buffer[self.next.bytes.start..self.filled], self.next.number))
    }

    /// Passes `length` of those bytes, which make `lines` whole lines.
    #[inline]
    pub fn jump(&mut self, length: usize, lines: usize) {
        self.next.bytes.start += length;
        self.next.number += lines;
    }

    #[inline]
    fn pass_line_feed(&mut self) {
        if self.follows_return && self.next.bytes.start < self.filled {
            self.next.bytes.start += usize::from(self.buffer[self.next.bytes.start] == b'\n');
            self.follows_return = false;
        }
    }

    #[inline]
    fn find_piece(&mut self) -> Option<()> {
        let mut searched = 0;
        let (length, continues) = loop {
            self.pass_line_feed();
            let text = &self.buffer[self.next.bytes.start..self.filled];
            let text = &text[..text.len().min(PIECE + 1)];
            match memchr2(b'\n', b'\r', &text[searched..]) {
                Some(found) => break (searched + found, false),
                None if text.len() > PIECE => break (cut(text), true),
                None => searched = text.len(),
            }
            if !self.refill() {
                break (Some(searched).filter(|&length| length > 0)?, false);
            }
        };
        let bytes = self.next.bytes.start..self.next.bytes.start + length;
        self.ahead.push_back(Piece { bytes: bytes.clone(), continues, ..self.next });
        self.next.bytes.start = bytes.end;
        if continues {
            self.next.skipped += count_chars(&self.buffer[bytes]);
        } else {
            self.follows_return = bytes.end < self.filled && self.buffer[bytes.end] == b'\r';
            self.next.bytes.start = self.filled.min(bytes.end + 1);
            (self.next.number, self.next.skipped) = (self.next.number + 1, 0);
        }
        Some(())
    }

    /// Reads more. False at the end.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.source.is_some() && self.filled == self.buffer.len() {
            self.make_room();
        }
        while let Some(source) = &mut self.source {
            match source.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.source = None,
                Ok(count) => {
                    let wanted = count.min(OPENING - self.opening.len());
                    self.opening.extend(&self.buffer[self.filled..][..wanted]);
                    self.filled += count;
                    return true;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    let problem = format!("cannot read it: {error}");
                    self.failure = Some(ReadError::unplaced(problem, "give a readable text file"));
                    self.source = None;
                }
            }
        }
        false
    }

    /// Drops what has been passed. The buffer starts small, as most inputs are.
    fn make_room(&mut self) {
        let passed = self.ahead.front().unwrap_or(&self.next).bytes.start;
        self.buffer.copy_within(passed..self.filled, 0);
        self.filled -= passed;
        for Piece { bytes, .. } in self.ahead.iter_mut().chain([&mut self.next]) {
            *bytes = bytes.start - passed..bytes.end.saturating_sub(passed);
        }
        self.buffer.resize(self.buffer.len().max(2 * self.filled).max(4 * PIECE), 0);
    }

    /// The rest of the input as one text, with as many empty lines first as have been passed.
    pub fn take_document(&mut self, limit: usize) -> Result<String, ReadError> {
        let mut document = "\n".repeat(self.current().number - 1);
        while self.peek(0).is_some() {
            document += &self.take_text()?;
            document.push('\n');
            if document.len() > limit {
                let problem = format!("the file is longer than {limit} bytes");
                return Err(ReadError::unplaced(problem, "check that it is the right file"));
            }
        }
        self.failure.take().map_or(Ok(document), Err)
    }

    /// The whole of the current line, which must be text.
    pub fn take_text(&mut self) -> Result<String, ReadError> {
        let (number, mut line) = (self.current().number, Vec::new());
        self.take_line(|piece| line.extend_from_slice(piece));
        let not_utf8 = str::from_utf8(&line).err().map(|error| error.valid_up_to());
        match memchr::memchr(0, &line).or(not_utf8) {
            None => Ok(String::from_utf8(line).expect("it was just checked")),
            Some(at) => Err(Place::new(number, 0, &line, at)
                .error("this is not text", "give a text file, saved as UTF-8")),
        }
    }
}
