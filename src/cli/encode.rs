//! `lightsout encode`.

use std::io::Write;
use std::path::PathBuf;

use super::advice::InputOptions;
use super::args::{EncodingArgs, PuzzleArgs, one_of};
use super::exit::{Exit, Failure};
use crate::puzzle::Size;
use crate::read::Mode;
use crate::sat::Choices;
use crate::sat::encode::PRESOLVE;
use crate::sat::export::{Export, FORMATS, Format};
use crate::support::choice::Choice;
use crate::support::deadline::{Deadline, StopOrError};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout encode board.txt --to cnf --at-most 10 | cadical
  lightsout encode board.txt --to wcnf > board.wcnf

Variable i is button i in reading order.")]
pub(super) struct Args {
    /// The board or puzzle; - or a pipe is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The fully lit board, with no file (N means NxN)
    #[arg(long, value_name = "RxC", conflicts_with_all = ["file", "from", "size", "on", "off"])]
    all_lit: Option<Size>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&FORMATS))]
    to: &'static Format,
    /// Allow at most K presses, or a cost of K if buttons have costs
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    at_most: Option<u64>,
    #[command(flatten, next_help_heading = "Encodings")]
    encoding: EncodingArgs,
    /// Eliminate before encoding
    #[arg(long, default_value = "off", value_parser = one_of(&PRESOLVE))]
    presolve: &'static Choice<bool>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    let input = args.puzzle.into_input(Mode::Single, InputOptions::Reading)?;
    let puzzle = match args.all_lit {
        Some(size) => input.uniform(size, None)?,
        None => input.puzzle(&args.file)?.0,
    };
    let setup = Choices {
        xor: args.encoding.xor.copied(),
        card: args.encoding.card.copied(),
        ..Choices::without_presolve()
    }
    .resolve(puzzle.system());
    let export = Export::new(puzzle.system(), setup.xor, setup.card, args.at_most)
        .and_then(|export| if args.presolve.value { export.presolve() } else { Ok(export) });
    match export.and_then(|export| (args.to.value)(&export, out, Deadline::default())) {
        Ok(()) => Ok(Exit::Done),
        Err(StopOrError::Stopped) => Ok(Exit::Stopped),
        Err(StopOrError::Failed(error)) => Err(error.into()),
        Err(StopOrError::Unwritten(error)) => Err(error.into()),
    }
}
