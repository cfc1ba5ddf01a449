//! What an encoding from another crate writes to.

use crate::sat::cnf::{Cnf, Lit};
use crate::support::deadline::StopOrError;
use crate::support::error::Error;

/// The clauses that an [`Encoding`](crate::Encoding) writes, which has an example. As in DIMACS, a
/// literal is a variable's number, negative when negated.
pub struct Formula<'a> {
    cnf: Cnf<'a>,
    outcome: Result<(), StopOrError>,
}

impl Formula<'_> {
    /// A new variable.
    pub fn fresh(&mut self) -> i32 {
        self.cnf.fresh().dimacs()
    }

    /// Requires at least one of `lits` to hold.
    pub fn clause(&mut self, lits: &[i32]) {
        if self.outcome.is_ok() {
            self.outcome = checked(&self.cnf, lits).and_then(|lits| self.cnf.clause(&lits));
        }
    }
}

impl std::fmt::Debug for Formula<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.cnf.size.fmt(f)
    }
}

/// Runs `encode` on `cnf`, and returns the first error, if its clauses caused any.
pub(super) fn write<T>(
    cnf: &mut Cnf,
    encode: impl FnOnce(&mut Formula) -> T,
) -> Result<T, StopOrError> {
    let cnf = Cnf { sink: &mut *cnf.sink, size: cnf.size, deadline: cnf.deadline };
    let mut formula = Formula { cnf, outcome: Ok(()) };
    let result = encode(&mut formula);
    formula.outcome.map(|()| result)
}

pub(super) fn checked(cnf: &Cnf, lits: &[i32]) -> Result<Vec<Lit>, StopOrError> {
    let check = |&lit: &i32| match (1..=cnf.size.vars).contains(&lit.unsigned_abs()) {
        true => Ok(Lit::from_dimacs(lit)),
        false => Err(Error::Invalid(format!(
            "{lit} is no literal; take new variables from `Formula::fresh`"
        ))
        .into()),
    };
    lits.iter().map(check).collect()
}
