//! Supplies a parity encoding and a counter, verifies them, and compares them with the built-in ones.
//!
//! `cargo run --release --example own_encoding`

use lightsout::{Encoding, Error, Formula, Options, Puzzle};

/// Replaces the last two literals by a new one for their XOR, until one is left.
fn gates(formula: &mut Formula, lits: &[i32]) {
    let [rest @ .., a, b] = lits else { return formula.clause(lits) };
    let sum = formula.fresh();
    for clause in [[-a, -b, -sum], [*a, *b, -sum], [*a, -b, sum], [-a, *b, sum]] {
        formula.clause(&clause);
    }
    gates(formula, &[rest, &[sum]].concat());
}

/// An insertion sort: each input sinks into the sorted list, whose place j means "more than j".
fn insertion(formula: &mut Formula, inputs: &[i32], length: usize) -> Vec<i32> {
    let mut sorted: Vec<i32> = Vec::new();
    for &input in inputs {
        let mut sinking = input;
        for place in &mut sorted {
            let (either, both) = (formula.fresh(), formula.fresh());
            formula.clause(&[-*place, either]);
            formula.clause(&[-sinking, either]);
            formula.clause(&[-*place, -sinking, both]);
            (*place, sinking) = (either, both);
        }
        sorted.push(sinking);
        sorted.truncate(length);
    }
    sorted
}

fn main() -> Result<(), Error> {
    let own = [Encoding::parity("gates", gates), Encoding::counter("insertion", insertion)];
    let (puzzle, options) = (Puzzle::all_lit(9, 9)?, Options::default());
    println!("encoding    propagates  clauses  conflicts  time");
    for encoding in own.into_iter().chain(Encoding::built_in()) {
        let propagates = if encoding.verify()? { "yes" } else { "no" };
        print!("{:10}  {propagates:10}", encoding.name());
        match encoding.measure(&puzzle, &options)? {
            Some(trial) => {
                let conflicts = trial.conflicts.map_or("-".into(), |count| count.to_string());
                println!("  {:7}  {conflicts:>9}  {:.1?}", trial.clauses, trial.time);
            }
            None => println!("  stopped"),
        }
    }
    Ok(())
}
