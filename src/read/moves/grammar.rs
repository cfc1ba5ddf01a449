//! The one grammar for the moves on a grid: pairs of numbers, or a grid of press counts.
//!
//! Every number of the text is part of one move, or a count of the one grid.

use itertools::Itertools;

use super::answer::final_answer;
use super::scan::{Axis, NO_MOVE, Number, Scanner, unreadable};
use super::{Moves, check_any_order, place_of};
use crate::puzzle::{Numbered, Position, parse_count};
use crate::read::note::{Note, NoteKind};
use crate::support::error::{Mistake, ReadError};
use crate::support::text::quoted;

/// The part of a `text` that counts: its final answer, or else all its moves.
struct Scope<'t> {
    text: &'t str,
    part: &'t str,
    is_final: bool,
    puzzle: &'t Numbered<'t>,
}

/// Numbers with only commas, spaces or a table's bars between them.
type NumberRun<'t> = smallvec::SmallVec<[Number<'t>; 2]>;

/// Reads the moves in `part`, which is a slice of `text`.
pub(super) fn read(text: &str, part: &str, puzzle: &Numbered) -> Result<Moves, ReadError> {
    let answer = final_answer(part);
    let scope = Scope { text, part: answer.unwrap_or(part), is_final: answer.is_some(), puzzle };
    let mut moves = if scope.is_grid()? { scope.counts() } else { scope.moves() }?;
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    if answer.is_some_and(|answer| digits(answer) < digits(part)) {
        let line = place_of(text, scope.part).line;
        let note = format!("left out all but the final answer, in line {line}");
        moves.notes.push(Note::new(NoteKind::LeftOut, Some(line), note));
    }
    Ok(moves)
}

/// Whether one separator is used throughout, as in a row of counts and unlike in `1,1 2,3`.
fn is_evenly_separated(run: &[Number]) -> bool {
    run[1..].iter().map(|number| number.gap).all_equal()
}

impl<'t> Scope<'t> {
    fn runs(&self) -> impl Iterator<Item = Result<NumberRun<'t>, ReadError>> {
        let has_holes = self.puzzle.wiring.holes().is_some();
        let mut scanner = Scanner::new(self.text, self.part, self.is_final, has_holes);
        std::iter::from_fn(move || scanner.next().transpose()).peekable().batching(|numbers| {
            let first = numbers.next()?;
            let rest =
                numbers.peeking_take_while(|it| it.as_ref().is_ok_and(|it| it.gap.is_some()));
            Some(std::iter::once(first).chain(rest).collect())
        })
    }

    fn is_state(&self, cell: &str) -> bool {
        cell == "_" || parse_count(cell).is_some_and(|count| count < self.puzzle.states.into())
    }

    /// The counts in a `run`, if it has one for each cell of this `row` of the board.
    fn row_of_counts(&self, row: usize, run: &[Number<'t>]) -> Option<Vec<&'t str>> {
        let length = (row < self.puzzle.size.rows).then(|| self.puzzle.row_len(row))?;
        match run {
            [Number { axis: Some(_), .. }, ..] => None,
            [Number { digits, .. }] if digits.len() == length && self.puzzle.states <= 10 => {
                Some(digits.matches(|_| true).collect())
            }
            _ => (run.len() == length && is_evenly_separated(run))
                .then(|| run.iter().map(|number| number.digits).collect()),
        }
    }

    /// Whether the text is a grid of press counts. Rows of an even number of counts may be moves too.
    /// They are counts if none is too high to be one, but rows of two only if they cannot be moves.
    fn is_grid(&self) -> Result<bool, ReadError> {
        let (size, mut rows) = (self.puzzle.size, 0);
        let is_place = |it: &&str| parse_count(it).is_some_and(|at| at <= size.rows.max(size.cols));
        let (mut are_states, mut may_be_moves, mut are_even) = (true, size.cols <= 2, true);
        for run in self.runs() {
            let run = run?;
            let Some(counts) = self.row_of_counts(rows, &run) else { return Ok(false) };
            // With more than ten states, our own grid has spaces between its counts.
            let has_comma = run.last().and_then(|it| it.gap).is_some_and(|gap| gap.has_comma);
            may_be_moves &= counts.iter().all(is_place) && (has_comma || self.puzzle.states <= 10);
            are_states &= counts.iter().all(|count| self.is_state(count));
            (are_even, rows) = (are_even && run.len() % 2 == 0, rows + 1);
        }
        Ok(rows == size.rows && (!are_even || (are_states && !may_be_moves)))
    }

    fn counts(&self) -> Result<Moves, ReadError> {
        let (puzzle, mut moves) = (self.puzzle, Moves::none(self.puzzle));
        check_any_order(puzzle, || place_of(self.text, self.part))?;
        for (row, run) in self.runs().enumerate() {
            for (col, count) in self.row_of_counts(row, &run?).into_iter().flatten().enumerate() {
                let too_many = |_| unreadable(self.text, count, "is no count from 0 to 255");
                let times = if count == "_" { 0 } else { count.parse().map_err(too_many)? };
                let button = row * puzzle.size.cols + col;
                moves.try_press(puzzle, button, times, || place_of(self.text, count))?;
            }
        }
        Ok(moves)
    }

    fn moves(&self) -> Result<Moves, ReadError> {
        let (mut moves, mut runs) = (Moves::none(self.puzzle), self.runs());
        while let Some(run) = runs.next().transpose()? {
            let Some(axis) = run[0].axis else {
                self.check_pairs(&run)?;
                run.iter().tuples().try_for_each(|(row, col)| self.press(row, col, &mut moves))?;
                continue;
            };
            match (&run[..], axis, runs.next().transpose()?.as_deref()) {
                ([row], Axis::Row, Some([col @ Number { axis: Some(Axis::Column), .. }]))
                | ([col], Axis::Column, Some([row @ Number { axis: Some(Axis::Row), .. }])) => {
                    self.press(row, col, &mut moves)?
                }
                _ => return Err(unreadable(self.text, run[0].digits, NO_MOVE)),
            }
        }
        // A text without numbers is zero moves only if it is empty, or an empty list.
        let is_empty = |line: &&str| {
            line.starts_with("```") || line.chars().all(|c| "[](){}*_`$\\. \t".contains(c))
        };
        let mut lines = self.part.lines().map(str::trim).take_while(|_| moves.count == 0);
        let words = lines.find(|line| !is_empty(line));
        words.map_or(Ok(moves), |words| Err(unreadable(self.text, words, "has no move")))
    }

    /// Fails unless a run falls into pairs that are all written alike, and is no row of a grid.
    fn check_pairs(&self, run: &[Number]) -> Result<(), ReadError> {
        let (size, last) = (self.puzzle.size, run[run.len() - 1].digits);
        let inner_gaps = || run.iter().skip(1).step_by(2).filter_map(|col| col.gap);
        let are_pairs = run.len().is_multiple_of(2)
            && inner_gaps().all(|gap| !gap.has_bar)
            && inner_gaps().map(|gap| gap.has_comma).all_equal();
        let is_like_counts = run.len() > 2
            && [size.cols, size.cells()].contains(&run.len())
            && is_evenly_separated(run)
            && run.iter().all(|number| self.is_state(number.digits));
        if is_like_counts || (run.len() == 1 && size.cols > 1 && last.len() == size.cols) {
            let problem = format!("starts a row of press counts, but this is not one {size} grid");
            return Err(unreadable(self.text, run[0].digits, &problem));
        }
        are_pairs.then_some(()).ok_or_else(|| unreadable(self.text, last, NO_MOVE))
    }

    fn press(&self, row: &Number, col: &Number, moves: &mut Moves) -> Result<(), ReadError> {
        let (puzzle, row, col) = (self.puzzle, row.digits, col.digits);
        let (size, first, place) = (puzzle.size, puzzle.base, || place_of(self.text, row));
        let position = parse_count(row).zip(parse_count(col));
        let position = position.map(|(row, col)| Position { row, col }.counted_from_one(first));
        if let Some(button) = position.and_then(|position| size.index(position)) {
            return moves.try_press(puzzle, button, 1, place);
        }
        let Position { row: rows, col: cols } = puzzle.position(size.cells() - 1);
        let problem = format!("{} is off the {size} board", quoted(&format!("{row},{col}")));
        let help = format!("use a row from {first} to {rows} and a column from {first} to {cols}");
        let is_zero = position.is_some_and(|at| at.row.min(at.col) == 0);
        let kind = if is_zero { Mistake::CountsFromZero } else { Mistake::Other };
        Err(place().error(problem, help).of_kind(kind))
    }
}
