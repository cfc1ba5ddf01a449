//! Proofs that a request cannot be met.
//!
//! "impossible" is said only when it is proven, never because a search came up empty.

use super::LevelMaker;
use crate::algebra::Structure;
use crate::puzzle::Unknowns;
use crate::support::deadline::StopOrError;
use crate::support::error::{Limit, Refusal};
use crate::support::memory;
use crate::tools::hardest;

/// The most memory for the boards, which are all held to keep them distinct.
const MAX_BYTES: usize = 1 << 31;
/// What a level takes beside its cells and its solution.
const BYTES_PER_LEVEL: usize = 256;
/// Past this many buttons, the kernel is too large to consult for a bound.
const MAX_BOUNDED_BUTTONS: usize = 1 << 14;

/// How many boards there are of the kind asked for.
#[derive(Clone, Copy)]
pub(super) enum Available {
    Exactly(u128),
    AtMost(u128),
}

impl LevelMaker<'_> {
    /// No board's shortest solution is longer than its average one, which bounds the par.
    pub(super) fn check_par(&self, par: u64) -> Result<(), StopOrError> {
        let (puzzle, states) = (&self.puzzle, u64::from(self.puzzle.states));
        let mut most = puzzle.working_buttons().count() as u64 * (states - 1);
        if puzzle.buttons() <= MAX_BOUNDED_BUTTONS && !puzzle.wiring.has_costs() && par > most / 2 {
            let patterns = Structure::new(puzzle.system(), Unknowns::Buttons, self.deadline)?
                .quiet_patterns(self.deadline)?;
            most = hardest::mean_presses(puzzle, &patterns);
        }
        if par > most {
            return Err(Refusal::ParTooHigh { most }.into());
        }
        Ok(())
    }

    pub(super) fn check_ties(&self, par: u64) -> Result<(), StopOrError> {
        let is_bounded =
            self.puzzle.buttons() <= MAX_BOUNDED_BUTTONS && !self.puzzle.wiring.has_costs();
        if self.request.one_solution
            && is_bounded
            && hardest::always_ties(&self.puzzle, par, self.deadline)?
        {
            return Err(Refusal::AlwaysTies { par }.into());
        }
        Ok(())
    }

    /// An upper bound on the boards of this par: the ways to choose that many presses and a target.
    pub(super) fn ways_to_press(&self, par: u64) -> u128 {
        let slots =
            self.puzzle.working_buttons().count() as u128 * u128::from(self.puzzle.states - 1);
        let choose = (0..u128::from(par).min(slots - u128::from(par)))
            .try_fold(1u128, |ways, k| Some(ways.checked_mul(slots - k)? / (k + 1)));
        choose.map_or(u128::MAX, |ways| ways.saturating_mul(self.targets.len() as u128))
    }

    pub(super) fn count_exactly(&self, par: u64) -> Result<(), StopOrError> {
        let (boards, _) = hardest::count_boards(&self.puzzle, self.deadline)?;
        let count = boards.get(par as usize).copied().unwrap_or(0).into();
        self.check_count(if self.leaves_boards_out() {
            Available::AtMost(count)
        } else {
            Available::Exactly(count)
        })
    }

    pub(super) fn check_count(&self, available: Available) -> Result<(), StopOrError> {
        let (Available::Exactly(most) | Available::AtMost(most)) = available;
        if most >= self.request.count as u128 {
            return Ok(());
        }
        let is_exact = most == 0 || matches!(available, Available::Exactly(_));
        Err(Refusal::TooFewBoards { most: most as u64, is_exact, par: self.request.par }.into())
    }

    pub(super) fn check_memory(&self) -> Result<(), StopOrError> {
        let digits = 2 * self.puzzle.size.cells() + self.puzzle.buttons();
        let each = digits / if self.puzzle.states == 2 { 8 } else { 1 } + BYTES_PER_LEVEL;
        let most = memory::grant(self.request.count.saturating_mul(each).min(MAX_BYTES)) / each;
        if self.request.count > most { Err(Limit::Levels { most }.into()) } else { Ok(()) }
    }
}
