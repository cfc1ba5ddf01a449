//! A comparison as aligned columns, plain or in Markdown.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::ResultTable;

impl ResultTable {
    fn is_number(&self, column: usize) -> bool {
        !self.rows.iter().any(|row| row[column].is_string())
    }

    /// The heading and the rows, with every field padded to its column's width.
    fn align(&self, rows: impl Iterator<Item = Vec<String>>) -> Vec<Vec<String>> {
        let heading = self.headings.iter().map(ToString::to_string).collect();
        let mut lines = std::iter::once(heading).chain(rows).collect_vec();
        lines.iter_mut().for_each(|line: &mut Vec<String>| line.truncate(self.shown));
        for column in 0..self.shown {
            let width = lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
            let is_number = self.is_number(column);
            for field in lines.iter_mut().map(|line| &mut line[column]) {
                let at = if is_number { 0 } else { field.len() };
                field.insert_str(at, &" ".repeat(width - field.width()));
            }
        }
        lines
    }
}

pub(super) fn plain(table: &ResultTable, out: &mut dyn Write) -> io::Result<()> {
    let mut lines =
        table.align(table.fields()).into_iter().map(|line| line.join("  ")).collect_vec();
    lines.iter_mut().skip(1).take(table.has_winner.into()).for_each(|line| *line += "  * best");
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

pub(crate) fn markdown(table: &ResultTable, out: &mut dyn Write) -> io::Result<()> {
    let escape = |c: char| "\\`*_[]<>|&~".contains(c).then_some('\\').into_iter().chain([c]);
    let mut rows = table.fields().collect_vec();
    rows.iter_mut().for_each(|row| row[0] = row[0].chars().flat_map(escape).collect());
    if let Some(par2) = table.headings.iter().position(|&it| it == "par2" && table.has_winner) {
        rows[0][par2] = format!("**{}**", rows[0][par2]);
    }
    let mut lines = table.align(rows.into_iter());
    let dashes = |(column, heading): (usize, &String)| {
        "-".repeat(heading.len() - 1) + if table.is_number(column) { ":" } else { "-" }
    };
    lines.insert(1, lines[0].iter().enumerate().map(dashes).collect());
    lines.iter().try_for_each(|line| writeln!(out, "| {} |", line.join(" | ")))
}
