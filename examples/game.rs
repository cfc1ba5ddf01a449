//! A game's whole use of the library: make a three-colour level, then play hints until it is won.
//!
//! Run it with `cargo run --example game`.

use lightsout::{Error, Hint, Options, Puzzle, Request, Rules, Solver, generate};

const PAR: u64 = 6;

/// Returns the board at the end, and how many presses it took.
fn play() -> Result<(Puzzle, u64), Error> {
    let rules = Rules::default().with_states(3)?;
    let mut request = Request::default();
    (request.par, request.seed) = (Some(PAR), 7);
    let mut levels = generate(&Puzzle::dark(&rules, 4, 4)?, &request, &Options::default())?;
    let mut level = levels.pop().expect("a 4x4 level takes far less than the time limit");
    println!("A level of par {PAR}:\n{level}");

    // One solver serves the whole game, so the rules are eliminated only once.
    let (mut solver, mut presses) = (Solver::default(), 0);
    while let Hint::Press { row, col, remaining, .. } = solver.hint(&level)? {
        level.press(row, col)?;
        presses += 1;
        println!("Press {row},{col}, with {remaining} to go:\n{level}");
    }
    Ok((level, presses))
}

fn main() -> Result<(), Error> {
    let (level, presses) = play()?;
    println!("{} after {presses} presses.", if level.is_won() { "Won" } else { "Stuck" });
    Ok(())
}

#[test]
fn hints_win_at_par() {
    let (level, presses) = play().unwrap();
    assert_eq!((level.to_string(), presses), ("0000\n".repeat(4), PAR));
}
