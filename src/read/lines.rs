//! Bytes to lines. It takes LF, CRLF and CR, and UTF-16 with a byte-order mark.
//!
//! Invariant: the source is read only when something that has not arrived is asked for, so a pipe
//! is never waited on early.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::support::error::{Place, ReadError};
use crate::support::memory;

const BUFFER_BYTES: usize = 1 << 16;
/// The most text that is held for one puzzle. Plain rows are packed as they come, and do not count.
const MAX_TEXT_BYTES: usize = 1 << 28;
/// After this many lines with NUL bytes, the input is binary and not a batch with a blemish.
const MAX_BINARY_LINES: usize = 4;
/// How much of the start is kept, to tell afterwards what kind of file it was.
const OPENING_BYTES: usize = 1 << 10;

/// A line, or several that belong together.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// False if it has a NUL, or had bytes that are not UTF-8.
    pub is_text: bool,
}

impl Line {
    pub fn place(&self, offset: usize) -> Place {
        Place::new(self.number, &self.text, offset)
    }

    /// `part` is a slice of its text.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn place_of(&self, part: &str) -> Place {
        self.place(self.offset_of(part))
    }

    /// Itself, for a format in which every character counts.
    pub fn checked(self) -> Result<Self, ReadError> {
        match self.text.find(['\0', char::REPLACEMENT_CHARACTER]).filter(|_| !self.is_text) {
            Some(offset) => Err(not_text(self.place(offset))),
            None => Ok(self),
        }
    }

    pub fn append(&mut self, next: &Self) {
        self.text.extend(["\n", &next.text]);
        self.is_text &= next.is_text;
    }
}

pub(super) fn not_text(place: Place) -> ReadError {
    place.error("this is not text", "give a text file, saved as UTF-8")
}

/// Refuses to let what is held grow from `before` bytes to `after`, if that is past the limit or
/// more than the system grants.
pub(super) fn check_growth(before: usize, after: usize, line: usize) -> Result<(), ReadError> {
    if after > MAX_TEXT_BYTES {
        return Err(too_large(&format!("the limit is {} MB of text", MAX_TEXT_BYTES >> 20), line));
    }
    // Growing a buffer and reading its cells take a few times its size.
    let has_doubled = after.leading_zeros() < before.leading_zeros();
    if has_doubled { check_memory(3 * after, line) } else { Ok(()) }
}

pub(super) fn check_memory(bytes: usize, line: usize) -> Result<(), ReadError> {
    if memory::grant(bytes) < bytes {
        Err(too_large("its text does not fit in memory", line))
    } else {
        Ok(())
    }
}

fn too_large(problem: &str, line: usize) -> ReadError {
    let help = "check that it is the right file; only plain rows, such as WBW, may be longer";
    Place::line(line).error(format!("the puzzle is too large: {problem}"), help)
}

pub(super) struct Lines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    has_ended: bool,
    /// Lines that have been read and not yet taken.
    ahead: VecDeque<Line>,
    /// The number of the next line in the source, and any start of it that was put back.
    number: usize,
    started: Vec<u8>,
    follows_return: bool,
    binary_lines: usize,
    pub opening: Vec<u8>,
    /// Why the input ended early. To the later stages it merely ends, and the reader reports this.
    pub failure: Option<ReadError>,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            source: BufReader::with_capacity(BUFFER_BYTES, Box::new(decoded)),
            has_ended: false,
            ahead: VecDeque::new(),
            number: 1,
            started: Vec::new(),
            follows_return: false,
            binary_lines: 0,
            opening: Vec::new(),
            failure: None,
        }
    }

    /// The line `index` lines ahead.
    pub fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index {
            let line = self.read_line()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(index)
    }

    pub fn put_back(&mut self, line: Line) {
        self.ahead.push_front(line);
    }

    /// All that is left, as one text.
    pub fn take_rest(&mut self, most_bytes: usize) -> Result<Line, ReadError> {
        let mut rest = self.next().unwrap_or_default();
        while rest.text.len() <= most_bytes && self.extend(&mut rest) {}
        if rest.text.len() > most_bytes {
            let problem = format!("the file is longer than {most_bytes} bytes");
            self.abandon(ReadError::unplaced(problem, "check that it is the right file"));
        }
        self.failure.take().map_or(rest.checked(), Err)
    }

    /// Appends the next line to `text`, if there is one and there is room.
    pub fn extend(&mut self, text: &mut Line) -> bool {
        let Some(next) = self.next() else { return false };
        let room =
            check_growth(text.text.len(), text.text.len() + next.text.len() + 1, next.number);
        room.map(|()| text.append(&next)).map_err(|error| self.abandon(error)).is_ok()
    }

    /// Ends the input here, because of `error`.
    pub fn abandon(&mut self, error: ReadError) {
        self.close();
        self.failure = Some(error);
    }

    pub fn close(&mut self) {
        self.source.consume(self.source.buffer().len());
        (self.has_ended, self.ahead, self.started) = (true, VecDeque::new(), Vec::new());
    }

    /// Whether reading on would have to wait for the source, if it is a pipe.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.ahead.is_empty() && self.source.buffer().iter().all(u8::is_ascii_whitespace)
    }

    /// The number of the line that `bytes` starts, unless lines have been read ahead of it.
    #[inline]
    pub fn unread_line(&self) -> Option<usize> {
        (self.ahead.is_empty() && self.started.is_empty()).then_some(self.number)
    }

    /// Some bytes that are not yet part of a line. There are none only at the end.
    #[inline]
    pub fn bytes(&mut self) -> &[u8] {
        if self.source.buffer().is_empty() || self.follows_return {
            self.refill();
        }
        self.source.buffer()
    }

    fn refill(&mut self) {
        while !self.has_ended {
            match self.source.fill_buf() {
                Ok([b'\n', ..]) if self.follows_return => self.source.consume(1),
                Ok(bytes) => {
                    (self.has_ended, self.follows_return) = (bytes.is_empty(), false);
                    return;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => self.abandon(ReadError::unplaced(
                    format!("cannot read it: {error}"),
                    "give a readable text file",
                )),
            }
            self.follows_return = false;
        }
    }

    /// Passes `length` of those bytes, in which so many `lines` end.
    #[inline]
    pub fn consume(&mut self, length: usize, lines: usize) {
        self.follows_return = lines > 0 && self.source.buffer()[..length].ends_with(b"\r");
        self.source.consume(length);
        self.number += lines;
    }

    /// Gives back the start of the current line, which was consumed.
    pub fn unconsume(&mut self, start: Vec<u8>) {
        self.started = start;
    }

    fn read_line(&mut self) -> Option<Line> {
        let (number, mut line) = (self.number, std::mem::take(&mut self.started));
        let mut has_nul = false;
        while let bytes @ [_, ..] = self.bytes() {
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let (part, ends) = (&bytes[..end.unwrap_or(bytes.len())], usize::from(end.is_some()));
            has_nul |= part.contains(&0);
            if let Err(error) = check_growth(line.len(), line.len() + part.len(), number) {
                self.abandon(error);
                return None;
            }
            line.extend_from_slice(part);
            let length = part.len() + ends;
            self.consume(length, ends);
            if end.is_some() || (has_nul && line.len() > BUFFER_BYTES) {
                break;
            }
        }
        if line.is_empty() && self.number == number {
            return None;
        }
        let room = OPENING_BYTES - self.opening.len();
        self.opening.extend(line.iter().chain(b"\n").take(room));
        let (text, is_utf8) = String::from_utf8(line).map_or_else(
            |bad| (String::from_utf8_lossy(bad.as_bytes()).into_owned(), false),
            |text| (text, true),
        );
        let line = Line { number, text, is_text: is_utf8 && !has_nul };
        self.binary_lines += usize::from(has_nul);
        if self.binary_lines > MAX_BINARY_LINES || (has_nul && line.text.len() > BUFFER_BYTES) {
            self.abandon(line.checked().err()?);
            return None;
        }
        Some(line)
    }
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.read_line())
    }
}
