//! The bounds that a search has reached.
//!
//! Invariant: a search does the same work whether or not anybody listens.

/// Where a search has got to, in presses, or in cost if buttons have costs.
/// [`Solver::solve_with_progress`](crate::Solver::solve_with_progress) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// No solution does better.
    pub lower_bound: u64,
    /// The best solution so far.
    pub best: u64,
}

impl Progress {
    /// The better of each bound. Threads report out of order, so a later report may be looser.
    pub(crate) fn tightest(self, other: Self) -> Self {
        Self {
            lower_bound: self.lower_bound.max(other.lower_bound),
            best: self.best.min(other.best),
        }
    }
}
