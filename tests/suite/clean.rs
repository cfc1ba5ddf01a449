//! A clean board is the board, and what the program writes it reads back. No refusal is allowed.

use itertools::Itertools;
use lightsout::{Puzzle, ReadOptions, Reader, Rules};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::model::{cases, random};
use crate::run::run;

const BUILT_IN: [[&str; 2]; 13] = [
    ["0", "1"],
    ["B", "W"],
    ["b", "w"],
    [".", "#"],
    ["-", "#"],
    ["-", "X"],
    [".", "*"],
    ["·", "O"],
    ["⬛", "🟨"],
    ["０", "１"],
    ["False", "True"],
    ["off", "on"],
    ["0.0", "1.0"],
];
const SEPARATORS: [&str; 8] = ["", "", " ", ",", ", ", ";", "\t", "|"];

fn pick<T: Copy>(random: &mut ChaCha8Rng, items: &[T]) -> T {
    *items.choose(random).unwrap()
}

/// Two or more different symbols, of any kind that a user may name.
fn any_symbols(random: &mut ChaCha8Rng, count: usize) -> Vec<String> {
    let symbols = match random.random_range(0..8) {
        0 => ["yes", "no", "up", "12", "3"].map(String::from).to_vec(),
        _ => "!\"#$%&'()*+-./:;<=>?@[\\]^_`{|}~012xoAB↑é".chars().map(String::from).collect(),
    };
    symbols.sample(random, count).cloned().collect()
}

/// Often narrow, sometimes wide, and often all in one state.
fn any_cells(random: &mut ChaCha8Rng, states: u8) -> Vec<Vec<u8>> {
    let rows = pick(random, &[1, 1, 2, 2, 3, 5, 9]);
    let wide = random.random_range(1..=300);
    let cols: usize = pick(random, &[1, 1, 2, 2, 3, 5, 64, wide]);
    // One line of 9, 16, 25 … cells may have lost its breaks.
    let cols = cols + usize::from(rows == 1 && cols >= 9 && cols.isqrt().pow(2) == cols);
    let lit = pick(random, &[0, 50, 50, 50, 100]);
    let mut cell =
        |_| if random.random_ratio(lit, 100) { random.random_range(1..states) } else { 0 };
    (0..rows).map(|_| (0..cols).map(&mut cell).collect()).collect()
}

/// One way to write clean boards, with what the reader is told of it.
struct Dialect {
    symbols: Vec<String>,
    separator: &'static str,
    rules: Rules,
    options: ReadOptions,
}

impl Dialect {
    fn any(random: &mut ChaCha8Rng) -> Self {
        let (mut rules, mut options) = (Rules::default(), ReadOptions::default());
        let symbols = match random.random_range(0..5) {
            0 => {
                let states = pick(random, &[3, 4, 10, 12, 64]);
                rules = rules.with_states(states).unwrap();
                (0..states).map(|state| state.to_string()).collect()
            }
            1 => {
                let symbols = any_symbols(random, 2);
                (options.off, options.on) = (Some(symbols[0].clone()), Some(symbols[1].clone()));
                symbols
            }
            2 => {
                let count = random.random_range(2..=3);
                let symbols = any_symbols(random, count);
                rules = rules.with_symbols(symbols.clone()).unwrap();
                symbols
            }
            _ => pick(random, &BUILT_IN).map(String::from).to_vec(),
        };
        let are_words = symbols.iter().any(|symbol| symbol.chars().count() > 1);
        let fits = |it: &&str| {
            !(symbols.iter().any(|symbol| it.contains(symbol)) || (are_words && it.is_empty()))
        };
        let separator = pick(random, &SEPARATORS.into_iter().filter(fits).collect_vec());
        Self { symbols, separator, rules, options }
    }

    fn write(&self, cells: &[Vec<u8>]) -> String {
        let symbol = |&state: &u8| &self.symbols[usize::from(state)];
        cells.iter().map(|row| row.iter().map(symbol).join(self.separator) + "\n").collect()
    }
}

fn cells_of(puzzle: Result<Puzzle, lightsout::Error>) -> Result<Vec<Vec<u8>>, String> {
    let cells = puzzle.map_err(|error| error.to_string())?.cells();
    Ok(cells.into_iter().map(|row| row.into_iter().flatten().collect()).collect())
}

fn assert_none(mut wrong: Vec<String>) {
    wrong.sort_by_key(String::len);
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.iter().take(20).join("\n"));
}

#[test]
fn every_clean_board_reads_as_itself_alone_and_in_a_batch() {
    let (mut random, mut wrong) = (random(1), Vec::new());
    for _ in 0..12_000 {
        let dialect = Dialect::any(&mut random);
        let count = pick(&mut random, &[1, 1, 3]);
        let mut boards =
            (0..count).map(|_| any_cells(&mut random, dialect.symbols.len() as u8)).collect_vec();
        let above = pick(&mut random, &["", "", "\n", "# level 1\n", "% a note\n\n", "# rules:\n"]);
        // At the top of a batch, a lone number counts its boards, and a lone `#` goes on with a comment.
        let first = dialect.write(&boards[0]);
        let is_count = first.trim().parse::<u64>().is_ok() && !first.starts_with('0');
        if count > 1 && (is_count || (first.lines().all(|row| row == "#") && above.len() > 1)) {
            boards.insert(0, vec![vec![0, 1]; 2]);
        }
        let below = pick(&mut random, &["", "", "\n", "// par 12\n"]);
        let text =
            boards.iter().map(|cells| format!("{above}{}{below}", dialect.write(cells))).join("\n");
        let text = text.replace('\n', pick(&mut random, &["\n", "\n", "\r\n"]));

        let reader = || Reader::new(text.as_bytes(), &dialect.rules, &dialect.options);
        let alone = (count == 1).then(|| vec![cells_of(reader().only().puzzle)]);
        for found in
            alone.into_iter().chain([reader().map(|entry| cells_of(entry.puzzle)).collect()])
        {
            if !found.iter().map(Result::as_ref).eq(boards.iter().map(Ok)) {
                wrong.push(format!("{text:?} in {:?}: {found:?}", &dialect.symbols[..2]));
            }
        }
    }
    assert_none(wrong);
}

#[test]
fn a_giant_board_is_read_whatever_stands_around_it() {
    for (rows, cols, separator) in [(2, 1_500_000, ""), (400_000, 3, ""), (300_000, 3, ",")] {
        let state = |row: usize, col: usize| u8::from((row * 7 + col) % 5 < 2);
        let cells =
            (0..rows).map(|row| (0..cols).map(|col| state(row, col)).collect_vec()).collect_vec();
        let symbols = ["0", "1"].map(String::from).to_vec();
        let (rules, options) = (Rules::default(), ReadOptions::default());
        let clean = Dialect { symbols, separator, rules, options }.write(&cells);
        let (above, last) = (format!("A giant\n{rows}x{cols}\n"), clean.trim_end());
        for text in
            [above + &clean, format!("{last} // the last row"), format!("{clean}Thanks a lot")]
        {
            assert!(cells_of(text.parse()) == Ok(cells.clone()), "{rows}x{cols}: {:.20}", text);
        }
        let error = cells_of(format!("{last}?").parse()).unwrap_err();
        assert!(error.starts_with(&format!("line {rows}, column")), "{error}");
    }
}

/// Rules under which small boards are written in all the ways that could be misread.
fn any_rules(random: &mut ChaCha8Rng) -> (String, u8) {
    let states = pick(random, &[2, 2, 3, 4, 12]);
    match states <= 3 && random.random() {
        true => (format!("--symbols={}", any_symbols(random, states.into()).join(",")), states),
        false => (format!("--states {states}"), states),
    }
}

/// Each puzzle of a text, with its rules.
fn puzzles_in(text: &str) -> Vec<String> {
    let reader = Reader::new(text.as_bytes(), &Rules::default(), &ReadOptions::default());
    reader
        .map(|entry| entry.puzzle.map_or_else(|error| error.to_string(), |it| it.to_json()))
        .collect()
}

#[test]
fn what_show_writes_reads_back() {
    let (mut random, mut wrong) = (random(2), Vec::new());
    for _ in 0..cases(400) {
        let (rules, states) = any_rules(&mut random);
        let level = |cells: Vec<Vec<u8>>| {
            let rules = Rules::from_options([rules[2..].split_once([' ', '=']).unwrap()]).unwrap();
            Puzzle::from_cells(&rules, &cells).unwrap().to_json()
        };
        let levels = (0..6).map(|_| any_cells(&mut random, states)).map(level).collect_vec();
        for (command, levels) in [("show", &levels[..1]), ("show --batch", &levels)] {
            let shown = run(command, levels.join("\n")).expect(0);
            wrong.extend((puzzles_in(&shown) != levels).then(|| format!("{shown:?}")));
        }
    }
    assert_none(wrong);
}

#[test]
fn what_generate_writes_reads_back() {
    let (mut random, mut wrong) = (random(3), Vec::new());
    for seed in 0..cases(400) {
        let (rules, states) = any_rules(&mut random);
        let size = pick(
            &mut random,
            &["1", "1x2", "2x1", "2", "1x3", "1x4", "1x9", "3", "2x64", "2 --shape hex"],
        );
        let count = (states - 1).min(3);
        let generate = format!("generate --size {size} {rules} --count {count} --seed {seed}");
        let text = run(&format!("{generate} --with-rules"), "").expect(0);
        let json = run(&format!("{generate} --format json"), "").expect(0);
        let levels = puzzles_in(&json);
        assert!(
            levels.len() == usize::from(count) && levels.iter().all(|level| level.starts_with('{')),
            "{json}"
        );
        wrong.extend((puzzles_in(&text) != levels).then(|| format!("{text:?}")));
    }
    assert_none(wrong);
}
