//! Which buttons exist, what each costs, and which lights each advances.
//!
//! Invariant: the classic wiring is always `Wiring::Classic`, however it was described, so that
//! the fast paths can recognise it.

use std::sync::Arc;

use super::{Cube, Hex, Pattern, Shape, Size};
use crate::support::gf2::Bits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wiring {
    /// Every cell is a button that reaches itself and its four neighbours.
    Classic,
    Custom(Arc<Custom>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Custom {
    pub reach: Reach,
    /// Cells with neither a light nor a button.
    pub holes: Option<Bits>,
    /// Buttons that cannot be pressed, sorted.
    pub broken: Vec<usize>,
    /// A name for each light, or none. Only `Reach::Named` has them.
    pub light_names: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// One button a cell, all alike.
    Patterned {
        pattern: Pattern,
        shape: Shape,
    },
    Hex(Hex),
    Cube(Cube),
    /// One button a cell, each with its own sorted list of lights.
    PerCell(Vec<Vec<usize>>),
    /// Buttons apart from the lights.
    Named(Vec<Button>),
    /// Named buttons, where each light has the name of its own button.
    Graph(Vec<Button>),
}

/// A button of a puzzle that is no grid. [`Puzzle::from_wiring`](crate::Puzzle::from_wiring) has
/// an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub(crate) name: String,
    /// The distinct lights that the button moves, from 0.
    pub(crate) lights: Vec<usize>,
    /// How far the button moves each of its lights; empty if by 1. In a puzzle, the steps are below its
    /// states.
    pub(crate) steps: Vec<i64>,
    pub(crate) cost: u32,
}

impl Button {
    /// The button that undoes this one.
    pub(crate) fn back(&self) -> Self {
        let step = |at| self.steps.get(at).map_or(-1, |step: &i64| step.saturating_neg());
        Self {
            name: format!("{} (back)", self.name),
            steps: (0..self.lights.len()).map(step).collect(),
            ..self.clone()
        }
    }

    /// Brings the steps below `states`, and forgets the lights that they do not move.
    pub(crate) fn reduce_steps(&mut self, states: u8) {
        if !self.steps.is_empty() {
            let steps = self.steps.iter().map(|step| step.rem_euclid(states.into()));
            (self.lights, self.steps) =
                self.lights.iter().copied().zip(steps).filter(|&(_, step)| step > 0).unzip();
            if self.steps.iter().all(|&step| step == 1) {
                self.steps.clear();
            }
        }
    }
}

impl Reach {
    pub fn classic() -> Self {
        Self::Patterned { pattern: Pattern::default(), shape: Shape::Flat }
    }
}

impl Wiring {
    pub fn new(reach: Reach, holes: Option<Bits>, mut broken: Vec<usize>) -> Self {
        if holes.is_none() && broken.is_empty() && reach == Reach::classic() {
            return Self::Classic;
        }
        broken.sort_unstable();
        broken.dedup();
        Self::Custom(Arc::new(Custom { reach, holes, broken, light_names: Vec::new() }))
    }

    #[inline]
    fn custom(&self) -> Option<&Custom> {
        match self {
            Self::Classic => None,
            Self::Custom(custom) => Some(custom),
        }
    }

    /// The buttons, if they are not the cells of the grid.
    #[inline]
    pub fn named_buttons(&self) -> Option<&[Button]> {
        match &self.custom()?.reach {
            Reach::Named(buttons) | Reach::Graph(buttons) => Some(buttons),
            _ => None,
        }
    }

    /// How the buttons reach the lights, or `None` for the classic wiring.
    #[inline]
    pub fn kind(&self) -> Option<&Reach> {
        self.custom().map(|custom| &custom.reach)
    }

    #[inline]
    pub fn hex(&self) -> Option<&Hex> {
        if let Some(Reach::Hex(hex)) = self.kind() { Some(hex) } else { None }
    }

    pub fn cube(&self) -> Option<Cube> {
        if let Some(Reach::Cube(cube)) = self.kind() { Some(*cube) } else { None }
    }

    /// The buttons of a graph, whose names are those of its lights too.
    pub fn vertices(&self) -> Option<&[Button]> {
        if let Some(Reach::Graph(buttons)) = self.kind() { Some(buttons) } else { None }
    }

    /// The names that a file gave the lights. A graph has none of these.
    pub fn light_names(&self) -> &[String] {
        self.custom().map_or(&[], |custom| &custom.light_names)
    }

    pub fn broken(&self) -> &[usize] {
        self.custom().map_or(&[], |custom| &custom.broken)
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
        self.broken().binary_search(&button).is_ok()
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

    /// How far a button moves each of the lights that it reaches. The iterator goes on with 1 for
    /// ever, so zip it with the lights.
    #[inline]
    pub fn steps(&self, button: usize) -> impl Iterator<Item = u8> {
        let steps = self.named_buttons().map_or(&[][..], |buttons| &buttons[button].steps);
        steps.iter().map(|&step| step as u8).chain(std::iter::repeat(1))
    }

    pub fn has_steps(&self) -> bool {
        self.named_buttons()
            .is_some_and(|buttons| buttons.iter().any(|button| !button.steps.is_empty()))
    }

    /// The most steps in all by which one press moves the lights.
    pub fn max_reach(&self, size: Size) -> usize {
        match self.kind() {
            None | Some(Reach::Cube(_)) => 5,
            Some(Reach::Hex(_)) => 7,
            Some(Reach::Patterned { pattern, .. }) => pattern.max_reach(size),
            Some(Reach::PerCell(lists)) => lists.iter().map(Vec::len).max().unwrap_or(0),
            Some(Reach::Named(buttons) | Reach::Graph(buttons)) => {
                let steps = |button: &Button| {
                    if button.steps.is_empty() {
                        button.lights.len()
                    } else {
                        button.steps.iter().sum::<i64>() as usize
                    }
                };
                buttons.iter().map(steps).max().unwrap_or(0)
            }
        }
    }

    /// An upper bound on the pairs of a button and a light that it advances.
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
        match self.kind() {
            None => PLUS.reach(size, Shape::Flat, button, lights),
            Some(Reach::Patterned { pattern, shape }) => {
                pattern.reach(size, *shape, button, lights)
            }
            Some(Reach::Hex(hex)) => hex.reach(button, lights),
            Some(Reach::Cube(cube)) => cube.reach(button, lights),
            Some(Reach::PerCell(lists)) => lights.extend(&lists[button]),
            Some(Reach::Named(buttons) | Reach::Graph(buttons)) => {
                lights.extend(&buttons[button].lights)
            }
        }
        if let Some(holes) = self.holes() {
            lights.retain(|&light| !holes.get(light));
        }
    }
}
