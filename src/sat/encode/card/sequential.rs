//! The sequential counter (Sinz, 2005): after each input, a unary register holds the count so far.

use super::{Counter, Unary, Weighted, check_unary};
use crate::sat::cnf::{Cnf, Lit};
use crate::support::deadline::StopOrError;

pub(super) fn build(
    cnf: &mut Cnf,
    inputs: &[Weighted],
    cap: u64,
) -> Result<Box<dyn Counter>, StopOrError> {
    let limit = check_unary(cap + 1)?;
    let mut register: Vec<Lit> = Vec::new();
    for &(input, weight) in inputs {
        let weight = weight.min(cap + 1) as usize;
        let next = cnf.fresh_many((register.len() + weight).min(limit));
        for (index, &above) in next.iter().enumerate() {
            if let Some(&kept) = register.get(index) {
                cnf.clause(&[!kept, above])?;
            }
            let before = index.checked_sub(weight).map(|before| !register[before]);
            cnf.clause_of([Some(!input), before, Some(above)])?;
        }
        register = next;
    }
    Ok(Box::new(Unary(register)))
}
