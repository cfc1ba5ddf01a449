//! The moves in what this program prints as `text`, `hint`, `steps` or `json`.

use itertools::Itertools;
use serde_json::Value;

use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Position, Puzzle};
use crate::support::error::ReadError;
use crate::support::text::offset_in;

/// The moves of the `text` or the `hint` format, without what follows them. Any other text is given
/// whole. `is_name` says which lines name a button.
pub(super) fn without_ending<'t>(
    text: &'t str,
    puzzle: &Puzzle,
    is_name: impl Fn(&str) -> bool,
) -> &'t str {
    let is_hint = |line: &str| line.ends_with(" more after that") && !is_name(line);
    if let Some((first, _)) = text.lines().collect_tuple().filter(|&(_, last)| is_hint(last)) {
        return first;
    }
    let mut board = text.trim_end().lines().rev().take(puzzle.size.rows + 1).collect_vec();
    let is_blank = |line: &&str| line.trim().is_empty();
    let Some(blank) = board.pop().filter(|line| is_blank(line) && board.len() == puzzle.size.rows)
    else {
        return text;
    };
    let moves = &text[..offset_in(text, blank)];
    let drawing = Drawing::lights(puzzle, &puzzle.lights);
    let rows = || board.iter().rev().enumerate();
    let is_row = |(row, line): (usize, &&str)| {
        let is_cell = |cell| cell == "_" || drawing.spelling.value_of(cell).is_some();
        let has_gaps = line.trim().contains(' ')
            && !drawing.spelling.is_spaced()
            && puzzle.wiring.hex().is_none();
        !has_gaps
            && drawing.spelling.split(line).all(is_cell)
            && drawing.spelling.split(line).count() == puzzle.row_len(row)
    };
    // A board in digits looks like a grid of press counts, but after no moves it is the puzzle's own.
    let is_ours = match moves.lines().filter(|line| !is_blank(line)).collect_vec()[..] {
        [] => rows().all(|(row, line)| line.trim() == drawing.row(row).trim()),
        _ if puzzle.wiring.named_buttons().is_some() => {
            // The last line may be both a board and a name. It is the board if it wins.
            let wins = || {
                puzzle
                    .targets()
                    .any(|it| Drawing::lights(puzzle, &it).row(0).trim() == board[0].trim())
            };
            !is_name(board[0]) || wins()
        }
        ref lines => lines.iter().all(|line| line.trim().parse::<Position>().is_ok()),
    };
    if is_ours && rows().all(is_row) { moves } else { text }
}

/// The moves of the `steps` format, each on the line where it stood, so that an error has its place.
pub(super) fn in_steps(text: &str) -> Option<String> {
    let pressed_in = |line| str::strip_prefix(line, "Step ")?.split_once(": press ").map(|it| it.1);
    let first = text.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    (first == Some("Start:"))
        .then(|| text.lines().map(|line| pressed_in(line).unwrap_or_default()).join("\n"))
}

/// The number of the first row in one `field` of an `object`, where the user's is `base`. The moves
/// that we wrote count from 1 unless they say otherwise.
pub(super) fn base_of(object: &Value, field: &str, base: usize) -> Result<usize, ReadError> {
    match &object["base"] {
        Value::Null if field == "moves" && object.get("schema").is_some() => Ok(1),
        Value::Null => Ok(base),
        own => own.as_u64().filter(|&base| base <= 1).map(|base| base as usize).ok_or_else(|| {
            ReadError::unplaced(
                "this object's `base` is not 0 or 1",
                "give the number of the first row",
            )
        }),
    }
}
