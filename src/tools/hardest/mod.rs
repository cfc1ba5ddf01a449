//! The board that needs the most presses. For a coding theorist, that number is the covering radius
//! of the quiet patterns.

mod groups;
mod program;
mod simplex;

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use self::groups::{Groups, Ties};
use crate::algebra::{Histogram, Structure};
use crate::puzzle::{Digits, Puzzle};
use crate::solve::{Engine, Options, Solver};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::{Error, Limit, Refusal};

/// With up to this many solutions to a board, the integer program is tried.
const MAX_PROGRAM_SOLUTIONS: usize = 256;
/// With up to this many solutions, the integer program is quicker than even a small histogram.
const QUICK_PROGRAM_SOLUTIONS: usize = 64;
/// How many steps of hill climbing come before an exact method that may take long.
const FIRST_CLIMB: usize = 5000;

/// The histogram's time over the turn before it, and the least turn that is worth taking.
const HISTOGRAM_OVER_TURN: u32 = 8;
const SHORTEST_TURN: Duration = Duration::from_millis(10);

/// How long a request for levels may wait to learn that there are none.
const TIME_FOR_TIES: Duration = Duration::from_millis(500);

/// The hardest board that was found. [`hardest`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hardest {
    /// The board.
    pub board: Puzzle,
    /// The fewest presses that win it, proven.
    pub presses: u64,
    /// An upper bound on the presses of any solvable board. It is above `presses` only if time ran out.
    pub bound: u64,
}

/// The solvable board, with the size, holes and rules of `like`, that needs the most presses.
/// `None` if time runs out before there is any.
///
/// ```
/// use lightsout::{Hardest, Options, Puzzle, hardest};
///
/// let found: Hardest = hardest(&Puzzle::all_lit(11, 11)?, &Options::default())?.expect("in time");
/// assert_eq!((found.presses, found.bound, found.board.rows()), (65, 65, 11));
/// # Ok::<(), lightsout::Error>(())
/// ```
///
/// # Errors
/// If the buttons have costs, the order of presses matters, or the puzzle is past a limit.
pub fn hardest(like: &Puzzle, options: &Options) -> Result<Option<Hardest>, Error> {
    StopOrError::unless_stopped(Hardest::search(like, options, options.deadline()))
}

/// The boards by their fewest presses, and one of the hardest.
pub(crate) fn count_boards(
    puzzle: &Puzzle,
    deadline: Deadline,
) -> Result<(Vec<u64>, Digits), StopOrError> {
    if puzzle.wiring.has_costs() {
        return Err(Refusal::Costs.into());
    }
    let Histogram { boards, hardest } = Histogram::new(puzzle.system(), deadline)?;
    Ok((boards, board_of(puzzle, &hardest).lights))
}

/// The board that `presses` win.
fn board_of(like: &Puzzle, presses: &Digits) -> Puzzle {
    let target = like.targets().next().expect("every goal has a target");
    like.with_lights(like.solved_by(presses, &target))
}

/// The most that the solutions of one board take on average, rounded down. Its shortest takes no more.
pub(crate) fn mean_presses(puzzle: &Puzzle, quiet_patterns: &[Digits]) -> u64 {
    // Over those solutions, a button's press count takes equally often each value of an arithmetic
    // progression with this step. That gives its mean.
    let states = u64::from(puzzle.states);
    let divides = |step: &u64, button| {
        states % step == 0
            && quiet_patterns.iter().all(|quiet| u64::from(quiet.get(button)) % step == 0)
    };
    let step = |button| (1..=states).rev().find(|step| divides(step, button)).unwrap_or(1);
    puzzle.working_buttons().map(|button| states + step(button) - 2).sum::<u64>() / 2
}

/// Whether it is proven that every board of this `par` has more than one shortest solution.
pub(crate) fn always_ties(
    like: &Puzzle,
    par: u64,
    deadline: Deadline,
) -> Result<bool, StopOrError> {
    let patterns = Structure::new(like.system(), like.system().all_unknowns(), deadline)?
        .quiet_patterns(deadline)?;
    let Some(groups) = Groups::new(like, &patterns, MAX_PROGRAM_SOLUTIONS) else {
        return Ok(par > mean_presses(like, &patterns));
    };
    // The bound holds whenever the search for it stops.
    let (_, bound) = groups.most_presses(
        par.saturating_sub(1),
        Ties::Forbidden,
        deadline.at_most(TIME_FOR_TIES),
    );
    Ok(par > bound)
}

impl Hardest {
    pub(crate) fn of_histogram(like: &Puzzle, boards: &[u64], lights: &Digits) -> Self {
        let most = boards.len() as u64 - 1;
        Self { board: like.with_lights(lights.clone()), presses: most, bound: most }
    }

    pub(crate) fn search(
        like: &Puzzle,
        options: &Options,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        like.system().check_any_order()?;
        if like.wiring.has_costs() {
            return Err(Refusal::Costs.into());
        }
        // Where any single state wins, presses that advance every light count as quiet too.
        let structure = Structure::new(like.system(), like.system().all_unknowns(), deadline)?;
        let patterns = structure.quiet_patterns(deadline)?;
        let no_presses = Digits::filled(like.states, like.buttons(), 0);
        let mut search = Search {
            best: Self {
                board: board_of(like, &no_presses),
                presses: 0,
                bound: mean_presses(like, &patterns),
            },
            held: no_presses,
            solver: Solver::new(Options { engine: Engine::Algebra, any: false, ..options.clone() }),
            random: ChaCha8Rng::seed_from_u64(0),
            deadline,
        };
        let histogram_time = structure.histogram_time(like.working_buttons().count());
        let is_complete = patterns.len() == structure.quiet_orders().len();
        let groups = Groups::new(like, &patterns, MAX_PROGRAM_SOLUTIONS).filter(|_| is_complete);
        StopOrError::unless_stopped(search.run(like, groups.as_ref(), histogram_time))?;
        Ok(search.best)
    }
}

struct Search<'a> {
    best: Hardest,
    /// The shortest solution that hill climbing goes on from.
    held: Digits,
    solver: Solver,
    random: ChaCha8Rng,
    deadline: Deadline<'a>,
}

impl Search<'_> {
    fn run(
        &mut self,
        like: &Puzzle,
        groups: Option<&Groups>,
        histogram_time: Duration,
    ) -> Result<(), StopOrError> {
        let (states, works) = (like.states, |button| like.wiring.can_press(button));
        self.offer(
            &Digits::collect(
                states,
                (0..like.buttons()).map(|at| if works(at) { states - 1 } else { 0 }),
            ),
            self.deadline,
        )?;
        if self.best.presses < self.best.bound
            && groups.is_none_or(|groups| groups.solutions_per_board() > QUICK_PROGRAM_SOLUTIONS)
        {
            if like.buttons() <= 100 {
                self.climb(FIRST_CLIMB)?;
            }
            // A histogram that is stopped gives nothing. So it is begun only if it can end, and
            // after a turn for the other methods: then the memory for it cannot do harm.
            let turn = histogram_time / HISTOGRAM_OVER_TURN;
            if self
                .deadline
                .time_left()
                .is_none_or(|left| left.saturating_sub(turn) >= histogram_time)
            {
                if turn > SHORTEST_TURN {
                    let whole = self.deadline;
                    self.deadline = whole.at_most(turn);
                    StopOrError::unless_stopped(self.improve(groups))?;
                    self.deadline = whole;
                }
                self.count(like)?;
            }
        }
        self.improve(groups)
    }

    /// Finds the hardest board by the histogram, if there is memory for that.
    fn count(&mut self, like: &Puzzle) -> Result<(), StopOrError> {
        match (self.best.presses < self.best.bound)
            .then(|| Histogram::new(like.system(), self.deadline))
        {
            Some(Ok(Histogram { boards, hardest })) => {
                self.best.bound = boards.len() as u64 - 1;
                self.offer(&hardest, Deadline::default())
            }
            None
            | Some(Err(StopOrError::Failed(Error::PastLimit(Limit::HistogramBoards { .. })))) => {
                Ok(())
            }
            Some(Err(other)) => Err(other),
        }
    }

    /// Looks for a harder board: by the integer program if there are `groups` for it, and otherwise by
    /// hill climbing.
    fn improve(&mut self, groups: Option<&Groups>) -> Result<(), StopOrError> {
        match groups.filter(|_| self.best.presses < self.best.bound) {
            Some(groups) => {
                let (presses, bound) =
                    groups.most_presses(self.best.presses, Ties::Allowed, self.deadline);
                self.best.bound = self.best.bound.min(bound);
                // With so few solutions, solving it again is quick.
                self.offer(&presses, Deadline::default())
            }
            None => self.climb(usize::MAX),
        }
    }

    /// Solves the board that `presses` win. Keeps it if it is the hardest so far, and climbs on
    /// from it unless it is much easier than the last.
    fn offer(&mut self, presses: &Digits, deadline: Deadline) -> Result<(), StopOrError> {
        let board = board_of(&self.best.board, presses);
        let answer = self.solver.solve_by(&board, deadline)?;
        let shortest = answer.into_minimum().ok_or(StopOrError::Stopped)?;
        if shortest.count > self.best.bound {
            return Err(Error::bug("a board needs more presses than the bound").into());
        }
        if shortest.count > self.best.presses {
            (self.best.board, self.best.presses) = (board, shortest.count);
        }
        if shortest.count + u64::from(self.random.random_ratio(1, 64)) >= self.held.sum() {
            self.held = shortest.presses;
        }
        Ok(())
    }

    /// Adds a press or two to a shortest solution, and solves the board that it then wins.
    fn climb(&mut self, steps: usize) -> Result<(), StopOrError> {
        let (states, buttons) =
            (self.best.board.states, self.best.board.working_buttons().collect::<Vec<_>>());
        for step in (0..steps).take_while(|_| !buttons.is_empty()) {
            if self.best.presses == self.best.bound {
                break;
            }
            self.deadline.check()?;
            let mut presses = self.held.clone();
            for _ in 0..=step % 2 {
                presses.advance(buttons[self.random.random_range(..buttons.len())], 1, states);
            }
            self.offer(&presses, self.deadline)?;
        }
        Ok(())
    }
}
