//! The labels of many boards, on every core.
//!
//! Each figure is proven. A board that runs out of time is an error, never a guess.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use lightsout::{Error, Labels, Options, Solver};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::exception;
use crate::puzzle::{Puzzle, Rules, from_rows};
use crate::search::{interruptible, options_for};

/// A board's index, and its error, or `None` if time ran out.
type Failure = (usize, Option<Error>);

struct Batch<'a> {
    rules: &'a lightsout::Rules,
    cells: &'a [u8],
    size: (usize, usize),
    are_minima_only: bool,
}

impl Batch<'_> {
    fn label_run(&self, solver: &mut Solver, run: Range<usize>) -> Result<Labels, Failure> {
        let ((rows, cols), mut labels) = (self.size, Labels::default());
        let (first, boards) =
            (run.start, &self.cells[run.start * rows * cols..run.end * rows * cols]);
        labels.are_minima_only = self.are_minima_only;
        while let Some(rest) =
            boards.get(labels.presses.len() * rows * cols..).filter(|rest| !rest.is_empty())
        {
            let first_rows: Vec<_> = rest.chunks(cols).take(rows).collect();
            let count = from_rows(self.rules, &first_rows).and_then(|like| {
                // Every row of a hexagon may have come padded.
                let unpadded = || {
                    first_rows
                        .iter()
                        .flat_map(|row| &row[..like.cols()])
                        .copied()
                        .collect::<Vec<_>>()
                };
                if like.cols() == cols {
                    solver.label(&like, rest, &mut labels)
                } else {
                    solver.label(&like, &unpadded(), &mut labels)
                }
            });
            match count {
                Ok(1..) => {}
                other => return Err((first + labels.presses.len(), other.err())),
            }
        }
        Ok(labels)
    }
}

/// The labels of `count` boards, in runs that `label_run` gives for ranges of their indices.
fn in_parallel(
    count: usize,
    options: &Options,
    label_run: impl Fn(&mut Solver, Range<usize>) -> Result<Labels, Failure> + Sync,
) -> Result<Vec<Labels>, Failure> {
    let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    // Short runs share the work evenly, and let an error be noticed soon.
    let run = (count / threads / 16).clamp(1, 4096);
    let (starts, has_failed) = (Mutex::new((0..count).step_by(run)), AtomicBool::new(false));
    let work = || {
        let mut solver = Solver::new(options.clone());
        solver.options.threads = NonZeroUsize::new(1);
        let next = || starts.lock().ok().filter(|_| !has_failed.load(Ordering::Relaxed))?.next();
        let label = |first| {
            let labels = label_run(&mut solver, first..count.min(first + run));
            has_failed.fetch_or(labels.is_err(), Ordering::Relaxed);
            (first, labels)
        };
        std::iter::from_fn(next).map(label).collect::<Vec<_>>()
    };
    let mut done: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("it does not panic")).collect()
    });
    done.sort_by_key(|(first, _)| *first);
    done.into_iter().map(|(_, labels)| labels).collect()
}

/// One field of all the `runs`, in the machine's byte order.
fn joined<'py, T: Copy, const N: usize>(
    py: Python<'py>,
    runs: &[Labels],
    field: impl Fn(&Labels) -> &[T],
    to_bytes: impl Fn(T) -> [u8; N],
) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, N * runs.iter().map(|run| field(run).len()).sum::<usize>(), |bytes| {
        let mut slots = bytes.as_chunks_mut().0.iter_mut();
        for run in runs {
            field(run).iter().zip(&mut slots).for_each(|(&value, slot)| *slot = to_bytes(value));
        }
        Ok(())
    })
}

/// The presses, the counts, the numbers of shortest solutions and the best moves. `time_limit` is
/// for each board.
#[pyfunction]
pub fn labels<'py>(
    py: Python<'py>,
    rules: &Rules,
    cells: &[u8],
    size: (NonZeroUsize, NonZeroUsize),
    time_limit: Option<f64>,
    are_minima_only: bool,
) -> PyResult<[Bound<'py, PyByteArray>; 4]> {
    let (options, size) = (&options_for(time_limit)?, (size.0.get(), size.1.get()));
    let batch = Batch { rules: &rules.0, cells, size, are_minima_only };
    let label = || {
        in_parallel(cells.len() / (size.0 * size.1), options, |solver, run| {
            batch.label_run(solver, run)
        })
    };
    as_arrays(py, interruptible(py, options, label)?, are_minima_only)
}

/// As `labels`, but for `puzzles`, each of which has rules of its own.
#[pyfunction]
pub fn labels_of_puzzles<'py>(
    py: Python<'py>,
    puzzles: Vec<PyRef<Puzzle>>,
    time_limit: Option<f64>,
    are_minima_only: bool,
) -> PyResult<[Bound<'py, PyByteArray>; 4]> {
    let options = &options_for(time_limit)?;
    let puzzles: Vec<_> = puzzles.iter().map(|puzzle| (puzzle.0.clone(), puzzle.cells())).collect();
    let label_run = |solver: &mut Solver, run: Range<usize>| {
        let mut labels = Labels::default();
        labels.are_minima_only = are_minima_only;
        for index in run {
            match solver.label(&puzzles[index].0, &puzzles[index].1, &mut labels) {
                Ok(1..) => {}
                other => return Err((index, other.err())),
            }
        }
        Ok(labels)
    };
    let runs = interruptible(py, options, || in_parallel(puzzles.len(), options, label_run))?;
    as_arrays(py, runs, are_minima_only)
}

fn as_arrays(
    py: Python<'_>,
    runs: Result<Vec<Labels>, Failure>,
    are_minima_only: bool,
) -> PyResult<[Bound<'_, PyByteArray>; 4]> {
    let runs = runs.map_err(|(index, error)| {
        match error.map(exception) {
            Some(error) => PyValueError::new_err(format!("board {index}: {}", error.value(py))),
            None if are_minima_only => PyTimeoutError::new_err(format!("board {index}: time ran out; raise time_limit")),
            None => PyTimeoutError::new_err(format!(
                "board {index}: its shortest solutions were not all listed; raise time_limit, or use minima()"
            )),
        }
    })?;
    Ok([
        joined(py, &runs, |run| &run.presses, i64::to_ne_bytes)?,
        joined(py, &runs, |run| &run.counts, u8::to_ne_bytes)?,
        joined(py, &runs, |run| &run.shortest, u64::to_ne_bytes)?,
        joined(py, &runs, |run| &run.best_moves, |is_best| [is_best.into()])?,
    ])
}
