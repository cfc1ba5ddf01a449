//! Ways to write "these sum to that, modulo K" as clauses. With two states that is an XOR.
//!
//! Each encoding only decides how a long sum is cut into short ones, so all serve every K.

mod chain;
mod direct;
mod tree;

use itertools::Itertools;

use super::digit::Term;
use crate::sat::cnf::Cnf;
use crate::support::choice::Choice;
use crate::support::deadline::Halt;

pub(crate) type Encoding = Choice<fn(&mut Cnf, Vec<Term>, u8) -> Result<(), Halt>>;

pub(crate) static ALL: [Encoding; 3] = [
    Choice {
        name: "direct",
        summary: "one clause per wrong assignment; long sums are cut",
        value: direct::encode,
    },
    Choice {
        name: "chain",
        summary: "a running sum, one new variable per term (Tseitin)",
        value: chain::encode,
    },
    Choice { name: "tree", summary: "a balanced tree of pairwise sums", value: tree::encode },
];

/// Requires the terms to sum to `total`: natively if the sink can, and otherwise by `encoding`.
pub(super) fn require(
    cnf: &mut Cnf,
    encoding: &Encoding,
    terms: Vec<Term>,
    total: u8,
) -> Result<(), Halt> {
    if terms.first().is_some_and(|term| term.digit.states() == 2) {
        let mut lits = terms.iter().map(|term| term.digit.lits()[0]).collect_vec();
        lits[0] = lits[0].negated_if(total == 0);
        if cnf.xor(&lits)? {
            return Ok(());
        }
    }
    (encoding.value)(cnf, terms, total)
}
