//! The hardest board as an integer program.
//!
//! Presses are a shortest solution exactly when adding no quiet pattern lowers their sum. A pattern
//! adds its own sum, less K for each button that it takes past K − 1, so it limits how many such
//! buttons there are. Buttons on which all patterns agree are alike, so all that matters is how many
//! of each such group are pressed each number of times.
//!
//! The program's size depends on the kernel, and not on the board's area.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::program::Program;
use crate::puzzle::{Digits, Puzzle};
use crate::support::deadline::Deadline;
use crate::support::memory;

/// The memory for each pair of a limit and an unknown: a slope in the tableau, and for about half of
/// them a place in two lists.
const BYTES_PER_ENTRY: usize = 16;

/// Whether other solutions may be as short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    Allowed,
    Forbidden,
}

pub(super) struct Groups<'a> {
    puzzle: &'a Puzzle,
    /// Every quiet pattern but the empty one, as how often it presses the buttons of each group.
    patterns: Vec<Vec<u8>>,
    groups: Vec<Vec<usize>>,
}

impl<'a> Groups<'a> {
    /// Groups the buttons, unless the `generators` of the kernel give more than `most` solutions to a
    /// board, or the program would not fit in memory.
    pub fn new(puzzle: &'a Puzzle, generators: &[Digits], most: usize) -> Option<Self> {
        let states = puzzle.states;
        // In Howell form, a generator's multiples are new until its leading entry comes round to 0.
        let order = |generator: &Digits| Some(states / generator.nonzero().next()?.1);
        let orders: Vec<u8> = generators.iter().map(order).collect::<Option<_>>()?;
        let solutions = orders.iter().fold(1, |all, &order| usize::from(order).saturating_mul(all));
        if solutions > most {
            return None;
        }
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for button in puzzle.working_buttons() {
            groups
                .entry(generators.iter().map(|it| it.get(button)).collect_vec())
                .or_default()
                .push(button);
        }
        let entries = (solutions + groups.len()) * groups.len() * usize::from(states - 1);
        if memory::grant(BYTES_PER_ENTRY * entries) < BYTES_PER_ENTRY * entries {
            return None;
        }
        let mut patterns = vec![vec![0; groups.len()]];
        for (index, order) in orders.into_iter().enumerate() {
            for at in 0..patterns.len() * usize::from(order - 1) {
                let sums = patterns[at].iter().zip(groups.keys());
                patterns.push(sums.map(|(times, steps)| (times + steps[index]) % states).collect());
            }
        }
        Some(Self {
            puzzle,
            patterns: patterns.split_off(1),
            groups: groups.into_values().collect(),
        })
    }

    pub fn solutions_per_board(&self) -> usize {
        self.patterns.len() + 1
    }

    /// The longest shortest solution that was found, and a bound on all of them. One of `known`
    /// presses need not be found again.
    pub fn most_presses(&self, known: u64, ties: Ties, deadline: Deadline) -> (Digits, u64) {
        let states = self.puzzle.states;
        // Each unknown is how many buttons of one group are pressed a given number of times.
        let unknowns = (1..states).rev().cartesian_product(0..self.groups.len()).collect_vec();
        let size = |group: usize| self.groups[group].len() as u64;
        let not_lowered_by = |pattern: &Vec<u8>| {
            let step = |group: usize| pattern[group];
            let sum: u64 =
                (0..self.groups.len()).map(|group| size(group) * u64::from(step(group))).sum();
            let wrapping =
                unknowns.iter().positions(|&(times, group)| times + step(group) >= states);
            (
                wrapping.collect(),
                sum.saturating_sub(u64::from(ties == Ties::Forbidden)) / u64::from(states),
            )
        };
        let within_group = |group| {
            (unknowns.iter().positions(|unknown| unknown.1 == group).collect(), size(group))
        };
        // With two states a group has one unknown, whose range says as much.
        let shared_groups = (0..self.groups.len()).filter(|_| states > 2);
        let program = Program {
            most: unknowns.iter().map(|&(_, group)| size(group)).collect(),
            worth: unknowns.iter().map(|&(times, _)| times.into()).collect(),
            limits: self
                .patterns
                .iter()
                .map(not_lowered_by)
                .chain(shared_groups.map(within_group))
                .collect(),
        };
        let (counts, bound) = program.maximise(known, deadline);
        let mut presses = Digits::filled(states, self.puzzle.buttons(), 0);
        let mut unpressed = self.groups.iter().map(|group| group.iter()).collect_vec();
        for (&(times, group), count) in unknowns.iter().zip(counts) {
            unpressed[group]
                .by_ref()
                .take(count as usize)
                .for_each(|&button| presses.advance(button, times, states));
        }
        (presses, bound)
    }
}
