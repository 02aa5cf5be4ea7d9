//! The turns and mirrorings of a puzzle.

use crate::grid::{Bounds, Cell, Grid, Symmetry};
use crate::tiles::Puzzle;
use crate::tiles::problem::Permutation;

/// The turns and mirrorings that map both the free cells and the piece set to themselves.
pub(in crate::tiles) struct Group {
    /// The rectangle around the free cells, which is what turns.
    bounds: Bounds,
    /// Each with the piece that each piece becomes. The identity comes first.
    members: Vec<(Symmetry, Vec<usize>)>,
}

impl Group {
    /// The identity alone, for work that makes no use of symmetry.
    pub fn trivial(puzzle: &Puzzle) -> Self {
        let bounds = Bounds { corner: Cell::CORNER, rows: puzzle.board.rows(), cols: puzzle.board.cols() };
        Self { bounds, members: vec![(Symmetry::IDENTITY, (0..puzzle.pieces.kinds.len()).collect())] }
    }

    pub fn of(puzzle: &Puzzle) -> Self {
        let free = || puzzle.board.free.find(|is_free| is_free);
        let bounds = Bounds::around(free()).unwrap_or(Bounds { corner: Cell::CORNER, rows: 1, cols: 1 });
        let mut group = Self { bounds, members: Vec::new() };
        for symmetry in Symmetry::all() {
            if let Some(pieces) = puzzle.pieces.permutation(symmetry)
                && free().all(|cell| puzzle.board.is_free(group.image(symmetry, cell)))
            {
                group.members.push((symmetry, pieces));
            }
        }
        group
    }

    pub fn size(&self) -> usize {
        self.members.len()
    }

    fn image(&self, symmetry: Symmetry, cell: Cell) -> Cell {
        self.bounds.outer(symmetry.apply(self.bounds.inner(cell), self.bounds.rows, self.bounds.cols))
    }

    /// The members as they act on `cells`, which are the free cells in some order.
    pub fn permutations(&self, puzzle: &Puzzle, cells: &[Cell]) -> Vec<Permutation> {
        let numbers = puzzle.numbers_of(cells);
        let permutation = |(symmetry, pieces): &(Symmetry, Vec<usize>)| Permutation {
            cells: cells.iter().map(|&cell| numbers[self.image(*symmetry, cell)]).collect(),
            pieces: pieces.clone(),
        };
        self.members.iter().map(permutation).collect()
    }
}

impl Puzzle {
    /// Each cell's place in `cells`.
    pub(in crate::tiles) fn numbers_of(&self, cells: &[Cell]) -> Grid<u32> {
        let mut numbers = self.board.free.map(|_| 0);
        for (&cell, number) in cells.iter().zip(0..) {
            numbers[cell] = number;
        }
        numbers
    }
}
