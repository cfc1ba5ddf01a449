//! Every method, forced in turn, against trying every combination of seeded random rows.

use std::time::Duration;

use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::best::Best;
use super::information::InformationSets;
use super::local::Local;
use super::plan::{Exhaustive, Prospect};
use super::*;
use crate::algebra::Context;
use crate::algebra::eliminate::general::Howell;
use crate::puzzle::Size;
use crate::support::deadline::{Cancel, Deadline, Stopped};
use crate::support::simd::times;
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

fn in_context<R>(
    threads: &Threads,
    deadline: Deadline,
    search: impl FnOnce(&mut Context) -> R,
) -> R {
    search(&mut Context { deadline, threads, stats: &mut Default::default() })
}

/// Runs one method alone. `None` if it does not apply, or is out of its depth.
type Method = fn(&Code, &Digits, &Best, &Context) -> Option<Result<(), Stopped>>;

fn last_of(
    prospect: Prospect,
    code: &Code,
    origin: &Digits,
    best: &Best,
    context: &Context,
) -> Option<Result<(), Stopped>> {
    match prospect.methods(code, origin, best, context) {
        Ok(methods) => methods.last().map(|(_, method)| method.run(code, origin, best, context)),
        Err(stopped) => Some(Err(stopped)),
    }
}

const METHODS: [(&str, Method); 5] = [
    ("walk", |code, origin, best, context| Some(Exhaustive::Walk.run(code, origin, best, context))),
    ("hadamard", |code, origin, best, context| {
        code.binary().and_then(|_| last_of(Prospect::Hadamard, code, origin, best, context))
    }),
    ("transform", |code, origin, best, context| {
        last_of(Prospect::Transform, code, origin, best, context)
    }),
    ("trellis", |code, origin, best, context| {
        last_of(Prospect::Trellis, code, origin, best, context)
    }),
    ("information sets", |code, origin, best, context| {
        let mut sets = InformationSets::new(code, origin, context).ok()?;
        Some(sets.advance(&mut 2e7, code, origin, best, context)).filter(Result::is_err)
    }),
];

#[test]
fn each_method_alone_finds_every_minimal_solution() {
    let (threads, mut runs) = (Threads::new(2.try_into().ok()), [0; METHODS.len()]);
    for (number, case) in cases(1, 700).enumerate() {
        let (code, origin, (price, minima)) =
            (case.code(), case.digits(&case.origin), case.minima(&case.origin));
        for ((name, method), runs) in METHODS.iter().zip(&mut runs) {
            let best = Best::new(code.prices.of(&origin), origin.clone(), 20_000);
            if in_context(&threads, Deadline::default(), |context| {
                method(&code, &origin, &best, context)
            })
            .is_some()
            {
                let state = best.lock();
                assert!(state.is_finished() && !state.is_contradicted, "{name}, case {number}");
                assert_eq!(
                    (state.price, state.ties().cloned().collect_vec()),
                    (price, minima.clone()),
                    "{name}, case {number}"
                );
                *runs += 1;
            }
            assert!(best.lock().least() <= price, "{name}, case {number}");
        }
    }
    assert!(runs[1] > 30 && runs.iter().sum::<usize>() > 2600, "{runs:?}");
}

#[test]
fn a_method_that_is_stopped_leaves_a_true_bound_and_a_true_solution() {
    let (threads, cancel, mut stopped) = (Threads::new(1.try_into().ok()), Cancel::default(), 0);
    for (number, case) in cases(2, 300).enumerate() {
        let (code, origin, (price, minima)) =
            (case.code(), case.digits(&case.origin), case.minima(&case.origin));
        let local: Method = |code, _, best, context| {
            Some(Local::new(code, best, context).round(code, best, context))
        };
        for ((name, method), micros) in
            iproduct!(METHODS.into_iter().chain([("local", local)]), [0, 30, 300])
        {
            let best = Best::new(code.prices.of(&origin), origin.clone(), 1);
            let deadline = Deadline::start(Some(Duration::from_micros(micros)), &cancel);
            in_context(&threads, deadline, |context| method(&code, &origin, &best, context));
            let state = best.lock();
            assert!((state.least()..=state.price).contains(&price), "{name}, case {number}");
            assert_eq!(code.prices.of(state.first()), state.price);
            assert!(state.price > price || minima.contains(state.first()), "{name}, case {number}");
            stopped += usize::from(!state.is_finished());
        }
    }
    assert!(stopped > 500);
}

#[test]
fn the_planner_orders_ties_across_pieces_and_targets() {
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
        for keep in [0, 1, 60, 50_000] {
            let origins = origins.iter().map(|origin| case.digits(origin)).collect();
            let found = in_context(&threads, Deadline::default(), |context| {
                space.search(origins, keep, context)
            })
            .unwrap();
            assert_eq!(space.whole.prices.of(&found.solutions[0]), price, "case {number}");
            assert_eq!(found.bound, if keep == 0 { Bound::Tied } else { Bound::Proven });
            assert!(
                keep == 0 || found.solutions == expected[..keep.min(expected.len())],
                "case {number}, keeping {keep}"
            );
        }
    }
    assert!(crowded > 20, "{crowded}");
}
