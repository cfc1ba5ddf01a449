//! The four classes of cells, by the parities of row and column. What a solution does on one class
//! is its *assignment* there: a word with as many bits as the class has rank.
//!
//! Invariant: a reflection that keeps a class gives each bit of an assignment from that bit and those
//! above it. So it maps whole chunks of a transform onto each other.

use itertools::Itertools;

use super::reflection::Reflection;
use crate::algebra::kernel::Choice;
use crate::algebra::search::Nanos;
use crate::algebra::search::binary::objective::{Merged, Objective};
use crate::support::gf2::{Inverse, LinearMap, Span, evaluate};
use crate::support::simd::{Chunks, Scorer};

pub(super) const CLASSES: usize = 4;
/// Transforming a class of this rank takes five core-hours, and the lists soon outgrow memory.
const MAX_RANK: usize = 46;

pub(super) type Assignment = u64;

pub(super) fn class_at([row, col]: [usize; 2]) -> usize {
    row % 2 * 2 + col % 2
}

pub(super) struct Class {
    pub objective: Objective,
    /// Each bit of the assignment, as a linear form in the choice.
    pub forms: Vec<Choice>,
    to_assignment: LinearMap,
    pub scorer: Scorer,
    /// The first class that some reflection takes to this one. Only such classes are transformed.
    pub head: usize,
    /// The distinct ways in which reflections do that.
    pub from_head: Vec<AffineMap>,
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
    /// `None` if some rank is too high.
    pub fn all(
        cells: [Merged<Choice>; CLASSES],
        reflections: &[Reflection],
        nullity: usize,
    ) -> Option<[Self; CLASSES]> {
        let mut classes: Vec<Self> = Vec::new();
        for (own, cells) in cells.into_iter().enumerate() {
            let from = |source| reflections.iter().filter(move |each| each.sources[own] == source);
            let span = invariant_span(&cells, &from(own).collect_vec())?;
            let head = reflections.iter().map(|each| each.sources[own]).min()?;
            let mut class = Self::new(cells, &span, head, nullity);
            class.from_head =
                class.maps_from(classes.get(head).unwrap_or(&class), from(head), nullity);
            classes.push(class);
        }
        classes.try_into().ok()
    }

    fn new(cells: Merged<Choice>, span: &Span, head: usize, nullity: usize) -> Self {
        // What the span took in first becomes the highest bit.
        let forms = span.basis().iter().rev().copied().collect_vec();
        let to_own_mask = as_map(&Inverse::new(&forms, nullity).duals, nullity);
        let mut objective = cells.into_objective(forms.len(), |mask| to_own_mask.apply(mask));
        objective.terms.sort_unstable_by_key(|term| (term.weight, term.mask));
        let (to_assignment, scorer) =
            (as_map(&forms, nullity), Scorer::new(&objective.terms, forms.len()));
        Self { objective, forms, to_assignment, scorer, head, from_head: Vec::new() }
    }

    /// What each of `reflections` does to an assignment of `source`, without repeats.
    fn maps_from<'a>(
        &self,
        source: &Self,
        reflections: impl Iterator<Item = &'a Reflection>,
        nullity: usize,
    ) -> Vec<AffineMap> {
        let duals = Inverse::new(&source.forms, nullity).duals;
        let maps = reflections.map(|reflection| {
            let image = |choice| self.to_assignment.apply(reflection.of_choice(choice));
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

    /// For a head: the time to transform one chunk of each orbit.
    pub fn listing_nanos(&self, chunks: Chunks) -> Nanos {
        chunks.total_nanos() / self.from_head.len() as f64
    }

    pub fn weight(&self, choice: Choice) -> u64 {
        self.objective.weight_of_score(self.scorer.score(self.to_assignment.apply(choice)))
    }

    /// For a head: whether no reflection makes the bits of `assignment` from `shift` up any less.
    #[inline]
    pub fn is_least_of_its_orbit(&self, assignment: Assignment, shift: usize) -> bool {
        self.from_head[1..].iter().all(|map| map.apply(assignment) >> shift >= assignment >> shift)
    }
}

/// The values of up to 64 `forms`, as a table.
fn as_map(forms: &[Choice], nullity: usize) -> LinearMap {
    LinearMap::new(&(0..nullity).map(|bit| evaluate(forms, 1 << bit) as u64).collect_vec())
}

/// The span of the masks, built so that `group` keeps it at every step. `None` past `MAX_RANK`.
fn invariant_span(cells: &Merged<Choice>, group: &[&Reflection]) -> Option<Span> {
    let mut span = Span::default();
    for mask in cells.masks().sorted_unstable() {
        while span.coordinates(mask).is_none() {
            let change = |&form: &Choice| {
                let mut changes = group.iter().map(|reflection| reflection.of_mask(form) ^ form);
                changes.find(|&change| span.coordinates(change).is_none())
            };
            // Over GF(2), a group whose order is a power of two runs out of changes.
            let fixed = std::iter::successors(Some(mask), change).last()?;
            span.insert(fixed);
        }
        (span.rank() <= MAX_RANK).then_some(())?;
    }
    Some(span)
}
