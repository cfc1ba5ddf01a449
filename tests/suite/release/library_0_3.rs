//! Every `pub` item that release 0.3.0 added, with its signature and its meaning.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use lightsout::{
    Encoding, Entry, Error, Game, Hardest, InputFormat, Level, Limit, Mistake, Note, NoteKind,
    Only, Options, Puzzle, ReadOptions, Reader, Refusal, Request, Rules, SatStats, Solver, analyze,
    hardest, kernel, levels, solve,
};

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
        (",,\n,1,1\n,1,1", NoteKind::EmptyMargins(3usize, 3usize)),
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

/// Each variant is built, so that this compiles only while all keep their fields.
#[test]
fn refusals_and_limits_keep_their_fields() {
    let n = 1usize;
    for refusal in [
        Refusal::NotAllowed { row: n, col: n, is_lit: true },
        Refusal::OnlyDoesNotFit,
        Refusal::OrderMatters,
        Refusal::NotAGraph,
        Refusal::LightCount { found: n, vertices: n },
    ] {
        assert!(matches!(Error::from(refusal), Error::Refused(held) if held == refusal));
    }
    for limit in [Limit::OrderedLights { most: n }, Limit::MatrixEntries { most: n }] {
        assert!(matches!(Error::from(limit), Error::PastLimit(held) if held == limit));
    }
}

/// These hold when the test compiles.
const _: () = {
    const fn is_data<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn is_plain<T: Copy + Eq>() {}
    const fn is_key<T: Hash>() {}
    const fn is_text<T: Display + Eq>() {}
    const fn is_shareable<T: Debug + Send + Sync>() {}
    const fn is_source<T: Iterator<Item = Entry> + Send>() {}
    is_data::<(Game, Hardest, InputFormat, Level, Note, NoteKind, Only, ReadOptions, SatStats)>();
    is_plain::<(Game, InputFormat, NoteKind, Only)>();
    is_key::<NoteKind>();
    is_text::<Note>();
    is_shareable::<Entry>();
    is_source::<Reader>();
};
