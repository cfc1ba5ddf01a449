//! Bytes to lines. It takes LF, CRLF and CR, and UTF-16 with a byte-order mark. What is not UTF-8
//! becomes U+FFFD.
//!
//! Invariant: the source is read only when something that has not arrived is asked for, so a pipe
//! is never waited on early. Only after a CR is one more byte needed, which may be its LF.

use std::io::{ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::support::error::{Place, ReadError};
use crate::support::memory;
use crate::support::text::offset_in;

/// A byte-order mark, which joining two files leaves in the middle of one.
const BOM: &str = "\u{feff}";
/// The most bytes that are read at once.
const CHUNK_BYTES: usize = 1 << 16;
/// The most text that is held for one puzzle. Clean rows are packed as they come, and do not count.
const MAX_TEXT_BYTES: usize = 1 << 28;
/// How much of the start is kept, to tell afterwards what kind of file it was.
const OPENING_BYTES: usize = 1 << 10;

/// A line, or several that belong together.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

impl Line {
    pub fn place(&self, offset: usize) -> Place {
        Place::new(self.number, &self.text, offset)
    }

    /// The place of `part`, which is a slice of this line's text.
    pub fn place_of(&self, part: &str) -> Place {
        self.place(offset_in(&self.text, part))
    }

    /// An error at the start of this line.
    pub fn error(&self, problem: impl Into<String>, help: impl Into<String>) -> ReadError {
        self.place(0).error(problem, help)
    }

    /// Appends the `next` line, unless the two are too large together.
    pub fn append(&mut self, next: &Self) -> Result<(), ReadError> {
        check_growth(self.text.len(), self.text.len() + next.text.len() + 1, next.number)?;
        self.text.extend(["\n", &next.text]);
        Ok(())
    }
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
    let help = "check that it is the right file; only clean rows, such as WBW, may be longer";
    Place::line(line).error(format!("the puzzle is too large: {problem}"), help)
}

pub(super) struct Lines<'a> {
    source: Box<dyn Read + Send + 'a>,
    has_ended: bool,
    /// What has been read and not yet taken is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The number of the line that starts at `start`.
    pub number: usize,
    pub opening: Vec<u8>,
    /// The first line taken that had bytes which are not UTF-8.
    pub undecoded: Option<usize>,
    /// Why the input ended early. To the later stages it merely ends, and the reader reports this.
    pub failure: Option<ReadError>,
}

impl<'a> Lines<'a> {
    pub fn decode(source: impl Read + Send + 'a) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
        let decoded = decoder.build_with_buffer(source, vec![0; CHUNK_BYTES]);
        Self::of_utf8(Box::new(decoded.expect("the buffer has room for a character")))
    }

    pub fn of_text(text: &'a str) -> Self {
        match text.contains(BOM) {
            true => Self::of_utf8(Box::new(std::io::Cursor::new(text.replace(BOM, "")))),
            false => Self::of_utf8(Box::new(text.as_bytes())),
        }
    }

    fn of_utf8(source: Box<dyn Read + Send + 'a>) -> Self {
        Self {
            source,
            has_ended: false,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            number: 1,
            opening: Vec::new(),
            undecoded: None,
            failure: None,
        }
    }

    /// Looks ahead from the first byte that has not been taken.
    #[inline]
    pub fn cursor(&mut self) -> Cursor<'_, 'a> {
        Cursor { lines: self, at: Mark::default() }
    }

    /// The line `index` lines ahead.
    pub fn peek(&mut self, index: usize) -> Option<Line> {
        self.cursor().nth(index)
    }

    /// The next line, if it is one that is wanted.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<Line> {
        self.cursor().line().is_some_and(is_wanted).then(|| self.next())?
    }

    /// Gives back the line that was taken last.
    pub fn put_back(&mut self, line: Line) {
        self.number = line.number;
        self.prepend((line.text + "\n").into_bytes());
    }

    /// Puts `text` before all that has not been taken.
    pub fn prepend(&mut self, text: Vec<u8>) {
        let room = self.start.saturating_sub(text.len())..self.start;
        (self.start, self.end) = (room.start, self.end + text.len() - room.len());
        self.buffer.splice(room, text);
    }

    /// All that is left, as one text.
    pub fn take_rest(&mut self, most_bytes: usize) -> Result<Line, ReadError> {
        let mut rest = self.next().unwrap_or_default();
        while rest.text.len() <= most_bytes && self.extend(&mut rest) {}
        if rest.text.len() > most_bytes {
            let problem = format!("the file is longer than {most_bytes} bytes");
            self.abandon(ReadError::unplaced(problem, "check that it is the right file"));
        }
        self.failure.take().map_or(Ok(rest), Err)
    }

    /// Appends the next line to `text`, if there is one and there is room.
    pub fn extend(&mut self, text: &mut Line) -> bool {
        let Some(next) = self.next() else { return false };
        text.append(&next).map_err(|error| self.abandon(error)).is_ok()
    }

    /// Ends the input here, because of `error`.
    pub fn abandon(&mut self, error: ReadError) {
        self.close();
        self.failure = Some(error);
    }

    pub fn close(&mut self) {
        (self.has_ended, self.start) = (true, self.end);
    }

    /// Whether reading on would have to wait for the source, if it is a pipe.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.buffer[self.start..self.end].iter().all(u8::is_ascii_whitespace)
    }

    /// Reads more of the source, or returns false at its end.
    fn fill(&mut self) -> bool {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        // Most texts are short, so the buffer starts small.
        let wanted = self.end + (4 * self.buffer.len()).clamp(256, CHUNK_BYTES);
        if !self.has_ended && wanted > self.buffer.len() {
            match check_growth(self.buffer.len(), wanted, self.number) {
                Ok(()) => self.buffer.resize(wanted, 0),
                Err(error) => self.abandon(error),
            }
        }
        while !self.has_ended {
            match self.source.read(&mut self.buffer[self.end..wanted]) {
                Ok(0) => self.has_ended = true,
                Ok(count) if self.accept(count) => return true,
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.abandon(ReadError::unplaced(
                    format!("cannot read it: {error}"),
                    "give a readable text file",
                )),
            }
        }
        false
    }

    /// Takes in `count` bytes that have been read, and returns whether any are not byte-order marks.
    fn accept(&mut self, mut count: usize) -> bool {
        let new = &mut self.buffer[self.end..self.end + count];
        // The decoder gives whole characters, so no mark is cut in two.
        if memchr::memchr(BOM.as_bytes()[0], new).is_some()
            && let Ok(text) = str::from_utf8(new).map(|text| text.replace(BOM, ""))
        {
            count = text.len();
            new[..count].copy_from_slice(text.as_bytes());
        }
        self.end += count;
        count > 0
    }
}

impl Iterator for Lines<'_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let mut cursor = self.cursor();
        let line = cursor.next()?;
        cursor.commit();
        if self.undecoded.is_none() && line.text.contains(char::REPLACEMENT_CHARACTER) {
            self.undecoded = Some(line.number);
        }
        Some(line)
    }
}

/// How far a cursor has gone.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub bytes: usize,
    lines: usize,
}

/// A place ahead in the input. What it passes stays to be read again, unless it is committed.
pub(super) struct Cursor<'l, 'a> {
    pub lines: &'l mut Lines<'a>,
    pub at: Mark,
}

impl Cursor<'_, '_> {
    /// The number of the line that the cursor is in.
    #[inline]
    pub fn number(&self) -> usize {
        self.lines.number + self.at.lines
    }

    /// The bytes that have arrived.
    #[inline]
    pub fn arrived(&self) -> &[u8] {
        self.lines.buffer.get(self.lines.start + self.at.bytes..self.lines.end).unwrap_or_default()
    }

    /// The next bytes, read from the source if need be. There are none only at the end.
    #[inline]
    pub fn bytes(&mut self) -> &[u8] {
        if self.arrived().is_empty() {
            self.lines.fill();
        }
        self.arrived()
    }

    /// The rest of this line, or as many whole characters of it as fit in `most` bytes.
    pub fn text(&mut self, most: usize) -> &str {
        let mut length = 0;
        loop {
            let bytes = &self.arrived()[..self.arrived().len().min(most)];
            let end = memchr::memchr2(b'\n', b'\r', &bytes[length..]);
            length = end.map_or(bytes.len(), |end| length + end);
            if end.is_some() || length == most || !self.lines.fill() {
                let line = self.arrived().get(..length).unwrap_or_default();
                let whole = |cut: std::str::Utf8Error| str::from_utf8(&line[..cut.valid_up_to()]);
                return str::from_utf8(line).or_else(whole).unwrap_or_default();
            }
        }
    }

    /// The rest of this line; `None` at the end of the input.
    pub fn line(&mut self) -> Option<&str> {
        (!self.bytes().is_empty()).then(|| self.text(usize::MAX))
    }

    /// Passes `bytes` that have arrived, in which this many `lines` end.
    #[inline]
    pub fn pass(&mut self, bytes: usize, lines: usize) {
        self.at = Mark { bytes: self.at.bytes + bytes, lines: self.at.lines + lines };
    }

    /// Passes `expected` if that comes next. It is not empty, and has no line end.
    #[inline]
    pub fn eat(&mut self, expected: &str) -> bool {
        let is_next = self.bytes().first() == expected.as_bytes().first()
            && (self.arrived().starts_with(expected.as_bytes())
                || self.text(expected.len()) == expected);
        self.at.bytes += if is_next { expected.len() } else { 0 };
        is_next
    }

    /// Passes any spaces, and then the end of the line if that comes next, as the input's does.
    #[inline]
    pub fn end_line(&mut self) -> bool {
        let start = self.at;
        while self.eat(" ") {}
        let is_end = matches!(self.bytes(), [] | [b'\r' | b'\n', ..]);
        for byte in [b'\r', b'\n'] {
            self.at.bytes += usize::from(self.bytes().first() == Some(&byte));
        }
        self.at = if is_end { Mark { lines: start.lines + 1, ..self.at } } else { start };
        is_end
    }

    /// Takes all that has been passed, for good.
    #[inline]
    pub fn commit(&mut self) {
        let Mark { bytes, lines } = std::mem::take(&mut self.at);
        let Lines { buffer, start, end, opening, .. } = self.lines;
        let taken = &buffer[*start..(*start + bytes).min(*end)];
        if opening.len() < OPENING_BYTES {
            opening.extend(taken.iter().take(OPENING_BYTES - opening.len()));
        }
        *start += taken.len();
        self.lines.number += lines;
    }
}

impl Iterator for Cursor<'_, '_> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let line = Line { number: self.number(), text: self.line()?.into() };
        self.at.bytes += line.text.len();
        (self.end_line() && self.lines.failure.is_none()).then_some(line)
    }
}
