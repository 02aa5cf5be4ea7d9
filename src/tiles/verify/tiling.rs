//! Rechecks a tiling or a packing: shapes, overlaps, copies and bare cells.

use std::sync::Arc;

use crate::grid::Cell;
use crate::run::Error;
use crate::tiles::Puzzle;
use crate::tiles::tiling::{Laid, Tiling};

pub(in crate::tiles) struct Verifier {
    /// Shared with the tilings that pass.
    puzzle: Arc<Puzzle>,
    /// A packing may leave cells bare and copies unused.
    is_packing: bool,
}

impl Verifier {
    pub fn for_tilings(puzzle: &Puzzle) -> Self {
        Self { puzzle: Arc::new(puzzle.clone()), is_packing: false }
    }

    pub fn for_packings(puzzle: &Puzzle) -> Self {
        Self { is_packing: true, ..Self::for_tilings(puzzle) }
    }

    pub fn verify(&self, laid: Laid) -> Result<Tiling, Error> {
        let pieces = &self.puzzle.pieces.kinds;
        let mut bare = self.puzzle.board.free.clone();
        let mut copies = vec![0; pieces.len()];
        for (kind, cells) in laid.iter() {
            let offsets = |cells: &'_ [Cell], index: usize| cells[0].offset_to(cells[index]);
            let has_shape = pieces[kind].orientations.iter().any(|shape| {
                shape.cells.len() == cells.len()
                    && (0..cells.len()).all(|index| offsets(&shape.cells, index) == offsets(cells, index))
            });
            if !has_shape {
                return Err(Error::Fault(format!("the piece at {} has the wrong shape", cells[0])));
            }
            for &cell in cells {
                if bare.get(cell) != Some(true) {
                    return Err(Error::Fault(format!("{cell} is blocked, or covered twice")));
                }
                bare[cell] = false;
            }
            copies[kind] += 1;
        }
        for (piece, copies) in pieces.iter().zip(copies) {
            if piece.copies.max.is_some_and(|max| copies > max) || (copies < piece.copies.min && !self.is_packing) {
                return Err(Error::Fault(format!("{copies} copies of {} are used", piece.name)));
            }
        }
        if !self.is_packing && !self.puzzle.gaps && bare.count(|is_bare| is_bare) > 0 {
            return Err(Error::Fault("a cell is left bare".to_owned()));
        }
        Ok(Tiling { puzzle: self.puzzle.clone(), laid: laid.in_reading_order() })
    }
}
