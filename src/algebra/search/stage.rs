//! One stage of a long search: jobs that are cut into pieces, which can be done in any order.
//!
//! Invariant: a stage succeeds only once what every one of its pieces found has been absorbed.

use std::sync::{Arc, Mutex, Weak};

use super::Nanos;
use crate::algebra::Context;
use crate::support::deadline::{Deadline, Stopped};

/// The most pieces that a stage is cut into, roughly.
const PIECES: f64 = 1024.0;

pub(super) trait Job: Sync {
    /// What its pieces share. It is made when the first needs it, and freed after the last.
    type Tools: Send + Sync;

    fn nanos(&self) -> Nanos;

    /// More pieces than this would not be worth their tools, or could not all be given work.
    fn most_pieces(&self) -> u64;

    fn prepare(&self, deadline: Deadline) -> Result<Self::Tools, Stopped>;

    /// Does one piece, and gives what it found as words.
    fn work(
        &self,
        tools: &Self::Tools,
        piece: Piece,
        deadline: Deadline,
    ) -> Result<Vec<u64>, Stopped>;

    fn absorb(&self, found: &[u64]) -> Result<(), Stopped>;
}

/// One of `count` equal shares of a job.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    index: u64,
    count: u64,
}

impl Piece {
    /// This piece's share of the numbers below `end`.
    pub fn of(self, end: u64) -> std::ops::Range<u64> {
        end * self.index / self.count..end * (self.index + 1) / self.count
    }
}

pub(super) struct Stage<'a, J> {
    pub jobs: &'a [J],
    /// No piece is meant to take less.
    pub shortest_piece: Nanos,
}

impl<J: Job> Stage<'_, J> {
    /// `on_piece` is called after each.
    pub fn run(&self, context: &Context, on_piece: impl Fn() + Sync) -> Result<(), Stopped> {
        let (pieces, deadline) = (self.pieces(), context.deadline);
        let shelves: Vec<Mutex<Weak<J::Tools>>> =
            self.jobs.iter().map(|_| Mutex::default()).collect();
        context.threads.try_each(
            pieces.len() as u64,
            deadline,
            || None,
            |held, number| {
                let (job, piece) = pieces[number as usize];
                // A thread holds its tools between pieces, and lets go before it makes the next.
                let tools = match held.take().filter(|&(owner, _)| owner == job) {
                    Some((_, tools)) => tools,
                    None => take_or_make(&shelves[job], || self.jobs[job].prepare(deadline))?,
                };
                let found = self.jobs[job].work(&tools, piece, deadline)?;
                *held = Some((job, tools));
                self.jobs[job].absorb(&found)?;
                on_piece();
                Ok(())
            },
        )
    }

    /// Each with the index of its job.
    fn pieces(&self) -> Vec<(usize, Piece)> {
        let total: Nanos = self.jobs.iter().map(J::nanos).sum();
        let each = (total / PIECES).max(self.shortest_piece);
        let cut = |(job, work): (usize, &J)| {
            let count = ((work.nanos() / each) as u64).min(work.most_pieces()).max(1);
            (0..count).map(move |index| (job, Piece { index, count }))
        };
        self.jobs.iter().enumerate().flat_map(cut).collect()
    }
}

fn take_or_make<T>(
    shelf: &Mutex<Weak<T>>,
    make: impl FnOnce() -> Result<T, Stopped>,
) -> Result<Arc<T>, Stopped> {
    let mut shelf = shelf.lock().expect("no search panics");
    let tools = shelf.upgrade().map_or_else(|| make().map(Arc::new), Ok)?;
    *shelf = Arc::downgrade(&tools);
    Ok(tools)
}
