//! `lightsout compare`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::{Itertools, iproduct};

use super::advice::{InputOptions, explain};
use super::args::{
    MemoryArgs, OneOrRange, PuzzleArgs, Suggesting, TimeLimit, at_least_one, one_of,
};
use super::exit::{Exit, Failure, error_line, print_to_stderr};
use super::input::{Input, name};
use super::interrupt::Busy;
use super::progress::ProgressLine;
use super::remarks::trace;
use crate::puzzle::answer::Status;
use crate::puzzle::{Puzzle, Rules, Size};
use crate::read::Mode;
use crate::report::comparison::{FORMATS, Format, Table, Writer};
use crate::sat::encode::{PRESOLVE, card, xor};
use crate::sat::{Choices, STRATEGIES, Strategy};
use crate::solve::Options;
use crate::support::choice::Choice;
use crate::support::deadline::Deadline;
use crate::support::error::{Error, Refusal};
use crate::tools::compare::{Backend, Board, Competitor, Row, Solvers, mark_wrong_rows, standings};
use crate::tools::generate::{Request, make_boards};

#[derive(clap::Args)]
#[command(
    after_help = "With no lists, it compares every --card but ranked, with --presolve off and on. Otherwise it
runs every combination of the lists given, with the defaults of solve for the rest.

Examples:
  lightsout compare board.txt
  lightsout compare board.txt --xor all --search descend,bisect
  lightsout compare pack.txt --card all --presolve on --summary
  lightsout compare pack.txt --solver varisat,cadical --format svg > plot.svg
  lightsout compare --sizes 3..12 --solver varisat,mine='./solver -q' --format svg > scaling.svg"
)]
pub(super) struct Args {
    /// Boards or puzzles; a file may hold many
    #[arg(value_name = "FILE", required_unless_present = "sizes")]
    files: Vec<PathBuf>,
    /// Instead of files, the fully lit squares of these sizes; --presolve is then off by default
    #[arg(long, value_name = "A..B", conflicts_with_all = ["files", "from", "size", "on", "off"])]
    sizes: Option<OneOrRange<u64>>,
    /// With --sizes, this many random boards of each size instead
    #[arg(long, value_name = "N", requires = "sizes", conflicts_with = "files", value_parser = at_least_one)]
    boards: Option<NonZeroUsize>,
    /// The same seed gives the same random boards [default: 0]
    #[arg(long, value_name = "S", requires = "boards")]
    seed: Option<u64>,
    /// Print a line for each SAT call to standard error, from a run that is not timed
    #[arg(long)]
    trace: bool,
    /// How to print the comparison
    #[arg(long, default_value = "table", value_parser = one_of(&FORMATS))]
    format: &'static Format,
    /// Print a row for each setup, over all the boards, best first
    #[arg(long)]
    summary: bool,
    /// Report the median time of this many runs
    #[arg(long, value_name = "N", default_value = "3", value_parser = at_least_one)]
    runs: NonZeroUsize,
    /// Stop each run after this long; 0 means never
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true)]
    time_limit: TimeLimit,
    #[command(flatten)]
    memory: MemoryArgs,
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
    /// SAT solvers: varisat; cadical, cryptominisat, minisat or kissat on PATH; all but kissat as
    /// `all`; or NAME=COMMAND for any that takes a DIMACS file last
    #[arg(long, value_name = "A,B", hide_possible_values = true, value_parser = Suggesting::<Solvers>::new(Solvers::names()))]
    solver: Vec<Solvers>,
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
    /// Where a list is empty, `defaults` decide.
    fn competitors(mut self, defaults: Choices) -> Vec<Competitor> {
        if [
            self.xor.len(),
            self.card.len(),
            self.search.len(),
            self.presolve.len(),
            self.solver.len(),
        ] == [0; 5]
        {
            // Scripts count on these rows, so the later `ranked` must be asked for.
            let unranked = card::ALL.iter().filter(|counter| counter.name != "ranked");
            self.card = unranked.map(std::slice::from_ref).collect();
            self.presolve.extend(defaults.presolve.is_none().then_some(&PRESOLVE[..]));
        }
        let solvers = self.solver.iter().flat_map(|list| &list.0);
        iproduct!(
            solvers
                .unique_by(|solver| &solver.name)
                .cloned()
                .pad_using(1, |_| Backend::varisat())
                .collect_vec(),
            axis(&self.presolve),
            axis(&self.xor),
            axis(&self.card),
            axis(&self.search)
        )
        .map(|(backend, presolve, xor, card, search)| Competitor {
            backend,
            choices: Choices {
                xor: xor.copied(),
                card: card.copied(),
                search,
                presolve: presolve.or(defaults.presolve),
                ..defaults
            },
        })
        .collect()
    }
}

/// Every puzzle with its name: its file's, and its number there if the file has several.
fn read_boards(input: &Input, files: &[PathBuf]) -> Result<Vec<Board>, Failure> {
    let mut boards = Vec::new();
    for file in files.chunks(1) {
        let mut entries = input.entries(file);
        let puzzles: Vec<Puzzle> = entries
            .by_ref()
            .map(|(path, entry)| {
                print_to_stderr(&input.note(path, &entry));
                entry.puzzle.map_err(|error| Failure::Message(input.error_message(path, &error)))
            })
            .try_collect()?;
        entries.finish();
        let (count, name) = (puzzles.len(), super::input::raw_name(&file[0]));
        boards.extend(puzzles.into_iter().zip(1..).map(|(puzzle, number)| Board {
            name: if count > 1 { format!("{name}#{number}") } else { name.clone() },
            size: None,
            puzzle,
        }));
    }
    Ok(boards)
}

/// The lit board of each size, or `random` solvable ones.
fn sized_boards(
    rules: &Rules,
    sizes: OneOrRange<u64>,
    random: Option<NonZeroUsize>,
    seed: u64,
) -> Result<Vec<Board>, Failure> {
    const MAX_BOARDS: u64 = 100_000;
    let sizes = match sizes {
        OneOrRange::One(side) => side..=side,
        OneOrRange::Range(sides) => sides,
    };
    let each = random.map_or(1, NonZeroUsize::get) as u64;
    if *sizes.end() > 512 || each.saturating_mul(sizes.end() - sizes.start() + 1) > MAX_BOARDS {
        return Failure::usage(
            "that is too much for SAT; give sizes up to 512, and at most 100000 boards in all",
        );
    }
    let (options, request) = (Options::default(), Request { seed, ..Request::default() });
    let board = |(side, number): (u64, u64)| {
        let lit = rules.all_lit(Size::square(side)?)?;
        if random.is_none() {
            return Ok(Board { name: format!("lit {}", lit.size), size: Some(side), puzzle: lit });
        }
        // Each is drawn alone, as the smallest sizes have few distinct boards.
        let lights = make_boards(
            &lit,
            &request,
            side << 32 | number,
            &options,
            Deadline::default(),
            &|_| (),
        )?
        .remove(0)
        .lights;
        Ok(Board {
            name: format!("{}#{number}", lit.size),
            size: Some(side),
            puzzle: lit.with_lights(lights),
        })
    };
    iproduct!(sizes, 1..=each).map(board).collect()
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    if args.summary && matches!(args.format.value, Writer::Plot(_)) {
        return Failure::usage("a plot sums up the boards already; leave out --summary");
    }
    args.memory.apply();
    let input = args.puzzle.into_input(Mode::Several, InputOptions::Reading)?;
    if input.rules.only.is_some() {
        return Err(Error::from(Refusal::OrderMatters).into());
    }
    let (boards, defaults) = match args.sizes {
        Some(sizes) => (
            sized_boards(&input.rules, sizes, args.boards, args.seed.unwrap_or(0))?,
            Choices::without_presolve(),
        ),
        None => (read_boards(&input, &args.files)?, Choices::default()),
    };
    boards
        .iter()
        .try_for_each(|board| board.puzzle.system().check_any_order())
        .map_err(Error::from)?;
    let competitors =
        args.lists.competitors(Choices { trace: args.trace.then_some(trace), ..defaults });
    let options = args.time_limit.into_options();
    Busy::until_exit();
    let progress_line = ProgressLine::start("comparing");
    let (mut rows, mut errors) = (Vec::<Row>::new(), Vec::new());
    for board in &boards {
        let (first, shown) = (rows.len(), name(board.name.as_ref()));
        for competitor in competitors.iter().take_while(|_| !options.cancel.is_cancelled()) {
            let (row, total) = (rows.len() + 1, boards.len() * competitors.len());
            progress_line.show(format_args!("row {row} of {total}: {shown}"));
            let (row, error) = competitor.measure(board, args.runs.get(), &options);
            errors.extend(error.as_ref().map(explain));
            rows.push(row);
        }
        let faults = mark_wrong_rows(&board.puzzle, &mut rows[first..], &options);
        errors.extend(faults.iter().map(|fault| format!("{shown}: {fault}")));
    }
    drop(progress_line);
    match args.format.value {
        Writer::Table(write) if args.summary => {
            // After Ctrl-C, a board that only some have tried would favour the others.
            let whole = &rows[..rows.len() - rows.len() % competitors.len()];
            write(
                &Table::of_standings(&standings(whole, competitors.len(), options.time_limit)),
                out,
            )?
        }
        Writer::Table(write) => write(&Table::of_rows(&rows), out)?,
        Writer::Plot(write) => write(&rows, out)?,
    }
    out.flush()?;
    errors.iter().unique().for_each(|error| print_to_stderr(&error_line(error)));
    let has = |status: Status| rows.iter().any(|row| row.status == status.name());
    Ok(match () {
        _ if !errors.is_empty() => Exit::Error,
        _ if has(Status::Stopped) || options.cancel.is_cancelled() => Exit::Stopped,
        _ if has(Status::Unsolvable) => Exit::NoSolution,
        _ => Exit::Done,
    })
}
