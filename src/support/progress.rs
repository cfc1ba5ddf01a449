//! The bounds that a search has reached, and whoever wants to hear of them.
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

/// Receives the bounds, from any thread of a search. The default one ignores them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Listener<'a>(Option<&'a (dyn Fn(Progress) + Sync)>);

impl<'a> Listener<'a> {
    pub fn new(on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self(Some(on_progress))
    }

    pub fn report(self, lower_bound: u64, best: u64) {
        if let Some(on_progress) = self.0 {
            on_progress(Progress { lower_bound, best });
        }
    }
}
