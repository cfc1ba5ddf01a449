//! The SAT solvers that `compare` can run: those known by name, and any that the user names.

use crate::sat::{Input, Program, through_shell};

#[derive(Clone)]
pub(crate) struct Backend {
    pub name: String,
    /// The solver's program, or `None` for the built-in varisat.
    pub program: Option<Program>,
}

struct KnownSolver {
    name: &'static str,
    /// A command line that reads DIMACS on standard input, and answers on standard output.
    command: &'static str,
    takes_xor: bool,
    /// Where to get the solver, unless Debian has a package of its name.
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
    pub fn through_shell(name: &str, command: &str) -> Self {
        let program = Program {
            command: through_shell(command),
            input: Input::LastArgument,
            takes_xor: false,
            source: "any POSIX shell".into(),
        };
        Self { name: name.into(), program: Some(program) }
    }
}

impl KnownSolver {
    fn is_on_path(&self) -> bool {
        let program = self.command.split(' ').next().unwrap_or_default();
        let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
        let path = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&path).any(|folder| folder.join(&file).is_file())
    }
}

impl Backend {
    /// The solvers that are known by name.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["varisat"].into_iter().chain(KNOWN.iter().map(|known| known.name))
    }

    /// The known solver of this `name`, or for `all` each that is on PATH.
    pub fn named(name: &str) -> impl Iterator<Item = Self> {
        let is_named =
            move |known: &&KnownSolver| known.name == name || (name == "all" && known.is_on_path());
        let varisat = ["varisat", "all"].contains(&name).then(Self::varisat);
        varisat.into_iter().chain(KNOWN.iter().filter(is_named).map(Self::known))
    }
}
