//! The rules as the fields of a JSON object, which JavaScript passes and a level may hold.
//!
//! Invariant: a puzzle's cells and `RuleFields::of` it make the same puzzle again.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Button, Goal, Puzzle, Reach, Rules, Shape, Target};
use crate::support::error::Error;

/// A state for each place of each row, or `None` for a hole.
pub(crate) type Cells = Vec<Vec<Option<u8>>>;

/// Rules as a JSON object such as `{"states": 3, "goal": "same"}`, with any wiring of their own.
///
/// ```
/// use lightsout::{Puzzle, RuleFields};
///
/// let fields = RuleFields::parse(r#"{"states": 3, "buttons": [{"lights": [1], "price": 2}]}"#)?;
/// assert!(fields.unknown().eq(["price"]));
///
/// let puzzle: Puzzle = fields.apply(&[vec![Some(2)]])?;
/// assert_eq!((puzzle.states(), puzzle.cells()), (3, vec![vec![Some(2)]]));
/// let json = serde_json::to_string(&RuleFields::of(&puzzle)).unwrap();
/// assert_eq!(json, r#"{"states":3,"buttons":[{"lights":[1]}]}"#);
/// # Ok::<(), lightsout::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct RuleFields {
    #[serde(skip_serializing)]
    game: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    only: Option<String>,
    #[serde(skip_serializing)]
    wrap: Option<bool>,
    #[serde(skip_serializing)]
    open: Option<bool>,
    #[serde(skip_serializing)]
    lights: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<GoalField>,
    #[serde(alias = "forbid", skip_serializing_if = "Option::is_none")]
    broken: Option<Vec<(usize, usize)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) buttons: Option<Vec<ButtonFields>>,
    #[serde(rename = "lightNames", skip_serializing_if = "Option::is_none")]
    pub(crate) light_names: Option<Vec<String>>,
    #[serde(flatten, skip_serializing)]
    unknown: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged)]
enum GoalField {
    Word(String),
    /// A state by its index, even where the symbols are numbers.
    State(u8),
    Picture(Cells),
}

/// A button as JSON. One that has nothing but its lights is the button of a cell.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct ButtonFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
    lights: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    steps: Vec<i64>,
    #[serde(flatten, skip_serializing)]
    unknown: BTreeMap<String, IgnoredAny>,
}

/// The error for a field of the wrong kind.
fn wrong(field: &str) -> Error {
    let kind = match field {
        "wrap" | "open" => "true or false",
        "states" => "a whole number from 2 to 64",
        "symbols" | "lightNames" => "a list of strings",
        "goal" => r#""off", "on", "same", a state, or rows of states"#,
        "broken" | "forbid" => "a list of [row, col]",
        "buttons" => "a list of { name, lights, steps, cost }",
        _ => "a string",
    };
    Error::Invalid(format!("{field} must be {kind}"))
}

impl RuleFields {
    /// Reads the text of a JSON object.
    ///
    /// # Errors
    /// If it is no object, or a field is of the wrong kind. The message names that field.
    pub fn parse(json: &str) -> Result<Self, Error> {
        serde_json::from_str(json).map_err(|_| {
            let fields: BTreeMap<String, serde_json::Value> =
                serde_json::from_str(json).unwrap_or_default();
            let is_wrong = |(name, value): &(String, _)| {
                serde_json::from_str::<Self>(&serde_json::json!({ name: value }).to_string())
                    .is_err()
            };
            let no_object = || Error::Invalid("the rules must be an object".into());
            fields.into_iter().find(is_wrong).map_or_else(no_object, |(name, _)| wrong(&name))
        })
    }

    /// Those rules of `puzzle` that differ from the classic game's.
    pub fn of(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape().filter(|&shape| shape != Shape::Flat);
        let broken = puzzle.wiring.broken().iter().filter(|&&cell| !puzzle.wiring.is_hole(cell));
        Self {
            shape: shape.map(|shape| shape.name().into()),
            pattern: puzzle.pattern(),
            only: puzzle.only.map(|only| only.name().into()),
            states: Some(puzzle.states).filter(|&states| states > 2),
            symbols: puzzle.symbols.as_ref().map(|symbols| symbols.all().into()),
            goal: match &puzzle.target {
                Target::All(0) => None,
                Target::All(state) => Some(GoalField::State(*state)),
                Target::Same => Some(GoalField::Word("same".into())),
                Target::Exactly(lights) => Some(GoalField::Picture(puzzle.cells_of(lights))),
            },
            broken: Some(puzzle.size.places(broken.copied()).collect_vec())
                .filter(|all| !all.is_empty()),
            buttons: ButtonFields::of(puzzle),
            light_names: Some(puzzle.light_names().into_iter().map(String::from).collect_vec())
                .filter(|all| !all.is_empty()),
            ..Self::default()
        }
    }

    /// The fields, of the rules or of their buttons, that mean nothing.
    pub fn unknown(&self) -> impl Iterator<Item = &str> {
        let of_buttons = self.buttons.iter().flatten().flat_map(|button| button.unknown.keys());
        self.unknown.keys().chain(of_buttons).map(String::as_str).unique()
    }

    /// Whether these rules bring their own wiring, which only [`apply`](Self::apply) can give a puzzle.
    pub fn has_buttons(&self) -> bool {
        self.buttons.is_some()
    }

    /// The rules for reading a board. If there are buttons, only those that say how it is written.
    ///
    /// # Errors
    /// If a value is wrong, or two disagree.
    pub fn to_rules(&self) -> Result<Rules, Error> {
        self.all_but_buttons()
            .map(|rules| if self.has_buttons() { rules.notation() } else { rules })
    }

    /// The puzzle that has these `cells`, as [`Puzzle::cells`] gives them.
    ///
    /// # Errors
    /// If a value is wrong, or the rules do not fit the cells.
    pub fn apply(&self, cells: &[Vec<Option<u8>>]) -> Result<Puzzle, Error> {
        self.wire(&self.all_but_buttons()?, &states_of(cells)?)
    }

    /// The puzzle with these rows of states and these `rules`, and with any wiring of its own.
    pub(crate) fn wire(&self, rules: &Rules, rows: &[Vec<u8>]) -> Result<Puzzle, Error> {
        let named = |(own, number): (&ButtonFields, usize)| {
            Button::new(own.name.clone().unwrap_or(number.to_string()), own.lights.clone())
                .with_steps(own.steps.clone())
                .with_cost(own.cost.unwrap_or(1))
        };
        let puzzle = match &self.buttons {
            None => Puzzle::from_cells(rules, rows),
            Some(buttons) if buttons.iter().all(ButtonFields::is_of_cell) => {
                Puzzle::from_wired_cells(rules, rows, buttons.iter().map(|own| own.lights.clone()))
            }
            Some(buttons) => {
                Puzzle::from_wiring(rules, &rows.concat(), buttons.iter().zip(1..).map(named))
            }
        };
        puzzle?.with_light_names(self.light_names.as_deref().unwrap_or_default())
    }

    pub(crate) fn all_but_buttons(&self) -> Result<Rules, Error> {
        let states = self.states.map(usize::from).or(self.symbols.as_ref().map(Vec::len));
        let flag = |is_set: Option<bool>| (is_set == Some(true)).then(String::new);
        let options = [
            ("game", &self.game),
            ("shape", &self.shape),
            ("pattern", &self.pattern),
            ("only", &self.only),
            ("lights", &self.lights),
            ("wrap", &flag(self.wrap)),
            ("open", &flag(self.open)),
            ("states", &states.map(|states| states.to_string())),
        ];
        let given = options.iter().filter_map(|(name, value)| Some((*name, value.as_deref()?)));
        let mut rules =
            self.symbols.iter().try_fold(Rules::from_options(given)?, Rules::with_symbols)?;
        if let Some(goal) = &self.goal {
            rules.goal = Some(match goal {
                GoalField::State(state) => Goal::State(*state),
                GoalField::Picture(cells) => {
                    Goal::Board(Puzzle::from_cells(&rules.notation(), &states_of(cells)?)?)
                }
                // `of` writes this word for any single state, even where it is a symbol too.
                GoalField::Word(word) if word == "same" => Goal::Same,
                GoalField::Word(word) => rules.parse_goal(word, &|_, _| None)?,
            });
        }
        Ok(self
            .broken
            .iter()
            .flatten()
            .fold(rules, |rules, &(row, col)| rules.with_broken_button(row, col)))
    }
}

impl ButtonFields {
    /// The buttons of a puzzle, if it has its own wiring.
    pub fn of(puzzle: &Puzzle) -> Option<Vec<Self>> {
        let of_cell = |lights: &Vec<usize>| Self {
            lights: lights.iter().map(|light| light + 1).collect(),
            ..Self::default()
        };
        let named = |Button { name, lights, steps, cost }: &Button| Self {
            name: Some(name.clone()),
            steps: steps.clone(),
            cost: Some(*cost),
            ..of_cell(lights)
        };
        match puzzle.wiring.kind()? {
            Reach::PerCell(lists) => Some(lists.iter().map(of_cell).collect()),
            _ => Some(puzzle.wiring.named_buttons()?.iter().map(named).collect()),
        }
    }

    pub fn is_of_cell(&self) -> bool {
        self.name.is_none() && self.steps.is_empty() && self.cost.is_none()
    }
}

/// The cells as `Puzzle::from_cells` takes them.
pub(crate) fn states_of(cells: &[Vec<Option<u8>>]) -> Result<Vec<Vec<u8>>, Error> {
    if cells.iter().flatten().any(|&cell| cell == Some(Puzzle::HOLE)) {
        return Err(Error::Invalid(format!("{} is no state; write null for a hole", Puzzle::HOLE)));
    }
    let row = |row: &Vec<Option<u8>>| row.iter().map(|cell| cell.unwrap_or(Puzzle::HOLE)).collect();
    Ok(cells.iter().map(row).collect())
}
