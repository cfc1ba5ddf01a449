//! All that the engines may know of a puzzle: a linear system modulo K, and a cost to minimise.
//!
//! The engines name no `Puzzle`, `Wiring` or `Target`, so a new rule or shape does not
//! touch them. A test of the sources holds them to that.

use std::borrow::Cow;

use super::{Digits, Equations, Only, Puzzle, Size, Target, Wiring};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Refusal;

/// An equation for each light, and an unknown for each button.
#[derive(Clone, Copy)]
pub(crate) struct System<'a>(pub(super) &'a Puzzle);

/// What a system is solved for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unknowns {
    Buttons,
    /// One more button at the end advances every light. Pressing it for free is the same as being
    /// allowed to finish on any single state.
    ButtonsAndFinalState,
}

impl Unknowns {
    /// The number of unknowns in a system with this many buttons.
    pub fn count(self, buttons: usize) -> usize {
        buttons + usize::from(self == Self::ButtonsAndFinalState)
    }
}

/// Tells whether two systems have the same left-hand sides, without listing them.
pub(crate) struct Fingerprint {
    size: Size,
    states: u8,
    wiring: Wiring,
}

impl<'a> System<'a> {
    /// The number of states, which is the modulus of the equations.
    #[inline]
    pub fn states(self) -> u8 {
        self.0.states
    }

    /// How the lights are laid out.
    pub fn size(self) -> Size {
        self.0.size
    }

    /// How many lights are numbered, holes included.
    #[inline]
    pub fn lights(self) -> usize {
        self.0.size.cells()
    }

    /// How many buttons are numbered, whether they work or not.
    #[inline]
    pub fn buttons(self) -> usize {
        self.0.buttons()
    }

    #[inline]
    pub fn has_light(self, light: usize) -> bool {
        !self.0.wiring.is_hole(light)
    }

    pub fn can_press(self, button: usize) -> bool {
        self.0.wiring.can_press(button)
    }

    pub fn working_buttons(self) -> impl Iterator<Item = usize> {
        self.0.working_buttons()
    }

    pub fn cost(self, button: usize) -> u32 {
        self.0.wiring.cost(button)
    }

    /// Whether some button costs other than 1.
    pub fn has_costs(self) -> bool {
        self.0.wiring.has_costs()
    }

    pub fn cost_of(self, presses: &Digits) -> u64 {
        self.0.cost_of(presses)
    }

    /// The board's size, if it has two states and the classic wiring, whose equations need not be
    /// listed.
    #[inline]
    pub fn classic_size(self) -> Option<Size> {
        self.0.has_classic_presses().then_some(self.0.size)
    }

    /// The grid that the buttons stand in, if any. It is only a hint of where structure may lie.
    pub fn grid(self) -> Option<Size> {
        self.0.wiring.named_buttons().is_none().then_some(self.0.size)
    }

    pub fn equations(
        self,
        unknowns: Unknowns,
        deadline: Deadline,
    ) -> Result<Equations, StopOrError> {
        Equations::new(self.0, unknowns, deadline)
    }

    /// The unknowns of the one system that covers every right-hand side.
    pub fn all_unknowns(self) -> Unknowns {
        if self.allows_any_state() { Unknowns::ButtonsAndFinalState } else { Unknowns::Buttons }
    }

    /// Whether any single state will do, so that there is a right-hand side for each.
    pub fn allows_any_state(self) -> bool {
        matches!(self.0.target, Target::Same)
    }

    /// The right-hand sides, of which any one may be met. Earlier ones win ties.
    pub fn demands(self) -> impl Iterator<Item = Cow<'a, Digits>> {
        self.0.demands()
    }

    /// A lower bound that needs no search: a press advances only so many lights.
    pub fn fewest_presses(self) -> u64 {
        let states = u64::from(self.states());
        let steps = if self.allows_any_state() && states > 2 {
            // Counting the lights in each state spares a pass for each target.
            let mut counts = vec![0; self.states().into()];
            (0..self.lights())
                .filter(|&light| self.has_light(light))
                .for_each(|light| counts[usize::from(self.0.lights.get(light))] += 1);
            let steps_to = |target| {
                (0..states)
                    .zip(&counts)
                    .map(|(state, count)| (target + states - state) % states * count)
                    .sum()
            };
            (0..states).map(steps_to).min()
        } else {
            self.demands().map(|demand| demand.sum()).min()
        };
        steps.unwrap_or(0).div_ceil(self.0.wiring.max_reach(self.0.size).max(1) as u64)
    }

    /// The first of `demands`.
    pub fn demand(self) -> Cow<'a, Digits> {
        self.0.demand()
    }

    /// The only demand, if there is just one and it fits in a word.
    #[inline]
    pub fn demand_as_word(self) -> Option<u64> {
        let (Target::All(state), &[lights]) = (&self.0.target, self.0.lights.bits()?.words())
        else {
            return None;
        };
        let holes = self.0.wiring.holes().map_or(0, |holes| holes.words()[0]);
        Some(lights ^ (u64::from(*state).wrapping_neg() >> (64 - self.lights())) & !holes)
    }

    /// What a press must find, if the order of presses matters. Button i then belongs to light i.
    #[inline]
    pub fn only(self) -> Option<Only> {
        self.0.only
    }

    /// Refuses a rule of order, for a method that knows only how often each button is pressed.
    pub fn check_any_order(self) -> Result<(), Refusal> {
        self.only().map_or(Ok(()), |_| Err(Refusal::OrderMatters))
    }

    /// The state that a light starts in.
    pub fn state(self, light: usize) -> u8 {
        self.0.lights.get(light)
    }

    pub fn fingerprint(self) -> Fingerprint {
        Fingerprint { size: self.0.size, states: self.0.states, wiring: self.0.wiring.clone() }
    }

    #[inline]
    pub fn matches(self, Fingerprint { size, states, wiring }: &Fingerprint) -> bool {
        self.0.size == *size && self.0.states == *states && self.0.wiring == *wiring
    }
}
