//! The rules of a puzzle, as a game needs them to draw one that it has read from text.

use super::{Goal, Pattern, Position, Puzzle, Reach, Shape, Target};

impl Puzzle {
    /// What the cells lie on; `None` if the puzzle has its own wiring.
    ///
    /// ```
    /// use lightsout::{Goal, Puzzle, Shape};
    ///
    /// let text = "# rules: --wrap --pattern x --symbols red,blue --goal blue --forbid 1,2\nred blue";
    /// let puzzle: Puzzle = text.parse()?;
    ///
    /// assert_eq!(puzzle.shape().map(Shape::name), Some("torus"));
    /// assert_eq!(puzzle.pattern().as_deref(), Some("x"));
    /// assert_eq!(puzzle.symbols(), ["red", "blue"]);
    /// assert!(matches!(puzzle.goal(), Goal::State(1)));
    /// assert!(puzzle.can_press(1, 1) && !puzzle.can_press(1, 2));
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    pub fn shape(&self) -> Option<Shape> {
        match self.wiring.kind() {
            None => Some(Shape::Flat),
            Some(Reach::Patterned { shape, .. }) => Some(*shape),
            Some(Reach::Hex(_)) => Some(Shape::Hex),
            Some(Reach::Cube(_)) => Some(Shape::Cube),
            Some(Reach::PerCell(_) | Reach::Named(_) | Reach::Graph(_)) => None,
        }
    }

    /// The pattern's name or mask, unless it is the usual one. [`shape`](Self::shape) has an
    /// example.
    pub fn pattern(&self) -> Option<String> {
        let Some(Reach::Patterned { pattern, .. }) = self.wiring.kind() else { return None };
        (*pattern != Pattern::default()).then(|| pattern.spelling())
    }

    /// How each state is written; empty unless the rules say. [`shape`](Self::shape) has an
    /// example.
    pub fn symbols(&self) -> &[String] {
        self.symbols.as_ref().map_or(&[], |symbols| symbols.all())
    }

    /// What wins: [`Goal::State`], [`Goal::Same`] or [`Goal::Board`], however it was given.
    /// [`shape`](Self::shape) has an example.
    pub fn goal(&self) -> Goal {
        match &self.target {
            Target::All(state) => Goal::State(*state),
            Target::Same => Goal::Same,
            Target::Exactly(lights) => Goal::Board(self.with_lights((**lights).clone())),
        }
    }

    /// Whether there is a working button here. [`shape`](Self::shape) has an example.
    pub fn can_press(&self, row: usize, col: usize) -> bool {
        self.button_at(row, col).is_some()
    }

    pub(crate) fn button_at(&self, row: usize, col: usize) -> Option<usize> {
        let button = self.button_size().index(Position { row, col });
        button.filter(|&button| self.wiring.can_press(button))
    }
}
