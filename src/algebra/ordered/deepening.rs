//! Finds the first legal sequence of a given length, by depth-first search.
//!
//! Invariant: every shorter length has failed already, and the buttons are tried in order, so what
//! it finds is the shortest sequence, and the first by the tie rule.

use super::game::Game;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::set_bits;
use crate::support::memory;

const FIRST_SLOTS: usize = 1 << 8;
const MAX_BYTES: usize = 1 << 28;

/// Positions that did not win within some number of presses. A slot holds the latest that hashed to it.
struct Failures {
    slots: Vec<(u64, u32)>,
    added: usize,
}

impl Failures {
    #[inline]
    fn slot(&self, (position, left): (u64, u32)) -> usize {
        let hash = (position ^ u64::from(left) << 57).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> (64 - self.slots.len().ilog2())) as usize
    }

    #[inline]
    fn contains(&self, failure: (u64, u32)) -> bool {
        self.slots[self.slot(failure)] == failure
    }

    fn insert(&mut self, failure: (u64, u32)) {
        self.added += 1;
        let bytes = 4 * size_of_val(&self.slots[..]);
        if self.added == self.slots.len() / 2 && memory::grant(bytes.min(MAX_BYTES)) == bytes {
            let larger = vec![(0, 0); 4 * self.slots.len()];
            for old in std::mem::replace(&mut self.slots, larger) {
                let slot = self.slot(old);
                self.slots[slot] = old;
            }
        }
        let slot = self.slot(failure);
        self.slots[slot] = failure;
    }
}

struct Search<'a> {
    game: &'a Game,
    length: u32,
    /// The press sets that may still fit, for each position on the way here. `None` if there are too
    /// many to list.
    press_sets: Option<Vec<u64>>,
    failures: Failures,
    buttons: Vec<u8>,
    steps: usize,
    deadline: Deadline<'a>,
}

pub(super) fn first_sequence(
    game: &Game,
    press_sets: Option<Vec<u64>>,
    length: u32,
    deadline: Deadline,
) -> Result<Option<Vec<u8>>, Stopped> {
    let failures = Failures { slots: vec![(0, 0); FIRST_SLOTS], added: 0 };
    let mut search =
        Search { game, length, press_sets, failures, buttons: Vec::new(), steps: 0, deadline };
    Ok(search.wins_from(game.start, 0)?.then_some(search.buttons))
}

impl Search<'_> {
    /// Whether `position` can be won in the presses that are left. Its press sets start at index
    /// `first`.
    fn wins_from(&mut self, position: u64, first: usize) -> Result<bool, Stopped> {
        let (game, earlier) = (self.game, self.buttons.len());
        let Some(left) = (self.length - earlier as u32).checked_sub(1) else {
            return Ok(game.goals.contains(&position));
        };
        self.steps += 1;
        self.deadline.check_at(self.steps)?;
        let end = self.press_sets.as_ref().map_or(0, Vec::len);
        // A press set with no presses to spare allows only its own buttons.
        let useful = self.press_sets.as_ref().map_or(u64::MAX, |press_sets| {
            let buttons =
                |&press_set: &u64| if press_set.count_ones() > left { press_set } else { u64::MAX };
            press_sets[first..].iter().map(buttons).fold(0, |all, buttons| all | buttons)
        });
        for button in set_bits(game.allowed(position, earlier) & useful) {
            let next = position ^ game.changes[button];
            if left > 0 && self.failures.contains((next, left)) {
                continue;
            }
            let may_win = match &mut self.press_sets {
                Some(press_sets) => {
                    press_sets.truncate(end);
                    for at in first..end {
                        let press_set = press_sets[at] ^ 1 << button;
                        press_sets.extend(
                            game.may_fit(next, press_set, earlier + 1, left).then_some(press_set),
                        );
                    }
                    press_sets.len() > end
                }
                None => game.least_presses(next) <= left,
            };
            if may_win {
                self.buttons.push(button as u8);
                if self.wins_from(next, end)? {
                    return Ok(true);
                }
                self.buttons.pop();
            }
        }
        self.failures.insert((position, left + 1));
        Ok(false)
    }
}
