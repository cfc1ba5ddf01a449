//! States and goals that are typed in place, as the value of an option.
//!
//! Invariant: cells are a goal only if they fill the board exactly.

use std::sync::Arc;

use itertools::Itertools;

use super::drawing::Spelling;
use super::rules::fit_goal;
use super::{Puzzle, Rules, Symbols, Target};
use crate::support::error::{Error, Refusal};

impl Rules {
    /// The state that `text` is: a symbol, or a number. If some symbols are numbers, a number that is
    /// none of them is a mistake, and not a state's index.
    pub(crate) fn state_of(&self, text: &str, states: u8) -> Option<u8> {
        let symbols = self.symbols.as_ref();
        let number = text.parse().ok().filter(|_| !symbols.is_some_and(Symbols::has_numbers));
        symbols
            .and_then(|symbols| symbols.state_of(text))
            .or(number)
            .filter(|&state| state < states)
    }

    /// The states in a row that is typed in place, as `101`, `WBW`, `#.#` or `red,blue`. A single
    /// word is one state if there `is_one_cell`. The error is the word that is no state.
    pub(super) fn states_in<'t>(
        &self,
        row: &'t str,
        states: u8,
        is_one_cell: bool,
    ) -> Result<Vec<u8>, &'t str> {
        let is_gap = |c: char| c.is_whitespace() || ",[]".contains(c);
        let mut words = row.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
        if let [run] = words[..]
            && !is_one_cell
        {
            words = Spelling::of_counts(2).split(run).collect();
        }
        let built_in = |word: &str| {
            let state =
                [["B", "b", "."], ["W", "w", "#"]].iter().position(|all| all.contains(&word));
            state.filter(|_| states == 2 && self.symbols.is_none()).map(|state| state as u8)
        };
        let state = |word| {
            self.state_of(word, states)
                .or(built_in(word))
                .or((word == "_").then_some(Puzzle::HOLE))
                .ok_or(word)
        };
        words.into_iter().map(state).collect()
    }

    /// The goal that `text` is: a state, or cells that fill the board. `01` is cells if it can be.
    pub(super) fn typed_goal(&self, text: &str, puzzle: &Puzzle) -> Result<Target, Error> {
        let state = self.state_of(text, puzzle.states).map(Target::All);
        let has_leading_zero = text.len() > 1
            && text.starts_with('0')
            && self.symbols.as_ref().is_none_or(|all| all.state_of(text).is_none());
        match (state, self.typed_rows(text, puzzle)) {
            (Some(state), rows) if !has_leading_zero || rows.is_none() => Ok(state),
            (_, Some(rows)) => {
                let notation =
                    Self { states: Some(puzzle.states), shape: puzzle.shape(), ..Self::default() };
                Ok(Target::Exactly(Arc::new(fit_goal(
                    &Puzzle::from_cells(&notation, &rows)?,
                    puzzle,
                )?)))
            }
            _ => Err(Refusal::NoSuchGoal.into()),
        }
    }

    /// Rows with `/` between them, or one run of cells, if they have a state for each place.
    fn typed_rows(&self, text: &str, puzzle: &Puzzle) -> Option<Vec<Vec<u8>>> {
        let lengths = (0..puzzle.size.rows).map(|row| puzzle.row_len(row));
        let read = |row, length| {
            self.states_in(row, puzzle.states, length == 1).ok().filter(|it| it.len() == length)
        };
        if text.split('/').count() == puzzle.size.rows {
            return text.split('/').zip(lengths).map(|(row, length)| read(row, length)).collect();
        }
        let mut cells = read(text, lengths.clone().sum())?.into_iter();
        Some(lengths.map(|length| cells.by_ref().take(length).collect()).collect())
    }
}
