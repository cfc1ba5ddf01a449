//! A list of edges: two names a line, or one for a lone vertex. The whole file is one graph.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Graph, check_size};
use crate::puzzle::parse_count;
use crate::read::lines::Lines;
use crate::support::error::{Place, ReadError};

pub(super) fn read(lines: &mut Lines) -> Result<Graph, ReadError> {
    let (mut numbers, mut names, mut edges) = (FxHashMap::default(), Vec::new(), Vec::new());
    let (start, mut has_lone_vertex) = (lines.current().place(0), false);
    while let Some(number) = lines.peek(0).map(|line| line.number) {
        let line = lines.take_text()?;
        let words =
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let words = words.take_while(|word| !word.starts_with(['#', '%'])).take(3).collect_vec();
        let mut vertex = |name: &str| {
            *numbers.entry(name.to_owned()).or_insert_with(|| {
                names.push(name.to_owned());
                names.len()
            })
        };
        match words[..] {
            [] => continue,
            [name] => has_lone_vertex |= vertex(name) > 0,
            [from, to] => edges.push((vertex(from), vertex(to))),
            [_, _, extra, ..] => {
                let place = Place::new(
                    number,
                    0,
                    line.as_bytes(),
                    extra.as_ptr().addr() - line.as_ptr().addr(),
                );
                return Err(place.error(
                    "an edge is two names, but here is a third",
                    "remove any weights, and write names without spaces",
                ));
            }
        }
        check_size(names.len(), edges.len(), || Place::line(number))?;
    }
    match as_counted(&names, &edges).filter(|_| !has_lone_vertex) {
        Some((vertices, edges)) => {
            check_size(vertices, 0, || start.clone())?;
            Ok(Graph { has_counts: true, ..Graph::numbered(1, vertices, edges) })
        }
        None => Ok(Graph { names, edges, has_counts: false }),
    }
}

/// The vertices and the edges, if the first line is `N M` above exactly M edges between 1 and N.
fn as_counted(names: &[String], edges: &[(usize, usize)]) -> Option<(usize, Vec<(usize, usize)>)> {
    let numbers = |&(from, to): &(usize, usize)| {
        parse_count(&names[from - 1]).zip(parse_count(&names[to - 1]))
    };
    let (first, rest) = edges.split_first()?;
    let (vertices, _) =
        numbers(first).filter(|&(vertices, count)| vertices > 0 && count == rest.len())?;
    let is_inside = |&(from, to): &(usize, usize)| from.min(to) >= 1 && from.max(to) <= vertices;
    Some((
        vertices,
        rest.iter().map(|edge| numbers(edge).filter(is_inside)).collect::<Option<_>>()?,
    ))
}
