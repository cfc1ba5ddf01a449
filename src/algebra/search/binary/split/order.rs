//! One way to rank three of the classes, and the linear algebra that ties their assignments
//! together.
//!
//! Invariant: in any solution, the keys of the three assignments add up to zero.

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::cells::CLASSES;
use super::class::{Assignment, Class};
use crate::algebra::kernel::BasisChoice;
use crate::support::gf2::{Bits, Echelon, Inverse, LinearMap};

/// The lightest class of a solution, the next lightest, and the next.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub first: usize,
    pub second: usize,
    pub third: usize,
}

impl Order {
    /// A linear hash for each class: random sums of the parity checks that every solution passes.
    pub fn keys(self, classes: &[Class; CLASSES]) -> [LinearMap; 3] {
        let forms = [self.first, self.second, self.third].map(|class| &classes[class].forms);
        let count = forms.iter().map(|forms| forms.len()).sum();
        let (mut keys, mut random) = (vec![0; count], ChaCha8Rng::seed_from_u64(0));
        let mut independent = Echelon::default();
        for (index, &form) in forms.into_iter().flatten().enumerate() {
            let mut members = Bits::zeros(count);
            members.flip(index);
            if let Some(check) = independent.insert(form, members) {
                let mark = random.next_u64();
                check.iter_ones().for_each(|member| keys[member] ^= mark);
            }
        }
        let mut keys = keys.into_iter();
        forms.map(|forms| LinearMap::new(&keys.by_ref().take(forms.len()).collect_vec()))
    }
}

/// Finds the solutions that have two given assignments.
pub(super) struct Completion {
    to_choice: [LinearMap<BasisChoice>; 2],
    /// Every choice that is zero on both classes.
    free: Vec<BasisChoice>,
}

impl Completion {
    pub fn new(pair: [&Class; 2], nullity: usize) -> Self {
        let Inverse { duals, free } = Self::invert(pair, nullity);
        let (first, second) = duals.split_at(pair[0].rank());
        let free = free.into_iter().powerset().map(|some| some.iter().fold(0, |a, b| a ^ b));
        Self { to_choice: [first, second].map(LinearMap::new), free: free.collect() }
    }

    /// How many bits of a choice these two classes leave open.
    pub fn free_bits(pair: [&Class; 2], nullity: usize) -> usize {
        Self::invert(pair, nullity).free.len()
    }

    fn invert([first, second]: [&Class; 2], nullity: usize) -> Inverse {
        Inverse::new(&[&first.forms[..], &second.forms].concat(), nullity)
    }

    /// The choices that have both assignments. If there are none, it gives other solutions, which does
    /// no harm as each is weighed exactly.
    pub fn choices(
        &self,
        first: Assignment,
        second: Assignment,
    ) -> impl Iterator<Item = BasisChoice> {
        let one = self.to_choice[0].apply(first) ^ self.to_choice[1].apply(second);
        self.free.iter().map(move |free| one ^ free)
    }
}
