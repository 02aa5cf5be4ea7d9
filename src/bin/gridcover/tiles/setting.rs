//! The flags for a board and its pieces.

use std::path::PathBuf;

use gridcover::ask::tiles;
use gridcover::tiles::Moves;

use crate::failure::Failure;
use crate::session::Session;

#[derive(Clone, Copy, clap::ValueEnum)]
enum MovesFlag {
    /// Pieces turn and flip
    All,
    /// Pieces only turn
    Rotate,
    /// Pieces stay as they are drawn
    None,
}

#[derive(clap::Args)]
pub struct PieceFlags {
    /// Names, sets and drawings, each perhaps with its copies: L3,T4:2,XXX/X..:0-1,pentominoes:1 [default: L3]
    #[arg(long, value_name = "LIST")]
    pub pieces: Option<String>,
    /// Blocks between blank lines, each a line NAME or NAME:COPIES and then its drawing
    #[arg(long, value_name = "FILE")]
    pub pieces_file: Option<PathBuf>,
    /// What may be done to a piece
    #[arg(long, value_enum, default_value = "all")]
    moves: MovesFlag,
}

impl PieceFlags {
    pub fn moves(&self) -> Moves {
        match self.moves {
            MovesFlag::All => Moves::All,
            MovesFlag::Rotate => Moves::Rotate,
            MovesFlag::None => Moves::None,
        }
    }
}

#[derive(clap::Args)]
pub struct Setting {
    /// Rows of '.' for a cell to cover and '#' for a blocked one [default: standard input]
    board: Option<PathBuf>,
    /// Use a rectangle for the board
    #[arg(long, value_name = "ROWSxCOLS", conflicts_with = "board")]
    rect: Option<String>,
    #[command(flatten)]
    pieces: PieceFlags,
}

impl Setting {
    pub fn open(&self, session: &Session) -> Result<tiles::Setting, Failure> {
        let setting = tiles::Setting::new()
            .pieces(self.pieces.pieces.clone())
            .pieces_file(session.open_given(&self.pieces.pieces_file)?)
            .moves(self.pieces.moves());
        Ok(match &self.rect {
            Some(rect) => setting.rect(rect.clone()),
            None => setting.board(session.open(self.board.as_deref())?),
        })
    }
}
