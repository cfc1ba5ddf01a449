//! Games in which the order of presses matters, against a breadth-first search of every position.

use std::collections::VecDeque;

use itertools::{Itertools, iproduct};
use lightsout::{Goal, Only, Options, Puzzle, Rules, Solver, Status};

use crate::model::STRIDE;
use crate::run::{Scratch, given_enough_time, run};

const UNREACHED: u8 = u8::MAX;

/// A square board, with bit `side * row + col` for each light.
struct Model {
    side: usize,
    changes: Vec<usize>,
    /// What each turn must find: 1 for lit.
    turns: Vec<usize>,
    /// The fewest presses, by turn and then position.
    distances: Vec<Vec<u8>>,
}

impl Model {
    fn new(side: usize, mask: &str, only: &str, goals: &[usize], broken: Option<usize>) -> Self {
        let change = |button: usize| {
            let marked = mask.replace('/', "").match_indices('1').map(|(at, _)| at).collect_vec();
            let places = marked.iter().map(|at| (button / side + at / 3, button % side + at % 3));
            let places =
                places.filter(|(row, col)| (1..=side).contains(row) && (1..=side).contains(col));
            places.map(|(row, col)| 1 << (side * (row - 1) + col - 1)).sum::<usize>()
        };
        let changes = (0..side * side)
            .map(|at| if Some(at) == broken { 0 } else { change(at) })
            .collect_vec();
        let turns = only.split(',').map(|state| usize::from(state == "lit")).collect_vec();
        let mut distances = vec![vec![UNREACHED; 1 << (side * side)]; turns.len()];
        let mut queue: VecDeque<_> = iproduct!(0..turns.len(), goals.iter().copied()).collect();
        queue.iter().for_each(|&(turn, goal)| distances[turn][goal] = 0);
        while let Some((turn, position)) = queue.pop_front() {
            let earlier = (turn + 1) % turns.len();
            for (button, change) in changes.iter().enumerate().filter(|(at, _)| Some(*at) != broken)
            {
                let before = position ^ change;
                if before >> button & 1 == turns[earlier] && distances[earlier][before] == UNREACHED
                {
                    distances[earlier][before] = distances[turn][position] + 1;
                    queue.push_back((earlier, before));
                }
            }
        }
        Self { side, changes, turns, distances }
    }

    /// The first of the shortest lists of moves.
    fn moves(&self, mut position: usize) -> Option<Vec<(usize, usize)>> {
        let length = Some(self.distances[0][position]).filter(|&length| length != UNREACHED)?;
        let step = |(index, left): (usize, u8)| {
            let (turn, next) = (index % self.turns.len(), (index + 1) % self.turns.len());
            let leads_on = |&button: &usize| {
                self.changes[button] != 0
                    && position >> button & 1 == self.turns[turn]
                    && self.distances[next][position ^ self.changes[button]] == left
            };
            let button = (0..self.changes.len()).find(leads_on).unwrap();
            position ^= self.changes[button];
            (button / self.side + 1, button % self.side + 1)
        };
        Some((0..length).rev().enumerate().map(step).collect())
    }

    fn check(&self, rules: &Rules, positions: impl Iterator<Item = usize>) {
        let mut solver = Solver::new(Options::default());
        for position in positions {
            let cells = (0..self.changes.len()).map(|at| (position >> at & 1) as u8).collect_vec();
            let puzzle = Puzzle::from_cells(rules, &cells.chunks(self.side).collect_vec()).unwrap();
            let answer = solver.solve(&puzzle).unwrap();
            let moves = (answer.status() != Status::Unsolvable).then(|| answer.moves().collect());
            assert_eq!(moves, self.moves(position), "{rules:?}\n{puzzle}");
        }
    }
}

const MASKS: [&str; 4] = ["010/111/010", "101/010/101", "000/011/010", "010/101/010"];
const MODES: [&str; 4] = ["lit", "dark", "lit,dark", "dark,lit"];

fn rules(mask: &str, only: &str) -> Rules {
    Rules::default().with_pattern(mask).unwrap().with_only(only.parse().unwrap())
}

#[test]
fn every_3x3_board_gets_the_first_shortest_sequence() {
    let picture = Goal::Board("WBB/BWW/BBB".parse().unwrap());
    let goals =
        [(Goal::Off, &[0][..]), (Goal::On, &[511]), (Goal::Same, &[0, 511]), (picture, &[49])];
    for (mask, only, (goal, won)) in iproduct!(MASKS, MODES, &goals) {
        let rules = rules(mask, only).with_goal(goal.clone());
        Model::new(3, mask, only, won, None).check(&rules, 0..512);
        Model::new(3, mask, only, won, Some(1)).check(&rules.with_broken_button(1, 2), 0..512);
    }
}

#[test]
fn every_4x4_board_does_too() {
    for (mask, only) in iproduct!(&MASKS[..3], ["lit", "lit,dark", "dark,lit"]) {
        let model = Model::new(4, mask, only, &[0], None);
        // Without symmetry, a proof that nothing wins visits every position.
        let is_quick = |&at: &usize| *mask != MASKS[2] || at % 31 == 0;
        model.check(&rules(mask, only), (0..1 << 16).step_by(STRIDE).filter(is_quick));
    }
}

#[test]
#[cfg_attr(not(feature = "peer-tests"), ignore = "it visits 2^25 boards, so only CI runs it")]
fn no_5x5_board_takes_more_than_20_lit_presses() {
    let model = Model::new(5, MASKS[0], "lit", &[0], None);
    let distances = &model.distances[0];
    assert_eq!(distances.iter().filter(|&&length| length != UNREACHED).max(), Some(&20));
    let is_sample = |&at: &usize| (19..=20).contains(&distances[at]) || at % 20_011 == 0;
    model.check(&rules(MASKS[0], "lit"), (0..1 << 25).filter(is_sample));
}

#[test]
fn the_order_costs_presses_and_check_follows_it() {
    let scratch = Scratch::new();
    for (board, ordered, free) in [
        ("00000/00000/00000/00000/10001", 17, 11),
        ("11111/11111/11111/11111/11111", 15, 15),
        ("001011/110010/110110/010000/101001/101001", 19, 17),
        ("101001/011011/110101/101101/001110/101100", 22, 16),
    ] {
        assert_eq!(run("--format json", board).json()["presses"], free);
        let file = scratch.write("board", board);
        for format in ["text", "json", "steps"] {
            let moves = run(&format!("--only lit --format {format}"), board).expect(0);
            let verdict = run(&format!("check {file} - --only lit --minimal --format json"), moves);
            assert_eq!((verdict.code, &verdict.json()["presses"]), (0, &ordered.into()));
        }
        let picture = run("--only lit --format svg", board).expect(0);
        assert!(picture.contains(&format!("{ordered}</text>")) && picture.contains("in the order"));
    }
    let check = |moves| run("check boards/example.txt - --only lit", moves);
    assert!(check("5,1 4,1 1,1").expect(1).contains("Move 3 is not allowed: 1,1 is dark"));
    check("00000\n00000\n00000\n00000\n10000").refused(&["order"]);
}

#[test]
fn hints_win_in_a_game_of_turns_on_other_shapes() {
    for shape in ["--shape hex --size 3", "--shape cube --size 2", "--like boards/ring.txt"] {
        let level = run(
            &format!("generate {shape} --only dark,lit --presses 6 --seed 1 --format json"),
            "",
        );
        let mut puzzle: Puzzle = level.expect(0).parse().unwrap();
        for left in (0..6).rev() {
            assert_eq!(
                puzzle.only(),
                Some([Only::LitThenDark, Only::DarkThenLit][left as usize % 2])
            );
            let hint = Solver::default().hint(&puzzle).unwrap();
            let lightsout::Hint::Press { row, col, remaining, .. } = hint else {
                panic!("{hint:?}")
            };
            assert_eq!(remaining, left);
            puzzle.press(row, col).unwrap();
        }
        assert!(puzzle.is_won());
    }
}

#[test]
fn levels_have_their_par_and_impossible_ones_are_refused() {
    for (size, only) in iproduct!([3, 6], ["lit", "lit,dark"]) {
        let generate =
            format!("generate --size {size} --only {only} --count 5 --seed 1 --with-rules");
        let pack = run(&format!("{generate} --presses 7"), "").expect(0);
        assert_eq!(run("--batch --format count", pack).expect(0), "7\n".repeat(5));
        run("--batch", run(&generate, "").expect(0)).expect(0);
    }
    run("generate --size 3 --only lit --presses 30", "").refused(&["impossible"]);
    run("generate --size 6 --only dark", "").refused(&["impossible"]);
}

#[test]
fn no_solution_says_what_stands_in_the_way() {
    let says = |only: &str, board| run(&format!("--only {only}"), board).expect(1);
    assert!(says("lit", "WB").contains("even in the free game"));
    assert!(says("dark,lit", "WW/WB").contains("--only lit,dark has one"));
    assert!(says("lit,dark", "WB/BW").contains("--only dark,lit has none"));
    let answer = run("--only dark --format json", "WW/WB").json();
    assert_eq!([&answer["free_game_solvable"], &answer["other_start_solvable"]], [true, true]);
}

#[test]
fn what_cannot_follow_the_order_says_so() {
    for command in [
        "- --engine sat",
        "- --all",
        "- --proof out",
        "encode - --to cnf",
        "compare -",
        "analyze --size 3",
    ] {
        run(&format!("{command} --only lit"), "WW/WB").refused(&["any order", "leave out --only"]);
    }
    run("--only lit --format grid", "WW").refused(&["order"]);
    run("--only lit --states 3", "12").refused(&["two states"]);
    run("boards/levers.toml --only lit", "").refused(&["one button for each light"]);
    run("--only lit --all-lit 9", "").refused(&["64 lights"]);
    run("--only on", "WW").refused(&["lit,dark"]);
}

#[test]
fn a_stopped_search_gives_a_legal_sequence_and_bounds() {
    // Without symmetry there is no parity to prune by, and this board is hopeless.
    let (scratch, rules) = (Scratch::new(), "--only lit --pattern 110/011/010");
    let board = run("generate --size 8 --seed 2 --pattern 110/011/010", "").expect(0);
    let board = scratch.write("board", board);
    let answer = given_enough_time(|seconds| {
        let outcome = run(&format!("{board} {rules} --time-limit {seconds} --format json"), "");
        Some(outcome).filter(|outcome| outcome.json()["presses"].is_u64())
    });
    assert!(answer.json()["lower_bound"].as_u64() < answer.json()["presses"].as_u64());
    let verdict =
        run(&format!("check {board} - {rules} --time-limit 0.01 --format json"), answer.expect(3));
    assert_eq!(verdict.json()["wins"], true);
}
