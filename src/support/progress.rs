//! The bounds that a search has reached.

/// Where a search has got to, in presses, or in cost if buttons have costs.
/// [`Solver::solve_with_progress`](crate::Solver::solve_with_progress) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// A proven lower bound: no solution does better.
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
