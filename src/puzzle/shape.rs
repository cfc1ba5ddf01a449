//! What the cells of a board lie on.

/// What the cells of a board lie on. [`Rules`](crate::Rules) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle with four edges.
    #[default]
    Flat,
    /// Opposite edges join.
    Torus,
}
