//! The half split: the exact minimum in about 2^(d/2) steps. `docs/how-it-works.md` has the proof.
//!
//! Cells fall into four classes by the parities of their row and column, two to each colour of
//! the checkerboard. Where the rank condition holds, any assignment to one class of a colour and
//! any to the other make exactly one solution. So the solutions that are light on a colour come
//! from pairing two short lists.
//!
//! Invariant: every solution that weighs less than `level` on either colour has been weighed or
//! ruled out. So any other weighs at least the sum of the two levels.

mod pairs;
mod shortlist;

use self::pairs::Allowance;
use self::shortlist::{Shortlist, Unbuilt};
use super::Incumbent;
use super::objective::Objective;
use crate::algebra::Context;
use crate::algebra::search::Bound;
use crate::puzzle::Size;
use crate::support::deadline::Deadline;
use crate::support::gf2::{Bits, LinearMap, invert, parity};
use crate::support::memory;

/// Transforming a class of this rank takes about ten core-seconds.
const MAX_RANK: usize = 36;
/// The most pairs at one level, which bounds the list of their blocks to tens of megabytes.
const MAX_PAIRS: u64 = 1 << 40;

/// What the search may use. Tests shrink these to reach the rare paths.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// A class of rank r starts with 2^(r · this) entries, which random boards seldom outrun.
    pub first_exponent: f64,
    /// Four full lists of 8-byte entries take 1.3 GB.
    pub max_entries: usize,
    /// See `Allowance`.
    pub max_work: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { first_exponent: 0.72, max_entries: 40_000_000, max_work: u64::MAX }
    }
}

impl Limits {
    /// The default, with no longer lists than the system has memory for.
    pub fn granted(max_work: u64, nullity: usize) -> Self {
        // Four lists, and as much again while their buckets grow.
        const BYTES_PER_ENTRY: usize = 64;
        let default = Self::default();
        let wanted = default.max_entries.min(1 << (nullity / 2).min(26));
        let granted = memory::grant(wanted * BYTES_PER_ENTRY) / BYTES_PER_ENTRY;
        Self {
            max_work,
            max_entries: if granted < wanted { granted } else { default.max_entries },
            ..default
        }
    }
}

/// The cells of one class. Its own coordinates are called an assignment.
struct Class {
    objective: Objective,
    /// To the solution in which the other class of this colour is assigned zero.
    to_choice: LinearMap,
    /// To that solution's assignments on the other colour, the second above the first.
    to_other_colour: LinearMap,
}

pub(super) struct Split {
    colours: [[Class; 2]; 2],
}

/// One colour during the search.
struct Colour<'a> {
    classes: &'a [Class; 2],
    lists: [Shortlist; 2],
    level: u64,
}

impl Split {
    /// `None` if the rank condition fails, a class is too large, or time runs out.
    pub fn new(origin: &Bits, basis: &[Bits], size: Size, deadline: Deadline) -> Option<Self> {
        let class_of = |cell| {
            let at = size.position(cell);
            (at.row + at.col) % 2 * 2 + at.row % 2
        };
        let classes = Objective::by_class(origin, basis, class_of, deadline)
            .ok()?
            .map(Objective::in_own_coordinates);
        // The linear forms that give each colour's assignments, the second class's above the first's.
        let forms = [0, 2].map(|first| {
            classes[first..first + 2]
                .iter()
                .flat_map(|(_, forms)| forms.clone())
                .collect::<Vec<_>>()
        });
        let ranks_fit = classes.iter().all(|(class, _)| class.dimension <= MAX_RANK);
        let [a, b, c, d] = classes.map(|(objective, _)| objective);
        if !ranks_fit || forms.iter().any(|forms| forms.len() != basis.len()) {
            return None;
        }
        let colour = |own: usize, first: Objective, second: Objective| {
            let duals = invert(&forms[own])?;
            let assign = |choice: &u64| {
                forms[1 - own]
                    .iter()
                    .rev()
                    .fold(0, |all, form| all << 1 | u64::from(parity(form & choice)))
            };
            let class = |objective, duals: &[u64]| Class {
                objective,
                to_choice: LinearMap::new(duals),
                to_other_colour: LinearMap::new(&duals.iter().map(assign).collect::<Vec<_>>()),
            };
            let (low, high) = duals.split_at(first.dimension);
            Some([class(first, low), class(second, high)])
        };
        Some(Self { colours: [colour(0, a, b)?, colour(1, c, d)?] })
    }

    /// Leaves the answer in `best`, unless time, work or memory runs out.
    pub fn search(&self, best: &Incumbent, limits: Limits, context: &Context) -> Bound {
        let mut colours = match self.shortlist_all(best, limits, context) {
            Ok(colours) => colours,
            Err(floor) => return Bound::AtLeast(floor),
        };
        let allowance = Allowance::new(limits.max_work, context.deadline);
        loop {
            let floor = colours[0].level + colours[1].level;
            // Strictly more, so that every tie has been seen.
            if floor > best.limit() {
                return Bound::Proven;
            }
            context.deadline.report(floor, best.lightest());
            let [first, second] = &mut colours;
            let (own, other) = match (first.cost_of_level(), second.cost_of_level()) {
                (None, None) => return Bound::AtLeast(floor),
                (Some(a), Some(b)) if a <= b => (first, second),
                (Some(_), None) => (first, second),
                (_, Some(_)) => (second, first),
            };
            if own.advance(other, best, limits, &allowance, context).is_err() {
                return Bound::AtLeast(floor);
            }
        }
    }

    fn shortlist_all(
        &self,
        best: &Incumbent,
        limits: Limits,
        context: &Context,
    ) -> Result<[Colour<'_>; 2], u64> {
        let mut floor: u64 =
            self.colours.as_flattened().iter().map(|class| class.objective.floor()).sum();
        let mut shortlist = |class: &Class| {
            context.deadline.report(floor, best.lightest());
            let wanted = (class.objective.dimension as f64 * limits.first_exponent).exp2() as usize;
            let list = Shortlist::build(&class.objective, wanted, 0, limits.max_entries, context)
                .map_err(|_| floor)?;
            floor += list.lightest() - class.objective.floor();
            Ok::<_, u64>(list)
        };
        let mut colour = |index: usize| {
            let classes = &self.colours[index];
            let lists = [shortlist(&classes[0])?, shortlist(&classes[1])?];
            Ok::<_, u64>(Colour {
                classes,
                level: lists[0].lightest() + lists[1].lightest(),
                lists,
            })
        };
        Ok([colour(0)?, colour(1)?])
    }
}

impl Colour<'_> {
    /// The weight up to which list `side` must be complete for the current level.
    fn needed(&self, side: usize) -> u64 {
        self.level - self.lists[1 - side].lightest()
    }

    fn is_short(&self, side: usize) -> bool {
        self.lists[side].cut() < self.needed(side)
    }

    /// The buckets whose weights sum to the current level.
    fn bucket_pairs(&self) -> impl Iterator<Item = [&[u64]; 2]> {
        let firsts = self.lists[0].buckets_to(self.needed(0));
        firsts
            .filter_map(|(weight, first)| Some([first, self.lists[1].bucket(self.level - weight)?]))
    }

    fn pairs(&self) -> u64 {
        self.bucket_pairs().map(|[a, b]| a.len() as u64 * b.len() as u64).sum()
    }

    /// The work in the current level, counted in pairs. `None` if memory does not allow it.
    fn cost_of_level(&self) -> Option<u64> {
        let mut cost = Some(self.pairs()).filter(|&pairs| pairs <= MAX_PAIRS)?;
        for side in (0..2).filter(|&side| self.is_short(side)) {
            self.lists[side].can_grow().then_some(())?;
            cost += (1 << self.classes[side].objective.dimension) / 8;
        }
        Some(cost)
    }

    /// Finishes the current level, or finds that a list cannot grow to allow it.
    fn advance(
        &mut self,
        other: &Colour,
        best: &Incumbent,
        limits: Limits,
        allowance: &Allowance,
        context: &Context,
    ) -> Result<(), Unbuilt> {
        if let Some(side) = (0..2).find(|&side| self.is_short(side)) {
            let needed = self.needed(side);
            return self.lists[side].grow(
                &self.classes[side].objective,
                needed,
                limits.max_entries,
                context,
            );
        }
        pairs::weigh_level(self, other, best, allowance, context).map_err(|_| Unbuilt)?;
        self.level += 1;
        Ok(())
    }
}
