//! The cube, as its net: the top face; then left, front, right and back; then the bottom.
//!
//! In space, x runs right, y down and z towards the viewer, in half cells from the cube's centre.

use crate::puzzle::Size;

type Point = [i64; 3];

struct Face {
    /// The face's place in the net, counted in faces.
    row: usize,
    col: usize,
    /// The directions out of the face, and rightwards and downwards on it as the net shows it.
    out: Point,
    right: Point,
    down: Point,
}

const FACES: [Face; 6] = [
    Face { row: 0, col: 1, out: [0, -1, 0], right: [1, 0, 0], down: [0, 0, 1] },
    Face { row: 1, col: 0, out: [-1, 0, 0], right: [0, 0, 1], down: [0, 1, 0] },
    Face { row: 1, col: 1, out: [0, 0, 1], right: [1, 0, 0], down: [0, 1, 0] },
    Face { row: 1, col: 2, out: [1, 0, 0], right: [0, 0, -1], down: [0, 1, 0] },
    Face { row: 1, col: 3, out: [0, 0, -1], right: [-1, 0, 0], down: [0, 1, 0] },
    Face { row: 2, col: 1, out: [0, 1, 0], right: [1, 0, 0], down: [0, 0, -1] },
];

fn dot(a: Point, b: Point) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cube {
    pub side: usize,
}

impl Cube {
    /// The cube whose net has this size.
    pub fn of(size: Size) -> Option<Self> {
        Some(Self { side: size.rows / 3 }).filter(|cube| cube.size() == size)
    }

    pub fn size(self) -> Size {
        Size { rows: 3 * self.side, cols: 4 * self.side }
    }

    fn face(self, cell: usize) -> Option<&'static Face> {
        let (row, col) = (cell / (4 * self.side) / self.side, cell % (4 * self.side) / self.side);
        FACES.iter().find(|face| (face.row, face.col) == (row, col))
    }

    /// Where a cell's centre is; `None` outside the cross.
    pub fn point(self, cell: usize) -> Option<Point> {
        let (face, side) = (self.face(cell)?, self.side as i64);
        let from_middle = |at: usize| 2 * (at % self.side) as i64 + 1 - side;
        let (down, right) = (from_middle(cell / (4 * self.side)), from_middle(cell));
        Some(std::array::from_fn(|axis| {
            side * face.out[axis] + right * face.right[axis] + down * face.down[axis]
        }))
    }

    fn cell(self, point: Point) -> Option<usize> {
        let side = self.side as i64;
        let face = FACES.iter().find(|face| dot(point, face.out) == side)?;
        let along = |direction: Point| ((dot(point, direction) + side) / 2) as usize;
        Some(
            (face.row * self.side + along(face.down)) * 4 * self.side
                + face.col * self.side
                + along(face.right),
        )
    }

    /// Appends the cell and its four neighbours.
    pub fn reach(self, cell: usize, reached: &mut Vec<usize>) {
        let Some((face, point)) = self.face(cell).zip(self.point(cell)) else { return };
        reached.push(cell);
        for (direction, sign) in itertools::iproduct!([face.right, face.down], [1, -1]) {
            // At a fold, the step is half a cell on, and half a cell down the next face.
            let is_at_fold = sign * dot(point, direction) == self.side as i64 - 1;
            let (on, down) = if is_at_fold { (1, 1) } else { (2, 0) };
            reached.extend(self.cell(std::array::from_fn(|axis| {
                point[axis] + on * sign * direction[axis] - down * face.out[axis]
            })));
        }
    }
}
