//! The orders in which solvers take a board's cells.

use crate::grid::Cell;
use crate::tiles::{Pieces, Puzzle};

/// Whether a sweep along the rows has a narrower frontier than one along the columns, and the fuller line's cells.
pub(in crate::tiles) fn narrow_way(cells: &[Cell], pieces: &Pieces) -> (bool, usize) {
    let fullest = |line: fn(Cell) -> usize| {
        let first = cells.iter().map(|&cell| line(cell)).min().unwrap_or(0);
        let mut counts = Vec::new();
        for index in cells.iter().map(|&cell| line(cell) - first) {
            counts.resize(counts.len().max(index + 1), 0);
            counts[index] += 1;
        }
        counts.into_iter().max().unwrap_or(0)
    };
    let row = fullest(Cell::row);
    let col = fullest(Cell::col);
    let (down, across) = pieces.reach();
    if row * (down - 1) <= col * (across - 1) { (true, row) } else { (false, col) }
}

impl Puzzle {
    /// The free cells, region by region, each the narrow way; and the most cells in a line of that order.
    pub(in crate::tiles) fn sweep_order(&self) -> (Vec<Cell>, usize) {
        let mut order = Vec::new();
        let mut width = 0;
        for mut region in self.regions() {
            let (by_rows, line) = narrow_way(&region, &self.pieces);
            region.sort_unstable_by_key(|&cell| if by_rows { cell } else { cell.transposed() });
            order.append(&mut region);
            width = width.max(line);
        }
        (order, width)
    }

    /// The free cells, each region from its far side in to its first cell. What is left is then always connected.
    pub(in crate::tiles) fn shrinking_order(&self) -> Vec<Cell> {
        self.board.free.clone().into_regions().flat_map(|region| region.into_iter().rev()).collect()
    }
}
