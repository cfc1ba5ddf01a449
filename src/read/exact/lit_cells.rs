//! A board as the places of its lit cells, such as `(1, 1), (2, 3)`. The whole file is one board.

use itertools::Itertools;

use super::pairs;
use crate::puzzle::{Position, Puzzle, Rules, Size, parse_count};
use crate::read::lines::{Line, Lines};
use crate::read::note::Note;
use crate::read::options::ReadOptions;
use crate::support::error::{Error, Mistake, ReadError};

pub(super) fn read(
    lines: &mut Lines,
    rules: &Rules,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Puzzle, Error> {
    let problem = "a list of lit cells does not say how large the board is";
    let (rows, cols) = options.size.ok_or_else(|| ReadError::unplaced(problem, "give its size"))?;
    let mut puzzle = rules.uniform(Size::new(rows, cols)?, 0)?;
    let mut light = |line: &Line, words: &[&str]| {
        let cell = dark_cell(&puzzle, line, words, options.base())?;
        puzzle.lights.advance(cell, puzzle.states - 1, puzzle.states);
        Ok(())
    };
    // A title or a header has no place in it.
    let has_place = |text: &str| text.contains(|c: char| c.is_ascii_digit() || "([{".contains(c));
    while let Some(line) = lines.next_if(|text| !has_place(text)) {
        notes.extend((!pairs::words(&line.text).is_empty()).then(|| Note::left_out(&line)));
    }
    if let Some(list) = pairs::take_list(lines)? {
        pairs::each_in_list(&list, notes, |words| light(&list, words))?;
    }
    for line in lines {
        pairs::in_line(&line.text)
            .iter()
            .filter(|words| !words.is_empty())
            .try_for_each(|words| light(&line, words))?;
    }
    Ok(puzzle)
}

/// The cell at the place that `words` of `line` give, counted from `first`. It must not be lit yet.
fn dark_cell(
    board: &Puzzle,
    line: &Line,
    words: &[&str],
    first: usize,
) -> Result<usize, ReadError> {
    let refuse = |problem: &str, help: &str| line.place_of(words[0]).error(problem, help);
    let Some((Some(row), Some(col))) = words.iter().map(|it| parse_count(it)).collect_tuple()
    else {
        let help = "write each lit cell as its row and its column, such as (2, 3)";
        return Err(refuse("this is not a place", help));
    };
    let cell = board.size.index(Position { row, col }.counted_from_one(first));
    let Some(cell) = cell.filter(|&cell| !board.wiring.is_hole(cell)) else {
        let help = format!("correct it, or the size; rows come first, and count from {first}");
        let kind = if row.min(col) < first { Mistake::CountsFromZero } else { Mistake::Other };
        return Err(
            refuse(&format!("{row},{col} is off the {} board", board.size), &help).of_kind(kind)
        );
    };
    let twice = || refuse(&format!("{row},{col} is listed twice"), "list each lit cell once");
    (board.lights.get(cell) == 0).then_some(cell).ok_or_else(twice)
}
