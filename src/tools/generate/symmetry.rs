//! The rotations and mirror images of a board that its rules share.
//!
//! Every shape's symmetries are among the 48 ways to permute and negate three axes about its
//! centre. One is kept only if it maps lights, buttons and goal onto themselves, so it
//! keeps pars.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::puzzle::{Digits, Puzzle, Target};

type Point = [i64; 3];

/// The symmetries of a puzzle, each as the image of every cell. The identity is not among them.
#[derive(Default)]
pub(super) struct Symmetries(Vec<Vec<usize>>);

impl Symmetries {
    /// Finds a puzzle's symmetries. Lights that lie on no shape have none.
    pub fn of(puzzle: &Puzzle) -> Self {
        if puzzle.wiring.named_buttons().is_some() {
            return Self::default();
        }
        let cells = centred_cells(puzzle);
        let identity = (0..puzzle.size.cells()).collect_vec();
        let map = |(axes, signs): (Vec<usize>, usize)| {
            let mut images = identity.clone();
            for (point, &cell) in &cells {
                let image: Point = std::array::from_fn(|at| {
                    point[axes[at]] * if signs >> at & 1 == 1 { -1 } else { 1 }
                });
                images[cell] = *cells.get(&image)?;
            }
            Some(images)
        };
        let maps = iproduct!((0..3).permutations(3), 0..8).filter_map(map).unique();
        Self(maps.filter(|images| *images != identity && keeps_rules(puzzle, images)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same board for all the images of one.
    pub fn representative(&self, board: &Digits, states: u8) -> Digits {
        let image = |images: &Vec<usize>| {
            Digits::collect(states, images.iter().map(|&cell| board.get(cell)))
        };
        self.0
            .iter()
            .map(image)
            .fold(board.clone(), |a, b| std::cmp::min_by(a, b, Digits::cmp_moves))
    }
}

/// Each light, by where it is from the lights' centre, scaled to whole numbers.
fn centred_cells(puzzle: &Puzzle) -> FxHashMap<Point, usize> {
    let (wiring, cols) = (&puzzle.wiring, puzzle.size.cols);
    let point = |cell: usize| match (wiring.hex(), wiring.cube()) {
        (Some(hex), _) => Some(hex.point(cell)),
        (_, Some(cube)) => cube.point(cell),
        _ => Some([(cell / cols) as i64, (cell % cols) as i64, 0]),
    };
    let lights = (0..puzzle.size.cells()).filter(|&cell| !wiring.is_hole(cell));
    let points = lights.filter_map(|cell| Some((point(cell)?, cell))).collect_vec();
    let sum: Point = std::array::from_fn(|at| points.iter().map(|(point, _)| point[at]).sum());
    let centred =
        |point: Point| std::array::from_fn(|at| point[at] * points.len() as i64 - sum[at]);
    points.iter().map(|&(point, cell)| (centred(point), cell)).collect()
}

fn keeps_rules(puzzle: &Puzzle, images: &[usize]) -> bool {
    let (wiring, mut reached, mut other) = (&puzzle.wiring, Vec::new(), Vec::new());
    let keeps_button = |button: usize| {
        wiring.reach(puzzle.size, button, &mut reached);
        wiring.reach(puzzle.size, images[button], &mut other);
        wiring.can_press(images[button])
            && reached.len() == other.len()
            && reached
                .iter()
                .map(|&light| images[light])
                .sorted_unstable()
                .eq(other.iter().copied().sorted_unstable())
    };
    let keeps_goal = match &puzzle.target {
        Target::Exactly(goal) => goal.iter().eq(images.iter().map(|&cell| goal.get(cell))),
        _ => true,
    };
    keeps_goal && puzzle.working_buttons().all(keeps_button)
}
