//! A puzzle as a game sees it: look at a cell, press a button, ask whether it is won.

use std::fmt;

use super::drawing::Drawing;
use super::{Digits, Only, Position, Puzzle};
use crate::support::error::{Error, Refusal};

impl Puzzle {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.size.cols
    }

    /// How many places a row has, holes included: the number of columns, except in a hexagon.
    ///
    /// ```
    /// use lightsout::{Puzzle, Rules, Shape};
    ///
    /// let hexagon = Puzzle::dark(&Rules::default().with_shape(Shape::Hex), 2, 2)?;
    /// assert_eq!([1, 2, 3, 4].map(|row| hexagon.places_in(row)), [2, 3, 2, 0]);
    /// assert_eq!(hexagon.to_string(), " B B\nB B B\n B B\n");
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    pub fn places_in(&self, row: usize) -> usize {
        if (1..=self.size.rows).contains(&row) { self.row_len(row - 1) } else { 0 }
    }

    /// How many states each light has.
    pub fn states(&self) -> u8 {
        self.states
    }

    /// The state of a light; `None` for a hole, or off the board.
    pub fn cell(&self, row: usize, col: usize) -> Option<u8> {
        let cell = self.size.index(Position { row, col })?;
        (!self.wiring.is_hole(cell)).then(|| self.lights.get(cell))
    }

    /// The state of each place of each row, with `None` for a hole.
    /// [`RuleFields`](crate::RuleFields) has an example.
    pub fn cells(&self) -> Vec<Vec<Option<u8>>> {
        self.cells_of(&self.lights)
    }

    pub(super) fn cells_of(&self, lights: &Digits) -> Vec<Vec<Option<u8>>> {
        let state = |cell| (!self.wiring.is_hole(cell)).then(|| lights.get(cell));
        let row =
            |row| (0..self.row_len(row)).map(|col| state(row * self.size.cols + col)).collect();
        (0..self.size.rows).map(row).collect()
    }

    /// The name of a button of a puzzle that is no grid, by its column.
    pub fn button_name(&self, col: usize) -> Option<&str> {
        Some(&self.wiring.named_buttons()?.get(col.checked_sub(1)?)?.name)
    }

    /// The name of a light, by its column, if a file names its lights or the puzzle is a graph.
    ///
    /// ```
    /// let puzzle: lightsout::Puzzle = "[lights]\ndoor = true\n[buttons]\nlever = ['door']".parse()?;
    /// assert_eq!((puzzle.light_name(1), puzzle.button_name(1)), (Some("door"), Some("lever")));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    pub fn light_name(&self, col: usize) -> Option<&str> {
        match self.wiring.vertices() {
            Some(_) => self.button_name(col),
            None => Some(self.wiring.light_names().get(col.checked_sub(1)?)?),
        }
    }

    /// The names of the lights, if they have any.
    pub(crate) fn light_names(&self) -> Vec<&str> {
        (1..).map_while(|col| self.light_name(col)).collect()
    }

    /// Presses a button once.
    ///
    /// ```
    /// let mut puzzle: lightsout::Puzzle = "WW\nWB".parse()?;
    /// puzzle.press(1, 1)?;
    /// assert!(puzzle.is_won());
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no working button there, or [`Only`](crate::Only) does not allow it now. The
    /// puzzle is then unchanged.
    pub fn press(&mut self, row: usize, col: usize) -> Result<(), Error> {
        let button = self.button_at(row, col).ok_or(Refusal::NoButton { row, col })?;
        if !self.allows(&self.lights, button, 0) {
            return Err(
                Refusal::NotAllowed { row, col, is_lit: self.lights.get(button) == 1 }.into()
            );
        }
        let mut lights = std::mem::replace(&mut self.lights, Digits::filled(self.states, 0, 0));
        self.press_once(&mut lights, button);
        (self.lights, self.only) = (lights, self.only.map(Only::next));
        Ok(())
    }

    /// Whether the lights meet the goal.
    pub fn is_won(&self) -> bool {
        self.wins(&self.lights)
    }
}

/// The lights, a line for each row: `B` and `W`, or numbers with more states, or the rules'
/// symbols, and `_` for a hole.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        Drawing::lights(self, &self.lights).write(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
