//! What release 0.1.0 promised: how its commands answer, and every `pub` item of its library.
//!
//! Invariant: `tests/release/` was recorded from that release's binary, and is never recorded
//! again. A failure here is a broken promise, not a stale snapshot.

use std::io::Read;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::time::Duration;

use itertools::Itertools;
use lightsout::{Answer, Cancel, Engine, Error, Options, Puzzle, ReadError, Status, solve};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::run::{command, feed};

#[derive(Deserialize)]
struct Recording {
    args: Vec<String>,
    input: String,
    status: i32,
    promise: Promised,
    output: String,
}

/// How much of the output may never change.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Promised {
    Bytes,
    /// Fields may be added, and an error may be reworded.
    Json,
    /// As `Json`, but without the figures of a run.
    Comparison,
    /// Every line but the comments.
    Formula,
    /// Pictures, help, timings and arbitrary solutions: only the exit status.
    Status,
}

impl Promised {
    fn is_kept(self, then: &str, now: &str) -> bool {
        match self {
            Self::Bytes => then == now,
            Self::Json => has_fields(then, now, &["error"]),
            Self::Comparison => has_fields(then, now, &["seconds", "vars", "clauses", "calls"]),
            Self::Formula => {
                without_comments(then).flat_map(as_inequalities).eq(without_comments(now))
            }
            Self::Status => true,
        }
    }
}

fn without_comments(formula: &str) -> impl Iterator<Item = &str> {
    formula.lines().filter(|line| !line.starts_with(['c', '*']))
}

/// A pseudo-Boolean equation as its two halves, which say the same. Any other line as it is.
fn as_inequalities(line: &str) -> Vec<String> {
    let Some((left, right)) = line.trim_end_matches(" ;").split_once(" = ") else {
        return vec![line.into()];
    };
    let negate =
        |word: &str| word.parse().map_or(word.into(), |factor: i64| format!("{:+}", -factor));
    let opposite = format!(
        "{} >= {} ;",
        left.split(' ').map(negate).join(" "),
        -right.parse::<i64>().unwrap()
    );
    vec![format!("{left} >= {right} ;"), opposite]
}

/// Whether each object still has its fields, with the same values unless they `may_differ`.
fn has_fields(then: &str, now: &str, may_differ: &[&str]) -> bool {
    let objects = |text: &str| -> Vec<Map<String, Value>> {
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let (then, now) = (objects(then), objects(now));
    then.len() == now.len()
        && then.iter().zip(&now).all(|(then, now)| {
            then.iter().all(|(key, value)| {
                now.get(key).is_some_and(|now| now == value || may_differ.contains(&key.as_str()))
            })
        })
}

#[test]
fn every_recorded_command_still_answers_as_it_did() {
    let recordings = std::fs::read_to_string("tests/release/0.1.0.jsonl").unwrap();
    let broken = recordings.lines().filter_map(|line| {
        let Recording { args, input, status, promise, output } =
            serde_json::from_str(line).unwrap();
        let now = feed(command("").args(&args).current_dir("tests/release"), &input);
        (now.code != status || !promise.is_kept(&output, &now.stdout)).then(|| {
            format!(
                "{args:?} on {input:?}\nthen, {status}:\n{output}\nnow, {}:\n{}{}",
                now.code, now.stdout, now.stderr
            )
        })
    });
    let broken = broken.collect_vec();
    assert!(broken.is_empty(), "{} broken:\n{}", broken.len(), broken.iter().take(9).join("\n"));
    assert!(recordings.lines().count() > 900);
}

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
