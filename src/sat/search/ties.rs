//! The tie rule, once the formula is held at its minimum.
//!
//! Invariant: the model in hand meets every decision made so far.

use itertools::Itertools;

use super::{Purpose, Search};
use crate::puzzle::answer::Aim;
use crate::sat::cnf::{Assignment, Lit};
use crate::sat::encode::Variables;
use crate::support::deadline::Halt;

impl Search<'_> {
    /// Lists as many minimal solutions as `aim` wants, in order.
    pub(super) fn settle_ties(
        &mut self,
        model: &mut Assignment,
        variables: &Variables,
        states: u8,
        aim: Aim,
    ) -> Result<(), Halt> {
        let wishes = variables.preferences().collect_vec();
        // What has been decided about each wish so far: itself, or its negation.
        let mut decided = Vec::new();
        while self.solutions.len() < aim.ties_wanted() {
            self.grant_wishes(model, &wishes, &mut decided, aim == Aim::First)?;
            self.solutions.push(variables.presses(model, states));
            if aim == Aim::First || !self.give_up_a_wish(model, &wishes, &mut decided)? {
                break;
            }
        }
        Ok(())
    }

    fn ask_about_tie(&mut self, decided: &[Lit], wish: Lit) -> Result<Option<Assignment>, Halt> {
        let model = self.solve(Purpose::Tie, &[decided, &[wish]].concat())?;
        self.trace();
        Ok(model)
    }

    /// Grants each remaining wish in turn if some minimal solution still does. The model in hand
    /// answers for every wish that it already meets. Decisions that are `for_good` become clauses.
    fn grant_wishes(
        &mut self,
        model: &mut Assignment,
        wishes: &[Lit],
        decided: &mut Vec<Lit>,
        for_good: bool,
    ) -> Result<(), Halt> {
        for &wish in &wishes[decided.len()..] {
            if !model.holds(wish)
                && let Some(granted) = self.ask_about_tie(decided, wish)?
            {
                *model = granted;
            }
            let decision = wish.negated_if(!model.holds(wish));
            if for_good { self.cnf().clause(&[decision])? } else { decided.push(decision) }
        }
        Ok(())
    }

    /// Moves towards the next solution in order: denies the last granted wish that can be denied.
    fn give_up_a_wish(
        &mut self,
        model: &mut Assignment,
        wishes: &[Lit],
        decided: &mut Vec<Lit>,
    ) -> Result<bool, Halt> {
        while let Some(last) = decided.pop() {
            if last == wishes[decided.len()]
                && let Some(denied) = self.ask_about_tie(decided, !last)?
            {
                *model = denied;
                decided.push(!last);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
