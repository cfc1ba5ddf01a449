//! DRAT refutations that a sceptic can check without trusting this program.
//!
//! The formula refuted is the plain one that `encode` writes, never a presolved one.

use std::io::Write;

use super::Setup;
use super::varisat::Varisat;
use crate::puzzle::answer::Answer;
use crate::puzzle::{Digits, System};
use crate::sat::cnf::{Cnf, FormulaSize};
use crate::sat::export::Export;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;

/// A formula that an answer claims to be unsatisfiable.
pub(crate) struct Claim<'a> {
    pub formula: Export<'a>,
    witness: Option<&'a Digits>,
}

impl<'a> Claim<'a> {
    /// The claim of an optimal or unsolvable answer, or `None` if it costs nothing and so cannot be
    /// beaten.
    pub fn of(
        answer: &'a Answer,
        system: System<'a>,
        Setup { xor, card, .. }: Setup,
    ) -> Result<Option<Self>, StopOrError> {
        match answer.solution().map(|solution| solution.cost.checked_sub(1)) {
            Some(None) => Ok(None),
            at_most => Ok(Some(Self {
                formula: Export::new(system, xor, card, at_most.flatten().map(u64::cast_signed))?,
                witness: answer.obstruction().map(|why| &why.witness),
            })),
        }
    }

    pub fn prove(mut self, proof: &mut dyn Write, deadline: Deadline) -> Result<(), StopOrError> {
        // A refutation of some clauses refutes them all, and the witness's are far easier alone.
        if let Some(witness) = self.witness {
            self.formula.problem.keep_only(witness);
        }
        let mut solver = Varisat::proving(&mut *proof, deadline);
        self.formula.encode(&mut Cnf {
            sink: &mut solver,
            size: &mut FormulaSize::default(),
            deadline,
        })?;
        if !solver.refute()? {
            return Err(Error::bug("SAT found a solution that should not exist").into());
        }
        // varisat leaves out the final empty clause when unit propagation alone finds it.
        let ended = proof.write_all(b"0\n").and_then(|()| proof.flush());
        ended.map_err(|cause| Error::Fault(format!("cannot write the proof: {cause}")).into())
    }
}
