//! The four classes of cells, by the parities of row and column. What a solution does on one class
//! is its *assignment* there: a word with as many bits as the class has rank.
//!
//! Invariant: an automorphism that keeps a class gives each bit of an assignment from that bit and
//! those above it. So it maps whole chunks of a transform onto each other.

use itertools::Itertools;

use super::automorphism::Automorphism;
use super::cells::CLASSES;
use crate::algebra::kernel::BasisChoice;
use crate::algebra::search::Nanos;
use crate::algebra::search::binary::objective::{Merged, Objective};
use crate::algebra::search::tuning::split::{WEIGH_PER_GROUP, WEIGH_PER_LOOKUP, WEIGH_START};
use crate::support::gf2::{Inverse, LinearMap, Span, evaluate};
use crate::support::simd::{Chunks, Scorer};

/// Transforming a class of this rank takes five core-hours, and the lists soon outgrow memory.
const MAX_RANK: usize = 46;

pub(super) type Assignment = u64;

pub(super) struct Class {
    pub objective: Objective,
    /// Each bit of the assignment, as a linear form in the choice.
    pub forms: Vec<BasisChoice>,
    to_assignment: LinearMap,
    scorer: Scorer,
    /// The first class that an automorphism maps to this one. Only these representatives are
    /// transformed.
    pub representative: usize,
    /// The distinct maps from the representative's assignments to this class's.
    pub from_representative: Vec<AffineMap>,
}

pub(super) struct AffineMap {
    linear: LinearMap,
    constant: Assignment,
}

impl AffineMap {
    #[inline]
    pub fn apply(&self, assignment: Assignment) -> Assignment {
        self.linear.apply(assignment) ^ self.constant
    }
}

impl Class {
    /// The four classes, or `None` if the rank of one is too high.
    pub fn all(
        cells: [Merged<BasisChoice>; CLASSES],
        automorphisms: &[Automorphism],
        nullity: usize,
    ) -> Option<[Self; CLASSES]> {
        let mut classes: Vec<Self> = Vec::new();
        for (number, cells) in cells.into_iter().enumerate() {
            let from =
                |source| automorphisms.iter().filter(move |each| each.sources[number] == source);
            let span = invariant_span(&cells, &from(number).collect_vec())?;
            let representative = automorphisms.iter().map(|each| each.sources[number]).min()?;
            let mut class = Self::new(cells, &span, representative, nullity);
            class.from_representative = class.maps_from(
                classes.get(representative).unwrap_or(&class),
                from(representative),
                nullity,
            );
            classes.push(class);
        }
        classes.try_into().ok()
    }

    fn new(cells: Merged<BasisChoice>, span: &Span, representative: usize, nullity: usize) -> Self {
        // The form that joined the span first becomes the highest bit of an assignment.
        let forms = span.basis().iter().rev().copied().collect_vec();
        let to_own_mask = as_map(&Inverse::new(&forms, nullity).duals, nullity);
        let mut objective = cells.into_objective(forms.len(), |mask| to_own_mask.apply(mask));
        objective.terms.sort_unstable_by_key(|term| (term.weight, term.mask));
        let (to_assignment, scorer) =
            (as_map(&forms, nullity), Scorer::new(&objective.terms, forms.len()));
        Self {
            objective,
            forms,
            to_assignment,
            scorer,
            representative,
            from_representative: Vec::new(),
        }
    }

    /// What each of `automorphisms` does to an assignment of `source`, without repeats.
    fn maps_from<'a>(
        &self,
        source: &Self,
        automorphisms: impl Iterator<Item = &'a Automorphism>,
        nullity: usize,
    ) -> Vec<AffineMap> {
        let duals = Inverse::new(&source.forms, nullity).duals;
        let maps = automorphisms.map(|automorphism| {
            let image = |choice| self.to_assignment.apply(automorphism.of_choice(choice));
            (duals.iter().map(|&dual| image(dual) ^ image(0)).collect_vec(), image(0))
        });
        let map = |(columns, constant): (Vec<_>, _)| AffineMap {
            linear: LinearMap::new(&columns),
            constant,
        };
        maps.unique().map(map).collect()
    }

    pub fn rank(&self) -> usize {
        self.forms.len()
    }

    /// The time to transform one chunk of each orbit of this representative class.
    pub fn listing_nanos(&self, chunks: Chunks) -> Nanos {
        chunks.total_nanos() / self.from_representative.len() as f64
    }

    /// The time that `weight` takes.
    pub fn weighing_nanos(&self) -> Nanos {
        let group = |lookups: usize| WEIGH_PER_GROUP + WEIGH_PER_LOOKUP * lookups as f64;
        self.scorer.lookups().map(group).sum::<Nanos>() + WEIGH_START
    }

    pub fn weight(&self, choice: BasisChoice) -> u64 {
        self.objective.weight_of_score(self.scorer.score(self.to_assignment.apply(choice)))
    }

    /// Whether no automorphism of this representative class lowers the bits of `assignment` from
    /// `shift` up.
    #[inline]
    pub fn is_least_of_its_orbit(&self, assignment: Assignment, shift: usize) -> bool {
        self.from_representative[1..]
            .iter()
            .all(|map| map.apply(assignment) >> shift >= assignment >> shift)
    }
}

/// The values of up to 64 `forms`, as a table.
fn as_map(forms: &[BasisChoice], nullity: usize) -> LinearMap {
    LinearMap::new(&(0..nullity).map(|bit| evaluate(forms, 1 << bit) as u64).collect_vec())
}

/// The span of the masks, built so that `group` keeps it at every step. `None` past `MAX_RANK`.
fn invariant_span(cells: &Merged<BasisChoice>, group: &[&Automorphism]) -> Option<Span> {
    let mut span = Span::default();
    for mask in cells.masks().sorted_unstable() {
        while span.coordinates(mask).is_none() {
            let change = |&form: &BasisChoice| {
                let mut changes =
                    group.iter().map(|automorphism| automorphism.of_mask(form) ^ form);
                changes.find(|&change| span.coordinates(change).is_none())
            };
            // Over GF(2), a group whose order is a power of two always fixes some vector outside an
            // invariant subspace, so this chain ends.
            let fixed = std::iter::successors(Some(mask), change).last()?;
            span.insert(fixed);
        }
        (span.rank() <= MAX_RANK).then_some(())?;
    }
    Some(span)
}
