//! Shapes, and the moves that turn them.

use std::collections::BTreeSet;

use super::colours::{Colour, NEUTRAL};
use super::lattice::{Lattice, Motion, Space, Spot, minus, plus, twisted};
use crate::grid::{Cell, Symmetry};

/// What may be done to a piece before it is laid. A solid turns in space, and is never mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Moves {
    /// Pieces turn and flip.
    #[default]
    All,
    /// Pieces turn, but stay face up.
    Rotate,
    /// Pieces stay as they are drawn.
    None,
}

impl Moves {
    fn motions(self, lattice: Lattice) -> impl Iterator<Item = Motion> {
        Motion::all(lattice).iter().copied().filter(move |&motion| match self {
            Self::All if !lattice.is_solid() => true,
            Self::All | Self::Rotate => motion.is_turn(),
            Self::None => motion == Motion::IDENTITY,
        })
    }
}

/// One or more cells in reading order, pushed as far toward the first row, column and layer as the lattice allows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape {
    /// A solid's layers lie one below the other, each of `rows` rows.
    pub cells: Vec<Cell>,
    pub rows: usize,
    pub cols: usize,
    pub layers: usize,
    /// The colour of each cell, as in BurrTools. It is empty if all are neutral.
    pub colours: Vec<Colour>,
    lattice: Lattice,
}

impl Shape {
    pub fn new(lattice: Lattice, spots: impl IntoIterator<Item = Spot>) -> Option<Self> {
        Self::coloured(lattice, spots.into_iter().map(|spot| (spot, NEUTRAL)))
    }

    pub fn coloured(lattice: Lattice, spots: impl IntoIterator<Item = (Spot, Colour)>) -> Option<Self> {
        let spots: Vec<(Spot, Colour)> = spots.into_iter().collect();
        let mut low = spots.first()?.0;
        let mut high = low;
        for (spot, _) in &spots {
            low = [0, 1, 2].map(|axis| low[axis].min(spot[axis]));
            high = [0, 1, 2].map(|axis| high[axis].max(spot[axis]));
        }
        if !lattice.allows_shift(low) {
            low[1] -= 1;
        }
        let [rows, cols, layers] = minus(high, low).map(|span| (span as usize).saturating_add(1));
        let mut cells = Vec::new();
        for (spot, colour) in spots {
            let [row, col, layer] = minus(spot, low).map(|offset| offset as usize);
            cells.push((Cell::new(layer.saturating_mul(rows).saturating_add(row), col), colour));
        }
        cells.sort_unstable();
        cells.dedup();
        let (cells, mut colours): (Vec<Cell>, Vec<Colour>) = cells.into_iter().unzip();
        if colours.iter().all(|&colour| colour == NEUTRAL) {
            colours = Vec::new();
        }
        Some(Self { cells, rows, cols, layers, colours, lattice })
    }

    /// The same with every cell neutral.
    pub fn uncoloured(&self) -> Self {
        Self { colours: Vec::new(), ..self.clone() }
    }

    /// With each cell, and its colour, at a new spot.
    fn with_spots(&self, spots: impl IntoIterator<Item = Spot>) -> Self {
        let colours = self.colours.iter().copied().chain(std::iter::repeat(NEUTRAL));
        Self::coloured(self.lattice, spots.into_iter().zip(colours)).expect("a shape has a cell")
    }

    /// The shape of some `cells` of a board.
    pub fn of_cells(space: Space, cells: &[Cell]) -> Option<Self> {
        Self::new(space.lattice, cells.iter().map(|&cell| space.spot(cell)))
    }

    pub fn space(&self) -> Space {
        Space::new(self.lattice, self.rows)
    }

    pub fn spots(&self) -> impl ExactSizeIterator<Item = Spot> + Clone {
        let space = self.space();
        self.cells.iter().map(move |&cell| space.spot(cell))
    }

    /// With `/` between rows and `|` between layers.
    pub fn drawing(&self) -> String {
        let mut drawing = String::new();
        for row in 0..self.rows * self.layers {
            if row > 0 {
                drawing.push(if row.is_multiple_of(self.rows) { '|' } else { '/' });
            }
            for col in 0..self.cols {
                drawing.push(if self.cells.binary_search(&Cell::new(row, col)).is_ok() { 'X' } else { '.' });
            }
        }
        drawing
    }

    pub(super) fn moved(&self, motion: Motion) -> Self {
        self.with_spots(self.spots().map(|spot| self.lattice.moved(spot, motion)))
    }

    /// For a shape of squares.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let cells: Vec<Cell> = self.cells.iter().map(|&cell| symmetry.apply(cell, self.rows, self.cols)).collect();
        Self::of_cells(self.space(), &cells).expect("a shape has a cell")
    }

    /// Distinct and sorted, so that two shapes are the same piece exactly when these are equal.
    pub fn orientations(&self, moves: Moves) -> Vec<Self> {
        let mut distinct = BTreeSet::new();
        let mut unturned = vec![self.clone()];
        while let Some(shape) = unturned.pop() {
            if distinct.contains(&shape) {
                continue;
            }
            for motion in moves.motions(self.lattice) {
                let turned = shape.moved(motion);
                if self.lattice == Lattice::Sphere && moves != Moves::None {
                    unturned.extend(turned.twisted());
                }
                distinct.insert(turned);
            }
        }
        distinct.into_iter().collect()
    }

    /// Some pieces of spheres also fit their lattice after a turn that the lattice as a whole does not have.
    fn twisted(&self) -> Option<Self> {
        let origin = self.spots().next()?;
        let spots: Option<Vec<Spot>> = self.spots().map(|spot| twisted(minus(spot, origin))).collect();
        Some(self.with_spots(spots?))
    }

    fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.lattice.steps(spot).iter().map(move |&step| plus(spot, step))
    }

    pub fn is_connected(&self) -> bool {
        let mut unmet: BTreeSet<Spot> = self.spots().collect();
        let mut reached = Vec::from_iter(unmet.pop_first());
        while let Some(spot) = reached.pop() {
            reached.extend(self.neighbours(spot).filter(|neighbour| unmet.remove(neighbour)));
        }
        unmet.is_empty()
    }

    /// Every connected shape of `size` cells, in each of its orientations.
    pub fn all_fixed(lattice: Lattice, size: usize) -> BTreeSet<Self> {
        // Two neighbours are all the kinds of cell that a lattice has.
        let mut shapes: BTreeSet<Self> =
            [0, 1].into_iter().filter_map(|col| Self::new(lattice, [[0, col, 0]])).collect();
        for cells in 2..=size {
            let mut grown = BTreeSet::new();
            for shape in &shapes {
                for added in shape.spots().flat_map(|spot| shape.neighbours(spot)) {
                    grown.extend(
                        Self::new(lattice, shape.spots().chain([added])).filter(|new| new.cells.len() == cells),
                    );
                }
            }
            shapes = grown;
        }
        shapes
    }
}
