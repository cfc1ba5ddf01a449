//! The rule options, and how they turn a bare board into a puzzle.
//!
//! Invariant: an option that does not fit the board is an error; none is ever ignored.

use std::sync::Arc;

use super::{Digits, Equations, Pattern, Position, Puzzle, Reach, Size, Target, Wiring};
use crate::support::error::Error;
use crate::support::gf2::Bits;

/// Cells as a file gives them, before any rules.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    pub size: Size,
    pub cells: Digits,
    pub holes: Option<Bits>,
}

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Off,
    On,
    Same,
    /// A board read with the same number of states, and the name of its file.
    Board(Board, String),
}

/// `None` means that the user did not say, so that a puzzle file may.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub wrap: bool,
    pub pattern: Option<Pattern>,
    pub states: Option<u8>,
    pub goal: Option<Goal>,
    pub forbid: Vec<Position>,
}

impl Rules {
    #[inline]
    pub fn states(&self) -> u8 {
        self.states.unwrap_or(2)
    }

    /// The puzzle whose cells are all in one state.
    pub fn uniform(&self, size: Size, state: u8) -> Result<Puzzle, Error> {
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
    pub fn apply(&self, Board { size, cells, holes }: Board) -> Result<Puzzle, Error> {
        let wiring = if holes.is_none() && !self.rewires() && self.forbid.is_empty() {
            Wiring::Plain
        } else {
            let pattern = self.pattern.clone().unwrap_or_default();
            self.wire(Reach::Patterned { pattern, wrap: self.wrap }, size, holes)?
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
    pub fn apply_wired(
        &self,
        reach: Reach,
        size: Size,
        states: u8,
        lights: Digits,
        target: Target,
    ) -> Result<Puzzle, Error> {
        let refuse = |option: &str, reason: &str| {
            Err(Error::Invalid(format!("{reason}; leave out {option}")))
        };
        if self.rewires() {
            return refuse("--wrap and --pattern", "this puzzle has its own wiring");
        }
        if self.states.is_some_and(|given| given != states) {
            return refuse("--states", &format!("this puzzle has {states} states"));
        }
        if matches!(reach, Reach::Named(_)) && !self.forbid.is_empty() {
            return refuse(
                "--forbid, and remove the button from the file",
                "these buttons have names, not positions",
            );
        }
        self.aim(Puzzle { size, states, lights, wiring: self.wire(reach, size, None)?, target })
    }

    #[inline]
    fn rewires(&self) -> bool {
        self.wrap || self.pattern.is_some()
    }

    fn wire(&self, reach: Reach, size: Size, holes: Option<Bits>) -> Result<Wiring, Error> {
        let locate = |&position: &Position| {
            size.index(position).ok_or_else(|| {
                let Size { rows, cols } = size;
                Error::Invalid(format!(
                    "--forbid {position} is off the {size} board; use a row from 1 to {rows} and a column from 1 to {cols}"
                ))
            })
        };
        Ok(Wiring::new(reach, holes, self.forbid.iter().map(locate).collect::<Result<_, _>>()?))
    }

    #[inline]
    fn aim(&self, mut puzzle: Puzzle) -> Result<Puzzle, Error> {
        puzzle.target = match &self.goal {
            None => return Ok(puzzle),
            Some(Goal::Off) => Target::All(0),
            Some(Goal::On) => Target::All(puzzle.states - 1),
            Some(Goal::Same) => Target::Same,
            Some(Goal::Board(goal, name)) => {
                let goal = fit_goal(goal, &puzzle)
                    .map_err(|why| Error::Invalid(format!("the goal in {name} {why}")))?;
                Target::Exactly(Arc::new(goal))
            }
        };
        Ok(puzzle)
    }
}

fn fit_goal(goal: &Board, puzzle: &Puzzle) -> Result<Digits, String> {
    if goal.size != puzzle.size {
        return Err(format!(
            "is {}, but the board is {}; give both the same shape",
            goal.size, puzzle.size
        ));
    }
    let stray_hole =
        goal.holes.iter().flat_map(Bits::iter_ones).find(|&cell| !puzzle.wiring.is_hole(cell));
    let lit_hole = || puzzle.wiring.holes()?.iter_ones().find(|&cell| goal.cells.get(cell) != 0);
    if let Some(cell) = stray_hole.or_else(lit_hole) {
        let position = goal.size.position(cell);
        return Err(format!(
            "and the board disagree about a hole at {position}; write `_` at the same cells in both"
        ));
    }
    if puzzle.states == 2 && goal.cells.bits().is_some() {
        return Ok(goal.cells.clone());
    }
    Ok(Digits::collect(puzzle.states, goal.cells.iter()))
}
