//! The formats of `compare`.

mod plot;
mod table;

use std::io::{self, Write};

use serde_json::Value;

use super::json::encode;
use crate::support::choice::Choice;
use crate::support::text::printable;
use crate::tools::compare::Row;

pub(crate) type Format = Choice<fn(&[Row], &mut dyn Write) -> io::Result<()>>;

pub(crate) static FORMATS: [Format; 5] = [
    Choice {
        name: "table",
        summary: "aligned columns, with each board's best row marked",
        value: table::plain,
    },
    Choice { name: "markdown", summary: "the same as a Markdown table", value: table::markdown },
    Choice { name: "csv", summary: "for a spreadsheet", value: csv },
    Choice { name: "json", summary: "one object a line", value: json },
    Choice {
        name: "svg",
        summary: "a cactus plot, or with --sizes time against size",
        value: plot::write,
    },
];

struct Column {
    name: &'static str,
    is_number: bool,
    value: fn(&Row) -> Value,
}

const fn text(name: &'static str, value: fn(&Row) -> Value) -> Column {
    Column { name, is_number: false, value }
}

const fn number(name: &'static str, value: fn(&Row) -> Value) -> Column {
    Column { name, is_number: true, value }
}

static COLUMNS: [Column; 14] = [
    text("board", |row| row.board.as_str().into()),
    text("solver", |row| row.solver.as_str().into()),
    text("xor", |row| row.stats.xor.into()),
    text("card", |row| row.stats.card.into()),
    text("search", |row| row.stats.search.into()),
    text("presolve", |row| row.stats.presolve.into()),
    number("vars", |row| row.stats.vars.into()),
    number("clauses", |row| row.stats.clauses.into()),
    number("calls", |row| row.stats.calls.into()),
    number("seconds", |row| row.seconds.into()),
    text("status", |row| row.status.into()),
    number("presses", |row| row.presses.into()),
    number("conflicts", |row| row.stats.conflicts.into()),
    number("size", |row| row.size.into()),
];

/// The last is only for a series of sizes.
fn columns(rows: &[Row]) -> &'static [Column] {
    &COLUMNS[..COLUMNS.len() - usize::from(rows.iter().all(|row| row.size.is_none()))]
}

/// A row's text under each of the columns.
fn fields(row: &Row, columns: &[Column]) -> Vec<String> {
    let field = |column: &Column| match (column.value)(row) {
        Value::String(text) => printable(&text).into_owned(),
        Value::Null => String::new(),
        time if time.is_f64() => format!("{:.6}", time.as_f64().unwrap_or_default()),
        count => count.to_string(),
    };
    columns.iter().map(field).collect()
}

fn csv(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let columns = columns(rows);
    writer.write_record(columns.iter().map(|column| column.name))?;
    for mut record in rows.iter().map(|row| fields(row, columns)) {
        // A spreadsheet would run such a name as a formula.
        if record[0].starts_with(['=', '+', '-', '@']) {
            record[0].insert(0, '\'');
        }
        writer.write_record(record)?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

fn json(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let columns = columns(rows);
    for row in rows {
        for (index, Column { name, value, .. }) in columns.iter().enumerate() {
            write!(
                out,
                "{}\"{name}\":{}",
                if index == 0 { '{' } else { ',' },
                encode(&value(row))?
            )?;
        }
        writeln!(out, "}}")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::stats::SatStats;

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
            (format.value)(&rows, &mut all).unwrap();
        }
        insta::with_settings!({snapshot_path => "../../../snapshots", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!("compare", String::from_utf8(all).unwrap());
        });
    }
}
