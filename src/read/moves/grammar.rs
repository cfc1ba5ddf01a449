//! The one grammar for the moves on a grid: pairs of numbers, or a grid of press counts.
//!
//! Invariant: every number of the text is part of one move, or a count of the one grid.

use itertools::Itertools;

use super::scan::{Axis, Number, Scanner, Unreadable};
use crate::puzzle::{Numbered, parse_count};

/// The part of a text that counts: its final answer, or else all of it.
pub(super) struct Scope<'t, 'p> {
    pub text: &'t str,
    pub is_final: bool,
    pub puzzle: &'p Numbered<'p>,
}

/// Numbers with only commas, spaces or a table's bars between them.
struct Runs<'t> {
    scanner: Scanner<'t>,
    run: Vec<Number<'t>>,
    /// The first number of the next run, if it has been read.
    ahead: Option<Number<'t>>,
}

impl<'t> Runs<'t> {
    /// It is empty at the end of the text.
    fn next(&mut self) -> Result<&[Number<'t>], Unreadable<'t>> {
        self.run.clear();
        self.run.extend(self.ahead.take());
        while let Some(number) = self.scanner.next()? {
            if number.gap.is_none() && !self.run.is_empty() {
                self.ahead = Some(number);
                break;
            }
            self.run.push(number);
        }
        Ok(&self.run)
    }
}

/// Whether one separator is used throughout, as in a row of counts and unlike in `1,1 2,3`.
fn is_evenly_separated(run: &[Number]) -> bool {
    run[1..].iter().map(|number| number.gap).all_equal()
}

impl<'t> Scope<'t, '_> {
    fn runs(&self) -> Runs<'t> {
        let scanner = Scanner::new(self.text, self.is_final, self.puzzle.wiring.holes().is_some());
        Runs { scanner, run: Vec::new(), ahead: None }
    }

    fn is_state(&self, cell: &str) -> bool {
        cell == "_" || parse_count(cell).is_some_and(|count| count < self.puzzle.states.into())
    }

    /// Calls `visit` with the row, the column and the text of each count. Returns whether the text is
    /// one grid in the board's shape.
    pub fn each_count(
        &self,
        mut visit: impl FnMut(usize, usize, &'t str),
    ) -> Result<bool, Unreadable<'t>> {
        let mut runs = self.runs();
        for row in 0..self.puzzle.size.rows {
            let (run, length) = (runs.next()?, self.puzzle.row_len(row));
            match run {
                _ if run.iter().any(|number| number.axis.is_some()) => return Ok(false),
                _ if run.len() == length && is_evenly_separated(run) => {
                    run.iter().enumerate().for_each(|(col, number)| visit(row, col, number.digits))
                }
                [Number { digits, .. }] if digits.len() == length && self.puzzle.states <= 10 => {
                    (0..length).for_each(|col| visit(row, col, &digits[col..=col]))
                }
                _ => return Ok(false),
            }
        }
        Ok(runs.next()?.is_empty())
    }

    /// Whether the text is a grid of press counts. Rows of an even number of counts may be moves too.
    /// They are counts if none is too high to be one, but rows of two only if they cannot be moves.
    pub fn is_grid(&self) -> Result<bool, Unreadable<'t>> {
        let Numbered { puzzle, .. } = self.puzzle;
        let (mut are_states, mut may_be_places) = (true, true);
        let side = puzzle.size.rows.max(puzzle.size.cols);
        if !self.each_count(|_, _, count| {
            are_states &= self.is_state(count);
            may_be_places &= parse_count(count).is_some_and(|count| count <= side);
        })? {
            return Ok(false);
        }
        let mut runs = self.runs();
        let (mut are_even, mut has_comma) = (true, false);
        while let run @ [_, ..] = runs.next()? {
            are_even &= run.len() % 2 == 0;
            has_comma |= run.iter().any(|number| number.gap.is_some_and(|gap| gap.has_comma));
        }
        // With more than ten states, our own grid has spaces between its counts.
        let is_like_ours = puzzle.states > 10 && !has_comma;
        Ok(!are_even || (are_states && (puzzle.size.cols > 2 || !may_be_places || is_like_ours)))
    }

    /// Calls `visit` with the row and the column of each move, as they are written.
    pub fn each_move<E: From<Unreadable<'t>>>(
        &self,
        mut visit: impl FnMut(&'t str, &'t str) -> Result<(), E>,
    ) -> Result<(), E> {
        let alone = |number: &Number<'t>| Unreadable::new(number.digits, "is part of no move");
        let (mut runs, mut half, mut is_empty) = (self.runs(), None::<Number>, true);
        while let run @ [first, ..] = runs.next()? {
            is_empty = false;
            match (half.take(), first.axis, run.len()) {
                (None, Some(_), 1) => half = Some(*first),
                (Some(row), Some(Axis::Column), 1) if row.axis == Some(Axis::Row) => {
                    visit(row.digits, first.digits)?
                }
                (Some(col), Some(Axis::Row), 1) if col.axis == Some(Axis::Column) => {
                    visit(first.digits, col.digits)?
                }
                (None, None, _) => {
                    self.check_pairs(run)?;
                    run.iter().tuples().try_for_each(|(row, col)| visit(row.digits, col.digits))?
                }
                (half, ..) => return Err(alone(half.as_ref().unwrap_or(first)).into()),
            }
        }
        match half {
            Some(half) => Err(alone(&half).into()),
            None if is_empty => Ok(self.check_empty()?),
            None => Ok(()),
        }
    }

    /// Fails unless a run falls into pairs that are all written alike, and is no row of a grid.
    fn check_pairs(&self, run: &[Number<'t>]) -> Result<(), Unreadable<'t>> {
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
            return Err(Unreadable::new(run[0].digits, &problem));
        }
        are_pairs.then_some(()).ok_or_else(|| Unreadable::new(last, "is part of no move"))
    }

    /// A text without numbers is zero moves only if it is empty, or an empty list.
    fn check_empty(&self) -> Result<(), Unreadable<'t>> {
        let is_empty = |line: &&str| {
            line.starts_with("```") || line.chars().all(|c| "[](){}*_`$\\. \t".contains(c))
        };
        let words = self.text.lines().map(str::trim).find(|line| !is_empty(line));
        words.map_or(Ok(()), |words| Err(Unreadable::new(words, "has no move")))
    }
}
