//! Replays presses and checks witnesses, straight from the rules.
//!
//! No engine finds its answers with this code, so it can check them all.

use super::{Digits, Puzzle, Size, Target};
use crate::support::gf2::Bits;
use crate::support::modular::times;

impl Puzzle {
    /// The board after `presses`.
    #[inline]
    pub(crate) fn replay(&self, presses: &Digits) -> Digits {
        self.press_on(&self.lights, presses)
    }

    /// What `presses` make of the board `start`.
    #[inline]
    pub(crate) fn press_on(&self, start: &Digits, presses: &Digits) -> Digits {
        match (start.bits(), presses.bits()) {
            (Some(start), Some(presses)) if self.has_classic_presses() => {
                Digits::Packed(press_classic(self.size, start, presses))
            }
            _ => self.press_one_by_one(start, presses),
        }
    }

    /// The board that `presses` turn into `target`.
    pub(crate) fn solved_by(&self, presses: &Digits, target: &Digits) -> Digits {
        match self.states {
            2 => self.press_on(target, presses),
            states => self.press_on(
                target,
                &self.difference(&Digits::filled(states, presses.len(), 0), presses),
            ),
        }
    }

    pub(crate) fn press_once(&self, board: &mut Digits, button: usize) {
        let mut lights = Vec::new();
        self.wiring.reach(self.size, button, &mut lights);
        for (light, step) in lights.into_iter().zip(self.wiring.steps(button)) {
            board.advance(light, step, self.states);
        }
    }

    fn press_one_by_one(&self, start: &Digits, presses: &Digits) -> Digits {
        let (mut board, mut lights) = (start.clone(), Vec::new());
        for (button, count) in presses.nonzero() {
            self.wiring.reach(self.size, button, &mut lights);
            for (&light, step) in lights.iter().zip(self.wiring.steps(button)) {
                board.advance(light, times(count, step, self.states), self.states);
            }
        }
        board
    }

    #[inline]
    pub(crate) fn wins(&self, board: &Digits) -> bool {
        match self.target {
            Target::All(0) => board.is_zero(),
            _ => self.targets().any(|target| *target == *board),
        }
    }

    #[inline]
    pub(crate) fn is_legal(&self, presses: &Digits) -> bool {
        presses.len() == self.buttons()
            && (self.has_classic_presses()
                || presses.nonzero().all(|(button, _)| self.wiring.can_press(button)))
    }

    /// The weighted sum of `values`, modulo the number of states.
    pub(crate) fn weigh(&self, weights: &Digits, values: &Digits) -> u8 {
        if let (Some(weights), Some(values)) = (weights.bits(), values.bits()) {
            return weights.dot(values).into();
        }
        let products = weights
            .nonzero()
            .map(|(light, weight)| u64::from(weight) * u64::from(values.get(light)));
        (products.sum::<u64>() % u64::from(self.states)) as u8
    }

    /// Whether no press changes the weighted sum of the lights, while every target needs it to.
    pub(crate) fn is_witness(&self, weights: &Digits) -> bool {
        let is_invariant = match weights.bits() {
            // Classic wiring is symmetric: the lights that a button reaches are the buttons that
            // reach it.
            Some(bits) if self.has_classic_presses() => {
                press_classic(self.size, &Bits::zeros(bits.len()), bits).is_zero()
            }
            _ => {
                let mut lights = Vec::new();
                self.working_buttons().all(|button| {
                    self.wiring.reach(self.size, button, &mut lights);
                    let change: usize = lights
                        .iter()
                        .zip(self.wiring.steps(button))
                        .map(|(&light, step)| usize::from(weights.get(light)) * usize::from(step))
                        .sum();
                    change.is_multiple_of(self.states.into())
                })
            }
        };
        is_invariant && self.demands().all(|demand| self.weigh(weights, &demand) != 0)
    }
}

/// Replays 64 cells at a time, straight across the ends of rows.
#[inline]
fn press_classic(Size { cols, .. }: Size, start: &Bits, presses: &Bits) -> Bits {
    let (mut row_starts, mut covered) = (1u64, cols);
    while covered < 64 {
        row_starts |= row_starts << covered;
        covered *= 2;
    }
    let shifted = |word: u64, by: usize| word.unbounded_shl(by as u32);
    if let ([lights], [pressed]) = (start.words(), presses.words()) {
        let sideways = (pressed << 1 & !row_starts) ^ (pressed & !row_starts) >> 1;
        let upright = shifted(*pressed, cols) ^ pressed.unbounded_shr(cols as u32);
        return Bits::from_word(start.len(), lights ^ pressed ^ sideways ^ upright);
    }
    let earlier = |at: usize, by: usize| match at.checked_sub(by) {
        Some(from) => presses.word_at(from),
        None => shifted(presses.word_at(0), by - at),
    };
    let (mut next_row, stride) = (0, 64 % cols);
    let words = presses.words();
    let mut end = start.clone();
    end.update_words(|index, lights| {
        let (at, pressed) = (index * 64, words[index]);
        let first_col = shifted(row_starts, next_row);
        next_row = if next_row >= stride { next_row - stride } else { next_row + cols - stride };
        let last_col = first_col >> 1 | u64::from(next_row == 0) << 63;
        let sideways = (earlier(at, 1) & !first_col) ^ (presses.word_at(at + 1) & !last_col);
        lights ^ pressed ^ sideways ^ earlier(at, cols) ^ presses.word_at(at + cols)
    });
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_replay_matches_pressing_one_button_at_a_time() {
        for (rows, cols) in
            itertools::iproduct!([1, 2, 5, 67], [1, 2, 3, 5, 31, 63, 64, 65, 128, 131])
        {
            let puzzle = Puzzle::all_lit(rows, cols).unwrap();
            let presses =
                Digits::collect(2, (0..rows * cols).map(|i| u8::from((i * i / 3 + i) % 7 < 3)));
            assert_eq!(puzzle.replay(&presses), puzzle.press_one_by_one(&puzzle.lights, &presses));
        }
    }

    #[test]
    fn a_witness_must_be_invariant_and_odd() {
        let mut puzzle = Puzzle::all_lit(1, 2).unwrap();
        let digits = |values: [u8; 2]| Digits::collect(2, values);
        assert!(!puzzle.is_witness(&digits([1, 1])));
        puzzle.lights = digits([1, 0]);
        assert!(puzzle.is_witness(&digits([1, 1])));
        assert!(!puzzle.is_witness(&digits([1, 0])));
    }
}
