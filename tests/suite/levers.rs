//! Lever puzzles in the player's own words.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;
use rand::RngExt;
use serde_json::json;

use crate::model::{cases, random};
use crate::run::{Scratch, run};

const SYMBOLS: [&str; 6] = ["up", "left", "down", "right", "in", "out"];
const OWL: &str = r#"symbols = ["north", "east", "south", "west"]
goal = "Same"

[lights]
fox = "east"
"old owl" = "west"

[buttons]
left = { lights = ["fox", "old owl"], both_ways = true }
right = ["fox"]
"#;

/// The fewest moves to a position that `wins`, by a search of every position.
fn distance(
    start: Vec<i32>,
    moves: &[Vec<i32>],
    states: i32,
    wins: impl Fn(&[i32]) -> bool,
) -> Option<u64> {
    let (mut seen, mut queue) = (HashMap::from([(start.clone(), 0)]), VecDeque::from([start]));
    while let Some(position) = queue.pop_front() {
        let so_far = seen[&position];
        if wins(&position) {
            return Some(so_far);
        }
        for steps in moves {
            let next = position
                .iter()
                .zip(steps)
                .map(|(at, step)| (at + step).rem_euclid(states))
                .collect_vec();
            seen.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                so_far + 1
            });
        }
    }
    None
}

#[test]
fn answers_match_a_search_of_every_position_also_after_show_and_as_a_level() {
    let mut random = random(31);
    for _ in 0..cases(80) {
        let (states, count) = (random.random_range(2..=6), random.random_range(1..=4));
        let [start, goal] =
            [(); 2].map(|()| (0..count).map(|_| random.random_range(0..states)).collect_vec());
        let table = |states: &[i32]| {
            states
                .iter()
                .enumerate()
                .map(|(at, &state)| format!("'dial {at}' = '{}'", SYMBOLS[state as usize]))
                .collect_vec()
        };
        let is_any = random.random_bool(0.3);
        let goal_key = if is_any {
            "'same'".into()
        } else {
            format!("{{ {} }}", table(&goal).iter().rev().join(", "))
        };
        let mut file = format!(
            "symbols = {:?}\ngoal = {goal_key}\n[lights]\n{}\n[buttons]\n",
            &SYMBOLS[..states as usize],
            table(&start).join("\n")
        );
        let (mut moves, names) =
            (Vec::new(), (0..count).map(|at| format!("dial {at}")).collect_vec());
        for lever in 0..random.random_range(1..=4) {
            let (steps, both_ways) = (
                (0..count).map(|_| random.random_range(-2..=2)).collect_vec(),
                random.random_bool(0.5),
            );
            file += &format!(
                "lever{lever} = {{ lights = {names:?}, steps = {steps:?}, both_ways = {both_ways} }}\n"
            );
            moves.extend(both_ways.then(|| steps.iter().map(|step| -step).collect()));
            moves.push(steps);
        }
        let expected = distance(start, &moves, states, |end| {
            if is_any { end.iter().all_equal() } else { end == goal }
        });
        let answer = run("--format json", &file).json();
        assert_eq!(
            (answer["presses"].as_u64(), &answer["light_names"]),
            (expected, &json!(names)),
            "{file}"
        );
        for show in ["show", "show --batch"] {
            assert_eq!(run("--format json", run(show, &file).expect(0)).json(), answer, "{file}");
        }
    }
}

#[test]
fn a_fence_is_skipped_and_show_keeps_the_words() {
    let (scratch, fenced) = (Scratch::new(), format!("```toml\n{OWL}```\n"));
    let answer = run("", OWL).expect(0);
    assert_eq!(answer, "right\nright\n\nwest west\n");
    assert_eq!(run("", &fenced).expect(0), answer);
    assert_eq!(run(&scratch.write("owl.toml", &fenced), "").expect(0), answer);
    assert!(run("", format!("Try this:\n{fenced}Good luck")).stderr.contains("Good luck"));
    assert!(
        run("show", OWL).expect(0).contains(r#"["fox", "old owl"], cost = 1, both_ways = true }"#)
    );
    assert_eq!(run("--goal south", OWL).expect(0), "left (back)\nright\nright\n\nsouth south\n");
}

#[test]
fn two_states_may_be_true_and_false_or_on_and_off() {
    let solve =
        |top: &str| run("--format grid", format!("{top}\n[buttons]\na = [1]\nb = [2]\nc = [3]"));
    assert_eq!(solve("lights = [true, 'off', 'on']\ngoal = 'ON'").expect(0), "010\n");
    assert_eq!(
        solve("symbols = ['on', 'off']\nlights = [true, 'off', 1]\ngoal = 'on'").expect(0),
        "011\n"
    );
    solve("symbols = ['1', '2']\nlights = [1, 1, 1]").refused(&["quote it"]);
    assert_eq!(solve("symbols = ['1', '2']\nlights = ['1', '1', '2']").stderr, "");
}

#[test]
fn a_mistake_is_named_at_its_place_with_the_nearest_name() {
    for (from, to, words) in [
        (r#"["fox"]"#, r#"["old olw"]"#, ["line 10, column 10", "did you mean `old owl`"]),
        (r#"fox = "east""#, r#"fox = "Eest""#, ["line 5, column 7", "did you mean `east`"]),
        ("goal", "states = 3\ngoal", ["line 2", "4 symbols"]),
        ("right =", r#""left (back)" ="#, ["line 9", "second button"]),
        ("[lights]", "[lights]\ngoal = 'same'", ["line 5", "above every table"]),
    ] {
        run("", OWL.replace(from, to)).refused(&words);
    }
}

#[test]
fn reasons_steps_and_check_call_lights_by_name() {
    let stuck = run("", OWL.replace(r#"right = ["fox"]"#, "")).expect(1);
    assert!(stuck.contains("old owl × ") && stuck.contains("fox to west"), "{stuck}");
    assert!(run("--format steps", OWL).expect(0).contains("old owl"));
    let scratch = Scratch::new();
    let verdict =
        run(&format!("check --goal north {} -", scratch.write("owl", OWL)), "left (back)")
            .expect(1);
    assert!(verdict.contains("old owl"), "{verdict}");
}
