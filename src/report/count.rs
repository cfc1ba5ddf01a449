//! The `count` format.

use std::io::{self, Write};

use super::Report;
use crate::puzzle::answer::Status;

pub(super) fn write(Report { answer, .. }: &Report, out: &mut dyn Write) -> io::Result<()> {
    match (answer.status(), answer.presses()) {
        (Status::Stopped, Some(best)) => writeln!(out, "{}..{best}", answer.lower_bound()),
        (Status::Stopped, None) => writeln!(out, "{}..?", answer.lower_bound()),
        (_, None) => out.write_all(b"unsolvable\n"),
        (_, Some(presses)) => {
            out.write_all(itoa::Buffer::new().format(presses).as_bytes())?;
            out.write_all(b"\n")
        }
    }
}
