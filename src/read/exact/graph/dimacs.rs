//! The DIMACS graph format: `p edge N M`, and then `e A B` for each edge, with vertices from 1.

use itertools::Itertools;

use super::{Graph, check_size};
use crate::puzzle::parse_count;
use crate::read::lines::Lines;
use crate::support::error::ReadError;
use crate::support::text::counted;

pub(super) fn read(lines: &mut Lines) -> Result<Graph, ReadError> {
    const FORM: &str = "write `p edge N M` once, and then `e A B` for each of the M edges";
    let (mut header, mut edges) = (None, Vec::new());
    for line in lines {
        let place = || line.place(0);
        let pair = |a, b| {
            parse_count(a)
                .zip(parse_count(b))
                .ok_or_else(|| place().error("this line needs two numbers", FORM))
        };
        match (&line.text.split_whitespace().take(5).collect_vec()[..], &header) {
            ([] | ["c", ..], _) => {}
            (["p", "edge" | "edges" | "col", vertices, count], None) => {
                let (vertices, count) = pair(vertices, count)?;
                check_size(vertices, count, place)?;
                header = Some((vertices, count, place()));
            }
            (["e", from, to], &Some((vertices, count, _))) => {
                let (from, to) = pair(from, to)?;
                if from.min(to) == 0 || from.max(to) > vertices {
                    return Err(place().error(
                        format!("the header has vertices from 1 to {vertices}"),
                        "correct the edge, or the header",
                    ));
                }
                if edges.len() == count {
                    return Err(place().error(
                        format!(
                            "the header promises {}, but here is another",
                            counted(count, "edge")
                        ),
                        "correct the header",
                    ));
                }
                edges.push((from, to));
            }
            _ => return Err(place().error("this line has no place in a DIMACS graph", FORM)),
        }
    }
    match header {
        None => Err(ReadError::unplaced("the graph has no header", FORM)),
        Some((_, count, place)) if count != edges.len() => Err(place.error(
            format!("the header promises {}, but {} found", counted(count, "edge"), edges.len()),
            "correct the header, or add the edges",
        )),
        Some((vertices, ..)) => Ok(Graph::numbered(1, vertices, edges)),
    }
}
