//! One scale for the weights of all four classes, and the lists arranged by it.
//!
//! A class is listed up to some weight, its *cut*. An assignment's *level* is its weight less an
//! offset, divided by a power of two if a byte would not hold it. The offsets give every cut the
//! same level, `top`, which makes a level about equally rare in each class.
//!
//! Invariant: an assignment is listed exactly if its level is at most `top`.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::cells::CLASSES;
use super::class::{Assignment, Class};
use crate::support::deadline::{Deadline, Stopped};

/// A level, or a sum of levels.
pub(super) type ScaledWeight = i32;

/// The highest `top`. One level more stands for all that is not listed, and must fit in a byte.
const MAX_TOP: u64 = 254;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    offsets: [i64; CLASSES],
    shift: u32,
    pub top: ScaledWeight,
}

impl Scale {
    /// The levels for these ranges, each of which is a class's least weight and its cut.
    pub fn new(ranges: [[u64; 2]; CLASSES]) -> Self {
        let widest = ranges.iter().map(|[least, cut]| cut.saturating_sub(*least)).fold(0, u64::max);
        let shift = (0..).find(|shift| widest >> shift <= MAX_TOP).expect("it falls to zero");
        let top = (widest >> shift) as i64;
        let offsets = ranges.map(|[_, cut]| cut as i64 + 1 - ((top + 1) << shift));
        Self { offsets, shift, top: top as ScaledWeight }
    }

    pub fn fingerprint(&self) -> impl Iterator<Item = u64> {
        self.offsets.into_iter().chain([self.shift.into(), self.top.into()]).map(i64::cast_unsigned)
    }

    #[inline]
    pub fn level(&self, class: usize, weight: u64) -> ScaledWeight {
        ((weight as i64 - self.offsets[class]) >> self.shift) as ScaledWeight
    }

    /// The most that the four levels add up to in a solution that weighs at most `weight`.
    #[inline]
    pub fn total(&self, weight: u64) -> ScaledWeight {
        ((weight as i64 - self.offsets.iter().sum::<i64>()) >> self.shift) as ScaledWeight
    }

    /// The greatest weight with that `total`.
    pub fn weight(&self, total: ScaledWeight) -> u64 {
        (self.offsets.iter().sum::<i64>() + ((i64::from(total) + 1) << self.shift) - 1) as u64
    }
}

pub(super) struct Lists<'a> {
    classes: &'a [Class; CLASSES],
    pub scale: Scale,
    /// For each representative, the least member of each orbit, by rising weight.
    orbits: [BTreeMap<u64, Vec<Assignment>>; CLASSES],
    /// A weight that no solution is below.
    pub lower_bound: u64,
}

impl<'a> Lists<'a> {
    pub fn new(
        classes: &'a [Class; CLASSES],
        cuts: [u64; CLASSES],
        orbits: [BTreeMap<u64, Vec<Assignment>>; CLASSES],
    ) -> Self {
        let ranges = classes.each_ref().map(|&Class { representative, .. }| {
            [
                orbits[representative].keys().next().copied().unwrap_or(cuts[representative] + 1),
                cuts[representative],
            ]
        });
        let lower_bound = ranges.iter().map(|[least, _]| least).sum();
        Self { classes, scale: Scale::new(ranges), orbits, lower_bound }
    }

    /// About how many assignments of a representative have each weight.
    pub fn counts(&self, representative: usize) -> BTreeMap<u64, f64> {
        let images = self.classes[representative].from_representative.len();
        self.orbits[representative]
            .iter()
            .map(|(&weight, all)| (weight, (all.len() * images) as f64))
            .collect()
    }

    /// Visits one assignment of each orbit of a representative, up to level `last`, the lightest
    /// first.
    #[inline]
    pub fn each_orbit(
        &self,
        representative: usize,
        last: ScaledWeight,
        deadline: Deadline,
        mut visit: impl FnMut(u8, Assignment),
    ) -> Result<(), Stopped> {
        let by_level = self.orbits[representative]
            .iter()
            .map(|(&weight, all)| (self.scale.level(representative, weight), all));
        for (level, assignments) in by_level.take_while(|&(level, _)| level <= last) {
            for (step, &assignment) in assignments.iter().enumerate() {
                deadline.check_at(step)?;
                visit(level as u8, assignment);
            }
        }
        Ok(())
    }

    /// Visits every assignment of a class up to level `last`, the lightest first.
    #[inline]
    pub fn each(
        &self,
        class: usize,
        last: ScaledWeight,
        deadline: Deadline,
        mut visit: impl FnMut(u8, Assignment),
    ) -> Result<(), Stopped> {
        let Class { representative, from_representative, .. } = &self.classes[class];
        self.each_orbit(*representative, last, deadline, |level, least| {
            let mut images = SmallVec::<[Assignment; 8]>::new();
            for image in from_representative.iter().map(|map| map.apply(least)) {
                if !images.contains(&image) {
                    images.push(image);
                    visit(level, image);
                }
            }
        })
    }
}
