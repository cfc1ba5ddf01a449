//! Ways to write "these sum to that, modulo K" as clauses. With two states that is an XOR.
//!
//! Each encoding only decides how a long sum is cut into short ones, so all serve every K.

mod chain;
mod direct;
mod tree;

use itertools::Itertools;

use super::custom::{self, Formula};
use super::digit::{Term, enumerate};
use crate::sat::cnf::Cnf;
use crate::support::choice::Choice;
use crate::support::deadline::StopOrError;
use crate::support::error::Error;

pub(crate) type Encoding = Choice<Builder>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Builder {
    BuiltIn(fn(&mut Cnf, Vec<Term>, u8) -> Result<(), StopOrError>),
    /// Requires an odd number of the literals to hold, so it serves two states only.
    Custom(fn(&mut Formula, &[i32])),
}

pub(crate) static ALL: [Encoding; 3] = [
    Choice {
        name: "direct",
        summary: "one clause per wrong assignment; long sums are cut",
        value: Builder::BuiltIn(direct::encode),
    },
    Choice {
        name: "chain",
        summary: "a running sum, one new variable per term (Tseitin)",
        value: Builder::BuiltIn(chain::encode),
    },
    Choice {
        name: "tree",
        summary: "a balanced tree of pairwise sums",
        value: Builder::BuiltIn(tree::encode),
    },
];

/// Requires the terms to sum to `total`: natively if the sink can, and otherwise by `encoding`.
pub(super) fn require(
    cnf: &mut Cnf,
    encoding: &Encoding,
    terms: Vec<Term>,
    total: u8,
) -> Result<(), StopOrError> {
    if terms.first().is_some_and(|term| term.digit.states() == 2) {
        let mut lits = terms.iter().map(|term| term.digit.lits()[0]).collect_vec();
        lits[0] = lits[0].negated_if(total == 0);
        if let Builder::Custom(encode) = encoding.value {
            return custom::write(cnf, |formula| {
                encode(formula, &lits.iter().map(|lit| lit.dimacs()).collect_vec())
            });
        }
        if cnf.xor(&lits)? {
            return Ok(());
        }
    }
    match encoding.value {
        Builder::BuiltIn(encode) => encode(cnf, terms, total),
        Builder::Custom(_) if terms.is_empty() => enumerate(cnf, &[], total),
        Builder::Custom(_) => Err(Error::Invalid(
            "a parity encoding serves two states only; give it such a puzzle".into(),
        )
        .into()),
    }
}
