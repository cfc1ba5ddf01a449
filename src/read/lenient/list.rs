//! Bracketed lists, as programs print them: of cells, of rows, or of whole boards.
//!
//! An innermost list is a row. If it is the only one, its lines or its strings are the rows.

use std::ops::Range;

use itertools::Itertools;

use super::likeness::meant_alphabet;
use super::row::{EMPTY, FILL_IT, Rows, has_several_cells, row_break};
use crate::read::exact::alphabet::Notation;
use crate::read::exact::pairs::{CLOSING, OPENING, unclosed};
use crate::read::lines::Line;
use crate::read::note::Note;
use crate::support::error::ReadError;
use crate::support::text::{offset_in, prefix};

/// The deepest nesting is a list of boards, each a list of rows, each a list of cells.
const MAX_DEPTH: usize = 3;

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.".contains(c)
}

/// Where the first bracket is, if `text` starts a list, perhaps after `board =`, `np.array(` or `Bool`.
pub(in crate::read) fn start(text: &str, notation: &Notation) -> Option<usize> {
    let is_start = |&(at, bracket): &(usize, &str)| match text[..at].trim() {
        "" => !notation.claims(&text[at..]),
        _ if bracket == "(" || !text.trim_start().starts_with(char::is_alphabetic) => false,
        code if code.ends_with(['=', ':', '(']) => true,
        // Julia names a type, as in `Bool[1 0]`. A title such as `Level[10]` has just one word there.
        _ => {
            let first_list = text[at..].split(CLOSING).next().unwrap_or_default();
            text[..at].trim_start().chars().all(is_name) && first_list.contains([' ', ',', ';'])
        }
    };
    let (at, _) = prefix(text, 200).match_indices(OPENING).find(is_start)?;
    // A title may have brackets too.
    let inside = text[at + 1..].trim_start();
    let first_item = inside.split(CLOSING).next().unwrap_or_default();
    // R labels its columns `[,1]` and its rows `[1,]`.
    let is_label = first_item.starts_with(',')
        || (first_item.strip_suffix(',').is_some_and(|row| row.parse::<u32>().is_ok())
            && !text.trim_end().ends_with([']', ',']));
    let is_call = first_item.split_once('(').is_some_and(|(name, _)| name.chars().all(is_name));
    let rest = if text.trim_end().ends_with(')') { first_item } else { inside };
    (inside.is_empty()
        || inside.starts_with(OPENING)
        || is_call
        || inside.starts_with("np.")
        || meant_alphabet(rest, notation).is_some())
    .then_some(at)
    .filter(|_| !is_label)
}

/// The brackets that `text` opens, less those that it closes.
pub(in crate::read) fn depth_change(text: &str) -> isize {
    text.chars()
        .map(|c| isize::from(OPENING.contains(&c)) - isize::from(CLOSING.contains(&c)))
        .sum()
}

/// `text` with spaces in place of the code in it: all before `start`, the names and parentheses of
/// calls, and keyword arguments. Also gives the first piece of code.
fn without_code(text: &str, start: usize) -> (String, Option<&str>) {
    let (mut bytes, mut first) = (text.as_bytes().to_vec(), None);
    let mut blank = |range: Range<usize>| {
        first = first.or(Some(text[range.clone()].trim()).filter(|code| !code.is_empty()));
        bytes[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    };
    blank(0..start);
    // For each open parenthesis, whether it is a call's.
    let mut calls = vec![true; text[..start].matches('(').count()];
    let name_before = |at: usize| text[..at].trim_end_matches(is_name).len().max(start);
    let mut done = start;
    for (at, mark) in text.match_indices(['(', ')', '=', '_']) {
        match mark {
            _ if at < done => {}
            "(" => {
                calls.push(name_before(at) < at);
                blank(name_before(at)..at + usize::from(name_before(at) < at));
            }
            ")" if calls.pop() == Some(true) => blank(at..at + 1),
            "=" => {
                done = text[at..].find([')', '\n']).map_or(text.len(), |end| at + end);
                blank(name_before(at)..done);
            }
            // numpy writes its booleans as `np.True_`.
            "_" if text[..at].ends_with("np.True") || text[..at].ends_with("np.False") => {
                blank(name_before(at)..name_before(at) + "np.".len());
                blank(at..at + 1);
            }
            _ => {}
        }
    }
    (String::from_utf8_lossy(&bytes).into_owned(), first)
}

/// One board of a list.
pub(in crate::read) struct Listed {
    /// Where the board starts in the text.
    pub offset: usize,
    pub rows: Result<Rows, ReadError>,
    /// Whether its brackets show that no row follows, and that a single row is meant as one.
    pub is_nested: bool,
}

/// The boards in `list`, whose first bracket is at `start`. A mistake in one spoils no other.
pub(in crate::read) fn parse(
    list: &Line,
    start: usize,
    notation: &Notation,
    notes: &mut Vec<Note>,
) -> Vec<Listed> {
    let (text, code) = without_code(&list.text, start);
    notes.extend(code.map(|code| Note::left_out_of(list.number, code)));
    let innermost = match innermost_lists(&text, list) {
        Ok(innermost) => innermost,
        Err(error) => return vec![Listed { offset: start, rows: Err(error), is_nested: true }],
    };
    let boards = innermost.chunk_by(|a, b| a.board == b.board).map(|lists| {
        let (mut rows, is_nested) = (Rows::default(), lists[0].depth > 1);
        let added =
            lists.iter().try_for_each(|inner| add_rows(&mut rows, inner, &text, list, notation));
        Listed { offset: lists[0].board, rows: added.map(|()| rows), is_nested }
    });
    boards.collect()
}

/// A list with no list inside it.
struct Innermost {
    inside: Range<usize>,
    depth: usize,
    /// Where the list of its board starts, in a list of boards; otherwise 0.
    board: usize,
}

/// The innermost lists in `text`, which is that of `list` with its code blanked.
fn innermost_lists(text: &str, list: &Line) -> Result<Vec<Innermost>, ReadError> {
    const NESTING: &str = "this is not nested like the cells before it";
    const ROWS: &str = "put every row in a list of its own, such as [[1,0],[0,1]]";
    let refuse = |at, problem: &str, help: &str| Err(list.place(at).error(problem, help));
    let (mut open, mut lists, mut after) = (Vec::<usize>::new(), Vec::<Innermost>::new(), 0);
    let is_word = |c: char| !c.is_whitespace() && !",;|/".contains(c);
    let kind = |brackets: [char; 3], at| brackets.iter().position(|&c| text[at..].starts_with(c));
    for (at, bracket) in text.match_indices(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
        let (is_opening, depth) = (bracket.starts_with(OPENING), open.len());
        if !is_opening && open.last().is_some_and(|&start| start + 1 == after) {
            if lists.first().is_some_and(|first| first.depth != depth) {
                return refuse(after, NESTING, ROWS);
            }
            let board = if depth == MAX_DEPTH { open[1] } else { 0 };
            lists.push(Innermost { inside: after..at, depth, board });
        } else if let Some(word) = text[after..at].find(is_word) {
            return refuse(after + word, NESTING, ROWS);
        }
        let follows_board = depth == 0 && lists.first().is_some_and(|first| first.depth > 1);
        if is_opening && (depth == MAX_DEPTH || follows_board) {
            let help = "write a board as [[1,0],[0,1]], and start each on a new line";
            return refuse(at, "there is more here than one list of rows", help);
        } else if is_opening {
            open.push(at);
        } else if open.pop().is_none_or(|start| kind(OPENING, start) != kind(CLOSING, at)) {
            let problem = "this bracket closes no list of its kind";
            return refuse(at, problem, "make the brackets match");
        }
        after = at + 1;
    }
    match text[after..].find(|c| is_word(c) && c != '.') {
        _ if !open.is_empty() => Err(unclosed(list)),
        Some(word) => refuse(after + word, "there is more after the list", "remove it"),
        None => Ok(lists),
    }
}

fn add_rows(
    rows: &mut Rows,
    inner: &Innermost,
    text: &str,
    list: &Line,
    notation: &Notation,
) -> Result<(), ReadError> {
    let inside = &text[inner.inside.clone()];
    let refuse = |problem: &str, help| Err(list.place(inner.inside.start).error(problem, help));
    let items = || match inside.contains(['"', '\'']) {
        true => inside.split(['"', '\'']).skip(1).step_by(2).collect_vec(),
        false => inside.split([',', ' ', '\t', '\n']).filter(|word| !word.is_empty()).collect(),
    };
    let first_items = prefix(inside, 1024).split([',', '\n']).take(2);
    let is_string = |item: &str| item.contains(['"', '\'']) || !item.trim().contains(' ');
    let has_long_items = row_break(inside, false, notation)
        .is_none_or(|separator| separator == '/')
        && first_items.clone().any(is_string)
        && items().iter().take(2).any(|item| has_several_cells(item, notation));
    let lines = || inside.lines().filter(|line| !line.trim().is_empty());
    let parts = match inner.depth {
        1 if has_long_items => items(),
        // A list that is printed with an item on each line is still one row.
        1 if lines().any(|line| has_several_cells(line, notation)) => lines().collect(),
        2.. if has_long_items
            && items().len() > 1
            && items().iter().all(|item| Rows::parse(item, rows.alphabet, notation).is_ok()) =>
        {
            let help = "write each board on a line of its own, without the outer list";
            return refuse("these lists of strings may be rows, or boards", help);
        }
        _ => vec![inside],
    };
    for part in parts {
        let (before, part) =
            (rows.cells.len(), part.trim().trim_end_matches([',', ';']).trim_start_matches(','));
        let offset = offset_in(text, part);
        rows.add(part, offset, notation).map_err(|misfit| misfit.error(list, notation))?;
        if rows.cells[before..].contains(&EMPTY) {
            return refuse("this list, or a cell in it, is empty", FILL_IT);
        }
    }
    Ok(())
}
