//! Judges someone's moves against the best solution.

use crate::puzzle::answer::{Answer, Status};
use crate::puzzle::{Digits, Puzzle};
use crate::read::Moves;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Judgement {
    Loses,
    /// The moves win, and a better solution is known.
    Longer,
    /// The moves win, and the search stopped before it could rank them.
    Unranked,
    Best,
}

pub(crate) struct Check {
    pub moves: Moves,
    /// The board that the moves leave, up to the first that is not allowed.
    pub end: Digits,
    /// How many moves come before that one, if there is one.
    pub allowed: Option<usize>,
    pub best: Answer,
    pub judgement: Judgement,
}

impl Check {
    pub fn new(puzzle: &Puzzle, moves: Moves, best: Answer) -> Self {
        let (end, played) = match puzzle.only {
            Some(_) => puzzle.play(&moves.order),
            None => (puzzle.replay(&moves.presses), 0),
        };
        let allowed = Some(played).filter(|&played| played < moves.order.len());
        let is_beaten = best
            .solution
            .as_ref()
            .is_some_and(|best| (best.cost, best.count) < (moves.cost, moves.count));
        let judgement = match best.status() {
            _ if allowed.is_some() || !puzzle.wins(&end) => Judgement::Loses,
            _ if is_beaten => Judgement::Longer,
            Status::Optimal => Judgement::Best,
            _ => Judgement::Unranked,
        };
        Self { moves, end, allowed, best, judgement }
    }
}
