//! DIMACS CNF, its XOR extension, and WCNF. A dry run first gives the header's exact counts.

use std::io::{self, Write};

use super::Export;
use crate::sat::cnf::{Cnf, Discard, FormulaSize, Lit, Sink};
use crate::support::deadline::{Deadline, StopOrError};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Plain,
    Xor,
    Weighted,
    /// Weighted CNF with a header, and with a weight above all the rest for hard clauses.
    OldWeighted,
}

struct Lines<'a> {
    out: &'a mut dyn Write,
    dialect: Dialect,
    /// What starts a clause that must hold.
    hard: String,
}

pub(crate) fn write_line(out: &mut dyn Write, prefix: &str, lits: &[Lit]) -> io::Result<()> {
    out.write_all(prefix.as_bytes())?;
    for lit in lits {
        out.write_all(itoa::Buffer::new().format(lit.dimacs()).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

impl Sink for Lines<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError> {
        Ok(write_line(self.out, &self.hard, lits)?)
    }

    fn xor(&mut self, lits: &[Lit]) -> Result<bool, StopOrError> {
        if self.dialect != Dialect::Xor {
            return Ok(false);
        }
        write_line(self.out, "x", lits)?;
        Ok(true)
    }
}

pub(super) fn write(
    export: &Export,
    out: &mut dyn Write,
    deadline: Deadline,
    dialect: Dialect,
) -> Result<(), StopOrError> {
    let mut size = FormulaSize::default();
    let cost = export.encode(&mut Cnf {
        sink: &mut Discard { takes_xor: dialect == Dialect::Xor },
        size: &mut size,
        deadline,
    })?;
    export.write_legend(out, 'c')?;
    let (FormulaSize { vars, clauses }, top) = (size, cost.value(cost.max_count()) + 1);
    let hard = match dialect {
        Dialect::Plain | Dialect::Xor => {
            writeln!(out, "p cnf {vars} {clauses}").map(|()| String::new())?
        }
        Dialect::Weighted => "h ".into(),
        Dialect::OldWeighted => {
            writeln!(out, "p wcnf {vars} {} {top}", clauses + cost.inputs().len() as u64)
                .map(|()| format!("{top} "))?
        }
    };
    let mut lines = Lines { out, dialect, hard };
    export.encode(&mut Cnf { sink: &mut lines, size: &mut FormulaSize::default(), deadline })?;
    for (pressed, weight) in
        cost.terms().filter(|_| matches!(dialect, Dialect::Weighted | Dialect::OldWeighted))
    {
        write_line(out, &format!("{weight} "), &[!pressed])?;
    }
    Ok(())
}
