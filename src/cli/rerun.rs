//! What to do about a search that stopped: how long it needs, and the command that would finish it.

use std::time::Duration;

use itertools::Itertools;

use crate::support::forecast::Prediction;
use crate::support::text::{printable, rough_time};

/// No command is suggested that would take longer than a year.
const MAX_SECONDS: f64 = 3e7;
/// No checkpoint is suggested for a search that would take less than ten minutes.
const MIN_SAVED_SECONDS: f64 = 600.0;

/// A stopped search of one board.
pub(super) struct Unfinished {
    /// The search's forecast, or `None` if it has too little memory to be sure of an end.
    pub prediction: Option<Prediction>,
    pub elapsed: Duration,
    pub has_checkpoint: bool,
    /// Whether the board came from standard input, which the command line does not show.
    pub is_piped: bool,
}

impl Unfinished {
    /// What to try next, for a `help:` line.
    pub fn advice(&self) -> String {
        let Some(Prediction { seconds_left, can_be_saved, .. }) = self.prediction else {
            return "a proof needs more memory than the search has; --any gives a solution without one".into();
        };
        let is_resumed = self.has_checkpoint && can_be_saved;
        let seconds = seconds_left + if is_resumed { 0.0 } else { self.elapsed.as_secs_f64() };
        let time = rough_time(seconds);
        if seconds > MAX_SECONDS {
            return format!(
                "a proof would take about {time}; --any gives a solution without a search"
            );
        }
        let adds_checkpoint = can_be_saved && !self.has_checkpoint && seconds > MIN_SAVED_SECONDS;
        let arguments = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let input = if self.is_piped { ", with the same input," } else { "" };
        let how = if is_resumed { "resume, and finish" } else { "finish" };
        format!(
            "this{input} would {how} in about {time}:\n  {}",
            without_limit(arguments, adds_checkpoint)
        )
    }
}

/// The command with no time limit and no shard, quoted for a shell.
fn without_limit(mut arguments: impl Iterator<Item = String>, adds_checkpoint: bool) -> String {
    let (mut options, mut after_dashes) = (Vec::new(), Vec::new());
    while let Some(word) = arguments.next() {
        match word.split_once('=').map_or((&*word, false), |(name, _)| (name, true)) {
            ("--", false) => after_dashes.extend(std::iter::once(word).chain(&mut arguments)),
            ("--time-limit" | "--shard", true) => {}
            ("--time-limit" | "--shard", false) => _ = arguments.next(),
            _ => options.push(word),
        }
    }
    let added = ["--time-limit", "0", "--checkpoint", "checkpoint"];
    let added = added.into_iter().take(if adds_checkpoint { 4 } else { 2 });
    let words = options
        .iter()
        .map(String::as_str)
        .chain(added)
        .chain(after_dashes.iter().map(String::as_str));
    printable(&words.map(|word| shlex::try_quote(word).unwrap_or_default()).join(" ")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_loses_its_limit_and_its_shard_and_is_quoted() {
        let words = ["lightsout", "--time-limit", "5", "--shard=1/2", "--", "my board", "--shard"];
        assert_eq!(
            without_limit(words.into_iter().map(String::from), true),
            "lightsout --time-limit 0 --checkpoint checkpoint -- 'my board' --shard"
        );
    }
}
