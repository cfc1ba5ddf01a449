//! The formats of `compare`.

mod plot;
mod table;

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::Value;

use super::json::encode;
use crate::support::choice::Choice;
use crate::support::text::printable;
use crate::tools::compare::{Row, Standing, clear_winner};

pub(crate) type Format = Choice<Writer>;

pub(crate) enum Writer {
    Table(fn(&Table, &mut dyn Write) -> io::Result<()>),
    /// It shows every run, so there is no summary of it.
    Plot(fn(&[Row], &mut dyn Write) -> io::Result<()>),
}

pub(crate) static FORMATS: [Format; 5] = [
    Choice {
        name: "table",
        summary: "aligned columns, with a clear winner marked",
        value: Writer::Table(table::plain),
    },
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
        value: Writer::Plot(plot::write),
    },
];

/// A heading, and the value under it.
type Column<T> = (&'static str, fn(&T) -> Value);

/// The last is only for a series of sizes.
static ROW_COLUMNS: [Column<Row>; 14] = [
    ("board", |row| row.board.as_str().into()),
    ("solver", |row| row.solver.as_str().into()),
    ("xor", |row| row.stats.xor.into()),
    ("card", |row| row.stats.card.into()),
    ("search", |row| row.stats.search.into()),
    ("presolve", |row| row.stats.presolve.into()),
    ("vars", |row| row.stats.vars.into()),
    ("clauses", |row| row.stats.clauses.into()),
    ("calls", |row| row.stats.calls.into()),
    ("seconds", |row| row.seconds.into()),
    ("status", |row| row.status.into()),
    ("presses", |row| row.presses.into()),
    ("conflicts", |row| row.stats.conflicts.into()),
    ("size", |row| row.size.into()),
];

static SUMMARY_COLUMNS: [Column<Standing>; 11] = [
    ("solver", |setup| setup.competitor[0].as_str().into()),
    ("xor", |setup| setup.competitor[1].as_str().into()),
    ("card", |setup| setup.competitor[2].as_str().into()),
    ("search", |setup| setup.competitor[3].as_str().into()),
    ("presolve", |setup| setup.competitor[4].as_str().into()),
    ("boards", |setup| setup.boards.into()),
    ("proven", |setup| setup.proven.into()),
    ("median_seconds", |setup| microseconds(setup.median_seconds)),
    ("total_seconds", |setup| microseconds(setup.total_seconds)),
    ("par2", |setup| microseconds(setup.par2)),
    ("median_conflicts", |setup| setup.median_conflicts.into()),
];

fn microseconds(seconds: f64) -> Value {
    ((seconds * 1e6).round() / 1e6).into()
}

pub(crate) struct Table {
    headings: Vec<&'static str>,
    rows: Vec<Vec<Value>>,
    /// The rows that clearly win, and the heading of the figure that they win by.
    winners: Vec<usize>,
    ranked_by: &'static str,
}

impl Table {
    fn new<T>(
        columns: &[Column<T>],
        rows: &[T],
        winners: Vec<usize>,
        ranked_by: &'static str,
    ) -> Self {
        let values = |row| columns.iter().map(|(_, value)| value(row)).collect();
        let headings = columns.iter().map(|&(heading, _)| heading).collect();
        Self { headings, rows: rows.iter().map(values).collect(), winners, ranked_by }
    }

    /// Each board may have a winner.
    pub fn of_rows(rows: &[Row]) -> Self {
        let time =
            |row: &Row| (if row.is_proven() { row.seconds } else { f64::INFINITY }, row.spread);
        let (mut winners, mut first) = (Vec::new(), 0);
        for board in rows.chunk_by(|a, b| a.board == b.board) {
            winners.extend(clear_winner(board.iter().map(time)).map(|winner| first + winner));
            first += board.len();
        }
        let count = ROW_COLUMNS.len() - usize::from(rows.iter().all(|row| row.size.is_none()));
        Self::new(&ROW_COLUMNS[..count], rows, winners, "seconds")
    }

    pub fn of_standings(standings: &[Standing]) -> Self {
        let winner = clear_winner(standings.iter().map(|setup| (setup.par2, setup.spread)));
        Self::new(&SUMMARY_COLUMNS, standings, winner.into_iter().collect(), "par2")
    }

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

fn csv(table: &Table, out: &mut dyn Write) -> io::Result<()> {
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

fn json(table: &Table, out: &mut dyn Write) -> io::Result<()> {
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
    use super::*;
    use crate::support::stats::SatStats;
    use crate::tools::compare::standings;

    #[test]
    fn every_format_with_fixed_timings() {
        let row = |board: &str, card, seconds, status, presses| Row {
            board: board.into(),
            solver: "varisat".into(),
            stats: SatStats {
                xor: "direct",
                card,
                search: "descend",
                presolve: "off",
                vars: 120,
                clauses: 4567,
                calls: 3,
                tie_calls: 0,
                conflicts: Option::map(presses, |presses| 9 * presses),
            },
            seconds,
            spread: Some(0.0005),
            status,
            presses,
            size: None,
            cost: presses,
        };
        let awkward = "=a|b, \"c\" <d>\u{1b}*";
        let rows = [
            row("five.txt", "totalizer", 0.0021, "optimal", Some(11)),
            row("five.txt", "adder", 0.0014, "optimal", Some(11)),
            row("five.txt", "sorter", 0.0, Row::ERROR, None),
            row(awkward, "totalizer", 1.25, "optimal", Some(56)),
            row(awkward, "adder", 10.0, "stopped", Some(60)),
        ];
        let mut all = Vec::new();
        for format in &FORMATS {
            writeln!(all, "--format {}", format.name).unwrap();
            match format.value {
                Writer::Table(write) => write(&Table::of_rows(&rows), &mut all).unwrap(),
                Writer::Plot(write) => write(&rows, &mut all).unwrap(),
            }
        }
        writeln!(all, "--summary").unwrap();
        let both = [0, 1, 3, 4].map(|at| rows[at].clone());
        let standings = standings(&both, 2, Some(std::time::Duration::from_secs(10)));
        table::plain(&Table::of_standings(&standings), &mut all).unwrap();
        insta::with_settings!({snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!("compare", String::from_utf8(all).unwrap());
        });
    }
}
