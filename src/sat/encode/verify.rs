//! The exhaustive suite: an encoding must be satisfiable exactly when it should be.
//!
//! Satisfiability is decided by a small DPLL solver here, so no result rests on varisat.

use itertools::{Itertools, iproduct};

use super::digit::{Digit, Term};
use super::{Sum, card, xor};
use crate::sat::cnf::{Cnf, FormulaSize, Lit, Sink};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;

#[derive(Default)]
struct Clauses(Vec<Vec<Lit>>);

impl Sink for Clauses {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError> {
        self.0.push(lits.iter().copied().unique().collect());
        Ok(())
    }
}

impl Clauses {
    fn record<R>(
        write: impl FnOnce(&mut Cnf) -> Result<R, StopOrError>,
    ) -> Result<(Self, R), StopOrError> {
        let mut clauses = Self::default();
        let result = write(&mut Cnf {
            sink: &mut clauses,
            size: &mut FormulaSize::default(),
            deadline: Deadline::default(),
        })?;
        Ok((clauses, result))
    }

    /// What is left of the shortest clause that is not yet met.
    fn shortest_open(&self, assumed: &[Lit]) -> Option<Vec<Lit>> {
        self.0.iter().filter_map(|clause| open_literals(clause, assumed)).min_by_key(Vec::len)
    }

    /// The `assumed` literals with all that unit propagation adds, up to any conflict.
    fn propagate(&self, mut assumed: Vec<Lit>) -> Vec<Lit> {
        loop {
            let known = assumed.len();
            for clause in &self.0 {
                match open_literals(clause, &assumed).as_deref() {
                    Some([]) => return assumed,
                    Some(&[unit]) => assumed.push(unit),
                    _ => {}
                }
            }
            if assumed.len() == known {
                return assumed;
            }
        }
    }

    fn is_satisfiable(&self, assumed: Vec<Lit>) -> bool {
        if assumed.iter().any(|&lit| assumed.contains(&!lit)) {
            return false;
        }
        let assumed = self.propagate(assumed);
        let can_hold = |lit| self.is_satisfiable([&assumed[..], &[lit]].concat());
        self.shortest_open(&assumed)
            .is_none_or(|open| open.first().is_some_and(|&lit| can_hold(lit) || can_hold(!lit)))
    }
}

/// The literals that could still meet a clause, or `None` if it is met already.
fn open_literals(clause: &[Lit], assumed: &[Lit]) -> Option<Vec<Lit>> {
    let is_met = clause.iter().any(|lit| assumed.contains(lit));
    (!is_met).then(|| clause.iter().copied().filter(|&lit| !assumed.contains(&!lit)).collect())
}

fn mistake(name: &str, should_allow: bool, case: String) -> StopOrError {
    Error::Invalid(format!(
        "{name} wrongly {} {case}",
        if should_allow { "forbids" } else { "allows" }
    ))
    .into()
}

/// Tries every short sum. Returns whether, with two states, unit propagation always finds the last
/// term from the others.
pub(crate) fn check_sums(encoding: &xor::Encoding) -> Result<bool, StopOrError> {
    let moduli = if matches!(encoding.value, xor::Builder::Custom(_)) { 1 } else { 4 };
    let mut propagates = true;
    for (states, longest) in [(2u8, 8), (3, 5), (4, 4), (6, 3)].into_iter().take(moduli) {
        for (length, total) in iproduct!(0..=longest, 0..states) {
            let coefficient = |index: usize| index as u8 % (states - 1) + 1;
            let (clauses, digits) = Clauses::record(|cnf| {
                let digits: Vec<Digit> =
                    (0..length).map(|_| Digit::fresh(cnf, states)).try_collect()?;
                let terms = digits
                    .iter()
                    .enumerate()
                    .map(|(at, digit)| Term { digit: digit.clone(), coefficient: coefficient(at) });
                xor::require(cnf, encoding, terms.collect(), total).map(|()| digits)
            })?;
            for values in (0..length).map(|_| 0..states).multi_cartesian_product() {
                let spell = |(digit, &value): (&Digit, &u8)| {
                    digit
                        .lits()
                        .iter()
                        .zip(1..)
                        .map(|(lit, step)| lit.negated_if(step > value))
                        .collect_vec()
                };
                let sum = values
                    .iter()
                    .enumerate()
                    .fold(0, |sum, (at, value)| (sum + coefficient(at) * value) % states);
                let assumed = digits.iter().zip(&values).flat_map(spell).collect_vec();
                let follows = |&lit: &Lit| {
                    clauses
                        .propagate(assumed.iter().copied().filter(|&other| other != lit).collect())
                        .contains(&lit)
                };
                propagates &= states > 2 || sum != total || assumed.iter().all(follows);
                if clauses.is_satisfiable(assumed) != (sum == total) {
                    return Err(mistake(
                        encoding.name,
                        sum == total,
                        format!("{values:?} for a sum of {total} modulo {states}"),
                    ));
                }
            }
        }
    }
    Ok(propagates)
}

/// Tries every short count. Returns whether, without weights, unit propagation always turns off
/// the other inputs once the bound is reached.
pub(crate) fn check_counts(encoding: &card::Encoding) -> Result<bool, StopOrError> {
    let units = (1..=7).map(|length| vec![1; length]);
    let mut propagates = true;
    for weights in units.chain([vec![3, 1], vec![2, 5, 1, 3], vec![4, 1, 2, 2, 1], vec![8, 1, 1]]) {
        let total: u64 = weights.iter().sum();
        // A cap at the bound truncates the counter most, and a cap at the total not at all.
        for (bound, cap) in (0..=total).flat_map(|bound| [(bound, bound), (bound, total)]) {
            let (clauses, (inputs, limit)) = Clauses::record(|cnf| {
                let inputs = cnf.fresh_many(weights.len());
                let sum = Sum::new(0, inputs.iter().copied().zip(weights.iter().copied()));
                Ok((inputs, sum.bounded(cnf, encoding, cap)?.at_most(cnf, bound)?))
            })?;
            for values in weights.iter().map(|_| 0..2).multi_cartesian_product() {
                let count: u64 =
                    weights.iter().zip(&values).map(|(weight, value)| weight * value).sum();
                let lits = inputs
                    .iter()
                    .zip(&values)
                    .map(|(lit, &value)| lit.negated_if(value == 0))
                    .collect_vec();
                if count == bound && total == weights.len() as u64 {
                    let known = clauses.propagate(
                        lits.iter().copied().filter(|lit| !lit.is_negated()).chain(limit).collect(),
                    );
                    propagates &= lits.iter().all(|lit| known.contains(lit));
                }
                if clauses.is_satisfiable(lits.into_iter().chain(limit).collect())
                    != (count <= bound)
                {
                    return Err(mistake(
                        encoding.name,
                        count <= bound,
                        format!("{values:?} with weights {weights:?} for at most {bound}"),
                    ));
                }
            }
        }
    }
    Ok(propagates)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_is_right_and_propagates_as_the_manual_says() {
        let sums = xor::ALL.iter().map(|encoding| (encoding.name, check_sums(encoding)));
        let counts = card::ALL.iter().map(|encoding| (encoding.name, check_counts(encoding)));
        for (name, propagates) in sums.chain(counts) {
            let mut lines = include_str!("../../../docs/encodings.md").lines();
            let row = lines.find(|line| line.starts_with(&format!("| `{name}` |"))).unwrap();
            assert!(row.contains(if propagates.unwrap() { "| yes |" } else { "| no |" }), "{row}");
        }
    }

    /// Inputs that are the parities `masks` of a few free variables, every third one negated.
    fn dependent(cnf: &mut Cnf, masks: &[u128], weights: &[u64]) -> (Vec<Lit>, Sum) {
        let lits = cnf.fresh_many(masks.len());
        let parity_of = |lit| {
            let at = lits.iter().position(|&other| other == lit)?;
            Some(card::Parity { mask: masks[at], is_negated: at % 3 == 2 })
        };
        let sum = Sum::new(0, lits.iter().copied().zip(weights.iter().copied().cycle()));
        let sum = sum.with_parities(parity_of);
        (lits, sum)
    }

    const MASKS: [u128; 12] = [1, 2, 3, 4, 8, 12, 5, 10, 15, 16, 32, 48];

    #[test]
    fn every_counter_is_right_on_inputs_that_depend_on_each_other() {
        for (encoding, weights) in iproduct!(&card::ALL, [&[1][..], &[1, 3, 2, 1, 1]]) {
            let weight = |at: usize| weights[at % weights.len()];
            for bound in 2..=9 {
                let (clauses, (inputs, limit)) = Clauses::record(|cnf| {
                    let (inputs, sum) = dependent(cnf, &MASKS, weights);
                    Ok((
                        inputs,
                        sum.bounded(cnf, encoding, bound + bound % 2)?.at_most(cnf, bound)?,
                    ))
                })
                .unwrap();
                for free in 0..64 {
                    let holds =
                        |at: &usize| ((MASKS[*at] & free).count_ones() % 2 == 1) != (at % 3 == 2);
                    let count: u64 = (0..MASKS.len()).filter(holds).map(weight).sum();
                    let lits = (0..MASKS.len()).map(|at| inputs[at].negated_if(!holds(&at)));
                    let is_allowed = clauses.is_satisfiable(lits.chain(limit).collect());
                    assert_eq!(is_allowed, count <= bound, "{} {free} {bound}", encoding.name);
                }
            }
        }
    }

    #[test]
    fn no_two_rows_of_a_table_are_the_same_construction() {
        let sums = xor::ALL.iter().map(|encoding| {
            Clauses::record(|cnf| {
                let terms = (0..5)
                    .map(|_| Digit::fresh(cnf, 2).map(|digit| Term { digit, coefficient: 1 }))
                    .try_collect()?;
                xor::require(cnf, encoding, terms, 1)
            })
        });
        let counters = card::ALL.iter().map(|encoding| {
            Clauses::record(|cnf| dependent(cnf, &MASKS, &[1]).1.require_at_most(cnf, encoding, 4))
        });
        assert!(sums.chain(counters).map(|recorded| recorded.unwrap().0.0).all_unique());
    }
}
