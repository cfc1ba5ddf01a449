//! The pseudo-Boolean competition's OPB format. A sum modulo K becomes "sum − K·quotient = total",
//! with the quotient in binary. Only `>=`, `=` and positive literals appear, as the format demands.

use std::io::Write;

use itertools::Itertools;

use super::{Export, Failure};
use crate::sat::cnf::{Cnf, FormulaSize, Lit, Sink};
use crate::sat::encode::Constraint;
use crate::support::deadline::{Deadline, Halt};

struct Row {
    /// Coefficients of variables, by number.
    terms: Vec<(i64, usize)>,
    relation: &'static str,
    right: i64,
}

impl Sink for Vec<Row> {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), Halt> {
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

pub(super) fn write(
    export: &Export,
    out: &mut dyn Write,
    deadline: Deadline,
) -> Result<(), Failure> {
    let (problem, mut rows, mut size) = (&export.problem, Vec::new(), FormulaSize::default());
    let variables = problem.declare(&mut Cnf { sink: &mut rows, size: &mut size, deadline })?;
    let cost = variables.objectives(problem.system).swap_remove(0);
    let priced = |sign: i64| {
        cost.terms().map(|(lit, weight)| (sign * weight as i64, lit.var())).collect_vec()
    };
    let most = cost.value(cost.max_count());
    if let Some(bound) = export.at_most.filter(|_| most > 0) {
        rows.push(Row { terms: priced(-1), relation: ">=", right: -(bound.min(most) as i64) });
    }
    let states = i64::from(problem.system.states());
    let quotient_bits = |Constraint { terms, .. }: &Constraint| {
        let largest: i64 =
            terms.iter().map(|&(_, coefficient)| i64::from(coefficient) * (states - 1)).sum();
        (largest / states).max(1).ilog2() as usize + 1
    };
    let mut last_var = size.vars as usize;
    let vars = last_var + problem.constraints.iter().map(quotient_bits).sum::<usize>();
    writeln!(out, "* #variable= {vars} #constraint= {}", rows.len() + problem.constraints.len())?;
    export.write_legend(out, '*')?;
    let spell = |terms: &[(i64, usize)]| {
        terms.iter().map(|(coefficient, var)| format!("{coefficient:+} x{var}")).join(" ")
    };
    if most > 0 {
        writeln!(out, "min: {} ;", spell(&priced(1)))?;
    }
    let sums = problem.constraints.iter().map(|constraint| {
        let presses = constraint.terms.iter().flat_map(|&(unknown, coefficient)| {
            variables.lits_of(unknown).iter().map(move |lit| (coefficient.into(), lit.var()))
        });
        let quotient =
            (0..quotient_bits(constraint)).map(|bit| (-states << bit, last_var + 1 + bit));
        let terms = presses.chain(quotient).collect();
        last_var += quotient_bits(constraint);
        Row { terms, relation: "=", right: constraint.total.into() }
    });
    for Row { terms, relation, right } in sums.chain(rows) {
        writeln!(out, "{} {relation} {right} ;", spell(&terms))?;
    }
    Ok(())
}
