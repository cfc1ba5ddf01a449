//! From a command-line argument to its puzzles: a file, `-`, or a game ID itself.
//!
//! Invariant: every error from here starts with the name of what was being read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::advice::{self, InputOptions};
use super::exit::{Failure, note_line, print_to_stderr};
use super::remarks::reading_note;
use crate::puzzle::{Goal, Puzzle, Rules};
use crate::read::{self, Entry, Mode, Moves, ReadOptions, Reader};
use crate::support::error::Error;
use crate::support::text::printable;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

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

/// What to call it in a message.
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

/// `what` tells someone at a terminal what to type.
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

/// The board in the file `path`, as a goal under `rules`.
pub(super) fn read_goal(path: &Path, reading: &ReadOptions, rules: &Rules) -> Result<Goal, Error> {
    let reading =
        ReadOptions { mode: Mode::Single, goal_files: None, graph: None, ..reading.clone() };
    Reader::new(open(path, "the goal, a row on each line")?, reading, &rules.notation())
        .only()
        .puzzle
        .map(Goal::Board)
}

/// The puzzles of several files, in order.
pub(super) struct Entries<'a> {
    input: &'a Input,
    paths: std::slice::Iter<'a, PathBuf>,
    current: Option<(&'a Path, Reader<'a>)>,
    /// A note is given once for a run of boards that share it.
    last_note: Option<read::Note>,
}

impl Input {
    fn reader<'a>(&'a self, path: &'a Path) -> Result<Reader<'a>, Error> {
        let is_toml =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        // A goal that a file names lies beside that file.
        let (folder, reading, given) = (
            path.parent().map(Path::to_owned).unwrap_or_default(),
            self.reading.clone(),
            self.rules.notation(),
        );
        let goal_files = move |name: &str, rules: &Rules| {
            let path = [folder.join(name), Path::new(".").join(name)]
                .into_iter()
                .find(|path| path.is_file())?;
            Some(read_goal(&path, &reading, &given.or(rules.clone())))
        };
        let options =
            ReadOptions { is_toml, goal_files: Some(Arc::new(goal_files)), ..self.reading.clone() };
        let what = if self.reading.graph.is_some() {
            "the graph"
        } else {
            "the board, a row on each line, such as WBW with W for lit"
        };
        Ok(Reader::new(open(path, what)?, options, &self.rules))
    }

    /// The one puzzle at `path`, and its title.
    pub fn puzzle(&self, path: &Path) -> Result<(Puzzle, Option<String>), Failure> {
        let fail = |error| Failure::Message(self.error_message(path, &error));
        let Entry { puzzle, title, note, .. } = self.reader(path).map_err(fail)?.only();
        let puzzle = puzzle.map_err(fail)?;
        note.inspect(|note| print_to_stderr(&reading_note(&name(path), note, self.input_options)));
        Ok((puzzle, title))
    }

    pub fn entries<'a>(&'a self, paths: &'a [PathBuf]) -> Entries<'a> {
        Entries { input: self, paths: paths.iter(), current: None, last_note: None }
    }

    pub fn moves(&self, path: &Path, puzzle: &Puzzle) -> Result<Moves, Failure> {
        let moves = open(path, "the moves, such as 2,3")
            .and_then(|source| read::read_moves(source, puzzle));
        moves.map_err(|error| Failure::Message(self.error_message(path, &error)))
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
            _ => format!("{}: {}", name(path), advice::explain(error)),
        }
    }
}

impl Entries<'_> {
    pub fn reads_stdin(&self) -> bool {
        self.paths.clone().any(|path| is_stdin(path))
    }

    /// Whether the next entry may have to be waited for.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.current.as_ref().is_none_or(|(_, reader)| reader.is_drained())
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = (&'a Path, Entry);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((path, reader)) = &mut self.current
                && let Some(mut entry) = reader.next()
            {
                entry.note.take_if(|note| self.last_note.replace(**note) == Some(**note));
                return Some((path, entry));
            }
            (self.current, self.last_note) = (None, None);
            let path = self.paths.next()?;
            match self.input.reader(path) {
                Ok(reader) => self.current = Some((path, reader)),
                Err(error) => {
                    return Some((
                        path,
                        Entry { puzzle: Err(error), title: None, line: 0, note: None },
                    ));
                }
            }
        }
    }
}
