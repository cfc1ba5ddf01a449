//! The gate that every clean board goes through: rows that are all written alike, with only blank
//! lines and comments around them.
//!
//! It gives exactly that rectangle. Anything else it leaves unread for the lenient side,
//! and so it does with a lone row that may as well be a count, a banner or a board without breaks.

use super::alphabet::Notation;
use super::comment::{Title, is_drawn_comment, is_fence, is_marked, speaks_of_rules};
use super::rows::{Breaks, CleanRows};
use super::size::SizeLine;
use super::words::symbols;
use crate::puzzle::Size;
use crate::read::lines::{Cursor, Line, Lines, Mark};
use crate::read::note::Note;
use crate::read::options::Mode;

/// A longer comment is left to the lenient side.
const MAX_COMMENT_BYTES: usize = 1 << 12;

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

pub(in crate::read) enum Found {
    Nothing,
    Board,
    /// The start of a board that is not clean, but too long to give back.
    Rows,
}

#[derive(PartialEq)]
enum Comment {
    /// A comment that cannot be a row.
    Prose,
    Any,
    /// Any comment below the rows, where it is not taken as a title.
    Below,
}

/// The reader of one clean board, which leaves anything else to the lenient side.
pub(in crate::read) struct Gate<'g, 'a> {
    cursor: Cursor<'g, 'a>,
    settings: Settings<'g>,
    pub title: &'g mut Title,
    pub notes: Vec<Note>,
    /// The comments that only the board's own symbols can tell from a mistyped row.
    odd_comments: Vec<String>,
}

impl<'g, 'a> Gate<'g, 'a> {
    /// Starts at the cursor. `title` is that of any lines above it.
    #[inline]
    pub fn new(cursor: Cursor<'g, 'a>, settings: Settings<'g>, title: &'g mut Title) -> Self {
        Self { cursor, settings, title, notes: Vec::new(), odd_comments: Vec::new() }
    }

    /// Reads the next board into `run`, if it is clean and `is_wanted`.
    #[inline(always)]
    pub fn read(
        &mut self,
        run: &mut CleanRows,
        is_wanted: impl FnOnce(&CleanRows) -> bool,
    ) -> Found {
        let Settings { notation, size, .. } = self.settings;
        let most = size.filter(|size| size.rows > 1).map_or(usize::MAX, |size| size.rows);
        let Some(start) = self.find_rows(run, most) else { return Found::Nothing };
        let (end, is_in_lines) = (self.cursor.at, run.breaks == Breaks::Lines);
        let may_be_doubted = run.size.rows == 1 || run.size.cols <= notation.states.into();
        let is_clean = (!is_in_lines || run.size.rows == most || self.pass_comments_below())
            && size.is_none_or(|size| size == run.size)
            && self.odd_comments.iter().all(|comment| is_no_row(comment, run, notation))
            && !(is_in_lines && may_have_lost_breaks(run, self.settings))
            && (!is_in_lines || !may_be_doubted || run.is_taken || self.settle_doubts(run, start))
            && (run.is_taken || is_wanted(run));
        if !is_clean && !run.is_taken {
            return Found::Nothing;
        }
        self.cursor.at = if is_clean { self.cursor.at } else { end };
        self.cursor.commit();
        if is_clean && self.cursor.lines.failure.is_none() { Found::Board } else { Found::Rows }
    }

    /// Passes blank lines and comments, reads the rows that follow them, and gives where they start.
    #[inline]
    fn find_rows(&mut self, run: &mut CleanRows, most: usize) -> Option<Mark> {
        let notation = self.settings.notation;
        loop {
            let (first, start) = (*self.cursor.bytes().first()?, self.cursor.at);
            let may_be_comment = matches!(first, b'#' | b'%' | b'/');
            if (first.is_ascii_whitespace() || first == b'`') && self.pass_blank() {
                self.title.pass_blank();
            } else if may_be_comment && self.pass_comment(Comment::Prose) {
                continue;
            } else if run.read(&mut self.cursor, notation, most) {
                return Some(start);
            } else if !self.pass_comment(Comment::Any) {
                return None;
            }
        }
    }

    /// Passes the next line if it is blank, or a code fence.
    #[inline]
    fn pass_blank(&mut self) -> bool {
        self.cursor.end_line()
            || (is_fence(self.cursor.text(3), self.settings.notation)
                && self.cursor.next().is_some())
    }

    /// Passes the next line if it is a comment of the `wanted` kind, and says nothing of rules.
    fn pass_comment(&mut self, wanted: Comment) -> bool {
        let text = self.cursor.text(2 * MAX_COMMENT_BYTES);
        let is_prose = is_prose(text, self.settings.notation);
        let is_wanted = is_prose || (wanted != Comment::Prose && is_marked(text));
        if !is_wanted || text.len() > MAX_COMMENT_BYTES || speaks_of_rules(text) {
            return false;
        }
        if wanted != Comment::Below {
            self.title.pass_comment(text);
        }
        self.odd_comments.extend((!is_prose).then(|| text.into()));
        let length = text.len();
        self.cursor.pass(length, 0);
        self.cursor.end_line()
    }

    /// Whether only comments stand between the rows and the next blank line, or the end.
    #[inline]
    fn pass_comments_below(&mut self) -> bool {
        while !self.pass_blank() {
            if !self.pass_comment(Comment::Below) {
                return false;
            }
        }
        true
    }

    /// Whether a single row or a narrow board, which starts at `start`, is a board by itself. If its
    /// first row may have been meant as something else, it gets a note.
    fn settle_doubts(&mut self, run: &CleanRows, start: Mark) -> bool {
        let end = std::mem::replace(&mut self.cursor.at, start);
        let first = Line { number: run.line, text: self.cursor.text(400).into() };
        self.cursor.at = end;
        self.notes.extend(doubt_about(&first, run).filter(|_| self.settings.size.is_none()));
        self.is_board(&first, run)
    }

    /// Whether rows that start with the line `first` are a board by themselves. It looks ahead only
    /// where they may be a count, a banner, or the first of some rows with blank lines between them.
    fn is_board(&mut self, first: &Line, run: &CleanRows) -> bool {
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
        let has_title = self.title.text.is_some();
        let (end, mut next_title) = (self.cursor.at, Title::default());
        let next = self.peek_row(&mut next_title);
        let is_last = next.is_none() && self.cursor.bytes().is_empty();
        self.cursor.at = end;
        let Some(next) = next else {
            // Below a count, the rows of a board in marks may have passed for comments.
            let may_hide_rows = may_count && mode != Mode::Single && !self.odd_comments.is_empty();
            return is_last
                && !may_hide_rows
                && (!may_be_banner || is_first || (mode == Mode::Batch && run.size.cols > 1));
        };
        let is_alike = notation.merge(run.alphabet, next.alphabet).is_some();
        let (is_as_wide, is_titled) = (
            next.size.cols == run.size.cols && next.breaks == Breaks::Lines,
            next_title.text.is_some(),
        );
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
    fn peek_row(&mut self, title: &mut Title) -> Option<CleanRows> {
        let notation = self.settings.notation;
        while !self.cursor.bytes().is_empty() {
            let text = self.cursor.text(1 << 12);
            let mut row = CleanRows::new(notation);
            if !is_prose(text, notation)
                && row.read(&mut Lines::of_text(text).cursor(), notation, 1)
            {
                return Some(row);
            } else if !self.pass_blank() {
                is_marked(self.cursor.text(2)).then_some(())?;
                title.pass_comment(&self.cursor.next()?.text);
            }
        }
        None
    }
}

/// Whether `text` is a marker, a space and a word that no cell starts, as most comments are.
#[inline]
fn is_prose(text: &str, notation: &Notation) -> bool {
    let word = text.trim_start_matches(['#', '%', '/']).strip_prefix(' ').unwrap_or_default();
    let is_word = word.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2
        && notation.read_cell(&mut Default::default(), word).is_none();
    is_marked(text) && (is_word || is_drawn_comment(text))
}

/// Whether a comment could not be one of these rows with a slip in it.
fn is_no_row(comment: &str, run: &CleanRows, notation: &Notation) -> bool {
    let (mut all, mut cells, mut letters) = (0, 0, 0);
    for symbol in symbols(comment, run.alphabet, notation) {
        (all, cells) = (all + 1, cells + usize::from(symbol.fits));
        letters += usize::from(!symbol.fits && symbol.text.starts_with(char::is_alphabetic));
    }
    let is_set_apart = comment.trim_start_matches(['#', '%', '/']).starts_with(' ');
    (is_set_apart && letters > 1) || (2 * cells < all && all != run.size.cols && !run.has_gaps())
}

/// One line of 9, 16, 25 … cells may be a square.
#[inline]
fn may_have_lost_breaks(CleanRows { size, .. }: &CleanRows, settings: Settings) -> bool {
    size.rows == 1
        && size.cols >= 9
        && size.cols.isqrt().pow(2) == size.cols
        && settings.size.is_none()
}

/// The note on a first row that may have been meant as a size line, or as a header.
fn doubt_about(first: &Line, run: &CleanRows) -> Option<Note> {
    let rest = Size { rows: run.size.rows - 1, ..run.size };
    let counts_up = || {
        run.has_gaps()
            && first.text.starts_with(['0', '1', 'A', 'a'])
            && (1..rest.cols)
                .all(|col| run.cells.get(col).checked_sub(1) == Some(run.cells.get(col - 1)))
    };
    match SizeLine::of(first) {
        Some(line) if line.size == rest => {
            Some(Note::doubt(first, "could be a size line, but was read as a row"))
        }
        _ => {
            (rest.rows > 0 && rest.cols > 2 && counts_up()).then(|| Note::counts_like_header(first))
        }
    }
}
