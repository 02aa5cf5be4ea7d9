//! Rechecks a tiling or a packing: shapes, overlaps, copies and bare cells.

use std::sync::Arc;

use crate::grid::Cell;
use crate::run::Error;
use crate::tiles::label::{kind_of, orientation_of};
use crate::tiles::lattice::{Space, minus, plus};
use crate::tiles::shape::Shape;
use crate::tiles::tiling::{Laid, Tiling};
use crate::tiles::{Board, Instance, Puzzle};

pub(in crate::tiles) struct Verifier {
    /// As it was before any piece was laid. It is shared with the tilings that pass.
    whole: Arc<Instance>,
    /// The pieces that were down already, which every tiling gets.
    given: Laid,
    /// A packing may leave cells bare and copies unused.
    is_packing: bool,
}

impl Verifier {
    pub fn for_tilings(puzzle: &Puzzle) -> Self {
        let given = puzzle.laid.as_ref().map(|given| given.laid.clone()).unwrap_or_default();
        Self { whole: puzzle.whole().clone(), given, is_packing: false }
    }

    pub fn for_packings(puzzle: &Puzzle) -> Self {
        Self { is_packing: true, ..Self::for_tilings(puzzle) }
    }

    pub fn verify(&self, mut laid: Laid) -> Result<Tiling, Error> {
        laid.append(&self.given);
        let space = self.whole.board.space;
        let pieces = &self.whole.pieces.kinds;
        let mut bare = self.whole.board.free.clone();
        let mut copies = vec![0; pieces.len()];
        for (label, cells) in laid.labelled() {
            let kind = kind_of(label);
            let orientations = match orientation_of(label) {
                Some(orientation) => &pieces[kind].orientations[orientation..=orientation],
                None if pieces[kind].is_coloured() => &[],
                None => &pieces[kind].orientations[..],
            };
            let has_shape = orientations
                .iter()
                .any(|shape| is_shifted_copy(shape, cells, space) || is_wrapped_copy(shape, cells, &self.whole.board));
            if !has_shape {
                return Err(Error::Fault(format!("the piece at {} has the wrong shape", cells[0])));
            }
            for &cell in cells {
                if bare.get(cell) != Some(true) {
                    return Err(Error::Fault(format!("{cell} is blocked, or covered twice")));
                }
                bare[cell] = false;
            }
            if !self.whole.board.allows(&orientations[0].colours, cells) {
                return Err(Error::Fault(format!("the piece at {} lies on the wrong colours", cells[0])));
            }
            copies[kind] += 1;
        }
        for (piece, copies) in pieces.iter().zip(copies) {
            if piece.copies.max.is_some_and(|max| copies > max) || (copies < piece.copies.min && !self.is_packing) {
                return Err(Error::Fault(format!("{copies} copies of {} are used", piece.name)));
            }
        }
        if !self.is_packing && !bare.find(|is_bare| is_bare).all(|cell| self.whole.may_leave(cell)) {
            return Err(Error::Fault("a cell is left bare".to_owned()));
        }
        if !self.is_packing && self.whole.most_holes().is_some_and(|most| bare.count(|is_bare| is_bare) > most) {
            return Err(Error::Fault("too many cells are left bare".to_owned()));
        }
        Ok(Tiling { instance: self.whole.clone(), laid: laid.in_reading_order() })
    }
}

fn is_shifted_copy(shape: &Shape, cells: &[Cell], space: Space) -> bool {
    let mut shifts = cells.iter().zip(shape.spots()).map(|(&cell, spot)| minus(space.spot(cell), spot));
    let Some(first) = shifts.next() else { return false };
    shape.cells.len() == cells.len() && space.lattice.allows_shift(first) && shifts.all(|shift| shift == first)
}

/// Whether some shift of `shape` covers each of `cells`, which are as many as it has, across the board's seams.
fn is_wrapped_copy(shape: &Shape, cells: &[Cell], board: &Board) -> bool {
    let space = board.space;
    let covers_all = |held| {
        let shift = minus(space.spot(cells[0]), held);
        let is_covered =
            |&cell: &Cell| shape.spots().any(|spot| space.cell(&board.free, plus(spot, shift)) == Some(cell));
        space.lattice.allows_shift(shift) && cells.iter().all(is_covered)
    };
    space.wrap.is_some() && shape.cells.len() == cells.len() && shape.spots().any(covers_all)
}
