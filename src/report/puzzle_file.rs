//! A puzzle as a file: clean rows under a line of rules, TOML for its own wiring, or a level's JSON.
//!
//! What is written reads back, with no option, as the same puzzle.

use std::io::{self, Write};

use itertools::Itertools;

use super::json::encode;
use super::levels;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Button, Digits, Puzzle, Reach, Rules, Target};
use crate::read::{ReadOptions, Reader};
use crate::support::text::printable;

pub(crate) fn write_alone(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    match puzzle.wiring.light_names() {
        _ if levels::fits_board_file(puzzle) => {
            Batch { options: None, is_alone: true }.write(puzzle, None, out)
        }
        [] => write_toml(puzzle, out),
        // In TOML a name is a key, and a symbol would take the word `same` from the goal.
        names
            if names.iter().all_unique()
                && !puzzle.symbols().iter().any(|it| it.eq_ignore_ascii_case("same")) =>
        {
            write_with_names(puzzle, names, out)
        }
        _ => levels::write_puzzle(puzzle, out),
    }
}

pub(crate) fn write_rules_line(options: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", format!("# rules: {options}").trim_end())
}

/// What has been written of a file of several puzzles.
#[derive(Default)]
pub(crate) struct Batch {
    /// The rule options that are in force, or `None` before the first puzzle.
    options: Option<String>,
    is_alone: bool,
}

impl Batch {
    /// Writes the next puzzle, with any `title` as a comment.
    pub fn write(
        &mut self,
        puzzle: &Puzzle,
        title: Option<&str>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let is_first = self.options.is_none();
        write!(out, "{}", if is_first { "" } else { "\n" })?;
        title.map_or(Ok(()), |title| writeln!(out, "# {}", printable(title)))?;
        // With more boards below it, a lone number at the top would count them.
        let may_count = is_first
            && !self.is_alone
            && puzzle.size.rows == 1
            && puzzle.to_string().trim().parse::<u32>().is_ok_and(|count| count > 0);
        let (in_force, options) = (self.options.get_or_insert_default(), puzzle.options());
        let mut size_lines =
            [String::new(), format!("{}\n", puzzle.size)].into_iter().skip(may_count.into());
        let Some(size_line) = size_lines.find(|line| reads_back(puzzle, &options, line)) else {
            return levels::write_puzzle(puzzle, out);
        };
        if *in_force != options {
            write_rules_line(&options, out)?;
            *in_force = options;
        }
        write!(out, "{size_line}")?;
        Drawing::lights(puzzle, &puzzle.lights).write(out)
    }
}

/// Whether a puzzle's rows would be read as that puzzle, without a note. Narrow rows of digits may look
/// like a size, and the user's symbols like anything.
fn reads_back(puzzle: &Puzzle, options: &str, size_line: &str) -> bool {
    let is_same = || {
        let mut text = format!("# rules: {options}\n{size_line}").into_bytes();
        Drawing::lights(puzzle, &puzzle.lights).write(&mut text).ok()?;
        let text = str::from_utf8(&text).ok()?;
        let read = || Reader::from_text(text, &Rules::default(), &ReadOptions::default());
        let same = [read().only(), read().exactly_one().ok()?].into_iter().all(|entry| {
            entry.notes.is_empty()
                && entry.puzzle.is_ok_and(|read| {
                    (read.size, &read.lights, &read.wiring)
                        == (puzzle.size, &puzzle.lights, &puzzle.wiring)
                })
        });
        Some(same)
    };
    let is_in_letters = puzzle.states == 2 && puzzle.symbols.is_none() && puzzle.size.rows > 1;
    levels::fits_board_file(puzzle) && (is_in_letters || is_same() == Some(true))
}

fn write_toml(puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    let (size, named) = (puzzle.size, puzzle.wiring.named_buttons());
    let others = Puzzle { target: Target::All(0), states: 2, ..puzzle.clone() }.options();
    if !others.is_empty() {
        write_rules_line(&others, out)?;
    }
    let states = |states: &Digits| {
        let rows = (0..size.rows)
            .map(|row| (0..size.cols).map(|col| states.get(row * size.cols + col)).join(", "))
            .join("], [");
        if named.is_some() { format!("[{rows}]") } else { format!("[[{rows}]]") }
    };
    writeln!(out, "states = {}\nlights = {}", puzzle.states, states(&puzzle.lights))?;
    match &puzzle.target {
        Target::All(0) => {}
        Target::All(state) => writeln!(out, "goal = {state}")?,
        Target::Same => writeln!(out, r#"goal = "same""#)?,
        Target::Exactly(goal) => writeln!(out, "goal = {}", states(goal))?,
    }
    writeln!(out, "\n[buttons]")?;
    if let Some(Reach::PerCell(lists)) = puzzle.wiring.kind() {
        for (button, lights) in lists.iter().enumerate() {
            let places =
                lights.iter().map(|&light| format!("[{}]", size.position(light))).join(", ");
            writeln!(out, r#""{}" = [{places}]"#, size.position(button))?;
        }
    }
    let number = |light: usize| Ok((light + 1).to_string());
    named.unwrap_or_default().iter().try_for_each(|button| write_button(button, number, "", out))
}

/// Writes one button as TOML. `more` is any further keys, each after a comma.
fn write_button(
    Button { name, lights, steps, cost }: &Button,
    spell: impl Fn(usize) -> io::Result<String>,
    more: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let lights: Vec<_> = lights.iter().map(|&light| spell(light)).try_collect()?;
    let (name, lights) = (encode(name)?, lights.join(", "));
    let steps = if steps.is_empty() { String::new() } else { format!(", steps = {steps:?}") };
    match (cost, &*steps, more) {
        (1, "", "") => writeln!(out, "{name} = [{lights}]"),
        _ => writeln!(out, "{name} = {{ lights = [{lights}]{steps}, cost = {cost}{more} }}"),
    }
}

/// Writes a puzzle as TOML, with the lights by their `names` and the states by any symbols.
fn write_with_names(puzzle: &Puzzle, names: &[String], out: &mut dyn Write) -> io::Result<()> {
    if let Some(only) = puzzle.only {
        write_rules_line(&format!("--only {}", only.name()), out)?;
    }
    let spell =
        |state: u8| puzzle.symbols().get(usize::from(state)).map_or(Ok(state.to_string()), encode);
    let table = |states: &Digits, out: &mut dyn Write| {
        names
            .iter()
            .zip(states.iter())
            .try_for_each(|(name, state)| writeln!(out, "{} = {}", encode(name)?, spell(state)?))
    };
    match puzzle.symbols() {
        [] => writeln!(out, "states = {}", puzzle.states)?,
        symbols => writeln!(out, "symbols = {}", encode(symbols)?)?,
    }
    match &puzzle.target {
        Target::All(0) => {}
        Target::All(state) => writeln!(out, "goal = {}", spell(*state)?)?,
        Target::Same => writeln!(out, r#"goal = "same""#)?,
        Target::Exactly(goal) => writeln!(out, "\n[goal]").and_then(|()| table(goal, out))?,
    }
    writeln!(out, "\n[lights]")?;
    table(&puzzle.lights, out)?;
    writeln!(out, "\n[buttons]")?;
    let mut buttons = puzzle.wiring.named_buttons().unwrap_or_default().iter().peekable();
    while let Some(button) = buttons.next() {
        let mut back = button.back();
        back.reduce_steps(puzzle.states);
        let more = buttons.next_if(|next| **next == back).map_or("", |_| ", both_ways = true");
        write_button(button, |light| encode(&names[light]), more, out)?;
    }
    Ok(())
}
