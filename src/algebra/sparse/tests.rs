//! Every tree against brute force, on small random wirings.

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::puzzle::{Button, Goal, Rules, Unknowns, wired};

fn digits(verdict: Verdict) -> Vec<Vec<u8>> {
    let all = match verdict {
        Verdict::Minima(first, ties) => [vec![first], ties.others].concat(),
        Verdict::Optimal(only) => vec![only],
        other => panic!("{other:?}"),
    };
    all.iter().map(|presses| presses.iter().collect()).collect()
}

/// The best solutions in the order of the tie rule.
fn brute_force(system: System) -> Vec<Vec<u8>> {
    let (states, equations) =
        (system.states(), system.equations(Unknowns::Buttons, Deadline::default()).unwrap());
    let sums = |presses: &[u8]| {
        let sum = |light| {
            equations
                .terms_of(light)
                .map(|(button, step)| u32::from(presses[button]) * u32::from(step))
                .sum::<u32>()
        };
        (0..system.lights()).map(|light| (sum(light) % u32::from(states)) as u8).collect_vec()
    };
    let demands = system.demands().map(|demand| demand.iter().collect_vec()).collect_vec();
    let highest_first = (0..system.buttons()).map(|_| (0..states).rev()).multi_cartesian_product();
    let winning = highest_first.filter_map(|presses| {
        Some((demands.iter().position(|demand| *demand == sums(&presses))?, presses))
    });
    let price = |(_, presses): &(usize, Vec<u8>)| {
        let presses = Digits::collect(states, presses.iter().copied());
        (system.cost_of(&presses), presses.sum())
    };
    winning
        .min_set_by_key(price)
        .into_iter()
        .sorted_by_key(|&(target, _)| target)
        .map(|(_, presses)| presses)
        .collect()
}

#[test]
fn every_tree_lists_the_best_solutions_in_order() {
    let (mut random, mut tied) = (ChaCha8Rng::seed_from_u64(1), 0);
    for _ in 0..600 {
        let (states, most_buttons) =
            *[(2u8, 11), (2, 11), (3, 7), (4, 6), (6, 5), (17, 3)].choose(&mut random).unwrap();
        let lights = (0..random.random_range(1..=most_buttons * 2 / 3))
            .map(|_| random.random_range(0..states))
            .collect_vec();
        let most_cost = *[1, 1, 3, 1 << 20].choose(&mut random).unwrap();
        let goal = [Goal::Off, Goal::Same].choose(&mut random).unwrap().clone();
        let buttons = (0..random.random_range(most_buttons / 2..=most_buttons)).map(|name| {
            let reach = (1..=lights.len()).filter(|_| random.random_ratio(2, 5)).collect_vec();
            let steps =
                reach.iter().map(|_| random.random_range(1..i64::from(states))).collect_vec();
            let cost = if most_cost > 1 { random.random_range(0..most_cost) } else { 1 };
            (name, reach, steps, cost)
        });
        // The last button often undoes the first.
        let mut buttons = buttons.collect_vec();
        let (_, reach, steps, cost) = buttons[0].clone();
        if random.random()
            && let [_, .., last] = &mut buttons[..]
        {
            *last = (last.0, reach, steps.iter().map(|step| -step).collect(), cost);
        }
        let buttons = buttons.into_iter().map(|(name, reach, steps, cost)| {
            Button::new(name.to_string(), reach).with_steps(steps).with_cost(cost)
        });
        let rules = Rules::default().with_states(states).unwrap().with_goal(goal);
        let puzzle = wired(&rules, &lights, buttons.collect_vec());
        let (system, deadline) = (puzzle.system(), Deadline::default());
        let (expected, equations) =
            (brute_force(system), system.equations(Unknowns::Buttons, deadline).unwrap());
        tied += usize::from(expected.len() > 1);
        for order in [Order::LeastDegree, Order::Sweep] {
            let sparse = Sparse::grow(system, &equations, order, f64::INFINITY, deadline).unwrap();
            let solve =
                |wanted| sparse.solve(system, wanted, deadline).unwrap().map_or(Vec::new(), digits);
            assert_eq!(solve(Wanted::All(1000)), expected, "{puzzle:?}");
            assert_eq!(solve(Wanted::First).first(), expected.first());
            assert!(solve(Wanted::Minimum).iter().all(|any| expected.contains(any)));
        }
    }
    assert!(tied > 50, "{tied}");
}
