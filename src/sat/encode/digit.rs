//! A number below K in unary, and the one primitive that sums are built from.
//!
//! A digit is K − 1 literals, of which the j-th says "at least j". With two states it is a
//! single literal, and a sum modulo K is an XOR.

use itertools::Itertools;

use crate::sat::cnf::{Assignment, Cnf, Lit};
use crate::support::deadline::StopOrError;
use crate::support::modular::times;

/// Invariant: each literal implies the one before it.
#[derive(Clone, Debug)]
pub(crate) struct Digit(Vec<Lit>);

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub digit: Digit,
    pub coefficient: u8,
}

impl Digit {
    pub fn ordered(cnf: &mut Cnf, lits: Vec<Lit>) -> Result<Self, StopOrError> {
        lits.iter()
            .tuple_windows()
            .try_for_each(|(&lower, &higher)| cnf.clause(&[!higher, lower]))?;
        Ok(Self(lits))
    }

    pub fn fresh(cnf: &mut Cnf, states: u8) -> Result<Self, StopOrError> {
        let lits = cnf.fresh_many(usize::from(states) - 1);
        Self::ordered(cnf, lits)
    }

    pub fn constant(value: u8, states: u8, truth: Lit) -> Self {
        Self((1..states).map(|step| truth.negated_if(step > value)).collect())
    }

    /// The digit whose value is K − 1 less this one's, which needs no clauses.
    pub fn complement(&self) -> Self {
        Self(self.0.iter().rev().map(|&lit| !lit).collect())
    }

    pub fn lits(&self) -> &[Lit] {
        &self.0
    }

    pub fn states(&self) -> u8 {
        self.0.len() as u8 + 1
    }

    pub fn value(&self, model: &Assignment) -> u8 {
        self.0.iter().filter(|&&lit| model.holds(lit)).count() as u8
    }

    /// Literals of which one holds exactly when the value is not in `low..=high`.
    fn outside(&self, low: u8, high: u8) -> impl Iterator<Item = Lit> {
        let below = low.checked_sub(1).map(|step| !self.0[usize::from(step)]);
        below.into_iter().chain(self.0.get(usize::from(high)).copied())
    }
}

/// Requires the terms to sum to `total` modulo K, by forbidding every other combination.
/// For n terms that is 2ⁿ⁻¹ clauses with two states, and under 2·Kⁿ⁻¹ with unit coefficients.
pub(super) fn enumerate(cnf: &mut Cnf, terms: &[Term], total: u8) -> Result<(), StopOrError> {
    match terms {
        [] if total != 0 => cnf.clause(&[]),
        [] => Ok(()),
        _ => forbid(cnf, terms, total, &mut Vec::new()),
    }
}

/// Forbids every wrong assignment of `terms`. `clause` holds the literals that are true unless the
/// earlier terms have the values being tried.
fn forbid(
    cnf: &mut Cnf,
    terms: &[Term],
    total: u8,
    clause: &mut Vec<Lit>,
) -> Result<(), StopOrError> {
    let (Term { digit, coefficient }, rest) = (&terms[0], &terms[1..]);
    let (states, prefix) = (digit.states(), clause.len());
    let remaining = |value: u8| (total + states - times(value, *coefficient, states)) % states;
    let mut low = 0;
    for value in 0..states {
        clause.truncate(prefix);
        if !rest.is_empty() {
            clause.extend(digit.outside(value, value));
            forbid(cnf, rest, remaining(value), clause)?;
        } else if remaining(value) == 0 {
            low = value + 1;
        } else if value + 1 == states || remaining(value + 1) == 0 {
            // One clause covers a whole run of wrong values.
            clause.extend(digit.outside(low, value));
            cnf.clause(clause)?;
        }
    }
    Ok(())
}

/// A new digit that equals the sum of `terms`, of which there is at least one.
pub(super) fn fold(cnf: &mut Cnf, terms: &[Term]) -> Result<Term, StopOrError> {
    let states = terms[0].digit.states();
    let digit = Digit::fresh(cnf, states)?;
    let minus_sum = Term { digit: digit.clone(), coefficient: states - 1 };
    enumerate(cnf, &[terms, &[minus_sum]].concat(), 0)?;
    Ok(Term { digit, coefficient: 1 })
}
