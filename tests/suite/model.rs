//! An independent model of every rule, solved by brute force. It shares no code with the product.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::run::Scratch;

pub fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Whether tests run all their cases, as in CI. Plain `cargo test` runs a sample, to stay quick.
pub const IS_THOROUGH: bool = cfg!(feature = "peer-tests");

/// How many of `all` its seeded cases a test runs.
pub fn cases(all: usize) -> usize {
    if IS_THOROUGH { all } else { all / 4 }
}

/// The step with which a test goes through a long list of cases.
pub const STRIDE: usize = if IS_THOROUGH { 1 } else { 7 };

#[derive(Clone, Debug)]
pub struct Button {
    /// As JSON lists it among the moves.
    pub label: Value,
    pub lights: BTreeSet<usize>,
    pub cost: u64,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub cols: usize,
    pub states: u8,
    /// `None` is a hole.
    pub lights: Vec<Option<u8>>,
    /// Only those that work.
    pub buttons: Vec<Button>,
    /// The boards that win, in order of preference.
    pub targets: Vec<Vec<Option<u8>>>,
    /// The file and the options that describe all this to the product.
    pub args: String,
}

pub fn spell(cells: &[Option<u8>], cols: usize) -> String {
    let symbol = |cell: &Option<u8>| cell.map_or('_', |state| char::from(b'0' + state));
    cells.chunks(cols).map(|row| row.iter().map(symbol).chain(['\n']).collect::<String>()).collect()
}

fn offsets(pattern: &str, side: isize) -> Vec<(isize, isize)> {
    let all = iproduct!(-side - 2..=side + 2, -side - 2..=side + 2);
    let reaches = |&(down, right): &(isize, isize)| match pattern {
        "plus" => down.abs() + right.abs() <= 1,
        "x" => down.abs() == right.abs() && down.abs() <= 1,
        "square" => down.abs().max(right.abs()) <= 1,
        "row-col" => down == 0 || right == 0,
        "knight" => (down, right) == (0, 0) || (down * right).abs() == 2,
        mask => {
            let rows = mask.split('/').collect_vec();
            let (row, col) = (down + rows.len() as isize / 2, right + rows[0].len() as isize / 2);
            rows.get(row as usize).and_then(|row| row.as_bytes().get(col as usize)) == Some(&b'1')
        }
    };
    all.filter(reaches).collect()
}

impl Model {
    /// A grid with a random mixture of all the rules, small enough for brute force.
    pub fn random_grid(random: &mut ChaCha8Rng, scratch: &Scratch) -> Self {
        let states = *[2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8, 9, 10].choose(random).unwrap();
        let most = 20_000u32.ilog(states.into()) as usize;
        let rows = random.random_range(1..=4);
        let cols = random.random_range(1..=(most / rows).min(7));
        let patterns = [
            "plus",
            "plus",
            "x",
            "square",
            "row-col",
            "knight",
            "010/101/010",
            "110/010/000",
            "00111",
            "1/0/0",
        ];
        let (pattern, wrap, has_holes) = (
            *patterns.choose(random).unwrap(),
            random.random_ratio(1, 3),
            random.random_ratio(1, 3),
        );
        let dark = (0..rows * cols)
            .map(|_| (!has_holes || random.random_ratio(4, 5)).then_some(0))
            .collect_vec();
        let mut args =
            format!("--states {states} --pattern {pattern} {}", if wrap { "--wrap" } else { "" });
        let mut buttons = Vec::new();
        for (row, col) in iproduct!(0..rows, 0..cols) {
            let step = |from: usize, by: isize, side: usize| {
                let to = from as isize + by;
                (wrap || (0..side as isize).contains(&to))
                    .then(|| to.rem_euclid(side as isize) as usize)
            };
            let reached = offsets(pattern, 7).into_iter().filter_map(|(down, right)| {
                Some(step(row, down, rows)? * cols + step(col, right, cols)?)
            });
            if random.random_ratio(1, 12) {
                args += &format!(" --forbid {},{}", row + 1, col + 1);
            } else if dark[row * cols + col].is_some() {
                buttons.push(Button {
                    label: json!([row + 1, col + 1]),
                    lights: reached.filter(|&cell| dark[cell].is_some()).collect(),
                    cost: 1,
                });
            }
        }
        let mut model = Self { cols, states, lights: dark, buttons, targets: Vec::new(), args };
        let goal = model.pick_goal_and_lights(random).map_or_else(
            || scratch.write("goal.txt", spell(&model.targets[0], cols)),
            String::from,
        );
        model.args +=
            &format!(" --goal {goal} {}", scratch.write("board.txt", spell(&model.lights, cols)));
        model
    }

    /// A TOML puzzle with random wiring and costs.
    pub fn random_wired(random: &mut ChaCha8Rng, scratch: &Scratch) -> Self {
        let (states, cols) =
            (*[2, 2, 3, 4, 6, 9, 10].choose(random).unwrap(), random.random_range(1..=5));
        let costs = *[&[1][..], &[0, 1, 2, 3], &[4, 6], &[1, 1_000_000, 4_000_000_000]]
            .choose(random)
            .unwrap();
        let count = random.random_range(1..=5000u32.ilog(states.into()));
        let button = |index| Button {
            // Falling names show that the file's order counts, not the alphabet's.
            label: json!(format!("b{}", 99 - index)),
            lights: (0..cols).filter(|_| random.random()).collect(),
            cost: *costs.choose(random).unwrap(),
        };
        let buttons = (0..count).map(button).collect();
        let mut model = Self {
            cols,
            states,
            lights: vec![Some(0); cols],
            buttons,
            targets: Vec::new(),
            args: String::new(),
        };
        let goal =
            model.pick_goal_and_lights(random).map_or_else(|| json!(model.targets[0]), Value::from);
        let line = |Button { label, lights, cost }: &Button| {
            format!(
                "{label} = {{ lights = {:?}, cost = {cost} }}",
                lights.iter().map(|light| light + 1).collect_vec()
            )
        };
        let text = format!(
            "states = {states}\nlights = {}\ngoal = {goal}\n[buttons]\n{}",
            json!(model.lights),
            model.buttons.iter().map(line).join("\n")
        );
        model.args = scratch.write("puzzle.toml", text);
        model
    }

    /// Returns the goal's name, unless it is a board. Most puzzles come out solvable.
    pub fn pick_goal_and_lights(&mut self, random: &mut ChaCha8Rng) -> Option<&'static str> {
        let (states, dark) = (self.states, self.lights.clone());
        let all = |state| dark.iter().map(|cell| cell.and(Some(state))).collect_vec();
        let noise = |random: &mut ChaCha8Rng| {
            dark.iter().map(|cell| cell.and(Some(random.random_range(0..states)))).collect_vec()
        };
        let goal = *[Some("off"), Some("on"), Some("same"), None].choose(random).unwrap();
        self.targets = match goal {
            Some("off") => vec![all(0)],
            Some("on") => vec![all(states - 1)],
            Some(_) => (0..states).map(all).collect(),
            None => vec![noise(random)],
        };
        let presses = self.buttons.iter().map(|_| random.random_range(0..states)).collect_vec();
        self.lights = if random.random_ratio(1, 3) {
            noise(random)
        } else {
            self.press(self.targets.choose(random).unwrap(), &presses)
        };
        goal
    }

    pub fn press(&self, board: &[Option<u8>], presses: &[u8]) -> Vec<Option<u8>> {
        let mut board = board.to_vec();
        for (button, &count) in self.buttons.iter().zip(presses) {
            button.lights.iter().for_each(|&light| {
                board[light] = board[light].map(|state| (state + count) % self.states)
            });
        }
        board
    }

    pub fn every_way_to_press(&self) -> impl Iterator<Item = Vec<u8>> {
        self.buttons.iter().map(|_| 0..self.states).multi_cartesian_product()
    }

    /// The cost, the number of presses and the moves of the one right answer.
    pub fn best(&self) -> Option<(u64, u64, Value)> {
        self.minima().into_iter().next()
    }

    /// The same for every minimal solution, in order.
    pub fn minima(&self) -> Vec<(u64, u64, Value)> {
        let rank = |presses: Vec<u8>| {
            let end = self.press(&self.lights, &presses);
            let target = self.targets.iter().position(|target| *target == end)?;
            let cost: u64 = self
                .buttons
                .iter()
                .zip(&presses)
                .map(|(button, &count)| button.cost * u64::from(count))
                .sum();
            Some((
                cost,
                presses.iter().map(|&count| u64::from(count)).sum::<u64>(),
                target,
                Reverse(presses),
            ))
        };
        let ranked = self.every_way_to_press().filter_map(rank);
        let minima = ranked.min_set_by_key(|&(cost, count, ..)| (cost, count)).into_iter().sorted();
        let spell = |presses: Vec<u8>| {
            let counts = self.buttons.iter().zip(presses);
            counts.flat_map(|(button, count)| vec![button.label.clone(); count.into()]).collect()
        };
        minima.map(|(cost, count, _, Reverse(presses))| (cost, count, spell(presses))).collect()
    }

    /// Checks the `witness` and `one_cell_fixes` of an answer.
    pub fn check_explanation(&self, answer: &Value) {
        let states = u64::from(self.states);
        let mut weights = vec![0; self.lights.len()];
        for entry in answer["witness"].as_array().unwrap() {
            let number = |at: usize| entry[at].as_u64();
            assert_eq!(number(2).is_some(), states > 2);
            weights
                [(number(0).unwrap() as usize - 1) * self.cols + number(1).unwrap() as usize - 1] =
                number(2).unwrap_or(1);
        }
        let weigh = |board: &[Option<u8>]| {
            board
                .iter()
                .zip(&weights)
                .map(|(cell, weight)| u64::from(cell.unwrap_or(0)) * weight)
                .sum::<u64>()
                % states
        };
        assert!(
            self.buttons.iter().all(|button| button
                .lights
                .iter()
                .map(|&light| weights[light])
                .sum::<u64>()
                % states
                == 0),
            "{self:?}"
        );
        assert!(self.targets.iter().all(|target| weigh(target) != weigh(&self.lights)), "{self:?}");
        let mut fixes = BTreeSet::new();
        for (presses, target) in iproduct!(self.every_way_to_press(), &self.targets) {
            let end = self.press(&self.lights, &presses);
            fixes.extend(
                (0..end.len()).filter(|&cell| end[cell] != target[cell]).exactly_one().ok(),
            );
        }
        let fixes =
            fixes.iter().map(|cell| [cell / self.cols + 1, cell % self.cols + 1]).collect_vec();
        assert_eq!(answer["one_cell_fixes"], json!(fixes), "{self:?}");
    }
}

/// What the `moves`, from 1, do to a dark board on the classic rules.
pub fn plain_board(
    rows: usize,
    cols: usize,
    moves: impl IntoIterator<Item = (usize, usize)>,
) -> String {
    let mut cells = vec![Some(0); rows * cols];
    for (row, col) in moves {
        for (row, col) in
            [(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        {
            if (1..=rows).contains(&row) && (1..=cols).contains(&col) {
                cells[(row - 1) * cols + col - 1].iter_mut().for_each(|state| *state ^= 1);
            }
        }
    }
    // The size line keeps a single row from being taken for a square.
    format!("{rows}x{cols}\n{}", spell(&cells, cols))
}

pub fn scrambled(rows: usize, cols: usize, seed: u64) -> String {
    let mut random = random(seed);
    plain_board(rows, cols, iproduct!(1..=rows, 1..=cols).filter(|_| random.random()))
}
