//! Weighs every solution, each one row away from the last. For small kernels nothing is quicker.

use super::method::{Coset, Method, MethodKind};
use super::tuning::{self, STEPS_PER_CLOCK_CHECK, walk::*};
use super::{Code, Nanos};
use crate::algebra::Context;
use crate::algebra::kernel::combine;
use crate::puzzle::Digits;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::simd::{Isa, lightest_by_gray_code};

pub(super) static METHOD: MethodKind = MethodKind {
    name: "walk",
    setup_time: |_| Some(0.0),
    set_up: |_, _| Some(Box::new(Walk)),
    setup_share: 1.0,
    side_share: 0.0,
    is_exact: true,
    can_be_saved: false,
};

struct Walk;

impl Method for Walk {
    fn estimate(&self, coset: &Coset) -> Nanos {
        estimate(coset.code, STEP)
    }

    fn run(&mut self, _: Nanos, coset: &Coset, context: &Context) -> Nanos {
        coset.finish_unless_stopped(visit_all(coset, context.deadline));
        self.estimate(coset)
    }
}

#[inline]
fn estimate(code: &Code, step: Nanos) -> Nanos {
    let weighing = match (code.binary(), &code.prices.each) {
        (Some(_), _) => code.bytes() * PER_PACKED_BYTE,
        (None, None) => code.bytes() * PER_BYTE,
        (None, Some(_)) => code.len as f64 * PER_PRICED_BUTTON,
    };
    code.size() * (step + weighing)
}

/// Whether a walk takes no longer than planning and setting up any other method would.
#[inline]
pub(super) fn is_trivial(code: &Code) -> bool {
    let time = estimate(code, if code.binary().is_some() { GRAY_STEP } else { STEP });
    let planning = PLANNING + tuning::hadamard::SETUP_PER_CELL * code.len as f64;
    code.is_complete && time <= planning.min(MAX_GRAY_TIME)
}

/// The first of the lightest solutions in a trivial coset with two states and no costs, by a
/// Gray-code walk that needs no plan. This is the inner loop of a batch.
#[inline]
pub(super) fn lightest_if_trivial(code: &Code, origin: &Digits) -> Option<Digits> {
    let (kernel, origin) = code.binary().zip(origin.bits()).filter(|_| is_trivial(code))?;
    let origin = kernel.first_member(origin.clone());
    let (_, choice) = lightest_by_gray_code(Isa::best(), &origin, kernel.basis());
    Some(Digits::Packed(combine(origin, kernel.basis(), choice.into())))
}

fn visit_all(Coset { code, origin, best }: &Coset, deadline: Deadline) -> Result<(), Stopped> {
    let (mut presses, mut taken) = (origin.clone(), vec![1; code.rows()]);
    let (mut cutoff, mut steps) = (best.cutoff()?, 0);
    loop {
        let price = code.prices.of(&presses);
        if price < cutoff {
            cutoff = best.offer(price, presses.clone())?;
        }
        // The later rows are a subgroup, so they cover it from wherever they happen to stand.
        let Some(row) = (0..code.rows()).rfind(|&row| taken[row] < code.order(row)) else {
            return Ok(());
        };
        taken[row] += 1;
        taken[row + 1..].fill(1);
        code.add(&mut presses, row, 1);
        steps += code.len;
        if steps > STEPS_PER_CLOCK_CHECK {
            steps = 0;
            deadline.check()?;
        }
    }
}
