//! Colourings that follow no listed pattern, found by linear algebra.

use std::fmt;

use super::{Cause, Obstacle};
use crate::engine::Halt;
use crate::engine::exact_cover::weights::refutation;
use crate::run::{Run, Stop};
use crate::text::printable;
use crate::tiles::Instance;
use crate::tiles::lattice::Allowance;
use crate::words::listed;

/// The cells and the steps that are taken on at no effort.
const FIRST_AREA: usize = 12_000;
const FIRST_BUDGET: usize = 10_000_000;

/// Modulo `modulus`, each piece covers the same weight wherever it lies, and their sum is not the board's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weights {
    pub modulus: u8,
    /// Of the obstacle's cells, in their order. Every other cell weighs 0.
    pub cells: Vec<u8>,
    /// The pieces that weigh anything, each with an exact number of copies.
    pub pieces: Vec<WeighedPiece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WeighedPiece {
    pub kind: usize,
    pub name: String,
    pub copies: usize,
    pub weight: u8,
}

impl Weights {
    /// Those of the board and of the pieces.
    pub fn totals(&self) -> [usize; 2] {
        let board: usize = self.cells.iter().map(|&weight| usize::from(weight)).sum();
        let pieces: usize = self.pieces.iter().map(|piece| piece.copies * usize::from(piece.weight)).sum();
        [board, pieces].map(|total| total % usize::from(self.modulus))
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [board, pieces] = self.totals();
        write!(f, "Give each marked cell its weight, and add modulo {}. Wherever it lies, ", self.modulus)?;
        if self.pieces.is_empty() {
            return write!(f, "a piece covers 0, but the board has {board}.");
        }
        let each =
            listed(self.pieces.iter().map(|piece| format!("{} covers {}", printable(&piece.name), piece.weight)));
        write!(f, "{each}; any other piece covers 0. That makes {pieces} in all, but the board has {board}.")
    }
}

impl Instance {
    /// Its budget grows fourfold with each step of `effort`.
    pub(in crate::tiles) fn weights_obstacle(&self, effort: u32, run: &Run) -> Result<Option<Obstacle>, Stop> {
        let growth = 1 << (2 * effort).min(8);
        if self.gaps || self.board.area() > FIRST_AREA * growth {
            return Ok(None);
        }
        let cells = self.sweep_order(run)?.cells;
        let refuted = self
            .cover(&cells, run)
            .map_err(Halt::from)
            .and_then(|cover| refutation(&cover, FIRST_BUDGET * growth, run));
        let Ok(Some(weighing)) = refuted else { return run.check().map(|()| None) };

        let mut weighed: Vec<_> = cells.into_iter().zip(weighing.items).filter(|&(_, weight)| weight != 0).collect();
        weighed.sort_unstable();
        let (_, claims) = Allowance::of(self).quotas(&self.pieces, self.board.area());
        let mut pieces = Vec::new();
        for (kind, (piece, claim)) in self.pieces.iter().zip(claims).enumerate() {
            let weight = claim.map_or(0, |claim| weighing.quotas[claim.quota as usize]);
            pieces.extend((weight != 0).then(|| WeighedPiece {
                kind,
                name: piece.name.clone(),
                copies: piece.copies.min,
                weight,
            }));
        }
        let (marked, cells) = weighed.into_iter().unzip();
        Ok(Some(Obstacle::new(Cause::Weights(Weights { modulus: weighing.modulus, cells, pieces }), marked)))
    }
}
