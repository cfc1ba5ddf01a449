//! `--proof DIR`: the files of a DRAT certificate.
//!
//! Invariant: the two files appear only when both are complete. Until then they have temporary
//! names, which are removed on every path out.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::exit::{Exit, Failure, note_line, print_to_stderr, stopped_line};
use super::input::name;
use super::progress::ProgressLine;
use super::temporary::temporary_file;
use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Answer, Status};
use crate::sat::export::FORMATS;
use crate::sat::{Choices, Claim};
use crate::solve::Options;
use crate::support::choice::Choice;
use crate::support::deadline::StopOrError;

const FILES: [&str; 2] = ["formula.cnf", "proof.drat"];

pub(super) fn write(
    folder: &Path,
    puzzle: &Puzzle,
    answer: &Answer,
    options: &Options,
) -> Result<Exit, Failure> {
    if answer.status() == Status::Stopped {
        print_to_stderr(&note_line("no proof was written, as the minimum is not known"));
        return Ok(Exit::Stopped);
    }
    let progress_line = ProgressLine::start("writing the proof");
    let outcome = certify(folder, puzzle, answer, options);
    drop(progress_line);
    match outcome {
        Ok(true) => print_to_stderr(&note_line(format_args!(
            "wrote {} and {} in {}",
            FILES[0],
            FILES[1],
            name(folder)
        ))),
        Ok(false) if answer.presses() == Some(0) => print_to_stderr(&note_line(
            "nothing to prove: the board is already solved, so no files were written",
        )),
        Ok(false) => print_to_stderr(&note_line(
            "nothing to prove: the solution costs nothing, so no files were written",
        )),
        Err(StopOrError::Stopped) => {
            print_to_stderr(&stopped_line(
                "the proof was not finished, so no files were written\nhelp: try a longer --time-limit, or a smaller board",
            ));
            return Ok(Exit::Stopped);
        }
        Err(StopOrError::Failed(error)) => return Err(error.into()),
        Err(StopOrError::Unwritten(error)) => {
            return Failure::usage(&format!(
                "cannot write the proof in {}: {error}\nhelp: name a folder that you can write to",
                name(folder)
            ));
        }
    }
    Ok(Exit::Done)
}

/// Writes the proof, or returns false if there is nothing to prove.
fn certify(
    folder: &Path,
    puzzle: &Puzzle,
    answer: &Answer,
    options: &Options,
) -> Result<bool, StopOrError> {
    let choices = Choices { presolve: Choices::without_presolve().presolve, ..options.sat };
    let Some(claim) = Claim::of(answer, puzzle.system(), choices.resolve(puzzle.system()))? else {
        return Ok(false);
    };
    let deadline = options.deadline();
    fs::create_dir_all(folder)?;
    let (mut formula, mut proof) =
        (BufWriter::new(temporary_file(folder)?), BufWriter::new(temporary_file(folder)?));
    (Choice::named(&FORMATS, "cnf").value)(&claim.formula, &mut formula, deadline)?;
    formula.flush()?;
    claim.prove(&mut proof, deadline)?;
    // An old proof must never sit beside a new formula.
    match fs::remove_file(folder.join(FILES[1])) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
        _ => {}
    }
    for (file, name) in [formula, proof].into_iter().zip(FILES) {
        file.into_inner()
            .map_err(io::Error::from)?
            .persist(folder.join(name))
            .map_err(io::Error::from)?;
    }
    Ok(true)
}
