//! The formats of `compare`.

mod columns;
mod plot;
mod table;

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use super::json::encode;
use crate::support::choice::Choice;
use crate::support::text::printable;

pub(crate) use self::plot::{CONFLICTS, SECONDS};
pub(crate) use self::table::markdown;

pub(crate) type Format = Choice<Writer>;

pub(crate) enum Writer {
    Table(fn(&ResultTable, &mut dyn Write) -> io::Result<()>),
    /// A plot, which shows every run and so has no summary.
    Plot,
}

pub(crate) static FORMATS: [Format; 5] = [
    Choice { name: "table", summary: "aligned columns", value: Writer::Table(table::plain) },
    Choice {
        name: "markdown",
        summary: "the same as a Markdown table",
        value: Writer::Table(table::markdown),
    },
    Choice { name: "csv", summary: "for a spreadsheet", value: Writer::Table(csv) },
    Choice { name: "json", summary: "one object a line", value: Writer::Table(json) },
    Choice {
        name: "svg",
        summary: "a cactus plot, or with --sizes time against size",
        value: Writer::Plot,
    },
];

pub(crate) struct ResultTable {
    headings: Vec<&'static str>,
    rows: Vec<Vec<Value>>,
    /// How many of the columns a person is shown. The rest are for programs.
    shown: usize,
    /// Whether the table is a summary whose first row clearly wins.
    has_winner: bool,
}

impl ResultTable {
    /// Each row as text.
    fn fields(&self) -> impl Iterator<Item = Vec<String>> {
        let field = |value: &Value| match value {
            Value::String(text) => printable(text).into_owned(),
            Value::Null => String::new(),
            time if time.is_f64() => format!("{:.6}", time.as_f64().unwrap_or_default()),
            count => count.to_string(),
        };
        self.rows.iter().map(move |row| row.iter().map(field).collect_vec())
    }
}

pub(crate) fn csv(table: &ResultTable, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(&table.headings)?;
    for mut record in table.fields() {
        // A spreadsheet would run such a name as a formula.
        if record[0].starts_with(['=', '+', '-', '@']) {
            record[0].insert(0, '\'');
        }
        writer.write_record(record)?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

fn json(table: &ResultTable, out: &mut dyn Write) -> io::Result<()> {
    for row in &table.rows {
        for (index, (name, value)) in table.headings.iter().zip(row).enumerate() {
            write!(out, "{}\"{name}\":{}", if index == 0 { '{' } else { ',' }, encode(value)?)?;
        }
        writeln!(out, "}}")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::puzzle::answer::Status;
    use crate::sat::Choices;
    use crate::tools::compare::{Backend, Board, Competitor, Measurement, Run, RunStatus};
    use crate::tools::trial::Finding;

    /// Two boards with three runs each. On the second, the adder is stopped twice.
    fn measurement() -> Measurement {
        let board =
            |name: &str| Board { name: name.into(), size: None, puzzle: "W".parse().unwrap() };
        let competitor = |card| Competitor {
            backend: Backend::varisat(),
            setup: Choices::default().with("card", card).unwrap().resolve_for_all("off", &[]),
        };
        let boards = ["five.txt", "=a|b, \"c\" <d>\u{1b}*"].map(board).into();
        let limit = Some(Duration::from_secs(10));
        let mut all =
            Measurement::new(boards, ["totalizer", "adder"].map(competitor).into(), limit);
        let micros = [
            2100, 1400, 2500, 1100, 1900, 1600, 1_250_000, 10_000_000, 900_000, 8_000_000,
            2_000_000, 10_000_000,
        ];
        for ((board, number, competitor), micros) in
            itertools::iproduct!(0..2, 1..=3, 0..2).zip(micros)
        {
            let (time, is_stopped) = (Duration::from_micros(micros), micros == 10_000_000);
            let mut stats = all.competitors[competitor].setup.stats();
            (stats.vars, stats.clauses, stats.parity_clauses, stats.calls) = (120, 4567, 256, 3);
            (stats.conflicts, stats.solver_time) = (Some(micros / 20), time * 3 / 4);
            let (outcome, status, best, lower_bound) = match is_stopped {
                true => (RunStatus::Stopped, Status::Stopped, Some((60, 60)), 40),
                false => (RunStatus::Optimal, Status::Optimal, Some((56, 56)), 56),
            };
            let found = Finding { status, best, lower_bound, stats, time };
            all.runs.push(Run { board, competitor, number, outcome, found });
        }
        Measurement { complete_runs: all.runs.len(), ..all }
    }

    #[test]
    fn every_format_with_fixed_timings() {
        let (measurement, mut all) = (measurement(), Vec::new());
        for format in &FORMATS {
            writeln!(all, "--format {}", format.name).unwrap();
            match format.value {
                Writer::Table(write) => {
                    write(&ResultTable::of_rows(&measurement), &mut all).unwrap()
                }
                Writer::Plot => SECONDS.plot(&measurement, &mut all).unwrap(),
            }
        }
        writeln!(all, "--summary").unwrap();
        table::plain(&ResultTable::of_summary(&measurement), &mut all).unwrap();
        insta::with_settings!({snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!("compare", String::from_utf8(all).unwrap());
        });
    }

    #[test]
    fn a_winner_needs_enough_pairs_and_a_lead_of_a_twentieth() {
        let is_marked = |runs: usize, other_micros: u64| {
            let mut all = measurement();
            let run = |(number, competitor): (usize, usize)| {
                let mut run = Run { number, competitor, ..all.runs[0].clone() };
                run.found.time = Duration::from_micros([1000, other_micros][competitor]);
                run
            };
            all.runs = itertools::iproduct!(1..=runs, 0..2).map(run).collect();
            all.complete_runs = all.runs.len();
            let mut text = Vec::new();
            table::plain(&ResultTable::of_summary(&all), &mut text).unwrap();
            String::from_utf8(text).unwrap().contains("* best")
        };
        assert_eq!(
            [is_marked(8, 1100), is_marked(7, 9000), is_marked(99, 1040)],
            [true, false, false]
        );
    }
}
