//! A board with its pieces, and the puzzles that follow from one.

use super::{Board, Copies, Piece, Pieces};
use crate::grid::{Bounds, Cell, Grid, Symmetry};

/// A board and the pieces to cover it with. Copies of one piece are interchangeable, and a board
/// with no free cell has one tiling, the empty one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) pieces: Pieces,
    pub(crate) gaps: bool,
}

impl Puzzle {
    /// Every free cell must be covered.
    pub fn new(board: Board, pieces: Pieces) -> Self {
        Self { board, pieces, gaps: false }
    }

    /// Whether cells may stay bare, for a loose fit.
    #[must_use]
    pub fn gaps(self, gaps: bool) -> Self {
        Self { gaps, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    pub(crate) fn on(&self, board: Board) -> Self {
        Self { board, pieces: self.pieces.clone(), gaps: self.gaps }
    }

    /// The puzzle that a packing tries to tile: no copy is owed, and no cell is meant to stay bare.
    pub(super) fn for_packing(&self) -> Self {
        Self::new(self.board.clone(), self.pieces.without_minimums())
    }

    /// The sets of free cells that no piece can join, in the reading order of their first cells.
    pub(super) fn regions(&self) -> Vec<Vec<Cell>> {
        let free = &self.board.free;
        if self.pieces.are_connected() || self.board.area() == 0 {
            free.clone().into_regions().collect()
        } else {
            vec![free.find(|is_free| is_free).collect()]
        }
    }

    /// The same pieces on `cells` alone, moved to the corner.
    pub(super) fn restricted_to(&self, cells: &[Cell]) -> Self {
        let Some(bounds) = Bounds::around(cells.iter().copied()) else { return self.clone() };
        let mut free = Grid::filled(bounds.rows, bounds.cols, false);
        for &cell in cells {
            free[bounds.inner(cell)] = true;
        }
        self.on(Board { free })
    }

    pub(super) fn transformed(&self, symmetry: Symmetry) -> Self {
        Self {
            board: Board { free: self.board.free.transformed(symmetry) },
            pieces: self.pieces.transformed(symmetry),
            gaps: self.gaps,
        }
    }

    /// The same tilings, with fewer copies to keep track of. Some choice of the pieces must have the board's area.
    pub(super) fn without_implied_limits(&self) -> Self {
        let mut puzzle = self.clone();
        if let Some(kind) = self.kind_settled_by_area() {
            puzzle.pieces.kinds[kind].copies = Copies::UNLIMITED;
        }
        puzzle.pieces.drop_idle_maximums(self.board.area());
        puzzle
    }

    /// If every other piece has an exact number of copies, the area left over settles how many of one piece are used.
    fn kind_settled_by_area(&self) -> Option<usize> {
        if self.gaps {
            return None;
        }
        let kinds = &self.pieces.kinds;
        let is_exact = |piece: &Piece| piece.copies.max == Some(piece.copies.min);
        let inexact: Vec<usize> = (0..kinds.len()).filter(|&kind| !is_exact(&kinds[kind])).collect();
        match inexact[..] {
            [only] => Some(only),
            [] => {
                let commonest = (0..kinds.len()).max_by_key(|&kind| kinds[kind].copies.min)?;
                let piece = &kinds[commonest];
                // Small sets keep their limits, which prune a search early.
                let fills_most_of_the_board = 2 * piece.copies.min * piece.size() > self.board.area();
                fills_most_of_the_board.then_some(commonest)
            }
            _ => None,
        }
    }
}
