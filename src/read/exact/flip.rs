//! Descriptive game IDs of Simon Tatham's Flip: `WxH:matrix,grid`, in hexadecimal.
//!
//! With N cells, bit i·N + j of the matrix says that button i changes cell j.

use crate::puzzle::{Digits, Reach, Size, Wiring, parse_count};
use crate::read::lines::Line;
use crate::support::error::ReadError;
use crate::support::text::counted;

const COPY_IT: &str = "copy the whole descriptive ID, from Game > Specific in Flip";
/// The matrix of a larger board is longer than any line that is read.
const MAX_CELLS: usize = 1 << 14;

pub(super) struct Game {
    pub size: Size,
    pub reach: Reach,
    pub lights: Digits,
}

/// The width and the height, and the offset of the `:` or `#` after them.
#[inline]
fn parameters(text: &[u8]) -> Option<(usize, usize, usize)> {
    let end =
        text.iter().take(48).position(|byte| !byte.is_ascii_digit() && !b"xcr".contains(byte))?;
    let size = str::from_utf8(&text[..end]).ok().filter(|_| b":#".contains(&text[end]))?;
    let size = size.strip_suffix(['c', 'r']).unwrap_or(size);
    let (width, height) = size.split_once('x').unwrap_or((size, size));
    Some((parse_count(width)?, parse_count(height)?, end))
}

/// Whether `text` starts as a game ID does, descriptive or not.
#[inline]
pub(crate) fn is_game_id(text: &[u8]) -> bool {
    parameters(text).is_some_and(|(.., end)| {
        let (size, rest) = (&text[..end], &text[end + 1..text.len().min(end + 48)]);
        // `12: Corners` is a title, `10#01` a row with a typo, and `1:#.#` or `1:101` a numbered row.
        let is_more_than_a_number =
            |text: &[u8]| text.iter().any(|byte| !byte.is_ascii_digit() && !b"BW".contains(byte));
        rest.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b',')
            && (is_more_than_a_number(size) || (text[end] == b':' && is_more_than_a_number(rest)))
    })
}

/// The game on a line for which `is_game_id` holds.
pub(super) fn read(line: &Line) -> Result<Game, ReadError> {
    let id = line.text.trim();
    let indent = line.text.len() - line.text.trim_start().len();
    parse(id.as_bytes()).map_err(|(at, problem, help)| line.place(indent + at).error(problem, help))
}

fn parse(text: &[u8]) -> Result<Game, (usize, String, &'static str)> {
    let (cols, rows, colon) =
        parameters(text).ok_or((0, "this is not a game ID".into(), COPY_IT))?;
    if text[colon] == b'#' {
        return Err((
            colon,
            "this is a seed ID, which only Flip itself can expand".into(),
            COPY_IT,
        ));
    }
    let size = Size::new(rows, cols).ok().filter(|size| size.cells() <= MAX_CELLS);
    let size =
        size.ok_or((0, format!("a game ID may have from 1 to {MAX_CELLS} cells"), COPY_IT))?;
    let cells = size.cells();
    let comma = text.iter().position(|&byte| byte == b',').unwrap_or(text.len());
    let matrix = hexadecimal(text, colon + 1..comma, cells * cells, "matrix")?;
    let grid = hexadecimal(text, (comma + 1).min(text.len())..text.len(), cells, "grid")?;
    let lists: Vec<Vec<usize>> = (0..cells)
        .map(|button| (0..cells).filter(|cell| matrix(button * cells + cell)).collect())
        .collect();
    let mut classic = Vec::new();
    let reaches_neighbours = lists.iter().enumerate().all(|(button, lights)| {
        Wiring::Classic.reach(size, button, &mut classic);
        classic == *lights
    });
    let reach = if reaches_neighbours { Reach::classic() } else { Reach::PerCell(lists) };
    Ok(Game { size, reach, lights: Digits::Packed((0..cells).map(grid).collect()) })
}

/// Checks one part of the ID, and gives its bits by index.
fn hexadecimal(
    text: &[u8],
    part: std::ops::Range<usize>,
    bits: usize,
    name: &str,
) -> Result<impl Fn(usize) -> bool, (usize, String, &'static str)> {
    let digits = &text[part.clone()];
    if let Some(at) = digits.iter().position(|byte| !byte.is_ascii_hexdigit()) {
        return Err((
            part.start + at,
            format!("the {name} has something other than a hexadecimal digit"),
            COPY_IT,
        ));
    }
    if digits.len() != bits.div_ceil(4) {
        let problem = format!(
            "the {name} has {}, but this size needs {}",
            counted(digits.len(), "digit"),
            bits.div_ceil(4)
        );
        return Err((part.end, problem, COPY_IT));
    }
    let bit = |index: usize| {
        char::from(digits[index / 4])
            .to_digit(16)
            .is_some_and(|digit| digit >> (3 - index % 4) & 1 == 1)
    };
    if (bits..4 * digits.len()).any(bit) {
        return Err((part.end - 1, format!("the {name} is not padded with zeros"), COPY_IT));
    }
    Ok(bit)
}
