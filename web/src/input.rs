//! What JavaScript passes in. `module/api.ts` describes each field.
//!
//! Invariant: a field that is misspelt or out of range is an error, never ignored.

use std::time::Duration;

use lightsout::{Engine, Error, Options, Puzzle, ReadOptions, Reader};
use serde::{Deserialize, Serialize};

/// A state for each place, or `None` for a hole.
pub type Cells = Vec<Vec<Option<u8>>>;
pub type Place = (usize, usize);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Call {
    board: Board,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    pub moves: Vec<Place>,
    time_limit: Option<f64>,
    pub par: Option<u64>,
    pub count: Option<usize>,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub unique: bool,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a board is text, rows of whole numbers and nulls, or { rows, cols }"
)]
enum Board {
    Text(String),
    Cells(Cells),
    Dark { rows: usize, cols: usize },
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbols: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken: Vec<Place>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = r#"a goal is "off", "on", "same", a state, or rows of states"#)]
pub enum Goal {
    Named(NamedGoal),
    State(u8),
    Picture(Cells),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NamedGoal {
    Off,
    On,
    Same,
}

impl Call {
    pub fn parse(json: &str) -> Result<Self, serde_json::Error> {
        // By way of a value, so that no message gives a column of text that the caller never saw.
        serde_json::from_value(serde_json::from_str(json)?)
    }

    /// With the reader's notes, if it is text and has any.
    pub fn puzzle(&self) -> Result<(Puzzle, Option<String>), Error> {
        let rules = self.rules.build()?;
        match &self.board {
            Board::Text(text) => {
                let entry = Reader::new(text.as_bytes(), &rules, &ReadOptions::default()).only();
                let note = entry.summary();
                Ok((entry.puzzle?, note))
            }
            Board::Cells(cells) => Ok((from_cells(&rules, cells)?, None)),
            Board::Dark { rows, cols } => Ok((Puzzle::dark(&rules, *rows, *cols)?, None)),
        }
    }

    pub fn options(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        options.engine = Engine::Algebra;
        if let Some(seconds) = self.time_limit {
            let limit = Duration::try_from_secs_f64(seconds)
                .map_err(|_| Error::Invalid("give timeLimit in seconds, or 0 for none".into()))?;
            options.time_limit = (seconds > 0.0).then_some(limit);
        }
        Ok(options)
    }
}

impl Rules {
    fn build(&self) -> Result<lightsout::Rules, Error> {
        let mut rules = lightsout::Rules::default();
        if let Some(shape) = &self.shape {
            let unknown = |choices| Error::Invalid(format!("there is no such shape; {choices}"));
            rules = rules.with_shape(shape.parse().map_err(unknown)?);
        }
        if let Some(states) = self.states {
            rules = rules.with_states(states)?;
        }
        if let Some(symbols) = &self.symbols {
            rules = rules.with_symbols(symbols)?;
        }
        if let Some(goal) = &self.goal {
            rules = rules.clone().with_goal(match goal {
                Goal::Named(NamedGoal::Off) => lightsout::Goal::Off,
                Goal::Named(NamedGoal::On) => lightsout::Goal::On,
                Goal::Named(NamedGoal::Same) => lightsout::Goal::Same,
                Goal::State(state) => lightsout::Goal::State(*state),
                Goal::Picture(cells) => lightsout::Goal::Board(from_cells(&rules, cells)?),
            });
        }
        if let Some(pattern) = &self.pattern {
            rules = rules.with_pattern(pattern)?;
        }
        Ok(self.broken.iter().fold(rules, |rules, &(row, col)| rules.with_broken_button(row, col)))
    }
}

fn from_cells(rules: &lightsout::Rules, cells: &Cells) -> Result<Puzzle, Error> {
    if cells.iter().flatten().any(|&cell| cell == Some(Puzzle::HOLE)) {
        return Err(Error::Invalid(format!("{} is no state; write null for a hole", Puzzle::HOLE)));
    }
    let row = |row: &Vec<Option<u8>>| row.iter().map(|cell| cell.unwrap_or(Puzzle::HOLE)).collect();
    Puzzle::from_cells(rules, &cells.iter().map(row).collect::<Vec<Vec<u8>>>())
}
