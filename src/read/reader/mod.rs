//! One puzzle after another: each through the gate for clean boards, or else the lenient side.

mod documents;

use std::collections::VecDeque;
use std::io::Read;

use itertools::Itertools;

use crate::puzzle::options::RULE_OPTIONS;
use crate::puzzle::{Board, Cube, Goal, Puzzle, Rules, Shape, Size};
use crate::read::entry::Entry;
use crate::read::exact::alphabet::{Family, Notation};
use crate::read::exact::clean::{Found, Gate, Settings};
use crate::read::exact::comment::Title;
use crate::read::exact::rows::{Breaks, CleanRows};
use crate::read::exact::{Document, GraphCount};
use crate::read::lenient::assemble::{About, assemble, notes_on, title_in};
use crate::read::lenient::classify::{Classified, classify};
use crate::read::lenient::count::Waiting;
use crate::read::lenient::frame::{Block, Framer, Stop, above_document};
use crate::read::lenient::grid::as_regular_hex;
use crate::read::lenient::{foreign, title};
use crate::read::lines::{Line, Lines};
use crate::read::note::Note;
use crate::read::options::{Mode, ReadOptions};
use crate::support::error::{Error, Mistake, Place, ReadError};

/// Reads the goal that a line of rules names, under that line's other rules, if there is such a file.
type GoalFiles<'a> = Box<dyn Fn(&str, &Rules) -> Option<Result<Goal, Error>> + Send + 'a>;

/// The puzzles in a file, each with its title and with notes on all that was left out of it.
///
/// Iterate over a batch, or take the [`only`](Self::only) puzzle.
///
/// ```
/// use lightsout::{InputFormat, NoteKind, ReadOptions, Reader, Rules};
///
/// let (rules, mut options) = (Rules::default(), ReadOptions::default());
/// let batch = "# first\nWB\nBW\n\nLevel two\nWW\nWW\n";
/// let entries: Vec<_> = Reader::new(batch.as_bytes(), &rules, &options).collect();
/// assert_eq!((entries[0].title.as_deref(), entries[0].summary()), (Some("first"), None));
/// assert_eq!(entries[1].notes[0].kind, NoteKind::LeftOut);
/// assert_eq!(entries[1].summary().unwrap(), r#"read a 2x2 board; left out line 5, "Level two""#);
///
/// (options.format, options.size) = (Some(InputFormat::Cells), Some((2, 3)));
/// let entry = Reader::from_text("(1, 1), (2, 3)", &rules, &options).only();
/// assert_eq!(entry.puzzle?.to_string(), "WBB\nBBW\n");
/// # Ok::<(), lightsout::Error>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    options: ReadOptions,
    goal_files: GoalFiles<'a>,
    /// The caller's rules, which win over the file's.
    given: Rules,
    /// The caller's rules and the file's together. Every board below a bad line of rules is an error.
    rules: Result<Rules, ReadError>,
    notation: Notation,
    /// The rows of the last clean board.
    run: CleanRows,
    framer: Framer,
    /// Boards that a size cuts from one run of cells, and how many cells have been handed out.
    stack: Option<(Board, usize)>,
    /// What is left of a list of JSON objects.
    objects: VecDeque<Line>,
    graph_count: GraphCount,
    waiting: Waiting,
    /// Where the latest puzzle starts.
    start: Line,
    closing_notes: Vec<Note>,
    is_finished: bool,
}

impl Iterator for Reader<'_> {
    type Item = Entry;

    /// A file without any puzzle is an error, once.
    #[inline(always)]
    fn next(&mut self) -> Option<Entry> {
        // Most batches have no count, and each move of an entry would slow them.
        if !self.waits_for_count()
            && !self.is_finished
            && let Some(entry) = self.read_clean(&mut Title::default())
        {
            self.framer.boards += 1;
            return Some(entry);
        }
        self.next_in_turn()
    }
}

impl<'a> Reader<'a> {
    /// Makes a reader, which reads nothing yet. The `rules` win over any that the file gives.
    pub fn new(source: impl Read + Send + 'a, rules: &Rules, options: &ReadOptions) -> Self {
        Self::of_lines(Lines::decode(source), rules, options)
    }

    /// As [`new`](Self::new), but with nothing to decode, which spares a program the decoder's tables.
    pub fn from_text(text: &'a str, rules: &Rules, options: &ReadOptions) -> Self {
        Self::of_lines(Lines::of_text(text), rules, options)
    }

    fn of_lines(lines: Lines<'a>, rules: &Rules, options: &ReadOptions) -> Self {
        let notation = Notation::new(rules, options);
        Self {
            lines,
            options: options.clone(),
            goal_files: Box::new(|_, _| None),
            given: rules.clone(),
            rules: Ok(rules.clone()),
            run: CleanRows::new(&notation),
            notation,
            framer: Framer::default(),
            stack: None,
            objects: VecDeque::new(),
            graph_count: GraphCount::default(),
            waiting: Waiting::default(),
            start: Line::default(),
            closing_notes: Vec::new(),
            is_finished: false,
        }
    }

    /// Lets a `# rules:` line name a file as its goal.
    pub(crate) fn with_goal_files(self, goal_files: GoalFiles<'a>) -> Self {
        Self { goal_files, ..self }
    }

    /// The one puzzle in the file. A second is an error.
    pub fn only(mut self) -> Entry {
        self.options.mode = Mode::Single;
        let mut entry = self.next().unwrap_or_else(|| Entry::failed(no_board(), 0));
        if let Some(second) = entry.puzzle.is_ok().then(|| self.next()).flatten() {
            let error = self.start.error("a second board starts here", "keep one board");
            entry.puzzle = match second.puzzle {
                Err(Error::Read(bad)) if self.framer.has_size_lines => {
                    let problem =
                        "these numbers below the board are no part of it, and no second board";
                    Err(Place::line(bad.line().unwrap_or(second.line))
                        .error(problem, "remove them")
                        .into())
                }
                second => second.and(Err(error.of_kind(Mistake::SecondBoard).into())),
            };
        }
        entry.notes.append(&mut self.closing_notes);
        entry
    }

    /// The notes on what follows the last puzzle, once iteration has ended.
    pub fn closing_notes(&self) -> &[Note] {
        &self.closing_notes
    }

    /// The next puzzle that is not clean, or that a count holds back.
    fn next_in_turn(&mut self) -> Option<Entry> {
        loop {
            let are_promised = || {
                self.framer.count.as_ref().is_some_and(|count| count.size.rows > self.framer.boards)
            };
            if !self.waiting.is_empty()
                && let Some(entry) = self.waiting.release(are_promised())
            {
                return Some(entry);
            }
            if self.is_finished {
                return None;
            }
            let clean = self.waits_for_count().then(|| self.read_clean(&mut Title::default()));
            let Some(entry) = clean.flatten().or_else(|| self.read()) else {
                self.finish();
                continue;
            };
            self.framer.boards += 1;
            if !self.waits_for_count() {
                return Some(entry);
            }
            self.waiting.push(entry, self.framer.is_open_ended);
        }
    }

    #[inline]
    fn waits_for_count(&self) -> bool {
        self.framer.count.is_some() || !self.waiting.is_empty()
    }

    /// Whether the next puzzle may have to be waited for.
    #[inline]
    pub(crate) fn is_drained(&self) -> bool {
        self.lines.is_drained() && self.is_between_boards() && self.waiting.is_empty()
    }

    #[inline]
    fn is_between_boards(&self) -> bool {
        self.framer.is_between_boards() && self.stack.is_none() && self.objects.is_empty()
    }

    fn finish(&mut self) {
        self.is_finished = true;
        let (count, boards) = (self.framer.count.take(), self.framer.boards);
        let miscount = count.and_then(|count| self.waiting.settle(&count, boards));
        if let Some(error) = miscount.or_else(|| (boards == 0).then(no_board)) {
            let error = foreign::recognise(&self.lines.opening).unwrap_or(error);
            self.waiting.push(Entry::failed(error, 1), false);
        }
    }

    /// The next board, if it is clean. `title` is that of the comments which have been passed.
    #[inline(always)]
    fn read_clean(&mut self, title: &mut Title) -> Option<Entry> {
        if !self.is_between_boards()
            || self.named_format().is_some()
            || self.notation.shape == Shape::Hex
        {
            return None;
        }
        let rules = self.rules.as_ref().ok()?;
        let settings = settings(&self.notation, self.options.mode, self.size().ok()?, &self.framer);
        let (mut cursor, notation) = (self.lines.cursor(), &self.notation);
        let may_be_prose = cursor.bytes().first().is_some_and(|&first| !self.run.is_cell(first));
        let prose = may_be_prose.then(|| title::pass(&mut cursor, notation)).flatten();
        prose.iter().for_each(|line| title.pass_prose(&line.text));
        let (mut gate, run) = (Gate::new(cursor, settings, title), &mut self.run);
        let found =
            gate.read(run, |run| prose.as_ref().is_none_or(|it| title::fits(it, run, notation)));
        let (title, mut notes) = (gate.title.text.take(), gate.notes);
        if let Some(line) = prose {
            notes.insert(0, Note::left_out(&line));
        }
        match found {
            Found::Nothing => return None,
            Found::Rows => return self.read_on(title, notes),
            Found::Board => {}
        }
        let (framer, line) = (&mut self.framer, run.line);
        framer.has_size_lines = framer.count_as_size(run.size).is_some();
        framer.follows_marks = run.alphabet.family == Some(Family::Marks) || notation.claims("#");
        framer.is_open_ended =
            run.breaks == Breaks::Lines && settings.size.is_none() && !framer.has_size_lines;
        let puzzle = match run.cells.take_board(run.size) {
            Ok(board) => rules.apply(board),
            Err(error) => Err(error),
        };
        self.start.number = line;
        self.start.text.clear();
        if self.options.field.is_some() {
            notes.extend(self.unused_options(false, true));
        }
        Some(Entry { puzzle, title, line, notes, object: None })
    }

    /// Has the lenient side go on from the rows that the gate could not give back.
    #[cold]
    fn read_on(&mut self, title: Option<String>, mut notes: Vec<Note>) -> Option<Entry> {
        let run = std::mem::replace(&mut self.run, CleanRows::new(&self.notation));
        self.framer.pending.push_back(Classified::of_run(run, &self.notation));
        let mut entry = self.read()?;
        notes.append(&mut entry.notes);
        Some(Entry { title, notes, ..entry })
    }

    /// The format that the next puzzle is known to be in.
    #[inline]
    fn named_format(&self) -> Option<Document> {
        let is_toml = self.options.is_toml && self.framer.boards == 0;
        self.options.format.map(Document::Named).or(is_toml.then_some(Document::Toml))
    }

    fn read(&mut self) -> Option<Entry> {
        let mut about = About::default();
        self.framer.is_open_ended = false;
        let found = match (self.stack.take(), self.objects.pop_front()) {
            (Some((stack, done)), _) => {
                about.start = self.start.clone();
                Some(self.cut(stack, done, &about.start))
            }
            (_, Some(object)) => Some(self.read_object(object, &mut about)),
            _ => self.find(&mut about),
        };
        let mut puzzle = self.lines.failure.take().map(|failure| Err(failure.into())).or(found)?;
        if matches!(puzzle, Err(Error::Read(_)))
            && self.framer.boards == 0
            && self.options.format.is_none()
            && let Some(better) = foreign::recognise(&self.lines.opening)
            && !(about.is_toml && better.mistake() == Mistake::EdgeList)
        {
            puzzle = Err(better.into());
            self.is_finished = true;
        }
        let About { title, start, mut notes, object, .. } = about;
        notes.retain(|_| puzzle.is_ok());
        self.start = start;
        Some(Entry { puzzle, title, line: self.start.number, notes, object })
    }

    fn rules(&self) -> Result<&Rules, Error> {
        self.rules.as_ref().map_err(|error| error.clone().into())
    }

    /// The size that the user gave, in cells. A hexagon has none.
    fn size(&self) -> Result<Option<Size>, Error> {
        let size = self.options.size.map(|(rows, cols)| Size::new(rows, cols)).transpose()?;
        Ok(match self.notation.shape {
            Shape::Hex => None,
            Shape::Cube => size.map(|size| {
                if size.rows == size.cols { Cube { side: size.rows }.size() } else { size }
            }),
            _ => size,
        })
    }

    fn find(&mut self, about: &mut About) -> Option<Result<Puzzle, Error>> {
        let (mut block, mut unused_rules) = (Block::default(), None);
        loop {
            let size = match self.size() {
                Ok(size) => size,
                Err(error) => return (self.framer.boards == 0).then_some(Err(error)),
            };
            let settings = settings(&self.notation, self.options.mode, size, &self.framer);
            let format = self.named_format();
            let stop = match format {
                Some(document) => {
                    above_document(document, &mut block, &mut self.lines, &self.notation)
                }
                None => self.framer.gather(&mut block, &mut self.lines, settings),
            };
            // With nothing below it, a long number is more likely a mistyped row than a size.
            let number = block
                .size_line
                .take_if(|size| matches!(stop, Stop::End) && size.is_lone && size.size.rows > 99);
            block.lines.extend(number.map(|number| classify(number.line, &self.notation)));
            let is_bad_board = if self.framer.boards == 0 {
                block.has_text()
            } else {
                block.is_bad_board(self.options.mode != Mode::Single)
            };
            match stop {
                _ if self.lines.failure.is_some() && !matches!(stop, Stop::Document(_)) => {
                    return None;
                }
                Stop::Rules(line, start) => {
                    let error =
                        line.error("no board follows this line of rules", "put it above the board");
                    unused_rules = Some(error).filter(|_| self.framer.boards > 0);
                    self.adopt_rules(&line, start);
                }
                Stop::Count => {}
                Stop::Document(document) => {
                    about.title = title_in(block.lines.iter()).text.filter(|_| format.is_none());
                    about.notes.extend(notes_on(&block.lines));
                    about.notes.extend(block.size_line.map(|size| Note::left_out(&size.line)));
                    return Some(self.read_document(document, about));
                }
                Stop::End if !is_bad_board => {
                    self.closing_notes.extend(notes_on(&block.lines));
                    let unused_size = block.size_line.map(|size| {
                        size.line.error("no board follows this size line", "put it above the board")
                    });
                    return unused_size.or(unused_rules).map(|error| Err(error.into()));
                }
                Stop::Board | Stop::End => {
                    let board = assemble(block, &mut self.framer, settings, about);
                    about.notes.extend(self.unused_options(false, true));
                    let board = self.rules().and(board);
                    return Some(board.and_then(|board| self.cut(board, 0, &about.start)));
                }
            }
            if block.has_only_comments()
                && let Some(entry) = self.read_clean(&mut title_in(block.lines.iter()))
            {
                (about.title, about.start) = (entry.title, self.start.clone());
                about.notes.extend(notes_on(&block.lines).chain(entry.notes));
                return Some(entry.puzzle);
            }
        }
    }

    fn adopt_rules(&mut self, line: &Line, start: usize) {
        // A spreadsheet pads the line to the width of its sheet, but `;` may be a symbol too.
        let text = &line.text[start..];
        let ends_in_symbol = text.ends_with(",;") || text.ends_with("--goal ;");
        let text = if ends_in_symbol { text } else { text.trim_end_matches([',', ';', '\t']) };
        let own = Rules::parse_line(text, &self.goal_files).map_err(|bad| {
            let options = RULE_OPTIONS.iter().map(|option| format!("--{}", option.name)).join(", ");
            let help = format!("a line of rules takes these, as the command line does: {options}");
            let problem = bad.error.to_string();
            line.place_of(bad.word).error(problem.lines().next().unwrap_or_default(), help)
        });
        self.rules = own.map(|own| self.given.or(own));
        self.notation = Notation::new(self.rules.as_ref().unwrap_or(&self.given), &self.options);
        self.run = CleanRows::new(&self.notation);
    }

    /// The puzzle that starts `done` cells into a stack of boards.
    fn cut(&mut self, mut board: Board, done: usize, start: &Line) -> Result<Puzzle, Error> {
        if let Some(side) = self.options.size.filter(|_| board.hex.is_some()) {
            board = as_regular_hex(board, side, self.notation.states, start)?;
        } else if let Some(size) = self.size()?.filter(|&size| size != board.size) {
            let (first, done) = (board.slice(done, size), done + size.cells());
            self.stack = Some((std::mem::replace(&mut board, first), done))
                .filter(|(stack, _)| done < stack.cells.len());
        }
        self.rules()?.apply(board)
    }
}

#[inline]
fn settings<'a>(
    notation: &'a Notation,
    mode: Mode,
    size: Option<Size>,
    framer: &Framer,
) -> Settings<'a> {
    let is_first = framer.boards == 0 && framer.count.is_none();
    Settings { notation, mode, size, is_first, follows_marks: framer.follows_marks }
}

fn no_board() -> ReadError {
    ReadError::unplaced(
        "no board found",
        "write one row on each line, with B for dark and W for lit",
    )
}
