//! Weighs every solution, each one row away from the last. For small kernels nothing is quicker.

use super::best::Best;
use super::{Code, Nanos};
use crate::puzzle::Digits;
use crate::support::deadline::{Deadline, Stopped};

#[inline]
pub(super) fn estimate(code: &Code) -> Nanos {
    let step = match (code.binary(), &code.prices.each) {
        (Some(_), _) => 1.5 + code.bytes() / 24.0,
        (None, None) => 20.0 + code.bytes() / 8.0,
        (None, Some(_)) => 20.0 + code.len as f64,
    };
    code.size() * step
}

pub(super) fn search(
    code: &Code,
    origin: &Digits,
    best: &Best,
    deadline: Deadline,
) -> Result<(), Stopped> {
    let (mut presses, mut taken, mut cutoff) =
        (origin.clone(), vec![1; code.rows()], best.cutoff()?);
    let mut work = 0;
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
        work += code.len + 64;
        if work > 1 << 20 {
            work = 0;
            deadline.check()?;
        }
    }
}
