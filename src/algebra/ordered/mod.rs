//! The fewest presses where a button works only while its own light is lit, or dark.
//!
//! A legal sequence also solves the free game, so that game's solutions give lower bounds. A greedy
//! search gives an upper bound, and iterative deepening closes the gap from below.
//!
//! Invariant: "no order" is said only if a parity rules out every solution of the free game, or every
//! position has been visited.

mod bound;
mod deepening;
mod game;
mod greedy;

use itertools::Itertools;

use self::game::Game;
use super::{Algebra, Context};
use crate::puzzle::answer::{Minimality, NoOrder, Verdict, Wanted};
use crate::puzzle::{Digits, Only, System};
use crate::support::deadline::{Deadline, StopOrError, Stopped};
use crate::support::error::Refusal;
use crate::support::stats::Stats;

/// Up to this nullity, every solution of the free game is listed.
const MAX_LISTED_NULLITY: usize = 18;

/// The solutions of the free game, in which every button always works.
struct FreeSolutions {
    all: Option<Vec<u64>>,
    shortest: u64,
}

impl FreeSolutions {
    /// The press sets that may have a legal order, each after the fewest presses that it may take.
    fn playable(&self, game: &Game) -> Option<Vec<(u32, u64)>> {
        let with_length = |&press_set: &u64| Some((game.least_length(press_set)?, press_set));
        Some(self.all.as_ref()?.iter().filter_map(with_length).sorted_unstable().collect())
    }

    fn any_sequence(&self, game: &Game, deadline: Deadline) -> Result<Option<Vec<u8>>, Stopped> {
        let press_set = match self.playable(game) {
            Some(press_sets) => press_sets.first().map(|&(_, press_set)| press_set),
            None => Some(self.shortest),
        };
        press_set.map_or(Ok(None), |press_set| greedy::any_sequence(game, press_set, deadline))
    }
}

impl Algebra {
    pub(super) fn solve_in_order(
        &mut self,
        system: System,
        only: Only,
        wanted: Wanted,
        context: &Context,
        stats: &mut Stats,
    ) -> Result<Verdict, StopOrError> {
        if matches!(wanted, Wanted::All(_)) {
            return Err(Refusal::OrderMatters.into());
        }
        let deadline = context.deadline;
        let game = Game::new(system, only, deadline)?;
        let shortest =
            match self.search_kernel(system, Wanted::Minimum, &context.without_hooks(), stats)? {
                Verdict::Optimal(presses) => game.press_set(&presses),
                Verdict::Stopped { lower_bound, .. } => {
                    return Ok(Verdict::Stopped { best: None, lower_bound });
                }
                unsolvable => return Ok(unsolvable),
            };
        stats.method = Some("deepening");
        let press_sets =
            FreeSolutions { all: self.all_press_sets(system, &game, deadline)?, shortest };
        let best = if shortest == 0 {
            Ok(Some(Vec::new()))
        } else {
            press_sets.any_sequence(&game, deadline)
        };
        if let Ok(None) = best {
            let opposite =
                press_sets.any_sequence(&Game { only: only.opposite(), ..game }, deadline);
            return Ok(Verdict::NoOrder(NoOrder {
                opposite_wins: opposite.ok().map(|it| it.is_some()),
            }));
        }
        let (best, lower_bound, is_first) =
            deepen(&game, &press_sets, best.unwrap_or(None), wanted, context);
        let lower_bound = u64::from(lower_bound);
        let Some(best) = best else { return Ok(Verdict::Stopped { best: None, lower_bound }) };
        let buttons = best.iter().map(|&bit| game.cells[usize::from(bit)]).collect_vec();
        let is_minimal = lower_bound == buttons.len() as u64;
        let minimality = match wanted {
            Wanted::AnySolution => Minimality::NotAsked,
            _ if is_minimal && (is_first || wanted == Wanted::Minimum) => Minimality::Proven,
            _ => Minimality::AtLeast(lower_bound),
        };
        Ok(Verdict::InOrder(buttons, minimality))
    }

    fn all_press_sets(
        &mut self,
        system: System,
        game: &Game,
        deadline: Deadline,
    ) -> Result<Option<Vec<u64>>, StopOrError> {
        let elimination = self.elimination(system, deadline)?;
        if elimination.nullity() > MAX_LISTED_NULLITY {
            return Ok(None);
        }
        let mut press_sets = Vec::new();
        for demand in system.demands() {
            press_sets.extend(
                elimination.solve(&demand, deadline)?.map(|presses| game.press_set(&presses)),
            );
        }
        for generator in elimination.generators(system.buttons(), deadline)? {
            let quiet = game.press_set(&Digits::collect(2, generator.values));
            press_sets.extend(press_sets.iter().map(|press_set| press_set ^ quiet).collect_vec());
        }
        Ok(Some(press_sets))
    }
}

/// Tries each length in turn. Gives the best sequence, a lower bound, and whether that sequence is
/// the first by the tie rule.
fn deepen(
    game: &Game,
    press_sets: &FreeSolutions,
    best: Option<Vec<u8>>,
    wanted: Wanted,
    context: &Context,
) -> (Option<Vec<u8>>, u32, bool) {
    let playable = press_sets.playable(game).filter(|_| press_sets.shortest != 0);
    // The numbers of presses that one press set can take are this far apart.
    let period = if game.is_symmetric && !game.only.alternates() { 4 } else { 2 };
    let upper = best.as_ref().map_or(u32::MAX, |best| best.len() as u32);
    let mut length = press_sets.shortest.count_ones();
    loop {
        let fits =
            |&&(least, _): &&(u32, u64)| length >= least && (length - least).is_multiple_of(period);
        let fitting = playable.as_ref().map(|press_sets| {
            press_sets.iter().filter(fits).map(|&(_, press_set)| press_set).collect_vec()
        });
        let is_enough = match wanted {
            Wanted::AnySolution => best.is_some(),
            _ => length == upper && wanted == Wanted::Minimum,
        };
        if is_enough {
            return (best, length, false);
        }
        best.as_ref().inspect(|_| context.hooks.report(length.into(), upper.into()));
        match deepening::first_sequence(game, fitting, length, context.deadline) {
            Ok(Some(first)) => return (Some(first), length, true),
            Ok(None) if !context.deadline.expired() => length += 1,
            _ => return (best, length, false),
        }
    }
}
