//! Makes distinct solvable boards, of a proven par if one is asked for.
//!
//! Any part of a shortest solution is itself one, and the only one if the whole is. That gives two ways to find
//! boards of par P. Hill climbing tops a shortest solution up to P presses until it cannot be
//! shortened. Listing extends shortest solutions one press at a time, and so finds every such
//! board. The two take turns, with budgets that double.
//!
//! Invariant: every choice depends on the seed and on counts of trials, never on the clock or the
//! platform, so a time limit can only cut the list of boards short.

mod feasible;
mod ordered;
mod pack;
mod symmetry;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use rustc_hash::FxHashSet;

use self::feasible::Available;
pub use self::pack::{Level, levels};
pub(crate) use self::pack::{make_pack, solve_pack};
use self::symmetry::Symmetries;
use crate::puzzle::answer::{Completeness, Solution, Status, Wanted};
use crate::puzzle::{Digits, Puzzle};
use crate::solve::{Engine, Options, Solver};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::gf2::Bits;
use crate::tools::analyze::Count;

const FIRST_BUDGET: u64 = 20_000;
/// How many steps one climb takes, before starting afresh.
const CLIMB: usize = 24;
/// Past this many buttons, listing every board is not worth trying.
const MAX_LISTED_BUTTONS: usize = 1 << 10;
/// The most boards for which a histogram is a quick way to learn what exists.
const MAX_COUNTED: u128 = 1 << 24;

/// Which boards to make. Start from the default, and set fields. [`generate`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Exactly how many presses the best solution takes. Without one, boards are drawn evenly from
    /// those that can be won.
    pub par: Option<u64>,
    /// The highest par. With it, there are boards for each par from `par` up to this.
    pub highest_par: Option<u64>,
    /// A list of pars, which if it is not empty takes the place of `par`.
    pub pars: Vec<u64>,
    /// How many distinct boards of each par; 1 by default.
    pub count: usize,
    /// The same seed gives the same boards, on every platform.
    pub seed: u64,
    /// Whether to leave out rotations and mirror images, where the rules have those symmetries.
    pub unique: bool,
    /// Whether each board must have exactly one shortest solution.
    pub one_solution: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            par: None,
            highest_par: None,
            count: 1,
            seed: 0,
            unique: false,
            pars: Vec::new(),
            one_solution: false,
        }
    }
}

/// Makes distinct solvable puzzles with the size, holes and rules of `like`. If the time limit
/// ends the search, there are fewer than were asked for.
///
/// ```
/// use lightsout::{Options, Puzzle, Request, Rules, generate, solve};
///
/// let (like, options) = (Puzzle::dark(&Rules::default(), 5, 5)?, Options::default());
/// let mut request = Request::default();
/// (request.par, request.count, request.seed) = (Some(8), 3, 2024);
///
/// for level in generate(&like, &request, &options)? {
///     assert_eq!(solve(&level, &options)?.presses(), Some(8));
/// }
/// # Ok::<(), lightsout::Error>(())
/// ```
///
/// # Errors
/// If it is proven that there are not so many such boards, or the request is past a limit.
pub fn generate(like: &Puzzle, request: &Request, options: &Options) -> Result<Vec<Puzzle>, Error> {
    let pack = make_pack(like, request, options, options.deadline(), &|_| ())?;
    Ok(pack.into_iter().map(|level| level.puzzle).collect())
}

pub(crate) struct Generated {
    pub lights: Digits,
    /// The board's best solution by the tie rule, if making the board took a search for that.
    pub solution: Option<Solution>,
}

/// Each `series` of a seed is unrelated to the others, and `on_found` hears
/// how many boards there are so far.
pub(crate) fn make_boards(
    like: &Puzzle,
    request: &Request,
    series: u64,
    options: &Options,
    deadline: Deadline,
    on_found: &dyn Fn(usize),
) -> Result<Vec<Generated>, Error> {
    let mut maker = LevelMaker::new(like, request, options, deadline, on_found);
    maker.random.set_stream(series);
    StopOrError::unless_stopped(maker.run()).map(|_| maker.boards)
}

struct LevelMaker<'a> {
    request: &'a Request,
    /// The puzzle, whose lights are those of the latest trial.
    puzzle: Puzzle,
    targets: Vec<Digits>,
    solver: Solver,
    on_found: &'a dyn Fn(usize),
    deadline: Deadline<'a>,
    random: ChaCha8Rng,
    trials: u64,
    symmetries: Symmetries,
    /// The representative of each board.
    seen: FxHashSet<Digits>,
    boards: Vec<Generated>,
}

impl<'a> LevelMaker<'a> {
    fn new(
        template: &Puzzle,
        request: &'a Request,
        options: &Options,
        deadline: Deadline<'a>,
        on_found: &'a dyn Fn(usize),
    ) -> Self {
        let targets = template.targets().map(|target| target.into_owned()).collect();
        let random = ChaCha8Rng::seed_from_u64(request.seed);
        Self {
            request,
            puzzle: template.clone(),
            targets,
            solver: Solver::new(Options { engine: Engine::Algebra, any: false, ..options.clone() }),
            on_found,
            deadline,
            random,
            trials: 0,
            symmetries: if request.unique {
                Symmetries::of(template)
            } else {
                Symmetries::default()
            },
            seen: FxHashSet::default(),
            boards: Vec::new(),
        }
    }

    /// Fills `boards`. If it is stopped, those found so far are there.
    fn run(&mut self) -> Result<(), StopOrError> {
        let solvable = Count::solvable(&self.puzzle, self.deadline)?.value().unwrap_or(u128::MAX);
        if self.request.one_solution {
            self.puzzle.system().check_any_order()?;
        }
        if self.puzzle.only.is_some() {
            self.check_count(Available::AtMost(solvable))?;
            return self.run_in_order();
        }
        let Some(par) = self.request.par else { return self.scramble(solvable) };
        self.check_par(par)?;
        self.check_count(Available::AtMost(solvable.min(self.ways_to_press(par))))?;
        let (mut budget, mut is_counted) =
            (FIRST_BUDGET, solvable > MAX_COUNTED || self.puzzle.wiring.has_costs());
        // If so many boards would not fit in memory, they probably do not exist either, and
        // "impossible" is the more useful message.
        if self.check_memory().is_err() && !is_counted {
            self.count_exactly(par)?;
        }
        self.check_memory()?;
        loop {
            let end = self.trials + budget;
            while !self.is_done() && self.trials < end {
                self.climb(par)?;
            }
            if self.is_done() {
                return Ok(());
            }
            if !std::mem::replace(&mut is_counted, true) {
                self.count_exactly(par)?;
            }
            if budget == FIRST_BUDGET {
                self.check_ties(par)?;
            }
            if self.puzzle.buttons() <= MAX_LISTED_BUTTONS && self.list_all(par, budget)? {
                return Ok(());
            }
            budget *= 2;
        }
    }

    fn is_done(&self) -> bool {
        self.boards.len() >= self.request.count
    }

    fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.random.next_u64()) * limit as u128) >> 64) as usize
    }

    fn representative(&self, board: &Digits) -> Digits {
        self.symmetries.representative(board, self.puzzle.states)
    }

    fn keep(&mut self, lights: Digits, solution: Option<Solution>) {
        if !self.is_done() && self.seen.insert(self.representative(&lights)) {
            self.boards.push(Generated { lights, solution });
            (self.on_found)(self.boards.len());
        }
    }

    fn no_presses(&self) -> Digits {
        Digits::filled(self.puzzle.states, self.puzzle.buttons(), 0)
    }

    /// Without a par: boards drawn evenly from all that can be solved, but are not yet.
    fn scramble(&mut self, solvable: u128) -> Result<(), StopOrError> {
        self.check_count(Available::Exactly(solvable - self.targets.len() as u128))?;
        self.check_memory()?;
        // Once every board has been drawn, it is known how many are not left out.
        let (mut drawn, is_tracked) =
            (FxHashSet::default(), self.leaves_boards_out() && solvable <= MAX_COUNTED);
        while !self.is_done() {
            self.deadline.check()?;
            if drawn.len() as u128 + self.targets.len() as u128 == solvable {
                self.check_count(Available::Exactly(self.boards.len() as u128))?;
            }
            let board = self.random_board();
            if !self.targets.contains(&board) {
                drawn.extend(is_tracked.then(|| board.clone()));
                self.puzzle.lights = board.clone();
                if !self.has_unwanted_tie()? {
                    self.keep(board, None);
                }
            }
        }
        Ok(())
    }

    fn leaves_boards_out(&self) -> bool {
        !self.symmetries.is_empty() || self.request.one_solution
    }

    /// Whether the puzzle has a second shortest solution, and the request allows none.
    fn has_unwanted_tie(&mut self) -> Result<bool, StopOrError> {
        if !self.request.one_solution {
            return Ok(false);
        }
        let wanted = std::mem::replace(&mut self.solver.options.wanted, Wanted::All(1));
        let answer = self.solver.solve_by(&self.puzzle, self.deadline);
        self.solver.options.wanted = wanted;
        match answer?.ties().map(|ties| ties.completeness) {
            Some(Completeness::Unsettled) | None => Err(StopOrError::Stopped),
            Some(completeness) => Ok(completeness == Completeness::Cut),
        }
    }

    /// A board that the free game can win, each as likely as any other.
    fn random_board(&mut self) -> Digits {
        let (states, buttons, wiring) =
            (self.puzzle.states, self.puzzle.buttons(), self.puzzle.wiring.clone());
        let presses = match self.puzzle.has_classic_presses() {
            true => Digits::Packed(Bits::from_words(
                buttons,
                (0..buttons.div_ceil(64)).map(|_| self.random.next_u64()),
            )),
            false => Digits::collect(
                states,
                (0..buttons).map(|button| {
                    if wiring.can_press(button) { self.below(states.into()) as u8 } else { 0 }
                }),
            ),
        };
        let target = self.below(self.targets.len());
        self.puzzle.solved_by(&presses, &self.targets[target])
    }

    /// A shortest solution of the board that `presses` solve, which becomes the puzzle's.
    fn shorten(&mut self, presses: &Digits, target: usize) -> Result<Solution, StopOrError> {
        self.trials += 1;
        if self.trials.is_multiple_of(256) || self.puzzle.buttons() > 64 {
            self.deadline.check()?;
        }
        self.puzzle.lights = self.puzzle.solved_by(presses, &self.targets[target]);
        self.solve()?.ok_or(StopOrError::Stopped)
    }

    /// The puzzle's best solution by the tie rule, if it has any.
    fn solve(&mut self) -> Result<Option<Solution>, StopOrError> {
        let answer = self.solver.solve_by(&self.puzzle, self.deadline)?;
        let is_settled = answer.status() != Status::Stopped && !answer.is_unsettled();
        if is_settled { Ok(answer.into_minimum()) } else { Err(StopOrError::Stopped) }
    }

    /// Adds random presses to a shortest solution until there are `par`, and solves that board. If
    /// it can be solved in fewer, goes on from that shorter solution.
    fn climb(&mut self, par: u64) -> Result<(), StopOrError> {
        let (mut held, target, states) =
            (self.no_presses(), self.below(self.targets.len()), self.puzzle.states);
        for _ in 0..CLIMB {
            let mut presses = held.clone();
            let mut missing = par.saturating_sub(presses.sum());
            while missing > 0 {
                let button = self.below(presses.len());
                if presses.get(button) < states - 1 && self.puzzle.wiring.can_press(button) {
                    presses.advance(button, 1, states);
                    missing -= 1;
                }
            }
            let shortest = self.shorten(&presses, target)?;
            if shortest.count == par {
                if !self.has_unwanted_tie()? {
                    self.keep(self.puzzle.lights.clone(), Some(shortest));
                    break;
                }
                // Takes one press back, and goes on from the rest.
                let button = shortest.presses.repeated().nth(self.below(par as usize));
                held = shortest.presses;
                held.advance(button.unwrap_or_default(), states - 1, states);
                continue;
            }
            // A small step back is allowed, to get out of dead ends.
            if shortest.count + 2 >= held.sum() {
                held = shortest.presses;
            }
        }
        Ok(())
    }

    /// Tries to list every board of this par within `budget` trials, and to finish from that list.
    fn list_all(&mut self, par: u64, budget: u64) -> Result<bool, StopOrError> {
        let states = self.puzzle.states;
        // One slot for each possible press; a button's slots are taken in order.
        let slots: Vec<usize> = self
            .puzzle
            .working_buttons()
            .flat_map(|button| std::iter::repeat_n(button, usize::from(states) - 1))
            .collect();
        let (mut presses, mut taken, mut next, end) =
            (self.no_presses(), Vec::new(), 0, self.trials + budget);
        let (mut found, mut known) = (Vec::new(), FxHashSet::default());
        loop {
            if taken.len() as u64 == par {
                let boards =
                    self.targets.iter().map(|target| self.puzzle.solved_by(&presses, target));
                found.extend(boards.filter(|board| known.insert(self.representative(board))));
            }
            if self.trials >= end || found.len() > 4 * self.request.count + 10_000 {
                return Ok(false);
            }
            let missing = par as usize - taken.len();
            if missing > 0 && next + missing <= slots.len() {
                presses.advance(slots[next], 1, states);
                taken.push(next);
                next += 1;
                if self.shorten(&presses, 0)?.count == taken.len() as u64
                    && !self.has_unwanted_tie()?
                {
                    continue;
                }
            }
            let Some(last) = taken.pop() else { break };
            presses.advance(slots[last], states - 1, states);
            next = slots.partition_point(|&button| button <= slots[last]);
        }
        self.pick_from(found).map(|()| true)
    }

    /// Finishes from a list of all the boards that would do, no two of them alike.
    fn pick_from(&mut self, mut boards: Vec<Digits>) -> Result<(), StopOrError> {
        self.check_count(Available::Exactly(boards.len() as u128))?;
        while !self.is_done() {
            let pick = self.below(boards.len());
            self.keep(boards.swap_remove(pick), None);
        }
        Ok(())
    }
}
