//! Puts minimal solutions in the order of the tie rule, however many there are.
//!
//! Invariant: two solutions first differ at a pivot. So those that press the first pivot most come
//! first, and what is left of the problem is a coset of the later rows.

use std::ops::Range;

use itertools::Itertools;

use super::method::Coset;
use super::{Bound, Space};
use crate::algebra::Context;
use crate::puzzle::Digits;
use crate::support::deadline::{Deadline, StopOrError};
use crate::support::stats::Stats;

/// The first `ties_wanted` minimal solutions of a coset whose search is finished.
pub(super) fn first(
    coset: &Coset,
    ties_wanted: usize,
    context: &Context,
) -> Result<Vec<Digits>, StopOrError> {
    let (code, state) = (coset.code, coset.best.lock());
    if !state.has_too_many_ties {
        return Ok(state.ties().take(ties_wanted).cloned().collect());
    }
    let rest = code.restrict(&(1..code.rows()).collect_vec(), &(0..code.len).collect_vec());
    let rest = Space::new(rest, &[], context.deadline)?;
    let next = |origin: &Digits| {
        let mut origin = origin.clone();
        code.add(&mut origin, 0, 1);
        Some(origin)
    };
    let origins =
        std::iter::successors(Some(state.first().clone()), next).take(code.order(0).into());
    let origins = origins.sorted_by_key(|origin| std::cmp::Reverse(origin.get(code.pivot(0))));
    let side = context.without_hooks();
    let mut solutions = Vec::new();
    for origin in origins {
        match rest.search_at(
            vec![origin],
            ties_wanted - solutions.len(),
            Some(state.price),
            0,
            &side,
            &mut Stats::default(),
        )? {
            Some(found) if found.bound == Bound::First => solutions.extend(found.solutions),
            Some(_) => return Err(StopOrError::Stopped),
            None => {}
        }
        if solutions.len() == ties_wanted {
            break;
        }
    }
    Ok(solutions)
}

/// The first `ties_wanted` ways to take one solution from the ordered list of each part, and whether
/// there was time to find as many as there are.
pub(super) fn product(
    space: &Space,
    origin: &Digits,
    lists: &[Vec<Digits>],
    ties_wanted: usize,
    deadline: Deadline,
) -> (Vec<Digits>, bool) {
    let mut solutions = Vec::new();
    // A stack of blocks of solutions, each given by a range of every part's list. The top block
    // comes first in the order, and is split at the earliest button on which it varies.
    let mut pending = vec![lists.iter().map(|list| 0..list.len()).collect_vec()];
    while solutions.len() < ties_wanted
        && let Some(mut ranges) = pending.pop()
    {
        let fork = |(part, range): (usize, &Range<usize>)| {
            let (first, last) = (&lists[part][range.start], &lists[part][range.end - 1]);
            let at = (range.len() > 1)
                .then(|| (0..first.len()).find(|&at| first.get(at) != last.get(at)))??;
            Some((space.parts[part].0[at], part, at))
        };
        if let Some((_, part, at)) = ranges.iter().enumerate().filter_map(fork).min() {
            let (Range { start, end }, list) = (ranges[part].clone(), &lists[part]);
            let middle = start
                + list[start..end]
                    .partition_point(|solution| solution.get(at) == list[start].get(at));
            ranges[part] = middle..end;
            pending.push(ranges.clone());
            ranges[part] = start..middle;
            pending.push(ranges);
            continue;
        }
        let (mut whole, states) = (origin.clone(), space.whole.states);
        for (((buttons, _), list), range) in space.parts.iter().zip(lists).zip(ranges) {
            for (&button, count) in buttons.iter().zip(list[range.start].iter()) {
                whole.advance(button, (count + states - origin.get(button)) % states, states);
            }
        }
        solutions.push(whole);
        if solutions.len() < ties_wanted && !pending.is_empty() && deadline.expired() {
            return (solutions, false);
        }
    }
    (solutions, true)
}
