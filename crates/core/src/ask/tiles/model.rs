//! A puzzle's pieces as a model to print or to cut.

use std::ops::RangeInclusive;

use crate::ask::asking::in_setting;
use crate::format::Length;
use crate::format::piece_model::{Kit, Sizes};
use crate::run::InputError;
use crate::text::quoted;
use crate::tiles::{Board, Piece, Pieces, Tiling};

/// The sizes that a printed cell may have, in millimetres.
const PRINTABLE: RangeInclusive<f64> = 2.0..=200.0;

const USUAL: Sizes = Sizes { cell: 10.0, clearance: 0.2 };

/// With less, the two sides of a joint would be one in an STL file's numbers.
const LEAST_CLEARANCE: f64 = 0.01;

/// The width of a printed `cell`.
pub(super) fn millimetres(cell: Length) -> Result<f64, InputError> {
    match cell.in_metres().map(|metres| 1000.0 * metres) {
        Some(millimetres) if PRINTABLE.contains(&millimetres) => Ok(millimetres),
        _ => {
            let remedy = format!("give from {}mm to {}mm, with the unit", PRINTABLE.start(), PRINTABLE.end());
            Err(in_setting("cell")(InputError::new(format!("a cell of {cell} cannot be printed"), remedy)))
        }
    }
}

pub(super) fn read_sizes(cell: Option<Length>, clearance: Option<Length>) -> Result<Sizes, InputError> {
    let cell = cell.map_or(Ok(USUAL.cell), millimetres)?;
    let Some(given) = clearance else { return Ok(Sizes { cell, ..USUAL }) };
    let most = cell / 4.0;
    match given.in_metres().map(|metres| 1000.0 * metres) {
        Some(clearance) if (0.999 * LEAST_CLEARANCE..=most).contains(&clearance) => Ok(Sizes { cell, clearance }),
        _ => {
            let remedy = format!("give from {LEAST_CLEARANCE}mm to {most}mm, with the unit");
            let cause = format!("a clearance of {given} does not suit cells of {cell}mm");
            Err(in_setting("clearance")(InputError::new(cause, remedy)))
        }
    }
}

/// An answer's pieces, to make. Each face is set in by half the clearance.
pub struct PieceModel<'a> {
    pieces: Vec<&'a Piece>,
    tray: Option<&'a Board>,
    sizes: Sizes,
}

impl<'a> PieceModel<'a> {
    pub(super) fn of_tiling(tiling: &'a Tiling, sizes: Sizes) -> Self {
        let pieces = tiling.pieces().map(|piece| &tiling.instance.pieces.kinds[piece.kind]);
        Self { pieces: pieces.collect(), tray: Some(&tiling.instance.board), sizes }
    }

    /// Every copy that there may be, or else one.
    pub(super) fn of_stock(pieces: &'a Pieces, sizes: Sizes) -> Self {
        // More than any model takes, so that it is refused and not made.
        const TOO_MANY: usize = 1 << 16;
        let mut all = Vec::new();
        for piece in pieces.iter() {
            let copies = piece.copies().max().unwrap_or(piece.copies().min().max(1));
            all.extend(std::iter::repeat_n(piece, copies.min(TOO_MANY)));
        }
        Self { pieces: all, tray: None, sizes }
    }

    fn kit(&self) -> Result<Kit<'a>, InputError> {
        if let Some(piece) = self.pieces.iter().find(|piece| !piece.is_connected) {
            let cause =
                format!("the piece {} is not connected, so it would be made as loose parts", quoted(piece.name()));
            return Err(InputError::new(cause, "join its cells, or make the other pieces with `tiles pieces`"));
        }
        Ok(Kit { pieces: self.pieces.iter().map(|piece| &piece.shape).collect(), tray: self.tray, sizes: self.sizes })
    }

    /// As binary STL in millimetres, for a printer. Each piece is a closed surface, and they lie apart on the bed.
    pub fn stl(&self) -> Result<Vec<u8>, InputError> {
        self.kit()?.stl()
    }

    /// As SVG at its true size, for a cutter: closed outlines of the pieces and the tray. The puzzle must be flat.
    pub fn svg(&self) -> Result<String, InputError> {
        self.kit()?.svg()
    }
}

impl std::fmt::Debug for PieceModel<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PieceModel").finish_non_exhaustive()
    }
}
