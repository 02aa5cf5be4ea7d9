//! Cells and pieces in JSON.

use serde::{Serialize, Serializer};

use crate::ask::answer::Each;
use crate::grid::Cell;
use crate::tiles::disassembly::Parting;
use crate::tiles::lattice::Space;
use crate::tiles::{Placement, Tiling};

/// Each is `[row, col]`, or in space `[row, col, layer]`.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a>(pub Space, pub &'a [Cell]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(space, cells) = *self;
        if space.lattice.is_solid() {
            serializer.collect_seq(cells.iter().map(|&cell| space.spot(cell)))
        } else {
            cells.serialize(serializer)
        }
    }
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct PieceKeys<'a> {
    name: &'a str,
    cells: Cells<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    colours: &'a [u8],
}

impl<'a> PieceKeys<'a> {
    pub fn new(piece: Placement<'a>, tiling: &Tiling) -> Self {
        Self { name: piece.name(), cells: Cells(tiling.instance.board.space, piece.cells()), colours: piece.colours }
    }
}

pub(super) fn piece_list(tiling: &Tiling) -> impl Serialize {
    Each(tiling.pieces().map(|piece| PieceKeys::new(piece, tiling)))
}

/// The `pieces` key.
pub(super) fn tiling_keys(tiling: &Tiling) -> impl Serialize {
    #[derive(Serialize)]
    struct Keys<T> {
        pieces: T,
    }
    Keys { pieces: piece_list(tiling) }
}

/// `keys`, and for a burr `comes_apart`, which is `null` if a limit came first.
#[derive(Serialize)]
pub(super) struct WithParting<T> {
    #[serde(flatten)]
    keys: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    comes_apart: Option<Option<bool>>,
}

impl<T> WithParting<T> {
    pub fn new(keys: T, parting: Parting) -> Self {
        let comes_apart = match parting {
            Parting::NotAsked => None,
            Parting::ComesApart => Some(Some(true)),
            Parting::NoneComesApart | Parting::NoneLeftComesApart => Some(Some(false)),
            Parting::Unknown => Some(None),
        };
        Self { keys, comes_apart }
    }
}
