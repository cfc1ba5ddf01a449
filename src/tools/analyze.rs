//! Facts about a board size and its rules, whatever the lights show.

use std::fmt;

use itertools::Itertools;

use crate::algebra::{Histogram, Structure};
use crate::puzzle::{Digits, Puzzle, Target};
use crate::support::deadline::{Deadline, Halt};
use crate::support::error::Error;

/// Every number of states is a product of these.
const PRIMES: [u8; 4] = [2, 3, 5, 7];
/// The most cells, over all quiet patterns, that are listed.
const MAX_PATTERN_CELLS: usize = 1 << 24;

/// A count too large for any integer type, as the exponents of `PRIMES`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Count([u64; 4]);

impl Count {
    fn power(base: u8, exponent: usize) -> Self {
        let multiplicity = |prime: u8| {
            (1..4)
                .filter(|&times| u32::from(base).is_multiple_of(u32::from(prime).pow(times)))
                .count()
        };
        Self(PRIMES.map(|prime| (multiplicity(prime) * exponent) as u64))
    }

    fn product(factors: &[u8]) -> Self {
        let sum = |at: usize| factors.iter().map(|&factor| Self::power(factor, 1).0[at]).sum();
        Self(std::array::from_fn(sum))
    }

    /// `divisor` divides this.
    fn over(self, divisor: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] - divisor.0[at]))
    }

    pub fn value(self) -> Option<u128> {
        let times = |value: u128, (prime, exponent): (u8, u64)| {
            value.checked_mul(u128::from(prime).checked_pow(exponent.try_into().ok()?)?)
        };
        PRIMES.into_iter().zip(self.0).try_fold(1, times)
    }

    /// How many boards can be solved.
    pub fn solvable(puzzle: &Puzzle, deadline: Deadline) -> Result<Self, Halt> {
        // On the plain rules the lit board is solvable, so the second target adds no boards.
        let shift = matches!(puzzle.target, Target::Same) && !puzzle.is_plain();
        let kernel =
            Self::product(&Structure::new(puzzle.system(), shift, deadline)?.quiet_orders());
        Ok(Self::power(puzzle.states, working_buttons(puzzle) + usize::from(shift)).over(kernel))
    }
}

impl fmt::Display for Count {
    /// In decimal below 2¹²⁸, and otherwise as powers, such as `2^200*3^150`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let powers = PRIMES.iter().zip(self.0).filter(|&(_, exponent)| exponent > 0);
        match self.value() {
            Some(value) => write!(f, "{value}"),
            None => write!(
                f,
                "{}",
                powers.map(|(prime, exponent)| format!("{prime}^{exponent}")).join("*")
            ),
        }
    }
}

fn working_buttons(puzzle: &Puzzle) -> usize {
    if puzzle.is_plain() { puzzle.buttons() } else { puzzle.working_buttons().count() }
}

pub(crate) struct Analysis {
    pub lights: usize,
    /// Those that can be pressed.
    pub buttons: usize,
    /// The fewest quiet patterns that generate all of them: for a prime K, the kernel's dimension.
    pub nullity: usize,
    pub solvable: Count,
    /// One board in this many is solvable.
    pub one_in: Count,
    /// For each winning board that can be reached.
    pub solutions: Count,
    /// `None` if they are too large to list.
    pub quiet_patterns: Option<Vec<Digits>>,
    /// The boards by their fewest presses, and one of the hardest.
    pub histogram: Option<(Vec<u64>, Digits)>,
}

impl Analysis {
    pub fn new(puzzle: &Puzzle, with_histogram: bool, deadline: Deadline) -> Result<Self, Halt> {
        let histogram = with_histogram.then(|| histogram(puzzle, deadline)).transpose()?;
        let mut structure = Structure::new(puzzle.system(), false, deadline)?;
        let (orders, solvable) = (structure.quiet_orders(), Count::solvable(puzzle, deadline)?);
        let lights = puzzle.size.cells()
            - puzzle.wiring.holes().map_or(0, |holes| holes.count_ones() as usize);
        let is_listed = orders.len() * puzzle.buttons() <= MAX_PATTERN_CELLS;
        Ok(Self {
            lights,
            buttons: working_buttons(puzzle),
            nullity: if PRIMES.contains(&puzzle.states) {
                orders.len()
            } else {
                composite_nullity(puzzle, deadline)?
            },
            solvable,
            one_in: Count::power(puzzle.states, lights).over(solvable),
            solutions: Count::product(&orders),
            quiet_patterns: is_listed.then(|| structure.quiet_patterns(deadline)).transpose()?,
            histogram,
        })
    }

    pub fn rank(&self) -> usize {
        self.buttons - self.nullity
    }
}

/// The largest nullity modulo a prime factor of K.
fn composite_nullity(puzzle: &Puzzle, deadline: Deadline) -> Result<usize, Halt> {
    let modulo = |states: u8| Puzzle {
        states,
        lights: Digits::filled(states, puzzle.size.cells(), 0),
        target: Target::All(0),
        ..puzzle.clone()
    };
    let factors = PRIMES.into_iter().filter(|&prime| puzzle.states.is_multiple_of(prime));
    factors
        .map(|prime| {
            Ok(Structure::new(modulo(prime).system(), false, deadline)?.quiet_orders().len())
        })
        .fold_ok(0, usize::max)
}

/// The boards by their fewest presses, and one of the hardest.
pub(crate) fn histogram(puzzle: &Puzzle, deadline: Deadline) -> Result<(Vec<u64>, Digits), Halt> {
    if puzzle.wiring.has_costs() {
        return Err(Error::Invalid(
            "a histogram counts presses, not costs; remove the costs, or leave out --histogram"
                .into(),
        )
        .into());
    }
    let Histogram { boards, hardest } = Histogram::new(puzzle.system(), deadline)?;
    let target = puzzle.targets().next().expect("every goal has a target");
    Ok((boards, puzzle.solved_by(&hardest, &target)))
}
