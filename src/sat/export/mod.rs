//! A puzzle written for another solver, streamed where the format allows.
//!
//! Variable i is button i in reading order, in every format.

mod dimacs;
mod opb;

use std::io::{self, Write};

pub(crate) use dimacs::write_line;

use self::dimacs::Dialect;
use self::opb::Edition;
use crate::puzzle::System;
use crate::sat::cnf::Cnf;
use crate::sat::encode::{Problem, Sum, Variables, card, xor};
use crate::support::choice::Choice;
use crate::support::deadline::{Deadline, StopOrError};

/// An export format. Its writer refuses a formula that is too large before anything is written.
pub(crate) type Format = Choice<fn(&Export, &mut dyn Write, Deadline) -> Result<(), StopOrError>>;

pub(crate) static FORMATS: [Format; 6] = [
    Choice {
        name: "cnf",
        summary: "DIMACS, for any SAT solver",
        value: |export, out, deadline| dimacs::write(export, out, deadline, Dialect::Plain),
    },
    Choice {
        name: "xcnf",
        summary: "DIMACS with native XOR lines, for CryptoMiniSat",
        value: |export, out, deadline| dimacs::write(export, out, deadline, Dialect::Xor),
    },
    Choice {
        name: "wcnf",
        summary: "weighted CNF (2022 format), for MaxSAT solvers",
        value: |export, out, deadline| dimacs::write(export, out, deadline, Dialect::Weighted),
    },
    Choice {
        name: "wcnf-old",
        summary: "weighted CNF with a `p wcnf` line, for older ones",
        value: |export, out, deadline| dimacs::write(export, out, deadline, Dialect::OldWeighted),
    },
    Choice {
        name: "opb",
        summary: "linear constraints, for pseudo-Boolean solvers",
        value: |export, out, deadline| opb::write(export, out, deadline, Edition::Classic),
    },
    Choice {
        name: "opb24",
        summary: "the same with the 2024 competition's header",
        value: |export, out, deadline| opb::write(export, out, deadline, Edition::Of2024),
    },
];

pub(crate) struct Export<'a> {
    pub problem: Problem<'a>,
    xor: xor::Encoding,
    card: card::Encoding,
    /// A bound on the cost, which is the presses unless buttons have costs. Nothing meets −1.
    at_most: Option<i64>,
}

impl<'a> Export<'a> {
    pub fn new(
        system: System<'a>,
        xor: xor::Encoding,
        card: card::Encoding,
        at_most: Option<i64>,
    ) -> Result<Self, StopOrError> {
        Ok(Self { problem: Problem::new(system)?, xor, card, at_most })
    }

    pub fn presolve(self) -> Result<Self, StopOrError> {
        Ok(Self { problem: self.problem.presolve(Deadline::default())?, ..self })
    }

    /// Writes every hard clause, and returns the cost.
    pub fn encode(&self, cnf: &mut Cnf) -> Result<Sum, StopOrError> {
        // Presolve has variables of its own, so the buttons' come first and are tied to them.
        let buttons = self.problem.is_presolved().then(|| self.problem.declare(cnf)).transpose()?;
        let variables = self.problem.encode(cnf, &self.xor)?;
        buttons.iter().try_for_each(|buttons| buttons.equate(cnf, &variables))?;
        let cost = |variables: &Variables| variables.objectives(self.problem.system).swap_remove(0);
        if let Some(bound) = self.at_most {
            match u64::try_from(bound) {
                Ok(bound) => cost(&variables).require_at_most(cnf, &self.card, bound)?,
                Err(_) => cnf.clause(&[])?,
            }
        }
        Ok(cost(&buttons.unwrap_or(variables)))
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
        if system.allows_any_state() {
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
