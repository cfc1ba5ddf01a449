//! The one place that chooses a method, by estimating what each would cost.
//!
//! A coset is given effort in doubling rounds. An exhaustive method runs once the rounds so far are
//! a small share of its cost. Until then the effort goes to information sets, which may prove a
//! light solution at once, and to local search.
//!
//! Invariant: estimates decide only how soon the answer comes, never what it is.

use itertools::Itertools;

use super::best::Best;
use super::binary::{self, Hadamard, Split};
use super::information::InformationSets;
use super::local::Local;
use super::transform::Transform;
use super::trellis::Trellis;
use super::{Code, Nanos, Price, axes, walk};
use crate::algebra::Context;
use crate::puzzle::Digits;
use crate::support::deadline::Stopped;
use crate::support::forecast::Prediction;

/// The first round.
pub(super) const FIRST_EFFORT: Nanos = 2e4;
/// A method runs when it costs at most this many times the round's effort.
const PATIENCE: f64 = 128.0;
/// With a checkpoint it runs after this round at the latest, as every shard repeats what comes before.
const MAX_UNSAVED_EFFORT: Nanos = 2e8;
/// A method is looked into only if that costs this many times less than the best so far.
const THRIFT: f64 = 24.0;
/// The trellis recurses once for every few rows.
const MAX_TRELLIS_ROWS: usize = 2048;
/// The most values that a method may unpack into bytes.
const MAX_UNPACKED: f64 = 1e8;

/// A way to weigh or rule out every solution.
pub(super) enum Exhaustive {
    Walk,
    Hadamard(Hadamard),
    ClassSplit { split: Box<Split>, allowance: Nanos },
    Transform(Transform),
    Trellis(Trellis),
}

/// The methods whose estimates take work of their own, in the order that they are looked into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prospect {
    Hadamard,
    ClassSplit,
    Transform,
    Trellis,
}

/// Whether walking through every solution takes no longer than choosing a method would.
#[inline]
pub(super) fn is_trivial(code: &Code) -> bool {
    code.rows() < 20 && walk::estimate(code) <= 1e4 + 8.0 * code.len as f64
}

impl Prospect {
    /// What it costs to find out more; `None` if the method does not apply.
    fn cost(self, code: &Code) -> Option<Nanos> {
        let (rows, len) = (code.rows() as f64, code.len as f64);
        let unpacking = 3000.0 + rows * len * (6.0 + rows / 16.0);
        match self {
            _ if !code.is_complete => None,
            Self::Hadamard => (code.binary().is_some() && rows <= 64.0).then_some(8.0 * len),
            Self::ClassSplit => {
                let is_whole_grid = code.grid.is_some() && code.cells.is_none();
                let fits = (binary::MIN_SPLIT..=Split::MAX_NULLITY).contains(&code.rows());
                (code.binary().is_some() && is_whole_grid && fits).then_some(2e5 + 12.0 * len)
            }
            _ if rows * len > MAX_UNPACKED => None,
            Self::Transform => {
                (code.binary().is_none() && code.size() < 1e15).then_some(unpacking + 100.0 * len)
            }
            Self::Trellis => (code.rows() <= MAX_TRELLIS_ROWS).then_some(3.0 * unpacking),
        }
    }

    pub fn methods(
        self,
        code: &Code,
        origin: &Digits,
        best: &Best,
        context: &Context,
    ) -> Result<Vec<(Nanos, Exhaustive)>, Stopped> {
        let (cutoff, reading_order) = (best.cutoff()?, || (0..code.len).collect_vec());
        Ok(match self {
            Self::Hadamard => {
                let hadamard = Hadamard::new(code, origin, best, context.deadline)?;
                vec![(hadamard.estimate(), Exhaustive::Hadamard(hadamard))]
            }
            Self::ClassSplit => {
                let split = binary::class_split(code, origin, best, context.deadline).map(Box::new);
                let method = |split: Box<Split>| {
                    (split.estimate(), Exhaustive::ClassSplit { split, allowance: Nanos::INFINITY })
                };
                split.map(method).into_iter().collect()
            }
            Self::Transform => {
                let axes = axes::minimal(code, &reading_order(), context.deadline)?;
                let transform = Transform::new(axes, code.len, code.states);
                vec![(transform.estimate(cutoff), Exhaustive::Transform(transform))]
            }
            Self::Trellis => {
                let cell =
                    |button: usize| code.cells.as_ref().map_or(button, |cells| cells[button]);
                let by_columns = code.grid.map(|grid| {
                    (0..code.len).sorted_by_key(|&button| cell(button) % grid.cols).collect()
                });
                let orders = std::iter::once(reading_order()).chain(by_columns);
                let trellises: Vec<_> = orders
                    .map(|buttons| Trellis::new(code, buttons, cutoff, context))
                    .try_collect()?;
                trellises
                    .into_iter()
                    .flatten()
                    .map(|trellis| (trellis.estimate, Exhaustive::Trellis(trellis)))
                    .collect()
            }
        })
    }
}

impl Exhaustive {
    fn name(&self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Hadamard(_) | Self::Transform(_) => "transform",
            Self::ClassSplit { .. } => "class split",
            Self::Trellis(_) => "trellis",
        }
    }

    /// Finishes the search, unless it is stopped, or the class split gives up.
    pub fn run(
        &self,
        code: &Code,
        origin: &Digits,
        best: &Best,
        context: &Context,
    ) -> Result<(), Stopped> {
        match self {
            Self::Hadamard(hadamard) => return hadamard.search(code, origin, best, context),
            Self::ClassSplit { split, allowance } => {
                return binary::search_by_classes(split, code, origin, *allowance, best, context);
            }
            Self::Walk
                if code.binary().is_some()
                    && best.lock().keep <= 1
                    && code.rows() < 20
                    && walk::estimate(code) < 1e7 =>
            {
                let lightest = binary::lightest_by_walk(code, origin);
                let mut state = best.lock();
                state.offer(lightest.sum().into(), lightest);
                state.finish_in_order();
                return Ok(());
            }
            Self::Walk => walk::search(code, origin, best, context.deadline)?,
            Self::Transform(transform) => transform.search(code, origin, best, context)?,
            Self::Trellis(trellis) => trellis.search(origin, best, context)?,
        }
        best.lock().raise(Price::MAX);
        Ok(())
    }
}

/// The search of one coset.
pub(super) struct Plan<'a> {
    pub code: &'a Code,
    origin: Digits,
    pub best: Best,
    prospects: Vec<Prospect>,
    methods: Vec<(Nanos, Exhaustive)>,
    sets: Option<InformationSets>,
    local: Option<Local>,
    /// Effort that each has been given, and has not yet spent.
    sets_credit: Nanos,
    local_credit: Nanos,
}

impl<'a> Plan<'a> {
    pub fn new(code: &'a Code, origin: Digits, keep: usize) -> Self {
        Self {
            best: Best::new(code.prices.of(&origin), origin.clone(), keep),
            code,
            origin,
            prospects: vec![
                Prospect::Hadamard,
                Prospect::ClassSplit,
                Prospect::Transform,
                Prospect::Trellis,
            ],
            methods: code
                .is_complete
                .then(|| (walk::estimate(code), Exhaustive::Walk))
                .into_iter()
                .collect(),
            sets: None,
            local: None,
            sets_credit: 0.0,
            local_credit: 0.0,
        }
    }

    fn cheapest(&self) -> (Nanos, usize) {
        let estimates = self.methods.iter().enumerate().map(|(index, (time, _))| (*time, index));
        estimates.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((Nanos::INFINITY, 0))
    }

    /// Runs one round. It also stops once `best` is finished.
    pub fn advance(&mut self, effort: Nanos, context: &mut Context) -> Result<(), Stopped> {
        self.look_into_prospects(effort, context)?;
        let (exhaustive, index) = self.cheapest();
        if self.sets.is_none() && exhaustive <= PATIENCE * effort {
            // A light board should not wait for even a quick method.
            self.try_sets(exhaustive / 16.0, context)?;
        }
        let by_sets = self.sets.as_ref().map_or(Ok(Nanos::INFINITY), |sets| {
            self.best.cutoff().map(|cutoff| sets.estimate(self.code, cutoff))
        })?;
        let can_be_saved =
            matches!(self.methods.get(index), Some((_, Exhaustive::ClassSplit { .. })));
        let foresee = |stage, context: &Context| {
            context.deadline.foresee(|| Prediction {
                stage,
                seconds_left: exhaustive.min(by_sets) / 1e9 / context.threads.count() as f64,
                can_be_saved,
            });
        };
        let is_saved = can_be_saved && context.deadline.checkpoint.is_some();
        let is_due = exhaustive <= PATIENCE * effort || (is_saved && effort >= MAX_UNSAVED_EFFORT);
        if is_due && exhaustive <= by_sets.max(effort) {
            let (_, mut method) = self.methods.swap_remove(index);
            if let Exhaustive::ClassSplit { allowance, .. } = &mut method {
                // Where ties slow it down, the next best method takes over.
                (*allowance, _) = self.cheapest();
                // A good solution in hand says where its last round is.
                if self.code.rows() >= binary::MIN_SLOW_SPLIT && self.local.is_none() {
                    self.search_locally(Local::round_cost(self.code), context)?;
                }
            }
            context.stats.method = Some(method.name());
            foresee(method.name(), context);
            return method.run(self.code, &self.origin, &self.best, context);
        }
        foresee("searching", context);
        let is_promising = by_sets < exhaustive.min(1e13);
        self.try_sets(if is_promising { 4.0 * effort } else { effort / 2.0 }, context)?;
        self.search_locally(if is_promising { effort / 4.0 } else { effort }, context)
    }

    fn look_into_prospects(&mut self, effort: Nanos, context: &Context) -> Result<(), Stopped> {
        for prospect in std::mem::take(&mut self.prospects) {
            let Some(cost) = prospect.cost(self.code) else { continue };
            let (time, _) = self.cheapest();
            let thrift = if prospect == Prospect::Trellis { THRIFT } else { 2.0 };
            if cost * thrift < time && (cost <= 8.0 * effort || time <= PATIENCE * effort) {
                self.methods.extend(prospect.methods(
                    self.code,
                    &self.origin,
                    &self.best,
                    context,
                )?);
            } else {
                self.prospects.push(prospect);
            }
        }
        Ok(())
    }

    fn try_sets(&mut self, effort: Nanos, context: &mut Context) -> Result<(), Stopped> {
        self.sets_credit += effort;
        if self.sets.is_none()
            && self.code.is_complete
            && self.sets_credit >= InformationSets::entry_cost(self.code)
        {
            self.sets = Some(InformationSets::new(self.code, &self.origin, context)?);
        }
        let Some(sets) = &mut self.sets else { return Ok(()) };
        context.stats.method = Some("information sets");
        sets.advance(&mut self.sets_credit, self.code, &self.origin, &self.best, context)
    }

    fn search_locally(&mut self, effort: Nanos, context: &mut Context) -> Result<(), Stopped> {
        self.local_credit += effort;
        while self.local_credit >= Local::round_cost(self.code) {
            self.local_credit -= Local::round_cost(self.code);
            context.stats.method = Some("local search");
            self.local
                .get_or_insert_with(|| Local::new(self.code, &self.best, context))
                .round(self.code, &self.best, context)?;
            let state = self.best.lock();
            context.deadline.report(
                self.code.prices.cost_in(state.least()),
                self.code.prices.cost_in(state.price),
            );
        }
        Ok(())
    }
}
