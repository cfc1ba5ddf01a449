//! The algebra engine: eliminate, then search the solution space for its best member.
//!
//! Invariant: it shares no solving code with the SAT engine, so each checks the other.

mod census;
mod eliminate;
mod kernel;
mod search;

pub(crate) use census::{Histogram, Structure};

use self::eliminate::Elimination;
use crate::puzzle::answer::{Obstruction, Verdict};
use crate::puzzle::{Digits, System};
use crate::support::deadline::{Deadline, Halt};
use crate::support::gf2::Bits;
use crate::support::stats::Stats;
use crate::support::threads::Threads;

/// What a search needs besides its problem.
pub(crate) struct Context<'a> {
    pub deadline: Deadline<'a>,
    pub threads: &'a Threads,
    pub stats: &'a mut Stats,
}

/// The best solution that a search found for one target.
struct Found {
    presses: Digits,
    bound: Bound,
}

/// What a search has shown about the least cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bound {
    /// The solution in hand is the one that the tie rule picks.
    Proven,
    /// The search did not finish, but no solution costs less than this.
    AtLeast(u64),
}

/// The engine, with the wirings that it has eliminated lately.
#[derive(Default)]
pub(crate) struct Algebra {
    /// The most recently used is first.
    eliminations: Vec<Elimination>,
}

impl Algebra {
    const KEPT_ELIMINATIONS: usize = 64;
    /// The elimination of a larger board is big, and cheap to make again next to a search.
    const KEPT_CELLS: usize = 1 << 14;

    #[inline]
    fn elimination(
        &mut self,
        system: System,
        deadline: Deadline,
    ) -> Result<&mut Elimination, Halt> {
        match self.eliminations.iter().position(|elimination| elimination.fits(system)) {
            Some(0) => {}
            Some(index) => self.eliminations[..=index].rotate_right(1),
            None => {
                self.eliminations.retain(|elimination| elimination.weight() <= Self::KEPT_CELLS);
                self.eliminations.truncate(Self::KEPT_ELIMINATIONS);
                self.eliminations.insert(0, Elimination::new(system, false, deadline)?);
            }
        }
        Ok(&mut self.eliminations[0])
    }

    /// The best solution, if the puzzle is solvable and small enough to look up. This needs no clock.
    #[inline]
    pub fn look_up(&mut self, system: System, stats: &mut Stats) -> Option<Digits> {
        let demand = system.plain().and_then(|_| system.demand_as_word())?;
        let tiny = self.elimination(system, Deadline::default()).ok()?.tiny()?;
        let presses = tiny.solve(demand)?;
        (stats.nullity, stats.method) = (Some(tiny.nullity()), Some("table"));
        Some(Digits::Packed(Bits::from_word(system.lights(), presses)))
    }

    /// Whether solving it may take hundreds of megabytes, or every core for long.
    pub fn is_heavy(&mut self, system: System) -> bool {
        let (most_cells, most_nullity) =
            if system.plain().is_some() { (1 << 24, 48) } else { (1 << 12, 28) };
        let is_slow = |elimination: &mut Elimination| elimination.nullity() > most_nullity;
        system.lights().max(system.buttons()) > most_cells
            || self.elimination(system, Deadline::default()).is_ok_and(is_slow)
    }

    /// Why the puzzle has no solution, if it has none.
    pub fn obstruction(
        &mut self,
        system: System,
        deadline: Deadline,
    ) -> Result<Option<Obstruction>, Halt> {
        let elimination = self.elimination(system, deadline)?;
        let is_solvable = system.demands().any(|demand| elimination.solve(&demand).is_some());
        (!is_solvable).then(|| elimination.obstruction(system, deadline)).transpose()
    }

    pub fn solve(
        &mut self,
        system: System,
        any: bool,
        context: &mut Context,
    ) -> Result<Verdict, Halt> {
        let elimination = self.elimination(system, context.deadline)?;
        let mut candidates = Vec::new();
        for demand in system.demands() {
            match elimination.solve(&demand) {
                Some(solution) if any => return Ok(Verdict::Any(solution)),
                Some(solution) => candidates.push(elimination.minimise(system, solution, context)),
                None => {}
            }
        }
        let is_proven = candidates.iter().all(|found| found.bound == Bound::Proven);
        let floors = candidates.iter().map(|found| match found.bound {
            Bound::Proven => system.cost_of(&found.presses),
            Bound::AtLeast(floor) => floor,
        });
        let floor = if is_proven { None } else { floors.min() };
        // Of equals the first is kept, and that is the lowest state.
        let best = candidates.into_iter().map(|found| found.presses).reduce(|best, other| {
            let price = |presses| (system.cost_of(presses), Digits::sum(presses));
            if price(&other) < price(&best) { other } else { best }
        });
        Ok(match (best, floor) {
            (None, _) => {
                Verdict::Unsolvable(Box::new(elimination.obstruction(system, context.deadline)?))
            }
            (Some(best), None) => Verdict::Optimal(best),
            (best, Some(floor)) => Verdict::Stopped { best, floor },
        })
    }
}
