//! Someone's moves: this program's output or a solver's, a bare list of moves, or a grid of press counts.
//!
//! Invariant: every press is of a button that exists and works.

mod model;
mod printed;
mod prose;

use itertools::{Either, Itertools};
use rustc_hash::FxHashMap;

use self::prose::Written;
use super::note::Note;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Digits, Numbered, Position, Puzzle, parse_count};
use crate::support::error::{Mistake, Place, ReadError};
use crate::support::text::{counted, printable, quoted};

#[derive(Clone, Debug)]
pub(crate) struct Moves {
    /// How often each button is pressed, modulo the number of states.
    pub presses: Digits,
    /// The button of each press, if their order matters.
    pub order: Vec<usize>,
    /// Every press, even those that cancel.
    pub count: u64,
    pub cost: u64,
    /// The words that were left out.
    pub notes: Vec<Note>,
}

impl Moves {
    pub fn none(puzzle: &Puzzle) -> Self {
        let presses = Digits::filled(puzzle.states, puzzle.buttons(), 0);
        Self { presses, order: Vec::new(), count: 0, cost: 0, notes: Vec::new() }
    }

    pub fn press(&mut self, puzzle: &Puzzle, button: usize, times: u8) {
        self.presses.advance(button, times % puzzle.states, puzzle.states);
        self.order.extend(puzzle.only.map(|_| button));
        self.count += u64::from(times);
        self.cost += u64::from(times) * u64::from(puzzle.wiring.cost(button));
    }

    pub fn from_text(text: &str, puzzle: &Numbered) -> Result<Self, ReadError> {
        match printed::as_list(text, puzzle.base)? {
            Some((list, base)) => parse(&list, &puzzle.numbered_from(base)),
            None => parse(text, puzzle),
        }
    }

    /// Those in one `field` of a JSON `object`.
    pub fn from_field(object: &str, field: &str, puzzle: &Numbered) -> Result<Self, ReadError> {
        let (text, base) = printed::in_object(object, field, puzzle.base)?;
        Self::from_text(&text, &puzzle.numbered_from(base))
    }
}

struct Parser<'a> {
    text: &'a str,
    puzzle: &'a Numbered<'a>,
    moves: Moves,
}

fn parse(text: &str, puzzle: &Numbered) -> Result<Moves, ReadError> {
    let mut parser = Parser { text, puzzle, moves: Moves::none(puzzle) };
    match (model::presses(text, puzzle)?, puzzle.wiring.named_buttons()) {
        (Some(_), _) if puzzle.only.is_some() => return Err(parser.no_order(text)),
        (Some(counts), _) => counts
            .iter()
            .enumerate()
            .try_for_each(|(button, &times)| parser.press(button, times, text))?,
        (None, Some(_)) => parser.names()?,
        (None, None) => parser.cells_or_prose()?,
    }
    Ok(parser.moves)
}

/// `part` is a slice of `text`.
fn place_of(text: &str, part: &str) -> Place {
    Place::new(1, text, part.as_ptr().addr() - text.as_ptr().addr())
}

fn without_comment(line: &str) -> &str {
    line[..line.find(['#', '%']).into_iter().chain(line.find("//")).min().unwrap_or(line.len())]
        .trim()
}

/// The runs of digits in a line.
fn numbers(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| prose::is_gap(c) || "()[]".contains(c)).filter(|field| !field.is_empty())
}

/// The cells of a line of a grid, which up to ten states are single characters.
fn grid_cells(line: &str, states: u8) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| prose::is_gap(c) || c == '|';
    match states {
        ..=10 => Either::Left(line.matches(move |c: char| !is_gap(c))),
        _ => Either::Right(line.split(is_gap).filter(|cell| !cell.is_empty())),
    }
}

/// Whether the lines are rows of press counts. `1,1` is always a move, and so is `1 1` where this
/// program runs a grid's digits together.
fn is_press_grid(lines: &[&str], puzzle: &Numbered) -> bool {
    let cells = |line| grid_cells(line, puzzle.states);
    let is_counts = |line: &&str| {
        grid_cells(line, puzzle.states).all(|cell| cell == "_" || parse_count(cell).is_some())
    };
    let is_run_together = |line: &&str| numbers(line).count() == 1;
    let is_pairs =
        |line: &str| line.split_whitespace().all(|pair| pair.parse::<Position>().is_ok());
    let may_be_two_wide = puzzle.states > 10 || puzzle.wiring.hex().is_some();
    let is_spaced = |(row, &line)| {
        (puzzle.size.cols > 2 || may_be_two_wide)
            && !is_pairs(line)
            && [numbers(line).count(), cells(line).count()] == [puzzle.row_len(row); 2]
    };
    !lines.is_empty()
        && lines.iter().all(is_counts)
        && (lines.iter().all(is_run_together)
            || (lines.len() == puzzle.size.rows && lines.iter().enumerate().all(is_spaced)))
}

impl<'a> Parser<'a> {
    /// `part` is a slice of the text.
    fn error(&self, part: &str, problem: impl Into<String>, help: impl Into<String>) -> ReadError {
        place_of(self.text, part).error(problem, help)
    }

    fn no_order(&self, part: &str) -> ReadError {
        self.error(
            part,
            "this does not give the order of the presses",
            "list the moves as they are played",
        )
    }

    /// The lines without the board that ends this program's text output: its rows follow an empty
    /// line, and the moves before that, if any, are `is_move`.
    fn lines_before_board(&self, is_move: impl Fn(&str) -> bool) -> Vec<&'a str> {
        let lines = self.text.trim_end().lines().collect_vec();
        let (moves, board) = lines.split_at(lines.len().saturating_sub(self.puzzle.size.rows));
        let drawing = Drawing::lights(self.puzzle, &self.puzzle.lights);
        let is_cell = |cell: &str| {
            ["B", "W", "_"].contains(&cell)
                || parse_count(cell).is_some()
                || drawing.spelling.value_of(cell).is_some()
        };
        let is_row = |(row, line): (usize, &&str)| {
            let has_gaps = line.trim().contains(' ')
                && !drawing.spelling.is_spaced()
                && self.puzzle.wiring.hex().is_none();
            !has_gaps
                && drawing.spelling.split(line).all(is_cell)
                && drawing.spelling.split(line).count() == self.puzzle.row_len(row)
        };
        // The last line of a graph of one vertex is both a board and a name.
        let is_name = |line: &&str| {
            is_move(line)
                && self
                    .puzzle
                    .wiring
                    .vertices()
                    .is_none_or(|vertices| vertices.len() > 1 && line.contains(|c| c != '0'))
        };
        let has_board = moves.last().is_some_and(|line| line.trim().is_empty())
            && board.iter().enumerate().all(is_row)
            && !board.iter().any(is_name);
        // A board in digits looks like a press grid, but after no moves it is the puzzle's own.
        let is_digits =
            |line: &&str| line.bytes().all(|byte| byte.is_ascii_digit() || b"_ ".contains(&byte));
        let may_be_grid = moves.iter().all(|line| without_comment(line).is_empty())
            && board.iter().all(is_digits);
        let is_unchanged =
            || board.iter().enumerate().all(|(row, line)| line.trim() == drawing.row(row).trim());
        if has_board && (!may_be_grid || is_unchanged()) { moves.to_vec() } else { lines }
    }

    fn press(&mut self, button: usize, times: u8, part: &str) -> Result<(), ReadError> {
        let wiring = &self.puzzle.wiring;
        if times > 0 && !wiring.can_press(button) {
            let what = if wiring.is_hole(button) { "a hole" } else { "a broken button" };
            return Err(self.error(
                part,
                format!("{} is {what}", self.puzzle.position(button)),
                "press another cell",
            ));
        }
        self.moves.press(self.puzzle, button, times);
        Ok(())
    }

    fn names(&mut self) -> Result<(), ReadError> {
        let buttons = self.puzzle.wiring.named_buttons().unwrap_or_default();
        let by_name: FxHashMap<_, _> = buttons
            .iter()
            .enumerate()
            .map(|(index, button)| (printable(&button.name), index))
            .collect();
        let find = |line: &str| {
            [line, line.trim(), without_comment(line)]
                .iter()
                .find_map(|name| by_name.get(*name).copied())
        };
        let lines = self.lines_before_board(|line| find(line).is_some());
        let lines = lines
            .into_iter()
            .filter(|line| find(line).is_some() || !without_comment(line).is_empty())
            .collect_vec();
        if let [line] = lines[..]
            && find(line).is_none()
            && grid_cells(line, self.puzzle.states).count() == buttons.len()
            && grid_cells(line, self.puzzle.states).all(|cell| parse_count(cell).is_some())
        {
            return self.grid(&[line], buttons.len());
        }
        for line in lines {
            let help =
                || format!("write one name on each line, such as {}", quoted(&buttons[0].name));
            let button = find(line).ok_or_else(|| {
                self.error(line, format!("no button is called {}", quoted(line.trim())), help())
            })?;
            self.press(button, 1, line)?;
        }
        Ok(())
    }

    /// Words are left out only if the text is no plain list or grid. But the rows of a JSON list
    /// come first, as four counts would pass for two moves.
    fn cells_or_prose(&mut self) -> Result<(), ReadError> {
        let is_list = self.text.trim_start().starts_with('[') && self.text.matches('[').count() > 1;
        let written = match is_list.then(|| prose::find(self.text, self.puzzle)).flatten() {
            Some(rows @ Written::Rows(_)) => rows,
            _ => {
                let Err(error) = self.cells() else { return Ok(()) };
                prose::find(self.text, self.puzzle).ok_or(error)?
            }
        };
        let (Written::Rows(parts) | Written::Pairs(parts)) = &written;
        self.moves = Moves { notes: prose::notes(self.text, parts), ..Moves::none(self.puzzle) };
        match written {
            Written::Rows(rows) => self.grid(&rows, self.puzzle.size.cols),
            Written::Pairs(runs) => runs.into_iter().try_for_each(|run| self.positions(run)),
        }
    }

    fn cells(&mut self) -> Result<(), ReadError> {
        let size = self.puzzle.size;
        let lines = self
            .lines_before_board(|_| false)
            .into_iter()
            .map(without_comment)
            .filter(|line| !line.is_empty())
            .collect_vec();
        if is_press_grid(&lines, self.puzzle) {
            if lines.len() != size.rows {
                let problem = format!(
                    "the press grid has {}, but the board has {}",
                    counted(lines.len(), "row"),
                    size.rows
                );
                return Err(self.error(
                    lines[0],
                    problem,
                    "give a row of digits per board row, or moves such as 2,3",
                ));
            }
            return self.grid(&lines, size.cols);
        }
        lines.into_iter().try_for_each(|line| self.positions(line))
    }

    fn positions(&mut self, line: &str) -> Result<(), ReadError> {
        let (size, first) = (self.puzzle.size, self.puzzle.base);
        if numbers(line).count() % 2 == 1
            || numbers(line).any(|number| parse_count(number).is_none())
        {
            return Err(self.error(
                line,
                format!("{} is not a move", quoted(line)),
                format!("write a move as ROW,COLUMN from {first}, such as 2,3"),
            ));
        }
        for (row, col) in numbers(line).tuples() {
            let position = parse_count(row)
                .zip(parse_count(col))
                .map(|(row, col)| Position { row, col }.counted_from_one(first));
            let help = || {
                let last = self.puzzle.position(size.cells() - 1);
                format!(
                    "use a row from {first} to {} and a column from {first} to {}",
                    last.row, last.col
                )
            };
            let off_board = || {
                self.error(
                    row,
                    format!("{} is off the {size} board", quoted(&format!("{row},{col}"))),
                    help(),
                )
                .of_kind(if position.is_some_and(|at| at.row.min(at.col) == 0) {
                    Mistake::CountsFromZero
                } else {
                    Mistake::Other
                })
            };
            self.press(
                position.and_then(|position| size.index(position)).ok_or_else(off_board)?,
                1,
                row,
            )?;
        }
        Ok(())
    }

    fn grid(&mut self, lines: &[&str], width: usize) -> Result<(), ReadError> {
        if self.puzzle.only.is_some() {
            return Err(self.no_order(lines[0]));
        }
        for (row, line) in lines.iter().enumerate() {
            let places = self.puzzle.wiring.hex().map_or(width, |hex| hex.lengths[row]);
            let cells = match numbers(line).count() == places && places > 1 && !line.contains('|') {
                true => numbers(line).collect_vec(),
                false => grid_cells(line, self.puzzle.states).collect(),
            };
            let found = cells.len();
            if found != places {
                let problem = format!(
                    "this row of the press grid has {}, but the board's has {places}",
                    counted(found, "cell")
                );
                return Err(self.error(
                    line,
                    problem,
                    "give one digit per cell, or moves such as 2,3",
                ));
            }
            for (col, cell) in cells.into_iter().enumerate() {
                let too_many = |_| {
                    self.error(cell, "this is no number of presses", "give a count from 0 to 255")
                };
                let times = if cell == "_" { 0 } else { cell.parse().map_err(too_many)? };
                self.press(row * width + col, times, cell)?;
            }
        }
        Ok(())
    }
}
