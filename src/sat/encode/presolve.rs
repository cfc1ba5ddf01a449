//! Elimination before encoding, so that each press is a function of a few free ones.
//!
//! Parity is what clause learning is worst at, and this leaves the solver only the counting.
//! It is deliberately its own small elimination, apart from the algebra engine's. It pivots on
//! each constraint's last unknown, so the free presses are the earliest and settle the tie rule.
//!
//! Invariant: the definitions and the constraints left over have the original solutions.

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashMap;

use super::card::Parity;
use super::digit::{Digit, Term};
use super::{Constraint, Variables, xor};
use crate::sat::cnf::{Cnf, Lit};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Limit;
use crate::support::modular::times;

/// The most coefficients that the rows, or the definitions, may hold.
const MAX_ENTRIES: usize = 1 << 25;

/// A coefficient for each free unknown.
type Form = Vec<u8>;

pub(super) struct Presolved {
    states: u8,
    free: usize,
    /// Each unknown as a form plus a constant.
    definitions: Vec<(Form, u8)>,
}

fn check_entries(entries: usize) -> Result<(), StopOrError> {
    match entries {
        0..=MAX_ENTRIES => Ok(()),
        _ => Err(Limit::SatCoefficients { most: MAX_ENTRIES }.into()),
    }
}

/// `row + factor · other`.
fn add_multiple(row: &Constraint, other: &Constraint, factor: u8, states: u8) -> Constraint {
    let merged =
        row.terms.iter().merge_join_by(&other.terms, |a, b| a.0.cmp(&b.0)).map(|pair| match pair {
            EitherOrBoth::Left(&term) => term,
            EitherOrBoth::Right(&(unknown, b)) => (unknown, times(factor, b, states)),
            EitherOrBoth::Both(&(unknown, a), &(_, b)) => {
                (unknown, (a + times(factor, b, states)) % states)
            }
        });
    let terms = merged.filter(|&(_, coefficient)| coefficient != 0).collect();
    Constraint { terms, total: (row.total + times(factor, other.total, states)) % states, ..*row }
}

impl Presolved {
    /// Eliminates, and also returns what could not be solved for an unknown: contradictions, and for a
    /// composite K the constraints whose last coefficient has no inverse.
    pub fn new(
        constraints: Vec<Constraint>,
        can_vary: &[bool],
        states: u8,
        deadline: Deadline,
    ) -> Result<(Self, Vec<Constraint>), StopOrError> {
        let mut solved: Vec<Option<Constraint>> = vec![None; can_vary.len()];
        let (mut left_over, mut entries) = (Vec::new(), 0);
        for mut row in constraints {
            while let Some((pivot, coefficient)) =
                row.terms.last().and_then(|&(last, c)| Some((solved[last].as_ref()?, c)))
            {
                if row.terms.len() > 256 {
                    deadline.check()?;
                }
                row = add_multiple(&row, pivot, states - coefficient, states);
            }
            deadline.check()?;
            entries += row.terms.len();
            check_entries(entries)?;
            let inverse = |&(last, c): &(usize, u8)| {
                Some((last, (1..states).find(|&inverse| times(inverse, c, states) == 1)?))
            };
            match row.terms.last().and_then(inverse) {
                Some((last, inverse)) => {
                    solved[last] = Some(add_multiple(&row, &row, inverse - 1, states))
                }
                None if row.terms.is_empty() && row.total == 0 => {}
                None => left_over.push(row),
            }
        }
        Ok((Self::substitute(&solved, can_vary, states, deadline)?, left_over))
    }

    fn substitute(
        solved: &[Option<Constraint>],
        can_vary: &[bool],
        states: u8,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        let free = (0..solved.len())
            .filter(|&unknown| can_vary[unknown] && solved[unknown].is_none())
            .collect_vec();
        check_entries(free.len() * solved.len())?;
        let mut definitions: Vec<(Form, u8)> = Vec::new();
        for (unknown, row) in solved.iter().enumerate() {
            deadline.check()?;
            let mut form = free.iter().map(|&other| u8::from(other == unknown)).collect_vec();
            let mut constant = row.as_ref().map_or(0, |row| row.total);
            for &(earlier, coefficient) in
                row.iter().flat_map(|row| row.terms.iter().dropping_back(1))
            {
                let subtract = |value: &mut u8, other: u8| {
                    *value = (*value + times(states - coefficient, other, states)) % states
                };
                form.iter_mut()
                    .zip(&definitions[earlier].0)
                    .for_each(|(value, &other)| subtract(value, other));
                subtract(&mut constant, definitions[earlier].1);
            }
            definitions.push((form, constant));
        }
        Ok(Self { states, free: free.len(), definitions })
    }

    /// Writes a digit for each distinct definition.
    pub fn define(&self, cnf: &mut Cnf, xor: &xor::Encoding) -> Result<Variables, StopOrError> {
        let free = (0..self.free).map(|_| Digit::fresh(cnf, self.states)).try_collect()?;
        let truth = cnf.fresh();
        cnf.clause(&[truth])?;
        let mut circuit = Circuit {
            states: self.states,
            xor,
            free,
            built: FxHashMap::default(),
            recent: Vec::new(),
        };
        let is_constant = |form: &Form| form.iter().all(|&coefficient| coefficient == 0);
        // Short forms first, so that the long ones find their parts already built.
        let by_length = self.definitions.iter().filter(|(form, _)| !is_constant(form));
        for (form, constant) in
            by_length.sorted_by_cached_key(|(form, _)| form.iter().filter(|&&c| c != 0).count())
        {
            circuit.digit(cnf, form, *constant)?;
        }
        let digits = self.definitions.iter().map(|(form, constant)| match is_constant(form) {
            true => Ok(Digit::constant(*constant, self.states, truth)),
            false => circuit.digit(cnf, form, *constant),
        });
        let digits: Vec<Digit> = digits.try_collect()?;
        Ok(Variables { parities: self.parities(&digits), digits, truth: Some(truth) })
    }

    /// Each of the `digits`, and its negation, as a parity. None if a mask cannot hold them.
    fn parities(&self, digits: &[Digit]) -> FxHashMap<Lit, Parity> {
        let both = |(digit, (form, constant)): (&Digit, &(Form, u8))| {
            let mask = form.iter().fold(0, |mask, &bit| mask << 1 | u128::from(bit));
            [false, true].map(|negate| {
                let parity = Parity { mask, is_negated: (*constant == 1) != negate };
                (digit.lits()[0].negated_if(negate), parity)
            })
        };
        match self.states == 2 && self.free <= u128::BITS as usize {
            true => digits.iter().zip(&self.definitions).flat_map(both).collect(),
            false => FxHashMap::default(),
        }
    }
}

/// The digits built so far.
struct Circuit<'a> {
    states: u8,
    xor: &'a xor::Encoding,
    free: Vec<Digit>,
    /// The digits by their form, each with its constant.
    built: FxHashMap<&'a [u8], Vec<(u8, Digit)>>,
    recent: Vec<&'a [u8]>,
}

impl<'a> Circuit<'a> {
    /// How many of the latest forms are tried when looking for two that sum to a new one.
    const PARTS_TRIED: usize = 512;

    fn digit(&mut self, cnf: &mut Cnf, form: &'a [u8], constant: u8) -> Result<Digit, StopOrError> {
        let known = self.built.get(form).map_or(&[][..], Vec::as_slice);
        match (known.iter().find(|(held, _)| *held == constant), known) {
            (Some((_, digit)), _) => return Ok(digit.clone()),
            (None, [(_, opposite)]) if self.states == 2 => return Ok(opposite.complement()),
            _ => cnf.deadline.check()?,
        }
        let (mut terms, included) = self.parts(form);
        let digit = match &terms[..] {
            [Term { digit, coefficient: 1 }] if included == constant => digit.clone(),
            _ => {
                let digit = Digit::fresh(cnf, self.states)?;
                terms.push(Term { digit: digit.clone(), coefficient: self.states - 1 });
                xor::require(
                    cnf,
                    self.xor,
                    terms,
                    (included + self.states - constant) % self.states,
                )?;
                digit
            }
        };
        self.recent.push(form);
        self.built.entry(form).or_default().push((constant, digit.clone()));
        Ok(digit)
    }

    /// Terms that sum to `form` plus the constant returned: two built digits if any two will do,
    /// as short sums propagate best, and otherwise the free digits.
    fn parts(&self, form: &[u8]) -> (Vec<Term>, u8) {
        let states = self.states;
        let direct = form.iter().zip(&self.free).filter(|(coefficient, _)| **coefficient != 0);
        let direct = direct
            .map(|(&coefficient, digit)| Term { digit: digit.clone(), coefficient })
            .collect_vec();
        let pair =
            self.recent.iter().rev().take(Self::PARTS_TRIED).filter(|_| direct.len() > 2).find_map(
                |&part| {
                    let rest = form
                        .iter()
                        .zip(part)
                        .map(|(whole, part)| (whole + states - part) % states)
                        .collect_vec();
                    Some([self.built[part][0].clone(), self.built.get(&rest[..])?[0].clone()])
                },
            );
        match pair {
            Some([(a, first), (b, second)]) => (
                [first, second].map(|digit| Term { digit, coefficient: 1 }).into(),
                (a + b) % states,
            ),
            None => (direct, 0),
        }
    }
}
