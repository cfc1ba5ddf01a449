//! How a command ends: its exit status, and the messages that go with it.

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;

use super::advice::explain;
use super::progress;
use crate::puzzle::answer::{Answer, Completeness, Status, Wanted};
use crate::solve::Options;
use crate::support::deadline::StopOrError;
use crate::support::error::Error;
use crate::tools::check::{Check, Judgement};

/// An exit status. They go from best to worst, so that a batch ends with the maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    #[default]
    Done,
    NoSolution,
    Stopped,
    Error,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::NoSolution => 1,
            Self::Error => 2,
            Self::Stopped => 3,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}

impl Exit {
    pub fn of_check(check: &Check, wants_minimal: bool) -> Self {
        match check.judgement {
            Judgement::Loses => Self::NoSolution,
            Judgement::Longer if wants_minimal => Self::NoSolution,
            _ if check.best.status() == Status::Stopped => Self::Stopped,
            _ => Self::Done,
        }
    }

    #[inline]
    pub fn of(answer: &Answer, options: &Options) -> Self {
        let is_short =
            || answer.ties().is_some_and(|ties| ties.completeness != Completeness::Complete);
        match answer.status() {
            Status::Optimal if matches!(options.wanted, Wanted::All(_)) && is_short() => {
                Self::Stopped
            }
            Status::Optimal | Status::Solved => Self::Done,
            Status::Unsolvable => Self::NoSolution,
            Status::Stopped => Self::Stopped,
        }
    }
}

#[derive(Debug)]
pub(super) enum Failure {
    Message(String),
    /// Writing the answer failed.
    Write(io::Error),
    /// Ctrl-C came while there was nothing to print yet.
    Interrupted,
}

impl From<StopOrError> for Failure {
    fn from(end: StopOrError) -> Self {
        match end {
            StopOrError::Stopped => Self::Interrupted,
            StopOrError::Failed(error) => error.into(),
            StopOrError::Unwritten(error) => error.into(),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Message(explain(&error))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl Failure {
    pub fn usage<T>(message: &str) -> Result<T, Self> {
        Err(Self::Message(message.into()))
    }

    pub fn report(self) -> Exit {
        match self {
            // The other end of the pipe has read all that it wants, as `head` does.
            Self::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => return Exit::Done,
            Self::Write(error) => {
                print_to_stderr(&error_line(format_args!("cannot write the output: {error}")))
            }
            Self::Interrupted => return Exit::Stopped,
            Self::Message(message) => print_to_stderr(&error_line(message)),
        }
        Exit::Error
    }
}

fn labelled(colour: AnsiColor, label: &str, message: impl std::fmt::Display) -> String {
    let style = colour.on_default().bold();
    format!("{style}{label}:{style:#} {message}\n")
}

pub(super) fn error_line(message: impl std::fmt::Display) -> String {
    labelled(AnsiColor::Red, "error", message)
}

pub(super) fn stopped_line(message: impl std::fmt::Display) -> String {
    labelled(AnsiColor::Yellow, "stopped", message)
}

pub(super) fn note_line(message: impl std::fmt::Display) -> String {
    labelled(AnsiColor::Cyan, "note", message)
}

/// Writes to standard error, without colour unless that is a terminal that wants it.
pub(super) fn print_to_stderr(lines: &str) {
    // There is nowhere left to report a failure to.
    let _ = progress::suspend(|| anstream::stderr().write_all(lines.as_bytes()));
}
