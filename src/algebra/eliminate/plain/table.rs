//! Boards that fit in one word, solved by table look-up. This is the inner loop of a large batch.
//!
//! Invariant: it gives the same solution as a search would, by the tie rule.

use super::Plain;
use crate::algebra::kernel::Kernel;
use crate::support::deadline::Deadline;
use crate::support::gf2::{Bits, LinearMap, parity};

pub(in crate::algebra) struct LookupTable {
    /// From a solvable board to its solution that leaves every pivot of the kernel alone.
    response: LinearMap,
    /// As `Plain::test_patterns` gives them.
    test_patterns: Vec<Bits>,
    /// The whole kernel, ordered so that of two equally light solutions the earlier wins.
    kernel: Vec<u64>,
}

impl LookupTable {
    pub const MAX_CELLS: usize = 64;

    pub fn new(plain: &Plain, kernel: &Kernel, cells: usize) -> Self {
        let word = |bits: &Bits| bits.words()[0];
        let pivots_pressed = kernel.first_member(Bits::zeros(cells));
        let response = |cell: usize| {
            let solution = plain.solve_linearly(&Bits::from_word(cells, 1 << cell));
            word(&kernel.first_member(solution)) ^ word(&pivots_pressed)
        };
        let members = (0..1 << kernel.basis().len())
            .map(|choice| word(&kernel.member(&pivots_pressed, choice)));
        Self {
            response: LinearMap::new(&(0..cells).map(response).collect::<Vec<_>>()),
            test_patterns: plain.test_patterns(Deadline::default()).collect(),
            kernel: members.collect(),
        }
    }

    pub fn nullity(&self) -> usize {
        self.test_patterns.len()
    }

    pub fn test_patterns(&self) -> impl Iterator<Item = Bits> {
        self.test_patterns.iter().cloned()
    }

    /// The lightest solution by the tie rule, if there is any.
    #[inline]
    pub fn solve(&self, demand: u64) -> Option<u64> {
        if self.test_patterns.iter().any(|quiet| parity(quiet.words()[0] & demand)) {
            return None;
        }
        let solution = self.response.apply(demand);
        self.kernel.iter().map(|quiet| solution ^ quiet).min_by_key(|presses| presses.count_ones())
    }
}
