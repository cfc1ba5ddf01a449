//! A board as the places of its lit cells, such as `(1, 1), (2, 3)`. The whole file is one board.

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
    let (rows, cols) = options.size.ok_or_else(|| {
        ReadError::unplaced(
            "a list of lit cells does not say how large the board is",
            "give its size",
        )
    })?;
    let mut puzzle = rules.uniform(Size::new(rows, cols)?, 0)?;
    let first = options.base();
    let mut light = |line: &Line, words: &[&str]| {
        let refuse =
            |problem: String, help: String| Err(line.place_of(words[0]).error(problem, help));
        let [Some(row), Some(col)] =
            words.iter().take(3).map(|word| parse_count(word)).collect::<Vec<_>>()[..]
        else {
            return refuse(
                "this is not a place".into(),
                "write each lit cell as its row and its column, such as (2, 3)".into(),
            );
        };
        let cell = puzzle.size.index(Position { row, col }.counted_from_one(first));
        match cell.filter(|&cell| !puzzle.wiring.is_hole(cell)) {
            None => {
                let error = refuse(
                    format!("{row},{col} is off the {} board", puzzle.size),
                    format!("correct it, or the size; rows come first, and count from {first}"),
                );
                error.map_err(|error| {
                    if row.min(col) < first {
                        error.of_kind(Mistake::CountsFromZero)
                    } else {
                        error
                    }
                })
            }
            Some(cell) if puzzle.lights.get(cell) > 0 => {
                refuse(format!("{row},{col} is listed twice"), "list each lit cell once".into())
            }
            Some(cell) => {
                puzzle.lights.advance(cell, puzzle.states - 1, puzzle.states);
                Ok(())
            }
        }
    };
    // A title or a header has no place in it.
    let has_place = |text: &str| text.contains(|c: char| c.is_ascii_digit() || "([{".contains(c));
    while let Some(line) = lines.next_if(|text| !has_place(text)) {
        notes.extend(
            (!pairs::words(&line.text).is_empty()).then(|| Note::left_out(line.number, &line.text)),
        );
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
