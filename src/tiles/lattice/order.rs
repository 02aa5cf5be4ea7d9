//! The orders in which solvers take a board's cells.

use super::{Lattice, Motion, Space};
use crate::grid::Cell;
use crate::tiles::{Pieces, Puzzle};

/// Whether a sweep along the rows has a narrower frontier than one along the columns, and the fuller line's cells.
pub(in crate::tiles) fn narrow_way(cells: &[Cell], pieces: &Pieces) -> (bool, usize) {
    let row = fullest(cells.iter().map(|cell| cell.row() as i64));
    let col = fullest(cells.iter().map(|cell| cell.col() as i64));
    let (down, across) = pieces.reach();
    if row * (down - 1) <= col * (across - 1) { (true, row) } else { (false, col) }
}

/// How often the commonest of `lines` comes.
fn fullest(lines: impl Iterator<Item = i64> + Clone) -> usize {
    let first = lines.clone().min().unwrap_or(0);
    let mut counts = Vec::new();
    for index in lines.map(|line| (line - first) as usize) {
        counts.resize(counts.len().max(index + 1), 0);
        counts[index] += 1;
    }
    counts.into_iter().max().unwrap_or(0)
}

/// Sorts `cells` as they read once they are turned to have the smallest rows, or in space the smallest slices and then
/// the shortest lines in those. Returns the cells in the fullest row or slice.
fn sort_the_narrow_way(cells: &mut [Cell], space: Space) -> usize {
    let lattice = space.lattice;
    let turned = |cell: Cell, motion: Motion| lattice.moved(space.spot(cell), motion);
    let widths = |motion: Motion| [0, 1].map(|axis| fullest(cells.iter().map(|&cell| turned(cell, motion)[axis])));
    // Any other motion only reverses some axis of one of these.
    let keeps_directions = |motion: &Motion| match lattice {
        Lattice::Cube => motion.apply([1; 3]) == [1; 3],
        _ => motion.is_turn(),
    };
    let motions = Motion::all(lattice).iter().copied().filter(keeps_directions);
    let best = motions.min_by_key(|&motion| widths(motion)).unwrap_or(Motion::IDENTITY);
    let [width, _] = widths(best);
    cells.sort_by_cached_key(|&cell| turned(cell, best));
    width
}

/// The same on a wrapped board. A sweep toward a seam must remember its first line too, which counts as a second one.
fn sort_with_seams(cells: &mut [Cell], space: Space) -> usize {
    let width = |axis: usize| {
        fullest(cells.iter().map(|&cell| space.spot(cell)[axis])) * (1 + usize::from(space.wraps_along(axis)))
    };
    let axis = (0..3).min_by_key(|&axis| width(axis)).unwrap_or_default();
    let least_width = width(axis);
    cells.sort_by_cached_key(|&cell| (space.spot(cell)[axis], cell));
    least_width
}

impl Puzzle {
    /// The free cells, region by region, each the narrow way; and the most cells in a line of that order.
    pub(in crate::tiles) fn sweep_order(&self) -> (Vec<Cell>, usize) {
        let mut order = Vec::new();
        let mut width = 0;
        for mut region in self.regions() {
            let line = if self.is_wrapped() {
                sort_with_seams(&mut region, self.board.space)
            } else if self.board.lattice() == Lattice::Square {
                let (by_rows, line) = narrow_way(&region, &self.pieces);
                region.sort_unstable_by_key(|&cell| if by_rows { cell } else { cell.transposed() });
                line
            } else {
                sort_the_narrow_way(&mut region, self.board.space)
            };
            order.append(&mut region);
            width = width.max(line);
        }
        (order, width)
    }

    /// The free cells, each region from its far side in to its first cell. What is left is then always connected.
    pub(in crate::tiles) fn shrinking_order(&self) -> Vec<Cell> {
        self.board
            .space
            .regions(self.board.free.clone())
            .into_iter()
            .flat_map(|region| region.into_iter().rev())
            .collect()
    }
}
