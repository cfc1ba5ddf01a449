//! Which buttons exist, what each costs, and which lights each advances.
//!
//! Invariant: the classic wiring is always `Wiring::Plain`, however it was described, so that
//! the fast paths can recognise it.

use std::sync::Arc;

use super::{Pattern, Size};
use crate::support::gf2::Bits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wiring {
    /// Every cell is a button that reaches itself and its four neighbours.
    Plain,
    Custom(Arc<Custom>),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Custom {
    pub reach: Reach,
    /// Cells with neither a light nor a button.
    pub holes: Option<Bits>,
    /// Buttons that cannot be pressed, sorted.
    pub broken: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// One button a cell, all alike.
    Patterned { pattern: Pattern, wrap: bool },
    /// One button a cell, each with its own sorted list of lights.
    PerCell(Vec<Vec<usize>>),
    /// Buttons apart from the lights.
    Named(Vec<Button>),
}

/// A button of a puzzle that is no grid. [`Puzzle::from_wiring`](crate::Puzzle::from_wiring) has
/// an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub(crate) name: String,
    /// Distinct, and from 0.
    pub(crate) lights: Vec<usize>,
    pub(crate) cost: u32,
}

impl Reach {
    pub fn classic() -> Self {
        Self::Patterned { pattern: Pattern::default(), wrap: false }
    }
}

impl Wiring {
    pub fn new(reach: Reach, holes: Option<Bits>, mut broken: Vec<usize>) -> Self {
        if holes.is_none() && broken.is_empty() && reach == Reach::classic() {
            return Self::Plain;
        }
        broken.sort_unstable();
        Self::Custom(Arc::new(Custom { reach, holes, broken }))
    }

    #[inline]
    fn custom(&self) -> Option<&Custom> {
        match self {
            Self::Plain => None,
            Self::Custom(custom) => Some(custom),
        }
    }

    /// The buttons, if they are not the cells of the grid.
    #[inline]
    pub fn named_buttons(&self) -> Option<&[Button]> {
        match &self.custom()?.reach {
            Reach::Named(buttons) => Some(buttons),
            _ => None,
        }
    }

    /// Whether each button has its own list of lights, which no rule option can describe.
    pub fn has_own_lists(&self) -> bool {
        self.custom().is_some_and(|custom| !matches!(custom.reach, Reach::Patterned { .. }))
    }

    #[inline]
    pub fn holes(&self) -> Option<&Bits> {
        self.custom()?.holes.as_ref()
    }

    #[inline]
    pub fn is_hole(&self, cell: usize) -> bool {
        self.holes().is_some_and(|holes| holes.get(cell))
    }

    pub fn is_broken(&self, button: usize) -> bool {
        self.custom().is_some_and(|custom| custom.broken.binary_search(&button).is_ok())
    }

    pub fn can_press(&self, button: usize) -> bool {
        !self.is_hole(button) && !self.is_broken(button)
    }

    pub fn cost(&self, button: usize) -> u32 {
        self.named_buttons().map_or(1, |buttons| buttons[button].cost)
    }

    pub fn has_costs(&self) -> bool {
        self.named_buttons().is_some_and(|buttons| buttons.iter().any(|button| button.cost != 1))
    }

    /// No button advances more lights.
    pub fn max_reach(&self, size: Size) -> usize {
        match self.custom().map(|custom| &custom.reach) {
            None => 5,
            Some(Reach::Patterned { pattern, .. }) => pattern.max_reach(size),
            Some(Reach::PerCell(lists)) => lists.iter().map(Vec::len).max().unwrap_or(0),
            Some(Reach::Named(buttons)) => {
                buttons.iter().map(|button| button.lights.len()).max().unwrap_or(0)
            }
        }
    }

    /// There are at most this many pairs of a button and a light that it advances.
    pub fn connections(&self, size: Size) -> usize {
        match self.named_buttons() {
            Some(buttons) => buttons.iter().map(|button| button.lights.len()).sum(),
            None => size.cells().saturating_mul(self.max_reach(size)),
        }
    }

    /// Sets `lights` to the distinct lights that `button` advances.
    pub fn reach(&self, size: Size, button: usize, lights: &mut Vec<usize>) {
        static PLUS: std::sync::LazyLock<Pattern> = std::sync::LazyLock::new(Pattern::default);
        lights.clear();
        match self.custom().map(|custom| &custom.reach) {
            None => PLUS.reach(size, false, button, lights),
            Some(Reach::Patterned { pattern, wrap }) => pattern.reach(size, *wrap, button, lights),
            Some(Reach::PerCell(lists)) => lights.extend(&lists[button]),
            Some(Reach::Named(buttons)) => lights.extend(&buttons[button].lights),
        }
        lights.retain(|&light| !self.is_hole(light));
    }
}
