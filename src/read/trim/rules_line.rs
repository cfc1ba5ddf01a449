//! A file's own rules: a comment such as `# rules: --wrap --states 3`, for the boards below it.
//!
//! Invariant: a comment that does not go on with an option stays a comment. One that does is
//! understood whole, or is an error.

use itertools::Itertools;

use crate::puzzle::{Goal, Puzzle, Rules, Shape};
use crate::read::GoalFiles;
use crate::read::lines::Line;
use crate::support::error::{Error, ReadError};
use crate::support::text::quoted;

const OPTIONS: &str = "--wrap, --shape, --pattern, --states, --symbols, --goal and --forbid";

/// Where the options start, if `text` is a line of rules.
#[inline]
pub(in crate::read) fn options_in(text: &[u8]) -> Option<usize> {
    let comment = text.trim_ascii_start().strip_prefix(b"#")?.trim_ascii_start();
    let rest = comment
        .get(6..)
        .filter(|_| comment[..6].eq_ignore_ascii_case(b"rules:"))?
        .trim_ascii_start();
    (rest.is_empty() || rest.starts_with(b"--")).then(|| text.len() - rest.len())
}

/// The rules that `line` sets.
pub(in crate::read) fn parse(
    line: Line,
    goal_files: Option<&GoalFiles>,
) -> Result<Rules, ReadError> {
    let from = options_in(line.text).unwrap_or(line.text.len());
    let not_text =
        |_| line.place(from).error("this is not text", "give a text file, saved as UTF-8");
    // A spreadsheet pads the line to the width of its sheet.
    let text = str::from_utf8(&line.text[from..]).map_err(not_text)?.trim_end_matches([',', ';']);
    let refuse = |word: &str, problem: String| {
        let at = word.as_ptr().addr() - line.text.as_ptr().addr();
        line.place(at)
            .error(problem, format!("a line of rules takes {OPTIONS}, as the command line does"))
    };
    let (mut rules, mut goal) = (Rules::default(), None);
    let mut words = text.split_whitespace();
    while let Some(word) = words.next() {
        let (option, attached) =
            word.split_once('=').map_or((word, None), |(option, value)| (option, Some(value)));
        let mut value = || {
            attached
                .or_else(|| words.next())
                .ok_or_else(|| refuse(word, format!("{} needs a value", quoted(option))))
        };
        let changed = match option {
            "--wrap" if attached.is_none() => Ok(rules.with_shape(Shape::Torus)),
            "--pattern" => rules.with_pattern(value()?),
            "--shape" => value()?.parse().map(|shape| rules.with_shape(shape)),
            "--symbols" => value()?.parse().and_then(|symbols| rules.with_parsed_symbols(symbols)),
            "--states" => rules.with_states(value()?.parse().unwrap_or(0)),
            "--forbid" => value()?.parse().map(|position| {
                rules.broken.push(position);
                rules
            }),
            "--goal" => {
                goal = Some(value()?);
                Ok(rules)
            }
            _ => return Err(refuse(word, format!("{} is no rule", quoted(word)))),
        };
        rules = changed.map_err(|error| refuse(word, format!("{option}: {error}")))?;
    }
    // A goal is written in the states that the whole line gives.
    if let Some(goal) = goal {
        let found = parse_goal(goal, &rules, goal_files);
        let first_line =
            |error: Error| error.to_string().lines().next().unwrap_or_default().to_owned();
        rules.goal =
            Some(found.map_err(|error| refuse(goal, format!("--goal: {}", first_line(error))))?);
    }
    Ok(rules)
}

/// A name, a file, a state, or the board itself as lists of states, with `null` for a hole.
fn parse_goal(goal: &str, rules: &Rules, goal_files: Option<&GoalFiles>) -> Result<Goal, Error> {
    if let Ok(rows) = serde_json::from_str::<Vec<Vec<Option<u8>>>>(goal) {
        let states = |row: Vec<Option<u8>>| {
            row.into_iter().map(|state| state.unwrap_or(Puzzle::HOLE)).collect_vec()
        };
        return Puzzle::from_cells(&rules.notation(), &rows.into_iter().map(states).collect_vec())
            .map(Goal::Board);
    }
    let in_file = || goal_files.and_then(|read| read(goal, rules));
    Goal::named(goal, rules)
        .map(Ok)
        .or_else(in_file)
        .unwrap_or_else(|| Ok(Goal::Symbol(goal.into())))
}
