//! The rules, and how they turn bare cells or a wiring into a puzzle.
//!
//! Invariant: a rule that does not fit the board is an error; none is ever ignored.

use std::sync::Arc;

use super::{Digits, Equations, Pattern, Position, Puzzle, Reach, Shape, Size, Target, Wiring};
use crate::support::error::{Error, Refusal};
use crate::support::gf2::Bits;

pub(crate) const MAX_STATES: u8 = 10;

/// Cells as a file gives them, before any rules.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    pub size: Size,
    pub cells: Digits,
    pub holes: Option<Bits>,
}

impl Board {
    /// The board of this `size` that starts `start` cells in.
    pub fn slice(&self, start: usize, size: Size) -> Self {
        let holes = self.holes.as_ref().map(|holes| holes.slice(start, size.cells()));
        Self {
            size,
            cells: self.cells.slice(start, size.cells()),
            holes: holes.filter(|holes| !holes.is_zero()),
        }
    }
}

/// What wins.
///
/// ```
/// use lightsout::{Goal, Puzzle, Rules};
///
/// let is_won = |goal| Puzzle::from_text(&Rules::default().with_goal(goal), "WW").map(|p| p.is_won());
/// assert!(!is_won(Goal::Off)?);
/// assert!(is_won(Goal::On)? && is_won(Goal::Same)? && is_won(Goal::State(1))?);
/// assert!(!is_won(Goal::Board("WB".parse()?))?);
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Goal {
    /// Every light in state 0.
    Off,
    /// Every light in the highest state.
    On,
    /// Every light in this state.
    State(u8),
    /// Every light in one state, whichever is cheapest.
    Same,
    /// The lights of this puzzle, whose rules do not matter.
    Board(Puzzle),
}

/// How presses work, and what wins. The default is the classic game.
///
/// ```
/// use lightsout::{Goal, Puzzle, Rules, Shape};
///
/// let rules = Rules::default()
///     .with_states(3)?
///     .with_pattern("x")?
///     .with_shape(Shape::Torus)
///     .with_goal(Goal::Same)
///     .with_broken_button(2, 2);
/// let mut puzzle = Puzzle::dark(&rules, 3, 4)?;
///
/// puzzle.press(1, 1)?;
/// assert_eq!(puzzle.to_string(), "1000\n0101\n0101\n");
/// assert!(puzzle.press(2, 2).is_err());
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rules {
    // `None` means that nobody has said, so that a puzzle file may.
    pub(crate) shape: Option<Shape>,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) states: Option<u8>,
    pub(crate) goal: Option<Goal>,
    pub(crate) broken: Vec<Position>,
}

impl Goal {
    /// The goals that have names.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "off" => Some(Self::Off),
            "on" => Some(Self::On),
            "same" => Some(Self::Same),
            _ => None,
        }
    }
}

impl Rules {
    /// Each light has this many states, from 0, and a press moves it to the next.
    ///
    /// # Errors
    /// Unless there are from 2 to 10.
    pub fn with_states(self, states: u8) -> Result<Self, Error> {
        if !(2..=MAX_STATES).contains(&states) {
            return Err(Error::Invalid(format!("there can be from 2 to {MAX_STATES} states")));
        }
        Ok(Self { states: Some(states), ..self })
    }

    /// The cells that a press changes: a name such as `plus` or `x`, or a mask of 0 and 1 around
    /// the press, such as `010/101/010`.
    ///
    /// # Errors
    /// If it is neither. The message lists the names.
    pub fn with_pattern(self, pattern: &str) -> Result<Self, Error> {
        Ok(Self { pattern: Some(pattern.parse()?), ..self })
    }

    /// What the cells lie on.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// What wins.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// One more button that cannot be pressed, though its light still counts.
    #[must_use]
    pub fn with_broken_button(mut self, row: usize, col: usize) -> Self {
        self.broken.push(Position { row, col });
        self
    }

    #[inline]
    pub(crate) fn states(&self) -> u8 {
        self.states.unwrap_or(2)
    }

    /// These rules, and those of `others` on which these are silent.
    pub(crate) fn or(&self, others: Self) -> Self {
        Self {
            shape: self.shape.or(others.shape),
            pattern: self.pattern.clone().or(others.pattern),
            states: self.states.or(others.states),
            goal: self.goal.clone().or(others.goal),
            broken: if self.broken.is_empty() { others.broken } else { self.broken.clone() },
        }
    }

    /// Just the rules that say how a board is written.
    pub(crate) fn notation(&self) -> Self {
        Self { states: self.states, ..Self::default() }
    }

    /// The puzzle whose cells are all in one state.
    pub(crate) fn uniform(&self, size: Size, state: u8) -> Result<Puzzle, Error> {
        if self.states() > 2 {
            Equations::check_cells(size.cells())?;
        }
        self.apply(Board {
            size,
            cells: Digits::filled(self.states(), size.cells(), state),
            holes: None,
        })
    }

    #[inline]
    pub(crate) fn apply(&self, Board { size, cells, holes }: Board) -> Result<Puzzle, Error> {
        let wiring = if holes.is_none() && !self.rewires() && self.broken.is_empty() {
            Wiring::Plain
        } else {
            let pattern = self.pattern.clone().unwrap_or_default();
            self.wire(
                Reach::Patterned { pattern, wrap: self.shape == Some(Shape::Torus) },
                size,
                holes,
            )?
        };
        self.aim(Puzzle {
            size,
            states: self.states(),
            lights: cells,
            wiring,
            target: Target::All(0),
        })
    }

    /// Completes a puzzle that brings its own wiring and number of states.
    pub(crate) fn apply_wired(
        &self,
        reach: Reach,
        size: Size,
        states: u8,
        lights: Digits,
        target: Target,
    ) -> Result<Puzzle, Error> {
        if self.rewires() {
            return Err(Refusal::OwnWiring.into());
        }
        if self.states.is_some_and(|given| given != states) {
            return Err(Refusal::OwnStates { states }.into());
        }
        if matches!(reach, Reach::Named(_)) && !self.broken.is_empty() {
            return Err(Refusal::NamedButtons.into());
        }
        self.aim(Puzzle { size, states, lights, wiring: self.wire(reach, size, None)?, target })
    }

    #[inline]
    fn rewires(&self) -> bool {
        self.shape.is_some_and(|shape| shape != Shape::Flat) || self.pattern.is_some()
    }

    fn wire(&self, reach: Reach, size: Size, holes: Option<Bits>) -> Result<Wiring, Error> {
        let locate = |&position: &Position| {
            let (Position { row, col }, Size { rows, cols }) = (position, size);
            size.index(position).ok_or(Refusal::BrokenOffBoard { row, col, rows, cols })
        };
        Ok(Wiring::new(reach, holes, self.broken.iter().map(locate).collect::<Result<_, _>>()?))
    }

    #[inline]
    fn aim(&self, mut puzzle: Puzzle) -> Result<Puzzle, Error> {
        puzzle.target = match &self.goal {
            None => return Ok(puzzle),
            Some(Goal::Off) => Target::All(0),
            Some(Goal::On) => Target::All(puzzle.states - 1),
            Some(Goal::State(state)) => Target::All(check_state(*state, puzzle.states)?),
            Some(Goal::Same) => Target::Same,
            Some(Goal::Board(goal)) => Target::Exactly(Arc::new(fit_goal(goal, &puzzle)?)),
        };
        Ok(puzzle)
    }
}

pub(super) fn check_state(state: u8, states: u8) -> Result<u8, Refusal> {
    if state < states { Ok(state) } else { Err(Refusal::NoSuchState { state, states }) }
}

fn fit_goal(goal: &Puzzle, puzzle: &Puzzle) -> Result<Digits, Refusal> {
    if goal.size != puzzle.size {
        let [goal, board] = [goal, puzzle].map(|either| (either.rows(), either.cols()));
        return Err(Refusal::GoalSize { goal, board });
    }
    let stray_hole = || goal.wiring.holes()?.iter_ones().find(|&cell| !puzzle.wiring.is_hole(cell));
    let lit_hole = || puzzle.wiring.holes()?.iter_ones().find(|&cell| goal.lights.get(cell) != 0);
    if let Some(cell) = stray_hole().or_else(lit_hole) {
        let Position { row, col } = goal.size.position(cell);
        return Err(Refusal::GoalHole { row, col });
    }
    if goal.states == puzzle.states {
        return Ok(goal.lights.clone());
    }
    goal.lights.iter().try_for_each(|state| check_state(state, puzzle.states).map(drop))?;
    Ok(Digits::collect(puzzle.states, goal.lights.iter()))
}
