//! Runs SAT setups and solvers side by side on the same boards. A measurement is one list of runs, and
//! every row, summary and plot is a function of that list.
//!
//! Runs go one at a time, and each has really ended before the next starts.

mod rows;
mod solvers;
mod summary;

use std::time::Duration;

use itertools::Itertools;

pub(crate) use self::rows::{Figure, Row, Spread};
pub(crate) use self::solvers::Backend;
pub(crate) use self::summary::Standing;
use super::trial::{Finding, find_minimum, reference};
use crate::puzzle::Puzzle;
use crate::puzzle::answer::Status;
use crate::sat::{External, Oracle, Setup, Shuffle};
use crate::solve::Options;
use crate::support::deadline::Pauses;
use crate::support::error::Error;
use crate::support::text::printable;

pub(crate) struct Board {
    pub name: String,
    /// The board's side, in a series of sizes.
    pub size: Option<u64>,
    pub puzzle: Puzzle,
}

/// A solver with a setup, which is the same for every board.
pub(crate) struct Competitor {
    pub backend: Backend,
    pub setup: Setup,
}

/// How a run ended, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RunStatus {
    Optimal,
    Unsolvable,
    Stopped,
    Error,
    /// The solver's model broke a clause, or a solution from elsewhere beats its proof.
    Wrong,
}

/// One search by one competitor on one board, each given by its index.
#[derive(Clone)]
pub(crate) struct Run {
    pub board: usize,
    pub competitor: usize,
    /// The run's number among those of this competitor on this board, from 1.
    pub number: usize,
    pub outcome: RunStatus,
    pub found: Finding,
}

pub(crate) struct Measurement {
    pub boards: Vec<Board>,
    pub competitors: Vec<Competitor>,
    pub time_limit: Option<Duration>,
    /// Every run, in the order that they were made.
    pub runs: Vec<Run>,
    /// How many of the runs are in rounds that were not interrupted.
    pub complete_runs: usize,
    /// What went wrong in the runs that failed.
    pub errors: Vec<Error>,
}

impl RunStatus {
    pub fn name(self) -> &'static str {
        ["optimal", "unsolvable", "stopped", "error", "wrong"][self as usize]
    }

    pub fn is_proven(self) -> bool {
        self < Self::Stopped
    }
}

impl Competitor {
    /// The solver and its four options.
    pub fn names(&self) -> [&str; 5] {
        let Setup { xor, card, search, presolve, .. } = self.setup;
        [&self.backend.name, xor.name, card.name, search.name, presolve.name]
    }

    /// Makes one run. Only the first is traced, and only the later ones are shuffled.
    fn run(
        &self,
        puzzle: &Puzzle,
        number: usize,
        seed: u64,
        options: &Options,
    ) -> (RunStatus, Finding, Option<Error>) {
        let shuffle = (number > 1).then_some(Shuffle { seed, run: number as u64 });
        // A search that is traced counts its conflicts.
        let trace = self.setup.trace.filter(|_| number == 1).or(Some(|_| ()));
        let (setup, pauses) = (Setup { trace, ..self.setup }, Pauses::default());
        let (Backend { name, program }, deadline) =
            (&self.backend, options.deadline().with_pauses(&pauses));
        let mut external = program.as_ref().map(|program| External::new(name, program, deadline));
        let oracle = external.as_mut().map(|solver| solver as &mut dyn Oracle);
        let (found, error) = find_minimum(puzzle, setup, oracle, shuffle, deadline);
        let outcome = match (&error, found.status) {
            (Some(_), _) if external.is_some_and(|solver| solver.gave_false_model) => {
                RunStatus::Wrong
            }
            (Some(_), _) => RunStatus::Error,
            (None, Status::Stopped) => RunStatus::Stopped,
            (None, Status::Unsolvable) => RunStatus::Unsolvable,
            (None, _) => RunStatus::Optimal,
        };
        (outcome, found, error)
    }
}

impl Measurement {
    pub fn new(
        boards: Vec<Board>,
        competitors: Vec<Competitor>,
        time_limit: Option<Duration>,
    ) -> Self {
        Self {
            boards,
            competitors,
            time_limit,
            runs: Vec::new(),
            complete_runs: 0,
            errors: Vec::new(),
        }
    }

    /// Makes this many `runs` of each competitor on each board, unless it is cancelled. A run that
    /// fails is not repeated. `on_run` hears the index of each run's board before it starts.
    pub fn measure(&mut self, runs: usize, seed: u64, options: &Options, on_run: &dyn Fn(usize)) {
        let count = self.competitors.len();
        for board in (0..self.boards.len()).take_while(|_| !options.cancel.is_cancelled()) {
            let (first, mut has_failed) = (self.runs.len(), vec![false; count]);
            for number in 1..=runs {
                // Each round starts with another competitor, since what ran before affects a short run.
                for competitor in (0..count).map(|turn| (turn + board + number - 1) % count) {
                    if has_failed[competitor] || options.cancel.is_cancelled() {
                        continue;
                    }
                    on_run(board);
                    let puzzle = &self.boards[board].puzzle;
                    let (outcome, found, error) =
                        self.competitors[competitor].run(puzzle, number, seed, options);
                    has_failed[competitor] = error.is_some();
                    self.errors.extend(error);
                    self.runs.push(Run { board, competitor, number, outcome, found });
                }
                if options.cancel.is_cancelled() {
                    break;
                }
                self.complete_runs = self.runs.len();
            }
            self.mark_wrong_runs(board, first, options);
        }
    }

    /// Marks each proof for one `board` that a replayed solution refutes, whether another run found it
    /// or the algebra engine did. Its runs are those from `first` on.
    fn mark_wrong_runs(&mut self, board: usize, first: usize, options: &Options) {
        let (Board { name, puzzle, .. }, runs) = (&self.boards[board], &mut self.runs[first..]);
        let has_proof = runs.iter().any(|run| run.outcome.is_proven());
        let known = match has_proof.then(|| reference(puzzle, options)) {
            Some(Ok(answer)) => answer.cost().zip(answer.presses()),
            None | Some(Err(Error::PastLimit(_))) => None,
            Some(Err(fault)) => return self.errors.push(fault),
        };
        let Some(best) = runs.iter().filter_map(|run| run.found.best).chain(known).min() else {
            return;
        };
        for run in
            runs.iter_mut().filter(|run| run.outcome.is_proven() && run.found.best != Some(best))
        {
            run.outcome = RunStatus::Wrong;
            let claim =
                run.found.best.map_or("unsolvable".into(), |(_, presses)| presses.to_string());
            self.errors.push(Error::Fault(format!(
                "{}: the results disagree: {} says {claim}, but there is a better solution of {}",
                printable(name),
                self.competitors[run.competitor].names().iter().join(" "),
                best.1
            )));
        }
    }
}
