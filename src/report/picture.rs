//! The `svg` format: the board, with the presses or the witness marked.
//!
//! Invariant: nothing is told by hue alone. States differ in brightness, and marks in shape.

use std::io::{self, Write};

use itertools::Itertools;

use super::Report;
use super::svg::{self, INK};
use crate::puzzle::answer::Status;
use crate::puzzle::{Digits, Puzzle, Size};
use crate::support::text::counted;

const MARGIN: usize = 16;
const LINE: usize = 20;
/// Room for the row and column numbers.
const RULER: usize = 22;
/// Past this many cells on a side, the picture shows only the marks.
const MAX_DETAILED: usize = 50;
const DARK: [usize; 3] = [0x2b, 0x34, 0x48];
const LIT: [usize; 3] = [0xff, 0xd9, 0x54];

/// The cells to mark, each with a number.
#[derive(Clone, Copy)]
enum Marks<'a> {
    Presses(&'a Digits),
    Witness(&'a Digits),
}

pub(super) fn write(
    report @ Report { puzzle, answer, label, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Size { rows, cols } = puzzle.size;
    let presses = answer.solution.as_ref().filter(|_| puzzle.wiring.named_buttons().is_none());
    let witness = answer.obstruction.as_ref().map(|why| Marks::Witness(&why.witness));
    let marks = presses.map(|solution| Marks::Presses(&solution.presses)).or(witness);
    let is_detailed = rows.max(cols) <= MAX_DETAILED;
    let (cell, ruler) = if is_detailed {
        ((640 / rows.max(cols)).clamp(22, 48), RULER)
    } else {
        ((800 / rows.max(cols)).max(1), 0)
    };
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
        .fold(ruler + cols * cell, usize::max);
    let top = MARGIN + heading.len() * LINE + 4 + ruler;
    let bottom = top + rows * cell;
    svg::open(widest + 2 * MARGIN, bottom + notes.len() * LINE + MARGIN, &heading.join(": "), out)?;
    for (index, line) in heading.iter().enumerate() {
        svg::text(MARGIN, MARGIN + 12 + index * LINE, r#" font-weight="bold""#, line, out)?;
    }
    writeln!(out, r#"<g transform="translate({} {top})" text-anchor="middle">"#, MARGIN + ruler)?;
    if is_detailed {
        draw_cells(puzzle, marks, cell, out)?
    } else {
        draw_compact(puzzle, marks, cell, out)?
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
            &["Corners show the states.", "Press each circle as often as it says."]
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

fn draw_cells(
    puzzle: &Puzzle,
    marks: Option<Marks>,
    size: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Size { rows, cols } = puzzle.size;
    let (half, top) = (size / 2, usize::from(puzzle.states) - 1);
    for col in 0..cols {
        writeln!(
            out,
            r#"<text x="{}" y="-7" font-size="11">{}</text>"#,
            col * size + half,
            col + 1
        )?;
    }
    for row in 0..rows {
        writeln!(
            out,
            r#"<text x="-12" y="{}" font-size="11">{}</text>"#,
            row * size + half + 4,
            row + 1
        )?;
    }
    for cell in (0..rows * cols).filter(|&cell| !puzzle.wiring.is_hole(cell)) {
        let (x, y, state) =
            (cell % cols * size, cell / cols * size, usize::from(puzzle.lights.get(cell)));
        let fill: String = DARK
            .iter()
            .zip(LIT)
            .map(|(dark, lit)| format!("{:02x}", dark + (lit - dark) * state / top))
            .collect();
        let contrast = if 2 * state >= top { INK } else { "#ffffff" };
        let side = size - 2;
        writeln!(
            out,
            r##"<rect x="{}" y="{}" width="{side}" height="{side}" rx="4" fill="#{fill}" stroke="#57606a"/>"##,
            x + 1,
            y + 1
        )?;
        if top > 1 {
            svg::text(
                x + size / 6 + 1,
                y + size / 4 + 3,
                &format!(r#" font-size="{}" fill="{contrast}""#, size / 4 + 1),
                &state.to_string(),
                out,
            )?;
        }
        if puzzle.wiring.is_broken(cell) {
            let (arm, span) = (size / 4, size - 2 * (size / 4));
            writeln!(
                out,
                r#"<path d="M{} {}l{span} {span}m0 -{span}l-{span} {span}" stroke="{contrast}" stroke-width="2"/>"#,
                x + arm,
                y + arm
            )?;
        }
        marks.map_or(Ok(()), |marks| {
            draw_mark(marks, cell, [x + half, y + half], size, top > 1, out)
        })?;
    }
    Ok(())
}

/// White with a dark rim, which stands out on every state.
fn draw_mark(
    marks: Marks,
    cell: usize,
    [x, y]: [usize; 2],
    size: usize,
    is_numbered: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (Marks::Presses(values) | Marks::Witness(values)) = marks;
    let paint = format!(r##"fill="#ffffff" stroke="{INK}" stroke-width="2""##);
    match (marks, values.get(cell), size / 3) {
        (_, 0, _) => return Ok(()),
        (Marks::Presses(_), ..) => {
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{}" {paint}/>"#, size / 4)?
        }
        (Marks::Witness(_), _, r) => {
            writeln!(out, r#"<path d="M{x} {}l{r} {r}l-{r} {r}l-{r} -{r}z" {paint}/>"#, y - r)?
        }
    }
    if is_numbered {
        svg::text(
            x,
            y + size / 8,
            &format!(r#" font-size="{}" font-weight="bold""#, size / 3),
            &values.get(cell).to_string(),
            out,
        )?;
    }
    Ok(())
}

/// One path for each value, with a stroke for each run of cells.
fn draw_compact(
    puzzle: &Puzzle,
    marks: Option<Marks>,
    size: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Size { rows, cols } = puzzle.size;
    writeln!(
        out,
        r##"<rect width="{}" height="{}" fill="#ffffff" stroke="#8c959f"/>"##,
        cols * size,
        rows * size
    )?;
    let Some(Marks::Presses(values) | Marks::Witness(values)) = marks else { return Ok(()) };
    for value in 1..puzzle.states {
        let opacity = f64::from(value) / f64::from(puzzle.states - 1);
        // One path a row keeps each attribute within what XML parsers accept.
        writeln!(
            out,
            r#"<g transform="scale({size}) translate(0 .5)" stroke="{INK}" opacity="{opacity:.2}" shape-rendering="crispEdges">"#
        )?;
        for row in 0..rows {
            let runs =
                (0..cols).map(|col| values.get(row * cols + col) == value).dedup_with_count();
            let path: String = runs
                .map(
                    |(length, is_on)| {
                        if is_on { format!("h{length}") } else { format!("m{length} 0") }
                    },
                )
                .collect();
            writeln!(out, r#"<path d="M0 {row}{path}"/>"#)?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(())
}
