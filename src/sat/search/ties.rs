//! The tie rule, once the formula is held at its minimum.
//!
//! The rule is a list of preferred literals, strongest first. Each is fixed in turn if some minimal
//! solution still has it, and otherwise its negation is.
//!
//! Invariant: the current model meets every decision made so far.

use itertools::Itertools;

use super::{Purpose, Search};
use crate::puzzle::answer::Wanted;
use crate::sat::cnf::{Assignment, Lit};
use crate::sat::encode::Variables;
use crate::support::deadline::StopOrError;

impl Search<'_> {
    /// Lists as many minimal solutions as `wanted` wants, in order.
    pub(super) fn settle_ties(
        &mut self,
        model: &mut Assignment,
        variables: &Variables,
        states: u8,
        wanted: Wanted,
    ) -> Result<(), StopOrError> {
        let preferences = variables.preferences().collect_vec();
        // The decision on each preference so far: the literal itself, or its negation.
        let mut decided = Vec::new();
        while self.solutions.len() < wanted.ties() {
            self.follow_preferences(model, &preferences, &mut decided, wanted == Wanted::First)?;
            self.solutions.push(variables.presses(model, states));
            if wanted == Wanted::First || !self.backtrack(model, &preferences, &mut decided)? {
                break;
            }
        }
        Ok(())
    }

    fn ask_about_tie(
        &mut self,
        decided: &[Lit],
        preference: Lit,
    ) -> Result<Option<Assignment>, StopOrError> {
        let model = self.solve(Purpose::Tie, &[decided, &[preference]].concat())?;
        self.trace();
        Ok(model)
    }

    /// Decides each remaining preference. One that the current model meets needs no SAT call. If
    /// the decisions are final, they become clauses; otherwise they are kept as assumptions.
    fn follow_preferences(
        &mut self,
        model: &mut Assignment,
        preferences: &[Lit],
        decided: &mut Vec<Lit>,
        is_final: bool,
    ) -> Result<(), StopOrError> {
        for &preference in &preferences[decided.len()..] {
            if !model.holds(preference)
                && let Some(preferred) = self.ask_about_tie(decided, preference)?
            {
                *model = preferred;
            }
            let decision = preference.negated_if(!model.holds(preference));
            if is_final { self.cnf().clause(&[decision])? } else { decided.push(decision) }
        }
        Ok(())
    }

    /// Moves on to the next solution in order, by negating the last preference that can be. Returns
    /// false if there is none.
    fn backtrack(
        &mut self,
        model: &mut Assignment,
        preferences: &[Lit],
        decided: &mut Vec<Lit>,
    ) -> Result<bool, StopOrError> {
        while let Some(last) = decided.pop() {
            if last == preferences[decided.len()]
                && let Some(next) = self.ask_about_tie(decided, !last)?
            {
                *model = next;
                decided.push(!last);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
