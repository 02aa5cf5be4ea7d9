//! The places where a piece can lie, found by trying each.

use crate::grid::Cell;
use crate::tiles::lattice::{Spot, minus, plus};
use crate::tiles::shape::Shape;
use crate::tiles::{Board, Instance, Piece, Pieces};

/// A piece's number, and the cells that it covers in reading order.
pub(crate) type PieceCells = (usize, Vec<Cell>);

/// The pieces that have any copies, with their numbers.
pub(crate) fn usable(pieces: &Pieces) -> impl Iterator<Item = (usize, &Piece)> + Clone {
    pieces.kinds.iter().enumerate().filter(|(_, piece)| piece.copies.max != Some(0))
}

/// What `shape` covers when its cell at `held` lies on `target`, if all of that is free and takes its colours.
pub(super) fn laid(board: &Board, shape: &Shape, held: Spot, target: Cell) -> Option<Vec<Cell>> {
    let shift = minus(board.space.spot(target), held);
    let moved = |spot: Spot| board.space.cell(&board.free, plus(spot, shift)).filter(|&cell| board.free[cell]);
    let fits = board.lattice().allows_shift(shift) && shape.spots().all(|spot| moved(spot).is_some());
    let mut cells: Vec<Cell> = fits.then(|| shape.spots().filter_map(moved).collect())?;
    if !board.allows(&shape.colours, &cells) {
        return None;
    }
    // Across a seam, a piece's cells come out of order, and it may overlap itself.
    cells.sort_unstable();
    cells.windows(2).all(|pair| pair[0] != pair[1]).then_some(cells)
}

/// The same, when it is held by its first cell.
pub(super) fn laid_from(board: &Board, shape: &Shape, first: Cell) -> Option<Vec<Cell>> {
    laid(board, shape, shape.spots().next()?, first)
}

/// Every place that covers `target`.
pub(in crate::tiles) fn places_over(instance: &Instance, target: Cell) -> Vec<PieceCells> {
    let mut places = Vec::new();
    for (kind, piece) in usable(&instance.pieces) {
        for shape in &piece.orientations {
            for held in shape.spots() {
                places.extend(laid(&instance.board, shape, held, target).map(|cells| (kind, cells)));
            }
        }
    }
    places
}

/// Every place whose first cell is `first`. Of those that wrap onto the same cells, the first piece's stands for all.
pub(crate) fn places_from(instance: &Instance, first: Cell) -> Vec<PieceCells> {
    if instance.is_wrapped() {
        let mut places = places_over(instance, first);
        places.retain(|(_, cells)| cells[0] == first);
        places.sort_by(|(_, cells), (_, others)| cells.cmp(others));
        places.dedup_by(|(_, cells), (_, others)| cells == others);
        return places;
    }
    let mut places = Vec::new();
    for (kind, piece) in usable(&instance.pieces) {
        for shape in &piece.orientations {
            places.extend(laid_from(&instance.board, shape, first).map(|cells| (kind, cells)));
        }
    }
    places
}
