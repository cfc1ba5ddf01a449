//! Hexagons in centred rows. Each row is stored from the left, with holes after its end.
//!
//! Invariant: each row is one longer or one shorter than the last.

use crate::puzzle::Size;
use crate::support::error::Refusal;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hex {
    pub lengths: Vec<usize>,
    width: usize,
}

impl Hex {
    pub fn new(lengths: Vec<usize>) -> Result<Self, Refusal> {
        match (1..lengths.len()).find(|&row| {
            lengths[row].abs_diff(lengths[row - 1]) != 1 || lengths[row] * lengths[row - 1] == 0
        }) {
            Some(row) => {
                Err(Refusal::HexRow { row: row + 1, found: lengths[row], above: lengths[row - 1] })
            }
            None => Ok(Self { width: lengths.iter().copied().max().unwrap_or(0), lengths }),
        }
    }

    pub fn regular(side: usize) -> Self {
        Self {
            lengths: (side..2 * side).chain((side..2 * side - 1).rev()).collect(),
            width: 2 * side - 1,
        }
    }

    pub fn size(&self) -> Size {
        Size { rows: self.lengths.len(), cols: self.width }
    }

    /// How far a row starts from the left, in half cells.
    pub fn indent(&self, row: usize) -> usize {
        self.width - self.lengths[row]
    }

    /// Where a cell is, in three coordinates that sum to zero. Neighbours differ by 2 in two of
    /// them.
    pub fn point(&self, cell: usize) -> [i64; 3] {
        let (row, place) = (cell / self.width, cell % self.width);
        let (x, y) = ((self.indent(row) + 2 * place) as i64, row as i64);
        [x - y, 2 * y, -x - y]
    }

    /// Appends the cell and its neighbours, in order.
    pub fn reach(&self, cell: usize, reached: &mut Vec<usize>) {
        let (row, place) = (cell / self.width, cell % self.width);
        let x = self.indent(row) + 2 * place;
        for other in row.saturating_sub(1)..self.lengths.len().min(row + 2) {
            let places = place.saturating_sub(1)..self.lengths[other].min(place + 2);
            let is_near = |place: &usize| (self.indent(other) + 2 * place).abs_diff(x) <= 2;
            reached.extend(places.filter(is_near).map(|place| other * self.width + place));
        }
    }
}
