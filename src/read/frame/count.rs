//! A first line that counts the boards. Boards are held until it is borne out, as too few of them
//! may mean that two have run together.

use std::collections::VecDeque;

use crate::read::Entry;
use crate::read::trim::size_line::SizeLine;
use crate::support::error::{Place, ReadError};
use crate::support::text::counted;

/// Past this many cells the oldest boards are let go, which keeps memory bounded.
const MAX_HELD_CELLS: usize = 1 << 20;

#[derive(Default)]
pub(in crate::read) struct Held {
    /// Each with its rows, if it may be two boards.
    entries: VecDeque<(Entry, Option<usize>)>,
    cells: usize,
}

fn cells(entry: &Entry) -> usize {
    entry.puzzle.as_ref().map_or(0, |puzzle| puzzle.size.cells()).max(128)
}

impl Held {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn push(&mut self, entry: Entry, may_be_two: bool) {
        let rows = entry.puzzle.as_ref().ok().map(|puzzle| puzzle.size.rows);
        self.cells += cells(&entry);
        self.entries.push_back((entry, rows.filter(|&rows| may_be_two && rows > 1)));
    }

    /// The oldest entry, unless it must wait because the count `is_open`.
    pub fn release(&mut self, is_open: bool) -> Option<Entry> {
        let must_wait = is_open && (self.cells <= MAX_HELD_CELLS || self.entries.len() == 1);
        self.entries.front().filter(|(_, rows)| rows.is_none() || !must_wait)?;
        let (entry, _) = self.entries.pop_front()?;
        self.cells = self.cells.saturating_sub(cells(&entry));
        Some(entry)
    }

    /// At the end of the input, after `found` boards. Turns each board that may be several into an
    /// error, or if there is none such, gives the error of a count that is wrong.
    pub fn settle(&mut self, count: SizeLine, found: usize) -> Option<ReadError> {
        let promised = Some(count.size.rows).filter(|&promised| promised != found)?;
        let problem =
            format!("the first line promises {}, but {found} found", counted(promised, "board"));
        let shortest = self
            .entries
            .iter()
            .filter_map(|(entry, _)| entry.puzzle.as_ref().ok())
            .map(|puzzle| puzzle.size.rows)
            .min();
        let is_several = |rows: usize| {
            let each = promised.checked_div(found).filter(|each| each * found == promised);
            promised > found
                && (found == 1
                    || Some(rows) > shortest
                    || each.is_some_and(|each| rows.is_multiple_of(each)))
        };
        let mut is_explained = false;
        for (entry, _) in self.entries.iter_mut().filter(|(_, rows)| rows.is_some_and(is_several)) {
            let cure = "put a blank line between boards, or correct the number";
            entry.puzzle = Err(Place::line(entry.line)
                .error(format!("{problem}, so this may be several"), cure)
                .into());
            is_explained = true;
        }
        (!is_explained).then(|| count.place.error(problem, "correct the number"))
    }
}
