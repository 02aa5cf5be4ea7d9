//! The flags for a board and its pieces.

use std::path::PathBuf;

use gridcover_core::ask::tiles;
use gridcover_core::tiles::{Lattice, Moves, Wrap};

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

#[derive(Clone, Copy, clap::ValueEnum)]
enum LatticeFlag {
    Square,
    Cube,
    Hex,
    Triangle,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum WrapFlag {
    /// The last column joins the first
    Cylinder,
    /// So do the rows
    Torus,
}

#[derive(clap::Args)]
pub struct PieceFlags {
    /// The shape of the cells [default: square]
    #[arg(long, value_enum)]
    lattice: Option<LatticeFlag>,
    /// Which of a BurrTools file's problems to take [default: 1]
    #[arg(long, value_name = "N")]
    pub problem: Option<usize>,
    /// Names, sets and drawings, each perhaps with its copies: L3,T4:2,XXX/X..:0-1,pentominoes:1,-X5 [default: L3]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub pieces: Option<String>,
    /// Blocks between blank lines, each a line NAME or NAME:COPIES and then its drawing
    #[arg(long, value_name = "FILE")]
    pub pieces_file: Option<PathBuf>,
    /// What may be done to a piece
    #[arg(long, value_enum, default_value = "all")]
    moves: MovesFlag,
}

impl PieceFlags {
    pub fn lattice(&self) -> Option<Lattice> {
        self.lattice.map(|flag| match flag {
            LatticeFlag::Square => Lattice::Square,
            LatticeFlag::Cube => Lattice::Cube,
            LatticeFlag::Hex => Lattice::Hex,
            LatticeFlag::Triangle => Lattice::Triangle,
        })
    }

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
    /// Rows of '.' for a cell to cover, '#' for a blocked one and '+' for an optional one, or a BurrTools file [default: standard input]
    #[arg(conflicts_with = "figure")]
    board: Option<PathBuf>,
    /// Use a rectangle for the board
    #[arg(long, value_name = "ROWSxCOLS", group = "figure")]
    rect: Option<String>,
    /// Use a box of cubes
    #[arg(long = "box", value_name = "ROWSxCOLSxLAYERS", group = "figure")]
    cuboid: Option<String>,
    /// Use triangle:SIDE or hexagon:SIDE, on the hex or the triangle lattice, or aztec:ORDER
    #[arg(long, value_name = "NAME:SIDE", group = "figure")]
    shape: Option<String>,
    /// Join the board's edges (not for pack, hint or challenge)
    #[arg(long, value_enum)]
    wrap: Option<WrapFlag>,
    /// Read the board as labels, as on a calendar, and leave these showing
    #[arg(long, value_name = "WORD,...")]
    leave: Vec<String>,
    /// Read letters on the board as pieces that are down already
    #[arg(long)]
    laid: bool,
    #[command(flatten)]
    pieces: PieceFlags,
}

impl Setting {
    pub fn open(&self, session: &Session) -> Result<tiles::Setting, Failure> {
        let setting = self.open_figure(session)?;
        let has_figure = self.rect.is_some() || self.cuboid.is_some() || self.shape.is_some();
        Ok(if has_figure { setting } else { setting.board(session.open(self.board.as_deref())?) })
    }

    /// With no board file, for a question that takes only a figure.
    pub fn open_figure(&self, session: &Session) -> Result<tiles::Setting, Failure> {
        let pieces_file = session.open_given(&self.pieces.pieces_file)?;
        let wrap = self.wrap.map(|flag| match flag {
            WrapFlag::Cylinder => Wrap::Cylinder,
            WrapFlag::Torus => Wrap::Torus,
        });
        Ok(tiles::Setting::new()
            .wrap(wrap)
            .rect(self.rect.clone())
            .cuboid(self.cuboid.clone())
            .shape(self.shape.clone())
            .lattice(self.pieces.lattice())
            .problem(self.pieces.problem)
            .leave((!self.leave.is_empty()).then(|| self.leave.join(",")))
            .laid(self.laid)
            .pieces(self.pieces.pieces.clone())
            .pieces_file(pieces_file)
            .moves(self.pieces.moves()))
    }
}
