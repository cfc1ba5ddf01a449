//! The rule options on the command line, which are made from the library's table.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};
use itertools::Itertools;

use super::advice::InputOptions;
use super::exit::Failure;
use super::input::{self, Input, is_stdin};
use crate::puzzle::Rules;
use crate::puzzle::options::{GivenOption, RULE_OPTIONS, RuleOption};
use crate::read::{Mode, ReadOptions};
use crate::support::error::Error;

pub(super) struct RuleArgs {
    given: Vec<(&'static RuleOption, OsString)>,
    counts_from_zero: bool,
}

/// Checks one value by itself, so that clap can name the option that is wrong.
#[derive(Clone)]
struct ValueCheck(&'static RuleOption);

impl TypedValueParser for ValueCheck {
    type Value = OsString;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<OsString, clap::Error> {
        let apply = self.0.apply;
        let check =
            move |value: OsString| apply(Rules::default(), &value.to_string_lossy()).map(|_| value);
        clap::builder::OsStringValueParser::new().try_map(check).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let value = |(name, summary)| PossibleValue::new(name).help(Option::unwrap_or(summary, ""));
        let known = Some((self.0.known_values)()).filter(|known| !known.is_empty())?;
        Some(Box::new(known.into_iter().map(value)))
    }
}

fn to_arg(option: &'static RuleOption) -> Arg {
    let arg = Arg::new(option.name).long(option.name).help(option.help);
    let arg = arg.action(ArgAction::Append).value_parser(ValueCheck(option));
    let is_unlisted = (option.known_values)().iter().any(|(_, summary)| summary.is_none());
    match option.value_name {
        None => arg.num_args(0).default_missing_value(""),
        // A symbol may be a dash.
        Some(name) => arg
            .value_name(name)
            .hide_possible_values(is_unlisted)
            .allow_hyphen_values(option.name == "symbols"),
    }
}

impl clap::Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        let base = Arg::new("base").long("base").value_name("N").value_parser(["0", "1"]);
        let base = base
            .hide_possible_values(true)
            .help("Count rows and columns from 0 or 1, in options, moves and output [default: 1]");
        command.next_help_heading("Rules").args(RULE_OPTIONS.iter().map(to_arg)).arg(base)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for option in &RULE_OPTIONS {
            let values = matches.get_many::<OsString>(option.name).into_iter().flatten();
            given.extend(values.map(|value| (option, value.clone())));
        }
        Ok(Self {
            given,
            counts_from_zero: matches.get_one::<String>("base").is_some_and(|base| base == "0"),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl RuleArgs {
    pub fn into_input(
        self,
        reading: ReadOptions,
        input_options: InputOptions,
    ) -> Result<Input, Failure> {
        let values = self.given.iter().map(|(_, value)| value.to_string_lossy()).collect_vec();
        let given = self
            .given
            .iter()
            .zip(&values)
            .map(|(&(option, _), value)| GivenOption { option, value });
        let counts_from_zero = self.counts_from_zero;
        let reading =
            ReadOptions { counts_from_zero, names_from_zero: counts_from_zero, ..reading };
        let input = Input {
            reading: ReadOptions { mode: Mode::Single, ..reading },
            rules: Rules::default(),
            input_options,
        };
        // The file's name is taken as it was given, as it need not be UTF-8.
        let goal_file = |word: &str, rules: &Rules| {
            let path = Path::new(&self.given.iter().find(|(option, _)| option.name == "goal")?.1);
            let in_file = |error| Error::Invalid(input.error_message(path, &error));
            (is_stdin(path) || path.exists())
                .then(|| input::read_goal(word, path, &input.reading, rules).map_err(in_file))
        };
        let rules = Rules::parse(&given.collect_vec(), &goal_file).map_err(|bad| bad.error)?;
        let broken =
            rules.broken.iter().map(|place| place.counted_from_one(input.reading.base())).collect();
        Ok(Input { rules: Rules { broken, ..rules }, ..input })
    }
}
