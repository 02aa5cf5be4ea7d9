//! The ways to hold a piece over a cell.

use std::sync::Arc;

use super::{Lattice, Space, is_dark};
use crate::grid::{Cell, Grid};
use crate::tiles::Instance;
use crate::tiles::shape::Shape;

/// Rows down and columns across in a board's grid.
type Offset = (i64, i64);

/// One orientation of a piece, held by one of its cells.
pub(in crate::tiles) struct Stance {
    pub kind: usize,
    /// The orientation's cells in reading order, which all its stances share, and the one that is held.
    cells: Arc<[Offset]>,
    held: Offset,
    footing: Footing,
}

/// The cells over which a stance keeps its shape.
#[derive(Clone, Copy)]
enum Footing {
    Any,
    Triangles {
        point_up: bool,
    },
    /// Those with this many rows of their own layer above them and below.
    WithinLayer {
        layer_rows: usize,
        above: usize,
        below: usize,
    },
}

impl Stance {
    /// Every stance. Those of one orientation come together, in the reading order of the held cell.
    pub fn all(instance: &Instance) -> Vec<Self> {
        let mut stances = Vec::new();
        for (kind, shape) in instance.pieces.shapes() {
            let is_too_deep = instance.board.space.layer_rows().is_some_and(|rows| shape.rows > rows);
            if instance.pieces.kinds[kind].copies.max != Some(0) && !is_too_deep {
                stances.extend(Self::of_shape(kind, shape, instance.board.space));
            }
        }
        stances
    }

    fn of_shape(kind: usize, shape: &Shape, space: Space) -> impl Iterator<Item = Self> {
        let layer_rows = space.layer_rows().unwrap_or(0);
        let offset = move |[row, col, layer]: [i64; 3]| (layer * layer_rows as i64 + row, col);
        let cells: Arc<[Offset]> = shape.spots().map(offset).collect();
        shape.spots().map(move |spot| {
            let above = spot[0] as usize;
            let footing = match space.lattice {
                Lattice::Square | Lattice::Hex => Footing::Any,
                Lattice::Triangle => Footing::Triangles { point_up: is_dark(spot) },
                Lattice::Cube => Footing::WithinLayer { layer_rows, above, below: shape.rows - 1 - above },
            };
            Self { kind, cells: cells.clone(), held: offset(spot), footing }
        })
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// From the held cell to each cell, in reading order.
    pub fn offsets(&self) -> impl Iterator<Item = Offset> {
        self.cells.iter().map(|&(down, across)| (down - self.held.0, across - self.held.1))
    }

    pub fn is_held_by_first(&self) -> bool {
        self.held == self.cells[0]
    }

    pub fn can_stand_on(&self, held: Cell) -> bool {
        match self.footing {
            Footing::Any => true,
            Footing::Triangles { point_up } => (held.row() + held.col()).is_multiple_of(2) == point_up,
            Footing::WithinLayer { layer_rows, above, below } => {
                (above..layer_rows - below).contains(&(held.row() % layer_rows))
            }
        }
    }

    pub fn fits<T: Copy>(&self, grid: &Grid<T>, held: Cell, is_open: impl Fn(T) -> bool) -> bool {
        self.can_stand_on(held)
            && self.offsets().all(|offset| grid.shifted(held, offset).is_some_and(|cell| is_open(grid[cell])))
    }

    pub fn cells<T: Copy>(&self, grid: &Grid<T>, held: Cell) -> impl Iterator<Item = Cell> {
        self.offsets().filter_map(move |offset| grid.shifted(held, offset))
    }
}
