//! After a bad board in a batch, finds where the next one starts.

use super::scan::Scanner;
use super::syntax::symbols;
use super::{Alphabet, GridReader};
use crate::support::error::ReadError;

/// Past this many lines with NUL bytes, the input is binary and not a batch with a blemish.
const MAX_BINARY_LINES: usize = 3;

/// A bad board that goes on for longer than this may never end.
const MAX_SKIPPED_LINES: usize = 1 << 24;

impl GridReader<'_> {
    /// Skips what is left of a board that failed on the current line, after `lines_before` good ones.
    pub(super) fn recover(&mut self, lines_before: usize) -> Result<(), ReadError> {
        let Scanner { mut open, cell_depth, at, .. } = std::mem::take(&mut self.scanner);
        self.note_binary()?;
        if !open.is_empty() {
            // In a list of boards, the outermost list stays open.
            let outer = usize::from(cell_depth == 3 || open.len() == 3);
            let is_nested = cell_depth > 1 || open.len() > 1;
            let Some(at) = self.skip_lists(open.len() - outer, at)? else { return Ok(()) };
            if outer == 1 {
                open.truncate(1);
                (self.scanner.open, self.scanner.at, self.is_mid_line) = (open, at, true);
            }
            if is_nested {
                return Ok(());
            }
        }
        let cells = symbols(self.lines.text(), &Alphabet::new(2, &self.options.custom)).len();
        let text = self.lines.text();
        let has_rows = text.trim_ascii_start().starts_with(b"[[")
            || text.split(|&byte| byte == b'/').count() > 1
                && !text.windows(2).any(|pair| pair == b"//");
        let lines_left = match self.options.size {
            _ if lines_before == 0 && has_rows => 0,
            // The line is nearer to a whole board than to one row.
            Some(size) if lines_before == 0 && 2 * cells >= size.cols + size.cells() => 0,
            Some(size) => size.rows.saturating_sub(lines_before + 1),
            None => usize::MAX,
        };
        for _ in 0..lines_left {
            if !self.skip_line()? {
                break;
            }
        }
        Ok(())
    }

    /// Skips until `depth` lists have closed. Gives the offset after that, unless the paragraph ends first.
    fn skip_lists(
        &mut self,
        mut depth: usize,
        mut from: usize,
    ) -> Result<Option<usize>, ReadError> {
        loop {
            for (at, byte) in self.lines.text().iter().enumerate().skip(from) {
                if depth == 0 {
                    return Ok(Some(at));
                }
                depth =
                    depth + usize::from(b"[{(".contains(byte)) - usize::from(b"]})".contains(byte));
            }
            if depth == 0 {
                return Ok(Some(self.lines.text().len()));
            }
            if !self.skip_line()? {
                return Ok(None);
            }
            from = 0;
        }
    }

    /// Returns false once the paragraph has ended.
    fn skip_line(&mut self) -> Result<bool, ReadError> {
        let is_text =
            self.lines.advance()? && !self.lines.text().iter().all(|byte| b" \t,;".contains(byte));
        self.note_binary()?;
        if self.lines.number() - self.first_line > MAX_SKIPPED_LINES {
            let error = self.start().error(
                "this is no board, and no blank line ends it, so the rest is not read",
                "check that it is the right file",
            );
            return Err(self.lines.abandon(error));
        }
        Ok(is_text)
    }

    fn note_binary(&mut self) -> Result<(), ReadError> {
        self.binary_lines += usize::from(self.lines.text().contains(&0));
        if self.binary_lines > MAX_BINARY_LINES {
            let error = ReadError::unplaced(
                "this is binary data, not text",
                "give a text file, saved as UTF-8",
            );
            return Err(self.lines.abandon(error));
        }
        Ok(())
    }
}
