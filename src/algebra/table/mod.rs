//! Small boards under any rules, solved by look-up. This is the inner loop of a large batch.
//!
//! One table gives a board's first solution, and a second replays it. Every other solution is that
//! one plus a quiet pattern, and all of those are listed.

mod vector;

use std::iter::repeat_n;

use itertools::{Itertools, iproduct};

use self::vector::Vector;
use super::howell::{Generator, Howell};
use crate::puzzle::{Digits, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::gf2::Bits;
use crate::support::memory;
use crate::support::simd::Isa;

pub(crate) enum Table {
    Bits(Tables<u64>),
    Narrow(Tables<[u8; 32]>),
    Wide(Tables<[u8; 64]>),
}

pub(crate) struct Tables<V: Vector> {
    states: u8,
    lights: usize,
    buttons: usize,
    /// The maps from a demand to presses, and from presses to what they do.
    response: V::Map,
    effect: V::Map,
    /// With a composite number of states no linear map need solve every board that can be solved.
    /// These make up for what `response` leaves, in the order of their lights.
    corrections: Vec<Correction<V>>,
    /// Every quiet pattern, with the empty one first.
    quiet_patterns: Vec<V>,
}

/// Presses that move one light by a divisor of the number of states, and no earlier light at all.
struct Correction<V> {
    light: usize,
    /// For each amount that the light must move: the presses that come nearest, and their effect.
    by_amount: Vec<(V, V)>,
}

/// The shortest solutions of one board.
struct Shortest<V> {
    presses: u32,
    /// The solution that the tie rule picks.
    first: V,
    count: u64,
    union: V,
}

/// What is known of each of many boards, in order. [`Solver::label`](crate::Solver::label) has an
/// example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// Set this to have only `presses` filled, which is quicker.
    pub are_minima_only: bool,
    /// The fewest presses of each board, or −1 if it has no solution. Its other labels are then 0.
    pub presses: Vec<i64>,
    /// For each board and button, how often the solution of the tie rule presses it.
    pub counts: Vec<u8>,
    /// How many shortest solutions each board has.
    pub shortest: Vec<u64>,
    /// For each board and button, whether some shortest solution presses it.
    pub best_moves: Vec<bool>,
}

impl Table {
    const MAX_CELLS: usize = 64;
    /// With more solutions than this, a search is quicker than a table.
    const MAX_SOLUTIONS: usize = 512;

    #[inline]
    pub fn is_small_enough(system: System) -> bool {
        system.lights().max(system.buttons()) <= Self::MAX_CELLS
    }

    /// Whether a table is quicker than a search, and fits in memory. `quiet_orders` multiply to the
    /// number of solutions of a board. A table cannot rank solutions by cost.
    pub(super) fn is_worthwhile(system: System, quiet_orders: &[u8]) -> bool {
        let solutions =
            quiet_orders.iter().fold(1, |all, &order| usize::from(order).saturating_mul(all));
        // Each light has a response and a correction for each state, and each button an effect.
        let vectors = (3 * system.lights() + system.buttons()) * usize::from(system.states());
        let bytes = vectors.saturating_add(solutions).saturating_mul(Self::MAX_CELLS);
        solutions <= Self::MAX_SOLUTIONS && !system.has_costs() && memory::grant(bytes) == bytes
    }

    pub(super) fn new(system: System, deadline: Deadline) -> Result<Self, StopOrError> {
        Ok(match system.lights().max(system.buttons()) {
            _ if system.states() == 2 => Self::Bits(Tables::new(system, deadline)?),
            ..=32 => Self::Narrow(Tables::new(system, deadline)?),
            _ => Self::Wide(Tables::new(system, deadline)?),
        })
    }

    /// The best solution, if there is any.
    #[inline(always)]
    pub fn solve(&self, system: System) -> Option<Digits> {
        match (self, system.demand_as_word()) {
            (Self::Bits(tables), Some(demand)) => {
                let best = Isa::best().run(
                    #[inline(always)]
                    |isa| Some(tables.shortest([demand], isa)?.first),
                )?;
                Some(Digits::Packed(Bits::from_word(tables.buttons, best)))
            }
            (Self::Bits(tables), None) => tables.solve(system),
            (Self::Narrow(tables), _) => tables.solve(system),
            (Self::Wide(tables), _) => tables.solve(system),
        }
    }

    /// Adds the labels of `boards`, which have a state for each light and 0 for a hole.
    pub fn label(&self, boards: &[u8], targets: &[Digits], labels: &mut Labels) {
        match self {
            Self::Bits(tables) => tables.label(boards, targets, labels, Isa::best()),
            Self::Narrow(tables) => tables.label(boards, targets, labels, Isa::best()),
            Self::Wide(tables) => tables.label(boards, targets, labels, Isa::best()),
        }
    }
}

fn packed<V: Vector>(digits: &Digits) -> V {
    let mut values = [0; Table::MAX_CELLS];
    digits.nonzero().for_each(|(at, value)| values[at] = value);
    V::pack(&values, digits.len())
}

impl<V: Vector> Tables<V> {
    fn new(system: System, deadline: Deadline) -> Result<Self, StopOrError> {
        let (states, lights, buttons) = (system.states(), system.lights(), system.buttons());
        // Each row is what a button does, and then that button.
        let equations = system.equations(Unknowns::Buttons, deadline)?;
        let mut rows = vec![vec![0; lights + buttons]; buttons];
        let terms =
            (0..lights).flat_map(|light| equations.terms_of(light).map(move |term| (light, term)));
        terms.for_each(|(light, (button, step))| rows[button][light] = step);
        (0..buttons).for_each(|button| rows[button][lights + button] = 1);
        let effect = V::map(&rows.iter().map(|row| V::pack(row, lights)).collect_vec(), states);
        let working = system.working_buttons().map(|button| rows[button].clone());

        let (mut responses, mut corrections, mut quiet_patterns) =
            (vec![V::ZERO; lights], Vec::new(), vec![V::ZERO]);
        for Generator { pivot, order, values } in
            Howell::new(states, working, deadline)?.into_generators(deadline)?
        {
            let presses = V::pack(&values[lights..], buttons);
            let multiples = || {
                let next = |sum: &V| Some(sum.plus(presses, states));
                std::iter::successors(Some(V::ZERO), next).take(order.into())
            };
            match responses.get_mut(pivot) {
                Some(response) if order == states => *response = presses,
                Some(_) => {
                    let with_effect = multiples().map(|it| (it, it.apply(&effect, states)));
                    let by_amount = with_effect.flat_map(|it| repeat_n(it, values[pivot].into()));
                    corrections.push(Correction { light: pivot, by_amount: by_amount.collect() });
                }
                None => {
                    let sums = iproduct!(multiples(), &quiet_patterns);
                    quiet_patterns = sums.map(|(a, &b)| a.plus(b, states)).collect();
                }
            }
        }
        if quiet_patterns.iter().any(|quiet| quiet.apply(&effect, states) != V::ZERO) {
            return Err(Error::bug("a quiet pattern changes the board").into());
        }
        Ok(Self {
            states,
            lights,
            buttons,
            response: V::map(&responses, states),
            effect,
            corrections,
            quiet_patterns,
        })
    }

    /// Some presses that meet `demand`, as their replay shows.
    #[inline(always)]
    fn any_solution(&self, demand: V) -> Option<V> {
        let mut presses = demand.apply(&self.response, self.states);
        let mut shortfall = demand.minus(presses.apply(&self.effect, self.states), self.states);
        for Correction { light, by_amount } in &self.corrections {
            let (more, effect) = by_amount[usize::from(shortfall.get(*light))];
            presses = presses.plus(more, self.states);
            shortfall = shortfall.minus(effect, self.states);
        }
        (shortfall == V::ZERO).then_some(presses)
    }

    #[inline(always)]
    fn fewest(&self, solution: V, isa: Isa) -> u32 {
        let mut fewest = solution.sum(isa);
        for &quiet in &self.quiet_patterns[1..] {
            fewest = fewest.min(solution.plus(quiet, self.states).sum(isa));
        }
        fewest
    }

    /// Of two `demands` that take as many presses, the earlier has the first solution.
    #[inline(always)]
    fn shortest(&self, demands: impl IntoIterator<Item = V>, isa: Isa) -> Option<Shortest<V>> {
        let mut best = Shortest { presses: u32::MAX, first: V::ZERO, count: 0, union: V::ZERO };
        for demand in demands {
            let Some(solution) = self.any_solution(demand) else { continue };
            let fewest = self.fewest(solution, isa);
            let is_better = fewest < best.presses;
            if is_better {
                best = Shortest { presses: fewest, first: V::ZERO, count: 0, union: V::ZERO };
            }
            for &quiet in &self.quiet_patterns {
                let presses = solution.plus(quiet, self.states);
                if presses.sum(isa) == best.presses {
                    if is_better && presses.precedes(&best.first) {
                        best.first = presses;
                    }
                    (best.count, best.union) = (best.count + 1, best.union.union(presses));
                }
            }
        }
        (best.count > 0).then_some(best)
    }

    fn solve(&self, system: System) -> Option<Digits> {
        let demands = system.demands().map(|demand| packed(&demand));
        let best = Isa::best().run(
            #[inline(always)]
            |isa| self.shortest(demands, isa),
        )?;
        Some(Digits::collect(self.states, (0..self.buttons).map(|button| best.first.get(button))))
    }

    fn label(&self, boards: &[u8], targets: &[Digits], labels: &mut Labels, isa: Isa) {
        let targets: Vec<V> = targets.iter().map(packed).collect();
        labels.presses.reserve(boards.len() / self.lights);
        isa.run(
            #[inline(always)]
            |isa| {
                for start in (0..boards.len()).step_by(self.lights) {
                    let board = V::pack(&boards[start..], self.lights);
                    if labels.are_minima_only {
                        let mut fewest = u32::MAX;
                        for target in &targets {
                            if let Some(solution) =
                                self.any_solution(target.minus(board, self.states))
                            {
                                fewest = fewest.min(self.fewest(solution, isa));
                            }
                        }
                        labels.presses.push(fewest.cast_signed().into());
                    } else {
                        let demands = targets.iter().map(|target| target.minus(board, self.states));
                        self.record(self.shortest(demands, isa), labels);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn record(&self, best: Option<Shortest<V>>, labels: &mut Labels) {
        labels.presses.push(best.as_ref().map_or(-1, |best| best.presses.into()));
        let (first, count, union) =
            best.map_or((V::ZERO, 0, V::ZERO), |best| (best.first, best.count, best.union));
        labels.shortest.push(count);
        labels.counts.extend((0..self.buttons).map(|button| first.get(button)));
        labels.best_moves.extend((0..self.buttons).map(|button| union.get(button) > 0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Button, Rules, wired};

    fn labels_on_each_isa<V: Vector>(states: u8, lights: usize) -> Vec<Labels> {
        let pair = |at: usize| Button::new("", [at + 1, (at + 1) % lights + 1]);
        let puzzle = wired(
            &Rules::default().with_states(states).unwrap(),
            &vec![0; lights],
            (0..lights).map(pair).collect(),
        );
        let tables = Tables::<V>::new(puzzle.system(), Deadline::default()).unwrap();
        let boards = (0..200 * lights)
            .map(|at| (at * at / 7 % 1009 % usize::from(states)) as u8)
            .collect_vec();
        let label = |isa| {
            let mut labels = Labels::default();
            tables.label(&boards, &[Digits::filled(states, lights, 0)], &mut labels, isa);
            labels
        };
        Isa::available().map(label).collect()
    }

    #[test]
    fn every_instruction_set_gives_the_same_labels() {
        let all = [
            labels_on_each_isa::<u64>(2, 64),
            labels_on_each_isa::<[u8; 32]>(4, 30),
            labels_on_each_isa::<[u8; 64]>(6, 64),
        ];
        assert!(
            all.iter().all(|labels| labels.iter().all_equal() && labels[0].shortest.contains(&1))
        );
    }
}
