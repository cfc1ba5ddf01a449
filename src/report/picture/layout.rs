//! Where each light is in a picture.

use crate::puzzle::{Hex, Puzzle, Size};

/// Past this many cells on a side, a picture shows only the marks.
const MAX_DETAILED: usize = 50;
/// Lights that are no grid stand in lines at least this long.
const LINE_OF_LIGHTS: usize = 12;
/// The height of the name under a light that is in no grid.
const CAPTION: usize = 16;

pub(super) struct Layout<'a> {
    /// The rows and columns as they are drawn, after any long row is folded.
    pub grid: Size,
    pub hex: Option<&'a Hex>,
    /// Whether each light has its name under it, instead of rulers beside the board.
    pub has_captions: bool,
    pub is_detailed: bool,
    /// The distance from one cell to the next.
    pub cell: usize,
    pub pitch: usize,
}

impl<'a> Layout<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (is_named, lights) = (puzzle.wiring.named_buttons().is_some(), puzzle.size.cells());
        let per_line = lights.min(LINE_OF_LIGHTS).max(lights.isqrt());
        let grid = if is_named {
            Size { rows: lights.div_ceil(per_line), cols: per_line }
        } else {
            puzzle.size
        };
        let (side, hex) = (grid.rows.max(grid.cols), puzzle.wiring.hex());
        let is_detailed = side <= MAX_DETAILED;
        let cell = if is_detailed { (640 / side).clamp(22, 48) } else { (800 / side).max(1) };
        let has_captions = is_named && is_detailed;
        let pitch = match hex {
            // Close to √3 / 2.
            Some(_) if is_detailed => cell * 7 / 8,
            _ => cell + if has_captions { CAPTION } else { 0 },
        };
        Self { grid, hex, has_captions, is_detailed, cell, pitch }
    }

    pub fn centre(&self, cell: usize) -> [usize; 2] {
        let (row, col) = (cell / self.grid.cols, cell % self.grid.cols);
        let halves = 2 * col + 1 + self.hex.map_or(0, |hex| hex.indent(row));
        [halves * self.cell / 2, row * self.pitch + self.cell / 2]
    }

    /// The width and the height.
    pub fn extent(&self) -> [usize; 2] {
        let points = if self.hex.is_some() && self.is_detailed { self.cell / 4 } else { 0 };
        [self.grid.cols * self.cell, self.grid.rows * self.pitch + points]
    }
}
