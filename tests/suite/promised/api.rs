//! The documented items of the library, each with its signature and its meaning.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use itertools::Itertools;
use lightsout::*;

#[test]
fn a_board_is_read_and_solved() {
    let mut options = Options::default();
    assert_eq!(
        (options.engine, options.any, options.time_limit, options.threads),
        (Engine::Auto, false, Some(Duration::from_secs(60)), None::<NonZeroUsize>)
    );
    let puzzle: Puzzle = "WBW\nBBB\nWBW".parse().unwrap();
    for engine in [Engine::default(), Engine::Sat, Engine::Algebra] {
        options.engine = engine;
        let answer: Answer = solve(&puzzle, &options).unwrap();
        assert_eq!((answer.status(), answer.presses()), (Status::Optimal, Some(4u64)));
        assert_eq!(answer.lower_bound(), 4u64);
        assert_eq!(answer.moves().collect_vec(), [(1usize, 1usize), (1, 3), (3, 1), (3, 3)]);
    }

    let pair = Puzzle::read(b"W".chain(&b"B"[..])).unwrap();
    assert_eq!((pair.rows(), pair.cols()), (1usize, 2usize));
    let answer = solve(&pair, &options).unwrap();
    assert_eq!(answer.status(), Status::Unsolvable);
    assert_eq!(answer.witness().collect_vec(), [(1usize, 1usize), (1, 2)]);

    options.any = true;
    assert_eq!(solve(&puzzle, &options).unwrap().status(), Status::Solved);
    (options.any, options.cancel) = (false, Cancel::default());
    options.cancel.clone().cancel();
    let large = Puzzle::all_lit(159, 159).unwrap();
    assert_eq!(solve(&large, &options).unwrap().status(), Status::Stopped);
}

#[test]
fn errors_keep_their_variants() {
    let Err(Error::Read(mistake)) = "BWB\nB?B".parse::<Puzzle>() else { panic!("a read error") };
    assert_eq!((mistake.line(), mistake.column()), (Some(2usize), Some(2usize)));
    assert_eq!(Error::from(mistake.clone()).to_string(), mistake.to_string());
    assert!(matches!(Puzzle::all_lit(0, 5), Err(Error::Invalid(_))));
    assert!(matches!(Puzzle::all_lit(usize::MAX, 2), Err(Error::PastLimit(Limit::Cells { .. }))));
    let mut options = Options::default();
    options.engine = Engine::Sat;
    let large = Puzzle::all_lit(600, 600).unwrap();
    assert!(matches!(solve(&large, &options), Err(Error::PastLimit(Limit::SatCells { .. }))));
    for variant in [Error::Invalid, Error::Fault] {
        assert_eq!(variant(String::from("why")).to_string(), "why");
    }
}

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
        (",,\n,1,1\n,1,1", Mistake::UnclearSize(3usize, 3usize)),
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
        Refusal::NotAllowed { row, col, is_lit: true },
        Refusal::OnlyDoesNotFit,
        Refusal::OrderMatters,
        Refusal::NotAGraph,
        Refusal::LightCount { found: n, vertices: n },
        Refusal::AlwaysTies { par: 1u64 },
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
        Limit::OrderedLights { most: n },
        Limit::MatrixEntries { most: n },
    ];
    for limit in limits {
        assert!(matches!(Error::from(limit), Error::PastLimit(held) if held == limit));
    }
}

#[test]
fn games_and_rules_of_order_are_known_by_name() -> Result<(), Error> {
    let Game { name, title, size, options, .. } = "mini".parse()?;
    let facts: (&'static str, &'static str, (usize, usize), &'static str) =
        (name, title, size, options);
    assert_eq!(facts, ("mini", "Mini Lights Out", (4, 4), "--shape torus"));
    let all: &'static [Game] = Game::ALL;
    assert_eq!((all[0].name, all[11].name), ("classic", "hexagon-arrows"));

    let orders = [Only::Lit, Only::Dark, Only::LitThenDark, Only::DarkThenLit];
    let names = ["lit", "dark", "lit,dark", "dark,lit"];
    assert_eq!(orders.map(Only::name), names);
    assert_eq!(names.map(|name| name.parse::<Only>().unwrap()), orders);
    let rules = Rules::from_options([("wrap", ""), ("goal", "on")])?.with_only(Only::LitThenDark);
    let mut puzzle = Puzzle::from_text(&rules, "WB/BB")?;
    puzzle.press(1, 1)?;
    assert_eq!(puzzle.only(), Some(Only::DarkThenLit));
    let json =
        r#"{"schema":1,"board":["BW","WB"],"rules":"--shape torus --goal 1 --only dark,lit"}"#;
    assert_eq!(puzzle.to_json(), json);
    Ok(())
}

#[test]
fn a_reader_gives_entries_with_notes() -> Result<(), Error> {
    let (rules, mut options) = (Rules::default(), ReadOptions::default());
    let mut reader: Reader<'_> = Reader::new(&b"Level 2\nWW\nWB\n\nThe end"[..], &rules, &options);
    let entry: Entry = reader.next().unwrap();
    let summary: Option<String> = entry.summary();
    let Entry { puzzle, title, line, notes, .. } = entry;
    assert_eq!((puzzle?.rows(), title, line), (2, Some(String::from("Level 2")), 2usize));
    assert_eq!((notes[0].kind, notes[0].line), (NoteKind::LeftOut, Some(1usize)));
    assert!(summary.unwrap().contains(&notes[0].to_string()) && reader.next().is_none());
    let closing: &[Note] = reader.closing_notes();
    assert_eq!(closing[0].line, Some(5));

    let read = |text: &str, options: &ReadOptions| {
        Reader::new(text.as_bytes(), &rules, options).only().puzzle.map(|it| it.to_string())
    };
    (options.on, options.off) = (Some(String::from("a")), Some(String::from("b")));
    (options.field, options.size) = (Some(String::from("start")), Some((2usize, 2usize)));
    assert_eq!(read(r#"{"start": "abba"}"#, &options)?, "WB\nBW\n");
    (options.format, options.counts_from_zero) = (Some(InputFormat::Cells), true);
    assert_eq!(read("(0, 1)", &options)?, "BW\nBB\n");

    use InputFormat::{Adjacency, Cells, Dimacs, Edges, Graph6, Sparse6};
    let names = ["edges", "dimacs", "graph6", "cells", "adjacency", "sparse6"];
    let formats = names.map(|name| name.parse::<InputFormat>().unwrap());
    assert_eq!(formats, [Edges, Dimacs, Graph6, Cells, Adjacency, Sparse6]);
    Ok(())
}

#[test]
fn notes_and_mistakes_keep_their_kinds() {
    let read = |text: &str, options: &ReadOptions| {
        Reader::new(text.as_bytes(), &Rules::default(), options).only()
    };
    let mut options = ReadOptions::default();
    for (text, kind) in [
        ("+--+\n|WB|\n|BW|\n+--+", NoteKind::Borders),
        ("A,B\n1,0\n0,1", NoteKind::Labels),
        (",0,1\n0,1,0\n1,0,1", NoteKind::LabelsFromZero),
        (r#"{"grid": [[1, 0]]}"#, NoteKind::Field),
        (r#"{"grid": [[1, 0]], "par": 3}"#, NoteKind::OtherFields),
        ("1,\n,1", NoteKind::EmptyCellsDark),
        ("WB\n# why\nBW", NoteKind::Doubt),
    ] {
        assert!(read(text, &options).notes.iter().any(|note| note.kind == kind), "{text}");
    }
    let mistake = |entry: Entry| match entry.puzzle {
        Err(Error::Read(error)) => error.mistake(),
        other => panic!("{other:?}"),
    };
    assert_eq!(mistake(read(r#"{"par": 3}"#, &options)), Mistake::NeedsField);
    options.field = Some("grid".into());
    assert_eq!(read("WB\nBW", &options).notes[0].kind, NoteKind::UnusedOption);
    (options.format, options.size) = (Some(InputFormat::Cells), Some((2, 2)));
    assert_eq!(mistake(read("0,1", &options)), Mistake::CountsFromZero);
}

#[test]
fn answers_have_counts_and_lists() -> Result<(), Error> {
    let (pair, mut solver) = (Puzzle::all_lit(1, 2)?, Solver::default());
    let answer = solver.solve_all(&pair, 100usize)?;
    assert!(answer.solutions().eq([vec![(1usize, 1usize)], vec![(1, 2)]]));
    assert!(answer.has_all_solutions() && !solver.solve_all(&pair, 1)?.has_all_solutions());
    assert_eq!(answer.counts(), Some(vec![1u32, 0]));
    assert_eq!(pair.matrix()?, vec![vec![1u8, 1], vec![1, 1]]);
    assert_eq!(kernel(&pair, &Options::default())?, Some(vec![vec![1u8, 1]]));
    let picture: String = pair.to_svg(Some(&answer))?;
    assert!(picture.starts_with("<svg"));

    solver.options.choose_sat("card", "ranked")?;
    solver.solve(&Puzzle::all_lit(4, 4)?)?;
    let stats: &SatStats = solver.sat_stats().unwrap();
    let setup: [&'static str; 4] = [stats.xor, stats.card, stats.search, stats.presolve];
    assert_eq!(setup, ["direct", "ranked", "descend", "off"]);
    assert!([stats.vars, stats.clauses, stats.calls].iter().all(|&count| count > 0u64));
    let _: (u64, Option<u64>) = (stats.tie_calls, SatStats::default().conflicts);
    assert_eq!(Encoding::built_in().nth(8).map(|encoding| encoding.name()), Some("ranked"));

    let reaches = [vec![1usize, 4], vec![2], vec![3], vec![4]];
    let wired = Puzzle::from_wired_cells(&Rules::default(), &[[1, 0], [0, 1]], reaches)?;
    assert_eq!(solve(&wired, &Options::default())?.presses(), Some(1));
    Ok(())
}

#[test]
fn packs_and_the_hardest_board_are_the_same() -> Result<(), Error> {
    let (like, options) = (Puzzle::all_lit(4, 4)?, Options::default());
    let mut request = Request::default();
    (request.par, request.highest_par, request.seed) = (Some(2), Some(3u64), 1);
    let torus = Puzzle::dark(&Rules::from_options([("wrap", "")])?, 4, 4)?;
    let pack: Vec<Level> = levels(&torus, &request, &options)?;
    let Level { number, puzzle, par, seed, .. } = &pack[1];
    assert_eq!((*number, *par, *seed), (2usize, Some(3u64), 1u64));
    assert_eq!(puzzle.to_string(), "WBWB\nBBWW\nBWBB\nWBBW\n");
    assert_eq!(pack[1].moves(), Some(vec![(2usize, 3usize), (3, 2), (4, 1)]));
    assert!(pack[1].to_json().starts_with(r#"{"schema":1,"level":2,"par":3,"seed":1,"board":"#));

    let Hardest { board, presses, bound, .. } = hardest(&like, &options)?.unwrap();
    assert_eq!((solve(&board, &options)?.presses(), presses, bound), (Some(7), 7u64, 7u64));
    let facts: String = analyze(&like, &options)?.unwrap().to_json(&like);
    assert!(facts.contains(r#""solvable_share":"1/16""#));
    Ok(())
}

#[test]
fn attempts_are_graded_and_boards_labelled() -> Result<(), Error> {
    let (puzzle, mut solver): (Puzzle, _) = ("WW\nWB".parse()?, Solver::default());
    for attempt in [Attempt::Places(&[(1, 1)]), Attempt::Text("1,1"), Attempt::TextFromZero("0,0")]
    {
        let verdict: Check = solver.check(&puzzle, attempt)?;
        assert_eq!(
            (verdict.wins(), verdict.is_minimal(), verdict.presses()),
            (true, Some(true), 1u64)
        );
    }
    let verdict = check(&puzzle, Attempt::Text("2,2"), &Options::default())?;
    assert_eq!((verdict.best().presses(), verdict.illegal_move()), (Some(1), None::<usize>));
    assert!(!verdict.final_board().is_won() && verdict.notes().is_empty());

    let mut labels = Labels::default();
    assert_eq!(solver.label(&Puzzle::all_lit(1, 2)?, &[1u8, 1], &mut labels)?, 1usize);
    let Labels { are_minima_only, presses, counts, shortest, best_moves, .. } = labels;
    assert_eq!((are_minima_only, presses, shortest), (false, vec![1i64], vec![2u64]));
    assert_eq!((counts, best_moves), (vec![1u8, 0], vec![true, true]));
    Ok(())
}

#[test]
fn rules_and_levels_are_values() -> Result<(), Error> {
    let fields =
        RuleFields::parse(r#"{"buttons": [{"name": "a", "lights": [1]}], "lightNames": ["x"]}"#)?;
    let puzzle = fields.apply(&[vec![Some(1u8)]])?;
    assert!(fields.has_buttons() && fields.unknown().next().is_none());
    assert_eq!((puzzle.cells(), puzzle.light_name(1)), (vec![vec![Some(1u8)]], Some("x")));
    let rules: Rules = RuleFields::of(&"# rules: --wrap\nWB".parse()?).to_rules()?;
    let torus = Reader::from_text("WB", &rules, &ReadOptions::default()).only().puzzle?;
    assert_eq!(torus.rule_options(), [("shape", String::from("torus"))]);
    assert_eq!(Level::new(puzzle, Some(&[(1usize, 1usize)]))?.par, Some(1));

    let mut request = Request::default();
    (request.pars, request.one_solution) = (vec![3u64, 1], true);
    let pack = levels(&Puzzle::all_lit(4, 4)?, &request, &Options::default())?;
    assert!(pack.iter().map(|level| level.par).eq([Some(3), Some(1)]));
    Ok(())
}

/// These hold when the test compiles.
const _: () = {
    const fn is_data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn is_plain<T: Copy + Eq>() {}
    const fn is_copy<T: Copy>() {}
    const fn is_key<T: Hash>() {}
    const fn is_text<T: Display + Eq>() {}
    const fn is_shareable<T: Debug + Send + Sync>() {}
    const fn is_source<T: Iterator<Item = Entry> + Send>() {}
    const fn is_error<T: std::error::Error + UnwindSafe + RefUnwindSafe + 'static>() {}
    is_data::<(Analysis, Answer, Button, Cancel, Check, Encoding, Engine, Game, Goal, Hardest)>();
    is_data::<(Hint, InputFormat, Labels, Level, Limit, Mistake, Note, NoteKind, Only, Options)>();
    is_data::<(Progress, Puzzle, ReadError, ReadOptions, Refusal, Request, RuleFields, Rules)>();
    is_data::<(SatStats, Shape, Status, Trial)>();
    is_plain::<(Engine, Game, Hint, InputFormat, Limit, Mistake, NoteKind, Only, Progress)>();
    is_plain::<(Refusal, Shape, Status)>();
    is_copy::<(Attempt, Encoding, Trial)>();
    is_key::<NoteKind>();
    is_text::<Note>();
    is_shareable::<(Entry, Error, Solver)>();
    is_source::<Reader>();
    is_error::<Error>();
    is_error::<Limit>();
    is_error::<ReadError>();
    is_error::<Refusal>();
};
