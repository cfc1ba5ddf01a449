//! Everything that may take long.
//!
//! The interpreter's lock is free while it runs, and Ctrl-C stops it.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use lightsout::{Attempt, Engine, Error, Options, Request, Solver, Status};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::errors::exception;
use crate::puzzle::Puzzle;
use crate::{Place, from_one, from_zero};

/// The longest that Ctrl-C may have to wait.
const PATIENCE: Duration = Duration::from_millis(20);
/// Up to this many cells, a search is first tried on the caller's thread.
const SMALL_BOARD: usize = 1024;

thread_local! {
    /// The solver for small boards, which keeps what it has worked out about the last rules.
    static SMALL_SOLVER: RefCell<Solver> = RefCell::default();
}

/// `time_limit` is in seconds, with 0 or `None` for no limit.
pub fn options_for(time_limit: Option<f64>) -> PyResult<Options> {
    let limit = time_limit.filter(|&seconds| seconds != 0.0 && seconds != f64::INFINITY);
    let mut options = Options::default();
    options.engine = Engine::Algebra;
    options.time_limit = limit.map(Duration::try_from_secs_f64).transpose().map_err(|_| {
        PyValueError::new_err("time_limit must be a number of seconds, or None for no limit")
    })?;
    Ok(options)
}

/// Runs `work` on a thread of its own, as only the caller's thread can hear a signal.
pub fn interruptible<T: Send>(
    py: Python,
    options: &Options,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (is_working, finished) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _until_it_returns = is_working;
                work()
            })?;
            while finished.recv_timeout(PATIENCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| options.cancel.cancel())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// Runs work that has no partial result, so that running out of time is an error.
fn in_time<T: Send>(
    py: Python,
    puzzle: PyRef<Puzzle>,
    time_limit: Option<f64>,
    work: impl FnOnce(&lightsout::Puzzle, &Options) -> Result<Option<T>, Error> + Send,
) -> PyResult<T> {
    let (puzzle, options) = (held(puzzle), options_for(time_limit)?);
    let result = interruptible(py, &options, || work(&puzzle, &options))?.map_err(exception)?;
    result.ok_or_else(|| PyTimeoutError::new_err("time ran out; raise time_limit"))
}

/// Ends the borrow, so that another thread may press buttons during a search.
fn held(puzzle: PyRef<Puzzle>) -> Arc<lightsout::Puzzle> {
    puzzle.0.clone()
}

/// Solves a puzzle. With `most`, it lists up to that many minimal solutions.
#[pyfunction]
pub fn solve(
    py: Python,
    puzzle: PyRef<Puzzle>,
    time_limit: Option<f64>,
    engine: &str,
    sat: Vec<(String, String)>,
    most: Option<usize>,
) -> PyResult<Answer> {
    let (puzzle, mut options) = (held(puzzle), options_for(time_limit)?);
    options.engine = match engine {
        "auto" => Engine::Auto,
        "sat" => Engine::Sat,
        "algebra" if sat.is_empty() => Engine::Algebra,
        "algebra" => return Err(PyValueError::new_err("sat= is not for the algebra engine")),
        _ => return Err(PyValueError::new_err(r#"engine must be "auto", "sat" or "algebra""#)),
    };
    sat.iter().try_for_each(|(name, value)| options.choose_sat(name, value)).map_err(exception)?;
    let search = |solver: &mut Solver| {
        let answer = match most {
            Some(most) => solver.solve_all(&puzzle, most)?,
            None => solver.solve(&puzzle)?,
        };
        Ok(Answer { answer, puzzle: puzzle.clone(), sat_stats: solver.sat_stats().cloned() })
    };
    with_solver(py, &puzzle, &options, search)
}

/// Runs `search` here if it is quick, and otherwise where Ctrl-C can stop it.
fn with_solver<T: Send>(
    py: Python,
    puzzle: &lightsout::Puzzle,
    options: &Options,
    search: impl Fn(&mut Solver) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    // Starting a thread takes far longer than most small boards do.
    let briefly = |solver: &mut Solver| {
        let (start, limit) = (Instant::now(), options.time_limit.unwrap_or(PATIENCE).min(PATIENCE));
        solver.options = options.clone();
        (solver.options.time_limit, solver.options.threads) = (Some(limit), NonZeroUsize::new(1));
        Some(search(solver)).filter(|_| start.elapsed() < PATIENCE)
    };
    let is_small = puzzle.rows() * puzzle.cols() <= SMALL_BOARD;
    match is_small.then(|| py.detach(|| SMALL_SOLVER.with_borrow_mut(briefly))).flatten() {
        Some(answer) => answer,
        None => interruptible(py, options, || search(&mut Solver::new(options.clone())))?,
    }
    .map_err(exception)
}

#[derive(FromPyObject)]
pub enum Moves {
    Text(String),
    Places(Vec<Place>),
}

/// The fields of Python's `Check`, and then the notes.
type Check = (bool, u64, Option<u64>, Option<bool>, Option<usize>, Puzzle, Vec<Place>, Vec<String>);

#[pyfunction]
pub fn check(
    py: Python,
    puzzle: PyRef<Puzzle>,
    moves: Moves,
    time_limit: Option<f64>,
) -> PyResult<Check> {
    let (puzzle, options) = (held(puzzle), options_for(time_limit)?);
    let check = with_solver(py, &puzzle, &options, |solver| match &moves {
        Moves::Text(text) => solver.check(&puzzle, Attempt::TextFromZero(text)),
        Moves::Places(places) => solver.check(
            &puzzle,
            Attempt::Places(&places.iter().copied().map(from_one).collect::<Vec<_>>()),
        ),
    })?;
    let best = check.best().presses().filter(|_| check.best().status() == Status::Optimal);
    let (end, notes) = (
        check.final_board().clone().into(),
        check.notes().iter().map(ToString::to_string).collect(),
    );
    let (is_minimal, moves) = (check.is_minimal(), check.moves().map(from_zero).collect());
    Ok((check.wins(), check.presses(), best, is_minimal, check.illegal_move(), end, moves, notes))
}

#[pyfunction]
pub fn kernel(py: Python, like: PyRef<Puzzle>, time_limit: Option<f64>) -> PyResult<Vec<Vec<u8>>> {
    in_time(py, like, time_limit, lightsout::kernel)
}

/// A number as its prime factors, each with its exponent.
type Count = Vec<(u8, u64)>;

/// The lights, the rank, the nullity and the counts.
#[pyfunction]
pub fn analyze(
    py: Python,
    like: PyRef<Puzzle>,
    time_limit: Option<f64>,
) -> PyResult<(usize, usize, usize, [Count; 3])> {
    let facts = in_time(py, like, time_limit, lightsout::analyze)?;
    Ok((facts.lights(), facts.rank(), facts.nullity(), facts.factorised_counts()))
}

#[pyfunction]
pub fn histogram(py: Python, like: PyRef<Puzzle>, time_limit: Option<f64>) -> PyResult<Vec<u64>> {
    in_time(py, like, time_limit, lightsout::histogram)
}

/// The hardest board found, its presses, and an upper bound on the presses of any board.
#[pyfunction]
pub fn hardest(
    py: Python,
    like: PyRef<Puzzle>,
    time_limit: Option<f64>,
) -> PyResult<(Puzzle, u64, u64)> {
    let found = in_time(py, like, time_limit, lightsout::hardest)?;
    Ok((found.board.into(), found.presses, found.bound))
}

/// A level's puzzle, par and moves.
type Level = (Puzzle, Option<u64>, Option<Vec<Place>>);

/// `pars` are the lowest, the highest and a list, and `filters` are `unique` and `one_solution`.
#[pyfunction]
pub fn levels(
    py: Python,
    like: PyRef<Puzzle>,
    pars: (Option<u64>, Option<u64>, Vec<u64>),
    count: usize,
    seed: u64,
    filters: (bool, bool),
    time_limit: Option<f64>,
) -> PyResult<Vec<Level>> {
    let (like, options, mut request) = (held(like), options_for(time_limit)?, Request::default());
    (request.par, request.highest_par, request.pars) = pars;
    (request.unique, request.one_solution) = filters;
    (request.count, request.seed) = (count, seed);
    let pack = interruptible(py, &options, || lightsout::levels(&like, &request, &options))?;
    let parts = |level: lightsout::Level| {
        let moves = level.moves().map(|moves| moves.into_iter().map(from_zero).collect());
        (level.puzzle.into(), level.par, moves)
    };
    Ok(pack.map_err(exception)?.into_iter().map(parts).collect())
}
