//! A first line that counts the boards of a batch. Too few may mean that two have run together.
//!
//! Only a board that may be two waits for the count, and only so many cells wait.

use std::collections::VecDeque;

use crate::read::entry::Entry;
use crate::read::exact::size::SizeLine;
use crate::support::error::{Place, ReadError};
use crate::support::text::counted;

const MAX_WAITING_CELLS: usize = 1 << 20;

#[derive(Default)]
pub(in crate::read) struct Waiting {
    /// The entries that wait, each with whether it may be two boards.
    entries: VecDeque<(Entry, bool)>,
    cells: usize,
}

fn rows(entry: &Entry) -> Option<usize> {
    entry.puzzle.as_ref().ok().map(|puzzle| puzzle.size.rows)
}

fn cells(entry: &Entry) -> usize {
    entry.puzzle.as_ref().map_or(0, |puzzle| puzzle.size.cells()).max(128)
}

impl Waiting {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Holds an entry back. `is_open_ended` says that only a blank line ended its board.
    pub fn push(&mut self, entry: Entry, is_open_ended: bool) {
        let may_be_two = is_open_ended && rows(&entry) > Some(1);
        self.cells += cells(&entry);
        self.entries.push_back((entry, may_be_two));
    }

    /// The oldest entry, unless it must wait because more boards `are_promised`.
    pub fn release(&mut self, are_promised: bool) -> Option<Entry> {
        let must_wait =
            are_promised && (self.cells <= MAX_WAITING_CELLS || self.entries.len() == 1);
        self.entries.front().filter(|&&(_, may_be_two)| !(may_be_two && must_wait))?;
        self.entries.pop_front().map(|(entry, _)| entry).inspect(|entry| self.cells -= cells(entry))
    }

    /// Checks the count at the end of the input, after `found` boards. If it is wrong, each board that
    /// may be several becomes an error; if there is none such, it gives the error of the count.
    pub fn settle(&mut self, count: &SizeLine, found: usize) -> Option<ReadError> {
        let promised = Some(count.size.rows).filter(|&promised| promised != found)?;
        let problem =
            format!("the first line promises {}, but {found} found", counted(promised, "board"));
        let shortest = self.entries.iter().filter_map(|(entry, _)| rows(entry)).min();
        let is_several = |rows: usize| {
            found == 1
                || Some(rows) > shortest
                || (promised.is_multiple_of(found) && rows.is_multiple_of(promised / found))
        };
        let mut error = Some(count.line.error(&problem, "correct the number"));
        for (entry, _) in self.entries.iter_mut().filter(|(entry, may_be_two)| {
            *may_be_two && promised > found && rows(entry).is_some_and(is_several)
        }) {
            self.cells = self.cells - cells(entry) + 128;
            let help = "put a blank line between boards, or correct the number";
            entry.puzzle = Err(Place::line(entry.line)
                .error(format!("{problem}, so this may be several"), help)
                .into());
            error = None;
        }
        error
    }
}
