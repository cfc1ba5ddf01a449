//! The `svg` format: the board, with the presses or the witness marked.
//!
//! Invariant: nothing is told by hue alone. States differ in brightness or symbol, and marks in
//! shape.

mod cells;
mod layout;

use std::io::{self, Write};

use itertools::Itertools;

use self::layout::Layout;
use super::{Report, svg};
use crate::puzzle::Digits;
use crate::puzzle::answer::Status;
use crate::support::text::counted;

const MARGIN: usize = 16;
const LINE: usize = 20;
/// Room for the row and column numbers.
const RULER: usize = 22;

/// The cells to mark, each with a number.
#[derive(Clone, Copy)]
enum Marks<'a> {
    Presses(&'a Digits),
    Witness(&'a Digits),
}

impl<'a> Marks<'a> {
    fn values(self) -> &'a Digits {
        let (Self::Presses(values) | Self::Witness(values)) = self;
        values
    }
}

pub(super) fn write(
    report @ Report { puzzle, answer, label, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let layout = Layout::new(puzzle);
    let has_cells = puzzle.wiring.named_buttons().is_none() || puzzle.wiring.vertices().is_some();
    let presses = answer.solution.as_ref().filter(|_| has_cells);
    let witness = answer.obstruction.as_ref().map(|why| Marks::Witness(&why.witness));
    let marks = presses.map(|solution| Marks::Presses(&solution.presses)).or(witness);
    let ([width, height], is_detailed) = (layout.extent(), layout.is_detailed);
    let ruler = if is_detailed && !layout.has_captions { RULER } else { 0 };
    let heading = label
        .title
        .map(|title| title.chars().take(80).collect())
        .into_iter()
        .chain([verdict(report)])
        .collect_vec();
    let notes = notes(report, marks, is_detailed);
    let widest = heading
        .iter()
        .chain(&notes)
        .map(|line| svg::text_width(line))
        .fold(ruler + width, usize::max);
    let top = MARGIN + heading.len() * LINE + 4 + ruler;
    let bottom = top + height;
    svg::open(widest + 2 * MARGIN, bottom + notes.len() * LINE + MARGIN, &heading.join(": "), out)?;
    for (index, line) in heading.iter().enumerate() {
        svg::text(MARGIN, MARGIN + 12 + index * LINE, r#" font-weight="bold""#, line, out)?;
    }
    writeln!(out, r#"<g transform="translate({} {top})" text-anchor="middle">"#, MARGIN + ruler)?;
    if is_detailed {
        cells::draw(puzzle, &layout, marks, out)?
    } else {
        cells::draw_compact(puzzle, &layout, marks, out)?
    }
    writeln!(out, "</g>")?;
    for (index, line) in notes.iter().enumerate() {
        svg::text(MARGIN, bottom + (index + 1) * LINE, "", line, out)?;
    }
    svg::close(out)
}

fn verdict(Report { answer, puzzle, .. }: &Report) -> String {
    let Some(solution) = &answer.solution else {
        return if answer.status() == Status::Unsolvable {
            "No solution"
        } else {
            "Stopped before any solution"
        }
        .into();
    };
    let presses = counted(solution.count, "press");
    match answer.status() {
        Status::Optimal if puzzle.wiring.has_costs() => {
            format!("{presses}, at the least cost of {}", solution.cost)
        }
        Status::Optimal => format!("{presses}, the fewest possible"),
        Status::Stopped => format!("{presses}; at least {} needed", answer.lower_bound()),
        _ => presses,
    }
}

/// The legend, and the moves of a puzzle whose buttons have no cells.
fn notes(
    Report { puzzle, answer, .. }: &Report,
    marks: Option<Marks>,
    is_detailed: bool,
) -> Vec<String> {
    let is_binary = puzzle.states == 2;
    let legend: &[&str] = match (marks, is_detailed) {
        (Some(Marks::Presses(_)), true) if is_binary => {
            &["Bright cells are lit. Press the circles."]
        }
        (Some(Marks::Presses(_)), true) => {
            &["Each cell shows its state.", "Press each circle as often as it says."]
        }
        (Some(Marks::Presses(_)), false) if is_binary => &["Press the black cells."],
        (Some(Marks::Presses(_)), false) => {
            &["Press the shaded cells: the darker, the more often."]
        }
        (Some(Marks::Witness(_)), true) if is_binary => &[
            "Every press changes an even number of",
            "the diamonds, but an odd number must change.",
        ],
        (Some(Marks::Witness(_)), true) => {
            &["No press changes the sum of the states,", "each times the weight in its diamond."]
        }
        (Some(Marks::Witness(_)), false) => &["The shaded cells are the witness."],
        (None, _) => &[],
    };
    let named = puzzle.wiring.named_buttons().zip(answer.solution.as_ref()).into_iter().flat_map(
        |(buttons, solution)| {
            let name = |button: usize| buttons[button].name.chars().take(80).collect::<String>();
            solution.presses.nonzero().map(move |(button, count)| {
                format!("Press {}: {}", name(button), counted(count, "time"))
            })
        },
    );
    let broken = (is_detailed
        && (0..puzzle.size.cells()).any(|cell| puzzle.wiring.is_broken(cell)))
    .then_some("Crosses are broken buttons.");
    legend.iter().copied().chain(broken).map(String::from).chain(named).collect()
}
