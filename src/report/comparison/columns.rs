//! The columns of the three tables of `compare`: its rows, its runs and its summary.

use serde_json::Value;

use super::ResultTable;
use crate::tools::compare::{Competitor, Measurement, Row, Run, Spread, Standing};

/// A heading, and the value under it.
type Field = (&'static str, Value);

fn microseconds(seconds: Option<f64>) -> Value {
    seconds.map(|seconds| (seconds * 1e6).round() / 1e6).into()
}

fn whole(count: Option<f64>) -> Value {
    count.map(|count| count.round() as u64).into()
}

fn median(spread: Option<Spread>) -> Option<f64> {
    spread.map(|spread| spread.median)
}

fn setup(competitor: &Competitor) -> impl Iterator<Item = Field> {
    ["solver", "xor", "card", "search", "presolve"]
        .into_iter()
        .zip(competitor.names().map(Value::from))
}

fn ranges(seconds: Option<Spread>, conflicts: Option<Spread>) -> [Field; 4] {
    [
        ("seconds_low", microseconds(seconds.map(|it| it.low))),
        ("seconds_high", microseconds(seconds.map(|it| it.high))),
        ("conflicts_low", whole(conflicts.map(|it| it.low))),
        ("conflicts_high", whole(conflicts.map(|it| it.high))),
    ]
}

/// The fields that a person is shown.
fn main_fields(row: &Row) -> Vec<Field> {
    let found = &row.example().found;
    let figures = [
        ("vars", found.stats.vars.into()),
        ("clauses", found.stats.clauses.into()),
        ("calls", found.stats.calls.into()),
        ("seconds", microseconds(median(row.spread(Run::seconds)))),
        ("status", row.outcome().name().into()),
        ("presses", found.best.map(|(_, presses)| presses).into()),
        ("conflicts", whole(median(row.spread(Run::conflicts)))),
    ];
    let (board, size) = (row.board.name.as_str(), row.board.size.map(|size| ("size", size.into())));
    itertools::chain!([("board", board.into())], setup(row.competitor), figures, size).collect()
}

/// The fields that say where the work went, and how far it got.
fn details(row: &Row) -> [Field; 4] {
    let found = &row.example().found;
    // The two medians may come from different runs, so the part is capped at the whole.
    let seconds = median(row.spread(Run::seconds));
    let encoding =
        median(row.spread(Run::encode_seconds)).zip(seconds).map(|(part, all)| part.min(all));
    [
        ("encode_seconds", microseconds(encoding)),
        ("parity_clauses", found.stats.parity_clauses.into()),
        ("counter_clauses", (found.stats.clauses - found.stats.parity_clauses).into()),
        ("lower_bound", found.lower_bound.into()),
    ]
}

impl ResultTable {
    /// Makes a table of rows, each of which is its fields for people and then those for programs.
    fn new(rows: impl Iterator<Item = (Vec<Field>, Vec<Field>)>) -> Self {
        let mut table =
            Self { headings: Vec::new(), rows: Vec::new(), shown: 0, has_winner: false };
        for (shown, others) in rows {
            table.shown = shown.len();
            let values;
            (table.headings, values) = shown.into_iter().chain(others).unzip();
            table.rows.push(values);
        }
        table
    }

    pub fn of_rows(measurement: &Measurement) -> Self {
        Self::new(measurement.rows().iter().map(|row| {
            let ranges = ranges(row.spread(Run::seconds), row.spread(Run::conflicts));
            (main_fields(row), [ranges, details(row)].concat())
        }))
    }

    /// A line for each run, in the order that they were made.
    pub fn of_runs(measurement: &Measurement) -> Self {
        Self::new(measurement.runs.iter().map(|run| {
            let row = measurement.row(vec![run]);
            (main_fields(&row), [&[("run", run.number.into())], &details(&row)[..]].concat())
        }))
    }

    pub fn of_summary(measurement: &Measurement) -> Self {
        let fields = |standing: &Standing| {
            let (seconds, conflicts) =
                (standing.spread(Run::seconds), standing.spread(Run::conflicts));
            let rows = || standing.rows.iter();
            let figures = [
                ("boards", rows().count().into()),
                ("proven", rows().filter(|row| row.outcome().is_proven()).count().into()),
                ("median_seconds", microseconds(median(seconds))),
                (
                    "total_seconds",
                    microseconds(rows().map(|row| median(row.spread(Run::seconds))).sum()),
                ),
                ("par2", microseconds(Some(standing.par2))),
                ("median_conflicts", whole(median(conflicts))),
            ];
            let of_runs = |figure: fn(&Run) -> Option<f64>| {
                Spread::of(standing.runs().filter_map(move |run| Some((figure(run)?, true))))
            };
            let encoding =
                ("encode_seconds", microseconds(median(standing.spread(Run::encode_seconds))));
            let others = ranges(of_runs(Run::seconds), of_runs(Run::conflicts))
                .into_iter()
                .chain([encoding]);
            (setup(standing.competitor).chain(figures).collect(), others.collect())
        };
        let summary = measurement.summary();
        Self { has_winner: summary.has_winner, ..Self::new(summary.standings.iter().map(fields)) }
    }

    /// This table with every column shown.
    pub fn in_full(self) -> Self {
        Self { shown: self.headings.len(), ..self }
    }
}
