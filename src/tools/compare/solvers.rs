//! The SAT solvers that `compare` can run: those known by name, and any that the user names.
//!
//! Invariant: `all` keeps to the solvers that Debian packages, so that a script that uses it goes
//! on working.

use itertools::Itertools;

use crate::sat::{Input, Program};

#[derive(Clone)]
pub(crate) struct Backend {
    pub name: String,
    /// `None` for the built-in varisat.
    pub program: Option<Program>,
}

struct KnownSolver {
    name: &'static str,
    /// A command line that reads DIMACS on standard input, and answers on standard output.
    command: &'static str,
    takes_xor: bool,
    /// Where to get it, unless Debian has a package of its name.
    source: Option<&'static str>,
}

static KNOWN: [KnownSolver; 4] = [
    KnownSolver { name: "cadical", command: "cadical -q", takes_xor: false, source: None },
    KnownSolver {
        name: "cryptominisat",
        command: "cryptominisat5 --verb 0",
        takes_xor: true,
        source: None,
    },
    KnownSolver {
        name: "minisat",
        command: "minisat -verb=0 /dev/stdin /dev/stdout",
        takes_xor: false,
        source: None,
    },
    KnownSolver {
        name: "kissat",
        command: "kissat -q",
        takes_xor: false,
        source: Some("from github.com/arminbiere/kissat"),
    },
];

impl Backend {
    pub fn varisat() -> Self {
        Self { name: "varisat".into(), program: None }
    }

    fn known(&KnownSolver { name, command, takes_xor, source }: &KnownSolver) -> Self {
        let program = Program {
            command: command.split(' ').map(String::from).collect(),
            input: Input::Standard,
            takes_xor,
            source: source.map_or(format!("on Debian: apt install {name}"), String::from),
        };
        Self { name: name.into(), program: Some(program) }
    }

    /// The shell reads the command, so it may have quotes.
    fn through_shell(name: &str, command: &str) -> Self {
        let program = Program {
            command: ["sh", "-c", &format!("{command} \"$1\""), "sh"].map(String::from).into(),
            input: Input::LastArgument,
            takes_xor: false,
            source: "any POSIX shell".into(),
        };
        Self { name: name.into(), program: Some(program) }
    }
}

/// A list with commas of names, `all`, and `NAME=COMMAND`.
#[derive(Clone)]
pub(crate) struct Solvers(pub Vec<Backend>);

impl Solvers {
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["varisat"].into_iter().chain(KNOWN.iter().map(|known| known.name)).chain(["all"])
    }
}

fn name_and_command(item: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || "_.+-".contains(c))
    };
    item.split_once('=').filter(|(name, command)| is_name(name) && !command.trim().is_empty())
}

impl std::str::FromStr for Solvers {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let starts_item =
            |text: &str| name_and_command(text).is_some() || Self::names().any(|name| name == text);
        let (mut items, mut solvers) = (list.split(',').peekable(), Vec::new());
        while let Some(item) = items.next() {
            if let Some((name, command)) = name_and_command(item) {
                // Any other comma belongs to the command.
                let rest = items.peeking_take_while(|text| !starts_item(text));
                solvers.push(Backend::through_shell(
                    name,
                    &[command].into_iter().chain(rest).join(","),
                ));
                continue;
            }
            if !starts_item(item) {
                return Err(format!("use {}, or NAME=COMMAND", Self::names().join(", ")));
            }
            let is_named = |known: &&KnownSolver| {
                known.name == item || (item == "all" && known.source.is_none())
            };
            solvers.extend(["varisat", "all"].contains(&item).then(Backend::varisat));
            solvers.extend(KNOWN.iter().filter(is_named).map(Backend::known));
        }
        Ok(Self(solvers))
    }
}
