//! Boards of a regular figure.

use super::lattice::Space;
use super::{Board, Lattice};
use crate::grid::Grid;
use crate::run::InputError;

impl Board {
    fn flat(
        lattice: Lattice,
        rows: usize,
        cols: usize,
        is_free: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, InputError> {
        let free = Grid::checked(rows, cols, |cell| is_free(cell.row(), cell.col()))?;
        Ok(Self::new(free, Space::new(lattice, rows)))
    }

    /// It has no cells, which one blocked cell stands for.
    pub(crate) fn empty(lattice: Lattice) -> Self {
        Self::new(Grid::filled(1, 1, false), Space::new(lattice, 1))
    }

    /// A rectangle where the lattice has them. Triangles are counted in pairs, as rhombuses.
    pub(crate) fn parallelogram(lattice: Lattice, rows: usize, cols: usize) -> Result<Self, InputError> {
        if lattice != Lattice::Triangle || cols == 0 {
            return crate::grid::check_size(rows, cols)
                .map(|()| Self::new(Grid::filled(rows, cols, true), Space::new(lattice, rows)));
        }
        let length = cols.saturating_mul(2);
        Self::flat(lattice, rows, length.saturating_add(rows), |row, col| row < col && col <= row + length)
    }

    /// The Aztec diamond, whose rows have 2, 4 and so on up to twice its `order` of squares, and then fewer again.
    pub(crate) fn aztec(order: usize) -> Result<Self, InputError> {
        let span = order.saturating_mul(2);
        Self::flat(Lattice::Square, span, span, |row, col| {
            (2 * row + 1).abs_diff(span) + (2 * col + 1).abs_diff(span) <= span
        })
    }

    /// With `side` cells along each side, and a corner at the top.
    pub(crate) fn triangle(lattice: Lattice, side: usize) -> Result<Self, InputError> {
        if lattice == Lattice::Hex {
            return Self::flat(lattice, side, side, |row, col| row + col + 1 >= side);
        }
        // The top cell must point up, so its column is even.
        let top = side / 2 * 2;
        Self::flat(lattice, side, top.saturating_add(side), |row, col| col.abs_diff(top) <= row)
    }

    /// With `side` cells along each side.
    pub(crate) fn hexagon(lattice: Lattice, side: usize) -> Result<Self, InputError> {
        let span = side.saturating_mul(2);
        if lattice == Lattice::Hex {
            let across = span.saturating_sub(1);
            return Self::flat(lattice, across, across, |row, col| (row + col + 2).abs_diff(span) < side);
        }
        let middle = (side / 2 * 2).saturating_add(side);
        let reach = |row: usize| side + row.min(span - 1 - row);
        Self::flat(lattice, span, middle.saturating_add(span), |row, col| col.abs_diff(middle) <= reach(row))
    }
}
