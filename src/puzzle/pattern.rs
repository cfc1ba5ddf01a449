//! Which cells of a grid one press reaches.

use std::str::FromStr;

use itertools::{Itertools, iproduct};

use super::shape::glued;
use super::{Shape, Size};
use crate::support::error::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// The cells at these (row, column) offsets from the press, in reading order.
    Stamp(Vec<(isize, isize)>),
    /// The whole row and column of the press.
    RowCol,
    /// As in Merlin's Magic Square: a corner changes its 2×2 block, a side its neighbours along that
    /// side, and any other cell a plus.
    Merlin,
}

/// Each pattern's name with its mask. Two have none, as they depend on where the press is.
const NAMED: [(&str, Option<&str>); 6] = [
    ("plus", Some("010/111/010")),
    ("x", Some("101/010/101")),
    ("square", Some("111/111/111")),
    ("row-col", None),
    ("knight", Some("01010/10001/00100/10001/01010")),
    ("merlin", None),
];

impl Default for Pattern {
    fn default() -> Self {
        Self::Stamp(vec![(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)])
    }
}

impl Pattern {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|&(name, _)| name)
    }

    /// The patterns that may be written, for a message.
    pub fn choices() -> String {
        format!("{}, or a mask such as 010/101/010", Self::names().join(", "))
    }

    /// The most cells that one press reaches on a board of this size.
    pub fn max_reach(&self, size: Size) -> usize {
        match self {
            Self::Stamp(offsets) => offsets.len(),
            Self::RowCol => size.rows + size.cols - 1,
            // On joined edges, a corner reaches all around it.
            Self::Merlin => 9,
        }
    }

    /// Appends each cell that pressing `cell` reaches, once and in order.
    pub fn reach(&self, size: Size, shape: Shape, cell: usize, reached: &mut Vec<usize>) {
        let (row, col) = (cell / size.cols, cell % size.cols);
        let cell_at =
            |(down, right)| glued::cell_at(shape, size, row as isize + down, col as isize + right);
        match self {
            Self::Stamp(offsets) => reached.extend(offsets.iter().copied().filter_map(cell_at)),
            Self::Merlin => {
                let edges = (row == 0 || row + 1 == size.rows, col == 0 || col + 1 == size.cols);
                let is_reached = |&(down, right): &(isize, isize)| match edges {
                    (true, true) => true,
                    (true, false) => down == 0,
                    (false, true) => right == 0,
                    (false, false) => down == 0 || right == 0,
                };
                reached.extend(iproduct!(-1..=1, -1..=1).filter(is_reached).filter_map(cell_at));
            }
            Self::RowCol => {
                reached.extend((0..size.cols).map(|col| row * size.cols + col));
                reached.extend((0..size.rows).map(|row| row * size.cols + col));
            }
        }
        reached.sort_unstable();
        reached.dedup();
    }

    /// The pattern's name, or else its mask.
    pub fn spelling(&self) -> String {
        let named =
            Self::names().find(|name| name.parse::<Self>().is_ok_and(|named| named == *self));
        let Self::Stamp(offsets) = self else { return named.unwrap_or_default().into() };
        let reach = |along: fn(&(isize, isize)) -> isize| {
            offsets.iter().map(|at| along(at).abs()).max().unwrap_or(0)
        };
        let (down, right) = (reach(|at| at.0), reach(|at| at.1));
        let row = |row| {
            (-right..=right)
                .map(|col| if offsets.contains(&(row, col)) { '1' } else { '0' })
                .join("")
        };
        named.map_or_else(|| (-down..=down).map(row).join("/"), String::from)
    }

    fn from_mask(mask: &str) -> Result<Self, String> {
        if !mask.bytes().all(|byte| b"01/".contains(&byte)) {
            return Err(format!("use {}", Self::choices()));
        }
        let rows = mask.split('/').map(str::as_bytes).collect_vec();
        let (height, width) = (rows.len(), rows[0].len());
        if let Some(at) = rows.iter().position(|row| row.len() != width) {
            let (number, found) = (at + 1, rows[at].len());
            return Err(format!(
                "row {number} of the mask is {found} wide, but row 1 is {width}; make them equal"
            ));
        }
        if height % 2 == 0 || width % 2 == 0 {
            return Err(format!(
                "the mask is {height}x{width}, so it has no centre; pad it with 0 until both sides are odd"
            ));
        }
        let from_centre = |at: usize, side: usize| at as isize - (side / 2) as isize;
        let offsets = iproduct!(0..height, 0..width)
            .filter(|&(row, col)| rows[row][col] == b'1')
            .map(|(row, col)| (from_centre(row, height), from_centre(col, width)))
            .collect_vec();
        if offsets.is_empty() {
            return Err("the mask changes no cell; mark at least one with 1".into());
        }
        Ok(Self::Stamp(offsets))
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mask = NAMED.iter().find(|(name, _)| *name == text).and_then(|&(_, mask)| mask);
        match text {
            "row-col" => Ok(Self::RowCol),
            "merlin" => Ok(Self::Merlin),
            _ => Self::from_mask(mask.unwrap_or(text)).map_err(Error::Invalid),
        }
    }
}
