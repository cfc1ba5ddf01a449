//! Cells as a file or a program gives them, before any rules.

use super::{Cube, Digits, Equations, Hex, Shape, Size};
use crate::support::error::{Error, Refusal};
use crate::support::gf2::Bits;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    pub size: Size,
    pub cells: Digits,
    pub holes: Option<Bits>,
    /// The hexagon, if the rows are those of one.
    pub hex: Option<Box<Hex>>,
}

impl Board {
    #[inline(always)]
    pub fn new(size: Size, cells: Digits, holes: Option<Bits>) -> Self {
        Self { size, cells, holes: holes.filter(|holes| !holes.is_zero()), hex: None }
    }

    /// Makes a board from a state for each cell of `size`, or `None` for a hole.
    pub fn collect(size: Size, states: u8, values: impl Iterator<Item = Option<u8>>) -> Self {
        let (mut cells, mut holes) = (Digits::filled(states, 0, 0), Bits::default());
        for value in values {
            cells.push(value.unwrap_or(0));
            holes.push_word(value.is_none().into(), 1);
        }
        Self::new(size, cells, Some(holes))
    }

    /// Makes a hexagon from a value for each cell of its rows.
    pub fn of_hex(
        hex: Hex,
        states: u8,
        mut values: impl Iterator<Item = Option<u8>>,
    ) -> Result<Self, Error> {
        let size = Size::new(hex.size().rows, hex.size().cols)?;
        Equations::check_cells(size.cells())?;
        let padded = (0..size.cells()).map(|cell| {
            (cell % size.cols < hex.lengths[cell / size.cols])
                .then(|| values.next())
                .flatten()
                .flatten()
        });
        let board = Self::collect(size, states, padded);
        Ok(Self { hex: Some(Box::new(hex)), ..board })
    }

    /// Every cell in one `state`. For a hexagon or a cube, `size` is its side.
    pub fn uniform(shape: Shape, size: Size, states: u8, state: u8) -> Result<Self, Error> {
        if states > 2 || shape != Shape::Flat {
            Equations::check_cells(size.cells())?;
        }
        match shape {
            Shape::Hex | Shape::Cube if size.rows != size.cols => Err(Refusal::SizeIsSide.into()),
            Shape::Hex => {
                Self::of_hex(Hex::regular(size.rows), states, std::iter::repeat(Some(state)))
            }
            Shape::Cube => {
                let cube = Cube { side: size.rows };
                Equations::check_cells(cube.size().cells())?;
                Ok(Self::collect(
                    cube.size(),
                    states,
                    (0..cube.size().cells()).map(|cell| cube.point(cell).map(|_| state)),
                ))
            }
            _ => Ok(Self::new(size, Digits::filled(states, size.cells(), state), None)),
        }
    }

    /// The state of each cell, or `None` for a hole.
    pub fn values(&self) -> impl Iterator<Item = Option<u8>> {
        let is_hole = |cell| self.holes.as_ref().is_some_and(|holes| holes.get(cell));
        self.cells.iter().enumerate().map(move |(cell, state)| (!is_hole(cell)).then_some(state))
    }

    /// The board of this `size` that starts `start` cells in.
    pub fn slice(&self, start: usize, size: Size) -> Self {
        let holes = self.holes.as_ref().map(|holes| holes.slice(start, size.cells()));
        Self::new(size, self.cells.slice(start, size.cells()), holes)
    }
}
