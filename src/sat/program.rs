//! Runs another program, such as a solver or a counter, and takes what it prints.
//!
//! The program and its own children are dead when a call returns.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use itertools::Itertools;

use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;
use crate::support::text::printable;

/// How often the deadline is looked at while a program runs.
const POLL: Duration = Duration::from_millis(5);

/// What a program left when it ended.
pub(super) struct Output {
    pub status: ExitStatus,
    pub text: String,
    /// The last lines of the program's standard error, each after a line break, ready to end a message.
    pub complaint: String,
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

/// The words that have the shell run a user's `command`, with any further words as its last arguments.
pub(crate) fn through_shell(command: &str) -> Vec<String> {
    ["sh", "-c", &format!("{command} \"$@\""), "sh"].map(String::from).into()
}

/// Runs `command` to its end. Past `most_bytes` its output is closed, so that one which prints for
/// ever fails.
pub(super) fn run(
    command: &mut Command,
    most_bytes: usize,
    deadline: Deadline,
) -> Result<Output, StopOrError> {
    let stderr = tempfile::tempfile()?;
    command.stdout(Stdio::piped()).stderr(stderr.try_clone()?);
    // In a group of its own, a wrapper script dies together with what it started.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut child = Running(command.spawn()?);
    let mut stdout = child.0.stdout.take().expect("it was piped").take(most_bytes as u64);
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut text = Vec::new();
        sender.send(stdout.read_to_end(&mut text).map(|_| text))
    });
    let text = loop {
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => deadline.check()?,
            received => break received.map_err(Error::bug)??,
        }
    };
    loop {
        if let Some(status) = child.0.try_wait()? {
            let text = String::from_utf8_lossy(&text).into_owned();
            return Ok(Output { status, text, complaint: last_lines(stderr)? });
        }
        deadline.check()?;
        std::thread::sleep(Duration::from_micros(50));
    }
}

fn last_lines(mut stderr: File) -> io::Result<String> {
    const MOST: u64 = 1000;
    let mut bytes = Vec::new();
    stderr.seek(SeekFrom::Start(stderr.metadata()?.len().saturating_sub(MOST)))?;
    stderr.take(MOST).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim().lines().tail(5).map(|line| format!("\n  | {}", printable(line))).collect())
}
