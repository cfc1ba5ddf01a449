//! Requests whose parts do not fit together, as data.

use crate::support::text::counted;

/// What does not fit. Rows, columns, lights and buttons count from 1.
/// [`Error`](crate::Error) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
// With a tag of one byte, every `Result` would be copied out of alignment, which slows a batch.
#[repr(usize)]
pub enum Refusal {
    /// A cell, a light or a goal is in `state`, but there are only `states`.
    #[error("{state} is not one of the {states} states, 0 to {}", states - 1)]
    NoSuchState { state: u8, states: u8 },
    /// The rules give one number of `symbols`, and another of `states`.
    #[error("there are {symbols} symbols for {states} states")]
    SymbolCount { symbols: u8, states: u8 },
    /// The goal is a symbol or a number that is no state.
    #[error("the goal must be off, on, same, one of the states, or cells that fill the board")]
    NoSuchGoal,
    /// Row `row` has `found` cells in place of `expected`.
    #[error("row {row} has {}, but needs {expected}", counted(found, "cell"))]
    RowLength { row: usize, found: usize, expected: usize },
    /// Row `row` of a hexagon has `found` cells, under a row of `above`.
    #[error(
        "row {row} has {}, but in a hexagon it has one more or one fewer than the {above} above it",
        counted(found, "cell")
    )]
    HexRow { row: usize, found: usize, above: usize },
    /// A board of `rows` by `cols` is not the net of a cube.
    #[error("the net of a cube is 3n rows of 4n cells, but this board is {rows}x{cols}")]
    NetSize { rows: usize, cols: usize },
    /// There is a cell here, outside the cross of a cube's net.
    #[error("there is a cell at {row},{col}, outside the cross of the cube's net")]
    OutsideNet { row: usize, col: usize },
    /// A hexagon or a cube was given different numbers of rows and columns.
    #[error("the size of a hexagon or a cube is one number, its side")]
    SizeIsSide,
    /// A hexagon or a cube was given a pattern.
    #[error("on a hexagon or a cube, a press reaches its neighbours, and has no other pattern")]
    PatternOnShape,
    /// Button `button` names `light` twice, or there is no such light.
    #[error("button {button} names light {light} twice, or there is no such light")]
    BadLight { button: usize, light: usize },
    /// Button `button` has steps, but not one for each of its lights.
    #[error("button {button} needs one step for each of its lights")]
    StepCount { button: usize },
    /// A press is off the board, in a hole, or on a broken button.
    #[error("there is no working button at {row},{col}")]
    NoButton { row: usize, col: usize },
    /// The button here does not work now, because its light `is_lit`, or is not.
    #[error("the button at {row},{col} does not work now, as its light is {}", if *is_lit { "lit" } else { "dark" })]
    NotAllowed { row: usize, col: usize, is_lit: bool },
    /// The rules have an [`Only`](crate::Only), but the puzzle is not of the kind that it needs.
    #[error(
        "a rule on which buttons work needs two states, one button for each light, and no costs"
    )]
    OnlyDoesNotFit,
    /// The rules have an [`Only`](crate::Only), and this request cannot follow the order of presses.
    #[error("this works only where presses can come in any order")]
    OrderMatters,
    /// The rules break a button that a board of `rows` by `cols` does not have.
    #[error("the broken button {row},{col} is off the {rows}x{cols} board")]
    BrokenOffBoard { row: usize, col: usize, rows: usize, cols: usize },
    /// The rules break a button by its position, but the puzzle's buttons have names.
    #[error("these buttons have names, not positions")]
    NamedButtons,
    /// The rules have a shape or a pattern, but the puzzle has its own wiring.
    #[error("this puzzle has its own wiring")]
    OwnWiring,
    /// The rules say what the vertices reach or start as, but the puzzle is no graph.
    #[error("only a graph takes the rules `open` and `lights`")]
    NotAGraph,
    /// The rules give `found` starting states, but the graph has another number of `vertices`.
    #[error(
        "{} given, but the graph needs one for each vertex, and has {vertices}",
        counted(found, "starting state")
    )]
    LightCount { found: usize, vertices: usize },
    /// The rules have a number of states, but the puzzle says that it has `states`.
    #[error("this puzzle has {states} states")]
    OwnStates { states: u8 },
    /// The goal and the board differ in their rows and columns.
    #[error("the goal is {}x{}, but the board is {}x{}", goal.0, goal.1, board.0, board.1)]
    GoalSize { goal: (usize, usize), board: (usize, usize) },
    /// Only one of the goal and the board has a hole here.
    #[error("the goal and the board disagree about a hole at {row},{col}")]
    GoalHole { row: usize, col: usize },
    /// Histograms and pars count presses, but the puzzle's buttons have costs.
    #[error("this counts presses, but the buttons have costs")]
    Costs,
    /// It is proven that no board of this size and these rules needs more than `most` presses.
    #[error("impossible: no such board needs more than {}", counted(most, "press"))]
    ParTooHigh { most: u64 },
    /// It is proven that only `most` boards, or if not `is_exact` at most that many, have the
    /// `par` asked for. Without a par, those are the boards that can be won, and are not yet.
    #[error("impossible: {} {most} of these boards {}", if *is_exact { "only" } else { "at most" }, need(*par))]
    TooFewBoards { most: u64, is_exact: bool, par: Option<u64> },
    /// It is proven that no board of this `par` has just one shortest solution.
    #[error("impossible: no board of par {par} has just one shortest solution")]
    AlwaysTies { par: u64 },
}

fn need(par: Option<u64>) -> String {
    par.map_or("can be solved and are not yet".into(), |par| {
        format!("need {}", counted(par, "press"))
    })
}

impl Refusal {
    /// The same refusal, with its rows and columns counted from 0.
    ///
    /// ```
    /// use lightsout::Refusal::NoButton;
    ///
    /// assert_eq!(NoButton { row: 1, col: 3 }.counted_from_zero(), NoButton { row: 0, col: 2 });
    /// ```
    pub fn counted_from_zero(mut self) -> Self {
        let lower = |number: &mut usize| *number = number.saturating_sub(1);
        match &mut self {
            Self::RowLength { row, .. } | Self::HexRow { row, .. } => lower(row),
            Self::OutsideNet { row, col }
            | Self::NoButton { row, col }
            | Self::NotAllowed { row, col, .. }
            | Self::BrokenOffBoard { row, col, .. }
            | Self::GoalHole { row, col } => [row, col].into_iter().for_each(lower),
            _ => {}
        }
        self
    }
}
