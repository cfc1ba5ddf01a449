//! Lines such as `5 7`, `5x7` or `5`, which give a board's size or, at the top, count the boards.

use itertools::Itertools;

use crate::puzzle::{Size, parse_count};
use crate::read::lines::Line;

/// A line that is longer than this is a row, and no size.
const MAX_BYTES: usize = 60;

#[derive(Clone, Debug)]
pub(in crate::read) struct SizeLine {
    /// The size, which is not yet checked against the limit.
    pub size: Size,
    /// Whether the line is a single number.
    pub is_lone: bool,
    pub line: Line,
}

impl SizeLine {
    /// The size that `line` gives, if it is one or two numbers. A spreadsheet may have quoted them, and
    /// padded the line.
    pub fn of(line: &Line) -> Option<Self> {
        const TIMES: [char; 3] = ['x', 'X', '×'];
        let is_gap = |c: char| " \t,;\"".contains(c) || TIMES.contains(&c);
        let text = line.text.trim();
        text.trim_start_matches('"').starts_with(|c| matches!(c, '1'..='9')).then_some(())?;
        let text = Some(text.trim_end_matches([' ', '\t', ',', ';']))
            .filter(|text| text.len() <= MAX_BYTES)?;
        let number = |field: &str| parse_count(field).filter(|_| !field.starts_with('0'));
        let numbers = text.split(is_gap).filter(|field| !field.is_empty()).map(number);
        let (rows, cols, is_lone) = match numbers.collect_vec()[..] {
            [Some(side)] if !text.contains(TIMES) => (side, side, true),
            [Some(rows), Some(cols)] => (rows, cols, false),
            _ => return None,
        };
        Some(Self { size: Size { rows, cols }, is_lone, line: line.clone() })
    }
}
