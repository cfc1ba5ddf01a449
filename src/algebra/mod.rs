//! The algebra engine: eliminate, then search the solution space for its best member.
//!
//! Invariant: it shares no solving code with the SAT engine, so each checks the other.

mod census;
mod eliminate;
mod kernel;
mod search;

pub(crate) use census::{Histogram, Structure};

use self::eliminate::Factor;
use self::eliminate::plain::Tiny;
use crate::puzzle::answer::{Obstruction, Verdict};
use crate::puzzle::{Digits, Goal, Puzzle};
use crate::support::gf2::Bits;
use crate::support::stats::Stats;
use crate::support::threads::Threads;
use crate::support::watch::{Halt, Watch};

/// What a search needs besides its problem.
pub(crate) struct Context<'a> {
    pub watch: Watch<'a>,
    pub threads: &'a Threads,
    pub stats: &'a mut Stats,
}

/// The best solution that a search found for one target.
struct Found {
    presses: Digits,
    /// A lower bound on the cost, if the search did not finish.
    floor: Option<u64>,
}

/// The engine, with the wirings that it has eliminated lately.
#[derive(Default)]
pub(crate) struct Algebra {
    /// The most recently used is first.
    factors: Vec<Factor>,
}

impl Algebra {
    const KEPT_FACTORS: usize = 64;
    /// The factor of a larger board is big, and cheap to make again next to a search.
    const KEPT_CELLS: usize = 1 << 14;

    #[inline]
    fn factor(&mut self, puzzle: &Puzzle, watch: Watch) -> Result<&mut Factor, Halt> {
        match self.factors.iter().position(|factor| factor.fits(puzzle)) {
            Some(0) => {}
            Some(index) => self.factors[..=index].rotate_right(1),
            None => {
                self.factors.retain(|factor| factor.weight() <= Self::KEPT_CELLS);
                self.factors.truncate(Self::KEPT_FACTORS);
                self.factors.insert(0, Factor::new(puzzle, false, watch)?);
            }
        }
        Ok(&mut self.factors[0])
    }

    /// The best solution, if the puzzle is solvable and small enough to look up. This needs no clock.
    #[inline]
    pub fn look_up(&mut self, puzzle: &Puzzle, stats: &mut Stats) -> Option<Digits> {
        let lights = puzzle
            .lights
            .bits()
            .filter(|lights| lights.len() <= Tiny::MAX_CELLS && puzzle.is_plain())?;
        let Goal::All(state) = puzzle.goal else { return None };
        let target = Bits::from_word(lights.len(), u64::from(state).wrapping_neg());
        let tiny = self.factor(puzzle, Watch::default()).ok()?.tiny()?;
        let presses = tiny.solve(lights.words()[0] ^ target.words()[0])?;
        (stats.nullity, stats.method) = (Some(tiny.nullity()), Some("table"));
        Some(Digits::Packed(Bits::from_word(lights.len(), presses)))
    }

    /// Whether solving it may take hundreds of megabytes, or every core for long.
    pub fn is_heavy(&mut self, puzzle: &Puzzle) -> bool {
        let (most_cells, most_nullity) =
            if puzzle.is_plain() { (1 << 24, 48) } else { (1 << 12, 28) };
        let is_slow = |factor: &mut Factor| factor.nullity() > most_nullity;
        puzzle.shape.cells().max(puzzle.buttons()) > most_cells
            || self.factor(puzzle, Watch::default()).is_ok_and(is_slow)
    }

    /// Why the puzzle has no solution, if it has none.
    pub fn obstruction(
        &mut self,
        puzzle: &Puzzle,
        watch: Watch,
    ) -> Result<Option<Obstruction>, Halt> {
        let factor = self.factor(puzzle, watch)?;
        let is_solvable = puzzle.demands().any(|demand| factor.solve(&demand).is_some());
        (!is_solvable).then(|| factor.obstruction(puzzle, watch)).transpose()
    }

    pub fn solve(
        &mut self,
        puzzle: &Puzzle,
        any: bool,
        context: &mut Context,
    ) -> Result<Verdict, Halt> {
        let factor = self.factor(puzzle, context.watch)?;
        let mut candidates = Vec::new();
        for demand in puzzle.demands() {
            match factor.solve(&demand) {
                Some(solution) if any => return Ok(Verdict::Any(solution)),
                Some(solution) => candidates.push(factor.minimise(puzzle, solution, context)),
                None => {}
            }
        }
        let is_proven = candidates.iter().all(|found| found.floor.is_none());
        let floors = candidates
            .iter()
            .map(|found| found.floor.unwrap_or_else(|| puzzle.cost_of(&found.presses)));
        let floor = if is_proven { None } else { floors.min() };
        // Of equals the first is kept, and that is the lowest state.
        let best = candidates.into_iter().map(|found| found.presses).reduce(|best, other| {
            let price = |presses| (puzzle.cost_of(presses), Digits::sum(presses));
            if price(&other) < price(&best) { other } else { best }
        });
        Ok(match (best, floor) {
            (None, _) => Verdict::Unsolvable(Box::new(factor.obstruction(puzzle, context.watch)?)),
            (Some(best), None) => Verdict::Optimal(best),
            (best, Some(floor)) => Verdict::Stopped { best, floor },
        })
    }
}
