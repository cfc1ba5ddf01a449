//! The pseudo-Boolean competition's OPB format. A sum modulo K becomes "sum − K·quotient = total",
//! with the quotient in binary. Only `>=`, `=` and positive literals appear, as the format demands.

use std::io::Write;

use itertools::Itertools;

use super::Export;
use crate::sat::cnf::{Cnf, FormulaSize, Lit, Sink};
use crate::sat::encode::{Constraint, Sum, Variables};
use crate::support::deadline::{Deadline, StopOrError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edition {
    /// Each `=` is written as two `>=`: with `=`, clasp 3.3.5 solves some impossible puzzles.
    Classic,
    Of2024,
}

struct Row {
    /// Coefficients of variables, by number.
    terms: Vec<(i64, usize)>,
    relation: &'static str,
    right: i64,
}

impl Sink for Vec<Row> {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError> {
        let terms =
            lits.iter().map(|lit| (if lit.is_negated() { -1 } else { 1 }, lit.var())).collect();
        self.push(Row {
            terms,
            relation: ">=",
            right: 1 - lits.iter().filter(|lit| lit.is_negated()).count() as i64,
        });
        Ok(())
    }
}

impl Row {
    fn negated(&self) -> Self {
        Self {
            terms: self.terms.iter().map(|&(factor, var)| (-factor, var)).collect(),
            right: -self.right,
            ..*self
        }
    }

    /// How many bits hold the sum of this row's numbers, without their signs.
    fn bits(&self) -> u32 {
        self.terms
            .iter()
            .map(|(factor, _)| factor.abs())
            .sum::<i64>()
            .saturating_add(self.right.abs())
            .max(1)
            .ilog2()
            + 1
    }

    fn left_side(&self) -> String {
        self.terms.iter().map(|(factor, var)| format!("{factor:+} x{var}")).join(" ")
    }
}

fn priced(cost: &Sum, right: i64) -> Row {
    Row {
        terms: cost.terms().map(|(lit, weight)| (weight as i64, lit.var())).collect(),
        relation: ">=",
        right,
    }
}

/// The equation of one light, which takes new variables for the quotient.
fn equation(
    constraint: &Constraint,
    variables: &Variables,
    states: i64,
    size: &mut FormulaSize,
) -> Row {
    let presses = constraint.terms.iter().flat_map(|&(unknown, coefficient)| {
        variables.lits_of(unknown).iter().map(move |lit| (coefficient.into(), lit.var()))
    });
    let mut terms: Vec<(i64, usize)> = presses.collect();
    let largest: i64 = terms.iter().map(|(factor, _)| factor).sum();
    for bit in 0..=(largest / states).max(1).ilog2() {
        size.vars += 1;
        terms.push((-states << bit, size.vars as usize));
    }
    Row { terms, relation: "=", right: constraint.total.into() }
}

/// The constraints, and the cost.
fn rows(
    export: &Export,
    size: &mut FormulaSize,
    deadline: Deadline,
) -> Result<(Vec<Row>, Sum), StopOrError> {
    let (problem, mut rows) = (&export.problem, Vec::new());
    let cnf = &mut Cnf { sink: &mut rows, size, deadline };
    if problem.is_presolved() {
        // What presolve leaves is a circuit, which is best said in clauses.
        return export.encode(cnf).map(|cost| (rows, cost));
    }
    let variables = problem.declare(cnf)?;
    let cost = variables.objectives(problem.system).swap_remove(0);
    let most = cost.value(cost.max_count());
    match export.at_most {
        Some(..0) => cnf.clause(&[])?,
        bound => rows.extend(
            bound.filter(|_| most > 0).map(|it| priced(&cost, it.min(most as i64)).negated()),
        ),
    }
    let states = problem.system.states().into();
    let sums =
        problem.constraints.iter().map(|constraint| equation(constraint, &variables, states, size));
    Ok((sums.chain(rows).collect(), cost))
}

pub(super) fn write(
    export: &Export,
    out: &mut dyn Write,
    deadline: Deadline,
    edition: Edition,
) -> Result<(), StopOrError> {
    let mut size = FormulaSize::default();
    let (rows, cost) = rows(export, &mut size, deadline)?;
    let (objective, equations) =
        (priced(&cost, 0), rows.iter().filter(|row| row.relation == "=").count());
    write!(out, "* #variable= {} #constraint= ", size.vars)?;
    match edition {
        Edition::Classic => writeln!(out, "{}", rows.len() + equations)?,
        Edition::Of2024 => {
            let bits = rows.iter().map(Row::bits).fold(objective.bits(), u32::max);
            writeln!(out, "{} #equal= {equations} intsize= {bits}", rows.len())?;
        }
    }
    export.write_legend(out, '*')?;
    if !objective.terms.is_empty() {
        writeln!(out, "min: {} ;", objective.left_side())?;
    }
    for row in rows {
        if row.relation == "=" && edition == Edition::Classic {
            writeln!(
                out,
                "{} >= {} ;\n{} >= {} ;",
                row.left_side(),
                row.right,
                row.negated().left_side(),
                -row.right
            )?;
        } else {
            writeln!(out, "{} {} {} ;", row.left_side(), row.relation, row.right)?;
        }
    }
    Ok(())
}
