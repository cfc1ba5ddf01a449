//! The rules as options, such as `--wrap --states 3`: one table, its parser, and its inverse.
//!
//! The command line, a file's `# rules:` line and a level's `rules` all go through `Rules::parse`.
//!
//! Invariant: `Puzzle::options` gives options that `Rules::parse` reads back as the same rules.

use itertools::Itertools;

use super::{Game, Goal, Only, Pattern, Puzzle, Rules, SHAPES, Shape, Target};
use crate::support::error::Error;
use crate::support::text::quoted;

pub(crate) struct RuleOption {
    /// The option's name, without its dashes.
    pub name: &'static str,
    /// What the help calls its value; `None` for a flag.
    pub value_name: Option<&'static str>,
    pub help: &'static str,
    /// Values for a shell to complete, each with a summary if the help should list it.
    pub known_values: fn() -> Vec<(&'static str, Option<&'static str>)>,
    /// Checks a value, and sets it. The goal is not set here, as it depends on the other rules.
    pub apply: fn(Rules, &str) -> Result<Rules, Error>,
}

pub(crate) static RULE_OPTIONS: [RuleOption; 11] = [
    RuleOption {
        name: "game",
        value_name: Some("NAME"),
        help: "The rules of a known game, which other options override; `lightsout games` lists them",
        known_values: || Game::ALL.iter().map(|game| (game.name, None)).collect(),
        apply: |rules, name| Ok(Rules { game: Some(name.parse()?), ..rules }),
    },
    RuleOption {
        name: "shape",
        value_name: Some("SHAPE"),
        help: "What the cells lie on [default: flat]",
        known_values: || SHAPES.iter().map(|shape| (shape.name, Some(shape.summary))).collect(),
        apply: |rules, name| Ok(rules.with_shape(name.parse()?)),
    },
    RuleOption {
        name: "wrap",
        value_name: None,
        help: "Join opposite edges, as --shape torus does",
        known_values: Vec::new,
        apply: |rules, _| Ok(rules.with_shape(Shape::Torus)),
    },
    RuleOption {
        name: "pattern",
        value_name: Some("PATTERN"),
        help: "The cells that a press changes: plus (default), x, square, row-col, knight, merlin, or a mask such as 010/101/010",
        known_values: || Pattern::names().map(|name| (name, None)).collect(),
        apply: Rules::with_pattern,
    },
    RuleOption {
        name: "states",
        value_name: Some("K"),
        help: "Cells are numbers below K, and a press adds 1 modulo K (2 to 64)",
        known_values: Vec::new,
        apply: |rules, count| rules.with_states(count.parse().unwrap_or(0)),
    },
    RuleOption {
        name: "symbols",
        value_name: Some("A,B,C"),
        help: "The states, in the order that a press takes them, such as 1,2,3 or 12,3,6,9",
        known_values: Vec::new,
        apply: |rules, list| rules.with_symbols(list.split(',').map(str::trim)),
    },
    RuleOption {
        name: "goal",
        value_name: Some("GOAL"),
        help: "What to reach: off (default), on, same (any single state), a state, cells such as 101/000, or a board file",
        known_values: Vec::new,
        apply: |rules, _| Ok(rules),
    },
    RuleOption {
        name: "only",
        value_name: Some("STATE"),
        help: "A button works only while its light is lit, or dark; lit,dark or dark,lit asks for them in turn",
        known_values: || Only::ALL.map(|only| (only.name(), None)).into(),
        apply: |rules, name| Ok(rules.with_only(name.parse()?)),
    },
    RuleOption {
        name: "forbid",
        value_name: Some("R,C"),
        help: "A broken button, whose light still counts; repeatable",
        known_values: Vec::new,
        apply: |mut rules, place| {
            rules.broken.push(place.parse()?);
            Ok(rules)
        },
    },
    RuleOption {
        name: "open",
        value_name: None,
        help: "In a graph, a button changes its own light only if it has a loop",
        known_values: Vec::new,
        apply: |rules, _| Ok(Rules { is_open: true, ..rules }),
    },
    RuleOption {
        name: "lights",
        value_name: Some("STATES"),
        help: "A graph's starting states, one for each vertex, such as 1,0,1 [default: all lit]",
        known_values: Vec::new,
        apply: |rules, states| Ok(Rules { lights: Some(states.into()), ..rules }),
    },
];

/// An option as the user gave it. A flag's value is empty.
#[derive(Clone, Copy)]
pub(crate) struct GivenOption<'a> {
    pub option: &'static RuleOption,
    pub value: &'a str,
}

/// What is wrong, and the word that it is wrong with.
pub(crate) struct BadOption<'a> {
    pub word: &'a str,
    pub error: Error,
}

/// Reads the goal in the file of this name, under the other rules, if there is such a file.
pub(crate) type GoalFiles<'a> = &'a dyn Fn(&str, &Rules) -> Option<Result<Goal, Error>>;

impl GivenOption<'_> {
    /// The rule that this option sets, and its value.
    fn setting(&self) -> (&str, &str) {
        if self.option.name == "wrap" { ("shape", "torus") } else { (self.option.name, self.value) }
    }

    fn contradicts(&self, other: &Self) -> bool {
        let ((rule, value), (other_rule, other_value)) = (self.setting(), other.setting());
        rule == other_rule && value != other_value
    }

    fn spelling(&self) -> String {
        quoted(format!("--{} {}", self.option.name, self.value).trim_end())
    }
}

impl Rules {
    /// The rules that these options of the command give, each as its name without dashes and its
    /// value. A flag's value is empty. [`Game`] has an example.
    ///
    /// # Errors
    /// If a name is no rule, a value is wrong, or two options disagree. The message starts with
    /// the name.
    pub fn from_options<'a>(
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Error> {
        let find = |(name, value): (&str, &'a str)| {
            let option = RULE_OPTIONS.iter().find(|option| option.name == name).ok_or_else(|| {
                let names = RULE_OPTIONS.iter().map(|option| option.name).join(", ");
                Error::Invalid(format!("{} is no rule; use {names}", quoted(name)))
            });
            option.map(|option| GivenOption { option, value })
        };
        let given: Vec<_> = options.into_iter().map(find).try_collect()?;
        Self::parse(&given, &|_, _| None).map_err(|bad| {
            let wrong = given.iter().find(|given| std::ptr::eq(given.value, bad.word));
            Error::Invalid(format!(
                "{}: {}",
                wrong.map_or("rules", |given| given.option.name),
                bad.error
            ))
        })
    }

    pub(crate) fn parse<'a>(
        options: &[GivenOption<'a>],
        goal_files: GoalFiles,
    ) -> Result<Self, BadOption<'a>> {
        let mut rules = Self::default();
        for (index, given) in options.iter().enumerate() {
            let bad = |error| BadOption { word: given.value, error };
            let repeatable = given.option.name == "forbid";
            let mut earlier = options[..index].iter().take_while(|_| !repeatable);
            if let Some(earlier) = earlier.find(|earlier| earlier.contradicts(given)) {
                let (first, second) = (earlier.spelling(), given.spelling());
                let problem = format!("{first} and {second} disagree; give just one of them");
                return Err(bad(Error::Invalid(problem)));
            }
            rules = (given.option.apply)(rules, given.value).map_err(bad)?;
        }
        if let Some(game) = rules.game {
            rules = rules.or(Self::parse_line(game.options, goal_files)?);
        }
        // A goal is written in the states that the other options give.
        let goal = options.iter().find(|given| given.option.name == "goal").map(|given| {
            rules
                .parse_goal(given.value, goal_files)
                .map_err(|error| BadOption { word: given.value, error })
        });
        Ok(Self { goal: goal.transpose()?.or(rules.goal.clone()), ..rules })
    }

    /// Parses options with spaces between them. A value follows its option, or `=`.
    pub(crate) fn parse_line<'a>(
        line: &'a str,
        goal_files: GoalFiles,
    ) -> Result<Self, BadOption<'a>> {
        let (mut words, mut options) = (line.split_whitespace(), Vec::new());
        while let Some(word) = words.next() {
            let bad = |problem| BadOption {
                word,
                error: Error::Invalid(format!("{} {problem}", quoted(word))),
            };
            let (name, attached) =
                word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
            let option =
                RULE_OPTIONS.iter().find(|option| name.strip_prefix("--") == Some(option.name));
            let option = option.ok_or_else(|| bad("is no rule"))?;
            let value = match (option.value_name, attached) {
                (None, None) => &word[..0],
                (None, Some(_)) => return Err(bad("takes no value")),
                (Some(_), _) => {
                    attached.or_else(|| words.next()).ok_or_else(|| bad("needs a value"))?
                }
            };
            options.push(GivenOption { option, value });
        }
        Self::parse(&options, goal_files)
    }
}

impl Puzzle {
    /// The rules that differ from the classic game's, as [`Rules::from_options`] takes them.
    ///
    /// ```
    /// let puzzle: lightsout::Puzzle = "# rules: --wrap\nWB\nBB".parse()?;
    /// assert_eq!(puzzle.rule_options(), [("shape", "torus".into())]);
    /// # Ok::<(), lightsout::Error>(())
    /// ```
    pub fn rule_options(&self) -> Vec<(&'static str, String)> {
        let states = match &self.symbols {
            Some(symbols) => Some(("symbols", symbols.all().join(","))),
            None => (self.states > 2).then(|| ("states", self.states.to_string())),
        };
        let shape = self.shape().filter(|&shape| shape != Shape::Flat);
        let shape = shape.map(|shape| ("shape", shape.name().into()));
        let pattern = self.pattern().map(|pattern| ("pattern", pattern));
        let goal = self.goal_option().map(|goal| ("goal", goal));
        let forbid = |&cell| ("forbid", self.size.position(cell).to_string());
        let broken = self.wiring.broken().iter().map(forbid);
        let only = self.only.map(|only| ("only", only.name().into()));
        [shape, pattern, states, goal, only].into_iter().flatten().chain(broken).collect()
    }

    /// The rule options of this puzzle, as they are typed.
    pub(crate) fn options(&self) -> String {
        self.rule_options().iter().map(|(name, value)| format!("--{name} {value}")).join(" ")
    }

    fn goal_option(&self) -> Option<String> {
        match &self.target {
            Target::All(0) => None,
            Target::All(state) => {
                Some(self.symbols().get(usize::from(*state)).cloned().unwrap_or(state.to_string()))
            }
            Target::Same => Some("same".into()),
            Target::Exactly(lights) => serde_json::to_string(&self.cells_of(lights)).ok(),
        }
    }
}
