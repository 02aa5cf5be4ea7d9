//! Where a lattice's cells lie on a page. The unit is the width of a cell, and a solid is spread out by layers.

use super::canvas::Point;
use super::{Panel, Symbol};
use crate::grid::{Cell, Grid};
use crate::tiles::Lattice;
use crate::tiles::lattice::{Space, points_up};

/// From one row of hexagons or triangles to the next.
const ROW: f32 = 0.866_025_4;

/// From a hexagon's centre to a corner.
const HEX_RADIUS: f32 = 0.577_350_26;

/// The room beside a layer, and above it for its caption.
const LAYER_GAP: Point = [0.7, 1.1];

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    space: Space,
    rows: usize,
    cols: usize,
    /// How many layers lie side by side.
    across: usize,
}

impl Geometry {
    pub fn of(panel: &Panel) -> Self {
        let [rows, cols, layers] = panel.space.size(&panel.cells);
        let for_a_wide_block = (2.0 * (layers * (rows + 1)) as f64 / (cols + 1) as f64).sqrt().ceil() as usize;
        let across = layers.div_ceil(layers.div_ceil(for_a_wide_block));
        Self { space: panel.space, rows, cols, across }
    }

    /// The width and the height of a solid's layer.
    pub fn layer_size(self) -> Point {
        let [rows, cols] = [self.rows as f32, self.cols as f32];
        if self.space.lattice.has_triangles() { [(cols + 1.0) / 2.0, rows * ROW] } else { [cols, rows] }
    }

    fn layer_pitch(self) -> Point {
        let [width, height] = self.layer_size();
        [width + LAYER_GAP[0], height + LAYER_GAP[1]]
    }

    /// The top left of a layer.
    pub fn layer_corner(self, layer: usize) -> Point {
        let [width, height] = self.layer_pitch();
        [(layer % self.across) as f32 * width, (layer / self.across) as f32 * height]
    }

    /// The point of `cell` that is halfway across and halfway down.
    pub fn middle(self, cell: Cell) -> Point {
        let [row, col, layer] = self.space.spot(cell);
        let [left, top] = self.layer_corner(layer as usize);
        let [row, col] = [row as f32, col as f32];
        match self.space.lattice {
            Lattice::Square | Lattice::Cube | Lattice::Sphere => [left + col + 0.5, top + row + 0.5],
            Lattice::Hex => [col + row / 2.0 + 0.5, row * ROW + HEX_RADIUS],
            Lattice::Triangle | Lattice::Prism => [left + col / 2.0 + 0.5, top + (row + 0.5) * ROW],
        }
    }

    /// How wide a cell is through its middle.
    pub fn waist(self) -> f32 {
        if self.space.lattice.has_triangles() { 0.5 } else { 1.0 }
    }

    /// Clockwise. The side that starts at each corner faces the lattice's step of the same number.
    pub fn corners(self, cell: Cell) -> Vec<Point> {
        const HALF: f32 = ROW / 2.0;
        const SHOULDER: f32 = HEX_RADIUS / 2.0;
        let offsets: &[Point] = match self.space.lattice {
            Lattice::Square | Lattice::Cube | Lattice::Sphere => &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
            Lattice::Hex => &[
                [-0.5, -SHOULDER],
                [0.0, -HEX_RADIUS],
                [0.5, -SHOULDER],
                [0.5, SHOULDER],
                [0.0, HEX_RADIUS],
                [-0.5, SHOULDER],
            ],
            _ if points_up(self.space.spot(cell)) => &[[0.0, -HALF], [0.5, HALF], [-0.5, HALF]],
            Lattice::Triangle | Lattice::Prism => &[[-0.5, -HALF], [0.5, -HALF], [0.0, HALF]],
        };
        let [x, y] = self.middle(cell);
        offsets.iter().map(|[across, down]| [x + across, y + down]).collect()
    }

    /// The row, column and layer under a point, which may be off the grid.
    pub fn spot_under(self, [x, y]: Point) -> [i64; 3] {
        let whole = |number: f32| number.floor() as i64;
        let [width, height] = self.layer_pitch();
        let ([x, y], layer) = if self.space.lattice.is_solid() {
            ([x % width, y % height], whole(y / height) * self.across as i64 + whole(x / width))
        } else {
            ([x, y], 0)
        };
        match self.space.lattice {
            Lattice::Square | Lattice::Cube | Lattice::Sphere => [whole(y), whole(x), layer],
            Lattice::Hex => {
                let row = whole((y - HEX_RADIUS) / ROW + 0.5);
                [row, whole(x - row as f32 / 2.0), 0]
            }
            Lattice::Triangle | Lattice::Prism => {
                // Each of the two families of slanting lines that is crossed adds a column.
                let lean = y / ROW / 2.0;
                [whole(y / ROW), whole(x - 0.5 + lean) + whole(x - 0.5 - lean) + 1, layer]
            }
        }
    }

    /// The top left and the bottom right of the cells that are wanted.
    pub fn bounds(self, cells: impl Iterator<Item = Cell>) -> [Point; 2] {
        let [low, high] = bounds(cells.map(|cell| self.middle(cell)));
        let half_height = match self.space.lattice {
            Lattice::Square | Lattice::Cube | Lattice::Sphere => 0.5,
            Lattice::Hex => HEX_RADIUS,
            Lattice::Triangle | Lattice::Prism => ROW / 2.0,
        };
        [[low[0] - 0.5, low[1] - half_height], [high[0] + 0.5, high[1] + half_height]]
    }
}

/// The top left and the bottom right of `points`.
pub(super) fn bounds(mut points: impl Iterator<Item = Point>) -> [Point; 2] {
    let first = points.next().unwrap_or_default();
    points.fold([first; 2], |[low, high], [x, y]| [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]])
}

impl Panel {
    /// The map as it looks, in at most `most` squares across and down. `void` is the style of what is off the board.
    pub(super) fn sampled(&self, most: [usize; 2], void: u8) -> Self {
        let geometry = Geometry::of(self);
        let [low, high] = geometry.bounds(self.cells.find(|(style, _)| style != void));
        let pitch = f32::max((high[0] - low[0]) / most[0] as f32, (high[1] - low[1]) / most[1] as f32);
        let [cols, rows] = [0, 1].map(|axis| (((high[axis] - low[axis]) / pitch) as usize).clamp(1, most[axis]));
        let cells = Grid::from_fn(rows, cols, |square| {
            let point = [low[0] + (square.col() as f32 + 0.5) * pitch, low[1] + (square.row() as f32 + 0.5) * pitch];
            let cell = self.space.cell(&self.cells, geometry.spot_under(point));
            (cell.map_or(void, |cell| self.cells[cell].0), Symbol(b' '))
        });
        Self { caption: self.caption.clone(), ..Self::new(cells) }
    }
}
