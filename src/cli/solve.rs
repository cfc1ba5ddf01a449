//! `lightsout solve`: its options, and the path for a single board.

use std::io::{IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use clap::{Subcommand, ValueEnum};

use super::advice::InputOptions;
use super::args::{EncodingArgs, LimitArgs, PuzzleArgs, one_of};
use super::checkpoint::{self, Folder};
use super::exit::{Exit, Failure, print_to_stderr};
use super::input::is_stdin;
use super::interrupt::Busy;
use super::remarks::{checkpoint_line, stats_lines, stop_line, trace};
use super::rerun::Unfinished;
use super::{Command, batch, progress, proof};
use crate::puzzle::Size;
use crate::puzzle::answer::Wanted;
use crate::read::Mode;
use crate::report::{FORMATS, Format, Framing, Label, Report};
use crate::sat::encode::PRESOLVE;
use crate::sat::{Choices, STRATEGIES, Strategy};
use crate::solve::{Engine, Options, Solver};
use crate::support::checkpoint::{Checkpoint, Ending, Shard};
use crate::support::choice::Choice;
use crate::support::error::Error;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A board, a .toml puzzle or a game ID of Flip; - or a pipe is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Solve the fully lit board, with no file (N means NxN)
    #[arg(long, value_name = "RxC", conflicts_with_all = ["files", "batch", "from", "field", "size", "on", "off"], help_heading = "Reading boards")]
    all_lit: Option<Size>,
    /// Solve many boards, separated by blank lines; several files imply it
    #[arg(long, help_heading = "Reading boards")]
    batch: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// How to print the answer
    #[arg(long, default_value = "text", value_parser = one_of(&FORMATS), help_heading = "Output")]
    format: &'static Format,
    /// Print sizes, bounds and times to standard error
    #[arg(long, help_heading = "Output")]
    stats: bool,
    /// Write formula.cnf and proof.drat, which show that no shorter solution exists
    #[arg(long, value_name = "DIR", conflicts_with = "any", help_heading = "Output")]
    proof: Option<PathBuf>,
    /// Any solution, quickly, even if it is not the shortest
    #[arg(long, help_heading = "Search")]
    any: bool,
    /// Every minimal solution, a move list a line, up to 100,000
    #[arg(long, conflicts_with = "any", help_heading = "Search")]
    all: bool,
    /// Which engine to use; all print the same answer
    #[arg(long, default_value = "auto", help_heading = "Search")]
    engine: EngineName,
    #[command(flatten)]
    limits: LimitArgs,
    /// Save a long search's work in this folder, and resume from what is there
    #[arg(long, value_name = "DIR", conflicts_with = "any", help_heading = "Search")]
    checkpoint: Option<PathBuf>,
    /// Do only share I of N of the checkpoint's first unfinished stage
    #[arg(long, value_name = "I/N", requires = "checkpoint", value_parser = checkpoint::shard, help_heading = "Search")]
    shard: Option<Shard>,
    #[command(flatten, next_help_heading = "SAT (each selects that engine)")]
    encoding: EncodingArgs,
    /// Which bound to try next [default: descend, or bisect where the counter is ranked]
    #[arg(long, value_parser = one_of(&STRATEGIES))]
    search: Option<&'static Strategy>,
    /// Eliminate before encoding [default: off for a small board, such as 6x6, otherwise on]
    #[arg(long, value_parser = one_of(&PRESOLVE))]
    presolve: Option<&'static Choice<bool>>,
    /// Print a line for each SAT call to standard error
    #[arg(long)]
    trace: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    /// SAT for a single small board, such as 6x6, and otherwise algebra
    Auto,
    /// XOR clauses and a tightening bound, on varisat
    Sat,
    /// elimination, and a search of the solution space
    Algebra,
}

impl Args {
    pub fn lacks_input(&self) -> bool {
        self.files.is_empty() && self.all_lit.is_none() && std::io::stdin().is_terminal()
    }

    /// After an option, a command's name would be taken for a file.
    fn check_order(&self) -> Result<(), Failure> {
        let mut names =
            self.files.iter().filter(|file| !file.exists()).flat_map(|file| file.to_str());
        match names.find(|name| Command::has_subcommand(name)) {
            Some(name) => Failure::usage(&format!(
                "`{name}` is a command, so it must come first\nhelp: put the options after it: lightsout {name} ..."
            )),
            None => Ok(()),
        }
    }

    fn mode(&self) -> Result<Mode, Failure> {
        match (self.batch, self.files.len()) {
            (false, 0 | 1) => Ok(Mode::Single),
            _ if self.proof.is_some() => {
                Failure::usage("--proof takes one board, not a batch; run it for each")
            }
            _ if self.checkpoint.is_some() => Failure::usage(
                "--checkpoint takes one board, not a batch; give each its own folder",
            ),
            _ if self.format.value.framing == Framing::Alone => {
                Failure::usage("a picture shows one board, not a batch; run it for each")
            }
            (false, _) => Ok(Mode::Several),
            (true, _) => Ok(Mode::Batch),
        }
    }

    fn wanted(&self) -> Result<Wanted, Failure> {
        const MAX_LISTED: usize = 100_000;
        match (self.all, self.format.name) {
            (true, "text" | "json") => Ok(Wanted::All(MAX_LISTED)),
            (true, _) => Failure::usage("--all prints lists of moves; use --format text or json"),
            (false, "count") => Ok(Wanted::Minimum),
            (false, _) => Ok(Wanted::First),
        }
    }

    fn engine(&self, sat: Choices, mode: Mode) -> Result<Engine, Failure> {
        match (self.engine, sat.is_empty()) {
            (EngineName::Algebra, false) => Failure::usage(
                "--xor, --card, --search, --presolve and --trace are for SAT; leave them out, or use --engine sat",
            ),
            (EngineName::Sat, _) | (_, false) if self.checkpoint.is_some() => Failure::usage(
                "the SAT engine cannot save its work; leave out --checkpoint, or the options for SAT",
            ),
            (EngineName::Sat, _) | (_, false) => Ok(Engine::Sat),
            (EngineName::Auto, _) if mode == Mode::Single && self.checkpoint.is_none() => {
                Ok(Engine::Auto)
            }
            _ => Ok(Engine::Algebra),
        }
    }
}

pub(super) fn run(mut args: Args, out: &mut (dyn Write + Send)) -> Result<Exit, Failure> {
    args.check_order()?;
    let mode = args.mode()?;
    let sat = Choices {
        xor: args.encoding.xor.copied(),
        card: args.encoding.card.copied(),
        search: args.search,
        presolve: args.presolve,
        trace: args.trace.then_some(trace),
    };
    let mut options = Options {
        engine: args.engine(sat, mode)?,
        any: args.any,
        wanted: args.wanted()?,
        sat,
        ..args.limits.into_options()
    };
    if args.trace {
        // The lines of two boards would be mixed.
        options.threads = Some(NonZeroUsize::MIN);
    }
    let input = args.puzzle.into_input(mode, InputOptions::Batches)?;
    if args.files.is_empty() {
        args.files.push("-".into());
    }
    if mode != Mode::Single {
        return batch::run(&input, &args.files, &options, args.format, args.stats, out);
    }
    let (puzzle, title) = match args.all_lit {
        Some(size) => (input.uniform(size, None)?, None),
        None => input.puzzle(&args.files[0])?,
    };
    args.format.check(&puzzle)?;
    if args.proof.is_some() || args.checkpoint.is_some() {
        puzzle.system().check_any_order().map_err(Error::from)?;
    }
    let folder = args.checkpoint.map(|path| Folder::open(&path, &puzzle)).transpose()?;
    let checkpoint = folder.as_ref().map(|folder| Checkpoint::new(folder, args.shard));
    Busy::until_exit();
    let (start, mut solver) = (Instant::now(), Solver::new(options.clone()));
    let (answer, forecast) = progress::solve(&mut solver, &puzzle, checkpoint.as_ref())?;
    let elapsed = start.elapsed();
    let ending = checkpoint.as_ref().and_then(Checkpoint::ending);
    if let (Some(folder), Some(Ending::Unsaved(error))) = (&folder, ending) {
        return Err(folder.unusable(error));
    }
    checkpoint
        .as_ref()
        .and_then(|saved| checkpoint_line(saved, &puzzle, &answer))
        .inspect(|line| print_to_stderr(line));
    if let Some(Ending::Share { .. }) = ending {
        return Ok(Exit::Stopped);
    }
    args.format.write(
        &Report {
            puzzle: &input.numbered(&puzzle),
            answer: &answer,
            label: Label { title: title.as_deref(), ..Label::default() },
            lists_all: args.all,
            screen: progress::screen,
        },
        out,
    )?;
    out.flush()?;
    if args.stats {
        print_to_stderr(&stats_lines(&puzzle, &answer, solver.stats(), elapsed));
    }
    let is_foreseen = ending.is_none() && (forecast.now().is_some() || forecast.is_withdrawn());
    let unfinished = is_foreseen.then(|| Unfinished {
        prediction: forecast.now(),
        elapsed,
        has_checkpoint: checkpoint.is_some(),
        is_piped: args.all_lit.is_none() && is_stdin(&args.files[0]),
    });
    stop_line(&puzzle, &answer, &options, "", unfinished).inspect(|line| print_to_stderr(line));
    let proved = args
        .proof
        .map_or(Ok(Exit::Done), |folder| proof::write(&folder, &puzzle, &answer, &options))?;
    Ok(proved.max(Exit::of(&answer, &options)))
}
