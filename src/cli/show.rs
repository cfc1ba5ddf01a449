//! `lightsout show`.

use std::io::Write;
use std::path::PathBuf;

use super::advice::InputOptions;
use super::args::PuzzleArgs;
use super::exit::{Exit, Failure, error_line, print_to_stderr};
use crate::read::Mode;
use crate::report::puzzle_file;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout show sheet.csv
  lightsout show --field start --size 4x5 level.json > level.txt

What it prints reads back, with no option, as the same puzzle.")]
pub(super) struct Args {
    /// Board files, puzzles or game IDs; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Each file may hold many boards
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    let mode = if args.batch { Mode::Batch } else { Mode::Several };
    let input = args.puzzle.into_input(mode, InputOptions::Batches)?;
    if let ([file], false) = (&args.files[..], args.batch) {
        puzzle_file::write_alone(&input.puzzle(file)?.0, out)?;
        return Ok(Exit::Done);
    }
    let (mut entries, mut batch, mut exit) =
        (input.entries(&args.files), puzzle_file::Batch::default(), Exit::Done);
    while let Some((path, entry)) = entries.next() {
        match &entry.puzzle {
            Ok(puzzle) => batch.write(puzzle, None, out)?,
            Err(error) => {
                print_to_stderr(&error_line(input.error_message(path, error)));
                exit = Exit::Error;
            }
        }
        if !entry.notes.is_empty() || entries.is_drained() {
            out.flush()?;
            print_to_stderr(&input.note(path, &entry));
        }
    }
    out.flush()?;
    entries.finish();
    Ok(exit)
}
