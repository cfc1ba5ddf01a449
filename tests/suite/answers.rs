//! Answers as a language model writes them, from a generator that knows what each one means.

use itertools::Itertools;
use lightsout::{Attempt, Engine, Puzzle, Solver};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::model::{cases, random};

type Place = (usize, usize);

/// In these, `R` is the row and `C` the column.
const MOVES: [&str; 14] = [
    "(R,C)",
    "(R, C)",
    "R,C",
    "[R, C]",
    "{R, C}",
    "(R C)",
    "**(R, C)**",
    "`R,C`",
    "row R, column C",
    "Row R Col C",
    "column C, row R",
    "rRcC",
    r#"{"row": R, "col": C}"#,
    "[R.0, C.0]",
];
/// `N` is the number of the item, and `M` its move.
const ITEMS: [&str; 9] = [
    "M",
    "M",
    "- M",
    "N. M",
    "N) M",
    "#N M",
    "Step N: press M",
    "**Step N:** tap cell M",
    "then M",
];
const REASONING: [&str; 6] = [
    "Let me think about this 5x5 board.",
    "Pressing (1,1) toggles 3 cells, and (2,2) would not help.",
    "A first answer: (3,3). That leaves 2 lights on.",
    "## Step 1: chase the lights\n\n| 1 | 0 | 1 |\n|---|---|---|",
    "I will put the moves in <answer> tags, e.g. \\boxed{(4,4)}.",
    "```python\nmoves = [(1, 2), (2, 1)]\n```",
];
/// `A` is the moves on one line, and `L` the same on several.
const ENDINGS: [&str; 11] = [
    "Answer: A",
    "**Final Answer:** A.",
    "## ANSWER: A",
    "**Answer**: I would go for A",
    "So the answer:\nL\n\nThat takes 99 presses at most.",
    "Answer:\n\n```text\nL\n```\nDone in 2 tries.",
    "<answer>A</answer> Was that 100% right?",
    "<ANSWER>\nL\n</ANSWER>",
    "$$\\boxed{A}$$",
    "Answer: $\\boxed{\\text{A}}$",
    "final_answer: A",
];
/// None of these is a move, and none may be passed over.
const SLIPS: [&str; 10] =
    ["1.2", "2-2", "(1,2,3)", "(7)", "(-1,2)", "row 2", "(2,2) x2", "~~(1,1)~~", "[1, 2", "B2"];

fn pick<T: Copy>(random: &mut ChaCha8Rng, items: &[T]) -> T {
    *items.choose(random).unwrap()
}

/// A text, and the moves that it means. `None` if it has a mistake.
fn any_answer(random: &mut ChaCha8Rng, side: usize) -> (String, Option<Vec<Place>>) {
    let place =
        |random: &mut ChaCha8Rng| (random.random_range(1..=side), random.random_range(1..=side));
    let moves = (0..random.random_range(1..7)).map(|_| place(random)).collect_vec();
    let (style, item) = (pick(random, &MOVES), pick(random, &ITEMS));
    let spell = |&(row, col): &Place| {
        let style = style.replace("Row", "\0").replace("Col", "\u{1}");
        let text = style.replace('R', &row.to_string()).replace('C', &col.to_string());
        text.replace('\0', "Row").replace('\u{1}', "Col")
    };
    let mut written = moves.iter().map(spell).collect_vec();
    let has_slip = random.random_ratio(1, 4);
    if has_slip {
        written.insert(random.random_range(..=written.len()), pick(random, &SLIPS).into());
    }
    let numbered = |(text, number): (&String, usize)| {
        item.replace('N', &number.to_string()).replace('M', text)
    };
    let items = written.iter().zip(1..).map(numbered).collect_vec();
    let (line, lines) =
        (items.join(pick(random, &[", ", " ", "; ", " -> ", " and "])), items.join("\n"));
    let reasoning = (0..random.random_range(0..3)).map(|_| pick(random, &REASONING)).join("\n");
    let (text, is_clear) = match random.random_range(0..8) {
        0 => (line, true),
        1 => (format!("Here are the presses:\n\n```\n{lines}\n```\nGood luck!"), true),
        2 => (format!("Do not press {line}; it is unsolvable."), false),
        _ => {
            let ending = pick(random, &ENDINGS);
            let (before, after) = ending.rsplit_once('L').or(ending.rsplit_once('A')).unwrap();
            (
                format!(
                    "{reasoning}\n{before}{}{after}",
                    if ending.contains('L') { lines } else { line }
                ),
                true,
            )
        }
    };
    (text, (is_clear && !has_slip).then_some(moves))
}

#[test]
fn an_answer_is_read_as_it_was_meant_or_is_unreadable() {
    let (mut random, mut solver, mut wrong) = (random(1), Solver::default(), Vec::new());
    solver.options.engine = Engine::Algebra;
    for _ in 0..cases(80_000) {
        let side = pick(&mut random, &[3, 5, 7, 12]);
        let (text, meant) = any_answer(&mut random, side);
        let verdict = solver.check(&Puzzle::all_lit(side, side).unwrap(), Attempt::Text(&text));
        let found = verdict.map(|verdict| verdict.moves().collect_vec());
        if found.as_ref().ok() != meant.as_ref() {
            wrong.push(format!("{text:?}: {:?}", found.map_err(|error| error.to_string())));
        }
    }
    wrong.sort_by_key(String::len);
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), wrong.iter().take(25).join("\n"));
}
