//! Core-guided search (OLL). Assume that nothing is pressed. Each refutation names a core, a set of
//! assumptions of which one must fail. That raises the lower bound, and the core gives way to the
//! weaker assumption that at most one of it fails.
//!
//! Invariant: a solution's count is `lower` exactly if it can meet every assumption that has
//! weight.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Purpose, Search};
use crate::sat::cnf::{Assignment, Lit};
use crate::sat::encode::Sum;
use crate::sat::encode::card::BoundedSum;
use crate::support::deadline::StopOrError;
use crate::support::error::Error;

struct Assumption {
    lit: Lit,
    /// The part of this assumption's weight that no core has yet added to the lower bound.
    weight: u64,
    /// If this assumption limits how many of a core fail: that core's number, and the limit.
    allows: Option<(usize, u64)>,
}

#[derive(Default)]
struct Relaxation {
    assumptions: Vec<Assumption>,
    /// For each core, a count of its failures.
    cores: Vec<BoundedSum>,
}

impl Search<'_> {
    pub(super) fn follow_cores(
        &mut self,
        model: &mut Assignment,
        objective: &Sum,
    ) -> Result<(), StopOrError> {
        let unpressed =
            |&(lit, weight): &(Lit, u64)| Assumption { lit: !lit, weight, allows: None };
        let mut state = Relaxation {
            assumptions: objective.inputs().iter().map(unpressed).collect(),
            cores: Vec::new(),
        };
        let (mut lower, mut upper) = (0, objective.count(model));
        loop {
            self.note_bounds(objective, lower, upper);
            let assumed = state
                .assumptions
                .iter()
                .filter(|assumption| assumption.weight > 0)
                .map(|assumption| assumption.lit)
                .collect_vec();
            if lower == upper {
                return assumed.iter().try_for_each(|&lit| self.cnf().clause(&[lit]));
            }
            match self.solve(Purpose::Core(objective.value(lower)), &assumed)? {
                Some(better) => {
                    (upper, *model) = (objective.checked_count(&better, lower)?, better)
                }
                None => {
                    let core = self.core.take().unwrap_or(assumed);
                    lower += self.relax(&mut state, &core)?;
                }
            }
            if lower > upper {
                return Err(Error::Fault(
                    "the solver refuted a bound that a solution meets".into(),
                )
                .into());
            }
        }
    }

    /// Returns by how much `core` raises the lower bound.
    fn relax(&mut self, state: &mut Relaxation, core: &[Lit]) -> Result<u64, StopOrError> {
        let core: FxHashSet<Lit> = core.iter().copied().collect();
        let mut failed = state
            .assumptions
            .iter_mut()
            .filter(|assumption| assumption.weight > 0 && core.contains(&assumption.lit))
            .collect_vec();
        let paid = failed
            .iter()
            .map(|assumption| assumption.weight)
            .min()
            .ok_or_else(|| Error::bug("a core is empty"))?;
        failed.iter_mut().for_each(|assumption| assumption.weight -= paid);
        let mut weaker = failed
            .iter()
            .filter_map(|assumption| assumption.allows)
            .map(|(core, most)| (core, most + 1))
            .collect_vec();
        if failed.len() > 1 {
            let (failures, card) = (
                Sum::new(0, failed.iter().map(|assumption| (!assumption.lit, 1))),
                self.setup.card,
            );
            weaker.push((state.cores.len(), 1));
            state.cores.push(failures.bounded(&mut self.cnf(), &card, u64::MAX)?);
        }
        for (core, most) in weaker {
            let allows = Some((core, most));
            if let Some(known) =
                state.assumptions.iter_mut().find(|assumption| assumption.allows == allows)
            {
                known.weight += paid;
            } else if let Some(lit) = state.cores[core].at_most(&mut self.cnf(), most)? {
                state.assumptions.push(Assumption { lit, weight: paid, allows });
            }
        }
        Ok(paid)
    }
}
