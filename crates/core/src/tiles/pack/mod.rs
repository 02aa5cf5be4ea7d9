//! The most cells that pieces can cover: heuristics for the packing, arguments and exact searches for the bound.
//!
//! The board falls into parts that are packed alone. Every part gets a round of effort before any gets the
//! next, so a run that is cut short has spent its time evenly.

mod bounds;
pub(super) mod ceiling;
mod packer;
mod parts;
#[cfg(test)]
mod tests;
pub(super) mod walk;

use std::time::Duration;

use super::Puzzle;
use super::tiling::Tiling;
use super::verify::{Verifier, recheck_ceiling};
use crate::run::{Error, Outcome, Proof, Run};
use parts::Parts;

/// The best packing found, with a proven bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing {
    tiling: Tiling,
    bound: usize,
    proof: Proof,
}

impl Packing {
    /// The pieces laid.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// No packing covers more cells than this.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// What the bound rests on.
    pub fn proof(&self) -> Proof {
        self.proof
    }

    /// Whether it is proven that no packing covers more.
    pub fn is_optimal(&self) -> bool {
        self.bound == self.tiling.covered()
    }
}

impl Puzzle {
    /// The packing that covers the most cells. Cells may stay bare, and copies unused.
    ///
    /// It works until the packing is proven best, which on a large board may be never: give the run a time limit.
    ///
    /// ```
    /// # use gridcover_core as gridcover;
    /// use gridcover::tiles::{Board, Pieces, Puzzle};
    ///
    /// let packing = Puzzle::new(Board::rectangle(3, 3)?, Pieces::default()).pack(&Default::default())?;
    /// assert_eq!((packing.tiling().covered(), packing.is_optimal()), (6, true));
    /// # Ok::<(), gridcover::run::Error>(())
    /// ```
    pub fn pack(&self, run: &Run) -> Result<Packing, Error> {
        let residual = &*self.residual;
        let run = &residual.started(run)?;
        let run = &residual.holding_cells(residual.cell_bytes(), run)?;
        let time_to_recheck = Duration::from_nanos(250 * residual.board.area() as u64);
        let search = &run.reserving(time_to_recheck);
        if let Some(packing) = self.packing_of_every_piece(search)? {
            return Ok(packing);
        }
        let mut parts = Parts::new(residual, search)?;
        parts.improve(search)?;

        let given = self.laid.as_ref().map_or(0, Tiling::covered);
        let claimed = given + parts.bound();
        let tiling = Verifier::for_packings(self).verify(parts.laid())?;
        let (bound, proof) = recheck_ceiling(residual, &parts.into_ceiling(), &run.with_grace())?;
        let bound = given + bound;
        let covered = tiling.covered();
        if !(covered..=claimed).contains(&bound) {
            return Err(Error::Fault(format!(
                "the arguments give a bound of {bound}, not from {covered} to {claimed}"
            )));
        }
        Ok(Packing { tiling, bound, proof })
    }

    /// An assembly of a burr has every piece, so no packing has more. Local search would never find one.
    fn packing_of_every_piece(&self, run: &Run) -> Result<Option<Packing>, Error> {
        let residual = &*self.residual;
        let are_all_owed = residual.pieces.iter().all(|piece| piece.copies.max == Some(piece.copies.min));
        if !residual.has_large_pieces() || !are_all_owed || !matches!(residual.short_obstacle(run), Ok(None)) {
            return Ok(None);
        }
        let Ok(Some(Outcome::Solved(laid))) = residual.try_to_tile(1, &run.first_half()) else { return Ok(None) };
        let tiling = Verifier::for_tilings(self).verify(laid)?;
        Ok(Some(Packing { bound: tiling.covered(), tiling, proof: Proof::Checked }))
    }
}
