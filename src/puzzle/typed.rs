//! States and goals that are written as text, in an option, a JSON field or a TOML file.

use std::sync::Arc;

use itertools::Itertools;

use super::drawing::Spelling;
use super::fields::{Cells, states_of};
use super::options::GoalFiles;
use super::rules::fit_goal;
use super::{Goal, Puzzle, Rules, Symbols, Target};
use crate::support::error::{Error, Refusal};

fn named_target(name: &str, states: u8) -> Option<Target> {
    let named = [("off", Target::All(0)), ("on", Target::All(states - 1)), ("same", Target::Same)];
    named.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, target)| target)
}

impl Rules {
    /// The state that `text` is: a symbol, or a number. If some symbols are numbers, a number that is
    /// none of them is a mistake, and not a state's index.
    pub(crate) fn state_of(&self, text: &str, states: u8) -> Option<u8> {
        let symbols = self.symbols.as_ref();
        // With a leading zero, digits are cells.
        let is_number = text == "0" || text.starts_with(|c| ('1'..='9').contains(&c));
        let number =
            text.parse().ok().filter(|_| is_number && !symbols.is_some_and(Symbols::has_numbers));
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

    /// The goal that `text` gives: lists of states with `null` for a hole, or a file. Any other text
    /// is left for `target_of`, since its meaning depends on the board.
    pub(super) fn parse_goal(&self, text: &str, goal_files: GoalFiles) -> Result<Goal, Error> {
        if let Ok(cells) = serde_json::from_str::<Cells>(text) {
            return Puzzle::from_cells(&self.notation(), &states_of(&cells)?).map(Goal::Board);
        }
        let file = named_target(text, 2).is_none().then(|| goal_files(text, self)).flatten();
        file.unwrap_or_else(|| Ok(Goal::Symbol(text.into())))
    }

    /// What `text` asks of `puzzle`. It is first a state, then `off`, `on` or `same`, and then cells
    /// that fill the board.
    pub(crate) fn target_of(&self, text: &str, puzzle: &Puzzle) -> Result<Target, Error> {
        let in_any_case = || {
            let symbols = self.symbols.as_ref()?.all();
            symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(text)).map(|at| at as u8)
        };
        let state = self.state_of(text, puzzle.states).or_else(in_any_case).map(Target::All);
        if let Some(target) = state.or_else(|| named_target(text, puzzle.states)) {
            return Ok(target);
        }
        let rows = self.typed_rows(text, puzzle).ok_or(Refusal::NoSuchGoal)?;
        let notation =
            Self { states: Some(puzzle.states), shape: puzzle.shape(), ..Self::default() };
        Ok(Target::Exactly(Arc::new(fit_goal(&Puzzle::from_cells(&notation, &rows)?, puzzle)?)))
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
