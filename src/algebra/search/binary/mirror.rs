//! A first guess from the symmetric solutions, if there are any.
//!
//! They are few enough to search, and as their cells change in groups their weights spread
//! further from the mean. On a fully lit board they beat what local search finds.

use super::local::lightest_in;
use crate::algebra::Context;
use crate::puzzle::Size;
use crate::support::gf2::{Bits, Echelon};

/// Larger families are searched in part.
const MAX_DIMENSION: usize = 27;

/// Where a symmetry sends (row, column), given the last row and the last column.
type Symmetry = fn([usize; 2], [usize; 2]) -> [usize; 2];
const UPSIDE_DOWN: Symmetry = |[row, col], [bottom, _]| [bottom - row, col];
const SIDEWAYS: Symmetry = |[row, col], [_, right]| [row, right - col];
const HALF_TURN: Symmetry = |[row, col], [bottom, right]| [bottom - row, right - col];
const DIAGONAL: Symmetry = |[row, col], _| [col, row];
const QUARTER_TURN: Symmetry = |[row, col], [bottom, _]| [col, bottom - row];

const OF_ANY_BOARD: [&[Symmetry]; 2] = [&[UPSIDE_DOWN, SIDEWAYS], &[HALF_TURN]];
const OF_SQUARES: [&[Symmetry]; 3] =
    [&[SIDEWAYS, DIAGONAL], &[QUARTER_TURN], &[HALF_TURN, DIAGONAL]];

pub(super) fn lightest(
    solution: &Bits,
    basis: &[Bits],
    size: Size,
    context: &Context,
) -> Option<Bits> {
    let groups = OF_SQUARES.iter().filter(|_| size.rows == size.cols).chain(&OF_ANY_BOARD);
    let families = groups.take_while(|_| !context.deadline.expired()).filter_map(|group| {
        let whole = (solution.clone(), basis.to_vec());
        group.iter().try_fold(whole, |(origin, basis), &symmetry| {
            restrict(origin, basis, symmetry, size, context)
        })
    });
    let searched = families.map(|(origin, basis)| {
        lightest_in(origin, &basis[..basis.len().min(MAX_DIMENSION)], context)
    });
    searched.min_by_key(Bits::count_ones)
}

/// The members of a family that `symmetry` leaves as they are, by elimination on their defects.
fn restrict(
    origin: Bits,
    basis: Vec<Bits>,
    symmetry: Symmetry,
    size: Size,
    context: &Context,
) -> Option<(Bits, Vec<Bits>)> {
    let Size { rows, cols } = size;
    let mut defects = Echelon::default();
    let mut symmetrise = |vector: Bits| {
        let mut defect = vector.clone();
        for cell in vector.iter_ones() {
            let [row, col] = symmetry([cell / cols, cell % cols], [rows - 1, cols - 1]);
            defect.flip(row * cols + col);
        }
        defects.insert(defect, vector)
    };
    let basis = basis
        .into_iter()
        .take_while(|_| !context.deadline.expired())
        .filter_map(&mut symmetrise)
        .collect();
    Some((symmetrise(origin)?, basis))
}
