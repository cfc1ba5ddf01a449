//! Says why a symbol is not in the alphabet.

use itertools::Itertools;

use super::alphabet::{Alphabet, BUILT_IN, Family, built_in};
use crate::read::lines::Line;
use crate::support::error::{Mistake, ReadError};
use crate::support::text::quoted;

impl Alphabet<'_> {
    /// The error for the symbol `at` bytes into `line`.
    #[cold]
    pub fn reject(&self, line: Line, at: usize) -> ReadError {
        let (text, place) = (&line.text[at..], line.place(at));
        let known = built_in(text)
            .filter(|_| self.family != Some(Family::Named) && !self.notation.is_spaced);
        let length = known.map_or(self.symbol_len(text), |(.., length)| length);
        let symbol = match str::from_utf8(&text[..length]) {
            Ok(symbol) if !symbol.contains(char::is_control) => quoted(symbol),
            _ => return place.error("this is not text", "give a text file, saved as UTF-8"),
        };
        let (states, text_has_zero) = (self.notation.states, line.text.contains(&b'0'));
        if self.notation.is_listed {
            let symbols = self.notation.named.iter().flatten().join(" ");
            return place
                .error(format!("unknown symbol {symbol}"), format!("use one of these: {symbols}"));
        }
        if self.notation.is_spaced {
            let cure = format!("write numbers from 0 to {}, with spaces between them", states - 1);
            return place.error(format!("{symbol} is not one of the {states} states"), cure);
        }
        let (problem, cure) = match (known, self.family) {
            (Some((Family::Digits, state, _)), None | Some(Family::Digits)) if state >= states => {
                let problem =
                    format!("{symbol} is not one of the {states} states, 0 to {}", states - 1);
                let kind = match self.notation.is_stated {
                    false => Mistake::StateTooHigh(state),
                    true if state == states && !text_has_zero => Mistake::CountsFromOne(states),
                    true => Mistake::Other,
                };
                let cure = if state == states && self.notation.is_stated {
                    "correct it; states count from 0"
                } else {
                    "correct it"
                };
                return place.error(problem, cure).of_kind(kind);
            }
            (Some((family, state, _)), Some(own)) if family == own => {
                let (other, name) =
                    (self.spelling(state.into()), ["dark", "lit"][usize::from(state)]);
                (format!("{other} and {symbol} could both mean {name}"), "keep to one of them")
            }
            (_, None) if self.has_holes => {
                (format!("{symbol} does not go with holes (`_`)"), "write the board in B and W")
            }
            (_, None) => {
                (format!("unknown symbol {symbol}"), "write dark and lit cells as B and W")
            }
            (known, Some(_)) => {
                let problem = if known.is_some() { "mixed alphabets:" } else { "unknown symbol" };
                let (dark, lit) = (self.spelling(0), self.spelling(1));
                (format!("{problem} {symbol} in a board of {dark} and {lit}"), "correct it")
            }
        };
        let may_be_named = states == 2 && self.family != Some(Family::Named);
        place.error(problem, cure).of_kind(if may_be_named {
            Mistake::UnknownSymbol
        } else {
            Mistake::Other
        })
    }

    fn spelling(&self, state: usize) -> String {
        let named = self.notation.named.get(state).cloned().flatten();
        let seen = self.seen[state].text().map(|text| String::from_utf8_lossy(text).into_owned());
        let usual = BUILT_IN.iter().find(|(family, _)| Some(*family) == self.family);
        let symbol = named.or(seen).or(usual.map(|(_, symbols)| symbols[state][0].to_owned()));
        symbol.map_or("one other symbol".into(), |symbol| quoted(&symbol))
    }
}
