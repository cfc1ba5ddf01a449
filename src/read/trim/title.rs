//! Titles: a few lines of prose above a board. They and the comments there also give it its name.

use super::likeness::{self, Symbols};
use super::sample::Sample;
use crate::puzzle::Size;
use crate::read::decode::Alphabet;
use crate::read::dialect::list_start;
use crate::read::lines::Line;
use crate::support::error::ReadError;

/// More lines of prose than this are not a board's title.
const MAX_TITLES: usize = 4;
/// Only the comments nearest the board could be rows of it.
const KEPT_COMMENTS: usize = 4;

/// A line that was passed over.
struct Passed {
    number: usize,
    text: Vec<u8>,
}

#[derive(Default)]
pub(in crate::read) struct Titles {
    titles: Vec<Passed>,
    comments: Vec<Passed>,
    /// The last title, or else the first comment of the last paragraph.
    pub name: Option<String>,
    is_new_paragraph: bool,
    /// Whether prose went on for so long, or so evenly, that it is a board in unknown symbols.
    is_no_title: bool,
}

/// Whether `line` has words in it, and is not plainly meant as cells.
#[inline]
pub(super) fn is_prose(line: Line, alphabet: Alphabet, size: Option<Size>) -> bool {
    let text = match list_start(line.text, alphabet).map(|at| &line.text[at..]) {
        Some([_, b'[' | b'{' | b'(', ..]) => return false,
        // What follows a list that is printed as a call, such as its `dtype`, is no prose.
        Some(list) if line.trimmed().ends_with(b")") => {
            list.split_inclusive(|&byte| byte == b']').next().unwrap_or(list)
        }
        Some(list) => list,
        None if Sample::of(line, 0, alphabet).is_some() => return false,
        None => line.text,
    };
    !line.continues
        && !text.contains(&0)
        && String::from_utf8_lossy(text).contains(char::is_alphanumeric)
        && likeness::meant_alphabet(text, alphabet, size.map(|size| size.cols)).is_none()
}

impl Passed {
    fn new(line: Line) -> Self {
        Self { number: line.number, text: line.text.to_vec() }
    }

    /// The error that the line would be as a row.
    fn as_row(&self, alphabet: Alphabet) -> ReadError {
        let at = likeness::first_misfit(&self.text, alphabet);
        let mut read_so_far = alphabet;
        read_so_far.accept(self.text.trim_ascii_start());
        read_so_far.reject(Line { text: &self.text, number: self.number, ..Line::default() }, at)
    }
}

fn unquoted(text: &str) -> Option<String> {
    let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    Some(inner.filter(|inner| !inner.contains('"')).unwrap_or(text).to_owned())
        .filter(|name| !name.is_empty())
}

impl Titles {
    #[inline]
    pub fn end_paragraph(&mut self) {
        self.is_new_paragraph = true;
    }

    pub fn add_comment(&mut self, line: Line) {
        if std::mem::take(&mut self.is_new_paragraph) || self.name.is_none() {
            let text = String::from_utf8_lossy(line.text);
            self.name = unquoted(text.trim_start().trim_start_matches(['#', '%', '/']).trim())
                .or(self.name.take());
        }
        if self.comments.len() == KEPT_COMMENTS {
            self.comments.remove(0);
        }
        self.comments.push(Passed::new(line));
    }

    pub fn has_comment(&self, text: &[u8]) -> bool {
        self.comments.iter().any(|comment| comment.text.trim_ascii() == text)
    }

    /// Takes a line of prose, unless there is too much: titles come in few lines, of uneven length.
    pub fn add_title(&mut self, line: Line, alphabet: Alphabet) -> bool {
        let length = |text: &[u8]| Symbols::of(text, alphabet).len();
        let is_twin = |last: &Passed| {
            last.number + 1 == line.number && length(&last.text) == length(line.text)
        };
        self.is_no_title =
            self.titles.len() == MAX_TITLES || self.titles.last().is_some_and(is_twin);
        if !self.is_no_title {
            let is_padding = |c: char| c.is_whitespace() || ",;".contains(c);
            self.name = unquoted(String::from_utf8_lossy(line.text).trim_matches(is_padding));
            self.is_new_paragraph = false;
            self.titles.push(Passed::new(line));
        }
        !self.is_no_title
    }

    /// Between the boards of a batch, single words that stand apart are likelier a bad board.
    pub fn is_stray(&self) -> bool {
        !self.titles.is_empty()
            && self.titles.iter().all(|title| !title.text.trim_ascii().contains(&b' '))
    }

    /// With no board after it, a title was a bad board.
    pub fn without_board(&self, alphabet: Alphabet) -> Option<ReadError> {
        self.titles.first().map(|title| title.as_row(alphabet))
    }

    /// The first mistake of a board in unknown symbols, whose first line passed for a title.
    pub fn mistaken(&self, alphabet: Alphabet) -> Option<ReadError> {
        self.titles.last().filter(|_| self.is_no_title).map(|title| title.as_row(alphabet))
    }

    /// Fails if a line that was passed over resembles the rows of the board.
    #[inline]
    pub fn check(&self, alphabet: Alphabet, width: usize) -> Result<(), ReadError> {
        let title =
            self.titles.iter().find(|title| likeness::is_slip(&title.text, alphabet, width));
        let comment = || {
            self.comments
                .iter()
                .find(|comment| likeness::is_commented_slip(&comment.text, alphabet, width))
        };
        title
            .or_else(comment)
            .map_or(Ok(()), |slip| Err(slip.as_row(alphabet).with_hint("start a title with `# `")))
    }
}
