//! What JavaScript gets back. `module/api.ts` describes each field.

use lightsout::{Shape, Status};
use serde::Serialize;

use crate::input::{Cells, Goal, NamedGoal, Place, Rules};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    cells: Cells,
    rules: Rules,
    has_own_wiring: bool,
    text: String,
    is_won: bool,
}

impl Puzzle {
    pub fn of(puzzle: &lightsout::Puzzle) -> Self {
        Self {
            cells: cells(puzzle),
            rules: rules(puzzle),
            has_own_wiring: puzzle.shape().is_none(),
            text: puzzle.to_string(),
            is_won: puzzle.is_won(),
        }
    }
}

fn cells(puzzle: &lightsout::Puzzle) -> Cells {
    let row = |row| (1..=puzzle.places_in(row)).map(|col| puzzle.cell(row, col)).collect();
    (1..=puzzle.rows()).map(row).collect()
}

/// Only those that differ from the classic game's.
fn rules(puzzle: &lightsout::Puzzle) -> Rules {
    let goal = match puzzle.goal() {
        lightsout::Goal::State(0) => None,
        lightsout::Goal::State(state) => Some(Goal::State(state)),
        lightsout::Goal::Board(picture) => Some(Goal::Picture(cells(&picture))),
        _ => Some(Goal::Named(NamedGoal::Same)),
    };
    let places = (1..=puzzle.rows()).flat_map(|row| (1..=puzzle.cols()).map(move |col| (row, col)));
    let is_broken = |&(row, col): &Place| {
        puzzle.shape().is_some() && puzzle.cell(row, col).is_some() && !puzzle.can_press(row, col)
    };
    Rules {
        shape: puzzle
            .shape()
            .filter(|&shape| shape != Shape::Flat)
            .map(|shape| shape.name().into()),
        pattern: puzzle.pattern(),
        states: Some(puzzle.states()).filter(|&states| states > 2),
        symbols: Some(puzzle.symbols().to_vec()).filter(|symbols| !symbols.is_empty()),
        goal,
        broken: places.filter(is_broken).collect(),
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    status: &'static str,
    presses: Option<u64>,
    lower_bound: u64,
    cost: Option<u64>,
    moves: Vec<Place>,
    names: Vec<String>,
    witness: Vec<Place>,
    fixes: Vec<Fix>,
}

#[derive(Serialize)]
struct Fix {
    place: Place,
    state: u8,
}

impl Answer {
    pub fn of(answer: &lightsout::Answer, puzzle: &lightsout::Puzzle) -> Self {
        let fix = |(row, col, steps)| {
            let state = (puzzle.cell(row, col)? + steps) % puzzle.states();
            Some(Fix { place: (row, col), state })
        };
        Self {
            status: match answer.status() {
                Status::Optimal => "optimal",
                Status::Unsolvable => "unsolvable",
                _ => "stopped",
            },
            presses: answer.presses(),
            lower_bound: answer.lower_bound(),
            cost: answer.cost(),
            moves: answer.moves().collect(),
            names: answer
                .moves()
                .filter_map(|(_, col)| Some(puzzle.button_name(col)?.into()))
                .collect(),
            witness: answer.witness().collect(),
            fixes: answer.fixes().filter_map(fix).collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Hint {
    Won,
    Press { place: Place, remaining: u64, is_proven: bool },
    Unsolvable,
    Unknown,
}

impl From<lightsout::Hint> for Hint {
    fn from(hint: lightsout::Hint) -> Self {
        match hint {
            lightsout::Hint::Won => Self::Won,
            lightsout::Hint::Press { row, col, remaining, is_proven } => {
                Self::Press { place: (row, col), remaining, is_proven }
            }
            lightsout::Hint::Unsolvable => Self::Unsolvable,
            lightsout::Hint::Unknown => Self::Unknown,
        }
    }
}
