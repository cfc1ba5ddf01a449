//! The loop at the heart of the SAT engine.
//!
//! Invariant: `solutions` always win and `lower_bound` is always a proven bound on the cost, so the
//! search can be stopped at any call.

mod call;
mod cores;
mod ties;

use std::time::Duration;

use web_time::Instant;

pub(crate) use self::call::Call;
use self::call::Purpose;
use super::{Oracle, Setup};
use crate::puzzle::Digits;
use crate::puzzle::answer::Wanted;
use crate::sat::cnf::{Assignment, Cnf, FormulaSize, Lit};
use crate::sat::encode::{Problem, Sum, Variables};
use crate::support::choice::Choice;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::hooks::Hooks;
use crate::support::stats::SatStats;

pub(crate) type Strategy = Choice<Approach>;

#[derive(Debug)]
pub(crate) enum Approach {
    /// Given that the minimum lies in `lower..=upper`, the next bound to try, below `upper`.
    Bounds(fn(u64, u64) -> u64),
    Cores,
}

pub(crate) static STRATEGIES: [Strategy; 4] = [
    Choice {
        name: "descend",
        summary: "ask for one less than the best so far",
        value: Approach::Bounds(|_, upper| upper - 1),
    },
    Choice {
        name: "bisect",
        summary: "halve the gap between the bounds",
        value: Approach::Bounds(u64::midpoint),
    },
    Choice {
        name: "ascend",
        summary: "raise the bound until it is satisfiable",
        value: Approach::Bounds(|lower, _| lower),
    },
    Choice {
        name: "core",
        summary: "raise it one unsatisfiable core at a time (OLL)",
        value: Approach::Cores,
    },
];

pub(super) struct Search<'a> {
    oracle: &'a mut dyn Oracle,
    setup: Setup,
    deadline: Deadline<'a>,
    hooks: Hooks<'a>,
    size: FormulaSize,
    parity_clauses: u64,
    solver_time: Duration,
    calls: u64,
    tie_calls: u64,
    /// The last call, until its bounds are known and it is traced.
    untraced: Option<Call>,
    /// The unsatisfiable core from the last call, if one was asked for and the solver gave it.
    core: Option<Vec<Lit>>,
    /// The lower and the upper bound on the objective that is being minimised.
    bounds: Option<(u64, u64)>,
    /// Whether the objective at hand is the cost. With costs, the number of presses is minimised
    /// second.
    is_on_cost: bool,
    /// The best solution so far, or the minimal ones in order.
    pub solutions: Vec<Digits>,
    pub is_minimal: bool,
    pub lower_bound: u64,
}

impl<'a> Search<'a> {
    /// Leaves the result in `solutions`, which stays empty if there are none.
    pub fn run(&mut self, problem: &Problem, wanted: Wanted) -> Result<(), StopOrError> {
        let (xor, states) = (self.setup.xor, problem.system.states());
        let variables = problem.encode(&mut self.cnf(), &xor);
        self.parity_clauses = self.size.clauses;
        let variables = variables?;
        let Some(mut model) = self.solve(Purpose::AnySolution, &[])? else {
            self.trace();
            return Ok(());
        };
        let outcome = self.improve(&mut model, problem, &variables, wanted);
        self.trace();
        if self.solutions.is_empty() {
            self.solutions.push(variables.presses(&model, states));
        }
        outcome
    }

    fn improve(
        &mut self,
        model: &mut Assignment,
        problem: &Problem,
        variables: &Variables,
        wanted: Wanted,
    ) -> Result<(), StopOrError> {
        if wanted == Wanted::AnySolution {
            return Ok(());
        }
        let objectives = variables.objectives(problem.system);
        let is_held = wanted != Wanted::Minimum || objectives.len() > 1;
        for objective in objectives {
            match self.setup.search.value {
                Approach::Bounds(next_bound) => {
                    self.tighten(model, &objective, next_bound, is_held)?
                }
                Approach::Cores => self.follow_cores(model, &objective)?,
            }
            self.is_on_cost = false;
        }
        self.is_minimal = true;
        self.settle_ties(model, variables, problem.system.states(), wanted)
    }

    /// Tightens at-most-k until the bounds meet. If later calls need it, the formula `is_held` at that
    /// minimum.
    fn tighten(
        &mut self,
        model: &mut Assignment,
        objective: &Sum,
        next_bound: fn(u64, u64) -> u64,
        is_held: bool,
    ) -> Result<(), StopOrError> {
        let (mut upper, card) = (objective.count(model), self.setup.card);
        let bounded = objective.bounded(&mut self.cnf(), &card, upper)?;
        let mut lower = bounded.least();
        if lower < upper && !bounded.light_start().is_empty() {
            self.note_bounds(objective, lower, upper);
            let light = self.solve(Purpose::LightStart, bounded.light_start())?;
            if let Some(light) = light.filter(|light| objective.count(light) < upper) {
                (upper, *model) = (objective.count(&light), light);
            }
        }
        loop {
            self.note_bounds(objective, lower, upper);
            if bounded.is_incremental() || (lower >= upper && is_held) {
                bounded.require(&mut self.cnf(), upper)?;
            }
            if lower >= upper {
                return Ok(());
            }
            let k = next_bound(lower, upper);
            let at_most_k = bounded.at_most(&mut self.cnf(), k)?;
            match self.solve(Purpose::Bound(objective.value(k)), at_most_k.as_slice())? {
                Some(better) => (upper, *model) = (objective.checked_count(&better, k)?, better),
                None => lower = k + 1,
            }
        }
    }

    pub fn new(
        oracle: &'a mut dyn Oracle,
        setup: Setup,
        deadline: Deadline<'a>,
        hooks: Hooks<'a>,
    ) -> Self {
        Self {
            oracle,
            setup,
            deadline,
            hooks,
            size: FormulaSize::default(),
            parity_clauses: 0,
            solver_time: Duration::ZERO,
            calls: 0,
            tie_calls: 0,
            untraced: None,
            core: None,
            bounds: None,
            is_on_cost: true,
            solutions: Vec::new(),
            is_minimal: false,
            lower_bound: 0,
        }
    }

    pub fn stats(&self) -> SatStats {
        SatStats {
            vars: self.size.vars.into(),
            clauses: self.size.clauses,
            calls: self.calls - self.tie_calls,
            tie_calls: self.tie_calls,
            conflicts: self.oracle.conflicts(),
            parity_clauses: self.parity_clauses,
            solver_time: self.solver_time,
            ..self.setup.stats()
        }
    }

    fn cnf(&mut self) -> Cnf<'_> {
        Cnf { sink: self.oracle, size: &mut self.size, deadline: self.deadline }
    }

    fn solve(
        &mut self,
        purpose: Purpose,
        assumed: &[Lit],
    ) -> Result<Option<Assignment>, StopOrError> {
        self.deadline.check()?;
        self.calls += 1;
        self.tie_calls += u64::from(purpose == Purpose::Tie);
        self.oracle.flush()?;
        let (start, paused, before) =
            (Instant::now(), self.deadline.paused(), self.oracle.conflicts());
        let model = self.oracle.solve(assumed).and_then(|model| {
            if let (Purpose::Core(_), None) = (purpose, &model) {
                self.core = self.oracle.core()?;
            }
            Ok(model)
        });
        let time = start.elapsed().saturating_sub(self.deadline.paused() - paused);
        self.solver_time += time;
        let model = model?;
        self.untraced = Some(Call {
            number: self.calls,
            purpose,
            is_satisfiable: model.is_some(),
            bounds: None,
            size: self.size,
            conflicts: self.oracle.conflicts().zip(before).map(|(after, before)| after - before),
            time,
        });
        Ok(model)
    }

    fn note_bounds(&mut self, objective: &Sum, lower: u64, upper: u64) {
        let (lower, upper) = (objective.value(lower), objective.value(upper));
        if self.is_on_cost {
            self.lower_bound = lower;
            self.hooks.report(lower, upper);
        }
        self.bounds = Some((lower, upper));
        self.trace();
    }

    fn trace(&mut self) {
        if let Some((call, trace)) = self.untraced.take().zip(self.setup.trace) {
            self.deadline.pause(|| trace(&Call { bounds: self.bounds, ..call }));
        }
    }
}
