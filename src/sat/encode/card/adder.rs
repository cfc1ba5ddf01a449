//! A network of binary adders (Eén and Sörensson, 2006), then a comparator.
//!
//! Its size grows with the bits of the weights, so it alone suits large costs.

use std::collections::VecDeque;

use itertools::Itertools;

use super::{Counter, Weighted};
use crate::sat::cnf::{Cnf, Lit};
use crate::support::deadline::StopOrError;
use crate::support::gf2::set_bits;

/// The count's bits, lowest first. `None` is a bit that is always 0.
struct Binary(Vec<Option<Lit>>);

pub(super) fn build(
    cnf: &mut Cnf,
    inputs: &[Weighted],
    _cap: u64,
) -> Result<Box<dyn Counter>, StopOrError> {
    let mut columns = vec![VecDeque::new(); 64];
    for &(lit, weight) in inputs {
        set_bits(weight).for_each(|bit| columns[bit].push_back(lit));
    }
    let (mut bits, mut carries) = (Vec::new(), Vec::new());
    for mut column in columns {
        column.extend(carries.drain(..));
        while column.len() > 1 {
            let addends = column.drain(..column.len().min(3)).collect_vec();
            let (sum, carry) = add(cnf, &addends)?;
            column.push_back(sum);
            carries.push(carry);
        }
        bits.push(column.pop_front());
    }
    Ok(Box::new(Binary(bits)))
}

/// A half or a full adder.
fn add(cnf: &mut Cnf, addends: &[Lit]) -> Result<(Lit, Lit), StopOrError> {
    let (sum, carry) = (cnf.fresh(), cnf.fresh());
    for values in 0..1u32 << addends.len() {
        let differs =
            addends.iter().enumerate().map(|(at, lit)| Some(lit.negated_if(values >> at & 1 == 1)));
        cnf.clause_of(differs.chain([Some(sum.negated_if(values.count_ones() % 2 == 0))]))?;
    }
    for [&a, &b] in addends.iter().array_combinations() {
        cnf.clause(&[!a, !b, carry])?;
    }
    for all_but_one in addends.iter().copied().combinations(addends.len() - 1) {
        cnf.clause_of(all_but_one.into_iter().chain([!carry]).map(Some))?;
    }
    Ok((sum, carry))
}

impl Counter for Binary {
    /// The count is too high if it has a 1 where the bound has a 0, and every higher 1 of the
    /// bound.
    fn at_most(&self, cnf: &mut Cnf, bound: u64) -> Result<Lit, StopOrError> {
        let guard = cnf.fresh();
        let mut clause = vec![!guard];
        for (place, bit) in self.0.iter().enumerate().rev() {
            match (bit, bound >> place & 1 == 1) {
                (Some(bit), true) => clause.push(!*bit),
                (Some(bit), false) => cnf.clause(&[&clause[..], &[!*bit]].concat())?,
                (None, true) => break,
                (None, false) => {}
            }
        }
        Ok(guard)
    }
}
