//! The four SAT options, and their defaults. `docs/encodings.md` has the measurements behind them.

use super::search::{Call, STRATEGIES, Strategy};
use crate::puzzle::System;
use crate::sat::encode::{PRESOLVE, card, xor};
use crate::support::choice::Choice;
use crate::support::error::Error;
use crate::support::stats::SatStats;

/// The SAT options that the user gave.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choices {
    pub xor: Option<xor::Encoding>,
    pub card: Option<card::Encoding>,
    pub search: Option<&'static Strategy>,
    pub presolve: Option<&'static Choice<bool>>,
    /// A callback for each SAT call. With it, conflicts are counted too.
    pub trace: Option<fn(&Call)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub xor: xor::Encoding,
    pub card: card::Encoding,
    pub search: &'static Strategy,
    pub presolve: &'static Choice<bool>,
    pub trace: Option<fn(&Call)>,
}

/// Whether the puzzle is about as small as the handheld games', where plain SAT takes milliseconds.
pub(crate) fn is_small_for_sat(system: System) -> bool {
    let limit = if system.classic_size().is_some() { 36 } else { 25 };
    system.states() == 2
        && system.buttons().max(system.lights()) <= limit
        && !has_high_costs(system)
        && system.only().is_none()
}

/// Whether the costs would make a unary counter unwieldy.
fn has_high_costs(system: System) -> bool {
    let total =
        || system.working_buttons().map(|button| u64::from(system.cost(button))).sum::<u64>();
    system.has_costs() && total() * u64::from(system.states() - 1) > 500
}

impl Choices {
    pub fn without_presolve() -> Self {
        Self { presolve: Some(Choice::named(&PRESOLVE, "off")), ..Self::default() }
    }

    /// These choices, with one `option` set to the row of its table that `value` names.
    pub fn with(self, option: &str, value: &str) -> Result<Self, Error> {
        Ok(match option {
            "xor" => Self { xor: Some(*Choice::parse(&xor::ALL, option, value)?), ..self },
            "card" => Self { card: Some(*Choice::parse(&card::ALL, option, value)?), ..self },
            "search" => Self { search: Some(Choice::parse(&STRATEGIES, option, value)?), ..self },
            "presolve" => Self { presolve: Some(Choice::parse(&PRESOLVE, option, value)?), ..self },
            _ => {
                return Err(Error::Invalid(
                    "the SAT options are xor, card, search and presolve".into(),
                ));
            }
        })
    }

    pub fn counting_conflicts(self) -> Self {
        Self { trace: self.trace.or(Some(|_| ())), ..self }
    }

    pub fn is_empty(self) -> bool {
        self.xor.is_none()
            && self.card.is_none()
            && self.search.is_none()
            && self.presolve.is_none()
            && self.trace.is_none()
    }

    /// The setup with every default for `solve` filled in.
    pub fn resolve(self, system: System) -> Setup {
        let presolve = if is_small_for_sat(system) { "off" } else { "on" };
        let setup = self.resolve_for_all(presolve, &[system]);
        // The ranked counter gives a lower bound near the minimum, and helps most under tight bounds.
        let is_ranked = setup.card.name == "ranked" && setup.presolve.value;
        let search = Choice::named(&STRATEGIES, if is_ranked { "bisect" } else { "descend" });
        Setup { search: self.search.unwrap_or(search), ..setup }
    }

    /// The setup with the defaults that suit all of `systems`, and with this default for `presolve`.
    pub fn resolve_for_all(self, presolve: &str, systems: &[System]) -> Setup {
        let presolve = self.presolve.unwrap_or(Choice::named(&PRESOLVE, presolve));
        let card = match () {
            _ if systems.iter().copied().any(has_high_costs) => "adder",
            _ if presolve.value && systems.iter().all(|system| system.states() == 2) => "ranked",
            _ => "totalizer",
        };
        Setup {
            xor: self.xor.unwrap_or(xor::ALL[0]),
            card: self.card.unwrap_or(*Choice::named(&card::ALL, card)),
            search: self.search.unwrap_or(&STRATEGIES[0]),
            presolve,
            trace: self.trace,
        }
    }
}

impl Setup {
    /// The figures of a search that has not begun.
    pub fn stats(self) -> SatStats {
        let Self { xor, card, search, presolve, .. } = self;
        SatStats {
            xor: xor.name,
            card: card.name,
            search: search.name,
            presolve: presolve.name,
            ..SatStats::default()
        }
    }
}
