//! XOR constraints among the inputs. The formula implies them all, but in this form propagation finds
//! them: a group's basis settles the group, and enough groups settle the others.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Input;
use super::listing::Listing;
use super::tree::Node;
use crate::sat::cnf::{Cnf, Lit};
use crate::support::deadline::StopOrError;
use crate::support::gf2::Echelon;

/// How far back `relate_nearby` looks for the nearer of two inputs.
const NEARBY: usize = 256;

/// How many groups, the largest, are related in pairs.
const PAIRED_GROUPS: usize = 4;

pub(super) fn relate(
    cnf: &mut Cnf,
    root: &Node,
    groups: &[(&Node, &Listing)],
) -> Result<(), StopOrError> {
    let inputs = root.inputs();
    let lits = inputs.iter().map(|input| (input.parity.mask, input.xor_lit())).collect();
    let mut relations = Relations { cnf, lits, written: FxHashSet::default() };
    relations.relate_nearby(&masks(&inputs))?;
    for (group, listing) in groups {
        relations.derive(&masks(&listing.basis), &masks(&group.inputs()))?;
    }
    let bases =
        groups.iter().take(PAIRED_GROUPS).map(|(_, listing)| masks(&listing.basis)).collect_vec();
    for [first, second] in bases.iter().array_combinations() {
        relations.derive(&[&first[..], second].concat(), &bases.concat())?;
    }
    Ok(())
}

fn masks(inputs: &[Input]) -> Vec<u128> {
    inputs.iter().map(|input| input.parity.mask).collect()
}

struct Relations<'a, 'b> {
    cnf: &'a mut Cnf<'b>,
    /// The literal for the XOR of the free variables in each mask.
    lits: FxHashMap<u128, Lit>,
    /// The masks of each constraint that is written, in rising order.
    written: FxHashSet<[u128; 3]>,
}

impl Relations<'_, '_> {
    /// Defines the XOR of two masks that have literals, and returns it.
    fn add(&mut self, first: u128, second: u128) -> Result<u128, StopOrError> {
        let mut masks = [first, second, first ^ second];
        masks.sort_unstable();
        if masks[0] != 0 && self.written.insert(masks) {
            let [a, b, c] =
                masks.map(|mask| *self.lits.entry(mask).or_insert_with(|| self.cnf.fresh()));
            for clause in [[!a, !b, !c], [!a, b, c], [a, !b, c], [a, b, !c]] {
                self.cnf.clause(&clause)?;
            }
        }
        Ok(first ^ second)
    }

    /// Defines the XOR of the `chosen` masks of a basis. It goes by halves, which many sums then share.
    fn sum(&mut self, basis: &[u128], chosen: u128) -> Result<u128, StopOrError> {
        match (basis, chosen) {
            (_, 0) => Ok(0),
            (&[mask], _) => Ok(mask),
            _ => {
                let (low, high) = basis.split_at(basis.len() / 2);
                let low_sum = self.sum(low, chosen & ((1 << low.len()) - 1))?;
                let high_sum = self.sum(high, chosen >> low.len())?;
                self.add(low_sum, high_sum)
            }
        }
    }

    /// Defines each of the `targets` that `basis` spans.
    fn derive(&mut self, basis: &[u128], targets: &[u128]) -> Result<(), StopOrError> {
        let mut span = Echelon::<u128, u128>::default();
        for (place, &mask) in basis.iter().enumerate() {
            span.insert(mask, 1 << place);
        }
        for mut rest in targets.iter().copied() {
            let mut chosen = 0;
            span.reduce(&mut rest, &mut chosen);
            if rest == 0 {
                self.sum(basis, chosen)?;
            }
        }
        Ok(())
    }

    /// Ties each input to two shortly before it whose XOR it is, if there are such.
    fn relate_nearby(&mut self, masks: &[u128]) -> Result<(), StopOrError> {
        let mut places = FxHashMap::default();
        for (place, &mask) in masks.iter().enumerate() {
            let pairs = (place.saturating_sub(NEARBY)..place).rev().filter_map(|near| {
                let far: usize = *places.get(&(mask ^ masks[near]))?;
                (far < near).then_some((far, near))
            });
            if let Some((far, near)) = pairs.max() {
                self.add(masks[far], masks[near])?;
            }
            places.insert(mask, place);
        }
        Ok(())
    }
}
