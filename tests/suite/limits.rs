//! No request may die or outrun its limits, whatever its rules are.
//!
//! Each command that searches is run on rules drawn at random, with a small `--memory` and a cap on
//! its address space.

use std::time::Instant;

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::model::{cases, random};
use crate::run::{Scratch, run, shell};

/// Far more than `--memory` allows, so that only a search which ignores it is refused by the system.
const CAP_KB: usize = 600_000;

fn pick<T: Copy>(random: &mut ChaCha8Rng, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

fn random_states(random: &mut ChaCha8Rng) -> u8 {
    pick(random, &[2, 2, 2, 3, 4, 5, 6, 8, 12, 16, 27, 32, 36, 60, 61, 64])
}

/// The options for a grid and its rules.
fn random_grid(random: &mut ChaCha8Rng) -> String {
    let side = |random: &mut ChaCha8Rng| {
        let most: usize = pick(random, &[3, 8, 8, 8, 16, 40, 120]);
        random.random_range(1..=most)
    };
    let shapes =
        ["flat", "flat", "torus", "cylinder", "mobius", "klein", "projective", "hex", "cube"];
    let patterns =
        ["plus", "plus", "x", "square", "row-col", "knight", "merlin", "010/101/010", "111"];
    let (shape, states) = (pick(random, &shapes), random_states(random));
    let layout = match shape {
        "hex" | "cube" => format!("--size {}", side(random).div_ceil(3)),
        _ => format!(
            "--size {}x{} --pattern {}",
            side(random),
            side(random),
            pick(random, &patterns)
        ),
    };
    let more = match states {
        2 => pick(random, &["", "", "", "--only lit", "--only dark,lit", "--forbid 1,1"]),
        _ => pick(random, &["", "", "--forbid 1,1"]),
    };
    let goal = pick(random, &["off", "off", "on", "same"]);
    format!("{layout} --shape {shape} --states {states} --goal {goal} {more}")
}

/// A TOML puzzle, whose buttons may far outnumber its lights or the other way round.
fn random_wiring(random: &mut ChaCha8Rng) -> String {
    let states = random_states(random);
    let [lights, buttons] = [(); 2].map(|()| pick(random, &[3, 16, 32, 64, 200, 1500]));
    let reach = pick(random, &[1, 2, 3, 8, 40]).min(lights);
    let (has_steps, has_costs) = (random.random_ratio(1, 2), random.random_ratio(1, 4));
    let goal = pick(random, &["off", "same"]);
    let button = |number| {
        let reached = rand::seq::index::sample(random, lights, reach).into_iter().map(|at| at + 1);
        let mut step = |_| if has_steps { random.random_range(1..states) } else { 1 };
        let steps = (0..reach).map(&mut step).collect_vec();
        let cost = if has_costs { random.random_range(0..50) } else { 1 };
        let lights = reached.collect_vec();
        format!("b{number} = {{ lights = {lights:?}, steps = {steps:?}, cost = {cost} }}")
    };
    let (buttons, dark) = ((0..buttons).map(button).join("\n"), vec![0; lights]);
    format!("states = {states}\ngoal = \"{goal}\"\nlights = {dark:?}\n[buttons]\n{buttons}")
}

/// Runs the commands on the rules of each seed. Returns those that died, and with their seconds those
/// that ended.
fn run_all(seeds: std::ops::Range<u64>, time_limit: f64) -> (Vec<String>, Vec<(f64, String)>) {
    let (scratch, mut died, mut ended) = (Scratch::new(), Vec::new(), Vec::new());
    for seed in seeds {
        let random = &mut random(seed);
        let like = match random.random_ratio(2, 3) {
            true => random_grid(random),
            false => format!("--like {}", scratch.write("wiring.toml", random_wiring(random))),
        };
        // Without a par, and with the order of presses left free, boards come without a search.
        let free = like.split("--only").next().unwrap();
        let only = &like[free.len()..];
        let pack = run(
            &format!("generate {free} --count 3 --seed 1 --format json --time-limit 0.001"),
            "",
        );
        let pack = match pack.stdout.lines().next() {
            Some(_) => pack.stdout,
            None => {
                run(&format!("generate {free} --count 3 --seed 1 --format json --time-limit 2"), "")
                    .stdout
            }
        };
        let one = scratch.write("one.json", pack.lines().next().unwrap_or_default());
        let (batch, none) = (scratch.write("batch.jsonl", &pack), scratch.write("none", ""));
        let par = pick(random, &[2, 5, 30, 200]);
        let commands = [
            format!("{one} {only} {}", pick(random, &["", "--all", "--any", "--format count"])),
            format!("{one} --engine sat --format count"),
            format!("{batch} {only} --batch --format count"),
            format!("check {one} {none} {only}"),
            format!("check --batch {batch} {only}"),
            format!("generate {like} --presses {par} --count 3 --seed 2 --format json"),
            format!(
                "generate {like} --count 20000 --seed 2 {}",
                pick(random, &["--unique", "--one-solution", ""])
            ),
            format!("analyze {free} {}", pick(random, &["--hardest", "--hardest", "--histogram"])),
            format!("analyze --like {batch} --batch"),
            format!(
                "compare {one} --runs 1 --card {}",
                pick(random, &["totalizer", "adder", "ranked"])
            ),
        ];
        for args in commands {
            let args = format!("{args} --memory 50M --time-limit {time_limit}");
            let script = format!("ulimit -v {CAP_KB}; exec lightsout {args} >/dev/null");
            let (start, outcome) = (Instant::now(), shell(&script).output().unwrap());
            let (case, said) =
                (format!("seed {seed}, {like}: {args}"), String::from_utf8_lossy(&outcome.stderr));
            match outcome.status.code() {
                Some(0..=3) if !said.contains("internal fault") => {
                    ended.push((start.elapsed().as_secs_f64(), case))
                }
                _ => died.push(format!("{case}\n{said}")),
            }
        }
    }
    (died, ended)
}

#[test]
fn no_command_dies_on_random_rules() {
    let (died, _) = run_all(0..cases(12) as u64, 0.1);
    assert!(died.is_empty(), "{}", died.join("\n"));
}

/// `cargo test --release --test suite limits -- --ignored --nocapture` runs it.
#[test]
#[ignore = "it takes long, and the times that it prints are for a person to judge"]
fn no_command_dies_on_many_random_rules_and_the_slowest_are_listed() {
    let (died, ended) = run_all(0..1200, 0.1);
    for (seconds, case) in ended.iter().k_largest_by(40, |a, b| a.0.total_cmp(&b.0)) {
        println!("{seconds:.2} s: {case}");
    }
    assert!(died.is_empty(), "{}", died.join("\n"));
}

#[test]
fn a_table_for_composite_states_stays_small() {
    let dark = "# rules: --states 32 --pattern row-col\n".to_owned()
        + &("0 0 0 0 0 0 0\n".repeat(3) + "\n").repeat(2);
    let pair = |at: usize| {
        format!("b{at} = {{ lights = [{}, {}], steps = [2, 1] }}\n", 2 * at + 1, 2 * at + 2)
    };
    let pairs =
        format!("states = 4\nlights = {:?}\n[buttons]\n{}", [0; 32], (0..16).map(pair).join(""));
    for (args, input) in [
        ("--batch --format count", &*dark),
        ("generate --like - --presses 3 --count 2", &pairs),
        ("generate --size 6x8 --states 60 --presses 5 --count 2 --format json", ""),
    ] {
        let script = format!("ulimit -v {CAP_KB}; exec lightsout {args} --memory 100M");
        assert_eq!(
            crate::run::feed(&mut shell(&script), input).expect(0).lines().count(),
            2,
            "{args}"
        );
    }
}

#[test]
fn elimination_follows_the_fewer_of_buttons_and_lights() {
    const SIDE: usize = 150;
    let line = |at: usize| match at < SIDE {
        true => (1..=SIDE).map(|col| at * SIDE + col).collect_vec(),
        false => (0..SIDE).map(|row| row * SIDE + at - SIDE + 1).collect(),
    };
    let switches = |lit: &dyn Fn(usize) -> bool| {
        let lights = (0..SIDE * SIDE).map(|at| u8::from(lit(at))).collect_vec();
        let buttons = (0..2 * SIDE).map(|at| format!("s{at} = {:?}", line(at))).join("\n");
        format!("lights = {lights:?}\n[buttons]\n{buttons}")
    };
    assert_eq!(
        run("--format count", switches(&|at| (at < SIDE) != (at % SIDE == 7))).expect(0),
        "2\n"
    );
    assert_eq!(run("--format count", switches(&|at| at % 7 == 0)).expect(1), "unsolvable\n");

    // The same wiring the other way round: a light for each line, and a button for each crossing.
    let crossing = |at: usize| format!("c{at} = [{}, {}]", at / SIDE + 1, SIDE + at % SIDE + 1);
    let buttons = (0..SIDE * SIDE).map(crossing).join("\n");
    let crossings = format!("lights = {:?}\n[buttons]\n{buttons}", [1; 2 * SIDE]);
    assert_eq!(run("--any --format json", crossings).json()["status"], "solved");
}
