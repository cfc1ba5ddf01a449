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
    let refuse = |part, problem: &str| line.place_of(part).error(problem, COPY_IT);
    let (cols, rows, colon) =
        parameters(id.as_bytes()).ok_or_else(|| refuse(id, "this is not a game ID"))?;
    let seed_id = || refuse(&id[colon..], "this is a seed ID, which only Flip itself can expand");
    let description = id[colon..].strip_prefix(':').ok_or_else(seed_id)?;
    let size = Size::new(rows, cols).ok().filter(|size| size.cells() <= MAX_CELLS);
    let too_large = || refuse(id, &format!("a game ID may have from 1 to {MAX_CELLS} cells"));
    let size = size.ok_or_else(too_large)?;
    let cells = size.cells();
    let (matrix, grid) = description.split_once(',').unwrap_or((description, &id[id.len()..]));
    let matrix = hexadecimal(line, matrix, cells * cells, "matrix")?;
    let grid = hexadecimal(line, grid, cells, "grid")?;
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

/// Checks the `digits` of one part of the ID in `line`, and gives its bits by index.
fn hexadecimal(
    line: &Line,
    digits: &str,
    bits: usize,
    name: &str,
) -> Result<impl Fn(usize) -> bool, ReadError> {
    let refuse = |at: usize, problem: &str| {
        Err(line.place_of(&digits[at..]).error(format!("the {name} {problem}"), COPY_IT))
    };
    let bit = |index: usize| {
        let digit = char::from(digits.as_bytes()[index / 4]).to_digit(16);
        digit.is_some_and(|digit| digit >> (3 - index % 4) & 1 == 1)
    };
    let (found, needed) = (digits.len(), bits.div_ceil(4));
    if let Some(at) = digits.find(|c: char| !c.is_ascii_hexdigit()) {
        refuse(at, "has something other than a hexadecimal digit")
    } else if found != needed {
        refuse(found, &format!("has {}, but this size needs {needed}", counted(found, "digit")))
    } else if (bits..4 * found).any(bit) {
        refuse(found - 1, "is not padded with zeros")
    } else {
        Ok(bit)
    }
}
