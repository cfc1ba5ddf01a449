//! A linear code with a price on each coordinate: the quiet patterns of some buttons.
//!
//! Invariant: the rows are in Howell form, by rising pivot. So taking each row fewer times than its
//! order gives every quiet pattern once, and the rows from any one on generate a subgroup.

use itertools::Itertools;

use super::Price;
use crate::algebra::howell::Generator;
use crate::algebra::kernel::Kernel;
use crate::puzzle::{Digits, Size, System};
use crate::support::gf2::Bits;
use crate::support::simd::{Isa, add_multiple};

pub(in crate::algebra) struct Code {
    pub states: u8,
    /// The number of buttons.
    pub len: usize,
    pub basis: Basis,
    /// False if memory or time held only a part of the kernel, so that nothing can be proven.
    pub is_complete: bool,
    pub prices: Prices,
    /// The grid that the buttons stand in, if any.
    pub grid: Option<Size>,
    /// The cell of each button, if these are only some of that grid's.
    pub cells: Option<Vec<usize>>,
}

pub(in crate::algebra) enum Basis {
    /// The rows as bits, for two states.
    Packed(Kernel),
    Wide(Vec<Generator>),
}

/// The price of one press is `cost · scale + 1`, where `scale` is more presses than any solution
/// has. So prices order by cost first, and then by presses. Without costs, each press has price 1.
#[derive(Clone)]
pub(in crate::algebra) struct Prices {
    pub each: Option<Vec<Price>>,
    pub scale: Price,
}

impl Prices {
    pub fn new(system: System) -> Self {
        if !system.has_costs() {
            return Self { each: None, scale: 1 };
        }
        let scale = system.buttons() as Price * Price::from(system.states() - 1) + 1;
        let price = |button| Price::from(system.cost(button)) * scale + 1;
        Self { each: Some((0..system.buttons()).map(price).collect()), scale }
    }

    #[inline]
    pub fn of_press(&self, button: usize) -> Price {
        self.each.as_ref().map_or(1, |each| each[button])
    }

    #[inline]
    pub fn of(&self, presses: &Digits) -> Price {
        match &self.each {
            None => presses.sum().into(),
            Some(each) => {
                presses.nonzero().map(|(button, count)| each[button] * Price::from(count)).sum()
            }
        }
    }

    pub fn cost_in(&self, price: Price) -> u64 {
        (price / self.scale) as u64
    }

    /// The prices of these buttons, in this order.
    pub fn select(&self, buttons: &[usize]) -> Self {
        let each = self.each.as_ref().map(|each| buttons.iter().map(|&at| each[at]).collect());
        Self { each, scale: self.scale }
    }
}

impl Code {
    #[inline]
    pub fn rows(&self) -> usize {
        match &self.basis {
            Basis::Packed(kernel) => kernel.basis().len(),
            Basis::Wide(rows) => rows.len(),
        }
    }

    /// The kernel, if bit tricks apply: two states, and no costs.
    #[inline]
    pub(super) fn binary(&self) -> Option<&Kernel> {
        match &self.basis {
            Basis::Packed(kernel) if self.prices.each.is_none() => Some(kernel),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn order(&self, row: usize) -> u8 {
        match &self.basis {
            Basis::Packed(_) => 2,
            Basis::Wide(rows) => rows[row].order,
        }
    }

    /// How many quiet patterns there are, roughly.
    #[inline]
    pub(super) fn size(&self) -> f64 {
        (0..self.rows()).map(|row| f64::from(self.order(row))).product()
    }

    /// The bytes of one solution.
    pub(super) fn bytes(&self) -> f64 {
        self.len as f64 / if self.states == 2 { 8.0 } else { 1.0 }
    }

    pub(super) fn pivot(&self, row: usize) -> usize {
        match &self.basis {
            Basis::Packed(kernel) => kernel.by_pivot(row).first_one().expect("no row is zero"),
            Basis::Wide(rows) => rows[row].pivot,
        }
    }

    /// A row's values at these buttons.
    pub(super) fn values(&self, row: usize, buttons: impl Iterator<Item = usize>) -> Vec<u8> {
        match &self.basis {
            Basis::Packed(kernel) => {
                let bits = kernel.by_pivot(row);
                buttons.map(|button| u8::from(bits.get(button))).collect()
            }
            Basis::Wide(rows) => buttons.map(|button| rows[row].values[button]).collect(),
        }
    }

    /// The buttons that a row presses.
    pub(super) fn support(&self, row: usize) -> Bits {
        match &self.basis {
            Basis::Packed(kernel) => kernel.by_pivot(row).clone(),
            Basis::Wide(rows) => {
                let word = |values: &[u8]| {
                    values.iter().rev().fold(0, |word, &value| word << 1 | u64::from(value != 0))
                };
                Bits::from_words(self.len, rows[row].values.chunks(64).map(word))
            }
        }
    }

    /// Adds a row to `presses`, fewer `times` than there are states.
    #[inline]
    pub(super) fn add(&self, presses: &mut Digits, row: usize, times: u8) {
        match (&self.basis, presses) {
            _ if times == 0 => {}
            (Basis::Packed(kernel), Digits::Packed(bits)) => *bits ^= kernel.by_pivot(row),
            (Basis::Wide(rows), Digits::Wide(counts)) => {
                add_multiple(Isa::best(), counts, &rows[row].values, times, self.states)
            }
            _ => unreachable!("values modulo 2 are packed"),
        }
    }

    /// The code of some `rows`, on rising `buttons` that include all that those press.
    pub(super) fn restrict(&self, rows: &[usize], buttons: &[usize]) -> Self {
        let generator = |&row: &usize| Generator {
            pivot: buttons.partition_point(|&button| button < self.pivot(row)),
            order: self.order(row),
            values: self.values(row, buttons.iter().copied()),
        };
        let cell = |&button: &usize| self.cells.as_ref().map_or(button, |cells| cells[button]);
        Self {
            len: buttons.len(),
            basis: Basis::of(self.states, rows.iter().map(generator)),
            prices: self.prices.select(buttons),
            cells: self.grid.map(|_| buttons.iter().map(cell).collect()),
            ..*self
        }
    }
}

impl Basis {
    /// The code with these rows, which are in reduced Howell form.
    pub fn of(states: u8, rows: impl Iterator<Item = Generator>) -> Self {
        if states > 2 {
            return Self::Wide(rows.collect());
        }
        let pack = |row: Generator| row.values.into_iter().map(|value| value != 0).collect();
        Self::Packed(Kernel::of_reduced(rows.map(pack).collect_vec()))
    }
}
