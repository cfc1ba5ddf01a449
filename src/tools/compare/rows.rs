//! The figures of several runs together.
//!
//! In a median, a run that proved nothing counts as more than any that did.

use itertools::Itertools;

use super::{Board, Competitor, Measurement, Run, RunStatus};

/// A figure of one run, unless it was not counted.
pub(crate) type Figure = fn(&Run) -> Option<f64>;

/// The least, the median and the most of a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Spread {
    /// The spread of some values, if there are any. Each comes with whether its run was proven.
    pub fn of(values: impl Iterator<Item = (f64, bool)> + Clone) -> Option<Self> {
        let (low, high) = values.clone().map(|(value, _)| value).minmax().into_option()?;
        let proven = values.clone().filter(|&(_, is_proven)| is_proven);
        let most_proven = proven.map(|(value, _)| value).fold(0.0, f64::max);
        let counted = |(value, is_proven): (f64, bool)| {
            if is_proven { value } else { value.max(most_proven) }
        };
        let sorted = values.map(counted).sorted_by(f64::total_cmp).collect_vec();
        let median = sorted[sorted.len() / 2].midpoint(sorted[(sorted.len() - 1) / 2]);
        Some(Self { low, median, high })
    }
}

impl Run {
    pub fn seconds(&self) -> Option<f64> {
        Some(self.found.time.as_secs_f64())
    }

    /// The part of this run's seconds that went into presolve and writing clauses.
    pub fn encode_seconds(&self) -> Option<f64> {
        Some(self.found.time.saturating_sub(self.found.stats.solver_time).as_secs_f64())
    }

    pub fn conflicts(&self) -> Option<f64> {
        self.found.stats.conflicts.map(|conflicts| conflicts as f64)
    }
}

/// Some runs of one competitor on one board. There is at least one.
pub(crate) struct Row<'a> {
    pub board: &'a Board,
    pub competitor: &'a Competitor,
    pub runs: Vec<&'a Run>,
}

impl Row<'_> {
    pub fn spread(&self, figure: Figure) -> Option<Spread> {
        Spread::of(self.runs.iter().filter_map(|run| Some((figure(run)?, run.outcome.is_proven()))))
    }

    /// The outcome of a run that failed, or else of the median run.
    pub fn outcome(&self) -> RunStatus {
        let outcomes = self.runs.iter().map(|run| run.outcome).sorted().collect_vec();
        let worst = outcomes[outcomes.len() - 1];
        if worst > RunStatus::Stopped { worst } else { outcomes[outcomes.len() / 2] }
    }

    /// The first run that has the row's outcome. Its formula and bounds stand for them all.
    pub fn example(&self) -> &Run {
        let outcome = self.outcome();
        self.runs.iter().find(|run| run.outcome == outcome).unwrap_or(&self.runs[0])
    }
}

impl Measurement {
    /// A row for each board and competitor, in that order.
    pub fn rows(&self) -> Vec<Row<'_>> {
        self.rows_of(&self.runs)
    }

    pub(super) fn rows_of<'a>(&'a self, runs: &'a [Run]) -> Vec<Row<'a>> {
        let runs = runs.iter().sorted_by_key(|run| (run.board, run.competitor)).collect_vec();
        let rows = runs.chunk_by(|a, b| (a.board, a.competitor) == (b.board, b.competitor));
        rows.map(|runs| self.row(runs.into())).collect()
    }

    pub fn row<'a>(&'a self, runs: Vec<&'a Run>) -> Row<'a> {
        Row {
            board: &self.boards[runs[0].board],
            competitor: &self.competitors[runs[0].competitor],
            runs,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_run_counts_as_more_than_any_finished_one() {
        let median = |values: &[(f64, bool)]| Spread::of(values.iter().copied()).unwrap().median;
        assert_eq!(median(&[(9.0, true), (1.0, true), (2.0, true), (4.0, true)]), 3.0);
        assert_eq!(median(&[(5.0, true), (1.0, false), (7.0, true)]), 7.0);
        assert_eq!(
            median(&[(5.0, true), (1.0, false), (9.0, false), (8.0, false), (2.0, true)]),
            5.0
        );
    }
}
