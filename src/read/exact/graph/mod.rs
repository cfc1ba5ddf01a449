//! Graphs, in the format that the user names. A file for each format.
//!
//! A count that a file states is checked against the limit before anything is allocated.

mod adjacency;
mod counted;
mod csv;
mod dimacs;
mod edges;
mod nauty;

pub(in crate::read) use self::counted::GraphCount;
use crate::puzzle::{Equations, Puzzle, Rules};
use crate::read::lines::Lines;
use crate::read::note::{Note, NoteKind};
use crate::read::options::InputFormat;
use crate::read::options::ReadOptions;
use crate::support::error::{Error, Place, ReadError};

/// Each edge is two connections, which keeps a graph within the limit on those.
const MAX_EDGES: usize = 1 << 24;

/// The two ends of each edge, as vertices from 1.
type Edges = Vec<(usize, usize)>;

#[derive(Default)]
struct Graph {
    names: Vec<String>,
    edges: Edges,
}

impl Graph {
    /// A graph whose vertices are named by their numbers, from `first`.
    fn numbered(first: usize, count: usize, edges: Edges) -> Self {
        Self { names: (first..first + count).map(|number| number.to_string()).collect(), edges }
    }
}

/// The graph of `count` vertices whose edges are these pairs of numbers, if those all count from 0
/// or all from 1. Where both would do, they count from `likely`.
fn numbered_from(likely: usize, count: usize, pairs: &[(usize, usize)]) -> Option<Graph> {
    let from = |lowest: usize| {
        let vertex =
            |number: usize| number.checked_sub(lowest).filter(|&at| at < count).map(|at| at + 1);
        let edges = pairs.iter().map(|&(from, to)| vertex(from).zip(vertex(to)));
        Some(Graph::numbered(lowest, count, edges.collect::<Option<_>>()?))
    };
    from(likely).or_else(|| from(1 - likely))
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

/// Whether `line` is what nauty's `listg` prints above each graph.
fn is_nauty_title(line: &str) -> bool {
    line.starts_with("Graph ") && line.contains(", order ")
}

pub(super) fn read(
    format: InputFormat,
    lines: &mut Lines,
    rules: &Rules,
    options: &ReadOptions,
    listing: &mut GraphCount,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, Error> {
    let Graph { names, edges } = match format {
        InputFormat::Graph6 => nauty::graph6(&lines.next().unwrap_or_default())?,
        InputFormat::Sparse6 => nauty::sparse6(&lines.next().unwrap_or_default())?,
        InputFormat::Adjacency => {
            adjacency::read(lines, usize::from(!options.names_from_zero), notes)?
        }
        InputFormat::Dimacs => dimacs::read(lines)?,
        _ => listing.next(lines, notes).map_or_else(|| edges::read(lines, notes), Ok)?,
    };
    let is_one_list = format == InputFormat::Edges && *listing == GraphCount::OneGraph;
    if is_one_list && names.len() > 1 && edges.is_empty() {
        let doubt = "it has no edge; an edge is two names on a line, such as `a b`";
        notes.push(Note::new(NoteKind::Doubt, None, doubt));
    }
    match format {
        InputFormat::Adjacency => Puzzle::from_arcs(rules, names, edges),
        _ => Puzzle::from_graph(rules, names, edges),
    }
}
