//! The options that several commands share, and their conversion to validated values.

use std::ffi::OsStr;
use std::fmt::Display;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::advice::InputOptions;
use super::exit::Failure;
use super::input::Input;
use super::interrupt::CANCEL;
use super::rule_args::RuleArgs;
use crate::puzzle::{Puzzle, Size};
use crate::read::{INPUT_FORMATS, InputFormat, Mode, ReadOptions, graph_formats};
use crate::sat::encode::{card, xor};
use crate::solve::Options;
use crate::support::choice::Choice;
use crate::support::memory;

/// Parses the name of a row of `table`. An unknown name gets the list of valid ones.
pub(super) fn one_of<T: Sync>(
    table: &'static [Choice<T>],
) -> impl TypedValueParser<Value = &'static Choice<T>> {
    let names = table.iter().map(|choice| PossibleValue::new(choice.name).help(choice.summary));
    PossibleValuesParser::new(names).map(move |name| Choice::named(table, &name))
}

/// Parses any text as a `T`, and has names for a shell to complete.
#[derive(Clone)]
pub(super) struct Suggesting<T>(Vec<&'static str>, PhantomData<T>);

impl<T> Suggesting<T> {
    pub fn new(names: impl Iterator<Item = &'static str>) -> Self {
        Self(names.collect(), PhantomData)
    }
}

impl<T: FromStr<Err: Display> + Clone + Send + Sync + 'static> TypedValueParser for Suggesting<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        (|text: &str| text.parse().map_err(|error: T::Err| error.to_string()))
            .parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading boards")]
pub(super) struct ReadArgs {
    /// Read a list of lit cells, or a graph, whose vertices are lit and change their neighbours
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&INPUT_FORMATS), conflicts_with_all = ["field", "on", "off"])]
    from: Option<&'static Choice<InputFormat>>,
    /// The field of a JSON object that holds the board
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Cut a flat run of cells into rows (N means NxN, or the side of a hexagon or a cube)
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// The symbol for a lit cell
    #[arg(long, value_name = "SYMBOL", value_parser = symbol, allow_hyphen_values = true, conflicts_with = "symbols")]
    on: Option<String>,
    /// The symbol for a dark cell
    #[arg(long, value_name = "SYMBOL", value_parser = symbol, allow_hyphen_values = true, conflicts_with = "symbols")]
    off: Option<String>,
}

fn symbol(text: &str) -> Result<String, &'static str> {
    // The reader skips an emoji's variation selector.
    let text = text.trim_end_matches('\u{fe0f}');
    let is_valid = (1..=15).contains(&text.len())
        && !text.contains(|c: char| c.is_whitespace() || c.is_control());
    is_valid.then(|| text.to_owned()).ok_or("give one character or a short word, without spaces")
}

/// How to read files, and which rules to apply to their boards.
#[derive(Args)]
pub(super) struct PuzzleArgs {
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl PuzzleArgs {
    pub fn into_input(self, mode: Mode, input_options: InputOptions) -> Result<Input, Failure> {
        let ReadArgs { from, field, size, on, off } = self.read;
        if on.is_some() && on == off {
            return Failure::usage("--on and --off name the same symbol; give two different ones");
        }
        let (format, size) =
            (from.map(|format| format.value), size.map(|size| (size.rows, size.cols)));
        if size.is_some() && format.is_some_and(|format| format != InputFormat::Cells) {
            return Failure::usage("a graph has no rows or columns; leave out --size");
        }
        let reading = ReadOptions { size, on, off, field, format, ..ReadOptions::default() };
        let mut input = self.rules.into_input(reading, input_options)?;
        input.reading.mode = mode;
        if format == Some(InputFormat::Cells) {
            input.reading.size = size.or(input.rules.game.map(|game| game.size));
            if input.reading.size.is_none() {
                return Failure::usage(
                    "a list of lit cells does not say how large the board is; add --size",
                );
            }
        }
        Ok(input)
    }
}

/// One value, or the whole numbers `A..B` with both ends.
#[derive(Clone)]
pub(super) enum OneOrRange<T> {
    One(T),
    Range(RangeInclusive<u64>),
}

impl OneOrRange<u64> {
    pub fn values(&self) -> RangeInclusive<u64> {
        match self {
            Self::One(value) => *value..=*value,
            Self::Range(values) => values.clone(),
        }
    }
}

impl<T: FromStr<Err: Display>> FromStr for OneOrRange<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some((first, last)) = text.split_once("..") else {
            return text.parse().map(Self::One).map_err(|error| error.to_string());
        };
        match (first.parse(), last.trim_start_matches('=').parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self::Range(first..=last)),
            _ => Err("give a range as two whole numbers, the smaller first, such as 3..12".into()),
        }
    }
}

/// A size and its rules, without any particular lights.
#[derive(Args)]
pub(super) struct TemplateArgs {
    /// The board's size (N means NxN, or the side of a hexagon or a cube)
    #[arg(long, value_name = "RxC", required_unless_present_any = ["like", "game"])]
    pub size: Option<OneOrRange<Size>>,
    /// Take the size, holes and wiring from this board or puzzle
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    pub like: Option<PathBuf>,
    /// Read that file as a graph
    #[arg(long, value_name = "FORMAT", value_parser = one_of(graph_formats()), conflicts_with = "size")]
    from: Option<&'static Choice<InputFormat>>,
}

impl TemplateArgs {
    pub fn input(&self, rules: RuleArgs) -> Result<Input, Failure> {
        let format = self.from.map(|format| format.value);
        rules.into_input(ReadOptions { format, ..ReadOptions::default() }, InputOptions::RulesOnly)
    }

    pub fn puzzle(&self, input: &Input) -> Result<Puzzle, Failure> {
        match (&self.size, &self.like, input.rules.game) {
            (Some(OneOrRange::One(size)), ..) => input.uniform(*size, Some(0)),
            (None, Some(like), _) => Ok(input.puzzle(like)?.0),
            (None, None, Some(game)) => Ok(Puzzle::dark(&input.rules, game.size.0, game.size.1)?),
            _ => Failure::usage("only analyze takes a range of sizes; give one, such as 5"),
        }
    }
}

/// A time limit as it is typed. `None` is no limit.
#[derive(Clone, Copy)]
pub(super) struct TimeLimit(pub Option<Duration>);

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seconds =
            text.parse().ok().filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
        let seconds =
            seconds.ok_or("give a number of seconds, such as 30 or 0.5, or 0 for no limit")?;
        Ok(Self(Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0)))
    }
}

impl TimeLimit {
    /// The solver's options with this limit, which Ctrl-C stops.
    pub fn into_options(self) -> Options {
        Options { time_limit: self.0, cancel: CANCEL.clone(), ..Options::default() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct LimitArgs {
    /// Stop a search after this long; 0 means never
    #[arg(long, value_name = "SECONDS", default_value = "60", allow_negative_numbers = true)]
    time_limit: TimeLimit,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Args)]
pub(super) struct MemoryArgs {
    /// Plan on this much memory, such as 500M or 24G: a container's or a batch job's limit
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,
}

impl MemoryArgs {
    /// Sets the memory limit for the rest of the process.
    pub fn apply(&self) {
        self.memory.inspect(|&bytes| memory::set_limit(bytes));
    }
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let in_unit =
        |(unit, bytes): (char, f64)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * bytes);
    let bytes =
        ['M', 'G', 'T'].into_iter().zip([20, 30, 40].map(|bits| 2f64.powi(bits))).find_map(in_unit);
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as usize)
        .ok_or("give a number and M, G or T, such as 24G")
}

pub(super) fn at_least_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number, at least 1")
}

impl LimitArgs {
    pub fn into_options(self) -> Options {
        self.memory.apply();
        Options { threads: self.threads, ..self.time_limit.into_options() }
    }
}

#[derive(Args)]
pub(super) struct EncodingArgs {
    /// How parity constraints become clauses [default: direct]
    #[arg(long, value_parser = one_of(&xor::ALL))]
    pub xor: Option<&'static xor::Encoding>,
    /// How "at most k presses" becomes clauses [default: totalizer, or ranked where solve uses presolve]
    #[arg(long, value_parser = one_of(&card::ALL))]
    pub card: Option<&'static card::Encoding>,
}
