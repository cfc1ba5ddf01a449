//! From a command-line argument to its puzzles: a file, `-`, or a game ID itself.
//!
//! Every error from here starts with the name of what was being read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::advice::{self, InputOptions};
use super::exit::{Failure, note_line, print_to_stderr};
use super::notes::{Tally, reading_note};
use crate::puzzle::{Goal, MAX_STATES, Numbered, Puzzle, Rules, Size};
use crate::read::{self, Entry, InputFormat, Moves, ReadOptions, Reader};
use crate::support::error::Error;
use crate::support::text::printable;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

#[derive(Clone)]
pub(super) struct Input {
    pub reading: ReadOptions,
    pub rules: Rules,
    pub input_options: InputOptions,
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn is_game_id(path: &Path) -> bool {
    read::is_game_id(path.as_os_str().as_encoded_bytes()) && !path.exists()
}

/// What to call a file in a message.
pub(super) fn name(path: &Path) -> String {
    printable(&raw_name(path)).into_owned()
}

pub(super) fn raw_name(path: &Path) -> String {
    match path {
        _ if is_stdin(path) => "stdin".into(),
        _ if is_game_id(path) => "game ID".into(),
        _ => path.to_string_lossy().into_owned(),
    }
}

/// Opens a file or standard input. `what` tells someone at a terminal what to type.
fn open<'a>(path: &'a Path, what: &str) -> Result<Box<dyn Read + Send + 'a>, Error> {
    let refuse = |problem: &str, help: &str| Error::Invalid(format!("{problem}\nhelp: {help}"));
    let text = path.to_string_lossy();
    match path {
        _ if is_stdin(path) => {
            if io::stdin().is_terminal() {
                print_to_stderr(&note_line(format_args!(
                    "type or paste {what}; then press {END_OF_INPUT} on an empty line"
                )));
            }
            Ok(Box::new(io::stdin()))
        }
        _ if is_game_id(path) => Ok(Box::new(path.as_os_str().as_encoded_bytes())),
        _ if path.is_dir() => Err(refuse("this is a folder", "name the files in it")),
        _ => match (File::open(path), read::recognise(text.as_bytes())) {
            (Ok(file), _) => Ok(Box::new(file)),
            (Err(_), Some(link)) => Err(link.into()),
            (Err(error), _) if error.kind() != io::ErrorKind::NotFound => {
                Err(refuse(&format!("cannot open it: {error}"), "give a readable file"))
            }
            _ if text.parse::<Puzzle>().is_ok() => Err(refuse(
                "no such file",
                "to give a board itself, pipe it in: echo WBW/BBB/WBW | lightsout",
            )),
            _ => {
                Err(refuse("no such file", "check the name; `lightsout --help` lists the commands"))
            }
        },
    }
}

/// The board in the file `path`, as a goal under `rules`. `word` is how it was named.
pub(super) fn read_goal(
    word: &str,
    path: &Path,
    reading: &ReadOptions,
    rules: &Rules,
) -> Result<Goal, Error> {
    if rules.state_of(word, rules.states.unwrap_or(MAX_STATES)).is_some() {
        print_to_stderr(&note_line(format_args!(
            "the goal is the board in the file {}, and not the state of that name",
            name(path)
        )));
    }
    let format = reading.format.filter(|&format| format == InputFormat::Cells);
    let reading = ReadOptions { format, field: None, ..reading.clone() };
    let entry =
        Reader::new(open(path, "the goal, a row on each line")?, &rules.notation(), &reading)
            .only();
    print_to_stderr(&reading_note(
        &name(path),
        entry.puzzle.as_ref().ok(),
        &entry.notes,
        &reading,
        InputOptions::RulesOnly,
    ));
    entry.puzzle.map(Goal::Board)
}

/// The puzzles of several files, in order.
pub(super) struct Entries<'a> {
    input: &'a Input,
    paths: std::slice::Iter<'a, PathBuf>,
    current: Option<(&'a Path, Reader<'a>)>,
    tally: Tally,
    /// The notes on what follows the last puzzle of each file.
    closing_notes: String,
}

impl Input {
    pub fn reader<'a>(&'a self, path: &'a Path) -> Result<Reader<'a>, Error> {
        let what = match self.reading.format {
            None => "the board, a row on each line, such as WBW with W for lit",
            Some(InputFormat::Cells) => "the lit cells, such as 2,3",
            Some(_) => "the graph",
        };
        let is_toml =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let reader = Reader::new(
            open(path, what)?,
            &self.rules,
            &ReadOptions { is_toml, ..self.reading.clone() },
        );
        // A goal that a file names lies beside that file.
        Ok(reader.with_goal_files(Box::new(move |name, rules| {
            let places = [path.parent().unwrap_or(path).join(name), Path::new(".").join(name)];
            let goal = places.into_iter().find(|goal| goal.is_file())?;
            Some(read_goal(name, &goal, &self.reading, &self.rules.notation().or(rules.clone())))
        })))
    }

    #[inline]
    pub fn numbered<'a>(&self, puzzle: &'a Puzzle) -> Numbered<'a> {
        puzzle.numbered_from(self.reading.base())
    }

    /// The message for an error of the rules, with its place as the user counts.
    pub fn explain(&self, error: &Error) -> String {
        match error {
            Error::Refused(why) if self.reading.counts_from_zero => {
                advice::explain(&why.counted_from_zero().into())
            }
            _ => advice::explain(error),
        }
    }

    /// A board under the rules, with every light in one `state`, or else fully lit.
    pub fn uniform(&self, size: Size, state: Option<u8>) -> Result<Puzzle, Failure> {
        let puzzle =
            state.map_or_else(|| self.rules.all_lit(size), |state| self.rules.uniform(size, state));
        puzzle.map_err(|error| Failure::Message(self.explain(&error)))
    }

    /// The note on an entry of `path`, or nothing.
    pub fn note(&self, path: &Path, entry: &Entry) -> String {
        reading_note(
            &name(path),
            entry.puzzle.as_ref().ok(),
            &entry.notes,
            &self.reading,
            self.input_options,
        )
    }

    /// The one puzzle at `path`, and its title.
    pub fn puzzle(&self, path: &Path) -> Result<(Puzzle, Option<String>), Failure> {
        let fail = |error| Failure::Message(self.error_message(path, &error));
        let entry = self.reader(path).map_err(fail)?.only();
        let note = self.note(path, &entry);
        let puzzle = entry.puzzle.map_err(fail)?;
        print_to_stderr(&note);
        Ok((puzzle, entry.title))
    }

    pub fn entries<'a>(&'a self, paths: &'a [PathBuf]) -> Entries<'a> {
        Entries {
            input: self,
            paths: paths.iter(),
            current: None,
            tally: Tally::default(),
            closing_notes: String::new(),
        }
    }

    pub fn moves(&self, path: &Path, puzzle: &Puzzle) -> Result<Moves, Failure> {
        let moves = open(path, "the moves, such as 2,3")
            .and_then(|source| read::read_moves(source, &self.numbered(puzzle)));
        let moves = moves.map_err(|error| Failure::Message(self.error_message(path, &error)))?;
        print_to_stderr(&reading_note(
            &name(path),
            None,
            &moves.notes,
            &self.reading,
            self.input_options,
        ));
        Ok(moves)
    }

    /// The message for an error with one entry of a batch, and its line.
    pub fn entry_error(
        &self,
        path: &Path,
        entry: &Entry,
        error: &Error,
    ) -> (String, Option<usize>) {
        match (error, entry.line) {
            (Error::Read(mistake), _) => (self.error_message(path, error), mistake.line()),
            (_, 0) => (self.error_message(path, error), None),
            (_, line) => {
                (format!("{}: line {line}: {}", name(path), self.explain(error)), Some(line))
            }
        }
    }

    /// The message for an error in reading `path`.
    pub fn error_message(&self, path: &Path, error: &Error) -> String {
        match error {
            Error::Read(error) => {
                format!(
                    "{}: {}",
                    name(path),
                    advice::with_option_help(error.clone(), self.input_options)
                )
            }
            _ => format!("{}: {}", name(path), self.explain(error)),
        }
    }
}

impl Entries<'_> {
    pub fn reads_stdin(&self) -> bool {
        self.paths.clone().any(|path| is_stdin(path))
    }

    /// Prints the notes that had to wait for the end.
    pub fn finish(self) {
        print_to_stderr(&(self.closing_notes + &self.tally.closing_line()));
    }

    /// Whether the next entry may have to be waited for.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.current.as_ref().is_none_or(|(_, reader)| reader.is_drained())
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = (&'a Path, Entry);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((path, reader)) = &mut self.current {
                if let Some(mut entry) = reader.next() {
                    if !entry.notes.is_empty() {
                        self.tally.count(|| name(path), entry.line, &mut entry.notes);
                    }
                    return Some((path, entry));
                }
                self.closing_notes += &reading_note(
                    &name(path),
                    None,
                    reader.closing_notes(),
                    &self.input.reading,
                    self.input.input_options,
                );
            }
            self.current = None;
            let path = self.paths.next()?;
            match self.input.reader(path) {
                Ok(reader) => self.current = Some((path, reader)),
                Err(error) => {
                    return Some((path, Entry::failed(error, 0)));
                }
            }
        }
    }
}
