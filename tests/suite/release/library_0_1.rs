//! Every `pub` item of release 0.1.0, with its signature and its meaning.

use std::io::Read;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::time::Duration;

use itertools::Itertools;
use lightsout::{Answer, Cancel, Engine, Error, Options, Puzzle, ReadError, Status, solve};

#[test]
fn every_public_item_keeps_its_signature_and_meaning() {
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

    let _: fn() -> ExitCode = lightsout::cli::main;
}

#[test]
fn errors_keep_their_variants() {
    let Err(Error::Read(mistake)) = "BWB\nB?B".parse::<Puzzle>() else { panic!("a read error") };
    assert_eq!((mistake.line(), mistake.column()), (Some(2usize), Some(2usize)));
    assert_eq!(Error::from(mistake.clone()).to_string(), mistake.to_string());
    assert!(matches!(Puzzle::all_lit(0, 5), Err(Error::Invalid(_))));
    assert!(matches!(Puzzle::all_lit(usize::MAX, 2), Err(Error::TooLarge(_))));
    let mut options = Options::default();
    options.engine = Engine::Sat;
    let large = Puzzle::all_lit(600, 600).unwrap();
    assert!(matches!(solve(&large, &options), Err(Error::TooLarge(_))));
    for variant in [Error::Invalid, Error::TooLarge, Error::Fault] {
        assert_eq!(variant(String::from("why")).to_string(), "why");
    }
}

/// These hold when the test compiles.
const _: () = {
    const fn is_data<T: std::fmt::Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn is_cloneable<T: Clone>() {}
    const fn is_plain_enum<T: Copy + Eq>() {}
    const fn is_error<T: std::error::Error + 'static>() {}
    is_data::<(Answer, Cancel, Engine, Error, Options, Puzzle, ReadError, Status)>();
    is_cloneable::<(Answer, Cancel, Options, Puzzle, ReadError)>();
    is_plain_enum::<(Engine, Status)>();
    is_error::<Error>();
    is_error::<ReadError>();
};
