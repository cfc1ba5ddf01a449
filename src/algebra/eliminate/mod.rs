//! One wiring, eliminated once and then used for any number of boards.

pub(super) mod general;
mod obstruction;
pub(super) mod plain;

use itertools::Either;

use self::general::{General, Howell};
use self::plain::{Plain, Tiny};
use super::kernel::{self, Kernel};
use super::search::binary;
use super::search::modular::{self, Generators};
use super::{Context, Found};
use crate::puzzle::answer::Obstruction;
use crate::puzzle::{Digits, Goal, Puzzle, Shape, Wiring};
use crate::support::error::Error;
use crate::support::watch::{Halt, Stopped, Watch};

pub(super) struct Factor {
    shape: Shape,
    states: u8,
    wiring: Wiring,
    elimination: Elimination,
    /// The kernel in the form that the search wants, once a search has wanted it.
    packed: Option<Kernel>,
    wide: Option<Generators>,
    tiny: Option<Tiny>,
}

enum Elimination {
    Plain(Plain),
    General(General),
}

impl Factor {
    /// See `Equations::new` for `shift`.
    pub fn new(puzzle: &Puzzle, shift: bool, watch: Watch) -> Result<Self, Halt> {
        let elimination = match puzzle.is_plain() && !shift {
            true => Elimination::Plain(Plain::new(puzzle.shape)),
            false => Elimination::General(General::new(puzzle, shift, watch)?),
        };
        let (shape, states, wiring) = (puzzle.shape, puzzle.states, puzzle.wiring.clone());
        Ok(Self { shape, states, wiring, elimination, packed: None, wide: None, tiny: None })
    }

    #[inline]
    pub fn fits(&self, puzzle: &Puzzle) -> bool {
        self.shape == puzzle.shape && self.states == puzzle.states && self.wiring == puzzle.wiring
    }

    /// A rough measure of the memory held, in cells of a plain board.
    pub fn weight(&self) -> usize {
        match self.elimination {
            Elimination::Plain(_) => self.shape.cells(),
            Elimination::General(_) => {
                self.shape.cells().max(self.wiring.named_buttons().map_or(0, <[_]>::len)) * 16
            }
        }
    }

    #[inline]
    pub fn tiny(&mut self) -> Option<&Tiny> {
        if let (None, Elimination::Plain(plain)) = (&self.tiny, &self.elimination) {
            let cells = self.shape.cells();
            self.tiny = (cells <= Tiny::MAX_CELLS)
                .then(|| Tiny::new(plain, &plain.kernel(Watch::default()), cells));
        }
        self.tiny.as_ref()
    }

    /// Some solution, if there is one.
    pub fn solve(&self, demand: &Digits) -> Option<Digits> {
        match &self.elimination {
            Elimination::Plain(plain) => plain.solve(demand.bits()?).map(Digits::Packed),
            Elimination::General(general) => general.solve(demand),
        }
    }

    /// One number per generator of the kernel; their product is its size.
    pub fn quiet_orders(&self) -> Vec<u8> {
        match &self.elimination {
            Elimination::Plain(plain) => vec![2; plain.nullity()],
            Elimination::General(general) => general.quiet_orders().collect(),
        }
    }

    /// The number of those generators.
    pub fn nullity(&self) -> usize {
        match &self.elimination {
            Elimination::Plain(plain) => plain.nullity(),
            Elimination::General(general) => general.quiet_orders().count(),
        }
    }

    fn packed_kernel(&mut self, buttons: usize, watch: Watch) -> &Kernel {
        let nullity = self.nullity();
        // A kernel cut short by one board's deadline must not spoil the next board.
        self.packed.take_if(|kernel| !kernel.is_complete());
        self.packed.get_or_insert_with(|| match &self.elimination {
            Elimination::Plain(plain) => plain.kernel(watch),
            Elimination::General(general) => {
                let patterns = general.quiet_patterns().take(kernel::capacity(buttons, nullity));
                let packed =
                    patterns.map(|pattern| pattern.into_iter().map(|count| count != 0).collect());
                Kernel::reduce(packed, nullity, watch)
            }
        })
    }

    /// The kernel in Howell form over the buttons, or as much of it as memory allows.
    pub fn generators(&mut self, buttons: usize, watch: Watch) -> Result<&Generators, Stopped> {
        if self.wide.is_none() {
            let count = self.nullity();
            let capacity = kernel::capacity(8 * buttons, count);
            let patterns = match &self.elimination {
                Elimination::General(general) => Either::Left(general.quiet_patterns()),
                Elimination::Plain(plain) => {
                    let kernel = plain.kernel(watch);
                    watch.check()?;
                    Either::Right(
                        kernel
                            .basis()
                            .to_vec()
                            .into_iter()
                            .map(|row| Digits::Packed(row).iter().collect()),
                    )
                }
            };
            let rows =
                Howell::new(self.states, patterns.take(capacity), watch)?.into_generators(watch)?;
            self.wide =
                Some(Generators { states: self.states, rows, is_complete: count <= capacity });
        }
        self.wide.as_ref().ok_or(Stopped)
    }

    /// The best solution that does what `solution` does.
    pub fn minimise(&mut self, puzzle: &Puzzle, solution: Digits, context: &mut Context) -> Found {
        let (buttons, watch) = (puzzle.buttons(), context.watch);
        let orders = self.quiet_orders();
        context.stats.nullity = Some(orders.len());
        if orders.is_empty() {
            context.stats.method = Some("unique");
            return Found { presses: solution, floor: None };
        }
        let suits_trellis = modular::suits_trellis(puzzle, &orders);
        match solution {
            Digits::Packed(bits) if !puzzle.wiring.has_costs() && !suits_trellis => {
                let grid = puzzle.wiring.named_buttons().is_none().then_some(puzzle.shape);
                binary::search(bits, self.packed_kernel(buttons, watch), grid, context)
            }
            _ => match self.generators(buttons, watch) {
                Ok(generators) => {
                    modular::search(puzzle, &solution, generators, suits_trellis, context)
                }
                Err(Stopped) => Found { presses: solution, floor: Some(0) },
            },
        }
    }

    /// Why `puzzle`, which has no solution, has none.
    pub fn obstruction(&self, puzzle: &Puzzle, watch: Watch) -> Result<Obstruction, Halt> {
        let find = |invariants: &mut dyn Iterator<Item = Digits>| {
            obstruction::find(&puzzle.demand(), puzzle.states, invariants)
        };
        let explain = |general: &General| {
            general.invariants(watch).map(|mut invariants| find(&mut invariants))
        };
        let found = match (&self.elimination, &self.tiny) {
            (_, Some(tiny)) => Ok(find(&mut tiny.probes().map(Digits::Packed))),
            // The lit board is always solvable here, so one witness rules out both single states.
            (Elimination::Plain(plain), _) => Ok(find(&mut plain.probes().map(Digits::Packed))),
            (Elimination::General(_), _) if matches!(puzzle.goal, Goal::Same) => {
                explain(&General::new(puzzle, true, watch)?)
            }
            (Elimination::General(general), _) => explain(general),
        };
        found?.ok_or_else(|| Error::bug("an unsolvable board has no witness").into())
    }
}
