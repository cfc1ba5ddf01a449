//! The library as a game uses it, against the brute-force model.

use itertools::{Itertools, iproduct};
use lightsout::{
    Button, Engine, Error, Goal, Hint, Limit, Options, Puzzle, Refusal, Request, Rules, Shape,
    Solver, generate, histogram,
};
use rand::RngExt;
use serde_json::json;

use crate::model::{Model, random};
use crate::run::Scratch;

fn wired(model: &Model) -> Puzzle {
    let states = |board: &[Option<u8>]| board.iter().flatten().copied().collect_vec();
    let rules = Rules::default().with_states(model.states).unwrap();
    let goal = match &model.targets[..] {
        [only] => Goal::Board(Puzzle::from_cells(&rules, &[states(only)]).unwrap()),
        _ => Goal::Same,
    };
    let buttons = model.buttons.iter().map(|button| {
        Button::new(button.label.as_str().unwrap(), button.lights.iter().map(|light| light + 1))
            .with_cost(button.cost as u32)
    });
    Puzzle::from_wiring(&rules.with_goal(goal), &states(&model.lights), buttons).unwrap()
}

#[test]
fn one_solver_gives_the_best_moves_for_any_wiring_and_its_hints_win() {
    let (mut random, scratch, mut solver) = (random(11), Scratch::new(), Solver::default());
    for _ in 0..300 {
        let model = Model::random_wired(&mut random, &scratch);
        let mut puzzle = wired(&model);
        let answer = solver.solve(&puzzle).unwrap();
        let names = answer.moves().map(|(_, col)| puzzle.button_name(col)).collect_vec();
        let found = answer.cost().zip(answer.presses()).map(|(cost, n)| (cost, n, json!(names)));
        assert_eq!(found, model.best(), "{model:?}");
        for left in (0..answer.presses().unwrap_or(0)).rev() {
            let Hint::Press { row, col, remaining, is_proven: true } =
                solver.hint(&puzzle).unwrap()
            else {
                panic!("no hint for {model:?}")
            };
            assert_eq!(remaining, left);
            puzzle.press(row, col).unwrap();
        }
        let end = if found.is_some() { Hint::Won } else { Hint::Unsolvable };
        assert_eq!((solver.hint(&puzzle).unwrap(), puzzle.is_won()), (end, found.is_some()));
    }
}

#[test]
fn a_three_colour_position_of_zeros_and_ones_keeps_its_three_colours() {
    let three = Rules::default().with_states(3).unwrap();
    let presses = |rules| Solver::default().solve(&Puzzle::from_text(rules, "1").unwrap());
    assert_eq!(presses(&three).unwrap().presses(), Some(2));
    assert_eq!(presses(&Rules::default()).unwrap().presses(), Some(1));
}

#[test]
fn fixes_are_exactly_the_cells_whose_change_makes_a_board_solvable() {
    let (mut random, mut solver, mut mended) = (random(12), Solver::default(), 0);
    for (states, _) in iproduct!([2, 3, 4, 6], 0..10) {
        let rules = Rules::default().with_states(states).unwrap();
        let cells = [(); 2].map(|()| [(); 3].map(|()| random.random_range(0..states)));
        let mut answer =
            |cells: &[[u8; 3]]| solver.solve(&Puzzle::from_cells(&rules, cells).unwrap()).unwrap();
        let stuck = answer(&cells);
        let fixes = iproduct!(1..=2, 1..=3, 1..states).filter(|&(row, col, steps)| {
            let mut cells = cells;
            cells[row - 1][col - 1] = (cells[row - 1][col - 1] + steps) % states;
            stuck.presses().is_none() && answer(&cells).presses().is_some()
        });
        let fixes = fixes.unique_by(|&(row, col, _)| (row, col)).collect_vec();
        assert_eq!(stuck.fixes().collect_vec(), fixes);
        mended += fixes.len();
    }
    assert!(mended > 20);
}

#[test]
fn errors_are_data_and_name_no_option() {
    let (plain, options) = (Rules::default(), Options::default());
    let lever = |rules: &Rules, light| {
        Puzzle::from_wiring(rules, &[1], [Button::new("a", [light]).with_cost(2)])
    };
    let dark = |rules: Rules| Puzzle::dark(&rules, 2, 2).map(drop);
    let mut too_hard = Request::default();
    too_hard.par = Some(5);
    let refusals = [
        (
            Puzzle::from_cells(&plain, &[&[0, 1][..], &[0]]).map(drop),
            Refusal::RowLength { row: 2, found: 1, expected: 2 },
        ),
        (lever(&plain, 0).map(drop), Refusal::BadLight { button: 1, light: 0 }),
        (lever(&plain, 2).map(drop), Refusal::BadLight { button: 1, light: 2 }),
        (lever(&plain.clone().with_shape(Shape::Torus), 1).map(drop), Refusal::OwnWiring),
        (lever(&plain.clone().with_broken_button(1, 1), 1).map(drop), Refusal::NamedButtons),
        (lever(&plain, 1).unwrap().press(2, 1), Refusal::NoButton { row: 2, col: 1 }),
        (histogram(&lever(&plain, 1).unwrap(), &options).map(drop), Refusal::Costs),
        (
            dark(plain.clone().with_goal(Goal::State(2))),
            Refusal::NoSuchState { state: 2, states: 2 },
        ),
        (
            dark(plain.clone().with_broken_button(0, 1)),
            Refusal::BrokenOffBoard { row: 0, col: 1, rows: 2, cols: 2 },
        ),
        (
            generate(&"BB/BB".parse().unwrap(), &too_hard, &options).map(drop),
            Refusal::ParTooHigh { most: 4 },
        ),
    ];
    for (outcome, expected) in refusals {
        assert!(matches!(outcome, Err(Error::Refused(found)) if found == expected), "{outcome:?}");
        assert!(!expected.to_string().contains("--"));
    }
    let mut solver = Solver::default();
    solver.options.engine = Engine::Sat;
    let error = solver.solve(&Puzzle::all_lit(600, 600).unwrap()).unwrap_err();
    assert!(matches!(error, Error::PastLimit(Limit::SatCells { .. })));
}

#[test]
fn progress_only_ever_narrows_around_the_minimum() {
    for (engine, side, fewest) in [(Engine::Sat, 16, 104), (Engine::Algebra, 61, 1629)] {
        let (mut solver, mut seen) = (Solver::default(), Vec::new());
        solver.options.engine = engine;
        let lit = Puzzle::all_lit(side, side).unwrap();
        solver.solve_with_progress(&lit, |now| seen.push(now.lower_bound..=now.best)).unwrap();
        assert!(seen.len() > 1 && seen.iter().all(|bounds| bounds.contains(&fewest)), "{seen:?}");
        assert!(seen.is_sorted_by(|a, b| a != b && a.start() <= b.start() && a.end() >= b.end()));
    }
}
