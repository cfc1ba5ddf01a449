//! The search as users meet it: listing ties, stopping early, and boards that once were cliffs.

use itertools::Itertools;
use rand::RngExt;
use serde_json::{Value, json};

use crate::model::{IS_THOROUGH, Model, cases, plain_board, random};
use crate::run::{Outcome, Scratch, command, feed, given_enough_time, run};

#[test]
fn all_lists_every_minimal_solution_in_order_on_both_engines() {
    let (mut random, scratch, mut tied) = (random(21), Scratch::new(), 0);
    for round in 0..cases(300) {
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
    assert!(tied > if IS_THOROUGH { 30 } else { 2 }, "{tied}");
    assert_eq!(run("--all-lit 4 --all", "").expect(0), "1,2 2,4 3,1 4,3\n1,3 2,1 3,4 4,2\n");
    run("--all-lit 4 --all --format grid", "").refused(&["text or json"]);
}

/// So many lit lights, each with two buttons of its own.
pub fn twins(lights: usize) -> String {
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
    assert_eq!(run("--format count", &three).expect(0), "3\n");
    run("generate --size 79 --presses 3", "").expect(0);
}

/// The methods that `--stats` names, one for each board.
fn methods(outcome: &Outcome) -> Vec<&str> {
    outcome.stderr.lines().filter_map(|line| line.strip_prefix("method: ")).collect()
}

#[test]
fn the_table_serves_any_rules_and_answers_as_a_search_does() {
    let mut random = random(30);
    for (size, states, rules) in [
        (5, 2, "--wrap"),
        (3, 2, "--game merlin"),
        (4, 2, "--goal same --forbid 1,1"),
        (5, 3, "--goal same"),
        (5, 4, ""),
        (6, 6, "--pattern x --goal on"),
        (3, 12, "--pattern row-col"),
    ] {
        let rules = format!("--states {states} {rules} --format json --engine algebra");
        let mut digit = |_| random.random_range(0..states).to_string();
        let any = (0..10 * size)
            .map(|_| (0..size).map(&mut digit).join(" "))
            .chunks(size)
            .into_iter()
            .map(|mut rows| rows.join("\n"))
            .join("\n\n");
        let made = format!(
            "generate --size {size} --count 20 --seed 1 {}",
            rules.split("--format").next().unwrap()
        );
        let boards = run(&made, "").expect(0) + "\n" + &any;
        let batch = run(&format!("--batch --stats --threads 1 {rules}"), &boards);
        assert!(methods(&batch)[1..].iter().all(|&method| method == "table"), "{rules}");
        for (answer, board) in
            batch.json_lines().into_iter().zip(boards.split("\n\n")).skip(1).step_by(3)
        {
            let alone = run(&rules, board).json();
            assert!(
                ["status", "moves", "witness"].iter().all(|field| alone[field] == answer[field]),
                "{rules}\n{board}"
            );
        }
    }
}

#[test]
fn each_exact_method_runs_and_agrees_with_sat_past_the_reach_of_brute_force() {
    for (method, rules) in [
        ("table", "--size 5"),
        ("walk", "--size 14"),
        ("walk", "--size 6x8 --pattern square --wrap"),
        ("transform", "--size 8x11 --pattern square"),
        ("transform", "--size 5 --pattern square --states 4"),
        ("trellis", "--size 6x9 --pattern square --wrap"),
    ] {
        let boards = run(&format!("generate {rules} --count 2 --seed 2"), "").expect(0);
        let solve = |engine| run(&format!("--batch {rules} --stats --engine {engine}"), &boards);
        let by_algebra = solve("algebra");
        assert_eq!(methods(&by_algebra)[0], method, "{rules}");
        assert_eq!(solve("sat").expect(0), by_algebra.expect(0), "{rules}");
    }
}

/// A lit tree in which each vertex but the leaves has three children, as its edges.
fn ternary_tree(vertices: usize) -> String {
    (1..vertices).map(|vertex| format!("{} {vertex}\n", (vertex - 1) / 3)).collect()
}

#[test]
#[cfg_attr(not(feature = "peer-tests"), ignore = "it takes seconds, so only CI runs it")]
fn sparse_wirings_agree_with_sat_in_their_ties() {
    let dominoes =
        |name: usize, step: usize| format!("b{name}-{step} = [{name}, {}]\n", name + step);
    let across = (1..=49).filter(|cell| cell % 7 > 0).map(|cell| dominoes(cell, 1));
    let buttons: String = across.chain((1..=42).map(|cell| dominoes(cell, 7))).collect();
    let lights: Vec<u8> =
        (0..49).map(|cell| u8::from([0, 9, 11, 23, 25, 33, 41, 48].contains(&cell))).collect();
    let board = format!("lights = {lights:?}\n[buttons]\n{buttons}");
    for (options, puzzle) in [("--all", board), ("--from edges", ternary_tree(300))] {
        let solve = |engine| run(&format!("{options} {engine} --stats --time-limit 0"), &puzzle);
        let sparse = solve("--engine algebra");
        assert_eq!(methods(&sparse), ["sparse"]);
        assert_eq!(sparse.expect(0), solve("--search core --presolve off").expect(0));
    }
}

#[test]
fn a_large_tree_and_many_separate_pairs_are_settled() {
    let pairs: String = (0..20_000).map(|pair| format!("a{pair} b{pair}\n")).collect();
    for (graph, presses) in [(ternary_tree(9841), 2271), (pairs, 20_000)] {
        let outcome = run("--from edges --format json --stats --time-limit 0", graph);
        assert_eq!(methods(&outcome), ["sparse"]);
        assert_eq!(
            (&outcome.json()["presses"], &outcome.json()["first_of_ties"]),
            (&json!(presses), &Value::Null)
        );
    }
}

/// A press changes 8 of its 128 lights, and a Hamming code meets that bound.
#[test]
fn a_search_ends_when_it_meets_the_bound_from_reach() {
    let edges = itertools::iproduct!(0..128, 0..7)
        .map(|(vertex, bit)| format!("{vertex} {}\n", vertex ^ (1 << bit)));
    assert_eq!(
        run("--from edges --format count --time-limit 0", edges.collect::<String>()).expect(0),
        "16\n"
    );
}

#[test]
fn what_does_not_fit_in_the_given_memory_is_not_tried() {
    let solve = |memory| {
        run(&format!("--all-lit 400 --pattern square --any --format count --memory {memory}"), "")
    };
    solve("1G").expect(0);
    solve("10M").refused(&["too large"]);
    solve("20").refused(&["24G"]);
}

/// At nullity 128, no other method applies.
#[test]
fn information_sets_prove_a_light_board_and_local_search_improves_a_heavy_one() {
    let light = run("--stats --format count", plain_board(159, 159, [(40, 7), (41, 8), (3, 60)]));
    assert_eq!((methods(&light), &*light.stdout), (vec!["information sets"], "3\n"));

    let solve = |options: &str| run(&format!("--all-lit 159 --stats --format json {options}"), "");
    let improved = given_enough_time(|seconds| {
        Some(solve(&format!("--time-limit {seconds}")))
            .filter(|stopped| methods(stopped) == ["local search"])
    });
    assert!(improved.json()["presses"].as_u64() < solve("--any").json()["presses"].as_u64());
}

#[test]
fn a_stopped_answer_is_never_worse_than_any() {
    let mut random = random(22);
    for rules in ["--pattern row-col --states 10", "--pattern knight --wrap --states 6 --goal same"]
    {
        let board =
            run(&format!("generate --size 11x9 {rules} --seed {}", random.random::<u16>()), "")
                .expect(0);
        let solve = |options: &str| run(&format!("{rules} --format json {options}"), &board).json();
        let stopped = given_enough_time(|seconds| {
            Some(solve(&format!("--time-limit {seconds}")))
                .filter(|answer| answer["presses"].is_u64())
        });
        let any = solve("--any");
        assert!(stopped["presses"].as_u64().unwrap() <= any["presses"].as_u64().unwrap());
    }
}

/// The minima are those of `docs/all-lit.md`, which are published.
#[test]
fn a_stopped_search_keeps_the_known_minimum_between_its_bounds() {
    for (side, minimum) in [(61, 1629), (65, 1867), (79, 2629)] {
        given_enough_time(|seconds| {
            let answer =
                run(&format!("--all-lit {side} --format json --time-limit {seconds}"), "").json();
            let bound = answer["lower_bound"].as_u64().unwrap();
            assert!(bound > 0 && bound <= minimum, "{side}: {bound}");
            answer["presses"]
                .as_u64()
                .map(|presses| assert!(presses >= minimum, "{side}: {presses}"))
        });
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
