//! What JavaScript gets back. `module/api.ts` describes each field.

use lightsout::{Entry, RuleFields, Status};
use serde::Serialize;

pub type Place = (usize, usize);

/// What was left out of a text.
#[derive(Clone, Default, Serialize)]
pub struct Notes {
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
}

#[derive(Clone, Serialize)]
struct Note {
    text: String,
    line: Option<usize>,
}

impl Notes {
    pub fn of(entry: &Entry) -> Self {
        let note = |note: &lightsout::Note| Note { text: note.to_string(), line: note.line };
        Self { note: entry.summary(), notes: entry.notes.iter().map(note).collect() }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    cells: Vec<Vec<Option<u8>>>,
    rules: RuleFields,
    has_own_wiring: bool,
    text: String,
    is_won: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    light_names: Vec<String>,
}

fn light_names(puzzle: &lightsout::Puzzle) -> Vec<String> {
    (1..).map_while(|col| Some(puzzle.light_name(col)?.into())).collect()
}

impl Puzzle {
    pub fn of(puzzle: &lightsout::Puzzle) -> Self {
        Self {
            cells: puzzle.cells(),
            rules: RuleFields::of(puzzle),
            has_own_wiring: puzzle.shape().is_none(),
            text: puzzle.to_string(),
            is_won: puzzle.is_won(),
            light_names: light_names(puzzle),
        }
    }
}

#[derive(Serialize)]
pub struct Level {
    #[serde(flatten)]
    puzzle: Puzzle,
    level: usize,
    par: Option<u64>,
    seed: u64,
    moves: Option<Vec<Place>>,
}

impl Level {
    pub fn of(level: &lightsout::Level) -> Self {
        let (puzzle, moves) = (Puzzle::of(&level.puzzle), level.moves());
        Self { puzzle, level: level.number, par: level.par, seed: level.seed, moves }
    }
}

#[derive(Serialize)]
pub struct Game {
    name: &'static str,
    title: &'static str,
    rows: usize,
    cols: usize,
}

impl Game {
    pub fn of(&lightsout::Game { name, title, size: (rows, cols), .. }: &lightsout::Game) -> Self {
        Self { name, title, rows, cols }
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
    #[serde(skip_serializing_if = "Option::is_none")]
    other_start_solvable: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    light_names: Vec<String>,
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
            other_start_solvable: answer.other_start_wins(),
            light_names: light_names(puzzle),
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
