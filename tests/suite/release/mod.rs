//! What each release promised: how its commands answer, and every `pub` item of its library.
//!
//! Invariant: `tests/release/` was recorded from the releases' own binaries, and is never recorded
//! again. A failure here is a broken promise, not a stale snapshot.

mod library_0_1;
mod library_0_2;
mod library_0_3;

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
            Self::Comparison => {
                has_fields(then, now, &["seconds", "vars", "clauses", "calls", "conflicts"])
            }
            Self::Formula => without_comments(then)
                .flat_map(as_inequalities)
                .eq(without_comments(now).flat_map(as_inequalities)),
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
fn every_command_recorded_from_0_1_0_still_answers_as_it_did() {
    assert_eq!(replay("0.1.0"), 963);
}

#[test]
fn every_command_recorded_from_0_2_0_still_answers_as_it_did() {
    assert_eq!(replay("0.2.0"), 318);
}

#[test]
fn every_command_recorded_from_0_3_0_still_answers_as_it_did() {
    assert_eq!(replay("0.3.0"), 321);
}

/// Runs the commands recorded from a release, and returns how many there were.
fn replay(release: &str) -> usize {
    let recordings = std::fs::read_to_string(format!("tests/release/{release}.jsonl")).unwrap();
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
    recordings.lines().count()
}
