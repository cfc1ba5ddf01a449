//! Boards written as grids of symbols. This file hands them out one by one.
//!
//! Invariant: text is either read the one way that it can be meant, or refused with its place.

mod alphabet;
mod classify;
mod draft;
mod gather;
mod pack;
mod preamble;
mod quick;
mod recover;
mod scan;
mod segment;
mod syntax;

use self::alphabet::{Alphabet, CustomSymbols, Family};
use self::draft::Draft;
use self::gather::{Gathered, Spacing};
use self::preamble::{Preamble, SizeLine};
use self::quick::Quick;
use self::scan::Scanner;
use super::flip::{self, Game};
use super::lines::Lines;
use crate::puzzle::{Board, Size};
use crate::support::error::{Place, ReadError};
use crate::support::gf2::Bits;
use crate::support::text::counted;

/// How many boards a file may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Single,
    /// Any number, but rows that all stand between blank lines are one board, as in `Single`.
    Several,
    /// Any number, and every blank line ends one.
    Batch,
}

#[derive(Clone, Debug)]
pub(crate) struct ReadOptions {
    pub mode: Mode,
    pub size: Option<Size>,
    pub custom: CustomSymbols,
    pub states: u8,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { mode: Mode::Single, size: None, custom: [None, None], states: 2 }
    }
}

pub(super) enum Item {
    Board(Board),
    Game(Box<Game>),
}

pub(super) struct GridReader<'a> {
    lines: Lines<'a>,
    options: &'a ReadOptions,
    scanner: Scanner,
    /// Whether the last board ended before its line did.
    is_mid_line: bool,
    /// Boards that `--size` cut from one run, and how many cells of it have been handed out.
    stack: Option<(Board, usize)>,
    /// How many boards, good or bad, have been read.
    boards: usize,
    /// A first line that may count the boards, until they bear it out.
    count: Option<SizeLine>,
    /// Whether the latest board was written in marks, such as `.` and `#`.
    follows_marks: bool,
    binary_lines: usize,
    /// Of the latest board.
    pub title: Option<String>,
    pub first_line: usize,
    /// The start of that line, which may have left the buffer by the time that an error shows it.
    first_text: Vec<u8>,
}

impl<'a> GridReader<'a> {
    pub fn new(lines: Lines<'a>, options: &'a ReadOptions) -> Self {
        let scanner = Scanner::default();
        Self {
            lines,
            options,
            scanner,
            is_mid_line: false,
            stack: None,
            boards: 0,
            count: None,
            follows_marks: false,
            binary_lines: 0,
            title: None,
            first_line: 0,
            first_text: Vec::new(),
        }
    }

    #[inline]
    pub fn is_drained(&self) -> bool {
        self.lines.is_drained() && self.stack.is_none() && !self.is_mid_line
    }

    /// The next board. After an error in a batch, reading can go on with the board after it.
    #[inline]
    pub fn next(&mut self) -> Result<Option<Item>, ReadError> {
        let item = match self.stack.take() {
            Some((stack, done)) => Ok(Some(self.cut(stack, done))),
            None => self.read_board(),
        };
        if !matches!(item, Ok(None)) {
            self.boards += 1;
        } else if let Some(SizeLine { size, place, .. }) =
            self.count.take().filter(|count| count.size.rows != self.boards)
        {
            let problem = format!(
                "the first line promises {}, but {} found",
                counted(size.rows, "board"),
                self.boards
            );
            return Err(place.error(
                problem,
                "correct the number; without blank lines between boards, add --size",
            ));
        }
        item
    }

    /// Gives up on grids, before any is read, if the text is a TOML puzzle.
    pub fn take_if_toml(&mut self) -> Result<Option<&mut Lines<'a>>, ReadError> {
        Ok(super::wired::is_toml(&mut self.lines)?.then_some(&mut self.lines))
    }

    /// Where the latest board starts, for an error about it as a whole.
    pub fn start(&self) -> Place {
        Place::new(self.first_line, 0, &self.first_text, 0)
    }

    /// The next board, if it is small and as clean as can be.
    #[inline]
    pub fn next_if_quick(&mut self) -> Option<Board> {
        let ReadOptions {
            mode: Mode::Several | Mode::Batch,
            size: None,
            custom: [None, None],
            states: 2,
        } = self.options
        else {
            return None;
        };
        let is_between_boards = self.boards > 0 && self.scanner.open.is_empty();
        let Quick { board, heading, length } =
            quick::read(self.lines.after_blank().filter(|_| is_between_boards)?)?;
        let heading_lines = usize::from(heading.is_some());
        (self.title, self.first_line) =
            (heading.map(String::from), self.lines.number() + 1 + heading_lines);
        (self.boards, self.follows_marks) = (self.boards + 1, false);
        self.lines.jump_to_blank(length, heading_lines + board.size.rows);
        Some(board)
    }

    fn read_board(&mut self) -> Result<Option<Item>, ReadError> {
        let ReadOptions { states, size, custom, mode } = self.options;
        let mut draft = Draft::new(Alphabet::new(*states, custom), *states, *size);
        let (mut preamble, mut spacing) = (Preamble::default(), Spacing::default());
        let gathered = self.gather(&mut draft, &mut preamble, &mut spacing);
        self.title = preamble.title.take();
        match gathered {
            Ok(Gathered::Rows) => {}
            Ok(Gathered::GameId) => {
                return Ok(Some(Item::Game(Box::new(flip::read(&mut self.lines)?))));
            }
            Err(error) if *mode == Mode::Single => return Err(error),
            Err(error) => return self.recover(spacing.lines).and(Err(error)),
        }
        if draft.is_empty() {
            return preamble.check_alone().map(|()| None);
        }
        self.follows_marks = draft.alphabet.family() == Some(Family::Marks);
        // A board of just that size makes the first line a size line after all.
        self.count.take_if(|count| {
            self.boards == 0 && count.size == Size { rows: draft.rows, cols: draft.width }
        });
        preamble.check(&mut draft)?;
        let board = draft.finish().map_err(|(problem, cure)| self.start().error(problem, cure))?;
        Ok(Some(self.cut(board, 0)))
    }

    /// The board that starts `done` cells into a stack of boards.
    #[inline]
    fn cut(&mut self, stack: Board, done: usize) -> Item {
        let Some(size) = self.options.size.filter(|&size| size != stack.size) else {
            return Item::Board(stack);
        };
        let cells = stack.cells.slice(done, size.cells());
        let slice = |holes: &Bits| holes.slice(done, size.cells());
        let holes = stack.holes.as_ref().map(slice).filter(|holes| !holes.is_zero());
        self.stack =
            (done + size.cells() < stack.cells.len()).then(|| (stack, done + size.cells()));
        Item::Board(Board { size, cells, holes })
    }
}
