//! nauty's graph6 and sparse6. A line is the number of vertices, and then a string of bits. Each
//! character holds six bits, highest first, plus 63.

use super::{Graph, check_size};
use crate::read::lines::Line;
use crate::support::error::ReadError;
use crate::support::text::counted;

const WHOLE_LINE: &str = "copy the whole line, and nothing else";

/// The number of vertices at the start of `text`, which is a slice of `line`, and what follows it.
fn split_size<'a>(
    line: &Line,
    text: &'a str,
    other_form: &str,
) -> Result<(usize, &'a str), ReadError> {
    if let Some(at) = text.find(|c| !('?'..='~').contains(&c)) {
        return Err(line
            .place_of(&text[at..])
            .error("this character does not belong in the graph", other_form));
    }
    let digits = match text.as_bytes() {
        [126, 126, ..] => 2..8,
        [126, ..] => 1..4,
        _ => 0..1,
    };
    let size = text
        .get(digits.clone())
        .ok_or_else(|| line.place_of(text).error("this line is cut short", WHOLE_LINE))?;
    let vertices = size
        .bytes()
        .fold(0usize, |sum, byte| sum.saturating_mul(64).saturating_add((byte - 63).into()));
    check_size(vertices, 0, || line.place_of(text))?;
    Ok((vertices, &text[digits.end..]))
}

fn bits(text: &str) -> impl Iterator<Item = bool> {
    text.bytes().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1))
}

/// Reads graph6, which has a bit for each pair of vertices, column by column of the upper triangle.
pub(super) fn graph6(line: &Line) -> Result<Graph, ReadError> {
    let text = line.text.trim().trim_start_matches(">>graph6<<");
    let (vertices, data) =
        split_size(line, text, "give a graph6 line; one that starts with `:` is sparse6")?;
    let pairs = vertices.saturating_mul(vertices - 1) / 2;
    let needed = text.len() - data.len() + pairs.div_ceil(6);
    if text.len() != needed {
        let problem = format!(
            "this line has {}, but its graph needs {needed}",
            counted(text.len(), "character")
        );
        return Err(line.place_of(&text[text.len().min(needed)..]).error(problem, WHOLE_LINE));
    }
    check_size(vertices, bits(data).filter(|&bit| bit).count(), || line.place_of(text))?;
    if bits(data).skip(pairs).any(|bit| bit) {
        return Err(line
            .place_of(&text[needed - 1..])
            .error("this line is not padded with zeros", WHOLE_LINE));
    }
    let all_pairs = (2..=vertices).flat_map(|to| (1..to).map(move |from| (from, to)));
    let edges = all_pairs.zip(bits(data)).filter_map(|(edge, is_set)| is_set.then_some(edge));
    Ok(Graph::numbered(0, vertices, edges.collect()))
}

/// After a colon, each step is a bit that moves on to the next vertex, and then a vertex's number. A
/// higher vertex is one to move on to, and any other is a neighbour.
pub(super) fn sparse6(line: &Line) -> Result<Graph, ReadError> {
    let help = "give a sparse6 line; one without `:` is graph6";
    let text = line.text.trim().trim_start_matches(">>sparse6<<");
    let no_colon = || line.place_of(text).error("this line does not start with `:`", help);
    let text = text.strip_prefix(':').ok_or_else(no_colon)?;
    let (vertices, data) = split_size(line, text, help)?;
    let width = vertices.next_power_of_two().ilog2() as usize;
    let (mut bits, mut current, mut edges) = (bits(data), 0, Vec::new());
    for _ in 0..6 * data.len() / (width + 1) {
        current += usize::from(bits.next() == Some(true));
        let other = bits.by_ref().take(width).fold(0, |number, bit| 2 * number + usize::from(bit));
        if other <= current && current < vertices {
            edges.push((other + 1, current + 1));
            check_size(vertices, edges.len(), || line.place_of(text))?;
        }
        current = current.max(other);
    }
    Ok(Graph::numbered(0, vertices, edges))
}
