//! Puzzles as their owners write them: symbols, many states, steps and one-line wiring.

use itertools::Itertools;
use rand::RngExt;
use serde_json::json;

use crate::model::random;
use crate::run::run;

#[test]
fn each_sample_has_its_known_answer_on_both_engines() {
    let samples = [
        ("arrows.txt --symbols ↑,→,↓,← --pattern square", "8\n"),
        ("from-one.txt --symbols 1,2,3 --goal same", "2\n"),
        ("clocks.txt --symbols 12,3,6,9 --goal 6", "3\n"),
        ("hex.txt --shape hex", "3\n"),
        ("cube.txt --shape cube", "2\n"),
        ("rings.toml", "4\n"),
        ("machines.txt --batch", "2\n1\n"),
        ("petersen.txt --from edges", "3\n"),
    ];
    for ((args, count), engine) in samples.iter().cartesian_product(["sat", "algebra"]) {
        let args = format!("tests/inputs/notations/{args} --engine {engine} --format count");
        assert_eq!(run(&args, "").expect(0), *count, "{args}");
    }
}

#[test]
fn steps_and_many_states_agree_with_brute_force() {
    let (mut random, mut solvable) = (random(14), 0);
    for states in [3i64, 6, 11, 12, 16, 27, 36, 49, 60, 61, 64].into_iter().cycle().take(66) {
        let buttons = 5000i64.ilog(states).min(3) as usize;
        let steps = (0..buttons).map(|_| [0; 2].map(|_| random.random_range(-9..=9))).collect_vec();
        let lights = [0; 2].map(|_| random.random_range(0..states));
        let end = |presses: &[i64], at: usize| {
            lights[at] + steps.iter().zip(presses).map(|(own, count)| own[at] * count).sum::<i64>()
        };
        let ways = (0..buttons).map(|_| 0..states).multi_cartesian_product();
        let wins = ways.filter(|presses| (0..2).all(|at| end(presses, at) % states == 0));
        let fewest = wins.map(|presses| presses.iter().sum::<i64>()).min();
        let lines = steps
            .iter()
            .enumerate()
            .map(|(name, own)| format!("b{name} = {{ lights = [1, 2], steps = {own:?} }}"));
        let text =
            format!("states = {states}\nlights = {lights:?}\n[buttons]\n{}", lines.format("\n"));
        for engine in ["sat", "algebra"] {
            assert_eq!(
                run(&format!("--engine {engine} --format json"), &text).json()["presses"],
                json!(fewest),
                "{text}"
            );
        }
        solvable += usize::from(fewest.is_some());
    }
    assert!((20..66).contains(&solvable));
}

#[test]
fn a_hint_is_the_first_move() {
    assert_eq!(run("boards/example.txt --format hint", "").expect(0), "1,1\n10 more after that\n");
    assert_eq!(run("boards/dark.txt --format hint", "").expect(0), "already solved\n");
    assert!(run("boards/unsolvable.txt --format hint", "").expect(1).starts_with("No solution"));
}

#[test]
fn json_names_files_and_the_states_that_would_mend_a_board() {
    let answers = run("boards/dark.txt boards/stuck-dials.txt --format json", "").json_lines();
    assert_eq!(
        [&answers[0]["file"], &answers[1]["file"]],
        ["boards/dark.txt", "boards/stuck-dials.txt"]
    );
    assert_eq!(answers[1]["one_cell_fix_states"], json!([3, 2, 2, 2]));
}

#[test]
fn bad_notation_names_the_place_and_the_cure() {
    let cases: [(&str, &str, &[&str]); 6] = [
        ("--symbols a,b,a", "ab", &["twice"]),
        ("--symbols 1,2,3", "120", &["line 1", "0"]),
        ("--symbols 1,2,3 --states 4", "12", &["3", "4"]),
        ("--symbols 1,2,3 --goal 0", "12", &["--goal"]),
        (
            "",
            "lights = [1, 0]\n[buttons]\na = { lights = [1, 2], steps = [1] }",
            &["line 3", "step"],
        ),
        ("", "[.#] (0,2)", &["line 1", "from 0"]),
    ];
    for (args, input, words) in cases {
        run(args, input).refused(words);
    }
}
