//! Turns the symbols and punctuation of one line into rows of a draft.
//!
//! A row ends with the list that holds its cells, or with the line if no inner list is open.

use smallvec::SmallVec;

use super::alphabet::Family;
use super::draft::{Complaint, Draft, empty_field};
use super::pack::pack_run;
use super::segment::Segment;
use super::syntax::{Punctuation, is_trailing_comment, punctuation, zero_fraction};
use crate::puzzle::{Digits, Equations, Size};
use crate::read::lines::Lines;
use crate::support::error::ReadError;

/// A list of boards, each a list of rows, each a list of cells.
const MAX_DEPTH: usize = 3;
/// No symbol, nor the start of a comment, is longer than this.
const LOOKAHEAD: usize = 128;

/// Why a line is not cells.
pub(super) enum Miss {
    /// Something that a title or a comment might hold.
    NotCells(ReadError),
    Broken(ReadError),
}

impl From<ReadError> for Miss {
    fn from(error: ReadError) -> Self {
        Self::Broken(error)
    }
}

/// What outlasts a line, as a list may span many.
#[derive(Default)]
pub(super) struct Scanner {
    /// The byte that closes each open list.
    pub open: SmallVec<[u8; 8]>,
    /// How many lists the latest cells were inside.
    pub cell_depth: usize,
    /// Where in the line to go on.
    pub at: usize,
    segment: Segment,
    /// Whether the outermost list has just closed, so that only a terminator may follow.
    is_after_list: bool,
    /// Whether this outermost list holds its cells directly, and has had a line break among them.
    is_wrapped: bool,
}

impl Scanner {
    /// Reads on from `at`. Returns whether it stopped early, at the end of a board in a list of them.
    #[inline]
    pub fn scan(&mut self, lines: &mut Lines, draft: &mut Draft) -> Result<bool, Miss> {
        self.is_after_list = false;
        loop {
            if lines.continues() && self.at + LOOKAHEAD > lines.text().len() {
                check_size(lines, draft)?;
                // What precedes a comment marker matters, so an ASCII byte there stays.
                let kept = usize::from(lines.text()[self.at - 1].is_ascii());
                lines.slide(self.at - kept)?;
                self.at = kept;
            }
            let (text, at) = (lines.text(), self.at);
            if at == text.len()
                || ((!draft.is_empty() || !self.open.is_empty()) && self.is_comment(text, draft))
            {
                break;
            }
            match punctuation(&text[at..]).filter(|_| !draft.alphabet.claims(&text[at..])) {
                None => self.cells(lines, draft)?,
                Some((found, length)) => {
                    self.punctuate(found, lines, draft)?;
                    self.at += length;
                    if draft.is_closed && self.open.len() == 1 && self.cell_depth == MAX_DEPTH {
                        return Ok(true);
                    }
                }
            }
        }
        if self.open.len() <= 1 {
            self.is_wrapped |= self.open.len() == 1 && self.segment.cells == 1;
            self.end_segment(lines, draft)?;
        }
        check_size(lines, draft)?;
        Ok(false)
    }

    /// Takes back a line that turned out to be no row, before which `depth` lists were open.
    pub fn forget_line(&mut self, depth: usize) {
        self.open.truncate(depth);
        self.segment = Segment::default();
    }

    #[inline]
    fn is_comment(&self, text: &[u8], draft: &Draft) -> bool {
        // The caller has judged a marker that starts the line.
        matches!(text[self.at], b'#' | b'%' | b'/')
            && !text[..self.at].iter().all(u8::is_ascii_whitespace)
            && is_trailing_comment(text, self.at, &draft.alphabet)
    }

    /// Reads one cell, and then any run of plain ones.
    #[inline]
    fn cells(&mut self, lines: &Lines, draft: &mut Draft) -> Result<(), Miss> {
        let text = &lines.text()[self.at..];
        if self.is_after_list {
            self.at += 1;
            return if text[0] == b'.' {
                Ok(())
            } else {
                Err(self.not_cells(lines, 1, "there is more after the list", "remove it"))
            };
        }
        if draft.is_closed && self.segment.cells == 0 && self.cell_depth > 1 {
            return Err(self.broken(
                lines,
                ("there is more after the board".into(), "start each board on a new line".into()),
            ));
        }
        let Some((cell, length)) = draft.alphabet.accept(text) else {
            let (problem, cure) = draft.alphabet.reject(text);
            return Err(Miss::NotCells(lines.place(self.at).error(problem, cure)));
        };
        if !draft.is_empty() && self.open.len() != self.cell_depth {
            return Err(self.not_cells(
                lines,
                0,
                "this cell is not nested like those before it",
                "put every row in a list of its own",
            ));
        }
        self.cell_depth = self.open.len();
        draft.push(cell);
        let run = match (&mut draft.cells, draft.alphabet.byte_pair(text[0])) {
            (Digits::Packed(bits), Some(pair)) => pack_run(&text[length..], pair, bits),
            _ => 0,
        };
        if !self.segment.add_cells(1 + run) {
            return Err(self.broken(lines, empty_field()));
        }
        let is_lone_digit = run == 0
            && draft.alphabet.family() == Some(Family::Digits)
            && text[0].is_ascii_digit()
            && !lines.text()[..self.at].last().is_some_and(u8::is_ascii_digit);
        self.at += length + if is_lone_digit { zero_fraction(&text[1..]) } else { run };
        Ok(())
    }

    #[inline]
    fn punctuate(
        &mut self,
        found: Punctuation,
        lines: &Lines,
        draft: &mut Draft,
    ) -> Result<(), Miss> {
        match found {
            Punctuation::Quote | Punctuation::Invisible => {}
            Punctuation::Gap(gap) => self.segment.add_gap(gap),
            Punctuation::Open(_) if self.open.len() == MAX_DEPTH || self.segment.cells > 0 => {
                return Err(self.not_cells(
                    lines,
                    0,
                    "the lists are nested too deeply",
                    "write a list of rows, such as [[1,0],[0,1]]",
                ));
            }
            Punctuation::Open(close) => {
                self.open.push(close);
                (self.segment, self.is_after_list) = (Segment::default(), false);
            }
            // It closes the call that a prefix such as `np.array(` opened.
            Punctuation::Close(b')') if self.is_after_list => {}
            Punctuation::Close(close) if self.open.last() != Some(&close) => {
                return Err(self.not_cells(
                    lines,
                    0,
                    "this bracket closes no list of its kind",
                    "make the brackets match",
                ));
            }
            Punctuation::Close(_) => self.close_list(lines, draft)?,
        }
        Ok(())
    }

    fn close_list(&mut self, lines: &Lines, draft: &mut Draft) -> Result<(), Miss> {
        if self.segment.cells == 0
            && self.open.len() == self.cell_depth
            && self.cell_depth > 1
            && !draft.is_empty()
            && !draft.is_closed
        {
            return Err(self.broken(
                lines,
                ("this row is empty".into(), "give every row the same number of cells".into()),
            ));
        }
        self.end_segment(lines, draft)?;
        self.open.pop();
        self.is_after_list = self.open.is_empty();
        if self.is_after_list && std::mem::take(&mut self.is_wrapped) && self.cell_depth == 1 {
            draft.flatten_column();
        }
        draft.is_closed |= !draft.is_empty() && self.open.len() + 2 == self.cell_depth;
        Ok(())
    }

    #[inline]
    fn end_segment(&mut self, lines: &Lines, draft: &mut Draft) -> Result<(), Miss> {
        let segment = std::mem::take(&mut self.segment);
        if segment.cells == 0 {
            return Ok(());
        }
        // In a list, a leading comma is a matter of style.
        let (depth, is_first) = (self.open.len(), draft.rows == 0);
        let indent = if depth == 0 { segment.indent } else { 0 };
        let rows = segment.into_rows(depth == 1);
        draft
            .add_rows(rows, indent, depth > 1)
            .map_err(|complaint| self.broken(lines, complaint))?;
        // Row separators put a whole board on one line.
        draft.is_closed |= is_first && rows.count > 1 && depth <= 1;
        Ok(())
    }

    #[cold]
    fn broken(&self, lines: &Lines, (problem, cure): Complaint) -> Miss {
        Miss::Broken(lines.place(self.at).error(problem, cure))
    }

    #[cold]
    fn not_cells(&self, lines: &Lines, back: usize, problem: &str, cure: &str) -> Miss {
        Miss::NotCells(lines.place(self.at - back).error(problem, cure))
    }
}

/// Ends the input once a board is past the limit, as it may never end by itself.
#[inline]
fn check_size(lines: &mut Lines, draft: &Draft) -> Result<(), ReadError> {
    let fits = match &draft.cells {
        Digits::Packed(bits) => Size::new(bits.len().max(1), 1).map(drop),
        Digits::Wide(values) => Equations::check_cells(values.len()),
    };
    fits.map_err(|error| {
        lines.abandon(lines.place(0).error(error.to_string(), "use a smaller board"))
    })
}
