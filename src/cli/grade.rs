//! `lightsout check --batch`.
//!
//! Each object gets one line, in order, and a bad one affects no other.

use std::io::Write;
use std::path::Path;

use serde_json::Value;
use serde_json::value::RawValue;

use super::exit::{Exit, Failure, error_line, note_line, print_to_stderr};
use super::input::{Input, name};
use super::interrupt::Busy;
use super::notes::Tally;
use crate::puzzle::Puzzle;
use crate::read::Moves;
use crate::report::Label;
use crate::report::check::Writers;
use crate::report::json::encode;
use crate::solve::Solver;
use crate::support::error::Error;
use crate::support::text::{counted, printable};
use crate::tools::check::{Check, Judgement};

pub(super) struct Grader<'a> {
    pub input: &'a Input,
    pub path: &'a Path,
    pub field: &'a str,
    pub writers: &'a Writers,
    pub wants_minimal: bool,
}

#[derive(Default)]
struct Score {
    attempts: u64,
    unreadable: u64,
    /// The attempts that could be read, and of those the wins.
    graded: u64,
    wins: u64,
    minimal: u64,
    /// The wins on boards whose minimum is proven, and their presses beyond it.
    ranked: u64,
    wasted: u64,
}

impl Score {
    fn add(&mut self, check: &Check) {
        self.graded += 1;
        self.wins += u64::from(check.wins());
        self.minimal += u64::from(check.is_minimal() == Some(true));
        if check.wins() && check.best.presses() == Some(check.best.lower_bound()) {
            self.ranked += 1;
            self.wasted += check.presses().saturating_sub(check.best.lower_bound());
        }
    }

    fn line(&self, field: &str) -> String {
        let Self { attempts, unreadable, graded, wins, minimal, ranked, wasted } = *self;
        let ungraded = match attempts - graded - unreadable {
            0 => String::new(),
            errors => format!(", {errors} not graded"),
        };
        let mean = match ranked {
            0 => String::new(),
            _ => format!(
                ", and a win wasted {:.2} presses on average",
                wasted as f64 / ranked as f64
            ),
        };
        note_line(format_args!(
            "of {} in the field \"{}\", {wins} won, {minimal} minimal, {} lost, {unreadable} unreadable{ungraded}{mean}",
            counted(attempts, "attempt"),
            printable(field),
            graded - wins
        ))
    }
}

/// The `id` of an attempt, as JSON on one line. A number keeps all its digits.
fn id_in(object: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Identified<'a> {
        #[serde(borrow)]
        id: &'a RawValue,
    }
    let id = object
        .contains("\"id\"")
        .then(|| serde_json::from_str::<Identified>(object).ok())??
        .id
        .get();
    let is_number = id.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    if is_number { Some(id.into()) } else { encode(&serde_json::from_str::<Value>(id).ok()?).ok() }
}

impl Grader<'_> {
    pub fn run(&self, solver: &mut Solver, out: &mut dyn Write) -> Result<Exit, Failure> {
        let fail = |error| Failure::Message(self.input.error_message(self.path, &error));
        let mut reader = self.input.reader(self.path).map_err(fail)?;
        let (mut score, mut tally, mut worst) = (Score::default(), Tally::default(), Exit::Done);
        while !solver.options.cancel.is_cancelled()
            && let Some(mut entry) = reader.next()
        {
            let (_busy, object) = (Busy::start(), entry.object.take());
            let id = object.as_deref().and_then(id_in);
            let object = object.and_then(|text| serde_json::from_str(&text).ok());
            score.attempts += 1;
            let graded = match &entry.puzzle {
                Ok(puzzle) => self
                    .grade(solver, puzzle, object)
                    .map_err(|error| self.input.entry_error(self.path, &entry, &error)),
                Err(error) => Err(self.input.entry_error(self.path, &entry, error)),
            };
            if !entry.notes.is_empty() {
                tally.count(|| name(self.path), entry.line, &mut entry.notes);
            }
            if !entry.notes.is_empty() {
                print_to_stderr(&self.input.note(self.path, &entry));
            }
            let label = Label {
                number: Some(score.attempts),
                title: entry.title.as_deref(),
                file: None,
                id: id.as_deref(),
            };
            match graded {
                Ok((check, error)) => {
                    match error {
                        Some(_) => score.unreadable += 1,
                        None => score.add(&check),
                    }
                    worst = worst.max(Exit::of_check(&check, self.wants_minimal));
                    (self.writers.line)(
                        &self.input.numbered(&check.end),
                        &check,
                        error.as_deref(),
                        label,
                        out,
                    )?;
                }
                Err((message, line)) => {
                    worst = Exit::Error;
                    print_to_stderr(&error_line(&message));
                    (self.writers.missing)(
                        label,
                        message.lines().next().unwrap_or_default(),
                        line,
                        out,
                    )?;
                }
            }
            if reader.is_drained() {
                out.flush()?;
            }
        }
        out.flush()?;
        print_to_stderr(&(tally.closing_line() + &score.line(self.field)));
        Ok(if solver.options.cancel.is_cancelled() { worst.max(Exit::Stopped) } else { worst })
    }

    /// Grades one attempt. Moves that cannot be read come with the reason, and lose even on a board
    /// that is won.
    fn grade(
        &self,
        solver: &mut Solver,
        puzzle: &Puzzle,
        object: Option<Value>,
    ) -> Result<(Check, Option<String>), Error> {
        let problem = r#"this is no attempt; write each as an object, such as {"board": "WW/WB", "moves": [[1, 1]]}"#;
        let object = object.ok_or_else(|| Error::Invalid(problem.into()))?;
        let best = solver.solve(puzzle)?;
        Ok(match Moves::from_field(&object, self.field, &self.input.numbered(puzzle)) {
            Ok(moves) => (Check::new(puzzle, moves, best), None),
            Err(error) => {
                let check = Check::new(puzzle, Moves::none(puzzle), best);
                let reason = error.to_string().lines().next().map(String::from);
                (Check { judgement: Judgement::Loses, ..check }, reason)
            }
        })
    }
}
