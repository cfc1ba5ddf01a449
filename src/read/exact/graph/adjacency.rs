//! A graph as a square matrix of 0 and 1, with a row on each line, or as a list of lists.

use itertools::Itertools;

use super::{Graph, check_size, is_nauty_title};
use crate::read::lines::{Line, Lines};
use crate::read::note::Note;
use crate::support::error::ReadError;
use crate::support::text::{counted, quoted};

const FORM: &str = "give a square matrix of 0 and 1, without labels";

/// The entries of one row. Digits may be run together, and numpy writes them as floats.
fn entries(line: &Line, row: &str) -> Result<Vec<bool>, ReadError> {
    let is_gap = |c: char| c.is_whitespace() || ",;[(\"".contains(c);
    let mut words = row.split(is_gap).filter(|word| !word.is_empty()).collect_vec();
    if let [run] = words[..]
        && !run.contains('.')
    {
        words = run.matches(|_| true).collect();
    }
    let entry = |word: &&str| match word.parse::<f64>() {
        Ok(value @ (0.0 | 1.0)) => Ok(value == 1.0),
        _ => Err(line.place_of(word).error(format!("{} is neither 0 nor 1", quoted(word)), FORM)),
    };
    words.iter().map(entry).collect()
}

/// Reads a matrix. Its vertices are named by their numbers, from `first`.
pub(super) fn read(
    lines: &mut Lines,
    first: usize,
    notes: &mut Vec<Note>,
) -> Result<Graph, ReadError> {
    notes.extend(lines.next_if(is_nauty_title).map(|title| Note::left_out(&title)));
    let (mut rows, mut vertices, mut arcs) = (0, 0, Vec::new());
    let start = lines.peek(0).unwrap_or_default();
    let is_row = |line: &str| !line.trim().is_empty() && !line.starts_with(['#', '`']);
    while let Some(line) = lines.next_if(is_row) {
        for text in line.text.split([']', ')', '/']) {
            let row = entries(&line, text)?;
            if row.is_empty() {
                continue;
            }
            rows += 1;
            vertices = if rows == 1 { row.len() } else { vertices };
            if row.len() != vertices {
                let problem = format!(
                    "this row has {}, but the first has {vertices}",
                    counted(row.len(), "number")
                );
                return Err(line.place_of(text).error(problem, FORM));
            }
            arcs.extend(row.iter().positions(|&is_set| is_set).map(|light| (rows, light + 1)));
            check_size(vertices.max(rows), arcs.len(), || line.place(0))?;
        }
    }
    if rows != vertices {
        let problem = format!("this matrix has {} of {vertices}", counted(rows, "row"));
        return Err(start.error(problem, FORM));
    }
    check_size(vertices, 0, || start.place(0)).map(|()| Graph::numbered(first, vertices, arcs))
}
