//! One exhaustive suite over every row of the tables: each encoding is satisfiable exactly when
//! it should be. A small DPLL solver judges, so that no result rests on varisat.

use itertools::{Itertools, iproduct};

use super::*;
use crate::sat::cnf::{FormulaSize, Sink};

#[derive(Default)]
struct Clauses(Vec<Vec<Lit>>);

impl Sink for Clauses {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), Halt> {
        self.0.push(lits.to_vec());
        Ok(())
    }
}

impl Clauses {
    fn record<R>(write: impl FnOnce(&mut Cnf) -> Result<R, Halt>) -> (Self, R) {
        let mut clauses = Self::default();
        let result = write(&mut Cnf {
            sink: &mut clauses,
            size: &mut FormulaSize::default(),
            deadline: Deadline::default(),
        });
        (clauses, result.unwrap())
    }

    fn is_satisfiable(&self, mut assumed: Vec<Lit>) -> bool {
        let open = |clause: &Vec<Lit>, assumed: &[Lit]| {
            let is_met = clause.iter().any(|lit| assumed.contains(lit));
            (!is_met).then(|| {
                clause
                    .iter()
                    .copied()
                    .filter(|&lit| !assumed.contains(&!lit))
                    .unique()
                    .collect_vec()
            })
        };
        if assumed.iter().any(|&lit| assumed.contains(&!lit)) {
            return false;
        }
        loop {
            match self
                .0
                .iter()
                .filter_map(|clause| open(clause, &assumed))
                .min_by_key(Vec::len)
                .as_deref()
            {
                None => return true,
                Some([]) => return false,
                Some(&[unit]) => assumed.push(unit),
                Some(&[lit, ..]) => {
                    return [lit, !lit]
                        .into_iter()
                        .any(|lit| self.is_satisfiable([&assumed[..], &[lit]].concat()));
                }
            }
        }
    }
}

#[test]
fn every_sum_encoding_allows_exactly_the_right_totals() {
    for (encoding, (states, longest)) in iproduct!(&xor::ALL, [(2u8, 8), (3, 5), (4, 4), (6, 3)]) {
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
            });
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
                let assumed = digits.iter().zip(&values).flat_map(spell).collect();
                assert_eq!(
                    clauses.is_satisfiable(assumed),
                    sum == total,
                    "{} on {values:?} modulo {states}",
                    encoding.name
                );
            }
        }
    }
}

#[test]
fn every_counter_allows_exactly_the_counts_within_each_bound() {
    let units = (1..=7).map(|length| vec![1; length]);
    let weightings = units
        .chain([vec![3, 1], vec![2, 5, 1, 3], vec![4, 1, 2, 2, 1], vec![8, 1, 1]])
        .collect_vec();
    for (encoding, weights) in iproduct!(&card::ALL, &weightings) {
        let total: u64 = weights.iter().sum();
        // A cap at the bound truncates the counter most, and a cap at the total not at all.
        for (bound, cap) in (0..=total).flat_map(|bound| [(bound, bound), (bound, total)]) {
            let (clauses, (inputs, limit)) = Clauses::record(|cnf| {
                let inputs = cnf.fresh_many(weights.len());
                let sum = Sum::new(0, inputs.iter().copied().zip(weights.iter().copied()));
                Ok((inputs, sum.limiter(cnf, encoding, cap)?.at_most(cnf, bound)?))
            });
            for values in 0..1 << weights.len() {
                let is_on = |at: usize| values >> at & 1 == 1;
                let count: u64 =
                    (0..weights.len()).filter(|&at| is_on(at)).map(|at| weights[at]).sum();
                let assumed = inputs
                    .iter()
                    .enumerate()
                    .map(|(at, lit)| lit.negated_if(!is_on(at)))
                    .chain(limit)
                    .collect();
                assert_eq!(
                    clauses.is_satisfiable(assumed),
                    count <= bound,
                    "{} on {weights:?}: {values:b} ≤ {bound}",
                    encoding.name
                );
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
        Clauses::record(|cnf| {
            Sum::new(0, cnf.fresh_many(9).into_iter().map(|lit| (lit, 1)))
                .require_at_most(cnf, encoding, 4)
        })
    });
    assert!(sums.chain(counters).map(|(clauses, ())| clauses.0).all_unique());
}
