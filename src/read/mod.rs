//! Bytes to puzzles, or to an error with its place.
//!
//! Invariant: no input causes a panic, and memory is bounded by the packed size of one board.

mod flip;
mod grid;
mod lines;
mod moves;
mod wired;

use std::io::Read;
use std::str::FromStr;

pub(crate) use self::flip::is_game_id;
use self::grid::{GridReader, Item};
pub(crate) use self::grid::{Mode, ReadOptions};
use self::lines::Lines;
pub(crate) use self::moves::Moves;
use crate::puzzle::{Puzzle, Reach, Rules, Size, Target};
use crate::support::error::{Error, Place, ReadError};

/// The longest TOML puzzle.
const MAX_TOML_BYTES: usize = 1 << 24;

/// The puzzles in one file of boards or game IDs.
pub(crate) struct Reader<'a> {
    grids: GridReader<'a>,
    options: &'a ReadOptions,
    rules: &'a Rules,
    is_first: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + Send + 'a, options: &'a ReadOptions, rules: &'a Rules) -> Self {
        Self { grids: GridReader::new(Lines::new(source), options), options, rules, is_first: true }
    }

    /// The next puzzle. A file without any is an error, once.
    #[inline]
    pub fn next(&mut self) -> Result<Option<Puzzle>, Error> {
        if let Some(board) = self.grids.next_if_quick() {
            return self.rules.apply(board).map(Some);
        }
        match self.next_item()? {
            Some(item) => self.complete(item).map(Some),
            None => Ok(None),
        }
    }

    /// Takes the title of the latest puzzle.
    #[inline]
    pub fn title(&mut self) -> Option<String> {
        self.grids.title.take()
    }

    /// The line on which the latest puzzle starts.
    pub fn line(&self) -> usize {
        self.grids.first_line
    }

    /// Whether the next puzzle may have to be waited for.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.grids.is_drained()
    }

    /// The one puzzle in the file, and its title.
    pub fn only(mut self) -> Result<(Puzzle, Option<String>), Error> {
        let (item, title) = self.only_item()?;
        Ok((self.complete(item)?, title))
    }

    /// As `only`, but it also knows a TOML puzzle by its content, for input that has no file name.
    pub fn only_or_wired(mut self) -> Result<(Puzzle, Option<String>), Error> {
        match self.grids.take_if_toml()? {
            Some(lines) => Ok((wired_from(lines, self.rules)?, None)),
            None => self.only(),
        }
    }

    #[inline]
    fn next_item(&mut self) -> Result<Option<Item>, ReadError> {
        match (std::mem::take(&mut self.is_first), self.grids.next()?) {
            (true, None) => Err(ReadError::unplaced(
                "no board found",
                "write one row on each line, with B for dark and W for lit",
            )),
            (_, item) => Ok(item),
        }
    }

    fn only_item(&mut self) -> Result<(Item, Option<String>), ReadError> {
        let (item, title) = (self.next_item()?.expect("a first board or an error"), self.title());
        match self.next_item()? {
            None => Ok((item, title)),
            Some(_) => Err(self.grids.start().error(
                "a second board starts here",
                "keep one board, or solve them all with --batch",
            )),
        }
    }

    #[inline]
    fn complete(&self, item: Item) -> Result<Puzzle, Error> {
        match item {
            Item::Board(board) => self.rules.apply(board),
            Item::Game(game) if self.options.size.is_some_and(|size| size != game.size) => {
                Err(Error::Invalid(format!(
                    "this game ID has the size {}; leave out --size",
                    game.size
                )))
            }
            Item::Game(game) => {
                self.rules.apply_wired(game.reach, game.size, 2, game.lights, Target::All(0))
            }
        }
    }
}

/// A whole text file, with its line breaks as `\n`.
fn read_document(lines: &mut Lines, limit: usize) -> Result<String, ReadError> {
    let mut text = Vec::new();
    while lines.advance()? {
        let start = text.len();
        lines.consume_line(|piece| text.extend_from_slice(piece))?;
        let line = &text[start..];
        if let Some(at) = line
            .iter()
            .position(|&byte| byte == 0)
            .or(str::from_utf8(line).err().map(|error| error.valid_up_to()))
        {
            return Err(Place::new(lines.number(), 0, line, at)
                .error("this is not text", "give a text file, saved as UTF-8"));
        }
        if text.len() > limit {
            return Err(ReadError::unplaced(
                format!("the file is longer than {limit} bytes"),
                "check that it is the right file",
            ));
        }
        text.push(b'\n');
    }
    Ok(String::from_utf8(text).expect("every line was checked"))
}

/// A puzzle with its own wiring, from TOML.
pub(crate) fn read_wired(source: impl Read + Send, rules: &Rules) -> Result<Puzzle, Error> {
    wired_from(&mut Lines::new(source), rules)
}

fn wired_from(lines: &mut Lines, rules: &Rules) -> Result<Puzzle, Error> {
    let wired::Wired { states, lights, goal, buttons } =
        wired::parse(&read_document(lines, MAX_TOML_BYTES)?)?;
    rules.apply_wired(Reach::Named(buttons), Size::new(1, lights.len())?, states, lights, goal)
}

/// Moves to replay on `puzzle`.
pub(crate) fn read_moves(source: impl Read + Send, puzzle: &Puzzle) -> Result<Moves, Error> {
    // Room to list every press that a solution can have, and then some.
    let limit =
        (puzzle.buttons().saturating_mul(16 * usize::from(puzzle.states))).clamp(1 << 24, 1 << 30);
    Ok(moves::parse(&read_document(&mut Lines::new(source), limit)?, puzzle)?)
}

impl Puzzle {
    /// Reads one board under `rules`, in any spelling that the command line takes.
    ///
    /// ```
    /// use lightsout::{Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::from_text(&Rules::default().with_states(3)?, "[[1, 0], [0, 1]]")?;
    /// assert_eq!((puzzle.states(), puzzle.to_string().as_str()), (3, "10\n01\n"));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not exactly one board, or the rules do not fit it.
    pub fn from_text(rules: &Rules, text: &str) -> Result<Self, Error> {
        let options = ReadOptions { states: rules.states(), ..ReadOptions::default() };
        Ok(Reader::new(text.as_bytes(), &options, rules).only_or_wired()?.0)
    }

    /// Reads one board, in any spelling that the command line takes, or a game ID of Flip.
    ///
    /// # Errors
    /// If reading fails, or the text is not exactly one board.
    pub fn read(source: impl Read + Send) -> Result<Self, Error> {
        let read = Reader::new(source, &ReadOptions::default(), &Rules::default()).only();
        read.map(|(puzzle, _)| puzzle).map_err(Error::with_limit_as_text)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
