//! Facts about all the boards of one wiring: its kernel, and how many boards need each number of
//! presses.
//!
//! Invariant: every solvable board has exactly one reduced solution, in which each pivot of the
//! kernel is pressed as little as it can be. Those solutions' press counts number the boards.

use std::time::Duration;

use itertools::Itertools;

use super::eliminate::Elimination;
use super::howell::Generator;
use crate::puzzle::{Digits, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::error::Limit;
use crate::support::memory;

/// The most solvable boards that a histogram visits, at one byte each: with two states, and with
/// more. With two, a press is one XOR on a board's number; with more it is far slower.
const MAX_BOARDS: [u64; 2] = [1 << 30, 1 << 25];

/// The time for one board in one pass: with two states, and with more.
const NANOS_PER_BOARD: [f64; 2] = [1.5, 200.0];

/// This is far more buttons than any countable puzzle needs, and few enough to eliminate at once.
const MAX_BUTTONS: usize = 1024;

pub(crate) struct Structure {
    elimination: Elimination,
    buttons: usize,
    states: u8,
}

pub(crate) struct Histogram {
    /// How many boards need 0, 1, 2 … presses.
    pub boards: Vec<u64>,
    /// Presses that solve one of the hardest boards, though perhaps not in the fewest.
    pub hardest: Digits,
}

impl Structure {
    pub fn new(
        system: System,
        unknowns: Unknowns,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        Ok(Self {
            elimination: Elimination::new(system, unknowns, deadline)?,
            buttons: unknowns.count(system.buttons()),
            states: system.states(),
        })
    }

    /// One number per generator of the kernel; their product is its size.
    pub fn quiet_orders(&self) -> Vec<u8> {
        self.elimination.quiet_orders()
    }

    /// Press patterns that change nothing, and together generate all such.
    pub fn quiet_patterns(&self, deadline: Deadline) -> Result<Vec<Digits>, StopOrError> {
        if self.quiet_orders().is_empty() {
            return Ok(Vec::new());
        }
        let rows = self.elimination.generators(self.buttons, deadline)?;
        Ok(rows.into_iter().map(|row| Digits::collect(self.states, row.values)).collect())
    }
}

/// One digit of a board's number: how often a button is pressed in its reduced solution.
struct BoardDigit {
    button: usize,
    radix: u8,
    /// What this digit adds to the number of presses: 1, or 0 for the free button that advances every
    /// light.
    presses: u8,
}

impl Structure {
    /// About how long the histogram takes at most, whether or not there is memory for it.
    pub fn histogram_time(&self, working_buttons: usize) -> Duration {
        let orders = self.quiet_orders();
        let all = f64::from(self.states).powf(working_buttons as f64);
        let boards = orders.iter().fold(all, |boards, &order| boards / f64::from(order));
        let each = NANOS_PER_BOARD[usize::from(self.states > 2)] * (orders.len() + 2) as f64;
        Duration::try_from_secs_f64(boards * each / 1e9).unwrap_or(Duration::MAX)
    }
}

impl Histogram {
    /// The histogram counts presses, whatever the buttons cost.
    pub fn new(system: System, deadline: Deadline) -> Result<Self, StopOrError> {
        system.check_any_order()?;
        let unknowns = system.all_unknowns();
        if system.buttons() > MAX_BUTTONS {
            return Err(Limit::HistogramBoards { most: MAX_BOARDS[0] }.into());
        }
        let structure = Structure::new(system, unknowns, deadline)?;
        let generators = structure.elimination.generators(structure.buttons, deadline)?;
        let radix = |button| {
            generators
                .iter()
                .find(|row| row.pivot == button)
                .map_or(system.states(), |row| row.values[button])
        };
        let buttons = system.working_buttons().chain(system.buttons()..structure.buttons);
        let places = buttons.map(|button| BoardDigit {
            button,
            radix: radix(button),
            presses: u8::from(button < system.buttons()),
        });
        let places = places.filter(|place| place.radix > 1).collect_vec();
        let boards =
            places.iter().fold(1u128, |count, place| count.saturating_mul(place.radix.into()));
        let limit = if generators.is_empty() {
            u64::MAX
        } else {
            MAX_BOARDS[usize::from(system.states() > 2)]
        };
        if boards > limit.into() {
            return Err(Limit::HistogramBoards { most: limit }.into());
        }
        let (boards, hardest) = match generators.is_empty() {
            true => (by_convolution(&places), places.iter().map(|place| place.radix - 1).collect()),
            false => by_relaxation(system, &places, &generators, deadline)?,
        };
        let mut presses = Digits::filled(system.states(), system.buttons(), 0);
        for (place, count) in places.iter().zip(hardest).filter(|(place, _)| place.presses > 0) {
            presses.advance(place.button, count, system.states());
        }
        Ok(Self { boards, hardest: presses })
    }
}

/// Without a kernel, every list of press counts is the one solution of its board.
fn by_convolution(places: &[BoardDigit]) -> Vec<u64> {
    places.iter().fold(vec![1], |boards, place| {
        let mut more = vec![0; boards.len() + usize::from((place.radix - 1) * place.presses)];
        for (count, (presses, boards)) in
            itertools::iproduct!(0..place.radix, boards.iter().enumerate())
        {
            more[presses + usize::from(count * place.presses)] += boards;
        }
        more
    })
}

/// Finds each board's fewest presses as a shortest path. A board starts at the length of its
/// reduced solution, and then each pivot button in turn may be pressed to reach it from another.
/// Returns the histogram, and the digits of a hardest board.
fn by_relaxation(
    system: System,
    places: &[BoardDigit],
    generators: &[Generator],
    deadline: Deadline,
) -> Result<(Vec<u64>, Vec<u8>), StopOrError> {
    let boards = places.iter().map(|place| usize::from(place.radix)).product();
    if memory::grant(boards / 2) < boards / 2 {
        return Err(Limit::HistogramBoards { most: memory::grant(boards / 2) as u64 * 2 }.into());
    }
    let mut fewest = Vec::with_capacity(boards);
    fewest.push(0u8);
    for place in places {
        let lower = fewest.len();
        for count in 1..place.radix {
            fewest.extend_from_within(..lower);
            fewest[usize::from(count) * lower..]
                .iter_mut()
                .for_each(|presses| *presses += count * place.presses);
        }
    }
    let digits = |board: usize| {
        places.iter().scan(board, |rest, place| {
            let digit = *rest % usize::from(place.radix);
            *rest /= usize::from(place.radix);
            Some(digit as u8)
        })
    };
    let mut counts = vec![0; generators[0].values.len()];
    for generator in generators {
        let presses = u8::from(generator.pivot < system.buttons());
        let mut press = |board: usize| {
            counts.fill(0);
            places
                .iter()
                .zip(digits(board))
                .for_each(|(place, digit)| counts[place.button] = digit);
            counts[generator.pivot] = (counts[generator.pivot] + 1) % system.states();
            reduce(&mut counts, generators, system.states());
            places.iter().rev().fold(0, |board, place| {
                board * usize::from(place.radix) + usize::from(counts[place.button])
            })
        };
        if system.states() == 2 {
            let from_dark = press(0);
            relax(&mut fewest, presses, |board| board ^ from_dark, deadline)?;
        } else {
            for _ in 1..system.states() {
                relax(&mut fewest, presses, &mut press, deadline)?;
            }
        }
    }
    let mut boards = vec![0; 256];
    fewest.iter().for_each(|&presses| boards[usize::from(presses)] += 1);
    let most = boards.iter().rposition(|&count| count > 0).unwrap_or(0);
    boards.truncate(most + 1);
    let hardest = fewest.iter().position(|&presses| usize::from(presses) == most).unwrap_or(0);
    Ok((boards, digits(hardest).collect()))
}

/// Lets every board be reached by one more press, which costs `presses` and leads to `next`.
fn relax(
    fewest: &mut [u8],
    presses: u8,
    mut next: impl FnMut(usize) -> usize,
    deadline: Deadline,
) -> Result<(), StopOrError> {
    const BOARDS_BETWEEN_CHECKS: usize = 1 << 20;
    for first in (0..fewest.len()).step_by(BOARDS_BETWEEN_CHECKS) {
        deadline.check()?;
        for board in first..fewest.len().min(first + BOARDS_BETWEEN_CHECKS) {
            let (through_board, next) = (fewest[board] + presses, next(board));
            fewest[next] = fewest[next].min(through_board);
        }
    }
    Ok(())
}

fn reduce(counts: &mut [u8], generators: &[Generator], states: u8) {
    for Generator { pivot, values, .. } in generators {
        let times = (states - counts[*pivot] / values[*pivot]) % states;
        crate::support::simd::add_multiple(
            crate::support::simd::Isa::best(),
            counts,
            values,
            times,
            states,
        );
    }
}
