//! The moves of a puzzle whose buttons have names: a name on each line, or one row of press counts.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Moves, place_of};
use crate::puzzle::drawing::Spelling;
use crate::puzzle::{Button, Puzzle};
use crate::support::error::ReadError;
use crate::support::text::{printable, quoted};

pub(super) struct Names<'p> {
    puzzle: &'p Puzzle,
    buttons: &'p [Button],
    /// The buttons by their names, and by those names as they are printed.
    by_name: FxHashMap<std::borrow::Cow<'p, str>, usize>,
}

fn without_comment(line: &str) -> &str {
    line[..line.find(['#', '%']).into_iter().chain(line.find("//")).min().unwrap_or(line.len())]
        .trim()
}

impl<'p> Names<'p> {
    /// The names of a puzzle's buttons. A grid has none.
    pub fn of(puzzle: &'p Puzzle) -> Option<Self> {
        let buttons = puzzle.wiring.named_buttons()?;
        let printed = buttons.iter().map(|button| printable(&button.name)).zip(0..);
        let exact = buttons.iter().map(|button| button.name.as_str().into()).zip(0..);
        Some(Self { puzzle, buttons, by_name: printed.chain(exact).collect() })
    }

    pub fn find(&self, line: &str) -> Option<usize> {
        let spellings = [line, line.trim(), without_comment(line)];
        spellings.iter().find_map(|name| self.by_name.get(*name).copied())
    }

    /// The presses of these `names`, if each is a button's.
    pub fn press_all<'t>(&self, names: impl Iterator<Item = &'t str>) -> Result<Moves, &'t str> {
        let mut moves = Moves::none(self.puzzle);
        for name in names {
            moves.press(self.puzzle, self.find(name).ok_or(name)?, 1);
        }
        Ok(moves)
    }

    /// Reads the names in `part`, which is a slice of `text`.
    pub fn read(&self, text: &str, part: &str) -> Result<Moves, ReadError> {
        let is_move = |line: &&str| self.find(line).is_some() || !without_comment(line).is_empty();
        let lines = || part.lines().filter(is_move);
        self.press_all(lines()).or_else(|line| {
            let counts = lines().exactly_one().ok().and_then(|line| self.counts_in(line));
            let help =
                format!("write one name on each line, such as {}", quoted(&self.buttons[0].name));
            let unknown = format!("no button is called {}", quoted(line.trim()));
            let counts = counts.ok_or_else(|| place_of(text, line).error(unknown, help))?;
            Moves::of_counts(self.puzzle, counts, || place_of(text, line))
        })
    }

    /// How often each button is pressed, if `line` is a count for each.
    fn counts_in(&self, line: &str) -> Option<Vec<u8>> {
        let line = line.replace([',', ';', '|', '[', ']'], " ");
        let counts = Spelling::of_counts(self.puzzle.states).split(&line).map(str::parse::<u8>);
        counts
            .collect::<Result<Vec<_>, _>>()
            .ok()
            .filter(|counts| counts.len() == self.buttons.len())
    }
}
