//! `lightsout compare`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::{Itertools, iproduct};

use super::advice::{Offers, explain};
use super::args::{PuzzleArgs, TimeLimit, at_least_one, one_of};
use super::exit::{Exit, Failure, error_line, say};
use super::input::{Input, name};
use super::interrupt::Busy;
use super::progress::Ticker;
use super::remarks::reading_note;
use crate::puzzle::Puzzle;
use crate::puzzle::answer::Status;
use crate::read::Mode;
use crate::report::comparison::{FORMATS, Format};
use crate::sat::encode::{PRESOLVE, card, xor};
use crate::sat::{Choices, STRATEGIES, Strategy};
use crate::support::choice::Choice;
use crate::tools::compare::{BACKENDS, Backend, Contender, Row, check_agreement};

#[derive(clap::Args)]
#[command(
    after_help = "With no lists, it compares every --card with --presolve off and on. Otherwise it runs
every combination of the lists given, with the defaults of solve for the rest.

Examples:
  lightsout compare board.txt
  lightsout compare board.txt --xor all --search descend,bisect
  lightsout compare pack.txt --solver varisat,cadical --format svg > plot.svg"
)]
pub(super) struct Args {
    /// Boards or puzzles; a file may hold many
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How to print the comparison
    #[arg(long, default_value = "table", value_parser = one_of(&FORMATS))]
    format: &'static Format,
    /// Report the median time of this many runs
    #[arg(long, value_name = "N", default_value = "3", value_parser = at_least_one)]
    runs: NonZeroUsize,
    /// Stop each run after this long; 0 means never
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true)]
    time_limit: TimeLimit,
    #[command(flatten)]
    lists: Lists,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

/// Each item is one row of its table, or the whole table for `all`.
#[derive(clap::Args)]
#[command(next_help_heading = "What to compare (lists, with commas)")]
struct Lists {
    /// Encodings of the parity constraints
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = some_of(&xor::ALL))]
    xor: Vec<&'static [xor::Encoding]>,
    /// Encodings of "at most k presses"
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = some_of(&card::ALL))]
    card: Vec<&'static [card::Encoding]>,
    /// Ways to pick the next bound
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = some_of(&STRATEGIES))]
    search: Vec<&'static [Strategy]>,
    /// Whether to eliminate before encoding
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = some_of(&PRESOLVE))]
    presolve: Vec<&'static [Choice<bool>]>,
    /// SAT solvers; all but varisat must be on PATH
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = some_of(&BACKENDS))]
    solver: Vec<&'static [Backend]>,
}

fn some_of<T: Sync>(
    table: &'static [Choice<T>],
) -> impl TypedValueParser<Value = &'static [Choice<T>]> {
    let names = table
        .iter()
        .map(|choice| PossibleValue::new(choice.name))
        .chain([PossibleValue::new("all")]);
    PossibleValuesParser::new(names).map(move |name| {
        if name == "all" { table } else { std::slice::from_ref(Choice::named(table, &name)) }
    })
}

/// The distinct choices in a list, or just "the default" for an empty one.
fn axis<T>(list: &[&'static [Choice<T>]]) -> Vec<Option<&'static Choice<T>>> {
    list.iter()
        .copied()
        .flatten()
        .unique_by(|choice| choice.name)
        .map(Some)
        .pad_using(1, |_| None)
        .collect()
}

impl Lists {
    fn contenders(mut self) -> Vec<Contender> {
        if [
            self.xor.len(),
            self.card.len(),
            self.search.len(),
            self.presolve.len(),
            self.solver.len(),
        ] == [0; 5]
        {
            (self.card, self.presolve) = (vec![&card::ALL[..]], vec![&PRESOLVE[..]]);
        }
        iproduct!(
            axis(&self.solver),
            axis(&self.presolve),
            axis(&self.xor),
            axis(&self.card),
            axis(&self.search)
        )
        .map(|(backend, presolve, xor, card, search)| Contender {
            backend: backend.unwrap_or(&BACKENDS[0]),
            choices: Choices { xor, card, search, presolve },
        })
        .collect()
    }
}

/// Every puzzle with its name: its file's, and its number there if the file has several.
fn read_boards(input: &Input, files: &[PathBuf]) -> Result<Vec<(String, Puzzle)>, Failure> {
    let mut boards = Vec::new();
    for file in files.chunks(1) {
        let puzzles: Vec<Puzzle> = input
            .entries(file)
            .map(|(path, entry)| {
                entry.note.inspect(|note| say(&reading_note(&name(path), note, input.offers)));
                entry.puzzle.map_err(|error| Failure::Message(input.blame(path, &error)))
            })
            .try_collect()?;
        let (count, name) = (puzzles.len(), super::input::raw_name(&file[0]));
        boards.extend(puzzles.into_iter().zip(1..).map(|(puzzle, number)| {
            (if count > 1 { format!("{name}#{number}") } else { name.clone() }, puzzle)
        }));
    }
    Ok(boards)
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    let boards =
        read_boards(&args.puzzle.into_input(Mode::Several, Offers::Reading)?, &args.files)?;
    let (contenders, options) = (args.lists.contenders(), args.time_limit.into_options());
    Busy::until_exit();
    let ticker = Ticker::start("comparing");
    let (mut rows, mut errors) = (Vec::<Row>::new(), Vec::new());
    for (board, puzzle) in &boards {
        let (first, shown) = (rows.len(), name(board.as_ref()));
        for contender in contenders.iter().take_while(|_| !options.cancel.is_cancelled()) {
            let (row, total) = (rows.len() + 1, boards.len() * contenders.len());
            ticker.show(format_args!("row {row} of {total}: {shown}"));
            let (row, error) = contender.measure(board, puzzle, args.runs.get(), &options);
            errors.extend(error.as_ref().map(explain));
            rows.push(row);
        }
        errors.extend(
            check_agreement(puzzle, &rows[first..], &options)
                .err()
                .map(|error| format!("{shown}: {error}")),
        );
    }
    drop(ticker);
    (args.format.value)(&rows, out)?;
    out.flush()?;
    errors.iter().unique().for_each(|error| say(&error_line(error)));
    let has = |status: Status| rows.iter().any(|row| row.status == status.name());
    Ok(match () {
        _ if !errors.is_empty() => Exit::Error,
        _ if has(Status::Stopped) || options.cancel.is_cancelled() => Exit::Stopped,
        _ if has(Status::Unsolvable) => Exit::NoSolution,
        _ => Exit::Done,
    })
}
