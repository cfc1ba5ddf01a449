//! `lightsout check`.

use std::io::Write;
use std::path::PathBuf;

use super::advice::InputOptions;
use super::args::{LimitArgs, PuzzleArgs, one_of};
use super::exit::{Exit, Failure};
use super::grade::Grader;
use super::input::is_stdin;
use super::interrupt::Busy;
use super::progress;
use crate::puzzle::answer::Wanted;
use crate::read::Mode;
use crate::report::check::{FORMATS, Format};
use crate::solve::{Engine, Options, Solver};
use crate::tools::check::Check;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout check board.txt moves.txt
  echo 1,1 2,3 | lightsout check --minimal board.txt -
  lightsout check --batch attempts.jsonl --moves-field answer --base 0

Exit status: 0 the moves win, 1 they do not, 2 bad input, 3 stopped early.")]
pub(super) struct Args {
    /// The board or puzzle, or with --batch the attempts
    board: PathBuf,
    /// Moves as ROW,COLUMN or button names, a grid of press counts, or the output of solve or of a
    /// SAT solver
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    moves: Option<PathBuf>,
    /// Grade many attempts: JSON objects, each with a puzzle and its moves
    #[arg(long)]
    batch: bool,
    /// The field of each attempt that holds its moves
    #[arg(long, value_name = "NAME", default_value = "moves", requires = "batch")]
    moves_field: String,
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
    let options =
        Options { engine: Engine::Algebra, wanted: Wanted::Minimum, ..args.limits.into_options() };
    let mut solver = Solver::new(options);
    let Some(moves) = &args.moves else {
        let mut input = args.puzzle.into_input(Mode::Batch, InputOptions::Reading)?;
        input.reading.moves_field = Some(args.moves_field.clone());
        let (path, field, writers) = (&args.board, &args.moves_field, &args.format.value);
        return Grader { input: &input, path, field, writers, wants_minimal: args.minimal }
            .run(&mut solver, out);
    };
    if is_stdin(&args.board) && is_stdin(moves) {
        return Failure::usage(
            "the board and the moves cannot both come from standard input; put one in a file",
        );
    }
    let input = args.puzzle.into_input(Mode::Single, InputOptions::Reading)?;
    let (puzzle, _) = input.puzzle(&args.board)?;
    let moves = input.moves(moves, &puzzle)?;
    Busy::until_exit();
    let (best, _) = progress::solve(&mut solver, &puzzle, None)?;
    let check = Check::new(&puzzle, moves, best);
    (args.format.value.single)(&input.numbered(&puzzle), &check, out)?;
    Ok(Exit::of_check(&check, args.minimal))
}
