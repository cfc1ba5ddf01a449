//! Solving on the classic rules, in time linear in the cells.
//!
//! Let p₀ = 1, p₁ = y and pₖ₊₁ = y·pₖ + pₖ₋₁. Reading a row v as Σ vⱼ·pⱼ turns "add the left
//! and right neighbours" into "multiply by y" modulo p_C. If chasing R rows from an empty first
//! row leaves c lit, the right first row X satisfies p_R(y+1)·X ≡ c. `docs/how-it-works.md`
//! derives this.
//!
//! Invariant: the chase runs along the longer side, so C ≤ R and the O(C²) algebra is no more
//! than the area.

mod chase;

use std::borrow::Cow;

use crate::algebra::kernel::{self, Kernel};
use crate::puzzle::Size;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::{Bits, Poly, transpose};

/// The elimination of a grid on the classic rules, which depends on its size alone.
pub(in crate::algebra) struct Classic {
    /// The size with rows and columns swapped if the board is wider than tall.
    upright: Size,
    transposed: bool,
    /// The polynomial p_C, where C is the number of columns.
    modulus: Poly,
    /// The polynomial g = gcd(p_R(y+1), p_C).
    gcd: Poly,
    /// The polynomial whose product with p_R(y+1) is g, modulo p_C.
    cofactor: Poly,
}

impl Classic {
    pub fn new(Size { rows, cols }: Size) -> Self {
        let upright = Size { rows: rows.max(cols), cols: rows.min(cols) };
        let modulus = chebyshev(upright.cols, &Poly::from_word(0b10), |poly| poly);
        let response =
            chebyshev(upright.rows, &Poly::from_word(0b11), |poly| poly.divide(&modulus).1);
        let (gcd, cofactor) = response.gcd_and_cofactor(&modulus);
        Self { upright, transposed: cols > rows, modulus, gcd, cofactor }
    }

    pub fn nullity(&self) -> usize {
        self.gcd.degree().unwrap_or(0)
    }

    pub fn solve(&self, demand: &Bits, deadline: Deadline) -> Result<Option<Bits>, Stopped> {
        let demand = self.to_upright(demand);
        let (first_row, is_exact) = self.first_row(&demand, deadline)?;
        is_exact.then(|| self.chase(&first_row, Some(&demand), deadline)).transpose()
    }

    fn to_upright<'a>(&self, bits: &'a Bits) -> Cow<'a, Bits> {
        if self.transposed {
            Cow::Owned(transpose(bits, self.upright.cols, self.upright.rows))
        } else {
            Cow::Borrowed(bits)
        }
    }

    /// The first row of presses, and whether it really clears the board.
    fn first_row(&self, demand: &Bits, deadline: Deadline) -> Result<(Bits, bool), Stopped> {
        let left_lit = chase::run(
            self.upright,
            &Bits::zeros(self.upright.cols),
            Some(demand),
            None,
            deadline,
        )?;
        let (quotient, remainder) = row_to_poly(&left_lit).divide(&self.gcd);
        let first_row = quotient.times(&self.cofactor).divide(&self.modulus).1;
        Ok((poly_to_row(&first_row, self.upright.cols), remainder.is_zero()))
    }

    /// All the presses that follow from a first row, laid out as the board is.
    fn chase(
        &self,
        first_row: &Bits,
        demand: Option<&Bits>,
        deadline: Deadline,
    ) -> Result<Bits, Stopped> {
        let mut presses = Bits::with_capacity(self.upright.cells());
        chase::run(self.upright, first_row, demand, Some(&mut presses), deadline)?;
        Ok(if self.transposed {
            transpose(&presses, self.upright.rows, self.upright.cols)
        } else {
            presses
        })
    }

    /// The first rows of a basis of the kernel, which is the multiples of p_C / g.
    fn quiet_first_rows(&self) -> impl Iterator<Item = Bits> {
        let generator = self.modulus.clone().divide(&self.gcd).0;
        let first = (self.nullity() > 0).then(|| poly_to_row(&generator, self.upright.cols));
        std::iter::successors(first, |row| Some(chase::neighbours(row))).take(self.nullity())
    }

    /// The kernel, or as much of it as memory and time allow.
    pub fn kernel(&self, deadline: Deadline) -> Kernel {
        // Reducing the first rows leaves little to do on the far longer full patterns.
        let rows =
            self.quiet_first_rows().take(kernel::capacity(self.upright.cells(), self.nullity()));
        let rows = Kernel::reduce(rows, self.nullity(), deadline);
        Kernel::reduce(
            rows.basis().iter().map_while(|row| self.chase(row, None, deadline).ok()),
            self.nullity(),
            deadline,
        )
    }

    /// Quiet patterns to test a board against: a basis, or past 128 dimensions that many
    /// pseudo-random members. A board outside the image passes those with probability 2⁻¹²⁸.
    pub fn test_patterns(&self, deadline: Deadline) -> impl Iterator<Item = Bits> {
        use rand::{Rng, SeedableRng};
        const TEST_PATTERNS: usize = 128;
        let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(0);
        let mut rows: Vec<Bits> = self.quiet_first_rows().take(TEST_PATTERNS).collect();
        for extra in self.quiet_first_rows().skip(TEST_PATTERNS) {
            rows.iter_mut().filter(|_| random.next_u32() & 1 == 1).for_each(|row| *row ^= &extra);
        }
        rows.into_iter().map_while(move |row| self.chase(&row, None, deadline).ok())
    }
}

/// pₙ(z), by the doubling rules p₂ₖ = (pₖ + pₖ₋₁)² and p₂ₖ₊₁ = z·pₖ².
fn chebyshev(n: usize, z: &Poly, reduce: impl Fn(Poly) -> Poly) -> Poly {
    let (mut previous, mut current) = (Poly::default(), Poly::from_word(1));
    for bit in (0..=n.ilog2()).rev() {
        let (low, high) = (reduce(previous.squared()), reduce(current.squared()));
        let mut even = low.clone();
        even.add_shifted(&high, 0);
        (previous, current) = match n >> bit & 1 {
            0 => (reduce(low.times(z)), even),
            _ => (even, reduce(high.times(z))),
        };
    }
    current
}

/// Σ vⱼ·pⱼ, by Clenshaw's recurrence.
fn row_to_poly(row: &Bits) -> Poly {
    let (mut newer, mut older, one) = (Poly::default(), Poly::default(), Poly::from_word(1));
    for col in (0..row.len()).rev() {
        older.add_shifted(&newer, 1);
        if row.get(col) {
            older.add_shifted(&one, 0);
        }
        std::mem::swap(&mut newer, &mut older);
    }
    newer
}

/// The inverse of `row_to_poly`, by Horner's rule.
fn poly_to_row(poly: &Poly, cols: usize) -> Bits {
    (0..=poly.degree().unwrap_or(0)).rev().fold(Bits::zeros(cols), |row, power| {
        let mut row = chase::neighbours(&row);
        row.xor_word_at(0, poly.coefficient(power).into());
        row
    })
}
