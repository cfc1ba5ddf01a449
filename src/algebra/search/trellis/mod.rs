//! The minimal trellis: dynamic programming along the buttons, for kernels with short rows.
//!
//! Between two buttons, the rest of a solution depends only on the axes that have presses on both
//! sides. So of the solutions that agree on those axes, only the cheapest is kept. The longest axes
//! are left out of the trellis: a few become SIMD lanes, and if memory is short, more are
//! enumerated.
//!
//! Invariant: one pass gives the exact minimum for each point of the axes left out. Fixing such a
//! point leaves a smaller trellis for the next removal, so no path has to be traced back.

mod pass;

use std::ops::Range;

use itertools::Itertools;

use self::pass::{Layer, Pass};
use super::axes::{self, Axis};
use super::best::Best;
use super::lanes::{self, LANES, Lane, Lanes, with_lanes};
use super::method::{Coset, Method, MethodKind};
use super::tuning::trellis::*;
use super::{Code, Nanos, Price, Prices};
use crate::algebra::Context;
use crate::puzzle::{Digits, Size};
use crate::support::deadline::{Deadline, Stopped};
use crate::support::memory;

/// The most that the two layers of one thread take.
const MAX_BYTES: usize = 1 << 28;

pub(super) static METHOD: MethodKind = MethodKind {
    name: "trellis",
    setup_time: |code| {
        Some(
            SETUP_OVER_MINIMAL_SPAN
                * axes::minimal_time(code).filter(|_| code.rows() <= MAX_ROWS)?,
        )
    },
    set_up,
    setup_share: SETUP_SHARE,
    side_share: 0.0,
    is_exact: true,
    can_be_saved: false,
};

/// The quicker of the trellises along the rows and, on a grid, along the columns.
fn set_up(Coset { code, best, .. }: &Coset, context: &Context) -> Option<Box<dyn Method>> {
    let cell = |button: usize| code.cells.as_ref().map_or(button, |cells| cells[button]);
    let by_columns =
        |grid: Size| (0..code.len).sorted_by_cached_key(|&at| cell(at) % grid.cols).collect();
    let orders = std::iter::once((0..code.len).collect()).chain(code.grid.map(by_columns));
    let cutoff = best.lock().cutoff();
    let trellises = orders.filter_map(|buttons| Trellis::new(code, buttons, cutoff, context));
    Some(Box::new(trellises.min_by(|a, b| a.estimate.total_cmp(&b.estimate))?))
}

impl Method for Trellis {
    fn estimate(&self, _: &Coset) -> Nanos {
        self.estimate
    }

    fn run(&mut self, _: Nanos, coset: &Coset, context: &Context) -> Nanos {
        let cutoff = coset.best.lock().cutoff();
        coset.finish_unless_stopped(with_lanes!(cutoff, self.search(coset, context)));
        self.estimate
    }
}

struct Trellis {
    states: u8,
    /// The buttons, in the order of the trellis. Everything else here is in that order.
    buttons: Vec<usize>,
    prices: Prices,
    /// The axes, in the order that they are taken out.
    axes: Vec<Axis>,
    spans: Vec<Range<usize>>,
    removals: Vec<Removal>,
    estimate: Nanos,
}

/// The axes that one pass takes out. Those after them make its trellis.
struct Removal {
    outer: Range<usize>,
    lanes: Range<usize>,
}

/// The width of the trellis at each button, as axes are taken out of it.
struct Profile {
    widths: Vec<f64>,
    left: Vec<(Axis, Range<usize>)>,
}

impl Profile {
    fn new(axes: Vec<Axis>, buttons: usize) -> Self {
        let left = axes
            .into_iter()
            .map(|axis| (axis.span(), axis))
            .map(|(span, axis)| (axis, span))
            .collect_vec();
        let mut widths = vec![1.0; buttons];
        for (axis, span) in &left {
            widths[span.clone()].iter_mut().for_each(|width| *width *= f64::from(axis.radix));
        }
        Self { widths, left }
    }

    fn peak(&self) -> f64 {
        self.widths.iter().copied().fold(1.0, f64::max)
    }

    /// Among the axes with a radix of at most `room`, finds the one that spans most of the work.
    /// Also returns the factor by which the work grows if that axis is enumerated.
    fn longest(&self, room: usize) -> Option<(usize, f64)> {
        let sums =
            self.widths.iter().scan(0.0, |sum, width| Some(std::mem::replace(sum, *sum + width)));
        let sums = sums.chain([self.widths.iter().sum()]).collect_vec();
        let fitting =
            self.left.iter().enumerate().filter(|(_, (axis, _))| usize::from(axis.radix) <= room);
        let shares = fitting.map(|(index, (_, span))| {
            (index, (sums[span.end] - sums[span.start]) / sums[self.widths.len()])
        });
        let (index, share) = shares.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((index, share + (1.0 - share) * f64::from(self.left[index].0.radix)))
    }

    fn take(&mut self, index: usize) -> Axis {
        let (axis, span) = self.left.swap_remove(index);
        self.widths[span].iter_mut().for_each(|width| *width /= f64::from(axis.radix));
        axis
    }

    /// Takes out the axes of one removal: the outer ones, and the lanes.
    fn take_removal(&mut self, most_rows: f64) -> [Vec<Axis>; 2] {
        let (mut outer, mut lanes) = (Vec::new(), Vec::new());
        while let Some((index, _)) = self.longest(LANES / axes::volume(&lanes) as usize) {
            lanes.push(self.take(index));
        }
        while let Some((index, growth)) = self.longest(usize::MAX)
            && (self.peak() > most_rows
                || (self.peak() > CACHED_ROWS && growth < MAX_GROWTH_FOR_CACHE)
                || lanes.len() + outer.len() == 0)
        {
            outer.push(self.take(index));
        }
        [outer, lanes]
    }
}

impl Trellis {
    /// The trellis along `buttons`, unless it is hopelessly wide or time runs out.
    fn new(code: &Code, buttons: Vec<usize>, cutoff: Price, context: &Context) -> Option<Self> {
        let mut profile =
            Profile::new(axes::minimal(code, &buttons, context.deadline).ok()?, buttons.len());
        if profile.peak() > MAX_WIDTH {
            return None;
        }
        let row_bytes = LANES * lanes::bytes(cutoff);
        let wanted = (2.0 * profile.peak() * row_bytes as f64).min(MAX_BYTES as f64) as usize;
        let threads = if wanted > memory::ALWAYS_GRANTED / 8 { context.threads.count() } else { 1 };
        let most_rows = (memory::grant(wanted.saturating_mul(threads)) / threads / (2 * row_bytes))
            .max(1) as f64;
        let (mut taken, mut removals, mut estimate) = (Vec::new(), Vec::new(), 0.0);
        while !profile.left.is_empty() {
            context.deadline.check().ok()?;
            let [outer, lanes] = profile.take_removal(most_rows);
            let is_cached = profile.peak() <= LAST_CACHE_ROWS;
            let per_row = row_bytes as f64
                / if is_cached { CACHED_BYTES_PER_NANO } else { UNCACHED_BYTES_PER_NANO };
            let pass =
                profile.widths.iter().sum::<f64>() * per_row + PER_BUTTON * buttons.len() as f64;
            estimate += axes::volume(&outer)
                * pass
                * if removals.is_empty() { 1.0 } else { LATER_REMOVAL_RUNS };
            let (start, middle) = (taken.len(), taken.len() + outer.len());
            taken.extend(outer.into_iter().chain(lanes));
            removals.push(Removal { outer: start..middle, lanes: middle..taken.len() });
        }
        let (spans, prices) =
            (taken.iter().map(Axis::span).collect(), code.prices.select(&buttons));
        Some(Self { states: code.states, buttons, prices, axes: taken, spans, removals, estimate })
    }

    fn search<T: Lane>(&self, coset: &Coset, context: &Context) -> Result<(), Stopped> {
        let Coset { origin, best, .. } = coset;
        let counts = self.buttons.iter().map(|&button| origin.get(button)).collect_vec();
        context.threads.each(
            self.points(0),
            context.deadline,
            <[Layer<T>; 2]>::default,
            |layers, point| self.visit(0, point, counts.clone(), layers, best, context.deadline),
        )
    }

    /// How many points the outer axes of a removal have.
    fn points(&self, removal: usize) -> u64 {
        self.removals
            .get(removal)
            .map_or(1, |removal| axes::volume(&self.axes[removal.outer.clone()]) as u64)
    }

    /// Offers the wanted solutions that have this `point` on the outer axes of a removal.
    fn visit<T: Lane>(
        &self,
        removal: usize,
        point: u64,
        mut counts: Vec<u8>,
        layers: &mut [Layer<T>; 2],
        best: &Best,
        deadline: Deadline,
    ) -> Result<(), Stopped> {
        let Some(Removal { outer, lanes }) = self.removals.get(removal) else {
            return self.offer(&counts, best);
        };
        axes::add_point(&mut counts, &self.axes[outer.clone()], point, self.states);
        let (rest, lane_axes) = (lanes.end, &self.axes[lanes.clone()]);
        let minima = {
            let lanes = Lanes::new(lane_axes, counts.len(), self.states, &self.prices);
            let pass = Pass {
                axes: &self.axes[rest..],
                spans: &self.spans[rest..],
                lanes: &lanes,
                counts: &counts,
                states: self.states,
            };
            pass.run(layers, deadline)?
                .0
                .into_iter()
                .zip(0..lanes.count as u64)
                .sorted_unstable()
                .collect_vec()
        };
        for (minimum, lane) in minima {
            let mut counts = counts.clone();
            axes::add_point(&mut counts, lane_axes, lane, self.states);
            for point in 0..self.points(removal + 1) {
                if minimum.into() >= best.cutoff()? {
                    return Ok(());
                }
                self.visit(removal + 1, point, counts.clone(), layers, best, deadline)?;
            }
        }
        Ok(())
    }

    fn offer(&self, counts: &[u8], best: &Best) -> Result<(), Stopped> {
        let mut by_button = vec![0; counts.len()];
        self.buttons.iter().zip(counts).for_each(|(&button, &count)| by_button[button] = count);
        let price = self.prices.of(&Digits::Wide(counts.to_vec()));
        best.offer(price, Digits::collect(self.states, by_button)).map(drop)
    }
}
