//! The library without the command, as a game embeds it. `.ci/run` also runs this on WebAssembly,
//! where there is no test harness, so it is a plain program that panics on a failure.

use std::time::Duration;

use lightsout::{Engine, Error, Hint, Puzzle, Request, Rules, Solver, Status, analyze, generate};

fn both_engines_solve(solver: &mut Solver) -> Result<(), Error> {
    for (engine, side, fewest) in
        [(Engine::Sat, 5, 15), (Engine::Sat, 16, 104), (Engine::Algebra, 39, 561)]
    {
        solver.options.engine = engine;
        assert_eq!(solver.solve(&Puzzle::all_lit(side, side)?)?.presses(), Some(fewest));
    }
    Ok(())
}

/// The figures are those of the command, so a seed means the same on a 32-bit target.
fn a_seeded_level_is_made_and_won(solver: &mut Solver) -> Result<(), Error> {
    let mut request = Request::default();
    (request.par, request.seed) = (Some(15), 1);
    let like = Puzzle::dark(&Rules::default(), 5, 5)?;
    let mut level = generate(&like, &request, &solver.options)?.remove(0);
    assert_eq!(level.to_string(), "BBBWB\nWBBWW\nWBBBW\nBWBBB\nBBBWB\n");
    while let Hint::Press { row, col, .. } = solver.hint(&level)? {
        level.press(row, col)?;
    }
    assert!(level.is_won());
    assert_eq!(analyze(&like, &solver.options)?.map(|facts| facts.nullity()), Some(2));
    Ok(())
}

fn the_time_limit_stops_both_engines(solver: &mut Solver) -> Result<(), Error> {
    solver.options.time_limit = Some(Duration::from_millis(300));
    for (engine, side) in [(Engine::Sat, 61), (Engine::Algebra, 159)] {
        solver.options.engine = engine;
        assert_eq!(solver.solve(&Puzzle::all_lit(side, side)?)?.status(), Status::Stopped);
    }
    Ok(())
}

fn main() {
    let mut solver = Solver::default();
    both_engines_solve(&mut solver).unwrap();
    a_seeded_level_is_made_and_won(&mut solver).unwrap();
    the_time_limit_stops_both_engines(&mut solver).unwrap();
}
