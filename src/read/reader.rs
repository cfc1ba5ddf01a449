//! Runs the stages, for one puzzle after another.
//!
//! Invariant: after an error, reading goes on with the next puzzle.

use std::io::Read;

use super::decode::{Alphabet, Draft, Notation};
use super::dialect::graph::{Graph, GraphFormat};
use super::dialect::quick::{self, Quick};
use super::dialect::{Document, List, Splitter, flip, foreign, graph, json, level, machine, toml};
use super::frame::count::Held;
use super::frame::{Frame, Framed, History};
use super::lines::{Line, Lines};
use super::trim::{Preamble, Start, likeness, rules_line, spaces};
use super::{Entry, Mode, Note, ReadOptions, Reading};
use crate::puzzle::{Board, Cube, Hex, Puzzle, Reach, Rules, Shape, Size, Target};
use crate::support::error::{Error, Mistake, Place, ReadError, Refusal};
use crate::support::text::quoted;

const MAX_TOML_BYTES: usize = 1 << 24;

/// The puzzles in one file.
pub(crate) struct Reader<'a> {
    lines: Lines<'a>,
    /// Their size is one of cells, which for a hexagon or a cube depends on `size`.
    options: ReadOptions,
    /// As the user gave it.
    size: Option<Size>,
    /// The caller's rules, which win over the file's.
    given: &'a Rules,
    /// Both together. Every board below a bad line of rules is an error.
    rules: Result<Rules, ReadError>,
    notation: Notation,
    history: History,
    /// A list of boards that is still open.
    list: Option<List>,
    /// Boards that a size cuts from one run of cells, and how many cells have been handed out.
    stack: Option<(Board, usize)>,
    held: Held,
    /// The number of the latest puzzle's first line, and how that starts.
    start: (usize, Vec<u8>),
    is_finished: bool,
}

/// A puzzle or a mistake, before it is an `Entry`.
struct Found {
    puzzle: Result<Puzzle, Error>,
    note: Option<Note>,
    may_be_two: bool,
}

impl<E: Into<Error>> From<Result<Puzzle, E>> for Found {
    fn from(puzzle: Result<Puzzle, E>) -> Self {
        Self { puzzle: puzzle.map_err(Into::into), note: None, may_be_two: false }
    }
}

impl Iterator for Reader<'_> {
    type Item = Entry;

    /// A file without any puzzle is an error, once.
    #[inline]
    fn next(&mut self) -> Option<Entry> {
        loop {
            if !self.held.is_empty() {
                let is_open = self
                    .history
                    .count
                    .as_ref()
                    .is_some_and(|count| count.size.rows > self.history.boards);
                if let Some(entry) = self.held.release(is_open) {
                    return Some(entry);
                }
            }
            if self.is_finished {
                return None;
            }
            let Some((entry, may_be_two)) = self.read_quickly().or_else(|| self.read()) else {
                self.finish();
                continue;
            };
            self.history.boards += 1;
            if self.history.count.is_none() && self.held.is_empty() {
                return Some(entry);
            }
            self.held.push(entry, may_be_two);
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + Send + 'a, options: ReadOptions, rules: &'a Rules) -> Self {
        let mut reader = Self {
            size: options.size,
            lines: Lines::new(source),
            notation: Notation::new(rules, &options.named),
            options,
            given: rules,
            rules: Ok(rules.clone()),
            history: History::default(),
            list: None,
            stack: None,
            held: Held::default(),
            start: (1, Vec::new()),
            is_finished: false,
        };
        reader.adopt(Ok(rules.clone()));
        reader
    }

    fn adopt(&mut self, rules: Result<Rules, ReadError>) {
        self.notation = Notation::new(rules.as_ref().unwrap_or(self.given), &self.options.named);
        self.options.size = match self.notation.shape {
            Shape::Hex => None,
            Shape::Cube => self.size.map(|size| {
                if size.rows == size.cols { Cube { side: size.rows }.size() } else { size }
            }),
            _ => self.size,
        };
        self.rules = rules;
    }

    /// The one puzzle in the file.
    pub fn only(mut self) -> Entry {
        let mut entry = self.next().expect("even an empty file has an entry");
        if let Some(second) = entry.puzzle.is_ok().then(|| self.next()).flatten() {
            let error = self.place().error("a second board starts here", "keep one board");
            entry.puzzle = second.puzzle.and(Err(error.of_kind(Mistake::SecondBoard).into()));
        }
        entry
    }

    /// Whether the next puzzle may have to be waited for.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.lines.is_drained() && self.stack.is_none() && self.held.is_empty()
    }

    fn place(&self) -> Place {
        Place::new(self.start.0, 0, &self.start.1, 0)
    }

    fn finish(&mut self) {
        self.is_finished = true;
        let no_board = || {
            ReadError::unplaced(
                "no board found",
                "write one row on each line, with B for dark and W for lit",
            )
        };
        let miscount = self
            .history
            .count
            .take()
            .and_then(|count| self.held.settle(count, self.history.boards));
        if let Some(error) = miscount.or_else(|| (self.history.boards == 0).then(no_board)) {
            let error = foreign::recognise(&self.lines.opening).unwrap_or(error);
            self.held
                .push(Entry { puzzle: Err(error.into()), title: None, line: 1, note: None }, false);
        }
    }

    /// The next board, if it is small and as clean as can be.
    #[inline]
    fn read_quickly(&mut self) -> Option<(Entry, bool)> {
        let is_plain = self.notation.states == 2
            && self.notation.shape != Shape::Hex
            && self.options.graph.is_none()
            && self.notation.named.is_empty()
            && self.options.size.is_none();
        let is_between_boards =
            self.history.boards > 0 && self.list.is_none() && self.options.mode != Mode::Single;
        let rules = self.rules.as_ref().ok().filter(|_| is_plain && is_between_boards)?;
        let (text, first_line) = self.lines.unsplit()?;
        let Quick { board, heading, is_in_marks, length, lines } = quick::read(text)?;
        let (line, title) =
            (first_line + usize::from(heading.is_some()), heading.map(String::from));
        self.lines.jump(length, lines);
        (self.history.follows_marks, self.history.has_size_lines) = (is_in_marks, false);
        let may_be_two = lines > board.size.rows;
        Some((Entry { puzzle: rules.apply(board), title, line, note: None }, may_be_two))
    }

    /// The next entry, and whether it may be two boards run together.
    fn read(&mut self) -> Option<(Entry, bool)> {
        let mut title = None;
        let found = match self.stack.take() {
            Some((stack, done)) => Some(self.cut(stack, done).into()),
            None => self.find(&mut title),
        };
        let failure = self.lines.failure.take().map(|failure| Err::<_, ReadError>(failure).into());
        let Found { mut puzzle, note, may_be_two } = failure.or(found)?;
        if matches!(puzzle, Err(Error::Read(_)))
            && self.history.boards == 0
            && self.options.graph.is_none()
            && let Some(better) = foreign::recognise(&self.lines.opening)
        {
            puzzle = Err(better.into());
            self.is_finished = true;
        }
        Some((Entry { puzzle, title, line: self.start.0, note: note.map(Box::new) }, may_be_two))
    }

    fn find(&mut self, title: &mut Option<String>) -> Option<Found> {
        let (mut preamble, mut unused_rules) = (Preamble::default(), None);
        loop {
            let start = match (&self.list, self.options.graph) {
                (Some(_), _) => Start::Rows,
                (_, Some(format)) => graph::start(format, &mut self.lines),
                _ if self.options.is_toml
                    && self.history.boards == 0
                    && rules_line::options_in(self.lines.current().text).is_none() =>
                {
                    Start::Document(Document::Toml)
                }
                _ => preamble.trim(
                    &mut self.lines,
                    Alphabet::new(&self.notation),
                    &self.options,
                    &mut self.history,
                ),
            };
            let line = self.lines.current();
            self.start.0 = line.number;
            self.start.1.clear();
            self.start.1.extend(&line.text[..line.text.len().min(400)]);
            title.clone_from(&preamble.titles.name);
            match start {
                Start::End => return unused_rules.map(|error| Err::<_, ReadError>(error).into()),
                Start::Stray(error) => return Some(Err(error).into()),
                Start::Document(document) => {
                    let mut note = None;
                    let puzzle = self.read_document(document, title, &mut note);
                    return Some(Found { puzzle, note, may_be_two: false });
                }
                Start::Rules => {
                    let unused = || {
                        line.place(0)
                            .error("no board follows this line of rules", "put it above the board")
                    };
                    unused_rules = Some(unused()).filter(|_| self.history.boards > 0);
                    let own = rules_line::parse(line, self.options.goal_files.as_deref());
                    self.adopt(own.map(|own| self.given.or(own)));
                    self.lines.skip_line();
                }
                Start::Rows => match self.read_rows(std::mem::take(&mut preamble)) {
                    Ok(None) => {}
                    Ok(Some(Framed { board, note, may_be_two })) => {
                        return Some(Found { puzzle: self.cut(board, 0), note, may_be_two });
                    }
                    Err(error) => {
                        return Some(Err(self.rules.clone().err().unwrap_or(error)).into());
                    }
                },
            }
        }
    }

    #[inline]
    fn read_rows(&mut self, preamble: Preamble) -> Result<Option<Framed>, ReadError> {
        let alphabet = Alphabet::new(&self.notation);
        let start = Line { text: &self.start.1, number: self.start.0, ..Line::default() };
        let mut draft = Draft::new(alphabet, self.options.size);
        draft.mistake =
            preamble.titles.mistaken(alphabet).or_else(|| spaces::decimal_commas(&mut self.lines));
        let (fields, rows) = preamble.empty_rows;
        for _ in 0..rows {
            (0..fields).for_each(|_| draft.empty_field());
            draft.end_row(start, 0);
        }
        let splitter = match self.list.take() {
            Some(list) => Splitter::List(list),
            None if preamble.labels.are_present() => Splitter::Delimited(Default::default()),
            None => Splitter::sniff(self.lines.current(), alphabet),
        };
        let mut frame = Frame {
            options: &self.options,
            history: &mut self.history,
            preamble,
            splitter,
            draft,
            start,
            spacing: Default::default(),
        };
        frame.gather(&mut self.lines);
        let framed;
        (framed, self.list) = frame.finish();
        framed.map_err(|error| likeness::blame_first_cell(error, start, alphabet))
    }

    /// The board that starts `done` cells into a stack of boards.
    #[inline]
    fn cut(&mut self, stack: Board, done: usize) -> Result<Puzzle, Error> {
        let rules = self.rules.as_ref().map_err(Clone::clone)?;
        if let Some(size) = self.size.filter(|_| stack.hex.is_some()) {
            return rules.apply(self.as_regular_hex(stack, size)?);
        }
        let Some(size) = self.options.size.filter(|&size| size != stack.size) else {
            return rules.apply(stack);
        };
        let board = stack.slice(done, size);
        self.stack =
            (done + size.cells() < stack.cells.len()).then(|| (stack, done + size.cells()));
        rules.apply(board)
    }

    /// The hexagon of this side, which `board` must be, or must be a flat run of the cells of.
    fn as_regular_hex(&self, board: Board, side: Size) -> Result<Board, Error> {
        let hex = Hex::regular(
            Some(side.rows).filter(|&rows| rows == side.cols).ok_or(Refusal::SizeIsSide)?,
        );
        let cells = hex.lengths.iter().sum();
        if board.size == (Size { rows: 1, cols: cells }) {
            return Board::of_hex(hex, self.notation.states, board.values());
        }
        let problem =
            || format!("this is not the hexagon of side {}, which has {cells} cells", side.rows);
        (board.hex.as_deref() == Some(&hex))
            .then_some(board)
            .ok_or_else(|| self.place().error(problem(), "correct the board, or the size").into())
    }

    fn read_document(
        &mut self,
        document: Document,
        title: &mut Option<String>,
        note: &mut Option<Note>,
    ) -> Result<Puzzle, Error> {
        match document {
            Document::GameId => {
                let game = flip::read(&mut self.lines)?;
                if self.options.size.is_some_and(|size| size != game.size) {
                    let problem = format!("this game ID has the size {}", game.size);
                    return Err(self.place().error(problem, "give no other size").into());
                }
                self.rules.clone()?.apply_wired(
                    game.reach,
                    game.size,
                    2,
                    game.lights,
                    Target::All(0),
                )
            }
            Document::Machine => {
                let (lights, buttons) = machine::read(&mut self.lines)?;
                Puzzle::from_wiring(&self.rules.clone()?, &lights, buttons)
            }
            Document::Graph(format) => {
                let Graph { names, edges, has_counts } = graph::read(format, &mut self.lines)
                    .inspect_err(|_| self.is_finished = format != GraphFormat::Graph6)?;
                let size = Size { rows: 1, cols: names.len() };
                *note = has_counts.then(|| Note {
                    size,
                    reading: Reading { with_counts: true, ..Reading::default() },
                });
                Puzzle::from_graph(&self.rules.clone()?, names, edges)
            }
            Document::Toml => {
                let text = self
                    .lines
                    .take_document(MAX_TOML_BYTES)
                    .inspect_err(|_| self.is_finished = true)?;
                let toml::Wired { states, lights, goal, buttons } = toml::parse(&text)?;
                self.rules.clone()?.apply_wired(
                    Reach::Named(buttons),
                    Size::new(1, lights.len())?,
                    states,
                    lights,
                    goal,
                )
            }
            Document::JsonObject => {
                let object = json::read(&mut self.lines)?;
                if level::is_level(&object) {
                    *title = object.fields.get("level").map(|level| format!("level {level}"));
                    return level::read(&object, self.given);
                }
                let (name, text) =
                    object.board(Alphabet::new(&self.notation), self.options.size.is_some())?;
                let options = ReadOptions { mode: Mode::Single, ..self.options.clone() };
                let rules = self.rules.clone()?;
                let puzzle = Reader::new(text.as_bytes(), options, &rules).only().puzzle;
                puzzle.map_err(|error| match error {
                    Error::Read(error) => error
                        .moved_to(object.place.clone(), &format!("in the field {}: ", quoted(name)))
                        .into(),
                    other => other,
                })
            }
        }
    }
}
