//! Whether a press set can still be played in a given number of presses.
//!
//! Buttons that do not reach each other's lights cannot help each other. So each connected part of
//! a press set finds an odd or an even number of dark lights, whatever the order. Only pressing a button
//! twice more, in that part or beside it, can change that.
//!
//! Invariant: `may_fit` is never false for a press set that does fit.

use super::game::Game;
use crate::support::gf2::set_bits;

/// A connected part of a press set.
struct Part {
    presses: u32,
    /// Whether this part's presses find an odd number of dark lights.
    is_odd: bool,
    /// The part's buttons, and those beside them.
    near: u64,
    /// The part's buttons whose lights end dark, and so are lit at their last press.
    ends_dark: u64,
    buttons: u64,
}

impl Game {
    #[inline]
    fn parts(&self, mut position: u64, mut press_set: u64) -> impl Iterator<Item = Part> {
        std::iter::from_fn(move || {
            let (before, mut next) = (press_set, press_set & press_set.wrapping_neg());
            let (mut near, mut dark) = (0, 0);
            while next != 0 {
                let button = next.trailing_zeros() as usize;
                dark ^= !position >> button;
                position ^= self.changes[button];
                near |= self.changes[button];
                press_set ^= 1 << button;
                next = near & press_set;
            }
            let buttons = before ^ press_set;
            (buttons != 0).then(|| Part {
                presses: buttons.count_ones(),
                is_odd: dark & 1 == 1,
                near: near & self.working,
                ends_dark: buttons & !position,
                buttons,
            })
        })
    }

    /// Whether `press_set` may take just `left` more presses, after `earlier` ones. It was balanced at
    /// the start, and so `left` has the right remainder modulo 4.
    #[inline]
    pub fn may_fit(&self, position: u64, press_set: u64, earlier: usize, left: u32) -> bool {
        let Some(spare) = left.checked_sub(press_set.count_ones()) else { return false };
        match (self.is_symmetric, self.only.alternates()) {
            (false, _) => true,
            (true, false) => self.extra_pairs(position, press_set) <= spare / 2,
            (true, true) => {
                spare > 0 || self.can_find(position, press_set, self.dark_presses(earlier, left))
            }
        }
    }

    /// Where every press must find the same state: a lower bound on the buttons to press twice more.
    #[inline]
    fn extra_pairs(&self, position: u64, press_set: u64) -> u32 {
        let is_wrong = |part: &Part| part.is_odd != (self.dark_presses(0, part.presses) % 2 == 1);
        let (mut wrong, mut near_all, mut taken, mut apart) = (0, u64::MAX, 0, 0);
        for Part { near, .. } in self.parts(position, press_set).filter(is_wrong) {
            (wrong, near_all) = (wrong + 1, near_all & near);
            if near & taken == 0 {
                (taken, apart) = (taken | near, apart + 1);
            }
        }
        let pairs = if near_all == 0 { u32::max(apart, 2) } else { apart };
        pairs + (pairs + wrong) % 2
    }

    /// Whether the presses of `press_set`, each made once, may find exactly `dark` dark lights.
    #[inline]
    fn can_find(&self, position: u64, press_set: u64, dark: u32) -> bool {
        let (mut fewest, mut most) = (0, 0);
        for Part { presses, is_odd, ends_dark, buttons, .. } in self.parts(position, press_set) {
            // The last press of a part finds the opposite of what it leaves.
            let (low, high) =
                (u32::from(ends_dark == 0), presses - u32::from(ends_dark == buttons));
            fewest += low + (low + u32::from(is_odd)) % 2;
            most += high.saturating_sub((high + u32::from(is_odd)) % 2);
        }
        (fewest..=most).contains(&dark)
    }

    /// A lower bound that needs no press set: a press changes only so many lights.
    pub fn least_presses(&self, position: u64) -> u32 {
        let reach = set_bits(self.working).map(|button| self.changes[button].count_ones()).max();
        let wrong = self.goals.iter().map(|goal| (goal ^ position).count_ones()).min();
        wrong.unwrap_or(0).div_ceil(reach.unwrap_or(0).max(1))
    }
}
