//! The symmetries of the grid that take solutions to solutions, as maps on choices.
//!
//! Invariant: each is checked on every cell, so those found form a group, of order 1, 2, 4 or 8.

use super::cells::{CLASSES, class_at};
use crate::algebra::kernel::BasisChoice;
use crate::algebra::search::binary::symmetry::Symmetry;
use crate::puzzle::Size;
use crate::support::gf2::{Bits, LinearMap, evaluate, parity};

/// A rotation or an automorphism. The image of a solution has at each cell what the solution has at
/// that cell's image.
pub(super) struct Automorphism {
    /// For each class of the image, the class of the solution that it shows.
    pub sources: [usize; CLASSES],
    /// Each bit of the image's choice, as a linear form in the solution's, and a constant.
    forms: Vec<BasisChoice>,
    constants: BasisChoice,
    on_masks: LinearMap<BasisChoice>,
}

impl Automorphism {
    /// The automorphisms of a solution set, with the identity first. `masks` has every cell's mask, or
    /// is empty if no other is to be looked for.
    pub fn all(origin: &Bits, basis: &[Bits], masks: &[BasisChoice], size: Size) -> Vec<Self> {
        let units = (0..basis.len()).map(|bit| 1 << bit).collect();
        let identity = Self::new(Symmetry::IDENTITY, size, units, 0);
        if masks.is_empty() {
            return vec![identity];
        }
        let pivots: Vec<usize> = basis.iter().flat_map(Bits::first_one).collect();
        let others = Symmetry::all(size).skip(1).filter_map(|symmetry| {
            let image = |cell| symmetry.cell(size, cell);
            let differs = |cell| origin.get(cell) != origin.get(image(cell));
            // The pivots alone say what the image's choice would have to be.
            let forms = pivots.iter().map(|&pivot| masks[image(pivot)]).collect();
            let constants = pivots
                .iter()
                .rev()
                .fold(0, |bits, &pivot| bits << 1 | BasisChoice::from(differs(pivot)));
            let candidate = Self::new(symmetry, size, forms, constants);
            let holds = masks.iter().enumerate().all(|(cell, &mask)| {
                parity(mask & constants) == differs(cell)
                    && candidate.of_mask(mask) == masks[image(cell)]
            });
            holds.then_some(candidate)
        });
        std::iter::once(identity).chain(others).collect()
    }

    fn new(
        symmetry: Symmetry,
        size: Size,
        forms: Vec<BasisChoice>,
        constants: BasisChoice,
    ) -> Self {
        let corner = [[0, 0], [0, 1], [1, 0], [1, 1]];
        let sources = corner.map(|place| class_at(symmetry.place(size, place)));
        Self { sources, on_masks: LinearMap::new(&forms), forms, constants }
    }

    pub fn fingerprint(&self) -> impl Iterator<Item = BasisChoice> {
        self.forms
            .iter()
            .copied()
            .chain([self.constants])
            .chain(self.sources.map(|at| at as BasisChoice))
    }

    pub fn of_choice(&self, choice: BasisChoice) -> BasisChoice {
        evaluate(&self.forms, choice) ^ self.constants
    }

    /// The mask that reads from a solution what `mask` reads from its image.
    pub fn of_mask(&self, mask: BasisChoice) -> BasisChoice {
        self.on_masks.apply(mask)
    }
}
