//! Puzzles on graphs, where each vertex is a light and a button.

use itertools::Itertools;

use super::{Button, Digits, Puzzle, Reach, Rules, Size, Target};
use crate::support::error::{Error, Refusal};
use crate::support::text::quoted;

impl Puzzle {
    /// The puzzle on a graph: each vertex is a light in the highest state, and a button that
    /// reaches itself and its neighbours. `edges` count the `vertices` from 1. It is one row, as in
    /// [`from_wiring`](Self::from_wiring).
    ///
    /// ```
    /// use lightsout::{Options, Puzzle, Rules, solve};
    ///
    /// let path = Puzzle::from_graph(&Rules::default(), ["a", "b", "c"], [(1, 2), (2, 3)])?;
    /// assert!(solve(&path, &Options::default())?.moves().eq([(1, 2)]));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are no vertices, an edge has an end that is none, or the rules are those of a grid.
    pub fn from_graph(
        rules: &Rules,
        vertices: impl IntoIterator<Item = impl Into<String>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        Self::from_arcs(rules, vertices, edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]))
    }

    /// As [`from_graph`](Self::from_graph), but each arc leads from a button to a light, and not back.
    pub(crate) fn from_arcs(
        rules: &Rules,
        vertices: impl IntoIterator<Item = impl Into<String>>,
        arcs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let button = |(name, vertex)| Button::new(name, (!rules.is_open).then_some(vertex));
        let mut buttons = vertices.into_iter().zip(1..).map(button).collect_vec();
        let (size, states) = (Size::new(1, buttons.len())?, rules.states());
        for (button, light) in arcs {
            if ![button, light].iter().all(|end| (1..=size.cols).contains(end)) {
                return Err(Refusal::BadLight { button, light }.into());
            }
            buttons[button - 1].lights.push(light - 1);
        }
        for Button { lights, .. } in &mut buttons {
            lights.sort_unstable();
            lights.dedup();
        }
        let lights = starting_states(rules, size.cols)?;
        rules.apply_wired(Reach::Graph(buttons), size, states, lights, Target::All(0))
    }
}

fn starting_states(rules: &Rules, vertices: usize) -> Result<Digits, Error> {
    let states = rules.states();
    let Some(text) = &rules.lights else { return Ok(Digits::filled(states, vertices, states - 1)) };
    let unknown = |word| {
        Error::Invalid(format!(
            "the starting state {} is none of the {states} states",
            quoted(word)
        ))
    };
    let lights = rules.states_in(text, states, vertices == 1).map_err(unknown)?;
    if lights.contains(&Puzzle::HOLE) {
        return Err(unknown("_"));
    }
    match lights.len() {
        found if found == vertices => Ok(Digits::collect(states, lights)),
        found => Err(Refusal::LightCount { found, vertices }.into()),
    }
}
