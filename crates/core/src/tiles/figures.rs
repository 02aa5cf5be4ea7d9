//! Boards of a regular figure.

use super::lattice::Space;
use super::{Board, Lattice};
use crate::grid::{Grid, check_size};
use crate::run::InputError;

/// A figure whose cells are not made yet, so that its size can be checked at no cost.
pub(crate) struct Outline {
    space: Space,
    rows: usize,
    cols: usize,
    /// Whether it holds the cell at a row and a column. A rectangle holds them all.
    holds: Option<Holds>,
}

type Holds = Box<dyn Fn(usize, usize) -> bool>;

impl Outline {
    fn full(lattice: Lattice, rows: usize, cols: usize) -> Self {
        Self { space: Space::new(lattice, rows), rows, cols, holds: None }
    }

    fn partial(lattice: Lattice, rows: usize, cols: usize, holds: impl Fn(usize, usize) -> bool + 'static) -> Self {
        Self { holds: Some(Box::new(holds)), ..Self::full(lattice, rows, cols) }
    }

    /// It has no cells, which one blocked cell stands for.
    pub fn empty(lattice: Lattice) -> Self {
        Self::partial(lattice, 1, 1, |_, _| false)
    }

    /// A rectangle where the lattice has them. Triangles are counted in pairs, as rhombuses.
    pub fn parallelogram(lattice: Lattice, rows: usize, cols: usize) -> Self {
        if !lattice.has_triangles() || cols == 0 {
            return Self::full(lattice, rows, cols);
        }
        let length = cols.saturating_mul(2);
        Self::partial(lattice, rows, length.saturating_add(rows), move |row, col| row < col && col <= row + length)
    }

    pub fn cuboid(rows: usize, cols: usize, layers: usize) -> Self {
        Self::full(Lattice::Cube, rows, cols).stacked(layers)
    }

    /// So many `layers` of a figure that has one.
    pub fn stacked(self, layers: usize) -> Self {
        let rows = self.rows;
        let holds = self.holds.map(|holds| Box::new(move |row, col| holds(row % rows, col)) as Holds);
        Self { rows: rows.saturating_mul(layers), holds, ..self }
    }

    /// Spheres on a square base, with `side` of them along each edge.
    pub fn pyramid(side: usize) -> Self {
        Self::piled(side, move |row, col, layer| row.max(col) + layer < side)
    }

    /// Spheres, with `side` of them along each edge. Its layers are square grids, so the first and the last are edges.
    pub fn tetrahedron(side: usize) -> Self {
        Self::piled(side, move |row, col, layer| row + layer + 1 >= side && col + layer < side)
    }

    /// The spheres that it `holds`, by row, column and layer, of a block with `side` of each.
    fn piled(side: usize, holds: impl Fn(usize, usize, usize) -> bool + 'static) -> Self {
        let block = Self::full(Lattice::Sphere, side, side).stacked(side);
        Self { holds: Some(Box::new(move |row, col| holds(row % side, col, row / side))), ..block }
    }

    /// The Aztec diamond, whose rows have 2, 4 and so on up to twice its `order` of squares, and then fewer again.
    pub fn aztec(order: usize) -> Self {
        let span = order.saturating_mul(2);
        Self::partial(Lattice::Square, span, span, move |row, col| {
            (2 * row + 1).abs_diff(span) + (2 * col + 1).abs_diff(span) <= span
        })
    }

    /// With `side` cells along each side, and a corner at the top.
    pub fn triangle(lattice: Lattice, side: usize) -> Self {
        if lattice == Lattice::Hex {
            return Self::partial(lattice, side, side, move |row, col| row + col + 1 >= side);
        }
        // The top cell must point up, so its column is even.
        let top = side / 2 * 2;
        Self::partial(lattice, side, top.saturating_add(side), move |row, col| col.abs_diff(top) <= row)
    }

    /// With `side` cells along each side.
    pub fn hexagon(lattice: Lattice, side: usize) -> Self {
        let span = side.saturating_mul(2);
        if lattice == Lattice::Hex {
            let across = span.saturating_sub(1);
            return Self::partial(lattice, across, across, move |row, col| (row + col + 2).abs_diff(span) < side);
        }
        let middle = (side / 2 * 2).saturating_add(side);
        let reach = move |row: usize| side + row.min(span - 1 - row);
        Self::partial(lattice, span, middle.saturating_add(span), move |row, col| col.abs_diff(middle) <= reach(row))
    }

    pub fn check_size(&self) -> Result<(), InputError> {
        check_size(self.rows, self.cols)
    }

    pub fn board(self) -> Result<Board, InputError> {
        self.check_size()?;
        let free = match self.holds {
            Some(holds) => Grid::from_fn(self.rows, self.cols, |cell| holds(cell.row(), cell.col())),
            None => Grid::filled(self.rows, self.cols, true),
        };
        Ok(Board::new(free, self.space))
    }
}
