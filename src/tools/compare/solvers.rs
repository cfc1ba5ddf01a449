//! The SAT solvers that `compare` can run: those known by name, and any that the user names.

use crate::sat::{Input, Program};
use crate::support::choice::Choice;

/// `None` is the built-in varisat.
pub(crate) type Backend = Choice<Option<Program>>;

const fn known(
    name: &'static str,
    command: &'static str,
    arguments: &'static [&'static str],
    takes_xor: bool,
    source: &'static str,
) -> Backend {
    Choice {
        name,
        summary: "",
        value: Some(Program { command, arguments, input: Input::Standard, takes_xor, source }),
    }
}

/// Those that `all` stands for.
pub(crate) static BACKENDS: [Backend; 4] = [
    Choice { name: "varisat", summary: "", value: None },
    known("cadical", "cadical", &["-q"], false, "on Debian: apt install cadical"),
    known(
        "cryptominisat",
        "cryptominisat5",
        &["--verb", "0"],
        true,
        "on Debian: apt install cryptominisat",
    ),
    known(
        "minisat",
        "minisat",
        &["-verb=0", "/dev/stdin", "/dev/stdout"],
        false,
        "on Debian: apt install minisat",
    ),
];

/// Debian 12 lacks it, so `all` leaves it out.
static KISSAT: Backend =
    known("kissat", "kissat", &["-q"], false, "from github.com/arminbiere/kissat");

/// A list with commas of names, `all`, and `NAME=COMMAND`.
#[derive(Clone)]
pub(crate) struct Solvers(pub Vec<&'static Backend>);

impl Solvers {
    pub fn names() -> impl Iterator<Item = &'static str> {
        BACKENDS.iter().chain([&KISSAT]).map(|backend| backend.name).chain(["all"])
    }
}

fn own_solver(item: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || "_.+-".contains(c))
    };
    item.split_once('=').filter(|(name, command)| is_name(name) && !command.trim().is_empty())
}

/// The shell reads the command, so it may have quotes. It is kept until the program ends.
fn through_shell(name: &str, command: &str) -> &'static Backend {
    let arguments = vec!["-c", &*format!("{command} \"$1\"").leak(), "sh"].leak();
    let program = Program {
        command: "sh",
        arguments,
        input: Input::LastArgument,
        takes_xor: false,
        source: "any POSIX shell",
    };
    Box::leak(Box::new(Choice { name: name.to_owned().leak(), summary: "", value: Some(program) }))
}

impl std::str::FromStr for Solvers {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let starts_item =
            |piece: &&str| own_solver(piece).is_some() || Self::names().any(|name| name == *piece);
        let (mut pieces, mut solvers) = (list.split(',').peekable(), Vec::new());
        while let Some(item) = pieces.next() {
            if let Some((name, command)) = own_solver(item) {
                // Any other comma is the command's own.
                let rest = std::iter::from_fn(|| pieces.next_if(|piece| !starts_item(piece)));
                solvers.push(through_shell(
                    name,
                    &rest.fold(command.to_owned(), |command, piece| command + "," + piece),
                ));
            } else if item == "all" {
                solvers.extend(&BACKENDS);
            } else {
                let unknown = || {
                    format!("use {}, or NAME=COMMAND", Self::names().collect::<Vec<_>>().join(", "))
                };
                solvers.push(
                    BACKENDS
                        .iter()
                        .chain([&KISSAT])
                        .find(|known| known.name == item)
                        .ok_or_else(unknown)?,
                );
            }
        }
        Ok(Self(solvers))
    }
}
