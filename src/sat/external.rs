//! Another SAT solver, run as a child process on the whole formula for each call.
//!
//! Invariants: a model is believed only if it satisfies every clause; the child and its own
//! children are dead when a call returns; the formula's file has no name, so none can be left.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::Oracle;
use crate::sat::cnf::{Assignment, Lit, Sink};
use crate::sat::export::write_line;
use crate::support::deadline::{Deadline, Halt};
use crate::support::error::Error;
use crate::support::text::quoted;

#[derive(Debug)]
pub(crate) struct Program {
    /// Looked up on PATH.
    pub command: &'static str,
    /// They make it read standard input and answer on standard output.
    pub arguments: &'static [&'static str],
    pub takes_xor: bool,
    /// The Debian package that has it.
    pub package: &'static str,
}

pub(crate) struct External<'a> {
    program: &'a Program,
    deadline: Deadline<'a>,
    /// Each with whether it is an XOR.
    clauses: Vec<(bool, Box<[Lit]>)>,
    vars: usize,
}

/// Kills the child when dropped, on every path.
struct Running(Child);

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

    pub fn new(program: &'a Program, deadline: Deadline<'a>) -> Self {
        Self { program, deadline, clauses: Vec::new(), vars: 0 }
    }

    fn add(&mut self, is_xor: bool, lits: &[Lit]) {
        self.vars = lits.iter().map(|lit| lit.var()).fold(self.vars, usize::max);
        self.clauses.push((is_xor, lits.into()));
    }

    fn fault(&self, what: impl std::fmt::Display) -> Halt {
        Error::Fault(format!("{} {what}", self.program.command)).into()
    }

    fn spawn(&self) -> io::Result<Running> {
        let mut file = BufWriter::new(tempfile::tempfile()?);
        writeln!(file, "p cnf {} {}", self.vars, self.clauses.len())?;
        for (is_xor, lits) in &self.clauses {
            write_line(&mut file, if *is_xor { "x" } else { "" }, lits)?;
        }
        file.rewind()?;
        let mut command = Command::new(self.program.command);
        command
            .args(self.program.arguments)
            .stdin(file.into_inner()?)
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        // In a group of its own, a wrapper script dies together with what it started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Running)
    }

    fn run(&self) -> Result<(ExitStatus, String), Halt> {
        let mut child = self.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound if tempfile::tempfile().is_ok() => self.fault(format_args!(
                "is not on PATH; install it (on Debian: apt install {})",
                self.program.package
            )),
            _ => self.fault(format_args!("could not be started: {error}")),
        })?;
        let (sender, receiver) = mpsc::channel();
        // Room for a model and any amount of chatter, but not for endless nonsense.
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
    fn interpret(&self, status: ExitStatus, text: &str) -> Result<Option<Assignment>, Halt> {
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
            return Err(self.fault("gave a model that does not satisfy the formula"));
        }
        Ok(Some(model))
    }
}

impl Sink for External<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), Halt> {
        self.add(false, lits);
        Ok(())
    }

    fn xor(&mut self, lits: &[Lit]) -> Result<bool, Halt> {
        if self.program.takes_xor {
            self.add(true, lits);
        }
        Ok(self.program.takes_xor)
    }
}

impl Oracle for External<'_> {
    fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Assignment>, Halt> {
        let lasting = self.clauses.len();
        assumed.iter().for_each(|&lit| self.add(false, &[lit]));
        let outcome = self.run().and_then(|(status, text)| self.interpret(status, &text));
        self.clauses.truncate(lasting);
        outcome
    }
}
