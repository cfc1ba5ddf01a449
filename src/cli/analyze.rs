//! `lightsout analyze`.

use std::io::Write;
use std::path::PathBuf;

use super::args::{MemoryArgs, OneOrRange, TemplateArgs, TimeLimit, one_of};
use super::exit::{Exit, Failure, error_line, print_to_stderr, stopped_line};
use super::input::Input;
use super::interrupt::Busy;
use super::progress::ProgressLine;
use super::rule_args::RuleArgs;
use crate::puzzle::Size;
use crate::read::Mode;
use crate::report::analysis::{FORMATS, Format, Writers};
use crate::solve::Options;
use crate::support::deadline::StopOrError;
use crate::tools::analyze::{Analysis, Extras};
use crate::tools::hardest::Hardest;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout analyze --size 5 --histogram
  lightsout analyze --size 30 --wrap --format json
  lightsout analyze --size 11 --hardest
  lightsout analyze --size 1..100       a row for each size
  nauty-geng 8 | lightsout analyze --like - --from graph6 --batch")]
pub(super) struct Args {
    #[command(flatten)]
    template: TemplateArgs,
    /// Count the boards that need 0, 1, 2 ... presses, and show one of the hardest
    #[arg(long)]
    histogram: bool,
    /// Find the most presses that a solvable board needs, and a board that needs them
    #[arg(long)]
    hardest: bool,
    /// A row for each puzzle or graph in the file of --like
    #[arg(long, requires = "like")]
    batch: bool,
    /// How to print the facts
    #[arg(long, default_value = "text", value_parser = one_of(&FORMATS))]
    format: &'static Format,
    /// Give up after this long; 0 means never
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true)]
    time_limit: TimeLimit,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    args.memory.apply();
    let (options, writers) = (args.time_limit.into_options(), &args.format.value);
    let extras = Extras { patterns: false, histogram: args.histogram, hardest: args.hardest };
    let input = args.template.input(args.rules)?;
    if args.batch {
        return batch(&input, args.template.like.as_slice(), extras, &options, writers, out);
    }
    let Some(OneOrRange::Range(sides)) = args.template.size.clone() else {
        let (puzzle, extras) = (args.template.puzzle(&input)?, Extras { patterns: true, ..extras });
        let (_busy, progress_line) =
            (args.hardest.then(Busy::start), ProgressLine::start("analyzing"));
        let analysis = Analysis::new(&puzzle, extras, &options, options.deadline());
        drop(progress_line);
        let Some(analysis) = StopOrError::unless_stopped(analysis)? else { return Ok(stopped()) };
        (writers.whole)(&puzzle, &analysis, out)?;
        out.flush()?;
        return Ok(exit_of(&analysis));
    };
    let (deadline, first, mut exit) = (options.deadline(), *sides.start(), Exit::Done);
    for side in sides {
        let puzzle = input.rules.uniform(Size::square(side)?, 0)?;
        // The search for one size's hardest board may take all the time that it gets.
        let deadline = if args.hardest { options.deadline() } else { deadline };
        let analysis = deadline
            .check()
            .map_err(StopOrError::from)
            .and_then(|()| Analysis::new(&puzzle, extras, &options, deadline));
        let Some(analysis) = StopOrError::unless_stopped(analysis)? else { return Ok(stopped()) };
        write!(out, "{}", if side == first { writers.heading } else { "" })?;
        (writers.row)(&puzzle, &analysis, out)?;
        out.flush()?;
        exit = exit.max(exit_of(&analysis));
    }
    Ok(exit)
}

/// Each puzzle gets one row, even a bad one, so that row i is about puzzle i.
fn batch(
    input: &Input,
    files: &[PathBuf],
    extras: Extras,
    options: &Options,
    writers: &Writers,
    out: &mut dyn Write,
) -> Result<Exit, Failure> {
    let mut input = input.clone();
    input.reading.mode = Mode::Batch;
    let (mut entries, mut exit) = (input.entries(files), Exit::Done);
    write!(out, "{}", writers.heading)?;
    while let Some((path, entry)) = entries.next() {
        if !entry.notes.is_empty() {
            print_to_stderr(&input.note(path, &entry));
        }
        let analysis = entry.puzzle.and_then(|puzzle| {
            let analysis = Analysis::new(&puzzle, extras, options, options.deadline());
            Ok(StopOrError::unless_stopped(analysis)?.map(|analysis| (puzzle, analysis)))
        });
        exit = exit.max(match analysis {
            Ok(Some((puzzle, analysis))) => {
                (writers.row)(&puzzle, &analysis, out).map(|()| exit_of(&analysis))?
            }
            Ok(None) => (writers.missing)("stopped", out).map(|()| stopped())?,
            Err(error) => {
                print_to_stderr(&error_line(input.error_message(path, &error)));
                (writers.missing)("error", out).map(|()| Exit::Error)?
            }
        });
        if entries.is_drained() {
            out.flush()?;
        }
    }
    entries.finish();
    Ok(exit)
}

fn exit_of(analysis: &Analysis) -> Exit {
    match &analysis.hardest {
        Some(Hardest { presses, bound, .. }) if presses < bound => {
            print_to_stderr(&stopped_line(format_args!(
                "the most presses is in {presses}..{bound} (best found, proven upper bound)"
            )));
            Exit::Stopped
        }
        _ => Exit::Done,
    }
}

fn stopped() -> Exit {
    print_to_stderr(&stopped_line(
        "the analysis was not finished\nhelp: try a longer --time-limit",
    ));
    Exit::Stopped
}
