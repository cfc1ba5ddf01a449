//! Runs SAT setups and solvers side by side on the same boards.
//!
//! Invariant: runs go one at a time, and each has really ended before the next starts.

use std::time::Instant;

use itertools::Itertools;
use serde::Serialize;

use crate::puzzle::Puzzle;
use crate::puzzle::answer::{Aim, Answer, Status};
use crate::sat::{Choices, External, Program, Task};
use crate::solve::{Engine, Options, solve};
use crate::support::choice::Choice;
use crate::support::deadline::Halt;
use crate::support::error::Error;
use crate::support::stats::SatStats;

/// `None` is the built-in varisat.
pub(crate) type Backend = Choice<Option<Program>>;

pub(crate) static BACKENDS: [Backend; 4] = [
    Choice { name: "varisat", summary: "built in, and incremental", value: None },
    Choice {
        name: "cadical",
        summary: "the program `cadical`",
        value: Some(Program {
            command: "cadical",
            arguments: &["-q"],
            takes_xor: false,
            package: "cadical",
        }),
    },
    Choice {
        name: "cryptominisat",
        summary: "the program `cryptominisat5`, given native XOR clauses",
        value: Some(Program {
            command: "cryptominisat5",
            arguments: &["--verb", "0"],
            takes_xor: true,
            package: "cryptominisat",
        }),
    },
    Choice {
        name: "minisat",
        summary: "the program `minisat`",
        value: Some(Program {
            command: "minisat",
            arguments: &["-verb=0", "/dev/stdin", "/dev/stdout"],
            takes_xor: false,
            package: "minisat",
        }),
    },
];

#[derive(Clone, Copy)]
pub(crate) struct Contender {
    pub backend: &'static Backend,
    pub choices: Choices,
}

/// One contender on one board. The fields are the columns of every format.
#[derive(Clone, Serialize)]
pub(crate) struct Row {
    pub board: String,
    pub solver: &'static str,
    pub xor: &'static str,
    pub card: &'static str,
    pub search: &'static str,
    pub presolve: &'static str,
    pub vars: u64,
    pub clauses: u64,
    pub calls: u64,
    /// The median, to the microsecond.
    pub seconds: f64,
    pub status: &'static str,
    pub presses: Option<u64>,
}

impl Row {
    pub const ERROR: &str = "error";

    pub fn is_proven(&self) -> bool {
        [Status::Optimal, Status::Unsolvable].iter().any(|status| status.name() == self.status)
    }

    /// The solver and its four options.
    pub fn contender(&self) -> [&'static str; 5] {
        [self.solver, self.xor, self.card, self.search, self.presolve]
    }
}

impl Contender {
    /// The row for `runs` runs, and what went wrong if its status is `error`. A run that proves
    /// nothing is not repeated.
    pub fn measure(
        self,
        board: &str,
        puzzle: &Puzzle,
        runs: usize,
        options: &Options,
    ) -> (Row, Option<Error>) {
        let mut times = Vec::new();
        let (stats, outcome) = loop {
            let (start, mut stats) =
                (Instant::now(), self.choices.resolve(puzzle.system()).stats());
            let outcome = self.run(puzzle, options, &mut stats);
            let is_proven = outcome.as_ref().is_ok_and(|(status, _)| *status != Status::Stopped);
            if !is_proven {
                times.clear();
            }
            times.push(start.elapsed().as_secs_f64());
            if !is_proven || times.len() == runs || options.cancel.is_cancelled() {
                break (stats, outcome);
            }
        };
        let SatStats { xor, card, search, presolve, vars, clauses, calls } = stats;
        let (status, presses) = outcome
            .as_ref()
            .map_or((Row::ERROR, None), |(status, presses)| (status.name(), *presses));
        let (board, solver, seconds) =
            (board.to_owned(), self.backend.name, (median(times) * 1e6).round() / 1e6);
        (
            Row {
                board,
                solver,
                xor,
                card,
                search,
                presolve,
                vars,
                clauses,
                calls,
                seconds,
                status,
                presses,
            },
            outcome.err(),
        )
    }

    /// Unlike `solve`, it leaves an unsolvable board to SAT, and does not settle ties.
    fn run(
        self,
        puzzle: &Puzzle,
        options: &Options,
        stats: &mut SatStats,
    ) -> Result<(Status, Option<u64>), Error> {
        let deadline = options.deadline();
        let task = match Task::new(
            puzzle.system(),
            self.choices.resolve(puzzle.system()),
            Aim::Minimum,
            deadline,
        ) {
            Ok(task) => task,
            Err(Halt::Stopped) => return Ok((Status::Stopped, None)),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let verdict = match &self.backend.value {
            Some(program) => task.run_on(&mut External::new(program, deadline), deadline, stats)?,
            None => task.run(deadline, stats)?,
        };
        let answer = verdict.map(|verdict| Answer::check(puzzle, verdict)).transpose()?;
        Ok(answer.map_or((Status::Unsolvable, None), |answer| (answer.status(), answer.presses())))
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2].midpoint(values[(values.len() - 1) / 2])
}

/// Fails if the proven results for one puzzle differ, from each other or from the algebra engine's.
pub(crate) fn check_agreement(
    puzzle: &Puzzle,
    rows: &[Row],
    options: &Options,
) -> Result<(), Error> {
    let claims = rows
        .iter()
        .filter(|row| row.is_proven())
        .map(|row| (row.presses, row.contender().join(" ")))
        .collect_vec();
    let reference = (!claims.is_empty())
        .then(|| solve(puzzle, &Options { engine: Engine::Algebra, ..options.clone() }).ok())
        .flatten();
    let reference = reference
        .filter(|answer| answer.status() != Status::Stopped)
        .map(|answer| (answer.presses(), "the algebra engine".into()));
    let distinct =
        reference.into_iter().chain(claims).unique_by(|(presses, _)| *presses).collect_vec();
    if distinct.len() > 1 {
        let describe = |(presses, who): &(Option<u64>, String)| {
            format!(
                "{} by {who}",
                presses.map_or("unsolvable".into(), |presses| presses.to_string())
            )
        };
        return Err(Error::Fault(format!(
            "proven counts disagree: {}; one of them is faulty",
            distinct.iter().map(describe).join(", but ")
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_is_the_middle_value_or_the_mean_of_the_middle_two() {
        assert_eq!(super::median(vec![9.0, 1.0, 2.0]), 2.0);
        assert_eq!(super::median(vec![9.0, 1.0, 2.0, 4.0]), 3.0);
    }
}
