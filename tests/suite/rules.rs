//! The other rules, against the brute-force model on both engines.

use itertools::Itertools;
use rand::RngExt;
use serde_json::json;

use crate::model::{Model, cases, random, scrambled};
use crate::run::{Scratch, run};

pub fn check_against_brute_force(model: &Model, sat_options: &str) -> bool {
    let outcome = run(&format!("{} --format json --engine algebra", model.args), "");
    let (answer, best) = (outcome.json(), model.best());
    match &best {
        Some((cost, presses, moves)) => {
            assert_eq!(
                (outcome.code, &answer["presses"], &answer["moves"]),
                (0, &json!(presses), moves),
                "{model:?}"
            );
            assert_eq!(answer.get("cost").unwrap_or(&answer["presses"]), cost);
        }
        None => model.check_explanation(&answer),
    }
    let by_sat = run(&format!("{} --format json --engine sat {sat_options}", model.args), "");
    assert_eq!(by_sat.expect(outcome.code), outcome.stdout, "{sat_options} {model:?}");
    best.is_some()
}

#[test]
fn random_mixtures_of_the_grid_rules() {
    let (mut random, scratch) = (random(1), Scratch::new());
    let setups = crate::encodings::every_setup().into_iter().cycle().take(cases(720));
    let solvable = setups
        .filter(|setup| {
            check_against_brute_force(&Model::random_grid(&mut random, &scratch), setup)
        })
        .count();
    assert!((cases(400)..cases(680)).contains(&solvable), "{solvable}");
}

#[test]
fn random_wirings_with_costs() {
    let (mut random, scratch) = (random(2), Scratch::new());
    let setups = crate::encodings::every_setup().into_iter().cycle().take(cases(450));
    let check = |setup: &String| {
        let model = Model::random_wired(&mut random, &scratch);
        let is_dear = model.buttons.iter().any(|button| button.cost > 100);
        check_against_brute_force(&model, if is_dear { "" } else { setup })
    };
    assert!((cases(250)..cases(430)).contains(&setups.filter(check).count()));
}

#[test]
fn the_engines_agree_past_the_reach_of_brute_force() {
    for rules in [
        "--size 6 --wrap",
        "--size 5 --pattern row-col",
        "--size 5 --pattern square",
        "--size 9 --pattern x",
        "--size 5 --states 3",
        "--size 4 --states 6",
        "--size 4 --states 4 --goal same",
    ] {
        let boards = run(&format!("generate {rules} --count 3 --seed 1"), "").expect(0);
        let solve = |engine| run(&format!("--batch {rules} --engine {engine}"), &boards).expect(0);
        assert_eq!(solve("sat"), solve("algebra"), "{rules}");
    }
}

#[test]
fn general_elimination_agrees_with_the_plain_solver() {
    // A border of holes changes no answer, but takes the board off the plain path.
    for (rows, cols) in [(19, 19), (39, 39), (14, 29), (29, 14)] {
        let board = scrambled(rows, cols, 4);
        let bordered = board.lines().skip(1).map(|row| format!("{row}_\n")).join("");
        assert_eq!(
            run("--format json", bordered).json()["moves"],
            run("--format json", board).json()["moves"]
        );
    }
}

#[test]
fn many_buttons_on_few_lights_match_a_shortest_path_search() {
    let (mut random, scratch) = (random(3), Scratch::new());
    for dearest in [1, 9] {
        let buttons = (0..150)
            .map(|_| (random.random_range(1..1usize << 12), random.random_range(1..=dearest)))
            .collect_vec();
        let mut least = vec![u32::MAX / 2; 1 << 12];
        least[0] = 0;
        for (&(lights, cost), board) in itertools::iproduct!(&buttons, 0..1 << 12) {
            least[board] = least[board].min(least[board ^ lights] + cost);
        }
        let line = |(index, (lights, cost)): (usize, (usize, u32))| {
            format!(
                "b{index} = {{ lights = {:?}, cost = {cost} }}\n",
                (1..=12usize)
                    .filter(|light| lights >> (light - 1) & 1usize == 1usize)
                    .collect_vec()
            )
        };
        let file = scratch.write(
            "many.toml",
            format!(
                "lights = {:?}\n[buttons]\n{}",
                [1; 12],
                buttons.into_iter().enumerate().map(line).join("")
            ),
        );
        assert_eq!(run(&format!("{file} --format json"), "").json()["cost"], least[(1 << 12) - 1]);
    }
}

/// The IDs were printed by Flip itself, with `--generate`.
#[test]
fn game_ids_of_flip_are_solved_by_their_own_wiring() {
    for id in std::fs::read_to_string("tests/inputs/flip-ids.txt").unwrap().lines() {
        let [width, _, matrix, grid] = id.split(['x', ':', ',']).collect_array().unwrap();
        let bit = |hex: &str, index: usize| {
            u8::from_str_radix(&hex[index / 4..][..1], 16).unwrap() >> (3 - index % 4) & 1
        };
        let output = run(&format!("{id} --format grid"), "").expect(0);
        assert_eq!(run("--format grid --engine algebra", id).expect(0), output);
        assert!(output.lines().map(|row| row.len().to_string()).dedup().eq([width]));
        let presses = output.replace('\n', "");
        for cell in 0..presses.len() {
            let changes: u8 = presses
                .match_indices('1')
                .map(|(button, _)| bit(matrix, button * presses.len() + cell))
                .sum();
            assert_eq!(changes % 2, bit(grid, cell), "{id}");
        }
    }
    assert_eq!(run("3x3:d074191345d1644c17058,798 --format count", "").expect(0), "3\n");
    assert_eq!(run("3c:d074191345d1644c17058,798 --format count", "").expect(0), "3\n");
}

#[test]
fn bad_rules_name_their_place_and_cure() {
    let scratch = Scratch::new();
    let puzzles: &[(&str, &[&str])] = &[
        (
            "colour = 1\n[buttons]\na = [1]",
            &["line 2, column 1", "unknown key `colour`", "states, symbols, lights"],
        ),
        (
            "[buttons]\na = { lights = [1], price = 2 }",
            &["line 3, column 21", "unknown key `price`"],
        ),
        ("[buttons]\na = [1, 3]", &["line 3, column 9", "from 1 to 2"]),
        ("[buttons]\na = [0]", &["line 3, column 6", "from 1 to 2"]),
        ("[buttons]\na = [2, 2]", &["line 3, column 9", "twice"]),
        ("[buttons]\na = [1]\na = [2]", &["line 4", "duplicate"]),
        ("[buttons]\na = { lights = [1], cost = -1 }", &["line 3, column 28", "from 0 to"]),
        ("[buttons]\na = { lights = [1], cost = 99999999999999999999 }", &["line 3", "from 0 to"]),
        ("goal = [1]\n[buttons]\na = [1]", &["line 2", "one state per light"]),
        ("goal = [2, 0]\n[buttons]\na = [1]", &["line 2", "from 0 to 1"]),
        ("goal = 'dark'\n[buttons]\na = [1]", &["line 2", "\"same\""]),
        ("states = 65\n[buttons]\na = [1]", &["line 2", "from 2 to 64"]),
        ("", &["no `buttons`"]),
    ];
    for (text, words) in puzzles {
        run(&scratch.write("bad.toml", format!("lights = [1, 0]\n{text}")), "").refused(words);
    }
    run(&scratch.write("deep.toml", format!("lights = {}", "[".repeat(1_000_000))), "")
        .refused(&["line 1"]);
    let options: &[(&str, &[&str])] = &[
        ("boards/example.txt --pattern 11/11", &["odd"]),
        ("boards/example.txt --pattern 010/11/010", &["row 2"]),
        ("boards/example.txt --pattern cross", &["plus, x, square"]),
        ("boards/example.txt --goal boards/dark.txt", &["--goal", "3x3", "5x5"]),
        ("boards/dark.txt --goal boards/ring.txt", &["hole at 2,2"]),
        ("boards/example.txt --goal lit", &["off, on, same"]),
        ("boards/example.txt --forbid 6,1", &["6,1", "from 1 to 5"]),
        ("boards/example.txt --states 65", &["2 to 64"]),
        ("boards/levers.toml --wrap", &["own wiring"]),
        ("3x3:d074191345d1644c1705,798", &["column 25", "needs 21"]),
        ("3x3:d074191345d1644c17058", &["grid", "needs 3"]),
        ("5x5#123", &["seed", "descriptive"]),
        ("--all-lit 5000 --wrap", &["too large"]),
        ("--all-lit 30000 --states 3", &["too large"]),
        ("--all-lit 900 --pattern row-col", &["too large"]),
    ];
    for (args, words) in options {
        run(args, "").refused(words);
    }
}

#[test]
fn a_toml_puzzle_can_be_piped_in() {
    assert_eq!(
        run("", std::fs::read("boards/statues.toml").unwrap()).expect(0),
        run("boards/statues.toml", "").expect(0)
    );
    assert_eq!(run("--format count", "lights = [[1, 1], [1, 1]]").expect(0), "4\n");
}

#[test]
fn names_stay_text_in_every_format_and_can_be_checked() {
    let scratch = Scratch::new();
    let file = scratch.write(
        "names.toml",
        "lights = [1, 1]\n[buttons]\n\"a,\\\"b\\\" <&> #\" = [1]\n\"\\u001b[2J\\nc\" = [2]",
    );
    assert_eq!(
        run(&format!("{file} --format json"), "").json()["moves"],
        json!(["a,\"b\" <&> #", "\u{1b}[2J\nc"])
    );
    for format in ["text", "steps", "svg"] {
        assert!(!run(&format!("{file} --format {format}"), "").expect(0).contains('\u{1b}'));
    }
    roxmltree::Document::parse(&run(&format!("{file} --format svg"), "").expect(0)).unwrap();
    run(&format!("check --minimal {file} -"), run(&file, "").expect(0)).expect(0);
}
