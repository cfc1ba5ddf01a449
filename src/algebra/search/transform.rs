//! Weighs every solution by a transform modulo K, at about a nanosecond each.
//!
//! Buttons that the remaining axes treat alike form a class. A table gives, for each class and each
//! amount that those axes may still add to its press counts, what its buttons then cost. Choosing a
//! multiple of one axis shifts the amounts, and merges the classes that differed only on that axis.
//! So the tables shrink as fast as the choices multiply, as in a fast Fourier transform.
//!
//! Invariant: at depth d, a class is the buttons that the inner axes from d on treat alike.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::Nanos;
use super::axes::{self, Axis};
use super::lanes::{self, LANES, Lane, Lanes, Row, with_lanes};
use super::method::{Coset, Method, MethodKind};
use super::tuning::planner::USUAL_SETUP_SHARE;
use super::tuning::transform::*;
use crate::algebra::Context;
use crate::puzzle::Digits;
use crate::support::deadline::Stopped;
use crate::support::modular::gcd;
use crate::support::simd::Isa;

pub(super) static METHOD: MethodKind = MethodKind {
    name: "transform",
    setup_time: |code| {
        // With two states and no costs, the Walsh–Hadamard transform is ten times as fast.
        let applies = code.binary().is_none() && code.size() < MAX_SOLUTIONS;
        Some(axes::minimal_time(code).filter(|_| applies)? + SETUP_PER_BUTTON * code.len as f64)
    },
    set_up: |Coset { code, .. }, context| {
        let axes = axes::minimal(code, &(0..code.len).collect_vec(), context.deadline).ok()?;
        Some(Box::new(Transform::new(axes, code.len, code.states)))
    },
    setup_share: USUAL_SETUP_SHARE,
    side_share: 0.0,
    is_exact: true,
    can_be_saved: false,
};

pub(super) struct Transform {
    states: u8,
    /// The axes are of three kinds. The points of `lanes` are weighed together in one vector, each
    /// point of `outer` is a task for a thread, and the points of `inner` share the tables.
    lanes: Vec<Axis>,
    outer: Vec<Axis>,
    /// The inner axes, outermost first. Axis d leads from `depths[d]` to `depths[d + 1]`.
    inner: Vec<Axis>,
    depths: Vec<Depth>,
    /// The class of each button at depth 0.
    classes: Vec<u32>,
}

struct Depth {
    /// The amounts that can still be added are the multiples of this.
    stride: u8,
    amounts: usize,
    /// For each class, its value on this depth's axis in strides, and its class one deeper.
    classes: Vec<(u8, u32)>,
}

impl Transform {
    pub fn new(mut axes: Vec<Axis>, buttons: usize, states: u8) -> Self {
        // An axis with a large stride adds few different amounts, so it keeps the tables small if
        // it is innermost. The others go to the lanes, where the stride does not matter.
        axes.sort_by_cached_key(|axis| axis.stride(states));
        let mut room = LANES;
        let mut fits = |axis: &mut Axis| {
            room.checked_div(axis.radix.into())
                .filter(|&left| left > 0)
                .map(|left| room = left)
                .is_some()
        };
        let lanes = axes.extract_if(.., &mut fits).collect_vec();
        let (mut inner, mut stride) = (Vec::new(), states);
        // Below the last axis there is one class, and nothing left to add.
        let mut depths = vec![Depth { stride, amounts: 1, classes: vec![(0, 0)] }];
        let mut classes = vec![0; buttons];
        while let Some(axis) = axes.pop_if(|axis| {
            let volume = axes::volume(&inner) * f64::from(axis.radix);
            volume <= MAX_INNER_POINTS
                && volume.min(buttons as f64) * f64::from(states) <= MAX_TABLE_ROWS
        }) {
            stride = gcd(stride, axis.stride(states));
            let (mut numbers, mut found) = (FxHashMap::default(), Vec::new());
            for (class, value) in classes.iter_mut().zip(&axis.values) {
                let key = (value / stride, *class);
                *class = *numbers.entry(key).or_insert_with(|| {
                    found.push(key);
                    found.len() as u32 - 1
                });
            }
            depths.push(Depth { stride, amounts: (states / stride).into(), classes: found });
            inner.push(axis);
        }
        inner.reverse();
        depths.reverse();
        Self { states, lanes, outer: axes, inner, depths, classes }
    }
}

impl Method for Transform {
    fn estimate(&self, coset: &Coset) -> Nanos {
        let mut rows = ROWS_PER_FILL * (self.classes.len() * self.depths[0].amounts) as f64;
        let mut points = 1.0;
        for (axis, [depth, deeper]) in self.inner.iter().zip(self.depths.iter().array_windows()) {
            points *= f64::from(axis.radix);
            rows += points * (depth.classes.len() * deeper.amounts + ROWS_PER_POINT) as f64;
        }
        let lane_bytes = lanes::bytes(coset.best.lock().cutoff());
        axes::volume(&self.outer) * rows * lane_bytes as f64 * PER_ROW_AND_LANE_BYTE
    }

    fn run(&mut self, _: Nanos, coset: &Coset, context: &Context) -> Nanos {
        let cutoff = coset.best.lock().cutoff();
        coset.finish_unless_stopped(with_lanes!(cutoff, self.weigh_all(coset, context)));
        self.estimate(coset)
    }
}

impl Transform {
    fn weigh_all<T: Lane>(&self, coset: &Coset, context: &Context) -> Result<(), Stopped> {
        let Coset { code, origin, best } = coset;
        let (lanes, origin) = (
            Lanes::new(&self.lanes, code.len, self.states, &code.prices),
            origin.iter().collect_vec(),
        );
        let merges = self.inner.iter().zip(self.depths.iter().array_windows());
        let merges = merges
            .map(|(axis, [depth, deeper])| {
                (0..axis.radix).map(|times| Merge::new(depth, deeper, times)).collect_vec()
            })
            .collect_vec();
        let table = |depth: &Depth| vec![Row::<T>::zero(); depth.classes.len() * depth.amounts];
        let tables = || self.depths.iter().map(table).collect_vec();
        context.threads.each(
            axes::volume(&self.outer) as u64,
            context.deadline,
            tables,
            |tables, point| {
                let mut counts = origin.clone();
                axes::add_point(&mut counts, &self.outer, point, self.states);
                let offer = |chosen: &[u8], prices: &Row<T>| {
                    let mut cutoff = best.cutoff()?;
                    for lane in 0..lanes.count {
                        if prices.0[lane].into() < cutoff {
                            let mut counts = counts.clone();
                            axes::add_point(&mut counts, lanes.axes, lane as u64, self.states);
                            for (axis, &times) in self.inner.chunks(1).zip(chosen) {
                                axes::add_point(&mut counts, axis, times.into(), self.states);
                            }
                            cutoff = best.offer(
                                prices.0[lane].into(),
                                Digits::collect(self.states, counts),
                            )?;
                        }
                    }
                    Ok(T::saturate(cutoff))
                };
                let cutoff = T::saturate(best.cutoff()?);
                Isa::best().run(
                    #[inline(always)]
                    |_| {
                        self.fill(&mut tables[0], &lanes, &counts);
                        self.descend(tables, &merges, cutoff, offer)
                    },
                )
            },
        )
    }

    #[inline(always)]
    fn fill<T: Lane>(&self, table: &mut [Row<T>], lanes: &Lanes, counts: &[u8]) {
        let Depth { stride, amounts, .. } = self.depths[0];
        table.fill(Row::zero());
        for (button, (&class, &count)) in self.classes.iter().zip(counts).enumerate() {
            let mut count = count;
            for row in &mut table[class as usize * amounts..][..amounts] {
                *row = row.plus(&lanes.price(button, count));
                count = (count + stride).min((count + stride).wrapping_sub(self.states));
            }
        }
    }

    /// Goes through the points of the inner axes, and calls `offer` for a row with a wanted price.
    #[inline(always)]
    fn descend<T: Lane>(
        &self,
        tables: &mut [Vec<Row<T>>],
        merges: &[Vec<Merge>],
        mut cutoff: T,
        offer: impl Fn(&[u8], &Row<T>) -> Result<T, Stopped>,
    ) -> Result<(), Stopped> {
        let mut chosen = vec![0; self.inner.len()];
        let mut changed = 0;
        loop {
            for depth in changed..chosen.len() {
                let (above, below) = tables.split_at_mut(depth + 1);
                merges[depth][usize::from(chosen[depth])].apply(&above[depth], &mut below[0]);
            }
            let prices = &tables[chosen.len()][0];
            if prices.has_any_below(cutoff) {
                cutoff = offer(&chosen, prices)?;
            }
            let Some(depth) =
                (0..chosen.len()).rfind(|&depth| chosen[depth] + 1 < self.inner[depth].radix)
            else {
                return Ok(());
            };
            chosen[depth] += 1;
            chosen[depth + 1..].iter_mut().for_each(|times| *times = 0);
            changed = depth;
        }
    }
}

/// Which rows of one depth's table add up to each row of the next, for one choice on its axis.
struct Merge {
    /// Every row is the sum of at least this many source rows, which `sources` lists row by row.
    fan_in: usize,
    sources: Vec<u32>,
    /// The sources past the first `fan_in` of each row, as (row, source).
    extras: Vec<(u32, u32)>,
}

impl Merge {
    fn new(depth: &Depth, deeper: &Depth, times: u8) -> Self {
        let mut rows = vec![Vec::new(); deeper.classes.len() * deeper.amounts];
        for ((index, &(value, class)), amount) in
            iproduct!(depth.classes.iter().enumerate(), 0..deeper.amounts)
        {
            let shifted = usize::from(value) * usize::from(times)
                + amount * usize::from(deeper.stride / depth.stride);
            rows[class as usize * deeper.amounts + amount]
                .push((index * depth.amounts + shifted % depth.amounts) as u32);
        }
        let fan_in = rows.iter().map(Vec::len).min().unwrap_or(1);
        let extras = (0..)
            .zip(&rows)
            .flat_map(|(row, sources)| sources[fan_in..].iter().map(move |&source| (row, source)));
        Self {
            fan_in,
            sources: rows.iter().flat_map(|sources| &sources[..fan_in]).copied().collect(),
            extras: extras.collect(),
        }
    }

    #[inline(always)]
    fn apply<T: Lane>(&self, table: &[Row<T>], merged: &mut [Row<T>]) {
        // The usual counts are spelt out, so that their sums are unrolled.
        match self.fan_in {
            1 => self.gather(1, table, merged),
            2 => self.gather(2, table, merged),
            3 => self.gather(3, table, merged),
            5 => self.gather(5, table, merged),
            fan_in => self.gather(fan_in, table, merged),
        }
        for &(row, source) in &self.extras {
            merged[row as usize] = merged[row as usize].plus(&table[source as usize]);
        }
    }

    #[inline(always)]
    fn gather<T: Lane>(&self, fan_in: usize, table: &[Row<T>], merged: &mut [Row<T>]) {
        for (row, sources) in merged.iter_mut().zip(self.sources.chunks_exact(fan_in)) {
            let mut sum = table[sources[0] as usize];
            for &source in &sources[1..] {
                sum = sum.plus(&table[source as usize]);
            }
            *row = sum;
        }
    }
}
