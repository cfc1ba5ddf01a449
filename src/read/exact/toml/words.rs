//! States and lights as a player writes them: by symbol, by name, or by number.
//!
//! A string is never taken for a number, and a number that could mean two things is an error.

use std::cell::Cell;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::puzzle::Symbols;
use crate::support::text::{prefix, quoted};

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Word {
    Number(i64),
    Flag(bool),
    Text(String),
}

/// What the words of one file mean. Each error is the help for a word that means nothing.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub states: u8,
    pub symbols: Option<Symbols>,
    pub light_count: usize,
    /// The names of the lights, unless they are only numbered.
    pub light_names: Vec<String>,
    lights_by_name: FxHashMap<String, usize>,
    has_own_symbols: bool,
    /// Whether a number was read as a state, though the caller's symbols give it to another.
    pub has_passed_a_symbol: Cell<bool>,
}

fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let plain = |text| prefix(text, 64).to_lowercase();
    let word = prefix(word, 64).to_lowercase();
    let best = known.min_by_key(|&other| strsim::osa_distance(&word, &plain(other)));
    format!("did you mean {}?", quoted(best.unwrap_or_default()))
}

fn to_quote(number: i64, meanings: &str) -> String {
    format!("it could be {meanings}; quote it for the first, as in \"{number}\"")
}

impl Vocabulary {
    pub fn new(states: u8, own: Option<Symbols>, given: Option<Symbols>) -> Self {
        Self { states, has_own_symbols: own.is_some(), symbols: own.or(given), ..Self::default() }
    }

    pub fn name_lights(&mut self, names: Vec<String>) {
        self.lights_by_name = names.iter().cloned().zip(0..).collect();
        self.light_names = names;
    }

    pub fn state(&self, word: &Word) -> Result<u8, String> {
        let by_number = || format!("use a whole number from 0 to {}", self.states - 1);
        let text = match word {
            Word::Number(number) => {
                let symbol =
                    self.symbols.as_ref().and_then(|all| all.state_of(&number.to_string()));
                if symbol.is_some_and(|state| i64::from(state) != *number) {
                    self.has_passed_a_symbol.set(true);
                    if self.has_own_symbols {
                        return Err(to_quote(*number, "a symbol, or a state counted from 0"));
                    }
                }
                return u8::try_from(*number)
                    .ok()
                    .filter(|&state| state < self.states)
                    .ok_or_else(by_number);
            }
            Word::Flag(is_on) => ["off", "on"][usize::from(*is_on)],
            Word::Text(text) => text,
        };
        let off_or_on = ["off", "on"].iter().position(|known| known.eq_ignore_ascii_case(text));
        let symbol = self.symbols.as_ref().and_then(|symbols| symbols.state_of(text));
        let state = symbol.or(off_or_on.filter(|_| self.states == 2).map(|state| state as u8));
        state.filter(|&state| state < self.states).ok_or_else(|| match &self.symbols {
            Some(symbols) => format!(
                "{} The symbols are {}",
                nearest(text, symbols.all().iter().map(String::as_str)),
                symbols.all().iter().join(", ")
            ),
            None => format!(
                r#"{}, or name the states first, as in `symbols = ["down", "up"]`"#,
                by_number()
            ),
        })
    }

    /// The index from 0 of the light that `word` names.
    pub fn light(&self, word: &Word) -> Result<usize, String> {
        let by_number = || format!("use a whole number from 1 to {}", self.light_count);
        match word {
            Word::Number(number) => {
                let named = self.lights_by_name.get(&number.to_string());
                if named.is_some_and(|&light| light as i64 + 1 != *number) {
                    return Err(to_quote(*number, "a light's name, or a position counted from 1"));
                }
                let number = usize::try_from(*number)
                    .ok()
                    .filter(|number| (1..=self.light_count).contains(number));
                number.map(|number| number - 1).ok_or_else(by_number)
            }
            Word::Text(_) if self.light_names.is_empty() => {
                Err(by_number() + ", or name the lights in a `[lights]` table")
            }
            Word::Text(name) => {
                let light = self.lights_by_name.get(name).copied();
                light.ok_or_else(|| nearest(name, self.light_names.iter().map(String::as_str)))
            }
            Word::Flag(_) => Err(by_number()),
        }
    }
}
