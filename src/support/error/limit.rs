//! The limits on size, as data. Each constant stands beside the code that it protects.

/// Which limit a request is past. [`Error`](crate::Error) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each `most` is the limit that its variant describes")]
pub enum Limit {
    /// The cells of any board.
    #[error("the board is too large: the limit is {most} cells, such as {0}x{0}", most.isqrt())]
    Cells { most: usize },
    /// The cells of a board that is not on the classic rules.
    #[error("the board is too large: past {most} cells ({0}x{0}), only the classic rules on the algebra engine work", most.isqrt())]
    CellsOffPlainRules { most: usize },
    /// The pairs of a button and a light that it reaches.
    #[error(
        "the puzzle is too large: the limit is {most} connections from buttons to lights; use a smaller board or pattern"
    )]
    Connections { most: usize },
    /// The unknowns, or the equations, that chasing the lights leaves.
    #[error(
        "the puzzle is too large: its rules leave a dense system, and the limit is about {most} unknowns; use a smaller board or pattern"
    )]
    DenseUnknowns { most: usize },
    /// The cells of a board on the SAT engine.
    #[error("the formula is too large for SAT: the limit is {most} cells ({0}x{0})", most.isqrt())]
    SatCells { most: usize },
    /// The clauses of a formula.
    #[error("the formula is too large for SAT: it needs over {most} clauses")]
    SatClauses { most: u64 },
    /// The total cost that a unary counter can hold.
    #[error("the formula is too large for SAT: costs over {most} cannot be counted in unary")]
    SatUnaryCost { most: u64 },
    /// The coefficients that elimination may leave for the SAT engine.
    #[error("the formula is too large for SAT: elimination leaves over {most} coefficients")]
    SatCoefficients { most: usize },
    /// The solvable boards that a histogram can visit.
    #[error("too many boards to count: the limit for these rules is {most} solvable boards")]
    HistogramBoards { most: u64 },
    /// The lights of a puzzle in which the order of presses matters.
    #[error(
        "the board is too large: where the order of presses matters, the limit is {most} lights"
    )]
    OrderedLights { most: usize },
    /// The entries of a matrix or a kernel that is written out in full.
    #[error("the matrix is too large to write out: the limit is {most} entries")]
    MatrixEntries { most: usize },
    /// The cells of a board that is drawn as a picture, or once for each press.
    #[error("the board is too large to draw in this format: the limit is {most} cells")]
    DrawnCells { most: usize },
    /// The levels that can be held, to keep them distinct.
    #[error("too many boards to keep distinct: the limit for this size is {most}")]
    Levels { most: usize },
}
