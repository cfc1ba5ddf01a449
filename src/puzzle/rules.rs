//! The rules, and how they turn bare cells or a wiring into a puzzle.
//!
//! A rule that does not fit the board is an error; none is ever ignored.

use std::sync::Arc;

use super::{
    Board, Cube, Digits, Equations, Game, Hex, Only, Pattern, Position, Puzzle, Reach, Shape, Size,
    Symbols, Target, Wiring,
};
use crate::support::error::{Error, Refusal};
use crate::support::gf2::Bits;

pub(crate) const MAX_STATES: u8 = 64;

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
    /// The goal that this text names: one of the rules' symbols, a number, `off`, `on`, `same`, or
    /// cells that fill the board, as in `101/000`.
    Symbol(String),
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
    // `None` means that the rule was not given, so that a puzzle file may give it.
    pub(crate) shape: Option<Shape>,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) states: Option<u8>,
    /// A symbol for each state.
    pub(crate) symbols: Option<Symbols>,
    pub(crate) goal: Option<Goal>,
    pub(crate) only: Option<Only>,
    pub(crate) broken: Vec<Position>,
    /// The named game, which is kept for its size. Its rules are among the others already.
    pub(crate) game: Option<Game>,
    /// Whether a vertex of a graph needs a loop to reach itself.
    pub(crate) is_open: bool,
    /// The states of a graph's vertices, as they were written.
    pub(crate) lights: Option<String>,
}

impl Rules {
    /// Each light has this many states, from 0, and a press moves it to the next.
    ///
    /// # Errors
    /// Unless there are from 2 to 64, and as many as any symbols.
    pub fn with_states(self, states: u8) -> Result<Self, Error> {
        if !(2..=MAX_STATES).contains(&states) {
            return Err(Error::Invalid(format!("there can be from 2 to {MAX_STATES} states")));
        }
        if self.symbols.as_ref().is_some_and(|symbols| symbols.states() != states) {
            return Err(Refusal::SymbolCount { symbols: self.states(), states }.into());
        }
        Ok(Self { states: Some(states), ..self })
    }

    /// The states as text shows them, in the order that a press takes them. This sets their number.
    ///
    /// ```
    /// use lightsout::{Goal, Puzzle, Rules};
    ///
    /// let clocks = Rules::default().with_symbols(["12", "3", "6", "9"])?;
    /// let mut puzzle = Puzzle::from_text(&clocks.with_goal(Goal::Symbol("6".into())), "3 3")?;
    /// puzzle.press(1, 1)?;
    /// assert_eq!((puzzle.to_string().as_str(), puzzle.is_won()), ("6 6\n", true));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one is repeated or is no single word, or there is another number of states already.
    pub fn with_symbols(
        self,
        symbols: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, Error> {
        let symbols = Symbols::new(symbols.into_iter().map(Into::into).collect())?;
        let states = self.states.unwrap_or(symbols.states());
        Self { states: Some(symbols.states()), symbols: Some(symbols), ..self }.with_states(states)
    }

    /// The cells that a press changes: a name such as `plus` or `x`, or a mask of 0 and 1 around
    /// the press, such as `010/101/010`.
    ///
    /// # Errors
    /// If it is neither. The message lists the names.
    pub fn with_pattern(self, pattern: &str) -> Result<Self, Error> {
        Ok(Self { pattern: Some(pattern.parse()?), ..self })
    }

    /// Sets what the cells lie on.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Sets what wins.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// A button works only while its own light is in a given state, so that the order of presses
    /// matters. The puzzle must have two states, and at most 64 lights, each with one button.
    #[must_use]
    pub fn with_only(self, only: Only) -> Self {
        Self { only: Some(only), ..self }
    }

    /// Adds a button that cannot be pressed, though its light still counts.
    #[must_use]
    pub fn with_broken_button(mut self, row: usize, col: usize) -> Self {
        self.broken.push(Position { row, col });
        self
    }

    #[inline]
    pub(crate) fn states(&self) -> u8 {
        self.states.unwrap_or(2)
    }

    /// These rules, with any that are not given taken from `others`.
    pub(crate) fn or(&self, others: Self) -> Self {
        Self {
            shape: self.shape.or(others.shape),
            pattern: self.pattern.clone().or(others.pattern),
            states: self.states.or(others.states),
            symbols: self.symbols.clone().or(others
                .symbols
                .filter(|symbols| self.states.is_none_or(|states| states == symbols.states()))),
            goal: self.goal.clone().or(others.goal),
            only: self.only.or(others.only),
            game: self.game.or(others.game),
            is_open: self.is_open || others.is_open,
            lights: self.lights.clone().or(others.lights),
            broken: if self.broken.is_empty() { others.broken } else { self.broken.clone() },
        }
    }

    /// Just the rules that say how a board is written.
    pub(crate) fn notation(&self) -> Self {
        Self {
            states: self.states,
            symbols: self.symbols.clone(),
            shape: self.shape,
            ..Self::default()
        }
    }

    /// The puzzle whose cells are all in the highest state.
    pub(crate) fn all_lit(&self, size: Size) -> Result<Puzzle, Error> {
        self.uniform(size, self.states() - 1)
    }

    /// The puzzle whose cells are all in one state.
    pub(crate) fn uniform(&self, size: Size, state: u8) -> Result<Puzzle, Error> {
        self.apply(Board::uniform(self.shape.unwrap_or_default(), size, self.states(), state)?)
    }

    #[inline(always)]
    pub(crate) fn apply(&self, board: Board) -> Result<Puzzle, Error> {
        let wiring = if board.holes.is_none() && !self.rewires() && self.broken.is_empty() {
            Wiring::Classic
        } else {
            self.wire(self.reach(&board)?, board.size, board.holes)?
        };
        let (size, lights, symbols) = (board.size, board.cells, self.symbols.clone());
        self.complete(Puzzle {
            size,
            states: self.states(),
            lights,
            wiring,
            target: Target::All(0),
            only: self.only,
            symbols,
        })
    }

    fn reach(&self, board: &Board) -> Result<Reach, Refusal> {
        let (shape, pattern) =
            (self.shape.unwrap_or_default(), self.pattern.clone().unwrap_or_default());
        let Size { rows, cols } = board.size;
        match shape {
            Shape::Hex | Shape::Cube if pattern != Pattern::default() => {
                Err(Refusal::PatternOnShape)
            }
            Shape::Hex => Ok(Reach::Hex(
                board.hex.as_deref().cloned().map_or_else(|| Hex::new(vec![cols; rows]), Ok)?,
            )),
            Shape::Cube => {
                let cube = Cube::of(board.size).ok_or(Refusal::NetSize { rows, cols })?;
                let stray = board
                    .values()
                    .enumerate()
                    .find(|&(cell, value)| value.is_some() && cube.point(cell).is_none());
                let outside = |(cell, _)| {
                    let Position { row, col } = board.size.position(cell);
                    Refusal::OutsideNet { row, col }
                };
                stray.map(outside).map_or(Ok(Reach::Cube(cube)), Err)
            }
            _ => Ok(Reach::Patterned { pattern, shape }),
        }
    }

    /// Completes a puzzle that brings its own wiring and number of states.
    pub(crate) fn apply_wired(
        &self,
        mut reach: Reach,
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
        if matches!(reach, Reach::Named(_) | Reach::Graph(_)) && !self.broken.is_empty() {
            return Err(Refusal::NamedButtons.into());
        }
        if let Reach::Named(buttons) = &mut reach {
            buttons.iter_mut().for_each(|button| button.reduce_steps(states));
        }
        self.complete(Puzzle {
            size,
            states,
            lights,
            wiring: self.wire(reach, size, None)?,
            target,
            only: self.only,
            symbols: self.symbols.clone(),
        })
    }

    /// The lights that each button of a flat board or a torus reaches.
    pub(crate) fn reach_of_each(&self, size: Size) -> Result<Vec<Vec<usize>>, Error> {
        if matches!(self.shape, Some(Shape::Hex | Shape::Cube)) {
            return Err(Refusal::OwnWiring.into());
        }
        Equations::check_cells(size.cells())?;
        let wiring = Self { shape: self.shape, pattern: self.pattern.clone(), ..Self::default() }
            .uniform(size, 0)?
            .wiring;
        let reach = |button| {
            let mut lights = Vec::new();
            wiring.reach(size, button, &mut lights);
            lights
        };
        Ok((0..size.cells()).map(reach).collect())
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

    /// Applies the rules that need the rest of the puzzle.
    #[inline(always)]
    fn complete(&self, mut puzzle: Puzzle) -> Result<Puzzle, Error> {
        // Most batches have none of these, and moving the puzzle through a call would slow them.
        if self.is_open || self.lights.is_some() || self.only.is_some() || self.goal.is_some() {
            self.fit(&mut puzzle)?;
        }
        Ok(puzzle)
    }

    fn fit(&self, puzzle: &mut Puzzle) -> Result<(), Error> {
        if (self.is_open || self.lights.is_some()) && puzzle.wiring.vertices().is_none() {
            return Err(Refusal::NotAGraph.into());
        }
        if self.only.is_some() {
            puzzle.check_only()?;
        }
        puzzle.target = match &self.goal {
            None => return Ok(()),
            Some(Goal::Off) => Target::All(0),
            Some(Goal::On) => Target::All(puzzle.states - 1),
            Some(Goal::State(state)) => Target::All(check_state(*state, puzzle.states)?),
            Some(Goal::Symbol(symbol)) => self.target_of(symbol, puzzle)?,
            Some(Goal::Same) => Target::Same,
            Some(Goal::Board(goal)) => Target::Exactly(Arc::new(fit_goal(goal, puzzle)?)),
        };
        Ok(())
    }
}

pub(super) fn check_state(state: u8, states: u8) -> Result<u8, Refusal> {
    if state < states { Ok(state) } else { Err(Refusal::NoSuchState { state, states }) }
}

pub(super) fn fit_goal(goal: &Puzzle, puzzle: &Puzzle) -> Result<Digits, Refusal> {
    if goal.size != puzzle.size
        || (0..goal.size.rows).any(|row| goal.row_len(row) != puzzle.row_len(row))
    {
        let [goal, board] = [goal, puzzle].map(|either| (either.rows(), either.cols()));
        return Err(Refusal::GoalSize { goal, board });
    }
    let stray_hole = || goal.wiring.holes()?.iter_ones().find(|&cell| !puzzle.wiring.is_hole(cell));
    let lit_hole = || puzzle.wiring.holes()?.iter_ones().find(|&cell| goal.lights.get(cell) != 0);
    if let Some(cell) = stray_hole().or_else(lit_hole) {
        let Position { row, col } = puzzle.size.position(cell);
        return Err(Refusal::GoalHole { row, col });
    }
    if goal.states == puzzle.states {
        return Ok(goal.lights.clone());
    }
    goal.lights.iter().try_for_each(|state| check_state(state, puzzle.states).map(drop))?;
    Ok(Digits::collect(puzzle.states, goal.lights.iter()))
}
