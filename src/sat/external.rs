//! Another SAT solver, run as a child process on the whole formula for each call.
//!
//! A model is believed only if it satisfies every clause, and no file outlasts the call.

use std::io::{self, BufWriter, Seek, Write};
use std::process::Command;

use itertools::Itertools;
use tempfile::NamedTempFile;

use super::Oracle;
use super::program::{self, Output};
use crate::sat::cnf::{Assignment, Lit, Sink};
use crate::sat::export::write_line;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::text::quoted;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The solver's name, which is looked up on PATH, and the arguments that make it answer on standard
    /// output.
    pub command: Vec<String>,
    pub input: Input,
    pub takes_xor: bool,
    /// How to install the solver, for the message that it is missing.
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// Standard input, from a file without a name, which not even a kill can leave behind.
    Standard,
    LastArgument,
}

pub(crate) struct External<'a> {
    name: &'a str,
    program: &'a Program,
    deadline: Deadline<'a>,
    /// Whether the solver has given a model that does not satisfy the formula.
    pub gave_false_model: bool,
    /// The constraints so far, each with whether it is an XOR.
    clauses: Vec<(bool, Box<[Lit]>)>,
    vars: usize,
}

impl<'a> External<'a> {
    pub fn new(name: &'a str, program: &'a Program, deadline: Deadline<'a>) -> Self {
        Self { name, program, deadline, gave_false_model: false, clauses: Vec::new(), vars: 0 }
    }

    fn add(&mut self, is_xor: bool, lits: &[Lit]) {
        self.vars = lits.iter().map(|lit| lit.var()).fold(self.vars, usize::max);
        self.clauses.push((is_xor, lits.into()));
    }

    fn run(&self) -> Result<Output, StopOrError> {
        let (file, path) = match self.program.input {
            Input::Standard => (tempfile::tempfile()?, None),
            Input::LastArgument => {
                let (file, path) = NamedTempFile::with_suffix(".cnf")?.into_parts();
                (file, Some(path))
            }
        };
        let mut file = BufWriter::new(file);
        writeln!(file, "p cnf {} {}", self.vars, self.clauses.len())?;
        for (is_xor, lits) in &self.clauses {
            write_line(&mut file, if *is_xor { "x" } else { "" }, lits)?;
        }
        file.rewind()?;
        let mut command = Command::new(&self.program.command[0]);
        command.args(&self.program.command[1..]).args(&path);
        command.stdin(file.into_inner().map_err(io::Error::from)?);
        // There is room for a model and for comments.
        program::run(&mut command, 16 * self.vars + (1 << 22), self.deadline)
    }

    /// Reads the competition's `s` and `v` lines, or MiniSat's `SAT` and bare numbers. The error says
    /// what the solver did wrong.
    fn interpret(
        &mut self,
        Output { status, text, .. }: &Output,
    ) -> Result<Option<Assignment>, String> {
        let says = |lines: [&str; 2]| text.lines().any(|line| lines.contains(&line.trim()));
        match (status.code(), says(["s SATISFIABLE", "SAT"]), says(["s UNSATISFIABLE", "UNSAT"])) {
            (Some(0 | 10), true, false) => {}
            (Some(0 | 20), false, true) => return Ok(None),
            (Some(0 | 10 | 20), ..) => {
                let start = quoted(text.lines().next().unwrap_or(""));
                return Err(format!(
                    "gave no verdict that agrees with its exit status; it printed {start}"
                ));
            }
            _ => return Err(format!("failed ({status})")),
        }
        let mut values = vec![false; self.vars + 1];
        let numbers = |line: &str| {
            line.trim_start_matches('v')
                .split_whitespace()
                .map(str::parse)
                .collect::<Result<Vec<i64>, _>>()
        };
        let numbers = text.lines().flat_map(numbers).flatten().collect_vec();
        if numbers.is_empty() {
            return Err("printed no model; have it print its `v` lines".into());
        }
        for number in numbers {
            if let Some(value) = usize::try_from(number).ok().and_then(|var| values.get_mut(var)) {
                *value = true;
            }
        }
        let model = Assignment(values);
        let is_met = |(is_xor, lits): &(bool, Box<[Lit]>)| {
            let true_lits = lits.iter().filter(|&&lit| model.holds(lit)).count();
            if *is_xor { true_lits % 2 == 1 } else { true_lits > 0 }
        };
        if !self.clauses.iter().all(is_met) {
            self.gave_false_model = true;
            return Err("gave a model that does not satisfy the formula".into());
        }
        Ok(Some(model))
    }
}

impl Sink for External<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError> {
        self.add(false, lits);
        Ok(())
    }

    fn xor(&mut self, lits: &[Lit]) -> Result<bool, StopOrError> {
        if self.program.takes_xor {
            self.add(true, lits);
        }
        Ok(self.program.takes_xor)
    }
}

impl Oracle for External<'_> {
    fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Assignment>, StopOrError> {
        let lasting = self.clauses.len();
        assumed.iter().for_each(|&lit| self.add(false, &[lit]));
        let Program { command, source, .. } = self.program;
        let outcome = match self.run() {
            Ok(output) => self.interpret(&output).map_err(|fault| fault + &output.complaint),
            Err(StopOrError::Unwritten(error)) if error.kind() == io::ErrorKind::NotFound => {
                Err(format!("is not on PATH as `{}`; install it ({source})", command[0]))
            }
            Err(StopOrError::Unwritten(error)) => Err(format!("could not be run: {error}")),
            Err(other) => return Err(other),
        };
        self.clauses.truncate(lasting);
        outcome.map_err(|fault| Error::Fault(format!("{} {fault}", self.name)).into())
    }

    fn takes_xor(&self) -> bool {
        self.program.takes_xor
    }
}
