//! Gaussian elimination over GF(2), one vector at a time.
//!
//! Invariant: each row's pivot is its lowest set bit, and is clear in every later row. Whatever
//! is added to a row is added to its tag too, so a tag records where its row came from.

use super::Bits;

/// What can be added over GF(2).
pub(crate) trait Sum {
    fn add(&mut self, other: &Self);
}

pub(crate) trait Vector: Sum {
    fn lowest_one(&self) -> Option<usize>;
    fn has(&self, bit: usize) -> bool;
}

#[derive(Clone)]
pub(crate) struct Row<V, T> {
    pub pivot: usize,
    pub vector: V,
    pub tag: T,
}

#[derive(Clone, Default)]
pub(crate) struct Echelon<V, T = ()> {
    rows: Vec<Row<V, T>>,
}

impl<V: Vector, T: Sum> Echelon<V, T> {
    pub fn rows(&self) -> &[Row<V, T>] {
        &self.rows
    }

    /// Clears every pivot from `vector`.
    #[inline]
    pub fn reduce(&self, vector: &mut V, tag: &mut T) {
        for row in &self.rows {
            if vector.has(row.pivot) {
                vector.add(&row.vector);
                tag.add(&row.tag);
            }
        }
    }

    /// Adds a row. If the earlier ones span `vector` already, gives back its reduced tag instead.
    #[inline]
    pub fn insert(&mut self, mut vector: V, mut tag: T) -> Option<T> {
        self.reduce(&mut vector, &mut tag);
        let Some(pivot) = vector.lowest_one() else { return Some(tag) };
        self.rows.push(Row { pivot, vector, tag });
        None
    }

    /// Clears the newest row's pivot from the others. Doing so after every insertion keeps the
    /// form reduced.
    pub fn back_substitute(&mut self) {
        let Some((newest, earlier)) = self.rows.split_last_mut() else { return };
        for row in earlier.iter_mut().filter(|row| row.vector.has(newest.pivot)) {
            row.vector.add(&newest.vector);
            row.tag.add(&newest.tag);
        }
    }

    pub fn into_rows(self) -> Vec<Row<V, T>> {
        self.rows
    }
}

impl Sum for () {
    fn add(&mut self, (): &Self) {}
}

impl Sum for u128 {
    #[inline]
    fn add(&mut self, other: &Self) {
        *self ^= other;
    }
}

impl Vector for u128 {
    #[inline]
    fn lowest_one(&self) -> Option<usize> {
        (*self != 0).then(|| self.trailing_zeros() as usize)
    }

    #[inline]
    fn has(&self, bit: usize) -> bool {
        self >> bit & 1 == 1
    }
}

impl Sum for Bits {
    #[inline]
    fn add(&mut self, other: &Self) {
        *self ^= other;
    }
}

impl Vector for Bits {
    fn lowest_one(&self) -> Option<usize> {
        self.first_one()
    }

    #[inline]
    fn has(&self, bit: usize) -> bool {
        self.get(bit)
    }
}
