//! Local search, for a good solution where no proof is in sight. Each round frees a few rows, holds
//! the others, and finds the best of that neighbourhood exactly.
//!
//! Invariant: the rounds depend only on the coset and a fixed seed, never on the clock.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::method::{Coset, Method, MethodKind};
use super::transform::Transform;
use super::tuning::local::*;
use super::{Code, Nanos, axes, binary};
use crate::algebra::Context;
use crate::puzzle::Digits;

pub(super) static METHOD: MethodKind = MethodKind {
    name: "local search",
    // The local search is set up when it can afford its first round.
    setup_time: |code| Some(round_time(code)),
    set_up: |coset, context| Some(Box::new(Local::new(coset, context))),
    setup_share: SHARE,
    side_share: SHARE,
    is_exact: false,
    can_be_saved: false,
};

enum Local {
    Binary(binary::LocalSearch),
    /// The rows, in the order that they are freed.
    General(Vec<usize>, ChaCha8Rng),
}

fn round_time(code: &Code) -> Nanos {
    let (len, pairs) = (code.len as f64, (code.rows() as f64).powi(2));
    match code.binary() {
        Some(_) => BINARY_ROUND + len * (BINARY_PER_CELL + pairs * BINARY_PER_CELL_AND_PAIR),
        None => PER_NEIGHBOUR * MAX_NEIGHBOURS + PER_BUTTON * len,
    }
}

impl Method for Local {
    fn estimate(&self, _: &Coset) -> Nanos {
        Nanos::INFINITY
    }

    fn run(&mut self, budget: Nanos, coset: &Coset, context: &Context) -> Nanos {
        let (each, mut used) = (round_time(coset.code), 0.0);
        while used + each <= budget && !coset.best.lock().is_finished() && !context.must_stop() {
            self.round(coset, context);
            used += each;
        }
        used
    }
}

impl Local {
    fn new(coset: &Coset, context: &Context) -> Self {
        match coset.code.binary() {
            Some(kernel) => Self::Binary(binary::LocalSearch::new(coset, kernel, context)),
            None => Self::General((0..coset.code.rows()).collect(), ChaCha8Rng::seed_from_u64(0)),
        }
    }

    fn round(&mut self, coset @ Coset { code, best, .. }: &Coset, context: &Context) {
        let (start, quiet) = (best.lock().first().clone(), &context.without_hooks());
        let found = match self {
            Self::Binary(search) => {
                Digits::Packed(search.round(start.bits().expect("two states are packed"), quiet))
            }
            Self::General(rows, random) => {
                rows.shuffle(random);
                best_neighbour(code, start, rows, quiet)
            }
        };
        best.lock().offer(code.prices.of(&found), found);
        coset.report_bounds(context);
    }
}

/// The best that `start` can become by adding the first few of `rows`.
fn best_neighbour(code: &Code, start: Digits, rows: &[usize], context: &Context) -> Digits {
    let affordable = MAX_NEIGHBOURHOOD_WORK / (code.len as f64).powf(1.5);
    let (most, mut neighbours) = (affordable.clamp(MIN_NEIGHBOURS, MAX_NEIGHBOURS), 1.0);
    let freed = rows.iter().take_while(|&&row| {
        neighbours *= f64::from(code.order(row));
        neighbours <= most
    });
    let axes = freed
        .flat_map(|&row| axes::split(code.values(row, 0..code.len), code.order(row), code.states));
    let nearby = Coset::new(code, start, 0);
    Transform::new(axes.collect(), code.len, code.states).run(Nanos::INFINITY, &nearby, context);
    nearby.best.lock().first().clone()
}
