//! Boards for a game in which the order of presses matters, found by playing back from the goal.
//!
//! A board's par is the solver's or a breadth-first search's, never the length of the
//! walk that led to it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{CLIMB, LevelMaker};
use crate::puzzle::Digits;
use crate::support::deadline::StopOrError;

/// The most positions that are listed: all of a 4×4 board's, on both turns.
const MAX_LISTED: usize = 1 << 17;

impl LevelMaker<'_> {
    pub(super) fn run_in_order(&mut self) -> Result<(), StopOrError> {
        if let Some(boards) = self.list_in_order()? {
            let distinct = boards.into_iter().unique_by(|board| self.representative(board));
            return self.pick_from(distinct.collect());
        }
        self.check_memory()?;
        while !self.is_done() {
            self.deadline.check()?;
            match self.request.par {
                Some(par) => self.climb_in_order(par as usize)?,
                None => {
                    self.puzzle.lights = self.random_board();
                    if let Some(solution) = self.solve()?.filter(|solution| solution.count > 0) {
                        self.keep(self.puzzle.lights.clone(), Some(solution));
                    }
                }
            }
        }
        Ok(())
    }

    /// Each button that can have left `board` as the press after `earlier` others, with the board
    /// before it.
    fn steps_back(&self, board: &Digits, earlier: usize) -> Vec<(usize, Digits)> {
        let before = |button| {
            let mut before = board.clone();
            self.puzzle.press_once(&mut before, button);
            self.puzzle.allows(&before, button, earlier).then_some((button, before))
        };
        self.puzzle.working_buttons().filter_map(before).collect()
    }

    fn turns(&self) -> usize {
        1 + usize::from(self.puzzle.only.is_some_and(|only| only.alternates()))
    }

    /// Every board of the par, or without one every board that is still to be won, unless there are
    /// too many positions on the way.
    fn list_in_order(&self) -> Result<Option<Vec<Digits>>, StopOrError> {
        let turns = self.turns();
        let mut layer = self.targets.iter().cloned().cartesian_product(0..turns).collect_vec();
        let (mut seen, mut boards) = (FxHashSet::from_iter(layer.clone()), Vec::new());
        for presses in 0.. {
            if self.request.par.map_or(presses > 0, |par| par == presses) {
                boards.extend(
                    layer.iter().filter(|(_, turn)| *turn == 0).map(|(board, _)| board.clone()),
                );
            }
            if layer.is_empty() || self.request.par == Some(presses) {
                break;
            }
            for (board, turn) in std::mem::take(&mut layer) {
                self.deadline.check()?;
                let turn = (turn + 1) % turns;
                let earlier =
                    self.steps_back(&board, turn).into_iter().map(|(_, before)| (before, turn));
                layer.extend(earlier.filter(|position| seen.insert(position.clone())));
                if seen.len() > MAX_LISTED {
                    return Ok(None);
                }
            }
        }
        Ok(Some(boards))
    }

    /// Walks back until there are `par` presses, and solves that board. If it can be solved in fewer,
    /// goes on from a later part of that shorter solution.
    fn climb_in_order(&mut self, par: usize) -> Result<(), StopOrError> {
        let target = self.below(self.targets.len());
        let (mut board, mut held) = (self.targets[target].clone(), Vec::new());
        for _ in 0..CLIMB {
            for earlier in (0..par.saturating_sub(held.len())).rev() {
                self.deadline.check_at(earlier)?;
                // A button that is pressed twice seldom makes a board harder.
                let is_used = |(button, _): &(usize, Digits)| held.contains(button);
                let mut steps =
                    self.steps_back(&board, earlier).into_iter().min_set_by_key(is_used);
                if steps.is_empty() {
                    return Ok(());
                }
                let (button, before) = steps.swap_remove(self.below(steps.len()));
                board = before;
                held.extend((!held.contains(&button)).then_some(button));
            }
            self.puzzle.lights = board.clone();
            let Some(shortest) = self.solve()? else { return Ok(()) };
            if shortest.count == par as u64 {
                self.keep(board, Some(shortest));
                break;
            }
            if !(par - shortest.count as usize).is_multiple_of(self.turns()) {
                break;
            }
            held = shortest.buttons().collect();
            let undone = (self.turns() * self.below(3)).min(held.len());
            held.drain(..undone).for_each(|button| self.puzzle.press_once(&mut board, button));
        }
        Ok(())
    }
}
