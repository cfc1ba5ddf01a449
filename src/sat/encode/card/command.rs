//! A counter in any language: a command that prints "at most K of the variables 1 to N" as DIMACS.
//!
//! Each bound has clauses of its own, which hold only while a new literal is assumed.

use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Builder, Counter, Encoding};
use crate::sat::cnf::{Cnf, Lit, MAX_CLAUSES};
use crate::sat::program::{self, Output, through_shell};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::memory;
use crate::support::text::quoted;

/// The most literals of earlier answers that are kept for other runs and boards.
const MAX_KEPT_LITERALS: usize = 1 << 23;

/// The literals of some clauses, with a 0 after each clause.
type Clauses = Arc<[i32]>;

#[derive(Debug)]
pub(crate) struct CounterCommand {
    name: &'static str,
    words: Vec<String>,
    /// How long the command may take for one bound.
    time_limit: Option<Duration>,
    /// What the command printed, by N and K.
    answers: Mutex<FxHashMap<(usize, u64), Clauses>>,
}

impl CounterCommand {
    /// An encoding that lasts as long as the process, as those that are built in do.
    pub fn encoding(name: &str, command: &str, time_limit: Option<Duration>) -> Encoding {
        let (name, words) = (&*name.to_owned().leak(), through_shell(command));
        let this = Self { name, words, time_limit, answers: Mutex::default() };
        Encoding { name, summary: "", value: Builder::Command(Box::leak(Box::new(this))) }
    }

    fn clauses(
        &self,
        inputs: usize,
        bound: u64,
        deadline: Deadline,
    ) -> Result<Clauses, StopOrError> {
        let mut answers = self.answers.lock().map_err(Error::bug)?;
        if let Some(known) = answers.get(&(inputs, bound)) {
            return Ok(known.clone());
        }
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).args([inputs as u64, bound].map(|it| it.to_string()));
        let most_bytes = memory::grant(16 * MAX_CLAUSES as usize);
        let own_deadline = deadline.restarted(self.time_limit);
        let clauses = match program::run(command.stdin(Stdio::null()), most_bytes, own_deadline) {
            Ok(output) => parse(&output, most_bytes).map_err(|fault| fault + &output.complaint),
            Err(StopOrError::Stopped) if !deadline.restarted(None).expired() => {
                Err("did not end within the time limit".into())
            }
            Err(StopOrError::Unwritten(error)) => Err(format!("could not be run: {error}")),
            Err(other) => return Err(other),
        };
        let name = self.name;
        let fault = |fault| format!("the counter {name}, for at most {bound} of {inputs}, {fault}");
        let clauses = clauses.map_err(|it| Error::Invalid(fault(it)))?;
        if answers.values().map(|known| known.len()).sum::<usize>() > MAX_KEPT_LITERALS {
            answers.clear();
        }
        Ok(answers.entry((inputs, bound)).or_insert(clauses).clone())
    }
}

/// The clauses that the command printed. The error says what it did wrong.
fn parse(Output { status, text, .. }: &Output, most_bytes: usize) -> Result<Clauses, String> {
    if text.len() >= most_bytes {
        return Err(format!("printed over {} MB", most_bytes >> 20));
    } else if !status.success() {
        return Err(format!("failed ({status})"));
    }
    let is_clauses = |line: &&str| {
        !(*line == "c" || ["c ", "c\t", "p cnf"].iter().any(|it| line.starts_with(it)))
    };
    let words = text.lines().map(str::trim).filter(is_clauses).flat_map(str::split_whitespace);
    let literal = |word: &str| {
        word.parse().map_err(|_| format!("printed {}, which is no literal of DIMACS", quoted(word)))
    };
    let clauses: Clauses = words.map(literal).collect::<Result<_, _>>()?;
    match clauses.last() {
        Some(0) => Ok(clauses),
        Some(_) => Err("did not end its last clause with 0".into()),
        None => Err("printed no clause".into()),
    }
}

pub(super) struct CommandCounter {
    pub command: &'static CounterCommand,
    /// An input of weight w is here w times.
    pub inputs: Vec<Lit>,
}

impl CommandCounter {
    /// Writes the command's clauses, each with the literal `unless` if there is one.
    fn write(&self, cnf: &mut Cnf, bound: u64, unless: Option<Lit>) -> Result<(), StopOrError> {
        let deadline = cnf.deadline;
        let clauses =
            deadline.pause(|| self.command.clauses(self.inputs.len(), bound, deadline))?;
        let (mut auxiliary, mut clause) = (FxHashMap::default(), Vec::from_iter(unless));
        for &number in clauses.iter() {
            let Some(index) = (number.unsigned_abs() as usize).checked_sub(1) else {
                cnf.clause(&clause)?;
                clause.truncate(unless.iter().len());
                continue;
            };
            let own = || *auxiliary.entry(index).or_insert_with(|| cnf.fresh());
            clause.push(self.inputs.get(index).copied().unwrap_or_else(own).negated_if(number < 0));
        }
        Ok(())
    }
}

impl Counter for CommandCounter {
    fn at_most(&self, cnf: &mut Cnf, bound: u64) -> Result<Lit, StopOrError> {
        let holds = cnf.fresh();
        self.write(cnf, bound, Some(!holds)).map(|()| holds)
    }

    fn require(&self, cnf: &mut Cnf, bound: u64) -> Result<(), StopOrError> {
        self.write(cnf, bound, None)
    }

    fn is_incremental(&self) -> bool {
        false
    }
}
