//! One pass of Viterbi's algorithm, a section of buttons at a time.
//!
//! Invariant: the layer between two buttons has a row for each point of the axes that span that
//! gap, with the least price of all the buttons before it. Its last axis varies fastest.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::algebra::search::axes::Axis;
use crate::algebra::search::lanes::{LANES, Lane, Lanes, Row};
use crate::algebra::search::tuning::STEPS_PER_CLOCK_CHECK;
use crate::algebra::search::tuning::trellis::MIN_LISTED_EDGES;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::simd::{Isa, add_residues};

pub(super) struct Pass<'a> {
    pub axes: &'a [Axis],
    pub spans: &'a [Range<usize>],
    pub lanes: &'a Lanes<'a>,
    /// The press counts of the solution at point 0.
    pub counts: &'a [u8],
    pub states: u8,
}

/// The prices of one layer of the trellis. Only the first `count` rows are in use.
#[derive(Default)]
pub(super) struct Layer<T> {
    rows: Vec<Row<T>>,
    count: usize,
}

/// An axis within a section.
struct Live {
    radix: usize,
    /// The axis's stride in the layer before, or 0 if it starts here.
    stride: usize,
    /// The axis's value on each group of buttons.
    values: Vec<u8>,
}

/// Every point of some axes: where it is in the layer before, and what it adds to each group.
struct Edges {
    sources: Vec<usize>,
    amounts: Vec<u8>,
}

impl Edges {
    /// The edges for every point of `axes`, the last of which varies fastest.
    fn of<'a>(axes: impl DoubleEndedIterator<Item = &'a Live>, groups: usize, states: u8) -> Self {
        let (mut sources, mut amounts) = (vec![0], vec![0; groups]);
        for Live { radix, stride, values } in axes.rev() {
            let (count, step) = (sources.len(), values.repeat(sources.len()));
            for times in 1..*radix {
                sources.extend_from_within(..count);
                sources[times * count..].iter_mut().for_each(|source| *source += times * stride);
                amounts.extend_from_within((times - 1) * step.len()..);
                add_residues(&mut amounts[times * step.len()..], &step, states);
            }
        }
        Self { sources, amounts }
    }

    /// Sets each row of `block` to the least of its share of the edges.
    #[inline(always)]
    fn relax<T: Lane>(&self, before: &[Row<T>], prices: &[&[Row<T>]], block: &mut [Row<T>]) {
        let (merged, mut edges) = (self.sources.len() / block.len(), self.iter(prices.len()));
        for row in block {
            let mut least = Row([T::saturate(u128::MAX); LANES]);
            for (source, amounts) in edges.by_ref().take(merged) {
                let mut price = before[source];
                for (rows, &amount) in prices.iter().zip(amounts) {
                    price = price.plus(&rows[usize::from(amount)]);
                }
                least = least.min(&price);
            }
            *row = least;
        }
    }

    #[inline(always)]
    fn iter(&self, groups: usize) -> impl Iterator<Item = (usize, &[u8])> {
        self.sources.iter().copied().zip(self.amounts.chunks_exact(groups))
    }
}

impl Pass<'_> {
    /// The least price in each lane.
    pub fn run<T: Lane>(
        &self,
        layers: &mut [Layer<T>; 2],
        deadline: Deadline,
    ) -> Result<Row<T>, Stopped> {
        let mut starting =
            (0..self.axes.len()).sorted_by_cached_key(|&axis| self.spans[axis].start).peekable();
        let (mut live, mut start) = (Vec::<usize>::new(), 0);
        layers[0].rows.resize(layers[0].rows.len().max(1), Row::zero());
        (layers[0].rows[0], layers[0].count) = (Row::zero(), 1);
        while start < self.counts.len() {
            let inherited = live.len();
            live.extend(starting.peeking_take_while(|&axis| self.spans[axis].start == start));
            let next_start = starting.peek().map(|&axis| self.spans[axis].start);
            let end = live
                .iter()
                .map(|&axis| self.spans[axis].end)
                .chain(next_start)
                .min()
                .unwrap_or(self.counts.len());
            self.section(start..end, &live, inherited, layers, deadline)?;
            live.retain(|&axis| self.spans[axis].end > end);
            layers.swap(0, 1);
            start = end;
        }
        Ok(layers[0].rows[0])
    }

    /// Groups the buttons that the `live` axes treat alike. Returns one button of each group, and a
    /// table of each group's price for each amount added. The table is written twice over, so that
    /// the sum of two amounts indexes it without a remainder.
    fn groups<T: Lane>(&self, buttons: Range<usize>, live: &[usize]) -> (Vec<usize>, Vec<Row<T>>) {
        let (states, mut numbers) = (usize::from(self.states), FxHashMap::default());
        let (mut members, mut table) = (Vec::new(), Vec::new());
        for button in buttons {
            let column = live.iter().map(|&axis| self.axes[axis].values[button]).collect_vec();
            let group = *numbers.entry(column).or_insert_with(|| {
                members.push(button);
                table.resize(members.len() * 2 * states, Row::zero());
                members.len() - 1
            });
            for (amount, row) in table[group * 2 * states..][..states].iter_mut().enumerate() {
                *row = row.plus(
                    &self.lanes.price(button, (self.counts[button] + amount as u8) % self.states),
                );
            }
        }
        table.chunks_mut(2 * states).for_each(|rows| rows.copy_within(..states, states));
        (members, table)
    }

    /// Makes the second layer from the first, which has the first `inherited` of the `live` axes.
    fn section<T: Lane>(
        &self,
        buttons: Range<usize>,
        live: &[usize],
        inherited: usize,
        [before, after]: &mut [Layer<T>; 2],
        deadline: Deadline,
    ) -> Result<(), Stopped> {
        let (members, table) = self.groups::<T>(buttons.clone(), live);
        let (mut staying, mut ending, mut stride) = (Vec::new(), Vec::new(), before.count);
        for (index, &axis) in live.iter().enumerate() {
            let Axis { values, radix } = &self.axes[axis];
            stride = if index < inherited { stride / usize::from(*radix) } else { 0 };
            let values = members.iter().map(|&button| values[button]).collect();
            let side = if self.spans[axis].end > buttons.end { &mut staying } else { &mut ending };
            side.push(Live { radix: (*radix).into(), stride, values });
        }
        let volume = |axes: &[Live]| axes.iter().map(|axis| axis.radix).product::<usize>();
        let listed = (0..staying.len())
            .rfind(|&from| volume(&staying[from..]) >= MIN_LISTED_EDGES)
            .unwrap_or(0);
        let (groups, merged, width) =
            (members.len(), volume(&ending), 2 * usize::from(self.states));
        let blocks = Edges::of(staying[..listed].iter(), groups, self.states);
        let edges = Edges::of(staying[listed..].iter().chain(&ending), groups, self.states);
        let count = volume(&staying);
        // A layer's storage never shrinks, so it is cleared only once.
        after.rows.reserve_exact(count.saturating_sub(after.rows.len()));
        after.rows.resize(count.max(after.rows.len()), Row::zero());
        after.count = count;
        let (before, mut prices, mut work) = (&before.rows[..], Vec::new(), 0);
        for ((base, amounts), block) in
            blocks.iter(groups).zip(after.rows.chunks_mut(edges.sources.len() / merged))
        {
            work += edges.amounts.len();
            if work > STEPS_PER_CLOCK_CHECK {
                work = 0;
                deadline.check()?;
            }
            // Each group's prices, from the amount that this block starts at.
            prices.clear();
            prices.extend(
                table
                    .chunks_exact(width)
                    .zip(amounts)
                    .map(|(rows, &amount)| &rows[amount.into()..]),
            );
            Isa::best().run(
                #[inline(always)]
                |_| edges.relax(&before[base..], &prices, block),
            );
        }
        deadline.check()
    }
}
