//! Finds some legal sequence, by greedy best-first search: always go on from the position whose
//! press set is the shortest.
//!
//! Invariant: every position is visited once for each turn, so running out of them proves that
//! nothing wins.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::game::Game;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::set_bits;
use crate::support::memory;

const MAX_BYTES: usize = 1 << 29;
/// The memory for one visited position: its place in the queue and in the set, and their spare room.
const BYTES_PER_VISIT: usize = 96;

struct Visit {
    position: u64,
    press_set: u64,
    parent: u32,
    button: u8,
    is_odd: bool,
}

/// A winning sequence, or `None` if there is none. The search also stops when its memory is full.
pub(super) fn any_sequence(
    game: &Game,
    press_set: u64,
    deadline: Deadline,
) -> Result<Option<Vec<u8>>, Stopped> {
    let most = memory::grant(MAX_BYTES) / BYTES_PER_VISIT;
    let mut visits =
        vec![Visit { position: game.start, press_set, parent: 0, button: 0, is_odd: false }];
    let mut seen = FxHashSet::from_iter([(game.start, false)]);
    let (mut queue, mut steps) = (BinaryHeap::from([Reverse((0, 0))]), 0..);
    while let Some(Reverse((_, at))) = queue.pop() {
        deadline.check_at(steps.next().unwrap_or(0))?;
        let Visit { position, press_set, is_odd, .. } = visits[at as usize];
        if game.goals.contains(&position) {
            let path = std::iter::successors(Some(at), |&at| Some(visits[at as usize].parent));
            let mut buttons: Vec<u8> =
                path.take_while(|&at| at > 0).map(|at| visits[at as usize].button).collect();
            buttons.reverse();
            return Ok(Some(buttons));
        }
        if visits.len() > most {
            return Err(Stopped);
        }
        for button in set_bits(game.allowed(position, is_odd.into())) {
            let (position, press_set) = (position ^ game.changes[button], press_set ^ 1 << button);
            if seen.insert((position, game.turn(usize::from(is_odd) + 1))) {
                queue.push(Reverse((press_set.count_ones(), visits.len() as u32)));
                visits.push(Visit {
                    position,
                    press_set,
                    parent: at,
                    button: button as u8,
                    is_odd: !is_odd,
                });
            }
        }
    }
    Ok(None)
}
