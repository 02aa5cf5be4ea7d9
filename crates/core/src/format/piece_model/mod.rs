//! Pieces to make: as STL for a printer, and as SVG outlines for a cutter. Lengths are in millimetres.

mod balls;
mod inset;
mod outlines;
mod stl;
#[cfg(test)]
mod tests;

use crate::run::InputError;
use crate::tiles::lattice::Spot;
use crate::tiles::shape::Shape;
use crate::tiles::{Board, Lattice, Moves};

/// The room between one piece and the next.
const SPACING: f64 = 3.0;

/// To the right, to the back, and up.
type Point = [f64; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sizes {
    /// The width of a cell: a square's or a triangle's side, a hexagon from side to side, or a sphere's diameter.
    pub cell: f64,
    /// The play between two pieces. Each gives half of it.
    pub clearance: f64,
}

/// Every piece to make, with each copy on its own.
pub(crate) struct Kit<'a> {
    pub pieces: Vec<&'a Shape>,
    pub tray: Option<&'a Board>,
    pub sizes: Sizes,
}

impl Kit<'_> {
    fn require_at_most(&self, most: usize) -> Result<(), InputError> {
        let cells =
            self.pieces.iter().map(|shape| shape.cells.len()).sum::<usize>().max(self.tray.map_or(0, Board::area));
        if cells > most {
            let cause = format!("a model of {cells} cells is past the limit of {most}");
            return Err(InputError::new(cause, "make one copy of each piece with `tiles pieces`"));
        }
        Ok(())
    }
}

/// A piece where it lies on its board, to be looked at: its triangles, or else the centres of its balls. A cell is 1 wide.
pub(crate) fn in_place(lattice: Lattice, spots: &[Spot]) -> (Vec<stl::Triangle>, Vec<Point>) {
    if lattice != Lattice::Sphere {
        return (stl::slabs(lattice, spots, Sizes { cell: 1.0, clearance: 0.05 }), Vec::new());
    }
    let centre = |&spot: &Spot| lattice.point_of(spot).map(|along| along as f64 / std::f64::consts::SQRT_2);
    (Vec::new(), spots.iter().map(centre).collect())
}

/// `shape`, turned to have the fewest layers, and then the most cells in the bottom one. So it needs the least support.
fn lying_flat(shape: &Shape) -> Shape {
    let rank = |shape: &Shape| (shape.layers, shape.spots().filter(|spot| spot[2] > 0).count());
    let turned = shape.orientations(Moves::Rotate).into_iter().min_by_key(rank);
    turned.filter(|turned| rank(turned) < rank(shape)).unwrap_or_else(|| shape.clone())
}

/// The least and the greatest of `points` on each axis.
fn extent(points: impl Iterator<Item = Point>) -> [Point; 2] {
    let mut low = [f64::INFINITY; 3];
    let mut high = [f64::NEG_INFINITY; 3];
    for point in points {
        for axis in 0..3 {
            low[axis] = low[axis].min(point[axis]);
            high[axis] = high[axis].max(point[axis]);
        }
    }
    [low, high]
}

/// The shift that puts each of some things with these `extents` on the bed, in rows that fill about a square.
fn arranged(extents: &[[Point; 2]]) -> Vec<Point> {
    let room = |[low, high]: &[Point; 2]| [0, 1].map(|axis| high[axis] - low[axis] + SPACING);
    let width = extents.iter().map(room).map(|[across, deep]| across * deep).sum::<f64>().sqrt();
    let mut shifts = Vec::new();
    let mut corner = [0.0, 0.0];
    let mut row_depth: f64 = 0.0;
    for extent @ [low, _] in extents {
        if corner[0] >= width {
            corner = [0.0, corner[1] + std::mem::take(&mut row_depth)];
        }
        shifts.push([corner[0] - low[0], corner[1] - low[1], -low[2]]);
        let [across, deep] = room(extent);
        corner[0] += across;
        row_depth = row_depth.max(deep);
    }
    shifts
}
