//! Turns a block of lines into a board, once all that stood around it agrees with it.
//!
//! A board is given only with a note for everything that was left out of it.

use itertools::Itertools;

use super::classify::{Classified, Kind};
use super::frame::{Block, Framer};
use super::grid::{Known, lay_out};
use super::labels::{self, Removed, has_heading_rule};
use super::sort::{Pattern, note_on};
use crate::puzzle::{Board, Shape, Size};
use crate::read::exact::alphabet::{Family, Notation};
use crate::read::exact::clean::Settings;
use crate::read::exact::comment::Title;
use crate::read::exact::size::SizeLine;
use crate::read::exact::words::words;
use crate::read::lines::Line;
use crate::read::note::{Note, NoteKind};
use crate::support::error::{Error, Mistake, ReadError};
use crate::support::text::{counted, prefix};

/// What is known of a puzzle beside its cells.
#[derive(Default)]
pub(in crate::read) struct About {
    pub title: Option<String>,
    /// The line on which the puzzle starts.
    pub start: Line,
    pub notes: Vec<Note>,
    pub is_toml: bool,
    pub object: Option<Box<str>>,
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
        note_on(line).or_else(|| (!is_silent(line)).then(|| Note::left_out(&line.as_written())))
    })
}

/// Makes the board of a block. With a size from the user, it may be several boards stacked.
pub(in crate::read) fn assemble(
    mut block: Block,
    framer: &mut Framer,
    settings: Settings,
    about: &mut About,
) -> Result<Board, Error> {
    let (notation, body) = (settings.notation, find_body(&block, settings.notation, about)?);
    let labels = labels::remove(&mut block.lines, body, notation, &mut about.notes)?;
    let sorted = sort_lines(&block.lines, body, &labels, notation, about)?;
    framer.follows_marks = sorted.family == Some(Family::Marks) || notation.claims("#");
    block.spacing_error.map_or(Ok(()), Err)?;

    let heading = labels.header.is_none().then(|| heading_of(&block.lines, &sorted)).flatten();
    let (first, mut is_row) = (&block.lines[sorted.first], sorted.is_row.iter());
    let (as_size, words) = (first.as_size(), first.rows().map_or(1, |rows| rows.words));
    let is_open_ended = !first.is_whole_board && !labels.is_labelled;
    block.lines.retain(|_| is_row.next() == Some(&true));
    let known = Known {
        given: settings.size,
        stated: settings.size.or(block.size_line.as_ref().map(|line| line.size)),
        columns: labels.header.map(|(_, columns)| columns),
    };
    let mut board = lay_out(&mut block.lines, known, notation, &mut about.notes)?;
    let has_note = |kind| about.notes.iter().any(|note| note.kind == kind);
    let (is_sheet, start) = (has_note(NoteKind::EmptyCellsDark), &about.start);
    // An empty heading was never a row of a board that writes its dark cells.
    if heading.is_some_and(|cells| cells > 0 || is_sheet) {
        settle_heading(&mut board, known.stated, start)?;
    }
    known
        .columns
        .map_or(Ok(()), |columns| check_header(columns, &board, &block.lines[0], start))?;

    let size_line = block.size_line.or(framer.count_as_size(board.size));
    let has_size = size_line.is_some() || settings.size.is_some();
    (framer.has_size_lines, framer.is_open_ended) =
        (size_line.is_some(), is_open_ended && !has_size);
    let is_bare_line =
        is_open_ended && !is_sheet && !has_note(NoteKind::Borders) && board.size.rows == 1;
    let rest = Size { rows: board.size.rows - 1, ..board.size };
    match size_line {
        Some(line) => {
            check_size_line(&line, &mut board, settings, sorted.family, &mut about.notes)?
        }
        None if has_size => {}
        None if is_bare_line && board.hex.is_none() => {
            check_single_row(board.size.cols, words, start)?
        }
        None if labels.is_labelled => {}
        None if board.hex.is_none() && as_size.is_some_and(|line| line.size == rest) => {
            let help = format!("put the size above it: {}, or else write it as {rest}", board.size);
            return Err(start.error("this may be a size line, or the first row", help).into());
        }
        None => check_groups(&block.lines, board.size, notation)?,
    }
    settings.size.map_or(Ok(()), |size| check_given_size(size, &board, start))?;
    Ok(board)
}

/// The first line that is meant as cells.
fn find_body(block: &Block, notation: &Notation, about: &mut About) -> Result<usize, ReadError> {
    let (lines, body) = (&block.lines, block.body);
    let first = &lines[body.or_else(|| lines.iter().position(Classified::is_text)).unwrap_or(0)];
    about.start = start_of(&first.line);
    about.title = title_in(lines[..body.unwrap_or(lines.len())].iter()).text;
    body.ok_or_else(|| Pattern::of(&[], notation).reject(first))
}

/// Which lines of a block are the board's rows.
struct Sorted {
    is_row: Vec<bool>,
    /// The first row that has a cell or a label.
    first: usize,
    family: Option<Family>,
}

/// Finds the rows among the lines. Every other line gets a note, or is refused as a bad row.
fn sort_lines(
    lines: &[Classified],
    body: usize,
    labels: &Removed,
    notation: &Notation,
    about: &mut About,
) -> Result<Sorted, ReadError> {
    let header = labels.header.map(|(index, _)| index);
    let pattern = Pattern::of(&lines[header.map_or(0, |header| header + 1)..], notation);
    let (family, is_row) = (pattern.alphabet.family, pattern.find_rows(lines, header));
    let starts_board =
        |&index: &usize| is_row[index] && (labels.is_labelled || !lines[index].is_empty_row());
    let first = (0..lines.len()).find(starts_board).ok_or_else(|| pattern.reject(&lines[body]))?;
    if first != body || header.is_some() {
        let may_be_title =
            |&index: &usize| Some(index) != header && (index < body || !lines[index].is_text());
        about.title = title_in((0..first).filter(may_be_title).map(|index| &lines[index])).text;
        about.start = start_of(&lines[first].line);
    }
    check_decimal_commas(&lines[first..])?;
    let is_picture = matches!(family, Some(Family::Marks | Family::Emoji | Family::Named));
    if is_picture && notation.states == 2 && notation.shape != Shape::Hex {
        check_spaces(&lines[first..], &is_row[first..], notation)?;
    }
    pattern.check(lines, &is_row, header, &mut about.notes)?;
    Ok(Sorted { is_row, first, family })
}

/// How many cells a table's first row has, if a rule sets it apart and it may be no more than a
/// heading: it is empty, or is a lone 0 or 1.
fn heading_of(lines: &[Classified], sorted: &Sorted) -> Option<usize> {
    let table = &lines[sorted.is_row.iter().position(|&is_row| is_row)?..];
    let row =
        table[0].rows().filter(|_| table[0].text().starts_with('|') && has_heading_rule(table))?;
    let is_digit = matches!(row.cells[..], [0 | 1]) && sorted.family == Some(Family::Digits);
    (row.is_empty() || is_digit).then_some(row.words)
}

/// A header names the board's columns, or those of a sheet with its empty margins.
fn check_header(
    columns: usize,
    board: &Board,
    first: &Classified,
    start: &Line,
) -> Result<(), ReadError> {
    if columns == board.size.cols || first.rows().is_some_and(|row| row.fields() == columns) {
        return Ok(());
    }
    let problem =
        format!("the header does not name the {} below it", counted(board.size.cols, "column"));
    Err(start.error(problem, "correct the header, or remove it"))
}

fn check_given_size(size: Size, board: &Board, start: &Line) -> Result<(), ReadError> {
    let cells = board.cells.len();
    if cells.is_multiple_of(size.cells()) && board.size.cols == size.cols {
        return Ok(());
    }
    let problem = format!(
        "the size {size} needs {}, but this board has {cells}",
        counted(size.cells(), "cell")
    );
    Err(start.error(problem, "correct the board, or the size"))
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
            .error(problem, "format the cells without decimals, and save again"));
    }
    Ok(())
}

/// Refuses a picture in one mark that is unevenly spaced, as its spaces may be its dark cells.
fn check_spaces(
    lines: &[Classified],
    is_row: &[bool],
    notation: &Notation,
) -> Result<(), ReadError> {
    let rows = || {
        lines.iter().zip(is_row).filter_map(|(it, &is_row)| (is_row || it.is_blank()).then_some(it))
    };
    if rows().any(|line| {
        line.has(0)
            || matches!(line.kind, Kind::CleanRows(_))
            || line.had_label
            || line.line.text.contains([',', ';', '|', '/', '\t', '['])
    }) {
        return Ok(());
    }
    let first = lines[0].line.text.trim_end();
    let gaps = |text: &str| text.chars().positions(|c| c == ' ').collect_vec();
    let is_single_spaced = |text: &str| !text.split(' ').any(str::is_empty);
    let is_uneven = |line: &&Classified| match line.line.text.trim_end() {
        "" => line.line.text.len() >= first.len(),
        // Words may differ in length, but single spaces between them hide no cell.
        text if notation.is_spaced && is_single_spaced(first) && is_single_spaced(text) => false,
        text => {
            line.rows().is_some()
                && (gaps(text) != gaps(first) || !text.split_whitespace().map(str::len).all_equal())
        }
    };
    let problem = "spaces may be the dark cells here, but they also separate cells";
    rows().find(is_uneven).map_or(Ok(()), |row| {
        Err(row.line.error(problem, "write a symbol such as `.` for each dark cell"))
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
        return Err(start.error("the heading of this table may be the board's first row", help));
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
    let (size, notation) = (line.size, settings.notation);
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
        // `1 2` above two columns is their header.
        false
            if (size.rows, size.cols, found.cols) == (1, 2, 2)
                && !line.line.text.contains(['x', 'X', '×']) =>
        {
            notes.push(Note::labels(line.line.number, &line.line.text));
            return Ok(());
        }
        false => ("row", size.rows, found.rows),
    };
    let problem = format!("the size line promises {}, but {count} found", counted(promised, noun));
    let error = line.line.error(problem, "correct the board, or the size line (rows first)");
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

/// Refuses rows that are all written in the same groups, as `101  010` and `1 0   0 1` are.
fn check_groups(rows: &[Classified], size: Size, notation: &Notation) -> Result<(), ReadError> {
    let is_grouped = |line: &Classified| {
        let Some(row) = line.rows().filter(|row| row.ends.len() == 1) else { return false };
        let (text, words) = (line.text(), || words(line.text(), notation));
        let is_spaced_unevenly = !text.contains([',', ';', '|', '['])
            && row.width() == row.fields()
            && words().map(|word| word.text.len()).all_equal()
            && !words().skip(1).map(|word| word.gap).all_equal();
        (2..row.width()).contains(&row.words) || is_spaced_unevenly
    };
    if matches!(notation.shape, Shape::Hex | Shape::Cube) || !rows.iter().all(is_grouped) {
        return Ok(());
    }
    let problem = format!("these may be boards side by side, or one {size} board");
    let error =
        rows[0].line.error(problem, "put boards below each other, or the size above one board");
    Err(error.of_kind(Mistake::UnclearSize(size.rows, size.cols)))
}

/// Refuses a single row, written in this many `words`, that may be a board that has lost its line
/// breaks.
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
    Err(start.error(problem, help).of_kind(Mistake::NeedsSize(cells)))
}
