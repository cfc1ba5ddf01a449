//! The hardest board as an integer program, with two states.
//!
//! A set of presses is a shortest solution exactly when it holds at most half of every quiet
//! pattern. Buttons that lie in the same patterns are alike, so all that matters is how many of each
//! such group are pressed.
//!
//! Invariant: the program's size depends on the nullity, and not on the board's area.

use itertools::Itertools;

use super::program::Program;
use crate::puzzle::{Digits, Puzzle};
use crate::support::deadline::Deadline;

pub(super) struct Groups<'a> {
    puzzle: &'a Puzzle,
    patterns: &'a [Digits],
}

impl<'a> Groups<'a> {
    pub fn new(puzzle: &'a Puzzle, patterns: &'a [Digits]) -> Self {
        Self { puzzle, patterns }
    }

    /// A bit for each of the patterns that holds `button`.
    fn mask(&self, button: usize) -> usize {
        self.patterns.iter().fold(0, |mask, pattern| 2 * mask + usize::from(pattern.get(button)))
    }

    /// The longest shortest solution that was found, and a bound on all of them. One of `known`
    /// presses need not be found again.
    pub fn most_presses(&self, known: u64, deadline: Deadline) -> (Digits, u64) {
        let mut sizes = vec![0; 1 << self.patterns.len()];
        self.puzzle.working_buttons().for_each(|button| sizes[self.mask(button)] += 1);
        let masks = sizes.iter().positions(|&size| size > 0).collect_vec();
        let at_most_half = |sum: usize| {
            let inside =
                masks.iter().positions(|mask| (mask & sum).count_ones() % 2 == 1).collect_vec();
            let half = inside.iter().map(|&group| sizes[masks[group]]).sum::<u64>() / 2;
            (inside, half)
        };
        let program = Program {
            most: masks.iter().map(|&mask| sizes[mask]).collect(),
            limits: (1..sizes.len()).map(at_most_half).collect(),
        };
        let (counts, bound) = program.maximise(known, deadline);
        masks.iter().zip(counts).for_each(|(&mask, count)| sizes[mask] = count);
        let mut presses = Digits::filled(2, self.puzzle.buttons(), 0);
        for button in self.puzzle.working_buttons() {
            let left = &mut sizes[self.mask(button)];
            presses.advance(button, u8::from(*left > 0), 2);
            *left = left.saturating_sub(1);
        }
        (presses, bound)
    }
}
