//! What a caller can say about a file, where its text alone would be ambiguous.

use crate::support::choice::Choice;
use crate::support::error::Error;

/// How to read a file. Start from the default, and set fields. [`Reader`](crate::Reader) has an example.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rows and columns of each board, which cut a flat run of cells. For a hexagon or a cube,
    /// give its side twice.
    pub size: Option<(usize, usize)>,
    /// The symbol for a lit cell. Unless `off` is given too, the first other symbol is dark.
    pub on: Option<String>,
    /// The symbol for a dark cell. Unless `on` is given too, the first other symbol is lit.
    pub off: Option<String>,
    /// The field of a JSON object that holds the board.
    pub field: Option<String>,
    /// A format that cannot be told from the text.
    pub format: Option<InputFormat>,
    /// Whether the places of [`InputFormat::Cells`] count from 0, not from 1.
    pub counts_from_zero: bool,
    /// Whether the vertices of a matrix are named from 0 too.
    pub(crate) names_from_zero: bool,
    /// The field of an object that holds someone's moves, and so is not the board.
    pub(crate) moves_field: Option<String>,
    pub(crate) mode: Mode,
    /// Whether the file is known to be TOML, whatever it holds.
    pub(crate) is_toml: bool,
}

impl ReadOptions {
    /// Whether a field belongs to an attempt, and not to its puzzle. A level has its best `moves` too.
    pub(super) fn is_moves(&self, field: &str) -> bool {
        self.moves_field.as_ref().is_some_and(|own| [own, "moves", "id"].contains(&field))
    }

    /// The number of the first row and column.
    pub(crate) fn base(&self) -> usize {
        usize::from(!self.counts_from_zero)
    }
}

/// The formats that must be named. [`Reader`](crate::Reader) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// A graph as its edges, such as `a b` or `(a, b)`.
    Edges,
    /// A graph as `p edge N M`, and then `e A B` for each edge.
    Dimacs,
    /// A graph on each line, as nauty writes them.
    Graph6,
    /// The lit cells, as pairs of row and column. It needs a size.
    Cells,
    /// A graph as a square matrix of 0 and 1, whose row i is what button i reaches.
    Adjacency,
    /// A graph on each line, in nauty's form for sparse ones.
    Sparse6,
}

pub(crate) static INPUT_FORMATS: [Choice<InputFormat>; 6] = [
    Choice {
        name: "edges",
        summary: "a graph: two names a line, or one for a lone vertex",
        value: InputFormat::Edges,
    },
    Choice {
        name: "dimacs",
        summary: "a graph: `p edge N M`, then `e A B` for each edge",
        value: InputFormat::Dimacs,
    },
    Choice {
        name: "graph6",
        summary: "a graph a line, as nauty writes them",
        value: InputFormat::Graph6,
    },
    Choice {
        name: "sparse6",
        summary: "the same in nauty's sparse form",
        value: InputFormat::Sparse6,
    },
    Choice {
        name: "adjacency",
        summary: "a graph: a square matrix, whose row i is what button i reaches",
        value: InputFormat::Adjacency,
    },
    Choice {
        name: "cells",
        summary: "the lit cells, as pairs of row and column; needs --size",
        value: InputFormat::Cells,
    },
];

pub(crate) fn graph_formats() -> &'static [Choice<InputFormat>] {
    INPUT_FORMATS.split_last().map_or(&[], |(_lit_cells, graphs)| graphs)
}

/// Reads the name that the command's `--from` takes.
impl std::str::FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(Choice::parse(&INPUT_FORMATS, "the format", name)?.value)
    }
}

/// How many boards a file may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    Single,
    /// Any number of boards, but rows that all stand between blank lines are one board, as in `Single`.
    Several,
    /// Any number of boards, and every blank line ends one.
    #[default]
    Batch,
}
