//! Facts about a board size and its rules, whatever the lights show.

use std::fmt;

use itertools::Itertools;

use super::hardest::{Hardest, count_boards};
use crate::algebra::Structure;
use crate::puzzle::{Digits, Puzzle, Target, Unknowns};
use crate::solve::Options;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Error;

/// Every number of states is a product of these.
const PRIMES: [u8; 18] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];
/// The most cells, over all quiet patterns, that are listed.
const MAX_PATTERN_CELLS: usize = 1 << 24;

/// A count too large for any integer type, as the exponents of `PRIMES`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count([u64; PRIMES.len()]);

impl Count {
    fn power(base: u8, exponent: usize) -> Self {
        let multiplicity = |prime: u8| {
            (1..)
                .take_while(|&times| u32::from(base).is_multiple_of(u32::from(prime).pow(times)))
                .count()
        };
        Self(PRIMES.map(|prime| (multiplicity(prime) * exponent) as u64))
    }

    fn product(factors: &[u8]) -> Self {
        let powers = factors
            .iter()
            .counts()
            .into_iter()
            .map(|(&base, count)| Self::power(base, count))
            .collect_vec();
        let sum = |at: usize| powers.iter().map(|power| power.0[at]).sum();
        Self(std::array::from_fn(sum))
    }

    /// This count divided by `divisor`, which must divide it.
    fn over(self, divisor: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] - divisor.0[at]))
    }

    pub fn value(self) -> Option<u128> {
        let times = |value: u128, (prime, exponent): (u8, u64)| {
            value.checked_mul(u128::from(prime).checked_pow(exponent.try_into().ok()?)?)
        };
        PRIMES.into_iter().zip(self.0).try_fold(1, times)
    }

    fn powers(self) -> Vec<(u8, u64)> {
        PRIMES.into_iter().zip(self.0).filter(|&(_, exponent)| exponent > 0).collect()
    }

    /// How many boards can be solved.
    pub fn solvable(puzzle: &Puzzle, deadline: Deadline) -> Result<Self, StopOrError> {
        // On the classic rules the lit board is solvable, so the second target adds no boards.
        let unknowns = if puzzle.has_classic_presses() {
            Unknowns::Buttons
        } else {
            puzzle.system().all_unknowns()
        };
        let kernel =
            Self::product(&Structure::new(puzzle.system(), unknowns, deadline)?.quiet_orders());
        Ok(Self::power(puzzle.states, unknowns.count(working_buttons(puzzle))).over(kernel))
    }
}

impl fmt::Display for Count {
    /// In decimal below 2¹²⁸, and otherwise as powers, such as `2^200*3^150`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let powers = self.powers().into_iter();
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
    if puzzle.has_classic_presses() { puzzle.buttons() } else { puzzle.working_buttons().count() }
}

/// What to find beside the counts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    pub patterns: bool,
    pub histogram: bool,
    pub hardest: bool,
}

/// Facts about a size and its rules. [`analyze`] has an example.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(crate) lights: usize,
    /// How many buttons can be pressed.
    pub(crate) buttons: usize,
    pub(crate) nullity: usize,
    pub(crate) solvable: Count,
    /// One board in this many is solvable.
    pub(crate) one_in: Count,
    /// How many solutions lead to each winning board that can be reached.
    pub(crate) solutions: Count,
    /// The quiet patterns, unless they are too large to list or were not asked for.
    pub(crate) quiet_patterns: Option<Vec<Digits>>,
    /// The boards by their fewest presses, and one of the hardest.
    pub(crate) histogram: Option<(Vec<u64>, Digits)>,
    pub(crate) hardest: Option<Hardest>,
}

/// Facts about all the boards with the size, holes and rules of `like`; `None` if time runs out.
///
/// ```
/// use lightsout::{Analysis, Options, Puzzle, analyze};
///
/// let facts: Analysis = analyze(&Puzzle::all_lit(5, 5)?, &Options::default())?.expect("in time");
/// assert_eq!((facts.rank(), facts.nullity()), (23, 2));
/// assert!(facts.to_json(&Puzzle::all_lit(5, 5)?).contains(r#""solvable_share":"1/4""#));
/// assert_eq!(facts.solvable_boards(), Some(1 << 23));
/// assert_eq!((facts.lights(), &facts.factorised_counts()[0][..]), (25, &[(2, 23)][..]));
/// assert_eq!((facts.solvable_one_in(), facts.solutions_per_board()), (Some(4), Some(4)));
/// # Ok::<(), lightsout::Error>(())
/// ```
///
/// # Errors
/// If the puzzle is past a limit.
pub fn analyze(like: &Puzzle, options: &Options) -> Result<Option<Analysis>, Error> {
    StopOrError::unless_stopped(Analysis::new(like, Extras::default(), options, options.deadline()))
}

/// How many boards with the size, holes and rules of `like` need 0, 1, 2 … presses: the pars that
/// levels can have. `None` if time runs out.
///
/// ```
/// use lightsout::{Options, Puzzle, histogram};
///
/// assert_eq!(histogram(&Puzzle::all_lit(2, 2)?, &Options::default())?, Some(vec![1, 4, 6, 4, 1]));
/// # Ok::<(), lightsout::Error>(())
/// ```
///
/// # Errors
/// If there are too many boards to count, or the buttons have costs.
pub fn histogram(like: &Puzzle, options: &Options) -> Result<Option<Vec<u64>>, Error> {
    StopOrError::unless_stopped(count_boards(like, options.deadline()).map(|(boards, _)| boards))
}

/// Quiet patterns whose sums are all the presses that change nothing. Each has a count for every
/// button, in reading order. With a prime number of states they are a basis. `None` if time runs
/// out. [`Puzzle::matrix`] has an example.
///
/// # Errors
/// If they have more than 2²⁷ entries, the order of presses matters, or the puzzle is past a limit.
pub fn kernel(like: &Puzzle, options: &Options) -> Result<Option<Vec<Vec<u8>>>, Error> {
    let patterns = |deadline| {
        like.system().check_any_order()?;
        let structure = Structure::new(like.system(), Unknowns::Buttons, deadline)?;
        like.check_matrix_rows(structure.quiet_orders().len())?;
        Ok(structure.quiet_patterns(deadline)?.iter().map(|quiet| quiet.iter().collect()).collect())
    };
    StopOrError::unless_stopped(patterns(options.deadline()))
}

impl Analysis {
    pub(crate) fn new(
        puzzle: &Puzzle,
        extras: Extras,
        options: &Options,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        puzzle.system().check_any_order()?;
        let histogram = extras.histogram.then(|| count_boards(puzzle, deadline)).transpose()?;
        let structure = Structure::new(puzzle.system(), Unknowns::Buttons, deadline)?;
        let (orders, solvable) = (structure.quiet_orders(), Count::solvable(puzzle, deadline)?);
        let lights = puzzle.light_count();
        let is_listed = extras.patterns && orders.len() * puzzle.buttons() <= MAX_PATTERN_CELLS;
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
            hardest: extras
                .hardest
                .then(|| match &histogram {
                    Some((boards, board)) => Ok(Hardest::of_histogram(puzzle, boards, board)),
                    None => Hardest::search(puzzle, options, deadline),
                })
                .transpose()?,
            histogram,
        })
    }

    /// The fewest quiet patterns, which are presses that change nothing, that generate all such.
    pub fn nullity(&self) -> usize {
        self.nullity
    }

    /// How many lights there are, without the holes.
    pub fn lights(&self) -> usize {
        self.lights
    }

    /// The solvable boards, one in how many that is, and the solutions per board, at any size: each
    /// as primes with their exponents.
    pub fn factorised_counts(&self) -> [Vec<(u8, u64)>; 3] {
        [self.solvable, self.one_in, self.solutions].map(Count::powers)
    }

    /// The working buttons, less the nullity.
    pub fn rank(&self) -> usize {
        self.buttons - self.nullity
    }

    /// How many boards can be won; `None` from 2¹²⁸ up.
    pub fn solvable_boards(&self) -> Option<u128> {
        self.solvable.value()
    }

    /// One board in this many can be won; `None` from 2¹²⁸ up.
    pub fn solvable_one_in(&self) -> Option<u128> {
        self.one_in.value()
    }

    /// The ways to reach each winning board that can be reached; `None` from 2¹²⁸ up.
    pub fn solutions_per_board(&self) -> Option<u128> {
        self.solutions.value()
    }
}

/// The largest nullity modulo a prime factor of K.
fn composite_nullity(puzzle: &Puzzle, deadline: Deadline) -> Result<usize, StopOrError> {
    let modulo = |states: u8| Puzzle {
        states,
        lights: Digits::filled(states, puzzle.size.cells(), 0),
        target: Target::All(0),
        ..puzzle.clone()
    };
    let factors = PRIMES.into_iter().filter(|&prime| puzzle.states.is_multiple_of(prime));
    factors
        .map(|prime| {
            Ok(Structure::new(modulo(prime).system(), Unknowns::Buttons, deadline)?
                .quiet_orders()
                .len())
        })
        .fold_ok(0, usize::max)
}
