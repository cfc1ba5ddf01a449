//! The DIMACS graph format: `p edge N M`, and then `e A B` for each edge, with vertices from 1.

use itertools::Itertools;

use super::{Graph, check_size};
use crate::puzzle::parse_count;
use crate::read::lines::{Line, Lines};
use crate::support::error::ReadError;
use crate::support::text::counted;

const FORM: &str = "write `p edge N M` once, and then `e A B` for each of the M edges";

/// The two numbers that follow one of these `starts` in `line`.
fn numbers(line: &Line, starts: &[&str]) -> Result<(usize, usize), ReadError> {
    let words = line.text.split_whitespace().take(5).collect_vec();
    let parts = words.split_last_chunk().filter(|(start, _)| starts.contains(&&*start.join(" ")));
    let (_, [a, b]) =
        parts.ok_or_else(|| line.error("this line has no place in a DIMACS graph", FORM))?;
    parse_count(a)
        .zip(parse_count(b))
        .ok_or_else(|| line.error("this line needs two numbers", FORM))
}

pub(super) fn read(lines: &mut Lines) -> Result<Graph, ReadError> {
    let mut lines =
        lines.filter(|it| it.text.split_whitespace().next().is_some_and(|it| it != "c"));
    let header =
        lines.next().ok_or_else(|| ReadError::unplaced("the graph has no header", FORM))?;
    let (vertices, count) = numbers(&header, &["p edge", "p edges", "p col"])?;
    check_size(vertices, count, || header.place(0))?;
    let mut edges = Vec::new();
    for line in lines.take(count + 1) {
        let (from, to) = numbers(&line, &["e"])?;
        if from.min(to) == 0 || from.max(to) > vertices {
            let problem = format!("the header has vertices from 1 to {vertices}");
            return Err(line.error(problem, "correct the edge, or the header"));
        }
        edges.push((from, to));
    }
    if edges.len() != count {
        let found = if edges.len() > count { "more".into() } else { edges.len().to_string() };
        let problem = format!("the header promises {}, but {found} found", counted(count, "edge"));
        return Err(header.error(problem, "correct the header, or the edges"));
    }
    Ok(Graph::numbered(1, vertices, edges))
}
