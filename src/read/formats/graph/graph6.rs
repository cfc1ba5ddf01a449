//! nauty's graph6: a line is the number of vertices, and then a bit for each pair of them, column by
//! column of the upper triangle. A character is six bits, highest first, plus 63.

use super::{Graph, check_size};
use crate::read::lines::Line;
use crate::support::error::ReadError;
use crate::support::text::counted;

pub(super) fn parse(line: &Line) -> Result<Graph, ReadError> {
    let text = line.text.trim().trim_start_matches(">>graph6<<");
    let (start, text) = (line.offset_of(text), text.as_bytes());
    let place = |at: usize| line.place(start + at);
    if let Some(at) = text.iter().position(|byte| !(63..=126).contains(byte)) {
        let help = "give a graph6 line; `nauty-copyg -g` converts sparse6";
        return Err(place(at).error("this character is not graph6", help));
    }
    let digits = match text {
        [126, 126, ..] => 2..8,
        [126, ..] => 1..4,
        _ => 0..1,
    };
    let cut_short = |needed: usize| {
        let problem = format!(
            "this line has {}, but its graph needs {needed}",
            counted(text.len(), "character")
        );
        place(text.len().min(needed)).error(problem, "copy the whole line, and nothing else")
    };
    let size = text.get(digits.clone()).ok_or_else(|| cut_short(digits.end))?;
    let vertices = size
        .iter()
        .fold(0usize, |sum, byte| sum.saturating_mul(64).saturating_add((byte - 63).into()));
    check_size(vertices, 0, || place(0))?;
    let (pairs, bits) = (vertices.saturating_mul(vertices - 1) / 2, &text[digits.end..]);
    if bits.len() != pairs.div_ceil(6) {
        return Err(cut_short(digits.end + pairs.div_ceil(6)));
    }
    check_size(vertices, bits.iter().map(|byte| (byte - 63).count_ones() as usize).sum(), || {
        place(0)
    })?;
    let is_set = |bit: usize| (bits[bit / 6] - 63) >> (5 - bit % 6) & 1 == 1;
    if (pairs..6 * bits.len()).any(is_set) {
        return Err(place(text.len() - 1)
            .error("this line is not padded with zeros", "copy the whole line, and nothing else"));
    }
    let all_pairs = (2..=vertices).flat_map(|to| (1..to).map(move |from| (from, to)));
    Ok(Graph::numbered(
        0,
        vertices,
        all_pairs.enumerate().filter(|&(bit, _)| is_set(bit)).map(|(_, edge)| edge).collect(),
    ))
}
