//! The core of the SAT engine on one screen, with nothing but varisat: a variable for each button,
//! XOR clauses for each light, and an at-most-k bound that tightens until it cannot be met.
//!
//! Run it with `cargo run --example sat`.

use itertools::{Itertools, iproduct};
use varisat::{ExtendFormula, Lit, Solver};

fn fewest_presses(board: &str) -> Option<usize> {
    let rows = board.lines().map(str::as_bytes).collect_vec();
    let cells = iproduct!(0..rows.len(), 0..rows[0].len()).collect_vec();
    let mut solver = Solver::new();
    let pressed = cells.iter().map(|_| solver.new_lit()).collect_vec();

    // A lit cell needs an odd number of presses around it. One clause forbids each wrong way.
    for &(row, col) in &cells {
        let near = cells.iter().positions(|&(r, c)| r.abs_diff(row) + c.abs_diff(col) <= 1);
        let buttons = near.map(|cell| pressed[cell]).collect_vec();
        let is_lit = rows[row][col] == b'W';
        for wrong in buttons.iter().powerset().filter(|way| (way.len() % 2 == 1) != is_lit) {
            solver.add_clause(&buttons.iter().map(|b| *b ^ wrong.contains(&b)).collect_vec());
        }
    }

    // A sequential counter: `above[k]` is forced once more than k of the buttons so far are pressed.
    let mut above: Vec<Lit> = Vec::new();
    for &button in &pressed {
        let next = (0..=above.len()).map(|_| solver.new_lit()).collect_vec();
        solver.add_clause(&[!button, next[0]]);
        for (k, &before) in above.iter().enumerate() {
            solver.add_clause(&[!before, next[k]]);
            solver.add_clause(&[!before, !button, next[k + 1]]);
        }
        above = next;
    }

    // Ask for one press fewer than each model has. The UNSAT at the end is the proof.
    let mut best = None;
    while best != Some(0) && solver.solve().expect("no proof is being written") {
        let presses = solver.model()?.iter().filter(|lit| pressed.contains(lit)).count();
        println!("found a solution of {presses} presses");
        best = Some(presses);
        solver.add_clause(&[!above[presses.saturating_sub(1)]]);
    }
    best
}

fn main() {
    match fewest_presses(include_str!("../boards/example.txt")) {
        Some(presses) => println!("none is shorter, so {presses} is the minimum"),
        None => println!("there is no solution"),
    }
}

#[test]
fn it_finds_the_minimum_or_that_there_is_none() {
    let boards = [include_str!("../boards/example.txt"), "WWWW\nWWWW\nWWWW\nWWWW", "BB", "WB"];
    assert_eq!(boards.map(fewest_presses), [Some(11), Some(4), Some(0), None]);
}
