//! The wiring as a sparse matrix: one equation a light, one unknown a button.
//!
//! Invariant: holes and broken buttons keep their numbers, and have no entries.

use smallvec::SmallVec;

use super::{Puzzle, Unknowns};
use crate::support::deadline::{Deadline, StopOrError, Stopped};
use crate::support::error::{Error, Limit};
use crate::support::memory;

const MAX_ENTRIES: usize = 1 << 26;

/// Many short lists in one allocation.
struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    fn get(&self, index: usize) -> &[u32] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// For each item below `count`, the lists that hold it, in order.
    fn inverted(&self, count: usize, deadline: Deadline) -> Result<Lists, Stopped> {
        let mut starts = vec![0; count + 1];
        for items in self.items.chunks(1 << 20) {
            items.iter().for_each(|&item| starts[item as usize] += 1);
            deadline.check_at(items.len() - 1)?;
        }
        (1..=count).for_each(|item| starts[item] += starts[item - 1]);
        let mut items = vec![0; self.items.len()];
        for list in (0..self.len()).rev() {
            deadline.check_at(list)?;
            for &item in self.get(list) {
                starts[item as usize] -= 1;
                items[starts[item as usize] as usize] = list as u32;
            }
        }
        Ok(Lists { starts, items })
    }
}

pub(crate) struct Equations {
    by_button: Lists,
    by_light: Lists,
    /// The coefficient of each item of `by_light`. Empty if they are all 1.
    steps: Vec<u8>,
}

impl Equations {
    pub const MAX_BUTTONS: usize = 1 << 22;

    pub(super) fn new(
        puzzle: &Puzzle,
        unknowns: Unknowns,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        Self::check_size(puzzle)?;
        let (mut by_button, mut lights) =
            (Lists { starts: vec![0], items: Vec::new() }, Vec::new());
        for button in 0..puzzle.buttons() {
            deadline.check_at(button)?;
            if puzzle.wiring.can_press(button) {
                puzzle.wiring.reach(puzzle.size, button, &mut lights);
                lights.sort_unstable();
                by_button.items.extend(lights.iter().map(|&light| light as u32));
            }
            by_button.starts.push(by_button.items.len() as u32);
        }
        let cells = puzzle.size.cells();
        if unknowns == Unknowns::ButtonsAndFinalState {
            by_button
                .items
                .extend((0..cells as u32).filter(|&cell| !puzzle.wiring.is_hole(cell as usize)));
            by_button.starts.push(by_button.items.len() as u32);
        }
        let by_light = by_button.inverted(cells, deadline)?;
        let mut steps = Vec::new();
        if puzzle.wiring.has_steps() {
            steps.resize(by_light.items.len(), 1);
            let mut next = by_light.starts.clone();
            for button in 0..puzzle.buttons() {
                puzzle.wiring.reach(puzzle.size, button, &mut lights);
                for (&light, step) in lights.iter().zip(puzzle.wiring.steps(button)) {
                    steps[next[light] as usize] = step % puzzle.states;
                    next[light] += 1;
                }
            }
        }
        Ok(Self { by_button, by_light, steps })
    }

    fn check_size(puzzle: &Puzzle) -> Result<(), Error> {
        let buttons = puzzle.buttons();
        Self::check_cells(buttons.max(puzzle.size.cells()))?;
        let entries = puzzle.wiring.connections(puzzle.size);
        if entries > MAX_ENTRIES {
            return Err(Limit::Connections { most: MAX_ENTRIES }.into());
        }
        // The memory is for both lists, and for what elimination keeps for each button.
        let bytes = 8 * entries + 32 * buttons;
        if memory::grant(bytes) < bytes {
            return Err(Limit::Connections { most: memory::grant(bytes) / 16 }.into());
        }
        Ok(())
    }

    /// Refuses a board that only the classic rules can handle.
    pub fn check_cells(cells: usize) -> Result<(), Error> {
        if cells > Self::MAX_BUTTONS {
            return Err(Limit::CellsOffPlainRules { most: Self::MAX_BUTTONS }.into());
        }
        Ok(())
    }

    /// The sets of two or more buttons that reach the same lights, each in order. Where there are
    /// steps, none is looked for.
    pub fn identical_buttons(&self) -> Vec<Vec<usize>> {
        // Duplicates share their first light, so only a few buttons are ever compared.
        let twins_at = |light: usize| {
            let is_first = |&button: &usize| self.by_button.get(button)[0] as usize == light;
            let mut buttons: SmallVec<[usize; 4]> =
                self.buttons_of(light).filter(is_first).collect();
            buttons.sort_by_key(|&button| self.by_button.get(button));
            let sets = buttons.chunk_by(|&a, &b| self.by_button.get(a) == self.by_button.get(b));
            sets.filter(|set| set.len() > 1).map(<[usize]>::to_vec).collect::<Vec<_>>()
        };
        (0..self.lights()).filter(|_| !self.has_steps()).flat_map(twins_at).collect()
    }

    pub fn lights(&self) -> usize {
        self.by_light.len()
    }

    pub fn buttons(&self) -> usize {
        self.by_button.len()
    }

    #[inline]
    pub fn lights_of(&self, button: usize) -> impl ExactSizeIterator<Item = usize> {
        self.by_button.get(button).iter().map(|&light| light as usize)
    }

    /// Whether some coefficient is not 1.
    #[inline]
    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    /// The buttons that advance `light`, in order, each with how far.
    pub fn terms_of(&self, light: usize) -> impl Iterator<Item = (usize, u8)> {
        let steps = self.steps.get(self.by_light.starts[light] as usize..).unwrap_or_default();
        self.buttons_of(light).zip(steps.iter().copied().chain(std::iter::repeat(1)))
    }

    /// The buttons that advance `light`, in order.
    #[inline]
    pub fn buttons_of(&self, light: usize) -> impl ExactSizeIterator<Item = usize> {
        self.by_light.get(light).iter().map(|&button| button as usize)
    }
}
