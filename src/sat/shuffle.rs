//! A layer between the search and a solver, which numbers the variables and orders the clauses anew.
//!
//! A solver's work varies widely with both, so one order says little about an encoding.
//!
//! The search sees only its own numbers, in models and in cores.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::Oracle;
use crate::sat::cnf::{Assignment, Lit, Sink};
use crate::support::deadline::{Deadline, StopOrError};

/// What decides one order of the variables and the clauses.
#[derive(Clone, Copy)]
pub(crate) struct Shuffle {
    pub seed: u64,
    pub run: u64,
}

pub(super) struct Shuffled<'a> {
    solver: &'a mut dyn Oracle,
    random: ChaCha8Rng,
    deadline: Deadline<'a>,
    /// The solver's number for each variable of the search. There is no variable 0.
    numbers: Vec<i32>,
    /// The constraints since the last call, each with whether it is an XOR.
    pending: Vec<(bool, Vec<Lit>)>,
}

impl<'a> Shuffled<'a> {
    pub fn new(solver: &'a mut dyn Oracle, shuffle: Shuffle, deadline: Deadline<'a>) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(shuffle.seed);
        random.set_stream(shuffle.run);
        Self { solver, random, deadline, numbers: vec![0], pending: Vec::new() }
    }

    /// Gives the variables up to `last` that have no number yet the next ones, in a random order.
    fn number_up_to(&mut self, last: usize) {
        let known = self.numbers.len();
        self.numbers.extend(known as i32..=last as i32);
        self.numbers[known..].shuffle(&mut self.random);
    }

    fn renumbered(&self, lit: Lit) -> Lit {
        Lit::from_dimacs(self.numbers[lit.var()]).negated_if(lit.is_negated())
    }
}

impl Sink for Shuffled<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Result<(), StopOrError> {
        self.pending.push((false, lits.into()));
        Ok(())
    }

    fn xor(&mut self, lits: &[Lit]) -> Result<bool, StopOrError> {
        self.pending.extend(self.solver.takes_xor().then(|| (true, lits.into())));
        Ok(self.solver.takes_xor())
    }
}

impl Oracle for Shuffled<'_> {
    fn flush(&mut self) -> Result<(), StopOrError> {
        let (mut pending, deadline) = (std::mem::take(&mut self.pending), self.deadline);
        // The constraints are laid out in their new order, so that reading them costs as little as
        // writing them did in a run that is not shuffled.
        let (lits, lengths) = deadline.pause(|| {
            let vars = pending.iter().flat_map(|(_, lits)| lits).map(|lit| lit.var());
            self.number_up_to(vars.max().unwrap_or(0));
            pending.shuffle(&mut self.random);
            let lengths = pending.iter().map(|(is_xor, lits)| (*is_xor, lits.len())).collect_vec();
            let lits = pending.into_iter().flat_map(|(_, lits)| lits);
            (lits.map(|lit| self.renumbered(lit)).collect_vec(), lengths)
        });
        let mut rest = &lits[..];
        for (step, (is_xor, length)) in lengths.into_iter().enumerate() {
            deadline.check_at(step)?;
            let lits = rest.split_off(..length).expect("the lengths are those of the literals");
            if is_xor { self.solver.xor(lits).map(drop) } else { self.solver.clause(lits) }?;
        }
        Ok(())
    }

    fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Assignment>, StopOrError> {
        self.number_up_to(assumed.iter().map(|lit| lit.var()).max().unwrap_or(0));
        let assumed = assumed.iter().map(|&lit| self.renumbered(lit)).collect_vec();
        Ok(self.solver.solve(&assumed)?.map(|model| {
            Assignment(self.numbers.iter().map(|&var| model.holds(Lit::from_dimacs(var))).collect())
        }))
    }

    fn core(&mut self) -> Result<Option<Vec<Lit>>, StopOrError> {
        let Some(core) = self.solver.core()? else { return Ok(None) };
        let mut own = vec![0; self.numbers.len()];
        self.numbers.iter().zip(0..).for_each(|(&number, var)| own[number as usize] = var);
        let restored = |lit: &Lit| Lit::from_dimacs(own[lit.var()]).negated_if(lit.is_negated());
        Ok(Some(core.iter().map(restored).collect()))
    }

    fn conflicts(&self) -> Option<u64> {
        self.solver.conflicts()
    }
}
