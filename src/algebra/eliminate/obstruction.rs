//! Explains an unsolvable puzzle: a witness, and the single lights whose change would mend it.
//!
//! An invariant weights the lights so that no press changes their sum. A puzzle is solvable
//! exactly when its demand sums to zero under every invariant.

use crate::puzzle::Digits;
use crate::puzzle::answer::Obstruction;
use crate::support::gf2::Bits;
use crate::support::modular::times;

/// Up to this many lights, the witness with the fewest cells is looked for. On a larger board the
/// first will do, as nobody will check it by eye.
const SMALL: usize = 4096;

/// The amounts that, added to one light, satisfy every invariant seen so far.
enum Fixes {
    /// A bit for each light, as with two states there is only one amount.
    Packed(Bits),
    /// A word for each light, with a bit for each amount.
    Wide(Vec<u64>),
}

impl Fixes {
    /// Keeps only the fixes that bring the sum of `demand` under `weights` to zero, and returns
    /// that sum.
    fn narrow(&mut self, weights: &Digits, demand: &Digits, states: u8) -> u8 {
        match (self, weights, demand) {
            (Self::Packed(fixes), Digits::Packed(weights), Digits::Packed(demand)) => {
                let is_odd = weights.dot(demand);
                *fixes = fixes
                    .zip_with(weights, |fix, weight| fix & if is_odd { weight } else { !weight });
                is_odd.into()
            }
            (Self::Wide(fixes), ..) => {
                let sum = weights
                    .iter()
                    .zip(demand.iter())
                    .fold(0, |sum, (a, b)| (sum + times(a, b, states)) % states);
                let amounts = |weight: u8| {
                    (1..states)
                        .filter(|&by| times(by, weight, states) == sum)
                        .map(|by| 1u64 << by)
                        .sum()
                };
                let amounts: Vec<u64> = (0..states).map(amounts).collect();
                fixes
                    .iter_mut()
                    .zip(weights.iter())
                    .for_each(|(fix, weight)| *fix &= amounts[usize::from(weight)]);
                sum
            }
            _ => unreachable!("values modulo 2 are packed"),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Packed(fixes) => fixes.is_zero(),
            Self::Wide(fixes) => fixes.iter().all(|&amounts| amounts == 0),
        }
    }

    fn least_amounts(self) -> Digits {
        let least = |amounts: u64| if amounts == 0 { 0 } else { amounts.trailing_zeros() as u8 };
        match self {
            Self::Packed(fixes) => Digits::Packed(fixes),
            Self::Wide(fixes) => Digits::Wide(fixes.into_iter().map(least).collect()),
        }
    }
}

/// The obstruction to meeting `demand`, or `None` if it breaks none of the `invariants`.
pub(super) fn find(
    demand: &Digits,
    states: u8,
    invariants: impl Iterator<Item = Digits>,
) -> Option<Obstruction> {
    let lights = demand.len();
    let mut fixes = if states == 2 {
        Fixes::Packed(Bits::ones(lights))
    } else {
        Fixes::Wide(vec![u64::MAX; lights])
    };
    let mut witness: Option<Digits> = None;
    for weights in invariants {
        let is_broken = fixes.narrow(&weights, demand, states) != 0;
        if is_broken && witness.as_ref().is_none_or(|held| weights.sum() < held.sum()) {
            witness = Some(weights);
        }
        if lights > SMALL && witness.is_some() && fixes.is_empty() {
            break;
        }
    }
    Some(Obstruction { witness: witness?, fixes: fixes.least_amounts() })
}
