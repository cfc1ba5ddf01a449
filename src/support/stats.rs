//! Figures that an engine notes as it works, for `--stats` and `compare`.

/// What the last search did. A field stays `None` if it does not apply.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    /// The dimension of the kernel; with more than two states, how many generators were used.
    pub nullity: Option<usize>,
    /// The last method that the algebra engine chose.
    pub method: Option<&'static str>,
    /// How many independent parts the algebra engine found, if more than one.
    pub parts: Option<usize>,
    pub sat: Option<Box<SatStats>>,
}

/// What the SAT engine did for one puzzle. [`Options::choose_sat`](crate::Options::choose_sat) has
/// an example.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SatStats {
    /// The encoding of parity.
    pub xor: &'static str,
    /// The counter's encoding.
    pub card: &'static str,
    /// How the bound was tightened.
    pub search: &'static str,
    /// `on` if elimination came first, and otherwise `off`.
    pub presolve: &'static str,
    /// The variables of the final formula.
    pub vars: u64,
    /// The clauses of the final formula.
    pub clauses: u64,
    /// The calls to the solver, up to the proven minimum.
    pub calls: u64,
    /// The calls after that, to settle ties.
    pub tie_calls: u64,
    /// The solver's conflicts, if they were counted.
    pub conflicts: Option<u64>,
    /// The part of `clauses` that is for the lights. The rest are for counting.
    pub(crate) parity_clauses: u64,
    /// The time in the solver's calls.
    pub(crate) solver_time: std::time::Duration,
}
