//! Rechecks a tiling or a packing: shapes, overlaps, copies and bare cells.

use std::sync::Arc;

use crate::grid::{Cell, Grid};
use crate::run::Error;
use crate::tiles::label::{kind_of, orientation_of};
use crate::tiles::lattice::{Space, Spot, minus, plus};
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
        let mut ledger = Ledger::new(&self.whole);
        for (label, cells) in laid.labelled() {
            self.lay(label, cells, &mut ledger)?;
        }
        self.require_complete(&ledger)?;
        Ok(Tiling { instance: self.whole.clone(), laid: laid.in_reading_order() })
    }

    /// For a stream of tilings, in which one often begins as the last did. Only the rest is checked again.
    pub fn in_turn(self) -> VerifierInTurn {
        VerifierInTurn { ledger: Ledger::new(&self.whole), last: Laid::default(), verifier: self }
    }

    fn lay(&self, label: u32, cells: &[Cell], ledger: &mut Ledger) -> Result<(), Error> {
        let board = &self.whole.board;
        let kind = kind_of(label);
        let piece = &self.whole.pieces.kinds[kind];
        let orientations = match orientation_of(label) {
            Some(orientation) => &piece.orientations[orientation..=orientation],
            None if piece.is_coloured() => &[],
            None => &piece.orientations[..],
        };
        let is_copy_of = |shape| is_shifted_copy(shape, cells, board.space) || is_wrapped_copy(shape, cells, board);
        if !orientations.iter().any(is_copy_of) {
            return Err(Error::Fault(format!("the piece at {} has the wrong shape", cells[0])));
        }
        for &cell in cells {
            if ledger.is_bare.get(cell) != Some(true) {
                return Err(Error::Fault(format!("{cell} is blocked, or covered twice")));
            }
            ledger.is_bare[cell] = false;
            ledger.owed -= usize::from(!self.whole.may_leave(cell));
        }
        if !board.allows(&orientations[0].colours, cells) {
            return Err(Error::Fault(format!("the piece at {} lies on the wrong colours", cells[0])));
        }
        ledger.bare -= cells.len();
        ledger.copies[kind] += 1;
        Ok(())
    }

    fn lift(&self, label: u32, cells: &[Cell], ledger: &mut Ledger) {
        for &cell in cells {
            ledger.is_bare[cell] = true;
            ledger.owed += usize::from(!self.whole.may_leave(cell));
        }
        ledger.bare += cells.len();
        ledger.copies[kind_of(label)] -= 1;
    }

    fn require_complete(&self, ledger: &Ledger) -> Result<(), Error> {
        for (piece, &copies) in self.whole.pieces.iter().zip(&ledger.copies) {
            if piece.copies.max.is_some_and(|max| copies > max) || (copies < piece.copies.min && !self.is_packing) {
                return Err(Error::Fault(format!("{copies} copies of {} are used", piece.name)));
            }
        }
        if !self.is_packing && ledger.owed > 0 {
            return Err(Error::Fault("a cell is left bare".to_owned()));
        }
        if !self.is_packing && self.whole.most_holes().is_some_and(|most| ledger.bare > most) {
            return Err(Error::Fault("too many cells are left bare".to_owned()));
        }
        Ok(())
    }
}

/// What the pieces that have passed leave of the board and the stock.
struct Ledger {
    is_bare: Grid<bool>,
    bare: usize,
    /// The bare cells that must be covered.
    owed: usize,
    copies: Vec<usize>,
}

impl Ledger {
    fn new(whole: &Instance) -> Self {
        Self {
            is_bare: whole.board.free.clone(),
            bare: whole.board.area(),
            owed: whole.board.cells().filter(|&cell| !whole.may_leave(cell)).count(),
            copies: vec![0; whole.pieces.kinds.len()],
        }
    }
}

pub(in crate::tiles) struct VerifierInTurn {
    verifier: Verifier,
    /// Those of the last tiling.
    last: Laid,
    ledger: Ledger,
}

impl VerifierInTurn {
    /// Checks the tiling that has the first `kept` pieces of the last one, and then the `added` ones.
    pub fn change(&mut self, kept: usize, added: &Laid) -> Result<(), Error> {
        let Self { verifier, last, ledger } = self;
        for (label, cells) in (kept..last.len()).map(|piece| last.get(piece)) {
            verifier.lift(label, cells, ledger);
        }
        last.truncate(kept);
        for pieces in [added, &verifier.given] {
            for (label, cells) in pieces.labelled() {
                verifier.lay(label, cells, ledger)?;
                last.push(label, cells.iter().copied());
            }
        }
        verifier.require_complete(ledger)
    }

    pub fn laid(&self) -> &Laid {
        &self.last
    }

    pub fn tiling(&self) -> Tiling {
        Tiling { instance: self.verifier.whole.clone(), laid: self.last.clone().in_reading_order() }
    }
}

fn is_shifted_copy(shape: &Shape, cells: &[Cell], space: Space) -> bool {
    if shape.cells.len() != cells.len() {
        return false;
    }
    let own_space = shape.space();
    let shift_of = |place: usize| minus(space.spot(cells[place]), own_space.spot(shape.cells[place]));
    let first = shift_of(0);
    let is_first = |shift: Spot| (0..3).all(|axis| shift[axis] == first[axis]);
    (1..cells.len()).all(|place| is_first(shift_of(place))) && space.lattice.allows_shift(first)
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
