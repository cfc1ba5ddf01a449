//! The labels of many boards, on every core.
//!
//! Invariant: each figure is proven. A board that runs out of time is an error, never a guess.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use lightsout::{Error, Labels, Options, Solver};
use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::exception;
use crate::puzzle::{Rules, from_rows};
use crate::search::{interruptible, options_for};

/// A board's index, and its error, or `None` if time ran out.
type Failure = (usize, Option<Error>);

struct Batch<'a> {
    rules: &'a lightsout::Rules,
    cells: &'a [u8],
    size: (usize, usize),
    options: &'a Options,
    are_minima_only: bool,
}

impl Batch<'_> {
    /// The labels of `boards`, of which the first has the index `first`.
    fn label_run(
        &self,
        solver: &mut Solver,
        first: usize,
        boards: &[u8],
    ) -> Result<Labels, Failure> {
        let ((rows, cols), mut labels) = (self.size, Labels::default());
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

    /// The labels of one run after another.
    fn label(&self) -> Result<Vec<Labels>, Failure> {
        let area = self.size.0 * self.size.1;
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        // Short runs share the work evenly, and let an error be noticed soon.
        let run = (self.cells.len() / area / threads / 16).clamp(1, 4096);
        let runs = Mutex::new((0..).step_by(run).zip(self.cells.chunks(run * area)));
        let has_failed = AtomicBool::new(false);
        let work = || {
            let mut solver = Solver::new(self.options.clone());
            solver.options.threads = NonZeroUsize::new(1);
            let next = || runs.lock().ok().filter(|_| !has_failed.load(Ordering::Relaxed))?.next();
            let label = |(first, boards)| {
                let labels = self.label_run(&mut solver, first, boards);
                has_failed.fetch_or(labels.is_err(), Ordering::Relaxed);
                (first, labels)
            };
            std::iter::from_fn(next).map(label).collect::<Vec<_>>()
        };
        let mut done: Vec<_> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("it does not panic"))
                .collect()
        });
        done.sort_by_key(|(first, _)| *first);
        done.into_iter().map(|(_, labels)| labels).collect()
    }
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
/// for each board, and an error calls a board by its place in `numbers`, if there are any.
#[pyfunction]
pub fn labels<'py>(
    py: Python<'py>,
    rules: &Rules,
    cells: &[u8],
    size: (NonZeroUsize, NonZeroUsize),
    time_limit: Option<f64>,
    are_minima_only: bool,
    numbers: Vec<usize>,
) -> PyResult<[Bound<'py, PyByteArray>; 4]> {
    let (options, size) = (&options_for(time_limit)?, (size.0.get(), size.1.get()));
    let batch = Batch { rules: &rules.0, cells, size, options, are_minima_only };
    let runs = interruptible(py, options, || batch.label())?.map_err(|(index, error)| {
        let index = numbers.get(index).unwrap_or(&index);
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
