//! Weighs every solution with one Walsh–Hadamard transform.

use super::Incumbent;
use super::objective::Objective;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::simd::{Isa, Spectrum};
use crate::support::threads::Threads;

/// Enough work to be worth handing to another thread.
const CHUNKS_PER_TASK: u64 = 16;

/// Offers `best` every choice that could improve it. `lower_bound` is only for the progress display.
pub(super) fn search(
    objective: &Objective,
    best: &Incumbent,
    lower_bound: u64,
    deadline: Deadline,
    threads: &Threads,
) -> Result<(), Stopped> {
    let chunks = objective.chunks();
    let per_task = chunks.count.min(CHUNKS_PER_TASK);
    let workspace = || Spectrum::new(Isa::best(), &objective.terms, chunks);
    threads.each(chunks.count / per_task, deadline, workspace, |spectrum, task| {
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
        deadline.report(lower_bound, best.lightest());
    })
}
