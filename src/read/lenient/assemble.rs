//! Turns a block of lines into a board, once all that stood around it agrees with it.
//!
//! Invariant: a board is given only with a note for everything that was left out of it.

use itertools::Itertools;

use super::classify::{Classified, Kind};
use super::frame::{Block, Framer};
use super::grid::{Known, lay_out};
use super::labels::{self, has_heading_rule};
use super::sort::{Pattern, note_on};
use crate::puzzle::{Board, Shape, Size};
use crate::read::exact::alphabet::{Family, Notation};
use crate::read::exact::clean::Settings;
use crate::read::exact::comment::Title;
use crate::read::exact::size::SizeLine;
use crate::read::lines::Line;
use crate::read::note::{Note, NoteKind, quote};
use crate::read::options::Mode;
use crate::support::error::{Error, Mistake, ReadError};
use crate::support::text::{counted, prefix};

/// What is known of a puzzle beside its cells.
#[derive(Default)]
pub(in crate::read) struct About {
    pub title: Option<String>,
    /// Where it starts.
    pub start: Line,
    pub notes: Vec<Note>,
}

pub(in crate::read) fn title_in<'a>(above: impl Iterator<Item = &'a Classified>) -> Title {
    let mut title = Title::default();
    for line in above {
        match (&line.kind, line.written().trim()) {
            (Kind::Blank, _) => title.pass_blank(),
            (Kind::Text, text) => title.pass_prose(text),
            (_, text) if text.starts_with(['#', '%', '/']) => title.pass_comment(text),
            _ => {}
        }
    }
    title
}

/// The notes on lines that belong to no board's rows.
pub(in crate::read) fn notes_on(lines: &[Classified]) -> impl Iterator<Item = Note> {
    let is_silent = |line: &Classified| {
        line.is_blank() || line.is_empty_row() || matches!(line.kind, Kind::Comment)
    };
    lines.iter().filter_map(move |line| {
        note_on(line).or_else(|| {
            (!is_silent(line)).then(|| Note::left_out(line.line.number, line.written()))
        })
    })
}

/// With a size from the user, the board may be several boards stacked.
pub(in crate::read) fn assemble(
    mut block: Block,
    framer: &mut Framer,
    settings: Settings,
    about: &mut About,
) -> Result<Board, Error> {
    let (notation, lines) = (settings.notation, &mut block.lines);
    let body = block.body.or_else(|| lines.iter().position(Classified::may_be_drawn));
    let first = body.or_else(|| lines.iter().position(|line| line.is_text())).unwrap_or(0);
    (about.start, about.title) =
        (start_of(&lines[first].line), title_in(lines[..body.unwrap_or(lines.len())].iter()).text);
    let body = body.ok_or_else(|| Pattern::of(&[], notation).reject(&lines[first]))?;

    // What is drawn above a title or a size line is no row, nor in a batch above a blank line.
    let is_above = |line: &Classified| {
        block.size_line.as_ref().is_some_and(|size| line.line.number < size.line.number)
    };
    let is_break = |line: &Classified| {
        line.is_text() || is_above(line) || (line.is_blank() && settings.mode == Mode::Batch)
    };
    let top = lines[..body]
        .iter()
        .rposition(is_break)
        .filter(|_| block.body.is_some())
        .map_or(0, |last| last + 1);
    for line in lines[..top].iter_mut().filter(|line| line.may_be_drawn()) {
        line.kind = Kind::Border;
    }
    let labels = labels::remove(lines, body, notation)?;
    let (header, has_labels) = (
        labels.header.map(|(index, _)| index),
        labels.notes.iter().any(|note| note.kind == NoteKind::Labels),
    );
    about.notes.extend(labels.notes);
    let pattern = Pattern::of(&lines[header.map_or(0, |header| header + 1)..], notation);
    let (alphabet, is_row) = (pattern.alphabet, pattern.find_rows(lines, header));
    let Some(first) = (0..lines.len())
        .find(|&index| is_row[index] && (has_labels || !lines[index].is_empty_row()))
    else {
        return Err(pattern.reject(&lines[body]).into());
    };
    let above = lines[..first]
        .iter()
        .enumerate()
        .filter(|&(index, line)| Some(index) != header && (index < body || !line.is_text()));
    (about.start, about.title) =
        (start_of(&lines[first].line), title_in(above.map(|(_, line)| line)).text);
    framer.follows_marks = alphabet.family == Some(Family::Marks) || notation.claims("#");
    check_decimal_commas(&lines[first..])?;
    if notation.states == 2
        && notation.shape != Shape::Hex
        && matches!(alphabet.family, Some(Family::Marks | Family::Emoji | Family::Named))
    {
        check_spaces(&lines[first..], &is_row[first..])?;
    }
    pattern.check(lines, &is_row, header, &mut about.notes)?;
    block.spacing_error.map_or(Ok(()), Err)?;

    let top = is_row.iter().position(|&is_row| is_row).unwrap_or(first);
    let heading = Some(&lines[top]).filter(|line| {
        line.text().starts_with('|') && has_heading_rule(&lines[top..]) && header.is_none()
    });
    let heading = heading
        .and_then(Classified::rows)
        .filter(|row| {
            row.is_empty()
                || (matches!(row.cells[..], [0 | 1]) && alphabet.family == Some(Family::Digits))
        })
        .map(|row| row.is_empty());
    let first_row = lines[first].as_size();
    let single = lines[first].rows().map(|rows| rows.words);
    let is_bare = !lines[first].is_whole_board
        && !has_labels
        && !about.notes.iter().any(|note| note.kind == NoteKind::Borders);
    let mut rows = block
        .lines
        .into_iter()
        .zip(is_row)
        .filter_map(|(line, is_row)| is_row.then_some(line))
        .collect_vec();
    let known = Known {
        given: settings.size,
        stated: settings.size.or(block.size_line.as_ref().map(|line| line.size)),
        columns: labels.header.map(|(_, columns)| columns),
    };
    let mut board = lay_out(&mut rows, known, notation, &mut about.notes)?;
    let (start, is_sheet) =
        (&about.start, about.notes.iter().any(|note| note.kind == NoteKind::EmptyCellsDark));

    // An empty heading was never a row of a board that writes its dark cells.
    if heading.is_some_and(|is_empty| is_sheet || !is_empty) {
        settle_heading(&mut board, known.stated, start)?;
    }
    if known.columns.is_some_and(|columns| {
        columns != board.size.cols && rows[0].rows().is_none_or(|row| row.fields() != columns)
    }) {
        let problem =
            format!("the header does not name the {} below it", counted(board.size.cols, "column"));
        return Err(start.place(0).error(problem, "correct the header, or remove it").into());
    }
    // A board of just that size makes the first line of a batch a size line after all.
    let count = framer.count.take_if(|count| framer.boards == 0 && count.size == board.size);
    let size_line = block.size_line.or(count);
    framer.has_size_lines = size_line.is_some();
    framer.is_open_ended =
        size_line.is_none() && settings.size.is_none() && !rows[0].is_whole_board && !has_labels;
    match (&size_line, settings.size) {
        (Some(line), _) => {
            check_size_line(line, &mut board, settings, alphabet.family, &mut about.notes)?
        }
        (None, None) if is_bare && !is_sheet && board.size.rows == 1 && board.hex.is_none() => {
            check_single_row(board.size.cols, single.unwrap_or(1), start)?
        }
        (None, None)
            if first_row.is_some_and(|row| {
                row.size == Size { rows: board.size.rows - 1, ..board.size }
            }) =>
        {
            about.notes.push(Note::doubt(
                start.number,
                &start.text,
                "could be a size line, but was read as a row",
            ));
        }
        _ => {}
    }
    match settings.size {
        Some(size)
            if !board.cells.len().is_multiple_of(size.cells()) || board.size.cols != size.cols =>
        {
            let problem = format!(
                "the size {size} needs {}, but this board has {}",
                counted(size.cells(), "cell"),
                board.cells.len()
            );
            Err(start.place(0).error(problem, "correct the board, or the size").into())
        }
        _ => Ok(board),
    }
}

/// As much of a line as a message can show.
pub(in crate::read) fn start_of(line: &Line) -> Line {
    Line { text: prefix(&line.text, 400).into(), ..*line }
}

/// On one line with semicolons, `1,0;0,0` is a board two cells wide. Otherwise it is refused.
fn check_decimal_commas(lines: &[Classified]) -> Result<(), ReadError> {
    let is_ambiguous = !lines[0].line.text.contains(';')
        || lines.get(1).is_some_and(Classified::has_decimal_commas);
    if lines[0].has_decimal_commas() && is_ambiguous {
        let problem = "these numbers have decimal commas, but a comma also separates cells";
        return Err(lines[0]
            .line
            .place(0)
            .error(problem, "format the cells without decimals, and save again"));
    }
    Ok(())
}

/// Refuses a picture in one mark that is unevenly spaced, as its spaces may be its dark cells.
fn check_spaces(lines: &[Classified], is_row: &[bool]) -> Result<(), ReadError> {
    let rows = || {
        lines
            .iter()
            .zip(is_row)
            .filter(|&(line, &is_row)| is_row || line.is_blank())
            .map(|(line, _)| line)
    };
    if rows().any(|line| {
        line.has(0)
            || matches!(line.kind, Kind::Run(_))
            || line.had_label
            || line.line.text.contains([',', ';', '|', '/', '\t', '['])
    }) {
        return Ok(());
    }
    let first = lines[0].line.text.trim_end();
    let gaps = |text: &str| text.chars().positions(|c| c == ' ').collect_vec();
    let is_uneven = |line: &&Classified| match line.line.text.trim_end() {
        "" => line.line.text.len() >= first.len(),
        text => {
            line.rows().is_some()
                && (gaps(text) != gaps(first) || !text.split_whitespace().map(str::len).all_equal())
        }
    };
    let problem = "spaces may be the dark cells here, but they also separate cells";
    rows().find(is_uneven).map_or(Ok(()), |row| {
        Err(row.line.place(0).error(problem, "write a symbol such as `.` for each dark cell"))
    })
}

/// Keeps or drops a first row that may be only a table's heading, as the `stated` size says.
fn settle_heading(board: &mut Board, stated: Option<Size>, start: &Line) -> Result<(), ReadError> {
    let without = Size { rows: board.size.rows - 1, ..board.size };
    if stated.is_none() && without.rows > 0 {
        let help = format!(
            "put the size above the table: {without} if it is only a heading, and otherwise {}",
            board.size
        );
        return Err(start
            .place(0)
            .error("the heading of this table may be the board's first row", help));
    }
    if stated == Some(without) {
        *board = board.slice(without.cols, without);
    }
    Ok(())
}

/// Fails unless the board is of this size, or is a flat run of as many cells, which is then cut.
fn check_size_line(
    line: &SizeLine,
    board: &mut Board,
    settings: Settings,
    family: Option<Family>,
    notes: &mut Vec<Note>,
) -> Result<(), ReadError> {
    let (size, notation): (Size, &Notation) = (line.size, settings.notation);
    if settings.size.is_none()
        && board.hex.is_none()
        && board.size.rows == 1
        && size.rows.checked_mul(size.cols) == Some(board.size.cols)
    {
        board.size = size;
    }
    let side = board.hex.as_ref().filter(|_| line.is_lone).map(|hex| hex.lengths[0]);
    let found = side.map_or(board.size, |side| Size { rows: side, cols: side });
    let (noun, promised, count) = match found.rows == size.rows {
        true if found.cols == size.cols => return Ok(()),
        true => ("column", size.cols, found.cols),
        false
            if size.rows == 1
                && size.cols == found.cols
                && (size.cols == 2 || (size.cols == 1 && line.line.text.starts_with(' ')))
                && !line.line.text.contains(['x', 'X', '×']) =>
        {
            let text = format!("without its labels, such as {}", quote(&line.line.text));
            notes.push(Note::new(NoteKind::Labels, Some(line.line.number), text));
            return Ok(());
        }
        false => ("row", size.rows, found.rows),
    };
    let problem = format!("the size line promises {}, but {count} found", counted(promised, noun));
    let error =
        line.line.place(0).error(problem, "correct the board, or the size line (rows first)");
    // It may be a first row instead, with more states than the rules have.
    let digits =
        line.line.text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect_vec();
    let highest = digits.iter().copied().max().unwrap_or(0);
    let may_be_row = digits.len() == found.cols
        && family == Some(Family::Digits)
        && !notation.is_stated
        && highest > 1;
    Err(if may_be_row { error.of_kind(Mistake::StateTooHigh(highest)) } else { error })
}

/// Refuses a single row, written in so many `words`, that may be a board that has lost its line breaks.
fn check_single_row(cells: usize, words: usize, start: &Line) -> Result<(), ReadError> {
    let (problem, help) = if cells >= 9 && cells.isqrt().pow(2) == cells {
        (
            format!("a single line of {cells} cells may be a square board"),
            format!("put its size on a line above it: {0}x{0}, or 1x{cells}", cells.isqrt()),
        )
    } else if 1 < words && words < cells {
        (
            "these groups of cells may be rows, or one row".into(),
            format!("put `/` between rows, or 1x{cells} on a line above it"),
        )
    } else {
        return Ok(());
    };
    Err(start.place(0).error(problem, help).of_kind(Mistake::NeedsSize(cells)))
}
