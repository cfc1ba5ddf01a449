//! A SAT, MaxSAT or pseudo-Boolean solver's output for a file from `encode`, as presses.
//!
//! With B buttons, only the first (K − 1)·B variables count, and of several models the last.

use itertools::Itertools;

use super::place_of;
use crate::puzzle::Puzzle;
use crate::support::error::ReadError;
use crate::support::text::quoted;

const VERDICTS: [&str; 4] = ["s SATISFIABLE", "s OPTIMUM FOUND", "s UNSATISFIABLE", "s UNKNOWN"];

/// How often each button is pressed, if `text` is a solver's model.
pub(super) fn presses(text: &str, puzzle: &Puzzle) -> Result<Option<Vec<u8>>, ReadError> {
    let lines = text.lines().map(str::trim);
    let is_button = |line: &str| {
        puzzle.wiring.named_buttons().is_some_and(|all| all.iter().any(|own| own.name == line))
    };
    // MiniSat writes a bare verdict and then a line of numbers, among its chatter if that is piped too.
    let is_minisat = text.contains("WARNING: for repeatability")
        || lines.clone().any(|line| line.ends_with("SATISFIABLE") && !line.contains(' '));
    let is_verdict = |line: &str| ["SAT", "UNSAT"].contains(&line) && !is_button(line);
    let is_numbers = |line: &&str| line.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    let is_bare = lines.clone().take(if is_minisat { usize::MAX } else { 1 }).any(is_verdict);
    let has_verdict = text.starts_with("WARNING: for")
        || lines.clone().any(|line| VERDICTS.contains(&line) && !is_button(line));
    let rows = if is_bare {
        let below = lines.skip_while(|line| !is_verdict(line)).skip(1);
        below.filter(|line| !is_minisat || is_numbers(line)).collect_vec()
    } else if has_verdict {
        lines.filter_map(|line| line.strip_prefix("v ")).collect()
    } else {
        return Ok(None);
    };
    if rows.is_empty() {
        let help = "give it a formula that can be satisfied, and have it print its `v` lines";
        return Err(ReadError::unplaced("the solver's output holds no model", help));
    }
    let mut values = vec![false; puzzle.buttons() * usize::from(puzzle.states - 1)];
    // MaxSAT solvers since 2020 write one digit for each variable.
    let is_digits =
        |row: &&str| row.len() >= values.len() && row.bytes().all(|byte| b"01".contains(&byte));
    if let Some(digits) = rows.last().filter(|_| rows.iter().all(is_digits)) {
        values.iter_mut().zip(digits.bytes()).for_each(|(value, digit)| *value = digit == b'1');
    } else {
        for word in rows.iter().flat_map(|row| row.split_whitespace()) {
            let unsigned = word.trim_start_matches(['-', '~']);
            let var: usize = unsigned.trim_start_matches('x').parse().map_err(|_| {
                place_of(text, word).error(
                    format!("{} is no literal", quoted(word)),
                    "give the solver's output as it was printed",
                )
            })?;
            if let Some(value) = var.checked_sub(1).and_then(|at| values.get_mut(at)) {
                *value = unsigned == word;
            }
        }
    }
    let count = |button: usize| {
        values[button..].iter().step_by(puzzle.buttons()).filter(|&&holds| holds).count() as u8
    };
    Ok(Some((0..puzzle.buttons()).map(count).collect()))
}
