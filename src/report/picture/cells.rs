//! The lights of a picture, and the marks on them.
//!
//! With more than two states, each cell shows its symbol as well as its colour.

use std::io::{self, Write};

use itertools::Itertools;

use super::Marks;
use super::layout::Layout;
use crate::puzzle::Numbered;
use crate::puzzle::drawing::Drawing;
use crate::report::board::light_name;
use crate::report::svg::{self, INK};

const WHITE: &str = "#ffffff";
/// A fill and an ink that shows on it: for dark, and then for the other states in turn.
const PAINTS: [(&str, &str); 9] = [
    ("#2b3448", WHITE),
    ("#ffd954", INK),
    ("#56b4e9", INK),
    ("#c24a00", WHITE),
    ("#6fdcae", INK),
    ("#8a4fb5", WHITE),
    ("#f7b6d2", INK),
    ("#0b63a5", WHITE),
    ("#d8dde3", INK),
];

pub(super) fn draw(
    puzzle: &Numbered,
    layout: &Layout,
    marks: Option<Marks>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if !layout.has_captions {
        draw_rulers(layout, puzzle.base, out)?;
    }
    let (size, drawing) = (layout.cell, Drawing::lights(puzzle, &puzzle.lights));
    for cell in (0..puzzle.size.cells()).filter(|&cell| !puzzle.wiring.is_hole(cell)) {
        let ([x, y], state) = (layout.centre(cell), usize::from(puzzle.lights.get(cell)));
        let (fill, ink) =
            PAINTS[state.checked_sub(1).map_or(0, |lit| 1 + lit % (PAINTS.len() - 1))];
        writeln!(out, r##"<{} fill="{fill}" stroke="#57606a"/>"##, outline(layout, [x, y]))?;
        if puzzle.states > 2 || puzzle.symbols.is_some() {
            // The symbol makes way for a mark, in the top left of a square or the tip of a hexagon.
            let is_marked = marks.is_some_and(|marks| marks.label(cell, true).is_some());
            let (symbol, shift) =
                (drawing.symbol(cell), if layout.hex.is_some() { 0 } else { size * 3 / 10 });
            let (x, y, font) = if is_marked {
                (x - shift, y - size * 7 / 25, size / 4)
            } else {
                (x, y + size / 7, size * 2 / 5)
            };
            let font = font.min(13 * size / svg::text_width(&symbol).max(1));
            svg::text(x, y, &format!(r#" font-size="{font}" fill="{ink}""#), &symbol, out)?;
        }
        if puzzle.wiring.is_broken(cell) {
            let (arm, span) = (size / 2 - size / 4, size - 2 * (size / 4));
            writeln!(
                out,
                r#"<path d="M{} {}l{span} {span}m0 -{span}l-{span} {span}" stroke="{ink}" stroke-width="2"/>"#,
                x - arm,
                y - arm
            )?;
        }
        if layout.has_captions {
            let name: String = light_name(puzzle, cell).chars().take(size / 6).collect();
            svg::text(x, y + size / 2 + 11, r#" font-size="10""#, &name, out)?;
        }
        marks
            .map_or(Ok(()), |marks| draw_mark(marks, cell, [x, y], size, puzzle.states > 2, out))?;
    }
    puzzle.wiring.cube().map_or(Ok(()), |cube| draw_folds(cube.side * size, out))
}

/// An element's name and its geometry.
fn outline(layout: &Layout, [x, y]: [usize; 2]) -> String {
    let (half, side) = (layout.cell / 2 - 1, layout.cell - 2);
    match (layout.hex, (layout.pitch - 1) / 3) {
        (Some(_), rise) => format!(
            r#"path d="M{} {}l{half} -{rise} {half} {rise}v{}l-{half} {rise} -{half} -{rise}z""#,
            x - half,
            y - rise,
            2 * rise
        ),
        (None, _) => format!(
            r#"rect x="{}" y="{}" width="{side}" height="{side}" rx="4""#,
            x - half,
            y - half
        ),
    }
}

fn draw_rulers(layout: &Layout, first: usize, out: &mut dyn Write) -> io::Result<()> {
    for col in (0..layout.grid.cols).filter(|_| layout.hex.is_none()) {
        writeln!(
            out,
            r#"<text x="{}" y="-7" font-size="11">{}</text>"#,
            layout.centre(col)[0],
            col + first
        )?;
    }
    for row in 0..layout.grid.rows {
        let [x, y] = layout.centre(row * layout.grid.cols);
        writeln!(
            out,
            r#"<text x="{}" y="{}" font-size="11">{}</text>"#,
            (x - layout.cell / 2) as isize - 12,
            y + 4,
            row + first
        )?;
    }
    Ok(())
}

/// The edges of a cube's faces, each `face` wide.
fn draw_folds(face: usize, out: &mut dyn Write) -> io::Result<()> {
    let (three, four) = (3 * face, 4 * face);
    let path = format!(
        "M0 {face}h{four}v{face}h-{four}zM{face} 0h{face}v{three}h-{face}zM{three} {face}v{face}"
    );
    writeln!(out, r##"<path d="{path}" fill="none" stroke="#cf222e" stroke-width="2"/>"##)
}

/// Draws a mark in white with a dark rim, which stands out on every state.
fn draw_mark(
    marks: Marks,
    cell: usize,
    [x, y]: [usize; 2],
    size: usize,
    is_numbered: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(label) = marks.label(cell, !is_numbered) else { return Ok(()) };
    let paint = format!(r##"fill="#ffffff" stroke="{INK}" stroke-width="2""##);
    let (r, mut font) = (size / 3, size / 3);
    match marks {
        Marks::Presses(_) => {
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{}" {paint}/>"#, size / 4)?
        }
        Marks::Steps(_) => {
            font = font.min(size * 5 / (4 * label.len()));
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{}" {paint}/>"#, size * 2 / 5)?
        }
        Marks::Witness(_) => {
            writeln!(out, r#"<path d="M{x} {}l{r} {r}l-{r} {r}l-{r} -{r}z" {paint}/>"#, y - r)?
        }
    }
    if label.is_empty() {
        return Ok(());
    }
    svg::text(x, y + size / 8, &format!(r#" font-size="{font}" font-weight="bold""#), &label, out)
}

/// For a large board: one path for each value of the marks, with a stroke for each run of cells.
pub(super) fn draw_compact(
    puzzle: &Numbered,
    layout: &Layout,
    marks: Option<Marks>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let ([width, height], size, cols) = (layout.extent(), layout.cell, layout.grid.cols);
    writeln!(
        out,
        r##"<rect width="{width}" height="{height}" fill="{WHITE}" stroke="#8c959f"/>"##
    )?;
    let Some(values) = marks.map(Marks::values) else { return Ok(()) };
    for value in 1..puzzle.states {
        let opacity = f64::from(value) / f64::from(puzzle.states - 1);
        // One path a row keeps each attribute within what XML parsers accept.
        writeln!(
            out,
            r#"<g transform="scale({size}) translate(0 .5)" stroke="{INK}" opacity="{opacity:.2}" shape-rendering="crispEdges">"#
        )?;
        for row in 0..layout.grid.rows {
            let cells = row * cols..values.len().min((row + 1) * cols);
            let runs = cells.map(|cell| values.get(cell) == value).dedup_with_count();
            let stroke =
                |(length, is_on)| if is_on { format!("h{length}") } else { format!("m{length} 0") };
            let start = layout.hex.map_or(0.0, |hex| hex.indent(row) as f64 / 2.0);
            writeln!(out, r#"<path d="M{start} {row}{}"/>"#, runs.map(stroke).collect::<String>())?;
        }
        writeln!(out, "</g>")?;
    }
    puzzle.wiring.cube().map_or(Ok(()), |cube| draw_folds(cube.side * size, out))
}
