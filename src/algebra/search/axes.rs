//! The code in mixed-radix coordinates. An axis is a quiet pattern with a prime radix, and a point
//! takes each axis some number of times below its radix.
//!
//! Invariant: every quiet pattern is exactly one point.

use std::ops::Range;

use itertools::Itertools;

use super::tuning::code::*;
use super::{Code, Nanos};
use crate::algebra::howell::Howell;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::modular::gcd;
use crate::support::simd::{Isa, add_multiple};

#[derive(Clone)]
pub(super) struct Axis {
    pub values: Vec<u8>,
    pub radix: u8,
}

impl Axis {
    /// The buttons from this axis's first press to its last.
    pub fn span(&self) -> Range<usize> {
        let is_pressed = |&value: &u8| value != 0;
        self.values.iter().position(is_pressed).unwrap_or(0)
            ..self.values.iter().rposition(is_pressed).map_or(0, |last| last + 1)
    }

    /// The greatest number of which all this axis's values are multiples.
    pub fn stride(&self, states: u8) -> u8 {
        self.values
            .iter()
            .fold(states, |stride, &value| if stride == 1 { 1 } else { gcd(stride, value) })
    }
}

/// How many points these axes span.
pub(super) fn volume<'a>(axes: impl IntoIterator<Item = &'a Axis>) -> f64 {
    axes.into_iter().map(|axis| f64::from(axis.radix)).product()
}

/// Adds the point numbered `number` to `counts`. The first axis varies fastest.
pub(super) fn add_point(counts: &mut [u8], axes: &[Axis], mut number: u64, states: u8) {
    for Axis { values, radix } in axes {
        add_multiple(Isa::best(), counts, values, (number % u64::from(*radix)) as u8, states);
        number /= u64::from(*radix);
    }
}

fn scaled(values: &[u8], factor: u8, states: u8) -> Vec<u8> {
    let mut product = vec![0; values.len()];
    add_multiple(Isa::best(), &mut product, values, factor, states);
    product
}

/// Splits a row of this `order` into an axis for each prime factor. Each is a multiple of the one
/// before.
pub(super) fn split(mut values: Vec<u8>, mut order: u8, states: u8) -> impl Iterator<Item = Axis> {
    std::iter::from_fn(move || {
        let radix = (2..=order).find(|&prime| order.is_multiple_of(prime))?;
        order /= radix;
        let next = if order > 1 { scaled(&values, radix, states) } else { Vec::new() };
        Some(Axis { values: std::mem::replace(&mut values, next), radix })
    })
}

/// The time that `minimal` takes; `None` if the code is too large for it.
pub(super) fn minimal_time(code: &Code) -> Option<Nanos> {
    let (rows, entries) = (code.rows() as f64, code.rows() as f64 * code.len as f64);
    let per_entry = MINIMAL_SPAN_PER_ENTRY + rows * MINIMAL_SPAN_PER_ENTRY_AND_ROW;
    (entries <= MAX_UNPACKED_ENTRIES).then_some(MINIMAL_SPAN_START + entries * per_entry)
}

/// The axes over `buttons`, in that order, in minimal-span form: each starts as late and ends as
/// early as it can.
pub(super) fn minimal(
    code: &Code,
    buttons: &[usize],
    deadline: Deadline,
) -> Result<Vec<Axis>, Stopped> {
    let (states, mut axes) = (code.states, Vec::new());
    // The code is a direct sum of one part for each prime.
    let is_prime = |number: u8| (2..number).all(|factor| !number.is_multiple_of(factor));
    for prime in (2..=states).filter(|&prime| states.is_multiple_of(prime) && is_prime(prime)) {
        let others = (1..=states)
            .rfind(|&factor| states.is_multiple_of(factor) && !factor.is_multiple_of(prime))
            .unwrap_or(1);
        let part = (0..code.rows())
            .map(|row| scaled(&code.values(row, buttons.iter().copied()), others, states));
        let rows = Howell::new(states, part, deadline)?.into_generators(deadline)?;
        let chain =
            rows.into_iter().flat_map(|row| split(row.values, row.order, states)).collect_vec();
        // Adding later axes to an axis keeps its start. Reducing it by them from the far end, with
        // all the rows reversed, makes it end as early as it can.
        let mut later = Howell::new(states, std::iter::empty(), deadline)?;
        for mut axis in chain.into_iter().rev() {
            deadline.check()?;
            axis.values.reverse();
            later.reduce(&mut axis.values);
            later.add(axis.values.clone());
            axis.values.reverse();
            axes.push(axis);
        }
    }
    Ok(axes)
}
