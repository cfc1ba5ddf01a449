//! The numbers in a text of moves, without the words, marks and list numbers that may be passed over.
//!
//! Every number that is not a list's is given, or is an error.

use crate::support::error::ReadError;
use crate::support::text::quoted;

pub(super) const NO_MOVE: &str = "is part of no move";
/// The words that may stand beside a move.
const WORDS: [&str; 10] =
    ["press", "tap", "click", "toggle", "flip", "cell", "move", "step", "then", "and"];
/// Punctuation, braces, bullets and heading marks, which end a run of numbers.
const MARKS: &str = ";.:!#<>{}-+=/$•–—→⇒";
/// Quotes and Markdown's emphasis, which may stand inside a run.
const MARKUP: &str = "\"'*_`";

/// The error for a `part` of `text` that the grammar does not allow.
pub(super) fn unreadable(text: &str, part: &str, problem: &str) -> ReadError {
    let help = "write each move as ROW,COLUMN, such as 2,3; after other text, end with a line such as `Answer: 2,3 1,1`";
    super::place_of(text, part).error(format!("{} {problem}", quoted(part)), help)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Row,
    Column,
}

/// What stands between two numbers of one run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub has_comma: bool,
    has_space: bool,
    has_markup: bool,
    /// Whether the gap has the `|` or the `&` of a table, which separates cells and no move's numbers.
    pub has_bar: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Number<'t> {
    /// The number's digits, without a fraction of zeros. On a board with holes they may be `_`.
    pub digits: &'t str,
    /// What joins this number to the one before it, or `None` if it starts a run.
    pub gap: Option<Gap>,
    /// Whether the word before this number calls it a row or a column, as in `row 2`.
    pub axis: Option<Axis>,
}

/// What has been seen of the current line.
#[derive(Default)]
struct LineSoFar<'t> {
    has_number: bool,
    /// Whether the line has had a word, a bracket or a number, so that what follows does not start it.
    has_started: bool,
    /// The first word or symbol that may not stand beside a move.
    stray: Option<&'t str>,
    /// How many brackets were open at the start of the line.
    depth: usize,
}

#[derive(Default)]
pub(super) struct Scanner<'t> {
    /// The whole text that the user gave, in which errors are placed.
    text: &'t str,
    rest: &'t str,
    /// Whether this is a final answer, in which any word is passed over.
    is_final: bool,
    has_holes: bool,
    line: LineSoFar<'t>,
    /// How many brackets are open, and the outermost of them.
    depth: usize,
    bracket: &'t str,
    /// What has followed the last number, as long as that may join the next to it.
    gap: Option<Gap>,
    /// Whether the last number was the first of a pair.
    is_mid_pair: bool,
    /// The word that was read last, unless a number or a comma has come since.
    word: &'t str,
    /// The number of the latest item of a list.
    item: usize,
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn axis_of(word: &str) -> Option<Axis> {
    let is_row = is_one_of(word, &["row", "r"]).then_some(Axis::Row);
    is_row.or(is_one_of(word, &["column", "col", "c"]).then_some(Axis::Column))
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str, rest: &'t str, is_final: bool, has_holes: bool) -> Self {
        Self { text, rest, is_final, has_holes, ..Self::default() }
    }

    fn is_digit(&self, c: char) -> bool {
        c.is_ascii_digit() || (c == '_' && self.has_holes)
    }

    fn take(&mut self, length: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn length_of(&self, is_part: impl Fn(char) -> bool) -> usize {
        self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len())
    }

    fn widen_gap(&mut self, change: impl FnOnce(&mut Gap)) {
        self.gap.as_mut().map(change);
    }

    fn end_line(&mut self) {
        // A bracket in a line of prose opens no list.
        if self.line.stray.is_some() && !self.line.has_number {
            self.depth = self.line.depth;
        }
        // Only after a comma inside brackets does a run go on, as JSON is printed.
        self.gap = self.gap.filter(|gap| gap.has_comma && self.depth > 0);
        self.word = if self.depth > 0 { self.word } else { "" };
        self.line = LineSoFar { depth: self.depth, ..LineSoFar::default() };
    }

    fn pass_word(&mut self) {
        let word = self.take(self.length_of(char::is_alphabetic));
        if !is_one_of(word, &WORDS) && axis_of(word).is_none() && !self.is_final {
            self.line.stray.get_or_insert(word);
        }
        (self.word, self.gap, self.line.has_started) = (word, None, true);
    }

    /// Passes one character that is no letter and no digit.
    fn pass_mark(&mut self, c: char) -> Result<(), ReadError> {
        let (from_here, mark) = (self.rest, self.take(c.len_utf8()));
        let digits = self.length_of(|c| c.is_ascii_digit());
        match c {
            '\n' => self.end_line(),
            ',' => {
                self.word = "";
                self.widen_gap(|gap| gap.has_comma = true);
            }
            '|' | '&' => self.widen_gap(|gap| gap.has_bar = true),
            // LaTeX writes spaces so.
            '\\' if self.rest.starts_with([',', ';', '!', ' ']) => self.rest = &self.rest[1..],
            '~' if self.rest.starts_with('~') && !self.rest.starts_with("~~") => {
                self.line.stray.get_or_insert(&from_here[..2]);
            }
            '-' | '−' | '.' if digits > 0 => {
                return Err(unreadable(self.text, &from_here[..mark.len() + digits], NO_MOVE));
            }
            '#' if digits > 0 => (_, self.gap) = (self.take(digits), None),
            '(' | '[' => {
                self.bracket = if self.depth == 0 { mark } else { self.bracket };
                (self.depth, self.gap, self.line.has_started) = (self.depth + 1, None, true);
            }
            ')' | ']' => (self.depth, self.gap) = (self.depth.saturating_sub(1), None),
            _ if c.is_whitespace() => self.widen_gap(|gap| gap.has_space = true),
            _ if MARKUP.contains(c) => self.widen_gap(|gap| gap.has_markup = true),
            _ if c.is_numeric() => return Err(unreadable(self.text, mark, NO_MOVE)),
            _ if self.is_final || c == '\\' || MARKS.contains(c) => self.gap = None,
            _ => (self.line.stray, self.gap) = (self.line.stray.or(Some(mark)), None),
        }
        Ok(())
    }

    /// Passes the punctuation after `digits`, if they number an item of a list: `1.`, `1)` or
    /// `Step 1:`. In the middle of a line, the first two must count on, and have an item after them.
    fn pass_list_number(&mut self, digits: &str) -> bool {
        let after = self.rest.trim_start_matches(['*', '_']);
        let (Ok(number), Some(mark)) = (digits.parse(), after.chars().next()) else { return false };
        let is_inline = || {
            let has_item = !after[1..].trim_start_matches([' ', '*']).starts_with(['\n', '\r']);
            let follows_move = self.gap.is_none() || !self.is_mid_pair;
            number == self.item + 1 && has_item && after.len() > 1 && follows_move
        };
        let is_named = is_one_of(self.word, &WORDS);
        let is_item = match mark {
            _ if self.depth > 0 || axis_of(self.word).is_some() => false,
            ':' => is_named,
            '.' if after[1..].starts_with(|c: char| c.is_ascii_digit()) => false,
            '.' | ')' => !self.line.has_started || is_inline(),
            _ => false,
        };
        if is_item {
            (self.rest, self.item, self.gap, self.word) = (&after[1..], number, None, "");
            self.line.has_started = true;
        }
        is_item
    }

    /// The number that comes next, unless it is a list's.
    fn number(&mut self, follows_letter: bool) -> Result<Option<Number<'t>>, ReadError> {
        let (from_here, digits) = (self.rest, self.take(self.length_of(|c| self.is_digit(c))));
        if self.pass_list_number(digits) {
            return Ok(None);
        }
        let fraction = self.rest.strip_prefix('.').unwrap_or_default();
        let decimals = fraction.find(|c: char| !c.is_ascii_digit()).unwrap_or(fraction.len());
        // numpy prints `1.` for a whole number.
        let has_point = self.rest.starts_with('.') && (decimals > 0 || self.depth > 0);
        let is_whole =
            self.take(if has_point { 1 + decimals } else { 0 }).trim_matches(['.', '0']).is_empty();
        let (word, gap) = (std::mem::take(&mut self.word), self.gap.replace(Gap::default()));
        let axis = axis_of(word);
        let is_in_word =
            axis.is_none() && (follows_letter || self.rest.starts_with(char::is_alphabetic));
        // After `rows`, two numbers are two rows.
        if !is_whole || is_in_word || is_one_of(word, &["rows", "columns", "cols"]) {
            let written = &from_here[..from_here.len() - self.rest.len()];
            return Err(unreadable(self.text, written, NO_MOVE));
        }
        let gap =
            gap.filter(|gap| gap.has_comma || gap.has_bar || (gap.has_space && !gap.has_markup));
        self.is_mid_pair = axis.is_none() && !(gap.is_some() && self.is_mid_pair);
        (self.line.has_number, self.line.has_started) = (true, true);
        Ok(Some(Number { digits, gap, axis }))
    }

    pub fn next(&mut self) -> Result<Option<Number<'t>>, ReadError> {
        let mut follows_letter = false;
        while let Some(c) = self.rest.chars().next() {
            let number = match c {
                _ if self.is_digit(c) => self.number(follows_letter)?,
                _ if c.is_alphabetic() => {
                    self.pass_word();
                    None
                }
                _ => self.pass_mark(c).map(|()| None)?,
            };
            follows_letter = c.is_alphabetic();
            if let Some(stray) = self.line.stray.filter(|_| self.line.has_number) {
                return Err(unreadable(
                    self.text,
                    stray,
                    "stands beside a move, and may change its meaning",
                ));
            } else if number.is_some() {
                return Ok(number);
            }
        }
        self.end_line();
        if self.depth > 0 {
            Err(unreadable(self.text, self.bracket, "is not closed"))
        } else {
            Ok(None)
        }
    }
}
