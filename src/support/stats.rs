//! Figures that an engine notes as it works, for `--stats` and `compare`.

/// What the last search did. A field stays `None` if it does not apply.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    /// The dimension of the kernel; with more than two states, how many generators were used.
    pub nullity: Option<usize>,
    /// The last method that the algebra engine chose.
    pub method: Option<&'static str>,
    /// How many independent parts it found, if more than one.
    pub parts: Option<usize>,
    pub sat: Option<Box<SatStats>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SatStats {
    pub xor: &'static str,
    pub card: &'static str,
    pub search: &'static str,
    pub presolve: &'static str,
    pub vars: u64,
    pub clauses: u64,
    /// Up to the proven minimum, and then to settle ties.
    pub calls: u64,
    pub tie_calls: u64,
    /// Counted only in a traced run of varisat.
    pub conflicts: Option<u64>,
}
