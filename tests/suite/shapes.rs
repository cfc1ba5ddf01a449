//! Every shape against brute force, on wiring that is derived here from geometry alone.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::model::{Button, Model, random, spell};
use crate::rules::check_against_brute_force;
use crate::run::{Scratch, command, feed, run};

/// The lengths of the rows, and for each cell of the rectangle around them the cells that it reaches.
struct Geometry {
    lengths: Vec<usize>,
    reach: Vec<Option<BTreeSet<usize>>>,
}

impl Geometry {
    /// Cells are neighbours if their centres are at most one cell apart.
    fn from_centres(lengths: Vec<usize>, centres: &[Option<[f64; 3]>]) -> Self {
        let distance =
            |a: [f64; 3], b: [f64; 3]| (0..3).map(|at| (a[at] - b[at]).powi(2)).sum::<f64>();
        let near =
            |a| centres.iter().positions(|b| b.is_some_and(|b| distance(a, b) < 1.01)).collect();
        Self { lengths, reach: centres.iter().map(|centre| centre.map(near)).collect() }
    }

    fn hexagon(lengths: Vec<usize>) -> Self {
        let centre = |(row, place): (usize, usize)| {
            (place < lengths[row])
                .then(|| [place as f64 - lengths[row] as f64 / 2.0, row as f64 * 0.866, 0.0])
        };
        let centres = iproduct!(0..lengths.len(), 0..*lengths.iter().max().unwrap())
            .map(centre)
            .collect_vec();
        Self::from_centres(lengths, &centres)
    }

    /// Each face is the front one, turned about the cube's centre.
    fn cube(side: usize) -> Self {
        let centre = |(row, col): (usize, usize)| {
            let (half, along) = (side as f64 / 2.0, |at: usize| (at % side) as f64 + 0.5);
            let [x, y, z] = [along(col) - half, along(row) - half, half];
            match (row / side, col / side) {
                (0, 1) => Some([x, -z, y]),
                (2, 1) => Some([x, z, -y]),
                (1, face) => Some((0..face + 3).fold([x, y, z], |[x, y, z], _| [z, y, -x])),
                _ => None,
            }
        };
        let centres = iproduct!(0..3 * side, 0..4 * side).map(centre).collect_vec();
        let mut geometry = Self::from_centres(vec![4 * side; 3 * side], &centres);
        // On the smallest cube, the opposite face is near too, through the inside.
        for (reach, centre) in geometry.reach.iter_mut().flatten().zip(centres.iter().flatten()) {
            reach.retain(|&other| centres[other] != Some(centre.map(|along| -along)));
        }
        geometry
    }

    /// A flat grid, sewn edge to edge.
    fn glued(shape: &str, rows: usize, cols: usize) -> Self {
        let flat =
            iproduct!(0..rows, 0..cols).map(|(row, col)| Some([row as f64, col as f64, 0.0]));
        let mut geometry = Self::from_centres(vec![cols; rows], &flat.collect_vec());
        let is_flipped = ["mobius", "klein", "projective"].contains(&shape);
        let sides = (0..rows)
            .map(|row| [row * cols, if is_flipped { rows - row } else { row + 1 } * cols - 1]);
        let ends = (0..cols).filter_map(|col| match shape {
            "torus" | "klein" => Some([col, (rows - 1) * cols + col]),
            "projective" => Some([col, rows * cols - 1 - col]),
            _ => None,
        });
        for (from, to) in sides.chain(ends).flat_map(|[a, b]| [(a, b), (b, a)]) {
            geometry.reach[from].as_mut().unwrap().insert(to);
        }
        geometry
    }

    /// A puzzle with so many of its buttons broken that brute force can try the rest.
    fn model(&self, shape: &str, random: &mut ChaCha8Rng, scratch: &Scratch) -> Model {
        let (states, cols) =
            (*[2, 2, 3, 4].choose(random).unwrap(), self.reach.len() / self.lengths.len());
        let cells = self.reach.iter().positions(Option::is_some).collect_vec();
        let working: BTreeSet<_> =
            cells.sample(random, 2000u32.ilog(states.into()) as usize).copied().collect();
        let place = |cell: usize| [cell / cols + 1, cell % cols + 1];
        let button = |&cell: &usize| Button {
            label: json!(place(cell)),
            lights: self.reach[cell].clone().unwrap(),
            cost: 1,
        };
        let broken = cells.iter().filter(|cell| !working.contains(cell));
        let broken =
            broken.map(|&cell| format!("--forbid {}", place(cell).iter().join(","))).join(" ");
        let lights = self.reach.iter().map(|reach| reach.as_ref().and(Some(0))).collect();
        let buttons = working.iter().map(button).collect();
        let mut model =
            Model { cols, states, lights, buttons, targets: Vec::new(), args: String::new() };
        let file = |name, cells: &[Option<u8>]| {
            let rows = cells
                .chunks(cols)
                .zip(&self.lengths)
                .map(|(row, &length)| spell(&row[..length], cols));
            scratch.write(name, rows.collect::<String>())
        };
        let goal = model
            .pick_goal_and_lights(random)
            .map_or_else(|| file("goal", &model.targets[0]), String::from);
        model.args = format!(
            "--shape {shape} --states {states} --goal {goal} {broken} {}",
            file("board", &model.lights)
        );
        model
    }
}

#[test]
fn every_shape_agrees_with_brute_force_on_both_engines() {
    let (mut random, scratch) = (random(12), Scratch::new());
    for shape in ["cylinder", "mobius", "torus", "klein", "projective", "hex", "cube"] {
        let is_solvable = |_: &usize| {
            let (rows, cols) = (random.random_range(1..=5), random.random_range(1..=5));
            let geometry = match shape {
                "cube" => Geometry::cube(1 + cols % 3),
                "hex" => {
                    let next = |&last: &usize| {
                        Some(if last == 1 || random.random() { last + 1 } else { last - 1 })
                    };
                    Geometry::hexagon(std::iter::successors(Some(cols), next).take(rows).collect())
                }
                _ => Geometry::glued(shape, rows, cols),
            };
            check_against_brute_force(&geometry.model(shape, &mut random, &scratch), "")
        };
        assert!((15..40).contains(&(0..40).filter(is_solvable).count()), "{shape}");
    }
}

/// The fewest presses that change every vertex.
fn least_odd_domination(vertices: usize, edges: &[(usize, usize)]) -> u32 {
    let change = |set: u32| {
        edges.iter().fold(set, |lit, &(a, b)| lit ^ (set >> a & 1) << b ^ (set >> b & 1) << a)
    };
    (0..1 << vertices)
        .filter(|&set| change(set) == (1 << vertices) - 1)
        .map(u32::count_ones)
        .min()
        .unwrap()
}

#[test]
fn a_graph_has_the_same_answer_in_every_format() {
    let mut random = random(13);
    for vertices in (1..=10).cycle().take(30) {
        let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b))).collect_vec();
        let edges = pairs.iter().copied().filter(|_| random.random_ratio(1, 3)).collect_vec();
        let six = |pairs: &[(usize, usize)]| {
            (0..6).fold(0, |byte, at| {
                2 * byte + u8::from(pairs.get(at).is_some_and(|pair| edges.contains(pair)))
            })
        };
        let lines = |form: fn(&(usize, usize)) -> String| edges.iter().map(form).join("");
        let files = [
            (
                "graph6",
                [vertices as u8]
                    .into_iter()
                    .chain(pairs.chunks(6).map(six))
                    .map(|byte| char::from(byte + 63))
                    .collect(),
            ),
            (
                "dimacs",
                format!(
                    "c a graph\np edge {vertices} {}\n{}",
                    edges.len(),
                    lines(|(a, b)| format!("e {} {}\n", a + 1, b + 1))
                ),
            ),
            (
                "edges",
                (0..vertices).map(|lone| format!("v{lone}\n")).join("")
                    + &lines(|(a, b)| format!("v{a} v{b}\n")),
            ),
        ];
        for ((format, text), engine) in iproduct!(&files, ["sat", "algebra"]) {
            let found =
                run(&format!("--from {format} --engine {engine} --format count"), text).expect(0);
            assert_eq!(found, format!("{}\n", least_odd_domination(vertices, &edges)), "{text}");
        }
    }
}

#[cfg(feature = "peer-tests")]
#[test]
fn every_graph_on_seven_vertices_from_nauty() {
    let graphs = feed(std::process::Command::new("nauty-geng").args(["-q", "7"]), "").expect(0);
    let listed = feed(std::process::Command::new("nauty-listg").args(["-q", "-e", "-l0"]), &graphs)
        .expect(0);
    let mut numbers = listed.split_whitespace().map(|number| number.parse::<usize>().unwrap());
    let found = run("--from graph6 --batch --format count", &graphs).expect(0);
    assert_eq!(found.lines().count(), 1044);
    for count in found.lines() {
        let (vertices, edges) = numbers.next_tuple().unwrap();
        let edges = numbers.by_ref().take(2 * edges).tuples().collect_vec();
        assert_eq!(count, least_odd_domination(vertices, &edges).to_string());
    }
}

#[test]
fn every_shape_works_in_every_command() {
    let scratch = Scratch::new();
    for rules in
        ["--shape hex", "--shape cube", "--shape klein --symbols a,b,c", "--shape hex --states 12"]
    {
        let board = scratch.write(
            "board",
            run(&format!("generate --size 2 --presses 2 --seed 1 {rules}"), "").expect(0),
        );
        for format in ["text", "grid", "json", "steps"] {
            let moves = run(&format!("{board} {rules} --format {format}"), "").expect(0);
            let verdict = run(&format!("check {board} - {rules} --format json"), &moves).json();
            assert_eq!(
                (&verdict["minimal"], &verdict["presses"]),
                (&Value::Bool(true), &json!(2)),
                "{moves}"
            );
        }
        assert_eq!(
            run(&format!("compare {board} {rules} --card adder --runs 1 --format json"), "").json()
                ["presses"],
            2
        );
        assert!(run(&format!("encode {board} {rules} --to cnf"), "").expect(0).contains("p cnf"));
        assert_eq!(
            run(&format!("analyze --like {board} {rules}"), "").expect(0),
            run(&format!("analyze --size 2 {rules}"), "").expect(0)
        );
    }
}

#[test]
fn the_first_row_of_a_hexagon_is_never_its_size() {
    let shown = |board| run("show --shape hex --states 4", board).expect(0);
    assert_eq!(shown("2 3\n3 2 2\n1 1\n"), shown("23\n322\n11\n"));
}

#[test]
fn colour_adds_nothing_to_steps_but_colour() {
    let args = "boards/hexagon.txt --format steps";
    let coloured =
        feed(command(args).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), "").expect(0);
    assert!(coloured.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), run(args, "").expect(0));
}

#[test]
fn a_board_that_does_not_fit_its_shape_is_refused() {
    let cases: [(&str, &str, &[&str]); 9] = [
        ("--shape hex", "11\n101\n10101\n", &["line 3", "one fewer"]),
        ("--shape cube", "101\n010\n", &["3n"]),
        ("--shape cube", "11__\n1111\n_1__\n", &["1,1", "_"]),
        ("--shape hex --size 2", "111\n1011\n111\n", &["not the hexagon of side 2"]),
        ("--shape hex --pattern knight", "11\n101\n11\n", &["--pattern"]),
        ("--from graph6", "G?zT\n", &["line 1", "needs 6"]),
        ("--from dimacs", "p edge 3 2\ne 1 2\n", &["line 1", "2 edges"]),
        ("--from dimacs", "p edge 3 1\ne 1 4\n", &["line 2"]),
        ("--from dimacs", "p edge 4000000000 0\n", &["limit"]),
    ];
    for (args, input, words) in cases {
        run(args, input).refused(words);
    }
}
