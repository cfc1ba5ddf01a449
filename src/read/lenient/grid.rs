//! Lays the rows of a board out as a grid, and settles what its empty fields mean.
//!
//! Empty fields are dark cells only in a board that writes no dark cell. Anywhere else
//! they are padding around the board, or an error inside it.

use itertools::{Either, Itertools};

use super::classify::{Classified, Kind};
use super::row::{EMPTY, FILL_IT, Rows};
use crate::puzzle::{Board, Hex, Shape, Size};
use crate::read::exact::alphabet::Notation;
use crate::read::exact::cells::Cells;
use crate::read::lines::Line;
use crate::read::note::{Note, NoteKind};
use crate::support::error::{Error, Mistake, ReadError, Refusal};
use crate::support::text::{counted, offset_in};

/// What is known of a board's size beside its rows.
#[derive(Clone, Copy)]
pub(in crate::read) struct Known {
    /// The size that the user gave. Each line then holds whole rows, or a single cell.
    pub given: Option<Size>,
    /// The size that the user or a size line gave.
    pub stated: Option<Size>,
    /// How many columns a header names.
    pub columns: Option<usize>,
}

struct Row<'a> {
    fields: &'a [u8],
    line: &'a Line,
    /// Where the row ends in its line.
    end: usize,
}

impl<'a> Row<'a> {
    /// The number of empty fields before the row's first cell, and its fields from there to its last
    /// cell.
    fn trimmed(&self) -> (usize, &'a [u8]) {
        let is_written = |&field: &u8| field != EMPTY;
        let end = self.fields.iter().rposition(is_written).map_or(0, |last| last + 1);
        let indent = self.fields.iter().position(is_written).unwrap_or(0);
        (indent, &self.fields[indent..end])
    }

    fn has_bars(&self) -> bool {
        self.line.text.trim().starts_with('|') && self.line.text.trim().ends_with('|')
    }

    fn empty_field(&self, index: usize) -> ReadError {
        let mut ends = self.line.text.trim_start_matches([' ', '|']).matches([',', ';', '|', '\t']);
        let after = ends.nth(index).map_or(self.end, |end| offset_in(&self.line.text, end) + 1);
        self.line.place(after).error(format!("field {} of this row is empty", index + 1), FILL_IT)
    }

    fn error(&self, problem: impl Into<String>, help: &str) -> ReadError {
        self.line.place(self.end).error(problem, help)
    }
}

fn rows_of(source: &Classified) -> impl Iterator<Item = Row<'_>> {
    let rows = source.rows().into_iter().flat_map(Rows::iter);
    rows.map(|(fields, end)| Row { fields, line: &source.line, end })
}

/// The board whose rows are in `lines`, of which there is at least one. With a given size, it may
/// be several boards stacked.
pub(in crate::read) fn lay_out(
    lines: &mut [Classified],
    known: Known,
    notation: &Notation,
    notes: &mut Vec<Note>,
) -> Result<Board, Error> {
    let mut cells = Cells::new(notation.states);
    let rows = lines.iter().flat_map(rows_of).collect_vec();
    let has = |field: u8| rows.iter().any(|row| row.fields.contains(&field));
    let has_run = lines.iter().any(|line| matches!(line.kind, Kind::CleanRows(_)));
    if has(EMPTY) && !has(0) && !has_run && notation.shape != Shape::Hex {
        let written =
            rows.iter().flat_map(|row| row.fields).filter(|&&field| field != EMPTY).count();
        let counts_margins = known.columns.is_some()
            || known
                .stated
                .is_some_and(|size| !written.is_multiple_of(size.rows.saturating_mul(size.cols)));
        // Where only some rows have a bar at both ends, those are empty fields and no frame.
        let is_table = rows.iter().all(Row::has_bars);
        let ends = |row: &Row| usize::from(!is_table && row.has_bars());
        let width = |row: &Row| row.fields.len() + 2 * ends(row);
        let is_even = rows.iter().map(width).all_equal();
        if counts_margins || written == 0 || !is_solid_block(&rows) {
            let cols = known
                .columns
                .or(known.stated.map(|size| size.cols))
                .or(is_even.then(|| width(&rows[0])));
            let Some(cols) = cols.filter(|&cols| rows.iter().all(|row| width(row) <= cols)) else {
                let problem =
                    "the rows of this sheet are uneven, so its empty cells cannot be counted";
                let help = "give every row all its separators, or write the dark cells";
                return Err(rows[0].line.error(problem, help).into());
            };
            Size::new(rows.len(), cols)?;
            for row in &rows {
                let fields = [EMPTY][..ends(row)].iter().chain(row.fields);
                let states = fields.map(|&field| if field == EMPTY { 0 } else { field });
                cells.extend(&states.pad_using(cols, |_| 0).collect_vec());
            }
            notes.push(Note::new(NoteKind::EmptyCellsDark, None, "with its empty cells dark"));
            return cells.take_board(Size { rows: rows.len(), cols });
        }
        if known.stated.is_none() {
            let block =
                rows.iter().map(|row| row.trimmed().1.len()).filter(|&cols| cols > 0).count();
            let whole = Size { rows: rows.len(), cols: rows.iter().map(width).max().unwrap_or(0) };
            let problem = format!(
                "this may be a lit {block}x{} board with margins, or a {whole} board whose empty cells are dark",
                written / block
            );
            let error = rows[0].line.error(problem, "put its size on a line above it");
            return Err(error.of_kind(Mistake::UnclearSize(whole.rows, whole.cols)).into());
        }
    }
    let lengths = check_rows(lines, known.given, notation.shape)?;
    for line in lines {
        match &mut line.kind {
            Kind::CleanRows(run) => cells.append(&mut run.cells),
            _ => rows_of(line).for_each(|row| cells.extend(row.trimmed().1)),
        }
    }
    let count = cells.len();
    if notation.shape == Shape::Hex {
        let flat = cells.take_board(Size { rows: 1, cols: count })?;
        return Board::of_hex(Hex::new(lengths)?, notation.states, flat.values());
    }
    let cols = known.given.map_or(lengths.first().copied().unwrap_or(0), |size| size.cols);
    cells.take_board(Size { rows: count.div_ceil(cols.max(1)), cols })
}

/// Whether the written cells make a rectangle, so that the empty fields may be just margins.
fn is_solid_block(rows: &[Row]) -> bool {
    let shapes = rows
        .iter()
        .map(Row::trimmed)
        .map(|(indent, cells)| (indent, cells.len(), cells.contains(&EMPTY)));
    matches!(shapes.dedup().filter(|&(_, length, _)| length > 0).collect_vec()[..], [(_, _, false)])
}

/// Checks that the rows line up, and gives their lengths. Packed rows count as one.
fn check_rows(
    lines: &[Classified],
    given: Option<Size>,
    shape: Shape,
) -> Result<Vec<usize>, ReadError> {
    let rows = lines.iter().flat_map(|line| match &line.kind {
        Kind::CleanRows(run) => Either::Left(std::iter::once((
            Row { fields: &[], line: &line.line, end: 0 },
            Some(run.size),
        ))),
        _ => Either::Right(rows_of(line).map(|row| (row, None))),
    });
    let (mut lengths, mut first_indent, mut number, mut has_gap) =
        (Vec::<usize>::new(), None, 1, false);
    for (row, packed) in rows {
        let ((indent, cells), above) = (row.trimmed(), lengths.last().copied());
        let Size { rows: count, cols: length } =
            packed.unwrap_or(Size { rows: 1, cols: cells.len() });
        has_gap |= length == 0 && above.is_some();
        if let Some(empty) = cells.iter().position(|&cell| cell == EMPTY) {
            return Err(row.empty_field(indent + empty));
        }
        match (above, given) {
            _ if length == 0 => continue,
            _ if has_gap || *first_indent.get_or_insert(indent) != indent => {
                return Err(row.error("a cell of this row, or a row above it, is empty", FILL_IT));
            }
            (Some(above), _) if shape == Shape::Hex && above.abs_diff(length) != 1 => {
                let problem = Refusal::HexRow { row: number, found: length, above }.to_string();
                let help = "write the rows as they are on the screen, such as 3, 4, 5, 4, 3 cells";
                return Err(row.error(problem, help));
            }
            (_, Some(size)) if length > 1 && !length.is_multiple_of(size.cols) => {
                let cells = counted(size.cols, "cell");
                let problem =
                    format!("the size {size} needs rows of {cells}, but here are {length}");
                return Err(row.error(problem, "correct the line, or the size"));
            }
            (Some(above), None) if shape != Shape::Hex && above != length => {
                let problem =
                    format!("row {number} has {}, but row 1 has {above}", counted(length, "cell"));
                let help = "give every row the same number of cells; write `_` for a hole";
                return Err(row.error(problem, help));
            }
            _ => lengths.push(length),
        }
        number += count;
    }
    Ok(lengths)
}

/// The hexagon of this side, which `board` must be, or must be a flat run of the cells of.
pub(in crate::read) fn as_regular_hex(
    board: Board,
    (side, other): (usize, usize),
    states: u8,
    start: &Line,
) -> Result<Board, Error> {
    let hex = Hex::regular(Some(side).filter(|&side| side == other).ok_or(Refusal::SizeIsSide)?);
    let cells = hex.lengths.iter().sum();
    if board.size == (Size { rows: 1, cols: cells }) {
        return Board::of_hex(hex, states, board.values());
    }
    let problem = format!("this is not the hexagon of side {side}, which has {cells} cells");
    (board.hex.as_deref() == Some(&hex))
        .then_some(board)
        .ok_or_else(|| start.error(problem, "correct the board, or the size").into())
}
