//! A puzzle as clauses: one modular sum per light, and a count of the presses to bound.
//!
//! Invariant: whatever the encoding, the formula's models are exactly the puzzle's solutions,
//! give or take auxiliary variables.

pub(crate) mod card;
pub(crate) mod custom;
mod digit;
mod presolve;
pub(crate) mod verify;
pub(crate) mod xor;

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::card::Parity;
pub(crate) use self::card::Sum;
use self::digit::{Digit, Term};
use self::presolve::Presolved;
use crate::puzzle::{Digits, System, Unknowns};
use crate::sat::cnf::{Assignment, Cnf, Discard, Lit};
use crate::support::choice::Choice;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Limit;

const MAX_CELLS: usize = 1 << 18;

pub(crate) static PRESOLVE: [Choice<bool>; 2] = [
    Choice {
        name: "off",
        summary: "one constraint per light, as the puzzle states it",
        value: false,
    },
    Choice {
        name: "on",
        summary: "eliminate first, and merge presses that always agree",
        value: true,
    },
];

/// Σ coefficient · unknown ≡ total. Unknown i is how often button i, from 1, is pressed. Unknown 0
/// is the state that all lights end in, if any single state will do.
#[derive(Clone)]
pub(crate) struct Constraint {
    /// Each unknown with its coefficient, sorted by unknown. No coefficient is zero.
    pub terms: Vec<(usize, u8)>,
    pub total: u8,
    /// Whether this constraint's clauses are left out. Its variables keep their numbers.
    pub is_skipped: bool,
}

/// A puzzle's constraints, ready to be written any number of times.
pub(crate) struct Problem<'a> {
    pub system: System<'a>,
    pub constraints: Vec<Constraint>,
    presolved: Option<Presolved>,
}

/// The literals that stand for the unknowns.
pub(crate) struct Variables {
    /// The digit of each unknown, numbered as in `Constraint`.
    digits: Vec<Digit>,
    /// A literal that always holds, if constants needed one.
    truth: Option<Lit>,
    /// What presolve found each literal to be, with two states and few enough free variables.
    parities: FxHashMap<Lit, Parity>,
}

impl<'a> Problem<'a> {
    pub fn new(system: System<'a>) -> Result<Self, StopOrError> {
        system.check_any_order()?;
        if system.buttons().max(system.lights()) > MAX_CELLS {
            return Err(Limit::SatCells { most: MAX_CELLS }.into());
        }
        let (equations, demand) =
            (system.equations(Unknowns::Buttons, Deadline::default())?, system.demand());
        let end_state = system.allows_any_state().then_some((0, system.states() - 1));
        let constraint = |light| Constraint {
            terms: end_state
                .into_iter()
                .chain(equations.terms_of(light).map(|(button, step)| (button + 1, step)))
                .collect(),
            total: demand.get(light),
            is_skipped: false,
        };
        let lights = (0..equations.lights()).filter(|&light| system.has_light(light));
        Ok(Self { system, constraints: lights.map(constraint).collect(), presolved: None })
    }

    /// Skips the constraint of every light that is not in `witness`. What remains is still
    /// unsatisfiable.
    pub fn keep_only(&mut self, witness: &Digits) {
        let lights = (0..witness.len()).filter(|&light| self.system.has_light(light));
        self.constraints
            .iter_mut()
            .zip(lights)
            .for_each(|(constraint, light)| constraint.is_skipped = witness.get(light) == 0);
    }

    pub fn presolve(self, deadline: Deadline) -> Result<Self, StopOrError> {
        let is_free =
            (0..=self.system.buttons()).map(|unknown| self.can_vary(unknown)).collect_vec();
        let (presolved, constraints) =
            Presolved::new(self.constraints, &is_free, self.system.states(), deadline)?;
        Ok(Self { system: self.system, constraints, presolved: Some(presolved) })
    }

    fn can_vary(&self, unknown: usize) -> bool {
        match unknown.checked_sub(1) {
            None => self.system.allows_any_state(),
            Some(button) => self.system.can_press(button),
        }
    }

    /// Writes the clauses whose models are the solutions.
    pub fn encode(&self, cnf: &mut Cnf, xor: &xor::Encoding) -> Result<Variables, StopOrError> {
        let variables = match &self.presolved {
            Some(presolved) => presolved.define(cnf, xor)?,
            None => self.declare(cnf)?,
        };
        for Constraint { terms, total, is_skipped } in &self.constraints {
            let term = |&(unknown, coefficient): &(usize, u8)| Term {
                digit: variables.digits[unknown].clone(),
                coefficient,
            };
            let sink = if *is_skipped { &mut Discard { takes_xor: false } } else { &mut *cnf.sink };
            let cnf = &mut Cnf { sink, size: cnf.size, deadline: cnf.deadline };
            xor::require(cnf, xor, terms.iter().map(term).collect(), *total)?;
        }
        Ok(variables)
    }

    pub fn is_presolved(&self) -> bool {
        self.presolved.is_some()
    }

    /// With B buttons, variable j·B + i says that button i is pressed more than j times.
    pub fn declare(&self, cnf: &mut Cnf) -> Result<Variables, StopOrError> {
        let (buttons, steps) = (self.system.buttons(), usize::from(self.system.states()) - 1);
        let lits = cnf.fresh_many(buttons * steps);
        let mut digits = vec![Digit::ordered(cnf, Vec::new())?];
        for button in 0..buttons {
            digits.push(Digit::ordered(
                cnf,
                lits[button..].iter().copied().step_by(buttons).collect(),
            )?);
            if !self.can_vary(button + 1) {
                cnf.clause(&[!lits[button]])?;
            }
        }
        if self.can_vary(0) {
            digits[0] = Digit::fresh(cnf, self.system.states())?;
        }
        Ok(Variables { digits, truth: None, parities: FxHashMap::default() })
    }
}

impl Variables {
    /// The literals whose count is the value of `unknown`.
    pub fn lits_of(&self, unknown: usize) -> &[Lit] {
        self.digits[unknown].lits()
    }

    /// Requires `other` to stand for the same presses.
    pub fn equate(&self, cnf: &mut Cnf, other: &Self) -> Result<(), StopOrError> {
        let mut pairs =
            self.digits.iter().zip(&other.digits).flat_map(|(a, b)| a.lits().iter().zip(b.lits()));
        pairs.try_for_each(|(&a, &b)| cnf.clause(&[!a, b]).and_then(|()| cnf.clause(&[a, !b])))
    }

    pub fn presses(&self, model: &Assignment, states: u8) -> Digits {
        Digits::collect(states, self.digits[1..].iter().map(|digit| digit.value(model)))
    }

    /// What to minimise, most important first: the cost, then the presses if that differs.
    pub fn objectives(&self, system: System) -> Vec<Sum> {
        let cost = self.weighted(|button| system.cost(button));
        std::iter::once(cost).chain(system.has_costs().then(|| self.weighted(|_| 1))).collect()
    }

    /// The total price as a weighted sum of literals. After presolve, buttons may share a variable,
    /// so their weights are merged. A variable and its negation cancel into a constant.
    fn weighted(&self, price: impl Fn(usize) -> u32) -> Sum {
        let (mut constant, mut by_var) = (0, BTreeMap::new());
        for (button, digit) in self.digits[1..].iter().enumerate() {
            for &lit in digit.lits() {
                if Some(lit) == self.truth {
                    constant += u64::from(price(button));
                } else if Some(!lit) != self.truth {
                    let (_, prices) = by_var
                        .entry(lit.var())
                        .or_insert((lit.negated_if(lit.is_negated()), [0, 0]));
                    prices[usize::from(lit.is_negated())] += u64::from(price(button));
                }
            }
        }
        constant += by_var.values().map(|(_, [on, off])| *on.min(off)).sum::<u64>();
        Sum::new(
            constant,
            by_var
                .into_values()
                .map(|(lit, [on, off])| (lit.negated_if(off > on), on.abs_diff(off))),
        )
        .with_parities(|lit| self.parities.get(&lit).copied())
    }

    /// The tie rule as preferred literals, strongest first: a low end state, then each early press.
    pub fn preferences(&self) -> impl Iterator<Item = Lit> {
        let low_state = self.digits[0].lits().iter().map(|&lit| !lit);
        let presses = self.digits[1..].iter().flat_map(|digit| digit.lits().iter().copied());
        low_state.chain(presses).filter(|&lit| Some(!lit) != self.truth).unique_by(|lit| lit.var())
    }
}
