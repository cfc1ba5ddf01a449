//! The search as users meet it: listing ties, stopping early, and boards that once were cliffs.

use itertools::Itertools;
use rand::RngExt;
use serde_json::{Value, json};

use crate::model::{Model, plain_board, random};
use crate::run::{Scratch, command, feed, run};

#[test]
fn all_lists_every_minimal_solution_in_order_on_both_engines() {
    let (mut random, scratch, mut tied) = (random(21), Scratch::new(), 0);
    for round in 0..300 {
        let model = [Model::random_grid, Model::random_wired][round % 2](&mut random, &scratch);
        let expected = model.minima().into_iter().map(|(.., moves)| moves).collect_vec();
        tied += usize::from(expected.len() > 1);
        for engine in ["sat", "algebra"] {
            let answer =
                run(&format!("{} --all --format json --engine {engine}", model.args), "").json();
            let listed = Some(json!(expected)).filter(|_| !expected.is_empty()).unwrap_or_default();
            assert_eq!(answer["solutions"], listed, "{engine} {model:?}");
        }
    }
    assert!(tied > 30, "{tied}");
    assert_eq!(run("--all-lit 4 --all", "").expect(0), "1,2 2,4 3,1 4,3\n1,3 2,1 3,4 4,2\n");
    run("--all-lit 4 --all --format grid", "").refused(&["text or json"]);
}

/// So many lit lights, each with two buttons of its own.
fn twins(lights: usize) -> String {
    let buttons = (1..=lights).map(|light| format!("a{light} = [{light}]\nb{light} = [{light}]\n"));
    format!("lights = {:?}\n[buttons]\n{}", vec![1; lights], buttons.format(""))
}

#[test]
fn a_list_of_too_many_is_cut_after_the_first_100_000() {
    let outcome = run("--all", twins(17));
    let (code, lines) = (outcome.code, outcome.stdout.lines().collect_vec());
    let numbered = |number: usize| {
        (1..=17).map(|light| format!("{}{light}", ["a", "b"][number >> (17 - light) & 1])).join(" ")
    };
    assert_eq!((code, lines.len()), (3, 100_000));
    assert!([0, 1, 54_321, 99_999].iter().all(|&number| lines[number] == numbered(number)));
    assert!(outcome.stderr.contains("first 100000"), "{}", outcome.stderr);
}

#[test]
fn a_minimum_that_is_proven_before_its_tie_is_optimal_with_a_note() {
    // Presolve shows the count to be constant, and listing 2⁴⁰ ties takes a call for each.
    let outcome = run("--all --presolve on --time-limit 0.3 --format json", twins(40));
    let answer = outcome.json();
    assert_eq!((&answer["status"], &answer["presses"]), (&json!("optimal"), &json!(40)));
    assert_eq!((outcome.code, &answer["first_of_ties"]), (3, &json!(false)));
    assert!(outcome.stderr.starts_with("note: the minimum is proven"));
}

#[test]
fn easy_boards_are_seen_at_once_however_large_the_kernel() {
    let one_press = plain_board(79, 79, [(40, 7)]);
    let square =
        format!("{}{}", "11100000000000000000\n".repeat(3), "00000000000000000000\n".repeat(17));
    let cases = [
        ("--all-lit 123 --goal same", "", 0),
        ("--all-lit 159 --goal on", "", 0),
        ("--all-lit 12 --pattern square --wrap", "", 16),
        ("--pattern square", &square, 1),
        ("", &one_press, 1),
        ("tests/inputs/notations/twins.toml", "", 24),
    ];
    for (args, board, presses) in cases {
        let answer = run(&format!("{args} --format json"), board).json();
        assert_eq!((&answer["status"], &answer["presses"]), (&json!("optimal"), &json!(presses)));
        assert_eq!(answer["first_of_ties"], Value::Null, "{args}");
    }
    let three = plain_board(79, 79, [(40, 7), (41, 8), (3, 60)]);
    assert!(run("--stats", &three).stderr.contains("method: information sets"));
    run("generate --size 79 --presses 3", "").expect(0);
}

#[test]
fn the_trellis_agrees_with_sat_past_the_reach_of_brute_force() {
    for rules in ["--size 6x8 --pattern square --wrap", "--size 5 --pattern square --states 4"] {
        let boards = run(&format!("generate {rules} --presses 5 --count 3 --seed 2"), "").expect(0);
        let solve = |engine| run(&format!("--batch {rules} --engine {engine}"), &boards).expect(0);
        assert_eq!(solve("sat"), solve("algebra"), "{rules}");
    }
}

#[test]
fn a_stopped_answer_is_never_worse_than_any_and_its_bound_is_true() {
    let mut random = random(22);
    for rules in ["--pattern row-col --states 10", "--pattern knight --wrap --states 6 --goal same"]
    {
        let board =
            run(&format!("generate --size 11x9 {rules} --seed {}", random.random::<u16>()), "")
                .expect(0);
        let solve = |options: &str| run(&format!("{rules} --format json {options}"), &board).json();
        let (any, stopped) = (solve("--any"), solve("--time-limit 0.1"));
        assert!(stopped["presses"].as_u64().unwrap() <= any["presses"].as_u64().unwrap());
        assert!(stopped["lower_bound"].as_u64() <= solve("--time-limit 0.4")["presses"].as_u64());
    }
}

#[test]
fn the_class_split_gives_one_answer_on_every_instruction_set() {
    let mut random = random(8);
    let presses = itertools::iproduct!(1..=65, 1..=65).filter(|_| random.random()).collect_vec();
    for (args, board) in [("--all-lit 65", String::new()), ("-", plain_board(65, 65, presses))] {
        // A set that this processor lacks falls back to its best.
        let answers = ["portable", "avx2", "avx512"].map(|simd| {
            let mut command = command(&format!("{args} --stats"));
            let outcome = feed(command.env("LIGHTSOUT_SIMD", simd), &board);
            assert!(outcome.stderr.contains("method: class split"), "{}", outcome.stderr);
            assert!(simd != "portable" || outcome.stderr.contains("simd: portable"));
            outcome.expect(0)
        });
        assert!(answers.iter().all_equal(), "{args}");
    }
}
