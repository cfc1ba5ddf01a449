//! Against other people's solvers and proof checker. `.ci/run` installs them; a missing one fails.

use std::process::Command;

use itertools::Itertools;

use crate::boards::board_args;
use crate::comparison::columns;
use crate::encodings::choices;
use crate::run::{Outcome, Scratch, feed, run, shell};

const BOARDS: [&str; 9] = [
    "example.txt",
    "rectangle.txt",
    "ring.txt",
    "broken.txt",
    "flip.txt",
    "colours.txt",
    "dials.txt",
    "statues.toml",
    "levers.toml",
];

fn peer(program: &str, args: &[&str], input: &str) -> Outcome {
    feed(Command::new(program).args(args), input)
}

/// Each board's arguments, with its least cost by the algebra engine.
fn minima() -> impl Iterator<Item = (String, u64)> {
    BOARDS.into_iter().map(board_args).map(|args| {
        let answer = run(&format!("{args} --engine algebra --format json"), "").json();
        (args, answer.get("cost").unwrap_or(&answer["presses"]).as_u64().unwrap())
    })
}

#[test]
fn every_solver_in_compare_proves_the_same_minimum() {
    for name in BOARDS.into_iter().chain(["dark.txt", "unsolvable.txt"]) {
        let outcome = run(
            &format!(
                "compare {} --solver all --presolve all --runs 1 --format json",
                board_args(name)
            ),
            "",
        );
        let rows = outcome.json_lines();
        assert_eq!(
            (outcome.code, rows.len()),
            (i32::from(name == "unsolvable.txt"), 10),
            "{name}: {}",
            outcome.stderr
        );
        assert!(rows.iter().map(|row| (&row["status"], &row["presses"])).all_equal());
    }
}

#[test]
fn formulas_are_satisfiable_at_the_minimum_and_not_one_below() {
    let encodings = itertools::iproduct!(choices("--card"), choices("--xor"));
    for ((args, least), (card, xor)) in
        minima().collect_vec().into_iter().cycle().zip(encodings.cycle()).take(45)
    {
        for (to, solver) in [("cnf", "cadical"), ("cnf", "minisat"), ("xcnf", "cryptominisat5")] {
            for (bound, verdict) in [(least, 10), (least - 1, 20)] {
                let formula = run(
                    &format!("encode {args} --to {to} --at-most {bound} --xor {xor} --card {card}"),
                    "",
                )
                .expect(0);
                let mut lines = formula.lines().filter(|line| !line.starts_with('c'));
                assert_eq!(
                    lines.next().unwrap().rsplit(' ').next().unwrap().parse(),
                    Ok(lines.count())
                );
                assert_eq!(
                    peer(solver, &[], &formula).code,
                    verdict,
                    "{args} {to} {bound} {solver}"
                );
            }
        }
    }
}

#[test]
fn check_takes_each_solvers_output_with_and_without_presolve() {
    for ((args, least), presolve) in minima().cartesian_product(["off", "on"]) {
        let encode =
            |to: &str| run(&format!("encode {args} --presolve {presolve} --to {to}"), "").expect(0);
        let outputs = [
            peer("cadical", &[], &encode(&format!("cnf --at-most {least}"))),
            peer(
                "minisat",
                &["-verb=0", "/dev/stdin", "/dev/stderr"],
                &encode(&format!("cnf --at-most {least}")),
            ),
            peer("clasp", &[], &encode("wcnf-old")),
            peer("clasp", &[], &encode("opb")),
        ];
        for output in outputs {
            let model =
                if output.stderr.starts_with("SAT") { output.stderr } else { output.stdout };
            let verdict = run(&format!("check {args} - --format json"), &model).json();
            assert_eq!(
                (&verdict["wins"], &verdict["cost"]),
                (&true.into(), &least.into()),
                "{args}: {model}"
            );
        }
    }
}

#[test]
fn no_peer_solves_an_impossible_puzzle() {
    let mut puzzles = vec![
        ("--forbid 1,1 --forbid 1,2 --forbid 2,1", "WBB/BBB/BBB"),
        ("--states 6", "10/00"),
        ("--wrap", "WBB/BBB/BBB"),
    ];
    puzzles.push(("", "WBBB/BBBB/BBBB/BBBB"));
    let peers =
        [("cadical", "cnf"), ("cryptominisat5", "xcnf"), ("clasp", "wcnf-old"), ("clasp", "opb")];
    for (((rules, board), (program, to)), presolve) in
        puzzles.into_iter().cartesian_product(peers).cartesian_product(["off", "on"])
    {
        run(rules, board).expect(1);
        let formula =
            run(&format!("encode - {rules} --presolve {presolve} --to {to}"), board).expect(0);
        assert!(
            peer(program, &[], &formula).stdout.contains("s UNSATISFIABLE"),
            "{program} {to} {rules}"
        );
    }
}

#[test]
fn cadical_confirms_the_ranked_counter_at_the_minimum_and_one_below() {
    let lit = ("W".repeat(39) + "\n").repeat(39);
    let scrambled = [19, 23, 30].map(|side| crate::model::scrambled(side, side, 2));
    for board in scrambled.into_iter().chain([lit]) {
        for (bound, code) in [("best", 10), ("best-1", 20)] {
            let encode = format!("encode --to cnf --presolve on --card ranked --at-most {bound}");
            assert_eq!(
                peer("cadical", &["-q"], &run(&encode, &board).expect(0)).code,
                code,
                "{board}"
            );
        }
    }
}

#[test]
fn the_counters_of_pysat_agree_with_ours() {
    let mut compare = crate::run::command(
        "compare boards/example.txt boards/levers.toml --runs 2 --time-limit 0 --format json",
    );
    for name in ["seqcounter", "sortnetwrk", "cardnetwrk", "totalizer", "mtotalizer", "kmtotalizer"]
    {
        compare.args(["--card", &format!("py_{name}=python3 examples/pysat_counter.py {name}")]);
    }
    let outcome = feed(compare.args(["--card", "totalizer"]), "");
    let rows = outcome.json_lines();
    assert_eq!((outcome.code, rows.len()), (0, 14), "{}", outcome.stderr);
    assert!(rows.chunks(7).all(|rows| rows.iter().map(|row| &row["presses"]).all_equal()));
}

#[test]
fn cadical_agrees_with_the_index_of_a_family_at_the_best_and_one_below() {
    let scratch = Scratch::new();
    let boards = run("generate --size 7 --count 3 --seed 1", "").expect(0) + "\nWW\nWW\n";
    for (bound, below, code) in [("best", 0, 10), ("best-1", 1, 20)] {
        let folder = scratch.path(bound);
        run(&format!("encode --batch --to cnf --at-most {bound} --out {folder}"), &boards)
            .expect(0);
        let index =
            columns(&format!("{folder}/index.csv"), ["file", "best", "at_most", "satisfiable"]);
        assert_eq!(index.len(), 4);
        for [file, best, at_most, satisfiable] in index {
            assert_eq!(best.parse::<i64>().unwrap() - below, at_most.parse::<i64>().unwrap());
            let verdict = peer("cadical", &[&format!("{folder}/{file}")], "").code;
            assert_eq!((verdict, satisfiable), (code, (code == 10).to_string()), "{file}");
        }
    }
}

#[test]
fn a_solver_of_ones_own_agrees_in_every_search() {
    let mut compare = crate::run::command(
        "compare boards/example.txt boards/levers.toml --search all --runs 1 --format json",
    );
    let outcome = feed(compare.args(["--solver", "mine=cadical -q"]), "");
    assert_eq!((outcome.code, outcome.json_lines().len()), (0, 8), "{}", outcome.stderr);
}

#[test]
fn maxsat_and_pseudo_boolean_solvers_find_the_same_optimum() {
    const RC2: &str =
        "import sys; from pysat.formula import WCNF; from pysat.examples.rc2 import RC2
solver = RC2(WCNF(from_fp=sys.stdin)); solver.compute(); print(solver.cost)";
    const SCIP: &str = "import sys; from pyscipopt import Model
model = Model(); model.hideOutput(); model.readProblem(sys.argv[1]); model.optimize()
print(model.getStatus(), round(model.getObjVal()))";
    let scratch = Scratch::new();
    for (args, least) in minima() {
        let encode = |to: &str| run(&format!("encode {args} --to {to}"), "").expect(0);
        assert_eq!(
            peer("python3", &["-c", RC2], &encode("wcnf")).expect(0),
            format!("{least}\n"),
            "{args}"
        );
        let opb24 = scratch.write("board.opb", encode("opb24"));
        let report = peer("python3", &["-c", SCIP, &opb24], "").expect(0);
        assert_eq!(report, format!("optimal {least}\n"), "{args}");
        let report = peer("clasp", &[], &encode("opb")).stdout;
        assert!(report.contains("s OPTIMUM FOUND"), "{report}");
        assert_eq!(
            report.lines().rfind(|line| line.starts_with("o ")),
            Some(format!("o {least}").as_str()),
            "{args}"
        );
        assert!(
            peer("clasp", &[], &encode(&format!("opb --at-most {}", least - 1)))
                .stdout
                .contains("s UNSATISFIABLE")
        );
    }
}

#[test]
fn rate_verifies_every_proof_and_rejects_one_for_a_satisfiable_formula() {
    let scratch = Scratch::new();
    let (formula, proof) = (scratch.path("formula.cnf"), scratch.path("proof.drat"));
    let others = ["single.txt", "unsolvable.txt", "stuck-dials.txt", "nine.txt"].map(board_args);
    let cards = choices("--card")
        .into_iter()
        .map(|card| format!("boards/example.txt --card {card} --xor tree --presolve on"));
    let corner = scratch
        .write("corner.txt", format!("W{}", ("B".repeat(16) + "\n").repeat(16).split_off(1)));
    for args in BOARDS
        .map(board_args)
        .into_iter()
        .chain([format!("{corner} --xor chain")])
        .chain(others)
        .chain(["boards/single.txt --forbid 1,1".into()])
        .chain(cards)
    {
        assert!(
            run(&format!("{args} --proof {}", scratch.path("")), "").stderr.contains("wrote"),
            "{args}"
        );
        assert!(peer("rate", &[&formula, &proof], "").stdout.contains("s VERIFIED"), "{args}");
    }
    scratch.write(
        "formula.cnf",
        run("encode boards/example.txt --to cnf --at-most 11 --card modulo --xor tree", "")
            .expect(0),
    );
    assert!(peer("rate", &[&formula, &proof], "").stdout.contains("s NOT VERIFIED"));
}

#[test]
fn the_manuals_recipe_for_gnu_parallel_proves_a_board() {
    let page = std::fs::read_to_string("docs/long-searches.md").unwrap();
    let mut scripts = page.split("```sh\n").filter_map(|rest| Some(rest.split_once("```")?.0));
    let script = scripts.find(|script| script.contains("| parallel")).unwrap().replace("131", "65");
    let scratch = Scratch::new();
    // The last line would do whatever the shards had left, so it is made a shard with no share.
    let script = format!("{} --shard 999/999", script.trim_end());
    assert_eq!(feed(shell(&script).current_dir(scratch.path("")), "").expect(0), "1867\n");
}

#[test]
fn every_form_that_nauty_writes_gives_the_same_census() {
    let graphs = peer("nauty-geng", &["-q", "6"], "").expect(0);
    let census = |from: &str, text: &str| {
        let args = format!("analyze --like - --from {from} --open --batch --format json");
        run(&args, text).json_lines().iter().map(|row| row["rank"].as_u64().unwrap()).collect_vec()
    };
    let matrices =
        peer("nauty-listg", &["-aq"], &graphs).expect(0).lines().map(str::to_owned).collect_vec();
    let matrices = matrices
        .iter()
        .filter(|line| line.len() == 6)
        .tuples()
        .map(|(a, b, c, d, e, f)| [a, b, c, d, e, f])
        .collect_vec();
    // The rows span 2^rank vectors.
    let rank = |rows: &[&String; 6]| {
        let rows = rows.iter().map(|row| u8::from_str_radix(row, 2).unwrap());
        u64::from(
            rows.powerset()
                .map(|set| set.iter().fold(0, |sum, row| sum ^ row))
                .unique()
                .count()
                .ilog2(),
        )
    };
    let ranks = matrices.iter().map(rank).collect_vec();
    assert_eq!(ranks.len(), 156);
    assert_eq!(census("graph6", &graphs), ranks);
    assert_eq!(census("sparse6", &peer("nauty-copyg", &["-sq"], &graphs).expect(0)), ranks);
    assert_eq!(
        census("adjacency", &matrices.iter().map(|rows| rows.iter().join("\n")).join("\n\n")),
        ranks
    );
}

#[test]
fn the_checker_accepts_only_a_shortest_solution() {
    let scratch = Scratch::new();
    let verify = |board: &str, grid: &str| {
        let files = [scratch.write("board", board), scratch.write("grid", grid)];
        peer("python3", &["examples/verify.py", &files[0], &files[1]], "").code
    };
    // The last has nullity 20.
    for size in ["5", "4x9", "19", "30"] {
        let board = run(&format!("generate --size {size} --seed 1"), "").expect(0);
        assert_eq!(verify(&board, &run("--format grid", &board).expect(0)), 0, "{size}");
    }
    let dark = "BBBB\n".repeat(4);
    assert_eq!(verify(&dark, "1000\n1100\n1010\n0111\n"), 1, "it wins, but is longer");
    assert_eq!(verify(&dark, "1000\n0000\n0000\n0000\n"), 1, "it loses");
    assert_eq!(verify(&dark, "No solution"), 2);
    for line in ["# Rules: --goal on", "# level 1 --wrap", "// a comment"] {
        assert_eq!(verify(&format!("{line}\n{dark}"), &"0000\n".repeat(4)), 2, "{line}");
    }
    let lit = format!("{}\n", "W".repeat(39)).repeat(39);
    assert_eq!(verify(&lit, &run("--format grid", &lit).expect(0)), 2, "nullity 32");
}
