//! Weighs every solution with one Walsh–Hadamard transform.
//!
//! Invariant: a solution is passed over only if it is heavier than the best, or comes later among
//! its ties than all that are wanted.

use super::objective::Objective;
use super::{Incumbent, unpack};
use crate::algebra::Context;
use crate::algebra::kernel::{BasisChoice, combine};
use crate::algebra::search::Nanos;
use crate::algebra::search::method::{Coset, Method, MethodKind};
use crate::algebra::search::tuning::hadamard::*;
use crate::algebra::search::tuning::planner::USUAL_SETUP_SHARE;
use crate::support::deadline::Stopped;
use crate::support::gf2::{Bits, LinearMap};
use crate::support::simd::{Isa, Spectrum};

pub(in crate::algebra::search) static METHOD: MethodKind = MethodKind {
    name: "transform",
    setup_time: |code| {
        let fits_in_a_word = code.rows() <= 64;
        (code.binary().is_some() && fits_in_a_word).then_some(SETUP_PER_CELL * code.len as f64)
    },
    set_up,
    setup_share: USUAL_SETUP_SHARE,
    side_share: 0.0,
    is_exact: true,
    can_be_saved: false,
};

struct Hadamard {
    objective: Objective,
    /// The map from the objective's bits to the kernel's, if the objective has fewer.
    to_choice: Option<LinearMap<BasisChoice>>,
}

fn set_up(coset: &Coset, context: &Context) -> Option<Box<dyn Method>> {
    let (kernel, origin) = unpack(coset);
    let objective = Objective::new(&origin, kernel.basis(), context.deadline).ok()?;
    coset.best.lock().raise(objective.lower_bound().into());
    // Dropping idle bits keeps the first of the ties, but not the others.
    if coset.best.lock().ties_wanted > 1 {
        return Some(Box::new(Hadamard { objective, to_choice: None }));
    }
    let (objective, to_choice) = objective.without_idle_bits();
    Some(Box::new(Hadamard { objective, to_choice: Some(to_choice) }))
}

impl Method for Hadamard {
    fn estimate(&self, _: &Coset) -> Nanos {
        START + self.objective.chunks(usize::MAX).total_nanos()
    }

    fn run(&mut self, _: Nanos, coset: &Coset, context: &Context) -> Nanos {
        let ((kernel, origin), best) = (unpack(coset), &coset.best);
        let (incumbent, lower_bound) = (Incumbent::after(best, 0), best.lock().lower_bound());
        let pass = weigh_all(&self.objective, &incumbent, lower_bound as u64, context);
        let to_choice = |choice| self.to_choice.as_ref().map_or(choice, |map| map.apply(choice));
        incumbent.offer_to(best, |choice| kernel.member(&origin, to_choice(choice)));
        if pass.is_ok() {
            best.lock().finish_in_order();
        }
        self.estimate(coset)
    }
}

/// The lightest of `origin` plus any sum of `basis`, or the lightest seen before time ran out.
pub(super) fn lightest_in(origin: Bits, basis: &[Bits], context: &Context) -> Bits {
    let best = Incumbent::new(origin.count_ones(), origin.count_ones(), 1);
    if let Ok(objective) = Objective::new(&origin, basis, context.deadline) {
        let _ = weigh_all(&objective, &best, 0, &context.without_hooks());
    }
    combine(origin, basis, best.first().unwrap_or(0))
}

/// Offers `best` every choice that could improve it. `lower_bound` is only for reports of progress.
fn weigh_all(
    objective: &Objective,
    best: &Incumbent,
    lower_bound: u64,
    context: &Context,
) -> Result<(), Stopped> {
    let chunks = objective.chunks(usize::MAX);
    let per_task = chunks.count.min(CHUNKS_PER_TASK);
    let workspace = || Spectrum::new(Isa::best(), &objective.terms, chunks);
    context.threads.each(chunks.count / per_task, context.deadline, workspace, |spectrum, task| {
        for chunk in task * per_task..(task + 1) * per_task {
            spectrum.scan(chunk, objective.score_of_weight(best.limit()), &mut |choice, score| {
                let weight = objective.weight_of_score(score);
                // Later choices in this chunk come later among the ties, so may have to score more.
                let has_room = best.offer(weight, choice.into());
                score
                    .saturating_add((!has_room).into())
                    .max(objective.score_of_weight(best.limit()))
            });
        }
        context.hooks.report(lower_bound, best.lightest());
        Ok(())
    })
}
