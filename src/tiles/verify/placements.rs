//! The places where a piece can lie, found by trying each.

use crate::grid::Cell;
use crate::tiles::shape::Shape;
use crate::tiles::{Board, Piece, Pieces, Puzzle};

/// A piece's number, and the cells that it covers in reading order.
pub(crate) type Place = (usize, Vec<Cell>);

/// The pieces that have any copies, with their numbers.
pub(crate) fn usable(pieces: &Pieces) -> impl Iterator<Item = (usize, &Piece)> + Clone {
    pieces.kinds.iter().enumerate().filter(|(_, piece)| piece.copies.max != Some(0))
}

/// What `shape` covers when its cell `held` lies on `target`, if all of that is free.
pub(super) fn laid(board: &Board, shape: &Shape, held: Cell, target: Cell) -> Option<Vec<Cell>> {
    let moved = |&cell: &Cell| board.free.shifted(target, held.offset_to(cell)).filter(|&cell| board.free[cell]);
    let fits = shape.cells.iter().all(|cell| moved(cell).is_some());
    fits.then(|| shape.cells.iter().filter_map(moved).collect())
}

/// Every place that covers `target`.
pub(super) fn places_over(puzzle: &Puzzle, target: Cell) -> Vec<Place> {
    let mut places = Vec::new();
    for (kind, piece) in usable(&puzzle.pieces) {
        for shape in &piece.orientations {
            for &held in &shape.cells {
                places.extend(laid(&puzzle.board, shape, held, target).map(|cells| (kind, cells)));
            }
        }
    }
    places
}

/// Every place whose first cell is `first`.
pub(crate) fn places_from(puzzle: &Puzzle, first: Cell) -> Vec<Place> {
    let mut places = Vec::new();
    for (kind, piece) in usable(&puzzle.pieces) {
        for shape in &piece.orientations {
            places.extend(laid(&puzzle.board, shape, shape.cells[0], first).map(|cells| (kind, cells)));
        }
    }
    places
}
