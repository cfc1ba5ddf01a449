//! What the search needs from a SAT solver.

use crate::sat::cnf::{Assignment, Lit, Sink};
use crate::support::deadline::Halt;

pub(crate) trait Oracle: Sink {
    /// A model of all the clauses so far in which all of `assumed` hold too, or `None` if there is none.
    fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Assignment>, Halt>;
}
