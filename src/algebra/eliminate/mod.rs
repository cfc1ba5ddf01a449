//! One wiring, eliminated once and then used for any number of boards.
//!
//! Nothing stored here depends on which lights are lit.

pub(super) mod classic;
mod general;
mod obstruction;

use itertools::Itertools;

use self::classic::Classic;
use self::general::General;
use super::howell::{Generator, Howell};
use super::kernel::{self, Kernel};
use super::search::{Basis, Code, Prices, Space};
use super::table::Table;
use crate::puzzle::answer::Obstruction;
use crate::puzzle::{Digits, Fingerprint, System, Unknowns};
use crate::support::deadline::{Deadline, StopOrError, Stopped};
use crate::support::error::Error;
use crate::support::gf2::Bits;

pub(super) struct Elimination {
    fingerprint: Fingerprint,
    pub is_grid: bool,
    states: u8,
    lights: usize,
    buttons: usize,
    method: Method,
    nullity: usize,
    /// The kernel prepared for searching, made when first needed: with duplicate buttons merged,
    /// and with every button kept.
    spaces: [Option<Space>; 2],
    table: TableState,
    /// The invariants of a small board, for one target and for any single state.
    invariants: [Option<Vec<Digits>>; 2],
}

enum TableState {
    /// The table has not been asked for, since one board does not pay for it.
    Unasked,
    Asked,
    Made(Box<Table>),
    Declined,
}

enum Method {
    Classic(Classic),
    General(Box<General>),
}

impl Elimination {
    pub fn new(
        system: System,
        unknowns: Unknowns,
        deadline: Deadline,
    ) -> Result<Self, StopOrError> {
        let method = match system.classic_size().filter(|_| unknowns == Unknowns::Buttons) {
            Some(size) => Method::Classic(Classic::new(size)),
            None => Method::General(Box::new(General::new(system, unknowns, deadline)?)),
        };
        let nullity = match &method {
            Method::Classic(classic) => classic.nullity(),
            Method::General(general) => general.quiet_orders().count(),
        };
        Ok(Self {
            nullity,
            fingerprint: system.fingerprint(),
            is_grid: system.grid().is_some(),
            states: system.states(),
            lights: system.lights(),
            buttons: system.buttons(),
            method,
            spaces: [None, None],
            table: if system.classic_size().is_some() {
                TableState::Asked
            } else {
                TableState::Unasked
            },
            invariants: [None, None],
        })
    }

    #[inline]
    pub fn fits(&self, system: System) -> bool {
        system.matches(&self.fingerprint)
    }

    /// A rough measure of the memory held, in cells of a board on the classic rules.
    pub fn weight(&self) -> usize {
        match self.method {
            Method::Classic(_) => self.lights,
            Method::General(_) => self.lights.max(self.buttons) * 16,
        }
    }

    /// Makes the table of a small board, the second time that it is asked for, if that is worthwhile.
    pub fn make_table(&mut self, system: System, deadline: Deadline) -> Result<(), StopOrError> {
        match self.table {
            TableState::Unasked => self.table = TableState::Asked,
            TableState::Asked if Table::is_worthwhile(system, &self.quiet_orders()) => {
                self.table = TableState::Made(Box::new(Table::new(system, deadline)?))
            }
            TableState::Asked => self.table = TableState::Declined,
            TableState::Made(_) | TableState::Declined => {}
        }
        Ok(())
    }

    #[inline]
    pub fn table(&self) -> Option<&Table> {
        if let TableState::Made(table) = &self.table { Some(table) } else { None }
    }

    /// Some solution, if there is one.
    pub fn solve(&self, demand: &Digits, deadline: Deadline) -> Result<Option<Digits>, Stopped> {
        match &self.method {
            Method::Classic(classic) => {
                let bits = demand.bits().expect("values modulo 2 are packed");
                Ok(classic.solve(bits, deadline)?.map(Digits::Packed))
            }
            Method::General(general) => general.solve(demand, deadline),
        }
    }

    /// One number per generator of the kernel; their product is its size.
    pub fn quiet_orders(&self) -> Vec<u8> {
        match &self.method {
            Method::Classic(classic) => vec![2; classic.nullity()],
            Method::General(general) => general.quiet_orders().collect(),
        }
    }

    /// The number of those generators.
    pub fn nullity(&self) -> usize {
        self.nullity
    }

    /// The kernel in Howell form over the buttons, or as much of it as memory allows.
    pub fn generators(
        &self,
        buttons: usize,
        deadline: Deadline,
    ) -> Result<Vec<Generator>, Stopped> {
        let capacity = kernel::capacity(8 * buttons, self.nullity());
        let patterns: Vec<Vec<u8>> = match &self.method {
            Method::General(general) => {
                general.quiet_patterns(deadline).take(capacity).try_collect()?
            }
            Method::Classic(classic) => {
                let kernel = classic.kernel(deadline);
                deadline.check()?;
                let unpack = |row: &Bits| (0..buttons).map(|at| u8::from(row.get(at))).collect();
                kernel.basis().iter().take(capacity).map(unpack).collect()
            }
        };
        Howell::new(self.states, patterns.into_iter(), deadline)?.into_generators(deadline)
    }

    fn code(&self, system: System, deadline: Deadline) -> Result<Code, Stopped> {
        let (len, nullity) = (system.buttons(), self.nullity());
        let packed = |kernel: Kernel| (kernel.is_complete(), Basis::Packed(kernel));
        let (is_complete, basis) = match &self.method {
            Method::Classic(classic) => packed(classic.kernel(deadline)),
            Method::General(general) if self.states == 2 => {
                let patterns = general
                    .quiet_patterns(deadline)
                    .take(kernel::capacity(len, nullity))
                    .map_while(Result::ok);
                packed(Kernel::reduce(
                    patterns.map(|counts| counts.into_iter().map(|count| count != 0).collect()),
                    nullity,
                    deadline,
                ))
            }
            Method::General(_) => (
                kernel::capacity(8 * len, nullity) == nullity,
                Basis::Wide(self.generators(len, deadline)?),
            ),
        };
        // A kernel that this board's deadline cut short must not be cached for the next board.
        (!is_complete).then(|| deadline.check()).transpose()?;
        Ok(Code {
            states: self.states,
            len,
            basis,
            is_complete,
            prices: Prices::new(system),
            grid: system.grid(),
            cells: None,
        })
    }

    /// The kernel prepared for searching. Duplicate buttons are merged, unless `every_button` is
    /// needed to list all solutions.
    pub fn space(
        &mut self,
        system: System,
        every_button: bool,
        deadline: Deadline,
    ) -> Result<&Space, Stopped> {
        if self.spaces[usize::from(every_button)].is_none() {
            let identical = match &self.method {
                Method::General(general) if !every_button => general.identical_buttons(),
                _ => Vec::new(),
            };
            self.spaces[usize::from(every_button)] =
                Some(Space::new(self.code(system, deadline)?, &identical, deadline)?);
        }
        self.spaces[usize::from(every_button)].as_ref().ok_or(Stopped)
    }

    /// Why `system`, which has no solution, has none.
    pub fn obstruction(
        &mut self,
        system: System,
        deadline: Deadline,
    ) -> Result<Obstruction, StopOrError> {
        // A small board is explained at once, even with no time left.
        let deadline = if system.lights() < 1 << 12 { Deadline::default() } else { deadline };
        let find = |invariants: &mut dyn Iterator<Item = Digits>| {
            let invariants = invariants.take_while(|_| !deadline.expired());
            obstruction::find(&system.demand(), system.states(), invariants)
        };
        let found = if Table::is_small_enough(system) {
            let goal = usize::from(system.allows_any_state());
            if self.invariants[goal].is_none() {
                self.invariants[goal] =
                    Some(self.with_invariants(system, deadline, |all| all.collect())?);
            }
            find(&mut self.invariants[goal].iter().flatten().cloned())
        } else {
            self.with_invariants(system, deadline, find)?
        };
        // If time ran out, the fixes were checked against only some invariants, and may be false.
        deadline.check()?;
        found.ok_or_else(|| Error::bug("an unsolvable board has no witness").into())
    }

    fn with_invariants<T>(
        &self,
        system: System,
        deadline: Deadline,
        take: impl FnOnce(&mut dyn Iterator<Item = Digits>) -> T,
    ) -> Result<T, StopOrError> {
        Ok(match &self.method {
            // On the classic rules the lit board is always solvable. So a witness against all off is
            // one against all on too, as `--goal same` needs.
            Method::Classic(classic) => {
                take(&mut classic.test_patterns(deadline).map(Digits::Packed))
            }
            Method::General(_) if system.allows_any_state() => {
                General::new(system, Unknowns::ButtonsAndFinalState, deadline)?
                    .with_invariants(deadline, take)?
            }
            Method::General(general) => general.with_invariants(deadline, take)?,
        })
    }
}
