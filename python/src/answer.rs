//! What a search found.
//!
//! Nothing is converted until it is asked for, which keeps a loop of small solves quick.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use lightsout::{SatStats, Status};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::puzzle::Puzzle;
use crate::{Place, from_zero};

const MAX_LISTED_BYTES: usize = 1 << 29;

#[pyclass(frozen)]
pub struct Answer {
    pub answer: lightsout::Answer,
    pub puzzle: Arc<lightsout::Puzzle>,
    pub sat_stats: Option<SatStats>,
}

#[pymethods]
impl Answer {
    fn puzzle(&self) -> Puzzle {
        Puzzle(self.puzzle.clone())
    }

    fn status(&self) -> &'static str {
        match self.answer.status() {
            Status::Optimal => "optimal",
            Status::Unsolvable => "unsolvable",
            _ => "stopped",
        }
    }

    fn presses(&self) -> Option<u64> {
        self.answer.presses()
    }

    fn cost(&self) -> Option<u64> {
        self.answer.cost()
    }

    fn lower_bound(&self) -> u64 {
        self.answer.lower_bound()
    }

    fn moves(&self) -> Vec<Place> {
        self.answer.moves().map(from_zero).collect()
    }

    fn counts(&self) -> Option<Vec<u32>> {
        self.answer.counts()
    }

    /// The solutions, as many as fit in the memory for a list, and whether those are all that there
    /// are.
    fn solutions<'py>(&self, py: Python<'py>) -> PyResult<(Vec<Bound<'py, PyList>>, bool)> {
        // All lists share one tuple for each button, so a move takes only a pointer.
        let each = size_of::<usize>() * self.answer.presses().unwrap_or(0) as usize + 64;
        let (mut tuples, mut lists) = (HashMap::new(), Vec::new());
        let mut solutions = self.answer.solutions();
        for moves in solutions.by_ref().take(MAX_LISTED_BYTES / each + 1) {
            py.check_signals()?;
            let list = PyList::empty(py);
            for place in moves {
                list.append(match tuples.entry(place) {
                    Entry::Occupied(known) => &*known.into_mut(),
                    Entry::Vacant(new) => new.insert(from_zero(place).into_pyobject(py)?),
                })?;
            }
            lists.push(list);
        }
        Ok((lists, self.answer.has_all_solutions() && solutions.next().is_none()))
    }

    /// Each cell of the witness, with its weight.
    fn witness(&self) -> Vec<(Place, u8)> {
        let weighted = |(row, col, weight)| (from_zero((row, col)), weight);
        self.answer.witness_weights().map(weighted).collect()
    }

    /// Each cell that may have been copied wrong, with the state that it should have.
    fn fixes(&self) -> Vec<(Place, u8)> {
        let fix = |(row, col, steps)| {
            let state = (self.puzzle.cell(row, col)? + steps) % self.puzzle.states();
            Some((from_zero((row, col)), state))
        };
        self.answer.fixes().filter_map(fix).collect()
    }

    fn sat_stats<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(stats) = &self.sat_stats else { return Ok(None) };
        let SatStats { xor, card, search, presolve, vars, clauses, calls, conflicts, .. } = *stats;
        let fields = PyDict::new(py);
        for (name, choice) in
            [("xor", xor), ("card", card), ("search", search), ("presolve", presolve)]
        {
            fields.set_item(name, choice)?;
        }
        for (name, count) in [("vars", vars), ("clauses", clauses), ("calls", calls)] {
            fields.set_item(name, count)?;
        }
        fields.set_item("conflicts", conflicts).map(|()| Some(fields))
    }

    /// The picture, or `None` if the board is too large to draw.
    fn to_svg(&self) -> Option<String> {
        self.puzzle.to_svg(Some(&self.answer)).ok()
    }
}
