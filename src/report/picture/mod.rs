//! The `svg` format: the board, with the presses or the witness marked.
//!
//! Nothing is told by hue alone. States differ in brightness or symbol, and marks in
//! shape.

mod cells;
mod layout;

use std::io::{self, Write};

use itertools::Itertools;

use self::layout::Layout;
use super::board::button_name;
use super::{Report, svg, to_text};
use crate::puzzle::answer::{Answer, Solution, Status};
use crate::puzzle::{Digits, Numbered, Puzzle};
use crate::support::error::{Error, Limit};
use crate::support::text::counted;

pub(super) const MAX_CELLS: usize = 1000 * 1000;
const MARGIN: usize = 16;
const LINE: usize = 20;
/// Room for the row and column numbers.
const RULER: usize = 22;

/// The cells to mark, each with a number.
#[derive(Clone, Copy)]
enum Marks<'a> {
    Presses(&'a Digits),
    Witness(&'a Digits),
    /// Presses whose order matters, which are numbered.
    Steps(&'a Solution),
}

impl<'a> Marks<'a> {
    fn values(self) -> &'a Digits {
        match self {
            Self::Presses(values) | Self::Witness(values) => values,
            Self::Steps(solution) => &solution.presses,
        }
    }

    /// What is written in a cell's mark, if it has one. `is_binary` marks need no number.
    fn label(self, cell: usize, is_binary: bool) -> Option<String> {
        if let Self::Steps(solution) = self {
            let steps = solution.buttons().positions(|button| button == cell);
            return Some(steps.map(|step| step + 1).join(",")).filter(|steps| !steps.is_empty());
        }
        let value = Some(self.values().get(cell)).filter(|&value| value > 0)?;
        Some(if is_binary { String::new() } else { value.to_string() })
    }
}

impl Puzzle {
    /// A picture of the board as SVG. With its `answer`, the presses or the witness are marked.
    ///
    /// ```
    /// use lightsout::{Options, Puzzle, solve};
    ///
    /// let puzzle = Puzzle::all_lit(3, 3)?;
    /// assert!(puzzle.to_svg(None)?.starts_with("<svg"));
    /// let answer = solve(&puzzle, &Options::default())?;
    /// assert!(puzzle.to_svg(Some(&answer))?.contains("5 presses, the fewest possible"));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board has over a million cells, or the answer is for one of another size.
    pub fn to_svg(&self, answer: Option<&Answer>) -> Result<String, Error> {
        if self.size.cells().max(self.buttons()) > MAX_CELLS {
            return Err(Limit::Cells { most: MAX_CELLS }.into());
        }
        if answer.is_some_and(|answer| !answer.fits(self)) {
            return Err(Error::Invalid("the answer is for another puzzle".into()));
        }
        Ok(to_text(|out| draw(&self.numbered_from(1), answer, None, out)))
    }
}

pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    draw(report.puzzle, Some(report.answer), report.label.title, out)
}

fn draw(
    puzzle: &Numbered,
    answer: Option<&Answer>,
    title: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let layout = Layout::new(puzzle);
    let solution = answer.and_then(|answer| answer.solution());
    let has_cells = puzzle.wiring.named_buttons().is_none() || puzzle.wiring.vertices().is_some();
    let presses = solution.filter(|_| has_cells);
    let witness = answer.and_then(|answer| Some(Marks::Witness(&answer.obstruction()?.witness)));
    let marks = presses.map(|solution| match puzzle.only {
        Some(_) => Marks::Steps(solution),
        None => Marks::Presses(&solution.presses),
    });
    let marks = marks.or(witness);
    let ([width, height], is_detailed) = (layout.extent(), layout.is_detailed);
    let ruler = if is_detailed && !layout.has_captions { RULER } else { 0 };
    let heading = title
        .map(|title| title.chars().take(80).collect())
        .into_iter()
        .chain(answer.map(|answer| verdict(puzzle, answer)))
        .collect_vec();
    let notes = notes(puzzle, solution, marks, is_detailed);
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

fn verdict(puzzle: &Numbered, answer: &Answer) -> String {
    let Some(solution) = answer.solution() else {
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
    puzzle: &Numbered,
    solution: Option<&Solution>,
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
        (Some(Marks::Steps(_)), true) => {
            &["Bright cells are lit. Press in the order of the numbers."]
        }
        (Some(Marks::Steps(_)), false) | (None, _) => &[],
    };
    let name = |button: usize| button_name(puzzle, button).chars().take(80).collect::<String>();
    let is_named = puzzle.wiring.named_buttons().is_some();
    let listed = match solution {
        Some(solution) if puzzle.only.is_some() && (is_named || !is_detailed) => (1..)
            .zip(solution.buttons())
            .map(|(step, button)| format!("{step}. Press {}", name(button)))
            .collect(),
        Some(solution) if is_named => {
            let line =
                |(button, count)| format!("Press {}: {}", name(button), counted(count, "time"));
            solution.presses.nonzero().map(line).collect()
        }
        _ => Vec::new(),
    };
    let broken = (is_detailed
        && (0..puzzle.size.cells()).any(|cell| puzzle.wiring.is_broken(cell)))
    .then_some("Crosses are broken buttons.");
    legend.iter().copied().chain(broken).map(String::from).chain(listed).collect()
}
