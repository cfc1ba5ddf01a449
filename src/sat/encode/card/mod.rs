//! Ways to bound a weighted count of true literals from above.
//!
//! A counter is built once, and then gives a literal to assume for any bound up to its cap. So
//! one solver, with all that it has learnt, serves a whole search.

mod adder;
#[cfg(feature = "cli")]
mod command;
mod modulo;
mod ranked;
mod sequential;
mod sorter;
mod totalizer;

#[cfg(feature = "cli")]
pub(crate) use self::command::CounterCommand;
use super::custom::{self, Formula};
use crate::sat::cnf::{Assignment, Cnf, Lit};
use crate::support::choice::Choice;
use crate::support::deadline::StopOrError;
use crate::support::error::{Error, Limit};
use crate::support::modular::gcd;

/// Builds a counter over at least one literal, for bounds up to a cap below their total weight.
pub(crate) type Encoding = Choice<Builder>;
type Built = Result<Box<dyn Counter>, StopOrError>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Builder {
    BuiltIn(fn(&mut Cnf, &[Weighted], u64) -> Built),
    /// A built-in counter that is also told each input's parity, if those are known.
    Informed(fn(&mut Cnf, &[Weighted], &[Parity], u64) -> Built),
    /// A library user's counter, which counts in unary and sees a weight w as w copies of its literal.
    Custom(fn(&mut Formula, &[i32], usize) -> Vec<i32>),
    /// A command that is run for each bound, and also sees weights as copies.
    #[cfg(feature = "cli")]
    Command(&'static CounterCommand),
}

impl Builder {
    fn build(&self, cnf: &mut Cnf, sum: &Sum, cap: u64) -> Built {
        let inputs = sum.inputs();
        let encode = match self {
            Self::BuiltIn(build) => return build(cnf, inputs, cap),
            Self::Informed(build) => return build(cnf, inputs, &sum.parities, cap),
            Self::Custom(encode) => encode,
            #[cfg(feature = "cli")]
            Self::Command(command) => {
                return Ok(Box::new(command::CommandCounter { command, inputs: copies(inputs)? }));
            }
        };
        let copies: Vec<_> = copies(inputs)?.iter().map(|lit| lit.dimacs()).collect();
        let length = cap as usize + 1;
        let count = custom::write(cnf, |formula| encode(formula, &copies, length))?;
        if count.len() < length {
            return Err(Error::Invalid(format!(
                "the counter gave {} literals; give the {length} asked for",
                count.len()
            ))
            .into());
        }
        Ok(Box::new(Unary(custom::checked(cnf, &count)?)))
    }
}

/// Each literal as often as its weight.
fn copies(inputs: &[Weighted]) -> Result<Vec<Lit>, StopOrError> {
    check_unary(inputs.iter().map(|(_, weight)| weight).sum())?;
    Ok(inputs.iter().flat_map(|&(lit, weight)| std::iter::repeat_n(lit, weight as usize)).collect())
}

pub(crate) static ALL: [Encoding; 6] = [
    Choice {
        name: "totalizer",
        summary: "a tree of unary sums",
        value: Builder::BuiltIn(totalizer::build),
    },
    Choice {
        name: "sequential",
        summary: "a running unary sum",
        value: Builder::BuiltIn(sequential::build),
    },
    Choice {
        name: "sorter",
        summary: "an odd-even sorting network",
        value: Builder::BuiltIn(sorter::build),
    },
    Choice {
        name: "adder",
        summary: "binary adders and a comparator",
        value: Builder::BuiltIn(adder::build),
    },
    Choice {
        name: "modulo",
        summary: "a totalizer on quotients and remainders",
        value: Builder::BuiltIn(modulo::build),
    },
    Choice {
        name: "ranked",
        summary: "a totalizer that knows, after presolve, which sums each group can reach",
        value: Builder::Informed(ranked::build),
    },
];

/// A literal, and a weight that is not zero.
pub(crate) type Weighted = (Lit, u64);

/// A literal as the XOR of the free variables in `mask`, or the negation of that.
#[derive(Clone, Copy)]
pub(crate) struct Parity {
    pub mask: u128,
    pub is_negated: bool,
}

pub(crate) trait Counter {
    /// A literal that can hold exactly when the count is at most `bound`, which is within the cap.
    fn at_most(&self, cnf: &mut Cnf, bound: u64) -> Result<Lit, StopOrError>;

    /// Holds the count to at most `bound` for good.
    fn require(&self, cnf: &mut Cnf, bound: u64) -> Result<(), StopOrError> {
        let lit = self.at_most(cnf, bound)?;
        cnf.clause(&[lit])
    }

    /// A lower bound on the count in any solution.
    fn least(&self) -> u64 {
        0
    }

    /// Literals that hold together in some solution, whose count is likely to be low.
    fn light_start(&self) -> &[Lit] {
        &[]
    }

    /// Whether all bounds share their clauses, so that one more costs next to nothing.
    fn is_incremental(&self) -> bool {
        true
    }
}

/// A count in unary: a count above `j` forces literal `j`.
struct Unary(Vec<Lit>);

impl Counter for Unary {
    fn at_most(&self, _: &mut Cnf, bound: u64) -> Result<Lit, StopOrError> {
        Ok(!self.0[bound as usize])
    }
}

/// For a count in unary, the literal "at least `count`"; none for 0, which always holds.
fn at_least(unary: &[Lit], count: usize) -> Option<Lit> {
    count.checked_sub(1).map(|index| unary[index])
}

/// Refuses a count whose unary form alone would fill memory.
fn check_unary(length: u64) -> Result<usize, StopOrError> {
    const MAX: u64 = 1 << 22;
    match length {
        0..=MAX => Ok(length as usize),
        _ => Err(Limit::SatUnaryCost { most: MAX }.into()),
    }
}

/// Combines the inputs pairwise, up a balanced tree.
fn merge_tree<T>(
    cnf: &mut Cnf,
    inputs: &[Weighted],
    leaf: &impl Fn(Weighted) -> T,
    merge: &impl Fn(&mut Cnf, T, T) -> Result<T, StopOrError>,
) -> Result<T, StopOrError> {
    if let [input] = inputs {
        return Ok(leaf(*input));
    }
    let (left, right) = inputs.split_at(inputs.len() / 2);
    let (left, right) = (merge_tree(cnf, left, leaf, merge)?, merge_tree(cnf, right, leaf, merge)?);
    merge(cnf, left, right)
}

/// A unary counter from a way to merge two unary counts, whose last argument is the most literals to keep.
fn unary_tree(
    cnf: &mut Cnf,
    inputs: &[Weighted],
    cap: u64,
    merge: impl Fn(&mut Cnf, &[Lit], &[Lit], usize) -> Result<Vec<Lit>, StopOrError>,
) -> Result<Box<dyn Counter>, StopOrError> {
    let limit = check_unary(cap + 1)?;
    let leaf = |(lit, weight): Weighted| vec![lit; weight.min(cap + 1) as usize];
    let count =
        merge_tree(cnf, inputs, &leaf, &|cnf, left, right| merge(cnf, &left, &right, limit))?;
    Ok(Box::new(Unary(count)))
}

/// `constant + unit · count`, where the count adds up the weights of the true literals.
pub(crate) struct Sum {
    constant: u64,
    /// The gcd of the original weights, which would only lengthen a counter.
    unit: u64,
    inputs: Vec<Weighted>,
    /// The parity of each input, or none if they are not known.
    parities: Vec<Parity>,
}

impl Sum {
    pub fn new(constant: u64, inputs: impl Iterator<Item = (Lit, u64)>) -> Self {
        let inputs: Vec<Weighted> = inputs.filter(|&(_, weight)| weight > 0).collect();
        let unit = inputs.iter().map(|&(_, weight)| weight).reduce(gcd).unwrap_or(1);
        Self {
            constant,
            unit,
            inputs: inputs.into_iter().map(|(lit, weight)| (lit, weight / unit)).collect(),
            parities: Vec::new(),
        }
    }

    /// Notes the inputs' parities, if `parity_of` knows them all.
    pub fn with_parities(self, parity_of: impl Fn(Lit) -> Option<Parity>) -> Self {
        let parities: Option<_> = self.inputs.iter().map(|&(lit, _)| parity_of(lit)).collect();
        Self { parities: parities.unwrap_or_default(), ..self }
    }

    /// Each literal with its original weight.
    pub fn terms(&self) -> impl Iterator<Item = Weighted> {
        self.inputs.iter().map(|&(lit, weight)| (lit, weight * self.unit))
    }

    pub fn count(&self, model: &Assignment) -> u64 {
        self.inputs.iter().filter(|(lit, _)| model.holds(*lit)).map(|(_, weight)| weight).sum()
    }

    /// The count in a model of "at most `bound`". A counter that lets more through would never end
    /// a search.
    pub fn checked_count(&self, model: &Assignment, bound: u64) -> Result<u64, Error> {
        let count = Some(self.count(model)).filter(|&count| count <= bound);
        count.ok_or_else(|| Error::Fault(format!("the counter let a count above {bound} through")))
    }

    /// Each literal with its weight in the count.
    pub fn inputs(&self) -> &[Weighted] {
        &self.inputs
    }

    pub fn max_count(&self) -> u64 {
        self.inputs.iter().map(|(_, weight)| weight).sum()
    }

    pub fn value(&self, count: u64) -> u64 {
        self.constant + self.unit * count
    }

    /// A counter for bounds up to `cap`.
    pub fn bounded(
        &self,
        cnf: &mut Cnf,
        encoding: &Encoding,
        cap: u64,
    ) -> Result<BoundedSum, StopOrError> {
        let max_count = self.max_count();
        let counter =
            max_count.checked_sub(1).map(|top| encoding.value.build(cnf, self, cap.min(top)));
        Ok(BoundedSum { counter: counter.transpose()?, max_count })
    }

    /// Requires the value to be at most `bound`, for good.
    pub fn require_at_most(
        &self,
        cnf: &mut Cnf,
        encoding: &Encoding,
        bound: u64,
    ) -> Result<(), StopOrError> {
        match bound.checked_sub(self.constant).map(|rest| rest / self.unit) {
            None => cnf.clause(&[]),
            Some(count) if count >= self.max_count() => Ok(()),
            Some(count) => self.bounded(cnf, encoding, count)?.require(cnf, count),
        }
    }
}

/// A counter that also takes bounds too loose to matter.
pub(crate) struct BoundedSum {
    counter: Option<Box<dyn Counter>>,
    max_count: u64,
}

impl BoundedSum {
    /// The literal to assume, or none if the bound always holds.
    pub fn at_most(&self, cnf: &mut Cnf, count: u64) -> Result<Option<Lit>, StopOrError> {
        let counter = self.counter.as_ref().filter(|_| count < self.max_count);
        counter.map(|counter| counter.at_most(cnf, count)).transpose()
    }

    pub fn require(&self, cnf: &mut Cnf, count: u64) -> Result<(), StopOrError> {
        let counter = self.counter.as_ref().filter(|_| count < self.max_count);
        counter.map_or(Ok(()), |counter| counter.require(cnf, count))
    }

    pub fn least(&self) -> u64 {
        self.counter.as_ref().map_or(0, |counter| counter.least())
    }

    pub fn light_start(&self) -> &[Lit] {
        self.counter.as_ref().map_or(&[], |counter| counter.light_start())
    }

    pub fn is_incremental(&self) -> bool {
        self.counter.as_ref().is_none_or(|counter| counter.is_incremental())
    }
}
