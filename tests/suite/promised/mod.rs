//! What users are promised: stored files, the boards for a seed, formulas, commands and the API.
//!
//! `tests/promised/` holds what a release printed. A failure here is a broken promise,
//! and not a stale snapshot.

mod api;

use itertools::Itertools;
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

/// How much of the output is promised.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Promised {
    Bytes,
    /// Every line but a line of rules.
    Boards,
    /// Fields may be added, an error may be reworded, and a witness may be another.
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
            Self::Boards => {
                then.lines().eq(now.lines().filter(|line| !line.starts_with("# rules:")))
            }
            Self::Json => has_fields(then, now, &["error", "witness"]),
            Self::Comparison => {
                has_fields(then, now, &["seconds", "vars", "clauses", "calls", "conflicts"])
            }
            Self::Formula => without_comments(then).eq(without_comments(now)),
            Self::Status => true,
        }
    }
}

fn without_comments(formula: &str) -> impl Iterator<Item = &str> {
    formula.lines().filter(|line| !line.starts_with(['c', '*']))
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
fn every_stored_format_opens_whole() {
    assert_eq!(replay("stored"), 170);
}

#[test]
fn a_seed_gives_the_same_boards() {
    assert_eq!(replay("seeds"), 130);
}

#[test]
fn formulas_keep_their_variables_and_clauses() {
    assert_eq!(replay("formulas"), 15);
}

#[test]
fn documented_commands_answer_as_they_did() {
    assert_eq!(replay("commands"), 34);
}

/// Runs the commands of one record, and returns how many there were.
fn replay(record: &str) -> usize {
    let recordings = std::fs::read_to_string(format!("tests/promised/{record}.jsonl")).unwrap();
    let broken = recordings.lines().filter_map(|line| {
        let Recording { args, input, status, promise, output } =
            serde_json::from_str(line).unwrap();
        let now = feed(command("").args(&args).current_dir("tests/promised"), &input);
        (now.code != status || !promise.is_kept(&output, &now.stdout)).then(|| {
            format!(
                "{args:?} on {input:?}\nthen, {status}:\n{output}\nnow, {}:\n{}{}",
                now.code, now.stdout, now.stderr
            )
        })
    });
    let broken = broken.collect_vec();
    assert!(broken.is_empty(), "{} broken:\n{}", broken.len(), broken.iter().take(9).join("\n"));
    recordings.lines().count()
}
