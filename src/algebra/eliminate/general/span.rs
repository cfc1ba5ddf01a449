//! The combinations of some rows modulo K: which vectors they give, and which of them give zero.
//!
//! Its size follows the smaller of the rows' number and their width.

use crate::algebra::howell::Howell;
use crate::support::deadline::{Deadline, Stopped};

/// Up to this many rows, or twice their width, it is quicker to track them all than to pick some.
const FEW_ROWS: usize = 128;

pub(super) struct Span {
    modulus: u8,
    width: usize,
    /// For each row, whether it is tracked. The tracked rows span the others.
    is_tracked: Vec<bool>,
    /// The form of [tracked rows | identity], whose right part records how each row was made.
    form: Howell,
}

impl Span {
    /// The span of `count` rows of this `width`, each of which `row` gives.
    pub fn new(
        modulus: u8,
        (count, width): (usize, usize),
        row: impl Fn(usize) -> Vec<u8>,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let mut is_tracked = vec![true; count];
        if count > FEW_ROWS.max(2 * width) {
            let mut earlier = Howell::new(modulus, std::iter::empty(), deadline)?;
            for (index, is_new) in is_tracked.iter_mut().enumerate() {
                deadline.check()?;
                let mut rest = row(index);
                earlier.reduce(&mut rest);
                *is_new = rest.iter().any(|&value| value != 0);
                earlier.add(rest);
            }
        }
        let tracked: Vec<usize> = (0..count).filter(|&index| is_tracked[index]).collect();
        let form = Howell::tracking(modulus, tracked.into_iter().map(row), deadline)?;
        Ok(Self { modulus, width, is_tracked, form })
    }

    /// A multiple of each row, such that they and `vector` sum to zero, if there are such.
    pub fn cancel(&self, mut vector: Vec<u8>) -> Option<Vec<u8>> {
        let tracked = self.is_tracked.iter().filter(|&&is_tracked| is_tracked).count();
        vector.resize(self.width + tracked, 0);
        self.form.reduce(&mut vector);
        let (rest, multiples) = vector.split_at(self.width);
        rest.iter().all(|&value| value == 0).then(|| self.of_every_row(multiples))
    }

    /// Generators of the combinations that sum to zero. `row` gives the rows again.
    pub fn relations(&self, row: impl Fn(usize) -> Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
        let of_others = self.untracked().map(move |index| {
            let mut multiples = self.cancel(row(index)).expect("the tracked rows span the others");
            multiples[index] = 1;
            multiples
        });
        self.form.relations(self.width).map(|tracked| self.of_every_row(tracked)).chain(of_others)
    }

    /// One number for each of the `relations`. Their product is how many combinations sum to zero.
    pub fn orders(&self) -> impl Iterator<Item = u8> {
        let leads = self.form.relations(self.width).filter_map(|it| it.iter().find(|&&it| it != 0));
        leads.map(|lead| self.modulus / lead).chain(self.untracked().map(|_| self.modulus))
    }

    fn untracked(&self) -> impl Iterator<Item = usize> {
        (0..self.is_tracked.len()).filter(|&index| !self.is_tracked[index])
    }

    /// The `multiples` of the tracked rows, with a 0 for each other row.
    fn of_every_row(&self, multiples: &[u8]) -> Vec<u8> {
        let mut multiples = multiples.iter().copied();
        let next = |&is_tracked: &bool| if is_tracked { multiples.next().unwrap_or(0) } else { 0 };
        self.is_tracked.iter().map(next).collect()
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn many_narrow_rows_have_the_relations_that_tracking_them_all_gives() {
        let (mut random, never) = (rand::rngs::ChaCha8Rng::seed_from_u64(1), Deadline::default());
        for (modulus, width) in iproduct!([2, 3, 4, 6, 12], [0, 1, 3]) {
            // The first rows are even, so that later ones enlarge their span.
            let mut entry =
                |at| random.random_range(0..modulus) * if at < 9 { 2 } else { 1 } % modulus;
            let rows = (0..FEW_ROWS + 9).map(|at| (0..width).map(|_| entry(at)).collect_vec());
            let rows = rows.collect_vec();
            let span =
                Span::new(modulus, (rows.len(), width), |at| rows[at].clone(), never).unwrap();
            let whole = Howell::tracking(modulus, rows.iter().cloned(), never).unwrap();
            let canonical = |relations: Vec<Vec<u8>>| {
                let form = Howell::new(modulus, relations.into_iter(), never).unwrap();
                form.into_generators(never).unwrap()
            };
            let found = canonical(span.relations(|at| rows[at].clone()).collect());
            let expected = canonical(whole.relations(width).map(<[u8]>::to_vec).collect());
            assert!(span.untracked().count() > FEW_ROWS - 9);
            assert!(found.iter().map(|it| &it.values).eq(expected.iter().map(|it| &it.values)));
            let bits = |orders: Vec<u8>| orders.iter().map(|&it| f64::from(it).log2()).sum::<f64>();
            let size = bits(expected.iter().map(|it| it.order).collect());
            assert!((bits(span.orders().collect()) - size).abs() < 1e-6);
        }
    }
}
