//! `lightsout compare`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use itertools::{Itertools, iproduct};

use super::advice::{InputOptions, explain};
use super::args::{MemoryArgs, OneOrRange, PuzzleArgs, TimeLimit, at_least_one, one_of};
use super::exit::{Exit, Failure, error_line, print_to_stderr};
use super::input::{Input, name};
use super::interrupt::Busy;
use super::lists::Lists;
use super::progress::ProgressLine;
use super::remarks::trace;
use super::temporary::Folder;
use crate::puzzle::{Puzzle, Rules, Size};
use crate::read::Mode;
use crate::report::comparison::{self, CONFLICTS, FORMATS, Format, ResultTable, SECONDS, Writer};
use crate::report::puzzle_file::Batch;
use crate::sat::Choices;
use crate::solve::Options;
use crate::support::deadline::Deadline;
use crate::support::error::{Error, Refusal};
use crate::support::text::printable;
use crate::tools::compare::{Board, Measurement, Row, RunStatus};
use crate::tools::generate::{Request, make_boards};

#[derive(clap::Args)]
#[command(
    after_help = "It runs every combination of the lists given. With no lists, that is --card all.

Examples:
  lightsout compare board.txt
  lightsout compare board.txt --xor all --search descend,bisect
  lightsout compare pack.txt --card totalizer,mine='python counter.py' --summary --out results
  lightsout compare --sizes 3..12 --solver varisat,mine='./solver -q' --format svg > scaling.svg"
)]
pub(super) struct Args {
    /// Boards or puzzles; a file may hold many
    #[arg(value_name = "FILE", required_unless_present = "sizes")]
    files: Vec<PathBuf>,
    /// Instead of files, the fully lit squares of these sizes, such as 5,9,11..13
    #[arg(long, value_name = "SIZES", value_delimiter = ',', conflicts_with_all = ["files", "from", "size", "on", "off"])]
    sizes: Vec<OneOrRange<u64>>,
    /// With --sizes, this many random boards of each size instead
    #[arg(long, value_name = "N", requires = "sizes", conflicts_with = "files", value_parser = at_least_one)]
    boards: Option<NonZeroUsize>,
    /// The same seed gives the same random boards, and the same order of clauses in each run
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Print a line for each SAT call of the first run to standard error
    #[arg(long)]
    trace: bool,
    /// How to print the comparison
    #[arg(long, default_value = "table", value_parser = one_of(&FORMATS))]
    format: &'static Format,
    /// Print a row for each setup, over all the boards, best first
    #[arg(long)]
    summary: bool,
    /// Also write the boards, every run, the summary and both plots into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Report medians over this many runs; all but the first shuffle the formula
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

/// Every puzzle with its name: its file's, and its number there if the file has several.
pub(super) fn read_boards(input: &Input, files: &[PathBuf]) -> Result<Vec<Board>, Failure> {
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
    sizes: &[OneOrRange<u64>],
    random: Option<NonZeroUsize>,
    seed: u64,
) -> Result<Vec<Board>, Failure> {
    const MAX_BOARDS: u64 = 100_000;
    const MAX_SIDE: u64 = 512;
    let sizes = sizes.iter().flat_map(|item| item.values().take(MAX_SIDE as usize + 1));
    let (sizes, each) =
        (sizes.sorted().dedup().collect_vec(), random.map_or(1, NonZeroUsize::get) as u64);
    if sizes.last() > Some(&MAX_SIDE) || each.saturating_mul(sizes.len() as u64) > MAX_BOARDS {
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

/// Writes everything from one measurement.
fn write_folder(folder: &Folder, measurement: &Measurement) -> Result<(), Failure> {
    folder.write("boards.txt", |out| {
        let (mut batch, mut boards) = (Batch::default(), measurement.boards.iter().zip(1..));
        boards.try_for_each(|(Board { name, puzzle, .. }, number): (_, usize)| {
            batch.write(puzzle, Some(&format!("board {number}: {name}")), out)
        })
    })?;
    folder.write("runs.csv", |out| comparison::csv(&ResultTable::of_runs(measurement), out))?;
    folder.write("summary.md", |out| write_summary(measurement, out))?;
    folder.write("seconds.svg", |out| SECONDS.plot(measurement, out))?;
    folder.write("conflicts.svg", |out| CONFLICTS.plot(measurement, out))
}

fn write_summary(measurement: &Measurement, out: &mut dyn Write) -> io::Result<()> {
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = words.map(|word| shlex::try_quote(&word).map_or(String::new(), String::from));
    let (version, command) = (env!("CARGO_PKG_VERSION"), words.join(" "));
    writeln!(out, "# Comparison\n\nMeasured by lightsout {version}, with this command:\n")?;
    writeln!(out, "    lightsout {}\n", printable(&command))?;
    comparison::markdown(&ResultTable::of_summary(measurement).in_full(), out)?;
    writeln!(
        out,
        "\nA median is over the boards, of each board's median run. The ranges are over all runs. PAR-2 is the\n\
         mean time of a run, where one that proved nothing counts as twice the time limit. It is in bold for a\n\
         clear winner."
    )
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    if args.summary && matches!(args.format.value, Writer::Plot) {
        return Failure::usage("a plot sums up the boards already; leave out --summary");
    }
    args.memory.apply();
    let input = args.puzzle.into_input(Mode::Several, InputOptions::Reading)?;
    if input.rules.only.is_some() {
        return Err(Error::from(Refusal::OrderMatters).into());
    }
    let boards = match args.sizes.is_empty() {
        true => read_boards(&input, &args.files)?,
        false => sized_boards(&input.rules, &args.sizes, args.boards, args.seed)?,
    };
    let systems = boards.iter().map(|board| board.puzzle.system()).collect_vec();
    systems.iter().try_for_each(|system| system.check_any_order()).map_err(Error::from)?;
    let options = args.time_limit.into_options();
    let base = Choices { trace: args.trace.then_some(trace), ..Choices::default() };
    let competitors = args.lists.competitors(base, &systems, options.time_limit)?;
    let folder = args.out.as_deref().map(Folder::create).transpose()?;

    Busy::until_exit();
    let names = boards.iter().map(|board| name(board.name.as_ref())).collect_vec();
    let progress_line = ProgressLine::start("comparing");
    let mut measurement = Measurement::new(boards, competitors, options.time_limit);
    measurement.measure(args.runs.get(), args.seed, &options, &|board| {
        progress_line.show(format_args!("board {} of {}: {}", board + 1, names.len(), names[board]))
    });
    drop(progress_line);

    // The folder comes first, since a closed pipe ends the program. If it fails, the table still prints.
    let saved = folder.map_or(Ok(()), |folder| write_folder(&folder, &measurement));
    match args.format.value {
        Writer::Table(write) if args.summary => write(&ResultTable::of_summary(&measurement), out)?,
        Writer::Table(write) => write(&ResultTable::of_rows(&measurement), out)?,
        Writer::Plot => SECONDS.plot(&measurement, out)?,
    }
    out.flush()?;
    measurement
        .errors
        .iter()
        .map(explain)
        .unique()
        .for_each(|error| print_to_stderr(&error_line(error)));
    saved?;
    Ok(match measurement.rows().iter().map(Row::outcome).max() {
        _ if !measurement.errors.is_empty() => Exit::Error,
        worst if worst == Some(RunStatus::Stopped) || options.cancel.is_cancelled() => {
            Exit::Stopped
        }
        Some(RunStatus::Unsolvable) => Exit::NoSolution,
        _ => Exit::Done,
    })
}
