//! What the engines find, and the checked answer that users get.
//!
//! Invariant: an `Answer` is only ever made by `Answer::check`, which replays it.

use std::time::Duration;

use itertools::Either;

use crate::puzzle::{Digits, Puzzle, Size};
use crate::support::error::Error;

/// How a search ended. The [crate](crate) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The moves are proven to be the fewest.
    Optimal,
    /// The moves win, and no minimum was asked for.
    Solved,
    /// The search ended before a proof. There may be moves, and they win if so.
    Stopped,
    /// No moves win.
    Unsolvable,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solved => "solved",
            Self::Stopped => "stopped",
            Self::Unsolvable => "unsolvable",
        }
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug)]
pub(crate) struct Obstruction {
    /// A weight per light. No press changes the weighted sum, and winning would have to.
    pub witness: Digits,
    /// Per light, the least amount that added to it alone makes the puzzle solvable; 0 if none
    /// does.
    pub fixes: Digits,
}

/// What else is known where the rules allow no order of the presses that would win.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoOrder {
    /// Whether starting with the other state would do; `None` if time ran out.
    pub opposite_wins: Option<bool>,
}

/// Which solutions a search should find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Wanted {
    AnySolution,
    /// Some minimal solution.
    Minimum,
    /// The minimal solution that the tie rule picks.
    #[default]
    First,
    /// Every minimal solution in the order of the tie rule, up to this many.
    All(usize),
}

impl Wanted {
    /// How many minimal solutions an engine must find, in the order of the tie rule; 0 if any one
    /// will do. For a list it is one more than is printed, to learn whether the list is complete.
    pub fn ties(self) -> usize {
        match self {
            Self::AnySolution | Self::Minimum => 0,
            Self::First => 1,
            Self::All(most) => most.saturating_add(1),
        }
    }
}

/// The minimal solutions after the first.
#[derive(Clone, Debug)]
pub(crate) struct Ties {
    pub others: Vec<Digits>,
    pub completeness: Completeness,
}

impl Ties {
    /// Keeps as many solutions as can be replayed and written out soon after the time that is `left`.
    pub fn cut_to_fit(&mut self, first: &Digits, left: Option<Duration>) {
        const GRACE: Duration = Duration::from_millis(200);
        const NANOS_PER_PRESS: u128 = 100;
        let each = NANOS_PER_PRESS * u128::from(first.sum()) + first.len() as u128;
        let most = left.map_or(u128::MAX, |left| (left + GRACE).as_nanos() / each);
        if most < self.others.len() as u128 {
            self.others.truncate(most as usize);
            self.completeness = if self.completeness == Completeness::Unsettled {
                self.completeness
            } else {
                Completeness::Cut
            };
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Completeness {
    Complete,
    /// There are more solutions than were asked for, or than there was time to write.
    Cut,
    /// The search ended before it knew which come first.
    Unsettled,
}

/// An engine's claim, not yet checked.
#[derive(Debug)]
pub(crate) enum Verdict {
    /// The minimal solution that was aimed at.
    Optimal(Digits),
    /// A minimal solution, and what is known of those that tie with it.
    Minima(Digits, Box<Ties>),
    /// A solution, where no minimum was asked for.
    Solved(Digits),
    /// No solution costs less than `lower_bound`.
    Stopped {
        best: Option<Digits>,
        lower_bound: u64,
    },
    Unsolvable(Box<Obstruction>),
    /// A solution that presses these buttons in this order.
    InOrder(Vec<usize>, Minimality),
    /// Some presses would win, but the rules allow them in no order.
    NoOrder(NoOrder),
}

/// What is known of whether a sequence of presses is the shortest.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Minimality {
    NotAsked,
    /// The sequence is the minimal one that was aimed at.
    Proven,
    /// The search ended early. No sequence is shorter than this.
    AtLeast(u64),
}

impl Verdict {
    /// The verdict for one or more minimal solutions. `are_first` says that no other comes before or
    /// between them.
    #[inline]
    pub fn of_minima(mut minima: Vec<Digits>, wanted: Wanted, are_first: bool) -> Self {
        let first = minima.remove(0);
        let completeness = match wanted {
            Wanted::Minimum => return Self::Optimal(first),
            _ if !are_first => Completeness::Unsettled,
            Wanted::All(most) if minima.len() >= most => Completeness::Cut,
            Wanted::All(_) => Completeness::Complete,
            _ => return Self::Optimal(first),
        };
        minima.truncate(wanted.ties().saturating_sub(2));
        Self::Minima(first, Box::new(Ties { others: minima, completeness }))
    }
}

/// The result of solving a puzzle. Its moves have been replayed, and its witness checked.
///
/// ```
/// use lightsout::{Options, Status, solve};
///
/// let answer = solve(&"WW\nWB".parse()?, &Options::default())?;
/// assert_eq!((answer.presses(), answer.lower_bound()), (Some(1), 1));
///
/// // Every press changes both cells, so one of them alone cannot go out.
/// let answer = solve(&"WB".parse()?, &Options::default())?;
/// assert_eq!(answer.status(), Status::Unsolvable);
/// assert!(answer.witness().eq([(1, 1), (1, 2)]));
/// assert!(answer.witness_weights().eq([(1, 1, 1), (1, 2, 1)]));
/// assert!(answer.fixes().eq([(1, 1, 1), (1, 2, 1)]));
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Answer {
    light_size: Size,
    button_size: Size,
    pub(crate) outcome: Outcome,
}

/// A verdict that has been checked.
#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    /// The ties are there if a list was asked for, or if the tie rule is not settled.
    Optimal(Solution, Option<Box<Ties>>),
    Solved(Solution, LowerBounds),
    Stopped(Option<Solution>, LowerBounds),
    Unsolvable(Box<Obstruction>),
    NoOrder(NoOrder),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LowerBounds {
    /// No solution takes fewer presses; with costs, no cheapest one does.
    pub presses: u64,
    pub cost: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    /// How often each button is pressed, modulo the number of states.
    pub presses: Digits,
    /// Each press, if their order matters.
    order: Option<Box<[usize]>>,
    pub count: u64,
    pub cost: u64,
    /// The board that replaying the presses gave.
    pub end: Digits,
}

impl Solution {
    #[inline(always)]
    fn replay(puzzle: &Puzzle, presses: Digits) -> Result<Self, Error> {
        let end = puzzle
            .is_legal(&presses)
            .then(|| puzzle.replay(&presses))
            .filter(|end| puzzle.wins(end));
        let end = end.ok_or_else(|| Error::bug("the moves found do not win"))?;
        let count = presses.sum();
        let cost = if puzzle.wiring.has_costs() { puzzle.cost_of(&presses) } else { count };
        Ok(Self { presses, order: None, count, cost, end })
    }

    /// Someone's claim of a solution, which is kept as it is and need not win.
    pub fn claimed(puzzle: &Puzzle, order: Vec<usize>) -> Self {
        let mut presses = Digits::filled(puzzle.states, puzzle.buttons(), 0);
        order.iter().for_each(|&button| presses.advance(button, 1, puzzle.states));
        let (count, cost, end) =
            (order.len() as u64, puzzle.cost_of(&presses), puzzle.replay(&presses));
        Self { presses, order: Some(order.into()), count, cost, end }
    }

    /// Replays presses under a rule of order, which each of them must obey.
    fn play(puzzle: &Puzzle, order: Vec<usize>) -> Result<Self, Error> {
        let (end, played) = puzzle.play(&order);
        let solution = Self::claimed(puzzle, order);
        if played as u64 != solution.count || end != solution.end || !puzzle.wins(&end) {
            return Err(Error::bug("the moves found do not win in their order"));
        }
        Ok(Self { cost: solution.count, ..solution })
    }

    /// The button of each press, in the order to play them.
    pub fn buttons(&self) -> impl Iterator<Item = usize> {
        match &self.order {
            Some(order) => Either::Left(order.iter().copied()),
            None => Either::Right(self.presses.repeated()),
        }
    }
}

impl Outcome {
    #[inline]
    fn check(puzzle: &Puzzle, verdict: Verdict) -> Result<Self, Error> {
        let replay = |presses: Digits| match puzzle.only {
            None => Solution::replay(puzzle, presses),
            Some(_) => Solution::play(puzzle, presses.repeated().collect()),
        };
        Ok(match verdict {
            Verdict::Optimal(presses) => Self::Optimal(replay(presses)?, None),
            Verdict::Minima(presses, ties) => {
                let first = replay(presses)?;
                for other in &ties.others {
                    let Solution { cost, count, .. } = replay(other.clone())?;
                    if (first.cost, first.count) != (cost, count) {
                        return Err(Error::bug("the solutions listed do not tie"));
                    }
                }
                Self::Optimal(first, Some(ties))
            }
            Verdict::Solved(presses) => Self::Solved(replay(presses)?, LowerBounds::of(puzzle, 0)),
            Verdict::Stopped { best, lower_bound } => {
                Self::stopped(puzzle, best.map(replay).transpose()?, lower_bound)?
            }
            Verdict::InOrder(order, minimality) => {
                let solution = Solution::play(puzzle, order)?;
                match minimality {
                    Minimality::NotAsked => Self::Solved(solution, LowerBounds::of(puzzle, 0)),
                    Minimality::Proven => Self::Optimal(solution, None),
                    Minimality::AtLeast(bound) => Self::stopped(puzzle, Some(solution), bound)?,
                }
            }
            Verdict::Unsolvable(why) if puzzle.is_witness(&why.witness) => Self::Unsolvable(why),
            Verdict::Unsolvable(_) => return Err(Error::bug("the witness found does not hold")),
            Verdict::NoOrder(why) => Self::NoOrder(why),
        })
    }

    /// A stopped search whose bounds meet has proven the minimum, but has not settled the tie rule.
    fn stopped(puzzle: &Puzzle, best: Option<Solution>, lower_bound: u64) -> Result<Self, Error> {
        let bounds = LowerBounds::of(puzzle, lower_bound);
        match best {
            Some(best) if best.cost < bounds.cost => {
                Err(Error::bug("a solution beats the lower bound"))
            }
            Some(best) if best.cost == bounds.cost && !puzzle.wiring.has_costs() => {
                let ties = Ties { others: Vec::new(), completeness: Completeness::Unsettled };
                Ok(Self::Optimal(best, Some(Box::new(ties))))
            }
            best => Ok(Self::Stopped(best, bounds)),
        }
    }
}

impl Answer {
    #[inline]
    pub(crate) fn check(puzzle: &Puzzle, verdict: Verdict) -> Result<Self, Error> {
        let outcome = Outcome::check(puzzle, verdict)?;
        Ok(Self { light_size: puzzle.size, button_size: puzzle.button_size(), outcome })
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        match self.outcome {
            Outcome::Optimal(..) => Status::Optimal,
            Outcome::Solved(..) => Status::Solved,
            Outcome::Stopped(..) => Status::Stopped,
            Outcome::Unsolvable(_) | Outcome::NoOrder(_) => Status::Unsolvable,
        }
    }

    pub(crate) fn solution(&self) -> Option<&Solution> {
        match &self.outcome {
            Outcome::Optimal(solution, _) | Outcome::Solved(solution, _) => Some(solution),
            Outcome::Stopped(best, _) => best.as_ref(),
            Outcome::Unsolvable(_) | Outcome::NoOrder(_) => None,
        }
    }

    pub(crate) fn into_minimum(self) -> Option<Solution> {
        if let Outcome::Optimal(solution, _) = self.outcome { Some(solution) } else { None }
    }

    pub(crate) fn ties(&self) -> Option<&Ties> {
        if let Outcome::Optimal(_, ties) = &self.outcome { ties.as_deref() } else { None }
    }

    /// The presses of each solution that was found, in the order of the tie rule.
    pub(crate) fn all_presses(&self) -> impl Iterator<Item = &Digits> {
        let first = self.solution().map(|solution| &solution.presses);
        first.into_iter().chain(self.ties().into_iter().flat_map(|ties| &ties.others))
    }

    pub(crate) fn obstruction(&self) -> Option<&Obstruction> {
        if let Outcome::Unsolvable(why) = &self.outcome { Some(why) } else { None }
    }

    fn lower_bounds(&self) -> LowerBounds {
        match &self.outcome {
            Outcome::Optimal(best, _) => LowerBounds { presses: best.count, cost: best.cost },
            Outcome::Solved(_, bounds) | Outcome::Stopped(_, bounds) => *bounds,
            Outcome::Unsolvable(_) | Outcome::NoOrder(_) => LowerBounds::default(),
        }
    }

    /// Whether the minimum is proven, but time ran out before the tie rule was settled.
    pub(crate) fn is_unsettled(&self) -> bool {
        self.ties().is_some_and(|ties| ties.completeness == Completeness::Unsettled)
    }

    /// How many presses the solution takes, if one was found.
    pub fn presses(&self) -> Option<u64> {
        self.solution().map(|solution| solution.count)
    }

    /// A proven lower bound on the fewest presses; 0 for an unsolvable board.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bounds().presses
    }

    /// What the solution costs, if one was found. Unless buttons have costs, that is its presses.
    pub fn cost(&self) -> Option<u64> {
        self.solution().map(|solution| solution.cost)
    }

    /// A proven lower bound on the least cost; 0 for an unsolvable board.
    pub fn cost_lower_bound(&self) -> u64 {
        self.lower_bounds().cost
    }

    /// The presses as (row, column) from 1, in reading order, or with [`Only`](crate::Only) in the
    /// order to play them. A button that is pressed twice is there twice. Empty without a solution.
    pub fn moves(&self) -> impl Iterator<Item = (usize, usize)> {
        self.button_size.places(self.solution().into_iter().flat_map(Solution::buttons))
    }

    /// How often each button is pressed, in reading order, with 0 for a hole. `None` without a
    /// solution. [`Puzzle::matrix`] has an example.
    pub fn counts(&self) -> Option<Vec<u32>> {
        let mut counts = vec![0; self.button_size.cells()];
        self.solution()?.buttons().for_each(|button| counts[button] += 1);
        Some(counts)
    }

    /// The moves of each solution that was found, in the order of the tie rule.
    /// [`Solver::solve_all`](crate::Solver::solve_all) has an example.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<(usize, usize)>> {
        let others = self.all_presses().skip(1);
        let first = self.solution().into_iter().map(|_| self.moves().collect());
        first.chain(others.map(|presses| self.button_size.places(presses.repeated()).collect()))
    }

    /// Whether [`solutions`](Self::solutions) is known to give every minimal solution.
    pub fn has_all_solutions(&self) -> bool {
        self.status() == Status::Unsolvable
            || self.ties().is_some_and(|ties| ties.completeness == Completeness::Complete)
    }

    /// Whether this answer has a value for each light and each button of `puzzle`.
    pub(crate) fn fits(&self, puzzle: &Puzzle) -> bool {
        (self.light_size, self.button_size) == (puzzle.size, puzzle.button_size())
    }

    /// For an unsolvable board, cells of which an odd number must change while every press changes
    /// an even number, as (row, column) from 1. Empty otherwise, or if only the order of presses
    /// stands in the way. With more than two states, see [`witness_weights`](Self::witness_weights).
    pub fn witness(&self) -> impl Iterator<Item = (usize, usize)> {
        self.witness_weights().map(|(row, col, _)| (row, col))
    }

    /// The witness as (row, column, weight). No press changes the sum of each state times its
    /// weight, modulo the number of states, and the goal has another sum.
    pub fn witness_weights(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.obstruction().into_iter().flat_map(|why| self.lights_in(&why.witness))
    }

    /// For an unsolvable board, each (row, column, steps) such that moving that one light on by
    /// that many states makes the board solvable: the likely slips in copying it.
    pub fn fixes(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        self.obstruction().into_iter().flat_map(|why| self.lights_in(&why.fixes))
    }

    /// If only the order of presses stands in the way: whether the opposite [`Only`](crate::Only)
    /// would win. `None` otherwise, or if time ran out.
    ///
    /// ```
    /// let answer = lightsout::Solver::default().solve(&"# rules: --only dark,lit\nWW\nWB".parse()?)?;
    /// assert_eq!(answer.other_start_wins(), Some(true));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    pub fn other_start_wins(&self) -> Option<bool> {
        if let Outcome::NoOrder(why) = self.outcome { why.opposite_wins } else { None }
    }

    fn lights_in(&self, values: &Digits) -> impl Iterator<Item = (usize, usize, u8)> {
        values.nonzero().map(|(light, value)| {
            let at = self.light_size.position(light);
            (at.row, at.col, value)
        })
    }
}

impl LowerBounds {
    /// The bounds that follow from an engine's bound on cost, and from how few lights a press changes.
    pub fn of(puzzle: &Puzzle, cost_lower_bound: u64) -> Self {
        let by_reach = puzzle.system().fewest_presses();
        let costs = || {
            puzzle
                .wiring
                .named_buttons()
                .unwrap_or_default()
                .iter()
                .map(|button| u64::from(button.cost))
        };
        let (cheapest, dearest) = (costs().min().unwrap_or(1), costs().max().unwrap_or(1));
        Self {
            presses: by_reach.max(cost_lower_bound.div_ceil(dearest.max(1))),
            cost: cost_lower_bound.max(by_reach * cheapest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn false_claims_are_faults() {
        let puzzle = Puzzle::all_lit(1, 3).unwrap();
        let digits = |values: [u8; 3]| Digits::collect(2, values);
        let why = Obstruction { witness: digits([1, 0, 0]), fixes: digits([0, 0, 0]) };
        assert!(Answer::check(&puzzle, Verdict::Optimal(digits([0, 1, 0]))).is_ok());
        for claim in [
            Verdict::Optimal(digits([1, 0, 0])),
            Verdict::Stopped { best: Some(digits([0, 1, 0])), lower_bound: 2 },
            Verdict::Unsolvable(Box::new(why)),
        ] {
            assert!(matches!(Answer::check(&puzzle, claim), Err(Error::Fault(_))));
        }
    }
}
