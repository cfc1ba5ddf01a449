//! What the cells of a board lie on. A shape gives the wiring, and where each cell is in space.
//!
//! Every shape is stored as a rectangle of cells in which some may be holes, so a move
//! is always a row and a place in it, and nothing below the wiring knows the shape.

pub(super) mod cube;
pub(super) mod glued;
pub(super) mod hex;

use crate::support::choice::Choice;
use crate::support::error::Error;

/// What the cells of a board lie on. [`Rules`](crate::Rules) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle with four edges.
    #[default]
    Flat,
    /// The left edge joins the right.
    Cylinder,
    /// The left edge joins the right upside down.
    Mobius,
    /// Both pairs of edges join.
    Torus,
    /// Both pairs join, left and right upside down.
    Klein,
    /// Both pairs join, each flipped.
    Projective,
    /// Centred rows of hexagons, each one longer or shorter than the last. A size is the side of
    /// the regular hexagon.
    Hex,
    /// Six faces, unfolded as a cross of 3n × 4n cells with holes around it. A size is n.
    Cube,
}

const fn shape(name: &'static str, summary: &'static str, value: Shape) -> Choice<Shape> {
    Choice { name, summary, value }
}

pub(crate) static SHAPES: [Choice<Shape>; 8] = [
    shape("flat", "a rectangle", Shape::Flat),
    shape("cylinder", "the left edge joins the right", Shape::Cylinder),
    shape("mobius", "the left edge joins the right upside down", Shape::Mobius),
    shape("torus", "both pairs of edges join", Shape::Torus),
    shape("klein", "both pairs join, left and right upside down", Shape::Klein),
    shape("projective", "both pairs join, each flipped", Shape::Projective),
    shape("hex", "centred rows of hexagons, such as 3, 4, 5, 4, 3", Shape::Hex),
    shape("cube", "six faces unfolded as a cross, with _ around it", Shape::Cube),
];

impl Shape {
    /// The shape's name in lower case, as [`str::parse`] reads it.
    /// [`Puzzle::shape`](crate::Puzzle::shape) has an example.
    pub fn name(self) -> &'static str {
        SHAPES.iter().find(|choice| choice.value == self).map_or("", |choice| choice.name)
    }
}

/// Reads a shape's name in lower case, such as `"hex"`.
impl std::str::FromStr for Shape {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let names = || SHAPES.iter().map(|choice| choice.name).collect::<Vec<_>>().join(", ");
        let found = SHAPES.iter().find(|choice| choice.name == name);
        found
            .map(|choice| choice.value)
            .ok_or_else(|| Error::Invalid(format!("use one of {}", names())))
    }
}
