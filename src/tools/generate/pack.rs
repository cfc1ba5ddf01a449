//! Levels: boards with their par, solution and seed, for one par or several.
//!
//! The command, JavaScript and Python all get their levels here, so a seed gives the
//! same ones in each.

use super::{Generated, LevelMaker, Request, make_boards};
use crate::puzzle::answer::Solution;
use crate::puzzle::{Position, Puzzle};
use crate::solve::{Engine, Options, Solver};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::{Error, Refusal};

/// One board of a pack. [`levels`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The level's place in its pack, from 1.
    pub number: usize,
    /// The board and its rules.
    pub puzzle: Puzzle,
    /// The fewest presses that win it. `None` if no par was asked for, and time ran out.
    pub par: Option<u64>,
    /// The seed of the level's pack.
    pub seed: u64,
    pub(crate) solution: Option<Solution>,
}

impl Level {
    /// A level of one's own, for [`to_json`](Self::to_json). Its other fields can then be set.
    ///
    /// ```
    /// let level = lightsout::Level::new("WW".parse()?, Some(&[(1, 2)]))?;
    /// assert!(level.to_json().contains(r#""par":1,"seed":0,"board":["WW"],"moves":[[1,2]]"#));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a move is at no button.
    pub fn new(puzzle: Puzzle, moves: Option<&[(usize, usize)]>) -> Result<Self, Error> {
        let button = |&(row, col): &(usize, usize)| {
            puzzle.button_size().index(Position { row, col }).ok_or(Refusal::NoButton { row, col })
        };
        let order = moves.map(|moves| moves.iter().map(button).collect()).transpose()?;
        let solution = order.map(|order| Solution::claimed(&puzzle, order));
        Ok(Self { number: 1, par: solution.as_ref().map(|it| it.count), seed: 0, puzzle, solution })
    }

    /// Its best solution, as [`Answer::moves`](crate::Answer::moves) gives it. `None` if time ran
    /// out.
    pub fn moves(&self) -> Option<Vec<(usize, usize)>> {
        Some(self.puzzle.button_size().places(self.solution.as_ref()?.buttons()).collect())
    }
}

/// Finds the solutions that making the levels did not, for as long as the `deadline` allows.
pub(crate) fn solve_pack(
    pack: &mut [Level],
    options: &Options,
    deadline: Deadline,
) -> Result<(), Error> {
    let mut solver =
        Solver::new(Options { engine: Engine::Algebra, any: false, ..options.clone() });
    for level in pack {
        if level.solution.is_none() && !deadline.expired() {
            let answer = solver.solve_by(&level.puzzle, deadline)?;
            level.solution = answer.into_minimum();
        }
        level.par = level.solution.as_ref().map(|solution| solution.count).or(level.par);
    }
    Ok(())
}

/// The boards of [`generate`](crate::generate), each with its par, solution and seed. The time
/// limit is for the whole pack.
///
/// ```
/// use lightsout::{Level, Options, Puzzle, Request, Rules, levels};
///
/// let mut request = Request::default();
/// (request.par, request.highest_par, request.seed) = (Some(2), Some(4), 7);
/// let pack: Vec<Level> = levels(&Puzzle::all_lit(4, 4)?, &request, &Options::default())?;
///
/// assert!(pack.iter().map(|level| level.par).eq([Some(2), Some(3), Some(4)]));
/// assert_eq!(pack[2].moves().map(|moves| moves.len()), Some(4));
/// let read_back = Puzzle::from_text(&Rules::default(), &pack[0].to_json())?;
/// assert_eq!(read_back.to_string(), pack[0].puzzle.to_string());
/// # Ok::<(), lightsout::Error>(())
/// ```
///
/// # Errors
/// As for [`generate`](crate::generate).
pub fn levels(like: &Puzzle, request: &Request, options: &Options) -> Result<Vec<Level>, Error> {
    let deadline = options.deadline();
    let mut pack = make_pack(like, request, options, deadline, &|_| ())?;
    solve_pack(&mut pack, options, deadline)?;
    Ok(pack)
}

/// The levels that are found in time, perhaps without solutions. `on_found` hears how many there
/// are so far.
pub(crate) fn make_pack(
    like: &Puzzle,
    request: &Request,
    options: &Options,
    deadline: Deadline,
    on_found: &dyn Fn(usize),
) -> Result<Vec<Level>, Error> {
    let mut pack = Vec::new();
    let is_series = request.highest_par.is_some() || request.pars.len() > 1;
    // A par that cannot be had is refused before any time goes on the others.
    if let Some(&highest) = request.pars.iter().max().filter(|_| is_series && like.only.is_none()) {
        let maker = LevelMaker::new(like, request, options, deadline, on_found);
        StopOrError::unless_stopped(
            maker.check_par(highest).and_then(|()| maker.check_ties(highest)),
        )?;
    }
    for step in 0..request.par_count()? {
        let par =
            request.pars.get(step as usize).copied().or(request.par.map(|lowest| lowest + step));
        // Each par of several has a series of its own, or a level would be the last plus one press.
        let series = par.filter(|_| is_series).map_or(0, |par| par.wrapping_add(1));
        // A par that comes again goes on with its series.
        let repeats = request
            .pars
            .iter()
            .take(step as usize)
            .filter(|&&earlier| Some(earlier) == par)
            .count();
        let (before, taken) = (pack.len(), request.count.saturating_mul(repeats));
        let own = Request { par, count: request.count.saturating_add(taken), ..request.clone() };
        let boards = make_boards(like, &own, series, options, deadline, &|found| {
            on_found(before + found.saturating_sub(taken))
        })?;
        let boards = (before + 1..).zip(boards.into_iter().skip(taken));
        pack.extend(boards.map(|(number, Generated { lights, solution })| Level {
            number,
            puzzle: like.with_lights(lights),
            par,
            seed: request.seed,
            solution,
        }));
        if pack.len() - before < request.count {
            break;
        }
    }
    Ok(pack)
}

impl Request {
    /// How many pars this request asks for.
    pub(crate) fn par_count(&self) -> Result<u64, Error> {
        if !self.pars.is_empty() && self.par.or(self.highest_par).is_some() {
            return Err(Error::Invalid("give either par or pars, not both".into()));
        }
        let Some(highest) = self.highest_par else { return Ok(self.pars.len().max(1) as u64) };
        let span = self.par.and_then(|lowest| highest.checked_sub(lowest));
        span.map(|span| span.saturating_add(1))
            .ok_or_else(|| Error::Invalid("a range of pars must start with its lowest".into()))
    }
}
