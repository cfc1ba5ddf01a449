//! A wiring as leaves, each a choice of presses, and the axes that tie them together.
//!
//! A light is an axis along which its leaves add up. A button that is cut into a leaf for each light
//! is an axis too, on which those leaves agree; so a hub never has all its lights in one table.
//!
//! Invariant: each press has a positive price, so no best solution takes a button round its states.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::puzzle::{Equations, System};

/// A light by its number, or a button after all the lights.
pub(super) type Axis = u32;

/// How far a press moves along each of some axes.
type Steps = SmallVec<[(Axis, u8); 2]>;

/// A choice among `choices` consecutive multiples of its steps.
pub(super) struct Leaf {
    pub choices: u8,
    /// The first multiple. It is negative if the leaf is two buttons that undo each other.
    pub lowest: i8,
    /// The price of each unit of the multiple. It is 0 in all but the first of a cut button's leaves.
    pub price: i64,
    pub steps: Steps,
}

/// What a leaf's choice means for one button.
pub(super) struct Share {
    pub button: usize,
    pub leaf: usize,
    /// The button's presses for each unit of the leaf's multiple. A negative product is no press.
    pub presses: i8,
}

pub(super) struct Network {
    pub states: u8,
    pub lights: usize,
    pub buttons: usize,
    pub leaves: Vec<Leaf>,
    /// The shares, in the order of the tie rule, which prefers the most presses of each.
    pub shares: Vec<Share>,
    /// The leaves on each axis.
    pub leaves_of: Vec<SmallVec<[u32; 4]>>,
    /// A price that no best solution is above.
    highest_price: i64,
}

impl Leaf {
    pub fn multiple(&self, choice: usize) -> i64 {
        choice as i64 + i64::from(self.lowest)
    }
}

fn reversed(steps: &Steps, states: u8) -> Steps {
    steps.iter().map(|&(axis, step)| (axis, (states - step) % states)).collect()
}

impl Network {
    /// The network of a wiring, or `None` if its prices do not fit in a word.
    pub fn new(system: System, equations: &Equations, cuts_buttons: bool) -> Option<Self> {
        let (states, lights, buttons) = (system.states(), equations.lights(), equations.buttons());
        let mut columns = vec![Steps::new(); buttons];
        for light in 0..lights {
            equations
                .terms_of(light)
                .for_each(|(button, step)| columns[button].push((light as Axis, step)));
        }
        let leaves_of = vec![SmallVec::new(); lights + if cuts_buttons { buttons } else { 0 }];
        let mut network = Self {
            states,
            lights,
            buttons,
            leaves: Vec::new(),
            shares: Vec::new(),
            leaves_of,
            highest_price: 0,
        };
        // A price orders by cost, and then by the number of presses.
        let per_cost = if system.has_costs() { buttons as i64 * i64::from(states) } else { 0 };
        let mut unpaired = FxHashMap::<(i64, Steps), usize>::default();
        for (button, column) in
            columns.into_iter().enumerate().filter(|(_, column)| !column.is_empty())
        {
            let price = per_cost.checked_mul(system.cost(button).into())? + 1;
            let highest =
                network.highest_price.checked_add(price.checked_mul(i64::from(states) - 1)?);
            network.highest_price = highest.filter(|&sum| sum < i64::MAX / 2)?;
            if cuts_buttons && column.len() > 2 {
                for (index, &term) in column.iter().enumerate() {
                    network.add(
                        button,
                        (index == 0).into(),
                        price,
                        smallvec![((lights + button) as Axis, 1), term],
                    );
                }
            } else if let Some(leaf) = unpaired.remove(&(price, column.clone())) {
                // Of two such buttons only one is pressed, and at most half way round.
                let half = states / 2;
                (network.leaves[leaf].choices, network.leaves[leaf].lowest) =
                    (2 * half + 1, -(half as i8));
                network.shares.push(Share { button, leaf, presses: -1 });
            } else {
                unpaired.extend(
                    (states > 2)
                        .then(|| ((price, reversed(&column, states)), network.leaves.len())),
                );
                network.add(button, 1, price, column);
            }
        }
        Some(network)
    }

    fn add(&mut self, button: usize, presses: i8, price: i64, steps: Steps) {
        let leaf = self.leaves.len();
        steps.iter().for_each(|&(axis, _)| self.leaves_of[axis as usize].push(leaf as u32));
        self.shares.extend((presses > 0).then_some(Share { button, leaf, presses }));
        self.leaves.push(Leaf {
            choices: self.states,
            lowest: 0,
            price: price * i64::from(presses),
            steps,
        });
    }

    pub fn price_bytes(&self) -> usize {
        if self.highest_price < i16::MAX.into() { 2 } else { 8 }
    }

    pub fn axes_of(&self, leaf: u32) -> impl Iterator<Item = Axis> + Clone {
        self.leaves[leaf as usize].steps.iter().map(|&(axis, _)| axis)
    }
}
