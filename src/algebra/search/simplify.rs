//! Simplifies a code before any search. Of buttons that do the same, only one is kept. Groups of
//! buttons that no quiet pattern joins become independent parts.
//!
//! Invariant: the best solutions of the parts, put together, are the best solution of the whole.

use itertools::Itertools;

use super::tuning::code::MAX_SIMPLIFIED_ENTRIES;
use super::{Basis, Code, walk};
use crate::algebra::howell::Howell;
use crate::puzzle::Digits;
use crate::support::deadline::{Deadline, Stopped};
use crate::support::gf2::Bits;

/// A code, simplified once for any number of boards.
pub(in crate::algebra) struct Space {
    pub(super) whole: Code,
    /// Each duplicate button, with the one that is pressed in its place.
    duplicates: Vec<(usize, usize)>,
    /// The rising buttons of each part, and its code. Empty if the whole is one part.
    pub(super) parts: Vec<(Vec<usize>, Code)>,
}

impl Space {
    /// Simplifies a code. Each set in `identical` is buttons that do the same, in rising order.
    pub fn new(
        mut whole: Code,
        identical: &[Vec<usize>],
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        if !whole.is_complete
            || walk::is_trivial(&whole)
            || whole.rows().saturating_mul(whole.len) > MAX_SIMPLIFIED_ENTRIES
        {
            return Ok(Self { whole, duplicates: Vec::new(), parts: Vec::new() });
        }
        // Duplicates do the same, so all their presses are best made on the cheapest, and then the
        // first.
        let duplicates = identical.iter().flat_map(|set| {
            let kept = set.iter().copied().min_by_key(|&button| whole.prices.of_press(button));
            set.iter()
                .filter_map(move |&button| Some((button, kept.filter(|&kept| kept != button)?)))
        });
        let duplicates = duplicates.collect_vec();
        if !duplicates.is_empty() {
            let fold = |row| {
                let mut values = Digits::Wide(whole.values(row, 0..whole.len));
                fold_duplicates(&mut values, &duplicates, whole.states);
                values.iter().collect()
            };
            let form = Howell::new(whole.states, (0..whole.rows()).map(fold), deadline)?;
            whole.basis = Basis::of(whole.states, form.into_generators(deadline)?.into_iter());
        }
        let groups = joined_rows(&whole, deadline)?;
        let restrict = |(support, rows): (Bits, Vec<usize>)| {
            let buttons = support.iter_ones().collect_vec();
            let code = whole.restrict(&rows.into_iter().sorted_unstable().collect_vec(), &buttons);
            deadline.check().map(|()| (buttons, code))
        };
        let parts = if groups.len() > 1 {
            groups.into_iter().map(restrict).try_collect()?
        } else {
            Vec::new()
        };
        Ok(Self { whole, duplicates, parts })
    }

    /// The same solution with each duplicate's presses moved to the button that is kept.
    pub(super) fn without_duplicates(&self, mut presses: Digits) -> Digits {
        fold_duplicates(&mut presses, &self.duplicates, self.whole.states);
        presses
    }
}

fn fold_duplicates(presses: &mut Digits, duplicates: &[(usize, usize)], states: u8) {
    for &(spare, kept) in duplicates {
        let count = presses.get(spare);
        presses.advance(kept, count, states);
        presses.advance(spare, (states - count) % states, states);
    }
}

/// The rows in groups that share no button, each with the buttons that it presses.
fn joined_rows(code: &Code, deadline: Deadline) -> Result<Vec<(Bits, Vec<usize>)>, Stopped> {
    let (mut groups, mut covered) = (Vec::<(Bits, Vec<usize>)>::new(), Bits::zeros(code.len));
    for row in 0..code.rows() {
        deadline.check()?;
        let (mut support, mut rows) = (code.support(row), vec![row]);
        let mut shared = support.zip_with(&covered, |support, covered| support & covered);
        covered = covered.zip_with(&support, |covered, support| covered | support);
        while let Some(button) = shared.first_one() {
            let owner = groups.iter().position(|(buttons, _)| buttons.get(button));
            let (buttons, mut joined) = groups.swap_remove(owner.expect("it is covered"));
            shared = shared.zip_with(&buttons, |shared, theirs| shared & !theirs);
            support = support.zip_with(&buttons, |support, theirs| support | theirs);
            joined.append(&mut rows);
            rows = joined;
        }
        groups.push((support, rows));
    }
    Ok(groups)
}
