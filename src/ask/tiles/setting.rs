//! The board and the pieces, as the questions take them.

use derive_setters::Setters;
use serde::{Deserialize, Serialize};

use super::echo::most_area;
use super::rect::Rect;
use crate::ask::File;
use crate::ask::asking::{Asking, in_setting, one_at_most};
use crate::format::{read_board, read_piece_list, read_pieces_file};
use crate::run::{Error, InputError};
use crate::tiles::{Board, Moves, Pieces, Puzzle};

/// A board, as a file or a rectangle, and the pieces. The default pieces are unlimited L-trominoes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Setters)]
#[setters(into)]
pub struct Setting {
    /// Rows of `.` for a cell to cover and `#` for a blocked one.
    board: Option<File>,
    /// A rectangle, as in `6x10`. A count also takes a family, as in `6x1..500` or `Nx2N`.
    rect: Option<String>,
    /// Names, sets and drawings, each perhaps with its copies, as in `L3,T4:2,XXX/X..:0-1,pentominoes:1`.
    pieces: Option<String>,
    /// Blocks between blank lines, each a line `NAME` or `NAME:COPIES` and then its drawing.
    pieces_file: Option<File>,
    /// What may be done to a piece.
    #[serde(default, deserialize_with = "crate::ask::keys::or_default")]
    moves: Moves,
}

impl Setting {
    /// No board yet, and the default pieces.
    pub fn new() -> Self {
        Self::default()
    }

    pub(super) fn read_rect(&self) -> Result<Option<Rect>, InputError> {
        one_at_most(("board", self.board.is_some()), ("rect", self.rect.is_some()))?;
        self.rect.as_deref().map(Rect::read).transpose()
    }

    pub(super) fn load_pieces(self, asking: &Asking) -> Result<Pieces, Error> {
        load_pieces(self.pieces.as_deref(), self.pieces_file, self.moves, asking)
    }

    pub(super) fn load(mut self, asking: &Asking) -> Result<Puzzle, Error> {
        let rect = self.read_rect()?;
        let file = self.board.take();
        let pieces = self.load_pieces(asking)?;
        let board = load_board(file, rect, asking)?;
        if board.area() == 0 {
            asking.warn("the board has no free cell: '.' is a cell to cover, and '#' is blocked");
        }
        Ok(Puzzle::new(board, pieces))
    }

    /// For the questions that cover every cell unless they allow gaps.
    pub(super) fn load_to_tile(self, gaps: bool, asking: &Asking) -> Result<Puzzle, Error> {
        let puzzle = self.load(asking)?.gaps(gaps);
        if !gaps && most_area(puzzle.pieces()).is_some_and(|most| most < puzzle.board().area()) {
            asking.note("the pieces are too few to fill the board; `gaps` lets cells stay bare");
        }
        Ok(puzzle)
    }
}

fn load_board(file: Option<File>, rect: Option<Rect>, asking: &Asking) -> Result<Board, Error> {
    match (file, rect) {
        (Some(file), _) => asking.read(file, read_board),
        (None, Some(rect)) if rect.is_family() => {
            let remedy = "give one size, or use `tiles count` with a range or `sizes`";
            Err(in_setting("rect")(InputError::new("this is a family of boards", remedy)).into())
        }
        (None, Some(rect)) => Ok(rect.board(1)?),
        (None, None) => Err(InputError::new("there is no board", "give `board` or `rect`").into()),
    }
}

pub(super) fn load_pieces(
    list: Option<&str>,
    file: Option<File>,
    moves: Moves,
    asking: &Asking,
) -> Result<Pieces, Error> {
    let list = if file.is_none() { list.or(Some("L3")) } else { list };
    let mut pieces = Pieces::new(moves);
    if let Some(list) = list {
        pieces = read_piece_list(list, pieces).map_err(in_setting("pieces"))?;
    }
    if let Some(file) = file {
        pieces = asking.read(file, |bytes| read_pieces_file(bytes, pieces))?;
    }
    for piece in pieces.iter().filter(|piece| piece.is_kept_despite_zero()) {
        asking.warn(&format!(
            "':0' does not take {} out: entries of one shape add up, to copies of {}; list just the pieces that you want",
            piece.name(),
            piece.copies()
        ));
    }
    Ok(pieces)
}
