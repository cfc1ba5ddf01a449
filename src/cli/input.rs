//! From a command-line argument to its puzzles: a file, `-`, or a game ID itself.
//!
//! Invariant: every error from here starts with the name of what was being read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::advice::explain;
use super::exit::Failure;
use crate::puzzle::{Goal, Puzzle, Rules};
use crate::read::{self, Mode, Moves, ReadOptions, Reader};
use crate::support::error::Error;
use crate::support::text::printable;

pub(super) struct Input {
    pub reading: ReadOptions,
    pub rules: Rules,
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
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

pub(super) fn blame(path: &Path, error: &Error) -> String {
    format!("{}: {}", name(path), explain(error))
}

fn open(path: &Path) -> Result<Box<dyn Read + Send + '_>, Error> {
    let refuse = |problem: &str, cure: &str| Error::Invalid(format!("{problem}\nhelp: {cure}"));
    match path {
        _ if is_stdin(path) => Ok(Box::new(io::stdin())),
        _ if is_game_id(path) => Ok(Box::new(path.as_os_str().as_encoded_bytes())),
        _ if path.is_dir() => Err(refuse("this is a folder", "name the files in it")),
        _ => match File::open(path) {
            Ok(file) => Ok(Box::new(file)),
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(refuse(&format!("cannot open it: {error}"), "give a readable file"))
            }
            Err(_) if path.to_string_lossy().parse::<Puzzle>().is_ok() => Err(refuse(
                "no such file",
                "to give a board itself, pipe it in: echo WBW/BBB/WBW | lightsout",
            )),
            Err(_) => {
                Err(refuse("no such file", "check the name; `lightsout --help` lists the commands"))
            }
        },
    }
}

/// One board of many, or what went wrong in its place.
pub(super) struct Entry<'a> {
    pub path: &'a Path,
    /// Where it starts, if its file has lines of boards.
    pub line: Option<usize>,
    pub title: Option<String>,
    pub puzzle: Result<Puzzle, Error>,
}

/// The boards of several files, in order.
pub(super) struct Entries<'a> {
    input: &'a Input,
    paths: std::slice::Iter<'a, std::path::PathBuf>,
    current: Option<(&'a Path, Reader<'a>)>,
}

impl Input {
    /// The one puzzle at `path`, and its title.
    pub fn puzzle(&self, path: &Path) -> Result<(Puzzle, Option<String>), Failure> {
        let read = |source| match is_toml(path) {
            true => Ok((read::read_wired(source, &self.rules)?, None)),
            false => Reader::new(source, &self.reading, &self.rules).only_or_wired(),
        };
        open(path).and_then(read).map_err(|error| Failure::Message(blame(path, &error)))
    }

    pub fn goal(&self, path: &Path) -> Result<Goal, Failure> {
        if !is_stdin(path) && !path.exists() {
            return Failure::usage(&format!(
                "--goal {}: no such file\nhelp: use off, on, same, or a board file",
                name(path)
            ));
        }
        let reading = ReadOptions { mode: Mode::Single, ..self.reading.clone() };
        let board = open(path)
            .and_then(|source| Reader::new(source, &reading, &self.rules.notation()).only());
        board
            .map(|(board, _)| Goal::Board(board))
            .map_err(|error| Failure::Message(blame(path, &error)))
    }

    pub fn entries<'a>(&'a self, paths: &'a [std::path::PathBuf]) -> Entries<'a> {
        Entries { input: self, paths: paths.iter(), current: None }
    }
}

pub(super) fn moves(path: &Path, puzzle: &Puzzle) -> Result<Moves, Failure> {
    open(path)
        .and_then(|source| read::read_moves(source, puzzle))
        .map_err(|error| Failure::Message(blame(path, &error)))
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
    type Item = Entry<'a>;

    #[inline]
    fn next(&mut self) -> Option<Entry<'a>> {
        loop {
            if let Some((path, reader)) = &mut self.current {
                if let Some(puzzle) = reader.next().transpose() {
                    return Some(Entry {
                        path,
                        line: Some(reader.line()),
                        title: reader.title(),
                        puzzle,
                    });
                }
                self.current = None;
            }
            let (path, Input { reading, rules }) = (self.paths.next()?, self.input);
            match open(path) {
                Ok(source) if !is_toml(path) => {
                    self.current = Some((path, Reader::new(source, reading, rules)))
                }
                source => {
                    return Some(Entry {
                        path,
                        line: None,
                        title: None,
                        puzzle: source.and_then(|source| read::read_wired(source, rules)),
                    });
                }
            }
        }
    }
}
