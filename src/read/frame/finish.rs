//! Turns a framed draft into a board, once all that stood around it agrees with it.

use super::Frame;
use crate::puzzle::{Board, Size};
use crate::read::decode::Family;
use crate::read::dialect::{List, Splitter};
use crate::read::lines::Line;
use crate::read::{Note, Reading};
use crate::support::error::{Mistake, ReadError};
use crate::support::text::counted;

pub(in crate::read) struct Framed {
    /// With a size from the user, it may be several boards stacked.
    pub board: Board,
    pub note: Option<Note>,
    /// Whether only blank lines set its rows apart from those of other boards.
    pub may_be_two: bool,
}

impl Frame<'_> {
    /// The board, unless there were no cells, and the list that goes on to the next board, if any.
    #[inline]
    pub fn finish(mut self) -> (Result<Option<Framed>, ReadError>, Option<List>) {
        self.history.follows_marks = self.is_in_marks();
        let splitter = std::mem::replace(&mut self.splitter, Splitter::List(List::default()));
        let framed =
            if self.draft.is_empty() { Ok(None) } else { self.into_board(&splitter).map(Some) };
        match splitter {
            Splitter::List(list) => (framed, list.for_next_board()),
            Splitter::Delimited(_) => (framed, None),
        }
    }

    #[inline]
    fn into_board(self, splitter: &Splitter) -> Result<Framed, ReadError> {
        let Self { options, history, preamble, draft, start, spacing, .. } = self;
        spacing.spaces.check(&draft)?;
        let (alphabet, is_grouped, fields) =
            (draft.alphabet, draft.words > 1 && draft.words < draft.width, draft.fields);
        let (is_nested, is_upright) = match splitter {
            Splitter::List(list) => (list.cell_depth > 1, list.is_upright_row(&draft)),
            Splitter::Delimited(_) => (false, false),
        };
        let stated = options.size.or(preamble.size_line.as_ref().map(|line| line.size));
        let (has_blanks, block) =
            (draft.may_have_blank_cells(), Size { rows: draft.rows, cols: draft.width });
        let counts_margins = preamble.labels.header.is_some()
            || stated.is_some_and(|size| {
                !draft.seen().is_multiple_of(size.rows.saturating_mul(size.cols))
            });
        let is_sheet = has_blanks && (!draft.is_solid() || counts_margins);
        let with_margins =
            draft.empties.size(None).filter(|_| has_blanks && !is_sheet && stated.is_none());
        let mut board = match is_sheet {
            true => {
                draft.into_sheet(preamble.labels.header.or(stated.map(|size| size.cols)), start)?
            }
            false => draft.into_block(start)?,
        };
        preamble.titles.check(alphabet, board.size.cols)?;

        // An empty heading was never a row of a board that writes its dark cells.
        if preamble.has_doubtful_heading && (is_sheet || preamble.empty_rows.1 == 0) {
            settle_heading(&mut board, stated, start)?;
        }
        if preamble
            .labels
            .header
            .is_some_and(|columns| ![board.size.cols, fields].contains(&columns))
        {
            let problem = format!(
                "the header does not name the {} below it",
                counted(board.size.cols, "column")
            );
            return Err(start.place(0).error(problem, "correct the header, or remove it"));
        }
        if options.size.is_none() && board.hex.is_none() && is_upright {
            board.size = Size { rows: 1, cols: board.size.rows };
        }
        // A board of just that size makes the first line a size line after all.
        let first_line =
            history.count.take_if(|count| history.boards == 0 && count.size == board.size);
        let size_line = preamble.size_line.or(first_line);
        history.has_size_lines = size_line.is_some();
        if let Some((line, hex)) = size_line.as_ref().zip(board.hex.as_deref()) {
            let side = hex.lengths[0];
            line.check(
                if line.is_lone { Size { rows: side, cols: side } } else { board.size },
                None,
            )?;
        } else if let Some(line) = &size_line {
            if options.size.is_none()
                && board.size.rows == 1
                && line.size.rows.checked_mul(line.size.cols) == Some(board.size.cols)
            {
                board.size = line.size;
            }
            line.check(
                board.size,
                Some(alphabet).filter(|alphabet| alphabet.family == Some(Family::Digits)),
            )?;
        }
        let is_bare = !is_nested
            && size_line.is_none()
            && !preamble.labels.are_present()
            && !preamble.has_border;
        match options.size {
            Some(size) => check_fills(&board, size, start)?,
            None if is_bare
                && board.hex.is_none()
                && block.rows == 1
                && board.size.rows == 1
                && !is_sheet =>
            {
                check_single_row(board.size.cols, is_grouped, start)?
            }
            None => {}
        }
        let reading = Reading {
            without_labels: preamble.labels.are_present(),
            without_frame: preamble.has_border,
            with_blanks_dark: is_sheet,
            with_margins,
            with_counts: false,
        };
        let note = (reading != Reading::default())
            .then(|| Note { size: options.size.unwrap_or(board.size), reading });
        Ok(Framed {
            may_be_two: is_bare && options.size.is_none() && !splitter.is_complete(),
            board,
            note,
        })
    }
}

/// Keeps or drops a first row that may be only a table's heading, as the `stated` size says.
fn settle_heading(board: &mut Board, stated: Option<Size>, start: Line) -> Result<(), ReadError> {
    let Size { rows, cols } = board.size;
    let without = Size { rows: rows - 1, cols };
    match stated {
        None if rows > 1 => {
            let cure = format!(
                "put the size above the table: {without} if it is only a heading, and otherwise {}",
                board.size
            );
            Err(start
                .place(0)
                .error("the heading of this table may be the board's first row", cure))
        }
        Some(size) if size == without => {
            *board = board.slice(cols, without);
            Ok(())
        }
        _ => Ok(()),
    }
}

fn check_fills(board: &Board, size: Size, start: Line) -> Result<(), ReadError> {
    if board.cells.len().is_multiple_of(size.cells()) && board.size.cols == size.cols {
        return Ok(());
    }
    let problem = format!(
        "the size {size} needs {}, but this board has {}",
        counted(size.cells(), "cell"),
        board.cells.len()
    );
    Err(start.place(0).error(problem, "correct the board, or the size"))
}

/// Refuses a single row that may be a whole board that has lost its line breaks.
fn check_single_row(cells: usize, is_grouped: bool, start: Line) -> Result<(), ReadError> {
    let (problem, cure) = if cells >= 9 && cells.isqrt().pow(2) == cells {
        (
            format!("a single line of {cells} cells may be a square board"),
            format!("put its size on a line above it: {0}x{0}, or 1x{cells}", cells.isqrt()),
        )
    } else if is_grouped {
        (
            "these groups of cells may be rows, or one row".into(),
            format!("put `/` between rows, or 1x{cells} on a line above it"),
        )
    } else {
        return Ok(());
    };
    Err(start.place(0).error(problem, cure).of_kind(Mistake::NeedsSize(cells)))
}
