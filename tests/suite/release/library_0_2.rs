//! Every `pub` item that release 0.2.0 added, with its signature and its meaning.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use lightsout::{
    Analysis, Button, Encoding, Error, Formula, Goal, Hint, Limit, Mistake, Options, Progress,
    Puzzle, Refusal, Request, Rules, Shape, Solver, Trial, analyze, generate, histogram,
};

#[test]
fn rules_are_built_and_read_back() -> Result<(), Error> {
    let rules: Rules = Rules::default()
        .with_states(3u8)?
        .with_symbols(["a", "b", "c"])?
        .with_pattern("x")?
        .with_shape(Shape::Torus)
        .with_goal(Goal::Symbol(String::from("b")))
        .with_broken_button(2usize, 2usize);
    let mut puzzle = Puzzle::dark(&rules, 3usize, 4usize)?;
    puzzle.press(1usize, 1usize)?;
    assert_eq!(puzzle.to_string(), "baaa\nabab\nabab\n");
    assert_eq!((puzzle.shape(), puzzle.pattern()), (Some(Shape::Torus), Some(String::from("x"))));
    assert_eq!((puzzle.states(), puzzle.cell(1, 1), puzzle.places_in(1)), (3u8, Some(1u8), 4usize));
    let symbols: &[String] = puzzle.symbols();
    assert_eq!(symbols, ["a", "b", "c"]);
    assert!(matches!(puzzle.goal(), Goal::State(1u8)));
    assert!(puzzle.can_press(1, 1) && !puzzle.can_press(2, 2) && !puzzle.is_won());

    let goals = [Goal::Off, Goal::On, Goal::Same, Goal::State(1), Goal::Board("WB".parse()?)];
    let is_won =
        |goal| Puzzle::from_text(&Rules::default().with_goal(goal), "WW").unwrap().is_won();
    assert_eq!(goals.map(is_won), [false, true, true, true, false]);

    use Shape::{Cube, Cylinder, Flat, Hex, Klein, Mobius, Projective, Torus};
    let shapes = [Flat, Cylinder, Mobius, Torus, Klein, Projective, Hex, Cube];
    let names = ["flat", "cylinder", "mobius", "torus", "klein", "projective", "hex", "cube"];
    assert_eq!((shapes.map(Shape::name), Shape::default()), (names, Flat));
    assert_eq!(names.map(|name| name.parse::<Shape>().unwrap()), shapes);
    Ok(())
}

#[test]
fn puzzles_are_built_and_solved() -> Result<(), Error> {
    let (rules, mut solver) = (Rules::default(), Solver::new(Options::default()));
    let holed = Puzzle::from_cells(&rules, &[[1, Puzzle::HOLE, 0]])?;
    assert_eq!((Puzzle::HOLE, holed.to_string().as_str()), (255u8, "W_B\n"));
    let path = Puzzle::from_graph(&rules, ["a", "b", "c"], [(1usize, 2usize), (2, 3)])?;
    let press = Hint::Press { row: 1usize, col: 2usize, remaining: 0u64, is_proven: true };
    assert_eq!((solver.hint(&path)?, path.button_name(2usize)), (press, Some("b")));
    assert_ne!(Hint::Won, Hint::Unknown);

    let button = Button::new("ring", [1usize, 2]).with_steps([-1i64, 2]).with_cost(5u32);
    let rings = Puzzle::from_wiring(&rules.with_states(6)?, &[2u8, 2], [button])?;
    let answer = solver.solve(&rings)?;
    assert_eq!((answer.cost(), answer.cost_lower_bound()), (Some(10u64), 10u64));

    let answer = Solver::default().solve(&"WB".parse()?)?;
    assert!(answer.witness_weights().eq([(1usize, 1usize, 1u8), (1, 2, 1)]));
    assert!(answer.fixes().eq([(1usize, 1usize, 1u8), (1, 2, 1)]));
    assert_eq!(solver.hint(&"WB".parse()?)?, Hint::Unsolvable);

    let mut last: Option<Progress> = None;
    solver.options = Options::default();
    solver.solve_with_progress(&Puzzle::all_lit(5, 5)?, |now| last = Some(now))?;
    assert_eq!(last.map(|now| (now.lower_bound, now.best)), Some((15u64, 15u64)));
    Ok(())
}

#[test]
fn levels_and_facts_are_the_same() -> Result<(), Error> {
    let (like, options, mut request) =
        (Puzzle::all_lit(5, 5)?, Options::default(), Request::default());
    assert_eq!(
        (request.par, request.count, request.seed, request.unique),
        (None::<u64>, 1usize, 0u64, false)
    );
    (request.par, request.seed) = (Some(15), 1);
    let levels: Vec<Puzzle> = generate(&like, &request, &options)?;
    assert_eq!(levels[0].to_string(), "BBBWB\nWBBWW\nWBBBW\nBWBBB\nBBBWB\n");

    let facts: Analysis = analyze(&like, &options)?.unwrap();
    assert_eq!((facts.rank(), facts.nullity()), (23usize, 2usize));
    assert_eq!(
        [facts.solvable_boards(), facts.solvable_one_in(), facts.solutions_per_board()],
        [Some(1u128 << 23), Some(4), Some(4)]
    );
    assert_eq!(histogram(&Puzzle::all_lit(2, 2)?, &options)?, Some(vec![1u64, 4, 6, 4, 1]));
    Ok(())
}

#[test]
fn encodings_come_from_outside() -> Result<(), Error> {
    fn parity(formula: &mut Formula<'_>, lits: &[i32]) {
        let [rest @ .., a, b] = lits else { return formula.clause(lits) };
        let sum: i32 = formula.fresh();
        for clause in [[-a, -b, -sum], [*a, *b, -sum], [*a, -b, sum], [-a, *b, sum]] {
            formula.clause(&clause);
        }
        parity(formula, &[rest, &[sum]].concat());
    }
    let gates = Encoding::parity("gates", parity);
    let name: &'static str = gates.name();
    assert_eq!((name, gates.verify()?), ("gates", true));
    let trial: Trial = gates.measure(&Puzzle::all_lit(3, 3)?, &Options::default())?.unwrap();
    let _: (u64, Option<u64>, Duration) = (trial.clauses, trial.conflicts, trial.time);
    assert_eq!(trial.presses, Some(5u64));
    let no_counter = |_: &mut Formula, _: &[i32], _: usize| Vec::<i32>::new();
    assert!(Encoding::counter("none", no_counter).verify().is_err());
    let released =
        ["direct", "chain", "tree", "totalizer", "sequential", "sorter", "adder", "modulo"];
    assert!(Encoding::built_in().map(|encoding| encoding.name()).take(8).eq(released));
    Ok(())
}

#[test]
fn mistakes_keep_their_kinds() {
    let kind = |rules: Rules, text| match Puzzle::from_text(&rules, text) {
        Err(Error::Read(error)) => error.mistake(),
        other => panic!("{other:?}"),
    };
    for (text, mistake) in [
        ("BWB\nB?B", Mistake::UnknownSymbol),
        ("010\n020", Mistake::StateTooHigh(2u8)),
        ("WBWBWBWBW", Mistake::NeedsSize(9usize)),
        ("WB\nBW\n\nWW\nBB", Mistake::SecondBoard),
        ("1 2\n2 3\n3 4", Mistake::EdgeList),
        ("WB\nW", Mistake::Other),
    ] {
        assert_eq!(kind(Rules::default(), text), mistake, "{text}");
    }
    assert_eq!(kind(Rules::default().with_states(3).unwrap(), "12\n31"), Mistake::CountsFromOne(3));
}

/// Each variant is built, so that this compiles only while all keep their fields.
#[test]
fn refusals_and_limits_keep_their_fields() {
    let (row, col, rows, cols, n) = (1usize, 1usize, 1usize, 1usize, 1usize);
    let refusals = [
        Refusal::NoSuchState { state: 2u8, states: 2u8 },
        Refusal::SymbolCount { symbols: 2u8, states: 3u8 },
        Refusal::NoSuchGoal,
        Refusal::RowLength { row, found: n, expected: n },
        Refusal::HexRow { row, found: n, above: n },
        Refusal::NetSize { rows, cols },
        Refusal::OutsideNet { row, col },
        Refusal::SizeIsSide,
        Refusal::PatternOnShape,
        Refusal::BadLight { button: n, light: n },
        Refusal::StepCount { button: n },
        Refusal::NoButton { row, col },
        Refusal::BrokenOffBoard { row, col, rows, cols },
        Refusal::NamedButtons,
        Refusal::OwnWiring,
        Refusal::OwnStates { states: 2u8 },
        Refusal::GoalSize { goal: (rows, cols), board: (rows, cols) },
        Refusal::GoalHole { row, col },
        Refusal::Costs,
        Refusal::ParTooHigh { most: 1u64 },
        Refusal::TooFewBoards { most: 1u64, is_exact: true, par: Some(1u64) },
    ];
    for refusal in refusals {
        assert!(matches!(Error::from(refusal), Error::Refused(held) if held == refusal));
    }
    let limits = [
        Limit::Cells { most: n },
        Limit::CellsOffPlainRules { most: n },
        Limit::Connections { most: n },
        Limit::DenseUnknowns { most: n },
        Limit::SatCells { most: n },
        Limit::SatClauses { most: 1u64 },
        Limit::SatUnaryCost { most: 1u64 },
        Limit::SatCoefficients { most: n },
        Limit::HistogramBoards { most: 1u64 },
        Limit::Levels { most: n },
    ];
    for limit in limits {
        assert!(matches!(Error::from(limit), Error::PastLimit(held) if held == limit));
    }
}

/// These hold when the test compiles.
const _: () = {
    const fn is_data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn is_plain<T: Copy + Eq>() {}
    const fn is_copy<T: Copy>() {}
    const fn is_shareable<T: Debug + Send + Sync>() {}
    const fn is_error<T: std::error::Error + 'static>() {}
    is_data::<(Analysis, Button, Encoding, Goal, Request, Rules, Trial)>();
    is_data::<(Hint, Limit, Mistake, Progress, Refusal, Shape)>();
    is_plain::<(Hint, Limit, Mistake, Progress, Refusal, Shape)>();
    is_copy::<(Encoding, Trial)>();
    is_shareable::<Solver>();
    is_error::<Limit>();
    is_error::<Refusal>();
};
