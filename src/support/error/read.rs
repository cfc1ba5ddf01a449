//! A mistake in a file, with the text around it.
//!
//! Any of the user's text in it is safe to print.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::support::text::{prefix, printable};

/// The kinds of mistake for which a program may have a remedy of its own. [`ReadError`] has an
/// example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// A symbol is not the board's, or could mean either state.
    UnknownSymbol,
    /// The rules give no number of states, and a cell seems to be in this one.
    StateTooHigh(u8),
    /// A cell is just one past the last of this many states, as if they counted from 1.
    CountsFromOne(u8),
    /// A single line of this many cells may be one row, or several.
    NeedsSize(usize),
    /// The text may be one board of these rows and columns, or may hold a smaller one or several.
    UnclearSize(usize, usize),
    /// There seems to be more than one board.
    SecondBoard,
    /// The text seems to be the edges of a graph.
    EdgeList,
    /// A row or a column is 0, as if places counted from there.
    CountsFromZero,
    /// No field of a JSON object is plainly the board.
    NeedsField,
    /// Only the text itself can be mended.
    Other,
}

/// A mistake in a file: where it is, and what to do about it.
///
/// ```
/// use lightsout::{Error, Mistake, Puzzle};
///
/// let Err(Error::Read(error)) = "010\n020".parse::<Puzzle>() else { panic!() };
/// assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
/// assert_eq!(error.mistake(), Mistake::StateTooHigh(2));
/// ```
#[derive(Clone, Debug, thiserror::Error)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: Mistake,
    problem: String,
    help: String,
    place: Option<Place>,
}

/// A point in a file, with the text around it.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    before: String,
    after: String,
}

impl Place {
    /// The point `offset` bytes into `text`, which starts on the line numbered `first_line`.
    pub fn new(first_line: usize, text: &str, offset: usize) -> Self {
        const CONTEXT: usize = 40;
        let (before, after) = text.split_at(prefix(text, offset).len());
        let line = first_line + before.matches('\n').count();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let mut after = after.chars().take_while(|&c| c != '\n');
        let count = before.chars().count();
        let hidden = count.saturating_sub(CONTEXT);
        let ellipsis = |cut: bool| if cut { "…" } else { "" };
        let shown = |text: String| printable(&text.replace('\t', " ")).into_owned();
        Self {
            line,
            column: count + 1,
            before: ellipsis(hidden > 0).to_owned() + &shown(before.chars().skip(hidden).collect()),
            after: shown(after.by_ref().take(CONTEXT).collect()) + ellipsis(after.next().is_some()),
        }
    }

    /// The start of a line whose text is no longer at hand.
    pub fn line(line: usize) -> Self {
        Self::new(line, "", 0)
    }

    pub fn error(self, problem: impl Into<String>, help: impl Into<String>) -> ReadError {
        ReadError(Box::new(Details {
            kind: Mistake::Other,
            problem: problem.into(),
            help: help.into(),
            place: Some(self),
        }))
    }
}

impl ReadError {
    /// A mistake in the file as a whole.
    pub(crate) fn unplaced(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind: Mistake::Other,
            problem: problem.into(),
            help: help.into(),
            place: None,
        }))
    }

    pub(crate) fn of_kind(mut self, kind: Mistake) -> Self {
        self.0.kind = kind;
        self
    }

    /// This error with one more thing to try.
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.0.help += &format!("; {hint}");
        self
    }

    pub(crate) fn with_help(mut self, help: String) -> Self {
        self.0.help = help;
        self
    }

    /// The same mistake, found in a part of the text at `place`.
    pub(crate) fn moved_to(mut self, place: Place, part: &str) -> Self {
        self.0.place = Some(place);
        self.0.problem.insert_str(0, part);
        self
    }

    /// What kind of mistake it is.
    pub fn mistake(&self) -> Mistake {
        self.0.kind
    }

    /// The line of the mistake, from 1, unless it concerns the whole input.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The column of the mistake, in characters from 1, unless it concerns the whole input.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { problem, help, place, .. } = &*self.0;
        match place {
            Some(Place { line, column, before, after }) => {
                writeln!(f, "line {line}, column {column}: {problem}")?;
                if !before.is_empty() || !after.is_empty() {
                    writeln!(f, "  | {before}{after}\n  | {}^", " ".repeat(before.width()))?;
                }
            }
            None => writeln!(f, "{problem}")?,
        }
        write!(f, "help: {help}")
    }
}
