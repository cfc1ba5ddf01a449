//! Several graphs as `listg -eq` of nauty writes them: each is a line `N M`, and then its M edges,
//! several on a line.
//!
//! A file is read so only if all of it can be. Any other is one list of edges.

use super::{Graph, check_size, numbered_from};
use crate::puzzle::parse_count;
use crate::read::exact::pairs;
use crate::read::lines::{Cursor, Lines};
use crate::read::note::{Note, NoteKind};
use crate::support::error::Place;

/// A file is looked at no further than this, well within the limit on text.
const MAX_BYTES: usize = 1 << 27;

/// Whether a list of edges has turned out to be one graph or several.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::read) enum GraphCount {
    #[default]
    Unseen,
    OneGraph,
    Several,
}

impl GraphCount {
    /// The next graph, if the file is several.
    pub(super) fn next(&mut self, lines: &mut Lines, notes: &mut Vec<Note>) -> Option<Graph> {
        if *self == Self::Unseen {
            let count = count_graphs(&mut lines.cursor());
            *self = if count.is_some() { Self::Several } else { Self::OneGraph };
            let text =
                |count| format!("the file is {count} graphs, each under a line with its counts");
            notes.extend(count.map(|count| Note::new(NoteKind::Doubt, None, text(count))));
        }
        let mut cursor = (*self == Self::Several).then(|| lines.cursor())?;
        let (graph, _) = next_graph(&mut cursor)?;
        cursor.commit();
        Some(graph)
    }
}

/// How many graphs the rest of the file is, if it is several and some line has several edges.
fn count_graphs(cursor: &mut Cursor) -> Option<usize> {
    let (mut count, mut has_several) = (0, false);
    while !cursor.bytes().is_empty() {
        if !cursor.end_line() {
            (count, has_several) = (count + 1, has_several | next_graph(cursor)?.1);
        }
    }
    (count > 1 && has_several).then_some(count)
}

/// The next graph, and whether one of its lines has several edges.
fn next_graph(cursor: &mut Cursor) -> Option<(Graph, bool)> {
    let mut next_pairs = || -> Option<Vec<_>> {
        let line = cursor.next().filter(|_| cursor.at.bytes <= MAX_BYTES)?;
        let numbers = |words: &Vec<&str>| match words[..] {
            [from, to] => parse_count(from).zip(parse_count(to)),
            _ => None,
        };
        pairs::in_line(&line.text).iter().filter(|words| !words.is_empty()).map(numbers).collect()
    };
    let counts = next_pairs()?;
    let [(vertices, count)] = counts[..] else { return None };
    check_size(vertices, count, || Place::line(1)).ok()?;
    let (mut edges, mut has_several) = (Vec::new(), false);
    while edges.len() < count {
        let more = next_pairs()?;
        has_several |= more.len() > 1;
        edges.extend(more);
    }
    Some((numbered_from(0, vertices, &edges).filter(|_| edges.len() == count)?, has_several))
}
