//! `--checkpoint DIR`: each finished work unit of a long search is one file.
//!
//! A file is three lines of text, which give the format, the board and the work unit's own name.
//! Then come its words, and last the XXH3-128 of all before it, little-endian both.
//!
//! Invariant: a file appears under its name only when complete, and counts only if every byte
//! checks.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::exit::Failure;
use super::temporary::temporary_file;
use crate::puzzle::Puzzle;
use crate::support::checkpoint::{Shard, Store, UnitName};
use crate::support::text::{printable, quoted};

const MAGIC: &str = "lightsout checkpoint ";
/// The format's version, to be raised whenever a work unit of the same name would come to mean
/// something else.
const FORMAT: &str = "1";
const EXTENSION: &str = "piece";
const CHECKSUM_BYTES: usize = 16;

pub(super) struct Folder {
    path: PathBuf,
    /// The line that identifies the puzzle, which is the second in each file.
    board: String,
}

impl Folder {
    /// Makes the folder if need be, and refuses it if it holds other work.
    pub fn open(path: &Path, puzzle: &Puzzle) -> Result<Self, Failure> {
        let board = format!("board {} {:032x}", puzzle.size, digest_of(puzzle));
        let folder = Self { path: path.into(), board };
        let files = fs::create_dir_all(path).and_then(|()| fs::read_dir(path));
        for file in files.map_err(|error| folder.unusable(&error))? {
            let file = file.map_err(|error| folder.unusable(&error))?.path();
            if let Some(what) = folder.foreign_work(&file) {
                return Failure::usage(&format!(
                    "{} is {what}\nhelp: give each board its own --checkpoint folder, or delete the .{EXTENSION} files in this one",
                    printable(&file.to_string_lossy())
                ));
            }
        }
        Ok(folder)
    }

    pub fn unusable(&self, error: &io::Error) -> Failure {
        Failure::Message(format!(
            "cannot save work in {}: {error}\nhelp: --checkpoint needs a folder that you can write to, with room to spare; what it holds already is safe",
            printable(&self.path.to_string_lossy())
        ))
    }

    /// What `file` is, if it is a work unit that this search must not be mixed with. A damaged one
    /// is not.
    fn foreign_work(&self, file: &Path) -> Option<String> {
        file.extension().filter(|&extension| extension == EXTENSION && file.is_file())?;
        let mut lines = BufReader::new(File::open(file).ok()?.take(256)).lines();
        let format = lines.next()?.ok()?.strip_prefix(MAGIC)?.to_owned();
        let board = lines.next()?.ok()?;
        if format != FORMAT {
            let format: u32 = format.parse().ok()?;
            return Some(format!("in checkpoint format {format}, but this program reads {FORMAT}"));
        }
        let size = board.split(' ').nth(1).filter(|_| board != self.board)?;
        read_checked(file)
            .map(|_| format!("work for another board or other rules, of size {}", quoted(size)))
    }

    fn file_and_header(&self, UnitName { stage, plan, number }: UnitName) -> (PathBuf, String) {
        let name = format!("{stage}-{plan:032x}-{number:04}.{EXTENSION}");
        (self.path.join(&name), format!("{MAGIC}{FORMAT}\n{}\n{name}\n", self.board))
    }
}

impl Store for Folder {
    fn digest(&self, words: &[u64]) -> u128 {
        digest(words.iter().copied())
    }

    fn load(&self, name: UnitName) -> Option<Vec<u64>> {
        let (file, header) = self.file_and_header(name);
        let bytes = read_checked(&file)?;
        let (words, []) = bytes.strip_prefix(header.as_bytes())?.as_chunks() else { return None };
        Some(words.iter().copied().map(u64::from_le_bytes).collect())
    }

    fn save(&self, name: UnitName, words: &[u64]) -> io::Result<()> {
        let (file, header) = self.file_and_header(name);
        let mut bytes = header.into_bytes();
        bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        bytes.extend(xxh3_128(&bytes).to_le_bytes());
        let mut unfinished = temporary_file(&self.path)?;
        unfinished.as_file_mut().write_all(&bytes)?;
        // A shared disk may not say that it is full until now.
        unfinished.as_file().sync_all()?;
        unfinished.persist(file)?;
        Ok(())
    }
}

/// The bytes of a file before its checksum, if they match it.
fn read_checked(file: &Path) -> Option<Vec<u8>> {
    let mut bytes = fs::read(Some(file).filter(|file| file.is_file())?).ok()?;
    let checksum = bytes.split_off(bytes.len().checked_sub(CHECKSUM_BYTES)?);
    (checksum == xxh3_128(&bytes).to_le_bytes()).then_some(bytes)
}

fn digest(words: impl IntoIterator<Item = u64>) -> u128 {
    let mut hasher = Xxh3::new();
    words.into_iter().for_each(|word| hasher.update(&word.to_le_bytes()));
    hasher.digest128()
}

/// A hash that is the same for every spelling of a puzzle.
fn digest_of(puzzle: &Puzzle) -> u128 {
    let (system, mut words) = (puzzle.system(), vec![puzzle.states.into()]);
    for demand in system.demands() {
        match demand.bits() {
            Some(bits) => words.extend(bits.words()),
            None => words.push(digest(demand.iter().map(u64::from)) as u64),
        }
    }
    let mut lights = Vec::new();
    for button in
        system.classic_size().is_none().then(|| system.working_buttons()).into_iter().flatten()
    {
        puzzle.wiring.reach(puzzle.size, button, &mut lights);
        lights.sort_unstable();
        let reach = digest(lights.iter().chain([&button]).map(|&number| number as u64));
        words.extend([reach as u64, system.cost(button).into()]);
    }
    digest(words)
}

/// Reads `I/N`.
pub(super) fn shard(text: &str) -> Result<Shard, &'static str> {
    let read = || {
        let (index, count) = text.split_once('/')?;
        Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
    };
    read()
        .filter(|shard| shard.index <= shard.count)
        .ok_or("give I/N with I from 1 to N, such as 3/8")
}
