//! The gate that every clean board goes through: rows that are all written alike, with only blank
//! lines and comments around them.
//!
//! Invariant: it gives exactly that rectangle. Anything else it leaves unread for the lenient side,
//! and so it does with a lone row that may as well be a count, a banner or a board without breaks.

use super::alphabet::Notation;
use super::comment::{Title, is_drawn_comment, is_marked, speaks_of_rules};
use super::rows::{Breaks, RowReader, Run};
use super::size::SizeLine;
use super::words::symbols;
use crate::puzzle::Size;
use crate::read::lines::{Cursor, Line, Lines, Mark};
use crate::read::note::Note;
use crate::read::options::Mode;

/// What is known before a board is read.
#[derive(Clone, Copy)]
pub(in crate::read) struct Settings<'a> {
    pub notation: &'a Notation,
    pub mode: Mode,
    /// The size that the user gave, in cells.
    pub size: Option<Size>,
    /// Whether nothing has come before, not even a count.
    pub is_first: bool,
    /// Whether the last board was in marks, so that `###` is likely to be a row.
    pub follows_marks: bool,
}

pub(in crate::read) struct Found {
    pub run: Run,
    pub breaks: Breaks,
    /// If not, its rows were too many to give back, and the lenient side must go on from them.
    pub is_clean: bool,
    pub note: Option<Note>,
}

/// The board that comes next, if it is clean. `title` hears of the lines above it.
#[inline]
pub(in crate::read) fn read(
    rows: &mut RowReader,
    lines: &mut Lines,
    settings: Settings,
    title: &mut Title,
) -> Option<Found> {
    let mut gate = Gate { rows, cursor: lines.cursor(), settings, odd_comments: Vec::new() };
    let most = settings.size.filter(|size| size.rows > 1).map_or(usize::MAX, |size| size.rows);
    let (start, (run, breaks)) = gate.next_rows(title, most)?;
    let end = gate.cursor.at;
    let may_be_doubted = run.size.rows == 1 || run.size.cols <= settings.notation.states.into();
    let first = (breaks == Breaks::Lines && may_be_doubted && !run.is_taken).then(|| {
        gate.cursor.at = start;
        let line = Line { number: run.line, text: gate.cursor.text(400).into() };
        gate.cursor.at = end;
        line
    });
    let is_ended = breaks != Breaks::Lines || run.size.rows == most || gate.pass_comments_below();
    let is_clean = is_ended
        && settings.size.is_none_or(|size| size == run.size)
        && gate.odd_comments.iter().all(|comment| is_no_row(comment, &run, settings.notation))
        && (breaks != Breaks::Lines || !may_have_lost_breaks(&run, settings))
        && first.as_ref().is_none_or(|first| gate.is_board(first, &run, title.text.is_some()));
    if !is_clean {
        gate.cursor.at = end;
    }
    (is_clean || run.is_taken).then(|| {
        gate.cursor.commit();
        Found {
            note: first
                .filter(|_| settings.size.is_none())
                .and_then(|first| doubt_about(&first, &run)),
            run,
            breaks,
            is_clean,
        }
    })
}

struct Gate<'g, 'a> {
    rows: &'g mut RowReader,
    cursor: Cursor<'g, 'a>,
    settings: Settings<'g>,
    /// Those that only the board's own symbols can tell from a mistyped row.
    odd_comments: Vec<String>,
}

impl Gate<'_, '_> {
    /// Passes blank lines and comments, and gives the rows that follow them, with where they start.
    #[inline]
    fn next_rows(&mut self, title: &mut Title, most: usize) -> Option<(Mark, (Run, Breaks))> {
        let notation = self.settings.notation;
        while let Some(&first) = self.cursor.bytes().first() {
            let start = self.cursor.at;
            if self.cursor.end_line() {
                title.pass_blank();
            } else if !(b"#%/".contains(&first) && is_prose(self.cursor.text(64), notation))
                && let Some(rows) = self.rows.read(&mut self.cursor, notation, most)
            {
                return Some((start, rows));
            } else {
                self.pass_comment(title)?;
            }
        }
        None
    }

    /// Passes the next line if it is a comment that says nothing of rules.
    fn pass_comment(&mut self, title: &mut Title) -> Option<()> {
        is_marked(self.cursor.text(2)).then_some(())?;
        let text = self.cursor.line().filter(|text| !speaks_of_rules(text))?;
        title.pass_comment(text);
        self.odd_comments.extend((!is_prose(text, self.settings.notation)).then(|| text.into()));
        self.cursor.at.bytes += text.len();
        self.cursor.end_line().then_some(())
    }

    /// Whether only comments stand between the rows and the next blank line, or the end.
    #[inline]
    fn pass_comments_below(&mut self) -> bool {
        while !self.cursor.end_line() {
            if self.pass_comment(&mut Title::default()).is_none() {
                return false;
            }
        }
        true
    }

    /// Whether rows that start with the line `first` are a board by themselves. It looks ahead only
    /// where they may be a count, a banner, or the first of some rows with blank lines between them.
    fn is_board(&mut self, first: &Line, run: &Run, has_title: bool) -> bool {
        let Settings { notation, mode, size, is_first, follows_marks } = self.settings;
        let (is_lone, size_line) = (run.size.rows == 1, SizeLine::of(first));
        if is_lone && size.is_some() && size_line.is_some() {
            return false;
        }
        let may_count = is_lone && is_first && size_line.is_some_and(|line| line.is_lone);
        let may_be_banner = first.text.starts_with('#')
            && !notation.claims("#")
            && first.text.chars().all(|c| "#-* ".contains(c))
            && (is_lone
                || (run.size.cols == 1 && (0..run.size.rows).all(|row| run.cells.get(row) == 1)))
            && !follows_marks;
        if !may_count && !may_be_banner && (!is_lone || mode == Mode::Batch) {
            return true;
        }
        let (end, mut next_title) = (self.cursor.at, Title::default());
        let next = self.peek_row(&mut next_title);
        let is_last = next.is_none() && self.cursor.bytes().is_empty();
        self.cursor.at = end;
        let Some((next, breaks)) = next else {
            return is_last
                && (!may_be_banner || is_first || (mode == Mode::Batch && run.size.cols > 1));
        };
        let is_alike = notation.merge(run.alphabet, next.alphabet).is_some();
        let (is_as_wide, is_titled) =
            (next.size.cols == run.size.cols && breaks == Breaks::Lines, next_title.text.is_some());
        match mode {
            Mode::Single => false,
            Mode::Several if !is_titled => false,
            // A count has no title of its own, as each board of a pack has.
            _ if may_count => is_alike && is_as_wide && (has_title || !is_titled),
            // Under a comment, a lone `#` is one more line of it.
            _ if may_be_banner => is_alike && (run.size.cols > 1 || is_as_wide || !has_title),
            _ => true,
        }
    }

    /// The start of the next row, after any blank lines and comments.
    fn peek_row(&mut self, title: &mut Title) -> Option<(Run, Breaks)> {
        let notation = self.settings.notation;
        while !self.cursor.bytes().is_empty() {
            let text = self.cursor.text(1 << 12);
            let row =
                RowReader::default().read(&mut Lines::new(text.as_bytes()).cursor(), notation, 1);
            if row.is_some() && !is_prose(text, notation) {
                return row;
            } else if !self.cursor.end_line() {
                self.pass_comment(title)?;
            }
        }
        None
    }
}

/// Whether it is a marker, a space and a word that no cell starts: the commonest comment.
#[inline]
fn is_prose(text: &str, notation: &Notation) -> bool {
    let word = text.trim_start_matches(['#', '%', '/']).strip_prefix(' ').unwrap_or_default();
    let is_word = word.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
        && notation.read_cell(&mut Default::default(), word).is_none();
    is_marked(text) && (is_word || is_drawn_comment(text))
}

/// Whether a comment could not be one of these rows with a slip in it.
fn is_no_row(comment: &str, run: &Run, notation: &Notation) -> bool {
    let (mut all, mut cells, mut letters) = (0, 0, 0);
    for symbol in symbols(comment, run.alphabet, notation) {
        (all, cells) = (all + 1, cells + usize::from(symbol.fits));
        letters += usize::from(!symbol.fits && symbol.text.starts_with(char::is_alphabetic));
    }
    let is_set_apart = comment.trim_start_matches(['#', '%', '/']).starts_with(' ');
    (is_set_apart && letters > 1) || (2 * cells < all && all != run.size.cols && !run.has_gaps)
}

/// One line of 9, 16, 25 … cells may be a square.
#[inline]
fn may_have_lost_breaks(Run { size, .. }: &Run, settings: Settings) -> bool {
    size.rows == 1
        && size.cols >= 9
        && size.cols.isqrt().pow(2) == size.cols
        && settings.size.is_none()
}

/// The note on a first row that may have been meant as a size line, or as a header.
fn doubt_about(first: &Line, run: &Run) -> Option<Note> {
    let rest = Size { rows: run.size.rows - 1, ..run.size };
    let counts_up = || {
        run.has_gaps
            && first.text.starts_with(['0', '1', 'A', 'a'])
            && (1..rest.cols)
                .all(|col| run.cells.get(col).checked_sub(1) == Some(run.cells.get(col - 1)))
    };
    match SizeLine::of(first) {
        Some(line) if line.size == rest => Some(Note::may_be_size(first)),
        _ => {
            (rest.rows > 0 && rest.cols > 2 && counts_up()).then(|| Note::counts_like_header(first))
        }
    }
}
