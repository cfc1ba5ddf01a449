//! `lightsout analyze`.

use std::io::Write;

use super::args::{RuleArgs, TemplateArgs, TimeLimit, one_of};
use super::exit::{Exit, Failure, say, stopped_line};
use super::progress::Ticker;
use crate::report::analysis::{FORMATS, Format};
use crate::support::deadline::Halt;
use crate::tools::analyze::Analysis;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout analyze --size 5 --histogram
  lightsout analyze --size 30 --wrap --format json")]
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
    let (puzzle, options) =
        (args.template.into_puzzle(args.rules)?, args.time_limit.into_options());
    let ticker = Ticker::start("analyzing");
    let analysis = Analysis::new(&puzzle, args.histogram, options.deadline());
    drop(ticker);
    match analysis {
        Ok(analysis) => Ok((args.format.value)(&puzzle, &analysis, out).map(|()| Exit::Done)?),
        Err(Halt::Failed(error)) => Err(error.into()),
        Err(Halt::Stopped) => {
            say(&stopped_line("the analysis was not finished\nhelp: try a longer --time-limit"));
            Ok(Exit::Stopped)
        }
    }
}
