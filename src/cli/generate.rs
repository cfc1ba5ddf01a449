//! `lightsout generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::num::NonZeroUsize;

use super::args::{LimitArgs, OneOrRange, TemplateArgs, at_least_one};
use super::exit::{Exit, Failure, print_to_stderr, stopped_line};
use super::interrupt::Busy;
use super::progress::ProgressLine;
use super::rule_args::RuleArgs;
use crate::report::levels;
use crate::report::puzzle_file::write_rules_line;
use crate::solve::{Engine, Options};
use crate::tools::generate::{Request, make_pack, solve_pack};

const MAX_LISTED_PARS: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  lightsout generate --size 5 --presses 8 --count 20 --seed 1 > pack.txt
  lightsout generate --size 4 --states 3 --wrap
  lightsout generate --size 5 --presses 3,8,12 --one-solution
  lightsout generate --size 5 --presses 3..14 --count 5 --unique --format json

Exit status: 0 done, 2 no such boards exist, 3 not all were found in time.")]
pub(super) struct Args {
    #[command(flatten)]
    template: TemplateArgs,
    /// The par: exactly how many presses the best solution takes, a range A..B, or a list such as 3,8,12 [default: any]
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_delimiter = ',', action = clap::ArgAction::Set)]
    presses: Vec<OneOrRange<u64>>,
    /// How many distinct boards to make, for each par
    #[arg(long, value_name = "N", default_value = "1", value_parser = at_least_one)]
    count: NonZeroUsize,
    /// The same seed gives the same boards [default: a new one, shown in each title]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Leave out rotations and mirror images, where the rules have those symmetries
    #[arg(long)]
    unique: bool,
    /// Only levels that have exactly one shortest solution
    #[arg(long)]
    one_solution: bool,
    /// Begin with a line of rules even if they are the classic ones
    #[arg(long)]
    with_rules: bool,
    /// How to print the levels
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// boards under titles; a puzzle with its own wiring is printed as json
    Text,
    /// an object a line, with the solution and the rules
    Json,
}

pub(super) fn run(args: Args, out: &mut dyn Write) -> Result<Exit, Failure> {
    let input = args.template.input(args.rules)?;
    let template = args.template.puzzle(&input)?;
    let options = Options { engine: Engine::Algebra, ..args.limits.into_options() };
    // The standard hasher is seeded by the system. Six digits are easy to type again.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let (count, unique, one_solution) = (args.count.get(), args.unique, args.one_solution);
    let mut request = Request { count, seed, unique, one_solution, ..Request::default() };
    match &args.presses[..] {
        [OneOrRange::Range(pars)] => {
            (request.par, request.highest_par) = (Some(*pars.start()), Some(*pars.end()))
        }
        list => {
            let pars = list.iter().flat_map(OneOrRange::values);
            request.pars = pars.take(MAX_LISTED_PARS + 1).collect();
        }
    }
    if request.pars.len() > MAX_LISTED_PARS {
        return Failure::usage("this list of pars is too long; give one range, or raise --count");
    }
    let wanted = request.par_count()?.saturating_mul(request.count as u64);
    Busy::until_exit();
    let progress_line = ProgressLine::start(&format!("found 0 of {wanted}"));
    let on_found = |found| progress_line.show(format_args!("found {found} of {wanted}"));
    let deadline = options.deadline();
    let mut pack = make_pack(&template, &request, &options, deadline, &on_found)?;
    let is_text = args.format == Format::Text && levels::fits_board_file(&template);
    if !is_text {
        solve_pack(&mut pack, &options, deadline)?;
    }
    drop(progress_line);
    let rules = template.options();
    if is_text && !pack.is_empty() && (args.with_rules || !rules.is_empty()) {
        write_rules_line(&rules, out)?;
    }
    for level in &pack {
        match is_text {
            true => levels::write_text(level, out)?,
            false => levels::write_json(level, input.reading.base(), out)?,
        }
    }
    let is_solved = is_text || pack.iter().all(|level| level.solution.is_some());
    let problem = match pack.len() as u64 {
        found if found < wanted => format!(
            "{found} of {wanted} boards were found in time; more may exist\nhelp: try a longer --time-limit, or fewer presses"
        ),
        _ if !is_solved => {
            "not every level was solved in time\nhelp: try a longer --time-limit".into()
        }
        _ => return Ok(Exit::Done),
    };
    out.flush()?;
    print_to_stderr(&stopped_line(problem));
    Ok(Exit::Stopped)
}
