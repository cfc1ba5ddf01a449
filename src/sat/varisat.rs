//! The one file that imports varisat.
//!
//! varisat has no way to be interrupted, but it abandons a solve when writing its proof fails.
//! So its proof goes to a writer that fails once the deadline expires, and a search really ends on
//! the caller's own thread. It is not asked to solve again after that.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat, Solver};
use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

use super::Oracle;
use crate::sat::cnf::{Assignment, Lit, Sink};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;

pub(super) struct Varisat<'a> {
    solver: Solver<'a>,
    deadline: Deadline<'a>,
    scratch: Vec<varisat::Lit>,
    conflicts: Option<Rc<Cell<u64>>>,
}

/// Counts the clauses that a proof learns, one for each conflict.
#[derive(Default)]
struct ConflictCounter<'a> {
    /// The deadline, whose clock is paused while the proof is read.
    deadline: Deadline<'a>,
    parser: Parser,
    /// The start of a step whose end is yet to come.
    pending: Vec<u8>,
    count: Rc<Cell<u64>>,
}

impl ConflictCounter<'_> {
    fn read(&mut self, bytes: &[u8]) {
        self.pending.extend(bytes);
        let (mut rest, mut left) = (&self.pending[..], self.pending.len());
        while let Ok(step) = self.parser.parse_step(&mut rest) {
            // A clause that follows from just one other was only shortened.
            let is_learnt = matches!(step, ProofStep::AtClause { propagation_hashes, .. } if propagation_hashes.len() > 1);
            self.count.set(self.count.get() + u64::from(is_learnt));
            left = rest.len();
        }
        self.pending.drain(..self.pending.len() - left);
    }
}

impl Write for ConflictCounter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let deadline = self.deadline;
        deadline.pause(|| self.read(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct FailsAtDeadline<'a, W> {
    target: W,
    deadline: Deadline<'a>,
}

impl<W: Write> Write for FailsAtDeadline<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.deadline.check().map_err(|_| io::Error::other("stopped"))?;
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}

fn convert(lit: &Lit) -> varisat::Lit {
    varisat::Lit::from_dimacs(lit.dimacs() as isize)
}

impl<'a> Varisat<'a> {
    /// Without a deadline, each call runs to its end.
    pub fn new(deadline: Option<Deadline<'a>>) -> Self {
        match deadline {
            Some(deadline) => Self::writing(io::sink(), ProofFormat::Varisat, deadline),
            None => Self {
                solver: Solver::new(),
                deadline: Deadline::default(),
                scratch: Vec::new(),
                conflicts: None,
            },
        }
    }

    /// A slower solver that takes the same steps, and counts its conflicts.
    pub fn counting(deadline: Deadline<'a>) -> Self {
        let counter = ConflictCounter { deadline, ..ConflictCounter::default() };
        Self {
            conflicts: Some(counter.count.clone()),
            ..Self::writing(counter, ProofFormat::Varisat, deadline)
        }
    }

    /// A solver that logs a DRAT proof. Add every clause first, and then call `refute`: with
    /// DRAT, varisat panics on assumptions and on clauses added after a solve.
    pub fn proving(proof: impl Write + 'a, deadline: Deadline<'a>) -> Self {
        Self::writing(proof, ProofFormat::Drat, deadline)
    }

    fn writing(target: impl Write + 'a, format: ProofFormat, deadline: Deadline<'a>) -> Self {
        let mut solver = Solver::new();
        solver.write_proof(FailsAtDeadline { target, deadline }, format);
        Self { solver, deadline, scratch: Vec::new(), conflicts: None }
    }

    /// Whether the clauses are unsatisfiable.
    pub fn refute(mut self) -> Result<bool, StopOrError> {
        let outcome = self
            .solver
            .solve()
            .and_then(|is_satisfiable| self.solver.close_proof().map(|()| !is_satisfiable));
        outcome.map_err(|error| self.cause(error))
    }

    fn cause(&self, error: SolverError) -> StopOrError {
        match error {
            _ if self.deadline.expired() => StopOrError::Stopped,
            SolverError::ProofIoError { cause } => {
                Error::Fault(format!("cannot write the proof: {cause}")).into()
            }
            error => Error::bug(error).into(),
        }
    }
}

impl Sink for Varisat<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError> {
        self.scratch.clear();
        self.scratch.extend(lits.iter().map(convert));
        self.solver.add_clause(&self.scratch);
        Ok(())
    }
}

impl Oracle for Varisat<'_> {
    fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Assignment>, StopOrError> {
        self.solver.assume(&assumed.iter().map(convert).collect::<Vec<_>>());
        self.find_model()
    }

    fn core(&mut self) -> Result<Option<Vec<Lit>>, StopOrError> {
        let failed = self.solver.failed_core().unwrap_or_default();
        let core: Vec<Lit> =
            failed.iter().map(|lit| Lit::from_dimacs(lit.to_dimacs() as i32)).collect();
        // Now and then varisat 0.2.2 leaves an assumption out of a core, so each core is checked by
        // a second call. Its learnt clauses make that quick.
        Ok(self.solve(&core)?.is_none().then_some(core))
    }

    fn conflicts(&self) -> Option<u64> {
        self.conflicts.as_deref().map(Cell::get)
    }
}

impl Varisat<'_> {
    fn find_model(&mut self) -> Result<Option<Assignment>, StopOrError> {
        self.solver.solve().map_err(|error| self.cause(error))?;
        Ok(self.solver.model().map(|model| {
            let mut values =
                vec![false; model.iter().map(|lit| lit.index() + 2).max().unwrap_or(0)];
            model.iter().for_each(|lit| values[lit.index() + 1] = lit.is_positive());
            Assignment(values)
        }))
    }
}

/// A stand-in for `Varisat` where pointers have 32 bits, as on WebAssembly. There varisat's own proof
/// format overflows, and DRAT cannot be incremental, so each call that must be stoppable starts afresh.
pub(super) struct Restarting<'a> {
    clauses: Vec<Box<[Lit]>>,
    deadline: Deadline<'a>,
}

impl<'a> Restarting<'a> {
    pub fn new(deadline: Deadline<'a>) -> Self {
        Self { clauses: Vec::new(), deadline }
    }
}

impl Sink for Restarting<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError> {
        self.clauses.push(lits.into());
        Ok(())
    }
}

impl Oracle for Restarting<'_> {
    fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Assignment>, StopOrError> {
        let mut fresh = Varisat::proving(io::sink(), self.deadline);
        self.clauses.iter().try_for_each(|clause| fresh.clause(clause))?;
        assumed.iter().try_for_each(|&lit| fresh.clause(&[lit]))?;
        fresh.find_model()
    }
}
