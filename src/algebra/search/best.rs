//! What the methods that search one coset share: the best solutions so far, and the lower bound.
//!
//! Invariant: every solution priced below `searched_below` has been offered. So once that reaches
//! the cutoff, the search is over.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard};

use super::Price;
use super::tuning::code::MANY_TIES;
use crate::puzzle::Digits;
use crate::support::deadline::Stopped;

pub(super) struct Best(Mutex<State>);

pub(super) struct State {
    pub price: Price,
    ties: BTreeSet<Tie>,
    /// How many of the first ties are wanted; with 0, any one will do.
    pub ties_wanted: usize,
    /// Whether there were more ties than are stored, so that those held may not be the first.
    pub has_too_many_ties: bool,
    /// A solution priced this or more is of no use, because another target has one that is as good.
    pub outside_cutoff: Price,
    searched_below: Price,
    /// Whether a solution has turned up below the bound, which would be a bug.
    pub is_contradicted: bool,
}

#[derive(PartialEq, Eq)]
struct Tie(Digits);

impl Ord for Tie {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp_moves(&other.0)
    }
}

impl PartialOrd for Tie {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl State {
    /// Only solutions priced below this are still wanted: better ones, and ties while there is
    /// room.
    pub fn cutoff(&self) -> Price {
        self.outside_cutoff.min(self.price + Price::from(!self.has_too_many_ties))
    }

    /// A price that no solution is below.
    pub fn lower_bound(&self) -> Price {
        self.searched_below.min(self.price)
    }

    pub fn is_finished(&self) -> bool {
        self.searched_below >= self.cutoff()
    }

    /// Records that every wanted solution priced below `searched_below` has been offered.
    pub fn raise(&mut self, searched_below: Price) {
        self.searched_below = self.searched_below.max(searched_below.min(self.cutoff()));
    }

    /// The best solutions so far, in the order of the tie rule. There is at least one.
    pub fn ties(&self) -> impl Iterator<Item = &Digits> {
        self.ties.iter().map(|tie| &tie.0).take(self.ties_wanted.max(1))
    }

    pub fn first(&self) -> &Digits {
        self.ties().next().expect("there is always a solution")
    }

    pub fn offer(&mut self, price: Price, presses: Digits) {
        if price < self.price {
            self.is_contradicted |= price < self.searched_below;
            (self.price, self.has_too_many_ties) = (price, self.ties_wanted == 0);
            self.ties.clear();
        }
        if price == self.price {
            self.ties.insert(Tie(presses));
            if self.ties.len() > self.ties_wanted.max(MANY_TIES) {
                self.ties.pop_last();
                self.has_too_many_ties = true;
            }
        }
    }

    /// Ends the search, for a method that has offered the first ties itself, however many there are.
    pub fn finish_in_order(&mut self) {
        self.has_too_many_ties = self.ties_wanted == 0;
        self.raise(Price::MAX);
    }
}

impl Best {
    pub fn new(price: Price, presses: Digits, ties_wanted: usize) -> Self {
        Self(Mutex::new(State {
            price,
            ties: BTreeSet::from([Tie(presses)]),
            ties_wanted,
            has_too_many_ties: ties_wanted == 0,
            outside_cutoff: Price::MAX,
            searched_below: 0,
            is_contradicted: false,
        }))
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no search panics")
    }

    /// The cutoff, or `Stopped` if nothing below it is left to find.
    pub fn cutoff(&self) -> Result<Price, Stopped> {
        let state = self.lock();
        if state.is_finished() { Err(Stopped) } else { Ok(state.cutoff()) }
    }

    /// Returns the new cutoff, or `Stopped` if the search is now finished.
    pub fn offer(&self, price: Price, presses: Digits) -> Result<Price, Stopped> {
        self.lock().offer(price, presses);
        self.cutoff()
    }
}
