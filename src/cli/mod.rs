//! The command line: arguments, files, signals, progress and exit statuses. One file a command.
//!
//! Answers go to standard output, and everything else to standard error. This module
//! is public only so that the binary can call it, and is not part of the library's interface.

mod advice;
mod analyze;
mod args;
mod batch;
mod check;
mod checkpoint;
mod compare;
mod encode;
mod exit;
mod games;
mod generate;
mod grade;
mod help;
mod input;
mod interrupt;
mod lists;
mod manual;
mod notes;
mod ordered;
mod progress;
mod proof;
mod remarks;
mod rerun;
mod rule_args;
mod show;
mod solve;
mod temporary;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::{Exit, Failure};

const EXAMPLES: &str = "\
Boards are rows of B (dark) and W (lit); 0/1, ./#, JSON lists and more work too.

Examples:
  lightsout board.txt                     the fewest presses
  echo WBW/BBB/WBW | lightsout            a board on one line
  lightsout --format steps board.txt      press by press
  lightsout --goal on --wrap board.txt    other rules
  lightsout --all-lit 39 --format count   a fully lit board
  lightsout --batch --format json pack.txt

Exit status: 0 solved, 1 no solution, 2 bad input or a fault, 3 stopped early.";

/// Solves Lights Out in the proven fewest presses
#[derive(Parser)]
#[command(name = "lightsout", bin_name = "lightsout", version, args_conflicts_with_subcommands = true, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Find the fewest presses (the default command)
    #[command(after_help = EXAMPLES)]
    Solve(solve::Args),
    /// Replay someone's moves, and compare them with the best
    Check(check::Args),
    /// Print each puzzle as it was understood
    Show(show::Args),
    /// Make boards with a proven par
    Generate(generate::Args),
    /// Show facts about a board size and its rules
    Analyze(analyze::Args),
    /// List the games that --game knows
    Games,
    /// Run SAT encodings and solvers side by side
    Compare(compare::Args),
    /// Write the problem for another solver
    Encode(encode::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(lightsout completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  lightsout man | man -l -")]
    Man,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let matches = help::with_summaries(Cli::command()).try_get_matches();
    let outcome = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => run(cli.command.unwrap_or(Command::Solve(cli.solve))),
        Err(usage) => usage
            .print()
            .map(|()| if usage.use_stderr() { Exit::Error } else { Exit::Done })
            .map_err(Failure::from),
    };
    outcome.unwrap_or_else(Failure::report).into()
}

fn run(command: Command) -> Result<Exit, Failure> {
    interrupt::install();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    let outcome = match command {
        Command::Solve(args) if args.lacks_input() => short_help(&mut out),
        Command::Solve(args) => solve::run(args, &mut out),
        Command::Check(args) => check::run(args, &mut out),
        Command::Show(args) => show::run(args, &mut out),
        Command::Generate(args) => generate::run(args, &mut out),
        Command::Analyze(args) => analyze::run(args, &mut out),
        Command::Games => games::run(&mut out),
        Command::Compare(args) => compare::run(args, &mut out),
        Command::Encode(args) => encode::run(args, &mut out),
        Command::Completions { shell } => manual::completions(shell, Cli::command(), &mut out),
        Command::Man => manual::man(Cli::command(), &mut out),
    };
    let exit = outcome?;
    out.flush()?;
    Ok(exit)
}

/// Prints a few lines for someone who typed the bare command, and would otherwise sit waiting on
/// standard input.
fn short_help(out: &mut dyn Write) -> Result<Exit, Failure> {
    writeln!(
        out,
        "Solves Lights Out in the proven fewest presses.\n\nUsage: lightsout [OPTIONS] [FILE]...\n\n{EXAMPLES}"
    )?;
    writeln!(
        out,
        "\nTo type a board here, run `lightsout -`. For every command and option, run `lightsout --help`."
    )?;
    Ok(Exit::Error)
}
