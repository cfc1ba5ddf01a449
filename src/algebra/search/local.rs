//! Local search, for a good solution where no proof is in sight. Each round frees a few rows, holds
//! the others, and finds the best of that neighbourhood exactly.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::best::Best;
use super::transform::Transform;
use super::{Code, Nanos, axes, binary};
use crate::algebra::Context;
use crate::puzzle::Digits;
use crate::support::deadline::Stopped;

/// The solutions in a neighbourhood.
const NEIGHBOURS: f64 = 2e6;

pub(super) enum Local {
    Binary(binary::LocalSearch),
    /// The rows, in the order that they are freed.
    General(Vec<usize>, ChaCha8Rng),
}

impl Local {
    pub fn round_cost(code: &Code) -> Nanos {
        match code.binary() {
            Some(_) => 7e6 + code.len as f64 * (10.0 + (code.rows() as f64).powi(2) / 400.0),
            None => 2.0 * NEIGHBOURS + 400.0 * code.len as f64,
        }
    }

    pub fn new(code: &Code, best: &Best, context: &Context) -> Self {
        match code.binary() {
            Some(kernel) => Self::Binary(binary::start_local_search(code, kernel, best, context)),
            None => Self::General((0..code.rows()).collect(), ChaCha8Rng::seed_from_u64(0)),
        }
    }

    pub fn round(&mut self, code: &Code, best: &Best, context: &Context) -> Result<(), Stopped> {
        let (price, start) = {
            let state = best.lock();
            (state.price, state.first().clone())
        };
        let found = match self {
            Self::Binary(search) => {
                search.adopt(start.bits().expect("values modulo 2 are packed"));
                search.round(context);
                Digits::Packed(search.best.clone())
            }
            Self::General(rows, random) => {
                rows.shuffle(random);
                // On a large board, memory allows only a few.
                let (most, mut volume) = (NEIGHBOURS.min(1e11 / (code.len as f64).powf(1.5)), 1.0);
                let freed = rows.iter().take_while(|&&row| {
                    volume *= f64::from(code.order(row));
                    volume <= most.max(64.0)
                });
                let axes = freed.flat_map(|&row| {
                    axes::split(code.values(row, 0..code.len), code.order(row), code.states)
                });
                let nearby = Best::new(price, start.clone(), 0);
                // Being stopped only leaves it less good.
                let _ = Transform::new(axes.collect(), code.len, code.states)
                    .search(code, &start, &nearby, context);
                nearby.lock().first().clone()
            }
        };
        best.offer(code.prices.of(&found), found)?;
        context.deadline.check()
    }
}
