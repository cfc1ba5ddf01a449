//! The minimum of each of many boards, on every core.
//!
//! Invariant: each figure is proven. A board that runs out of time is an error, never a guess.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use lightsout::{Error, Options, Solver, Status};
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
}

impl Batch<'_> {
    /// Fills `minima` with those of the boards from `first` on.
    fn solve_run(
        &self,
        solver: &mut Solver,
        first: usize,
        minima: &mut [i64],
    ) -> Result<(), Failure> {
        let (area, mut rows) = (self.size.0 * self.size.1, Vec::new());
        for (index, minimum) in (first..).zip(minima) {
            rows.clear();
            rows.extend(self.cells[index * area..][..area].chunks(self.size.1));
            let answer = from_rows(self.rules, &rows).and_then(|puzzle| solver.solve(&puzzle));
            let answer = answer.map_err(|error| (index, Some(error)))?;
            *minimum = match (answer.status(), answer.presses()) {
                (Status::Optimal, Some(presses)) => presses as i64,
                (Status::Unsolvable, _) => -1,
                _ => return Err((index, None)),
            };
        }
        Ok(())
    }

    fn solve(&self) -> Result<Vec<i64>, Failure> {
        let mut minima = vec![0; self.cells.len() / (self.size.0 * self.size.1)];
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        // Short runs share the work evenly, and let an error be noticed soon.
        let run = (minima.len() / threads / 16).clamp(1, 4096);
        let runs = Mutex::new((0..).step_by(run).zip(minima.chunks_mut(run)));
        let has_failed = AtomicBool::new(false);
        let work = || {
            let mut solver = Solver::new(self.options.clone());
            solver.options.threads = NonZeroUsize::new(1);
            let next = || runs.lock().ok().filter(|_| !has_failed.load(Ordering::Relaxed))?.next();
            std::iter::from_fn(next)
                .try_for_each(|(first, minima)| self.solve_run(&mut solver, first, minima))
                .inspect_err(|_| has_failed.store(true, Ordering::Relaxed))
        };
        let failure = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            let joined =
                workers.into_iter().map(|worker| worker.join().expect("it does not panic"));
            joined.filter_map(Result::err).min_by_key(|(index, _)| *index)
        });
        failure.map_or(Ok(minima), Err)
    }
}

/// The minima as 64-bit integers in the machine's byte order. `time_limit` is for each board.
#[pyfunction]
pub fn minima<'py>(
    py: Python<'py>,
    rules: &Rules,
    cells: &[u8],
    size: (NonZeroUsize, NonZeroUsize),
    time_limit: Option<f64>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (options, size) = (&options_for(time_limit)?, (size.0.get(), size.1.get()));
    let batch = Batch { rules: &rules.0, cells, size, options };
    let minima =
        interruptible(py, options, || batch.solve())?.map_err(|(index, error)| {
            match error.map(exception) {
                Some(error) => PyValueError::new_err(format!("board {index}: {}", error.value(py))),
                None => PyTimeoutError::new_err(format!(
                    "board {index}: time ran out; raise time_limit"
                )),
            }
        })?;
    PyByteArray::new_with(py, size_of_val(&*minima), |bytes| {
        let slots = bytes.as_chunks_mut().0.iter_mut();
        slots.zip(&minima).for_each(|(slot, minimum)| *slot = minimum.to_ne_bytes());
        Ok(())
    })
}
