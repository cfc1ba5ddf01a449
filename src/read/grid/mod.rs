//! Boards written as grids of symbols. This file decides where one board ends and the next begins.
//!
//! Invariant: text is either read the one way that it can be meant, or refused with its place.

mod alphabet;
mod classify;
mod draft;
mod pack;
mod preamble;
mod quick;
mod recover;
mod scan;
mod segment;
mod syntax;

use self::alphabet::{Alphabet, CustomSymbols, Family};
use self::classify::Kind;
use self::draft::Draft;
use self::preamble::{Note, Preamble, Promise};
use self::quick::Quick;
use self::scan::{Miss, Scanner};
use super::flip::{self, Game};
use super::lines::Lines;
use crate::error::{Place, ReadError};
use crate::gf2::Bits;
use crate::puzzle::{Board, Shape};
use crate::text::counted;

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
    pub size: Option<Shape>,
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
    count: Option<Promise>,
    /// Whether the latest board was written in marks, such as `.` and `#`.
    follows_marks: bool,
    binary_lines: usize,
    /// Of the latest board.
    pub title: Option<String>,
    pub first_line: usize,
    /// The start of that line, which may have left the buffer by the time that an error shows it.
    first_text: Vec<u8>,
}

/// How the lines of a board have been spaced so far.
#[derive(Default)]
struct Spacing {
    lines: usize,
    /// How many of them came right after a blank line.
    after_blank: usize,
    is_after_blank: bool,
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
        } else if let Some(Promise { shape, place, .. }) =
            self.count.take().filter(|count| count.shape.rows != self.boards)
        {
            let problem = format!(
                "the first line promises {}, but {} found",
                counted(shape.rows, "board"),
                self.boards
            );
            return Err(place.error(
                problem,
                "correct the number; without blank lines between boards, add --size",
            ));
        }
        item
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
        self.lines.jump_to_blank(length, heading_lines + board.shape.rows);
        Some(board)
    }

    fn read_board(&mut self) -> Result<Option<Item>, ReadError> {
        let ReadOptions { states, size, custom, mode } = self.options;
        let mut draft = Draft::new(Alphabet::new(*states, custom), *states, *size);
        let (mut preamble, mut spacing) = (Preamble::default(), Spacing::default());
        let gathered = self.gather(&mut draft, &mut preamble, &mut spacing);
        self.title = preamble.title.take();
        match gathered {
            Ok(None) => {}
            Ok(Some(game)) => return game.map(|game| Some(Item::Game(game))),
            Err(error) if *mode == Mode::Single => return Err(error),
            Err(error) => return self.recover(spacing.lines).and(Err(error)),
        }
        if draft.is_empty() {
            return preamble.check_alone().map(|()| None);
        }
        self.follows_marks = draft.alphabet.family() == Some(Family::Marks);
        // A board of just that size makes the first line a size line after all.
        self.count.take_if(|count| {
            self.boards == 0 && count.shape == Shape { rows: draft.rows, cols: draft.width }
        });
        preamble.check(&mut draft)?;
        let board = draft.finish().map_err(|(problem, cure)| self.start().error(problem, cure))?;
        Ok(Some(self.cut(board, 0)))
    }

    /// Reads the lines of one board into `draft`, unless it meets a game ID first.
    #[inline]
    fn gather(
        &mut self,
        draft: &mut Draft,
        preamble: &mut Preamble,
        spacing: &mut Spacing,
    ) -> Result<Option<Result<Box<Game>, ReadError>>, ReadError> {
        while !(draft.is_closed && (self.is_mid_line || self.scanner.open.is_empty())) {
            let is_resumed = std::mem::take(&mut self.is_mid_line);
            if !is_resumed && !self.lines.advance()? {
                return self.check_lists_closed().map(|()| None);
            }
            if draft.is_empty() {
                self.first_line = self.lines.number();
                self.first_text.clear();
                self.first_text.extend(self.lines.text().iter().take(200));
            }
            let kind = match if is_resumed { Kind::Cells } else { self.classify(draft)? } {
                Kind::Size(..) if preamble.promise.is_some() => {
                    self.read_cells(Kind::Cells, false, draft, preamble, spacing)?
                }
                kind @ (Kind::Cells | Kind::Hashed) => {
                    self.read_cells(kind, is_resumed, draft, preamble, spacing)?
                }
                kind => kind,
            };
            let is_between_rows = !draft.is_empty() && self.scanner.open.is_empty();
            match kind {
                Kind::Blank if is_between_rows => {
                    let is_sized = self.options.size.is_some()
                        || preamble
                            .promise
                            .as_ref()
                            .is_some_and(|promise| promise.shape.rows > draft.rows);
                    if spacing.lines != spacing.after_blank + 1
                        || (self.options.mode == Mode::Batch && !is_sized)
                    {
                        break;
                    }
                    spacing.is_after_blank = true;
                }
                Kind::Blank => preamble.add_blank(),
                Kind::Comment if draft.is_empty() => {
                    preamble.add_comment(Note::comment(&self.lines))
                }
                Kind::Comment => {
                    Note::comment(&self.lines).check(draft)?;
                    if spacing.is_after_blank {
                        // It heads another board.
                        self.lines.hold();
                        break;
                    }
                }
                Kind::Size(shape, is_lone) => {
                    self.promise(Promise { shape, is_lone, place: self.lines.place(0) }, preamble)
                }
                Kind::GameId => return Ok(Some(flip::read(&mut self.lines).map(Box::new))),
                Kind::Rule | Kind::Cells | Kind::Hashed => {}
            }
        }
        Ok(None)
    }

    fn promise(&mut self, promise: Promise, preamble: &mut Preamble) {
        let may_count = promise.is_lone
            && self.boards == 0
            && self.count.is_none()
            && self.options.mode != Mode::Single;
        *if may_count { &mut self.count } else { &mut preamble.promise } = Some(promise);
    }

    /// Scans a line that may be cells, and says what it turned out to be.
    #[inline]
    fn read_cells(
        &mut self,
        kind: Kind,
        is_resumed: bool,
        draft: &mut Draft,
        preamble: &mut Preamble,
        spacing: &mut Spacing,
    ) -> Result<Kind, ReadError> {
        let (cells, alphabet, depth) = (draft.cells.len(), draft.alphabet, self.scanner.open.len());
        let is_fresh = cells == 0 && depth == 0;
        if !is_resumed {
            self.scanner.at = if is_fresh { syntax::list_prefix(self.lines.text()) } else { 0 };
        }
        match self.scanner.scan(&mut self.lines, draft) {
            Ok(is_mid_line) => self.is_mid_line = is_mid_line,
            Err(Miss::Stranger(_)) if matches!(kind, Kind::Hashed) && self.lines.is_whole() => {
                self.scanner.forget_line(depth);
                draft.rewind(cells, alphabet);
                return Ok(Kind::Comment);
            }
            Err(Miss::Stranger(failure)) if is_fresh => {
                draft.rewind(0, alphabet);
                preamble.add_title(&self.lines, failure, draft)?;
                self.scanner.forget_line(0);
                return Ok(Kind::Rule);
            }
            Err(Miss::Stranger(error) | Miss::Broken(error)) => return Err(error),
        }
        if draft.cells.len() == cells {
            return Ok(if depth == 0 && self.scanner.open.is_empty() {
                Kind::Blank
            } else {
                Kind::Rule
            });
        }
        spacing.lines += 1;
        spacing.after_blank += usize::from(std::mem::take(&mut spacing.is_after_blank));
        if spacing.after_blank > 0 && spacing.lines != spacing.after_blank + 1 {
            let cure = "put blank lines between all rows or none; for several boards, add --batch";
            return Err(self
                .lines
                .place(0)
                .error("there is a blank line between some rows, but not before this one", cure));
        }
        Ok(Kind::Cells)
    }

    fn check_lists_closed(&mut self) -> Result<(), ReadError> {
        match std::mem::take(&mut self.scanner).open.last() {
            None => Ok(()),
            Some(&close) => Err(Place::line(self.lines.number() - 1).error(
                "the file ends inside a list",
                format!("close it with `{}`", char::from(close)),
            )),
        }
    }

    /// The board that starts `done` cells into a stack of boards.
    #[inline]
    fn cut(&mut self, stack: Board, done: usize) -> Item {
        let Some(shape) = self.options.size.filter(|&size| size != stack.shape) else {
            return Item::Board(stack);
        };
        let cells = stack.cells.slice(done, shape.cells());
        let slice = |holes: &Bits| holes.slice(done, shape.cells());
        let holes = stack.holes.as_ref().map(slice).filter(|holes| !holes.is_zero());
        self.stack =
            (done + shape.cells() < stack.cells.len()).then(|| (stack, done + shape.cells()));
        Item::Board(Board { shape, cells, holes })
    }
}
