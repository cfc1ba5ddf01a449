//! Literals, and the counted stream of clauses that encodings write to.
//!
//! Invariant: variables are numbered from 1 without gaps, and `FormulaSize` is exact.

use std::ops::Not;

use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Limit;
use crate::support::memory;

/// At about 100 bytes a clause in varisat, this keeps a formula near a gigabyte.
pub(crate) const MAX_CLAUSES: u64 = 10_000_000;

/// A literal as in DIMACS: a variable's number, negative when negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lit(i32);

impl Lit {
    pub fn from_dimacs(number: i32) -> Self {
        Self(number)
    }

    pub fn dimacs(self) -> i32 {
        self.0
    }

    pub fn var(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 < 0
    }

    pub fn negated_if(self, condition: bool) -> Self {
        if condition { !self } else { self }
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// A value for each variable, by its number.
pub(crate) struct Assignment(pub Vec<bool>);

impl Assignment {
    /// A variable that the solver never saw is false.
    pub fn holds(&self, lit: Lit) -> bool {
        self.0.get(lit.var()).copied().unwrap_or(false) != lit.is_negated()
    }
}

/// Where clauses go: a solver, a file, or nowhere.
pub(crate) trait Sink {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError>;

    /// Takes "an odd number of these hold" as one constraint, or returns false if it cannot.
    fn xor(&mut self, _lits: &[Lit]) -> Result<bool, StopOrError> {
        Ok(false)
    }
}

/// A sink that drops everything, to measure a formula without spending memory on it.
pub(crate) struct Discard {
    pub takes_xor: bool,
}

impl Sink for Discard {
    fn clause(&mut self, _: &[Lit]) -> Result<(), StopOrError> {
        Ok(())
    }

    fn xor(&mut self, _: &[Lit]) -> Result<bool, StopOrError> {
        Ok(self.takes_xor)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FormulaSize {
    pub vars: u32,
    /// A native XOR counts as one.
    pub clauses: u64,
}

pub(crate) struct Cnf<'a> {
    pub sink: &'a mut dyn Sink,
    pub size: &'a mut FormulaSize,
    pub deadline: Deadline<'a>,
}

impl Cnf<'_> {
    pub fn fresh(&mut self) -> Lit {
        self.size.vars += 1;
        Lit(self.size.vars as i32)
    }

    pub fn fresh_many(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.fresh()).collect()
    }

    pub fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError> {
        if lits.is_empty() {
            // Some tools crash on an empty clause, so a contradiction is spelt out.
            let lit = self.fresh();
            return self.clause(&[lit]).and_then(|()| self.clause(&[!lit]));
        }
        self.size.clauses += 1;
        if self.size.clauses.is_multiple_of(4096) {
            self.deadline.check()?;
        }
        if self.size.clauses.is_multiple_of(1 << 16) {
            // A solver takes about 100 bytes a clause, and `grant` reserves twice what is asked for.
            let bytes = 50 * (self.size.clauses as usize + (1 << 16));
            if memory::grant(bytes) < bytes {
                return Err(Limit::SatClauses { most: self.size.clauses }.into());
            }
        }
        if self.size.clauses > MAX_CLAUSES {
            return Err(Limit::SatClauses { most: MAX_CLAUSES }.into());
        }
        self.sink.clause(lits)
    }

    /// A clause of the literals that are present.
    pub fn clause_of(
        &mut self,
        lits: impl IntoIterator<Item = Option<Lit>>,
    ) -> Result<(), StopOrError> {
        self.clause(&lits.into_iter().flatten().collect::<smallvec::SmallVec<[Lit; 8]>>())
    }

    /// Writes an XOR as one constraint, or returns false if the sink cannot take it.
    pub fn xor(&mut self, lits: &[Lit]) -> Result<bool, StopOrError> {
        let is_taken = self.sink.xor(lits)?;
        self.size.clauses += u64::from(is_taken);
        Ok(is_taken)
    }
}
