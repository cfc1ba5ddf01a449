//! The SAT laboratory: traces, series of sizes, solvers' output, and encodings from another crate.

use std::collections::HashMap;

use itertools::Itertools;
use lightsout::{Encoding, Formula, Options, Puzzle};
use serde_json::json;

use crate::encodings::choices;
use crate::run::run;

fn fields(line: &str) -> HashMap<&str, &str> {
    line.split(' ').map(|field| field.split_once('=').unwrap()).collect()
}

#[test]
fn a_trace_has_a_line_for_each_call_and_its_bounds_close_in() {
    for search in choices("--search") {
        let stderr =
            run(&format!("boards/hardest.txt --search {search} --trace --stats"), "").stderr;
        let calls =
            stderr.lines().filter(|line| line.starts_with("call=")).map(fields).collect_vec();
        let column = |key| calls.iter().map(|call| call[key].parse::<u64>().unwrap()).collect_vec();
        let (lower, upper) = (column("lower"), column("upper"));
        assert!(lower.is_sorted() && upper.iter().rev().is_sorted(), "{stderr}");
        assert_eq!((lower.last(), upper.last()), (Some(&15), Some(&15)));
        let ties = calls.iter().filter(|call| call["purpose"] == "tie").count();
        let conflicts: u64 = column("conflicts").iter().sum();
        assert!(ties > 0 && conflicts > 0);
        let totals =
            format!("\ncalls: {}\ntie_calls: {ties}\nconflicts: {conflicts}\n", calls.len() - ties);
        assert!(stderr.contains(&totals), "{stderr}");
    }
}

#[test]
fn varisat_itself_refutes_a_classic_board() {
    let outcome = run("boards/unsolvable.txt --trace", "");
    assert_eq!(fields(outcome.stderr.trim())["result"], "unsat");
    assert_eq!(outcome.expect(1), run("boards/unsolvable.txt --engine algebra", "").expect(1));
}

#[test]
fn a_core_that_varisat_gives_incomplete_is_not_believed() {
    let buttons = [("3, 4", 4), ("2, 4", 3), ("2, 4", 3), ("1, 3", 1), ("", 1), ("3", 3)];
    let lines = buttons.iter().enumerate().map(|(name, (lights, cost))| {
        format!("b{name} = {{ lights = [{lights}], cost = {cost} }}")
    });
    let text = format!("states = 3\nlights = [1, 1, 1, 0]\n[buttons]\n{}", lines.format("\n"));
    assert_eq!(
        run("--search core --card modulo --presolve off", &text).expect(0),
        run("--engine algebra", &text).expect(0)
    );
}

#[test]
fn a_series_of_sizes_keeps_presolve_off() {
    let rows = run("compare --sizes 5..8 --card adder --runs 1 --format json", "").json_lines();
    let found =
        rows.iter().map(|row| json!([row["size"], row["presolve"], row["presses"]])).collect_vec();
    assert_eq!(
        json!(found),
        json!([[5, "off", 15], [6, "off", 28], [7, "off", 33], [8, "off", 40]])
    );
    assert!(rows.iter().all(|row| row["conflicts"].as_u64() > Some(0)));

    let random = |seed| {
        let args = format!(
            "compare --sizes 1..5 --boards 3 --seed {seed} --xor chain --runs 1 --format json"
        );
        run(&args, "").json_lines().iter().map(|row| row["presses"].as_u64().unwrap()).collect_vec()
    };
    assert!(random(1).len() == 15 && random(1) == random(1) && random(1) != random(2));

    let plot = run("compare --sizes 2..5 --card adder,sorter --runs 1 --format svg", "").expect(0);
    let plot = roxmltree::Document::parse(&plot).unwrap();
    let lines = plot.descendants().filter_map(|node| node.attribute("points"));
    assert_eq!(lines.filter(|points| points.split(' ').count() == 4).count(), 2);
    run("compare --sizes 1..99999999", "").refused(&["512"]);
}

#[test]
fn check_reads_each_form_of_a_model() {
    let (pressed, check) = ([1, 2, 4], "check boards/ring.txt -");
    let others = [2, 3, 6, 7, 8];
    let spell = |on: &[i32], form: fn(i32, bool) -> String| {
        (1..=12).map(|var| form(var, on.contains(&var))).join("")
    };
    for (on, code) in [(&others[..], 0), (&pressed[..], 1)] {
        let numbers = spell(on, |var, holds| format!("{} ", if holds { var } else { -var }));
        let outputs = [
            format!("c a comment\ns SATISFIABLE\nv {numbers}\nv 0\n"),
            format!("SAT\n{numbers}0\n"),
            format!(
                "o 6\ns OPTIMUM FOUND\nv {}\n",
                spell(on, |_, holds| u8::from(holds).to_string())
            ),
            format!(
                "v x1 x9\nv {}\ns OPTIMUM FOUND\n",
                spell(on, |var, holds| format!("{}x{var} ", if holds { "" } else { "-" }))
            ),
        ];
        outputs.iter().for_each(|output| _ = run(check, output).expect(code));
    }
    run(check, "s UNSATISFIABLE\n").refused(&["no model"]);
    run(check, "s SATISFIABLE\nv 1 two\n").refused(&["line 2", "two"]);
}

#[test]
fn a_faulty_encoding_is_caught_and_never_hangs_or_panics() {
    let encodings = [
        Encoding::parity("any", |formula: &mut Formula, lits| formula.clause(lits)),
        Encoding::parity("zero", |formula, _| formula.clause(&[0])),
        Encoding::parity("stray", |formula, _| formula.clause(&[i32::MIN])),
        Encoding::counter("loose", |formula, _, length| {
            (0..length).map(|_| formula.fresh()).collect()
        }),
        Encoding::counter("short", |_, _, _| Vec::new()),
    ];
    for encoding in encodings {
        assert!(encoding.verify().is_err(), "{}", encoding.name());
        assert!(encoding.measure(&Puzzle::all_lit(5, 5).unwrap(), &Options::default()).is_err());
    }
}
