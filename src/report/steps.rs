//! The `steps` format: the board after each press, to follow along with in the game.
//!
//! Colour only repeats what the symbols and the brackets already say.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::board::{button_name, light_name};
use super::{Report, Screen, explain};
use crate::puzzle::drawing::Drawing;
use crate::puzzle::{Digits, Numbered};
use crate::support::text::counted;

/// The colours of the states from 1, in turn.
const COLOURS: [AnsiColor; 6] = {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    [Yellow, Cyan, Magenta, Green, Red, Blue]
};

pub(super) fn write(
    report @ Report { puzzle, answer, screen, .. }: &Report,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some(solution) = answer.solution() else { return explain::write(report, out) };
    let (table, mut board) = (LabelledBoard::new(puzzle, screen()), puzzle.lights.clone());
    writeln!(out, "Start:")?;
    table.draw(&board, &[], out)?;
    for (step, button) in (1..).zip(solution.buttons()) {
        puzzle.press_once(&mut board, button);
        writeln!(
            out,
            "\nStep {step} of {}: press {}",
            solution.count,
            button_name(puzzle, button)
        )?;
        // A named button has no cell, so the lights that it advanced are marked.
        let lights = puzzle.wiring.named_buttons().map(|buttons| &buttons[button].lights[..]);
        table.draw(&board, lights.unwrap_or(&[button]), out)?;
    }
    writeln!(out, "\nSolved in {}.", counted(solution.count, "press"))
}

/// A board under the names of its columns, beside the numbers of its rows.
struct LabelledBoard<'a> {
    puzzle: &'a Numbered<'a>,
    screen: Screen,
    /// The names of the columns. A hexagon has none, as its rows have no columns in common.
    headings: Vec<String>,
    margin: usize,
    /// The width of a cell, without the place for its closing bracket.
    width: usize,
}

fn align_right(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

impl<'a> LabelledBoard<'a> {
    fn new(puzzle: &'a Numbered<'a>, screen: Screen) -> Self {
        let heading = |col: usize| match puzzle.light_name(col + 1) {
            Some(_) => light_name(puzzle, col).chars().take(12).collect(),
            None if puzzle.wiring.named_buttons().is_some() => (col + 1).to_string(),
            None => (col + puzzle.base).to_string(),
        };
        let is_hex = puzzle.wiring.hex().is_some();
        let headings = (0..puzzle.size.cols).filter(|_| !is_hex).map(heading).collect_vec();
        let spelling = Drawing::lights(puzzle, &puzzle.lights).spelling;
        let symbols = (0..puzzle.states).map(|state| spelling.symbol(state).width() + 1);
        let width = headings.iter().map(|name| name.width()).chain(symbols).fold(2, usize::max);
        // A hexagon's rows are shifted by half a cell, which must be whole characters.
        let width = width | usize::from(is_hex);
        Self { puzzle, screen, headings, margin: puzzle.size.rows.to_string().len().max(2), width }
    }

    /// Puts the `marked` cells in brackets. What is too wide for the terminal goes on below.
    fn draw(&self, board: &Digits, marked: &[usize], out: &mut dyn Write) -> io::Result<()> {
        let cols = self.puzzle.size.cols;
        let room = self.screen.width.filter(|_| !self.headings.is_empty());
        let fit = room
            .map_or(cols, |room| room.saturating_sub(self.margin + 1) / (self.width + 1))
            .max(1);
        (0..cols).step_by(fit).try_for_each(|first| {
            self.draw_columns(board, marked, first..cols.min(first + fit), out)
        })
    }

    fn draw_columns(
        &self,
        board: &Digits,
        marked: &[usize],
        cols: Range<usize>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let Self { puzzle, margin, width, .. } = *self;
        if let Some(headings) = self.headings.get(cols.clone()) {
            writeln!(
                out,
                "{:margin$} {}",
                "",
                headings.iter().map(|name| align_right(name, width)).join(" ")
            )?;
        }
        let drawing = Drawing::lights(puzzle, board);
        let cell = |cell: usize| {
            let is_outside = puzzle.wiring.cube().is_some_and(|cube| cube.point(cell).is_none());
            let symbol = if is_outside { " ".into() } else { drawing.symbol(cell) };
            let (is_marked, gap) = (marked.contains(&cell), width - 1 - symbol.width());
            let style =
                if is_outside { Style::new() } else { self.style(board.get(cell), is_marked) };
            let (open, close) = if is_marked { ('[', ']') } else { (' ', ' ') };
            format!("{:gap$}{open}{style}{symbol}{style:#}{close}", "")
        };
        for row in 0..puzzle.size.rows {
            let indent = puzzle.wiring.hex().map_or(0, |hex| hex.indent(row) * width.div_ceil(2));
            let places = cols.start..cols.end.min(puzzle.row_len(row));
            let cells: String = places.map(|col| cell(row * puzzle.size.cols + col)).collect();
            writeln!(
                out,
                "{:>margin$} {:indent$}{}",
                row + self.puzzle.base,
                "",
                cells.trim_end()
            )?;
        }
        Ok(())
    }

    fn style(&self, state: u8, is_marked: bool) -> Style {
        let style = match usize::from(state) {
            _ if !self.screen.has_colour => return Style::new(),
            0 => Style::new().dimmed(),
            lit => COLOURS[(lit - 1) % COLOURS.len()].on_default().bold(),
        };
        if is_marked { style.invert() } else { style }
    }
}
