//! Games in which a button works only while its own light is in a given state.
//!
//! Invariant: a puzzle's `only` says what the next press must find, so pressing moves it on.

use std::str::FromStr;

use super::{Digits, Puzzle};
use crate::support::error::{Error, Limit, Refusal};

/// The most lights, since a position is one machine word.
const MAX_LIGHTS: usize = 64;

/// The state that a button's own light must be in, for the button to work.
///
/// ```
/// use lightsout::{Only, Options, Puzzle, Rules, solve};
///
/// let mut puzzle = Puzzle::from_text(&Rules::default().with_only(Only::Lit), "BWW")?;
/// assert!(puzzle.press(1, 1).is_err());
/// assert!(solve(&puzzle, &Options::default())?.moves().eq([(1, 3)]));
/// assert_eq!(puzzle.only().map(Only::name), Some("lit"));
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Only {
    /// Every press must find its light lit.
    Lit,
    /// Every press must find its light dark.
    Dark,
    /// The presses must find lit and dark in turn, starting with lit.
    LitThenDark,
    /// The presses must find dark and lit in turn, starting with dark.
    DarkThenLit,
}

impl Only {
    pub(crate) const ALL: [Self; 4] = [Self::Lit, Self::Dark, Self::LitThenDark, Self::DarkThenLit];

    /// `lit`, `dark`, `lit,dark` or `dark,lit`, which is also what [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        ["lit", "dark", "lit,dark", "dark,lit"][self as usize]
    }

    pub(crate) fn alternates(self) -> bool {
        matches!(self, Self::LitThenDark | Self::DarkThenLit)
    }

    /// Whether the press after `earlier` others must find its light lit.
    #[inline]
    pub(crate) fn needs_lit(self, earlier: usize) -> bool {
        matches!(self, Self::Lit | Self::LitThenDark) != (self.alternates() && earlier % 2 == 1)
    }

    /// The same game, starting with the other state.
    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The rule that holds after one press.
    pub(super) fn next(self) -> Self {
        if self.alternates() { self.opposite() } else { self }
    }
}

impl FromStr for Only {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = name.replace(' ', "");
        let known = Self::ALL.into_iter().find(|only| only.name() == name);
        known.ok_or_else(|| {
            Error::Invalid("use lit or dark, or lit,dark or dark,lit for both in turn".into())
        })
    }
}

impl Puzzle {
    /// What the next press must find, if the rules say. [`Only`] has an example.
    pub fn only(&self) -> Option<Only> {
        self.only
    }

    /// Refuses a puzzle on which `only` would mean nothing, or be past the search.
    pub(super) fn check_only(&self) -> Result<(), Error> {
        if self.states != 2 || self.buttons() != self.size.cells() || self.wiring.has_costs() {
            return Err(Refusal::OnlyDoesNotFit.into());
        }
        match self.light_count() > MAX_LIGHTS {
            true => Err(Limit::OrderedLights { most: MAX_LIGHTS }.into()),
            false => Ok(()),
        }
    }

    /// Whether `button` works on `board`, after `earlier` other presses.
    pub(crate) fn allows(&self, board: &Digits, button: usize, earlier: usize) -> bool {
        self.only.is_none_or(|only| only.needs_lit(earlier) == (board.get(button) == 1))
    }

    /// Presses `buttons` in order, up to the first that is not allowed. Gives the board that is
    /// left, and how many were pressed.
    pub(crate) fn play(&self, buttons: &[usize]) -> (Digits, usize) {
        let mut board = self.lights.clone();
        for (earlier, &button) in buttons.iter().enumerate() {
            if !self.wiring.can_press(button) || !self.allows(&board, button, earlier) {
                return (board, earlier);
            }
            self.press_once(&mut board, button);
        }
        (board, buttons.len())
    }
}
