//! A first guess from the symmetric solutions, if there are any.
//!
//! They are few enough to search. As their cells change in groups, their weights spread further
//! from the mean, so on a fully lit board the lightest beats what local search finds.
//!
//! The guess is a true solution, but nothing is proven about it.

use super::hadamard::lightest_in;
use super::symmetry::Symmetry;
use crate::algebra::Context;
use crate::algebra::search::tuning::local::MAX_SYMMETRIC_DIMENSION;
use crate::puzzle::Size;
use crate::support::gf2::{Bits, Echelon};

/// The groups of symmetries that fit any rectangle, each by its generators.
const OF_ANY_BOARD: [&[Symmetry]; 2] =
    [&[Symmetry::UPSIDE_DOWN, Symmetry::SIDEWAYS], &[Symmetry::HALF_TURN]];
const OF_SQUARES: [&[Symmetry]; 3] = [
    &[Symmetry::SIDEWAYS, Symmetry::DIAGONAL],
    &[Symmetry::QUARTER_TURN],
    &[Symmetry::HALF_TURN, Symmetry::DIAGONAL],
];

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
        lightest_in(origin, &basis[..basis.len().min(MAX_SYMMETRIC_DIMENSION)], context)
    });
    searched.min_by_key(Bits::count_ones)
}

/// Of `origin` plus any sum of `basis`, the solutions that `symmetry` leaves unchanged. They are
/// found by elimination on each vector's defect: the cells in which it differs from its image.
fn restrict(
    origin: Bits,
    basis: Vec<Bits>,
    symmetry: Symmetry,
    size: Size,
    context: &Context,
) -> Option<(Bits, Vec<Bits>)> {
    let mut defects = Echelon::default();
    let mut symmetrise = |vector: Bits| {
        let mut defect = vector.clone();
        vector.iter_ones().for_each(|cell| defect.flip(symmetry.cell(size, cell)));
        defects.insert(defect, vector)
    };
    let basis = basis
        .into_iter()
        .take_while(|_| !context.deadline.expired())
        .filter_map(&mut symmetrise)
        .collect();
    Some((symmetrise(origin)?, basis))
}
