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
use super::{Bound, Context, Found};
use crate::puzzle::answer::Obstruction;
use crate::puzzle::{Digits, Fingerprint, System};
use crate::support::deadline::{Deadline, Halt, Stopped};
use crate::support::error::Error;

pub(super) struct Elimination {
    fingerprint: Fingerprint,
    states: u8,
    lights: usize,
    buttons: usize,
    method: Method,
    /// The kernel in the form that the search wants, once a search has wanted it.
    packed: Option<Kernel>,
    wide: Option<Generators>,
    tiny: Option<Tiny>,
}

enum Method {
    Plain(Plain),
    General(General),
}

impl Elimination {
    /// See `System::equations` for `shift`.
    pub fn new(system: System, shift: bool, deadline: Deadline) -> Result<Self, Halt> {
        let method = match system.plain().filter(|_| !shift) {
            Some(size) => Method::Plain(Plain::new(size)),
            None => Method::General(General::new(system, shift, deadline)?),
        };
        Ok(Self {
            fingerprint: system.fingerprint(),
            states: system.states(),
            lights: system.lights(),
            buttons: system.buttons(),
            method,
            packed: None,
            wide: None,
            tiny: None,
        })
    }

    #[inline]
    pub fn fits(&self, system: System) -> bool {
        system.matches(&self.fingerprint)
    }

    /// A rough measure of the memory held, in cells of a plain board.
    pub fn weight(&self) -> usize {
        match self.method {
            Method::Plain(_) => self.lights,
            Method::General(_) => self.lights.max(self.buttons) * 16,
        }
    }

    #[inline]
    pub fn tiny(&mut self) -> Option<&Tiny> {
        if let (None, Method::Plain(plain)) = (&self.tiny, &self.method) {
            let cells = self.lights;
            self.tiny = (cells <= Tiny::MAX_CELLS)
                .then(|| Tiny::new(plain, &plain.kernel(Deadline::default()), cells));
        }
        self.tiny.as_ref()
    }

    /// Some solution, if there is one.
    pub fn solve(&self, demand: &Digits) -> Option<Digits> {
        match &self.method {
            Method::Plain(plain) => plain.solve(demand.bits()?).map(Digits::Packed),
            Method::General(general) => general.solve(demand),
        }
    }

    /// One number per generator of the kernel; their product is its size.
    pub fn quiet_orders(&self) -> Vec<u8> {
        match &self.method {
            Method::Plain(plain) => vec![2; plain.nullity()],
            Method::General(general) => general.quiet_orders().collect(),
        }
    }

    /// The number of those generators.
    pub fn nullity(&self) -> usize {
        match &self.method {
            Method::Plain(plain) => plain.nullity(),
            Method::General(general) => general.quiet_orders().count(),
        }
    }

    fn packed_kernel(&mut self, buttons: usize, deadline: Deadline) -> &Kernel {
        let nullity = self.nullity();
        // A kernel cut short by one board's deadline must not spoil the next board.
        self.packed.take_if(|kernel| !kernel.is_complete());
        self.packed.get_or_insert_with(|| match &self.method {
            Method::Plain(plain) => plain.kernel(deadline),
            Method::General(general) => {
                let patterns = general.quiet_patterns().take(kernel::capacity(buttons, nullity));
                let packed =
                    patterns.map(|pattern| pattern.into_iter().map(|count| count != 0).collect());
                Kernel::reduce(packed, nullity, deadline)
            }
        })
    }

    /// The kernel in Howell form over the buttons, or as much of it as memory allows.
    pub fn generators(
        &mut self,
        buttons: usize,
        deadline: Deadline,
    ) -> Result<&Generators, Stopped> {
        if self.wide.is_none() {
            let count = self.nullity();
            let capacity = kernel::capacity(8 * buttons, count);
            let patterns = match &self.method {
                Method::General(general) => Either::Left(general.quiet_patterns()),
                Method::Plain(plain) => {
                    let kernel = plain.kernel(deadline);
                    deadline.check()?;
                    Either::Right(
                        kernel
                            .basis()
                            .to_vec()
                            .into_iter()
                            .map(|row| Digits::Packed(row).iter().collect()),
                    )
                }
            };
            let rows = Howell::new(self.states, patterns.take(capacity), deadline)?
                .into_generators(deadline)?;
            self.wide =
                Some(Generators { states: self.states, rows, is_complete: count <= capacity });
        }
        self.wide.as_ref().ok_or(Stopped)
    }

    /// The best solution that does what `solution` does.
    pub fn minimise(&mut self, system: System, solution: Digits, context: &mut Context) -> Found {
        let (buttons, deadline) = (system.buttons(), context.deadline);
        let orders = self.quiet_orders();
        context.stats.nullity = Some(orders.len());
        if orders.is_empty() {
            context.stats.method = Some("unique");
            return Found { presses: solution, bound: Bound::Proven };
        }
        let suits_trellis = modular::suits_trellis(system, &orders);
        match solution {
            Digits::Packed(bits) if !system.has_costs() && !suits_trellis => {
                let grid = system.grid();
                binary::search(bits, self.packed_kernel(buttons, deadline), grid, context)
            }
            _ => match self.generators(buttons, deadline) {
                Ok(generators) => {
                    modular::search(system, &solution, generators, suits_trellis, context)
                }
                Err(Stopped) => Found { presses: solution, bound: Bound::AtLeast(0) },
            },
        }
    }

    /// Why `puzzle`, which has no solution, has none.
    pub fn obstruction(&self, system: System, deadline: Deadline) -> Result<Obstruction, Halt> {
        let find = |invariants: &mut dyn Iterator<Item = Digits>| {
            obstruction::find(&system.demand(), system.states(), invariants)
        };
        let explain = |general: &General| {
            general.invariants(deadline).map(|mut invariants| find(&mut invariants))
        };
        let found = match (&self.method, &self.tiny) {
            (_, Some(tiny)) => Ok(find(&mut tiny.probes().map(Digits::Packed))),
            // The lit board is always solvable here, so one witness rules out both single states.
            (Method::Plain(plain), _) => Ok(find(&mut plain.probes().map(Digits::Packed))),
            (Method::General(_), _) if system.allows_shift() => {
                explain(&General::new(system, true, deadline)?)
            }
            (Method::General(general), _) => explain(general),
        };
        found?.ok_or_else(|| Error::bug("an unsolvable board has no witness").into())
    }
}
