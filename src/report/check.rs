//! What `check` says about someone's moves.

use std::io::{self, Write};

use itertools::Itertools;

use super::board::{button_name, light_name};
use super::explain::CORNER;
use super::json::{encode, finish, write_cells, write_error, write_light_names, write_moves};
use super::{Label, describe_bounds};
use crate::puzzle::answer::Status;
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Digits, Numbered, Target};
use crate::support::choice::Choice;
use crate::support::text::counted;
use crate::tools::check::{Check, Judgement};

const MAX_LISTED: usize = 12;

pub(crate) type Format = Choice<Writers>;

type LineWriter = fn(&Numbered, &Check, Option<&str>, Label, &mut dyn Write) -> io::Result<()>;

pub(crate) struct Writers {
    pub single: fn(&Numbered, &Check, &mut dyn Write) -> io::Result<()>,
    /// Writes one line of a batch, with the reason if the moves could not be read.
    pub line: LineWriter,
    /// Writes the line for a puzzle that could not be read or solved, given the reason and its line
    /// number.
    pub missing: fn(Label, &str, Option<usize>, &mut dyn Write) -> io::Result<()>,
}

pub(crate) static FORMATS: [Format; 2] = [
    Choice {
        name: "text",
        summary: "for people",
        value: Writers {
            single: text,
            line: text_line,
            missing: |label, _, _, out| writeln!(out, "{}: error", label.number.unwrap_or(1)),
        },
    },
    Choice {
        name: "json",
        summary: "one object on one line",
        value: Writers {
            single: |puzzle, check, out| json(puzzle, check, None, Label::default(), out),
            line: json,
            missing: write_error,
        },
    },
];

fn json(
    puzzle: &Numbered,
    check: &Check,
    error: Option<&str>,
    label: Label,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Check { moves, end, best, .. } = check;
    write!(
        out,
        r#"{{"schema":1,"wins":{},"minimal":{}"#,
        check.wins(),
        encode(&check.is_minimal())?
    )?;
    error.map_or(Ok(()), |error| write!(out, r#","error":{}"#, encode(error)?))?;
    check.illegal_move().map_or(Ok(()), |number| write!(out, r#","illegal_move":{number}"#))?;
    write!(out, r#","presses":{},"cost":{},"final":"#, moves.count, moves.cost)?;
    Drawing::lights(puzzle, &end.lights).write_json(out)?;
    write!(out, r#","wrong":"#)?;
    write_cells(puzzle, wrong_lights(puzzle, &end.lights).nonzero().map(|(light, _)| light), out)?;
    write!(
        out,
        r#","best":{{"status":"{}","presses":{}"#,
        best.status().name(),
        encode(&best.presses())?
    )?;
    write!(out, r#","cost":{},"lower_bound":{}}}"#, encode(&best.cost())?, best.lower_bound())?;
    write!(out, r#","moves":"#)?;
    match error {
        Some(_) => write!(out, "null")?,
        None => write_moves(puzzle, moves.buttons(), out)?,
    }
    write_light_names(puzzle, out)?;
    finish(label, out)
}

fn text_line(
    _: &Numbered,
    check: &Check,
    error: Option<&str>,
    label: Label,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "{}: ", label.number.unwrap_or(1))?;
    match (error, check.illegal_move()) {
        (Some(error), _) => return writeln!(out, "unreadable: {error}"),
        (_, Some(number)) => write!(out, "loses, move {number} is not allowed"),
        _ if check.wins() => write!(out, "wins in {}", counted(check.presses(), "press")),
        _ => write!(out, "loses after {}", counted(check.presses(), "press")),
    }?;
    match (check.best.status(), check.best.presses()) {
        _ if check.judgement == Judgement::Best => writeln!(out, ", minimal"),
        (Status::Optimal, Some(best)) => writeln!(out, ", best {best}"),
        (Status::Unsolvable, _) => writeln!(out, ", no solution"),
        _ => writeln!(out, ", best unknown"),
    }
}

/// How far each light is from the nearest winning board.
fn wrong_lights(puzzle: &Numbered, end: &Digits) -> Digits {
    let gaps = puzzle.targets().map(|target| puzzle.difference(end, &target));
    gaps.min_by_key(|gap| gap.nonzero().count()).expect("every goal has a target")
}

fn text(puzzle: &Numbered, check: &Check, out: &mut dyn Write) -> io::Result<()> {
    let has_costs = puzzle.wiring.has_costs();
    let length = |count: u64, cost: u64| {
        counted(count, "press")
            + &if has_costs { format!(" at a cost of {cost}") } else { String::new() }
    };
    let played = length(check.moves.count, check.moves.cost);
    if let Some(allowed) = check.allowed {
        let button = check.moves.buttons().nth(allowed).unwrap_or_default();
        let [found, needed] =
            if check.end.lights.get(button) == 1 { ["lit", "dark"] } else { ["dark", "lit"] };
        let (number, name) = (allowed + 1, button_name(puzzle, button));
        writeln!(
            out,
            "The moves do not win. Move {number} is not allowed: {name} is {found}, and must be {needed}.\n"
        )?;
        Drawing::lights(puzzle, &check.end.lights).write(out)?;
        writeln!(out)?;
    } else if check.judgement == Judgement::Loses {
        write_leftovers(puzzle, check, &played, out)?;
    } else {
        writeln!(out, "The moves win, in {played}.")?;
    }
    match (check.best.status(), check.best.solution()) {
        (Status::Unsolvable, _) => writeln!(
            out,
            "No moves can win: the board has no solution. `lightsout solve` says why."
        ),
        (Status::Optimal, Some(best)) => {
            let remark = match check.judgement {
                Judgement::Best => ", so these cannot be beaten".into(),
                Judgement::Longer if best.cost < check.moves.cost => {
                    format!(
                        ": {} {}",
                        check.moves.cost - best.cost,
                        if has_costs { "cheaper" } else { "fewer" }
                    )
                }
                Judgement::Longer => format!(": {} fewer", check.moves.count - best.count),
                _ => String::new(),
            };
            writeln!(out, "The best solution takes {}{remark}.", length(best.count, best.cost))
        }
        _ => writeln!(
            out,
            "The search for the best solution stopped: {}.",
            describe_bounds(puzzle, &check.best)
        ),
    }
}

fn write_leftovers(
    puzzle: &Numbered,
    check: &Check,
    played: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let wrong = wrong_lights(puzzle, &check.end.lights);
    let (count, is_named) = (wrong.nonzero().count(), puzzle.wiring.named_buttons().is_some());
    let name = |(light, _)| light_name(puzzle, light);
    let listed = wrong
        .nonzero()
        .take(MAX_LISTED)
        .map(name)
        .chain((count > MAX_LISTED).then(|| "…".into()))
        .join("  ");
    let state = if matches!(puzzle.target, Target::All(0)) { "lit" } else { "wrong" };
    let (cells, verb) = (
        counted(count, if is_named { "light" } else { "cell" }),
        if count == 1 { "stays" } else { "stay" },
    );
    writeln!(out, "The moves do not win. After {played}, {cells} {verb} {state}:\n  {listed}\n")?;
    let drawing = Drawing::lights(puzzle, &check.end.lights);
    if puzzle.size.rows <= CORNER.rows && puzzle.size.cols <= 2 * CORNER.cols {
        drawing.write(out)?
    } else {
        drawing.write_spaced(CORNER, out)?
    }
    writeln!(out)
}
