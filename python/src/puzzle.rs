//! Rules and puzzles. Cells cross as bytes, in which 255 is a hole.
//!
//! Invariant: a press never changes a puzzle that a search or an answer still holds.

use std::sync::Arc;

use lightsout::{Button, Error, Game, Level, NoteKind, ReadOptions, Reader, Refusal};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::exception;
use crate::{Place, from_one};

#[pyclass(frozen)]
pub struct Rules(pub lightsout::Rules);

#[pymethods]
impl Rules {
    #[new]
    fn new(options: Vec<(String, String)>) -> PyResult<Self> {
        let options = options.iter().map(|(name, value)| (&**name, &**value));
        lightsout::Rules::from_options(options).map(Self).map_err(exception)
    }
}

/// Each game's name and size.
#[pyfunction]
pub fn games() -> Vec<(&'static str, (usize, usize))> {
    Game::ALL.iter().map(|game| (game.name, game.size)).collect()
}

#[pyclass]
pub struct Puzzle(pub Arc<lightsout::Puzzle>);

impl From<lightsout::Puzzle> for Puzzle {
    fn from(puzzle: lightsout::Puzzle) -> Self {
        Self(Arc::new(puzzle))
    }
}

fn made(puzzle: Result<lightsout::Puzzle, Error>) -> PyResult<Puzzle> {
    puzzle.map(Puzzle::from).map_err(exception)
}

/// An array is rectangular, so a hexagon's short rows come padded with holes.
pub fn from_rows(rules: &lightsout::Rules, rows: &[&[u8]]) -> Result<lightsout::Puzzle, Error> {
    let length = |row: &[u8]| row.iter().rposition(|&cell| cell != lightsout::Puzzle::HOLE);
    match lightsout::Puzzle::from_cells(rules, rows) {
        Err(Error::Refused(Refusal::HexRow { .. })) => {
            let unpadded = rows.iter().map(|row| &row[..length(row).map_or(0, |last| last + 1)]);
            lightsout::Puzzle::from_cells(rules, &unpadded.collect::<Vec<_>>())
        }
        other => other,
    }
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn from_cells(rules: &Rules, cells: &[u8], cols: usize) -> PyResult<Self> {
        made(from_rows(&rules.0, &cells.chunks(cols.max(1)).collect::<Vec<_>>()))
    }

    #[staticmethod]
    fn from_rows(rules: &Rules, rows: Vec<PyBackedBytes>) -> PyResult<Self> {
        made(lightsout::Puzzle::from_cells(&rules.0, &rows))
    }

    /// The puzzle in a text, with the reader's note if it has one.
    #[staticmethod]
    #[pyo3(signature = (rules, text, size=None, on=None, off=None, field=None, from_=None))]
    fn from_text(
        rules: &Rules,
        text: &str,
        size: Option<(usize, usize)>,
        on: Option<String>,
        off: Option<String>,
        field: Option<String>,
        from_: Option<&str>,
    ) -> PyResult<(Self, Option<String>)> {
        let mut options = ReadOptions::default();
        (options.size, options.on, options.off, options.field) = (size, on, off, field);
        options.format = from_.map(str::parse).transpose().map_err(exception)?;
        options.counts_from_zero = true;
        let entry = Reader::from_text(text, &rules.0, &options).only();
        let has_others = entry.notes.iter().any(|note| note.kind == NoteKind::OtherFields);
        let advice = if has_others { "; field= chooses another" } else { "" };
        let note = entry.summary().map(|summary| summary + advice);
        Ok((made(entry.puzzle)?, note))
    }

    #[staticmethod]
    fn dark(rules: &Rules, rows: usize, cols: usize) -> PyResult<Self> {
        made(lightsout::Puzzle::dark(&rules.0, rows, cols))
    }

    /// Each button is its lights, how far it moves each, and its cost.
    #[staticmethod]
    fn from_wiring(
        rules: &Rules,
        lights: &[u8],
        buttons: Vec<(Vec<usize>, Vec<i64>, u32)>,
    ) -> PyResult<Self> {
        let buttons = buttons.into_iter().enumerate().map(|(number, (lights, steps, cost))| {
            let button = Button::new(number.to_string(), lights.iter().map(|light| light + 1));
            // Without steps of their own, buttons suit the faster methods.
            let has_steps = steps.iter().any(|&step| step != 1);
            button.with_steps(steps.into_iter().filter(|_| has_steps)).with_cost(cost)
        });
        made(lightsout::Puzzle::from_wiring(&rules.0, lights, buttons))
    }

    #[staticmethod]
    fn from_graph(rules: &Rules, names: Vec<String>, edges: Vec<(usize, usize)>) -> PyResult<Self> {
        let edges = edges.iter().map(|(one, other)| (one + 1, other + 1));
        made(lightsout::Puzzle::from_graph(&rules.0, names, edges))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn size(&self) -> (usize, usize) {
        (self.0.rows(), self.0.cols())
    }

    pub fn cells(&self) -> Vec<u8> {
        let state = |row, col| self.0.cell(row, col).unwrap_or(lightsout::Puzzle::HOLE);
        let row = |row| (1..=self.0.cols()).map(move |col| state(row, col));
        (1..=self.0.rows()).flat_map(row).collect()
    }

    fn states(&self) -> u8 {
        self.0.states()
    }

    /// The names of the buttons. A grid has none.
    fn names(&self) -> Vec<&str> {
        (1..).map_while(|col| self.0.button_name(col)).collect()
    }

    /// The names of the lights, if they have any.
    fn light_names(&self) -> Vec<&str> {
        (1..).map_while(|col| self.0.light_name(col)).collect()
    }

    fn is_won(&self) -> bool {
        self.0.is_won()
    }

    fn press(&mut self, row: usize, col: usize) -> PyResult<()> {
        Arc::make_mut(&mut self.0).press(row + 1, col + 1).map_err(exception)
    }

    fn matrix(&self) -> PyResult<Vec<Vec<u8>>> {
        self.0.matrix().map_err(exception)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn to_level_json(
        &self,
        number: usize,
        par: Option<u64>,
        seed: u64,
        moves: Option<Vec<Place>>,
    ) -> PyResult<String> {
        let moves: Option<Vec<_>> = moves.map(|moves| moves.into_iter().map(from_one).collect());
        let mut level = Level::new((*self.0).clone(), moves.as_deref()).map_err(exception)?;
        (level.number, level.par, level.seed) = (number, par, seed);
        Ok(level.to_json())
    }

    fn rule_options(&self) -> Vec<(&'static str, String)> {
        self.0.rule_options()
    }

    /// The picture, or `None` if the board is too large to draw.
    fn to_svg(&self) -> Option<String> {
        self.0.to_svg(None).ok()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}
