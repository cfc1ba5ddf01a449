//! Graphs, in the format that the user names. A file for each format.
//!
//! Invariant: a count that a file states is checked against the limit before anything is allocated.

mod dimacs;
mod edges;
mod graph6;

use super::Document;
use crate::puzzle::Equations;
use crate::read::lines::Lines;
use crate::read::trim::{Start, rules_line};
use crate::support::choice::Choice;
use crate::support::error::{Place, ReadError};

/// Each edge is two connections, which keeps a graph within the limit on those.
const MAX_EDGES: usize = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphFormat {
    Edges,
    Dimacs,
    Graph6,
}

pub(crate) static GRAPH_FORMATS: [Choice<GraphFormat>; 3] = [
    Choice {
        name: "edges",
        summary: "two names a line, or one for a lone vertex",
        value: GraphFormat::Edges,
    },
    Choice {
        name: "dimacs",
        summary: "`p edge N M`, then `e A B` for each edge",
        value: GraphFormat::Dimacs,
    },
    Choice {
        name: "graph6",
        summary: "a graph a line, as nauty writes them",
        value: GraphFormat::Graph6,
    },
];

pub(in crate::read) struct Graph {
    pub names: Vec<String>,
    /// By vertex, from 1.
    pub edges: Vec<(usize, usize)>,
    /// Whether a line that could have been an edge was taken to count them.
    pub has_counts: bool,
}

impl Graph {
    /// The vertices are named by their numbers, from `first`.
    fn numbered(first: usize, count: usize, edges: Vec<(usize, usize)>) -> Self {
        Self {
            names: (first..first + count).map(|number| number.to_string()).collect(),
            edges,
            has_counts: false,
        }
    }
}

fn check_size(vertices: usize, edges: usize, place: impl Fn() -> Place) -> Result<(), ReadError> {
    let problem = match vertices {
        0 => "this graph has no vertices".into(),
        _ if Equations::check_cells(vertices).is_err() || edges > MAX_EDGES => {
            format!(
                "the graph is too large: the limits are {} vertices and {MAX_EDGES} edges",
                Equations::MAX_BUTTONS
            )
        }
        _ => return Ok(()),
    };
    Err(place().error(problem, "give another graph"))
}

/// Passes the blank lines and the comments above the next graph.
pub(in crate::read) fn start(format: GraphFormat, lines: &mut Lines) -> Start {
    while let Some(line) = lines.peek(0) {
        match line.trimmed() {
            _ if rules_line::options_in(line.text).is_some() => return Start::Rules,
            [] | [b'#' | b'%', ..] => lines.skip_line(),
            _ => return Start::Document(Document::Graph(format)),
        }
    }
    Start::End
}

pub(in crate::read) fn read(format: GraphFormat, lines: &mut Lines) -> Result<Graph, ReadError> {
    match format {
        GraphFormat::Edges => edges::read(lines),
        GraphFormat::Dimacs => dimacs::read(lines),
        GraphFormat::Graph6 => graph6::read(lines),
    }
}
