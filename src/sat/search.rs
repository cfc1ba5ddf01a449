//! The loop at the heart of the SAT engine.
//!
//! Invariant: `best` is always a solution and `floor` always a proven bound on the cost, so the
//! search can be stopped at any call.

use super::{Aim, Oracle, Setup};
use crate::puzzle::Digits;
use crate::sat::cnf::{Assignment, Cnf, FormulaSize, Lit};
use crate::sat::encode::{Problem, Sum, Variables};
use crate::support::choice::Choice;
use crate::support::deadline::{Deadline, Halt};
use crate::support::stats::SatStats;

/// Given that the minimum lies in `lower..=upper`, the next bound to try, below `upper`.
pub(crate) type Strategy = Choice<fn(u64, u64) -> u64>;

pub(crate) static STRATEGIES: [Strategy; 3] = [
    Choice {
        name: "descend",
        summary: "ask for one less than the best so far",
        value: |_, upper| upper - 1,
    },
    Choice { name: "bisect", summary: "halve the gap between the bounds", value: u64::midpoint },
    Choice {
        name: "ascend",
        summary: "raise the bound until it is satisfiable",
        value: |lower, _| lower,
    },
];

pub(super) struct Search<'a> {
    oracle: &'a mut dyn Oracle,
    setup: Setup,
    deadline: Deadline<'a>,
    size: FormulaSize,
    calls: u64,
    pub best: Option<Digits>,
    pub floor: u64,
}

impl<'a> Search<'a> {
    /// Leaves the result in `best`, which stays `None` if there is no solution.
    pub fn run(&mut self, problem: &Problem, aim: Aim) -> Result<(), Halt> {
        let xor = self.setup.xor;
        let variables = problem.encode(&mut self.cnf(), xor)?;
        let Some(mut model) = self.solve(None)? else { return Ok(()) };
        let outcome = self.improve(&mut model, problem, &variables, aim);
        self.best = Some(variables.presses(&model, problem.system.states()));
        outcome
    }

    fn improve(
        &mut self,
        model: &mut Assignment,
        problem: &Problem,
        variables: &Variables,
        aim: Aim,
    ) -> Result<(), Halt> {
        if aim != Aim::AnySolution {
            for (rank, objective) in variables.objectives(problem.system).iter().enumerate() {
                self.minimise(model, objective, rank == 0)?;
            }
        }
        if aim == Aim::Answer {
            self.settle_ties(model, variables.preferences())?;
        }
        Ok(())
    }

    /// Tightens at-most-k until the bounds meet, and then holds the formula at that minimum.
    fn minimise(
        &mut self,
        model: &mut Assignment,
        objective: &Sum,
        is_cost: bool,
    ) -> Result<(), Halt> {
        let (mut lower, mut upper) = (0, objective.count(model));
        let Setup { card, search, .. } = self.setup;
        let limiter = objective.limiter(&mut self.cnf(), card, upper)?;
        loop {
            if is_cost {
                self.floor = objective.value(lower);
                self.deadline.report(self.floor, objective.value(upper));
            }
            limiter.require(&mut self.cnf(), upper)?;
            if lower == upper {
                return Ok(());
            }
            let k = (search.value)(lower, upper);
            let at_most_k = limiter.at_most(&mut self.cnf(), k)?;
            match self.solve(at_most_k)? {
                Some(better) => (upper, *model) = (objective.count(&better), better),
                None => lower = k + 1,
            }
        }
    }

    /// Grants each wish in turn if some minimal solution still does. The model in hand answers
    /// for every wish that it already meets.
    fn settle_ties(
        &mut self,
        model: &mut Assignment,
        wishes: impl Iterator<Item = Lit>,
    ) -> Result<(), Halt> {
        for wish in wishes {
            if !model.holds(wish)
                && let Some(granted) = self.solve(Some(wish))?
            {
                *model = granted;
            }
            self.cnf().clause(&[wish.negated_if(!model.holds(wish))])?;
        }
        Ok(())
    }

    pub fn new(oracle: &'a mut dyn Oracle, setup: Setup, deadline: Deadline<'a>) -> Self {
        Self {
            oracle,
            setup,
            deadline,
            size: FormulaSize::default(),
            calls: 0,
            best: None,
            floor: 0,
        }
    }

    pub fn stats(&self) -> SatStats {
        SatStats {
            vars: self.size.vars.into(),
            clauses: self.size.clauses,
            calls: self.calls,
            ..self.setup.stats()
        }
    }

    fn cnf(&mut self) -> Cnf<'_> {
        Cnf { sink: self.oracle, size: &mut self.size, deadline: self.deadline }
    }

    fn solve(&mut self, assumed: Option<Lit>) -> Result<Option<Assignment>, Halt> {
        self.deadline.check()?;
        self.calls += 1;
        self.oracle.solve(assumed)
    }
}
