//! The pieces of a question, from its list and its file.

use super::echo::shortened;
use crate::WarningKind;
use crate::ask::File;
use crate::ask::asking::{Asking, in_setting};
use crate::format::{Parsed, is_burrtools, read_burrtools, read_piece_list_in, read_pieces_file_in, takes_out};
use crate::run::{Error, InputError};
use crate::tiles::family::{Family, Room, Scope};
use crate::tiles::{Board, Lattice, Moves, Piece, Pieces, Wrap};

#[derive(Debug)]
pub(super) struct Stock {
    pub list: Option<String>,
    pub file: Option<File>,
    /// For a BurrTools file.
    pub problem: Option<usize>,
    pub moves: Moves,
}

/// What a question does with the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Usage {
    /// It counts every tiling that leaves no cell bare. A family's members need not be listed for that.
    PlainCount,
    Other,
}

impl Stock {
    /// The pieces for one `board`, whose edges are yet to be joined. The `scope` has all else that they depend on.
    pub fn load_for(
        &self,
        board: &Board,
        wrap: Option<Wrap>,
        usage: Usage,
        scope: Scope,
        asking: &Asking,
    ) -> Result<Pieces, Error> {
        let is_framed = wrap.is_some() || board.area() == 0;
        let room = if is_framed { Room::Frame([board.rows(), board.cols()]) } else { Room::Board(board) };
        let listed = || self.load(board.lattice(), Scope { room, ..scope }, asking);
        let has_plain_cells = board.lattice() == Lattice::Square && board.optional.is_empty() && wrap.is_none();
        match self.only_family().filter(|_| usage == Usage::PlainCount && has_plain_cells) {
            Some(family) if board.is_full() => Ok(Pieces::unlisted(family, self.moves)),
            // Round many holes the general sweep may do better, and that needs the list.
            Some(family) => Ok(listed().unwrap_or_else(|_| Pieces::unlisted(family, self.moves))),
            None => listed(),
        }
    }

    /// The squares or the rectangles, if nothing else is asked for.
    fn only_family(&self) -> Option<Family> {
        let list = self.list.as_ref().filter(|_| self.file.is_none() && self.problem.is_none())?;
        Family::named(list.trim(), Scope::default())?.ok().filter(|family| !matches!(family, Family::Polyominoes(_)))
    }

    pub fn load(&self, lattice: Lattice, scope: Scope, asking: &Asking) -> Result<Pieces, Error> {
        if self.problem.is_some() && !self.file.as_ref().is_some_and(|file| is_burrtools(&file.bytes)) {
            return Err(InputError::new("only a BurrTools file has problems", "leave out `problem`").into());
        }
        let list = match (&self.list, &self.file, lattice) {
            (None, None, Lattice::Square | Lattice::Cube | Lattice::Sphere) => Some("L3"),
            (None, None, _) => {
                let example = if lattice == Lattice::Hex { "tetrahexes:1" } else { "hexiamonds:1" };
                let cause = format!("the {} lattice has no default pieces", lattice.name());
                return Err(
                    InputError::new(cause, format!("give some, as in `pieces={example}` or `pieces=domino`")).into()
                );
            }
            (list, _, _) => list.as_deref(),
        };
        let add_list = |pieces| match list {
            Some(list) => read_piece_list_in(scope, list, pieces).map_err(in_setting("pieces")),
            None => Ok(pieces),
        };
        let add_file = |pieces| match &self.file {
            Some(file) => asking.read(file.clone(), |bytes| self.read_file(scope, bytes, pieces)),
            None => Ok(pieces),
        };
        let none = Pieces::on_lattice(lattice, self.moves);
        // The first entry of a shape names it, but a list can only take out what has come before.
        let pieces = if list.is_some_and(takes_out) { add_list(add_file(none)?)? } else { add_file(add_list(none)?)? };
        for piece in pieces.iter().filter(|piece| piece.is_kept_despite_zero()) {
            let name = piece.name();
            let copies = piece.copies();
            asking.warn(
                WarningKind::Value,
                &format!(
                    "':0' does not take {name} out: entries of one shape add up, to copies of {copies}; write -{name}"
                ),
            );
        }
        for piece in pieces.iter().filter(|piece| !piece.merged_names.is_empty()) {
            let name = piece.name();
            let others = shortened(piece.merged_names.iter().cloned());
            asking.warn(WarningKind::Value, &format!(
                "the shape of {name} is also that of {others}; pieces of one shape are not told apart, so they all count as copies of {name}"
            ));
        }
        Ok(pieces)
    }

    /// The first lattice that has all the pieces, or else squares.
    pub fn own_lattice(&self, asking: &Asking) -> Lattice {
        Lattice::ALL
            .into_iter()
            .find(|&lattice| self.load(lattice, Scope::default(), &asking.unheard()).is_ok())
            .unwrap_or_default()
    }

    fn read_file(&self, scope: Scope, bytes: &[u8], mut pieces: Pieces) -> Result<Parsed<Pieces>, InputError> {
        if !is_burrtools(bytes) {
            return read_pieces_file_in(scope, bytes, pieces);
        }
        let parsed = read_burrtools(bytes, self.problem, self.moves)?;
        let own = parsed.value.pieces().lattice();
        if pieces.lattice() != own {
            let cause =
                format!("these pieces are of {}, but the board is of {}", own.cells(), pieces.lattice().cells());
            return Err(InputError::new(cause, format!("give `lattice={}`, or other pieces", own.name())));
        }
        let mut notes = parsed.notes().to_vec();
        if parsed.value.pieces().iter().any(Piece::is_coloured) {
            notes.push("the pieces' colours are left out, since only the file's own result has any".to_owned());
        }
        for piece in parsed.value.pieces().iter() {
            pieces = pieces.with_burr_piece(piece.name(), piece.shape.uncoloured(), piece.copies(), &piece.groups)?;
        }
        Ok(Parsed::new(pieces, notes))
    }
}
