//! One call to the SAT solver, as `--trace` shows it.

use std::fmt;
use std::time::Duration;

use crate::sat::cnf::FormulaSize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    AnySolution,
    /// Which solution has the lightest assignments that the counter knows?
    LightStart,
    /// Is there a solution of at most this value?
    Bound(u64),
    /// Is there a solution of at most this value? It is asked through the assumptions that earlier
    /// cores have left.
    Core(u64),
    Tie,
}

pub(crate) struct Call {
    /// The call's number, from 1.
    pub number: u64,
    pub purpose: Purpose,
    pub is_satisfiable: bool,
    /// The lower and the upper bound after the call, if any solution is known.
    pub bounds: Option<(u64, u64)>,
    pub size: FormulaSize,
    pub conflicts: Option<u64>,
    pub time: Duration,
}

/// Every line has the same keys, with `-` for a value that does not apply.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (purpose, asked) = match self.purpose {
            Purpose::AnySolution => ("first", None),
            Purpose::LightStart => ("light", None),
            Purpose::Bound(bound) => ("bound", Some(bound)),
            Purpose::Core(bound) => ("core", Some(bound)),
            Purpose::Tie => ("tie", None),
        };
        let (lower, upper) = self.bounds.unzip();
        let [asked, lower, upper, conflicts] = [asked, lower, upper, self.conflicts]
            .map(|value| value.map_or("-".into(), |value| value.to_string()));
        let (result, FormulaSize { vars, clauses }) =
            (if self.is_satisfiable { "sat" } else { "unsat" }, self.size);
        write!(
            f,
            "call={} purpose={purpose} asked={asked} result={result} lower={lower} upper={upper} ",
            self.number
        )?;
        write!(
            f,
            "vars={vars} clauses={clauses} conflicts={conflicts} seconds={:.6}",
            self.time.as_secs_f64()
        )
    }
}
