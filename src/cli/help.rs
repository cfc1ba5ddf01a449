//! What `-h` shows of each command: an example, and the options that most people need.
//!
//! `--help`, the manual page and the completions have every option.

use clap::Command;

const BOARD: &str = "\
A board is rows of B (dark) and W (lit); 0/1, ./#, JSON lists and more work too.
  echo WBW/BBB/WBW | lightsout
  lightsout --format steps board.txt";
const SOLVE_OPTIONS: &str = "files format batch game wrap states goal time_limit";

/// For each command, its lead and the names of the arguments that its summary lists.
const SUMMARIES: [(&str, &str, &str); 7] = [
    ("solve", BOARD, SOLVE_OPTIONS),
    (
        "check",
        "  echo 1,1 2,3 | lightsout check board.txt -",
        "board moves batch moves_field minimal format base game",
    ),
    ("show", "  lightsout show sheet.csv", "files batch from field size on off"),
    (
        "generate",
        "  lightsout generate --size 5 --presses 8 --count 20 --seed 1 > pack.txt",
        "size like presses count seed unique one_solution format game",
    ),
    (
        "analyze",
        "  lightsout analyze --size 5 --histogram",
        "size like histogram hardest format game time_limit",
    ),
    (
        "compare",
        "  lightsout compare board.txt --card totalizer,adder",
        "files sizes format summary out runs xor card search presolve",
    ),
    (
        "encode",
        "  lightsout encode board.txt --to cnf --at-most 10 | cadical",
        "file all_lit to at_most batch out xor card presolve",
    ),
];

/// The program with a short `-h` for itself and for each of its commands.
pub(super) fn with_summaries(program: Command) -> Command {
    let program = summarised(program, BOARD, "files format game");
    SUMMARIES.into_iter().fold(program, |program, (name, lead, shown)| {
        program.mut_subcommand(name, |command| summarised(command, lead, shown))
    })
}

fn summarised(command: Command, lead: &'static str, shown: &str) -> Command {
    let examples = command.get_after_help().cloned().unwrap_or_default();
    command
        .help_template("{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}")
        .before_help(lead)
        .after_help("--help has every option, and more examples.")
        .after_long_help(examples)
        .mut_args(|arg| {
            let is_shown = shown.split(' ').any(|name| arg.get_id() == name);
            arg.hide_short_help(!is_shown)
        })
}
