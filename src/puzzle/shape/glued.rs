//! Rectangles, whose edges may be joined: the cylinder, the Möbius strip, the torus, the Klein
//! bottle and the projective plane.

use super::Shape;
use crate::puzzle::Size;

/// What a step off one pair of edges meets.
#[derive(Clone, Copy, PartialEq)]
enum Seam {
    Open,
    Straight,
    Flipped,
}

/// The seam of the top and the bottom, and that of the left and the right.
fn seams(shape: Shape) -> [Seam; 2] {
    match shape {
        Shape::Cylinder => [Seam::Open, Seam::Straight],
        Shape::Mobius => [Seam::Open, Seam::Flipped],
        Shape::Torus => [Seam::Straight, Seam::Straight],
        Shape::Klein => [Seam::Straight, Seam::Flipped],
        Shape::Projective => [Seam::Flipped, Seam::Flipped],
        _ => [Seam::Open, Seam::Open],
    }
}

/// The cell at (row, column), which may lie beyond the edges, if there is one.
#[inline]
pub(in crate::puzzle) fn cell_at(
    shape: Shape,
    size: Size,
    row: isize,
    col: isize,
) -> Option<usize> {
    let (rows, cols) = (size.rows as isize, size.cols as isize);
    if (0..rows).contains(&row) && (0..cols).contains(&col) {
        return Some((row * cols + col) as usize);
    }
    // Where a coordinate lands, and whether getting there has flipped the other.
    let cross = |at: isize, side: isize, seam: Seam| {
        let crossings = at.div_euclid(side);
        (crossings == 0 || seam != Seam::Open)
            .then(|| (at.rem_euclid(side), seam == Seam::Flipped && crossings % 2 != 0))
    };
    let [upright, sideways] = seams(shape);
    let ((row, flips_col), (col, flips_row)) =
        (cross(row, rows, upright)?, cross(col, cols, sideways)?);
    let flip =
        |at: isize, side: isize, is_flipped: bool| if is_flipped { side - 1 - at } else { at };
    Some((flip(row, rows, flips_row) * cols + flip(col, cols, flips_col)) as usize)
}
