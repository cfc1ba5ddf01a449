//! What the levels of a solution must be, if its classes come in a given order.
//!
//! With levels a ≤ b ≤ c ≤ d, the total is at least a + 3·b, and at least a + b + 2·c. These tables
//! sharpen that: equal levels are ranked by class, and a level that no assignment has is passed
//! over. On a lit board, whose weights often step by four, that halves the pairs.
//!
//! Invariant: every table rises with its index, and never overstates.

use super::cells::CLASSES;
use super::class::Class;
use super::levels::ScaledWeight;
use super::order::Order;

pub(super) struct Ranking {
    pub order: Order,
    /// The least by which the second level exceeds the first: 0 or 1.
    pub gap: ScaledWeight,
    /// For each second level, up to the first that is not listed, the least sum of the last three.
    last_three: Vec<ScaledWeight>,
    /// For each sum of the last two levels, the highest third level, until that is not listed.
    last_thirds: Vec<ScaledWeight>,
}

impl Ranking {
    /// Ranks the classes in one order. `occupied(class, level)` is the first level from there up that
    /// the class may have.
    pub fn new(
        order: Order,
        classes: &[Class; CLASSES],
        top: ScaledWeight,
        occupied: impl Fn(usize, ScaledWeight) -> ScaledWeight,
    ) -> Self {
        let Order { first, second, third } = order;
        let fourth = (0..CLASSES).sum::<usize>() - first - second - third;
        // Equal levels are ranked by representative, and then by class. So an automorphism that
        // maps the lightest class to its representative leaves it the lightest.
        let place = |class: usize| (classes[class].representative, class);
        let gap = |earlier, later| ScaledWeight::from(place(later) < place(earlier));
        let next = |earlier, level, later| occupied(later, level + gap(earlier, later));
        let last_two = |level| level + next(third, level, fourth);
        let last_three = (0..=top + 1).map(|level| level + last_two(next(second, level, third)));
        let mut last_thirds = Vec::new();
        for level in 0..=top + 1 {
            last_thirds.resize(last_two(level) as usize, level - 1);
        }
        last_thirds.push(top + 1);
        Self { order, gap: gap(first, second), last_three: last_three.collect(), last_thirds }
    }

    /// The highest first level that can go with this second level.
    #[inline(always)]
    pub fn last_first(&self, second: ScaledWeight, total: ScaledWeight) -> ScaledWeight {
        total - self.last_three[second as usize]
    }

    /// The highest second level that can go with this first level. Past the top, any may.
    pub fn last_second(&self, first: ScaledWeight, total: ScaledWeight) -> ScaledWeight {
        self.last_three.partition_point(|&rest| first + rest <= total) as ScaledWeight - 1
    }

    /// The highest third level, if the last two add up to `room` at most. Past the top, any may.
    #[inline(always)]
    pub fn last_third(&self, room: ScaledWeight) -> ScaledWeight {
        self.last_thirds[(room.max(0) as usize).min(self.last_thirds.len() - 1)]
    }

    /// The least sum of the last two levels at which the third may not be listed.
    pub fn unlisted_room(&self) -> ScaledWeight {
        self.last_thirds.len() as ScaledWeight - 1
    }
}
