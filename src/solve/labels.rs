//! Many boards of one size at once, for those who train or test a planner.

use itertools::Itertools;

use super::Solver;
use crate::algebra::Labels;
use crate::puzzle::answer::Status;
use crate::puzzle::{Digits, Puzzle};
use crate::support::deadline::StopOrError;
use crate::support::error::{Error, Refusal};

impl Solver {
    /// Adds to `labels` those of `boards`, which have the size and rules of `like`: a state for each
    /// cell, or [`Puzzle::HOLE`]. Small boards are looked up, which is many times faster than
    /// [`solve`](Self::solve).
    ///
    /// It returns how many it has labelled, and stops before a board that has other holes than
    /// `like` or a state too high, or that runs out of time.
    ///
    /// ```
    /// use lightsout::{Labels, Puzzle, Solver};
    ///
    /// let (like, mut labels) = (Puzzle::all_lit(1, 2)?, Labels::default());
    /// assert_eq!(Solver::default().label(&like, &[1, 1, 1, 0, 7, 0], &mut labels)?, 2);
    /// assert_eq!((labels.presses, labels.shortest), (vec![1, -1], vec![2, 0]));
    /// assert_eq!((labels.counts, labels.best_moves), (vec![1, 0, 0, 0], vec![true, true, false, false]));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), or if more than the minima are wanted and the order of presses
    /// matters.
    pub fn label(
        &mut self,
        like: &Puzzle,
        boards: &[u8],
        labels: &mut Labels,
    ) -> Result<usize, Error> {
        if like.only.is_some() && !labels.are_minima_only {
            return Err(Refusal::OrderMatters.into());
        } else if self.options.cancel.is_cancelled() {
            return Ok(0);
        }
        let area = like.size.cells();
        let mut boards = std::borrow::Cow::from(&boards[..area * count_alike(like, boards)]);
        if like.wiring.holes().is_some() {
            boards
                .to_mut()
                .iter_mut()
                .filter(|cell| **cell == Puzzle::HOLE)
                .for_each(|cell| *cell = 0);
        }
        for (done, board) in boards.chunks(area).enumerate() {
            let table = self.engines.algebra.table(like.system(), self.options.deadline());
            if let Some(table) = StopOrError::unless_stopped(table)?.flatten() {
                let targets = like.targets().map(|target| target.into_owned()).collect_vec();
                table.label(&boards[done * area..], &targets, labels);
                break;
            }
            let mut lights = Digits::empty(like.states);
            lights.extend(board);
            if !self.label_by_search(&like.with_lights(lights), labels)? {
                return Ok(done);
            }
        }
        Ok(boards.len() / area)
    }

    /// Labels one board by a search, and returns whether that ended in time.
    fn label_by_search(&mut self, puzzle: &Puzzle, labels: &mut Labels) -> Result<bool, Error> {
        let answer = if labels.are_minima_only {
            self.solve(puzzle)
        } else {
            self.solve_all(puzzle, usize::MAX)
        }?;
        let is_proven = matches!(answer.status(), Status::Optimal | Status::Unsolvable);
        if !is_proven || !(labels.are_minima_only || answer.has_all_solutions()) {
            return Ok(false);
        }
        labels.presses.push(answer.presses().map_or(-1, u64::cast_signed));
        if !labels.are_minima_only {
            let first = answer.all_presses().next();
            let (start, buttons) = (labels.best_moves.len(), puzzle.buttons());
            labels.shortest.push(answer.all_presses().count() as u64);
            labels
                .counts
                .extend((0..buttons).map(|button| first.map_or(0, |first| first.get(button))));
            labels.best_moves.resize(start + buttons, false);
            answer
                .all_presses()
                .flat_map(Digits::nonzero)
                .for_each(|(button, _)| labels.best_moves[start + button] = true);
        }
        Ok(true)
    }
}

/// How many of `boards`, from the first on, have the holes of `like` and only its states.
fn count_alike(like: &Puzzle, boards: &[u8]) -> usize {
    let is_highest_a_state =
        |cells: &[u8]| cells.iter().fold(0, |most, &cell| cell.max(most)) < like.states;
    let fits = |(cell, &state): (usize, &u8)| match like.wiring.is_hole(cell) {
        true => state == Puzzle::HOLE,
        false => state < like.states,
    };
    // Without holes whole blocks are checked at once, which the compiler vectorises.
    const BLOCK: usize = 64;
    let (area, has_holes) = (like.size.cells(), like.wiring.holes().is_some());
    let blocks = boards
        .chunks_exact(BLOCK * area)
        .take_while(|block| !has_holes && is_highest_a_state(block));
    let checked = BLOCK * blocks.count();
    checked
        + boards[checked * area..]
            .chunks_exact(area)
            .take_while(|board| board.iter().enumerate().all(fits))
            .count()
}
