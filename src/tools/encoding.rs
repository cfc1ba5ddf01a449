//! Encodings as another crate sees them: to supply one, to verify it, and to time it.

use std::time::Duration;

use super::trial::{find_minimum, reference};
use crate::puzzle::Puzzle;
use crate::puzzle::answer::Status;
use crate::sat::Choices;
use crate::sat::encode::custom::Formula;
use crate::sat::encode::{card, verify, xor};
use crate::solve::Options;
use crate::support::choice::Choice;
use crate::support::deadline::{Pauses, StopOrError};
use crate::support::error::Error;

/// A way to write parity, or a count, as clauses.
///
/// ```
/// use lightsout::{Encoding, Formula, Options, Puzzle, Trial};
///
/// fn forbid_even(formula: &mut Formula, lits: &[i32]) {
///     for set in (0u32..1 << lits.len()).filter(|set| set.count_ones() % 2 == 0) {
///         let differs = |(at, &lit): (usize, &i32)| if set >> at & 1 == 1 { -lit } else { lit };
///         formula.clause(&lits.iter().enumerate().map(differs).collect::<Vec<_>>());
///     }
/// }
///
/// let mine = Encoding::parity("mine", forbid_even);
/// assert!(mine.verify()?);
/// let trial: Trial = mine.measure(&Puzzle::all_lit(5, 5)?, &Options::default())?.expect("in time");
/// assert_eq!(trial.presses, Some(15));
/// assert!(Encoding::built_in().any(|ours| ours.name() == "totalizer"));
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Encoding(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Parity(xor::Encoding),
    Counter(card::Encoding),
}

/// One search for the minimum, without settling ties. [`Encoding`] has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The fewest presses, or `None` if there is no solution.
    pub presses: Option<u64>,
    /// The clauses of the final formula.
    pub clauses: u64,
    /// The solver's conflicts. `None` where pointers have 32 bits.
    pub conflicts: Option<u64>,
    /// The time for encoding and search.
    pub time: Duration,
}

impl Encoding {
    /// `encode` gets at least one literal, and must require an odd number of them to hold.
    pub fn parity(name: &'static str, encode: fn(&mut Formula, &[i32])) -> Self {
        Self(Kind::Parity(Choice { name, summary: "", value: xor::Builder::Custom(encode) }))
    }

    /// `encode` gets literals, which may repeat, and a length no greater than their number. It must
    /// return that many literals, of which number j, from 0, is forced exactly when more than j
    /// hold.
    pub fn counter(
        name: &'static str,
        encode: fn(&mut Formula, &[i32], usize) -> Vec<i32>,
    ) -> Self {
        Self(Kind::Counter(Choice { name, summary: "", value: card::Builder::Custom(encode) }))
    }

    /// The encodings of `--xor`, and then those of `--card`.
    pub fn built_in() -> impl Iterator<Item = Self> {
        xor::ALL.into_iter().map(Kind::Parity).chain(card::ALL.map(Kind::Counter)).map(Self)
    }

    /// The encoding's name.
    pub fn name(&self) -> &'static str {
        let (Kind::Parity(Choice { name, .. }) | Kind::Counter(Choice { name, .. })) = self.0;
        name
    }

    /// Tries every assignment of up to eight literals, or for a counter seven, with every bound.
    /// Returns whether unit propagation alone found every input that the constraint forced.
    ///
    /// # Errors
    /// With the first case that it gets wrong.
    pub fn verify(&self) -> Result<bool, Error> {
        let outcome = match self.0 {
            Kind::Parity(encoding) => verify::check_sums(&encoding),
            Kind::Counter(encoding) => verify::check_counts(&encoding),
        };
        StopOrError::unless_stopped(outcome)?
            .ok_or_else(|| Error::bug("a check with no deadline was stopped"))
    }

    /// Solves `puzzle` on varisat with this encoding, no presolve, and the defaults for the rest.
    /// `None` if time runs out.
    ///
    /// # Errors
    /// If the puzzle is past a limit, or the encoding leads to a wrong answer.
    pub fn measure(&self, puzzle: &Puzzle, options: &Options) -> Result<Option<Trial>, Error> {
        let mut choices = Choices::without_presolve();
        match self.0 {
            Kind::Parity(encoding) => choices.xor = Some(encoding),
            Kind::Counter(encoding) => choices.card = Some(encoding),
        }
        let (setup, pauses) =
            (choices.counting_conflicts().resolve(puzzle.system()), Pauses::default());
        let (run, error) =
            find_minimum(puzzle, setup, None, None, options.deadline().with_pauses(&pauses));
        let wrong = || {
            Error::Invalid(format!(
                "{} led to a wrong answer; `verify` may find a small case",
                self.name()
            ))
        };
        match error {
            Some(Error::Fault(_)) => return Err(wrong()),
            Some(error) => return Err(error),
            None if run.status == Status::Stopped => return Ok(None),
            None => {}
        }
        let (truth, presses) = (reference(puzzle, options)?, run.best.map(|(_, presses)| presses));
        if truth.status() == Status::Stopped {
            return Ok(None);
        }
        if truth.presses() != presses {
            return Err(wrong());
        }
        let (clauses, conflicts) = (run.stats.clauses, run.stats.conflicts);
        Ok(Some(Trial { presses, clauses, conflicts, time: run.time }))
    }
}
