//! The formats of `compare`.

mod plot;
mod table;

use std::io::{self, Write};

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

const COLUMNS: [&str; 14] = [
    "board",
    "solver",
    "xor",
    "card",
    "search",
    "presolve",
    "vars",
    "clauses",
    "calls",
    "seconds",
    "status",
    "presses",
    "conflicts",
    "size",
];

/// The last is only for a series of sizes.
fn columns(rows: &[Row]) -> &'static [&'static str] {
    &COLUMNS[..COLUMNS.len() - usize::from(rows.iter().all(|row| row.size.is_none()))]
}

/// A row's text under each of `COLUMNS`.
fn fields(row: &Row) -> Vec<String> {
    let figures = [
        row.vars.to_string(),
        row.clauses.to_string(),
        row.calls.to_string(),
        format!("{:.6}", row.seconds),
    ];
    let known = |count: Option<u64>| count.map_or(String::new(), |count| count.to_string());
    let result = [row.status.to_owned(), known(row.presses), known(row.conflicts)];
    let names = row.competitor().map(String::from);
    itertools::chain!(
        [printable(&row.board).into_owned()],
        names,
        figures,
        result,
        row.size.map(|size| size.to_string())
    )
    .collect()
}

fn csv(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns(rows))?;
    for mut record in rows.iter().map(fields) {
        // A spreadsheet would run such a name as a formula.
        if record[0].starts_with(['=', '+', '-', '@']) {
            record[0].insert(0, '\'');
        }
        writer.write_record(record)?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

fn json(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    rows.iter().try_for_each(|row| writeln!(out, "{}", super::json::encode(row)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_with_fixed_timings() {
        let row = |board: &str, card, seconds, status, presses| Row {
            board: board.into(),
            solver: "varisat".into(),
            xor: "direct",
            card,
            search: "descend",
            presolve: "off",
            vars: 120,
            clauses: 4567,
            calls: 3,
            seconds,
            status,
            presses,
            conflicts: presses.map(|presses| 9 * presses),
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
