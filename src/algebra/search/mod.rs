//! The best member of a solution space, which is a coset of a linear code.
//!
//! `simplify` cuts the code into independent parts, and `schedule` shares the time and the bounds
//! between them. For each part, `plan` chooses among the methods that `method` describes, by the
//! numbers in `tuning`. Then `ties` puts equal solutions in order.
//!
//! The best solution has the least cost, then the fewest presses, then the earliest
//! target, then the earliest list of moves, whichever methods find it.

mod axes;
mod best;
mod binary;
mod code;
mod information;
mod lanes;
mod local;
mod method;
mod plan;
mod schedule;
mod simplify;
mod stage;
#[cfg(test)]
mod tests;
mod ties;
mod transform;
mod trellis;
pub(super) mod tuning;
mod walk;

pub(super) use self::code::{Basis, Code, Prices};
pub(super) use self::simplify::Space;
use crate::puzzle::Digits;

/// A solution's cost and its number of presses, packed into one number that orders by cost first.
/// See `Prices`.
type Price = u128;

/// An estimate of time, in nanoseconds on one core.
pub(super) type Nanos = f64;

pub(super) struct Found {
    /// At least one solution. All are equally good, and they are in the order of the tie rule.
    pub solutions: Vec<Digits>,
    pub bound: Bound,
}

/// What a search has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// The solutions are minimal, and the first ones of those that tie.
    First,
    /// The solutions are minimal, but others may come before or after them.
    Minimal,
    /// The search did not finish, but no solution costs less than this.
    AtLeast(u64),
}
