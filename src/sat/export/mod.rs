//! A puzzle written for another solver, streamed without holding the formula.
//!
//! Invariant: variable i is button i in reading order, in every format.

mod dimacs;
mod opb;

use std::io::{self, Write};

pub(crate) use dimacs::write_line;

use crate::puzzle::System;
use crate::sat::cnf::Cnf;
use crate::sat::encode::{Problem, Sum, card, xor};
use crate::support::choice::Choice;
use crate::support::deadline::{Deadline, Halt};
use crate::support::error::Error;

/// A formula that is too large is refused before anything is written.
pub(crate) type Format = Choice<fn(&Export, &mut dyn Write, Deadline) -> Result<(), Failure>>;

pub(crate) static FORMATS: [Format; 4] = [
    Choice { name: "cnf", summary: "DIMACS, for any SAT solver", value: dimacs::cnf },
    Choice {
        name: "xcnf",
        summary: "DIMACS with native XOR lines, for CryptoMiniSat",
        value: dimacs::xcnf,
    },
    Choice {
        name: "wcnf",
        summary: "weighted CNF (2022 format), for MaxSAT solvers",
        value: dimacs::wcnf,
    },
    Choice {
        name: "opb",
        summary: "linear constraints, for pseudo-Boolean solvers",
        value: opb::write,
    },
];

#[derive(Debug)]
pub(crate) enum Failure {
    Halt(Halt),
    Write(io::Error),
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

pub(crate) struct Export<'a> {
    pub problem: Problem<'a>,
    xor: &'static xor::Encoding,
    card: &'static card::Encoding,
    /// A bound on the cost, which is the presses unless buttons have costs.
    at_most: Option<u64>,
}

impl<'a> Export<'a> {
    pub fn new(
        system: System<'a>,
        xor: &'static xor::Encoding,
        card: &'static card::Encoding,
        at_most: Option<u64>,
    ) -> Result<Self, Halt> {
        Ok(Self { problem: Problem::new(system)?, xor, card, at_most })
    }

    /// Writes every hard clause, and returns the cost.
    pub fn encode(&self, cnf: &mut Cnf) -> Result<Sum, Halt> {
        let cost =
            self.problem.encode(cnf, self.xor)?.objectives(self.problem.system).swap_remove(0);
        if let Some(bound) = self.at_most {
            cost.require_at_most(cnf, self.card, bound)?;
        }
        Ok(cost)
    }

    /// Comment lines that say how to read a model.
    fn write_legend(&self, out: &mut dyn Write, marker: char) -> io::Result<()> {
        let system = self.problem.system;
        let (buttons, states) = (system.buttons(), system.states());
        writeln!(out, "{marker} Lights Out, {} lights with {states} states.", system.size())?;
        writeln!(
            out,
            "{marker} Variable i is button i in reading order, for i from 1 to {buttons}; true means pressed."
        )?;
        if states > 2 {
            writeln!(
                out,
                "{marker} Variable j*{buttons} + i means pressed more than j times, for j up to {}.",
                states - 2
            )?;
        }
        if system.allows_shift() {
            writeln!(
                out,
                "{marker} The next {} count the state that all lights end in.",
                states - 1
            )?;
        }
        writeln!(out, "{marker} Any other variable is auxiliary.")?;
        match (self.at_most, system.has_costs()) {
            (Some(bound), false) => {
                writeln!(out, "{marker} The number of presses is at most {bound}.")
            }
            (Some(bound), true) => writeln!(out, "{marker} The total cost is at most {bound}."),
            (None, _) => Ok(()),
        }
    }
}

/// A sink that writes can only report that it failed, so it keeps the cause here.
#[derive(Default)]
struct FirstError(Option<io::Error>);

impl FirstError {
    fn keep(&mut self, result: io::Result<()>) -> Result<(), Halt> {
        result.map_err(|error| {
            let halt = Error::Fault(error.to_string()).into();
            self.0 = Some(error);
            halt
        })
    }

    fn explain(self, halt: Halt) -> Failure {
        self.0.map_or(Failure::Halt(halt), Failure::Write)
    }
}
