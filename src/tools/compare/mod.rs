//! Runs SAT setups and solvers side by side on the same boards.
//!
//! Invariant: runs go one at a time, and each has really ended before the next starts.

mod solvers;
mod summary;

use std::time::Instant;

use itertools::Itertools;

pub(crate) use self::solvers::{Backend, Solvers};
pub(crate) use self::summary::{Standing, standings};
use super::trial::{Run, reference};
use crate::puzzle::Puzzle;
use crate::puzzle::answer::Status;
use crate::sat::{Choices, External, Oracle};
use crate::solve::Options;
use crate::support::error::Error;
use crate::support::stats::SatStats;

pub(crate) struct Board {
    pub name: String,
    /// Its side, in a series of sizes.
    pub size: Option<u64>,
    pub puzzle: Puzzle,
}

pub(crate) struct Competitor {
    pub backend: Backend,
    pub choices: Choices,
}

/// One competitor on one board.
#[derive(Clone)]
pub(crate) struct Row {
    pub board: String,
    pub solver: String,
    pub stats: SatStats,
    /// The median, to the microsecond.
    pub seconds: f64,
    /// The seconds between the slowest and the fastest run; `None` after a single run.
    pub spread: Option<f64>,
    pub status: &'static str,
    pub presses: Option<u64>,
    pub cost: Option<u64>,
    /// The board's side, in a series of sizes.
    pub size: Option<u64>,
}

impl Row {
    pub const ERROR: &str = "error";
    pub const WRONG: &str = "wrong";

    pub fn is_proven(&self) -> bool {
        [Status::Optimal, Status::Unsolvable].iter().any(|status| status.name() == self.status)
    }

    /// The solver and its four options.
    pub fn competitor(&self) -> [&str; 5] {
        let SatStats { xor, card, search, presolve, .. } = self.stats;
        [&self.solver, xor, card, search, presolve]
    }
}

impl Competitor {
    /// The row for `runs` runs, and anything that went wrong. A run that proves nothing is not
    /// repeated.
    pub fn measure(&self, board: &Board, runs: usize, options: &Options) -> (Row, Option<Error>) {
        let (untraced, mut times) = (Choices { trace: None, ..self.choices }, Vec::new());
        let (run, gave_false_model) = loop {
            let (start, (run, gave_false_model)) =
                (Instant::now(), self.run(&board.puzzle, untraced, options));
            if !run.is_proven() {
                times.clear();
            }
            times.push(start.elapsed().as_secs_f64());
            if !run.is_proven() || times.len() == runs || options.cancel.is_cancelled() {
                break (run, gave_false_model);
            }
        };
        // Counting and tracing take time, so they have a run of their own.
        let is_watched =
            self.choices.trace.is_some() || (run.is_proven() && self.backend.program.is_none());
        let watched =
            is_watched.then(|| self.run(&board.puzzle, self.choices.counting_conflicts(), options));
        let conflicts = watched.and_then(|(run, _)| run.conflicts());
        let (cost, presses) = run.best.unzip();
        let row = Row {
            board: board.name.clone(),
            solver: self.backend.name.clone(),
            stats: SatStats { conflicts, ..run.stats },
            spread: times
                .iter()
                .minmax()
                .into_option()
                .filter(|_| times.len() > 1)
                .map(|(fastest, slowest)| slowest - fastest),
            seconds: (median(times) * 1e6).round() / 1e6,
            status: match run.error {
                None => run.status.name(),
                Some(_) if gave_false_model => Row::WRONG,
                Some(_) => Row::ERROR,
            },
            presses,
            size: board.size,
            cost,
        };
        (row, run.error)
    }

    /// With whether an outside solver gave a model that is none.
    fn run(&self, puzzle: &Puzzle, choices: Choices, options: &Options) -> (Run, bool) {
        let (Backend { name, program }, deadline) = (&self.backend, options.deadline());
        let mut external = program.as_ref().map(|program| External::new(name, program, deadline));
        let run =
            Run::new(puzzle, choices, external.as_mut().map(|it| it as &mut dyn Oracle), deadline);
        (run, external.is_some_and(|solver| solver.gave_false_model))
    }
}

/// Which of some times, each with the spread of its runs, is the least by more than noise: it leads
/// the next by more than the spread of either. A single run says nothing about the noise.
pub(crate) fn clear_winner(times: impl Iterator<Item = (f64, Option<f64>)>) -> Option<usize> {
    let mut ranking = times.enumerate().sorted_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
    let (winner, (best, spread)) = ranking.next().filter(|(_, (best, _))| best.is_finite())?;
    let leads = |(_, (next, other)): (usize, (f64, Option<f64>))| {
        next.is_infinite() || spread.is_some_and(|own| next - best > own.max(other.unwrap_or(0.0)))
    };
    ranking.next().is_some_and(leads).then_some(winner)
}

pub(crate) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2].midpoint(values[(values.len() - 1) / 2])
}

/// Marks each proof for one puzzle that a replayed solution refutes, whether another row found it
/// or the algebra engine did. Returns what to say of each.
pub(crate) fn mark_wrong_rows(puzzle: &Puzzle, rows: &mut [Row], options: &Options) -> Vec<String> {
    let reference = match rows.iter().any(Row::is_proven).then(|| reference(puzzle, options)) {
        Some(Ok(answer)) => Some(answer),
        None | Some(Err(Error::PastLimit(_))) => None,
        Some(Err(fault)) => return vec![fault.to_string()],
    };
    let found = |row: &Row| row.cost.zip(row.presses);
    let known = reference.and_then(|answer| answer.cost().zip(answer.presses()));
    let Some(best) = rows.iter().filter_map(found).chain(known).min() else { return Vec::new() };
    let mark = |row: &mut Row| {
        row.status = Row::WRONG;
        let claim = row.presses.map_or("unsolvable".into(), |presses| presses.to_string());
        format!(
            "the results disagree: {} says {claim}, but there is a better solution of {}",
            row.competitor().join(" "),
            best.1
        )
    };
    rows.iter_mut().filter(|row| row.is_proven() && found(row) != Some(best)).map(mark).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_is_the_middle_value_or_the_mean_of_the_middle_two() {
        assert_eq!(super::median(vec![9.0, 1.0, 2.0]), 2.0);
        assert_eq!(super::median(vec![9.0, 1.0, 2.0, 4.0]), 3.0);
    }

    #[test]
    fn a_winner_leads_by_more_than_the_spread_of_the_runs() {
        let winner = |times: &[(f64, Option<f64>)]| super::clear_winner(times.iter().copied());
        assert_eq!(winner(&[(5.0, Some(1.0)), (3.0, Some(1.0))]), Some(1));
        assert_eq!(winner(&[(5.0, Some(2.5)), (3.0, Some(1.0))]), None);
        assert_eq!(winner(&[(5.0, Some(1.0)), (3.0, Some(2.5))]), None);
        assert_eq!(winner(&[(5.0, None), (3.0, None)]), None);
        assert_eq!(winner(&[(f64::INFINITY, None), (3.0, None)]), Some(1));
        assert_eq!(winner(&[(f64::INFINITY, None), (f64::INFINITY, None)]), None);
    }
}
