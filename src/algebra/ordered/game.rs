//! A game whose presses must find a given state, with each position as one word.
//!
//! The *free game* has the same wiring, and lets any button be pressed. A *press set* is one of its
//! solutions, as the set of buttons that are still to be pressed an odd number of times.
//!
//! Invariant: bit i is the i-th light that is no hole, and its button.

use itertools::Itertools;

use crate::puzzle::{Digits, Only, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::gf2::set_bits;

#[derive(Clone)]
pub(super) struct Game {
    pub only: Only,
    pub start: u64,
    pub goals: Vec<u64>,
    /// The number that each bit has in the system.
    pub cells: Vec<usize>,
    /// The lights that each button changes.
    pub changes: Vec<u64>,
    pub working: u64,
    /// Whether each working button changes its own light, and two that work either change each
    /// other's lights or do not. The order of a press set then cannot change whether it finds an odd
    /// number of dark lights: swapping two neighbours in it changes what both of them find.
    pub is_symmetric: bool,
}

impl Game {
    pub fn new(system: System, only: Only, deadline: Deadline) -> Result<Self, StopOrError> {
        let cells = (0..system.lights()).filter(|&light| system.has_light(light)).collect_vec();
        let equations = system.equations(Unknowns::Buttons, deadline)?;
        let mut changes = vec![0; cells.len()];
        for (bit, &light) in cells.iter().enumerate() {
            let buttons =
                equations.terms_of(light).flat_map(|(button, _)| cells.binary_search(&button));
            buttons.for_each(|button| changes[button] |= 1 << bit);
        }
        let start = word(&cells, |light| system.state(light) == 1);
        let goal = |demand: &Digits| start ^ word(&cells, |light| demand.get(light) == 1);
        let goals = system.demands().map(|demand| goal(&demand)).collect();
        let working = word(&cells, |button| system.can_press(button));
        let reaches = |button: usize, light: usize| changes[button] >> light & 1 == 1;
        let is_symmetric = set_bits(working)
            .all(|a| reaches(a, a) && set_bits(working).all(|b| reaches(a, b) == reaches(b, a)));
        Ok(Self { only, start, goals, cells, changes, working, is_symmetric })
    }

    pub fn press_set(&self, presses: &Digits) -> u64 {
        word(&self.cells, |button| presses.get(button) == 1)
    }

    /// The buttons that work in `position`, after `earlier` presses.
    #[inline]
    pub fn allowed(&self, position: u64, earlier: usize) -> u64 {
        self.working & if self.only.needs_lit(earlier) { position } else { !position }
    }

    /// Which of the game's one or two turns it is, after `earlier` presses.
    #[inline]
    pub fn turn(&self, earlier: usize) -> bool {
        self.only.alternates() && earlier % 2 == 1
    }

    /// How many of the next `count` presses must find a dark light.
    #[inline]
    pub fn dark_presses(&self, earlier: usize, count: u32) -> u32 {
        let is_dark = |offset| u32::from(!self.only.needs_lit(earlier + offset));
        is_dark(0) * count.div_ceil(2) + is_dark(1) * (count / 2)
    }

    /// The fewest presses that `press_set` may take from the start, or `None` if it has no legal order.
    /// Pressing a button twice more adds an odd number to the dark lights found.
    pub fn least_length(&self, press_set: u64) -> Option<u32> {
        let (mut end, mut dark) = (self.start, 0);
        for button in set_bits(press_set) {
            dark += u32::from(end >> button & 1 == 0);
            end ^= self.changes[button];
        }
        let length = press_set.count_ones();
        let can_be_last = |button: usize| {
            self.allowed(end ^ self.changes[button], length as usize + 1) >> button & 1 == 1
        };
        let is_balanced = |&pairs: &u32| {
            !self.is_symmetric
                || (dark + pairs + self.dark_presses(0, length + 2 * pairs)).is_multiple_of(2)
        };
        let pairs = (0..2).find(is_balanced).filter(|_| set_bits(self.working).any(can_be_last))?;
        Some(length + 2 * pairs)
    }
}

fn word(cells: &[usize], holds: impl Fn(usize) -> bool) -> u64 {
    cells.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(holds(cell)))
}
