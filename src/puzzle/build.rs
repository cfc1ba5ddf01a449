//! Puzzles made by a program, from cells or from a wiring.
//!
//! Every value is checked here, so that nothing below can be handed a bad puzzle.

use std::sync::Arc;

use itertools::Itertools;

use super::rules::check_state;
use super::{Board, Button, Digits, Hex, Puzzle, Reach, Rules, Shape, Size, Target, Wiring};
use crate::support::error::{Error, Refusal};

impl Puzzle {
    /// The value in [`from_cells`](Self::from_cells) for a cell with neither a light nor a button.
    pub const HOLE: u8 = u8::MAX;

    /// The fully lit board on the classic rules.
    ///
    /// ```
    /// assert_eq!(lightsout::Puzzle::all_lit(2, 3)?.to_string(), "WWW\nWWW\n");
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board would have no cells, or more than 2³⁰.
    pub fn all_lit(rows: usize, cols: usize) -> Result<Self, Error> {
        Rules::default().all_lit(Size::new(rows, cols)?)
    }

    /// The board with every light in state 0. For a hexagon or a cube, give its side twice.
    /// [`Rules`] has an example.
    ///
    /// # Errors
    /// If the size is empty or past a limit, or the rules do not fit it.
    pub fn dark(rules: &Rules, rows: usize, cols: usize) -> Result<Self, Error> {
        rules.uniform(Size::new(rows, cols)?, 0)
    }

    /// The board whose lights are in these states, row by row. A hexagon's rows differ in length.
    ///
    /// ```
    /// use lightsout::{Puzzle, Rules};
    ///
    /// let rules = Rules::default().with_states(3)?;
    /// let puzzle = Puzzle::from_cells(&rules, &[[1, 0, 1], [0, Puzzle::HOLE, 0]])?;
    ///
    /// assert_eq!((puzzle.rows(), puzzle.cols(), puzzle.states()), (2, 3, 3));
    /// assert_eq!((puzzle.cell(1, 3), puzzle.cell(2, 2)), (Some(1), None));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows are uneven, a state is too high, or the rules do not fit the board.
    pub fn from_cells(rules: &Rules, rows: &[impl AsRef<[u8]>]) -> Result<Self, Error> {
        let (lengths, states) = (|| rows.iter().map(|row| row.as_ref().len()), rules.states());
        let size = Size::new(rows.len(), lengths().next().unwrap_or(0))?;
        let is_all_states =
            |row: &[u8]| row.len() == size.cols && row.iter().all(|&state| state < states);
        let is_hex = rules.shape == Some(Shape::Hex);
        if !is_hex && rows.iter().map(AsRef::as_ref).all(is_all_states) {
            let mut cells = Digits::empty(states);
            rows.iter().for_each(|row| cells.extend(row.as_ref()));
            return rules.apply(Board::new(size, cells, None));
        }
        let values = || {
            rows.iter().flat_map(AsRef::as_ref).map(|&state| (state != Self::HOLE).then_some(state))
        };
        values().flatten().try_for_each(|state| check_state(state, states).map(drop))?;
        if is_hex {
            return rules.apply(Board::of_hex(Hex::new(lengths().collect())?, states, values())?);
        }
        if let Some((row, found)) = (1..).zip(lengths()).find(|&(_, found)| found != size.cols) {
            return Err(Refusal::RowLength { row, found, expected: size.cols }.into());
        }
        rules.apply(Board::collect(size, states, values()))
    }

    /// A grid whose buttons are each wired in their own way. `reaches` has a list for each cell:
    /// the lights that its button advances. Cells and lights count from 1, in reading order.
    ///
    /// ```
    /// use lightsout::{Puzzle, Rules};
    ///
    /// let reaches = [vec![1, 4], vec![2], vec![3], vec![4]];
    /// let mut puzzle = Puzzle::from_wired_cells(&Rules::default(), &[[1, 0], [0, 1]], reaches)?;
    /// puzzle.press(1, 1)?;
    /// assert!(puzzle.is_won());
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows are uneven or have holes, a state or a light does not exist, there is not one
    /// list for each cell, or the rules give a shape or a pattern.
    pub fn from_wired_cells(
        rules: &Rules,
        rows: &[impl AsRef<[u8]>],
        reaches: impl IntoIterator<Item = Vec<usize>>,
    ) -> Result<Self, Error> {
        // As a wiring of one row it gets the same checks, and then it is laid on the grid.
        let notation = Rules { states: rules.states, ..Rules::default() };
        let Self { size, states, lights, .. } = Self::from_cells(&notation, rows)?;
        let buttons = reaches.into_iter().map(|lights| Button::new("", lights)).collect_vec();
        let cells = rows.iter().flat_map(AsRef::as_ref).copied().collect_vec();
        Self::from_wiring(&notation, &cells, buttons.iter().cloned())?;
        if buttons.len() != size.cells() {
            return Err(Error::Invalid("buttons without names must be one for each cell".into()));
        }
        let lists =
            buttons.into_iter().map(|button| button.lights.into_iter().sorted_unstable().collect());
        rules.apply_wired(Reach::PerCell(lists.collect()), size, states, lights, Target::All(0))
    }

    /// A puzzle that is no grid. Its lights make one row, and so do its buttons: the second
    /// button is pressed as row 1, column 2.
    ///
    /// ```
    /// use lightsout::{Button, Options, Puzzle, Rules, solve};
    ///
    /// let buttons = [
    ///     Button::new("master", [1, 2]).with_cost(5),
    ///     Button::new("left", [1]),
    ///     Button::new("right", [2]),
    /// ];
    /// let puzzle = Puzzle::from_wiring(&Rules::default(), &[1, 1], buttons)?;
    /// let answer = solve(&puzzle, &Options::default())?;
    ///
    /// let names: Vec<_> = answer.moves().flat_map(|(_, col)| puzzle.button_name(col)).collect();
    /// assert_eq!((names, answer.cost()), (vec!["left", "right"], Some(2)));
    /// assert_eq!(answer.cost_lower_bound(), 2);
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are no lights or no buttons, a state or a light does not exist, or the rules are
    /// those of a grid.
    pub fn from_wiring(
        rules: &Rules,
        lights: &[u8],
        buttons: impl IntoIterator<Item = Button>,
    ) -> Result<Self, Error> {
        let (size, states, buttons) =
            (Size::new(1, lights.len())?, rules.states(), buttons.into_iter().collect_vec());
        if buttons.is_empty() {
            return Err(Error::Invalid("a puzzle needs at least one button".into()));
        }
        lights.iter().try_for_each(|&state| check_state(state, states).map(drop))?;
        for (button, Button { lights, steps, .. }) in (1..).zip(&buttons) {
            if !steps.is_empty() && steps.len() != lights.len() {
                return Err(Refusal::StepCount { button }.into());
            }
            let missing = lights.iter().find(|&&light| light >= size.cols);
            if let Some(light) = missing.or_else(|| lights.iter().duplicates().next()) {
                return Err(Refusal::BadLight { button, light: light.wrapping_add(1) }.into());
            }
        }
        let lights = Digits::collect(states, lights.iter().copied());
        rules.apply_wired(Reach::Named(buttons), size, states, lights, Target::All(0))
    }

    /// The same puzzle, with a name for each light. No names at all change nothing.
    pub(crate) fn with_light_names(mut self, names: &[String]) -> Result<Self, Error> {
        let are_fit =
            names.len() == self.size.cells() && names.iter().all(|name| !name.trim().is_empty());
        match &mut self.wiring {
            _ if names.is_empty() => {}
            Wiring::Custom(custom) if are_fit && matches!(custom.reach, Reach::Named(_)) => {
                Arc::make_mut(custom).light_names = names.into();
            }
            _ => {
                return Err(Error::Invalid(
                    "give each light one name, and the buttons names too".into(),
                ));
            }
        }
        Ok(self)
    }
}

impl Button {
    /// A button that advances these lights, which count from 1, at a cost of 1.
    pub fn new(name: impl Into<String>, lights: impl IntoIterator<Item = usize>) -> Self {
        // Light 0 wraps to one that no puzzle has.
        let lights = lights.into_iter().map(|light| light.wrapping_sub(1)).collect();
        Self { name: name.into(), lights, steps: Vec::new(), cost: 1 }
    }

    /// Sets how far the button moves each of its lights, in place of 1. A negative step goes backwards.
    ///
    /// ```
    /// use lightsout::{Button, Puzzle, Rules};
    ///
    /// let rings = Button::new("rings", [1, 2]).with_steps([-1, 2]);
    /// let mut puzzle = Puzzle::from_wiring(&Rules::default().with_states(6)?, &[0, 0], [rings])?;
    /// puzzle.press(1, 1)?;
    /// assert_eq!(puzzle.to_string(), "52\n");
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    #[must_use]
    pub fn with_steps(self, steps: impl IntoIterator<Item = i64>) -> Self {
        Self { steps: steps.into_iter().collect(), ..self }
    }

    /// Sets what each press of the button costs. The least total cost wins, and then the fewest
    /// presses.
    #[must_use]
    pub fn with_cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }
}
