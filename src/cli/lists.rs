//! What `compare` compares: a list for each option, whose items may be commands of the user's.

use std::marker::PhantomData;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::{Itertools, iproduct};

use super::args::Suggesting;
use super::exit::Failure;
use crate::puzzle::System;
use crate::sat::encode::card::CounterCommand;
use crate::sat::encode::{PRESOLVE, card, xor};
use crate::sat::{Choices, STRATEGIES, Strategy};
use crate::support::choice::Choice;
use crate::tools::compare::{Backend, Competitor};

/// A kind of thing that is known by name, or is given as a command.
pub(super) trait Kind: Clone + Send + Sync + 'static {
    fn names() -> Vec<&'static str>;
}

#[derive(Clone)]
pub(super) struct Solvers;

#[derive(Clone)]
pub(super) struct Counters;

impl Kind for Solvers {
    fn names() -> Vec<&'static str> {
        Backend::names().chain(["all"]).collect()
    }
}

impl Kind for Counters {
    fn names() -> Vec<&'static str> {
        card::ALL.iter().map(|counter| counter.name).chain(["all"]).collect()
    }
}

/// Names with commas between them, each with its command if it is written `NAME=COMMAND`.
#[derive(Clone)]
pub(super) struct Items<K>(Vec<(String, Option<String>)>, PhantomData<K>);

fn name_and_command(item: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || "_.+-".contains(c))
    };
    item.split_once('=').filter(|(name, command)| is_name(name) && !command.trim().is_empty())
}

impl<K: Kind> std::str::FromStr for Items<K> {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let starts_item =
            |text: &str| name_and_command(text).is_some() || K::names().contains(&text);
        let (mut parts, mut items) = (list.split(',').peekable(), Vec::new());
        while let Some(part) = parts.next() {
            items.push(match name_and_command(part) {
                Some((name, command)) => {
                    // Any other comma belongs to the command.
                    let rest = parts.peeking_take_while(|text| !starts_item(text));
                    (name.into(), Some([command].into_iter().chain(rest).join(",")))
                }
                None if starts_item(part) => (part.into(), None),
                None => return Err(format!("use {}, or NAME=COMMAND", K::names().join(", "))),
            });
        }
        Ok(Self(items, PhantomData))
    }
}

impl<K: Kind> Items<K> {
    pub fn parser() -> Suggesting<Self> {
        Suggesting::new(K::names().into_iter())
    }

    /// Fails if one name stands for two things, whose rows could not be told apart.
    fn check_names(lists: &[Self]) -> Result<(), Failure> {
        let items = || lists.iter().flat_map(|list| &list.0).unique();
        let has_all = items().any(|(name, _)| name == "all");
        let in_all = items().filter(|it| has_all && it.1.is_some() && K::names().contains(&&*it.0));
        match items().duplicates_by(|(name, _)| name).chain(in_all).next() {
            Some((name, _)) => {
                Failure::usage(&format!("{name} names two things; give each its own name"))
            }
            None => Ok(()),
        }
    }
}

impl Items<Counters> {
    /// The counters in the list. A command may take `time_limit` for each bound.
    pub fn encodings(&self, time_limit: Option<Duration>) -> Vec<card::Encoding> {
        let encodings = |(name, command): &(String, Option<String>)| match command {
            Some(command) => vec![CounterCommand::encoding(name, command, time_limit)],
            None => card::ALL.into_iter().filter(|it| name == "all" || it.name == name).collect(),
        };
        self.0.iter().flat_map(encodings).collect()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "What to compare (lists with commas, or `all`)")]
pub(super) struct Lists {
    /// Encodings of the parity constraints
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = some_of(&xor::ALL))]
    xor: Vec<&'static [xor::Encoding]>,
    /// Encodings of "at most k presses", or NAME=COMMAND for one that prints DIMACS for N and K
    #[arg(long, value_name = "A,B", value_parser = Items::<Counters>::parser())]
    card: Vec<Items<Counters>>,
    /// Ways to pick the next bound
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = some_of(&STRATEGIES))]
    search: Vec<&'static [Strategy]>,
    /// Whether to eliminate before encoding [default: off, but on for ranked]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = some_of(&PRESOLVE))]
    presolve: Vec<&'static [Choice<bool>]>,
    /// SAT solvers on PATH, or NAME=COMMAND for one that takes a DIMACS file last
    #[arg(long, value_name = "A,B", value_parser = Items::<Solvers>::parser())]
    solver: Vec<Items<Solvers>>,
}

/// Each item is one row of its table, or the whole table for `all`.
fn some_of<T: Sync>(
    table: &'static [Choice<T>],
) -> impl TypedValueParser<Value = &'static [Choice<T>]> {
    let names = table.iter().map(|choice| choice.name).chain(["all"]).map(PossibleValue::new);
    PossibleValuesParser::new(names).map(move |name| {
        if name == "all" { table } else { std::slice::from_ref(Choice::named(table, &name)) }
    })
}

/// The distinct choices in a list, or just "the default" for an empty one.
fn axis<'a, T>(list: impl Iterator<Item = &'a Choice<T>>) -> Vec<Option<&'a Choice<T>>> {
    list.unique_by(|choice| choice.name).map(Some).pad_using(1, |_| None).collect()
}

impl Lists {
    /// Every combination, with defaults that suit all of `systems`. `base` gives any trace.
    pub fn competitors(
        &self,
        base: Choices,
        systems: &[System],
        time_limit: Option<Duration>,
    ) -> Result<Vec<Competitor>, Failure> {
        Items::check_names(&self.card).and(Items::check_names(&self.solver))?;
        let others = self.xor.len() + self.search.len() + self.presolve.len() + self.solver.len();
        let counters = match self.card.len() + others {
            0 => card::ALL.into(),
            _ => self.card.iter().flat_map(|list| list.encodings(time_limit)).collect_vec(),
        };
        let backends =
            self.solver.iter().flat_map(|list| &list.0).flat_map(|(name, command)| match command {
                Some(command) => vec![Backend::through_shell(name, command)],
                None => Backend::named(name).collect(),
            });
        let backends =
            backends.unique_by(|it| it.name.clone()).pad_using(1, |_| Backend::varisat());
        let combinations = iproduct!(
            backends,
            axis(self.presolve.iter().copied().flatten()),
            axis(self.xor.iter().copied().flatten()),
            axis(counters.iter()),
            axis(self.search.iter().copied().flatten())
        );
        let competitors = combinations.map(|(backend, presolve, xor, card, search)| {
            let choices =
                Choices { xor: xor.copied(), card: card.copied(), search, presolve, ..base };
            // Without presolve, `ranked` is the totalizer.
            let is_ranked = card.is_some_and(|card| card.name == "ranked");
            Competitor {
                backend,
                setup: choices.resolve_for_all(if is_ranked { "on" } else { "off" }, systems),
            }
        });
        Ok(competitors.collect())
    }
}
