//! A puzzle as plain data: lights, buttons and a goal.
//!
//! Every rule is a way to fill in this one model. A grid is kept as packed cells plus its wiring,
//! never as a list per button. Invariant: a hole's light is 0, in the board and in the goal.

pub(crate) mod answer;
mod board;
mod build;
mod digits;
pub(crate) mod drawing;
mod equations;
pub(crate) mod fields;
mod games;
mod graph;
mod inspect;
mod matrix;
mod numbered;
mod only;
pub(crate) mod options;
mod pattern;
mod play;
mod replay;
mod rules;
mod shape;
mod size;
pub(crate) mod symbols;
mod system;
mod typed;
mod wiring;

use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use board::Board;
pub(crate) use digits::Digits;
pub(crate) use equations::Equations;
pub use fields::RuleFields;
pub use games::Game;
pub(crate) use numbered::Numbered;
pub use only::Only;
pub(crate) use pattern::Pattern;
pub(crate) use rules::MAX_STATES;
pub use rules::{Goal, Rules};
pub(crate) use shape::SHAPES;
pub use shape::Shape;
pub(crate) use shape::cube::Cube;
pub(crate) use shape::hex::Hex;
pub(crate) use size::{MAX_CELLS, Position, Size, parse_count};
pub(crate) use symbols::Symbols;
pub(crate) use system::{Fingerprint, System, Unknowns};
pub use wiring::Button;
pub(crate) use wiring::{Reach, Wiring};

use crate::support::gf2::Bits;

/// A board to solve, with its rules.
///
/// Make one [`from_cells`](Self::from_cells), [`from_text`](Self::from_text) or
/// [`from_wiring`](Self::from_wiring). On the classic rules, [`str::parse`] and [`Puzzle::read`]
/// will do.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) size: Size,
    /// The number of states of a light. A press adds 1 modulo this.
    pub(crate) states: u8,
    pub(crate) lights: Digits,
    pub(crate) wiring: Wiring,
    pub(crate) target: Target,
    pub(crate) only: Option<Only>,
    pub(crate) symbols: Option<Symbols>,
}

/// A puzzle with its own wiring, for the tests of an engine, which may not name a `Puzzle`.
#[cfg(test)]
pub(crate) fn wired(rules: &Rules, lights: &[u8], buttons: Vec<Button>) -> Puzzle {
    Puzzle::from_wiring(rules, lights, buttons).unwrap()
}

#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// Every light in this state.
    All(u8),
    /// Every light in one state, whichever is cheapest.
    Same,
    Exactly(Arc<Digits>),
}

impl Puzzle {
    #[inline]
    pub(crate) fn system(&self) -> System<'_> {
        System(self)
    }

    /// The same rules on another board.
    pub(crate) fn with_lights(&self, lights: Digits) -> Self {
        Self {
            lights,
            wiring: self.wiring.clone(),
            target: self.target.clone(),
            symbols: self.symbols.clone(),
            ..*self
        }
    }

    /// Whether presses work as in the classic game, whatever the goal.
    #[inline]
    pub(crate) fn has_classic_presses(&self) -> bool {
        self.states == 2 && matches!(self.wiring, Wiring::Classic)
    }

    /// The number of buttons, counting holes and broken ones.
    #[inline]
    pub(crate) fn buttons(&self) -> usize {
        self.wiring.named_buttons().map_or(self.size.cells(), <[_]>::len)
    }

    /// The number of lights, without holes.
    pub(crate) fn light_count(&self) -> usize {
        self.size.cells() - self.wiring.holes().map_or(0, |holes| holes.count_ones() as usize)
    }

    /// How many places a row has, counting from 0. Only a hexagon's rows differ.
    pub(crate) fn row_len(&self, row: usize) -> usize {
        self.wiring.hex().map_or(self.size.cols, |hex| hex.lengths[row])
    }

    /// How the buttons are laid out: as the cells, or in one row if they have names.
    #[inline]
    pub(crate) fn button_size(&self) -> Size {
        self.wiring.named_buttons().map_or(self.size, |named| Size { rows: 1, cols: named.len() })
    }

    pub(crate) fn working_buttons(&self) -> impl Iterator<Item = usize> {
        (0..self.buttons()).filter(|&button| self.wiring.can_press(button))
    }

    #[inline]
    pub(crate) fn cost_of(&self, presses: &Digits) -> u64 {
        let Some(buttons) = self.wiring.named_buttons() else { return presses.sum() };
        presses
            .nonzero()
            .map(|(button, count)| u64::from(buttons[button].cost) * u64::from(count))
            .sum()
    }

    /// The boards that win, lowest state first.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Cow<'_, Digits>> {
        let states = match self.target {
            Target::All(state) => state..state + 1,
            Target::Same => 0..self.states,
            Target::Exactly(_) => 0..1,
        };
        states.map(|state| match &self.target {
            Target::Exactly(board) => Cow::Borrowed(&**board),
            _ => Cow::Owned(self.uniform_board(state)),
        })
    }

    fn uniform_board(&self, state: u8) -> Digits {
        let cells = self.size.cells();
        match self.wiring.holes() {
            None => Digits::filled(self.states, cells, state),
            Some(holes) => Digits::collect(
                self.states,
                (0..cells).map(|cell| if holes.get(cell) { 0 } else { state }),
            ),
        }
    }

    /// For each target, how far every light must advance.
    pub(crate) fn demands(&self) -> impl Iterator<Item = Cow<'_, Digits>> {
        // With two states and a dark goal, the demand is the board itself. Borrowing it spares a
        // giant board two copies.
        let is_own_demand = self.states == 2 && matches!(self.target, Target::All(0));
        let others = (!is_own_demand).then(|| self.targets()).into_iter().flatten();
        let lights = is_own_demand.then_some(Cow::Borrowed(&self.lights));
        lights
            .into_iter()
            .chain(others.map(|target| Cow::Owned(self.difference(&target, &self.lights))))
    }

    /// The demand of the first target. Any other differs from it by the same amount everywhere.
    pub(crate) fn demand(&self) -> Cow<'_, Digits> {
        self.demands().next().expect("every goal has a target")
    }

    /// `left − right`, light by light.
    pub(crate) fn difference(&self, left: &Digits, right: &Digits) -> Digits {
        if let (Some(left), Some(right)) = (left.bits(), right.bits()) {
            return Digits::Packed(Bits::zip_with(left, right, |a, b| a ^ b));
        }
        let states = self.states;
        Digits::collect(
            states,
            left.iter().zip(right.iter()).map(|(a, b)| (a + states - b) % states),
        )
    }
}
