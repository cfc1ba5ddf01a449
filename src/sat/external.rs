//! Another SAT solver, run as a child process on the whole formula for each call.
//!
//! Invariants: a model is believed only if it satisfies every clause; the child and its own
//! children are dead when a call returns; no file outlasts the call.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use itertools::Itertools;
use tempfile::{NamedTempFile, TempPath};

use super::Oracle;
use crate::sat::cnf::{Assignment, Lit, Sink};
use crate::sat::export::write_line;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::text::{printable, quoted};

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Its name, which is looked up on PATH, and the arguments that make it answer on standard
    /// output.
    pub command: Vec<String>,
    pub input: Input,
    pub takes_xor: bool,
    /// How to get it.
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// A file without a name, which not even a kill can leave behind.
    Standard,
    LastArgument,
}

pub(crate) struct External<'a> {
    name: &'a str,
    program: &'a Program,
    deadline: Deadline<'a>,
    /// Whether it has given a model that does not satisfy the formula.
    pub gave_false_model: bool,
    /// Each with whether it is an XOR.
    clauses: Vec<(bool, Box<[Lit]>)>,
    vars: usize,
}

/// Kills the child when dropped, on every path.
struct Running(
    Child,
    #[expect(dead_code, reason = "dropping it removes the file")] Option<TempPath>,
);

impl Drop for Running {
    fn drop(&mut self) {
        // Each step fails only if there is nothing left to kill.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl<'a> External<'a> {
    const POLL: Duration = Duration::from_millis(5);

    pub fn new(name: &'a str, program: &'a Program, deadline: Deadline<'a>) -> Self {
        Self { name, program, deadline, gave_false_model: false, clauses: Vec::new(), vars: 0 }
    }

    fn add(&mut self, is_xor: bool, lits: &[Lit]) {
        self.vars = lits.iter().map(|lit| lit.var()).fold(self.vars, usize::max);
        self.clauses.push((is_xor, lits.into()));
    }

    fn fault(&self, what: impl std::fmt::Display) -> StopOrError {
        Error::Fault(format!("{} {what}", self.name)).into()
    }

    fn spawn(&self, stderr: &File) -> io::Result<Running> {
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
        command
            .args(&self.program.command[1..])
            .args(&path)
            .stdin(file.into_inner()?)
            .stdout(Stdio::piped())
            .stderr(stderr.try_clone()?);
        // In a group of its own, a wrapper script dies together with what it started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(|child| Running(child, path))
    }

    fn run(&self, stderr: &File) -> Result<(ExitStatus, String), StopOrError> {
        let mut child = self.spawn(stderr).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => self.fault(format_args!(
                "is not on PATH as `{}`; install it ({})",
                self.program.command[0], self.program.source
            )),
            _ => self.fault(format_args!("could not be started: {error}")),
        })?;
        let (sender, receiver) = mpsc::channel();
        // Room for a model and for comments, but a solver that prints for ever is cut off.
        let mut output =
            child.0.stdout.take().expect("it was piped").take((16 * self.vars + (1 << 22)) as u64);
        std::thread::spawn(move || {
            let mut text = Vec::new();
            sender.send(output.read_to_end(&mut text).map(|_| text))
        });
        let text = loop {
            match receiver.recv_timeout(Self::POLL) {
                Err(RecvTimeoutError::Timeout) => self.deadline.check()?,
                Ok(Ok(text)) => break text,
                _ => return Err(self.fault("gave output that could not be read")),
            }
        };
        loop {
            match child
                .0
                .try_wait()
                .map_err(|error| self.fault(format_args!("was lost: {error}")))?
            {
                Some(status) => return Ok((status, String::from_utf8_lossy(&text).into_owned())),
                None => self.deadline.check()?,
            }
            std::thread::sleep(Duration::from_micros(50));
        }
    }

    /// Reads the competition's `s` and `v` lines, or MiniSat's `SAT` and bare numbers.
    fn interpret(
        &mut self,
        status: ExitStatus,
        text: &str,
    ) -> Result<Option<Assignment>, StopOrError> {
        let says = |lines: [&str; 2]| text.lines().any(|line| lines.contains(&line.trim()));
        match (status.code(), says(["s SATISFIABLE", "SAT"]), says(["s UNSATISFIABLE", "UNSAT"])) {
            (Some(0 | 10), true, false) => {}
            (Some(0 | 20), false, true) => return Ok(None),
            (Some(0 | 10 | 20), ..) => {
                let start = quoted(text.lines().next().unwrap_or(""));
                return Err(self.fault(format_args!(
                    "gave no verdict that agrees with its exit status; it printed {start}"
                )));
            }
            _ => return Err(self.fault(format_args!("failed ({status})"))),
        }
        let mut values = vec![false; self.vars + 1];
        let numbers = |line: &str| {
            line.trim_start_matches('v')
                .split_whitespace()
                .map(str::parse)
                .collect::<Result<Vec<i64>, _>>()
        };
        for number in text.lines().flat_map(numbers).flatten() {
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
            return Err(self.fault("gave a model that does not satisfy the formula"));
        }
        Ok(Some(model))
    }
}

/// The end of what a solver wrote to standard error, each line after a line break.
fn end_of_stderr(mut stderr: File) -> io::Result<String> {
    const MOST: u64 = 1000;
    let mut bytes = Vec::new();
    stderr.seek(SeekFrom::Start(stderr.metadata()?.len().saturating_sub(MOST)))?;
    stderr.take(MOST).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim().lines().tail(5).map(|line| format!("\n  | {}", printable(line))).collect())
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
        let stderr = tempfile::tempfile()
            .map_err(|error| self.fault(format_args!("could not be started: {error}")))?;
        let lasting = self.clauses.len();
        assumed.iter().for_each(|&lit| self.add(false, &[lit]));
        let outcome = self.run(&stderr).and_then(|(status, text)| self.interpret(status, &text));
        self.clauses.truncate(lasting);
        outcome.map_err(|cause| match cause {
            StopOrError::Failed(error) => {
                Error::Fault(error.to_string() + &end_of_stderr(stderr).unwrap_or_default()).into()
            }
            _ => cause,
        })
    }
}
