//! `lightsout encode`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::advice::InputOptions;
use super::args::{LimitArgs, PuzzleArgs, one_of};
use super::compare::read_boards;
use super::exit::{Exit, Failure, error_line, print_to_stderr, stopped_line};
use super::interrupt::Busy;
use super::lists::{Counters, Items};
use super::temporary::Folder;
use crate::puzzle::answer::{Answer, Status};
use crate::puzzle::{Puzzle, Size};
use crate::read::Mode;
use crate::sat::Choices;
use crate::sat::encode::{PRESOLVE, xor};
use crate::sat::export::{Export, FORMATS, Format};
use crate::solve::Options;
use crate::support::choice::Choice;
use crate::support::deadline::StopOrError;
use crate::support::text::printable;
use crate::tools::trial::reference;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout encode board.txt --to cnf --at-most 10 | cadical
  lightsout encode board.txt --to wcnf > board.wcnf
  lightsout encode pack.txt --to cnf --at-most best-1 --batch --out family

Variable i is button i in reading order.")]
pub(super) struct Args {
    /// The board or puzzle; - or a pipe is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The fully lit board, with no file (N means NxN)
    #[arg(long, value_name = "RxC", conflicts_with_all = ["file", "from", "size", "on", "off", "batch"])]
    all_lit: Option<Size>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&FORMATS))]
    to: &'static Format,
    /// Allow at most K presses, or a cost of K; or `best`, the least that can be met, or `best-1`
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    at_most: Option<Bound>,
    /// Write a file for each board, and index.csv, into the folder of --out
    #[arg(long, requires = "out")]
    batch: bool,
    /// The folder for --batch
    #[arg(long, value_name = "DIR", requires = "batch")]
    out: Option<PathBuf>,
    /// How parity constraints become clauses [default: direct]
    #[arg(long, help_heading = "Encodings", value_parser = one_of(&xor::ALL))]
    xor: Option<&'static xor::Encoding>,
    /// How "at most k presses" becomes clauses: a counter of solve, or NAME=COMMAND [default: totalizer]
    #[arg(long, help_heading = "Encodings", hide_possible_values = true, value_parser = Items::<Counters>::parser())]
    card: Option<Items<Counters>>,
    /// Eliminate before encoding
    #[arg(long, help_heading = "Encodings", default_value = "off", value_parser = one_of(&PRESOLVE))]
    presolve: &'static Choice<bool>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy)]
enum Bound {
    Given(i64),
    /// The least bound that can be met, less this.
    BelowBest(i64),
}

impl std::str::FromStr for Bound {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.parse::<u64>()) {
            ("best", _) => Ok(Self::BelowBest(0)),
            ("best-1", _) => Ok(Self::BelowBest(1)),
            (_, Ok(bound)) => Ok(Self::Given(bound.try_into().unwrap_or(i64::MAX))),
            _ => Err("give a whole number, best, or best-1"),
        }
    }
}

/// The cost of the best solution, if it is proven.
fn best_of(answer: &Answer) -> Option<i64> {
    answer.cost().filter(|_| answer.status() == Status::Optimal).map(u64::cast_signed)
}

/// Whether a formula with this `bound` can be satisfied, if the `answer` shows it.
fn is_satisfiable(answer: &Answer, bound: Option<i64>) -> Option<bool> {
    let is_within = |cost: u64| bound.is_none_or(|bound| cost.cast_signed() <= bound);
    let is_refuted = answer.status() == Status::Unsolvable || !is_within(answer.cost_lower_bound());
    answer.cost().is_some_and(is_within).then_some(true).or(is_refuted.then_some(false))
}

struct Encoder {
    format: &'static Format,
    bound: Option<Bound>,
    choices: Choices,
    is_presolved: bool,
    options: Options,
}

impl Encoder {
    /// The bound for a board with this `answer`. If it needs a best that there is not, it says so, and
    /// gives the exit status.
    fn bound(&self, board: &str, answer: Option<&Answer>) -> Result<Option<i64>, Exit> {
        match (self.bound, answer.and_then(best_of)) {
            (None, _) => Ok(None),
            (Some(Bound::Given(bound)), _) => Ok(Some(bound)),
            (Some(Bound::BelowBest(less)), Some(best)) => Ok(Some(best - less)),
            _ if answer.is_some_and(|answer| answer.status() == Status::Unsolvable) => {
                let problem =
                    "has no solution, and so no best; give --at-most a number, or leave it out";
                print_to_stderr(&error_line(format_args!("{board} {problem}")));
                Err(Exit::NoSolution)
            }
            _ => {
                let help = "try a longer --time-limit";
                print_to_stderr(&stopped_line(format_args!(
                    "the best of {board} is not proven\nhelp: {help}"
                )));
                Err(Exit::Stopped)
            }
        }
    }

    fn write(
        &self,
        puzzle: &Puzzle,
        bound: Option<i64>,
        out: &mut dyn Write,
    ) -> Result<(), StopOrError> {
        let setup = self.choices.resolve_for_all("off", &[puzzle.system()]);
        let export = Export::new(puzzle.system(), setup.xor, setup.card, bound)?;
        let export = if self.is_presolved { export.presolve()? } else { export };
        // A counter's command has a time limit of its own. The program must outlive it, to end it.
        let _busy = Busy::start();
        (self.format.value)(&export, out, self.options.deadline().restarted(None))
    }

    fn write_batch(&self, boards: &[(String, Puzzle)], folder: &Folder) -> Result<Exit, Failure> {
        let (mut index, mut worst) = (String::from("file,best,at_most,satisfiable\n"), Exit::Done);
        let extension = self.format.name.trim_end_matches("-old").trim_end_matches("24");
        for ((name, puzzle), number) in boards.iter().zip(1..) {
            let answer = reference(puzzle, &self.options)?;
            let Ok(bound) =
                self.bound(&printable(name), Some(&answer)).map_err(|exit| worst = worst.max(exit))
            else {
                continue;
            };
            let file =
                format!("{number:0width$}.{extension}", width = boards.len().to_string().len());
            folder.write(&file, |out| self.write(puzzle, bound, out))?;
            let [best, at_most] =
                [best_of(&answer), bound].map(|it| it.map_or(String::new(), |it| it.to_string()));
            let satisfiable =
                is_satisfiable(&answer, bound).map_or(String::new(), |it| it.to_string());
            worst =
                if answer.status() == Status::Stopped { worst.max(Exit::Stopped) } else { worst };
            index += &format!("{file},{best},{at_most},{satisfiable}\n");
        }
        folder
            .write::<io::Error>("index.csv", |out| out.write_all(index.as_bytes()))
            .map(|()| worst)
    }
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    let options = args.limits.into_options();
    let card = match args.card.map(|card| card.encodings(options.time_limit)).as_deref() {
        None => None,
        Some(&[card]) => Some(card),
        Some(_) => return Failure::usage("a formula has one counter; give --card just one"),
    };
    let choices = Choices { xor: args.xor.copied(), card, ..Choices::default() };
    let encoder = Encoder {
        format: args.to,
        bound: args.at_most,
        choices,
        is_presolved: args.presolve.value,
        options,
    };
    if let Some(folder) = &args.out {
        let input = args.puzzle.into_input(Mode::Batch, InputOptions::Reading)?;
        let boards = read_boards(&input, std::slice::from_ref(&args.file))?;
        let boards: Vec<_> = boards.into_iter().map(|board| (board.name, board.puzzle)).collect();
        return encoder.write_batch(&boards, &Folder::create(folder)?);
    }
    let input = args.puzzle.into_input(Mode::Single, InputOptions::Batches)?;
    let puzzle = match args.all_lit {
        Some(size) => input.uniform(size, None)?,
        None => input.puzzle(&args.file)?.0,
    };
    let needs_best = matches!(args.at_most, Some(Bound::BelowBest(_)));
    let answer = needs_best.then(|| reference(&puzzle, &encoder.options)).transpose()?;
    match encoder.bound("this board", answer.as_ref()) {
        Ok(bound) => Ok(encoder.write(&puzzle, bound, out).map(|()| Exit::Done)?),
        Err(exit) => Ok(exit),
    }
}
