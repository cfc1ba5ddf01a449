//! The whole job with nothing but varisat: a variable for each button, XOR clauses for each light,
//! and an at-most-k bound that tightens until it cannot be met.
//!
//! Run it with `cargo run --example sat < boards/example.txt`. It reads rows of B (dark) and W (lit).

use itertools::{Itertools, iproduct};
use varisat::{ExtendFormula, Lit, Solver};

/// A row and a column, from 0.
type Cell = (usize, usize);

fn reaches(button: Cell, light: Cell) -> bool {
    button.0.abs_diff(light.0) + button.1.abs_diff(light.1) <= 1
}

/// The buttons that are pressed in a model of the clauses and `assumed`, if there is one.
fn model(solver: &mut Solver, pressed: &[Lit], assumed: &[Lit]) -> Option<Vec<usize>> {
    solver.assume(assumed);
    solver.solve().expect("no proof is being written");
    let model = solver.model()?;
    Some(pressed.iter().positions(|button| model.contains(button)).collect())
}

fn fewest_presses(rows: &[&[u8]]) -> Option<Vec<Cell>> {
    let cells = iproduct!(0..rows.len(), 0..rows[0].len()).collect_vec();
    let mut solver = Solver::new();
    let pressed = cells.iter().map(|_| solver.new_lit()).collect_vec();

    // A lit cell needs an odd number of presses around it. One clause forbids each wrong way.
    for &(row, col) in &cells {
        let near = cells.iter().positions(|&button| reaches(button, (row, col)));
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
    let mut best = model(&mut solver, &pressed, &[])?;
    while let Some(k) = best.len().checked_sub(1)
        && let Some(shorter) = model(&mut solver, &pressed, &[!above[k]])
    {
        best = shorter;
    }

    // Of equally short solutions, take the one whose presses come first in reading order.
    let mut decided = above.get(best.len()).map(|&more| !more).into_iter().collect_vec();
    for &button in &pressed {
        let with_button = model(&mut solver, &pressed, &[&decided[..], &[button]].concat());
        decided.push(button ^ with_button.is_none());
        best = with_button.unwrap_or(best);
    }
    Some(best.into_iter().map(|button| cells[button]).collect())
}

/// The moves and the board that they leave, as `lightsout` prints them.
pub fn answer(text: &str) -> Result<String, &'static str> {
    let rows = text.split_whitespace().map(str::as_bytes).collect_vec();
    let are_cells = rows.concat().iter().all(|cell| b"BW".contains(cell));
    if !are_cells || rows.iter().map(|row| row.len()).all_equal_value().is_err() {
        return Err("give rows of B and W, all of one length");
    }
    let moves = fewest_presses(&rows).ok_or("there is no solution")?;
    let end_state = |(row, col): Cell| {
        let toggles = moves.iter().filter(|&&button| reaches(button, (row, col))).count();
        if (rows[row][col] == b'W') == (toggles % 2 == 0) { 'W' } else { 'B' }
    };
    let end_row = |row| (0..rows[0].len()).map(|col| end_state((row, col))).join("");
    let moves = moves.iter().map(|(row, col)| format!("{},{}\n", row + 1, col + 1)).join("");
    Ok(format!("{moves}\n{}\n", (0..rows.len()).map(end_row).join("\n")))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    print!("{}", answer(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
