//! Files that are no board, but that people may well take for one. Each gets its own advice.
//!
//! Invariant: this is consulted only once reading has failed, so it can refuse nothing valid.

use crate::puzzle::parse_count;
use crate::support::error::{Mistake, Place, ReadError};

const FLIP_ID: &str = "in Flip, copy the ID from Game > Specific; it holds the starting position";
const TYPE_IT: &str = "type its rows instead, with W for a lit cell and B for a dark one";

/// How such a file starts, what it is, and the cure.
const SIGNATURES: [(&[&[u8]], &str, &str); 5] = [
    (&[b"SAVEFILE:"], "a saved game of Flip", FLIP_ID),
    (&[b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"<svg"], "a picture", TYPE_IT),
    (&[b"%PDF"], "a PDF document", TYPE_IT),
    (&[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"], "a spreadsheet or an archive", "save the sheet as CSV"),
    (
        &[b"http://", b"https://"],
        "a link",
        "for a game of Flip, give the descriptive ID that follows the `#`",
    ),
];

/// A better error for the file that starts with `opening`, if it is of a known kind.
pub(crate) fn recognise(opening: &[u8]) -> Option<ReadError> {
    let opening = opening.trim_ascii_start();
    let known = SIGNATURES
        .iter()
        .find(|(starts, ..)| starts.iter().any(|start| opening.starts_with(start)));
    if let Some((_, what, cure)) = known {
        return Some(ReadError::unplaced(format!("this is {what}, not a board"), *cure));
    }
    let error = || {
        Place::line(1)
            .error("this looks like a graph's edges, not a board", "describe it as a TOML puzzle")
    };
    is_edge_list(&String::from_utf8_lossy(opening)).then(|| error().of_kind(Mistake::EdgeList))
}

/// Whether it is pairs of different numbers, too varied to be two columns of a few states.
fn is_edge_list(text: &str) -> bool {
    let pair = |line: &str| {
        let (from, to) = line.trim().split_once([' ', '\t', ','])?;
        parse_count(from).zip(parse_count(to)).filter(|(from, to)| from != to)
    };
    let lines =
        text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(['#', '%']));
    let pairs: Option<Vec<_>> = lines.take(40).map(pair).collect();
    text.lines().any(|line| line.starts_with("p edge"))
        || pairs.is_some_and(|pairs| {
            pairs.len() >= 3 && pairs.iter().any(|&(from, to)| from.max(to) >= 3)
        })
}
