//! `lightsout check`.

use std::io::Write;
use std::path::PathBuf;

use super::advice::InputOptions;
use super::args::{LimitArgs, PuzzleArgs, one_of};
use super::exit::{Exit, Failure};
use super::input::is_stdin;
use super::interrupt::Busy;
use super::progress;
use crate::puzzle::answer::{Status, Wanted};
use crate::read::Mode;
use crate::report::check::{FORMATS, Format};
use crate::solve::{Engine, Options, Solver};
use crate::tools::check::{Check, Judgement};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout check board.txt moves.txt
  echo 1,1 2,3 | lightsout check --minimal board.txt -

Exit status: 0 the moves win, 1 they do not, 2 bad input, 3 stopped early.")]
pub(super) struct Args {
    /// The board or puzzle
    board: PathBuf,
    /// Moves as ROW,COLUMN or button names, a grid of press counts, or the output of solve or of a
    /// SAT solver
    moves: PathBuf,
    /// Exit with 1 if a shorter solution exists
    #[arg(long)]
    minimal: bool,
    /// How to print the verdict
    #[arg(long, default_value = "text", value_parser = one_of(&FORMATS))]
    format: &'static Format,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    if is_stdin(&args.board) && is_stdin(&args.moves) {
        return Failure::usage(
            "the board and the moves cannot both come from standard input; put one in a file",
        );
    }
    let input = args.puzzle.into_input(Mode::Single, InputOptions::Reading)?;
    let (puzzle, _) = input.puzzle(&args.board)?;
    let moves = input.moves(&args.moves, &puzzle)?;
    let options =
        Options { engine: Engine::Algebra, wanted: Wanted::Minimum, ..args.limits.into_options() };
    Busy::until_exit();
    let (best, _) = progress::solve(&mut Solver::new(options), &puzzle, None)?;
    let check = Check::new(&puzzle, moves, best);
    (args.format.value)(&input.numbered(&puzzle), &check, out)?;
    Ok(match check.judgement {
        Judgement::Loses => Exit::NoSolution,
        Judgement::Longer if args.minimal => Exit::NoSolution,
        _ if check.best.status() == Status::Stopped => Exit::Stopped,
        _ => Exit::Done,
    })
}
