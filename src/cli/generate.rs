//! `lightsout generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::num::NonZeroUsize;

use super::args::{LimitArgs, RuleArgs, TemplateArgs, at_least_one};
use super::exit::{Exit, Failure, say, stopped_line};
use super::interrupt::Busy;
use super::progress::Ticker;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Digits, Puzzle};
use crate::tools::generate::{Request, make_boards};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout generate --size 5 --presses 8 --count 20 --seed 1 > pack.txt
  lightsout generate --size 4 --states 3 --wrap

Exit status: 0 done, 2 no such boards exist, 3 not all were found in time.")]
pub(super) struct Args {
    #[command(flatten)]
    template: TemplateArgs,
    /// The par: exactly how many presses the best solution takes [default: any]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    presses: Option<u64>,
    /// How many distinct boards to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = at_least_one)]
    count: NonZeroUsize,
    /// The same seed gives the same boards [default: a new one, shown in each title]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    let template = args.template.into_puzzle(args.rules)?;
    if template.wiring.has_own_lists() {
        return Failure::usage(
            "generate makes grid boards, whose files cannot hold this puzzle's wiring; use --size or a board with --like",
        );
    }
    let options = args.limits.into_options();
    // The standard hasher is seeded by the system. Six digits are easy to type again.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let (par, count) = (args.presses, args.count.get());
    Busy::until_exit();
    let ticker = Ticker::start(&format!("found 0 of {count}"));
    let on_found = |found| ticker.show(format_args!("found {found} of {count}"));
    let boards = make_boards(&template, &Request { par, count, seed }, &options, &on_found)?;
    drop(ticker);
    write_boards(&template, &boards, par, seed, out)?;
    let found = boards.len();
    if found == count {
        return Ok(Exit::Done);
    }
    out.flush()?;
    say(&stopped_line(format_args!(
        "{found} of {count} boards were found in time; more may exist\nhelp: try a longer --time-limit, or fewer presses"
    )));
    Ok(Exit::Stopped)
}

fn write_boards(
    template: &Puzzle,
    boards: &[Digits],
    par: Option<u64>,
    seed: u64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let par = par.map_or(String::new(), |par| format!(", par {par}"));
    for (number, board) in (1..).zip(boards) {
        writeln!(out, "{}# level {number}{par}, seed {seed}", if number > 1 { "\n" } else { "" })?;
        // Without its size, a single row of 9, 16, 25 ... cells would be refused as ambiguous.
        if template.size.rows == 1
            && template.size.cols >= 9
            && template.size.cols.isqrt().pow(2) == template.size.cols
        {
            writeln!(out, "{}", template.size)?;
        }
        Drawing::lights(template, board).write(out)?;
    }
    Ok(())
}
