//! The ways to hold a piece over a cell.

use crate::grid::{Cell, Grid};
use crate::tiles::Pieces;

/// One orientation of a piece, held by one of its cells.
pub(in crate::tiles) struct Stance {
    pub kind: usize,
    /// From the held cell to each cell, in reading order.
    pub offsets: Vec<(i64, i64)>,
}

impl Stance {
    /// Every stance. Those of one orientation come together, in the reading order of the held cell.
    pub fn all(pieces: &Pieces) -> Vec<Self> {
        let usable = pieces.shapes().filter(|&(kind, _)| pieces.kinds[kind].copies.max != Some(0));
        let stances = usable.flat_map(|(kind, shape)| {
            shape
                .cells
                .iter()
                .map(move |held| Self { kind, offsets: shape.cells.iter().map(|&cell| held.offset_to(cell)).collect() })
        });
        stances.collect()
    }

    pub fn is_held_by_first(&self) -> bool {
        self.offsets[0] == (0, 0)
    }

    pub fn fits<T: Copy>(&self, grid: &Grid<T>, held: Cell, is_open: impl Fn(T) -> bool) -> bool {
        self.offsets.iter().all(|&offset| grid.shifted(held, offset).is_some_and(|cell| is_open(grid[cell])))
    }

    pub fn cells<T: Copy>(&self, grid: &Grid<T>, held: Cell) -> impl Iterator<Item = Cell> {
        self.offsets.iter().filter_map(move |&offset| grid.shifted(held, offset))
    }
}
