//! A comparison as aligned columns, plain or in Markdown.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{COLUMNS, Column, columns, fields};
use crate::tools::compare::Row;

/// For each row, whether it is its board's fastest proof.
fn best_rows(rows: &[Row]) -> Vec<bool> {
    let mark = |board: &[Row]| {
        let proven = board.iter().enumerate().filter(|(_, row)| row.is_proven());
        let best =
            proven.min_by(|(_, a), (_, b)| a.seconds.total_cmp(&b.seconds)).map(|(index, _)| index);
        (0..board.len()).map(move |index| Some(index) == best)
    };
    rows.chunk_by(|a, b| a.board == b.board).flat_map(mark).collect()
}

/// The heading and the rows, with every field padded to its column's width.
fn align(columns: &[Column], rows: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    let lines = std::iter::once(columns.iter().map(|column| column.name.to_owned()).collect())
        .chain(rows)
        .collect_vec();
    let widths = (0..columns.len())
        .map(|column| lines.iter().map(|line| line[column].width()).max().unwrap_or(0))
        .collect_vec();
    let pad = |(column, field): (usize, &String)| {
        let padding = " ".repeat(widths[column] - field.width());
        if COLUMNS[column].is_number { padding + field } else { field.clone() + &padding }
    };
    lines.iter().map(|line| line.iter().enumerate().map(pad).collect()).collect()
}

pub(super) fn plain(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let columns = columns(rows);
    let marks = std::iter::once(false).chain(best_rows(rows));
    for (line, is_best) in
        align(columns, rows.iter().map(|row| fields(row, columns))).iter().zip(marks)
    {
        writeln!(out, "{}{}", line.join("  ").trim_end(), if is_best { "  * best" } else { "" })?;
    }
    Ok(())
}

pub(super) fn markdown(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let columns = columns(rows);
    let seconds =
        COLUMNS.iter().position(|column| column.name == "seconds").expect("there is such a column");
    let escape = |c: char| "\\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c]);
    let lines = align(
        columns,
        rows.iter().map(|row| fields(row, columns)).zip(best_rows(rows)).map(
            |(mut line, is_best)| {
                line[0] = line[0].chars().flat_map(escape).collect();
                if is_best {
                    line[seconds] = format!("**{}**", line[seconds]);
                }
                line
            },
        ),
    );
    let dashes = |(column, heading): (usize, &String)| {
        "-".repeat(heading.len() - 1) + if COLUMNS[column].is_number { ":" } else { "-" }
    };
    let rule = lines[0].iter().enumerate().map(dashes).collect_vec();
    [&lines[0], &rule]
        .into_iter()
        .chain(&lines[1..])
        .try_for_each(|line| writeln!(out, "| {} |", line.join(" | ")))
}
