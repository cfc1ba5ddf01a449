//! A wiring as leaves, each a choice of presses, and the axes that tie them together.
//!
//! A light is an axis along which its leaves add up. A button that is cut into a leaf for each light
//! is an axis too, on which those leaves agree; so a hub never has all its lights in one table.
//!
//! Invariant: each press has a positive price, so no best solution takes a button round its states.

use smallvec::{SmallVec, smallvec};

use crate::puzzle::{Equations, System};

/// With this many states, a button is a leaf for each binary digit of its presses.
const MANY_STATES: u8 = 16;

/// A light by its number, or a button after all the lights.
pub(super) type Axis = u32;

pub(super) struct Leaf {
    pub button: usize,
    /// It chooses a number below this.
    pub choices: u8,
    /// The presses, and their price, for each unit of that number. Both are 0 in all but the first
    /// of a cut button's leaves.
    pub presses: u8,
    pub price: i64,
    /// How far each unit moves along each of its axes.
    pub steps: SmallVec<[(Axis, u8); 2]>,
}

pub(super) struct Network {
    pub states: u8,
    pub lights: usize,
    pub buttons: usize,
    /// In the order of the tie rule, which prefers the highest choice of each.
    pub leaves: Vec<Leaf>,
    /// The leaves on each axis.
    pub leaves_of: Vec<SmallVec<[u32; 4]>>,
    /// No best solution costs more.
    highest_price: i64,
}

impl Network {
    /// `None` if prices do not fit in a word.
    pub fn new(system: System, equations: &Equations, cuts_buttons: bool) -> Option<Self> {
        let (states, lights, buttons) = (system.states(), equations.lights(), equations.buttons());
        let mut columns = vec![SmallVec::<[(Axis, u8); 2]>::new(); buttons];
        for light in 0..lights {
            equations
                .terms_of(light)
                .for_each(|(button, step)| columns[button].push((light as Axis, step)));
        }
        // A price orders by cost, and then by the number of presses.
        let per_cost = if system.has_costs() { buttons as i64 * i64::from(states) } else { 0 };
        let (mut leaves, mut highest_price) = (Vec::new(), 0i64);
        for (button, column) in
            columns.into_iter().enumerate().filter(|(_, column)| !column.is_empty())
        {
            let price = per_cost.checked_mul(system.cost(button).into())? + 1;
            highest_price = highest_price
                .checked_add(price.checked_mul(i64::from(states) - 1)?)
                .filter(|&sum| sum < i64::MAX / 2)?;
            let leaf = |choices, presses, steps| Leaf {
                button,
                choices,
                presses,
                price: price * i64::from(presses),
                steps,
            };
            if cuts_buttons && column.len() > 2 {
                let own = ((lights + button) as Axis, 1);
                leaves.extend(
                    column.iter().enumerate().map(|(index, &term)| {
                        leaf(states, (index == 0).into(), smallvec![own, term])
                    }),
                );
            } else if states >= MANY_STATES {
                let times = |presses: u8| {
                    column
                        .iter()
                        .map(|&(light, step)| {
                            (
                                light,
                                (usize::from(step) * usize::from(presses) % usize::from(states))
                                    as u8,
                            )
                        })
                        .collect()
                };
                leaves.extend(
                    (0..=(states - 1).ilog2())
                        .rev()
                        .map(|digit| leaf(2, 1 << digit, times(1 << digit))),
                );
            } else {
                leaves.push(leaf(states, 1, column));
            }
        }
        let mut leaves_of = vec![SmallVec::new(); lights + if cuts_buttons { buttons } else { 0 }];
        for (index, leaf) in (0..).zip(&leaves) {
            leaf.steps.iter().for_each(|&(axis, _)| leaves_of[axis as usize].push(index));
        }
        Some(Self { states, lights, buttons, leaves, leaves_of, highest_price })
    }

    pub fn price_bytes(&self) -> usize {
        if self.highest_price < i16::MAX.into() { 2 } else { 8 }
    }

    pub fn axes_of(&self, leaf: u32) -> impl Iterator<Item = Axis> + Clone {
        self.leaves[leaf as usize].steps.iter().map(|&(axis, _)| axis)
    }
}
