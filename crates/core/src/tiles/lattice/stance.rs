//! The ways to hold a piece over a cell.

use std::sync::Arc;

use super::points_up;
use crate::grid::{Cell, Grid};
use crate::tiles::colours::{Colour, ColourConstraints};
use crate::tiles::label::label;
use crate::tiles::shape::Shape;
use crate::tiles::{Board, Instance};

/// Rows down and columns across in a board's grid.
type Offset = (i64, i64);

/// One orientation of a piece, held by one of its cells.
pub(in crate::tiles) struct Stance {
    pub kind: usize,
    pub label: u32,
    /// The orientation's cells in reading order, which all its stances share, and the one that is held.
    cells: Arc<[Offset]>,
    held: Offset,
    footing: Footing,
    /// The colour of each of its cells, if that can keep it off some of the board's.
    colours: Option<(Arc<[Colour]>, Arc<ColourConstraints>)>,
}

/// The cells over which a stance keeps its shape.
#[derive(Clone, Copy)]
struct Footing {
    /// On triangles, whether the held one points up.
    points_up: Option<bool>,
    /// In a solid: the rows of a layer, and how many of them must lie above the held cell and below it.
    within_layer: Option<[usize; 3]>,
}

impl Stance {
    /// Every stance. Those of one orientation come together, in the reading order of the held cell.
    pub fn all(instance: &Instance) -> Vec<Self> {
        let mut stances = Vec::new();
        for (kind, piece) in instance.pieces.iter().enumerate().filter(|(_, piece)| piece.copies.max != Some(0)) {
            for (orientation, shape) in piece.orientations.iter().enumerate() {
                let is_too_deep = instance.board.space.layer_rows().is_some_and(|rows| shape.rows > rows);
                if !is_too_deep {
                    let label = label(kind, piece.is_coloured().then_some(orientation));
                    stances.extend(Self::of_shape(kind, label, shape, &instance.board));
                }
            }
        }
        stances
    }

    fn of_shape(kind: usize, label: u32, shape: &Shape, board: &Board) -> impl Iterator<Item = Self> {
        let space = board.space;
        let constraints = board.colours.clone().filter(|_| !shape.colours.is_empty());
        let colours = constraints.map(|constraints| (Arc::from(&shape.colours[..]), constraints));
        let layer_rows = space.layer_rows().unwrap_or(0);
        let offset = move |[row, col, layer]: [i64; 3]| (layer * layer_rows as i64 + row, col);
        let cells: Arc<[Offset]> = shape.spots().map(offset).collect();
        shape.spots().map(move |spot| {
            let above = spot[0] as usize;
            let footing = Footing {
                points_up: space.lattice.has_triangles().then(|| points_up(spot)),
                within_layer: space.layer_rows().map(|layer_rows| [layer_rows, above, shape.rows - 1 - above]),
            };
            Self { kind, label, cells: cells.clone(), held: offset(spot), footing, colours: colours.clone() }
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
        let mut row = held.row();
        if let Some([layer_rows, above, below]) = self.footing.within_layer {
            row %= layer_rows;
            if !(above..layer_rows - below).contains(&row) {
                return false;
            }
        }
        self.footing.points_up.is_none_or(|points_up| (row + held.col()).is_multiple_of(2) == points_up)
    }

    pub fn fits<T: Copy>(&self, grid: &Grid<T>, held: Cell, is_open: impl Fn(T) -> bool) -> bool {
        self.can_stand_on(held)
            && self.offsets().all(|offset| grid.shifted(held, offset).is_some_and(|cell| is_open(grid[cell])))
            && self.colours.as_ref().is_none_or(|(own, constraints)| constraints.allow(own, self.cells(grid, held)))
    }

    pub fn cells<T: Copy>(&self, grid: &Grid<T>, held: Cell) -> impl Iterator<Item = Cell> {
        self.offsets().filter_map(move |offset| grid.shifted(held, offset))
    }
}
