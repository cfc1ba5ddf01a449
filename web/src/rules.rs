//! The rules as a JavaScript object, to and from the library's.
//!
//! Invariant: a puzzle's cells and `Rules::of` it make the same puzzle again.

use lightsout::{Error, Puzzle, Shape};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::fields::Fields;
use crate::output::cells;

/// A state for each place, or `None` for a hole.
pub type Cells = Vec<Vec<Option<u8>>>;
pub type Place = (usize, usize);

#[derive(Serialize)]
pub struct Rules {
    /// Those that are written as the command's options are, by name.
    #[serde(flatten)]
    options: serde_json::Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Goal>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken: Vec<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buttons: Option<Vec<Button>>,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged)]
enum Goal {
    Named(NamedGoal),
    State(u8),
    Picture(Cells),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum NamedGoal {
    Off,
    On,
    Same,
}

/// Without a name, it is the button of a cell.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Button {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    lights: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    steps: Vec<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
}

impl Rules {
    pub fn parse(rules: Value) -> Result<Self, Error> {
        let (mut fields, mut options) = (Fields::of(rules, "the rules")?, serde_json::Map::new());
        for name in ["game", "shape", "pattern", "only", "lights"] {
            let value: Option<String> = fields.take(name, "a string")?;
            options.extend(value.map(|value| (name.into(), value.into())));
        }
        if fields.take("open", "true or false")? == Some(true) {
            options.insert("open".into(), "".into());
        }
        let rules = Self {
            options,
            states: fields.take("states", "a whole number from 2 to 64")?,
            symbols: fields.take("symbols", "a list of strings")?,
            goal: fields.take("goal", r#""off", "on", "same", a state, or rows of states"#)?,
            broken: fields.take("broken", "a list of [row, col]")?.unwrap_or_default(),
            buttons: fields.take("buttons", "a list of { name, lights, steps, cost }")?,
        };
        fields.finish().map(|()| rules)
    }

    /// Only those that differ from the classic game's.
    pub fn of(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape().filter(|&shape| shape != Shape::Flat);
        let options = [
            ("shape", shape.map(|shape| shape.name().into())),
            ("pattern", puzzle.pattern()),
            ("only", puzzle.only().map(|only| only.name().into())),
        ];
        let goal = match puzzle.goal() {
            lightsout::Goal::State(0) => None,
            lightsout::Goal::State(state) => Some(Goal::State(state)),
            lightsout::Goal::Board(picture) => Some(Goal::Picture(cells(&picture))),
            _ => Some(Goal::Named(NamedGoal::Same)),
        };
        let places =
            (1..=puzzle.rows()).flat_map(|row| (1..=puzzle.cols()).map(move |col| (row, col)));
        let is_grid = puzzle.button_name(1).is_none();
        let is_broken = |&(row, col): &Place| {
            is_grid && puzzle.cell(row, col).is_some() && !puzzle.can_press(row, col)
        };
        let own_buttons = || {
            let mut level: Value = serde_json::from_str(&puzzle.to_json()).ok()?;
            serde_json::from_value(level["buttons"].take()).ok()
        };
        Self {
            options: options
                .into_iter()
                .filter_map(|(name, value)| Some((name.into(), value?.into())))
                .collect(),
            states: Some(puzzle.states()).filter(|&states| states > 2),
            symbols: Some(puzzle.symbols().to_vec()).filter(|symbols| !symbols.is_empty()),
            goal,
            broken: places.filter(is_broken).collect(),
            buttons: puzzle.shape().is_none().then(own_buttons).flatten(),
        }
    }

    /// Just the rules that say how a state is written.
    pub fn notation(&self) -> Result<lightsout::Rules, Error> {
        self.with_notation(std::iter::empty())
    }

    fn with_notation<'a>(
        &self,
        others: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<lightsout::Rules, Error> {
        let states =
            self.states.or(self.symbols.as_ref().and_then(|all| all.len().try_into().ok()));
        let states = states.map(|states| states.to_string());
        let mut options: Vec<(&str, &str)> = others.collect();
        options.extend(states.as_deref().map(|states| ("states", states)));
        let rules = lightsout::Rules::from_options(options)?;
        self.symbols.iter().try_fold(rules, lightsout::Rules::with_symbols)
    }

    /// All but `buttons`.
    pub fn build(&self) -> Result<lightsout::Rules, Error> {
        let options =
            self.options.iter().filter_map(|(name, value)| Some((&**name, value.as_str()?)));
        let mut rules = self.with_notation(options)?;
        if let Some(goal) = &self.goal {
            rules = rules.clone().with_goal(match goal {
                Goal::Named(NamedGoal::Off) => lightsout::Goal::Off,
                Goal::Named(NamedGoal::On) => lightsout::Goal::On,
                Goal::Named(NamedGoal::Same) => lightsout::Goal::Same,
                Goal::State(state) => lightsout::Goal::State(*state),
                Goal::Picture(cells) => lightsout::Goal::Board(Puzzle::from_cells(
                    &rules.clone().with_goal(lightsout::Goal::Off),
                    &states_of(cells)?,
                )?),
            });
        }
        Ok(self.broken.iter().fold(rules, |rules, &(row, col)| rules.with_broken_button(row, col)))
    }

    /// The puzzle that has these lights, and `buttons`.
    pub fn wire(&self, lights: &Cells) -> Result<Puzzle, Error> {
        let (rules, rows, buttons) =
            (self.build()?, states_of(lights)?, self.buttons.iter().flatten());
        let is_of_cell =
            |own: &Button| own.name.is_none() && own.steps.is_empty() && own.cost.is_none();
        if buttons.clone().all(is_of_cell) {
            return Puzzle::from_wired_cells(&rules, &rows, buttons.map(|own| own.lights.clone()));
        }
        let named = |(own, number): (&Button, usize)| {
            let name = own.name.clone().unwrap_or(number.to_string());
            lightsout::Button::new(name, own.lights.clone())
                .with_steps(own.steps.clone())
                .with_cost(own.cost.unwrap_or(1))
        };
        Puzzle::from_wiring(&rules, &rows.concat(), buttons.zip(1..).map(named))
    }
}

/// The cells as the library takes them.
pub fn states_of(cells: &Cells) -> Result<Vec<Vec<u8>>, Error> {
    if cells.iter().flatten().any(|&cell| cell == Some(Puzzle::HOLE)) {
        return Err(Error::Invalid(format!("{} is no state; write null for a hole", Puzzle::HOLE)));
    }
    let row = |row: &Vec<Option<u8>>| row.iter().map(|cell| cell.unwrap_or(Puzzle::HOLE)).collect();
    Ok(cells.iter().map(row).collect())
}
