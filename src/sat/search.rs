//! The loop at the heart of the SAT engine.
//!
//! Invariant: `solutions` always win and `floor` always a proven bound on the cost, so the
//! search can be stopped at any call.

use itertools::Itertools;

use super::{Oracle, Setup};
use crate::puzzle::Digits;
use crate::puzzle::answer::Aim;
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
    /// The best so far, or the minimal ones in order.
    pub solutions: Vec<Digits>,
    pub is_minimal: bool,
    pub floor: u64,
}

impl<'a> Search<'a> {
    /// Leaves the result in `solutions`, which stays empty if there are none.
    pub fn run(&mut self, problem: &Problem, aim: Aim) -> Result<(), Halt> {
        let (xor, states) = (self.setup.xor, problem.system.states());
        let variables = problem.encode(&mut self.cnf(), xor)?;
        let Some(mut model) = self.solve(&[])? else { return Ok(()) };
        let outcome = self.improve(&mut model, problem, &variables, aim);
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
        aim: Aim,
    ) -> Result<(), Halt> {
        if aim == Aim::AnySolution {
            return Ok(());
        }
        for (rank, objective) in variables.objectives(problem.system).iter().enumerate() {
            self.minimise(model, objective, rank == 0)?;
        }
        self.is_minimal = true;
        let wishes = variables.preferences().collect_vec();
        // What has been decided about each wish so far: itself, or its negation.
        let mut decided = Vec::new();
        while self.solutions.len() < aim.ties_wanted() {
            self.grant_wishes(model, &wishes, &mut decided, aim == Aim::First)?;
            self.solutions.push(variables.presses(model, problem.system.states()));
            if aim == Aim::First || !self.give_up_a_wish(model, &wishes, &mut decided)? {
                break;
            }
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
            match self.solve(at_most_k.as_slice())? {
                Some(better) => (upper, *model) = (objective.count(&better), better),
                None => lower = k + 1,
            }
        }
    }

    /// Grants each remaining wish in turn if some minimal solution still does. The model in hand
    /// answers for every wish that it already meets. Decisions that are `for_good` become clauses.
    fn grant_wishes(
        &mut self,
        model: &mut Assignment,
        wishes: &[Lit],
        decided: &mut Vec<Lit>,
        for_good: bool,
    ) -> Result<(), Halt> {
        for &wish in &wishes[decided.len()..] {
            if !model.holds(wish)
                && let Some(granted) = self.solve(&[&decided[..], &[wish]].concat())?
            {
                *model = granted;
            }
            let decision = wish.negated_if(!model.holds(wish));
            if for_good { self.cnf().clause(&[decision])? } else { decided.push(decision) }
        }
        Ok(())
    }

    /// Moves towards the next solution in order: denies the last granted wish that can be denied.
    fn give_up_a_wish(
        &mut self,
        model: &mut Assignment,
        wishes: &[Lit],
        decided: &mut Vec<Lit>,
    ) -> Result<bool, Halt> {
        while let Some(last) = decided.pop() {
            if last == wishes[decided.len()]
                && let Some(denied) = self.solve(&[&decided[..], &[!last]].concat())?
            {
                *model = denied;
                decided.push(!last);
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn new(oracle: &'a mut dyn Oracle, setup: Setup, deadline: Deadline<'a>) -> Self {
        Self {
            oracle,
            setup,
            deadline,
            size: FormulaSize::default(),
            calls: 0,
            solutions: Vec::new(),
            is_minimal: false,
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

    fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Assignment>, Halt> {
        self.deadline.check()?;
        self.calls += 1;
        self.oracle.solve(assumed)
    }
}
