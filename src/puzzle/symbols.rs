//! The states as a game shows them, such as arrows or the hours of a clock.
//!
//! Invariant: there are from 2 to 64, all different, and each is one word that is safe to print.

use std::sync::Arc;

use itertools::Itertools;

use super::MAX_STATES;
use crate::support::error::Error;
use crate::support::text::{is_unprintable, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbols(Arc<Vec<String>>);

/// A symbol without the selector that only says how an emoji is drawn.
pub(crate) fn bare(symbol: &str) -> &str {
    symbol.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])
}

impl Symbols {
    pub fn new(symbols: Vec<String>) -> Result<Self, Error> {
        let is_word = |symbol: &&String| {
            let is_long = bare(symbol).chars().nth(1).is_some();
            let is_bad = |c: char| {
                c.is_whitespace()
                    || is_unprintable(c)
                    || c == ','
                    || (is_long && ";|/\"'[]{}()".contains(c))
            };
            !bare(symbol).is_empty() && symbol.len() <= 32 && !symbol.contains(is_bad)
        };
        let problem = if !(2..=MAX_STATES.into()).contains(&symbols.len()) {
            format!("give from 2 to {MAX_STATES} symbols, with commas between them")
        } else if let Some(bad) = symbols.iter().find(|symbol| !is_word(symbol)) {
            format!(
                "{} is no symbol; give one character or a short word, without spaces",
                quoted(bad)
            )
        } else if let Some(twice) = symbols.iter().map(|symbol| bare(symbol)).duplicates().next() {
            format!("{} is there twice; give each state a symbol of its own", quoted(twice))
        } else {
            return Ok(Self(Arc::new(symbols)));
        };
        Err(Error::Invalid(problem))
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }

    pub fn states(&self) -> u8 {
        self.0.len() as u8
    }

    pub fn state_of(&self, symbol: &str) -> Option<u8> {
        self.0.iter().position(|known| bare(known) == bare(symbol)).map(|state| state as u8)
    }

    /// Whether some symbols are numbers, which could be taken for those of the states.
    pub fn has_numbers(&self) -> bool {
        self.0.iter().any(|symbol| symbol.parse::<u8>().is_ok())
    }

    /// Whether cells need spaces between them.
    pub fn are_long(&self) -> bool {
        self.0.iter().any(|symbol| bare(symbol).chars().nth(1).is_some())
    }
}
