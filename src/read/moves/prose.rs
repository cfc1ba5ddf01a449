//! Moves among other words, as a person or a language model writes them.
//!
//! A move is a pair of whole numbers. A grid of press counts is a run of numbers, or of digits, for
//! each row of the board.
//!
//! Invariant: only a number that stands alone is left out. A longer run is read, or is an error.

use itertools::Itertools;

use crate::puzzle::{Position, Puzzle};
use crate::read::note::Note;

/// Slices of the text.
pub(super) enum Written<'a> {
    Rows(Vec<&'a str>),
    Pairs(Vec<&'a str>),
}

/// What may stand between the numbers of one run.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;\"\\".contains(c)
}

/// Each number that is a word of its own, with any minus sign, and each `_` for a hole.
fn whole_numbers(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
    let words = words.map(|word| word.trim_end_matches('.'));
    let is_number = |word: &&str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
    };
    words.filter(is_number).map(|word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let is_negative = text[..start]
            .strip_suffix('-')
            .is_some_and(|before| before.ends_with(['(', '[', '{', ',', ' ']));
        start - usize::from(is_negative)..start + word.len()
    })
}

/// Numbers with only gaps between them. A run goes on to the next line only inside brackets.
fn runs(text: &str) -> Vec<&str> {
    let joined = whole_numbers(text).coalesce(|run, next| {
        let gap = &text[run.end..next.start];
        let is_bracketed = || text[..run.start].trim_end().ends_with(['(', '[']);
        if gap.chars().all(is_gap) && (!gap.contains('\n') || is_bracketed()) {
            Ok(run.start..next.end)
        } else {
            Err((run, next))
        }
    });
    joined.map(|run| &text[run]).collect()
}

/// `None` if it has no pair and no grid.
pub(super) fn find<'a>(text: &'a str, puzzle: &Puzzle) -> Option<Written<'a>> {
    let count = |run: &str| run.split(is_gap).filter(|number| !number.is_empty()).count();
    let (long, lone): (Vec<_>, Vec<_>) = runs(text).into_iter().partition(|run| count(run) > 1);
    let is_grid = |rows: &[&str], cells: &dyn Fn(&str) -> usize| {
        rows.iter().map(|row| cells(row)).eq((0..puzzle.size.rows).map(|row| puzzle.row_len(row)))
    };
    if long.is_empty() {
        let rows =
            lone.into_iter().filter(|run| run.len() > 1 || puzzle.size.cols == 1).collect_vec();
        return (puzzle.states <= 10 && is_grid(&rows, &str::len)).then_some(Written::Rows(rows));
    }
    let is_pairs = |run: &&str| {
        let mut words = run.split(|c| c != ',' && is_gap(c)).map(|word| word.trim_matches(','));
        count(run) == 2 || words.all(|word| word.is_empty() || word.parse::<Position>().is_ok())
    };
    let are_rows = is_grid(&long, &count) && !long.iter().all(is_pairs);
    Some(if are_rows { Written::Rows(long) } else { Written::Pairs(long) })
}

/// A note for each line that has words beside the `used` slices of `text`.
pub(super) fn notes(text: &str, used: &[&str]) -> Vec<Note> {
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let starts = [0].into_iter().chain(used.iter().map(|part| offset(part) + part.len()));
    let others = starts.zip(used.iter().map(|part| offset(part)).chain([text.len()]));
    let (mut notes, mut line, mut counted) = (Vec::new(), 1, 0);
    for part in others.flat_map(|(start, end)| text[start..end].lines()) {
        line +=
            text[std::mem::replace(&mut counted, offset(part))..offset(part)].matches('\n').count();
        if part.contains(char::is_alphanumeric) {
            notes.push(Note::left_out_of(
                line,
                part.trim_matches(|c| is_gap(c) || "()[]{}".contains(c)),
            ));
        }
    }
    notes
}
