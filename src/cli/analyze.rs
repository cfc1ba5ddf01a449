//! `lightsout analyze`.

use std::io::Write;

use super::advice::InputOptions;
use super::args::{OneOrRange, TemplateArgs, TimeLimit, one_of};
use super::exit::{Exit, Failure, print_to_stderr, stopped_line};
use super::progress::ProgressLine;
use super::rule_args::RuleArgs;
use crate::puzzle::Size;
use crate::read::ReadOptions;
use crate::report::analysis::{FORMATS, Format};
use crate::support::deadline::StopOrError;
use crate::tools::analyze::{Analysis, Extras};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout analyze --size 5 --histogram
  lightsout analyze --size 30 --wrap --format json
  lightsout analyze --size 1..100       a row for each size")]
pub(super) struct Args {
    #[command(flatten)]
    template: TemplateArgs,
    /// Count the boards that need 0, 1, 2 ... presses, and show one of the hardest
    #[arg(long)]
    histogram: bool,
    /// How to print the facts
    #[arg(long, default_value = "text", value_parser = one_of(&FORMATS))]
    format: &'static Format,
    /// Give up after this long; 0 means never
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true)]
    time_limit: TimeLimit,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    let (options, writers) = (args.time_limit.into_options(), &args.format.value);
    let mut extras = Extras { patterns: true, histogram: args.histogram };
    let Some(OneOrRange::Range(sides)) = args.template.size.clone() else {
        let puzzle = args.template.into_puzzle(args.rules)?;
        let progress_line = ProgressLine::start("analyzing");
        let analysis =
            StopOrError::unless_stopped(Analysis::new(&puzzle, extras, options.deadline()))?;
        drop(progress_line);
        return analysis.map_or_else(
            || Ok(stopped()),
            |analysis| Ok((writers.whole)(&puzzle, &analysis, out).map(|()| Exit::Done)?),
        );
    };
    let rules = args.rules.into_input(ReadOptions::default(), InputOptions::RulesOnly)?.rules;
    let (deadline, first) = (options.deadline(), *sides.start());
    extras.patterns = false;
    for side in sides {
        let puzzle = rules.uniform(Size::square(side)?, 0)?;
        let analysis = deadline
            .check()
            .map_err(StopOrError::from)
            .and_then(|()| Analysis::new(&puzzle, extras, deadline));
        let Some(analysis) = StopOrError::unless_stopped(analysis)? else { return Ok(stopped()) };
        write!(out, "{}", if side == first { writers.heading } else { "" })?;
        (writers.row)(&puzzle, &analysis, out)?;
        out.flush()?;
    }
    Ok(Exit::Done)
}

fn stopped() -> Exit {
    print_to_stderr(&stopped_line(
        "the analysis was not finished\nhelp: try a longer --time-limit",
    ));
    Exit::Stopped
}
