//! What the search needs from a SAT solver.

use crate::sat::cnf::{Assignment, Lit, Sink};
use crate::support::deadline::StopOrError;

pub(crate) trait Oracle: Sink {
    /// A model of all the clauses so far in which all of `assumed` hold too, or `None` if there is
    /// none.
    fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Assignment>, StopOrError>;

    /// After a refutation, some of `assumed` that cannot all hold, if the solver tells.
    fn core(&mut self) -> Result<Option<Vec<Lit>>, StopOrError> {
        Ok(None)
    }

    /// Whether `Sink::xor` takes a constraint.
    fn takes_xor(&self) -> bool {
        false
    }

    /// Passes on any clauses that it has held back. It comes before each call, and is timed apart.
    fn flush(&mut self) -> Result<(), StopOrError> {
        Ok(())
    }

    /// The conflicts of all calls so far, if they are counted.
    fn conflicts(&self) -> Option<u64> {
        None
    }
}
