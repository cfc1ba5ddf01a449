//! Every method, forced in turn, against trying every combination of seeded random rows.

use std::time::Duration;

use itertools::{Itertools, iproduct};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::method::{Coset, MethodKind};
use super::plan::METHODS;
use super::*;
use crate::algebra::Context;
use crate::algebra::howell::Howell;
use crate::puzzle::Size;
use crate::support::deadline::{Cancel, Deadline};
use crate::support::hooks::Hooks;
use crate::support::modular::times;
use crate::support::stats::Stats;
use crate::support::threads::Threads;

struct Case {
    states: u8,
    rows: Vec<Vec<u8>>,
    prices: Prices,
    origin: Vec<u8>,
}

impl Case {
    /// Rows are dense, sparse, banded or of low order, and costs none, small, zero or huge.
    fn new(random: &mut ChaCha8Rng) -> Self {
        let states =
            *[2, 2, 2, 3, 3, 4, 4, 5, 6, 6, 8, 9, 10, 12, 30, 37, 64].choose(random).unwrap();
        let count = random.random_range(1..=20_000u32.ilog(states.into()) as usize);
        let len = 2 * random.random_range(count.div_ceil(2)..=2 * count + 3);
        let (band, density) = (*[3, 6, len].choose(random).unwrap(), random.random_range(2..=6));
        let mut vector = |band: usize, is_row: bool| {
            let start = random.random_range(0..=len.saturating_sub(band));
            let factor = if is_row && random.random_ratio(1, 3) {
                random.random_range(1..states)
            } else {
                1
            };
            let value = |at| {
                if (start..start + band).contains(&at) && random.random_ratio(density, 6) {
                    random.random_range(0..states)
                } else {
                    0
                }
            };
            (0..len).map(value).map(|value| times(value, factor, states)).collect_vec()
        };
        let (rows, origin) = ((0..count).map(|_| vector(band, true)).collect(), vector(len, false));
        let scale = len as Price * Price::from(states);
        let costs =
            *[&[][..], &[], &[], &[0, 1, 2, 3], &[0, 0, 0, 1], &[500, 700], &[1, 1 << 20, 1 << 31]]
                .choose(random)
                .unwrap();
        let each = (0..len)
            .map(|_| costs.choose(random).map(|cost| cost * scale + 1))
            .collect::<Option<Vec<Price>>>();
        Self {
            states,
            rows,
            origin,
            prices: Prices { scale: if each.is_some() { scale } else { 1 }, each },
        }
    }

    fn code(&self) -> Code {
        let form =
            Howell::new(self.states, self.rows.iter().cloned(), Deadline::default()).unwrap();
        let basis =
            Basis::of(self.states, form.into_generators(Deadline::default()).unwrap().into_iter());
        let (len, prices) = (self.origin.len(), self.prices.clone());
        Code {
            states: self.states,
            len,
            basis,
            is_complete: true,
            prices,
            grid: Some(Size { rows: 2, cols: len / 2 }),
            cells: None,
        }
    }

    fn digits(&self, counts: &[u8]) -> Digits {
        Digits::collect(self.states, counts.iter().copied())
    }

    /// The least price, and every solution of it in order.
    fn minima(&self, origin: &[u8]) -> (Price, Vec<Digits>) {
        let mut all = vec![origin.to_vec()];
        for row in &self.rows {
            let add = |(counts, times): (&Vec<u8>, usize)| {
                counts
                    .iter()
                    .zip(row)
                    .map(|(&a, &b)| {
                        ((usize::from(a) + times * usize::from(b)) % usize::from(self.states)) as u8
                    })
                    .collect_vec()
            };
            all = iproduct!(&all, 0..self.states.into()).map(add).collect();
        }
        let price = |counts: &Vec<u8>| {
            counts
                .iter()
                .enumerate()
                .map(|(at, &count)| self.prices.of_press(at) * Price::from(count))
                .sum::<Price>()
        };
        let minima = all.into_iter().min_set_by_key(price);
        (
            price(&minima[0]),
            minima.iter().sorted().rev().dedup().map(|counts| self.digits(counts)).collect(),
        )
    }
}

fn cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || Case::new(&mut random)).take(count)
}

/// Runs one method alone. Returns whether it was given the time to finish.
fn run_alone(kind: &MethodKind, coset: &Coset, threads: &Threads, deadline: Deadline) -> bool {
    let context = Context { deadline, threads, hooks: Hooks::default() };
    let Some(first_step) = (kind.setup_time)(coset.code) else { return false };
    let Some(mut method) = (kind.set_up)(coset, &context) else { return false };
    if kind.side_share > 0.0 {
        method.run(first_step, coset, &context);
    }
    let is_affordable = kind.side_share == 0.0 || method.estimate(coset) < 1e8;
    if is_affordable {
        method.run(Nanos::INFINITY, coset, &context);
    }
    is_affordable
}

#[test]
fn each_method_alone_finds_every_minimal_solution() {
    let (threads, mut finished) = (Threads::new(2.try_into().ok()), [0; METHODS.len()]);
    for (number, case) in cases(1, 700).enumerate() {
        let (code, (price, minima)) = (case.code(), case.minima(&case.origin));
        for (kind, finished) in METHODS.iter().zip(&mut finished).filter(|(kind, _)| kind.is_exact)
        {
            let (coset, name) = (Coset::new(&code, case.digits(&case.origin), 20_000), kind.name);
            let has_run = run_alone(kind, &coset, &threads, Deadline::default());
            let state = coset.best.lock();
            assert!(
                state.lower_bound() <= price && !state.is_contradicted,
                "{name}, case {number}"
            );
            if has_run {
                assert!(state.is_finished(), "{name}, case {number}");
                assert_eq!(
                    (state.price, state.ties().cloned().collect_vec()),
                    (price, minima.clone()),
                    "{name}, case {number}"
                );
                *finished += 1;
            }
        }
    }
    // The class split needs a larger kernel than brute force can check, and has tests of its own.
    let [walk, hadamard, _, transform, trellis, information, _] = finished;
    assert_eq!([walk, hadamard + transform, trellis], [700; 3]);
    assert!(hadamard > 30 && information > 400, "{finished:?}");
}

#[test]
fn a_method_that_is_stopped_leaves_a_true_bound_and_a_true_solution() {
    let (threads, cancel, mut stopped) = (Threads::new(1.try_into().ok()), Cancel::default(), 0);
    for (number, case) in cases(2, 300).enumerate() {
        let (code, (price, minima)) = (case.code(), case.minima(&case.origin));
        // Where each of these stops varies from run to run, but what must then hold does not.
        for (kind, micros) in iproduct!(METHODS, [0, 30, 300]) {
            let (coset, name) = (Coset::new(&code, case.digits(&case.origin), 1), kind.name);
            let deadline = Deadline::start(Some(Duration::from_micros(micros)), &cancel);
            run_alone(kind, &coset, &threads, deadline);
            let state = coset.best.lock();
            assert!((state.lower_bound()..=state.price).contains(&price), "{name}, case {number}");
            assert_eq!(code.prices.of(state.first()), state.price);
            assert!(state.price > price || minima.contains(state.first()), "{name}, case {number}");
            let applies = (kind.setup_time)(&code).is_some();
            stopped += usize::from(micros == 0 && applies && !state.is_finished());
        }
    }
    assert!(stopped > 500, "{stopped}");
}

#[test]
fn the_planner_orders_ties_across_parts_and_targets() {
    let (threads, mut crowded) = (Threads::new(1.try_into().ok()), 0);
    for (number, mut case) in cases(3, 700).enumerate() {
        // Rows that move presses from one button to another make ties by the hundred.
        if number % 3 == 0 {
            let len = case.origin.len();
            for (at, row) in case.rows.iter_mut().enumerate() {
                row.fill(0);
                (row[at % len], row[(at + 1) % len]) = (1, case.states - 1);
            }
        }
        let origins = [case.origin.clone(), case.origin.iter().rev().copied().collect()];
        let minima =
            origins.iter().map(|origin| case.minima(origin)).min_set_by_key(|(price, _)| *price);
        let (price, expected) =
            (minima[0].0, minima.into_iter().flat_map(|(_, list)| list).collect_vec());
        let space = Space::new(case.code(), &[], Deadline::default()).unwrap();
        crowded += usize::from(expected.len() > 100);
        for ties_wanted in [0, 1, 60, 50_000] {
            let origins = origins.iter().map(|origin| case.digits(origin)).collect();
            let context = Context {
                deadline: Deadline::default(),
                threads: &threads,
                hooks: Hooks::default(),
            };
            let found =
                space.search(origins, ties_wanted, 0, &context, &mut Stats::default()).unwrap();
            assert_eq!(space.whole.prices.of(&found.solutions[0]), price, "case {number}");
            assert_eq!(found.bound, if ties_wanted == 0 { Bound::Minimal } else { Bound::First });
            assert!(
                ties_wanted == 0 || found.solutions == expected[..ties_wanted.min(expected.len())],
                "case {number}, keeping {ties_wanted}"
            );
        }
    }
    assert!(crowded > 20, "{crowded}");
}
