//! The user's question: a board, its pieces, and any that are down already.

use std::sync::Arc;

use super::lattice::{Equivalence, Group};
use super::tiling::Laid;
use super::{Board, Instance, Pieces, Tiling, Wrap};
use crate::run::{InputError, Run, Stop};

/// A board and the pieces to cover it with. Copies of one piece are interchangeable, and a board
/// with no free cell has one tiling, the empty one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The cells and the copies that the laid pieces leave. Solvers see only this.
    pub(crate) residual: Arc<Instance>,
    /// The pieces that are down already, on the whole board.
    pub(crate) laid: Option<Tiling>,
    /// Whether it is from a BurrTools file. Mirror images then count as they do there.
    pub(crate) follows_burrtools: bool,
}

impl Puzzle {
    /// Every free cell must be covered, unless the board has it as optional. The two must be on one lattice.
    pub fn new(board: Board, pieces: Pieces) -> Self {
        Self::of(Instance::new(board, pieces))
    }

    /// Whether cells may stay bare, for a loose fit.
    #[must_use]
    pub fn gaps(self, gaps: bool) -> Self {
        debug_assert!(self.laid.is_none(), "the rules are settled before a piece is laid");
        Self { residual: Arc::unwrap_or_clone(self.residual).gaps(gaps).into(), ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.whole().board
    }

    /// The pieces.
    pub fn pieces(&self) -> &Pieces {
        &self.whole().pieces
    }

    /// With no piece laid.
    pub(crate) fn of(instance: impl Into<Arc<Instance>>) -> Self {
        Self { residual: instance.into(), laid: None, follows_burrtools: false }
    }

    /// With its edges joined, if `wrap` says so. No piece may be down yet.
    pub(crate) fn wrapped(self, wrap: Option<Wrap>) -> Result<Self, InputError> {
        Arc::unwrap_or_clone(self.residual).wrapped(wrap).map(Self::of)
    }

    /// The puzzle in which `laid` is down.
    pub(crate) fn after(laid: Tiling) -> Self {
        let whole = &laid.instance;
        let mut free = whole.board.free.clone();
        let mut pieces = whole.pieces.clone();
        for piece in laid.pieces() {
            for &cell in piece.cells() {
                free[cell] = false;
            }
            let copies = &mut pieces.kinds[piece.kind].copies;
            *copies = copies.less_one();
        }
        let residual = Instance::new(whole.board.reduced_to(free), pieces).gaps(whole.gaps);
        Self { residual: residual.into(), laid: Some(laid), follows_burrtools: false }
    }

    /// The pieces of `tiling` that are not laid already.
    pub(super) fn added_by(&self, tiling: &Tiling) -> Laid {
        tiling.laid.only(|piece| self.residual.board.is_free(tiling.laid.get(piece).1[0]))
    }

    /// As it was before any piece was laid.
    pub(crate) fn whole(&self) -> &Arc<Instance> {
        self.laid.as_ref().map_or(&self.residual, |laid| &laid.instance)
    }

    /// The symmetries that "up to symmetry" means: those of the whole that also keep the laid pieces. They are
    /// symmetries of the residual too, which may have more.
    pub(super) fn group(&self, equivalence: Equivalence, run: &Run) -> Result<Group, Stop> {
        let group = Group::of(self.whole(), equivalence, run)?;
        Ok(match &self.laid {
            Some(laid) => group.stabiliser(laid, &self.residual.pieces),
            None if self.follows_burrtools && equivalence == Equivalence::TurnsAndMirrorings => {
                group.with_partial_mirrorings(self.whole(), run)?
            }
            None => group,
        })
    }
}
