//! Files that are no board, but that people may well take for one. Each gets its own advice.
//!
//! This is consulted only once reading has failed, so it can refuse nothing valid.

use itertools::Itertools;

use crate::puzzle::parse_count;
use crate::support::error::{Mistake, Place, ReadError};

const FLIP_ID: &str = "in Flip, copy the ID from Game > Specific; it holds the starting position";
const TYPE_IT: &str = "type its rows instead, with W for a lit cell and B for a dark one";

/// Kinds of file that hold no board: how each starts once it is decoded, what it is, and the help.
const SIGNATURES: [(&[&str], &str, &str); 5] = [
    (&["SAVEFILE:"], "a saved game of Flip", FLIP_ID),
    (&["�PNG", "���", "GIF8", "RIFF", "<svg"], "a picture", TYPE_IT),
    (&["%PDF"], "a PDF document", TYPE_IT),
    (&["PK\x03\x04", "��\x11�"], "a spreadsheet or an archive", "save the sheet as CSV"),
    (
        &["http://", "https://"],
        "a link",
        "for a game of Flip, give the descriptive ID that follows the `#`",
    ),
];

/// A better error for the file that starts with `opening`, if it is of a known kind.
pub(crate) fn recognise(opening: &[u8]) -> Option<ReadError> {
    let text = String::from_utf8_lossy(opening.trim_ascii_start()).replace('\r', "\n");
    let known =
        SIGNATURES.iter().find(|(starts, ..)| starts.iter().any(|start| text.starts_with(start)));
    if let Some((_, what, help)) = known {
        return Some(ReadError::unplaced(format!("this is {what}, not a board"), *help));
    }
    // Without this, a batch would go on through a file of noise, with an error for each blank line.
    if text.contains(|c| c < '\t') {
        return Some(Place::line(1).error("this is not text", "give a text file, saved as UTF-8"));
    }
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with(['#', '%']))
        .take(40)
        .collect_vec();
    let is_graph6 = |line: &&str| {
        let order = usize::from(line.as_bytes()[0]).saturating_sub(63);
        order > 2
            && line.bytes().all(|byte| (63..=126).contains(&byte))
            && line.len() == 1 + (order * (order - 1) / 2).div_ceil(6)
    };
    let format = match () {
        _ if lines.iter().any(|line| line.starts_with("p edge") || line.starts_with("p col")) => {
            "a DIMACS graph"
        }
        _ if text.starts_with(">>graph6<<")
            || (lines.iter().all(is_graph6) && text.contains(|c| !"BWbw\n".contains(c))) =>
        {
            "graph6"
        }
        _ if is_edge_list(&lines) => "a graph's edges",
        _ => return None,
    };
    let error = Place::line(1)
        .error(format!("this looks like {format}, not a board"), "describe it as a TOML puzzle");
    (!lines.is_empty()).then(|| error.of_kind(Mistake::EdgeList))
}

/// Whether the lines are pairs of different words, too varied to be two columns of a few states.
fn is_edge_list(lines: &[&str]) -> bool {
    let is_gap = |c: char| c.is_whitespace() || ",;-\"'([{}])".contains(c);
    let groups =
        lines.iter().flat_map(|line| line.split([')', ']'])).flat_map(|part| part.split("  "));
    let groups =
        groups.map(|group| group.split(is_gap).filter(|word| !word.is_empty()).collect_vec());
    // The first may be a title, and the last may have been cut short.
    let groups = groups.filter(|words| !words.is_empty()).collect_vec();
    let pairs =
        groups.iter().filter(|words| matches!(words[..], [from, to] if from != to)).collect_vec();
    let names = pairs.iter().copied().flatten().unique().collect_vec();
    let is_state = |name: &&&str| parse_count(name).is_some_and(|number| number < 3);
    let is_recurring = names.len() < 2 * pairs.len();
    pairs.len() >= 2
        && pairs.len() + groups.len() / 4 >= groups.len()
        && names.len() > 2
        && !names.iter().all(is_state)
        && is_recurring
        && names.iter().all(|name| name.contains(char::is_alphanumeric))
        && (pairs.len() < 4 || pairs.iter().map(|pair| pair[1]).unique().count() > 2)
}
